package meeting

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// Census listens until the context ends, under a key of no profile, and returns everyone who is then here.
func Census(ctx context.Context) ([]hub.Peer, lan.Status, error) {
	key, _, err := crypto.GenerateEd25519Key(nil)
	if err != nil {
		return nil, lan.Status{}, err
	}
	id, err := peer.IDFromPrivateKey(key)
	if err != nil {
		return nil, lan.Status{}, err
	}
	looked := make(chan struct{})
	s := &survey{
		room:   lobby.NewRoom("", "", fresh.Hash),
		routes: map[peer.ID]mesh.Route{},
		looked: sync.OnceFunc(func() { close(looked) }),
	}
	log := slog.New(slog.DiscardHandler)
	node, err := lan.Open(lan.Config{Key: key, Log: log, Passing: true}, mesh.New(id, s, log), s.changed)
	if err != nil {
		return nil, lan.Status{}, &mesh.ListenError{Err: err}
	}
	node.Start()
	defer node.Close()
	<-ctx.Done()
	<-looked // however short the wait, the caller learns whether there is a network

	s.mu.Lock()
	defer s.mu.Unlock()
	var players []hub.Peer
	for _, p := range s.room.Peers() {
		players = append(players, hub.Peer{Peer: p, Route: s.routes[p.ID]})
	}
	slices.SortFunc(players, func(a, b hub.Peer) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Route.Addr.Compare(b.Route.Addr))
	})
	return players, s.status, nil
}

// A survey is a room that listens and never speaks.
type survey struct {
	looked func() // is told that the status is known

	mu     sync.Mutex
	room   *lobby.Room
	routes map[peer.ID]mesh.Route
	status lan.Status
}

func (s *survey) do(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.room.Collect()
}

func (s *survey) Connected(id peer.ID, route mesh.Route) {
	s.do(func() {
		s.routes[id] = route
		s.room.Connected(id, lobby.Origin{})
	})
}

func (s *survey) Received(id peer.ID, f wire.Frame) (err error) {
	s.do(func() { err = s.room.Receive(id, f.Message) })
	return err
}

func (s *survey) Gone(id peer.ID) { s.do(func() { s.room.Gone(id) }) }

func (s *survey) changed(status lan.Status) {
	s.do(func() { s.status = status })
	s.looked()
}
