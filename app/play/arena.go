// Package play runs games in progress. It joins the pure cores to the profile,
// the clock and the network, for the window, the computer player and tests alike.
package play

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// ErrClosed says that the Arena has been closed.
var ErrClosed = errors.New("the arena is closed")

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
	// Clock, if set, takes the place of the machine's.
	Clock Clock
	Role  Role
	// OnlyRaces says that a bot will make no move in a duel.
	OnlyRaces bool

	subprofile *store.Subprofile // the computer opponent's
}

// A duelStore keeps a player's key and duels.
type duelStore interface {
	Key() crypto.PrivKey
	SaveDuel(d store.Duel, kept int) error
	Duel(store.GameID) (store.Duel, error)
	OpenDuels() ([]store.OpenDuel, error)
}

func (c Config) duelStore() duelStore {
	if c.subprofile != nil {
		return c.subprofile
	}
	return c.Profile
}

// Duels reports whether anybody is there to play a duel. If not, an unfinished one is left as it is.
func (c Config) Duels() bool { return c.Role != AsOnlooker && !c.OnlyRaces }

// An Arena is a player in the lobby. It routes moves and frames to the session of
// their duel. Its methods are safe to call from any goroutine, and return once their
// effect is on the disk.
type Arena struct {
	config Config

	importing sync.Mutex // one import at a time

	// setup orders the starting and stopping of transports and races, and guards computer.
	setup    sync.Mutex
	computer *computer

	inUse   sync.WaitGroup // the sessions that are acquired
	showing sync.Mutex     // keeps the watchers' frames in order
	clerk   clerk

	// mu is taken last, and is never held while waiting for the disk or a peer.
	mu       sync.Mutex
	me       peer.ID
	name     lobby.Name
	room     *lobby.Room // it alone says whether I am at a table, and which
	mesh     *mesh.Mesh
	node     *lan.Node // nil until Connect
	status   lan.Status
	line     *line // the last invitation made or accepted; it is set under setup too
	contacts map[peer.ID]*contact
	sessions map[duel.Hash]*session // the table's, and any that is acquired
	nextSeek time.Duration          // the clock's uptime at which the opponent may be looked for again
	refusal  error                  // why my last bid came to nothing
	trouble  error                  // why the profile cannot be written
	closed   bool
	changed  chan struct{}

	// These outlast a room, which is made anew with a new key.
	blocks, forgotten []store.Block
	daily             lobby.Daily
	attended, atLobby bool
	unrated           bool

	gallery       gallery
	seat          *seat // while I watch
	ladderVersion int
	endingsSaved  int

	// A race's two sides, and what each last published. They are set under setup too.
	organiser  *organiser
	organising *Organising
	entrant    *entrant
	entered    *Entered

	roomDue       time.Duration // the room's deadline for which a timer is set
	stopRoomTimer func()
	stopImport    func() // takes the profile's writer from an import
}

// NewArena sits the player at the profile's unfinished duel, if there is one. It
// opens no socket.
func NewArena(c Config) (*Arena, error) {
	a, err := newArena(c)
	if err == nil {
		a.resumeComputer()
	}
	return a, err
}

func newArena(c Config) (*Arena, error) {
	if c.Clock == nil {
		c.Clock = systemClock{}
	}
	a := &Arena{
		config: c, name: c.Name, contacts: map[peer.ID]*contact{}, sessions: map[duel.Hash]*session{},
		changed: make(chan struct{}), stopRoomTimer: func() {}, stopImport: func() {},
		gallery: gallery{viewers: map[peer.ID]*viewer{}, stop: func() {}},
	}
	a.blocks, a.forgotten = a.readShunned()
	a.takeKey()
	if err := a.resume(); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *Arena) readShunned() (blocks, forgotten []store.Block) {
	blocks, err := a.config.Profile.Blocks()
	forgotten, failure := a.config.Profile.Forgotten()
	a.logError("blocks not read", errors.Join(err, failure))
	return blocks, forgotten
}

// takeKey makes the player the profile's, with an empty room and no links.
func (a *Arena) takeKey() {
	a.me, _ = peer.IDFromPrivateKey(a.config.duelStore().Key()) // an Ed25519 key always has an ID
	a.room, a.status = lobby.NewRoom(a.me, a.name, freshHash), lan.Status{}
	a.mesh = mesh.New(a.me, handler{a}, a.config.Log)
	a.introduce()
	for _, b := range a.blocks {
		a.room.Block(b.ID, true)
	}
	a.room.Face(a.atLobby)
	if a.attended {
		a.room.Touch(a.config.Clock.Now().Up)
	}
}

// Close leaves the network. An unfinished duel or race stays in the profile.
func (a *Arena) Close() {
	if t := a.Snapshot().Table; t != nil && t.Over && t.Record.Game.Mode == store.ModeComputer {
		// Nothing later would settle this duel, and the computer needs only a moment.
		a.awaitFor(context.Background(), time.Second, func(s Snapshot) bool { return s.Table == nil || s.Table.Settled })
	}
	_ = a.Leave() // refused in mid-duel
	a.setup.Lock()
	defer a.setup.Unlock()
	a.stopOrganiser()
	a.stopEntrant()
	a.update(func() { a.closed = true })
	a.showTheRest()
	a.disconnect()
	a.clerk.close()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stopRoomTimer()
	a.gallery.stop()
	for _, s := range a.sessions {
		s.stopTimer()
	}
}

// do makes one change under mu, carries out what the room then asks for, and makes the last Snapshot stale.
func (a *Arena) do(change func() error) error {
	started, err := a.apply(change)
	if started != nil {
		defer a.release(started)
		a.config.Log.Info("duel started", "id", started.id, "opponent", started.opponent)
		a.logError("duel not begun", started.play(duel.Hail{}))
	}
	return err
}

// apply is the part of do that holds mu. The session of a duel that starts comes back acquired.
func (a *Arena) apply(change func() error) (started *session, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return nil, ErrClosed
	}
	now := a.config.Clock.Now()
	a.room.Advance(now.Up)
	err = change()
	effects := a.room.Collect()
	if effects.Refusal != nil {
		a.refusal = effects.Refusal
	}
	for _, letter := range effects.Send {
		a.mesh.Send(letter.To, wire.Frame{Message: letter.Message})
	}
	if effects.Start != nil {
		started, err = a.start(*effects.Start)
	}
	a.sweep()
	a.attendToOpponent()
	a.attendToLine(now)
	a.attendToViewers()
	a.attendToRoom(now)
	close(a.changed)
	a.changed = make(chan struct{})
	return started, err
}

// update is do for a change that cannot fail, and that nobody waits for.
func (a *Arena) update(change func()) {
	a.logError("change not made", a.do(func() error {
		change()
		return nil
	}))
}

// logError keeps an error that has no caller to go to. Being closed is none.
func (a *Arena) logError(what string, err error) {
	if err != nil && !errors.Is(err, ErrClosed) {
		a.config.Log.Warn(what, "err", err)
	}
}
