package wan

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	ma "github.com/multiformats/go-multiaddr"
	"go.uber.org/goleak"

	"bullpen/net/mailbox"
	"bullpen/net/mailbox/mailboxtest"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

func next[T mesh.Route | wire.Frame | Ways](tb testing.TB, from <-chan T) (value T) {
	tb.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		tb.Fatalf("no %T comes", value)
	}
	return value
}

// A player is a mesh on loopback, and what it has heard.
type player struct {
	id      peer.ID
	config  Config
	mesh    *mesh.Mesh
	host    *Host
	mailbox mailbox.Server
	routes  chan mesh.Route
	frames  chan wire.Frame
}

func (p *player) Connected(_ peer.ID, r mesh.Route)      { p.routes <- r }
func (p *player) Received(_ peer.ID, f wire.Frame) error { p.frames <- f; return nil }
func (p *player) Gone(peer.ID)                           {}

func newPlayer(tb testing.TB, seed byte) *player {
	key, id := testKey(seed)
	p := &player{id: id, config: Config{Key: key, Log: slog.New(slog.DiscardHandler), Loopback: true}, routes: make(chan mesh.Route, 1000), frames: make(chan wire.Frame, 1000)}
	p.mesh = mesh.New(id, p, p.config.Log)
	tb.Cleanup(p.mesh.Close)
	return p
}

func loopback(port uint16) []netip.AddrPort {
	return []netip.AddrPort{netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), port)}
}

// invite returns an invitation by the player's own port, or by the relay or the mailbox alone if there is one.
func (p *player) invite(tb testing.TB, via Relay) (Invitation, <-chan Ways) {
	tb.Helper()
	inv, ways := sample(), make(chan Ways, 100)
	inv.Relay, inv.Mailbox = via, p.mailbox
	h, err := OpenHost(p.config, p.mesh, inv, HostOptions{Admit: func(peer.ID) error { return nil }, Options: Options{Changed: func(w Ways) { ways <- w }}})
	check(tb, err)
	tb.Cleanup(h.Close)
	h.Start()
	p.host = h
	inv.Host, inv.Addrs, inv.Lapses = p.id, loopback(h.Port()), time.Now().Add(time.Hour)
	if w := next(tb, ways); w.Reserved || w.Mail.Works() {
		inv.Addrs = nil
	}
	return inv, ways
}

func (p *player) guest(tb testing.TB, inv Invitation) *Guest {
	tb.Helper()
	g, err := OpenGuest(p.config, p.mesh, inv, Options{Changed: func(Ways) {}})
	check(tb, err)
	tb.Cleanup(g.Close)
	return g
}

func newRelay(tb testing.TB, resources relay.Resources) (*Server, Relay) {
	tb.Helper()
	key, _ := testKey(9)
	s, err := serve(Config{Key: key, Loopback: true}, resources)
	check(tb, err)
	tb.Cleanup(func() { check(tb, s.Close()) })
	return s, Relay{s.ID(), loopback(s.Port())}
}

func talk(tb testing.TB, from, to *player) {
	tb.Helper()
	from.mesh.Send(to.id, wire.Frame{Port: 7})
	if f := next(tb, to.frames); f.Port != 7 {
		tb.Errorf("got %+v", f)
	}
}

func TestAnInvitationAdmitsOneGuestAndThatOneAgain(t *testing.T) {
	ann, bob, eve := newPlayer(t, 1), newPlayer(t, 2), newPlayer(t, 3)
	inv, _ := ann.invite(t, Relay{})
	first := bob.guest(t, inv)
	check(t, first.Join(t.Context()))
	if way := next(t, ann.routes).Way; way != mesh.Direct {
		t.Errorf("the way is %q", way)
	}
	if err := eve.guest(t, inv).Join(t.Context()); !errors.Is(err, ErrTaken) || ann.mesh.Link(eve.id) != nil {
		t.Errorf("a second guest: %v", err)
	}
	talk(t, bob, ann)
	first.Close()
	check(t, bob.guest(t, inv).Join(t.Context()))
	next(t, ann.routes)
	talk(t, ann, bob)
}

func TestAGuestComesBackThoughStrangersFillThePort(t *testing.T) {
	ann, bob := newPlayer(t, 1), newPlayer(t, 2)
	inv, _ := ann.invite(t, Relay{})
	first := bob.guest(t, inv)
	check(t, first.Join(t.Context()))
	next(t, ann.routes)
	first.Close()
	var strangers int
	for i := range byte(200) {
		from := multiaddrOf(netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 51, 100, i}), 1))
		if scope, err := ann.host.stack.swarm.ResourceManager().OpenConnection(network.DirInbound, true, from); err == nil {
			strangers++
			t.Cleanup(scope.Done)
		}
	}
	if err := bob.guest(t, inv).Join(t.Context()); err != nil || strangers != playerCaps.handshakes {
		t.Errorf("past %d strangers: %v", strangers, err)
	}
}

func TestAGuestChecksItsHostsKey(t *testing.T) {
	ann, bob, eve := newPlayer(t, 1), newPlayer(t, 2), newPlayer(t, 3)
	inv, _ := eve.invite(t, Relay{}) // she has read the token, and stands at the address
	inv.Host = ann.id
	if err := bob.guest(t, inv).Join(t.Context()); !errors.Is(err, ErrImpostor) || len(eve.routes) > 0 {
		t.Errorf("got %v", err)
	}
	if _, err := OpenGuest(ann.config, ann.mesh, inv, Options{}); !errors.Is(err, ErrOwn) {
		t.Errorf("my own: %v", err)
	}
}

func TestAWrongTokenNeitherGetsInNorUsesTheInvitationUp(t *testing.T) {
	ann, bob, eve := newPlayer(t, 1), newPlayer(t, 2), newPlayer(t, 3)
	inv, _ := ann.invite(t, Relay{})
	forged := inv
	forged.Token[15]++
	g := eve.guest(t, forged)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond) // noise may read as the start of a long message
	defer cancel()
	if _, err := g.dial(ctx, ann.id, multiaddrsOf(inv.Addrs)); err == nil {
		t.Error("a wrong token has made a connection")
	}
	check(t, bob.guest(t, inv).Join(t.Context()))
}

func TestAGuestIsToldTheLikeliestReason(t *testing.T) {
	bob := newPlayer(t, 3)
	_, running := newRelay(t, relayResources)
	for want, change := range map[error]func(*Invitation){
		ErrLapsed:       func(inv *Invitation) { inv.Lapses = time.Now().Add(-time.Minute) },
		ErrNoRelay:      func(*Invitation) {},
		ErrNotWaiting:   func(inv *Invitation) { inv.Relay, inv.Addrs = running, nil },
		mailbox.ErrDown: func(inv *Invitation) { inv.Mailbox = "http://127.0.0.1:1" },
		ErrSilent:       func(inv *Invitation) { inv.Relay = Relay{} },
		ErrOnlyIPv6:     func(inv *Invitation) { inv.Relay, inv.Addrs = Relay{}, inv.Addrs[1:] },
		ErrClosedHome:   func(inv *Invitation) { inv.Relay, inv.Addrs = Relay{}, inv.Addrs[2:] },
	} {
		inv := sample()
		inv.Lapses = time.Now().Add(time.Hour)
		change(&inv)
		g := bob.guest(t, inv)
		if inv.Relay.ID == running.ID && g.attempt() == nil { // the others are off loopback, and are not dialled
			t.Fatal("a host who is not there has answered")
		}
		if got := g.diagnose(); !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestALinkComesBackAfterEachResetOfAStockRelay(t *testing.T) {
	stock := relay.DefaultResources()
	stock.Limit.Duration = time.Second // for its two minutes
	_, via := newRelay(t, stock)
	ann, bob := newPlayer(t, 1), newPlayer(t, 2)
	inv, _ := ann.invite(t, via)
	g := bob.guest(t, inv)
	check(t, g.Join(t.Context()))
	for range 3 {
		if mine, theirs := next(t, ann.routes), next(t, bob.routes); mine.Way != mesh.Relayed || theirs.Way != mesh.Relayed {
			t.Fatalf("the routes are %+v and %+v", mine, theirs)
		}
	}
}

func TestALinkMovesFromTheRelayToADirectConnection(t *testing.T) {
	server, via := newRelay(t, relayResources)
	ann, bob := newPlayer(t, 1), newPlayer(t, 2)
	port, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err, port.Close())
	ann.config.Port = netip.MustParseAddrPort(port.Addr().String()).Port()
	inv, ways := ann.invite(t, via)
	g := bob.guest(t, inv)
	check(t, g.Join(t.Context()))
	next(t, ann.routes)

	g.isTold(loopback(ann.config.Port))
	g.dialDirect()
	if way := next(t, ann.routes).Way; way != mesh.Direct {
		t.Fatalf("the way is %q", way)
	}
	check(t, server.Close())
	if next(t, ways).Reserved {
		t.Error("the host has not noticed that its relay has gone")
	}
	talk(t, ann, bob)
}

// isTold stands in for Learn, which takes only a public address.
func (n *node) isTold(addrs []netip.AddrPort) {
	n.gate.mu.Lock()
	defer n.gate.mu.Unlock()
	n.gate.told = addrs
	poke(n.lead)
}

func TestALinkMovesFromTheMailboxToWhicheverSideCanBeCalled(t *testing.T) {
	for _, open := range []string{"host", "guest"} {
		t.Run(open, func(t *testing.T) {
			t.Parallel()
			ann, bob, eve := newPlayer(t, 1), newPlayer(t, 2), newPlayer(t, 3)
			_, url := mailboxtest.Start(t)
			ann.mailbox = mailbox.Server(url)
			inv, _ := ann.invite(t, Relay{})
			g := bob.guest(t, inv)
			check(t, g.Join(t.Context()))
			if mine, theirs := next(t, ann.routes), next(t, bob.routes); mine.Way != mesh.Mailed || theirs.Pace != mailbox.Pace {
				t.Fatalf("the routes are %+v and %+v", mine, theirs)
			}
			talk(t, bob, ann)
			if err := eve.guest(t, inv).Join(t.Context()); !errors.Is(err, ErrTaken) {
				t.Errorf("a second guest: %v", err)
			}
			if open == "host" {
				g.isTold(loopback(ann.host.Port()))
			} else {
				ann.host.isTold(loopback(g.Port()))
			}
			if mine, theirs := next(t, ann.routes), next(t, bob.routes); mine.Way != mesh.Direct || theirs.Way != mesh.Direct {
				t.Fatalf("the routes are %+v and %+v", mine, theirs)
			}
			talk(t, ann, bob)
		})
	}
}

func TestAPeerCanHaveOnlyAFewAddressesDialled(t *testing.T) {
	inv := sample()
	_, stranger := testKey(3)
	g := &gate{relay: inv.Relay, friend: inv.Host, addrs: inv.Addrs, learnt: map[netip.AddrPort]time.Time{}}
	named := func(port int) ma.Multiaddr {
		return multiaddrOf(netip.AddrPortFrom(netip.MustParseAddr("198.51.100.99"), uint16(port)))
	}
	var dialled int
	for port := 1; port < 100; port += 3 {
		g.FilterRemote(inv.Host, []ma.Multiaddr{named(port), named(port + 1)})
		g.tell(addrPortOf(named(port + 2)))
		for i := range 3 {
			if g.InterceptAddrDial(inv.Host, named(port+i)) {
				dialled++
			}
		}
	}
	if dialled != maxLearnt {
		t.Errorf("%d addresses may be dialled", dialled)
	}
	clear(g.learnt)
	inside := multiaddrsOf(addrs("192.168.1.1:80"))
	if g.FilterRemote(inv.Host, inside) != nil || g.FilterRemote(stranger, []ma.Multiaddr{named(1)}) != nil || g.FilterLocal(stranger, inside) != nil ||
		g.InterceptAddrDial(inv.Relay.ID, named(1)) || g.InterceptAddrDial(stranger, multiaddrOf(inv.Addrs[0])) ||
		g.InterceptAddrDial(inv.Host, named(1).Encapsulate(inv.Relay.circuit())) {
		t.Error("the gate lets through what no invitation has named")
	}
}

func TestARelayTurnsAwayHostsPastItsCap(t *testing.T) {
	small := relayResources
	small.MaxReservations = 1
	_, via := newRelay(t, small)
	first, _ := newPlayer(t, 1).invite(t, via)
	second, _ := newPlayer(t, 2).invite(t, via)
	if first.Addrs != nil || second.Addrs == nil {
		t.Errorf("the hosts are at %v and %v", first.Addrs, second.Addrs)
	}
}

func TestARelayEndsACircuitPastItsBytes(t *testing.T) {
	small := relayResources
	small.Limit = &relay.RelayLimit{Duration: time.Hour, Data: 4 << 10}
	_, via := newRelay(t, small)
	ann, bob := newPlayer(t, 1), newPlayer(t, 2)
	inv, _ := ann.invite(t, via)
	check(t, bob.guest(t, inv).Join(t.Context()))
	l := bob.mesh.Link(ann.id)
	for range 300 {
		bob.mesh.Send(ann.id, wire.Frame{Port: 7})
	}
	if err := l.Wait(); len(ann.frames) == 300 {
		t.Errorf("every frame has passed, and the link ended with %v", err)
	}
}

func TestARelayReadsAConnectionAtItsRate(t *testing.T) {
	near, far := net.Pipe()
	c := pace(plainConn{Conn: near})
	go func() {
		_, _ = far.Write(make([]byte, relayBurst+relayBytesPerSecond/4))
		_ = far.Close()
	}()
	start := time.Now()
	_, err := io.Copy(io.Discard, c)
	if spent := time.Since(start); err != nil || spent < time.Second/5 { // a slow machine only takes longer
		t.Errorf("%v, %v", spent, err)
	}
}

type plainConn struct{ net.Conn }

func (plainConn) LocalMultiaddr() ma.Multiaddr  { return nil }
func (plainConn) RemoteMultiaddr() ma.Multiaddr { return nil }

func TestAPortIsNeverShared(t *testing.T) {
	server, _ := newRelay(t, relayResources)
	key, _ := testKey(1)
	if _, err := Serve(Config{Key: key, Port: server.Port(), Loopback: true}); !errors.As(err, new(*mesh.ListenError)) {
		t.Errorf("got %v", err)
	}
}
