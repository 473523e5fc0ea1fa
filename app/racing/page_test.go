package racing

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/internal/events"
	"bullpen/app/serving"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A disk is a profile that can be full.
type disk struct {
	*store.Profile
	full atomic.Bool
}

func (d *disk) SaveRace(times store.RaceTimes, events []race.Event, results *store.Game) error {
	if d.full.Load() {
		return syscall.ENOSPC
	}
	return d.Profile.SaveRace(times, events, results)
}

// A class is a race of two rounds behind a real web port. Its clock moves only when the test moves it.
type class struct {
	*Service
	t     *testing.T
	disk  *disk
	timer *clocktest.Clock
	web   *serving.Service
}

var twoRounds = race.Plan{Terms: race.Terms{Rules: board.Classic, Rounds: 2, Clock: 3600}}

func newClass(t *testing.T) *class {
	c := &class{t: t, disk: &disk{Profile: storetest.Profile(t)}, timer: clocktest.New()}
	c.start()
	check(t, c.Open(twoRounds, venue))
	return c
}

func (c *class) start() {
	h := hubtest.New(c.t, c.disk.Profile, c.timer)
	c.web = serving.New(h, c.disk)
	c.Service = New(h, c.disk, c.web, true)
	check(c.t, c.ResumeRace(venue))
}

func (c *class) orders(kinds ...seats.Kind) {
	c.t.Helper()
	for _, kind := range kinds {
		check(c.t, c.Order(race.Event{Kind: kind}))
	}
}

// roster returns it as it is now.
func (c *class) roster() []race.Runner {
	c.orders(race.Tick)
	return c.State().Organising.Runners
}

// codes returns the first round's secret, and a number that is no round's.
func (c *class) codes() (secret, miss board.Code) {
	stored, err := c.disk.Organised()
	check(c.t, err)
	draws := stored.Opening.Draws
	for _, miss = range []board.Code{"1234", "5678", "9012"} {
		if miss != draws[0].Secret && miss != draws[1].Secret {
			break
		}
	}
	return draws[0].Secret, miss
}

// passUntil lets time go by until a channel is closed, and returns how much that took.
func (c *class) passUntil(done <-chan struct{}) time.Duration {
	c.t.Helper()
	from, patience := c.timer.Now().Up, time.After(time.Minute)
	for {
		select {
		case <-done:
			return c.timer.Now().Up - from
		case <-patience:
			c.t.Fatal("it never ends")
		case <-time.After(time.Millisecond):
			c.timer.Pass(time.Second)
		}
	}
}

func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

type pupil struct {
	*webtest.Phone
	t *testing.T
}

func (c *class) atDoor() pupil {
	p := pupil{Phone: webtest.NewPhone(&http.Transport{DisableKeepAlives: true}), t: c.t}
	check(c.t, p.Load(c.t.Context(), c.web.Port().URL()))
	return p
}

func (c *class) seated(name string) pupil {
	p := c.atDoor()
	p.does(web.Move{Act: web.Join, Name: name})
	return p
}

func (p pupil) sees() web.State {
	p.t.Helper()
	s, err := p.Poll(p.t.Context(), "")
	check(p.t, err)
	return s
}

func (p pupil) does(m web.Move) web.State {
	p.t.Helper()
	s, err := p.Move(p.t.Context(), m)
	check(p.t, err)
	return s
}

func (p pupil) isRefused(m web.Move, words string) {
	p.t.Helper()
	_, err := p.Move(p.t.Context(), m)
	if failure, _ := errors.AsType[webtest.Failure](err); failure.Status != http.StatusConflict || !strings.Contains(failure.Words, words) {
		p.t.Fatalf("%+v gets %v, and not %q", m, err, words)
	}
}

// next is a guess for the row that is due.
func (p pupil) next(code board.Code) web.Move {
	s := p.sees()
	return web.Move{Act: web.Guess, Board: s.Board, Row: len(s.Mine.Rows) + 1, Code: code}
}

func TestARoundShowsAPlayerTheirOwnRowsAndTheSecretOnlyAtItsEnd(t *testing.T) {
	c := newClass(t)
	secret, miss := c.codes()
	ann, bob := c.seated("Ann"), c.seated("<b>Bob</b>")
	ann.does(web.Move{Act: web.Join, Name: "Again"})
	c.orders(race.Start)
	if s := bob.does(bob.next(secret)); s.View != web.ViewNews || s.Outcome != board.Win || s.Mine.Reveal != nil || !s.Clocks[0].Running {
		t.Errorf("Bob sees %+v", s)
	}
	guess := ann.next(miss)
	ann.does(guess)
	s := ann.does(guess)
	seen, err := json.Marshal([]web.State{s, c.atDoor().sees()}) //nolint:gosec // it must hold no secret
	if err != nil || strings.Contains(string(seen), `"`+string(secret)+`"`) || len(s.Mine.Rows) != 1 || s.Me.Name != "Ann" || !s.MaySend {
		t.Errorf("the others see %s, %v", seen, err)
	}
	for _, code := range []board.Code{"1123", "12345", "١٢٣٤", ""} {
		ann.isRefused(ann.next(code), "wrong form")
	}
	for _, order := range []seats.Kind{race.End, race.Pause, seats.Remove} {
		ann.isRefused(web.Move{Act: web.Act(order)}, "too late")
	}
	c.orders(race.Pause)
	ann.isRefused(ann.next(miss), ann.sees().NotNow)
	if s := ann.sees(); s.View != web.ViewPlaying || s.MaySend || s.NotNow == "" || s.Clocks[0].Running {
		t.Errorf("in a pause Ann sees %+v", s)
	}
	c.orders(race.EndRound)
	want := fmt.Sprint([]web.Standing{{Name: "<b>Bob</b>", Place: 1, Points: 2}, {Name: "Ann", Place: 2, Mine: true}})
	if s := ann.sees(); s.Mine.Reveal.Code != secret || fmt.Sprint(s.Standings) != want {
		t.Errorf("at the end Ann sees %+v", s)
	}
	c.orders(race.Start, race.EndRound)
	if s := bob.sees(); len(s.Standings) > 0 || strings.Contains(s.Detail, "Place") {
		t.Errorf("before the podium Bob sees %+v", s)
	}
	c.orders(race.End)
	if s := bob.sees(); s.Headline != "You won the race!" || len(s.Standings) != 2 {
		t.Errorf("after it Bob sees %+v", s)
	}
}

func TestAGuessThatComesTooLateIsToldSo(t *testing.T) {
	c := newClass(t)
	_, miss := c.codes()
	ann := c.seated("Ann")
	c.orders(race.Start)
	answered := ann.next(miss)
	ann.does(answered)
	late := ann.next(miss)
	for _, moveOn := range []func(){
		func() { c.orders(race.EndRound) },
		func() { c.orders(race.Start); ann.does(answered); ann.does(ann.next(miss)) },
		func() { c.orders(race.End) },
		func() { check(t, c.PutAway()) },
		func() {
			check(t, c.Open(twoRounds, venue))
			ann.does(web.Move{Act: web.Join, Name: "Ann"})
			c.orders(race.Start)
			late.Row = 1
		},
	} {
		moveOn()
		ann.isRefused(late, "Your guess "+string(miss)+" came too late")
	}
}

func TestTheDoorAndTheOrganisersWordReachThePage(t *testing.T) {
	c := newClass(t)
	ann, bob := c.seated("Ann"), c.atDoor()
	bob.isRefused(web.Move{Act: web.Join, Name: " \u202e"}, "visible character")
	check(t, c.Order(race.Event{Kind: seats.Lock, On: true}), c.Order(race.Event{Kind: seats.MadeUp, On: true}))
	offered := bob.sees()
	bob.isRefused(web.Move{Act: web.Join, Name: "Bob"}, "locked the door")
	check(t, c.Order(race.Event{Kind: seats.Lock}))
	given := bob.does(web.Move{Act: web.Join, Name: "Bob"})
	if offered.View != web.ViewDoor || offered.Headline == "" || offered.Detail == "" || given.Me.Name != "Bob" || !strings.Contains(given.Status, string(c.roster()[1].Shown)) || c.roster()[1].Shown == "Bob" {
		t.Errorf("it is offered %+v, and gets %+v", offered, given)
	}
	check(t, c.Order(race.Event{Kind: seats.Remove, Key: c.roster()[0].Key}))
	ann.isRefused(web.Move{Act: web.Join, Name: "Ann"}, "removed you")
	if s := ann.sees(); s.View != web.ViewNews || !strings.Contains(s.Headline, "removed you") {
		t.Errorf("Ann sees %+v", s)
	}
}

func TestAPlayerMendsTheirNameLeavesAndComesBack(t *testing.T) {
	c := newClass(t)
	_, miss := c.codes()
	ann, bob := c.seated("Amn"), c.seated("Bob")
	c.orders(race.Start)
	ann.does(ann.next(miss))
	for range 2 {
		if s := ann.does(web.Move{Act: web.Rename, Name: "Ann"}); s.Me.Name != "Ann" || !s.MayRename || !s.MayLeave {
			t.Fatalf("renamed, Ann sees %+v", s)
		}
	}
	for range 2 {
		if s := ann.does(web.Move{Act: web.Leave}); s.View != web.ViewDoor || !c.roster()[0].Gone {
			t.Fatalf("gone, Ann sees %+v", s)
		}
	}
	c.hub.Close()
	c.start()
	if s := ann.does(web.Move{Act: web.Join, Name: "Ann"}); s.Me.Name != "Ann" || len(s.Mine.Rows) != 1 {
		t.Errorf("back, Ann sees %+v", s)
	}
	for range 10 {
		bob.does(web.Move{Act: web.Leave})
		bob.does(web.Move{Act: web.Join, Name: "Bob"})
	}
	bob.isRefused(web.Move{Act: web.Leave}, "")
	if bob.sees().MayLeave {
		t.Error("Bob may leave without end")
	}
}

func TestASeatIsAwayUntilItsPagePolls(t *testing.T) {
	c := newClass(t)
	ann := c.seated("Ann")
	key := c.roster()[0].Key
	before := c.State().Organising.Away[key]
	ann.sees()
	c.orders(race.Tick)
	if after := c.State().Organising.Away[key]; !before || after {
		t.Errorf("away before: %v, and after: %v", before, after)
	}
}

// A lobbyOfDuels is a game that is open to everyone.
type lobbyOfDuels struct{ web.Game }

func (lobbyOfDuels) Knows(web.Browser) bool     { return false }
func (lobbyOfDuels) Remembers(web.Browser) bool { return false }
func (lobbyOfDuels) Attend(web.Browser) func()  { return func() {} }

func (lobbyOfDuels) Show(web.Visitor) (web.State, <-chan struct{}) {
	return web.State{Priority: web.Priority{Urgency: web.Open}, Kind: web.KindDuel, Rules: board.Classic}, nil
}

func TestAResultStaysThroughAReloadAndThenLeadsToTheNextRace(t *testing.T) {
	c := newClass(t)
	secret, _ := c.codes()
	ann, url := c.seated("Ann"), c.web.Port().URL()
	c.orders(race.Start)
	ann.does(ann.next(secret))
	c.orders(race.End)
	check(t, c.PutAway())
	c.timer.Pass(time.Hour)
	check(t, ann.Load(t.Context(), url))
	if s := ann.sees(); s.Outcome != board.Win || len(s.Standings) != 1 || len(s.Buttons) > 0 || s.MayLeave || s.MayRename {
		t.Errorf("Ann sees %+v", s)
	}
	late := c.atDoor()
	if s := late.sees(); s.View != web.ViewNews {
		t.Errorf("a latecomer sees %+v", s)
	}
	check(t, c.Open(twoRounds, venue))
	if ann.sees().View != web.ViewDoor || late.sees().View != web.ViewDoor || c.web.Port().URL() != url {
		t.Errorf("the next race is at %s", c.web.Port().URL())
	}
}

func TestAResultLeadsToDuelsIfThereAreAny(t *testing.T) {
	c := newClass(t)
	ann, bob, looker := c.seated("Ann"), c.seated("Bob"), c.atDoor()
	c.orders(race.Start, race.End)
	if buttons := ann.sees().Buttons; len(buttons) > 0 {
		t.Errorf("%v lead nowhere", buttons)
	}
	check(t, c.web.Serve(web.KindDuel, lobbyOfDuels{}, netip.AddrPort{}))
	result := ann.sees()
	for range 2 {
		ann.does(web.Move{Act: result.Buttons[0].Act, Board: result.Board})
	}
	if got := fmt.Sprint([]web.Kind{ann.sees().Kind, bob.sees().Kind, looker.sees().Kind}); got != "[duel race duel]" {
		t.Errorf("they see %s", got)
	}
	check(t, c.PutAway())
	if bob.sees().Kind != web.KindDuel {
		t.Error("a race that is put away keeps the page")
	}
}

func TestThePortLingersForThoseWhoHaveMissedTheEnd(t *testing.T) {
	linger := func(c *class) <-chan struct{} { return inBackground(func() { c.Linger(t.Context()) }) }
	c := newClass(t)
	c.atDoor().sees()
	c.orders(race.End)
	<-linger(c)

	c = newClass(t)
	ann := c.seated("Ann")
	ann.sees()
	c.orders(race.End)
	if waited := c.passUntil(linger(c)); waited < events.LingersAtMost {
		t.Errorf("a phone that has not heard of the end is given %v", waited)
	}
	ann.sees()
	if waited := c.passUntil(linger(c)); waited < events.LingersFor || waited >= events.LingersAtMost {
		t.Errorf("a phone that has heard of the end is given %v", waited)
	}
}

func TestAConductedRaceStandsStillOnAFullDiskAndThenGoesOn(t *testing.T) {
	c := newClass(t)
	secret, _ := c.codes()
	ann := c.seated("Ann")
	stalls, rounds := make(chan error, 100), make(chan race.Played, 2)
	var failure error
	conducted := inBackground(func() {
		_, failure = c.Conduct(t.Context(), Conductor{
			Players: 1,
			Played:  func(p race.Played) { rounds <- p },
			Stalled: func(err error) { stalls <- err },
		})
	})
	awaits := func(done func(web.State) bool) {
		c.passUntil(inBackground(func() {
			if _, err := ann.Await(t.Context(), done); err != nil {
				t.Error(err)
			}
		}))
	}
	awaits(func(s web.State) bool { return s.MaySend })
	c.disk.full.Store(true)
	guess := ann.next(secret)
	_, err := ann.Move(t.Context(), guess)
	if refused, _ := errors.AsType[webtest.Failure](err); refused.Status != http.StatusServiceUnavailable || !errors.Is(<-stalls, syscall.ENOSPC) {
		t.Fatalf("the guess gets %v", err)
	}
	before := ann.sees()
	for range 3 {
		c.timer.Pass(time.Second)
	}
	if s := ann.sees(); !s.Alarm || s.Clocks[0].Running || s.Clocks[0] != before.Clocks[0] || len(s.Mine.Rows) > 0 {
		t.Errorf("meanwhile Ann sees %+v", s)
	}
	c.disk.full.Store(false)
	ann.does(guess)
	awaits(func(s web.State) bool { return s.MaySend && s.Board != guess.Board && !s.Alarm })
	c.orders(race.EndRound)
	c.passUntil(conducted)
	if line, _ := (<-rounds).Line(lobby.Name("Ann")); failure != nil || len(stalls) > 0 || len(line.Rows) != 1 {
		t.Errorf("it ends with %v, %d more reports and %+v", failure, len(stalls), line)
	}
}
