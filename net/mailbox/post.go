package mailbox

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"bullpen/net/mesh"
)

// A call is my asking for a link, from when there has been none. The zero call is none.
type call struct {
	nonce       nonce
	since, last time.Time // last is when the server took it
}

func (c *call) begin(now time.Time) {
	const randomBits = 20
	if c.nonce == 0 {
		*c = call{nonce: nonce(now.UnixMilli())<<randomBits | rand.N[nonce](1<<randomBits), since: now}
	}
}

// hasten has the call sent again at once. Past my patience that is ever rarer, or a bad line would use up the day.
func (c *call) hasten(now time.Time, patience time.Duration) {
	if age := now.Sub(c.since); age < patience || now.Sub(c.last) > age/3 {
		c.last = time.Time{}
	}
}

// due returns when to send it. A friend who comes back calls too, so a repeat only stands for a lost letter.
func (c *call) due(patience time.Duration) time.Time {
	if c.last.IsZero() {
		return c.since.Add(callAfter)
	}
	pause := max(recallAfter, c.last.Sub(c.since))
	if pause < patience {
		pause = min(pause, Pace)
	}
	return c.last.Add(pause)
}

// lookEvery is how often the poster looks whether the friend still has a link.
const lookEvery = 200 * time.Millisecond

// post sends each letter when it is due. Once the box no longer listens, it sends only a link's last.
func (b *Box) post(ctx context.Context, listened <-chan struct{}) {
	var pause retry
	for closing := false; ctx.Err() == nil; {
		b.review()
		b.mu.Lock()
		wait, pending := b.wait(time.Now()), b.stream != nil && b.mine > 0
		stale := b.listening && b.mine.Spent() && time.Since(b.asked) >= askSpentEvery
		b.mu.Unlock()
		switch {
		case closing && (!pending || wait > 0):
			return
		case stale && !closing:
			b.askAllowance(ctx)
		case wait > 0:
			select {
			case <-time.After(wait):
			case <-b.stir:
			case <-listened:
				closing = true
			}
		default:
			if err := b.send(ctx); err == nil {
				pause = retry{}
			} else if closing || !sleep(pause.after(err), listened) {
				return
			}
		}
	}
}

// review ends a link that is lost or has had its last letter, and calls while the friend has none.
func (b *Box) review() {
	friend, now := b.config.Friend(), time.Now()
	link := b.mesh.Link(friend)
	hungUp := link == nil && b.quick != nil && errors.Is(b.quick.Wait(), mesh.ErrLeft)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.quick, b.left = nil, b.left || hungUp
	if link != nil && !link.Route.Slow() {
		b.quick, b.left = link, false
	}
	if s := b.stream; s != nil && (s.ended || s.lost(now)) {
		b.stream, b.left = nil, s.ended
		_ = s.inlet.CloseWithError(errUnread) // it never fails
	}
	if link != nil || b.stream != nil || friend == "" || b.left || b.taken {
		b.call = call{}
	} else {
		b.call.begin(now)
	}
}

// wait returns how long to leave it before the next letter, or the next look. The caller holds mu.
func (b *Box) wait(now time.Time) time.Duration {
	var due time.Time
	switch {
	case b.mine == 0:
	case b.told < len(b.refusals):
		due = now
	case b.stream != nil:
		due = b.stream.due(now)
	case b.call.nonce != 0 && b.listening: // or the answer could be missed
		due = b.call.due(b.config.Patience)
	}
	if due.IsZero() {
		return lookEvery
	}
	return min(due.Sub(now), lookEvery)
}

// next returns the letter that is due, and what to do once the server has taken it. The caller holds mu.
func (b *Box) next(now time.Time) (l letter, posted func()) {
	switch s := b.stream; {
	case b.wait(now) > 0:
		return letter{}, nil
	case b.told < len(b.refusals):
		return letter{head: head{Kind: kindTaken, To: b.refusals[b.told]}}, func() { b.told++ }
	case s != nil:
		l = s.next(now)
		return l, func() { s.posted(time.Now(), l) }
	}
	return letter{head: head{Kind: kindCall, From: b.call.nonce}}, func() { b.call.last = time.Now() }
}

// send posts the letter that is due, if it still is once the limit allows.
func (b *Box) send(ctx context.Context) error {
	sleep(gatherFor, ctx.Done())
	var posted func()
	err := b.ntfy.publish(ctx, func() (text string, wanted bool) {
		b.mu.Lock()
		defer b.mu.Unlock()
		var l letter
		if l, posted = b.next(time.Now()); posted == nil {
			return "", false
		}
		l.Left = b.mine.less()
		return b.seal.close(l), true
	})
	if posted == nil && err == nil {
		return nil
	}
	var stale bool
	b.report(func() {
		b.mute = troubleOf(err)
		switch {
		case err == nil:
			posted()
			b.mine, stale = b.mine.less(), time.Since(b.asked) >= askEvery
		case errors.Is(err, ErrSpent):
			b.mine, b.mute, b.asked = 0, nil, time.Now()
		}
	})
	b.config.Log.Debug("letter", "err", err)
	if stale {
		b.askAllowance(ctx) // a housemate may be using it too
	}
	return err
}
