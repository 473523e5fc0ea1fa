// Package play runs games in progress. It joins the pure cores to the profile,
// the clock and the network, for the window, the computer player and tests alike.
package play

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// joinTimeout is how long a host may take to answer an Accept.
const joinTimeout = 5 * time.Second

// ErrNoAnswer says that a host did not answer an Accept.
var ErrNoAnswer = errors.New("the host does not answer")

// Config is what an Arena needs.
type Config struct {
	Profile *store.Profile
	Name    lobby.Name
	Log     *slog.Logger
	// Port and Loopback are as in lan.Config.
	Port     uint16
	Loopback bool
	// Hurry has the computer opponent move at once, and not at a human pace.
	Hurry bool
}

// An Arena is a player in the lobby, and in one duel at a time. Its methods are
// safe to call from any goroutine, and return once their effect is on the disk.
type Arena struct {
	config Config

	importing sync.Mutex // one import at a time

	summoning sync.Mutex // guards computer, and is taken before mu
	computer  *computer

	mu       sync.Mutex
	me       peer.ID
	cable    cable     // to the computer, or from it
	node     *lan.Node // nil until Connect
	room     *lobby.Room
	visitors map[peer.ID]*visitor
	status   lan.Status
	seat     *seat
	joinWait *time.Timer
	refusal  error // why my last Join came to nothing
	trouble  error // why the profile cannot be written
	closed   bool
	changed  chan struct{}

	stopImport context.CancelFunc // takes the profile's writer from an import
}

// NewArena sits the player at the profile's unfinished duel, if there is one. It
// opens no socket.
func NewArena(c Config) (*Arena, error) {
	a, err := newBareArena(c)
	if err == nil {
		a.resumeComputer()
	}
	return a, err
}

func newBareArena(c Config) (*Arena, error) {
	me, err := peer.IDFromPrivateKey(c.Profile.Key())
	if err != nil {
		return nil, err
	}
	a := &Arena{config: c, me: me, room: lobby.NewRoom(me, c.Name, freshHash), visitors: map[peer.ID]*visitor{}, changed: make(chan struct{})}
	a.stopImport = func() {}
	a.joinWait = time.AfterFunc(joinTimeout, a.giveUpJoin)
	if err := a.do(a.resume); err != nil {
		return nil, err
	}
	return a, nil
}

// Connect goes on the network, unless it is there already.
func (a *Arena) Connect() error {
	return a.do(func() (err error) {
		if a.node != nil {
			return nil
		}
		c := a.config
		if a.node, err = lan.Listen(lan.Config{Key: c.Profile.Key(), Handler: handler{a}, Log: c.Log, Port: c.Port, Loopback: c.Loopback}); err != nil {
			return &ListenError{err}
		}
		a.node.Start()
		return nil
	})
}

// A ListenError is a failure to open the network port.
type ListenError struct{ Err error }

func (e *ListenError) Error() string { return e.Err.Error() }

// Close leaves the network. An unfinished duel stays in the profile.
func (a *Arena) Close() {
	if t := a.Snapshot().Table; t != nil && t.Over && t.Record.Game.Mode == store.ModeComputer {
		// Nothing later would settle this duel, and the computer needs only a moment.
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		_, _ = a.Await(ctx, func(s Snapshot) bool { return s.Table == nil || s.Table.Settled })
		cancel()
	}
	_ = a.Leave() // refused in mid-duel
	a.summoning.Lock()
	a.dismiss()
	a.summoning.Unlock()
	a.mu.Lock()
	a.closed = true
	a.joinWait.Stop()
	a.seat.stop()
	node := a.node
	a.mu.Unlock()
	if node != nil {
		node.Close()
	}
}

// do makes one change, carries out what the room then asks for, and wakes the watchers.
func (a *Arena) do(change func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return nil
	}
	err := change()
	effects := a.room.Collect()
	for _, letter := range effects.Send {
		a.send(letter.To, lan.Frame{Message: letter.Message})
	}
	if effects.Start != nil {
		err = errors.Join(err, a.start(*effects.Start))
	}
	close(a.changed)
	a.changed = make(chan struct{})
	return err
}

func (a *Arena) send(to peer.ID, f lan.Frame) {
	if to == a.cable.to {
		a.cable.send(f)
	} else if a.node != nil {
		a.node.Send(to, f)
	}
}

// Rename changes the player's name, for good.
func (a *Arena) Rename(name lobby.Name) error {
	return a.do(func() error {
		a.config.Name = name
		a.room.Rename(name)
		return a.config.Profile.Set(func(s *store.Settings) { s.Name = name })
	})
}

// Host makes an offer.
func (a *Arena) Host(terms match.Terms) error {
	return a.do(func() error { return a.afterLeaving(a.room.Host(terms)) })
}

// Cancel withdraws my offer.
func (a *Arena) Cancel() {
	_ = a.do(func() error {
		a.room.Cancel()
		return nil
	})
}

// Join accepts an offer. The duel, or the refusal, shows in a later Snapshot.
func (a *Arena) Join(host peer.ID, offer lobby.Offer) error {
	return a.do(func() error {
		a.joinWait.Reset(joinTimeout)
		return a.afterLeaving(a.room.Join(host, offer))
	})
}

func (a *Arena) giveUpJoin() {
	_ = a.do(func() error {
		if a.room.Joining() != "" {
			a.room.Cancel()
			a.refusal = ErrNoAnswer
		}
		return nil
	})
}

// Find connects to whoever is at an address, so that their offer is listed.
func (a *Arena) Find(ctx context.Context, address lan.Address) (peer.ID, error) {
	if err := a.Connect(); err != nil {
		return "", err
	}
	a.mu.Lock()
	node := a.node
	a.mu.Unlock()
	if node == nil {
		return "", lan.ErrUnreachable // closed meanwhile
	}
	return node.Dial(ctx, address)
}

// Leave goes back to the lobby from a duel that has ended.
func (a *Arena) Leave() error {
	return a.do(func() error { return a.afterLeaving(a.room.Leave()) })
}

// afterLeaving clears the seat, given the outcome of a call that leaves the room's table.
func (a *Arena) afterLeaving(err error) error {
	if err == nil {
		a.refusal = nil
		a.sit(nil)
	}
	return err
}

// Wish offers, accepts or declines a rematch.
func (a *Arena) Wish(wish lobby.Wish) {
	_ = a.do(func() error {
		a.room.Wish(wish)
		return nil
	})
}

// Ready commits to my secret.
func (a *Arena) Ready(secret board.Code) error {
	return a.move(duel.Ready{Secret: secret, Salt: freshHash()})
}

// Guess tries a code.
func (a *Arena) Guess(code board.Code) error { return a.move(duel.Guess{Code: code}) }

// Note replaces my notes on the duel.
func (a *Arena) Note(notes notepad.Pad) error {
	return a.do(func() error {
		if a.seat == nil {
			return match.ErrOver
		}
		a.seat.record.Game.Notes = notes
		return a.config.Profile.SaveGame(a.seat.record.Game)
	})
}

// Resign gives the duel up.
func (a *Arena) Resign() error { return a.move(duel.Resign{}) }

func (a *Arena) move(in duel.Input) error {
	return a.do(func() error {
		if a.seat == nil {
			return match.ErrOver
		}
		return a.step(a.seat, in)
	})
}
