package lobby

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/internal/tagged"
)

// maxVeiled is how many blocked players a Veil holds, which keeps a hello inside its frame.
const maxVeiled = 256

// A Veil asks my opponent to keep our duel from the players whom I have blocked. It is a mark
// for each, with spaces between. A mark names nobody to a reader who does not have the key already.
type Veil string

func markOf(blocker, blocked peer.ID) string {
	sum := tagged.Sum("veil", blocker.String(), blocked.String())
	return hex.EncodeToString(sum[:8])
}

// veilOf returns what I ask of an opponent. If it could not keep to that, the duel must be private.
func (r *Roster) veilOf(me peer.ID, p *Peer) (veil Veil, private bool) {
	var marks []string
	for id := range r.blocked {
		if id != p.ID {
			marks = append(marks, markOf(me, id))
		}
	}
	slices.Sort(marks)
	switch {
	case len(marks) == 0, p.greeted && !p.Features.Has(Watching): // it shows no duel to anyone
		return "", false
	case len(marks) > maxVeiled, !p.Features.Has(Veils):
		return "", true
	}
	return Veil(strings.Join(marks, " ")), false
}

// confide gives my Veil to a player with whom I may be about to sit down. It goes before
// the message that could start the duel, since their room announces the pairing at once.
func (r *Room) confide(id peer.ID) {
	if p := r.peers[id]; p != nil && !p.confided {
		p.confided = true
		r.repeatVeil(p)
	}
}

func (r *Room) repeatVeil(p *Peer) {
	if veil, private := r.veilOf(r.me, p); p.confided && (veil != "" || private) {
		r.greet(p)
	}
}

// Hides reports whether my duel is kept from a player, whom I or my opponent shuns.
func (r *Room) Hides(id peer.ID) bool {
	t := r.table
	veiled := func(id peer.ID) bool { return strings.Contains(string(t.veil), markOf(t.opponent, id)) }
	return r.Shuns(id) || t != nil && t.veil != "" && r.anyBeside(id, veiled)
}
