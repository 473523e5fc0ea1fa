// Package hubtest makes hubs for the tests of single services.
package hubtest

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// New returns a profile's hub, with no services, which lasts as long as the test.
func New(tb testing.TB, p *store.Profile, c clock.Clock) *hub.Hub {
	h := hub.New(hub.Config{
		Identity: hub.Identity{Key: p.Key(), Name: "Ox"},
		Log:      slog.New(slog.DiscardHandler),
		Clock:    c,
		Loopback: true,
	})
	tb.Cleanup(h.Close)
	return h
}

// Await returns the first snapshot that satisfies a condition, and ends the test if none comes.
func Await[S any](tb testing.TB, h *hub.Hub, take func() S, done func(S) bool) S {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), time.Minute)
	defer cancel()
	s, err := hub.Await(ctx, h, take, done)
	if err != nil {
		tb.Fatalf("still %+v: %v", s, err)
	}
	return s
}

// Link lays a pipe between two hubs, and returns once each has the other's hello.
func Link(tb testing.TB, a, b *hub.Hub) {
	tb.Helper()
	_, err := mesh.Pipe(a.Mesh(), b.Mesh(), mesh.Route{})
	storetest.Check(tb, err)
	Heard(tb, a, b)
	Heard(tb, b, a)
}

// Heard returns once one hub has read all that another has sent it. Frames keep their order, so a new name shows that.
func Heard(tb testing.TB, from, to *hub.Hub) {
	tb.Helper()
	id, name := from.Me(), lobby.CleanName(fresh.Hash().String())
	storetest.Check(tb, from.Rename(name))
	Await(tb, to, to.Snapshot, func(s hub.Snapshot) bool {
		p, _ := s.Peer(id)
		return p.Name == name
	})
}
