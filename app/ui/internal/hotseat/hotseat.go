// Package hotseat is the screen of a duel between two people at one computer.
package hotseat

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board/hotseat"
	"bullpen/board/match"
	"bullpen/board/notepad"
)

// An Area is what the screen is handed.
type Area struct {
	*shell.Shell
	Solo    play.Solo
	Review  func(store.Game)
	ToLobby func()
}

// Screen is one such duel, and its rematches. A cover lies over the table before each
// secret, before the first guess, and whenever the two have been away. No clock runs under it.
type Screen struct {
	Area
	sitting
}

// A sitting is all that a rematch starts anew.
type sitting struct {
	game    store.Game
	lifted  time.Time // when the mover's clock last started; zero under the cover
	desks   [2]views.Desk
	peeking bool
	finale  views.Finale
	asking  *shell.Dialog // whether to resign
}

// New returns the screen of a game, under its cover.
func New(a Area, g store.Game) *Screen { return &Screen{a, sitting{game: g}} }

func (s *Screen) covered() bool { return s.lifted.IsZero() }
func (s *Screen) lift()         { s.lifted = s.Solo.Now() }

// position returns the game as of now.
func (s *Screen) position() hotseat.Game {
	if s.covered() {
		return s.game.HotSeat()
	}
	return s.game.HotSeat().Spend(s.Solo.Now().Sub(s.lifted))
}

// advance saves the next position, from which the clock runs on.
func (s *Screen) advance(next hotseat.Game) error {
	g, err := s.Solo.SaveHotSeat(s.game, s.game.WithHotSeat(next))
	s.game = g
	s.lift()
	if g.Over() {
		s.finale.Ended = time.Now()
		if s.Showing(s.asking) {
			s.Dismiss()
		}
		s.Chime(sound.Ending(explain.Outcome(g)))
		views.Learnt(s.Shell, g.Rules, g.Guesses)
	}
	return err
}

// Exit stops the clock, as the two leave the screen or ask for a pause.
func (s *Screen) Exit() {
	if !s.covered() && !s.game.Over() {
		s.Report(s.advance(s.position()))
	}
	s.lifted, s.peeking = time.Time{}, false
}

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	h := s.position()
	desk := &s.desks[h.Mover()]
	switch {
	case s.game.Over():
		s.endingKey(k)
	case s.covered() && k.Name == fyne.KeyReturn:
		s.lift()
	case s.covered(), s.notes(h.Mover()).Key(k), desk.Edit(k, s.game.Rules), k.Name != fyne.KeyReturn:
	default:
		next, err := h.Enter(desk.Draft.Typed())
		if err == nil {
			err = s.advance(next)
		}
		desk.Sent(s.T, s.game.Rules, err)
		if err == nil && h.Match.Picking() {
			s.lifted, s.peeking = time.Time{}, false
		}
	}
}

func (s *Screen) endingKey(k kit.Key) {
	switch {
	case !s.finale.Heeds(k):
	case k.Name == fyne.KeyReturn:
		s.rematch()
	case k.Name == fyne.KeyEscape:
		s.ToLobby()
	}
}

// Paste implements shell.Screen.
func (s *Screen) Paste(pasted string) {
	if !s.covered() && !s.game.Over() {
		s.desks[s.position().Mover()].Take(s.T, pasted, s.game.Rules)
	}
}

func (s *Screen) rematch() { s.sitting = sitting{game: s.Solo.HotSeatRematch(s.game)} }

// notes returns a side's, which can be changed on its turn.
func (s *Screen) notes(side match.Side) *parts.Notepad {
	h, next := s.game.HotSeat(), s.game
	pad := [2]*notepad.Pad{&next.Notes, &next.HotSeatState.TheirNotes}[side]
	change := func(notes notepad.Pad) {
		*pad = notes
		g, err := s.Solo.SaveHotSeat(s.game, next)
		s.game = g
		s.Report(err)
	}
	if side != h.Mover() {
		change = nil
	}
	return s.desks[side].Notes(s.Shell, s.game.Rules, h.Match.Players[side].Rows, *pad, change)
}

func (s *Screen) askToResign() {
	words := s.about("hotseat.resign_body", s.position().Mover())
	s.asking = &shell.Dialog{
		Title: "duel.resign_title", Body: func() kit.View { return kit.Text{Words: words} }, Dismiss: "duel.keep_playing", Confirm: "duel.resign", Style: kit.Warning,
		Act: func() {
			s.Dismiss()
			s.Report(s.advance(s.position().Resign()))
		},
	}
	s.Show(s.asking)
}
