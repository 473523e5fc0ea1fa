package history

import (
	"slices"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

func (s *screen) statistics() kit.View {
	st := s.stats
	figure := func(value string, label text.ID) kit.View {
		return kit.Card(s.Pick(14, 8), kit.Column(0, kit.Head(value, s.Pick(kit.BigFigure, kit.Headline)).Centered(), kit.Align(0.5, 0, kit.Note(s.T.T(label)).Centered())))
	}
	rate, average := "–", "–"
	if st.Played > 0 {
		rate = s.T.Percent(100 * st.Won / st.Played)
	}
	if st.Won > 0 {
		average = s.T.Decimal(st.Average())
	}
	first, last, most := 4, 9, max(1, slices.Max(st.WinsIn[:]))
	for guesses, wins := range st.WinsIn {
		if wins > 0 {
			first, last = min(first, guesses), max(last, guesses)
		}
	}
	bars := []kit.View{kit.Pad(0, 2, kit.Head(s.T.T("stats.chart"), kit.Heading))}
	for guesses := first; guesses <= last; guesses++ {
		wins := st.WinsIn[guesses]
		bars = append(bars, kit.Row(10,
			kit.Sized(22, 0, kit.Text{Words: s.T.Number(guesses), Font: kit.Detail, Color: look.Muted, Align: 1, OneLine: true}),
			kit.Grow(parts.Bar(float32(wins)/float32(most), 18, look.Exact)),
			kit.Sized(44, 0, kit.Text{Words: s.T.Number(wins), Font: kit.Detail, Bold: wins > 0, OneLine: true}),
		))
	}
	return kit.Column(12,
		kit.Even(s.Pick(12, 8),
			figure(s.T.Number(st.Played), "stats.played"), figure(rate, "stats.rate"), figure(s.T.Number(st.Streak), "stats.streak"),
			figure(s.T.Number(st.Best), "stats.best"), figure(average, "stats.average"),
		),
		kit.Card(16, kit.Column(6, bars...)), kit.Note(s.T.T("stats.scope")),
	)
}

// opponents shows my record against each person, and apart from those against the computer.
func (s *screen) opponents() kit.View {
	var sections []kit.View
	for _, mode := range []store.Mode{store.ModeDuel, store.ModeComputer} {
		rivals := slices.DeleteFunc(slices.Clone(s.rivals), func(r store.Rival) bool { return r.Last.Mode != mode })
		if len(rivals) == 0 {
			continue
		}
		title := map[store.Mode]text.ID{store.ModeDuel: "history.people", store.ModeComputer: "history.computer"}[mode]
		sections = append(sections, kit.Head(s.T.T(title), kit.Heading), kit.List(len(rivals), 58, 8, func(i int) kit.View {
			r := rivals[i]
			about := s.T.N("history.duels", r.Duels) + "  ·  " + s.T.Date(r.Last.Started.Local())
			if mode == store.ModeDuel {
				about = lobby.Tag(r.Last.Opponent.ID) + "  ·  " + about
			}
			return kit.Box{Fill: look.Panel, Radius: 12, PadX: 16, PadY: 9, Child: kit.Row(12,
				kit.Grow(kit.Column(0, kit.Text{Words: explain.Opponent(s.T, r.Last), Bold: true, OneLine: true, Foreign: true}, kit.Note(about))),
				kit.Head(views.Score(s.T, r.Score), kit.Body),
			)}
		}))
	}
	return kit.Column(10, sections...)
}
