package history

import (
	"slices"
	"strconv"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
)

// A Part is one of the statistics. They stand apart, since the rules let only the daily count for the streak.
type Part text.ID

// The parts.
const (
	Dailies  Part = "rail.daily"
	Duels    Part = "filter.duels"
	Computer Part = "filter.computer"
	Practice Part = "rail.practice"
	Puzzles  Part = "rail.puzzles"
)

// firstPart is the daily, unless the player has only duelled.
func (s *screen) firstPart() Part {
	switch {
	case s.stats.Played > 0 || len(s.rivals) == 0:
		return Dailies
	case s.rivals[0].Last.Mode.AgainstComputer():
		return Computer
	}
	return Duels
}

func (s *screen) statistics() kit.View {
	choice := kit.Choice[Part]{
		ID: "part", Options: []Part{Dailies, Duels, Computer, Practice, Puzzles}, Chosen: s.part, Ground: look.Panel,
		Words: func(part Part) string { return s.T.T(text.ID(part)) },
		Choose: func(part Part) {
			s.part = part
			s.follow()
		},
	}
	var body kit.View
	switch s.part {
	case Duels:
		body = s.progress(s.record(store.Mode.AgainstPeer), look.IconDuel, "stats.no_duels", "stats.duels_scope")
	case Computer:
		figures := s.record(store.Mode.AgainstComputer)
		body = s.progress(figures, look.IconDuel, "stats.no_computer", "stats.duels_scope")
	case Practice:
		body = s.progress(s.totals("stats.rate", nil), look.IconPractice, "stats.no_practice", "stats.practice_scope")
	case Puzzles:
		figures := s.totals("stats.first_try", s.rating())
		body = s.progress(figures, look.IconBulb, "stats.no_puzzles", "puzzle.rating_note")
	default:
		body = s.dailies()
	}
	return kit.Column(s.Pick(12, 8), kit.Align(0, 0, choice), body)
}

// record sums up my duels of some modes.
func (s *screen) record(admits func(store.Mode) bool) kit.View {
	var score store.Score
	for _, r := range s.rivals {
		if admits(r.Last.Mode) {
			score = score.Plus(r.Score)
		}
	}
	if score.Duels == 0 {
		return nil
	}
	return kit.Even(s.Pick(12, 8),
		s.figure(s.T.Number(score.Duels), "stats.played"), s.figure(s.rate(score.Wins, score.Duels), "stats.rate"),
		s.figure(s.T.Number(score.Wins)+"–"+s.T.Number(score.Losses), "stats.score"),
	)
}

// totals shows how many games the report has, what share of them were won, and any other figure.
func (s *screen) totals(won text.ID, other kit.View) kit.View {
	r := s.report
	if r == nil {
		return nil
	}
	rate := "…"
	if r.Played > 0 && r.Ungraded == 0 {
		rate = s.rate(r.Won, r.Played)
	}
	played := s.figure(s.T.Number(r.Played+r.Ungraded), "stats.played")
	return kit.Even(s.Pick(12, 8), played, s.figure(rate, won), other)
}

func (s *screen) rating() kit.View {
	if s.report == nil || len(s.report.Skill) == 0 {
		return nil
	}
	return s.figure(strconv.Itoa(int(s.report.Skill[len(s.report.Skill)-1].Value)), "puzzle.rating")
}

func (s *screen) figure(value string, label text.ID) kit.View {
	return kit.Card(s.Pick(14, 8), kit.Column(0,
		kit.Head(value, s.Pick(kit.BigFigure, kit.Headline)).Centered(),
		kit.Align(0.5, 0, kit.Note(s.T.T(label)).Centered()),
	))
}

// rate rounds to the nearest percent, but keeps 0 for no win and 100 for no loss.
func (s *screen) rate(won, played int) string {
	percent := (200*won + played) / (2 * played)
	if won > 0 {
		percent = max(percent, 1)
	}
	if won < played {
		percent = min(percent, 99)
	}
	return s.T.Percent(percent)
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
		label := kit.Text{Words: s.T.Number(guesses), Font: kit.Detail, Color: look.Muted, Align: 1, OneLine: true}
		bars = append(bars, kit.Row(10,
			kit.Sized(22, 0, label),
			kit.Grow(parts.Bar(float32(wins)/float32(most), 18, look.Exact)),
			kit.Sized(44, 0, kit.Text{Words: s.T.Number(wins), Font: kit.Detail, Bold: wins > 0, OneLine: true}),
		))
	}
	return kit.Column(12,
		kit.Even(s.Pick(12, 8),
			s.figure(s.T.Number(st.Played), "stats.played"),
			s.figure(s.rate(st.Won, st.Played), "stats.rate"),
			s.figure(s.T.Number(st.Streak), "stats.streak"),
			s.figure(s.T.Number(st.Best), "stats.best"),
			s.figure(average, "stats.average"),
		),
		kit.Card(16, kit.Column(6, bars...)), kit.Note(s.T.T("stats.scope")),
	)
}
