package ui

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/net/lobby"
)

// afterglow is how long keys are ignored once a game has ended, since they were
// meant for the game.
const afterglow = 700 * time.Millisecond

var outcomeColors = map[board.Outcome]look.Role{board.Win: look.Bull, board.Loss: look.Danger, board.Void: look.Muted, "": look.Muted}

func (s *duelScreen) endingKey(k kit.Key) {
	switch {
	case time.Since(s.ended) < afterglow:
	case k.Name == fyne.KeyReturn && s.canRematch():
		s.arena.Wish(lobby.Wants)
	case k.Name == fyne.KeyEscape:
		s.leave()
	}
}

func (s *duelScreen) canRematch() bool { return s.table().Present && s.table().Theirs != lobby.Left }

func (s *duelScreen) leave() { s.act(s.arena.Leave()) }

// ending stands in place of the keypad.
func (s *duelScreen) ending() kit.View {
	v := s.table()
	g := s.record()
	wish := func(w lobby.Wish) func() { return func() { s.arena.Wish(w); s.refresh() } }
	first := kit.Button{ID: "rematch", Words: s.t.T("rematch.offer"), Style: kit.Primary, Press: wish(lobby.Wants)}
	second := kit.Button{ID: "lobby", Words: s.t.T("duel.to_lobby"), Press: s.leave}
	status := s.fairPlay(g, v.Verified)
	say := func(id text.ID, role look.Role) kit.View {
		return kit.Text{Words: s.about(id), Font: 14, Bold: true, Color: role, OneLine: true}
	}
	var word kit.View
	switch {
	case !s.canRematch():
		first.Press, word = nil, say("rematch.left", look.Muted)
	case v.Theirs == lobby.Wants:
		first.Words, word = s.t.T("rematch.accept"), say("rematch.offered", look.Link)
		second = kit.Button{ID: "decline", Words: s.t.T("rematch.decline"), Press: wish(lobby.Declines)}
	case v.Mine == lobby.Wants:
		first.Words, first.Press, word = s.t.T("rematch.sent"), nil, say("rematch.waiting", look.Link)
	case v.Theirs == lobby.Declines:
		word = say("rematch.declined", look.Muted)
	}
	return kit.Column(6,
		kit.Sized(0, 38, kit.Even(14, s.secret("duel.their_secret", g.Secret), s.secret("duel.my_secret", g.MySecret))),
		kit.Grow(s.verdict(g.Result, explain.Ending(s.t, g), kit.Column(0, status, word), first, second)),
	)
}

// verdict is the card that says how a game ended, with what to do next.
func (w *window) verdict(outcome board.Outcome, why string, more kit.View, buttons ...kit.View) kit.View {
	for i, b := range buttons {
		buttons[i] = kit.Grow(b)
	}
	return kit.Box{Fill: look.Panel, Stroke: outcomeColors[outcome], Radius: 12, PadX: w.pick(18, 12), PadY: w.pick(10, 8), Child: kit.Row(10,
		kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0,
			kit.Head(w.t.Headline(outcome), w.pick(24, 18)).In(outcomeColors[outcome]),
			kit.Text{Words: why, Font: w.pick(15, 13), OneLine: true}, more,
		)))),
		kit.Sized(w.pick(170, 124), 0, kit.Limit(200, 44*float32(len(buttons)), kit.Column(6, buttons...))),
	)}
}

func (w *window) fairPlay(g store.Game, verified bool) kit.View {
	icon, role, id := look.IconCheck, look.Bull, text.ID("result.verified")
	switch {
	case !g.Confirmed:
		icon, role, id = look.IconWarning, look.Cow, "result.unconfirmed"
	case !verified:
		return nil
	}
	return kit.Row(5, kit.Icon(icon, role, 14), kit.Grow(kit.Text{Words: w.t.T(id), Font: kit.Small, Color: role, OneLine: true}))
}

// secret shows a secret once the game is over, if it ever arrived.
func (w *window) secret(label text.ID, code board.Code) kit.View {
	shown := parts.Tiles(w.t, code, "", w.pick(28, 22))
	if code == "" {
		shown = kit.Text{Words: w.t.T("duel.not_revealed"), Font: kit.Small, Bold: true, OneLine: true}
	}
	return kit.Align(0.5, 0.5, kit.Row(8, kit.Text{Words: w.t.T(label), Font: kit.Small, Color: look.Muted, OneLine: true}, shown))
}
