package lobby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/net/lobby"
)

// An entry is a line of the list: a heading, a player, or the two players of a duel.
type entry struct {
	heading    text.ID
	one, other play.Peer // as they last were
	height     float32
	offered    bool // it has shown an offer
	latch      kit.Latch[action]
}

func (e *entry) pair() bool { return e.other.ID != "" }

// A room is the players of one drawing, by their keys.
type room struct {
	players  map[peer.ID]play.Peer
	opponent map[peer.ID]bool // somebody says that they are playing this one
}

func roomOf(s *play.Snapshot) room {
	r := room{players: map[peer.ID]play.Peer{}, opponent: map[peer.ID]bool{}}
	for _, p := range s.Nearby {
		r.players[p.ID], r.opponent[p.Pairing.With] = p, true
	}
	if s.Dueling() {
		r.opponent[s.Table.Record.Game.Opponent.ID] = true
	}
	return r
}

// rival returns the other player of a duel that can be watched. Both must say so.
func (r room) rival(p play.Peer) (play.Peer, bool) {
	other := r.players[p.Pairing.With]
	mutual := other.ID != "" && other.ID != p.ID && other.Pairing.With == p.ID
	return other, mutual && p.Features.Has(lobby.Watching) && other.Features.Has(lobby.Watching)
}

// arrange lists the room: the offers by their age, so that a new one comes last, and the rest by name.
func (r room) arrange(nearby []play.Peer, filter string) []*entry {
	filter = strings.ToLower(string(lobby.CleanName(filter)))
	matches := func(p play.Peer) bool {
		return p.ID != "" && strings.Contains(strings.ToLower(string(p.Name)+" "+lobby.Tag(p.ID)), filter)
	}
	var racing, offering, here, playing, blocked []*entry
	for _, p := range nearby {
		e := &entry{one: p}
		if other, paired := r.rival(p); paired && !p.Invites() && !other.Invites() {
			e.other = other
		}
		filteredOut := filter != "" && !matches(e.one) && !matches(e.other)
		underRival := e.pair() && e.other.ID < p.ID // a duel is listed once
		switch {
		case filteredOut, underRival:
		case p.Blocked && !e.pair():
			blocked = append(blocked, e)
		case p.Offer != nil:
			offering = append(offering, e)
		case p.Organises() && !e.pair():
			racing = append(racing, e)
		case p.Status() == lobby.StatusPlaying:
			playing = append(playing, e)
		default:
			here = append(here, e)
		}
	}
	for _, entries := range [][]*entry{racing, here, playing, blocked} {
		slices.SortFunc(entries, func(a, b *entry) int {
			byName := cmp.Compare(strings.ToLower(string(a.one.Name)), strings.ToLower(string(b.one.Name)))
			return cmp.Or(byName, b.one.Score.Duels-a.one.Score.Duels, cmp.Compare(a.one.ID, b.one.ID))
		})
	}
	return slices.Concat(
		section("room.offering", offering),
		section("room.racing", racing),
		section("room.here", here),
		section("room.playing", playing),
		section("room.blocked", blocked),
	)
}

func section(heading text.ID, entries []*entry) []*entry {
	if len(entries) == 0 {
		return nil
	}
	return append([]*entry{{heading: heading}}, entries...)
}

// hold keeps every entry in its place, and adds at the end those that are new.
func hold(held, fresh []*entry) []*entry {
	const arrived text.ID = "room.arrived"
	listed := func(one, other peer.ID) bool {
		return slices.ContainsFunc(held, func(old *entry) bool { return old.one.ID == one && old.other.ID == other })
	}
	for _, e := range fresh {
		switch { // where one player of a duel has a row, the other needs their own
		case e.pair() && listed(e.one.ID, ""):
			e = &entry{one: e.other}
		case e.pair() && listed(e.other.ID, ""):
			e = &entry{one: e.one}
		}
		if e.heading != "" || listed(e.one.ID, e.other.ID) {
			continue
		}
		if !slices.ContainsFunc(held, func(old *entry) bool { return old.heading == arrived }) {
			held = append(held, &entry{heading: arrived})
		}
		held = append(held, e)
	}
	return held
}
