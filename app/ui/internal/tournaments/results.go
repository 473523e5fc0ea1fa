package tournaments

import (
	"context"
	"io"
	"strings"

	"bullpen/app/explain"
	sheets "bullpen/app/internal/sheet"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/net/tournament"
)

// A sheet is what the results remember between drawings.
type sheet struct {
	season views.Slow[shown, []tournament.Results]
	// seasonOf is the tournament whose season is shown in place of its table.
	seasonOf store.GameID
}

// shown names one drawing of some results, as far as their season depends on it.
type shown struct {
	game     store.GameID
	finished bool
	visits   int
}

// OpenResults shows a tournament's results over the present screen.
func (a *Area) OpenResults(g store.Game) {
	a.visits++
	if a.live(g) != nil {
		a.tab = tableTab
		a.Open()
		return
	}
	views.OpenOver(a.Shell, func(back kit.View) kit.View {
		goOn := a.goOnButton(g)
		return a.results(g, back, kit.When(goOn.Press != nil, goOn))
	})
}

// goOnButton takes up a tournament of mine that has stopped, or my seat in one that goes on. Any other has no Press.
func (a *Area) goOnButton(g store.Game) kit.Button {
	b := kit.Button{ID: "go-on", Words: a.T.T("cup.go_on")}
	for _, h := range a.stopped() {
		if store.TournamentID(h.Opening.ID) == g.ID {
			b.Press = func() {
				a.goOn(h.Opening)
				a.Open()
			}
		}
	}
	for _, p := range a.Now.Nearby {
		if p.Tournament != nil && store.TournamentID(p.Tournament.ID) == g.ID {
			b.Words, b.Style, b.Press = a.T.T("lobby.join"), kit.Primary, func() { a.Join(p.ID) }
		}
	}
	return b
}

// ending is the page of a tournament that has ended or stopped.
func (a *Area) ending(g store.Game) kit.View {
	done := kit.Button{ID: "done", Words: a.T.T("dialog.done"), Style: kit.Primary, Press: a.putAway}
	goOn := a.goOnButton(g)
	if goOn.Style == kit.Primary {
		done.Style = kit.Plain
	}
	podium := views.ProjectorButton(a.Shell, a.projection())
	podium.IconOnly = a.Narrow
	buttons := kit.Row(8, kit.When(a.Now.Cup.Organising != nil, podium), kit.When(goOn.Press != nil, goOn), done)
	return kit.Layers(a.results(g, nil, buttons), kit.When(g.Result == board.Win, parts.Confetti(a.ended)))
}

func (a *Area) results(g store.Game, back, buttons kit.View) kit.View {
	r := *g.Tournament
	season, _ := a.sheet.season.Get(a.Shell, shown{game: g.ID, finished: r.Finished, visits: a.visits},
		func(context.Context) []tournament.Results {
			season, _ := a.Records.Season(r.Title) // History reports a game that cannot be read
			return season
		})
	headline := a.T.T("cup.stopped")
	if r.Finished {
		headline = a.T.Winners(r.Winners())
	} else if a.goOnButton(g).Style == kit.Primary {
		headline = a.T.T("cup.goes_on")
	}
	shared := func() string { return explain.Share(a.T, g, false) }
	facts := []string{a.T.Player(r.Title), a.T.Date(g.Started.Local()), a.T.Format(r.Format)}
	body, hasSeason := a.crossTable(g), len(season) > 1 && tournament.SameSeason(season[0].Title, r.Title)
	if hasSeason && a.sheet.seasonOf == g.ID {
		body, headline = a.seasonTable(season), a.T.Player(r.Title)
		facts = []string{a.T.N("cup.season_of", len(season))}
		shared = func() string { return explain.ShareSeason(a.T, season) }
	}
	choose := func(of store.GameID) { a.sheet.seasonOf = of }
	chosen := store.GameID("")
	if a.sheet.seasonOf == g.ID {
		chosen = g.ID
	}
	tabs := views.Either(a.Shell, "season", chosen, choose, "", "cup.table", g.ID, "cup.season")
	tabs.Ground = look.Panel
	head := views.Heading(a.Shell, headline, kit.Text{Words: strings.Join(facts, text.Dot), Foreign: true},
		kit.When(hasSeason, kit.Align(1, 0.5, tabs)),
	)
	share := kit.Button{ID: "share", Words: a.T.T("cup.copy"), Icon: look.IconCopy, IconOnly: a.Narrow, Press: func() {
		a.Copy(shared(), "friend.copied")
	}}
	return kit.Column(a.Pick(12, 8), kit.Row(12, back, kit.Grow(head)), kit.Grow(body),
		kit.Sized(0, 40, kit.Row(8, a.saveButton(g), share, kit.Spring, buttons)),
	)
}

func (a *Area) saveButton(g store.Game) kit.Button {
	t, r := a.T, *g.Tournament
	return kit.Button{ID: "save", Words: t.T("cup.save"), Icon: look.IconFile, Press: func() {
		a.SaveFile("cup.save", views.Workbook(string(r.Title), "tournament", g.Started), func(w io.Writer) error {
			season, err := a.Records.Season(r.Title)
			if err != nil {
				return err
			}
			return sheets.WriteTournament(w, t, r, season)
		})
	}}
}

func (a *Area) seasonTable(season []tournament.Results) kit.View {
	lines, width := tournament.Season(season), a.Pick(110, 96)
	row := func(name kit.View, font float32, figures ...string) kit.View {
		cells := []kit.View{kit.Grow(name)}
		for _, words := range figures {
			figure := kit.Text{Words: words, Font: font, Color: look.Muted, Align: 1, OneLine: true}
			cells = append(cells, kit.Sized(width, 0, figure))
		}
		return kit.Pad(10, 0, kit.Row(4, cells...))
	}
	points := kit.Text{Words: a.T.T("sheet.points"), Font: kit.Fine, Color: look.Muted, Align: 1}
	head := row(points, kit.Fine, a.T.T("cup.events_played"), a.T.T("cup.events_won"))
	rows := kit.List(len(lines), rowHeight, 2, func(i int) kit.View {
		l := lines[i]
		placed := views.Placed{Name: l.Name, Place: l.Place, Points: l.Points}.Line(a.Shell, kit.Body, true)
		return kit.Box{
			Fill: look.Panel, Radius: 8, Child: row(placed, kit.Body, a.T.Number(l.Played), a.T.Number(l.Won)),
		}
	})
	return kit.Column(4, head, kit.Grow(kit.Scroll{ID: "season", Child: rows}))
}
