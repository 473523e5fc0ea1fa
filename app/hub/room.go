package hub

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// Introduce sets what my hello says of me, beside the features of the services.
func (h *Hub) Introduce(traits lobby.Traits) error {
	return h.Change(func(room *lobby.Room) error {
		room.Introduce(lobby.FeaturesOf(h.features...), traits)
		return nil
	})
}

// Rename changes my name for this run.
func (h *Hub) Rename(name lobby.Name) error {
	return h.Change(func(room *lobby.Room) error {
		room.Rename(name)
		return nil
	})
}

// Block keeps a player away from me for this run, and my doings from them; or undoes that.
func (h *Hub) Block(who store.Block, blocked bool) error {
	err := h.Change(func(room *lobby.Room) error {
		h.blocks = who.InList(h.blocks, blocked)
		room.Block(who.ID, blocked)
		return nil
	})
	if err == nil {
		h.peerChanged(who.ID)
	}
	return err
}

// Touch says that the player has just used the window. It is cheap enough for every move of the pointer.
func (h *Hub) Touch() {
	h.mu.Lock()
	back := h.room.Touch(h.Clock.Now().Up)
	h.mu.Unlock()
	if back {
		h.update(func(*lobby.Room) {})
	}
}

// Face says whether the window shows the lobby.
func (h *Hub) Face(atLobby bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.room.Face(atLobby)
}

// Host offers a single duel, in place of any offer that I had.
func (h *Hub) Host(terms match.Terms, admission lobby.Admission) error {
	return h.HostMatch(terms, match.Single, admission)
}

// HostMatch offers duels of any length.
func (h *Hub) HostMatch(terms match.Terms, length match.Length, admission lobby.Admission) error {
	return h.arrange(func(room *lobby.Room) error { return room.Host(terms, length, admission) })
}

// Join accepts an offer. The duel, or the refusal, shows in a later Snapshot.
func (h *Hub) Join(host peer.ID, offer lobby.Offer) error {
	return h.arrange(func(room *lobby.Room) error { return room.Join(host, offer) })
}

// Challenge asks one player for a duel. The duel, or the refusal, shows in a later Snapshot.
func (h *Hub) Challenge(to peer.ID, terms match.Terms) error {
	return h.ChallengeToMatch(to, terms, match.Single)
}

// ChallengeToMatch asks one player for duels of any length.
func (h *Hub) ChallengeToMatch(to peer.ID, terms match.Terms, length match.Length) error {
	return h.arrange(func(room *lobby.Room) error { return room.Challenge(to, terms, length) })
}

// Appoint has me sit down to a tournament's duel once its other player is there, or with the zero Pact to none.
func (h *Hub) Appoint(pact duel.Pact, opponent lobby.Name) {
	h.update(func(room *lobby.Room) { room.Appoint(pact, opponent) })
}

// Admit starts the duel that a request asks for.
func (h *Hub) Admit(q lobby.Request) error {
	return h.arrange(func(room *lobby.Room) error { return room.Admit(q) })
}

// Cancel withdraws my offer and my bid.
func (h *Hub) Cancel() { h.update((*lobby.Room).Cancel) }

// Decline turns down a player's request, or forgets one that was missed.
func (h *Hub) Decline(from peer.ID, reason lobby.Reason) {
	h.update(func(room *lobby.Room) { room.Decline(from, reason) })
}

// Leave goes back to the lobby from a duel that has ended.
func (h *Hub) Leave() error {
	return h.Change(func(room *lobby.Room) error {
		err := room.Leave()
		if err == nil {
			h.refusal = nil
		}
		return err
	})
}

// Wish offers, accepts, declines or withdraws a rematch.
func (h *Hub) Wish(wish lobby.Wish) { h.update(func(room *lobby.Room) { room.Wish(wish) }) }

// Say sends a phrase to my opponent.
func (h *Hub) Say(p lobby.Phrase) error {
	return h.Change(func(room *lobby.Room) error { return room.Say(p) })
}
