package history

import (
	"slices"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// statistics has the daily and the duels apart, since the rules let only the daily count for the streak.
func (s *screen) statistics() kit.View {
	duels := map[store.Mode]store.Score{}
	for _, r := range s.rivals {
		sum := duels[r.Last.Mode]
		duels[r.Last.Mode] = store.Score{Wins: sum.Wins + r.Wins, Losses: sum.Losses + r.Losses, Duels: sum.Duels + r.Duels}
	}
	sections := []kit.View{kit.Head(s.T.T("rail.daily"), kit.Heading), s.dailies()}
	for _, against := range []struct {
		mode  store.Mode
		title text.ID
	}{{store.ModeComputer, "stats.computer"}, {store.ModeDuel, "stats.people"}} {
		score := duels[against.mode]
		if score.Duels == 0 {
			continue
		}
		// The daily leads for a player who has played it, and the duels for one who has not.
		sections = slices.Insert(sections, 2*min(1, s.stats.Played), kit.View(kit.Head(s.T.T(against.title), kit.Heading)), kit.Even(s.Pick(12, 8),
			s.figure(s.T.Number(score.Duels), "stats.played"), s.figure(s.rate(score.Wins, score.Duels), "stats.rate"),
			s.figure(s.T.Number(score.Wins)+"–"+s.T.Number(score.Losses), "stats.score"),
		))
	}
	return kit.Column(10, sections...)
}

func (s *screen) figure(value string, label text.ID) kit.View {
	return kit.Card(s.Pick(14, 8), kit.Column(0, kit.Head(value, s.Pick(kit.BigFigure, kit.Headline)).Centered(), kit.Align(0.5, 0, kit.Note(s.T.T(label)).Centered())))
}

// rate rounds to the nearest percent, but keeps 0 for no win and 100 for no loss.
func (s *screen) rate(won, played int) string {
	return s.T.Percent(max(min(1, won), min((200*won+played)/(2*played), 100-min(1, played-won))))
}

func (s *screen) dailies() kit.View {
	st, average := s.stats, "–"
	if st.Played == 0 {
		return kit.Card(16, kit.Text{Words: s.T.T("stats.no_dailies") + " " + s.T.T("stats.scope"), Color: look.Muted})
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
			s.figure(s.T.Number(st.Played), "stats.played"), s.figure(s.rate(st.Won, st.Played), "stats.rate"), s.figure(s.T.Number(st.Streak), "stats.streak"),
			s.figure(s.T.Number(st.Best), "stats.best"), s.figure(average, "stats.average"),
		),
		kit.Card(16, kit.Column(6, bars...)), kit.Note(s.T.T("stats.scope")),
	)
}
