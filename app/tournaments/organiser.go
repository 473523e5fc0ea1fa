package tournaments

import (
	"cmp"
	"reflect"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

const (
	// gatherFor is how long what players do may wait to be saved and shown, so that a full room shares a few of those.
	gatherFor = 80 * time.Millisecond
	// tickEvery is how often the waits are looked at, and a change of the table alone is told.
	tickEvery = time.Second
)

// An organiser runs one tournament. Whoever brings an input steps the core, which waits for no disk. A flush then
// saves all the steps since the last, and only then tells anyone.
type organiser struct {
	service *Service
	id      duel.Hash
	venue   Venue
	release func()              // of its claim on the player
	known   map[lobby.Name]bool // names that the room has seen earlier in the season

	// flushing is taken before mu, and held over the disk. It guards these.
	flushing sync.Mutex
	record   store.Hosted
	unsaved  tournament.Output
	shown    Organising
	sheets   struct{ whole, bare []tournament.Sheet } // once it has ended or stopped

	mu        sync.Mutex
	core      *tournament.Tournament
	listeners map[peer.ID]*listener
	bots      map[seats.Key]bool
	informed  map[seats.Key]bool // have been sent the results
	ticked    time.Duration      // the clock's uptime at the last tick
	stalled   bool               // the last save has failed, so no wait runs
	flushDue  bool
	stopFlush func()
	stopTick  func()
	closed    bool
}

func (s *Service) newOrganiser(record store.Hosted, v Venue, release func()) (*organiser, error) {
	journal, err := s.config.Store.Journal(record.Opening.ID)
	if err != nil {
		return nil, err
	}
	core, err := tournament.Recall(record.Opening, journal)
	if err != nil {
		return nil, err
	}
	season, err := s.config.Store.Season(record.Opening.Plan.Title)
	s.hub.Warn("season not read", err)
	// Each of these is refused only where it is not due.
	if len(journal) > 0 && events.Abandoned(s.hub, record.Touched) {
		_ = core.Step(tournament.Event{Kind: tournament.Stop})
	}
	_ = core.Step(tournament.Event{Kind: tournament.GoOn})
	_ = core.Step(tournament.Seating(seats.Event{Kind: seats.Vet, On: v.Hosted}))
	o := &organiser{
		service: s, id: record.Opening.ID, venue: v, release: release, record: record, core: core,
		known:     shownNames(season),
		listeners: map[peer.ID]*listener{}, bots: map[seats.Key]bool{}, informed: map[seats.Key]bool{},
		ticked: s.hub.Clock.Now().Up, stopFlush: func() {},
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stopTick = s.hub.Clock.After(tickEvery, o.tick)
	return o, nil
}

func shownNames(season []tournament.Results) map[lobby.Name]bool {
	names := map[lobby.Name]bool{}
	for _, r := range season {
		for _, s := range r.Standings {
			names[s.Name] = names[s.Name] || r.Player(s.Player).Shown == ""
		}
	}
	return names
}

// close stops the tournament where it stands, once what has happened is saved.
func (o *organiser) close() {
	_ = o.flush() // it logs a failure, and the players show their duels again
	o.flushing.Lock()
	defer o.flushing.Unlock()
	o.mu.Lock()
	o.closed = true
	o.stopFlush()
	o.stopTick()
	o.mu.Unlock()
	o.release()
}

func (o *organiser) order(orders []tournament.Event) (refusal error) {
	o.mu.Lock()
	for _, e := range orders {
		refusal = cmp.Or(refusal, o.core.Step(e))
	}
	o.mu.Unlock()
	return cmp.Or(o.flush(), refusal)
}

// flushSoon sets the timer for a flush, unless it is set. The caller holds mu.
func (o *organiser) flushSoon() {
	if !o.flushDue && !o.closed {
		o.flushDue = true
		o.stopFlush = o.service.hub.Clock.After(gatherFor, func() { _ = o.flush() }) // the snapshot has any trouble
	}
}

func (o *organiser) tick() {
	clock := o.service.hub.Clock
	o.mu.Lock()
	now := clock.Now().Up
	if !o.stalled {
		o.core.Pass(now - o.ticked)
	}
	o.ticked = now
	for _, l := range o.listeners {
		l.tableDue = true
	}
	if !o.closed {
		o.stopTick = clock.After(tickEvery, o.tick)
	}
	o.mu.Unlock()
	_ = o.flush() // the snapshot has any trouble
}

// flush saves, publishes and tells, in that order.
func (o *organiser) flush() error {
	o.flushing.Lock()
	defer o.flushing.Unlock()
	next, letters, err := o.collect()
	if err != nil {
		return err
	}
	err = o.save(next)
	o.mu.Lock()
	o.stalled = err != nil
	o.mu.Unlock()
	if err != nil {
		if o.shown.Trouble == nil {
			o.service.hub.Log.Error("tournament not saved", "err", err)
		}
		next, letters = o.shown, nil
	}
	if next.Trouble = err; err == nil && !next.Phase.Open() {
		o.release() // before anyone learns of the end
	}
	news := next.Phase == tournament.Running || !reflect.DeepEqual(next, o.shown)
	if o.shown = next; news && next.Phase != "" {
		o.service.show(&next)
	}
	for _, l := range letters {
		o.post(l)
	}
	return err
}

// collect takes the tournament at one moment, with what each player is to be told of it. The caller holds flushing.
func (o *organiser) collect() (next Organising, letters []letter, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return next, nil, hub.ErrClosed
	}
	o.flushDue = false
	o.stopFlush()
	out := o.core.Collect()
	o.unsaved.Save, o.unsaved.Scored = append(o.unsaved.Save, out.Save...), o.unsaved.Scored || out.Scored
	next = Organising{Record: o.shown.Record, Public: o.shown.Public, Me: seats.KeyOf(o.service.hub.Me())}
	if len(o.unsaved.Save) > 0 || next.Record.Tournament == nil {
		results := o.core.Results()
		results.Me = o.core.Member(next.Me).Number
		next.Record = store.TournamentGame(store.TournamentID(o.id), o.record.Started, results)
		next.Public = results.Public()
	}
	o.attend(&next)
	return next, o.letters(), nil
}

// save puts on the disk what is not there yet. The caller holds flushing.
func (o *organiser) save(next Organising) (err error) {
	kept, record, now := o.service.config.Store, o.record, o.service.hub.Clock.Now().Wall
	if len(o.unsaved.Save) == 0 && (!next.Phase.Open() || now.Sub(record.Touched).Abs() < events.TouchEvery) {
		return nil
	}
	var results *store.Game
	if o.unsaved.Scored {
		results = &next.Record
	}
	record.Touched, record.Round, record.Stopped = now, next.Round, next.Phase == tournament.Stopped
	record.Events += len(o.unsaved.Save)
	if next.Phase == tournament.Over {
		err = kept.CloseHosted(o.id, results)
	} else {
		err = kept.SaveHosted(record, o.unsaved.Save, results)
	}
	if err == nil {
		o.record, o.unsaved = record, tournament.Output{}
	}
	return err
}
