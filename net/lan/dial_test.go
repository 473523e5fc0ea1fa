package lan

import (
	"net"
	"net/netip"
	"testing"
)

func addressesOf(l net.Listener) []netip.AddrPort {
	return []netip.AddrPort{netip.MustParseAddrPort(l.Addr().String())}
}

func TestASilentPeerLosesItsTurn(t *testing.T) {
	a, b := newRecorder(t), newRecorder(t)
	silent, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = silent.Close() })
	a.approach("silent", addressesOf(silent), 0)
	conn, err := silent.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	if _, err := conn.Read(make([]byte, 1)); err != nil { // its handshake has begun
		t.Fatal(err)
	}
	a.approach(b.id, addressesOf(b.listener), 0)
	a.await(t, "connected "+b.id.String())
}

func TestOnlyMyOpponentIsDialledOutOfTurn(t *testing.T) {
	a, opponent, other := newRecorder(t), newRecorder(t), newRecorder(t)
	a.turn <- struct{}{}
	a.mesh.Favour(opponent.id)
	a.approach(other.id, addressesOf(other.listener), 0)
	a.approach(opponent.id, addressesOf(opponent.listener), 0)
	a.await(t, "connected "+opponent.id.String())
	if a.mesh.Link(other.id) != nil {
		t.Fatal("another peer did not wait for its turn")
	}
	<-a.turn
	a.await(t, "connected "+other.id.String())
}
