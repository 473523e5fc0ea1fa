package racing

import (
	"errors"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/race"
)

// tell gives some players their own sight of the race.
func (o *organiser) tell(keys []race.Key) {
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	o.feeds.post(o.core, browsersAmong(keys))
	for _, key := range keys {
		if id, isPeer := peerOf(key); isPeer {
			sight, refusal := o.core.Sight(key)
			o.tellPeer(id, sight, refusal)
		}
	}
}

func browsersAmong(keys []race.Key) (browsers []race.Key) {
	for _, key := range keys {
		if _, isPeer := peerOf(key); !isPeer {
			browsers = append(browsers, key)
		}
	}
	return browsers
}

func (o *organiser) tellPeer(id peer.ID, sight race.Sight, refusal error) {
	key := PeerKey(id)
	if refusal != nil {
		if errors.Is(refusal, race.ErrRemoved) {
			o.service.send(id, race.Message{ID: o.id, Refusal: race.ErrRemoved})
		}
		return
	}
	for number := o.told[key] + 1; number < sight.Round.Number; number++ {
		o.service.send(id, race.Message{ID: o.id, Past: new(o.core.Round(key, number))})
	}
	o.told[key] = sight.Round.Number
	if sight.Phase.InRound() {
		o.told[key]--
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
		Away:     map[race.Key]bool{},
		Record:   o.results,
		OnlyBots: true,
	}
	for _, runner := range shown.Runners {
		present, bot := o.presence(runner.Key)
		shown.Away[runner.Key] = !present
		shown.OnlyBots = shown.OnlyBots && (bot || runner.Gone)
	}
	r.update(func() { r.show(shown) })
}

// presence reports whether a seat has a connection just now, and whether a bot is at the other end.
func (o *organiser) presence(key race.Key) (present, bot bool) {
	id, isPeer := peerOf(key)
	if !isPeer {
		return o.feeds.attended(key), false
	}
	p, connected := o.service.hub.Peer(id)
	return connected || key == o.me, p.Bot
}
