package ui

import (
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// openEvents shows the event that the player is in, or else the kind that can be joined, or else the kind last used.
func (w *window) openEvents() {
	races, cups := w.now.Joinable()
	atRace := w.now.Organising != nil || w.now.Entered != nil
	atCup := w.now.Cup.Organising != nil || w.now.Cup.Entered != nil
	tournament := w.Settings().Events == shell.PageTournament
	switch {
	case w.now.InEvent():
		tournament = !w.now.Racing()
	case atRace != atCup:
		tournament = atCup
	case (races > 0) != (cups > 0):
		tournament = cups > 0
	}
	if tournament {
		w.tournaments.Open()
	} else {
		w.racing.Open()
	}
}

// eventTabs turns between races and tournaments. Each says how many of its kind can be joined.
func (w *window) eventTabs() kit.View {
	return kit.Choice[store.Page]{
		ID: "kind", Options: []store.Page{shell.PageEvents, shell.PageTournament}, Chosen: w.Page(), Ground: look.Panel,
		Words: func(page store.Page) string {
			words := w.T.T("rail.race")
			nearby, cups := w.now.Joinable()
			if page == shell.PageTournament {
				words, nearby = w.T.T("cup.title"), cups
			}
			if nearby > 0 {
				words += " (" + w.T.Number(nearby) + ")"
			}
			return words
		},
		Choose: func(page store.Page) {
			w.Set(func(set *store.Settings) { set.Events = page })
			if page == shell.PageTournament {
				w.tournaments.Open()
			} else {
				w.racing.Open()
			}
			w.Focus("kind")
		},
	}
}
