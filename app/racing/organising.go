package racing

import (
	"net/netip"
	"slices"
	"strings"

	"bullpen/app/store"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Organising is the race that I organise.
type Organising struct {
	race.Overview
	Me       seats.Key          // of my own seat, should I take one
	Away     map[seats.Key]bool // those who have no connection just now
	Bots     map[seats.Key]bool
	Older    map[seats.Key]bool // those whose program may know no aid
	Lesson   *Lesson            // that the room is shown, if any
	Moved    bool               // the address has changed, and the browsers must scan again
	Address  netip.Addr         // that they are given
	Record   store.Game         // the results so far
	OnlyBots bool               // everyone who has a seat is a bot
	stranded map[seats.Key]bool
	Trouble  error // why the race cannot be saved, and stands still
}

// Phones counts the players in browsers who are connected.
func (o Organising) Phones() (count int) {
	for _, r := range o.Runners {
		if inBrowser(r.Key) && !r.Gone && !o.Away[r.Key] {
			count++
		}
	}
	return count
}

func inBrowser(key seats.Key) bool { return strings.HasPrefix(string(key), string(browserKey(""))) }

// AllBack reports whether everyone whom a change of address has cut off has a seat again, or has left.
func (o Organising) AllBack() bool {
	return !slices.ContainsFunc(o.Runners, func(r race.Runner) bool { return o.stranded[r.Key] && !r.Gone })
}

// Seated counts the players who have not left.
func (o Organising) Seated() (count int) {
	for _, r := range o.Runners {
		if !r.Gone {
			count++
		}
	}
	return count
}

func (o Organising) with(trouble error) *Organising {
	o.Trouble = trouble
	return &o
}
