package history

import (
	"slices"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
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
