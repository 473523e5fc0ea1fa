package hub_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store/storetest"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"

	"github.com/libp2p/go-libp2p/core/peer"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var check = storetest.Check

func newHub(t *testing.T) *hub.Hub { return hubtest.New(t, storetest.Profile(t), clocktest.New()) }

type pipeEnd struct{ net.Conn }

func (p pipeEnd) CloseWrite() error { return p.Close() }

func TestAFrameGoesToItsServiceAndFromOutsideOnlyToOneThatAllowsIt(t *testing.T) {
	for way, want := range map[mesh.Way][]string{"": {"came", "inside", "anywhere", "went"}, mesh.Direct: {"came", "anywhere", "went"}} {
		h, other, calls := newHub(t), newHub(t), make(chan string, 10)
		spoke := func(name string) func(peer.ID, wire.Frame) error {
			return func(peer.ID, wire.Frame) error { calls <- name; return nil }
		}
		h.Register(hub.Service{
			Owns: func(f wire.Frame) bool { return f.Full }, Spoke: spoke("inside"),
			Came: func(hub.Peer) { calls <- "came" }, Went: func(peer.ID) { calls <- "went"; close(calls) },
		})
		h.Register(hub.Service{Owns: func(f wire.Frame) bool { return f.Unknown != nil }, FromOutside: true, Spoke: spoke("anywhere")})
		near, far := net.Pipe()
		_, err := h.Mesh().Add(mesh.Conn{Stream: pipeEnd{near}, Peer: other.Me(), Route: mesh.Route{Way: way}, Begun: time.Now()})
		_, failure := other.Mesh().Add(mesh.Conn{Stream: pipeEnd{far}, Peer: h.Me(), Dialled: true, Begun: time.Now()})
		check(t, err, failure)
		other.Send(h.Me(), wire.Frame{Full: true})
		other.Send(h.Me(), wire.Frame{Unknown: &duel.Hash{}})
		other.Close()
		var got []string
		for call := range calls {
			got = append(got, call)
		}
		if !slices.Equal(got, want) {
			t.Errorf("by %q: got %v", way, got)
		}
	}
}

func TestMyHelloOffersTheFeaturesOfMyServices(t *testing.T) {
	h, other := newHub(t), newHub(t)
	h.Register(hub.Service{Feature: lobby.Races})
	check(t, h.Introduce(lobby.Traits{}))
	hubtest.Link(t, h, other)
	if p, _ := other.Peer(h.Me()); p.Features != lobby.FeaturesOf(lobby.Races) {
		t.Errorf("got %+v", p.Features)
	}
}

func TestALinkThatComesAsTheHubClosesReachesNoService(t *testing.T) {
	h, other := newHub(t), newHub(t)
	h.Register(hub.Service{
		Owns:  func(wire.Frame) bool { return true },
		Came:  func(hub.Peer) { t.Error("it comes") },
		Spoke: func(peer.ID, wire.Frame) error { t.Error("it speaks"); return nil },
		Close: sync.OnceFunc(func() {
			link, err := mesh.Pipe(other.Mesh(), h.Mesh(), mesh.Route{})
			check(t, err)
			other.Send(h.Me(), wire.Frame{Card: &duel.Card{}})
			link.Finish()
			_ = link.Wait()
		}),
	})
	h.Close()
}

func TestAClaimRefusesAnotherAndStopsTheWorkThatGivesWay(t *testing.T) {
	h := newHub(t)
	check(t, h.Host(match.Standard, lobby.AtOnce))
	free, cancel, err := h.WhileFree(t.Context())
	check(t, err)
	defer cancel()
	release, err := h.Claim(hub.Racing)
	check(t, err)
	if s := h.Snapshot(); s.Claim != hub.Racing || s.Offer != nil || free.Err() == nil {
		t.Errorf("got %+v, and the work has %v", s, free.Err())
	}
	ended, end := context.WithCancel(t.Context())
	end()
	_, claiming := h.Claim(hub.ChangingKey)
	if _, _, waiting := h.WhileFree(ended); !errors.Is(claiming, hub.ErrRacing) || !errors.Is(waiting, context.Canceled) {
		t.Errorf("got %v and %v", claiming, waiting)
	}
	release()
	_, err = h.Claim(hub.ChangingKey)
	release() // a second time, it frees nobody
	check(t, err)
	if h.Claimed() != hub.ChangingKey {
		t.Errorf("it is claimed by %q", h.Claimed())
	}
}

func TestConnectDoesNotWaitForAChangeOfKeyAndTakesEffectAfterIt(t *testing.T) {
	h, key := newHub(t), storetest.Profile(t).Key()
	reconnect, err := h.ChangeKey(func() (hub.Identity, error) { return hub.Identity{Key: key, Name: "Yak"}, h.Connect() })
	check(t, err)
	if s := h.Snapshot(); s.Network.Known || s.Name != "Yak" || !s.Me.MatchesPrivateKey(key) {
		t.Errorf("got %+v", s)
	}
	check(t, reconnect())
	hubtest.Await(t, h, h.Snapshot, func(s hub.Snapshot) bool { return s.Network.Known })
}
