// Package hotseat is the screen of a duel between two people at one computer.
package hotseat

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/hotseat"
	"bullpen/board/match"
	"bullpen/board/notepad"
)

// An Area is what the screen is handed.
type Area struct {
	*shell.Shell
	Solo    solo.Games
	Review  func(store.Game)
	ToLobby func()
}

// Screen is one duel at this computer, and its rematches. A cover lies over the table before each
// secret, before the first guess, and whenever the two have been away. No clock runs under it.
type Screen struct {
	Area
	sitting
}

// A sitting is all that a rematch starts anew.
type sitting struct {
	game      store.Game
	lifted    time.Time // when the mover's clock last started; zero under the cover
	desks     [2]views.Desk
	advancing bool // a position is being saved, or waited for
	peeking   bool
	finale    views.Finale
	asking    *shell.Dialog // whether to resign
}

// New returns the screen of a game, under its cover.
func New(a Area, g store.Game) *Screen {
	s := &Screen{Area: a, sitting: sitting{game: g}}
	if s.Saving() {
		s.catchUp()
	}
	return s
}

// catchUp reads the game again after the saves that are under way, which may be its last screen's.
func (s *Screen) catchUp() {
	release := s.HoldInput()
	s.advancing = true
	s.InTurn(func() {
		if stored, err := s.Solo.Profile.Game(s.game.ID); err == nil { // a new game is not stored
			s.game = stored
		}
		s.advancing = false
		release()
	})
}

func (s *Screen) covered() bool { return s.lifted.IsZero() }
func (s *Screen) lift()         { s.lifted = s.Solo.Now() }

// position returns the game as of now.
func (s *Screen) position() hotseat.Game {
	if s.covered() {
		return s.game.HotSeat()
	}
	return s.game.HotSeat().Spend(s.Solo.Now().Sub(s.lifted))
}

// save stores the game as a change leaves it, in its turn, and then takes that.
func (s *Screen) save(change func(store.Game) store.Game, then func(error)) {
	id := s.game.ID
	s.InTurn(func() {
		old := s.game
		if old.ID != id {
			then(nil) // a rematch has begun
			return
		}
		next := change(old)
		s.Persist(func() (err error) {
			next, err = s.Solo.SaveHotSeat(old, next)
			return err
		}, func(err error) {
			if s.game.ID == id {
				s.game = next
			}
			then(err)
		})
	})
}

// advance saves the next position, from which the clock runs on.
// A position in which a flag has fallen holds even if it cannot be saved.
func (s *Screen) advance(next hotseat.Game, then func(error)) {
	release := s.HoldInput()
	s.advancing = true
	s.save(func(g store.Game) store.Game { return g.WithHotSeat(next) }, func(err error) {
		s.advancing = false
		if result, over := next.Result(); over && result.Reason == board.OutOfTime {
			s.game = s.game.WithHotSeat(next)
		}
		if !s.covered() {
			s.lift()
		}
		if s.game.Over() {
			s.celebrate()
		}
		then(err)
		release()
	})
}

func (s *Screen) celebrate() {
	s.finale.Ended = time.Now()
	if s.Showing(s.asking) {
		s.Dismiss()
	}
	s.Chime(sound.Ending(explain.Outcome(s.game)))
	views.EndPrimer(s.Shell, s.game.Rules, s.game.Guesses)
}

// Exit stops the clock, as the two leave the screen or ask for a pause.
func (s *Screen) Exit() {
	if !s.covered() && !s.game.Over() && !s.advancing {
		s.advance(s.position(), s.Report)
	}
	s.putCover()
}

func (s *Screen) putCover() { s.lifted, s.peeking = time.Time{}, false }

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	h := s.position()
	desk := &s.desks[h.Mover()]
	switch {
	case s.game.Over():
		s.endingKey(k)
	case s.covered() && k.Name == fyne.KeyReturn:
		s.lift()
	case s.covered(): // no other key reaches the table
	case s.notes(h.Mover()).Key(k), desk.Edit(k, s.game.Rules):
	case k.Name == fyne.KeyReturn:
		next, err := h.Enter(desk.Draft.Typed())
		if err != nil {
			desk.Refuse(s.T, s.game.Rules, err)
			return
		}
		s.advance(next, func(err error) {
			desk.Sent(s.T, s.game.Rules, err)
			if err == nil && h.Match.Picking() {
				s.putCover()
			}
		})
	}
}

func (s *Screen) endingKey(k kit.Key) {
	switch {
	case !s.finale.Heeds(k):
	case k.Name == fyne.KeyReturn:
		s.rematch()
	case k.Name == fyne.KeyR:
		s.Review(s.game)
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

// padOf returns the place in a game of a side's notes.
func padOf(g *store.Game, side match.Side) *notepad.Pad {
	if side == match.Host {
		return &g.Notes
	}
	return &g.HotSeatState.TheirNotes
}

// notes returns a side's notes, which can be changed on its turn.
func (s *Screen) notes(side match.Side) *parts.Notepad {
	h := s.game.HotSeat()
	var save views.NoteSaver
	if side == h.Mover() {
		save = func(notes notepad.Pad, done func()) {
			noted := func(g store.Game) store.Game {
				*padOf(&g, side) = notes
				return g
			}
			s.save(noted, func(err error) {
				s.Report(err)
				done()
			})
		}
	}
	return s.desks[side].Notes(s.Shell, s.game.Rules, h.Match.Players[side].Rows, *padOf(&s.game, side), save)
}

func (s *Screen) askToResign() {
	if s.Moving() {
		return // the turn may pass before the answer comes, and the other player would resign
	}
	words := s.about("hotseat.resign_body", s.position().Mover())
	s.asking = s.Warn(shell.Dialog{
		Title: "duel.resign_title", Body: func() kit.View { return kit.Text{Words: words} },
		Dismiss: "duel.keep_playing", Confirm: "duel.resign",
	}, func() {
		if !s.game.Over() && !s.advancing { // a flag may have fallen meanwhile
			s.advance(s.position().Resign(), s.Report)
		}
	})
}
