package ui

import (
	"context"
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

	"bullpen/app/duels"
	"bullpen/app/internal/clock"
	"bullpen/app/play"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A stage is the window on Fyne's test driver, with a clock that the test sets.
// The test's goroutine is its UI thread.
type stage struct {
	*window
	tb      testing.TB
	clock   time.Time
	queue   chan func()
	chimes  []sound.Chime
	app     fyne.App
	system  system
	frame   fyne.Window
	surface *kit.Surface

	stop context.CancelFunc // of the window

	diskHangs bool
}

// A system is a desktop with a tray whose calls a test can read.
type system struct {
	awake                     bool
	chosen                    string   // in its file dialog; with none, it has no such dialog
	sent                      []string // the notifications; "" takes one away
	icon                      shell.TrayIcon
	noTray, quitting, stalled bool
	oneScreen                 bool
	projector                 fyne.Window
}

func (*system) Placement() (shell.Placement, bool)    { return shell.Placement{}, false }
func (*system) Move(store.Place)                      {}
func (*system) KeyName(e *fyne.KeyEvent) fyne.KeyName { return e.Name }
func (d *system) ClipboardStalled() bool              { return d.stalled }
func (d *system) Notify(words string)                 { d.sent = append(d.sent, words) }
func (d *system) ShowTray(icon shell.TrayIcon)        { d.icon = icon }
func (d *system) KeepAwake(on bool)                   { d.awake = on }
func (d *system) HasTray() bool                       { return !d.noTray }
func (d *system) Quitting() bool                      { return d.quitting }

func (d *system) SpareScreen() (func(fyne.Window), bool) {
	return func(w fyne.Window) { d.projector = w }, !d.oneScreen
}

func (d *system) ChooseFile(context.Context, shell.FileRequest) (string, error) {
	if d.chosen == "" {
		return "", errors.ErrUnsupported
	}
	return d.chosen, nil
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
	check(tb, err, profile.Set(func(s *store.Settings) { s.Page, s.Animations = shell.PageHistory, false }))
	player, err := play.New(play.Config{Profile: profile, Name: "Brisk Heifer", Log: slog.New(slog.DiscardHandler), Loopback: true, Hurry: true})
	check(tb, err)
	s := &stage{tb: tb, clock: time.Date(2026, time.September, 24, 9, 30, 0, 0, time.UTC), queue: make(chan func(), 1000)}
	s.app = test.NewTempApp(tb)
	s.openWindow(player, 1)
	tb.Cleanup(func() {
		s.Close()
		player.Close()
		check(tb, profile.Close())
	})
	return s
}

// restart closes the window, and opens another that has only the profile to go by.
func (s *stage) restart() {
	s.words()
	s.Close()
	s.openWindow(s.player, s.solo.Solo.Random.Uint64())
}

func (s *stage) openWindow(player *play.Player, seed uint64) {
	ctx, stop := context.WithCancel(s.tb.Context())
	if s.stop != nil {
		s.stop()
	}
	s.stop = stop
	s.frame = s.app.NewWindow("")
	s.frame.SetPadded(false)
	solo := solo.Games{Profile: player.Profile, Now: func() time.Time { return s.clock }, Random: rand.New(rand.NewPCG(seed, 1))}
	launch := play.Launch{Player: player, Solo: solo, Texts: text.In(text.English), Version: "1.0.0"}
	s.window = newWindow(ctx, shell.Host{App: s.app, Frame: s.frame, Desktop: &s.system, Do: s.do, Ring: func(c sound.Chime) { s.chimes = append(s.chimes, c) }}, launch)
	s.surface = s.frame.Content().(*kit.Surface)
}

func (s *stage) do(f func()) { s.queue <- f }

// saved lets what the player has just done be saved, unless the disk hangs.
func (s *stage) saved() {
	if !s.diskHangs {
		s.FinishSaving()
	}
}

// lookAway gives the focus to another program.
func (s *stage) lookAway() {
	s.app.Lifecycle().(interface{ OnExitedForeground() func() }).OnExitedForeground()()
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
	if s.Saving() { // as when that drawing has found that a flag has fallen
		s.saved()
		s.surface.Redraw()
	}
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
			s.surface.OnKey(kit.Key{Name: fyne.KeyReturn})
		} else {
			s.surface.OnKey(kit.Key{Name: kit.KeyDigit, Digit: board.Digit(r - '0')})
		}
		s.saved()
	}
}

func (s *stage) click(id kit.ID) {
	s.tb.Helper()
	s.surface.Redraw()
	for _, item := range s.surface.Outline().Items {
		if item.ID == id {
			test.TapCanvas(s.frame.Canvas(), fyne.NewPos(item.X+item.W/2, item.Y+item.H/2))
			s.saved()
			return
		}
	}
	s.tb.Fatalf("no control %s in %q", id, s.words())
}

// reveal presses a control by keyboard, which scrolls it into view.
func (s *stage) reveal(id kit.ID) {
	s.tb.Helper()
	s.surface.Focus(id)
	s.pressFocused(fyne.KeySpace)
}

// pressFocused gives keys to the control that has the focus.
func (s *stage) pressFocused(keys ...fyne.KeyName) {
	s.tb.Helper()
	for _, key := range keys {
		focused := s.frame.Canvas().Focused()
		if focused == nil {
			s.tb.Fatalf("no control takes %s in %q", key, s.words())
		}
		focused.TypedKey(&fyne.KeyEvent{Name: key})
		s.saved()
	}
}

// game returns the solo game on screen as it is stored, once its counter is up to date.
func (s *stage) game() store.Game {
	s.tb.Helper()
	s.saved()
	set := s.Settings()
	g, _ := s.profile.Game(map[store.Page]store.GameID{shell.PageDaily: set.Daily, shell.PagePractice: set.Practice, shell.PageFriend: set.Friend}[s.Page()])
	switch n := len(g.Guesses); {
	case n == 0:
		s.until(func() bool { return !strings.Contains(s.words(), "\n…\n") })
	case g.Over():
		s.sees("1.  " + string(g.Guesses[0].Guess))
	default:
		s.sees("\n" + s.T.Number(solver.Counts(g.Rules, g.Guesses)[n]) + "\n" + s.T.T("duel.hide"))
	}
	return g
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

func (c *scene) table(opponent lobby.Name) *duels.Table {
	v := c.sides[match.Host].View()
	g := store.Game{Mode: store.ModeDuel, MySecret: v.Secret, Opponent: store.Opponent{ID: v.Pact.Guest, Name: opponent}}.WithState(v.State, v.Me)
	v.At = clock.Now()
	return &duels.Table{View: v, Present: !c.cut, Record: store.Duel{Game: g, Saved: c.sides[match.Host].Saved(), Settled: true}}
}

// seat shows a duel in place of the player's own.
func (s *stage) seat(table *duels.Table) {
	s.Visit(shell.PageDuel, duelPage{s.window})
	s.now.Table = table
	s.duel, s.arrived = s.newDuelScreen(), true
}
