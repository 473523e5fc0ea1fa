// Package seats is the door, the seats and the names of a game that one player organises for many: who gets in,
// who waits, who gets a seat back, and what each is called. Races and tournaments share it.
//
// It is pure. A Hall has no journal of its own: its game records the events, and hands them back to Apply.
package seats

import (
	"cmp"
	"errors"
	"slices"

	"bullpen/net/lobby"
)

// These bound the journal, and use up nothing of any other source's.
const (
	// maxReturns is how often a player may leave and come back, and maxMends how often change their own name.
	maxReturns, maxMends = 10, 5
	// keysPerSeat is how many players one source may bring in all, for each seat.
	keysPerSeat = 10
)

// ErrNoNews is for an event that is fine and changes nothing, so that no journal needs it.
var ErrNoNews = errors.New("no news")

// A Seat is one player's. P is what their game keeps there.
type Seat[P any] struct {
	names
	Key   Key
	From  Origin
	Chair int  // no other seat has the same
	Gone  bool // the player has left, and keeps their points
	Play  P
}

// A past is what a hall remembers of a key, with a seat or without.
type past struct {
	given        lobby.Name // by the organiser
	mends, joins int
	lost         Refusal // why it no longer has the seat that it had, or asked for
}

// Hooks are what a hall needs of its game.
type Hooks[P any] struct {
	// Most returns how many seats there are.
	Most func() int
	// Take hands an event to Apply, and records it if it is taken.
	Take func(Event) error
	// Played reports whether a seat has anything to show in the results.
	Played func(*Seat[P]) bool
	// Sat is told of a seat that a player has taken, or come back to.
	Sat func(*Seat[P])
	// Tell, if set, is told of a player for whom there is news.
	Tell func(Key)
	// Changed is told that a seat has gone or come back, or shows under another name.
	Changed func()
}

// A Hall is the seats of one game.
type Hall[P any] struct {
	game       Hooks[P]
	pupils     []lobby.Name
	pupilLooks []Looks

	locked, madeUp, vetted, closed bool

	seats, removed []*Seat[P] // in the order of joining, and of removal
	byKey          map[Key]*Seat[P]
	past           map[Key]past
	keysFrom       map[quota]int

	// These are in no journal.
	knocks []Knock
	away   map[Key]bool
}

// New returns an empty hall. The pupils, if any, are the names of a list, which need no passing.
func New[P any](game Hooks[P], pupils []lobby.Name) *Hall[P] {
	h := &Hall[P]{
		game: game, pupils: pupils, byKey: map[Key]*Seat[P]{}, past: map[Key]past{}, keysFrom: map[quota]int{},
	}
	for _, pupil := range pupils {
		h.pupilLooks = append(h.pupilLooks, LooksOf(pupil))
	}
	return h
}

// Receive takes a new event. It sees to what no journal needs, and hands the rest to the game's Take.
func (h *Hall[P]) Receive(e Event) error {
	_, waits := h.Knock(e.Key)
	switch {
	case e.Kind == Joins:
		return h.arrive(e, false)
	case e.Kind == Admit || e.Kind == TurnAway:
		return h.answer(e)
	case e.Kind == Leaves && waits:
		h.withdraw(e.Key)
		return nil
	}
	return h.game.Take(e)
}

// Apply plays an event of the journal, or one that is to go there.
func (h *Hall[P]) Apply(e Event) error {
	if h.closed {
		return ErrOver
	}
	switch e.Kind {
	case Joins:
		return h.join(e)
	case Restore:
		return h.restore(e.Key)
	case Lock:
		h.locked = e.On
	case MadeUp:
		h.madeUp = e.On
		h.game.Changed()
	case Vet:
		h.vetted = e.On
		h.game.Changed()
	default:
		return h.changeSeat(e)
	}
	return nil
}

// Close turns away those who wait. From then on nothing changes.
func (h *Hall[P]) Close() {
	h.closed = true
	h.dropKnocks(func(Knock) bool { return true })
}

// Attend says who has no connection just now. The hall keeps the map.
func (h *Hall[P]) Attend(away map[Key]bool) { h.away = away }

// Away reports whether a player has no connection.
func (h *Hall[P]) Away(key Key) bool { return h.away[key] }

// Empty reports whether a seat's player has left, or has no connection.
func (h *Hall[P]) Empty(s *Seat[P]) bool { return s.Gone || h.away[s.Key] }

// Locked reports whether newcomers are refused.
func (h *Hall[P]) Locked() bool { return h.locked }

// MadeUp reports whether the players are shown only made-up names.
func (h *Hall[P]) MadeUp() bool { return h.madeUp }

// Seats lists them in the order of joining. The caller must not change the slice.
func (h *Hall[P]) Seats() []*Seat[P] { return h.seats }

// Removed lists the seats that Restore can bring back. The caller must not change the slice.
func (h *Hall[P]) Removed() []*Seat[P] { return h.removed }

// Seat returns a player's, or nil. They may have left it.
func (h *Hall[P]) Seat(key Key) *Seat[P] { return h.byKey[key] }

// Sitting returns the seat that a player is in, or the Refusal that says why there is none.
func (h *Hall[P]) Sitting(key Key) (*Seat[P], error) {
	s := h.byKey[key]
	switch _, waits := h.Knock(key); {
	case waits:
		return nil, ErrWaiting
	case s == nil || s.Gone:
		return nil, cmp.Or(h.past[key].lost, ErrNoSeat)
	}
	return s, nil
}

// Keys lists those who have a seat, and have not left.
func (h *Hall[P]) Keys() (keys []Key) {
	for _, s := range h.seats {
		if !s.Gone {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

// Known lists those who have a seat, and those who have lost one and are to be told why.
func (h *Hall[P]) Known() []Key {
	keys := h.Keys()
	for key, p := range h.past {
		if p.lost != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// MayLeave reports whether a player could come back after leaving.
func (h *Hall[P]) MayLeave(key Key) bool { return !h.closed && h.past[key].joins <= maxReturns }

// Reopen returns the journal of another hall, which seats the same players if they stay, and keeps out the same.
// A pupil who is no longer on the list picks anew.
func (h *Hall[P]) Reopen(pupils []lobby.Name, stays func(Key) bool) []Event {
	joining := func(s *Seat[P]) Event {
		return Event{Kind: Joins, Key: s.Key, From: s.From, Name: s.name, Alias: s.alias, On: s.passed}
	}
	journal := []Event{{Kind: Vet, On: h.vetted}, {Kind: MadeUp, On: h.madeUp}, {Kind: Lock, On: h.locked}}
	for _, s := range h.removed {
		journal = append(journal, joining(s), Event{Kind: Remove, Key: s.Key})
	}
	for _, s := range h.seats {
		offTheList := s.pupil && len(pupils) > 0 && !slices.Contains(pupils, s.name)
		if s.Gone || offTheList || !stays(s.Key) {
			continue
		}
		journal = append(journal, joining(s))
		if h.past[s.Key].given != "" {
			journal = append(journal, Event{Kind: Rename, Key: s.Key, Name: s.name})
		}
	}
	return journal
}

func (h *Hall[P]) tell(key Key) {
	if h.game.Tell != nil {
		h.game.Tell(key)
	}
}

// remember changes a key's past.
func (h *Hall[P]) remember(key Key, change func(*past)) {
	p := h.past[key]
	change(&p)
	h.past[key] = p
}
