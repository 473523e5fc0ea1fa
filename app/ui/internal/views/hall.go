package views

import (
	"slices"

	"bullpen/net/duel"
	"bullpen/net/seats"
)

// A Hall is the seats of a race or a tournament, as its organiser's window has them.
type Hall struct {
	seats.List
	ID         duel.Hash
	Locked     bool
	Me         seats.Key
	Away, Bots map[seats.Key]bool
}

// Waiting lists the knocks of those who are still connected.
func (h Hall) Waiting() []seats.Knock {
	return slices.DeleteFunc(slices.Clone(h.Knocks), func(k seats.Knock) bool { return h.Away[k.Key] })
}

// Passes returns the orders that pass every name which waits.
func (h Hall) Passes() (orders []seats.Event) {
	for _, s := range h.Seats {
		if s.Waits {
			orders = append(orders, s.Passing())
		}
	}
	return orders
}

// returns lists the orders that give back each seat of which there is no doubt. One that is in use, or that two ask
// for, needs a look.
func (h Hall) returns() (orders []seats.Event) {
	waiting, claims := h.Waiting(), map[seats.Key]int{}
	for _, k := range waiting {
		claims[k.Seat]++
	}
	for _, k := range waiting {
		if k.Seat != "" && claims[k.Seat] == 1 && h.Away[k.Seat] {
			orders = append(orders, k.Admission())
		}
	}
	return orders
}

// newcomers lists the orders that let in all who wait for a new seat.
func (h Hall) newcomers() (orders []seats.Event) {
	for _, k := range h.Waiting() {
		if k.Seat == "" {
			orders = append(orders, k.Admission())
		}
	}
	return orders
}

// Lonely reports whether nobody but the organiser has come.
func (h Hall) Lonely() bool {
	isOther := func(s seats.Listed) bool { return s.Key != h.Me }
	return len(h.Waiting())+len(h.Removed) == 0 && !slices.ContainsFunc(h.Seats, isOther)
}
