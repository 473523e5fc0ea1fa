package duel

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
)

func (s *Screen) endingKey(k kit.Key) {
	switch {
	case k.Name == kit.KeyDigit:
		s.typed = time.Now()
	case time.Since(s.ended) < views.Afterglow:
	case k.Name == fyne.KeyReturn && time.Since(s.typed) < 3*time.Second: // it ends a guess that came too late
	case k.Name == fyne.KeyReturn && s.canRematch():
		s.Arena.Wish(lobby.Wants)
	case k.Name == fyne.KeyEscape:
		s.leave()
	}
}

func (s *Screen) canRematch() bool {
	v := s.table()
	return v.Present && v.Theirs != lobby.Left && !v.Disowned
}

func (s *Screen) leave() { s.act(s.Arena.Leave()) }

// ending stands in place of the keypad.
func (s *Screen) ending() kit.View {
	v := s.table()
	g := s.record()
	wish := func(w lobby.Wish) func() { return func() { s.Arena.Wish(w); s.Refresh() } }
	first := kit.Button{ID: "rematch", Words: s.T.T("rematch.offer"), Style: kit.Primary, Press: wish(lobby.Wants)}
	second := kit.Button{ID: "lobby", Words: s.T.T("duel.to_lobby"), Press: s.leave}
	status := s.fairPlay(g, v.Verified)
	say := func(id text.ID, role look.Role) kit.View {
		return kit.Text{Words: s.about(id), Font: kit.Detail, Bold: true, Color: role, OneLine: true}
	}
	var word kit.View
	switch {
	case v.Disowned, v.Offline && !v.Present: // the opponent has not left
		first.Press = nil
	case !s.canRematch():
		first.Press, word = nil, say("rematch.left", look.Muted)
	case v.Theirs == lobby.Wants:
		first.Words, word = s.T.T("rematch.accept"), say("rematch.offered", look.Link)
		second = kit.Button{ID: "decline", Words: s.T.T("rematch.decline"), Press: wish(lobby.Declines)}
	case v.Mine == lobby.Wants:
		first, word = kit.Button{ID: "withdraw", Words: s.T.T("rematch.withdraw"), Press: wish(lobby.Withdraws)}, say("rematch.waiting", look.Link)
	case v.Theirs == lobby.Declines:
		word = say("rematch.declined", look.Muted)
	}
	// A double click must not withdraw what its first half has offered.
	guarded := kit.Canvas{H: 40, Paint: func(p *kit.Painter, r kit.Rect) {
		if !s.latch.Armed(p, r, first.ID) {
			first.Press = nil
		}
		first.Draw(p, r)
	}}
	return kit.Column(6,
		kit.Sized(0, 38, kit.Even(14, views.Secret(s.Shell, "duel.their_secret", g.Secret), views.Secret(s.Shell, "duel.my_secret", g.MySecret))),
		kit.Grow(views.Verdict(s.Shell, g.Result, explain.Ending(s.T, g), kit.Column(0, status, word), guarded, second)),
	)
}

func (s *Screen) fairPlay(g store.Game, verified bool) kit.View {
	icon, role, id := look.IconCheck, look.Bull, text.ID("result.verified")
	switch {
	case g.Abandoned:
		icon, role, id = look.IconMinus, look.Muted, "result.abandoned"
	case !g.Confirmed:
		icon, role, id = look.IconWarning, look.Cow, "result.unconfirmed"
	case !verified:
		return nil
	}
	return kit.Row(5, kit.Icon(icon, role, 14), kit.Grow(kit.Text{Words: s.T.T(id), Font: kit.Small, Color: role, OneLine: true}))
}
