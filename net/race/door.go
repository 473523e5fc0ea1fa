package race

import (
	"slices"

	"bullpen/net/lobby"
)

// An Origin is where a player comes from, as far as the organiser can tell. Many may share one.
type Origin struct {
	Machine string `json:"machine,omitempty"` // of a player who has the program
	Address string `json:"address,omitempty"`
}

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

// arrive is the door. It seats a player, has them wait, or refuses them. One who has a seat gets their Sight again.
func (r *Race) arrive(e Event) error {
	s, p, name := r.byKey[e.Key], r.past[e.Key], lobby.CleanName(string(e.Name))
	switch {
	case p.lost == ErrRemoved:
		return ErrRemoved
	case s != nil && !s.gone:
		r.tell(e.Key)
		return nil
	case r.phase == Over:
		return ErrOver
	case p.joins > maxReturns && !e.On:
		return ErrRestless
	case s != nil:
		return r.take(e)
	case name == "":
		return ErrNoName
	}
	knock := Knock{Key: e.Key, From: e.From, Name: name, Alias: e.Alias}
	vouched := e.On || e.admitted
	switch own := r.seatCalled(name); {
	case vouched:
	case own != nil && !e.Anew:
		knock.Name, knock.Seat = own.name, own.key
		return r.knock(knock)
	case r.locked:
		return ErrLocked
	case slices.ContainsFunc(r.removed, func(s *seat) bool { return s.from.Meets(e.From) }):
		return r.knock(knock)
	}
	pupil := r.freePupil(LooksOf(name), nil) >= 0
	hasKeys := p.joins > 0 || vouched || r.keysFrom[quota{source: e.From.source(), pupil: pupil}] < maxKeys
	switch {
	case hasKeys && r.makeRoom(e.From.source(), pupil || vouched):
		return r.take(e)
	case r.vetted && !vouched && e.From.Machine == "": // the flood may be behind the class's own address
		return r.knock(knock)
	}
	return ErrFull
}

// seatCalled returns the seat that a player of a name is likeliest to have had, or nil.
func (r *Race) seatCalled(name lobby.Name) (found *seat) {
	looks := LooksOf(name)
	if r.freePupil(looks, nil) >= 0 {
		return nil
	}
	for _, s := range r.seats {
		called := looks.Like(s.nameLooks) || looks.Like(s.typedLooks) && !slices.ContainsFunc(r.pupils, looks.Like)
		if called && (found == nil || r.isEmpty(s) && !r.isEmpty(found)) {
			found = s
		}
	}
	return found
}

func (r *Race) isEmpty(s *seat) bool { return s.gone || r.away[s.key] }

// makeRoom frees a seat of a full race, and reports whether there is one. A seat that the organiser has passed goes
// only to a newcomer who is vouched for, and a pupil's never.
func (r *Race) makeRoom(source Origin, vouched bool) bool {
	if len(r.seats) < MaxPlayers {
		return true
	}
	unknown := func(s *seat) bool { return !s.pupil && (!r.vetted || !s.passed) }
	unused := func(s *seat) bool { return !s.pupil && !s.guessed() }
	goes, lead := r.crowded(source, unknown)
	if lead.seats <= fairShare || lead.over < 2 {
		goes, _ = r.crowded(source, func(s *seat) bool {
			return unknown(s) && unused(s) && r.isEmpty(s) && s.from.source() == source
		})
	}
	for _, spare := range []func(*seat) bool{unused, unknown} {
		if goes == nil && vouched {
			goes, _ = r.crowded(source, spare)
		}
	}
	return goes != nil && r.take(Event{Kind: Evict, Key: goes.key}) == nil
}

// A lead is how many seats the source with the most has, and how many more that is than a newcomer's.
type lead struct{ seats, over int }

// crowded returns the latest of some seats of the source that has the most of them, or nil if there is none.
func (r *Race) crowded(newcomer Origin, among func(*seat) bool) (latest *seat, l lead) {
	held := map[Origin]int{}
	for _, s := range r.seats {
		if !among(s) {
			continue
		}
		held[s.from.source()]++
		if seats := held[s.from.source()]; seats >= l.seats {
			latest, l.seats = s, seats
		}
	}
	l.over = l.seats - held[newcomer]
	return latest, l
}

// knock has a player wait. Past the limit, the oldest knock of the source that has the most is dropped.
func (r *Race) knock(k Knock) error {
	if i := r.knockOf(k.Key); i >= 0 {
		k.Alias = r.knocks[i].Alias
		r.knocks[i] = k
	} else {
		r.knocks = append(r.knocks, k)
	}
	if len(r.knocks) > maxKnocks {
		waiting := map[Origin]int{}
		for _, k := range r.knocks {
			waiting[k.From.source()]++
		}
		oldest := slices.MaxFunc(r.knocks, func(a, b Knock) int {
			return waiting[a.From.source()] - waiting[b.From.source()]
		})
		r.withdraw(oldest.Key)
	}
	r.tell(k.Key)
	return nil
}

func (r *Race) knockOf(key Key) int {
	return slices.IndexFunc(r.knocks, func(k Knock) bool { return k.Key == key })
}

// Knock returns a player's, if they wait.
func (r *Race) Knock(key Key) (Knock, bool) {
	if i := r.knockOf(key); i >= 0 {
		return r.knocks[i], true
	}
	return Knock{}, false
}

func (r *Race) withdraw(key Key) { r.dropKnocks(func(k Knock) bool { return k.Key == key }) }

func (r *Race) dropKnocks(which func(Knock) bool) {
	r.knocks = slices.DeleteFunc(r.knocks, func(k Knock) bool {
		if which(k) {
			r.tell(k.Key)
		}
		return which(k)
	})
}

// answer takes the organiser's word on a knock. One that has gone meanwhile needs none.
func (r *Race) answer(order Event) error {
	k, waits := r.Knock(order.Key)
	switch {
	case !waits:
		return nil
	case order.Kind == TurnAway:
		r.withdraw(k.Key)
		r.remember(k.Key, func(p *past) { p.lost = ErrTurnedAway })
		return nil
	case k.Name != order.Name:
		return ErrNotNow // it is no longer what the organiser saw
	case k.Seat != "" && !order.Anew:
		return r.take(Event{Kind: Reseat, Key: k.Seat, To: k.Key, From: k.From})
	}
	for _, s := range r.removed {
		if s.from.Meets(k.From) && LooksOf(k.Name).Like(s.nameLooks) { // the same player, let back in
			if err := r.take(Event{Kind: Restore, Key: s.key}); err != nil {
				return err
			}
			return r.take(Event{Kind: Reseat, Key: s.key, To: k.Key, From: k.From})
		}
	}
	return r.arrive(Event{Kind: Joins, Key: k.Key, From: k.From, Name: k.Name, Alias: k.Alias, admitted: true})
}
