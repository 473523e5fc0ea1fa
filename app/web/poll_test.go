package web

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestAPollWaitsForARealChange(t *testing.T) {
	r := newRoom(t, nil)
	g, ann := r.game, r.joined()
	g.change(func() { g.state.Clocks = []Clock{{Left: 9000, Running: true}} })
	first, poll := ann.state(), ann.held(g)
	<-g.arrivals
	g.change(func() { g.state.Clocks[0].Left = 8000 })
	if again := r.joined().state(); again.Version != first.Version || again.Clocks[0].Left != 8000 {
		t.Errorf("a clock that runs turns %+v into %+v", first, again)
	}
	g.change(func() { g.state.Headline = "News" })
	r.says("News", (<-poll).text)
	r.says("News", ann.gets(200, statePath+"?after="+first.Version, ""))
}

func TestAPollEndsWhenTimeIsAdded(t *testing.T) {
	r := newRoom(t, nil)
	g := r.game
	g.change(func() { g.state.Clocks = []Clock{{Left: 9000, Running: true}} })
	poll := r.joined().held(g)
	g.change(func() { g.state.Clocks[0].Left = 39000 })
	r.says(`"left":39000`, (<-poll).text)
}

func TestAPollEndsByItselfAndSoDoesItsAttendance(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.hold, l.attend = time.Millisecond, 2*time.Millisecond })
	r.says(`"view":"news"`, (<-r.joined().held(r.game)).text)
	for {
		_, stale := r.game.Show(Visitor{})
		if _, attended := r.game.counts(); attended == 0 {
			return
		}
		<-stale
	}
}

func TestALobbyThatHasNotChangedIsNotSentAgain(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.hold = time.Millisecond })
	r.game.change(func() { r.game.state.View = ViewLobby })
	if got := <-r.joined().held(r.game); got.status != 204 || got.text != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAGameLearnsWhereABrowserCameInAndHowLongItWentUnheard(t *testing.T) {
	r := newRoom(t, nil)
	ann := r.joined()
	for query, want := range map[string]time.Duration{"": 0, "?unheard=1500": 1500 * time.Millisecond, "?unheard=-1": 0} {
		ann.gets(200, movePath+query, `{"act":"guess"}`)
		if v := r.game.mover; v.Local.String() != "127.0.0.1" || v.Unheard != want {
			t.Errorf("%q gives %+v", query, v)
		}
	}
}

func TestAnEndingSaysThatARaceIsNext(t *testing.T) {
	r := newRoom(t, nil)
	ann, duels := r.joined(), newToy(KindDuel, Current)
	duels.state.View, duels.state.Priority.Since = ViewEnding, time.Now()
	r.game.change(func() { r.game.state.Priority = Priority{Urgency: Current} })
	r.site.Put(KindDuel, duels)
	r.says("A race is on", ann.state().Status)
}

func TestSixTabsHoldOnePollAndNoGuess(t *testing.T) {
	r := newRoom(t, nil)
	ann := r.joined()
	others, last := r.joined().held(r.game), ann.held(r.game)
	for range connsPerBrowser {
		next := ann.held(r.game)
		r.says(`"version"`, (<-last).text)
		last = next
	}
	for ann.ask("/api/PASS/rules", "").status == 200 { // as tabs that keep releasing each other would
		continue
	}
	ann.gets(200, movePath, `{"act":"guess"}`)
	if len(others) > 0 || len(last) > 0 {
		t.Error("a poll has ended for nothing")
	}
}

func TestTheMostUrgentGameHasThePageAndAMoveGoesToItsBoard(t *testing.T) {
	r := newRoom(t, nil)
	ann, race, duels := r.joined(), r.game, newToy(KindDuel, Live)
	poll := ann.held(race)
	r.site.Put(KindDuel, duels)
	r.says(`"kind":"duel"`, (<-poll).text)
	ann.gets(200, movePath, `{"act":"resign"}`)
	ann.gets(200, movePath, `{"act":"leave","board":"race"}`)
	if len(duels.moves) != 1 || duels.moves[0].Act != Resign || race.moves[1].Act != Leave {
		t.Errorf("the duels have %v, and the race %v", duels.moves, race.moves)
	}
	poll = ann.held(duels)
	race.change(func() { race.state.Priority = Priority{Urgency: Live, Since: time.Unix(1, 0)} })
	r.says(`"kind":"race"`, (<-poll).text)
	poll = ann.held(race)
	race.change(func() { race.state.Priority.Urgency = Idle })
	r.says(`"kind":"duel"`, (<-poll).text)
}

func TestARefusalIsInTheGamesWordsAndTroubleIsNot(t *testing.T) {
	r := newRoom(t, nil)
	ann := r.joined()
	r.game.change(func() { r.game.answer = Refusal("Not now.") })
	r.says("Not now.", ann.gets(409, movePath, joining))
	r.game.change(func() { r.game.answer = errors.New("/home/host/profile.db") })
	if words := ann.gets(503, movePath, joining); strings.Contains(words, "profile.db") {
		t.Error(words)
	}
}

func TestAWaitingPageLearnsThatThePortIsShutButNotThatTheProgramStops(t *testing.T) {
	for status, end := range map[int]func(*Site){410: (*Site).Shut, 200: (*Site).Close} {
		r := newRoom(t, nil)
		poll := r.joined().held(r.game)
		end(r.site)
		_, attended := r.game.counts()
		if got := <-poll; got.status != status || attended != 0 {
			t.Errorf("got %+v with %d attended, want %d", got, attended, status)
		}
	}
}
