package duel

import (
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// picking stands in place of the boards until both secrets are picked.
func (s *Screen) picking() kit.View {
	v := s.table()
	lot := s.about("pick.they_start")
	switch {
	case !v.Drawn:
		lot = s.T.T("pick.drawing")
	case v.Match.Starter == v.Me:
		lot = s.T.T("pick.you_start")
	}
	slots := parts.Slots{T: s.T, Draft: &s.Draft, Digits: s.rules().Digits, Tile: s.Pick(68, 56), Live: true, Masked: !s.peeking}
	title, detail := s.T.T("pick.title"), s.about("pick.detail")
	peek := s.peek(false)
	peek.Icon, peek.Style = look.IconEye, kit.Outlined
	buttons := kit.Row(10, views.RandomButton(s.Shell, &s.Editor, s.rules()), peek)
	if v.Secret != "" {
		title, detail = s.T.T("pick.done"), s.about("pick.waiting")
		slots.Draft, slots.Live = &parts.Draft{Code: v.Secret}, false
		buttons = kit.Canvas{H: 40}
	}
	return kit.Align(0.5, 0.5, kit.Wide(kit.Column(s.Pick(16, 10),
		kit.Column(2, kit.Head(title, s.Pick(kit.Title, kit.NarrowTitle)).Centered(), kit.Text{Words: detail, Color: look.Muted}.Centered()),
		kit.Align(0.5, 0, slots), kit.Align(0.5, 0, buttons),
		kit.Text{Words: lot, Bold: true, Color: look.Link}.Centered(),
	)))
}
