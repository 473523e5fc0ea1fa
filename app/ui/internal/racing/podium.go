package racing

import (
	"strings"

	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// afterRound shows the points, or after the last round only how that went, since the rest is the podium's to show.
func (w wall) afterRound() kit.View {
	title, body := w.T.T("race.standings"), w.standings()
	if w.o.Round == w.o.Terms.Rounds {
		title, body = w.T.T("projector.last_round"), w.runners()
	}
	facts := w.T.Round(w.o.Round, w.o.Terms) + text.Dot + w.cracked(w.o.Overview)
	return kit.Column(6*w.U, w.Head(title, facts, nil), kit.Grow(body))
}

// standings shows the points, and what the round has added.
func (w wall) standings() kit.View {
	all, gained := w.o.Standings, map[lobby.Name]int{}
	for _, r := range w.o.Runners {
		gained[r.Shown] = r.Points
	}
	if race.Winners(all) == nil {
		return kit.Align(0, 0, kit.Text{Words: w.T.T("race.no_winner"), Font: 32 * w.U, Color: look.Muted})
	}
	return w.Grid(len(all), func(i int, cell kit.Rect) kit.View {
		font := w.Font(cell)
		var gain kit.View
		if n := gained[all[i].Name]; cell.W > 400*w.U {
			points := kit.Text{Words: "+" + w.T.Number(n), Font: font * 0.85, Color: look.Bull, OneLine: true, Align: 1}
			gain = kit.Sized(font*2.4, 0, kit.Layers(kit.When(n > 0, points)))
		}
		return w.Cell(look.Panel, cell, kit.Grow(w.marked(all[i]).Line(w.Shell, font, true)), gain)
	})
}

// marked returns a standing with a bot's name marked as one.
func (w wall) marked(s race.Standing) views.Placed {
	s.Name = w.Label(s.Name)
	return lineOf(s)
}

func (w wall) podium() kit.View {
	facts := w.T.N("race.players", len(w.o.Runners)) + text.Dot + strings.Join(w.T.Rules(w.o.Terms.Rules), text.Dot)
	head := w.Head(w.T.Winners(race.Winners(w.o.Standings)), facts, nil)
	return w.Podium(head, placed(w.o.Standings), w.ended)
}
