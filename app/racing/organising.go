package racing

import (
	"strings"

	"bullpen/app/store"
	"bullpen/net/race"
)

// Organising is the race that I organise.
type Organising struct {
	race.Overview
	Me       race.Key          // of my own seat, should I take one
	Away     map[race.Key]bool // those who have no connection just now
	Record   store.Game        // the results so far
	OnlyBots bool              // everyone who has a seat is a bot
	Trouble  error             // why the race cannot be saved, and stands still
}

// Phones counts the players in browsers who are connected.
func (o Organising) Phones() (count int) {
	for _, r := range o.Runners {
		inBrowser := strings.HasPrefix(string(r.Key), string(browserKey("")))
		if inBrowser && !r.Gone && !o.Away[r.Key] {
			count++
		}
	}
	return count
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
