package lan

import (
	"bufio"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	"golang.org/x/time/rate"
)

// A link is one connection to a peer, with the one stream that carries its frames.
type link struct {
	raw     net.Conn
	conn    transport.CapableConn
	stream  network.MuxedStream
	streams int

	peer          peer.ID
	dialled       bool
	local, remote netip.Addr
	route         Route
	born          time.Time
	doubted       atomic.Bool  // the peer has announced itself somewhere else since its last frame
	heard         atomic.Int64 // when it last brought a frame, as time since born

	queue  chan []byte // a nil frame asks for a clean close
	closed chan struct{}
	close  func()
}

func newLink(raw net.Conn, conn transport.CapableConn, direction network.Direction) *link {
	l := &link{
		raw: raw, conn: conn, peer: conn.RemotePeer(), dialled: direction == network.DirOutbound,
		local: addrOf(raw.LocalAddr()), remote: addrOf(raw.RemoteAddr()), born: time.Now(),
		queue: make(chan []byte, maxQueued), closed: make(chan struct{}),
	}
	l.close = sync.OnceFunc(func() {
		close(l.closed)
		_ = raw.Close() // ends the session over it, and never blocks on a dead peer
	})
	return l
}

func addrOf(addr net.Addr) netip.Addr {
	parsed, _ := netip.ParseAddrPort(addr.String()) // a TCP or UDP address always parses
	return parsed.Addr().Unmap()
}

// quiet returns how long the link has brought nothing.
func (l *link) quiet() time.Duration { return time.Since(l.born) - time.Duration(l.heard.Load()) }

func (l *link) isClosed() bool {
	select {
	case <-l.closed:
		return true
	default:
		return false
	}
}

// send queues a frame. A peer that has stopped reading loses its link.
func (l *link) send(frame []byte) {
	select {
	case l.queue <- frame:
	default:
		l.close()
	}
}

func (l *link) writeFrames() {
	ping, _ := encodeFrame(Frame{})
	idle := time.NewTimer(pingAfter)
	defer idle.Stop()
	for {
		frame := ping
		select {
		case frame = <-l.queue:
		case <-idle.C:
		case <-l.closed:
			return
		}
		if frame == nil {
			_ = l.stream.CloseWrite() // the peer closes the connection when it has read everything
			return
		}
		if _, err := l.stream.Write(frame); err != nil {
			l.close()
			return
		}
		idle.Reset(pingAfter)
	}
}

var errRate = errors.New("too many frames")

// readFrames hands on frames until the link fails or deliver refuses one. It
// reports whether the peer was at fault.
func (l *link) readFrames(deliver func(Frame) error) (offence bool, err error) {
	r := bufio.NewReaderSize(l.stream, 2048)
	limit := rate.NewLimiter(framesPerSecond, framesPerSecond)
	for {
		if err := l.stream.SetReadDeadline(time.Now().Add(deadAfter)); err != nil {
			return false, err
		}
		frame, err := readFrame(r)
		if err != nil {
			return errors.Is(err, errFrame), err
		}
		if !limit.Allow() {
			return true, errRate
		}
		l.heard.Store(int64(time.Since(l.born)))
		l.doubted.Store(false)
		if err := deliver(frame); err != nil {
			return true, err
		}
	}
}
