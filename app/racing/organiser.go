package racing

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/serial"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/race"
	"bullpen/net/seats"
)

const (
	// maxBatch is how many requests may share one save.
	maxBatch = 2 * race.MaxPlayers
	// saveEvery is the least time from one save to the next, so that a full room's guesses share a few.
	saveEvery = 25 * time.Millisecond
	// gatherFor is how long the roster may lag, so that a class that joins at once is drawn a few times and not 200.
	gatherFor = 250 * time.Millisecond
)

// An organiser runs one race. A goroutine of its own steps the core with every request that
// is waiting, saves once for them all, and only then tells anyone.
type organiser struct {
	service *Service
	id      duel.Hash
	me      seats.Key
	venue   Venue
	feeds   *feeds
	own     serial.Queue // brings the moves of the organiser's own seat

	requests chan request
	recounts chan struct{}
	life     context.Context //nolint:containedctx // it ends with close
	stop     context.CancelFunc
	running  sync.WaitGroup
	release  func() // of its claim on the player

	// These are the goroutine's alone.
	core      *race.Race
	times     store.RaceTimes
	unsaved   race.Output
	trouble   error             // why the last save failed
	results   store.Game        // as they were last scored
	told      map[seats.Key]int // how many rounds each peer has been told the end of
	stopTimer func()            // nil while none is set
	over      bool
	moved     bool               // since the last round began or went on
	addresses []netip.Addr       // of the web port, when it last had any
	entered   map[seats.Key]bool // has asked for its seat; a peer whose seat was kept or given back may not want it
	stranded  map[seats.Key]bool // the browsers of an address that has gone
}

// A request is some events, and who waits for them to be saved.
type request struct {
	events []race.Event
	first  func() // if set, is run on the organiser's goroutine
	timed  bool   // it comes from the timer
	reply  chan error
}

// peerOf returns whose key it is, unless it is a browser's.
func peerOf(key seats.Key) (peer.ID, bool) {
	id, err := peer.Decode(string(key))
	return id, err == nil
}

// start runs the race. The caller holds the service's switching.
func (o *organiser) start(release func()) {
	o.release = release
	o.service.update(func() { o.service.organiser = o })
	o.tell(o.core.Hall().Keys())
	o.publish()
	o.wakeIn(time.Nanosecond) // the clock goes on
	o.running.Go(o.run)
	o.running.Go(o.followAddress)
}

// submit returns the core's refusal, or nil once the event is on the disk and its news is on the way.
func (o *organiser) submit(q request) error {
	q.reply = make(chan error, 1)
	select {
	case o.requests <- q:
		return <-q.reply
	case <-o.life.Done():
		return hub.ErrClosed
	}
}

func (o *organiser) play(events ...race.Event) error { return o.submit(request{events: events}) }

// recount says that a player has come or gone. It never waits.
func (o *organiser) recount() {
	select {
	case o.recounts <- struct{}{}:
	default:
	}
}

func (o *organiser) run() {
	for last := (time.Time{}); ; {
		select {
		case q := <-o.requests:
			time.Sleep(saveEvery - time.Since(last)) // this spares the disk, and is no time of the game's
			last = time.Now()
			o.handle(o.gather(q))
		case <-o.recounts:
			o.wakeIn(gatherFor)
		case <-o.life.Done():
			o.clearTimer()
			return
		}
	}
}

func (o *organiser) gather(first request) []request {
	batch := []request{first}
	for len(batch) < maxBatch {
		select {
		case q := <-o.requests:
			batch = append(batch, q)
		default:
			return batch
		}
	}
	return batch
}

var byPlayers = []seats.Kind{seats.Joins, race.Guesses, seats.Leaves, seats.Mends}

// handle steps, saves, tells and publishes, in that order. While the last save is outstanding it takes nothing new.
func (o *organiser) handle(batch []request) {
	refusals, show := make([]error, len(batch)), false
	if o.trouble != nil {
		o.trouble, show = o.flush(), true
	}
	for i, q := range batch {
		if q.timed {
			o.clearTimer()
		}
		if o.trouble == nil {
			refusals[i] = o.serve(q)
		}
		// What players do shows at the next tick, so drawing costs the same with 200 as with 2.
		show = show || len(q.events) != 1 || !slices.Contains(byPlayers, q.events[0].Kind)
	}
	if o.trouble == nil {
		show = show || o.unsaved.TellAll
		o.trouble = o.flush()
	}
	if o.trouble != nil {
		o.wakeIn(time.Second)
	}
	if show || o.trouble != nil {
		o.publish()
	} else {
		o.wakeIn(gatherFor)
	}
	for i, q := range batch {
		q.reply <- cmp.Or(o.trouble, refusals[i])
	}
}

// serve takes each event of a request, and returns the first refusal.
func (o *organiser) serve(q request) (refusal error) {
	if q.first != nil {
		q.first()
	}
	for _, e := range q.events {
		var err error
		switch {
		case e.Kind == race.Help && e.Aid != race.NoAid && o.presence(e.Key).older:
			err = race.ErrOlder
		case e.Kind == seats.Joins && !o.venue.Hosted:
			err = cmp.Or(o.step(e), o.admitUnhosted(e))
		default:
			err = o.step(e)
		}
		refusal = cmp.Or(refusal, err)
	}
	return refusal
}

func (o *organiser) step(e race.Event) error {
	out, refusal := o.core.Step(o.service.hub.Clock.Now().Up, e)
	o.unsaved = o.unsaved.Then(out)
	switch e.Kind {
	case seats.Joins:
		delete(o.told, e.Key)
		if refusal == nil && !inBrowser(e.Key) {
			o.entered[e.Key] = true
		}
	case seats.Remove, seats.Leaves:
		delete(o.entered, e.Key)
	case race.Start, race.Count, race.Resume:
		o.moved = o.moved && refusal != nil
	}
	if out.TellAll {
		o.clearTimer() // the clock may have been set
	}
	o.wakeIn(out.Wake)
	return refusal
}

// flush saves what has not been, and then tells it.
func (o *organiser) flush() error {
	if err := o.save(); err != nil {
		if o.trouble == nil {
			o.service.hub.Log.Error("race not saved", "err", err)
			o.feeds.stall()
		}
		return err
	}
	out := o.unsaved
	o.unsaved = race.Output{}
	if out.TellAll || o.trouble != nil {
		out.Tell = append(out.Tell, o.core.Hall().Keys()...)
	}
	o.tell(out.Tell)
	return nil
}

func (o *organiser) save() error {
	if o.over || len(o.unsaved.Save) == 0 && !o.unsaved.TellAll {
		return nil
	}
	var results *store.Game
	_, open := o.core.Notice()
	if o.unsaved.Scored || !open {
		o.results = store.RaceGame(o.id, o.times.Started, o.core.Results(o.me))
		results = &o.results
	}
	if open {
		o.times.Touched = o.service.hub.Clock.Now().Wall
		return o.service.store.SaveRace(o.times, o.unsaved.Save, results)
	}
	if err := o.service.store.CloseRace(results); err != nil {
		return err
	}
	o.service.hub.Log.Info("race ended", "id", o.id)
	o.over = true
	o.release() // before anyone learns of the end
	return nil
}

// wakeIn sets the timer, unless it is set already or the span is 0.
func (o *organiser) wakeIn(span time.Duration) {
	if o.stopTimer == nil && span > 0 {
		o.stopTimer = o.service.hub.Clock.After(span, func() {
			_ = o.submit(request{events: []race.Event{{Kind: race.Tick}}, timed: true}) // the snapshot has any trouble
		})
	}
}

func (o *organiser) clearTimer() {
	if o.stopTimer != nil {
		o.stopTimer()
		o.stopTimer = nil
	}
}

// close stops the race where it stands, and lets any other game have its pages.
func (o *organiser) close() {
	o.own.Close()
	o.stop()
	o.running.Wait()
	o.feeds.putAway()
	o.release()
}
