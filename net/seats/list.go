package seats

import (
	"slices"

	"bullpen/net/lobby"
)

// A List is a hall as its organiser may see it. It never changes.
type List struct {
	Seats   []Listed // in the order of joining
	Removed []Listed
	Knocks  []Knock
}

// Listed is one seat. The room may see its Shown, and not its Name.
type Listed struct {
	Key         Key
	From        Origin
	Name, Shown lobby.Name
	Waits       bool // its name is yet to be passed
	Passed      bool
	Gone        bool
}

// List returns the hall's.
func (h *Hall[P]) List() List {
	l := List{Knocks: slices.Clone(h.knocks)}
	for _, s := range h.seats {
		passed := s.passed || !h.vetted || s.name == s.alias
		l.Seats = append(l.Seats, Listed{
			Key: s.Key, From: s.From, Name: s.name, Shown: h.Shown(s),
			Waits: !passed && !h.madeUp, Passed: passed, Gone: s.Gone,
		})
	}
	for _, s := range h.removed {
		l.Removed = append(l.Removed, Listed{Key: s.Key, Name: s.name})
	}
	return l
}

// Knocks lists those who wait at the door. The caller must not change the slice.
func (h *Hall[P]) Knocks() []Knock { return h.knocks }

// Admission returns the order that gives a knock what it asks for.
func (k Knock) Admission() Event { return Event{Kind: Admit, Key: k.Key, Name: k.Name} }

// Passing returns the order that shows a seat's name to the others.
func (s Listed) Passing() Event { return Event{Kind: Pass, Key: s.Key, Name: s.Name} }
