package wan

import (
	"context"
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"

	"bullpen/net/mesh"
	"bullpen/net/wire"
)

const (
	protocolID protocol.ID = "/bullpen/invitation/1"
	// codeTaken resets the stream of a second guest.
	codeTaken network.StreamErrorCode = 1
)

// exchange takes the steps of a handshake on a stream, within its time.
func (n *node) exchange(s network.Stream, steps ...func(network.Stream) error) error {
	defer context.AfterFunc(n.ctx, func() { _ = s.Reset() })()
	_ = s.SetDeadline(time.Now().Add(handshakeTimeout)) // on a closed stream, the step says how that closed
	for _, step := range steps {
		if err := step(s); err != nil {
			return err
		}
	}
	return s.SetDeadline(time.Time{})
}

func sendPing(s network.Stream) error {
	ping, _ := wire.Encode(wire.Frame{}) // it is small
	_, err := s.Write(ping)
	return err
}

func readPing(s network.Stream) error {
	_, err := wire.Read(s)
	return err
}

// link hands a stream to the mesh, and looks after it until it ends.
func (n *node) link(s network.Stream, dialled bool) error {
	c := s.Conn()
	route := mesh.Route{
		Addr:  addrPortOf(c.RemoteMultiaddr()),
		Local: addrPortOf(c.LocalMultiaddr()).Addr(),
		Way:   mesh.Direct,
	}
	if isCircuit(c.RemoteMultiaddr()) {
		route.Way = mesh.Relayed
	}
	l, err := n.mesh.Add(mesh.Conn{
		Stream:  stream{s},
		Peer:    c.RemotePeer(),
		Route:   route,
		Dialled: dialled,
		Begun:   c.Stat().Opened,
	})
	if err != nil {
		_ = c.Close()
		return err
	}
	watch := func() {
		defer context.AfterFunc(n.ctx, l.Finish)()
		if errors.Is(l.Wait(), mesh.ErrReplaced) {
			select {
			case <-time.After(linger):
			case <-n.ctx.Done():
			}
		}
		_ = c.Close()
	}
	if !n.spawn(watch) {
		watch() // the node is closing, so that ends at once
	}
	return nil
}

// A stream is a mesh.Stream. Its Close tells the peer nothing: that could wait for it.
type stream struct{ network.Stream }

func (s stream) Close() error { return errors.Join(s.CloseRead(), s.SetWriteDeadline(time.Now())) }
