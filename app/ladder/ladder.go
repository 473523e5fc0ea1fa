package ladder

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

// Rungs rates the cards that count, and lists their players, best first, but for those
// who keep off it. A Snapshot's Version says when to call it again.
func (l *Service) Rungs() (rungs []Rung, err error) {
	results, people, err := l.profile.Counted()
	if err != nil {
		return nil, err
	}
	listed := map[peer.ID]store.Person{}
	for _, p := range people {
		if !p.Unrated {
			listed[p.ID] = p
		}
	}
	me := l.hub.Me()
	l.hub.Read(func(room *lobby.Room) {
		if !room.Traits().Unrated {
			listed[me] = store.Person{Name: room.Name()}
		}
	})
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
func (l *Service) RatingChange(g store.Game) (RatingChange, error) {
	results, _, err := l.profile.Counted()
	me := l.hub.Me()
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
func (l *Service) Forget(who store.Block, forgotten bool) error {
	if err := l.profile.SetForgotten(who.ID, forgotten); err != nil {
		return err
	}
	l.update(func() {
		l.forgotten = who.InList(l.forgotten, forgotten)
		l.version++
	})
	return nil
}
