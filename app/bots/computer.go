package bots

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/fresh"
	"bullpen/app/light"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// offerWait is how long the computer's offer may take to come through its pipe.
const offerWait = 5 * time.Second

// A Computer is a player's opponent in "Play the computer", at one level at a time. Its methods
// are safe to call from any goroutine.
type Computer struct {
	player *hub.Hub
	duels  *duels.Service // the player's
	config ComputerConfig

	mu      sync.Mutex // is held over the disk, while one starts or stops
	running *opponent
}

// An opponent is a light player with a bot at it, whose link to the player is a pipe.
type opponent struct {
	light.Player
	level solver.Level
	stop  context.CancelFunc
	work  sync.WaitGroup
}

// ComputerConfig is what a Computer needs.
type ComputerConfig struct {
	Profile *store.Profile
	// Subprofile names that of a level.
	Subprofile func(solver.Level) store.SubprofileName
	// Hurry has it move at once, and not at a human pace.
	Hurry bool
	// Reaches, if set, reports whether a peer may link to the player now. The player's hub publishes any change.
	Reaches func(peer.ID) bool
}

// NewComputer adds one to a player's hub.
func NewComputer(player *hub.Hub, played *duels.Service, config ComputerConfig) *Computer {
	c := &Computer{player: player, duels: played, config: config}
	player.Register(hub.Service{Close: c.Stop})
	return c
}

// Play starts a duel, and returns once that is on the disk.
func (c *Computer) Play(level solver.Level, terms match.Terms) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	o, err := c.host(level, terms)
	if err != nil {
		return err
	}
	ctx, host := context.Background(), o.Hub.Snapshot()
	offered := func() *lobby.Offer {
		p, _ := c.player.Peer(host.Me)
		return p.Offer
	}
	arrived := func(offer *lobby.Offer) bool { return offer != nil && host.Offer != nil && *offer == *host.Offer }
	if _, ok := hub.AwaitFor(ctx, c.player, offerWait, offered, arrived); !ok {
		return lobby.ErrNoAnswer
	}
	if err := c.player.Join(host.Me, *host.Offer); err != nil {
		return err
	}
	s, err := hub.Await(ctx, c.player, c.player.Snapshot, func(s hub.Snapshot) bool { return s.Bid.To == "" })
	switch {
	case err != nil:
		return err
	case s.AtTable == nil:
		return s.Refusal
	}
	return c.duels.Sync()
}

// host has the computer of a level make an offer. The player is claimed meanwhile, since that writes to the profile.
func (c *Computer) host(level solver.Level, terms match.Terms) (*opponent, error) {
	c.LetSettle()
	release, err := c.player.Claim(hub.Dueling)
	if err != nil {
		return nil, err
	}
	defer release()
	o, err := c.start(level)
	if err != nil {
		return nil, err
	}
	_ = o.Duels.Resign() // it may be at a duel that the player no longer has
	return o, o.Hub.Host(terms, lobby.AtOnce)
}

// table returns the player's, if it is against the computer.
func (c *Computer) table() *duels.Table {
	if t := c.duels.Snapshot().Table; t != nil && t.Record.Game.Mode.AgainstComputer() {
		return t
	}
	return nil
}

// Resume brings back the opponent of the player's unfinished duel with the computer.
// If it cannot come, that duel ends, and the rest of the game goes on.
func (c *Computer) Resume() {
	t := c.table()
	if t == nil {
		return
	}
	expected := t.Record.Game.Opponent
	if o, err := c.start(solver.Level(expected.Name)); err != nil || o.Hub.Me() != expected.ID {
		c.player.Log.Warn("the computer cannot resume its duel", "err", err)
		c.player.Warn("duel not ended", c.duels.Disown())
	}
}

// LetSettle gives the computer a moment to settle the player's duel with it, if that has just ended,
// since nothing later would. Call it before the player leaves that table for good.
func (c *Computer) LetSettle() {
	hub.AwaitFor(context.Background(), c.player, time.Second, c.table, func(t *duels.Table) bool {
		return t == nil || !t.Over || t.Settled
	})
}

// start runs the computer of a level, in place of any other.
func (c *Computer) start(level solver.Level) (*opponent, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.player.Closed() {
		return nil, hub.ErrClosed
	}
	if c.running != nil && c.running.level == level {
		return c.running, nil
	}
	c.stop()
	kept, err := c.config.Profile.Subprofile(c.config.Subprofile(level))
	if err != nil {
		return nil, err
	}
	l := light.New(c.player, kept, lobby.Name(level))
	if err := l.Start(lobby.Traits{Private: true}); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	o, player := &opponent{Player: l, level: level, stop: stop}, c.player.Mesh()
	o.work.Go(func() { c.stayLinked(ctx, o.Hub, player) })
	o.work.Go(func() { o.run(ctx, c.config.Hurry) })
	c.running = o
	return o, nil
}

// Stop returns once no computer is running. An unfinished duel stays in its subprofile.
func (c *Computer) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stop()
}

func (c *Computer) stop() {
	if o := c.running; o != nil {
		o.stop()
		o.Hub.Close()
		o.work.Wait()
		c.running = nil
	}
}

// stayLinked lays a new pipe whenever the last has ended, as one does in a long sleep of the machine.
func (c *Computer) stayLinked(ctx context.Context, computer *hub.Hub, player *mesh.Mesh) {
	reaches := func() bool { return c.config.Reaches == nil || c.config.Reaches(computer.Me()) }
	for {
		if _, err := hub.Await(ctx, c.player, reaches, func(reached bool) bool { return reached }); err != nil {
			return
		}
		link, err := mesh.Pipe(player, computer.Mesh(), mesh.Route{})
		if err == nil {
			err = link.Wait()
		}
		if clock.Pause(ctx, computer.Clock, 250*time.Millisecond) != nil {
			return
		}
		if reaches() {
			computer.Warn("pipe ended", err)
		}
	}
}

// run plays whenever there is a duel, and takes every rematch that it is offered.
func (o *opponent) run(ctx context.Context, hurry bool) {
	bot := Duelist{Bot: Bot{Hub: o.Hub, Level: o.level, Random: fresh.Random()}, Duels: o.Duels}
	bot.Think = func(left time.Duration) time.Duration {
		if hurry {
			return 0
		}
		return humanPace(left, bot.Random)
	}
	for {
		s, err := bot.await(ctx, func(s duels.Snapshot) bool {
			return s.Dueling() || s.Table != nil && s.Table.Theirs == lobby.Wants && s.Table.Mine != lobby.Wants
		})
		switch {
		case err != nil:
			return
		case s.Table.Over:
			o.Hub.Wish(lobby.Wants)
		case bot.Play(ctx) != nil:
			if clock.Pause(ctx, o.Hub.Clock, time.Second) != nil { // a full disk may not stay full
				return
			}
		}
	}
}

// humanPace takes two to six seconds over a guess, and less when time is short.
func humanPace(left time.Duration, random *rand.Rand) time.Duration {
	return min(2*time.Second+time.Duration(random.Int64N(int64(4*time.Second))), left/12)
}
