package play

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/rating"
	"bullpen/net/lobby"
)

// A Rung is a place on the ladder.
type Rung struct {
	rating.Rung[peer.ID]
	Name lobby.Name
	Bot  bool
}

// Ladder rates every card that I have seen, and lists me and the players whom I have met, best
// first, but for those who keep off it. A Snapshot's LadderVersion says when to call it again.
func (a *Arena) Ladder() (rungs []Rung, err error) {
	results, err := a.config.Profile.Results()
	people, failure := a.config.Profile.People()
	if err := errors.Join(err, failure); err != nil {
		return nil, err
	}
	listed := map[peer.ID]store.Person{}
	for _, p := range people {
		if !p.Unrated {
			listed[p.ID] = p
		}
	}
	a.mu.Lock()
	if !a.unrated {
		listed[a.me] = store.Person{Name: a.name}
	}
	a.mu.Unlock()
	for _, r := range rating.Ladder(results) {
		if p, met := listed[r.Player]; met {
			rungs = append(rungs, Rung{r, p.Name, p.Bot})
		}
	}
	return rungs, nil
}
