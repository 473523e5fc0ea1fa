// Package play wires one player together: a hub, its services and the profile. The window, the
// commands and the tests all drive the same Player.
package play

import (
	"context"
	"log/slog"
	"sync"

	"bullpen/app/bots"
	"bullpen/app/duels"
	"bullpen/app/guests"
	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/inviting"
	"bullpen/app/ladder"
	"bullpen/app/racing"
	"bullpen/app/serving"
	"bullpen/app/store"
	"bullpen/app/tournaments"
	"bullpen/app/watching"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// A Role is who is behind a Player.
type Role int

// The roles.
const (
	AsPerson   Role = iota
	AsBot           // it is labelled as one
	AsOnlooker      // it watches or reads the ladder, and cannot be challenged
)

// Config is what a Player needs.
type Config struct {
	Profile *store.Profile
	Name    lobby.Name
	Log     *slog.Logger
	// Port and Loopback are as in lan.Config.
	Port     uint16
	Loopback bool
	// Hurry has the computer opponent move at once, and not at a human pace.
	Hurry bool
	// Clock, if set, takes the place of the machine's.
	Clock clock.Clock
	Role  Role
	// OnlyRaces says that a bot will make no move in a duel.
	OnlyRaces bool
}

// Duels reports whether anybody is there to play a duel. If not, an unfinished one is left as it is.
func (c Config) Duels() bool { return c.Role != AsOnlooker && !c.OnlyRaces }

// A Player is the owner of a profile, with every service.
type Player struct {
	Profile     *store.Profile
	Hub         *hub.Hub
	Duels       *duels.Service
	Watching    *watching.Service
	Ladder      *ladder.Service
	Serving     *serving.Service
	Racing      *racing.Service
	Tournaments *tournaments.Service
	Entrant     *tournaments.Entrant
	Guests      *guests.Service
	Inviting    *inviting.Service
	Computer    *bots.Computer

	role      Role
	importing sync.Mutex // one import at a time
}

// New sits the player at the profile's unfinished duel, if there is one. It opens no socket.
func New(c Config) (*Player, error) {
	p := &Player{Profile: c.Profile, role: c.Role}
	takesPart := c.Role != AsOnlooker
	config := hub.Config{
		Identity: identity(c.Profile, c.Name, c.Log),
		Log:      c.Log,
		Clock:    c.Clock,
		Port:     c.Port,
		Loopback: c.Loopback,
	}
	if c.Clock == nil {
		config.Clock = clock.System{}
	}
	if takesPart {
		config.Features = []lobby.Feature{lobby.Challenges, lobby.Phrases, lobby.Veils}
	}
	p.Hub = hub.New(config)
	p.Duels = duels.New(p.Hub, duels.Config{Store: c.Profile, Unattended: !c.Duels()})
	p.Watching = watching.New(p.Hub, p.Duels, takesPart)
	p.Ladder = ladder.New(p.Hub, p.Duels, c.Profile)
	p.Serving = serving.New(p.Hub, c.Profile) // before its games, so that it closes first
	p.Racing = racing.New(p.Hub, c.Profile, p.Serving, takesPart)
	p.Guests = guests.New(p.Hub, guests.Config{
		Port: p.Serving, Profile: c.Profile, Hurry: c.Hurry,
		Tournament: func() tournament.Plan { return p.Tournaments.Plan() },
	})
	p.Entrant = tournaments.NewEntrant(p.Hub, tournaments.EntrantConfig{
		Duels: p.Duels, Duel: c.Profile.Duel, Store: c.Profile, Onlooker: !c.Duels(),
	})
	p.Tournaments = tournaments.New(
		p.Hub, tournaments.Config{Store: c.Profile, Seat: p.Entrant, Phone: p.Guests.Browser},
	)
	p.Computer = bots.NewComputer(p.Hub, p.Duels, bots.ComputerConfig{
		Profile: c.Profile, Subprofile: store.ComputerName, Hurry: c.Hurry,
	})
	p.Inviting = inviting.New(p.Hub, p.Duels, c.Profile)
	if err := p.takeUp(lobby.Daily{}); err != nil {
		p.Hub.Close()
		return nil, err
	}
	return p, nil
}

func identity(profile *store.Profile, name lobby.Name, log *slog.Logger) hub.Identity {
	blocks, err := profile.Blocks()
	if err != nil {
		log.Warn("blocks not read", "err", err)
	}
	return hub.Identity{Key: profile.Key(), Name: name, Blocks: blocks}
}

// takeUp goes by the profile's settings, and sits down to its unfinished duel.
func (p *Player) takeUp(daily lobby.Daily) error {
	if err := p.Hub.Introduce(p.traits(daily)); err != nil {
		return err
	}
	if err := p.Duels.Resume(); err != nil {
		return err
	}
	p.Computer.Resume()
	return nil
}

// Close leaves the network. An unfinished duel or event stays in the profile.
func (p *Player) Close() {
	p.Computer.LetSettle()
	_ = p.Hub.Leave() // refused in mid-duel
	p.Hub.Close()
}

// Duelist returns a bot that plays the player's duels, and gets each new opponent by meet.
func (p *Player) Duelist(b bots.Bot, meet func(context.Context) error) bots.Duelist {
	b.Hub = p.Hub
	signing := func(s duels.Snapshot) bool { return p.Ladder.Snapshot(s).Signing }
	return bots.Duelist{Bot: b, Duels: p.Duels, Meet: meet, Signing: signing}
}

// Racer returns a bot that runs the player's races.
func (p *Player) Racer(b bots.Bot) bots.Racer {
	b.Hub = p.Hub
	return bots.Racer{Bot: b, Races: p.Racing}
}

// Competitor returns a bot that plays in the player's tournaments.
func (p *Player) Competitor(b bots.Bot) bots.Competitor {
	return bots.Competitor{Duelist: p.Duelist(b, nil), Entrant: p.Entrant}
}
