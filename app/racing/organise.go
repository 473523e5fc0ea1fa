package racing

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A Venue is where a race is held.
type Venue struct {
	// Texts make up names for players who have the program.
	Texts *text.Catalog
	// Hosted says that someone is at the controls, to pass names and give seats back.
	Hosted bool
	// Listen, if it has an address, is the only one that browsers can reach. With no port, one is picked.
	// A web port that is open already stays as it is.
	Listen netip.AddrPort
}

// Open opens a race to browsers, and to the lobby if I am on the network. It begins with some switches set.
func (r *Service) Open(plan race.Plan, v Venue, switches ...race.Event) error {
	opening, err := race.Open(plan, fresh.Hash)
	if err != nil {
		return err
	}
	r.switching.Lock()
	defer r.switching.Unlock()
	release, err := r.claim()
	if err != nil {
		return err
	}
	return r.open(opening, append([]race.Event{{Kind: seats.Vet, On: v.Hosted}}, switches...), v, release)
}

// Again follows my finished race with another like it. Browsers keep their seats, as do the peers who are here.
func (r *Service) Again() error {
	r.switching.Lock()
	defer r.switching.Unlock()
	last, now := r.organiser, r.State()
	if last == nil {
		return seats.ErrOver
	}
	classes, err := r.store.Classes()
	if err != nil {
		return err
	}
	release, err := r.hub.Claim(hub.Racing)
	if err != nil {
		return err
	}
	r.stopEntrant()
	last.close() // its results stay in view until the next race takes their place, and so does the projector
	stays := func(key seats.Key) bool { return inBrowser(key) || last.presence(key).connected }
	opening, journal, err := last.core.Again(store.ClassOf(classes, now.Organising.Record.ID).Class, stays, fresh.Hash)
	if err != nil {
		release()
		return err
	}
	err = r.open(opening, journal, last.venue, release)
	if err != nil || !slices.Contains(last.core.Hall().Keys(), last.me) {
		return err
	}
	return r.enterOwn()
}

// open stores a new race, and starts it. The caller holds switching.
func (r *Service) open(opening race.Opening, journal []race.Event, v Venue, release func()) error {
	if left, err := r.store.Organised(); err == nil {
		r.hub.Warn("old race not filed", r.file(left))
	}
	now := r.hub.Clock.Now().Wall
	stored := store.Organised{Opening: opening, Journal: journal, Times: store.RaceTimes{Started: now, Touched: now}}
	if err := r.store.OpenRace(stored); err != nil {
		release()
		return err
	}
	o, err := r.newOrganiser(stored, v)
	if err != nil {
		r.hub.Warn("race not dropped", r.store.CloseRace(nil))
		release()
		return err
	}
	r.hub.Log.Info("race opened", "id", opening.ID)
	o.start(release)
	return nil
}

// ResumeRace takes up the race that the store was organising.
// One that has lain for long goes to History instead.
func (r *Service) ResumeRace(v Venue) error {
	r.switching.Lock()
	defer r.switching.Unlock()
	if r.State().Racing() {
		return nil // one has been opened or entered meanwhile
	}
	stored, err := r.store.Organised()
	switch {
	case errors.Is(err, store.ErrNoGame):
		return nil
	case err != nil:
		return err
	case events.Abandoned(r.hub, stored.Times.Touched):
		return r.file(stored)
	}
	o, err := r.newOrganiser(stored, v)
	if err != nil {
		return err
	}
	r.hub.Log.Info("race resumed", "id", stored.Opening.ID)
	r.stopOrganiser() // one that has ended, from before a restore
	o.start(r.hub.Reclaim(hub.Racing))
	_ = o.play(race.Event{Kind: seats.Vet, On: v.Hosted}) // the snapshot has any trouble
	return nil
}

// replay rebuilds a stored race, and drops one that cannot be.
func (r *Service) replay(stored store.Organised) (*race.Race, error) {
	core, err := race.Replay(stored.Opening, stored.Journal)
	if err != nil {
		return nil, errors.Join(err, r.store.CloseRace(nil))
	}
	return core, nil
}

// file ends a stored race where it stood.
func (r *Service) file(stored store.Organised) error {
	core, err := r.replay(stored)
	if err != nil {
		return err
	}
	_, _ = core.Step(0, race.Event{Kind: race.End}) // a stored race has not ended
	results := store.RaceGame(stored.Opening.ID, stored.Times.Started, core.Results(seats.KeyOf(r.hub.Me())))
	return r.store.CloseRace(&results)
}

// newOrganiser serves a race to browsers, and returns its organiser. Their moves wait until that starts.
func (r *Service) newOrganiser(stored store.Organised, v Venue) (*organiser, error) {
	core, err := r.replay(stored)
	if err != nil {
		return nil, err
	}
	o := &organiser{
		service:   r,
		id:        stored.Opening.ID,
		me:        seats.KeyOf(r.hub.Me()),
		venue:     v,
		addresses: []netip.Addr{stored.Times.Address},
		entered:   map[seats.Key]bool{},
		stranded:  map[seats.Key]bool{},
		requests:  make(chan request),
		recounts:  make(chan struct{}, 1),
		core:      core,
		times:     stored.Times,
		told:      map[seats.Key]int{},
	}
	o.results = store.RaceGame(o.id, o.times.Started, core.Results(o.me))
	o.life, o.stop = context.WithCancel(context.Background())
	o.feeds = newFeeds(o, stored.Opening.Class)
	o.feeds.post(core, browsersAmong(core.Hall().Known()))
	if err := r.port.Serve(web.KindRace, o.feeds, v.Listen); err != nil {
		o.stop()
		return nil, err
	}
	return o, nil
}

// stopOrganiser leaves a race that has not ended in the store. The caller holds switching.
func (r *Service) stopOrganiser() {
	if r.organiser != nil {
		r.organiser.close()
		r.update(func() { r.organiser, r.organising = nil, nil })
	}
}

// Order gives the race that I organise some of the organiser's orders. It returns the first refusal.
func (r *Service) Order(orders ...race.Event) error {
	o, _ := r.sides()
	if o == nil {
		return seats.ErrOver
	}
	return o.play(orders...)
}
