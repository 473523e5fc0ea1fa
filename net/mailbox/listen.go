package mailbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mesh"
)

// listen keeps a subscription until the context ends. Each asks for what the last may have missed.
func (b *Box) listen(ctx context.Context) {
	var (
		since int64
		pause retry
	)
	for {
		began := time.Now()
		err := b.ntfy.subscribe(ctx, since, func(e event) {
			since = max(since, e.Time)
			switch e.Event {
			case "open":
				b.opened(ctx)
			case "message":
				b.receive(e.Message)
			}
		})
		if ctx.Err() != nil {
			return
		}
		if b.isListening() && time.Since(began) > requestEvery {
			pause = retry{}
		}
		b.config.Log.Debug("mailbox not heard", "err", err)
		b.report(func() { b.tried, b.listening, b.deaf = true, false, troubleOf(err) })
		if !sleep(pause.after(err), ctx.Done()) {
			return
		}
	}
}

func (b *Box) isListening() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.listening
}

// opened takes up a new subscription. The server may have been restarted, and have lost my last letters.
func (b *Box) opened(ctx context.Context) {
	b.askAllowance(ctx)
	b.report(func() {
		b.tried, b.listening, b.deaf, b.mute = true, true, nil, nil
		b.call.hasten(time.Now(), b.config.Patience)
		if b.stream != nil {
			b.stream.repeat()
		}
	})
}

// receive takes a message from the topic, where my own come too.
func (b *Box) receive(message string) {
	l, author, ok := b.seal.open(message)
	if !ok || author.MatchesPrivateKey(b.config.Key) {
		return
	}
	if l.Kind == kindCall {
		b.called(author, l)
		return
	}
	if author != b.config.Friend() {
		return
	}
	b.mu.Lock()
	answersMyCall := b.call.nonce != 0 && l.To == b.call.nonce
	b.mu.Unlock()
	switch {
	case l.Kind == kindTaken && answersMyCall:
		b.report(func() { b.taken = true })
	case l.Kind == kindBytes, l.Kind == kindLast:
		if answersMyCall && b.config.Admit(author) == nil {
			b.link(author, l)
		}
		b.read(l)
	}
}

// called answers a call with a new link, unless it has had one or has come late.
func (b *Box) called(author peer.ID, l letter) {
	var known bool
	b.update(func() {
		known = slices.Contains(b.answered, l.From) || slices.Contains(b.refusals, l.From)
		known = known || b.stream != nil && l.From < b.stream.theirs // it is from before the present link
		if s := b.stream; s != nil && s.theirs == l.From && s.read == 0 {
			s.repeat() // my answer has not arrived
			s.urgent = true
		}
	})
	if known {
		return
	}
	switch err := b.config.Admit(author); {
	case err == nil:
		b.link(author, l)
	case errors.Is(err, ErrTaken):
		b.update(func() {
			if len(b.refusals) < maxRefusals {
				b.refusals = append(b.refusals, l.From)
			}
		})
	}
}

// link hands the mesh a stream to the end that a letter is from. If I am calling, my end is that of my call,
// so two calls that cross make one link.
func (b *Box) link(friend peer.ID, l letter) {
	var s *stream
	b.report(func() {
		b.call.begin(time.Now())
		s = b.newStream(b.call.nonce, l.From)
		s.urgent = l.Kind == kindCall
		b.stream, b.call, b.left, b.theirs = s, call{}, false, l.Left
	})
	route := mesh.Route{Way: mesh.Mailed, Pace: Pace}
	if _, err := b.mesh.Add(mesh.Conn{Stream: s, Peer: friend, Route: route, Begun: time.Now()}); err != nil {
		b.config.Log.Debug("no link through the mailbox", "err", err)
		return
	}
	b.update(func() { b.answered = append(b.answered[max(0, len(b.answered)-callsKept+1):], l.From) })
}

// read passes a letter's bytes to its link, if that is the present one.
func (b *Box) read(l letter) {
	var (
		s     *stream
		bytes []byte
		last  bool
	)
	b.report(func() {
		if s = b.stream; s == nil || l.To != s.mine || l.From != s.theirs {
			return
		}
		bytes, last = s.take(time.Now(), l)
		if len(bytes) > 0 {
			b.theirs = l.Left
		}
		b.left = b.left || last
	})
	if len(bytes) > 0 {
		_, _ = s.inlet.Write(bytes) // a link that has closed takes no more
	}
	if last {
		_ = s.inlet.Close() // it never fails
	}
}
