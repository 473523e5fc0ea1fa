package ladder

import (
	"errors"
	"testing"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"

	"github.com/libp2p/go-libp2p/core/peer"
)

func TestCardsPastTheirRateAreRefused(t *testing.T) {
	var players [2]*Service
	for i := range players {
		profile := storetest.Profile(t)
		h := hubtest.New(t, profile, clocktest.New()) // it stands still, so no card is earned back
		players[i] = New(h, duels.New(h, duels.Config{Store: profile}), profile)
		storetest.Check(t, h.Introduce(lobby.Traits{}))
	}
	me, other := players[match.Host], players[match.Guest].hub
	storetest.Check(t, other.Connect()) // a pipe would have no machine, and so no rating
	at := hubtest.Await(t, other, other.Network, func(s lan.Status) bool { return len(s.Addrs) > 0 }).Addrs[0]
	_, err := me.hub.Find(t.Context(), lan.Address(at.String()))
	storetest.Check(t, err)
	hubtest.Await(t, me.hub, me.hub.Peers, func(peers []hub.Peer) bool { return len(peers) > 0 })
	hubtest.Heard(t, other, me.hub)
	card := duel.Card{Duel: duel.Hash{1}, Players: [2]peer.ID{me.hub.Me(), other.Me()}, Rules: board.Classic, Date: "2026-01-01"}
	for _, side := range match.Sides {
		card, _ = card.SignedAs(side, players[side].hub.Key())
	}
	for range cardBurst {
		storetest.Check(t, me.takeCard(other.Me(), card))
	}
	refusal := me.takeCard(other.Me(), card)
	me.Flush()
	if results, err := me.profile.Results(); !errors.Is(refusal, errCards) || len(results) != 1 {
		t.Errorf("got %v, with %v, %v", refusal, results, err)
	}
}
