//go:build e2e && compat

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

// candidateVariable names a build to check in place of this one.
const candidateVariable = "BULLPEN_CANDIDATE"

func candidate() string { return cmp.Or(os.Getenv(candidateVariable), binary("bullpen")) }

func TestTheReleaseDuelsThisBuild(t *testing.T) {
	t.Parallel()
	for role, programs := range map[string][2]string{
		"as host": {binary("release"), candidate()}, "as guest": {candidate(), binary("release")},
	} {
		t.Run(role, func(t *testing.T) {
			a, b := pair(t)
			a.program, b.program = programs[0], programs[1]
			host := a.bot("host", "--games", "2", "--think", "700ms", "--digits", "5")
			guest := b.bot("join", "--games", "2", "--think", "700ms") // with no address, so by mDNS
			a.awaitLog("lot drawn")
			b.awaitLog("lot drawn")
			b.cut()
			a.awaitLog("begins=true")
			b.awaitLog("begins=true")
			b.heal()
			games := host.games()
			agree(t, games, guest.games(), 2, board.Cracked)
			if of := games[1].Receipt.Pact.Rematch.Of; store.GameID(of.String()) != games[0].ID {
				t.Errorf("the second duel is a rematch of %s, not of the first", of)
			}
		})
	}
}

func TestTheReleaseIsListedAndItsGuestNeverLeavesAHostAlone(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = candidate(), binary("release")
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
	ann.sees("Bob\nFree · First meeting · Bullpen 1.0")
	ann.lacks("Challenge")
	ann.click("host", "rail.practice")
	bob.click("join.")
	ann.sees("Bob tried to join your game")
	bob.sees("The host does not answer")
	ann.click("banner-lobby")
	ann.sees("On this network", "Your offer is open")
	bob.click("join.")
	first, _ := pick(ann, bob)
	first.enter("0586")
	ann.sees("Fair play verified")
	ann.lacks("Good game")
	ann.click("rematch")
	bob.sees("wants a rematch")
	ann.click("withdraw")
	bob.lacks("wants a rematch")
	quit(ann)
	bob.kill()
	agree(t, a.export(), b.export(), 1, board.Cracked)
}

// playEveryMode leaves a game of each mode in the window's profile, but for a duel on the network.
func playEveryMode(w *window) {
	today := steadyDay(w.tb)
	w.click("rail.daily")
	w.enter(miss(today.Secret()))
	w.enter(string(today.Secret()))
	w.sees("You won")

	w.click("rail.archive", fmt.Sprint("day.", today-1))
	w.enter(miss((today - 1).Secret()))
	w.sees("24 guesses left")

	w.click("rail.practice", "kind", "digits.1", "repeats.1", "dialog.confirm", "note.2.7", "hint")
	w.sees("1 hint", "7, second: maybe here")

	w.start(strings.TrimSpace(w.start("challenge", "4271").result())).result()
	w.sees("Play with a friend")
	w.enter("1234")
	w.click("give-up", "dialog.confirm")
	w.sees("You gave up")

	w.click("rail.settings", "theme.1", "rail.duel", "computer", "level.0", "dialog.confirm")
	w.mustPick()
	w.click("resign", "dialog.confirm")
	w.sees("You resigned")
	w.lacks("Unconfirmed")
	w.click("lobby")
}

type exportedGame map[string]json.RawMessage

func (h *host) exportedGames() []exportedGame {
	h.tb.Helper()
	var file struct{ Games []exportedGame }
	check(h.tb, json.Unmarshal([]byte(h.start("export").result()), &file))
	return file.Games
}

// holds checks that an export begins with some games, field for field. It may have new fields.
func holds(tb testing.TB, got, want []exportedGame) {
	tb.Helper()
	if len(got) < len(want) {
		tb.Fatalf("%d games of %d are left", len(got), len(want))
	}
	for i, game := range want {
		for field, value := range game {
			if !reflect.DeepEqual(got[i][field], value) {
				tb.Fatalf("game %d has lost its %s: %s, not %s", i, field, got[i][field], value)
			}
		}
	}
}

func TestTheReleasesProfileOpensWholeAndItsDuelResumes(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = binary("release"), binary("release")
	ann := a.open()
	ann.click("rename")
	ann.find("name")
	ann.write("Ann")
	ann.press("Return")
	ann.sees("You are Ann")
	playEveryMode(ann)
	bob := b.open("host", "--name", "Bob", "--grace", "10m")
	ann.click("join.")
	first, second := pick(ann, bob)
	first.enter("0586")
	first.sees("Fair play verified")
	second.sees("Fair play verified")
	first.click("rematch")
	second.sees("wants a rematch")
	second.click("rematch")
	first, second = pick(ann, bob)
	first.enter("1234")
	second.sees("Your turn")
	second.enter("1234")
	first.sees("Your turn", "1 bull, 2 cows")
	second.sees("1 bull, 2 cows")
	ann.click("note.0.5")
	ann.sees("5: struck out")
	ann.kill()

	written, modes := a.exportedGames(), map[string]bool{}
	for _, g := range written {
		modes[string(g["mode"])] = true
	}
	if len(written) != 7 || len(modes) != 6 {
		t.Fatalf("the release wrote %d games, of the modes %v", len(written), modes)
	}
	a.program = candidate()
	holds(t, a.exportedGames(), written)

	resumed, secret := a.open(), "0586"
	if first == ann {
		first, secret = resumed, "4271"
	}
	resumed.sees("Bob", "1 bull, 2 cows", "5: struck out")
	resumed.click("peek")
	resumed.sees("Your secret  " + secret)
	first.enter("0586")
	resumed.sees("Fair play verified")
	bob.sees("Fair play verified")
	resumed.click("lobby")
	resumed.sees("You are Ann")
	resumed.click("rail.practice")
	resumed.sees("5 digits", "1 hint", "7, second: maybe here")
	resumed.click("rail.archive")
	resumed.sees("0 bulls, 4 cows", "24 guesses left")
	resumed.click("rail.history", "tab.1")
	resumed.sees("1\nPlayed", "1\nStreak")
	resumed.click("rail.settings")
	if theme := resumed.find("theme").Label; theme != "Light" {
		t.Errorf("the theme is %s", theme)
	}
	quit(resumed)
	bob.kill() // version 1.0 sometimes hangs on its way out
	holds(t, a.exportedGames(), written[:6])
	agree(t, a.export()[5:], b.export(), 2, board.Cracked)

	// The release knows the migrated profile for a newer one, and still opens the copy.
	a.program = binary("release")
	if p := a.start("export"); p.exit() != 1 || !strings.Contains(p.stderr.String(), "A newer Bullpen") {
		t.Errorf("the release says %q", p.stderr.String())
	}
	check(t, os.Rename(filepath.Join(a.profile(), "profile-v1.db"), filepath.Join(a.profile(), "profile.db")))
	holds(t, a.exportedGames(), written)
}

func TestTheReleaseImportsAnExportWithNewNotesAndNewModes(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = candidate(), binary("release")
	w := a.open(strings.TrimSpace(a.start("challenge", "4271").result()))
	w.rightClick("note.2.2", "note.2.2")
	w.sees("2, second: here")
	w.enter("4271")
	w.click("rail.duel")
	w.sitTwo()
	w.click("resign", "dialog.confirm")
	w.sees("resigned")
	w.click("rail.puzzles", "today", "give-up", "dialog.confirm")
	w.sees("Worked solution")
	w.click("rail.race", "open", "race.play_too")
	w.sees("1 player")
	w.click("order", "to-controls", "end", "dialog.confirm")
	w.sees("Nobody scored")
	quit(w)
	file := filepath.Join(b.home, "games.json")
	a.start("export", file).result()
	a.run("grep", "-q", `"race_games"`, file)
	if said := b.start("import", file).result(); !strings.Contains(said, "Added 1 game") {
		t.Errorf("the release says %q", said)
	}
}

// goTool prepares a command that builds or loads the module in a folder.
func goTool(tb testing.TB, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(tb.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false -tags="+os.Getenv("TAGS"))
	return cmd
}

func TestTheReleasesExportedNamesAreKept(t *testing.T) {
	apidiff, released := os.Getenv("APIDIFF"), filepath.Join(t.TempDir(), "released")
	output(t, goTool(t, os.Getenv("RELEASE_DIR"), apidiff, "-m", "-w", released, "bullpen"))
	changes, err := goTool(t, "../..", apidiff, "-m", "-incompatible", released, "bullpen").Output()
	if err != nil || len(changes) > 0 { // apidiff succeeds whatever it finds
		t.Errorf("the exported names have changed (%v):\n%s", err, changes)
	}
}

func TestTheReleaseAsksForAnUpdateWhenItIsGivenAnInvitation(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = candidate(), binary("release")
	b.start(a.bot("host", "--invite").opening().Invitation).says("made by a newer Bullpen")
}
