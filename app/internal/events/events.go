// Package events is what races and tournaments share around their cores: their spans of time, how the room hears
// of them, and how a player asks for a seat.
package events

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/text"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

const (
	// AbandonedAfter is how long a record may lie untouched, and still be taken up at a start.
	AbandonedAfter = 2 * time.Hour
	// AskEvery is how often a player repeats what the organiser has not answered, and looks for whoever is missing.
	AskEvery = time.Second
	// TouchEvery is how often a record in which nothing changes is saved, so that it does not look Abandoned.
	TouchEvery = 5 * time.Minute
	// LingersFor is how long the players may need an organiser after the end.
	LingersFor = 5 * time.Second
	// LingersAtMost is the same, while a phone has yet to hear of the end.
	LingersAtMost = 2 * time.Minute
)

// Abandoned reports whether an event, a seat or the web port has lain too long to go on by itself at a start.
func Abandoned(h *hub.Hub, touched time.Time) bool {
	return h.Clock.Now().Wall.Sub(touched).Abs() > AbandonedAfter
}

// Joining returns a peer's request for a seat, or my own. It fails for one that has overtaken the hello
// that names the player, who will ask again.
func Joining(h *hub.Hub, id peer.ID, feature lobby.Feature, texts *text.Catalog) (join seats.Event, ok bool) {
	p, _ := h.Peer(id)
	alias := lobby.Name(texts.NewName(fresh.Random()))
	// Its key is its way back to its seat.
	join = seats.Event{
		Kind: seats.Joins, Key: seats.KeyOf(id), Name: p.Name, Alias: alias, From: p.Origin(), Anew: true,
	}
	if id == h.Me() {
		join.On, join.From = true, seats.Origin{Machine: id.String()}
		h.Read(func(room *lobby.Room) { join.Name = room.Name() })
	}
	if join.Name == "" {
		join.Name = alias
	}
	return join, join.On || p.Features.Has(feature)
}
