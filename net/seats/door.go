package seats

import (
	"net/netip"
	"slices"

	"bullpen/net/lobby"
)

// An Origin is where a player comes from, as far as the organiser can tell. Many may share one.
type Origin struct {
	Machine string `json:"machine,omitempty"` // of a player who has the program
	Address string `json:"address,omitempty"`
}

// Network returns what an address counts as. One machine can take any number of IPv6 addresses of its network.
func Network(addr netip.Addr) netip.Prefix {
	network, _ := addr.Prefix(min(64, addr.BitLen())) // the length fits
	return network
}

// Browser reports whether the player has no program.
func (o Origin) Browser() bool { return o.Machine == "" }

// source returns what seats are counted by. So a flood of programs takes nothing from the browsers behind its address.
func (o Origin) source() Origin {
	if o.Machine != "" {
		return Origin{Machine: o.Machine}
	}
	return o
}

// Meets reports whether the two may be one device.
func (o Origin) Meets(other Origin) bool {
	return o.Machine != "" && o.Machine == other.Machine || o.Address != "" && o.Address == other.Address
}

// A quota is what new keys are counted against. Those of a class's list have their own.
type quota struct {
	source Origin
	pupil  bool
}

// A Knock is a player who waits for the organiser: one who asks for a seat back, comes from where a removed
// player did, or finds no room. Knocks are not in the journal.
type Knock struct {
	Key         Key
	From        Origin
	Name, Alias lobby.Name
	Seat        Key // that is asked for, if any
}

// arrive is the door. It seats a player, has them wait, or refuses them. One who has a seat is told so again.
func (h *Hall[P]) arrive(e Event, admitted bool) error {
	s, p, name := h.byKey[e.Key], h.past[e.Key], lobby.CleanName(string(e.Name))
	switch {
	case p.lost == ErrRemoved:
		return ErrRemoved
	case s != nil && !s.Gone:
		h.tell(e.Key)
		return nil
	case h.closed:
		return ErrOver
	case p.joins > maxReturns && !e.On:
		return ErrRestless
	case s != nil:
		return h.game.Take(e)
	case name == "":
		return ErrNoName
	}
	knock := Knock{Key: e.Key, From: e.From, Name: name, Alias: e.Alias}
	vouched := e.On || admitted
	switch own := h.seatCalled(name); {
	case vouched:
	case own != nil && !e.Anew:
		knock.Name, knock.Seat = own.name, own.Key
		h.knock(knock)
		return nil
	case h.locked:
		return ErrLocked
	case slices.ContainsFunc(h.removed, func(s *Seat[P]) bool { return s.From.Meets(e.From) }):
		h.knock(knock)
		return nil
	}
	pupil := h.freePupil(LooksOf(name), nil) >= 0
	brought := h.keysFrom[quota{source: e.From.source(), pupil: pupil}]
	hasKeys := p.joins > 0 || vouched || brought < keysPerSeat*h.game.Most()
	switch {
	case hasKeys && h.makeRoom(e.From.source(), pupil || vouched):
		return h.game.Take(e)
	case h.vetted && !vouched && e.From.Browser(): // the flood may be behind the class's own address
		h.knock(knock)
		return nil
	}
	return ErrFull
}

// seatCalled returns the seat that a player of a name is likeliest to have had, or nil.
func (h *Hall[P]) seatCalled(name lobby.Name) (found *Seat[P]) {
	looks := LooksOf(name)
	if h.freePupil(looks, nil) >= 0 {
		return nil
	}
	for _, s := range h.seats {
		called := looks.Like(s.nameLooks) || looks.Like(s.typedLooks) && !slices.ContainsFunc(h.pupilLooks, looks.Like)
		if called && (found == nil || h.Empty(s) && !h.Empty(found)) {
			found = s
		}
	}
	return found
}

// makeRoom frees a seat of a full hall, and reports whether there is one. A seat that the organiser has passed goes
// only to a newcomer who is vouched for, and a pupil's never.
func (h *Hall[P]) makeRoom(source Origin, vouched bool) bool {
	if len(h.seats) < h.game.Most() {
		return true
	}
	fairShare := h.game.Most() / 4 // how many seats one source keeps against any other
	unknown := func(s *Seat[P]) bool { return !s.pupil && (!h.vetted || !s.passed) }
	unused := func(s *Seat[P]) bool { return !s.pupil && !h.game.Played(s) }
	goes, lead := h.crowded(source, unknown)
	if lead.seats <= fairShare || lead.over < 2 {
		goes, _ = h.crowded(source, func(s *Seat[P]) bool {
			return unknown(s) && unused(s) && h.Empty(s) && s.From.source() == source
		})
	}
	for _, spare := range []func(*Seat[P]) bool{unused, unknown} {
		if goes == nil && vouched {
			goes, _ = h.crowded(source, spare)
		}
	}
	return goes != nil && h.game.Take(Event{Kind: Evict, Key: goes.Key}) == nil
}

// A lead is how many seats the source with the most has, and how many more that is than a newcomer's.
type lead struct{ seats, over int }

// crowded returns the latest of some seats of the source that has the most of them, or nil if there is none.
func (h *Hall[P]) crowded(newcomer Origin, among func(*Seat[P]) bool) (latest *Seat[P], l lead) {
	held := map[Origin]int{}
	for _, s := range h.seats {
		if !among(s) {
			continue
		}
		held[s.From.source()]++
		if seats := held[s.From.source()]; seats >= l.seats {
			latest, l.seats = s, seats
		}
	}
	l.over = l.seats - held[newcomer]
	return latest, l
}

// knock has a player wait. Past the limit, the oldest knock of the source that has the most is dropped.
func (h *Hall[P]) knock(k Knock) {
	if i := h.knockOf(k.Key); i >= 0 {
		k.Alias = h.knocks[i].Alias
		h.knocks[i] = k
	} else {
		h.knocks = append(h.knocks, k)
	}
	if len(h.knocks) > 2*h.game.Most() {
		waiting := map[Origin]int{}
		for _, k := range h.knocks {
			waiting[k.From.source()]++
		}
		oldest := slices.MaxFunc(h.knocks, func(a, b Knock) int {
			return waiting[a.From.source()] - waiting[b.From.source()]
		})
		h.withdraw(oldest.Key)
	}
	h.tell(k.Key)
}

func (h *Hall[P]) knockOf(key Key) int {
	return slices.IndexFunc(h.knocks, func(k Knock) bool { return k.Key == key })
}

// Knock returns a player's, if they wait.
func (h *Hall[P]) Knock(key Key) (Knock, bool) {
	if i := h.knockOf(key); i >= 0 {
		return h.knocks[i], true
	}
	return Knock{}, false
}

func (h *Hall[P]) withdraw(key Key) { h.dropKnocks(func(k Knock) bool { return k.Key == key }) }

func (h *Hall[P]) dropKnocks(which func(Knock) bool) {
	h.knocks = slices.DeleteFunc(h.knocks, func(k Knock) bool {
		if which(k) {
			h.tell(k.Key)
		}
		return which(k)
	})
}

// answer takes the organiser's word on a knock. One that has gone meanwhile needs none.
func (h *Hall[P]) answer(order Event) error {
	k, waits := h.Knock(order.Key)
	switch {
	case !waits:
		return nil
	case order.Kind == TurnAway:
		h.withdraw(k.Key)
		h.remember(k.Key, func(p *past) { p.lost = ErrTurnedAway })
		return nil
	case k.Name != order.Name:
		return ErrNotNow // it is no longer what the organiser saw
	case k.Seat != "" && !order.Anew:
		return h.game.Take(Event{Kind: Reseat, Key: k.Seat, To: k.Key, From: k.From})
	}
	for _, s := range h.removed {
		if s.From.Meets(k.From) && LooksOf(k.Name).Like(s.nameLooks) { // the same player, let back in
			if err := h.game.Take(Event{Kind: Restore, Key: s.Key}); err != nil {
				return err
			}
			return h.game.Take(Event{Kind: Reseat, Key: s.Key, To: k.Key, From: k.From})
		}
	}
	return h.arrive(Event{Kind: Joins, Key: k.Key, From: k.From, Name: k.Name, Alias: k.Alias}, true)
}
