// Package duel is the screen of one duel, from picking to its end.
package duel

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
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
	"bullpen/net/lobby"
)

// Arena is the part of a play.Arena that a duel's screen uses.
type Arena interface {
	Ready(board.Code) error
	Guess(board.Code) error
	Note(notepad.Pad) error
	Resign() error
	Wish(lobby.Wish)
	Say(lobby.Phrase) error
	Leave() error
	views.Blocker
}

// Screen is one duel. Its exported fields are what it is handed.
type Screen struct {
	*shell.Shell
	Arena   Arena
	Now     *play.Snapshot // its Table is the duel
	Refresh func()         // brings Now up to date
	Cursor  *parts.Cursor
	Review  func(store.Game)
	Toggles views.RoomToggles

	views.Editor
	motion  [2]parts.Motion
	peeking bool
	hurried bool // the low-time chime has rung
	ended   time.Time
	typed   time.Time         // when a digit last came after the end
	latch   kit.Latch[kit.ID] // the rematch button's
	asking  *shell.Dialog     // whether to resign
}

func (s *Screen) table() *play.Table { return s.Now.Table }
func (s *Screen) rules() board.Rules { return s.table().Pact.Terms.Rules }
func (s *Screen) opponent() string   { return explain.Opponent(s.T, s.table().Record.Game) }

// record returns the duel's game, for use in a sentence: a name too long to leave
// room for the rest is cut short.
func (s *Screen) record() store.Game {
	g := s.table().Record.Game
	g.Opponent.Name = lobby.Name(s.T.Short(g.Opponent.Name, int(s.Pick(20, 12))))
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
func (s *Screen) Changed(before *play.Table) {
	now := s.table()
	rows := func(t *play.Table) int { return len(t.Match.Players[t.Me.Other()].Rows) }
	switch low := now.Running[now.Me] && now.Left[now.Me] < parts.UrgentBelow; {
	case now.Over && !before.Over:
		s.ended = time.Now()
		if s.Showing(s.asking) {
			s.Dismiss()
		}
		s.Chime(sound.Ending(now.Record.Game.Result))
		s.Alert(explain.Ending(s.T, now.Record.Game), shell.NotifyEnded[now.Record.Game.Result])
		s.Set(func(set *store.Settings) { set.Taught = set.Taught || rows(now) > 2 })
	case now.MyTurn() && (!before.MyTurn() || rows(now) != rows(before)):
		s.ClearRefusal() // it may say that it is not my turn
		s.Chime(sound.Turn)
		s.Alert(s.about("duel.alert_turn"), shell.NotifyTurn)
	case low && !s.hurried:
		s.hurried = true
		s.Chime(sound.LowTime)
	}
}

// act shows the effect of a move at once, and its error if any.
func (s *Screen) act(err error) {
	s.Refresh()
	s.Report(err)
}

func (s *Screen) note(notes notepad.Pad) { s.act(s.Arena.Note(notes)) }

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	switch v := s.table(); {
	case v.Over:
		s.endingKey(k)
	case k.Name == kit.KeyNote:
		s.note(v.Record.Game.Notes.PressDigit(k.Digit))
	case v.Match.Picking() && v.Secret != "" && k.Name != fyne.KeyReturn:
		// Nothing is typed while the board that would show it is not there yet.
	case s.Edit(k, s.rules()) || k.Name != fyne.KeyReturn:
	case v.Secret == "":
		s.Sent(s.T, s.rules(), s.Arena.Ready(s.Draft.Code))
		s.peeking = s.peeking && s.Draft.Code != ""
	default:
		s.Sent(s.T, s.rules(), s.Arena.Guess(s.Draft.Code))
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
	middle := s.boards()
	if v.Match.Picking() && !v.Over {
		middle = s.picking()
	}
	mine := v.Match.Players[v.Me].Rows
	keypad := parts.Keypad{T: s.T, Marks: board.KeyMarks(mine), Submit: s.T.T("keypad.guess"), Live: v.MyTurn() || v.MustPick(), Press: s.Key}
	if v.Secret == "" {
		keypad.Submit = s.T.T("keypad.ready")
	}
	return kit.Fit(func(r kit.Rect) kit.View {
		foot := kit.Column(0, s.Line(s.T, mine, s.banner()), kit.Grow(keypad.View()))
		if v.Over {
			foot = s.ending()
		}
		return kit.Layers(kit.Row(s.Pick(18, 14),
			kit.Grow(kit.Column(0,
				kit.Sized(0, min(110, r.H/7.6), kit.Even(14, s.clock(v.Me), s.clock(v.Me.Other()))),
				kit.Canvas{H: s.Pick(16, 12)}, kit.Grow(middle), kit.Sized(0, 38+views.KeypadHeight(s.Shell, r), foot),
			)),
			kit.Sized(views.SideWidth(s.Shell), 0, s.side()),
		), kit.When(v.Over && v.Record.Game.Result == board.Win, parts.Confetti(s.ended)))
	})
}

func (s *Screen) clock(side match.Side) kit.View {
	v := s.table()
	c := parts.Clock{Name: s.opponent(), Left: v.LeftAt(side, play.Now()), Running: v.Running[side], Mine: side == v.Me}
	state := text.ID("clock.waiting")
	switch {
	case v.Over:
		c.State = s.T.N("duel.guesses", len(v.Match.Players[side].Rows))
	case side != v.Me && v.Silence > 0:
		state = "clock.away"
	case v.Match.Picking() && c.Running:
		state = "clock.picking"
	case v.Match.Picking() && v.Drawn:
		state = "clock.ready"
	case c.Running && side == v.Me:
		state = "clock.your_turn"
	case c.Running:
		state = "clock.thinking"
	}
	if side == v.Me {
		c.Name = s.T.T("clock.you")
	}
	if !v.Over {
		c.State = s.T.T(state)
	}
	return c.View()
}

func (s *Screen) boards() kit.View {
	v := s.table()
	var boards []kit.View
	for i, side := range []match.Side{v.Me, v.Me.Other()} {
		p := v.Match.Players[side]
		b := parts.Board{
			T: s.T, ID: []kit.ID{"board.mine", "board.theirs"}[i], Motion: &s.motion[side], Digits: s.rules().Digits,
			Rows: p.Rows, Pending: p.Pending, Totals: s.rules().Format == board.Totals,
		}
		if side == v.Me && !v.Over {
			b.Draft, b.Live = &s.Draft, v.MyTurn()
		}
		boards = append(boards, b.View())
	}
	return kit.Even(14, boards...)
}

// banner is the line above the keypad: trouble if there is any, else whose turn it is.
func (s *Screen) banner() kit.Text {
	v := s.table()
	switch {
	case s.Now.Trouble != nil:
		return kit.Text{Words: explain.Cause(s.T, s.Now.Trouble), Color: look.Danger, Bold: true}
	case v.Silence > 0 || s.theirTimeSeemsUp():
		return kit.Text{Words: s.awaited(), Color: look.Cow, Bold: true}
	case v.Match.Picking():
		return kit.Text{}
	case v.MyTurn():
		return views.Lesson(s.Shell, s.rules(), v.Match.Players[v.Me].Rows, kit.Text{Words: s.T.T("duel.your_turn"), Color: look.Link, Bold: true})
	}
	return kit.Text{Words: s.about("duel.their_turn"), Color: look.Muted}
}

// theirTimeSeemsUp reports whether the opponent's clock shows zero. That is only my
// estimate: each program keeps its own player's time.
func (s *Screen) theirTimeSeemsUp() bool {
	v := s.table()
	return v.Running[v.Me.Other()] && v.Left[v.Me.Other()] == 0
}

// awaited says what a duel that cannot go on is waiting for.
func (s *Screen) awaited() string {
	v := s.table()
	id, left := text.ID("duel.reconnecting"), max(0, v.Pact.Terms.Grace.Duration()-v.Silence).Round(time.Second)
	switch {
	case v.Silence == 0:
		id = "duel.awaiting_flag"
	case left == 0 && v.Offline:
		id = "duel.offline_last_try"
	case left == 0:
		id = "duel.last_try"
	case v.Offline:
		id = "duel.offline"
	case s.theirTimeSeemsUp():
		id = "duel.awaiting_move"
	}
	return s.T.T(id, text.With{"Span": s.T.Span(match.SecondsOf(left)), "Name": explain.Opponent(s.T, s.record())})
}

func (s *Screen) side() kit.View {
	v := s.table()
	var secret kit.View = kit.Text{Words: s.T.T("duel.my_secret") + "  –", Font: kit.Detail, Color: look.Muted, OneLine: true}
	last := kit.Button{ID: "review", Words: s.T.T("review.open"), Press: func() { s.Review(v.Record.Game) }}
	if v.Secret != "" {
		shown := strings.Repeat("•", len(v.Secret))
		if s.peeking || v.Over {
			shown = string(v.Secret)
		}
		secret = kit.Row(6, kit.Grow(kit.Text{Words: s.T.T("duel.my_secret") + "  " + shown, Font: kit.Detail, Color: look.Muted, OneLine: true}), kit.When(!v.Over, s.peek(s.Narrow)))
	}
	if !v.Over {
		last = kit.Button{ID: "resign", Words: s.T.T("duel.resign"), Style: kit.Outlined, Press: func() {
			s.confirmResign("duel.resign_title", "duel.resign", func() {})
		}}
	}
	pad := parts.Notepad{T: s.T, Places: s.rules().Digits, Mine: v.Record.Game.Notes, Cursor: s.Cursor, Change: s.note}
	terms := kit.Card(12, kit.Column(8, kit.Chips(s.T.Terms(v.Pact.Terms)...), kit.Sized(0, 26, secret)))
	return kit.Column(s.Pick(12, 8), terms, pad.View(), kit.Spring, last)
}

func (s *Screen) peek(iconOnly bool) kit.Button {
	b := kit.Button{ID: "peek", Words: s.T.T("duel.peek"), Style: kit.Link, Press: func() { s.peeking = !s.peeking }}
	if s.peeking {
		b.Words = s.T.T("duel.hide")
	}
	if iconOnly {
		b.Icon, b.IconOnly = look.IconEye, true
	}
	return b
}

// AskToQuit resigns and then calls quit, if the player confirms.
func (s *Screen) AskToQuit(quit func()) {
	s.confirmResign("duel.close_title", "duel.close_confirm", quit)
}

func (s *Screen) confirmResign(title, confirm text.ID, then func()) {
	s.asking = &shell.Dialog{Title: title, Body: s.Says("duel.resign_body"), Dismiss: "duel.keep_playing", Confirm: confirm, Style: kit.Warning, Act: func() {
		s.Dismiss()
		_ = s.Arena.Resign() // refused only if the duel has just ended
		s.Refresh()
		then()
	}}
	s.Show(s.asking)
}
