package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

func (c *call) host(ctx context.Context) error {
	if c.inviting {
		return c.invite(ctx)
	}
	for _, flag := range []string{"relay", "address"} {
		if slices.Contains(c.given, flag) {
			return c.misuse("cli.needs_invite", text.With{"Flag": "--" + flag})
		}
	}
	if c.rival != "" {
		return c.duel(ctx, func(ctx context.Context, arena *play.Arena) error { return arena.Summon(ctx, c.rival, c.terms) })
	}
	return c.duel(ctx, func(_ context.Context, arena *play.Arena) error { return arena.Host(c.terms) })
}

func (c *call) join(ctx context.Context) (err error) {
	// A shell splits a pasted message into words.
	switch inv, err := wan.FindInvitation(strings.Join(c.args, " ")); {
	case err == nil:
		return c.accept(ctx, inv)
	case !errors.Is(err, wan.ErrNoInvitation):
		return err
	case len(c.args) > 1:
		return c.misuse("cli.too_many", text.With{"Word": c.args[1]})
	}
	if len(c.args) > 0 {
		if c.address, err = lan.ParseAddress(c.args[0]); err != nil {
			return c.misused(err)
		}
	}
	pursue := (*play.Arena).Pursue
	if c.racing {
		pursue = (*play.Arena).PursueRace
	}
	return c.duel(ctx, func(ctx context.Context, arena *play.Arena) error { return pursue(arena, ctx, c.address) })
}

// duel meets an opponent, or enters a race, in the window, or as a bot.
func (c *call) duel(ctx context.Context, meet func(context.Context, *play.Arena) error) error {
	for _, flag := range []string{"games", "think"} {
		if c.bot == "" && slices.Contains(c.given, flag) {
			return c.misuse("cli.needs_bot", text.With{"Flag": "--" + flag})
		}
	}
	c.meet = meet
	if c.bot == "" {
		return c.open(ctx)
	}
	c.role = play.AsBot
	launch, err := c.launch()
	if err != nil {
		return err
	}
	return errors.Join(c.runBot(ctx, launch), land(launch))
}

func (c *call) runBot(ctx context.Context, launch play.Launch) error {
	arena := launch.Arena
	if c.racing {
		if err := arena.ResumeSeat(); err != nil {
			return err
		}
	}
	if err := c.enter(ctx, arena); err != nil {
		return err
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watching.Go(func() {
		if s, err := arena.Await(ctx, func(s play.Snapshot) bool { return len(s.Network.Twins) > 0 }); err == nil {
			c.tell(c.t.T("cli.twin", text.With{"Address": s.Network.Twins[0].String()}))
		}
	})
	if c.abroad || arena.Snapshot().Line != nil { // it takes a snapshot at every change, which a bot in a full room can spare
		watching.Go(func() { c.tellWays(ctx, arena) })
	}
	think := func(time.Duration) time.Duration { return c.think }
	bot := play.Bot{Arena: arena, Level: c.bot, Random: play.NewRandom(), Think: think, Meet: launch.Meet, Report: c.report}
	if c.racing {
		return bot.Race(ctx, c.address, max(1, c.games))
	}
	return bot.Run(ctx, c.games)
}

// enter takes a bot onto the local network, unless it plays by invitation.
func (c *call) enter(ctx context.Context, arena *play.Arena) error {
	if c.abroad {
		return c.printResumed(ctx, arena)
	}
	s, err := c.connect(ctx, arena)
	if err != nil {
		return err
	}
	if len(s.Network.Addrs) > 0 {
		c.tell(c.t.T("cli.playing_as", text.With{"Name": string(s.Name), "Address": s.Network.Addrs[0].String()}))
	}
	c.awaiting(c.rival)
	return nil
}

// awaiting says whom a command waits for, if it names anyone.
func (c *call) awaiting(who lobby.Query) {
	if who != "" {
		c.tell(c.t.T("cli.awaiting", text.With{"Name": string(lobby.CleanName(string(who)))}))
	}
}

// connect goes on the network, and warns if there is none.
func (c *call) connect(ctx context.Context, arena *play.Arena) (play.Snapshot, error) {
	if err := arena.Connect(); err != nil {
		return play.Snapshot{}, err
	}
	s, err := arena.Await(ctx, func(s play.Snapshot) bool { return s.Network.Known })
	c.warnIfOffline(s.Network)
	return s, err
}

func (c *call) warnIfOffline(status lan.Status) {
	if status.Offline() {
		c.tell(c.t.T("lobby.offline"))
	} else if status.Blind() {
		c.tell(c.t.T("lobby.blind"))
	}
}

func (c *call) report(g store.Game) error {
	if c.json {
		return printJSON(c, g)
	}
	if g.Race != nil {
		return c.printStandings(*g.Race)
	}
	line := []string{
		explain.Headline(c.t, g) + ".", explain.Ending(c.t, g),
		c.t.T("cli.guess_counts", text.With{"Mine": c.t.Number(len(g.Guesses)), "Theirs": c.t.Number(len(g.TheirGuesses))}),
	}
	if g.Abandoned {
		line = append(line, c.t.T("result.abandoned")+".")
	} else if !g.Confirmed && !g.Pending() {
		line = append(line, c.t.T("result.unconfirmed")+".")
	}
	return c.print(strings.Join(line, " "))
}
