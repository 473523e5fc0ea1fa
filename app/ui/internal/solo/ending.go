package solo

import (
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// ending is the page of a game that is over.
func (s *gameScreen) ending() kit.View {
	g, first := s.game, s.onward()
	e := views.Ending{
		Game: g, First: first, Second: kit.Button{ID: "review", Words: s.T.T("review.open"), Press: func() { s.Review(g) }},
		More:  kit.Text{Words: s.facts(), Font: kit.Small, Color: look.Muted, OneLine: true},
		Links: []kit.View{s.wayOut(), kit.When(len(g.Clues) == 0, views.ShareButton(s.Shell, g, kit.Link))},
	}
	if s.Page() == shell.PageDaily && g.Mode.CountsForStreak() {
		e.Aside = s.dailyFacts()
	}
	if first.ID == "share" {
		e.Links = []kit.View{kit.Button{ID: "statistics", Words: s.T.T("history.statistics"), Style: kit.Link, Press: s.Statistics}}
	}
	sheet := views.Sheet{Name: s.title(), Clues: len(g.Clues), Board: s.board(), Secret: views.Secret(s.Shell, "solo.secret", g.Secret)}
	e.Body = kit.Even(s.Pick(14, 8), views.Sheets(s.Shell, sheet), s.removals())
	return s.finale.View(s.Shell, e)
}

// wayOut is the link of a finished game that its first button does not make needless.
func (s *gameScreen) wayOut() kit.View {
	switch {
	case s.game.Mode.Aided():
		return s.kindLink("solo.kind")
	case s.Page() == shell.PageArchive:
		return s.toCalendar(kit.Link)
	}
	return nil
}

// onward is what Enter does once the game is over.
func (s *gameScreen) onward() kit.Button {
	switch g := s.game; {
	case g.Mode.Hinted():
		return s.another(kit.Primary)
	case g.Mode.Linked():
		return s.toLinks(kit.Primary)
	case s.Page() == shell.PageArchive:
		return s.nextUnplayed(g.Day, kit.Primary)
	case g.Day != s.Solo.Today():
		return s.toToday(kit.Primary)
	}
	return views.ShareButton(s.Shell, s.game, kit.Primary)
}

func (s *gameScreen) removals() kit.View {
	rows, counts := s.game.Rows(), s.counts
	if len(counts) != len(rows)+1 || len(rows) == 0 {
		return kit.Canvas{}
	}
	return kit.Align(0, 0, kit.Wide(kit.Card(12, kit.Column(8,
		kit.Head(s.T.T("review.title"), kit.Body),
		kit.Grow(kit.Scroll{ID: "removals", Child: kit.List(len(rows), 28, 10, func(i int) kit.View {
			return kit.Row(8, kit.Sized(74, 0, kit.Head(s.T.Number(i+1)+".  "+string(rows[i].Guess), kit.Detail)), kit.Grow(parts.Removal(s.T, counts[i], counts[i+1], kit.Fine)))
		})}),
	))))
}
