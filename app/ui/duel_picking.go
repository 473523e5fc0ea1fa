package ui

import (
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// picking stands in place of the boards until both secrets are picked.
func (s *duelScreen) picking() kit.View {
	v := s.table()
	lot := s.about("pick.they_start")
	switch {
	case !v.Drawn:
		lot = s.t.T("pick.drawing")
	case v.Match.Starter == v.Me:
		lot = s.t.T("pick.you_start")
	}
	slots := parts.Slots{T: s.t, Draft: &s.draft, Digits: s.rules().Digits, Tile: s.pick(68, 56), Live: true, Masked: !s.peeking}
	title, detail := s.t.T("pick.title"), s.about("pick.detail")
	peek := s.peek(false)
	peek.Icon, peek.Style = look.IconEye, kit.Outlined
	buttons := kit.Row(10, s.randomButton(&s.typist, s.rules()), peek)
	if v.Secret != "" {
		title, detail = s.t.T("pick.done"), s.about("pick.waiting")
		slots.Draft, slots.Live = &parts.Draft{Code: v.Secret}, false
		buttons = kit.Canvas{H: 40}
	}
	return kit.Align(0.5, 0.5, kit.Wide(kit.Column(s.pick(16, 10),
		kit.Column(2, kit.Head(title, s.pick(kit.Title, 22)).Centered(), kit.Text{Words: detail, Color: look.Muted}.Centered()),
		kit.Align(0.5, 0, slots), kit.Align(0.5, 0, buttons),
		kit.Text{Words: lot, Bold: true, Color: look.Link}.Centered(),
	)))
}
