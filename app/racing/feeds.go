package racing

import (
	"errors"
	"net/netip"
	"sync"
	"time"

	"bullpen/app/web"
	"bullpen/board/course"
	"bullpen/board/puzzle"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// feeds are a race as the web port has it: the last saved sight of each browser's seat. They implement
// web.Game, and go on showing the results after their organiser has stopped.
type feeds struct {
	organiser *organiser
	started   time.Time
	class     race.Class
	puzzles   []func() puzzle.Puzzle

	mu      sync.Mutex
	overall overall
	quiz    quiz
	seats   map[seats.Key]*feed
	polls   map[seats.Key]int // how many of a browser's polls attend it
	door    chan struct{}     // is closed when those with no feed have something new to see
}

// overall is what every page has of the race.
type overall struct {
	notice  race.Notice
	over    bool
	stalled bool // it cannot be saved, and stands still
	putAway bool
	lesson  *Lesson // it has no Tally
}

// A feed is one browser's part in the race, while it has a seat, waits for one, or is to be told why not.
type feed struct {
	sight     race.Sight
	refusal   error
	knock     seats.Knock
	mayRename bool
	mayLeave  bool
	at        time.Duration // the clock's uptime
	stale     chan struct{}

	address netip.Addr // of mine, at which its page last asked
	pastime pastime
	reply   course.Reply // to the lesson's question; look fills it in
	// These are worked out from the sight's rows, if its page comes to need them.
	clue      func() course.Clue
	oversight func() course.Oversight
	heardEnd  bool // its page has polled since the end
	dismissed bool // it has left the results
}

func (seat feed) seated() bool { return seat.refusal == nil }

func newFeeds(o *organiser, class race.Class) *feeds {
	notice, _ := o.core.Notice()
	return &feeds{
		class:     class,
		puzzles:   puzzlesFor(notice),
		organiser: o,
		started:   o.times.Started,
		seats:     map[seats.Key]*feed{},
		polls:     map[seats.Key]int{},
		door:      make(chan struct{}),
	}
}

// browserKey returns that of a browser's seat.
func browserKey(b web.Browser) seats.Key { return seats.Key("web-" + b) }

// renew wakes those who wait on a channel, and puts a new one in its place.
func renew(stale *chan struct{}) {
	close(*stale)
	*stale = make(chan struct{})
}

func (f *feeds) now() time.Duration { return f.organiser.service.hub.Clock.Now().Up }

// change changes what every page has, and wakes them all if that is news. The caller holds mu.
func (f *feeds) change(next overall) {
	if next == f.overall {
		return
	}
	f.overall = next
	renew(&f.door)
	for _, seat := range f.seats {
		renew(&seat.stale)
	}
}

// post takes the race as it has been saved, with the sights of some browsers, all at one moment.
func (f *feeds) post(core *race.Race, keys []seats.Key) {
	f.mu.Lock()
	defer f.mu.Unlock()
	notice, open := core.Notice()
	next := overall{notice: notice, over: !open}
	if l := f.overall.lesson; l != nil && open && l.Round == notice.Round {
		next.lesson = l
		var name lobby.Name
		if s := core.Hall().Seat(l.Of); s != nil {
			name = core.Hall().Shown(s)
		}
		if name != l.Name {
			next.lesson = new(*l)
			next.lesson.Name = name
		}
	}
	f.change(next)
	for _, key := range keys {
		seat := f.seats[key]
		if seat == nil {
			seat = &feed{stale: make(chan struct{})}
			f.seats[key] = seat
			renew(&f.door)
		}
		seat.sight, seat.refusal = core.Sight(key)
		seat.knock, _ = core.Hall().Knock(key)
		seat.mayRename, seat.mayLeave, seat.at = core.Hall().MayMend(key), core.Hall().MayLeave(key), f.now()
		rules, rows := seat.sight.Round.Aid.Rules(notice.Terms.Rules), seat.sight.Round.Rows
		seat.clue = sync.OnceValue(func() course.Clue { return course.ClueAfter(rules, rows) })
		seat.oversight = sync.OnceValue(func() course.Oversight { return course.Overlooked(rules, rows) })
		renew(&seat.stale)
		if errors.Is(seat.refusal, seats.ErrNoSeat) {
			delete(f.seats, key)
		}
	}
}

func (f *feeds) noteAddress(key seats.Key, at netip.Addr) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if seat := f.seats[key]; seat != nil {
		seat.address = at
	}
}

// stall stops the pages' clocks until the next post.
func (f *feeds) stall() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, seat := range f.seats {
		seat.sight = f.sightNow(seat)
	}
	next := f.overall
	next.stalled = true
	f.change(next)
}

// putAway lets any other game have the pages.
func (f *feeds) putAway() {
	f.mu.Lock()
	defer f.mu.Unlock()
	next := f.overall
	next.putAway = true
	f.change(next)
}

// sightNow returns a seat's sight with its clock brought up to date. The caller holds mu.
func (f *feeds) sightNow(seat *feed) race.Sight {
	sight := seat.sight
	switch passed := f.now() - seat.at; {
	case f.overall.stalled:
	case sight.Countdown > 0:
		sight.Countdown = max(1, sight.Countdown.Less(passed))
	case sight.Phase == race.Running:
		sight.Left = sight.Left.Less(passed)
	}
	return sight
}

// look returns what a browser has of the race, with a channel that is closed when there is more. They are copies.
// As values they would double the stack of each poll that waits.
func (f *feeds) look(key seats.Key) (*overall, *feed) {
	f.mu.Lock()
	defer f.mu.Unlock()
	all, seat := new(f.overall), f.seats[key]
	if seat == nil {
		return all, &feed{refusal: seats.ErrNoSeat, stale: f.door}
	}
	now := new(*seat)
	now.sight = f.sightNow(seat)
	if l := f.overall.lesson; l != nil {
		now.reply = f.quiz[l.At][key]
	}
	return all, now
}

// mark changes a browser's feed, if it has one.
func (f *feeds) mark(key seats.Key, change func(*feed)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if seat := f.seats[key]; seat != nil {
		change(seat)
		renew(&seat.stale)
	}
}

func (f *feeds) attended(key seats.Key) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.polls[key] > 0
}

// audience counts the browsers that have a seat, and those of them that have yet to hear of the end.
func (f *feeds) audience() (seated, unaware int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, seat := range f.seats {
		if !seat.seated() {
			continue
		}
		seated++
		if !seat.heardEnd {
			unaware++
		}
	}
	return seated, unaware
}

// Knows implements web.Game.
func (f *feeds) Knows(b web.Browser) bool {
	_, seat := f.look(browserKey(b))
	return seat.seated()
}

// Remembers implements web.Game. A race remembers nobody beyond its own seats.
func (f *feeds) Remembers(b web.Browser) bool { return f.Knows(b) }

// Attend implements web.Game. A poll that arrives after the end is answered with it at once, while
// one that was waiting may be that of a phone that has gone.
func (f *feeds) Attend(b web.Browser) (leave func()) {
	key := browserKey(b)
	f.mu.Lock()
	defer f.mu.Unlock()
	if seat := f.seats[key]; seat != nil && f.overall.over {
		seat.heardEnd = true
	}
	f.countPolls(key, 1)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.countPolls(key, -1)
	}
}

// countPolls tells the organiser if a seat has come or gone. The caller holds mu.
func (f *feeds) countPolls(key seats.Key, by int) {
	was := f.polls[key] > 0
	f.polls[key] += by
	is := f.polls[key] > 0
	if !is {
		delete(f.polls, key)
	}
	if was != is && f.seats[key] != nil {
		f.organiser.recount()
	}
}
