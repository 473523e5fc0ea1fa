package play

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// A stuckContext holds up whoever asks whether it has ended.
type stuckContext struct {
	context.Context //nolint:containedctx // it is one
	wait            func()
}

func (c stuckContext) Err() error {
	c.wait()
	return nil
}

// hangDisk keeps the profile's one writer busy, so that every save hangs until free is called.
func hangDisk(t *testing.T, p *store.Profile) (free func()) {
	t.Helper()
	batch, err := store.ReadExport(t.Context(), exportOfADaily(t), 1, func(int) {})
	check(t, err)
	stuck, freed, added := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	go func() {
		_, err := p.Add(stuckContext{t.Context(), sync.OnceFunc(func() {
			close(stuck)
			<-freed
		})}, batch)
		added <- err
	}()
	<-stuck
	free = sync.OnceFunc(func() {
		close(freed)
		check(t, <-added)
	})
	t.Cleanup(free)
	return free
}

// soon waits for a condition that no snapshot announces.
func soon(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); runtime.Gosched() {
		if time.Since(start) > time.Minute {
			t.Fatal("never: " + what)
		}
	}
}

func TestASaveThatHangsDelaysNeitherASnapshotNorAnotherPeersHello(t *testing.T) {
	first, second := underWay(t, match.Standard)
	profile := first.config.Profile
	free := hangDisk(t, profile)
	done := make(chan error, 2)
	go func() { done <- first.Guess("1234") }()
	go func() { done <- first.Rename("Yak") }()
	soon(t, "the saves begin", func() bool {
		stacks := make([]byte, 1<<20)
		return strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*Profile).SaveDuel") && profile.Settings().Name == "Yak"
	})

	late := newPlayer(t)
	check(t, late.Rename("Late"))
	_, err := late.Find(t.Context(), addressOf(t, first))
	check(t, err)
	await(t, first, func(s Snapshot) bool {
		return slices.ContainsFunc(s.Nearby, func(p Player) bool { return p.Name == "Late" })
	})
	await(t, late, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Name == "Yak" })
	if len(done) > 0 || myTurn(second.Snapshot()) || !myTurn(first.Snapshot()) {
		t.Fatal("the guess was sent or shown before it was saved")
	}
	free()
	check(t, <-done, <-done)
	await(t, second, myTurn)
}

func TestInvalidTermsAfterADuelChangeNothing(t *testing.T) {
	first, second := underWay(t, match.Standard)
	check(t, first.Resign())
	await(t, first, settled)
	if first.Host(match.Terms{}) == nil || first.PlayComputer(solver.Club, match.Terms{}) == nil {
		t.Fatal("the terms are taken")
	}
	check(t, first.move(duel.Tick{}))
	await(t, second, settled)
	first.Wish(lobby.Wants)
	second.Wish(lobby.Wants)
	await(t, first, mustPick)
}

func TestAClosedArenaSaysSo(t *testing.T) {
	a, _ := underWay(t, match.Standard)
	a.Close()
	_, waiting := a.Await(t.Context(), func(Snapshot) bool { return false })
	_, finding := a.Find(t.Context(), "127.0.0.1:1")
	_, importing := a.Import(t.Context(), exportOfADaily(t), 1, func(int) {})
	for call, err := range map[string]error{
		"Await": waiting, "Find": finding, "Import": importing, "Connect": a.Connect(), "Rename": a.Rename("Yak"),
		"Host": a.Host(match.Standard), "Join": a.Join("", lobby.Offer{}), "Leave": a.Leave(), "Ready": a.Ready("1234"),
		"Guess": a.Guess("1234"), "Note": a.Note(notepad.Pad{}), "Resign": a.Resign(), "RenewKey": a.RenewKey(),
		"Challenge": a.Challenge("", match.Standard), "Admit": a.Admit(lobby.Request{}), "Watch": a.Watch(t.Context(), "", ""),
		"PlayComputer": a.PlayComputer(solver.Club, match.Standard),
	} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestALinkThatComesAsTheArenaClosesHarmsNothing(t *testing.T) {
	a := newPlayer(t)
	a.Close()
	handler{a}.Connected("late", mesh.Route{})
	for _, f := range []wire.Frame{{Card: &duel.Card{}}, {Deal: &duel.Bookmark{}}, {Hand: &duel.Hand{}}, {Piece: &duel.Piece{}}, {Full: true}} {
		check(t, handler{a}.Received("late", f))
	}
}

func TestADuelThatCannotBeReadIsLogged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	p, err := store.Open(t.TempDir())
	check(t, err)
	a, err := NewArena(Config{Profile: p, Log: p.Log(), Loopback: true})
	check(t, err, a.Connect(), os.Truncate(filepath.Join(p.Dir(), "profile.db"), 0))
	t.Cleanup(a.Close)
	other := newPlayer(t)
	_, err = other.Find(t.Context(), addressOf(t, a))
	check(t, err)
	other.mesh.Send(a.me, wire.Frame{Duel: &duel.Message{Duel: duel.Hash{1}}})
	check(t, other.Rename("Yak"))
	await(t, a, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Name == "Yak" })
	log, err := os.ReadFile(filepath.Join(p.Dir(), "bullpen.log"))
	for _, want := range []string{"score not read", "old duels not settled", "duel not read"} {
		if !strings.Contains(string(log), want) {
			t.Errorf("no %q in %s (%v)", want, log, err)
		}
	}
}

// A testClock moves only when the test moves it.
type testClock struct {
	mu     sync.Mutex
	up     time.Duration
	timers map[*func()]time.Duration
}

func (c *testClock) Now() duel.Instant {
	c.mu.Lock()
	defer c.mu.Unlock()
	return duel.Instant{Boot: "test", Up: c.up, Wall: time.Unix(1e9, 0).Add(c.up).UTC()}
}

func (c *testClock) After(span time.Duration, f func()) (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timers[&f] = c.up + span
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.timers, &f)
	}
}

// pass lets some time go by, and runs the timers that are then due.
func (c *testClock) pass(span time.Duration) {
	var due []func()
	c.mu.Lock()
	c.up += span
	for f, at := range c.timers {
		if at <= c.up {
			due = append(due, *f)
			delete(c.timers, f)
		}
	}
	c.mu.Unlock()
	for _, f := range due {
		f()
	}
}

// onTestClock returns a player on a clock of the test's, and a host whose offer it sees.
func onTestClock(t *testing.T) (a, b *Arena, clock *testClock) {
	t.Helper()
	clock = &testClock{timers: map[*func()]time.Duration{}}
	a, err := NewArena(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Loopback: true, Clock: clock})
	check(t, err)
	t.Cleanup(a.Close)
	b = newPlayer(t)
	check(t, b.Host(match.Terms{Rules: board.Classic, Clock: 300, Grace: match.MaxGrace}))
	_, err = a.Find(t.Context(), addressOf(t, b))
	check(t, err)
	await(t, a, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Offer != nil })
	return a, b, clock
}

func TestAFlagFallsByTheArenasClock(t *testing.T) {
	a, b, clock := onTestClock(t)
	check(t, a.Join(b.me, *b.Snapshot().Offer))
	await(t, a, mustPick)
	await(t, b, mustPick)
	check(t, b.Ready("4271"))
	clock.pass(299 * time.Second)
	if !mustPick(a.Snapshot()) {
		t.Fatal("the flag fell early")
	}
	clock.pass(time.Second)
	if g := await(t, a, settled).Table.Record.Game; g.Result != board.Loss || g.Reason != board.OutOfTime || g.Started.Unix() != 1e9 {
		t.Errorf("got %+v", g)
	}
}

func TestAHostWhoDoesNotAnswerIsGivenUp(t *testing.T) {
	a, b, clock := onTestClock(t)
	offer := *b.Snapshot().Offer
	b.mu.Lock() // it hears nothing
	defer b.mu.Unlock()
	check(t, a.Join(b.me, offer))
	clock.pass(5*time.Second - 1)
	before := a.Snapshot()
	clock.pass(1)
	if now := a.Snapshot(); before.Joining != b.me || now.Joining != "" || !errors.Is(now.Refusal, ErrNoAnswer) {
		t.Errorf("from %+v to %+v", before, now)
	}
}

func TestTheComputerComesBackWhenItsPipeEnds(t *testing.T) {
	a, err := NewArena(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err, a.PlayComputer(solver.Novice, match.Standard))
	t.Cleanup(a.Close)
	link := a.mesh.Link(await(t, a, mustPick).Table.Record.Game.Opponent.ID)
	link.Close(mesh.ErrLost)
	check(t, a.Resign())
	if s := await(t, a, settled); !s.Table.Confirmed || !errors.Is(link.Wait(), mesh.ErrLost) {
		t.Errorf("got %+v", s.Table)
	}
}
