//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/web"
)

// duelAt has two phones on a host begin a duel, and returns who starts.
func (h *host) duelAt(url string) (p *phonePair, starter int) {
	p = h.newPhonePair(0)
	check(h.tb, p.meet(h.tb.Context(), url))
	starter, err := p.pick(h.tb.Context())
	check(h.tb, err)
	return p, starter
}

// crackAndStop has a phone win, and checks that the server prints that one duel and stops cleanly.
func crackAndStop(t *testing.T, server *process, p *phonePair, mover int) {
	t.Helper()
	_, err := p.sides[mover].guess(t.Context(), p.secrets[1-mover])
	check(t, err)
	eventually(t, func() string { return unless(strings.Contains(server.stdout.String(), "cracked"), "no duel") })
	check(t, server.cmd.Process.Signal(syscall.SIGTERM))
	file := filepath.Join(t.TempDir(), "duels.json")
	check(t, os.WriteFile(file, []byte(server.result()), 0o600))
	verdicts := server.start("verify", "--json", file).result()
	if strings.Count(verdicts, "\n") != 1 || !strings.Contains(verdicts, `"verified":true`) {
		t.Errorf("verify says %s", verdicts)
	}
}

func TestPhonesOnLoopbackSendsNoMDNSAndGoesOnAfterAKill(t *testing.T) {
	h := newLAN(t, 1)[0]
	sent, args := h.count("udp dport 5353"), []string{"phones", "--json", "--listen", "127.0.0.1:0"}
	killed := h.start(args...)
	url := killed.webAddress()
	p, starter := h.duelAt(url)
	killed.kill()
	server := h.start(args...)
	if again := server.webAddress(); again != url {
		t.Fatalf("%s comes back as %s", url, again)
	}
	crackAndStop(t, server, p, starter)
	if lines := strings.Count(killed.stdout.String(), "\n"); lines != 1 || sent() > 0 {
		t.Errorf("%d lines before the end, and %d packets of mDNS", lines, sent())
	}
}

func TestPhonesSaysOnceThatTheDiskIsFullAndGoesOn(t *testing.T) {
	const full = "disk is full"
	h := newLAN(t, 1)[0]
	disk := filepath.Join(h.home, ".config")
	h.run("sh", "-c", "mkdir "+disk+" && mount -t tmpfs -o size=2m none "+disk)
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	server := h.start("phones", "--json", "--listen", "127.0.0.1:0")
	p, mover := h.duelAt(server.webAddress())
	filler := filepath.Join(disk, "filler")
	_ = os.WriteFile(filler, make([]byte, 2<<20), 0o600) // it fills what there is

	// The profile has spare pages for an ordinary duel, and this one goes on until they are used up.
	for guess := 0; !strings.Contains(server.stderr.String(), full); guess++ {
		d := p.sides[mover]
		s, err := d.await(func(s web.State) bool { return s.MaySend || s.Alarm })
		check(t, err)
		if guess > 400 {
			t.Fatal("the disk never fills")
		}
		if s.Alarm {
			break
		}
		_, _ = d.Move(t.Context(), web.Move{Act: web.Guess, Board: s.Board, Row: len(s.Mine.Rows) + 1, Code: "9876"})
		_, err = d.await(func(now web.State) bool {
			return len(now.Mine.Rows) > len(s.Mine.Rows) || strings.Contains(server.stderr.String(), full)
		})
		check(t, err)
		mover = 1 - mover
	}
	eventually(t, func() string { return unless(strings.Contains(server.stderr.String(), full), "no word") })
	check(t, os.Remove(filler))
	crackAndStop(t, server, p, mover)
	if said := strings.Count(server.stderr.String(), full); said != 1 {
		t.Errorf("it says so %d times", said)
	}
}
