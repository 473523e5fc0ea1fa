package play

import (
	"context"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// Follow watches the duels of one player, or with no name of everyone, and reports each
// as it ends: a number of them, or with 0 until the context ends.
func (a *Arena) Follow(ctx context.Context, who lobby.Query, games int, report func(Watched) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	over, late := make(chan Watched), make(chan duel.Hash)
	err := a.takeSeat(ctx, &seat{
		ask: func(p lobby.Peer) (wire.Watch, bool) {
			if who == "" || who.Matches(p) {
				return wire.Watch{}, true
			}
			opponent, here := a.room.Peer(p.Pairing.With) // it sees the duel out if the named player drops out
			return wire.Watch{With: opponent.ID}, here && who.Matches(opponent)
		},
		each: func(w Watched) {
			if w.Over {
				post(ctx, over, w)
			}
		},
	})
	var reported recent
	ending := map[duel.Hash]Watched{} // over, with reveals still to come
	for count := 0; err == nil && (games == 0 || count < games); {
		var w Watched
		select {
		case <-ctx.Done():
			return ctx.Err()
		case id := <-late:
			w = ending[id]
		case w = <-over:
			if !w.Settled && !reported.has(w.ID) {
				a.holdEnding(ending, w, func() { post(ctx, late, w.ID) })
				continue
			}
		}
		delete(ending, w.ID)
		if w.Over && !reported.has(w.ID) {
			reported.add(w.ID)
			count, err = count+1, report(w)
		}
	}
	return err
}

// holdEnding keeps the furthest view of a duel that is not settled, and calls expire a while after the first.
func (a *Arena) holdEnding(ending map[duel.Hash]Watched, w Watched, expire func()) {
	old, held := ending[w.ID]
	if len(w.Receipt.Events) > len(old.Receipt.Events) {
		ending[w.ID] = w
	}
	if !held {
		a.config.Clock.After(settleWait, expire)
	}
}

func post[T Watched | duel.Hash](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
