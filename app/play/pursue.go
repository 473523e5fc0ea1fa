package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

const (
	// patience is how long an address may stay unreachable before Pursue gives up.
	patience = 10 * time.Second
	// joinTimeout is how long a peer that is there may take to show it.
	joinTimeout = 5 * time.Second
)

// A pursuit is what Pursue has tried.
type pursuit struct {
	anyone   bool
	host     peer.ID // the one at the address
	tries    map[duel.Hash]int
	declined map[duel.Hash]bool
}

func (p *pursuit) wants(id peer.ID) bool { return p.anyone || id == p.host }

// offer returns the one to try next: of those tried least, the oldest whose host is not away.
func (p *pursuit) offer(s Snapshot) (best Player, found bool) {
	cost := func(host Player) int {
		if host.Away {
			return 2*p.tries[host.Offer.ID] + 1
		}
		return 2 * p.tries[host.Offer.ID]
	}
	for _, host := range s.Nearby {
		if host.Offer != nil && p.wants(host.ID) && !p.declined[host.Offer.ID] && (!found || cost(host) < cost(best)) {
			best, found = host, true
		}
	}
	return best, found
}

func (p *pursuit) challenge(s Snapshot) int {
	return slices.IndexFunc(s.Requests, func(q lobby.Request) bool { return q.Challenge && p.wants(q.From) })
}

func (p *pursuit) lost(s Snapshot) bool {
	_, here := s.Player(p.host)
	return !p.anyone && !here
}

// Pursue accepts the offer or challenge of the player at an address, or with no address
// the first one found. It returns once the player is in a duel, or the one at the address has declined.
func (a *Arena) Pursue(ctx context.Context, address lan.Address) error {
	p := &pursuit{anyone: address == "", tries: map[duel.Hash]int{}, declined: map[duel.Hash]bool{}}
	for {
		s, err := a.Await(ctx, func(s Snapshot) bool {
			_, offered := p.offer(s)
			return s.Table != nil || p.challenge(s) >= 0 || s.Joining == "" && (offered || p.lost(s))
		})
		if err != nil || s.Table != nil {
			return err
		}
		switch host, offered := p.offer(s); {
		case p.challenge(s) >= 0:
			err = closedOnly(a.Admit(s.Requests[p.challenge(s)]))
		case offered:
			err = a.try(ctx, p, host)
		default:
			err = a.reach(ctx, p, address)
		}
		if err != nil {
			return err
		}
	}
}

// closedOnly passes over an offer that is taken, or a request that is withdrawn: there may be another.
func closedOnly(err error) error {
	if errors.Is(err, ErrClosed) {
		return err
	}
	return nil
}

// try joins an offer, and waits for what comes of it. An error ends the pursuit.
func (a *Arena) try(ctx context.Context, p *pursuit, host Player) error {
	p.tries[host.Offer.ID]++
	if err := a.Join(host.ID, *host.Offer); err != nil {
		return closedOnly(err)
	}
	s, err := a.Await(ctx, func(s Snapshot) bool { return s.Joining == "" || p.challenge(s) >= 0 })
	if declined, ok := errors.AsType[*lobby.DeclinedError](s.Refusal); ok {
		p.declined[host.Offer.ID] = true
		if !p.anyone {
			return declined
		}
	}
	return err
}

// reach finds the pursuit's host at its address.
func (a *Arena) reach(ctx context.Context, p *pursuit, address lan.Address) (err error) {
	p.host, err = a.findSoon(ctx, address)
	if err == nil {
		a.awaitFor(ctx, joinTimeout, func(s Snapshot) bool { return !p.lost(s) })
	}
	return err
}

func (a *Arena) findSoon(ctx context.Context, address lan.Address) (peer.ID, error) {
	for start := a.config.Clock.Now(); ; {
		id, err := a.Find(ctx, address)
		if !errors.Is(err, lan.ErrUnreachable) || a.config.Clock.Now().Sub(start) > patience {
			return id, err
		}
		if err := a.pause(ctx, 250*time.Millisecond); err != nil {
			return "", err
		}
	}
}
