package solo

import (
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
)

// ending is the page of a game that is over.
func (s *gameScreen) ending() kit.View {
	g, first := s.game, s.onward()
	e := views.Ending{
		Game:   g,
		First:  first,
		Second: kit.Button{ID: "review", Words: s.T.T("review.open"), Press: func() { s.Review(g) }},
		More:   caption(s.facts()),
		Links:  []kit.View{s.wayOut(), kit.When(len(g.Clues) == 0, views.ShareButton(s.Shell, g, kit.Link))},
	}
	if s.Page() == shell.PageDaily && g.Mode.CountsForStreak() {
		e.Aside = s.dailyFacts()
	}
	if first.ID == "share" {
		e.Links = []kit.View{s.statisticsLink(s.Statistics)}
	}
	e.Body = kit.Even(s.Pick(14, 8), s.sheet(s.board()), s.removals())
	return s.finale.View(s.Shell, e)
}

// sheet shows a finished game's board with its secret.
func (s *gameScreen) sheet(b parts.Board) kit.View {
	secret := views.Secret(s.Shell, "solo.secret", s.game.Secret)
	return views.Sheets(s.Shell, views.Sheet{Name: s.title(), Clues: len(s.game.Clues), Board: b, Secret: secret})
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
	list := kit.List(len(rows), 28, 10, func(i int) kit.View {
		guess := kit.Head(s.T.Number(i+1)+".  "+string(rows[i].Guess), kit.Detail)
		return kit.Row(8, kit.Sized(74, 0, guess), kit.Grow(parts.Removal(s.T, counts[i], counts[i+1], kit.Fine)))
	})
	title := kit.Head(s.T.T("review.title"), kit.Body)
	return atTop(kit.Card(12, kit.Column(8, title, kit.Grow(kit.Scroll{ID: "removals", Child: list}))))
}
