package ui

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A stage is the window on Fyne's test driver, with a clock that the test sets.
// The test's goroutine is its UI thread.
type stage struct {
	*window
	tb     testing.TB
	clock  time.Time
	queue  chan func()
	chimes []sound.Chime
}

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

func newStage(tb testing.TB) *stage {
	tb.Helper()
	profile, err := store.Open(tb.TempDir())
	check(tb, err, profile.Set(func(s *store.Settings) { s.Page, s.Animations = pageRules, false }))
	arena, err := play.NewArena(play.Config{Profile: profile, Name: "Brisk Heifer", Log: slog.New(slog.DiscardHandler), Loopback: true, Hurry: true})
	check(tb, err)
	s := &stage{tb: tb, clock: time.Date(2026, time.September, 24, 9, 30, 0, 0, time.UTC), queue: make(chan func(), 1000)}
	a := test.NewTempApp(tb)
	frame := a.NewWindow("")
	frame.SetPadded(false)
	solo := play.Solo{Profile: profile, Now: func() time.Time { return s.clock }, Random: rand.New(rand.NewPCG(1, 1))}
	launch := play.Launch{Arena: arena, Profile: profile, Solo: solo, Texts: text.In(text.English), Version: "1.0.0"}
	s.window = newWindow(tb.Context(), a, frame, launch, func(f func()) { s.queue <- f })
	s.ring = func(c sound.Chime) { s.chimes = append(s.chimes, c) }
	tb.Cleanup(func() {
		s.close()
		arena.Close()
		check(tb, profile.Close())
	})
	return s
}

// until runs the UI thread until a condition holds.
func (s *stage) until(done func() bool) {
	s.tb.Helper()
	for timeout := time.After(time.Minute); !done(); {
		select {
		case f := <-s.queue:
			f()
		case <-timeout:
			s.tb.Fatalf("the window still says %q", s.words())
		}
	}
}

func (s *stage) words() string {
	s.surface.Redraw()
	var labels []string
	for _, item := range s.surface.Outline().Items {
		labels = append(labels, item.Label)
	}
	return strings.Join(labels, "\n")
}

func (s *stage) sees(phrase string) {
	s.tb.Helper()
	s.until(func() bool { return strings.Contains(s.words(), phrase) })
}

// types presses keys: digits, and a space for Enter.
func (s *stage) types(keys string) {
	for _, r := range keys {
		if r == ' ' {
			s.onKey(kit.Key{Name: fyne.KeyReturn})
		} else {
			s.onKey(kit.Key{Name: kit.KeyDigit, Digit: board.Digit(r - '0')})
		}
	}
}

func (s *stage) click(id kit.ID) {
	s.tb.Helper()
	s.surface.Redraw()
	for _, item := range s.surface.Outline().Items {
		if item.ID == id {
			test.TapCanvas(s.frame.Canvas(), fyne.NewPos(item.X+item.W/2, item.Y+item.H/2))
			return
		}
	}
	s.tb.Fatalf("no control %s in %q", id, s.words())
}

// game returns the solo screen once its counter is up to date.
func (s *stage) game() *soloScreen {
	screen := s.shown.(*soloScreen)
	s.until(func() bool { return len(screen.counts) == len(screen.game.Guesses)+1 })
	return screen
}

func testKey(seed byte) (crypto.PrivKey, peer.ID) {
	key, _, _ := crypto.GenerateEd25519Key(rand.NewChaCha8([32]byte{seed}))
	id, _ := peer.IDFromPrivateKey(key)
	return key, id
}

// A scene is a duel played through the real core, as its host sees it. The host starts.
type scene struct {
	sides [2]*duel.Duel
	now   duel.Instant
	cut   bool
}

func newScene(terms match.Terms) *scene {
	c, lot := &scene{}, duel.Hash{1}
	pact := duel.Pact{Terms: terms, LotSeal: duel.SealLot(lot), Rematch: duel.Rematch{Of: duel.Hash{1}}}
	hostKey, host := testKey(1)
	guestKey, guest := testKey(2)
	pact.Host, pact.Guest = host, guest
	c.sides[match.Host], _ = duel.New(pact, hostKey, lot, c.now)
	c.sides[match.Guest], _ = duel.New(pact, guestKey, lot, c.now)
	return c.step(match.Guest, duel.Hail{})
}

func (c *scene) step(side match.Side, in duel.Input) *scene {
	out, _ := c.sides[side].Step(c.now, in)
	for _, m := range out.Send {
		if !c.cut {
			c.step(side.Other(), m)
		}
	}
	return c
}

func (c *scene) wait(seconds int) *scene {
	for range seconds {
		c.now.Up += time.Second
		c.step(match.Host, duel.Tick{}).step(match.Guest, duel.Tick{})
	}
	return c
}

// play has the two pick the first two codes, and guess the rest in turn.
func (c *scene) play(codes string) *scene {
	for i, code := range strings.Fields(codes) {
		var in duel.Input = duel.Guess{Code: board.Code(code)}
		if i < 2 {
			in = duel.Ready{Secret: board.Code(code)}
		}
		c.wait(3+i%5).step(match.Side(i%2), in)
	}
	return c
}

func (c *scene) table(opponent lobby.Name) *play.Table {
	v := c.sides[match.Host].View()
	g := store.Game{Mode: store.ModeDuel, MySecret: v.Secret, Opponent: store.Opponent{Name: opponent}}.WithStanding(v.Standing, v.Me)
	v.At = play.Now()
	return &play.Table{View: v, Present: !c.cut, Record: store.Duel{Game: g, Saved: c.sides[match.Host].Saved(), Settled: true}}
}

// seat shows a duel in place of the arena's own.
func (s *stage) seat(table *play.Table) {
	s.visit(pageDuel, nil)
	s.now.Table, s.duel = table, &duelScreen{window: s.window}
}
