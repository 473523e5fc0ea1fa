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
	begun         time.Time    // when TCP connected
	born          time.Time    // when it became the peer's link
	doubted       atomic.Bool  // the peer has announced itself somewhere else since its last frame
	heard         atomic.Int64 // when it last brought a frame, as time since born

	// An idle link has no writer and no buffer, since a full room has many.
	mu      sync.Mutex
	queue   [][]byte // a nil frame asks for a clean close
	writing bool
	closed  bool
	ping    *time.Timer
	writer  sync.WaitGroup
}

func newLink(raw net.Conn, conn transport.CapableConn, direction network.Direction, begun time.Time) *link {
	return &link{
		raw: raw, conn: conn, peer: conn.RemotePeer(), dialled: direction == network.DirOutbound,
		local: addrOf(raw.LocalAddr()), remote: addrOf(raw.RemoteAddr()), begun: begun,
	}
}

func (l *link) close() {
	l.mu.Lock()
	if l.closed = true; l.ping != nil {
		l.ping.Stop()
	}
	l.mu.Unlock()
	_ = l.raw.Close() // ends the session over it, and never blocks on a dead peer
}

func addrPortOf(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String()) // a TCP or UDP address always parses
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

func addrOf(addr net.Addr) netip.Addr { return addrPortOf(addr).Addr() }

// overlaps reports whether a later link was begun before its dialler could know of l.
func (l *link) overlaps(later *link) bool { return later.begun.Sub(l.born) < crossingWindow }

// quiet returns how long the link has brought nothing.
func (l *link) quiet() time.Duration { return time.Since(l.born) - time.Duration(l.heard.Load()) }

func (l *link) isClosed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.closed
}

// send queues a frame. A peer that has stopped reading loses its link.
func (l *link) send(frame []byte) {
	l.mu.Lock()
	full := len(l.queue) >= maxQueued
	if !full && !l.closed {
		l.queue = append(l.queue, frame)
		if !l.writing {
			l.writing = true
			l.writer.Go(l.writeFrames)
		}
	}
	l.mu.Unlock()
	if full {
		l.close()
	}
}

// keepAlive sends a ping whenever nothing else has been sent for a while.
func (l *link) keepAlive() {
	l.mu.Lock()
	defer l.mu.Unlock()
	ping, _ := encodeFrame(Frame{})
	l.ping = time.AfterFunc(pingAfter, func() { l.send(ping) })
}

func (l *link) writeFrames() {
	for frame, ok := l.next(); ok; frame, ok = l.next() {
		if frame == nil {
			_ = l.stream.CloseWrite() // the peer closes the connection when it has read everything
			return
		}
		if _, err := l.stream.Write(frame); err != nil {
			l.close()
		}
	}
}

func (l *link) next() (frame []byte, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.writing = len(l.queue) > 0 && !l.closed; l.writing {
		frame, l.queue = l.queue[0], l.queue[1:]
	} else if l.queue = nil; l.ping != nil && !l.closed {
		l.ping.Reset(pingAfter)
	}
	return frame, l.writing
}

var errRate = errors.New("too many frames")

// readFrames hands on frames until the link fails or deliver refuses one. It
// reports whether the peer was at fault.
func (l *link) readFrames(deliver func(Frame) error) (offence bool, err error) {
	r := bufio.NewReaderSize(l.stream, 1024)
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
