package race

import (
	"slices"

	"bullpen/net/lobby"
)

// A Standing is a player's points over the rounds that have ended. No two players of a race have one name.
type Standing struct {
	Name   lobby.Name `json:"name"`
	Place  int        `json:"place"`
	Points int        `json:"points"`
}

// Leads reports whether the player is in first place, which takes a point.
func (s Standing) Leads() bool { return s.Place == 1 && s.Points > 0 }

// StandingOf finds a player's, or returns one with no place.
func StandingOf(name lobby.Name, standings []Standing) Standing {
	if i := indexOf(name, standings); i >= 0 {
		return standings[i]
	}
	return Standing{}
}

func indexOf(name lobby.Name, standings []Standing) int {
	return slices.IndexFunc(standings, func(s Standing) bool { return s.Name == name })
}

// A ranking is the standings under the real names, and under those that the players see.
type ranking struct {
	real, shown []Standing
	public      int // how many of them the players see
}

func (r *Race) ranked() *ranking {
	if r.ranking != nil {
		return r.ranking
	}
	field := slices.Clone(r.hall.Seats())
	all := &ranking{real: make([]Standing, len(field)), shown: make([]Standing, len(field))}
	rank(field, func(a, b *seat) int { return b.Play.points() - a.Play.points() }, func(i, place int) {
		s := field[i]
		all.real[i] = Standing{Name: s.Name(), Place: place, Points: s.Play.points()}
		all.shown[i] = Standing{Name: r.hall.Shown(s), Place: place, Points: s.Play.points()}
		aboveBottom := place <= (len(field)+1)/2 && s.Play.points() > field[len(field)-1].Play.points()
		if !r.hidesBottom || aboveBottom || all.real[i].Leads() {
			all.public = i + 1
		}
	})
	r.ranking = all
	return all
}

// rank sorts a list, and gives each item its place from 1. Equals share one.
func rank[T comparable](list []T, compare func(a, b T) int, give func(i, place int)) {
	slices.SortStableFunc(list, compare)
	place := 0
	for i := range list {
		if i == 0 || compare(list[i-1], list[i]) != 0 {
			place = i + 1
		}
		give(i, place)
	}
}

// rescore notes a change to the standings, of which everyone is told while they show.
func (r *Race) rescore() {
	r.ranking = nil
	if r.ended() > 0 {
		r.out.Scored, r.out.TellAll = true, r.out.TellAll || !r.phase.InRound()
	}
}
