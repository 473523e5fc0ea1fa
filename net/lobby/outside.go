package lobby

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
)

// ConnectedOutside is Connected for a peer who came by an invitation. It can be my
// opponent and nothing else: it is told nothing of the room, and the room nothing of it.
func (r *Room) ConnectedOutside(id peer.ID) { r.connected(id, true) }

// outward is as much of a hello as passes to or from a peer outside.
func (h Hello) outward() Hello {
	features := slices.DeleteFunc([]Feature{Challenges, Phrases}, func(f Feature) bool { return !h.Features.Has(f) })
	return Hello{Name: h.Name, Features: FeaturesOf(features...), Traits: Traits{Bot: h.Bot, Private: true, Unrated: true}}
}

// An expectation is the challenge that my invitation has asked for.
type expectation struct {
	guest peer.ID
	terms match.Terms
}

// Expect names the guest of my invitation, or with "" nobody. Its challenge on these terms is
// admitted as a guest of HostAsking is, and no other challenge from outside is heard.
func (r *Room) Expect(guest peer.ID, terms match.Terms) { r.expected = expectation{guest, terms} }

func (r *Room) expects(q Request) bool { return r.expected == expectation{q.From, q.Terms} }
