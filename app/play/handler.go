package play

import (
	"errors"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A chore is a frame that costs more than its size: a new name or offer, which
// is drawn, or a word on an old duel, which is read from the disk.
const (
	choresPerSecond, choreBurst = 20, 500
	// maxSettled is how many old duels are brought up at one meeting.
	maxSettled = 20
)

var errChores = errors.New("too many offers, or words on old duels")

// A visitor is a connected peer.
type visitor struct {
	route  lan.Route
	chores *rate.Limiter
	score  *store.Score // read when it is first shown
}

// handler is the Arena as the network calls it.
type handler struct{ *Arena }

func (a handler) Connected(id peer.ID, route lan.Route) {
	_ = a.do(func() error {
		if a.visitors[id] == nil {
			a.visitors[id] = &visitor{chores: rate.NewLimiter(choresPerSecond, choreBurst)}
		}
		a.visitors[id].route = route
		a.room.Connected(id)
		return nil
	})
	_ = a.do(func() error {
		if s := a.seat; s != nil && s.record.Game.Opponent.ID == id {
			s.record.Route = route
			return errors.Join(a.step(s, duel.Link{Up: true}), a.step(s, duel.Hail{}), a.settleWith(id))
		}
		return a.settleWith(id)
	})
}

// settleWith brings up the old duels that I have not settled with a peer.
func (a handler) settleWith(id peer.ID) error {
	open, err := a.config.Profile.OpenDuels()
	open = slices.DeleteFunc(open, func(d store.OpenDuel) bool {
		return d.Opponent != id || a.seat != nil && d.ID == a.seat.record.Game.ID
	})
	for _, d := range open[:min(len(open), maxSettled)] {
		if s, err := a.load(d.ID); err == nil {
			_ = a.step(s, duel.Hail{}) // a Hail is never refused
		}
	}
	return err
}

func (a handler) Gone(id peer.ID) {
	_ = a.do(func() error {
		delete(a.visitors, id)
		a.room.Gone(id)
		return nil
	})
}

func (a handler) Changed(status lan.Status) {
	_ = a.do(func() error {
		if a.status = status; a.seat == nil {
			return nil
		}
		return a.step(a.seat, duel.Link{Up: status.Holds(a.seat.record.Route)})
	})
}

func (a handler) Received(from peer.ID, f lan.Frame) error {
	if f == (lan.Frame{}) {
		return nil
	}
	return a.do(func() error {
		s := a.seat
		if s != nil && s.record.Game.Opponent.ID != from {
			s = nil // nobody but my opponent can touch my duel
		}
		switch {
		case f.Duel != nil && s != nil && f.Duel.Duel == s.view.ID:
			return a.step(s, *f.Duel)
		case f.Unknown != nil && s != nil && *f.Unknown == s.view.ID:
			return a.step(s, duel.Unknown{})
		case (f.Duel != nil || f.Unknown != nil || f.Hello != nil) && !a.visitors[from].chores.Allow():
			return errChores
		case f.Duel != nil:
			return a.settle(from, *f.Duel)
		case f.Unknown != nil:
			return a.abandon(from, *f.Unknown)
		}
		err := a.room.Receive(from, f.Message)
		if errors.Is(err, lobby.ErrTaken) {
			a.refusal, err = err, nil
		}
		return err
	})
}

// settle takes a message about a duel other than the one that I am playing.
func (a handler) settle(from peer.ID, m duel.Message) error {
	s, err := a.load(store.GameID(m.Duel.String()))
	switch {
	case err == nil && s.record.Game.Opponent.ID == from:
		return a.step(s, m)
	case errors.As(err, new(*store.Error)) && !errors.Is(err, store.ErrNoGame):
		// It may well be there. Saying otherwise would end it for good.
	case !a.room.Awaits(from):
		a.send(from, lan.Frame{Unknown: &m.Duel})
	}
	return nil
}

// abandon stops bringing up an old duel that its opponent has no record of.
func (a handler) abandon(from peer.ID, id duel.Hash) error {
	if s, err := a.load(store.GameID(id.String())); err == nil && s.record.Game.Opponent.ID == from && !s.record.Settled {
		return a.step(s, duel.Unknown{})
	}
	return nil
}
