package racing

import (
	"errors"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// tell gives some players their own sight of the race.
func (o *organiser) tell(keys []seats.Key) {
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	o.feeds.post(o.core, browsersAmong(keys))
	for _, key := range keys {
		if id, isPeer := peerOf(key); isPeer {
			sight, refusal := o.core.Sight(key)
			o.tellPeer(id, sight, refusal)
		}
	}
}

func browsersAmong(keys []seats.Key) (browsers []seats.Key) {
	for _, key := range keys {
		if inBrowser(key) {
			browsers = append(browsers, key)
		}
	}
	return browsers
}

func (o *organiser) tellPeer(id peer.ID, sight race.Sight, refusal error) {
	key := seats.KeyOf(id)
	if refusal != nil {
		if why, _ := errors.AsType[seats.Refusal](refusal); why != seats.ErrNoSeat && why != seats.ErrWaiting {
			o.service.send(id, race.Message{ID: o.id, Refusal: why})
		}
		return
	}
	if o.presence(key).older {
		sight = sight.WithoutWarmUp()
	}
	for number := o.told[key] + 1; number < sight.Round.Number; number++ {
		o.service.send(id, race.Message{ID: o.id, Past: new(o.core.Round(key, number))})
	}
	o.told[key] = sight.Round.Number
	if sight.Phase.InRound() {
		o.told[key] = max(0, sight.Round.Number-1)
	}
	o.service.send(id, race.Message{ID: o.id, Sight: &sight})
}

// publish hands the service the race as it is on the disk, or only the trouble if that lags.
func (o *organiser) publish() {
	r := o.service
	if o.trouble != nil {
		r.update(func() { r.show(r.organising.with(o.trouble)) })
		return
	}
	shown := &Organising{
		Overview: o.core.Overview(),
		Me:       o.me,
		Away:     map[seats.Key]bool{},
		Bots:     map[seats.Key]bool{},
		Older:    map[seats.Key]bool{},
		Moved:    o.moved,
		Address:  o.times.Address,
		stranded: maps.Clone(o.stranded),
		Record:   o.results,
		OnlyBots: true,
	}
	idle := map[seats.Key]bool{}
	for _, runner := range shown.Runners {
		key, p := runner.Key, o.presence(runner.Key)
		shown.Away[key], shown.Bots[key], shown.Older[key] = !p.connected, p.bot, p.older
		shown.OnlyBots = shown.OnlyBots && (p.bot || runner.Gone)
		idle[key] = !p.connected || p.older && shown.Round == 0 // it has no warm-up
	}
	for _, k := range shown.Knocks {
		shown.Away[k.Key] = !o.presence(k.Key).connected
		idle[k.Key] = shown.Away[k.Key]
	}
	o.core.Hall().Attend(idle)
	r.update(func() { r.show(shown) })
}

// A presence is what is at the other end of a seat just now.
type presence struct {
	connected, bot bool
	older          bool // it has not said that it knows a warm-up and aids
}

func (o *organiser) presence(key seats.Key) presence {
	id, isPeer := peerOf(key)
	if !isPeer || key == o.me {
		return presence{connected: key == o.me || o.feeds.attended(key)}
	}
	p, connected := o.service.hub.Peer(id)
	return presence{connected: connected && o.entered[key], bot: p.Bot, older: !p.Features.Has(lobby.Lessons)}
}
