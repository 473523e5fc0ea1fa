//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/board"
)

func binary(name string) string {
	path, _ := filepath.Abs(filepath.Join("..", "..", "bin", name))
	return path
}

type buffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

func (b *buffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

// A process runs until it is killed or its test ends.
type process struct {
	*host
	cmd            *exec.Cmd
	stdout, stderr buffer
	done           chan struct{}
}

func (h *host) spawn(cmd *exec.Cmd) *process {
	h.tb.Helper()
	p := &process{host: h, cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	if err := cmd.Start(); err != nil {
		h.tb.Fatal(err)
	}
	go func() {
		_ = cmd.Wait()
		close(p.done)
	}()
	h.tb.Cleanup(func() {
		p.kill()
		if strings.Contains(p.stderr.String(), "goroutine ") {
			h.tb.Errorf("%v crashed", cmd.Args)
		}
		if h.tb.Failed() && (strings.Contains(cmd.Args[2], "bullpen") || strings.HasPrefix(cmd.Args[2], h.program)) {
			h.tb.Logf("%v\n%s%s", cmd.Args, p.stderr.String(), h.log())
		}
	})
	return p
}

// start runs the program as players get it.
func (h *host) start(args ...string) *process { return h.spawn(h.command(h.program, args...)) }

// bot runs a computer player that prints JSON.
func (h *host) bot(args ...string) *process {
	return h.start(append(args, "--bot", "club", "--json")...)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}

func (p *process) exit() int {
	p.tb.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.hung("does not exit")
	}
	return p.cmd.ProcessState.ExitCode()
}

// hung fails the test, with the process's goroutines to say why.
func (p *process) hung(how string) {
	p.tb.Helper()
	_ = p.cmd.Process.Signal(syscall.SIGQUIT)
	select {
	case <-p.done:
	case <-time.After(patience):
		how += ", and ignores SIGQUIT"
	}
	p.tb.Fatalf("%v %s", p.cmd.Args, how)
}

// result waits for the process to succeed, and returns what it printed.
func (p *process) result() string {
	p.tb.Helper()
	if code := p.exit(); code != 0 {
		p.tb.Fatalf("%v: exit %d", p.cmd.Args, code)
	}
	return p.stdout.String()
}

// games waits for a bot to finish, and returns its duels.
func (p *process) games() (games []store.Game) {
	p.tb.Helper()
	for line := range strings.Lines(p.result()) {
		var g store.Game
		if err := json.Unmarshal([]byte(line), &g); err != nil {
			p.tb.Fatal(err)
		}
		games = append(games, g)
	}
	return games
}

// export returns the games in the host's first profile.
func (h *host) export() []store.Game {
	h.tb.Helper()
	var file struct{ Games []store.Game }
	if err := json.Unmarshal([]byte(h.start("export").result()), &file); err != nil {
		h.tb.Fatal(err)
	}
	return file.Games
}

// agree checks that two players hold the same confirmed duels, each ended for a reason.
func agree(tb testing.TB, mine, theirs []store.Game, count int, reason board.Reason) {
	tb.Helper()
	if len(mine) != count || len(theirs) != count {
		tb.Fatalf("%d and %d duels, want %d", len(mine), len(theirs), count)
	}
	opposite := map[board.Outcome]board.Outcome{board.Win: board.Loss, board.Loss: board.Win, board.Void: board.Void}
	for i, a := range mine {
		b := theirs[i]
		if _, err := a.Verify(); err != nil || a.ID != b.ID || opposite[a.Result] != b.Result || a.Reason != reason || b.Reason != reason ||
			!a.Confirmed || !b.Confirmed || a.MovedFirst == b.MovedFirst || a.Secret != b.MySecret || b.Secret != a.MySecret ||
			!slices.Equal(a.Guesses, b.TheirGuesses) || !slices.Equal(b.Guesses, a.TheirGuesses) {
			a.Receipt, b.Receipt = nil, nil
			tb.Fatalf("duel %d, %v:\n%+v\n%+v", i, err, a, b)
		}
	}
}
