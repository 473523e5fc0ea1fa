package play

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/rating"
	"bullpen/net/lobby"
)

// A Rung is a place on the ladder.
type Rung struct {
	rating.Rung[peer.ID]
	Name lobby.Name
	Tag  string // no other rung has it
	Bot  bool
}

// Ladder rates the cards that count, and lists their players, best first, but for those
// who keep off it. A Snapshot's LadderVersion says when to call it again.
func (a *Arena) Ladder() (rungs []Rung, err error) {
	results, people, err := a.config.Profile.Counted()
	if err != nil {
		return nil, err
	}
	listed := map[peer.ID]store.Person{}
	for _, p := range people {
		if !p.Unrated {
			listed[p.ID] = p
		}
	}
	a.mu.Lock()
	me := a.me
	if !a.unrated {
		listed[me] = store.Person{Name: a.name}
	}
	a.mu.Unlock()
	var named []lobby.Named
	for _, r := range rating.Ladder(results) {
		if p, shown := listed[r.Player]; shown {
			name := lobby.CleanName(string(p.Name)) // an earlier version may have stored it
			rungs = append(rungs, Rung{Rung: r, Name: name, Bot: p.Bot})
			named = append(named, lobby.Named{ID: r.Player, Name: name, Familiar: r.Player == me})
		}
	}
	roll := lobby.NewRoll(named)
	for i := range rungs {
		rungs[i].Tag = roll.Tag(rungs[i].Player)
	}
	return rungs, nil
}

// A RatingChange is what one duel has done to my rating. It is zero for a duel that does not count.
type RatingChange struct {
	After rating.Rung[peer.ID]
	By    int
}

// RatingChange rates my ladder with a duel of mine that has its card, and without.
func (a *Arena) RatingChange(g store.Game) (RatingChange, error) {
	results, _, err := a.config.Profile.Counted()
	me := a.Snapshot().Me
	played := rating.Result[peer.ID]{Starter: me, Other: g.Opponent.ID, StarterWon: g.Result == board.Win}
	if !g.MovedFirst {
		played = rating.Result[peer.ID]{Starter: g.Opponent.ID, Other: me, StarterWon: g.Result != board.Win}
	}
	i := slices.Index(results, played)
	if err != nil || i < 0 {
		return RatingChange{}, err
	}
	after := rating.Of(me, results)
	return RatingChange{After: after, By: after.Rating - rating.Of(me, slices.Delete(results, i, i+1)).Rating}, nil
}

// Forget takes a player and all their results off my ladder, or undoes that.
func (a *Arena) Forget(who store.Block, forgotten bool) error {
	if err := a.config.Profile.SetForgotten(who.ID, forgotten); err != nil {
		return err
	}
	return a.do(func() error {
		a.forgotten = withOrWithout(a.forgotten, who, forgotten)
		a.ladderVersion++
		return nil
	})
}

// withOrWithout returns a new list, since a Snapshot may hold the old one.
func withOrWithout(list []store.Block, who store.Block, with bool) []store.Block {
	list = slices.DeleteFunc(slices.Clone(list), func(b store.Block) bool { return b.ID == who.ID })
	if with {
		list = append(list, who)
	}
	return list
}
