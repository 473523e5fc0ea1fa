package hub

import (
	"context"
	"errors"
	"slices"
	"sync"

	"bullpen/net/lobby"
)

// A Claim is what the player is doing. The lobby's status, who may ring, and whether an import may
// run all follow from it.
type Claim string

// The claims. A duel's lasts from the room's agreement to its end. A service takes any other.
const (
	Free        Claim = ""
	Dueling     Claim = "duel"
	Racing      Claim = "race"
	Competing   Claim = "tournament"
	ChangingKey Claim = "key"
)

// The refusals of a player who is claimed. A duel's is lobby.ErrBusy.
var (
	ErrRacing      = errors.New("a race is under way")
	ErrCompeting   = errors.New("a tournament is under way")
	ErrChangingKey = errors.New("the player's key is being changed")
)

// ErrGuestsDueling refuses what would stop the duels of the player's guests.
var ErrGuestsDueling = errors.New("guests are dueling")

var refusals = map[Claim]error{
	Dueling: lobby.ErrBusy, Racing: ErrRacing, Competing: ErrCompeting, ChangingKey: ErrChangingKey,
}

// Refusal returns why a player with the claim can begin nothing else, or nil for one who is free.
func (c Claim) Refusal() error { return refusals[c] }

// claims are those that services hold. Only Reclaim can make that more than one.
type claims struct {
	held     []Claim
	yielding []context.CancelFunc // the work that stops at the next claim
}

func (c *claims) interrupt() {
	for _, cancel := range c.yielding {
		cancel()
	}
	c.yielding = nil
}

// claim returns what the player is doing. The caller holds mu.
func (h *Hub) claim() Claim {
	if table, present := h.room.Table(); present && !table.Over {
		return Dueling
	}
	if len(h.claims.held) > 0 {
		return h.claims.held[0]
	}
	return Free
}

// Claimed returns what the player is doing.
func (h *Hub) Claimed() Claim {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.claim()
}

// Claim takes the player until release is called: it leaves a duel that has ended, and withdraws
// every offer and bid. It is refused while something else has the player.
func (h *Hub) Claim(c Claim) (release func(), err error) {
	err = h.Change(func(room *lobby.Room) error {
		if err := h.claim().Refusal(); err != nil {
			return err
		}
		h.refusal = nil
		release = h.hold(c)
		return room.Leave()
	})
	return release, err
}

// Reclaim takes the player for what was under way when the program last stopped. It is never
// refused, since version 1.1 could leave a duel and a race unfinished together.
func (h *Hub) Reclaim(c Claim) (release func()) {
	release = func() {}
	h.update(func(*lobby.Room) { release = h.hold(c) })
	return release
}

// hold adds a claim. The caller holds mu.
func (h *Hub) hold(c Claim) (release func()) {
	h.claims.held = append(h.claims.held, c)
	h.room.Engage(true)
	return sync.OnceFunc(func() {
		h.update(func(room *lobby.Room) {
			i := slices.Index(h.claims.held, c)
			h.claims.held = slices.Delete(h.claims.held, i, i+1)
			room.Engage(len(h.claims.held) > 0)
		})
	})
}

// MakeWay leaves a duel that has ended, so that another can be arranged. It is refused while the player is claimed.
func (h *Hub) MakeWay() error { return h.arrange((*lobby.Room).Leave) }

// arrange makes a change that may lead to a duel. After it, the last refusal is no longer news.
func (h *Hub) arrange(change func(*lobby.Room) error) error {
	return h.Change(func(room *lobby.Room) error {
		if err := h.claim().Refusal(); err != nil {
			return err
		}
		err := change(room)
		if err == nil {
			h.refusal = nil
		}
		return err
	})
}

// WhileFree waits until nothing has the player, and returns a context that ends as soon as
// something does. The claimant's first save comes after that.
func (h *Hub) WhileFree(ctx context.Context) (context.Context, context.CancelFunc, error) {
	free, cancel := context.WithCancel(ctx)
	enlisted := func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.closed || h.claim() != Free {
			return false
		}
		h.claims.yielding = append(h.claims.yielding, cancel)
		return true
	}
	if err := h.await(ctx, enlisted); err != nil {
		cancel()
		return nil, nil, err
	}
	return free, cancel, nil
}
