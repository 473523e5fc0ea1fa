package lan

import (
	"errors"
	"net/netip"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"

	"bullpen/net/mesh"
)

func newTwins(t *testing.T) (a, b recorder) {
	t.Helper()
	key, _, _ := crypto.GenerateEd25519Key(nil)
	return recorderWith(t, key), recorderWith(t, key)
}

// isTurnedAwayBy dials a node, and is refused as a double. That may be before the dial returns.
func (r recorder) isTurnedAwayBy(t *testing.T, other recorder) {
	t.Helper()
	if _, err := r.Dial(t.Context(), other.address()); err == nil {
		r.await(t, "gone "+other.id.String())
	}
	if !other.isDouble(r.id, netip.MustParseAddrPort(string(r.address()))) {
		t.Fatal("the double was not known for one")
	}
}

func TestATwinIsToldFromMyself(t *testing.T) {
	a, b := newTwins(t)
	a.await(t, "twins []")
	if _, err := a.Dial(t.Context(), a.address()); !errors.Is(err, ErrSelf) || len(a.status().Twins) > 0 {
		t.Errorf("my own address: %v, %v", err, a.status().Twins)
	}
	if _, err := a.Dial(t.Context(), b.address()); !errors.Is(err, ErrTwin) {
		t.Errorf("a twin's address: %v", err)
	}
	a.await(t, "twins [127.0.0.1]")
}

func TestARecordAloneMakesNoTwin(t *testing.T) {
	a, liar := newRecorder(t), newRecorder(t)
	a.checkTwin(addressesOf(liar.listener))
	a.await(t, "connected "+liar.id.String())
	if twins := a.status().Twins; len(twins) > 0 {
		t.Errorf("got %v", twins)
	}
}

func TestADoubleThatStartsAtTheSameMomentIsKnownByItsRecord(t *testing.T) {
	me := newRecorder(t)
	first, double := newTwins(t)
	for instance, r := range map[string]recorder{"first": first, "double": double} {
		me.noteLaunch(record{instance: instance, id: r.id, port: r.port, addrs: []netip.Addr{netip.MustParseAddr("127.0.0.1")}})
	}
	first.connect(t, me)
	kept := me.mesh.Link(first.id)
	double.isTurnedAwayBy(t, me)
	if me.mesh.Link(first.id) != kept {
		t.Error("the double has evicted a live link")
	}
}

func TestADoubleNeitherEvictsMyOpponentNorTakesItsPlace(t *testing.T) {
	me := newRecorder(t)
	first, double := newTwins(t)
	first.connect(t, me)
	kept := me.mesh.Link(first.id)
	late := mesh.Conn{Peer: double.id, Route: mesh.Route{Addr: addressesOf(double.listener)[0]}, Begun: time.Now().Add(time.Minute)}
	if !me.refusesDouble(t.Context(), late) {
		t.Fatal("a double that comes later is let in")
	}
	double.isTurnedAwayBy(t, me)
	if me.mesh.Link(first.id) != kept {
		t.Fatal("the double has evicted a live link")
	}
	me.mesh.Favour(first.id)
	first.Close()
	me.await(t, "gone "+first.id.String())
	double.isTurnedAwayBy(t, me)
	if me.mesh.Link(first.id) != nil {
		t.Fatal("the double has taken my opponent's place")
	}
	me.mesh.Favour("")
	double.connect(t, me)
}
