//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

type rung struct {
	ID, Name            string
	Rating, Duels, Wins int
}

// storedLadder returns the ladder of the host's first profile, which must be free.
func (h *host) storedLadder() (rungs []rung) {
	h.tb.Helper()
	check(h.tb, json.Unmarshal([]byte(h.start("ladder", "--wait", "0s", "--json").result()), &rungs))
	return rungs
}

func TestAPlayerMovesToASecondMachineWithTheirRating(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 3)
	old, office, laptop := hosts[0], hosts[1], hosts[2]
	ann, bob := old.open(), office.open("--name", "Bob")
	ann.click("rename")
	ann.find("name")
	ann.write("Ann")
	ann.press("Return")
	ann.click("rail.duel", "host")
	bob.click("join.")
	pick(ann, bob)
	bob.click("resign", "dialog.confirm")
	ann.sees("You won", "Rating 1", "? (+") // how much depends on who started, which is by lot
	bob.sees("You lost", "Rating 1", "? (−")
	ann.click("lobby")
	bob.click("lobby")
	ann.click("rail.train", "practice")
	ann.enter("1234")
	ann.sees("24 guesses left")
	ann.click("rail.settings", "theme.1")
	ann.tabTo("backup")
	ann.press("space")
	ann.sees("Save a backup")
	ann.press("Return")
	ann.sees("Saved", "Keep it to yourself")
	ann.press("Escape")
	ann.click("rail.duel", "host")
	bob.click("join.")
	pick(ann, bob)
	ann.click("resign", "dialog.confirm")
	ann.sees("You lost", "Rating 1")
	bob.click("lobby")
	quit(ann)
	want := old.storedLadder()

	files, _ := filepath.Glob(filepath.Join(old.home, "*.bullpen"))
	if len(files) != 1 || len(want) != 2 || want[0].Duels != 2 {
		t.Fatalf("saved %q, with the ladder %+v", files, want)
	}
	check(t, os.Rename(files[0], filepath.Join(laptop.home, "me.bullpen")))
	ann = laptop.open("daily")
	ann.enter(miss(steadyDay(t).Secret()))
	ann.sees("24 guesses left")
	ann.click("rail.settings")
	ann.tabTo("restore")
	ann.press("space")
	ann.click("file.me.bullpen")
	ann.press("Return")
	ann.sees("Restore this backup?", "The backup holds Ann #", "with 2 games")
	ann.click("dialog.confirm")
	ann.sees("You are now Ann #", "Added 2 games")
	ann.press("Escape")
	if theme := ann.find("theme").Label; theme != "Light" {
		t.Errorf("the theme is %s", theme)
	}
	ann.click("rail.train", "practice")
	ann.sees("24 guesses left")
	ann.click("rail.duel")
	ann.sees("You are Ann")
	bob.sees("Ann\nFree · Tied 1–1")
	ann.click("tab.1")
	ann.sees("2 duels, 1 win") // the later card has come back from Bob
	quit(ann)
	if got := laptop.storedLadder(); !reflect.DeepEqual(got, want) || len(laptop.export()) != 3 {
		t.Errorf("the ladder is %+v, and was %+v", got, want)
	}
}

func TestABotKeepsEveryDuelWhileASyncToolSwapsItsProfile(t *testing.T) {
	const duels = 10
	a, b := pair(t)
	a.makeProfile()
	syncing := a.command("sh", "-c", "while :; do cp profile.db .t; mv .t profile.db; sleep 0.05; done")
	syncing.Dir = a.profile()
	tool := a.spawn(syncing)
	host, guest := a.bot("host", "--games", fmt.Sprint(duels)), b.bot("join", "--games", fmt.Sprint(duels))
	agree(t, host.games(), guest.games(), duels, board.Cracked)
	tool.kill()
	agree(t, a.export(), b.export(), duels, board.Cracked)
}

func TestOneComputerIsOneMachineAtAnyAddress(t *testing.T) {
	office, laptop := pair(t)
	witness := office.bot("host", "--for", "Nobody")
	x, y := []string{"--data-dir", t.TempDir()}, []string{"--data-dir", t.TempDir()}
	host := laptop.bot(append(x, "host", "--games", "3", "--name", "X")...)
	agree(t, laptop.bot(append(y, "join", "--games", "3", "--name", "Y")...).games(), host.games(), 3, board.Cracked)
	for i, dir := range [][]string{x, y} {
		laptop.move(fmt.Sprint("10.77.0.", 100+i))
		laptop.start(append(dir, "ladder", "--wait", "2s")...).result()
		office.awaitLog("addr=" + laptop.addr)
	}
	witness.kill()
	profile, err := store.OpenReadOnly(office.profile())
	check(t, err)
	results, err := profile.Results()
	check(t, errors.Join(err, profile.Close()))
	if rungs := office.storedLadder(); len(results) != 3 || len(rungs) > 0 {
		t.Errorf("of %d results, the ladder is %+v", len(results), rungs)
	}
}
