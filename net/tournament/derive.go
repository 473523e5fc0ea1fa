package tournament

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"bullpen/board/pairing"
	"bullpen/net/internal/tagged"
)

// derived is all that follows from the journal, and takes a while to work out.
type derived struct {
	format Format // with the count of rounds that is now expected
	played int    // of those
	ranks  []pairing.Rank
	// Between rounds, these are the round that would start now, and the play-off that could instead. Either may be
	// empty.
	next, playOff pairing.Round
}

func (t *Tournament) derive() *derived {
	if t.derived != nil {
		return t.derived
	}
	var ranked, playing, here []pairing.Player
	for _, s := range t.hall.Seats() {
		p := s.Play
		ranked = append(ranked, p.number)
		if !s.Gone && !p.out {
			playing = append(playing, p.number)
		}
		if !s.Gone && !p.out && !p.awaited {
			here = append(here, p.number)
		}
	}
	scored, playOff := histories(t.rounds)
	d := &derived{format: t.expected(scored, playing), played: len(scored)}
	if len(playOff) > 0 || t.over {
		d.format.Rounds = d.played
	}
	d.ranks = d.format.System.Ranks(ranked, scored, playOff)
	if t.derived = d; t.Phase() != Gathering && t.Phase() != Break {
		return d
	}
	if later := d.format.Rounds - d.played - 1; later >= 0 {
		seed := tagged.Sum("tournament draw", t.opening.ID.String(), strconv.Itoa(d.played))
		random := rand.New(rand.NewChaCha8(seed)) //nolint:gosec // it only breaks ties between pairings
		draw := pairing.Draw{System: d.format.System, History: scored, Players: here, Later: later, Random: random}
		d.next = draw.Pair()
	} else if len(playOff) < maxPlayOffs {
		absent := func(p pairing.Player) bool { return !slices.Contains(here, p) }
		d.playOff = pairing.PlayOff(slices.DeleteFunc(pairing.Contenders(d.ranks), absent))
	}
	return d
}

// expected returns the format as it stands. A round robin grows with its latecomers, and either system ends early
// once those who play have all met.
func (t *Tournament) expected(scored pairing.History, playing []pairing.Player) Format {
	plan, f := t.opening.Plan, t.format
	switch {
	case len(t.rounds) == 0:
		return plan.For(len(playing))
	case plan.Rounds > 0:
		f.Rounds = plan.Rounds
	case f.System == pairing.RoundRobin:
		f.Rounds = MaxRounds
	}
	if len(playing) < 2 { // more may come back
		playing = nil
		for _, s := range t.hall.Seats() {
			playing = append(playing, s.Play.number)
		}
	}
	f.Rounds = min(f.Rounds, len(scored)+scored.Unmet(playing))
	return f
}

// Results returns the tournament's as the organiser keeps them, under the names that the players have given.
func (t *Tournament) Results() Results {
	plan, d := t.opening.Plan, t.derive()
	r := Results{
		Title: plan.Title, Terms: plan.Terms, Format: d.format, Finished: t.over,
		Players: []Player{}, Rounds: cloneRounds(t.rounds), Standings: []Standing{},
	}
	for _, rank := range d.ranks {
		r.Standings = append(r.Standings, Standing{Name: t.seatOf(rank.Player).Name(), Rank: rank})
	}
	for _, s := range t.players {
		p := Player{Number: s.Play.number, Name: s.Name(), ID: s.Play.id}
		switch hasSeat := t.hall.Seat(s.Key) == s; {
		case !hasSeat && !s.Play.played:
			continue
		case !hasSeat:
			p.Name = s.Alias() // their name may be why they were removed
		case t.hall.Shown(s) != p.Name:
			p.Shown = t.hall.Shown(s)
		}
		r.Players = append(r.Players, p)
	}
	return r
}

// cloneRounds shares only the endings and the rulings, which never change.
func cloneRounds(rounds []Round) []Round {
	clones := []Round{}
	for _, round := range rounds {
		round.Matches = slices.Clone(round.Matches)
		for i, m := range round.Matches {
			round.Matches[i].Duels = slices.Clone(m.Duels)
		}
		clones = append(clones, round)
	}
	return clones
}
