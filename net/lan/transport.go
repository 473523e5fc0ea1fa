package lan

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/p2p/muxer/yamux"
	"github.com/libp2p/go-libp2p/p2p/net/upgrader"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	manet "github.com/multiformats/go-multiaddr/net"
	"github.com/multiformats/go-multistream"
)

// version is the protocol's: peers of different versions cannot play.
const (
	version                = "1"
	protocolID protocol.ID = "/bullpen/" + version
)

// ErrIncompatible says that a peer speaks another version of the protocol.
var ErrIncompatible = errors.New("the peer speaks another version")

var (
	errMyKey   = errors.New("the peer has my key")
	errKeyType = fmt.Errorf("%w: its key is not Ed25519", ErrIncompatible)
)

// newUpgrader returns libp2p's Noise and yamux, for TCP connections of our own.
// We do without its swarm, which will not dial an IPv6 link-local address or a
// peer whose ID is not known yet, and which trusts a dead connection.
func newUpgrader(key crypto.PrivKey) (transport.Upgrader, error) {
	base, err := noise.New(noise.ID, key, nil)
	if err != nil {
		return nil, err
	}
	// A dial has no ID to expect. A link belongs to whichever key the handshake proves.
	security, err := base.WithSessionOptions(noise.DisablePeerIDCheck())
	if err != nil {
		return nil, err
	}
	muxer := *yamux.DefaultTransport
	muxer.EnableKeepAlive, muxer.MeasureRTTInterval = false, 24*time.Hour
	muxer.AcceptBacklog, muxer.MaxIncomingStreams = maxStreams, maxStreams
	muxer.MaxStreamWindowSize = muxer.InitialStreamWindowSize
	return upgrader.New([]sec.SecureTransport{security}, []upgrader.StreamMuxer{{ID: yamux.ID, Muxer: &muxer}},
		nil, &network.NullResourceManager{}, nil)
}

// secure turns a TCP connection into a libp2p one, or closes it.
func (n *Node) secure(ctx context.Context, raw net.Conn, direction network.Direction) (*conn, error) {
	begun := time.Now()
	wrapped, err := manet.WrapNetConn(raw)
	if err != nil {
		return nil, errors.Join(err, raw.Close())
	}
	expected := n.id // a stand-in that dialling needs, and that is not checked
	if direction == network.DirInbound {
		expected = ""
	}
	session, err := n.upgrader.Upgrade(ctx, nil, wrapped, direction, expected, &network.NullScope{})
	if err != nil {
		return nil, err
	}
	c := &conn{
		raw:     raw,
		session: session,
		peer:    session.RemotePeer(),
		dialled: direction == network.DirOutbound,
		begun:   begun,
	}
	switch {
	case c.peer == n.id:
		err = errMyKey
	case session.RemotePublicKey().Type() != crypto.Ed25519:
		err = errKeyType // it could sign no event
	default:
		return c, nil
	}
	c.release()
	return nil, err
}

// openStream starts the link's stream, on the side that dialled.
func (c *conn) openStream(ctx context.Context) (err error) {
	defer context.AfterFunc(ctx, c.abort)()
	c.MuxedStream, err = c.session.OpenStream(ctx)
	if err != nil {
		return err
	}
	err = multistream.SelectProtoOrFail(protocolID, c.MuxedStream)
	if errors.Is(err, multistream.ErrNotSupported[protocol.ID]{}) {
		return ErrIncompatible
	}
	return err
}

// acceptStream waits for the link's stream, on the side that was dialled. It
// refuses streams for other protocols, such as a stock host's identify.
func (c *conn) acceptStream(ctx context.Context) error {
	defer context.AfterFunc(ctx, c.abort)()
	protocols := multistream.NewMultistreamMuxer[protocol.ID]()
	protocols.AddHandler(protocolID, nil)
	for ; c.streams < maxStreams; c.streams++ {
		stream, err := c.session.AcceptStream()
		if err != nil {
			return err
		}
		if _, _, err := protocols.Negotiate(stream); err == nil {
			c.MuxedStream = stream
			return nil
		}
		_ = stream.Reset() // the connection's next error will say if this mattered
	}
	return errStreams
}

var errStreams = fmt.Errorf("more than %d streams", maxStreams)

// refuseStreams resets every further stream, and returns once the connection
// has closed or there have been too many.
func (c *conn) refuseStreams() error {
	for ; c.streams < maxStreams; c.streams++ {
		stream, err := c.session.AcceptStream()
		if err != nil {
			return err
		}
		_ = stream.Reset()
	}
	return errStreams
}
