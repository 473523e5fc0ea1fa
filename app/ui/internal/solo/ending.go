package solo

import (
	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// ending is the page of a game that is over.
func (s *gameScreen) ending() kit.View {
	g, first := s.game, s.onward()
	review := views.ReviewButton(s.Shell, func() { s.Review(g) })
	standard := kit.Head(s.standard.Words(s.Shell, g), kit.Small)
	facts := kit.Caption(s.facts(), kit.Small)
	e := views.Ending{
		Game: g, First: first, Second: review,
		More: kit.Column(0, kit.When(len(g.Clues) == 0 && len(g.Guesses) > 0, standard), facts),
		Body: kit.Even(s.Pick(14, 8), s.sheet(s.board()), s.removals()),
	}
	if s.Page() == shell.PageDaily && g.Mode.CountsForStreak() {
		e.Aside = s.dailyFacts()
	}
	var middle kit.View
	if g.Mode.Aided() {
		middle = s.kindLink()
	} else if g.Mode.CountsForStreak() {
		middle = kit.Button{ID: "statistics", Words: s.T.T("history.statistics"), Style: kit.Link, Press: s.Statistics}
	}
	share := kit.When(explain.Shareable(g) && first.ID != "share", views.ShareButton(s.Shell, g, kit.Link))
	e.Links = []kit.View{s.wayOut(), middle, share}
	return s.finale.View(s.Shell, e)
}

// sheet shows a finished game's board with its secret.
func (s *gameScreen) sheet(b parts.Board) kit.View {
	secret := views.Secret(s.Shell, "solo.secret", s.game.Secret)
	return views.Sheets(s.Shell, views.Sheet{Name: s.title(), Clues: len(s.game.Clues), Board: b, Secret: secret})
}

// wayOut leads from an ending to the page that its game lies under.
func (s *gameScreen) wayOut() kit.View {
	return kit.Button{ID: "back", Words: s.T.T(s.Entry().Label), Icon: look.IconBack, Style: kit.Link, Press: s.leave}
}

// onward is what Enter does once the game is over. The daily and the puzzle of the day lead to each other.
func (s *gameScreen) onward() kit.Button {
	button := func(id kit.ID, words text.ID, press func()) kit.Button {
		return kit.Button{ID: id, Words: s.T.T(words), Style: kit.Primary, Press: press}
	}
	switch g, today := s.game, s.Solo.Today(); {
	case s.Page() == shell.PageDayPuzzle && s.Solo.Waiting().Daily:
		return s.toToday(kit.Primary)
	case g.Mode.Hinted():
		return s.another(kit.Primary)
	case g.Mode.Linked():
		return button("reply", "friend.reply", s.reply)
	case s.Page() == shell.PageArchive:
		return button("unplayed", "archive.next", func() { s.OpenUnplayed(g.Day) })
	case g.Day != today:
		return s.toToday(kit.Primary)
	case s.Solo.Waiting().Puzzle:
		return button("day-puzzle", "puzzle.today", s.OpenTodaysPuzzle)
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
		removal := parts.Removal(s.T, rows[i], counts[i], counts[i+1], kit.Fine)
		return kit.Row(8, kit.Sized(74, 0, guess), kit.Grow(removal))
	})
	title := kit.Head(s.T.T("review.title"), kit.Body)
	return atTop(kit.Card(12, kit.Column(8, title, kit.Grow(kit.Scroll{ID: "removals", Child: list}))))
}
