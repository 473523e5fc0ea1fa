package play

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/net/lan"
	"bullpen/net/race"
)

// abandonedAfter is how long a race may lie untouched, and still be taken up when the program starts.
const abandonedAfter = 2 * time.Hour

var localhost = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// ErrRacing refuses what cannot be done during a race.
var ErrRacing = errors.New("a race is under way")

// A Venue is where a race is held.
type Venue struct {
	// Texts make up names for players who have the program.
	Texts *text.Catalog
	// Listen, if it has an address, is the only one that browsers can reach. With no port, one is picked.
	Listen netip.AddrPort
}

// Organising is the race that I organise.
type Organising struct {
	race.Overview
	Me      race.Key          // of my own seat, should I take one
	Away    map[race.Key]bool // those who have no connection just now
	Record  store.Game        // the results so far
	Trouble error             // why the race cannot be saved, and stands still

	// Addrs are where browsers may find it, the likeliest first, and Addr the one to show.
	Addrs []netip.AddrPort
	Addr  netip.AddrPort
	Code  string

	door store.RaceSite
}

// Address is what a player types, or with a scheme what the QR code holds.
func (o Organising) Address() string { return o.Addr.String() + "/" + o.Code }

// URL leads to the race's page.
func (o Organising) URL() string { return "http://" + o.Address() }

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

// on returns the race with the addresses that it has on a network.
func (o Organising) on(network lan.Status) *Organising {
	if only := o.door.Host; only.IsValid() {
		o.Addrs = []netip.AddrPort{netip.AddrPortFrom(only, o.door.Port)}
	} else {
		for _, own := range network.Addrs {
			// A browser takes no zone, which a link-local IPv6 address needs.
			if _, reach := network.Behind(own.Addr()); reach != lan.ReachNobody && (own.Addr().Is4() || !own.Addr().IsLinkLocalUnicast()) {
				o.Addrs = append(o.Addrs, netip.AddrPortFrom(own.Addr(), o.door.Port))
			}
		}
	}
	o.Addr = netip.AddrPortFrom(o.door.Shown, o.door.Port)
	if !slices.Contains(o.Addrs, o.Addr) {
		o.Addr = append(o.Addrs, netip.AddrPortFrom(localhost, o.door.Port))[0]
	}
	return &o
}

// Racing reports whether I organise a race that has not ended, or have a seat in one.
func (s Snapshot) Racing() bool {
	return s.Organising != nil && s.Organising.Phase != race.Over || s.Seat() != nil
}

// OpenRace opens one to browsers, and to the lobby if I am on the network.
func (a *Arena) OpenRace(terms race.Terms, v Venue) error {
	opening, err := race.Open(terms, freshHash)
	if err != nil {
		return err
	}
	a.setup.Lock()
	defer a.setup.Unlock()
	if err := a.makeWayForRace(); err != nil {
		return err
	}
	now := a.config.Clock.Now().Wall
	door := store.RaceSite{Code: web.NewCode(NewRandom()), Started: now, Touched: now}
	return a.startOrganiser(store.Organised{Opening: opening, Site: door}, v, true)
}

// makeWayForRace withdraws my offer, and puts away a race that has ended. The caller holds setup.
func (a *Arena) makeWayForRace() error {
	if a.Snapshot().Racing() {
		return ErrRacing
	}
	err := a.moveOn(func() error {
		err := a.room.Leave()
		if err == nil {
			a.room.Cancel()
		}
		return err
	})
	if err == nil {
		a.stopOrganiser()
		a.stopEntrant()
	}
	return err
}

func (a *Arena) abandoned(touched time.Time) bool {
	return a.config.Clock.Now().Wall.Sub(touched).Abs() > abandonedAfter
}

// ResumeRace takes up the race that the profile was organising, at the same port and code.
// One that has lain for long goes to History instead.
func (a *Arena) ResumeRace(v Venue) error {
	a.setup.Lock()
	defer a.setup.Unlock()
	stored, err := a.config.Profile.Organised()
	switch {
	case errors.Is(err, store.ErrNoGame):
		return nil
	case err != nil:
		return err
	case a.abandoned(stored.Site.Touched):
		return a.fileRace(stored)
	}
	return a.startOrganiser(stored, v, false)
}

// fileRace ends a stored race where it stood.
func (a *Arena) fileRace(stored store.Organised) error {
	core, err := race.Replay(stored.Opening, stored.Journal)
	if err != nil {
		return errors.Join(err, a.config.Profile.CloseRace(nil))
	}
	_, _ = core.Step(0, race.Event{Kind: race.End}) // a stored race has not ended
	return a.config.Profile.CloseRace(new(store.RaceGame(stored.Opening.ID, stored.Site.Started, core.Results(peerKey(a.me)))))
}

// startOrganiser runs a race, and stores it if it is new. The caller holds setup.
func (a *Arena) startOrganiser(stored store.Organised, v Venue, isNew bool) error {
	core, err := race.Replay(stored.Opening, stored.Journal)
	if err != nil {
		return errors.Join(err, a.config.Profile.CloseRace(nil))
	}
	if !isNew {
		a.config.Log.Info("race resumed", "id", stored.Opening.ID)
	} else if left, err := a.config.Profile.Organised(); err == nil {
		a.logError("old race not filed", a.fileRace(left))
	}
	door := stored.Site
	if a.config.Loopback {
		door.Host = localhost
	}
	if only := v.Listen.Addr(); only.IsValid() && !only.IsUnspecified() {
		door.Host = only
	} else if only.IsValid() {
		door.Host = netip.Addr{}
	}
	site, err := web.Listen(netip.AddrPortFrom(door.Host, v.Listen.Port()), door.Port)
	if err != nil {
		return &ListenError{err}
	}
	door.Port = site.Port()
	if isNew {
		if err := a.config.Profile.OpenRace(stored.Opening, door); err != nil {
			site.Close()
			return err
		}
		a.config.Log.Info("race opened", "id", stored.Opening.ID, "port", door.Port)
	}
	o := &organiser{
		arena: a, id: stored.Opening.ID, me: peerKey(a.me), texts: v.Texts, site: site, core: core, door: door, told: map[race.Key]int{},
		requests: make(chan request), recounts: make(chan struct{}, 1),
	}
	o.life, o.stop = context.WithCancel(context.Background())
	o.feeds, o.results = &feeds{organiser: o, seats: map[race.Key]*feed{}}, store.RaceGame(o.id, door.Started, core.Results(o.me))
	a.update(func() { a.organiser = o })
	o.tell(core.Keys())
	o.publish()
	o.wakeIn(time.Nanosecond) // the clock goes on
	o.running.Go(o.run)
	site.Serve(door.Code, o.feeds)
	return nil
}

// stopOrganiser leaves a race that has not ended in the profile. The caller holds setup.
func (a *Arena) stopOrganiser() {
	if a.organiser != nil {
		a.organiser.close()
		a.update(func() { a.organiser, a.organising = nil, nil })
	}
}

// Order gives the race that I organise one of the organiser's orders.
func (a *Arena) Order(order race.Event) error { return a.ask(request{Event: order}) }

// ShowAddress picks which of the race's addresses players are given.
func (a *Arena) ShowAddress(addr netip.Addr) error {
	return a.ask(request{Event: race.Event{Kind: race.Tick}, show: addr})
}

func (a *Arena) ask(q request) error {
	o, _ := a.races()
	if o == nil {
		return race.ErrOver
	}
	return o.submit(q)
}

// PutRaceAway forgets a race that has ended, mine or another's. History keeps its results.
func (a *Arena) PutRaceAway() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	if a.Snapshot().Racing() {
		return ErrRacing
	}
	a.stopOrganiser()
	a.stopEntrant()
	return nil
}
