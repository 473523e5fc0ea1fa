// Package meeting gets a player an opponent or a race with nobody at the controls, as a command line asks.
package meeting

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

const (
	// patience is how long an address may stay unreachable before it is given up.
	patience = 10 * time.Second
	// helloWait is how long a peer that is there may take to show it.
	helloWait = 5 * time.Second
)

// A quarry is the player at an address, or with no address anyone.
type quarry struct {
	hub     *hub.Hub
	address lan.Address
	id      peer.ID // once it has been reached
}

func (q *quarry) anyone() bool { return q.address == "" }

func (q *quarry) is(id peer.ID) bool { return q.anyone() || id == q.id }

func (q *quarry) lost(s hub.Snapshot) bool {
	_, here := s.Peer(q.id)
	return !q.anyone() && !here
}

// reach finds the player at the address, and waits a moment for their hello.
func (q *quarry) reach(ctx context.Context) (err error) {
	q.id, err = Find(ctx, q.hub, q.address)
	if err == nil {
		hub.AwaitFor(ctx, q.hub, helloWait, q.hub.Snapshot, func(s hub.Snapshot) bool { return !q.lost(s) })
	}
	return err
}

// Find connects to whoever is at an address, and keeps trying for a while if nobody is.
func Find(ctx context.Context, h *hub.Hub, address lan.Address) (peer.ID, error) {
	for start := h.Clock.Now(); ; {
		id, err := h.Find(ctx, address)
		if !errors.Is(err, lan.ErrUnreachable) || h.Clock.Now().Sub(start) > patience {
			return id, err
		}
		if err := clock.Pause(ctx, h.Clock, 250*time.Millisecond); err != nil {
			return "", err
		}
	}
}

// A pursuit is what Pursue has tried.
type pursuit struct {
	quarry
	tries    map[duel.Hash]int
	declined map[duel.Hash]bool
}

// offer returns the one to try next: of those tried least, the oldest whose host is not away.
func (p *pursuit) offer(s hub.Snapshot) (best hub.Peer, found bool) {
	cost := func(host hub.Peer) int {
		if host.Away {
			return 2*p.tries[host.Offer.ID] + 1
		}
		return 2 * p.tries[host.Offer.ID]
	}
	for _, host := range s.Peers {
		open := host.Offer != nil && p.is(host.ID) && !p.declined[host.Offer.ID] && !host.Route.ToComputer()
		if open && (!found || cost(host) < cost(best)) {
			best, found = host, true
		}
	}
	return best, found
}

func (p *pursuit) challenge(s hub.Snapshot) (q lobby.Request, found bool) {
	i := slices.IndexFunc(s.Requests, func(q lobby.Request) bool { return q.Challenge && p.is(q.From) })
	if i < 0 {
		return lobby.Request{}, false
	}
	return s.Requests[i], true
}

// due reports whether there is anything to do.
func (p *pursuit) due(s hub.Snapshot) bool {
	_, offered := p.offer(s)
	_, challenged := p.challenge(s)
	prospect := challenged || s.Bid.To == "" && (offered || p.lost(s))
	return s.AtTable != nil || prospect && !held(s)
}

// held reports whether the player is claimed for just a moment, as a key is changed or the computer is
// started. A meeting waits for that, where a race or a tournament ends it.
func held(s hub.Snapshot) bool { return s.Claim == hub.Dueling || s.Claim == hub.ChangingKey }

// Pursue accepts the offer or challenge of the player at an address, or with no address
// the first one found. It returns once the player is in a duel, or the one at the address has declined.
func Pursue(ctx context.Context, h *hub.Hub, address lan.Address) error {
	p := &pursuit{quarry: quarry{hub: h, address: address}, tries: map[duel.Hash]int{}, declined: map[duel.Hash]bool{}}
	for {
		s, err := hub.Await(ctx, h, h.Snapshot, p.due)
		if err != nil || s.AtTable != nil {
			return err
		}
		if q, challenged := p.challenge(s); challenged {
			err = h.Admit(q)
		} else if host, offered := p.offer(s); offered {
			err = p.try(ctx, host)
		} else {
			err = p.reach(ctx)
		}
		if err != nil && !Overtaken(err) {
			return err
		}
	}
}

// Overtaken reports whether a move in the lobby failed only as the room had changed: the offer was
// taken, the request was withdrawn, another duel has begun, or the key is being changed.
func Overtaken(err error) bool {
	causes := []error{lobby.ErrTaken, lobby.ErrWithdrawn, lobby.ErrBusy, hub.ErrChangingKey}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}

// try joins an offer, and waits for what comes of it.
func (p *pursuit) try(ctx context.Context, host hub.Peer) error {
	p.tries[host.Offer.ID]++
	if err := p.hub.Join(host.ID, *host.Offer); err != nil {
		return err
	}
	s, err := hub.Await(ctx, p.hub, p.hub.Snapshot, func(s hub.Snapshot) bool {
		_, challenged := p.challenge(s)
		return s.Bid.To == "" || challenged
	})
	if declined, ok := errors.AsType[*lobby.DeclinedError](s.Refusal); ok {
		p.declined[host.Offer.ID] = true
		if !p.anyone() {
			return declined
		}
	}
	return err
}
