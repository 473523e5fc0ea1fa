package tournaments

import (
	"bullpen/app/store"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// Organising is the tournament that I organise, as it is on the disk. It never changes.
type Organising struct {
	tournament.Overview
	Record store.Game         // the results so far, under the names that the players have given
	Public tournament.Results // the same, as the room may see them
	Me     seats.Key          // of my own seat, should I take one
	Away   map[seats.Key]bool // those who have no connection just now
	Bots   map[seats.Key]bool
	// Untold counts the phones that are in it, and are yet to be sent the results of its end.
	Untold  int
	Trouble error // why it cannot be saved, and stands still
}

// Open reports whether there is such a tournament, and players can come to it.
func (o *Organising) Open() bool { return o != nil && o.Phase.Open() }

// notice returns what the room is told, which is zero unless it is open.
func (o *Organising) notice() tournament.Notice {
	if !o.Open() {
		return tournament.Notice{}
	}
	return o.Notice
}

// OnlyBots reports whether everyone who has not left is a bot.
func (o *Organising) OnlyBots() bool {
	for _, s := range o.Seats {
		if !s.Gone && !o.Bots[s.Key] {
			return false
		}
	}
	return true
}
