// Package duel is the screen of one duel, from picking to its end.
package duel

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/duels"
	"bullpen/app/explain"
	"bullpen/app/internal/clock"
	"bullpen/app/ladder"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// Moves are what a player can do in a duel. Each returns once it is saved.
type Moves interface {
	Ready(board.Code) error
	Guess(board.Code) error
	Note(duel.Hash, notepad.Pad) error
	Resign() error
}

// Room is what a player can do at a table beside the moves.
type Room interface {
	Wish(lobby.Wish)
	Say(lobby.Phrase) error
	Leave() error
}

// Screen is one duel. Its exported fields are what it is handed.
type Screen struct {
	*shell.Shell
	Moves        Moves
	Room         Room
	Blocker      views.Blocker
	RatingChange func(store.Game) (ladder.RatingChange, error)
	Now          *play.Snapshot // its Table is the duel
	Refresh      func()         // brings Now up to date
	Review       func(store.Game)
	// Sequel is what follows a duel of a tournament. It is given the way to leave the table.
	Sequel    func(leave func()) views.Sequel
	Toggles   views.RoomToggles
	Phone     bool // the opponent plays from a browser
	FromTrain bool // the duel was started there, and its ending leads back

	views.Desk
	theirs  parts.Motion
	peeking bool
	hurried bool // the low-time chime has rung
	finale  views.Finale
	rating  views.Slow[bool, rating]
	latch   kit.Latch[kit.ID] // the rematch button's
	asking  *shell.Dialog     // whether to resign
}

func (s *Screen) table() *duels.Table { return s.Now.Table }

// competing reports whether the duel leads back to a tournament.
func (s *Screen) competing() bool { return s.Now.Cup.Has(s.table().Pact) }

func (s *Screen) rules() board.Rules { return s.table().Pact.Terms.Rules }
func (s *Screen) opponent() string   { return explain.Opponent(s.T, s.table().Record.Game) }

// record returns the duel's game, for use in a sentence: a name too long to leave
// room for the rest is cut short.
func (s *Screen) record() store.Game {
	g := s.table().Record.Game
	name := s.T.Brief(g.Opponent.ID, g.Opponent.Name, int(s.Pick(20, 15)))
	g.Opponent = store.Opponent{Name: name} // with no key, it gets no second tag
	return g
}

func (s *Screen) about(id text.ID) string {
	return s.T.T(id, text.With{"Name": explain.Opponent(s.T, s.record())})
}

// Begin tells the player of a duel that has just started.
func (s *Screen) Begin() {
	if v := s.table(); v.Match.Picking() && !v.Over {
		s.Chime(sound.Joined)
		s.Notify(shell.NotifyBegun)
	}
}

// Changed follows the duel from one snapshot to the next.
func (s *Screen) Changed(before *duels.Table) {
	now := s.table()
	rows := func(t *duels.Table) int { return len(t.Match.Players[t.Me.Other()].Rows) }
	switch low := now.Running[now.Me] && now.Left[now.Me] < parts.UrgentBelow; {
	case now.Over && !before.Over:
		s.finale.Ended = time.Now()
		if s.Showing(s.asking) {
			s.Dismiss()
		}
		s.tellEnding(now.Record.Game)
		views.EndPrimer(s.Shell, s.rules(), now.Match.Players[now.Me].Rows)
	case before.Record.Game.Pending() && !now.Record.Game.Pending():
		s.finale.Ended = time.Now()
		s.tellEnding(now.Record.Game)
	case now.MyTurn() && (!before.MyTurn() || rows(now) != rows(before)):
		s.ClearRefusal() // it may say that it is not my turn
		s.Draft.Select()
		s.Chime(sound.Turn)
		s.Alert(s.about("duel.alert_turn"), shell.NotifyTurn)
	case low && !s.hurried:
		s.hurried = true
		s.Chime(sound.LowTime)
		s.Notify(shell.NotifyHurry)
	}
}

func (s *Screen) tellEnding(g store.Game) {
	notification := shell.NotifyEnded[explain.Outcome(g)]
	if g.Pending() {
		notification = shell.NotifyPending
	}
	s.Chime(sound.Ending(explain.Outcome(g)))
	s.Alert(explain.Ending(s.T, g), notification)
}

// act shows the effect of a move at once, and its error if any.
func (s *Screen) act(err error) {
	s.Refresh()
	s.Report(err)
}

func (s *Screen) notes() *parts.Notepad {
	v := s.table()
	save := func(notes notepad.Pad, done func()) {
		s.Persist(func() error { return s.Moves.Note(v.ID, notes) }, func(err error) {
			s.act(err)
			done()
		})
	}
	return s.Notes(s.Shell, s.rules(), v.Match.Players[v.Me].Rows, v.Record.Game.Notes, save)
}

// send plays the draft as my secret or as a guess.
func (s *Screen) send(play func(board.Code) error) {
	code, rules := s.Draft.Typed(), s.rules()
	picking := s.table().Secret == ""
	s.Move(func() error { return play(code) }, func(err error) {
		s.Sent(s.T, rules, err)
		if picking && err == nil {
			s.peeking = false
		}
		if errors.Is(err, match.ErrTurn) {
			s.Draft.Select() // the player is done with it, so the next digit starts another
		}
		s.Refresh()
	})
}

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	switch v := s.table(); {
	case v.Over:
		s.endingKey(k)
	case s.notes().Key(k):
	case v.Match.Picking() && v.Secret != "" && k.Name != fyne.KeyReturn:
		// Nothing is typed while the board that would show it is not there yet.
	case s.Edit(k, s.rules()) || k.Name != fyne.KeyReturn:
	case v.Secret == "":
		s.send(s.Moves.Ready)
	default:
		s.send(s.Moves.Guess)
	}
	s.Refresh()
}

// Paste implements shell.Screen.
func (s *Screen) Paste(pasted string) {
	if v := s.table(); !v.Over && (v.Secret == "" || !v.Match.Picking()) {
		s.Take(s.T, pasted, s.rules())
	}
}

// View implements shell.Screen.
func (s *Screen) View() kit.View {
	v := s.table()
	if v.Over {
		return s.ending()
	}
	mine, notes := s.board(v.Me), s.notes()
	mine.Draft, mine.Live, mine.Notes, mine.Lit = &s.Draft, v.MyTurn(), notes, s.Repeated(mine.Rows)
	t := views.Table{
		Head:      views.Clocks(s.Shell, s.clock(v.Me), s.clock(v.Me.Other())),
		Board:     mine.Beside(s.board(v.Me.Other()), 0.59, s.Pick(14, 8)),
		TwoBoards: true,
		Help:      views.Primer(s.Shell, s.rules(), mine.Rows),
		Line:      s.Line(s.T, mine.Rows, s.status()),
		Keypad:    views.DuelKeypad(s.Shell, s.rules(), notes, v.Secret == ""),
		Above:     s.terms(),
		Notes:     notes,
		Foot: kit.Button{ID: "resign", Words: s.T.T("duel.resign"), Style: kit.Outlined, Press: func() {
			s.confirmResign("duel.resign_title", "duel.resign", func() {})
		}},
	}
	t.Keypad.Live = v.MyTurn() || v.MustPick()
	if v.Match.Picking() {
		t.Board, t.Help = s.picking(), nil
	} else {
		s.Keep(s.Shell, "duel", v.Record.Game.ID, mine.Sent(), notes)
	}
	return t.View(s.Shell)
}

func (s *Screen) clock(side match.Side) parts.Clock {
	v := s.table()
	left := v.LeftAt(side, clock.Now())
	c := parts.Clock{Name: s.opponent(), Left: left, Running: v.Running[side], Mine: side == v.Me}
	if side == v.Me {
		c.Name = s.T.T("clock.you")
	}
	c.State = explain.Doing(s.T, v, side)
	return c
}

func (s *Screen) board(side match.Side) parts.Board {
	p := s.table().Match.Players[side]
	b := parts.Board{
		T: s.T, ID: "board.mine", Motion: &s.Motion, Rows: p.Rows, Pending: p.Pending,
		Digits: s.rules().Digits, Totals: s.rules().Format == board.Totals,
	}
	if side != s.table().Me {
		b.Motion = &s.theirs
	}
	return b
}

// status is the line above the keypad: trouble if there is any, else whose turn it is.
func (s *Screen) status() kit.Text {
	v := s.table()
	left, away := v.GraceLeft()
	switch awaited := explain.Awaited(s.T, v, explain.Opponent(s.T, s.record())); {
	case s.Now.Trouble != nil:
		return kit.Text{Words: explain.Cause(s.T, s.Now.Trouble), Color: look.Danger, Bold: true}
	case s.Phone && away:
		facts := text.With{"Name": explain.Opponent(s.T, s.record()), "Span": s.T.Span(left)}
		return kit.Text{Words: s.T.T("phones.away", facts), Color: look.Cow, Bold: true}
	case awaited != "":
		return kit.Text{Words: awaited, Color: look.Cow, Bold: true}
	case s.mailStuck() && !v.MyTurn() && !v.MustPick(): // or my clock would run while I wait
		return kit.Text{Words: s.T.T("mailbox.holds_moves"), Color: look.Cow, Bold: true}
	case v.Match.Picking():
		return kit.Text{}
	case v.MyTurn() && s.Draft.Selected() && s.rules().Check(s.Draft.Code) == nil:
		return kit.Text{Words: s.T.T("duel.kept"), Color: look.Link, Bold: true}
	case v.MyTurn():
		return kit.Text{Words: s.T.T("duel.your_turn"), Color: look.Link, Bold: true}
	}
	return kit.Text{Words: s.about("duel.their_turn"), Color: look.Muted}
}

// terms is the card over the notepad: the duel's terms, and my secret.
func (s *Screen) terms() kit.View {
	v := s.table()
	terms, shown := s.T.Offer(v.Pact.Terms), strings.Repeat("•", len(v.Secret))
	if v.Record.Game.Mode.AgainstComputer() {
		terms = s.T.LocalTerms(v.Pact.Terms)
	}
	if s.peeking {
		shown = string(v.Secret)
	}
	peek := views.PeekButton(s.Shell, &s.peeking)
	if s.Narrow {
		peek.Icon, peek.IconOnly = look.IconEye, true
	}
	secret := kit.Caption(s.T.T("duel.my_secret")+"  "+cmp.Or(shown, "–"), kit.Detail)
	secretRow := kit.Row(6, kit.Grow(secret), kit.When(v.Secret != "", peek))
	return kit.Card(12, kit.Column(8, kit.Chips(terms...), kit.Sized(0, 26, secretRow)))
}

// AskToQuit resigns and then calls quit, if the player confirms.
func (s *Screen) AskToQuit(quit func()) {
	s.confirmResign("duel.close_title", "duel.close_confirm", quit)
}

func (s *Screen) confirmResign(title, confirm text.ID, then func()) {
	question := shell.Dialog{
		Title: title, Body: s.Says("duel.resign_body"), Dismiss: "duel.keep_playing", Confirm: confirm,
	}
	s.asking = s.Warn(question, func() {
		s.Move(s.Moves.Resign, func(error) { // it is refused only if the duel has just ended
			s.Refresh()
			then()
		})
	})
}
