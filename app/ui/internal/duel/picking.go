package duel

import (
	"bullpen/app/explain"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
)

// picking stands in place of the boards until both secrets are picked.
func (s *Screen) picking() kit.View {
	v := s.table()
	pick := views.Picking{
		Title: s.T.T("pick.title"), Detail: s.about("pick.detail"),
		Lot:    explain.Lot(s.T, v, explain.Opponent(s.T, s.record())),
		Editor: &s.Editor, Rules: s.rules(), Sealed: v.Secret, Peeking: &s.peeking,
	}
	if v.Secret != "" {
		pick.Title, pick.Detail = s.T.T("pick.done"), s.about("pick.waiting")
	}
	return pick.View(s.Shell)
}
