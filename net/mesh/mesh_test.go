package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// The tests run on synctest's clock, so a sleep takes no time, and a goroutine that is left fails them.

// A recorder is a mesh that notes what it is told.
type recorder struct {
	*Mesh
	hold chan struct{} // a hello named "slow" waits until this is closed

	mu   sync.Mutex
	news []string
}

func newRecorder(t *testing.T, id peer.ID) *recorder {
	r := &recorder{hold: make(chan struct{})}
	r.Mesh = New(id, r, slog.New(slog.DiscardHandler))
	t.Cleanup(r.Close)
	return r
}

func (r *recorder) note(id peer.ID, what string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.news = append(r.news, string(id)+" "+what)
}

func (r *recorder) Connected(id peer.ID, _ Route) { r.note(id, "came") }
func (r *recorder) Gone(id peer.ID)               { r.note(id, "went") }

func (r *recorder) Received(id peer.ID, f wire.Frame) error {
	if f.Hello == nil {
		return errors.New("not a hello")
	}
	if f.Hello.Name == "slow" {
		<-r.hold
	}
	r.note(id, f.Hello.Name)
	return nil
}

// heard checks all that has happened since it was last called.
func (r *recorder) heard(t *testing.T, want ...string) {
	t.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.news, want) {
		t.Errorf("heard %q, want %q", r.news, want)
	}
	r.news = nil
}

func hello(name string) wire.Frame {
	return wire.Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: name}}}
}

func encoded(f wire.Frame) []byte {
	text, _ := wire.Encode(f)
	return text
}

// attach offers a connection whose far end the test works by hand.
func (r *recorder) attach(id peer.ID, host int, dialled bool) (*Link, net.Conn, error) {
	near, far := net.Pipe()
	addr := netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, byte(host >> 8), byte(host)}), 1)
	l, err := r.Add(Conn{Stream: pipeEnd{near}, Peer: id, Route: Route{Addr: addr}, Dialled: dialled, Begun: time.Now()})
	return l, far, err
}

func is(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestAPipeOutlivesAQuietHourAndDeliversItsLastWords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := newRecorder(t, "a"), newRecorder(t, "b")
		l, err := Pipe(a.Mesh, b.Mesh, Route{})
		is(t, err, nil)
		time.Sleep(time.Hour + pingAfter/2) // between pings: one that meets the close makes the link a lost one
		far := b.Link("a")
		a.Send("b", hello("one"))
		a.Send("b", hello("two"))
		a.Close()
		b.heard(t, "a came", "a one", "a two", "a went")
		is(t, l.Wait(), ErrClosed)
		is(t, far.Wait(), ErrLeft)
		_, err = Pipe(b.Mesh, a.Mesh, Route{})
		is(t, err, ErrClosed)
	})
}

func TestASilentLinkIsStaleForMyOpponentAndThenLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		me, start := newRecorder(t, "me"), time.Now()
		l, far, _ := me.attach("p", 1, true)
		go func() { _, _ = io.Copy(io.Discard, far) }()
		time.Sleep(staleAfter + time.Second)
		before := me.Wants("p")
		me.Favour("p")
		if before || !me.Wants("p") {
			t.Errorf("wanted as anyone: %t; as my opponent: %t", before, me.Wants("p"))
		}
		is(t, l.Wait(), ErrLost)
		if time.Since(start) != deadAfter {
			t.Errorf("lost after %v", time.Since(start))
		}
	})
}

func TestAPeerThatBreaksALimitIsKeptOutForAWhile(t *testing.T) {
	for name, c := range map[string]struct {
		bytes []byte
		want  error
	}{
		"a frame too big":    {[]byte("\x00\x01\x00\x00"), wire.ErrTooBig},
		"a frame of no JSON": {[]byte("\x00\x00\x00\x03{{{"), wire.ErrMalformed},
		"too many frames":    {bytes.Repeat(ping, framesPerSecond+1), ErrRate},
		"a refused frame":    {encoded(wire.Frame{Unknown: &duel.Hash{}}), ErrOffence},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				me := newRecorder(t, "me")
				l, far, _ := me.attach("bad", 1, false)
				_, _ = far.Write(c.bytes)
				is(t, l.Wait(), c.want)
				_, _, err := me.attach("bad", 2, false)
				is(t, err, ErrShunned)
				time.Sleep(shunFor)
				_, _, err = me.attach("bad", 2, false)
				is(t, err, nil)
				me.heard(t, "bad came", "bad went", "bad came")
			})
		})
	}
}

func TestAPeerThatDoesNotReadLosesItsLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		me := newRecorder(t, "me")
		l, _, _ := me.attach("deaf", 1, false)
		for range maxQueued + 2 {
			me.Send("deaf", hello("x"))
		}
		is(t, l.Wait(), ErrBacklog)
	})
}

func TestAFullRoomStillHasAPlaceForMyOpponentAndForAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		me := newRecorder(t, "me")
		for n := range MaxPeers {
			if n == MaxPeersPerAddress {
				_, _, err := me.attach("late", 0, false)
				is(t, err, ErrCrowded)
			}
			_, _, err := me.attach(peer.ID(fmt.Sprint(n)), n/MaxPeersPerAddress, false)
			is(t, err, nil)
		}
		_, far, err := me.attach("late", 999, false)
		is(t, err, ErrFull)
		_, err = far.Read(make([]byte, 1))
		is(t, err, io.EOF)
		me.Favour("late")
		_, _, err = me.attach("late", 0, false)
		is(t, err, nil)
		_, err = Pipe(me.Mesh, newRecorder(t, "computer").Mesh, Route{})
		is(t, err, nil)
	})
}

func TestOfTwoDialsThatCrossTheLesserIDsStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		me := newRecorder(t, "m")
		for id, mineStays := range map[peer.ID]bool{"z": true, "a": false} {
			loser, _, _ := me.attach(id, 1, !mineStays)
			winner, _, _ := me.attach(id, 1, mineStays)
			is(t, loser.Wait(), ErrReplaced)
			_, _, err := me.attach(id, 1, !mineStays)
			is(t, err, ErrCrossed)

			time.Sleep(crossingWindow)
			_, _, err = me.attach(id, 1, !mineStays)
			is(t, err, nil)
			is(t, winner.Wait(), ErrReplaced)
		}
	})
}

func TestASlowHandlerKeepsOnePeerInOrderAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		me := newRecorder(t, "me")
		_, slow, _ := me.attach("a", 1, false)
		_, _ = slow.Write(encoded(hello("slow")))
		go func() { _, _, _ = me.attach("a", 1, false) }()
		_, other, _ := me.attach("b", 2, false)
		_, _ = other.Write(encoded(hello("quick")))
		me.heard(t, "a came", "b came", "b quick")
		close(me.hold)
		me.heard(t, "a slow", "a came")
	})
}
