package racing

import (
	"sync"
	"time"

	"bullpen/net/lobby"
	"bullpen/net/race"
)

// feeds are a race as its web page has it: the last saved sight of each browser's seat. They implement web.Race.
type feeds struct {
	organiser *organiser

	mu     sync.Mutex
	notice race.Notice
	seats  map[race.Key]*feed
}

type feed struct {
	sight     race.Sight
	refusal   error
	at        time.Duration // the clock's uptime
	stale     chan struct{}
	streams   int
	dismissed bool
}

func (f *feeds) now() time.Duration { return f.organiser.service.hub.Clock.Now().Up }

func (f *feeds) post(n race.Notice) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notice = n
}

func (f *feeds) tell(key race.Key, sight race.Sight, refusal error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	seat := f.seats[key]
	if seat == nil {
		seat = &feed{}
		f.seats[key] = seat
	} else {
		close(seat.stale)
	}
	seat.sight, seat.refusal, seat.at, seat.stale = sight, refusal, f.now(), make(chan struct{})
}

func (f *feeds) attended(key race.Key) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.seats[key] != nil && f.seats[key].streams > 0
}

// allDismissed reports whether every page that still has a seat has shown the end.
func (f *feeds) allDismissed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, seat := range f.seats {
		if seat.refusal == nil && !seat.dismissed {
			return false
		}
	}
	return true
}

func (f *feeds) Notice() race.Notice {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.notice
}

func (f *feeds) Sight(key race.Key) (race.Sight, <-chan struct{}, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	seat := f.seats[key]
	if seat == nil {
		return race.Sight{}, nil, race.ErrNoSeat
	}
	sight := seat.sight
	if sight.Phase == race.Running {
		sight.Left = sight.Left.Less(f.now() - seat.at)
	}
	return sight, seat.stale, seat.refusal
}

func (f *feeds) Attend(key race.Key) (leave func()) {
	count := func(by int) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if seat := f.seats[key]; seat != nil {
			was := seat.streams > 0
			seat.streams += by
			if was != (seat.streams > 0) { // a page renews its stream every few seconds, which is no news
				f.organiser.recount()
			}
		}
	}
	count(1)
	return func() { count(-1) }
}

func (f *feeds) Dismiss(key race.Key) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if seat := f.seats[key]; seat != nil {
		seat.dismissed = true
	}
}

func (f *feeds) Join(key race.Key, name, alias lobby.Name) error {
	return f.organiser.play(race.Event{Kind: race.Joins, Key: key, Name: name, Alias: alias})
}

func (f *feeds) Guess(key race.Key, g race.Guess) error {
	return f.organiser.play(race.Event{Kind: race.Guesses, Key: key, Guess: g})
}
