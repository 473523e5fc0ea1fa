// Package duels plays the duels that a hub's room agrees on, and settles old ones when their
// opponents come back. A hub with this service and a Store is a whole player.
package duels

import (
	"sync"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/wire"
)

// A Store keeps a player's duels. It is a profile, or a subprofile in another player's file.
type Store interface {
	SaveDuel(d store.Duel, kept int) error
	Duel(store.GameID) (store.Duel, error)
	SeriesBefore(store.Duel) store.Score
	OpenDuels() ([]store.OpenDuel, error)
}

// Config is what a Service needs.
type Config struct {
	Store Store
	// Unattended says that nobody is there to move. An unfinished duel is then left as it is.
	Unattended bool
}

// A Service is one player's duels. Its methods are safe to call from any goroutine, and its moves
// return once they are on the disk.
type Service struct {
	hub         *hub.Hub
	config      Config
	subscribers []func(Progress)

	inUse sync.WaitGroup // the sessions that are acquired

	// mu is taken after the hub's lock, and nothing is called under it.
	mu           sync.Mutex
	sessions     map[duel.Hash]*session // the table's, and any that is acquired
	table        *session               // nil in the lobby
	trouble      error                  // why the last save failed
	endingsSaved int
	nextSeek     time.Duration // the clock's uptime at which the opponent may be looked for again
	closed       bool
}

// New adds the service to a hub. Call Resume once the other services are there too.
func New(h *hub.Hub, c Config) *Service {
	d := &Service{hub: h, config: c, sessions: map[duel.Hash]*session{}}
	h.SetDuelService(atHub{d})
	h.Register(hub.Service{
		Owns:           func(f wire.Frame) bool { return f.Duel != nil || f.Unknown != nil },
		FromOutside:    true,
		Came:           d.came,
		Spoke:          d.spoke,
		RoomChanged:    d.attendToOpponent,
		NetworkChanged: d.networkChanged,
		Close:          d.close,
	})
	return d
}

// Subscribe has a function told of every step of every duel, before a Snapshot shows it. The steps of one
// duel come in order, and its next waits for the function. Call it before Resume.
func (d *Service) Subscribe(tell func(Progress)) { d.subscribers = append(d.subscribers, tell) }

// Wait returns once no duel is being stepped. Call it when there are no links and no table.
func (d *Service) Wait() { d.inUse.Wait() }

// close leaves an unfinished duel in the store.
func (d *Service) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.sessions {
		s.stopTimer()
	}
}

// Ready commits to my secret.
func (d *Service) Ready(secret board.Code) error {
	return d.move(duel.Ready{Secret: secret, Salt: fresh.Hash()})
}

// Guess tries a code.
func (d *Service) Guess(code board.Code) error { return d.move(duel.Guess{Code: code}) }

// Resign gives the duel up.
func (d *Service) Resign() error { return d.move(duel.Resign{}) }

// Disown ends the duel as it would if the opponent said that it has no record of it.
func (d *Service) Disown() error { return d.move(duel.Unknown{}) }

// CutOff ends the duel as void, since its link will carry no more through nobody's fault.
func (d *Service) CutOff() error { return d.move(duel.CutOff{}) }

// Absent says whether the player is out of reach by their own doing. Past the grace period, that loses the duel.
func (d *Service) Absent(absent bool) error { return d.move(duel.Link{Up: !absent}) }

// Hold stops the timer of the duel at the table, while it is not known whether the player is there.
// Any step ends the hold, and counts it as a sleep, unless that step is Release.
func (d *Service) Hold() error {
	return d.atTable(func(s *session) error {
		s.hold()
		return nil
	})
}

// Release ends a hold, for the first part of which the player was there and could not be heard.
func (d *Service) Release(unheard time.Duration) error { return d.move(duel.Unheard{Span: unheard}) }

// Sync returns once the duel at the table is on the disk.
func (d *Service) Sync() error { return d.move(duel.Tick{}) }

// Note replaces my notes on a duel, unless I have left its table.
func (d *Service) Note(id duel.Hash, notes notepad.Pad) error {
	return d.atTable(func(s *session) error {
		if s.id != id {
			return nil
		}
		return s.note(notes)
	})
}

func (d *Service) move(in duel.Input) error {
	return d.atTable(func(s *session) error { return s.play(in) })
}
