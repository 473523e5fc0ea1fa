package ui

import (
	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/ui/kit"
)

// ending stands in place of the keypad.
func (s *soloScreen) ending() kit.View {
	g := s.game
	if !g.Over() {
		return nil
	}
	var more kit.View
	second := s.shareButton(g, kit.Plain)
	if g.Mode == store.ModeDaily {
		if more = s.dailyFacts(); g.Day == s.solo.Today() {
			second = kit.Button{ID: "statistics", Words: s.t.T("history.statistics"), Press: func() { s.visit(pageHistory, newHistoryScreen(s.window, tabStats)) }}
		}
	}
	review := kit.Button{ID: "review", Words: s.t.T("review.open"), Press: func() { s.review(g) }}
	return kit.Column(6, kit.Sized(0, 38, s.secret("solo.secret", g.Secret)), kit.Grow(s.verdict(g.Result, explain.Ending(s.t, g), more, s.onward(), second, review)))
}

// onward is what Enter does once the game is over.
func (s *soloScreen) onward() kit.Button {
	switch g := s.game; {
	case g.Mode == store.ModePractice:
		return kit.Button{ID: "new", Words: s.t.T("solo.new_game"), Style: kit.Primary, Press: func() { s.newPractice(g.Rules) }}
	case g.Mode == store.ModeFriend:
		return s.toLinks(kit.Primary)
	case s.current == pageArchive:
		return s.toCalendar(kit.Primary)
	case g.Day != s.solo.Today():
		return s.toToday(kit.Primary)
	}
	return s.shareButton(s.game, kit.Primary)
}
