package play

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// A computer is the opponent in "Play the computer": a Bot with an Arena and a profile
// of its own, whose link to the player is a pipe. So it gets only what any peer would,
// and its duel survives a crash like any other.
type computer struct {
	level solver.Level
	arena *Arena
	stop  context.CancelFunc
	work  sync.WaitGroup
}

// PlayComputer starts a duel against the computer.
func (a *Arena) PlayComputer(level solver.Level, terms match.Terms) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	if err := a.Leave(); err != nil {
		return err
	}
	c, err := a.startComputer(level)
	if err != nil {
		return err
	}
	_ = c.arena.Resign() // it may be at a duel that this profile no longer has
	if err := c.arena.Host(terms); err != nil {
		return err
	}
	host, ctx := c.arena.Snapshot(), context.Background()
	offered := func(s Snapshot) bool { return s.computerOffer != nil && *s.computerOffer == *host.Offer }
	if host.Offer == nil || !offered(a.awaitFor(ctx, joinTimeout, offered)) {
		return ErrNoAnswer
	}
	if err := a.Join(host.Me, *host.Offer); err != nil {
		return err
	}
	s, err := a.Await(ctx, func(s Snapshot) bool { return s.Joining == "" })
	if err != nil || s.Table == nil {
		return cmp.Or(err, s.Refusal)
	}
	return a.move(duel.Tick{}) // it returns once the duel is on the disk
}

// resumeComputer brings back the opponent of an unfinished duel with the computer.
// If it cannot come, that duel ends, and the rest of the game goes on.
func (a *Arena) resumeComputer() {
	t := a.Snapshot().Table
	if t == nil || t.Record.Game.Mode != store.ModeComputer {
		return
	}
	opponent := t.Record.Game.Opponent
	c, err := a.startComputer(solver.Level(opponent.Name))
	if err != nil || c.arena.me != opponent.ID {
		a.config.Log.Warn("the computer cannot resume its duel", "err", err)
		a.logError("duel not ended", a.move(duel.Unknown{}))
	}
}

// startComputer runs the computer of a level, in place of any other.
func (a *Arena) startComputer(level solver.Level) (*computer, error) {
	a.setup.Lock()
	defer a.setup.Unlock()
	if a.closed {
		return nil, ErrClosed
	}
	if c := a.computer; c != nil && c.level == level {
		if trouble := c.arena.Snapshot().Trouble; errors.Is(trouble, store.ErrDamaged) {
			return nil, trouble // the next launch rescues it
		}
		return c, nil
	}
	a.stopComputer()
	subprofile, err := a.config.Profile.Subprofile(store.ComputerName(level))
	if err != nil {
		return nil, err
	}
	arena, err := newArena(Config{Profile: a.config.Profile, subprofile: subprofile, Name: lobby.Name(level), Log: slog.New(problems{a.config.Log.Handler()}).With("computer", level), Clock: a.config.Clock, Role: asComputer})
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	c, player := &computer{level: level, arena: arena, stop: stop}, a.mesh
	a.computer = c
	c.work.Go(func() { c.stayLinked(ctx, player) })
	c.work.Go(func() { c.run(ctx, a.config.Hurry) })
	return c, nil
}

// stopComputer stops the computer, if there is one. The caller holds setup.
func (a *Arena) stopComputer() {
	if c := a.computer; c != nil {
		c.stop()
		c.arena.Close()
		c.work.Wait()
		a.computer = nil
	}
}

// problems passes on a log's warnings and errors alone.
type problems struct{ slog.Handler }

func (problems) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

func (p problems) WithAttrs(attrs []slog.Attr) slog.Handler {
	return problems{p.Handler.WithAttrs(attrs)}
}

// stayLinked lays a new pipe whenever the last has ended, as one does in a long sleep of the machine.
func (c *computer) stayLinked(ctx context.Context, player *mesh.Mesh) {
	for {
		link, err := mesh.Pipe(player, c.arena.mesh)
		if err == nil {
			err = link.Wait()
		}
		if c.arena.pause(ctx, 250*time.Millisecond) != nil {
			return
		}
		c.arena.logError("pipe ended", err)
	}
}

// run plays whenever there is a duel, and takes every rematch that it is offered.
func (c *computer) run(ctx context.Context, hurry bool) {
	bot := Bot{Arena: c.arena, Level: c.level, Random: NewRandom()}
	bot.Think = func(left time.Duration) time.Duration {
		if hurry {
			return 0
		}
		return humanPace(left, bot.Random)
	}
	for {
		s, err := c.arena.Await(ctx, func(s Snapshot) bool {
			return s.Table != nil && (!s.Table.Over || s.Table.Theirs == lobby.Wants)
		})
		switch {
		case err != nil:
			return
		case s.Table.Over:
			c.arena.Wish(lobby.Wants)
		case bot.play(ctx) != nil && c.arena.pause(ctx, time.Second) != nil: // a full disk may not stay full
			return
		}
	}
}

// humanPace takes two to six seconds over a guess, and less when time is short.
func humanPace(left time.Duration, random *rand.Rand) time.Duration {
	return min(2*time.Second+time.Duration(random.Int64N(int64(4*time.Second))), left/12)
}
