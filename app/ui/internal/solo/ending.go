package solo

import (
	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
)

// ending stands in place of the keypad.
func (s *gameScreen) ending() kit.View {
	g := s.game
	if !g.Over() {
		return nil
	}
	var more kit.View
	second := views.ShareButton(s.Shell, g, kit.Plain)
	if g.Mode == store.ModeDaily {
		more = s.dailyFacts()
		if g.Day == s.Solo.Today() {
			second = kit.Button{ID: "statistics", Words: s.T.T("history.statistics"), Press: s.Statistics}
		}
	}
	review := kit.Button{ID: "review", Words: s.T.T("review.open"), Press: func() { s.Review(g) }}
	return kit.Column(6, kit.Sized(0, 38, views.Secret(s.Shell, "solo.secret", g.Secret)), kit.Grow(views.Verdict(s.Shell, g.Result, explain.Ending(s.T, g), more, s.onward(), second, review)))
}

// onward is what Enter does once the game is over.
func (s *gameScreen) onward() kit.Button {
	switch g := s.game; {
	case g.Mode == store.ModePractice:
		return kit.Button{ID: "new", Words: s.T.T("solo.new_game"), Style: kit.Primary, Press: func() { s.newPractice(g.Rules) }}
	case g.Mode == store.ModeFriend:
		return s.toLinks(kit.Primary)
	case s.Page() == shell.PageArchive:
		return s.toCalendar(kit.Primary)
	case g.Day != s.Solo.Today():
		return s.toToday(kit.Primary)
	}
	return views.ShareButton(s.Shell, s.game, kit.Primary)
}
