package bots

import (
	"context"
	"log/slog"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/net/lobby"
)

// A light is a player who lives in another's process: a hub and its duels, with no window, socket
// or file of its own. It has a key, so it gets only what any peer would, and its duel survives a
// crash like any other.
type light struct {
	hub   *hub.Hub
	duels *duels.Service
}

// newLight starts one beside its owner, at the unfinished duel of its subprofile if there is one.
func newLight(owner *hub.Hub, kept *store.Subprofile, name lobby.Name) (light, error) {
	h := hub.New(hub.Config{
		Identity: hub.Identity{Key: kept.Key(), Name: name},
		Log:      slog.New(problems{owner.Log.Handler()}).With("player", name),
		Clock:    owner.Clock,
	})
	l := light{hub: h, duels: duels.New(h, duels.Config{Store: kept})}
	err := h.Introduce(lobby.Traits{Private: true})
	if err == nil {
		err = l.duels.Resume()
	}
	if err != nil {
		h.Close()
	}
	return l, err
}

// problems passes on a log's warnings and errors alone.
type problems struct{ slog.Handler }

func (problems) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

func (p problems) WithAttrs(attrs []slog.Attr) slog.Handler {
	return problems{p.Handler.WithAttrs(attrs)}
}
