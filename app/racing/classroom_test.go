package racing

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
	"bullpen/net/wire"
)

var hosted = Venue{Texts: venue.Texts, Hosted: true}

// newLesson5B is a race for a class, with someone at the controls. Its first number is 4271.
func newLesson5B(t *testing.T) *class {
	c := newClass(t)
	c.orders(race.End)
	list := race.Class{ID: "5b", Name: "5B", Pupils: []lobby.Name{"Ann", "Bob", "Cid"}}
	check(t, c.disk.SaveClass(list), c.Open(race.Plan{Terms: twoRounds.Terms, Secrets: []board.Code{"4271"}, Class: list}, hosted))
	return c
}

func (p pupil) guesses(codes ...board.Code) (s web.State) {
	for _, code := range codes {
		s = p.does(p.next(code))
	}
	return s
}

func (p pupil) presses(label string) web.State {
	p.t.Helper()
	s := p.sees()
	i := slices.IndexFunc(s.Buttons, func(b web.Button) bool { return b.Label == label })
	if i < 0 {
		p.t.Fatalf("no %q in %+v", label, s)
	}
	return p.does(web.Move{Act: s.Buttons[i].Act, Board: s.Board})
}

func TestAPupilPicksTheirNameAndGetsTheirSeatBackFromAnotherBrowser(t *testing.T) {
	c := newLesson5B(t)
	if door := c.atDoor().sees(); fmt.Sprint(door.Names) != "[Ann Bob Cid]" || !door.AsksFirst {
		t.Fatalf("the door is %+v", door)
	}
	ann, _ := c.seated("Ann"), c.seated("Bob")
	c.orders(race.Start)
	ann.guesses("1234")
	if s := c.seated("Ann").presses("Pick another name"); s.View != web.ViewDoor {
		t.Errorf("one who took the wrong name sees %+v", s)
	}
	again := c.seated("Ann")
	c.roster()
	knocks := c.State().Organising.Knocks
	if s := again.sees(); len(knocks) != 1 || !strings.Contains(s.Detail, string(knocks[0].Alias)) || s.Mine != nil {
		t.Fatalf("%+v wait, and Ann sees %+v", knocks, s)
	}
	check(t, c.Order(race.Event{Kind: seats.Admit, Key: knocks[0].Key, Name: "Ann"}))
	if s := again.sees(); s.Me.Name != "Ann" || len(s.Mine.Rows) != 1 || len(c.roster()) != 2 {
		t.Errorf("the new browser sees %+v", s)
	}
	c.hub.Close()
	c.start()
	if s := ann.sees(); s.View != web.ViewDoor || !strings.Contains(s.Headline, "another browser") {
		t.Errorf("the old browser sees %+v", s)
	}
}

func TestNoOtherPageHasATypedNameUntilItIsPassed(t *testing.T) {
	c := newLesson5B(t)
	ann, rude := c.seated("Ann"), c.seated("Rude")
	c.orders(race.Start)
	rude.guesses("1234", "4271")
	c.orders(race.EndRound)
	before := fmt.Sprint(ann.sees())
	check(t, c.Teach(""))
	if seen := before + fmt.Sprint(ann.sees()); strings.Contains(seen, "Rude") || rude.sees().Me.Name != "Rude" {
		t.Errorf("Ann sees %s", seen)
	}
	c.Turn(false)
	check(t, c.Order(race.Event{Kind: seats.Pass, Key: c.roster()[1].Key, Name: "Rude"}))
	if s := ann.sees(); s.Standings[0].Name != "Rude" {
		t.Errorf("once it is passed, Ann sees %+v", s)
	}
	check(t, c.Teach(""), c.Order(race.Event{Kind: seats.Remove, Key: c.roster()[1].Key}))
	if s := ann.sees(); s.View != web.ViewLesson || strings.Contains(s.Subtitle, "Rude") {
		t.Errorf("once its player is removed, Ann sees %+v", s)
	}
}

// addressed is a web port whose address a test changes.
type addressed struct {
	WebPort
	addrs chan []netip.Addr
}

func (a addressed) Addresses() []netip.Addr {
	addrs := <-a.addrs
	a.addrs <- addrs
	return addrs
}

func TestAChangeOfAddressPausesTheRoundAndWithNoWindowSeatsGoBackByName(t *testing.T) {
	c := newClass(t)
	c.orders(race.End)
	check(t, c.PutAway())
	port := addressed{WebPort: c.port, addrs: make(chan []netip.Addr, 1)}
	port.addrs <- nil
	c.port = port
	moveTo := func(addrs ...netip.Addr) *Organising {
		<-port.addrs
		port.addrs <- addrs
		c.hub.Publish()
		return hubtest.Await(t, c.hub, c.State, func(s State) bool { return s.Organising.Address == addrs[0] }).Organising
	}
	check(t, c.Open(twoRounds, venue))
	used := c.web.Port().Addr.Addr()
	moveTo(used)
	c.seated("Sam")
	if s := c.seated("Sam").sees(); s.Me.Name != "Sam (2)" {
		t.Fatalf("a namesake sees %+v", s)
	}
	c.orders(race.Start)
	if o := moveTo(netip.MustParseAddr("10.0.0.2"), used); o.Phase != race.Running {
		t.Fatalf("with one more address the race is %+v", o)
	}
	if o := moveTo(netip.MustParseAddr("10.0.0.3")); o.Phase != race.Paused || !o.Moved || o.AllBack() {
		t.Fatalf("the race is %+v", o)
	}
	if s := c.seated("Sam").sees(); s.Me.Name != "Sam" || len(c.roster()) != 2 {
		t.Errorf("after a rescan Sam sees %+v", s)
	}
	c.orders(race.Resume)
	if c.State().Organising.Moved {
		t.Error("the race goes on, and still says to scan")
	}
}

func TestOneWhoIsDoneGetsPuzzlesAndOneWhoIsNotSeesTheStepThatTheyMissed(t *testing.T) {
	c := newLesson5B(t)
	ann, bob := c.seated("Ann"), c.seated("Bob")
	check(t, c.Order(race.Event{Kind: race.Help, Key: c.roster()[1].Key, Aid: race.Hints}))
	c.orders(race.Start)
	if hints := fmt.Sprint(ann.guesses("5689").Hint, bob.guesses("5689").Hint); !strings.HasPrefix(hints, "[] [Row 1") {
		t.Errorf("the hints are %s", hints)
	}
	ann.guesses("4271")
	bob.guesses("5123")
	first := ann.presses("Solve a puzzle")
	ann.isRefused(ann.next(first.Mine.Rows[0].Guess), "as the secret")
	if s := ann.guesses(solver.Candidates(first.Rules, first.Mine.Rows)[0]); s.Headline != "1 puzzle solved!" {
		t.Errorf("Ann sees %+v", s)
	}
	if next := ann.presses("Next puzzle"); next.Board == first.Board || slices.Equal(next.Mine.Rows, first.Mine.Rows) || len(c.roster()[0].Rows) != 2 {
		t.Errorf("the next puzzle is %+v", next)
	}
	c.orders(race.EndRound)
	if s := bob.sees(); len(s.Review) != 2 || !strings.Contains(s.Review[0], "5123 in row 2") || ann.sees().Mine.Reveal.Code != "4271" {
		t.Errorf("Bob sees %+v", s)
	}
}

func TestThePhonesAnswerEachQuestionOfALessonBeforeItsStep(t *testing.T) {
	c := newLesson5B(t)
	ann, bob := c.seated("Ann"), c.seated("Bob")
	check(t, c.Order(race.Event{Kind: race.Help, Key: c.roster()[0].Key, Aid: race.ByPosition}))
	c.orders(race.Start)
	ann.guesses("5689", "1234", "4270", "4271")
	if err := c.Teach(""); err == nil {
		t.Error("a lesson gives a number away while the round is on")
	}
	c.orders(race.EndRound)
	check(t, c.Teach(""))
	s := bob.sees()
	answer := func(code board.Code) web.Move { return web.Move{Act: web.Answer, Board: s.Board, Code: code} }
	if q := s.Question; s.Subtitle[:18] != "How Ann cracked it" || s.Mine.Rows[0].Marks != "" || len(s.Mine.Rows) != 1 || q.Count != 4 || q.Out != "" || s.Review != nil {
		t.Fatalf("Bob sees %+v, %+v", s, q)
	}
	for _, code := range []board.Code{"56", "55689", "abcd", ""} {
		bob.isRefused(answer(code), "wrong form")
	}
	c.atDoor().isRefused(answer("5689"), "")
	bob.does(answer("5689"))
	bob.does(answer("0123"))
	ann.does(answer("9865"))
	c.Turn(true)
	bob.isRefused(answer("5689"), "too late")
	all, right := c.State().Organising.Lesson.Answered()
	if told := bob.sees(); all != 2 || right != 1 || ann.sees().Outcome != board.Win || told.Detail != "You said 0, 1, 2 and 3." || told.Question.Out != "5689" {
		t.Errorf("%d of %d are right, and Bob sees %+v", right, all, told)
	}
	for ; !c.State().Organising.Lesson.AtEnd(); c.Turn(true) {
		if s := bob.sees(); strings.Contains(fmt.Sprint(s.Mine, s.Review, s.Question), "4271") {
			t.Fatalf("the secret shows early in %+v", s)
		}
	}
	c.orders(race.Start)
	if s := bob.sees(); s.View != web.ViewPlaying || c.State().Organising.Lesson != nil {
		t.Errorf("in the next round Bob sees %+v", s)
	}
}

func TestAgainKeepsTheClassSeatedAndBothRacesAreItsLessons(t *testing.T) {
	c := newLesson5B(t)
	ann := c.seated("Ann")
	if err := c.Again(); err == nil {
		t.Error("a race that is on is given up")
	}
	c.orders(race.Start, race.End)
	check(t, c.Again())
	if s := hubtest.Await(t, c.hub, c.State, func(s State) bool { return s.Organising.Address.IsValid() }); s.Organising.Moved {
		t.Error("the class is told to scan again")
	}
	c.orders(race.Start)
	ann.guesses("1234")
	c.orders(race.End)
	if _, lessons, err := c.disk.Lessons("5b"); err != nil || len(lessons) != 2 || ann.sees().Me.Name != "Ann" {
		t.Errorf("the class has %+v, %v", lessons, err)
	}
}

func TestAgainAsksARenamedPupilToPickTheirName(t *testing.T) {
	c := newLesson5B(t)
	ann := c.seated("Ann")
	c.orders(race.Start)
	if err := c.disk.RenamePupil("5b", "Ann", "Anna"); !errors.Is(err, store.ErrClassRacing) {
		t.Errorf("in mid-race a new name gives %v", err)
	}
	c.orders(race.End)
	check(t, c.disk.RenamePupil("5b", "Ann", "Anna"), c.Again())
	if s := ann.sees(); s.View != web.ViewDoor || s.Names[0] != "Anna" {
		t.Errorf("Ann sees %+v", s)
	}
}

func TestAgainLeavesTheLastRaceInViewUntilTheNextIsSaved(t *testing.T) {
	organiser, gate, _ := gathered(t)
	check(t, organiser.Order(race.Event{Kind: race.End}))
	open, again := gate.Shut(t), make(chan error)
	go func() { again <- organiser.Again() }()
	gate.Met()
	meanwhile := organiser.State().Organising
	open()
	check(t, <-again)
	if meanwhile == nil || organiser.State().Organising.Phase != race.Gathering {
		t.Errorf("the race was %+v, and is %+v", meanwhile, organiser.State().Organising)
	}
}

func TestASeatThatIsKeptForAProgramIsEmptyUntilThatAsksForIt(t *testing.T) {
	organiser, _, player := gathered(t)
	key := seats.KeyOf(player.hub.Me())
	check(t, organiser.Order(race.Event{Kind: race.End}), organiser.Again())
	if o := organiser.State().Organising; o.Seated() != 1 || !o.Away[key] {
		t.Fatalf("the race is %+v", o)
	}
	hubtest.Heard(t, organiser.hub, player.hub)
	check(t, player.Enter(organiser.hub.Me()))
	awaitSeat(t, player, in(race.Gathering))
	check(t, organiser.Order(race.Event{Kind: race.Tick}))
	if o := organiser.State().Organising; o.Seated() != 1 || o.Away[key] {
		t.Errorf("once it has asked, the race is %+v", o)
	}
}

func TestAnOlderProgramIsSentNothingThatItWouldDropTheLinkFor(t *testing.T) {
	organiser, _ := start(t, storetest.Profile(t), clocktest.New())
	heard := make(chan race.Message, 100)
	older := hubtest.New(t, storetest.Profile(t), clocktest.New())
	older.Register(hub.Service{
		Feature: lobby.Races, Owns: func(f wire.Frame) bool { return f.Race != nil },
		Spoke: func(_ peer.ID, f wire.Frame) error { heard <- *f.Race; return nil },
	})
	check(t, older.Introduce(lobby.Traits{}))
	hubtest.Link(t, older, organiser.hub)
	hubtest.Heard(t, older, organiser.hub)
	short := race.Plan{Terms: race.Standard}
	short.Terms.Digits = 3
	check(t, organiser.Open(short, venue), organiser.Order(race.Event{Kind: race.End}), organiser.Open(standard, venue))
	notice := (<-heard).Notice
	older.Send(organiser.hub.Me(), wire.Frame{Race: &race.Message{ID: notice.ID, Enter: true}})
	<-heard
	refusal := organiser.Order(race.Event{Kind: race.Help, Key: seats.KeyOf(older.Me()), Aid: race.ByPosition})
	check(t, organiser.Order(race.Event{Kind: race.WarmUp}))
	if sight := (<-heard).Sight; notice.Terms.Short() || !errors.Is(refusal, race.ErrOlder) || sight.Phase != race.Gathering {
		t.Errorf("it is told %+v and %+v, and an aid gives %v", notice, sight, refusal)
	}
}

func TestAHiddenPlaceIsNotOnItsOwnPlayersPageEither(t *testing.T) {
	c := newLesson5B(t)
	ann, bob := c.seated("Ann"), c.seated("Bob")
	check(t, c.Order(race.Event{Kind: race.HideBottom, On: true}, race.Event{Kind: race.Start}))
	ann.guesses("4271")
	s := bob.guesses("1234", "4271")
	if fmt.Sprint(s.Standings, ann.sees().Standings) != "[{Ann 1 2 false}] [{Ann 1 2 true}]" || s.Detail != "This round: 1 point. 1 point in all" {
		t.Errorf("Bob sees %+v", s)
	}
}

func TestTheWarmUpsSecretIsExplainedToOneWhoMadeNoGuess(t *testing.T) {
	c := newLesson5B(t)
	ann := c.seated("Ann")
	check(t, c.Order(race.Event{Kind: race.WarmUp}, race.Event{Kind: race.EndRound}))
	if s := ann.sees(); s.Mine.Reveal == nil || !strings.Contains(s.Detail, "warm-up") {
		t.Errorf("Ann sees %+v", s)
	}
	if s := c.seated("Bob").sees(); s.Headline != "You are in!" || s.Mine != nil && s.Mine.Reveal != nil {
		t.Errorf("Bob, who came after it, sees %+v", s)
	}
}
