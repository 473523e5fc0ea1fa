package play

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A computer is the opponent in "Play the computer": a Bot with an Arena and a
// profile of its own, joined to the player's Arena by frames and nothing else. So
// it gets only what a peer would, and its duel survives a crash like any other.
type computer struct {
	level solver.Level
	arena *Arena
	stop  context.CancelFunc
	work  sync.WaitGroup
}

// A cable carries frames to the other Arena in this process.
type cable struct {
	to     peer.ID
	level  solver.Level // of the computer at one end
	frames chan lan.Frame
}

func (c cable) send(f lan.Frame) {
	select {
	case c.frames <- f:
	default: // as on a link that is down: the heartbeats make up for it
	}
}

// PlayComputer starts a duel against the computer.
func (a *Arena) PlayComputer(level solver.Level, terms match.Terms) error {
	if err := errors.Join(terms.Validate(), a.Leave()); err != nil {
		return err
	}
	c, err := a.summon(level)
	if err != nil {
		return err
	}
	_ = c.arena.Resign() // it may be at a duel that this profile no longer has
	lots := [2]duel.Hash{freshHash(), freshHash()}
	pact := duel.Pact{Terms: terms, Host: c.arena.me, Guest: a.Snapshot().Me, Nonce: freshHash(), LotSeal: duel.SealLot(lots[match.Host])}
	// My arena stays locked until both have sat down, so neither hears of a duel that it lacks.
	return a.do(func() error {
		if a.seat != nil {
			return lobby.ErrBusy // a guest took my offer at this very moment
		}
		if err := c.arena.do(func() error { return c.arena.sitDown(pact, lots[match.Host]) }); err != nil {
			return err
		}
		return a.sitDown(pact, lots[match.Guest])
	})
}

func (a *Arena) sitDown(pact duel.Pact, lot duel.Hash) error {
	a.room.Sit(pact)
	return a.start(lobby.Start{Pact: pact, Lot: lot})
}

// resumeComputer brings back the opponent of an unfinished duel with the computer.
// If it cannot come, that duel ends, and the rest of the game goes on.
func (a *Arena) resumeComputer() {
	t := a.Snapshot().Table
	if t == nil || t.Record.Game.Mode != store.ModeComputer {
		return
	}
	opponent := t.Record.Game.Opponent
	if c, err := a.summon(solver.Level(opponent.Name)); err != nil || c.arena.me != opponent.ID {
		a.config.Log.Warn("the computer cannot resume its duel", "err", err)
		_ = a.move(duel.Unknown{}) // it is never refused
	}
}

// openComputer opens a level's profile. That holds nothing that the player would
// miss, so a damaged one is rescued with no question asked.
func (a *Arena) openComputer(level solver.Level) (*store.Profile, error) {
	dir := filepath.Join(a.config.Profile.Dir(), "computer-"+string(level))
	profile, err := store.Open(dir)
	if !errors.Is(err, store.ErrDamaged) {
		return profile, err
	}
	a.config.Log.Warn("the computer's profile is damaged", "err", err)
	if _, err := store.Rescue(context.Background(), dir); err != nil {
		return nil, err
	}
	return store.Open(dir)
}

// summon runs the computer of a level, in place of any other.
func (a *Arena) summon(level solver.Level) (*computer, error) {
	a.summoning.Lock()
	defer a.summoning.Unlock()
	if a.computer != nil && a.computer.level == level {
		if trouble := a.computer.arena.Snapshot().Trouble; errors.Is(trouble, store.ErrDamaged) {
			return nil, trouble // the next launch rescues it
		}
		return a.computer, nil
	}
	a.dismiss()
	profile, err := a.openComputer(level)
	if err != nil {
		return nil, err
	}
	arena, err := newBareArena(Config{Profile: profile, Name: lobby.Name(level), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, errors.Join(err, profile.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &computer{level: level, arena: arena, stop: stop}
	a.computer = c

	ends := [2]*Arena{a, arena}
	var cables [2]cable
	for i, from := range ends {
		cables[i] = cable{ends[1-i].me, level, make(chan lan.Frame, 512)}
		_ = from.do(func() error {
			from.cable = cables[i]
			return nil
		})
	}
	for i, from := range ends {
		to := handler{ends[1-i]}
		to.Connected(from.me, lan.Route{})
		c.work.Go(func() { cables[i].run(ctx, from.me, to) })
	}
	c.work.Go(func() { c.run(ctx, a.config.Hurry) })
	return c, nil
}

func (c cable) run(ctx context.Context, from peer.ID, to handler) {
	for {
		select {
		case f := <-c.frames:
			_ = to.Received(from, f) // both ends are this program
		case <-ctx.Done():
			to.Gone(from)
			return
		}
	}
}

// dismiss stops the computer, if there is one. The caller holds summoning.
func (a *Arena) dismiss() {
	if c := a.computer; c != nil {
		c.stop()
		c.work.Wait()
		c.arena.Close()
		_ = c.arena.config.Profile.Close() // every move is on the disk already
		a.computer = nil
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
		case bot.play(ctx) != nil && pause(ctx, time.Second) != nil: // a full disk may not stay full
			return
		}
	}
}

// humanPace takes two to six seconds over a guess, and less when time is short.
func humanPace(left time.Duration, random *rand.Rand) time.Duration {
	return min(2*time.Second+time.Duration(random.Int64N(int64(4*time.Second))), left/12)
}
