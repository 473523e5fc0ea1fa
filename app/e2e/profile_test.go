//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bullpen/board"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (h *host) makeProfile() { h.start("ladder", "--wait", "0s").result() }

// cloneTo copies the host's profile, as a disk image does.
func (h *host) cloneTo(other *host) {
	h.tb.Helper()
	check(h.tb, os.CopyFS(other.profile(), os.DirFS(h.profile())))
}

func TestClonesAreToldAndOneTakesANewIdentity(t *testing.T) {
	a, b := pair(t)
	duelOnce(a, b)
	check(t, os.RemoveAll(b.profile()))
	a.cloneTo(b)
	ann, bob := a.open("host", "--name", "Ann"), b.open("--name", "Bob")
	ann.sees("The computer at " + b.addr + " is a copy of this one")
	bob.sees("The computer at " + a.addr + " is a copy of this one")
	bob.click("renew", "dialog.confirm")
	bob.sees("You are now player")
	bob.sees("Join Ann")
	ann.lacks("is a copy")
	bob.click("join.")
	first, second := pick(ann, bob)
	first.enter("0586")
	first.sees("Fair play verified")
	second.sees("Fair play verified")
	quit(ann, bob)
	mine, theirs := a.export(), b.export()
	if len(theirs) != 2 || theirs[0].ID != mine[0].ID {
		t.Fatalf("the clone has %d games", len(theirs))
	}
	agree(t, mine[1:], theirs[1:], 1, board.Cracked)
}

func TestAnOpponentsCloneDoesNotBreakIntoTheDuel(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 3)
	ann, bob, clone := hosts[0], hosts[1], hosts[2]
	bob.makeProfile()
	bob.cloneTo(clone)
	first, second := pick(meet(ann, bob))
	bot := clone.bot("host")
	ann.awaitLog("second link refused")
	eventually(t, func() string {
		return unless(strings.Contains(bot.stderr.String(), "is a copy of this one"), "the clone is not told")
	})
	first.enter("0586")
	first.sees("You won", "Fair play verified")
	second.sees("You lost", "Fair play verified")
	if log := ann.log(); strings.Contains(log, "addr="+clone.addr+":24271 via") {
		t.Errorf("the clone got a link:\n%s", log)
	}
}

func TestAGuestWhoRestoresABackupEndsTheDuelAtOnce(t *testing.T) {
	a, b := pair(t)
	backup := newHost(t)
	b.makeProfile()
	b.cloneTo(backup)
	ann, bob := meet(a, b, "--grace", "10m")
	pick(ann, bob)
	bob.kill()
	check(t, os.RemoveAll(b.profile()))
	backup.cloneTo(b)
	b.open()
	ann.sees("Bob did not finish the duel", "Not counted: they have no record of it")
}

func TestADamagedProfileIsRescuedInTheWindow(t *testing.T) {
	a, b := pair(t)
	duelOnce(a, b)
	games, path := a.start("export").result(), filepath.Join(a.profile(), "profile.db")
	file, err := os.ReadFile(path)
	check(t, err)
	damaged := bytes.ReplaceAll(file, []byte(`"mode":"duel"`), []byte(`"mode":"dual"`))
	check(t, os.WriteFile(path, damaged, 0o600))

	w := a.open()
	w.sees("Your profile is damaged")
	w.click("quit")
	w.result()
	if now, _ := os.ReadFile(path); !bytes.Equal(now, damaged) {
		t.Fatal("the damaged file was written to")
	}
	w = a.open()
	w.sees("Your profile is damaged")
	w.press("Return")
	w.sees("Your new profile is ready", "1 game was saved", "opponents still know you")
	w.click("play")
	b.bot("host", "--name", "Bob")
	w.sees("Join Bob")
	quit(w)
	_, receipt, _ := strings.Cut(games, `"receipt"`)
	kept, _ := filepath.Glob(filepath.Join(a.profile(), "damaged-*.db"))
	if now := a.start("export").result(); len(kept) != 1 || !strings.HasSuffix(now, receipt) {
		t.Errorf("kept %q, and exports %s", kept, now)
	}
}

func TestABackupOnAReadOnlyDiskExports(t *testing.T) {
	a, b := pair(t)
	duelOnce(a, b)
	games := a.start("export").result()
	a.run("mount", "--bind", "-o", "ro", a.profile(), a.profile())
	t.Cleanup(func() { _ = syscall.Unmount(a.profile(), syscall.MNT_DETACH) })
	if os.WriteFile(filepath.Join(a.profile(), "x"), nil, 0o600) == nil {
		t.Fatal("the disk can be written")
	}
	if now := a.start("export").result(); now != games {
		t.Errorf("got %s", now)
	}
}
