package play

import (
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// joinTimeout is how long a host may take to answer an Accept.
const joinTimeout = 5 * time.Second

// ErrNoAnswer says that a host did not answer an Accept.
var ErrNoAnswer = errors.New("the host does not answer")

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
	return a.config.Profile.Set(func(s *store.Settings) { s.Name = name })
}

// Host makes an offer.
func (a *Arena) Host(terms match.Terms) error {
	return a.moveOn(func() error { return a.room.Host(terms) })
}

// Cancel withdraws my offer.
func (a *Arena) Cancel() { a.update(func() { a.room.Cancel() }) }

// Join accepts an offer. The duel, or the refusal, shows in a later Snapshot.
func (a *Arena) Join(host peer.ID, offer lobby.Offer) error {
	return a.moveOn(func() error {
		if err := a.room.Join(host, offer); err != nil {
			return err
		}
		a.stopJoinWait()
		a.stopJoinWait = a.config.Clock.After(joinTimeout, a.giveUpJoin)
		return nil
	})
}

func (a *Arena) giveUpJoin() {
	a.update(func() {
		if a.room.Joining() != "" {
			a.room.Cancel()
			a.refusal = ErrNoAnswer
		}
	})
}

// Leave goes back to the lobby from a duel that has ended.
func (a *Arena) Leave() error { return a.moveOn(func() error { return a.room.Leave() }) }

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

// Wish offers, accepts or declines a rematch.
func (a *Arena) Wish(wish lobby.Wish) { a.update(func() { a.room.Wish(wish) }) }

// Ready commits to my secret.
func (a *Arena) Ready(secret board.Code) error {
	return a.move(duel.Ready{Secret: secret, Salt: freshHash()})
}

// Guess tries a code.
func (a *Arena) Guess(code board.Code) error { return a.move(duel.Guess{Code: code}) }

// Resign gives the duel up.
func (a *Arena) Resign() error { return a.move(duel.Resign{}) }

// Note replaces my notes on the duel.
func (a *Arena) Note(notes notepad.Pad) error {
	return a.atTable(func(s *session) error { return s.note(notes) })
}

func (a *Arena) move(in duel.Input) error {
	return a.atTable(func(s *session) error { return s.play(in) })
}
