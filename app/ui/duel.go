package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/net/lobby"
)

// duelScreen is one duel, from picking to its end.
type duelScreen struct {
	*window
	typist
	motion  [2]parts.Motion
	peeking bool
	hurried bool // the low-time chime has rung
	ended   time.Time
	asking  *dialog // whether to resign
}

func (s *duelScreen) table() *play.Table { return s.now.Table }
func (s *duelScreen) rules() board.Rules { return s.table().Pact.Terms.Rules }
func (s *duelScreen) opponent() string   { return explain.Opponent(s.t, s.table().Record.Game) }

// record returns the duel's game, for use in a sentence: a name too long to leave
// room for the rest is cut short.
func (s *duelScreen) record() store.Game {
	g := s.table().Record.Game
	if name, most := []rune(g.Opponent.Name), int(s.pick(20, 12)); len(name) > most {
		g.Opponent.Name = lobby.Name(string(name[:most-1]) + "…")
	}
	return g
}

func (s *duelScreen) about(id text.ID) string {
	return s.t.T(id, text.With{"Name": explain.Opponent(s.t, s.record())})
}

func (s *duelScreen) begin() {
	if v := s.table(); v.Match.Picking() && !v.Over {
		s.chime(sound.Joined)
		s.alert(s.about("duel.begun"), notifyBegun)
	}
}

// changed follows the duel from one snapshot to the next.
func (s *duelScreen) changed(before *play.Table) {
	now := s.table()
	rows := func(t *play.Table) int { return len(t.Match.Players[t.Me.Other()].Rows) }
	switch low := now.Running[now.Me] && now.Left[now.Me] < parts.UrgentBelow; {
	case now.Over && !before.Over:
		if s.ended = time.Now(); s.dialog == s.asking {
			s.dismiss()
		}
		s.chime(sound.Ending(now.Record.Game.Result))
		s.alert(explain.Ending(s.t, now.Record.Game), notifyEnded[now.Record.Game.Result])
		s.set(func(set *store.Settings) { set.Taught = set.Taught || rows(now) > 2 })
	case now.MyTurn() && (!before.MyTurn() || rows(now) != rows(before)):
		s.notice = notice{} // it may say that it is not my turn
		s.chime(sound.Turn)
		s.alert(s.about("duel.alert_turn"), notifyTurn)
	case low && !s.hurried:
		s.hurried = true
		s.chime(sound.LowTime)
	}
}

func (s *duelScreen) note(notes notepad.Pad) { s.act(s.arena.Note(notes)) }

func (s *duelScreen) key(k kit.Key) {
	switch v := s.table(); {
	case v.Over:
		s.endingKey(k)
	case k.Name == kit.KeyNote:
		s.note(v.Record.Game.Notes.PressDigit(k.Digit))
	case v.Match.Picking() && v.Secret != "" && k.Name != fyne.KeyReturn:
		// Nothing is typed while the board that would show it is not there yet.
	case s.edit(k, s.rules()) || k.Name != fyne.KeyReturn:
	case v.Secret == "":
		s.sent(s.t, s.rules(), s.arena.Ready(s.draft.Code))
		s.peeking = s.peeking && s.draft.Code != ""
	default:
		s.sent(s.t, s.rules(), s.arena.Guess(s.draft.Code))
	}
	s.refresh()
}

func (s *duelScreen) paste(pasted string) {
	if v := s.table(); !v.Over && (v.Secret == "" || !v.Match.Picking()) {
		s.take(s.t, pasted, s.rules())
	}
}

func (s *duelScreen) view() kit.View {
	v := s.table()
	middle := s.boards()
	if v.Match.Picking() && !v.Over {
		middle = s.picking()
	}
	mine := v.Match.Players[v.Me].Rows
	keypad := parts.Keypad{T: s.t, Marks: board.KeyMarks(mine), Submit: s.t.T("keypad.guess"), Live: v.MyTurn() || v.MustPick(), Press: s.key}
	if v.Secret == "" {
		keypad.Submit = s.t.T("keypad.ready")
	}
	return kit.Fit(func(r kit.Rect) kit.View {
		foot := kit.Column(0, s.line(s.t, mine, s.banner()), kit.Grow(keypad.View()))
		if v.Over {
			foot = s.ending()
		}
		return kit.Layers(kit.Row(s.pick(18, 14),
			kit.Grow(kit.Column(0,
				kit.Sized(0, min(110, r.H/7.6), kit.Even(14, s.clock(v.Me), s.clock(v.Me.Other()))),
				kit.Canvas{H: s.pick(16, 12)}, kit.Grow(middle), kit.Sized(0, 38+s.keypadHeight(r), foot),
			)),
			kit.Sized(s.sideWidth(), 0, s.side()),
		), kit.When(v.Over && v.Record.Game.Result == board.Win, parts.Confetti(s.ended)))
	})
}

func (w *window) keypadHeight(page kit.Rect) float32 {
	return max(w.pick(121, 104), min(170, page.H/5.3))
}

func (w *window) sideWidth() float32 { return w.pick(224, 204) }

func (s *duelScreen) clock(side match.Side) kit.View {
	v := s.table()
	c := parts.Clock{Name: s.opponent(), Left: v.LeftAt(side, play.Now()), Running: v.Running[side], Mine: side == v.Me}
	state := text.ID("clock.waiting")
	switch {
	case v.Over:
		c.State = s.t.N("duel.guesses", len(v.Match.Players[side].Rows))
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
		c.Name = s.t.T("clock.you")
	}
	if !v.Over {
		c.State = s.t.T(state)
	}
	return c.View()
}

func (s *duelScreen) boards() kit.View {
	v := s.table()
	var boards []kit.View
	for i, side := range []match.Side{v.Me, v.Me.Other()} {
		p := v.Match.Players[side]
		b := parts.Board{
			T: s.t, ID: []kit.ID{"board.mine", "board.theirs"}[i], Motion: &s.motion[side], Digits: s.rules().Digits,
			Rows: p.Rows, Pending: p.Pending, Totals: s.rules().Format == board.Totals,
		}
		if side == v.Me && !v.Over {
			b.Draft, b.Live = &s.draft, v.MyTurn()
		}
		boards = append(boards, b.View())
	}
	return kit.Even(14, boards...)
}

// banner is the line above the keypad: trouble if there is any, else whose turn it is.
func (s *duelScreen) banner() kit.Text {
	v := s.table()
	switch {
	case s.now.Trouble != nil:
		return kit.Text{Words: explain.Cause(s.t, s.now.Trouble), Color: look.Danger, Bold: true}
	case v.Silence > 0 || s.theirTimeSeemsUp():
		return kit.Text{Words: s.awaited(), Color: look.Cow, Bold: true}
	case v.Match.Picking():
		return kit.Text{}
	case v.MyTurn():
		return s.lesson(s.rules(), v.Match.Players[v.Me].Rows, kit.Text{Words: s.t.T("duel.your_turn"), Color: look.Link, Bold: true})
	}
	return kit.Text{Words: s.about("duel.their_turn"), Color: look.Muted}
}

// theirTimeSeemsUp reports whether the opponent's clock shows zero. That is only my
// estimate: each program keeps its own player's time.
func (s *duelScreen) theirTimeSeemsUp() bool {
	v := s.table()
	return v.Running[v.Me.Other()] && v.Left[v.Me.Other()] == 0
}

// awaited says what a duel that cannot go on is waiting for.
func (s *duelScreen) awaited() string {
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
	return s.t.T(id, text.With{"Span": s.t.Span(match.SecondsOf(left)), "Name": explain.Opponent(s.t, s.record())})
}

func (s *duelScreen) side() kit.View {
	v := s.table()
	var secret kit.View = kit.Text{Words: s.t.T("duel.my_secret") + "  –", Font: 14, Color: look.Muted, OneLine: true}
	last := kit.Button{ID: "review", Words: s.t.T("review.open"), Press: func() { s.review(v.Record.Game) }}
	if v.Secret != "" {
		shown := strings.Repeat("•", len(v.Secret))
		if s.peeking || v.Over {
			shown = string(v.Secret)
		}
		secret = kit.Row(6, kit.Grow(kit.Text{Words: s.t.T("duel.my_secret") + "  " + shown, Font: 14, Color: look.Muted, OneLine: true}), kit.When(!v.Over, s.peek(s.narrow)))
	}
	if !v.Over {
		last = kit.Button{ID: "resign", Words: s.t.T("duel.resign"), Style: kit.Outlined, Press: func() {
			s.confirmResign("duel.resign_title", "duel.resign", func() {})
		}}
	}
	pad := parts.Notepad{T: s.t, Places: s.rules().Digits, Mine: v.Record.Game.Notes, Cursor: &s.cursor, Change: s.note}
	terms := kit.Card(12, kit.Column(8, kit.Chips(s.t.Terms(v.Pact.Terms)...), kit.Sized(0, 26, secret)))
	return kit.Column(s.pick(12, 8), terms, pad.View(), kit.Spring, last)
}

func (s *duelScreen) peek(iconOnly bool) kit.Button {
	b := kit.Button{ID: "peek", Words: s.t.T("duel.peek"), Style: kit.Link, Press: func() { s.peeking = !s.peeking }}
	if s.peeking {
		b.Words = s.t.T("duel.hide")
	}
	if iconOnly {
		b.Icon, b.IconOnly = look.IconEye, true
	}
	return b
}

func (s *duelScreen) confirmResign(title, confirm text.ID, then func()) {
	s.asking = &dialog{title: title, body: s.says("duel.resign_body"), dismiss: "duel.keep_playing", confirm: confirm, style: kit.Warning, act: func() {
		s.dismiss()
		_ = s.arena.Resign() // refused only if the duel has just ended
		s.refresh()
		then()
	}}
	s.show(s.asking)
}
