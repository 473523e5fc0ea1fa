// Package mailbox joins the two players of an invitation through an ntfy server, while they have no quicker link.
// It hands their stream to a mesh. The server can delay or drop their letters, and can neither read nor forge one.
package mailbox

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mesh"
)

// ErrTaken says that the invitation has admitted someone else.
var ErrTaken = errors.New("the invitation has admitted someone else")

// Config is what a Box needs.
type Config struct {
	Server Server
	Token  [16]byte
	Key    crypto.PrivKey
	Log    *slog.Logger
	// Loopback dials 127.0.0.1 alone.
	Loopback bool
	// Friend returns the other player, or "" while a host has had no guest.
	Friend func() peer.ID
	// Admit is asked before each link. Any error keeps the peer out, and it is told of ErrTaken.
	Admit func(peer.ID) error
	// Patience is for how long a missing friend is called at the Pace. After that, each pause is twice the last.
	Patience time.Duration
	// Changed is told of the Status, in order: once the server has had its first try, and then on every change.
	Changed func(Status)

	dial dialer // a test's
}

// A Status is how a mailbox is doing. The zero Status is that of none, or of one that is still being tried.
type Status struct {
	Tried        bool
	Trouble      error     // ErrDown, ErrRefused, ErrBusy, ErrSpent or ErrTaken; nil while it works
	Mine, Theirs Allowance // the friend's is its own word
}

// Works reports whether a duel can go through the mailbox.
func (s Status) Works() bool { return s.Tried && s.Trouble == nil }

// Left returns the lesser of the two players' allowances.
func (s Status) Left() Allowance {
	if !s.Tried {
		return Unknown
	}
	return min(s.Mine, s.Theirs)
}

// A Box is one player's end of an invitation's mailbox.
type Box struct {
	config Config
	mesh   *mesh.Mesh
	seal   seal
	ntfy   *ntfy
	stir   chan struct{} // holds a token when there may be something to post
	quick  *mesh.Link    // the friend's other link, when the poster last looked

	reporting sync.Mutex // orders the calls of Changed, and guards reported
	reported  Status

	mu       sync.Mutex
	stream   *stream // nil while there is no link through the mailbox
	call     call
	answered []nonce // the last calls that became links
	refusals []nonce // of other guests; the first told of them have had their answer
	told     int
	left     bool // the friend has said goodbye, and will call if it comes back

	tried, listening bool
	deaf, mute       error // why the last subscription failed, and the last letter
	taken            bool
	mine, theirs     Allowance
	asked            time.Time // for my allowance
}

// New returns a box. Nothing is sent before Run.
func New(c Config, m *mesh.Mesh) *Box {
	if c.dial == nil {
		c.dial = dialerFor(c.Loopback)
	}
	s := newSeal(c.Token, c.Key)
	return &Box{
		config: c,
		mesh:   m,
		seal:   s,
		ntfy:   newNtfy(c.Server, s.topic, c.dial),
		stir:   make(chan struct{}, 1),
		mine:   Unknown,
		theirs: Unknown,
	}
}

// Run keeps a link to the friend whenever the mesh has no other. When the context ends, it sends what is queued.
func (b *Box) Run(ctx context.Context) {
	defer b.ntfy.client.CloseIdleConnections()
	posting, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	listened := make(chan struct{})
	var poster sync.WaitGroup
	poster.Go(func() { b.post(posting, listened) })
	b.listen(ctx)
	if l := b.mesh.Link(b.config.Friend()); l != nil && l.Route.Way == mesh.Mailed {
		l.Finish()
		_ = l.Wait() // it has been closed
	}
	close(listened)
	defer time.AfterFunc(lastWait, stop).Stop()
	poster.Wait()
}

// update makes a change under the lock, after which there may be something to post.
func (b *Box) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	select {
	case b.stir <- struct{}{}:
	default:
	}
}

// Status returns the present one.
func (b *Box) Status() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.tried {
		return Status{}
	}
	s := Status{Tried: true, Trouble: cmp.Or(b.deaf, b.mute), Mine: b.mine, Theirs: b.theirs}
	if b.taken {
		s.Trouble = ErrTaken
	} else if s.Left().Spent() {
		s.Trouble = ErrSpent
	}
	return s
}

// report makes a change, and tells of the Status if that is news.
func (b *Box) report(change func()) {
	b.reporting.Lock()
	defer b.reporting.Unlock()
	b.update(change)
	if s := b.Status(); s != b.reported {
		if !errors.Is(s.Trouble, b.reported.Trouble) || !b.reported.Tried {
			b.config.Log.Info("mailbox", "trouble", s.Trouble, "left", s.Left())
		}
		b.reported = s
		b.config.Changed(s)
	}
}

func (b *Box) askAllowance(ctx context.Context) {
	left := b.ntfy.allowance(ctx)
	b.report(func() {
		b.asked = time.Now()
		if left != Unknown || b.mine.Spent() && ctx.Err() == nil { // with no answer, my own count is the best
			b.mine = left
		}
	})
}

// A retry is the pause after a failed request. It grows with the failure's length, and starts longer after a 429.
type retry struct{ since time.Time }

func (r *retry) after(err error) time.Duration {
	if r.since.IsZero() {
		r.since = time.Now()
	}
	lasted := time.Since(r.since)
	if errors.Is(err, ErrBusy) || errors.Is(err, ErrRefused) {
		return min(max(2*requestEvery, lasted), askSpentEvery)
	}
	return min(max(time.Second, lasted/4), Pace)
}

// sleep reports whether a span has passed before something else has ended.
func sleep(span time.Duration, ended <-chan struct{}) bool {
	select {
	case <-time.After(span):
		return true
	case <-ended:
		return false
	}
}
