package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/race"
)

// organiserWait is how long a bot waits for an organiser who has vanished.
const organiserWait = 10 * time.Minute

// PursueRace enters the race of the player at an address, or with no address the first
// one found whose door is open. It returns once the player has asked for a seat.
func (a *Arena) PursueRace(ctx context.Context, address lan.Address) error {
	return a.pursueRace(ctx, address, duel.Hash{})
}

func (a *Arena) pursueRace(ctx context.Context, address lan.Address, except duel.Hash) error {
	p := &pursuit{anyone: address == ""}
	organises := func(player Player) bool {
		return player.Race != nil && player.Race.ID != except && p.wants(player.ID) && (!p.anyone || !player.Race.Locked)
	}
	// A seat from an earlier run must not hold the player back, unless its race is still there.
	settled := func(s Snapshot) bool { return s.Racing() && !s.stranded() }
	for {
		s, err := a.Await(ctx, func(s Snapshot) bool { return settled(s) || p.lost(s) || slices.ContainsFunc(s.Nearby, organises) })
		if err != nil || settled(s) {
			return err
		}
		if i := slices.IndexFunc(s.Nearby, organises); i < 0 {
			if err := a.reach(ctx, p, address); err != nil {
				return err
			}
		} else if err := a.EnterRace(s.Nearby[i].ID); !errors.Is(err, race.ErrOver) {
			return err
		}
	}
}

// Race plays a number of races, each of the player at an address or else the first one found.
func (b Bot) Race(ctx context.Context, address lan.Address, races int) error {
	var last duel.Hash
	for range races {
		if err := b.Arena.pursueRace(ctx, address, last); err != nil {
			return err
		}
		e, err := b.race(ctx)
		if err != nil {
			return err
		}
		if err := b.Report(e.Record().Public()); err != nil {
			return err
		}
		last = e.ID
	}
	return nil
}

// race returns when the one that the bot has entered has ended.
func (b Bot) race(ctx context.Context) (Entered, error) {
	for {
		s, err := b.Arena.Await(ctx, func(s Snapshot) bool {
			e := s.Entered
			return e == nil || e.Ended() || !e.Present || e.Phase == race.Running && e.Playing() && e.Pending == race.Guess{}
		})
		e := s.Entered
		switch {
		case err != nil || e == nil:
			return Entered{}, cmp.Or(err, ErrClosed)
		case e.Refusal != "" && (e.Refusal != race.ErrOver || e.Phase == ""):
			return *e, e.Refusal
		case e.Ended():
			return *e, nil
		case !e.Present:
			back := func(s Snapshot) bool { return s.Seat() == nil || s.Entered.Present }
			if !back(b.Arena.awaitFor(ctx, organiserWait, back)) {
				return *e, cmp.Or(ctx.Err(), ErrNoAnswer)
			}
		default:
			movedOn := func(s Snapshot) bool { return s.Entered == nil || s.Entered.Number != e.Number || !s.Entered.Playing() }
			err = b.move(ctx, solver.Race{Rules: e.Terms.Rules, Mine: e.Round().Rows}, e.Left.Duration(), b.Arena.RaceGuess, movedOn)
		}
		// The round may be paused, or end, at any moment.
		if err != nil && !errors.As(err, new(race.Refusal)) {
			return *e, err
		}
	}
}
