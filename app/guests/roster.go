package guests

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/web"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// gatherFor is how long the roster may lag, so that a room that joins at once is shown a few times.
const gatherFor = 200 * time.Millisecond

// A roster is whom guests may play. All of them share one, and it never changes.
type roster struct {
	terms      match.Terms
	hostName   lobby.Name
	tournament tournament.Plan // the host's, if it has one open
	entries    []entry
}

// A place says where the player of an entry is.
type place int

const (
	atHost place = iota
	atPhone
	onNetwork
)

// An entry is one player of a roster.
type entry struct {
	id     peer.ID
	name   lobby.Name // with a tag, if another's looks like it
	place  place
	busy   bool
	terms  match.Terms
	length match.Length
	// These are the same on every page, so they are made once.
	person web.Person
	target web.Target

	addr netip.AddrPort // of one on the network, who has an offer that anyone there may take
}

func (r *roster) equal(other *roster) bool {
	sameHost := r.hostName == other.hostName && r.tournament == other.tournament
	return sameHost && r.terms == other.terms && slices.Equal(r.entries, other.entries)
}

// nameOf returns a player's name as the roster has it, or else the one given.
func (r *roster) nameOf(id peer.ID, name lobby.Name) lobby.Name {
	if i := slices.IndexFunc(r.entries, func(e entry) bool { return e.id == id }); i >= 0 {
		return r.entries[i].name
	}
	return name
}

func byName(a lobby.Name, aID peer.ID, b lobby.Name, bID peer.ID) int {
	return cmp.Or(cmp.Compare(strings.ToLower(string(a)), strings.ToLower(string(b))), cmp.Compare(aID, bID))
}

func (s *Service) currentRoster() *roster {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.roster
}

// keepRoster follows the host's hub, which publishes the guests' changes too, until the context ends.
func (s *Service) keepRoster(ctx context.Context, stale <-chan struct{}) {
	for {
		select {
		case <-stale:
			stale = s.refreshRoster()
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(gatherFor): // this spares the phones, and is no time of the game's
		case <-ctx.Done():
		}
	}
}

// refreshRoster makes the roster anew, and tells the guests who look at it if it has changed.
func (s *Service) refreshRoster() (stale <-chan struct{}) {
	host := s.host.Snapshot()
	s.mu.Lock()
	terms := s.terms
	s.mu.Unlock()
	fresh := newRoster(host, s.Snapshot().Guests, terms)
	if fresh.tournament = s.config.Tournament(); fresh.tournament.Title != "" {
		fresh.entries = nil // everyone is in that
	}
	if fresh.equal(s.currentRoster()) {
		return host.Stale
	}
	s.mu.Lock()
	close(s.doorChanged)
	s.roster, s.doorChanged = fresh, make(chan struct{})
	s.mu.Unlock()
	for _, g := range s.running() {
		if _, atTable := g.Hub.Table(); !atTable {
			g.Hub.Publish()
		}
	}
	return host.Stale
}

func newRoster(host hub.Snapshot, guests []Guest, terms match.Terms) *roster {
	r := &roster{terms: terms, hostName: host.Name}
	if host.Features.Has(lobby.Challenges) {
		e := entry{id: host.Me, name: host.Name, place: atHost, busy: host.Claim != hub.Free, terms: terms}
		if host.Offer != nil {
			e.terms, e.length = host.Offer.Terms, host.Offer.Length
		}
		r.entries = append(r.entries, e)
	}
	for _, g := range guests {
		if g.Present {
			r.entries = append(r.entries, entry{id: g.ID, name: g.Name, place: atPhone, busy: g.Dueling, terms: terms})
		}
	}
	for _, p := range host.Peers {
		if p.Offer != nil && p.Route.Addr.IsValid() {
			r.entries = append(r.entries, entry{
				id: p.ID, name: p.Name, place: onNetwork, terms: p.Offer.Terms, length: p.Offer.Length,
				addr: p.Route.Addr,
			})
		}
	}
	r.tagNamesakes()
	for i, e := range r.entries {
		r.entries[i].person = web.PersonOf(e.name, e.id)
		r.entries[i].target = targetOf(e.id.String()+string(e.length), e.terms)
	}
	return r
}

func (r *roster) tagNamesakes() {
	names := make([]lobby.Named, len(r.entries))
	for i, e := range r.entries {
		names[i] = lobby.Named{ID: e.id, Name: e.name}
	}
	roll := lobby.NewRoll(names)
	for i, e := range r.entries {
		if roll.HasNamesake(e.id, e.name) {
			r.entries[i].name += lobby.Name(" " + roll.Tag(e.id))
		}
	}
}
