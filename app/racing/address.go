package racing

import (
	"cmp"
	"net/netip"
	"slices"

	"bullpen/app/hub"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// followAddress tells the organiser of each change to the web port's addresses, until it stops.
func (o *organiser) followAddress() {
	for known := ([]netip.Addr{{}}); ; {
		r := o.service
		addrs, err := hub.Await(o.life, r.hub, r.port.Addresses, func(now []netip.Addr) bool {
			return now != nil && !slices.Equal(now, known)
		})
		if err != nil || r.hub.Closed() {
			return
		}
		known = addrs
		_ = o.submit(request{first: func() { o.readdress(addrs) }}) // the snapshot has any trouble
	}
}

// readdress stops the clock if an address that a browser was using has gone. A cookie is for one address,
// so at another that is a new browser.
func (o *organiser) readdress(addrs []netip.Addr) {
	cutOff := slices.DeleteFunc(browsersAmong(o.core.Hall().Keys()), func(key seats.Key) bool {
		_, seat := o.feeds.look(key)
		used := cmp.Or(seat.address, o.times.Address)
		return !used.IsValid() || slices.Contains(addrs, used) || !slices.Contains(o.addresses, used)
	})
	if len(cutOff) > 0 {
		_, _ = o.step(race.Event{Kind: race.Hold}), o.step(race.Event{Kind: race.Pause}) // no round may be on
	}
	if len(addrs) == 0 {
		return // the same may come back
	}
	o.addresses, o.times.Address = addrs, addrs[0]
	for _, key := range cutOff {
		o.moved, o.stranded[key] = true, true
	}
}

// admitUnhosted stands in for an organiser who has no window. A seat that a change of address has stranded goes
// back to whoever brings its name. Any other namesake gets a new one.
func (o *organiser) admitUnhosted(join race.Event) error {
	k, waits := o.core.Hall().Knock(join.Key)
	if !waits || k.Seat == "" {
		return nil
	}
	if o.stranded[k.Seat] && !o.feeds.attended(k.Seat) {
		return o.step(race.Event{Kind: seats.Admit, Key: k.Key, Name: k.Name})
	}
	join.Anew = true
	return cmp.Or(o.step(race.Event{Kind: seats.Leaves, Key: k.Key}), o.step(join))
}
