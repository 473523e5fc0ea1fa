package mesh

import (
	"bufio"
	"cmp"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"bullpen/net/wire"
)

// A Stream carries a link's bytes. Its Close must not wait for the peer, and must
// end a Read or Write that is under way.
type Stream interface {
	io.ReadWriteCloser
	// CloseWrite gives the peer io.EOF, once it has read all the rest.
	CloseWrite() error
	SetReadDeadline(time.Time) error
}

// A Conn is what a transport hands to the mesh: a stream, and whose it has proved to be.
type Conn struct {
	Stream  Stream
	Peer    peer.ID
	Route   Route
	Machine Machine   // empty unless it is on my network
	Dialled bool      // by me
	Begun   time.Time // when its handshake began
}

// A Link is a connection that the mesh has admitted.
type Link struct {
	Conn
	born    time.Time
	doubted atomic.Bool
	heard   atomic.Int64  // when it last brought a frame, as time since born
	done    chan struct{} // closed once the handler has heard the last of it

	// An idle link has no writer and no buffer, since a full room has many.
	mu        sync.Mutex
	queue     [][]byte // a nil frame asks for a clean close
	writing   bool
	finishing bool
	ended     error
	timer     *time.Timer // for the next ping, or the end of finishWait
	writer    sync.WaitGroup
}

// Close ends the link at once. The first reason that it is given stays.
func (l *Link) Close(why error) {
	l.mu.Lock()
	if l.finishing {
		why = ErrClosed
	}
	l.ended = cmp.Or(l.ended, why)
	l.stopTimer()
	l.mu.Unlock()
	_ = l.Stream.Close() // it fails only if it is closed already
}

// Finish ends the link once the peer has read what is queued, or has had a moment to.
func (l *Link) Finish() {
	l.mu.Lock()
	if l.ended == nil && !l.finishing {
		l.stopTimer()
		l.finishing, l.timer = true, time.AfterFunc(finishWait, func() { l.Close(ErrClosed) })
	}
	l.mu.Unlock()
	l.send(nil) // last, or the end that it brings could be taken for a loss
}

// Wait returns why the link ended, once the handler has heard the last of it.
func (l *Link) Wait() error {
	<-l.done
	return l.err()
}

// Doubt says whether the transport has reason to think the link dead. Its next frame ends the doubt.
func (l *Link) Doubt(doubted bool) { l.doubted.Store(doubted) }

// Overlaps reports whether a later connection was begun before its dialler could know of l.
func (l *Link) Overlaps(begun time.Time) bool { return begun.Sub(l.born) < crossingWindow }

// quiet returns how long the link has brought nothing.
func (l *Link) quiet() time.Duration { return time.Since(l.born) - time.Duration(l.heard.Load()) }

// err returns why the link ended, or nil while it is open.
func (l *Link) err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ended
}

func (l *Link) stopTimer() {
	if l.timer != nil {
		l.timer.Stop()
	}
}

// send queues a frame. A peer that has stopped reading loses its link.
func (l *Link) send(frame []byte) {
	l.mu.Lock()
	full := len(l.queue) >= maxQueued
	if !full && l.ended == nil {
		l.queue = append(l.queue, frame)
		if !l.writing {
			l.writing = true
			l.writer.Go(l.writeFrames)
		}
	}
	l.mu.Unlock()
	if full {
		l.Close(ErrBacklog)
	}
}

var ping, _ = wire.Encode(wire.Frame{})

// keepAlive sends a ping whenever nothing else has been sent for a while.
func (l *Link) keepAlive() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ended == nil && !l.finishing && !l.Route.Slow() {
		l.timer = time.AfterFunc(pingAfter, func() { l.send(ping) })
	}
}

func (l *Link) writeFrames() {
	for frame, ok := l.next(); ok; frame, ok = l.next() {
		if frame == nil {
			_ = l.Stream.CloseWrite() // the peer closes the link when it has read everything, or finishWait does
			return
		}
		if _, err := l.Stream.Write(frame); err != nil {
			l.Close(Lost(err))
		}
	}
}

func (l *Link) next() (frame []byte, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) > 0 && l.ended == nil {
		frame, l.queue = l.queue[0], l.queue[1:]
		return frame, true
	}
	l.queue, l.writing = nil, false
	if l.timer != nil && l.ended == nil && !l.finishing {
		l.timer.Reset(pingAfter)
	}
	return nil, false
}

// readFrames hands on frames until the link ends, and returns why it did.
func (l *Link) readFrames(deliver func(wire.Frame) error) error {
	r := bufio.NewReaderSize(l.Stream, 1024)
	limit := rate.NewLimiter(framesPerSecond, framesPerSecond)
	for {
		// This fails on a closed stream, and the read says how that closed.
		_ = l.Stream.SetReadDeadline(time.Now().Add(deadAfter))
		frame, err := wire.Read(r)
		if err != nil {
			return blame(err)
		}
		if !limit.Allow() {
			return ErrRate
		}
		l.heard.Store(int64(time.Since(l.born)))
		l.doubted.Store(false)
		if frame == (wire.Frame{}) {
			continue
		}
		if err := deliver(frame); err != nil {
			return Offence(err)
		}
	}
}
