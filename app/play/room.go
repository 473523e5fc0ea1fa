package play

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// ErrNoAnswer says that a host did not answer an Accept.
var ErrNoAnswer = lobby.ErrNoAnswer

// A Role is who is behind an Arena.
type Role int

// The roles.
const (
	AsPerson   Role = iota
	AsBot           // it is labelled as one
	AsOnlooker      // it watches or reads the ladder, and cannot be challenged
	asComputer      // the opponent at the end of a pipe, which does nothing but duel
)

// introduce puts my role and settings into my hello. The caller holds mu.
func (a *Arena) introduce() {
	set := a.config.Profile.Settings()
	traits := lobby.Traits{Bot: a.config.Role == AsBot, Private: set.Private, Unrated: set.Unrated, Daily: a.daily}
	switch a.config.Role {
	case asComputer:
		a.room.Introduce(lobby.Features{}, lobby.Traits{Private: true})
	case AsOnlooker:
		a.room.Introduce(lobby.FeaturesOf(lobby.Cards), traits)
	default:
		a.room.Introduce(lobby.FeaturesOf(lobby.Challenges, lobby.Phrases, lobby.Watching, lobby.Cards, lobby.Races, lobby.Veils), traits)
	}
	if a.unrated != set.Unrated {
		a.unrated = set.Unrated
		for id, c := range a.contacts {
			a.proposeUnsigned(id)
			a.deal(id, c.trade)
		}
	}
}

// Introduce tells the room what the profile's settings now say of me. Call it when they change, and when a daily is solved.
func (a *Arena) Introduce(today solo.Day) error {
	var (
		daily lobby.Daily
		g     store.Game
		err   error
	)
	if a.config.Profile.Settings().ShareDaily {
		g, err = a.config.Profile.Game(store.DayID(today))
	}
	if errors.Is(err, store.ErrNoGame) {
		err = nil
	}
	if err == nil && g.Result == board.Win {
		daily = lobby.Daily{Day: today, Guesses: len(g.Guesses), Easy: g.Rules.Format == solo.Easy}
	}
	return errors.Join(err, a.do(func() error {
		a.daily = daily
		a.introduce()
		return nil
	}))
}

// Touch says that the player has just used the window. It is cheap enough for every move of the pointer.
func (a *Arena) Touch() {
	a.mu.Lock()
	a.attended = true
	back := a.room.Touch(a.config.Clock.Now().Up)
	a.mu.Unlock()
	if back {
		a.update(func() {})
	}
}

// Face says whether the window shows the lobby.
func (a *Arena) Face(atLobby bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.atLobby = atLobby
	a.room.Face(atLobby)
}

// Rename changes the player's name, for good.
func (a *Arena) Rename(name lobby.Name) error {
	err := a.do(func() error {
		a.name = name
		a.room.Rename(name)
		return nil
	})
	if err != nil {
		return err
	}
	return a.config.Profile.Set(func(s *store.Settings) { s.Name, s.PlayedAs = name, "" })
}

// Host makes an offer that admits its first guest at once.
func (a *Arena) Host(terms match.Terms) error {
	return a.moveOn(func() error { return a.room.Host(terms) })
}

// HostAsking makes an offer that does so only while the player is using the lobby.
// Otherwise the guest waits among the Requests.
func (a *Arena) HostAsking(terms match.Terms) error {
	return a.moveOn(func() error { return a.room.HostAsking(terms) })
}

// Cancel withdraws my offer and my bid.
func (a *Arena) Cancel() { a.update(func() { a.room.Cancel() }) }

// Join accepts an offer. The duel, or the refusal, shows in a later Snapshot.
func (a *Arena) Join(host peer.ID, offer lobby.Offer) error {
	return a.moveOn(func() error { return a.room.Join(host, offer) })
}

// Challenge asks one player for a duel. The duel, or the refusal, shows in a later Snapshot.
func (a *Arena) Challenge(to peer.ID, terms match.Terms) error {
	return a.moveOn(func() error { return a.room.Challenge(to, terms) })
}

// Admit starts the duel that a request asks for.
func (a *Arena) Admit(q lobby.Request) error {
	return a.moveOn(func() error { return a.room.Admit(q) })
}

// Decline turns down a player's request, or forgets one that was missed.
func (a *Arena) Decline(from peer.ID, reason lobby.Reason) {
	a.update(func() { a.room.Decline(from, reason) })
}

// Block keeps a player away from me and off my ladder for good, and my doings from them; or undoes that.
// If it cannot be saved, it still holds until the program ends.
func (a *Arena) Block(who store.Block, blocked bool) error {
	err := a.do(func() error {
		a.blocks = withOrWithout(a.blocks, who, blocked)
		a.room.Block(who.ID, blocked)
		if p, here := a.room.Peer(who.ID); here {
			a.tellOfRace(p)
			a.deal(p.ID, a.contacts[p.ID].trade)
		}
		if v := a.gallery.viewers[who.ID]; v != nil && blocked {
			a.watchedBy(who.ID, v.Watch) // which refuses it now
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer a.update(func() { a.ladderVersion++ })
	return a.config.Profile.SetBlock(who, blocked)
}

// Leave goes back to the lobby from a duel that has ended.
func (a *Arena) Leave() error { return a.moveOn(func() error { return a.room.Leave() }) }

// Wish offers, accepts, declines or withdraws a rematch.
func (a *Arena) Wish(wish lobby.Wish) { a.update(func() { a.room.Wish(wish) }) }

// Say sends a phrase to my opponent.
func (a *Arena) Say(p lobby.Phrase) error { return a.do(func() error { return a.room.Say(p) }) }

// moveOn is do for a change after which the last refusal is no longer news.
func (a *Arena) moveOn(change func() error) error {
	return a.do(func() error {
		err := change()
		if err == nil {
			a.refusal = nil
		}
		return err
	})
}

// attendToRoom sets the timer for the room's next deadline. The caller holds mu.
func (a *Arena) attendToRoom(now duel.Instant) {
	next := a.room.Deadline()
	if next == a.roomDue {
		return
	}
	a.stopRoomTimer()
	a.roomDue = next
	if next > 0 {
		a.stopRoomTimer = a.config.Clock.After(next-now.Up, func() { a.update(func() { a.roomDue = 0 }) })
	}
}
