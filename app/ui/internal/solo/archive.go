package solo

import (
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/board/solo"
)

// OpenArchive shows a past date's unfinished game, or else the calendar.
func (a *Area) OpenArchive() {
	id := a.Settings().Archive
	if _, ok := a.UnderWay(shell.PageArchive, id); ok {
		a.OpenDay(id.Day())
	} else {
		a.GoTo(shell.PageToday)
	}
}

// OpenDay shows a past date's game, or for today the daily.
func (a *Area) OpenDay(day solo.Day) {
	if day == a.Solo.Today() {
		a.OpenToday()
		return
	}
	a.playGame(shell.PageArchive)(a.Solo.Archive(day))
}

// OpenUnplayed shows the first unplayed date from a day backwards. After the first daily it goes on from yesterday.
func (a *Area) OpenUnplayed(from solo.Day) {
	past := a.Solo.Today() - 1
	for back := range past {
		day := 1 + (min(from, past)-1-back+past)%past
		if g, _ := a.Solo.Profile.Game(store.DayID(day)); len(g.Guesses) == 0 && !g.Over() {
			a.OpenDay(day)
			return
		}
	}
	a.Announce(a.T.T("archive.all_played"))
}
