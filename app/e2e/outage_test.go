//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

// seesOutage waits until the banner has counted some seconds off a minute's grace.
func (w *window) seesOutage(seconds int) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		var left int
		_, banner, _ := strings.Cut(w.words(), "Reconnecting… ")
		_, err := fmt.Sscanf(banner, "%d s of grace left", &left)
		return unless(err == nil && left <= 60-seconds, "no countdown in "+w.words())
	})
}

func TestAGuessMadeInAFiveSecondCutArrives(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b))
	a.cut()
	first.seesOutage(3)
	first.enter("1234")
	first.sees("1234: waiting for the answer")
	first.seesOutage(6)
	a.heal()
	second.sees("Your turn", "nothing")
	first.lacks("Reconnecting")
	second.enter("4271")
	first.sees("You lost", "Fair play verified")
}

func TestAKilledWindowResumesWithItsSecretRowsAndClock(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b, "--clock", "3m"))
	first.enter("0568")
	second.sees("Your turn")
	second.kill()
	first.seesOutage(5)
	second = second.open()
	second.sees("Your turn", "2 bulls, 2 cows")
	if words := second.words(); strings.Contains(words, "You: 2:59") || strings.Contains(words, "You: 2:58") {
		t.Errorf("the clock stood still: %q", words)
	}
	second.click("peek")
	second.sees("Your secret  0586")
	second.enter("4271")
	first.sees("You lost", "Fair play verified")
}

func TestAPlayerWhoComesBackTooLateIsTold(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b, "--grace", "5s"))
	second.kill()
	first.sees("Result pending")
	second = second.open()
	second.sees("You lost", "You were away past the grace period", "Fair play verified")
	first.sees("You won", "was away too long", "Fair play verified")
}

func TestAfterASilentCutNeitherWindowSaysThatItWon(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b, "--grace", "5s"))
	a.cut()
	for _, w := range []*window{first, second} {
		w.sees("Result pending")
		w.lacks("away too long")
	}
	second.click("rail.history")
	second.sees("Result pending, until you meet again")
	second.click("ending.1")
	second.sees("No game fits")
	a.heal()
	first.sees("Void", "The connection was lost")
}

// slowDuel starts two bots that take their time, and waits until they are playing.
func slowDuel(a, b *host, terms ...string) (host, guest *process) {
	a.tb.Helper()
	host = a.bot(append([]string{"host", "--games", "1", "--think", "700ms", "--digits", "5"}, terms...)...)
	guest = b.bot("join", "--games", "1", "--think", "700ms")
	a.awaitLog("lot drawn")
	b.awaitLog("lot drawn")
	return host, guest
}

func TestAKilledBotResumesItsDuel(t *testing.T) {
	a, b := pair(t)
	host, guest := slowDuel(a, b)
	guest.kill()
	if g := b.export()[0]; g.Over() || g.MySecret != "" || g.Receipt != nil {
		t.Errorf("the unfinished duel exports as %+v", g)
	}
	agree(t, b.bot("join", "--games", "1").games(), host.games(), 1, board.Cracked)
}

func TestASleepingBotWakesAndPlaysOn(t *testing.T) {
	a, b := pair(t)
	host, guest := slowDuel(a, b)
	_ = guest.cmd.Process.Signal(syscall.SIGSTOP)
	a.awaitLog("link lost")
	_ = guest.cmd.Process.Signal(syscall.SIGCONT)
	agree(t, guest.games(), host.games(), 1, board.Cracked)
}

// meetAgain has two hosts play one more duel, and returns their records of the one before.
func meetAgain(a, b *host) (mine, theirs []store.Game) {
	a.tb.Helper()
	host := a.bot("host", "--games", "1")
	agree(a.tb, b.bot("join", "--games", "1").games(), host.games(), 1, board.Cracked)
	return a.export()[:1], b.export()[:1]
}

func TestACablePulledPastTheGraceIsTheSameForfeitOnBothSides(t *testing.T) {
	a, b := pair(t)
	host, guest := slowDuel(a, b, "--grace", "5s")
	b.unplug()
	if h, g := host.games()[0], guest.games()[0]; h.Result != board.Win || g.Result != board.Loss || h.Confirmed || g.Confirmed {
		t.Errorf("apart: %s and %s", h.Result, g.Result)
	}
	b.plug()
	mine, theirs := meetAgain(a, b)
	agree(t, mine, theirs, 1, board.Forfeit)
	if mine[0].Result != board.Win {
		t.Errorf("the one who stayed has a %s", mine[0].Result)
	}
}

func TestMovingToAnotherNetworkIsAForfeit(t *testing.T) {
	a, b := pair(t)
	a.noIPv6()
	b.noIPv6()
	host, guest := slowDuel(a, b, "--grace", "5s")
	home := b.addr
	b.cut()
	b.move("192.168.5.9")
	if h, g := host.games()[0], guest.games()[0]; h.Result != board.Win || g.Result != board.Loss {
		t.Errorf("apart: %s and %s", h.Result, g.Result)
	}
	b.heal()
	b.move(home)
	mine, theirs := meetAgain(a, b)
	agree(t, mine, theirs, 1, board.Forfeit)
}

func TestASilentCutPastTheGraceSettlesAsVoid(t *testing.T) {
	a, b := pair(t)
	host, guest := slowDuel(a, b, "--grace", "5s")
	b.cut()
	if h, g := host.games()[0], guest.games()[0]; h.Result != board.Win || g.Result != board.Win || h.Confirmed || g.Confirmed {
		t.Errorf("apart: %s and %s", h.Result, g.Result)
	}
	b.heal()
	mine, theirs := meetAgain(a, b)
	agree(t, mine, theirs, 1, board.ConnectionLost)
}

func TestAFullDiskIsExplainedAndLosesNoMove(t *testing.T) {
	a, b := pair(t)
	disk := filepath.Join(a.home, ".config")
	a.run("sh", "-c", "mkdir "+disk+" && mount -t tmpfs -o size=2m none "+disk)
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	fill := func() { _ = os.WriteFile(filepath.Join(disk, "filler"), make([]byte, 2<<20), 0o600) }
	free := func() { _ = os.Remove(filepath.Join(disk, "filler")) }

	fill()
	if p := a.bot("host"); p.exit() != 1 || !strings.Contains(p.stderr.String(), "disk is full") {
		t.Errorf("a first launch on a full disk: %s", p.stderr.String())
	}
	free()
	ann, bob := meet(a, b)
	first, second := pick(ann, bob)
	fill()
	// The profile has spare pages for an ordinary duel, and this one goes on until they are used up.
	for guess := 0; !strings.Contains(ann.words(), "disk is full"); guess++ {
		first.enter("1234")
		eventually(t, func() string {
			return unless(strings.Contains(second.words(), "Your turn") || strings.Contains(ann.words(), "disk is full"), "stuck")
		})
		first, second = second, first
		if guess > 400 {
			t.Fatal("the disk never fills")
		}
	}
	free()
	ann.lacks("disk is full")
	first.sees("Your turn")
	first.click("resign", "dialog.confirm")
	first.sees("Fair play verified")
	second.sees("Fair play verified")
	quit(ann, bob)
	agree(t, a.export(), b.export(), 1, board.Resigned)
}
