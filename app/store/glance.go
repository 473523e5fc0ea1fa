package store

import (
	"errors"
	"sync"
)

// glances are the games that have been glanced at since the last commit.
type glances struct {
	mu   sync.Mutex // is held over the read, so that what a commit has outdated is never kept
	seen map[GameID]glance
}

type glance struct {
	game Game
	err  error
}

func (g *glances) forget() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.seen = nil
}

// Glance is Game for one who asks at every drawing. It reads a game once for each change to the
// profile, so its callers share the game's slices.
func (p *Profile) Glance(id GameID) (Game, error) {
	p.glances.mu.Lock()
	defer p.glances.mu.Unlock()
	if seen, ok := p.glances.seen[id]; ok {
		return seen.game, seen.err
	}
	g, err := p.Game(id)
	if err == nil || errors.Is(err, ErrNoGame) {
		if p.glances.seen == nil {
			p.glances.seen = map[GameID]glance{}
		}
		p.glances.seen[id] = glance{game: g, err: err}
	}
	return g, err
}
