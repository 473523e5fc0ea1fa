package lan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/multiformats/go-multistream"
	"go.uber.org/goleak"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A recorder is a node on loopback that notes what it is told.
type recorder struct {
	*Node
	news chan string
}

func (r recorder) note(news string) {
	select {
	case r.news <- news:
	default:
	}
}

func (r recorder) Connected(id peer.ID, _ mesh.Route) { r.note("connected " + id.String()) }
func (r recorder) Gone(id peer.ID)                    { r.note("gone " + id.String()) }
func (r recorder) changed(s Status)                   { r.note(fmt.Sprint("twins ", s.Twins)) }

func (r recorder) Received(_ peer.ID, f wire.Frame) error {
	if f.Hello != nil {
		r.note("hello " + f.Hello.Name)
	}
	if f.Unknown != nil {
		return errors.New("an offence")
	}
	return nil
}

func newRecorder(tb testing.TB) recorder {
	tb.Helper()
	key, _, _ := crypto.GenerateEd25519Key(nil)
	return recorderWith(tb, key)
}

func recorderWith(tb testing.TB, key crypto.PrivKey) recorder {
	tb.Helper()
	r := recorder{news: make(chan string, 1024)}
	id, err := peer.IDFromPrivateKey(key)
	if err != nil {
		tb.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	node, err := Open(Config{Key: key, Log: log, Loopback: true}, mesh.New(id, r, log), r.changed)
	if err != nil {
		tb.Fatal(err)
	}
	node.Start()
	tb.Cleanup(node.Close)
	r.Node = node
	return r
}

func (r recorder) address() Address { return Address(r.listener.Addr().String()) }

func (r recorder) await(tb testing.TB, want string) {
	tb.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case news := <-r.news:
			if news == want {
				return
			}
		case <-timeout:
			tb.Fatal("never: " + want)
		}
	}
}

func (r recorder) connect(tb testing.TB, to recorder) {
	tb.Helper()
	if id, err := r.Dial(tb.Context(), to.address()); err != nil || id != to.id {
		tb.Fatal(id, err)
	}
	to.await(tb, "connected "+r.id.String())
}

func hello(name string) wire.Frame {
	return wire.Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: name}}}
}

// secured returns a libp2p connection from a loopback address, with no stream yet.
func (r recorder) secured(tb testing.TB, from string, to recorder) *conn {
	tb.Helper()
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	raw, err := dialer.DialContext(tb.Context(), "tcp", string(to.address()))
	if err != nil {
		tb.Fatal(err)
	}
	l, err := r.secure(tb.Context(), raw, network.DirOutbound)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(l.release)
	return l
}

func TestWhatIsQueuedArrivesBeforeTheGoodbye(t *testing.T) {
	a, b := newRecorder(t), newRecorder(t)
	a.connect(t, b)
	a.mesh.Send(b.id, hello("last words"))
	a.Close()
	b.await(t, "hello last words")
	b.await(t, "gone "+a.id.String())
}

func TestDialsThatCrossLeaveOneWorkingLink(t *testing.T) {
	for range 50 {
		a, b := newRecorder(t), newRecorder(t)
		done := make(chan struct{})
		go func() { _, _ = a.Dial(t.Context(), b.address()); close(done) }()
		_, _ = b.Dial(t.Context(), a.address())
		<-done
		for start := time.Now(); ; runtime.Gosched() {
			if x, y := a.mesh.Link(b.id), b.mesh.Link(a.id); x != nil && y != nil && x.Dialled != y.Dialled && x.Dialled == (a.id < b.id) {
				break
			}
			if time.Since(start) > time.Minute {
				t.Fatal("the two do not keep the same link")
			}
		}
		a.mesh.Send(b.id, hello("a"))
		b.await(t, "hello a")
	}
}

func TestAPeerPastALimitIsDroppedAndOthersGoOn(t *testing.T) {
	for name, misbehave := range map[string]func(*conn){
		"a refused frame": func(c *conn) {
			offence, _ := wire.Encode(wire.Frame{Unknown: &duel.Hash{}})
			_, _ = c.Write(offence)
		},
		"too many streams": func(c *conn) {
			for range 2 * maxStreams {
				if s, err := c.session.OpenStream(context.Background()); err == nil {
					_, _ = s.Read(make([]byte, 1))
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			me, friend, bad := newRecorder(t), newRecorder(t), newRecorder(t)
			friend.connect(t, me)
			bad.connect(t, me)
			misbehave(bad.mesh.Link(me.id).Stream.(*conn))
			me.await(t, "gone "+bad.id.String())
			if _, err := bad.Dial(t.Context(), me.address()); !errors.Is(err, ErrUnreachable) {
				t.Errorf("it gets straight back in: %v", err)
			}
			friend.mesh.Send(me.id, hello("still here"))
			me.await(t, "hello still here")
		})
	}
}

func TestAPeerThatDoesNotReadIsDropped(t *testing.T) {
	me, bad := newRecorder(t), newRecorder(t)
	l := bad.secured(t, "127.0.0.1", me)
	if err := l.openStream(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := l.tradePorts(t.Context(), bad.port); err != nil {
		t.Fatal(err)
	}
	me.await(t, "connected "+bad.id.String())
	for range 2000 {
		me.mesh.Send(bad.id, hello(strings.Repeat("x", 4000)))
	}
	me.await(t, "gone "+bad.id.String())
}

func TestOneAddressCannotFillTheRoomAndTheOpponentAlwaysGetsIn(t *testing.T) {
	me := newRecorder(t)
	for range mesh.MaxPeersPerAddress {
		newRecorder(t).connect(t, me)
	}
	late := newRecorder(t)
	if _, err := late.Dial(t.Context(), me.address()); !errors.Is(err, ErrUnreachable) {
		t.Errorf("one more from the same address: %v", err)
	}
	me.mesh.Favour(late.id)
	late.connect(t, me)
}

func TestIdleConnectionsAreLimited(t *testing.T) {
	me := newRecorder(t)
	var last net.Conn
	for range maxHandshakesPerIP + 1 {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", string(me.address()))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		last = conn
	}
	// One that is taken is greeted with the multistream header.
	if n, err := last.Read(make([]byte, 1)); n > 0 || !errors.Is(err, io.EOF) {
		t.Errorf("the connection past the limit reads %d, %v", n, err)
	}
}

func TestOtherProtocolsAreRefusedWithoutOffence(t *testing.T) {
	me, stock := newRecorder(t), newRecorder(t)
	l := stock.secured(t, "127.0.0.1", me)
	identify, _ := l.session.OpenStream(t.Context())
	if err := multistream.SelectProtoOrFail("/ipfs/id/1.0.0", identify); err == nil {
		t.Error("identify is served")
	}
	_ = identify.Reset()
	if err := stock.establish(t.Context(), l, l.openStream); err != nil {
		t.Fatal(err)
	}
	me.await(t, "connected "+stock.id.String())
}

func TestAKeyThatCanSignNoEventGetsNoLink(t *testing.T) {
	for _, kind := range []int{crypto.Secp256k1, crypto.ECDSA} {
		key, _, _ := crypto.GenerateKeyPair(kind, 0)
		me, odd := newRecorder(t), recorderWith(t, key)
		if _, err := me.Dial(t.Context(), odd.address()); !errors.Is(err, ErrIncompatible) {
			t.Errorf("dialling it: %v", err)
		}
		if _, err := odd.Dial(t.Context(), me.address()); err == nil || me.mesh.Link(odd.id) != nil {
			t.Errorf("dialled by it: %v", err)
		}
	}
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]Address{
		" 10.0.0.2 ": "10.0.0.2:24271", "10.0.0.2:9": "10.0.0.2:9", "Desk.local": "Desk.local:24271",
		"fe80::1": "[fe80::1]:24271", "[fe80::1]": "[fe80::1]:24271", "[fe80::1]:9": "[fe80::1]:9",
		"": "", ":9": "", "10.0.0.2:0": "", "10.0.0.2:70000": "", "10.0.0": "", "a b": "", "http://a": "",
	} {
		if got, err := ParseAddress(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

// BenchmarkCrowd shows how one node's cost grows with the room. The other peers
// are in this process too, so its memory is that of both ends of each link.
func BenchmarkCrowd(b *testing.B) {
	for _, size := range []int{50, 500} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			me := newRecorder(b)
			var crowd []recorder
			for range size - 1 {
				crowd = append(crowd, newRecorder(b))
			}
			held := func() float64 {
				var m runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&m)
				return float64(m.HeapInuse+m.StackInuse) / 1e6
			}
			before := held()
			for i, p := range crowd {
				l := p.secured(b, fmt.Sprint("127.0.", 1+i/200, ".", 1+i%200), me)
				if err := p.establish(b.Context(), l, l.openStream); err != nil {
					b.Fatal(err)
				}
				me.await(b, "connected "+p.id.String())
			}
			b.ReportMetric((held()-before)/2, "MB-for-links")
			start := time.Now()
			for _, p := range crowd {
				me.mesh.Send(p.id, hello("news"))
			}
			for _, p := range crowd {
				p.await(b, "hello news")
			}
			b.ReportMetric(time.Since(start).Seconds()*1000, "ms-to-spread")
			b.ReportMetric(0, "ns/op")
		})
	}
}
