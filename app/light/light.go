// Package light is a player who lives in another's process, as the computer opponent and each phone do.
package light

import (
	"context"
	"log/slog"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/net/lobby"
)

// A Player is a hub and its duels, with no window, socket or file of its own. It has a key, so it gets
// only what any peer would, and its duel survives a crash like any other.
type Player struct {
	Hub   *hub.Hub
	Duels *duels.Service
}

// New returns one beside its owner. Add any other services, and then call Start.
func New(owner *hub.Hub, kept *store.Subprofile, name lobby.Name, features ...lobby.Feature) Player {
	h := hub.New(hub.Config{
		Identity: hub.Identity{Key: kept.Key(), Name: name},
		Log:      slog.New(problems{owner.Log.Handler()}).With("player", name),
		Clock:    owner.Clock,
		Features: features,
		Loopback: owner.Loopback,
		Unlisted: true,
	})
	return Player{Hub: h, Duels: duels.New(h, duels.Config{Store: kept})}
}

// Start sits the player at the unfinished duel of its subprofile, if there is one. An error closes its hub.
func (p Player) Start(traits lobby.Traits) error {
	err := p.Hub.Introduce(traits)
	if err == nil {
		err = p.Duels.Resume()
	}
	if err != nil {
		p.Hub.Close()
	}
	return err
}

// problems passes on a log's warnings and errors alone.
type problems struct{ slog.Handler }

func (problems) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

func (p problems) WithAttrs(attrs []slog.Attr) slog.Handler {
	return problems{p.Handler.WithAttrs(attrs)}
}
