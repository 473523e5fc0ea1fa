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

// A Knock is a player who waits for the organiser: one who asks for a seat back, or comes from where a removed
// player did. Knocks are not in the journal.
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
	switch own := r.seatCalled(name); {
	case e.On:
	case own != nil && !e.Anew:
		knock.Name, knock.Seat = own.name, own.key
		return r.knock(knock)
	case r.locked:
		return ErrLocked
	case slices.ContainsFunc(r.removed, func(s *seat) bool { return s.from.Meets(e.From) }):
		return r.knock(knock)
	}
	pupil := r.freePupil(LooksOf(name), nil) >= 0
	if p.joins == 0 && !e.On && r.keysFrom[quota{source: e.From.source(), pupil: pupil}] >= maxKeys {
		return ErrFull
	}
	if err := r.makeRoom(e.From.source(), pupil || e.On); err != nil {
		return err
	}
	return r.take(e)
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

// makeRoom frees a seat of a full race. A pupil's stays. The latest of the source that has the most goes, if that
// has more than its share, or else one of the newcomer's own source that is empty and was never used.
func (r *Race) makeRoom(source Origin, vouched bool) error {
	if len(r.seats) < MaxPlayers {
		return nil
	}
	var idle, latest *seat
	held := map[Origin]int{}
	for _, s := range r.seats {
		if s.pupil {
			continue
		}
		if r.isEmpty(s) && !s.guessed() && s.from.source() == source {
			idle = s
		}
		held[s.from.source()]++
		if latest == nil || held[s.from.source()] >= held[latest.from.source()] {
			latest = s
		}
	}
	if latest == nil {
		return ErrFull
	}
	switch most := held[latest.from.source()]; {
	case most > fairShare && most > held[source]+1:
		return r.take(Event{Kind: Evict, Key: latest.key})
	case idle != nil:
		return r.take(Event{Kind: Evict, Key: idle.key})
	case vouched:
		return r.take(Event{Kind: Evict, Key: latest.key})
	}
	return ErrFull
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
		r.remember(k.Key, func(p *past) { p.lost = ErrRemoved })
		return nil
	case k.Name != order.Name:
		return ErrNotNow // it is no longer what the organiser saw
	case k.Seat != "":
		return r.take(Event{Kind: Reseat, Key: k.Seat, To: k.Key, From: k.From})
	}
	return r.arrive(Event{Kind: Joins, Key: k.Key, From: k.From, Name: k.Name, Alias: k.Alias, On: true})
}
