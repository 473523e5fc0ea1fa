package racing

import (
	"errors"
	"net/netip"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/net/race"
)

// A Venue is where a race is held.
type Venue struct {
	// Texts make up names for players who have the program.
	Texts *text.Catalog
	// Listen, if it has an address, is the only one that browsers can reach. With no port, one is picked.
	Listen netip.AddrPort
}

// Open opens a race to browsers, and to the lobby if I am on the network.
func (r *Service) Open(terms race.Terms, v Venue) error {
	opening, err := race.Open(terms, fresh.Hash)
	if err != nil {
		return err
	}
	r.switching.Lock()
	defer r.switching.Unlock()
	release, err := r.claim()
	if err != nil {
		return err
	}
	if left, err := r.store.Organised(); err == nil {
		r.hub.Warn("old race not filed", r.file(left))
	}
	now := r.hub.Clock.Now().Wall
	site := store.RaceSite{Code: web.NewCode(fresh.Random()), Started: now, Touched: now}
	o, err := r.newOrganiser(store.Organised{Opening: opening, Site: site}, v)
	if err != nil {
		release()
		return err
	}
	if err := r.store.OpenRace(opening, o.site); err != nil {
		o.server.Close()
		release()
		return err
	}
	r.hub.Log.Info("race opened", "id", opening.ID, "port", o.site.Port)
	o.start(release)
	return nil
}

// ResumeRace takes up the race that the store was organising, at the same port and code.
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
	case r.abandoned(stored.Site.Touched):
		return r.file(stored)
	}
	o, err := r.newOrganiser(stored, v)
	if err != nil {
		return err
	}
	r.hub.Log.Info("race resumed", "id", stored.Opening.ID)
	r.stopOrganiser() // one that has ended, from before a restore
	o.start(r.hub.Reclaim(hub.Racing))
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
	results := store.RaceGame(stored.Opening.ID, stored.Site.Started, core.Results(PeerKey(r.hub.Me())))
	return r.store.CloseRace(&results)
}

// newOrganiser opens a race's web port, and returns its organiser, which has yet to start.
func (r *Service) newOrganiser(stored store.Organised, v Venue) (*organiser, error) {
	core, err := r.replay(stored)
	if err != nil {
		return nil, err
	}
	site := stored.Site
	switch only := v.Listen.Addr(); {
	case only.IsUnspecified():
		site.Host = netip.Addr{}
	case only.IsValid():
		site.Host = only
	case r.hub.Loopback:
		site.Host = localhost
	}
	server, err := web.Listen(netip.AddrPortFrom(site.Host, v.Listen.Port()), site.Port)
	if err != nil {
		return nil, &hub.ListenError{Err: err}
	}
	site.Port = server.Port()
	o := &organiser{
		service:  r,
		id:       stored.Opening.ID,
		me:       PeerKey(r.hub.Me()),
		texts:    v.Texts,
		server:   server,
		requests: make(chan request),
		recounts: make(chan struct{}, 1),
		core:     core,
		site:     site,
		told:     map[race.Key]int{},
	}
	o.feeds = &feeds{organiser: o, seats: map[race.Key]*feed{}}
	o.results = store.RaceGame(o.id, site.Started, core.Results(o.me))
	return o, nil
}

// stopOrganiser leaves a race that has not ended in the store. The caller holds switching.
func (r *Service) stopOrganiser() {
	if r.organiser != nil {
		r.organiser.close()
		r.update(func() { r.organiser, r.organising = nil, nil })
	}
}

// Order gives the race that I organise one of the organiser's orders.
func (r *Service) Order(order race.Event) error { return r.ask(request{Event: order}) }

// ShowAddress picks which of the race's addresses players are given.
func (r *Service) ShowAddress(addr netip.Addr) error {
	return r.ask(request{Event: race.Event{Kind: race.Tick}, show: addr})
}

func (r *Service) ask(q request) error {
	o, _ := r.sides()
	if o == nil {
		return race.ErrOver
	}
	return o.submit(q)
}
