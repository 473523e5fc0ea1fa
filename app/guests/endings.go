package guests

import (
	"sync"
	"time"

	"bullpen/app/duels"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/serial"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// An Ending is a guest's duel that is over, as a watcher would have it.
type Ending struct {
	duel.View // with no Secret of its own
	Receipt   duel.Receipt
	Names     [2]lobby.Name
}

// Subscribe has a function told of each duel once, when it is settled. One with a player on the network, who may
// have gone, is told as it stands once it is overdue.
// The calls come one at a time, and hold up no duel. Call it before Open.
func (s *Service) Subscribe(tell func(Ending)) { s.endings.tell = tell }

// endings are the duels that have ended in this run.
type endings struct {
	clock   clock.Clock
	tell    func(Ending) // nil if nobody listens
	telling serial.Queue

	mu      sync.Mutex
	waiting map[duel.Hash]Ending
	told    map[duel.Hash]bool
}

// note takes a step of a guest's duel. That of two guests comes from both.
func (e *endings) note(g *guest, p duels.Progress) {
	if e.tell == nil || !p.EndingSaved() || p.Trouble != nil {
		return
	}
	ending := Ending{View: p.View, Receipt: p.Record.Saved.Receipt}
	ending.Secret = ""
	ending.Names[p.Me], ending.Names[p.Me.Other()] = g.Hub.Snapshot().Name, p.Record.Game.Opponent.Name

	e.mu.Lock()
	defer e.mu.Unlock()
	if e.told == nil {
		e.waiting, e.told = map[duel.Hash]Ending{}, map[duel.Hash]bool{}
	}
	if e.told[p.ID] {
		return
	}
	if !p.Settled && !p.Record.OnLAN() {
		return
	}
	_, known := e.waiting[p.ID]
	e.waiting[p.ID] = ending
	if p.Settled {
		e.release(p.ID)
	} else if !known {
		e.lookLater(g, p, 0)
	}
}

// lookLater releases a duel that has waited for a span, once it is overdue.
func (e *endings) lookLater(g *guest, p duels.Progress, waited time.Duration) {
	waited += duels.SettleWait
	e.clock.After(duels.SettleWait, func() {
		_, linked := g.Hub.Peer(p.Opponent())
		e.mu.Lock()
		defer e.mu.Unlock()
		if duels.Overdue(waited, linked) {
			e.release(p.ID)
		} else if !e.told[p.ID] {
			e.lookLater(g, p, waited)
		}
	})
}

// release tells of a duel that waits. The caller holds mu.
func (e *endings) release(id duel.Hash) {
	if ending, waits := e.waiting[id]; waits {
		delete(e.waiting, id)
		e.told[id] = true
		e.telling.Do(func() { e.tell(ending) })
	}
}

// close returns once every ending has been told.
func (e *endings) close() {
	e.mu.Lock()
	for id := range e.waiting {
		e.release(id)
	}
	e.mu.Unlock()
	e.telling.Close()
}
