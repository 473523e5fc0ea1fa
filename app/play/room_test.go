package play

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"bullpen/app/meeting"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

func asked(s Snapshot) bool { return len(s.Requests) > 0 }

func summon(t *testing.T, a *Player, who lobby.Query, terms match.Terms) error {
	return meeting.Summon(t.Context(), a.Hub, meeting.Summons{Who: who, Terms: terms})
}

func newBot(t *testing.T, name lobby.Name) *Player {
	t.Helper()
	a, err := New(Config{Profile: newProfile(t), Name: name, Log: slog.New(slog.DiscardHandler), Loopback: true, Role: AsBot})
	check(t, err, a.Hub.Connect())
	t.Cleanup(a.Close)
	return a
}

func TestAHostWhoHasLeftTheDeskShowsAsAwayAndIsAsked(t *testing.T) {
	host, guest, timer := onTestClock(t)
	host.Ladder.Flush() // so that nothing else sets a timer while the clock moves
	host.Hub.Touch()
	host.Hub.Face(true)
	check(t, host.Hub.Host(match.Standard, lobby.WhileAtDesk))
	timer.Pass(59 * time.Second)
	host.Hub.Touch() // the timer that was set for the minute must be set again
	timer.Pass(time.Second)
	timer.Pass(59 * time.Second)
	seen := await(t, guest, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Away && s.Nearby[0].Offer != nil }).Nearby[0]
	check(t, guest.Hub.Join(seen.ID, *seen.Offer))
	await(t, guest, func(s Snapshot) bool { return s.Bid.Asked })
	if s := await(t, host, asked); s.Table != nil {
		t.Fatal("a duel has begun")
	}
	timer.Pass(lobby.Patience)
	if asked(host.Snapshot()) {
		t.Error("the request does not lapse")
	}
}

func TestBotsThatSummonEachOtherOnDifferentTermsPlayOneDuel(t *testing.T) {
	a, b, short := newBot(t, "Ann"), newBot(t, "Bob"), match.Standard
	short.Clock = 60
	summoned := make(chan error, 2)
	go func() { summoned <- summon(t, a, "bob", short) }()
	go func() { summoned <- summon(t, b, lobby.Query("Ann"+lobby.Tag(a.Hub.Me())), match.Standard) }()
	link(t, a, b)
	check(t, <-summoned, <-summoned)
	if mine, theirs := await(t, a, mustPick), await(t, b, mustPick); mine.Table.ID != theirs.Table.ID || !mine.Nearby[0].Bot {
		t.Errorf("got %+v and %+v", mine.Table.Pact, theirs.Table.Pact)
	}
}

func TestSummonAndPursueEndWhenTheyAreDeclined(t *testing.T) {
	for name, meet := range map[string]func(a, other *Player) error{
		"summon": func(a, _ *Player) error { return summon(t, a, "Ox", match.Standard) },
		"pursue": func(a, other *Player) error { return meeting.Pursue(t.Context(), a.Hub, addressOf(t, other)) },
	} {
		a, other, met := newBot(t, "Ann"), newPlayer(t), make(chan error, 1)
		check(t, other.Hub.Host(match.Standard, lobby.WhileAtDesk))
		link(t, a, other)
		go func() { met <- meet(a, other) }()
		await(t, other, asked)
		other.Hub.Decline(a.Hub.Me(), lobby.TooSlow)
		if declined, ok := errors.AsType[*lobby.DeclinedError](<-met); !ok || *declined != (lobby.DeclinedError{By: "Ox", Reason: lobby.TooSlow}) {
			t.Errorf("%s: got %v", name, declined)
		}
	}
}

func TestSummonWantsATagAmongNamesakesAndPursueTakesItsChallenge(t *testing.T) {
	a, one, two := newBot(t, "Ann"), newPlayer(t), newPlayer(t)
	link(t, a, one, two)
	if err := summon(t, a, "Ox", match.Standard); !errors.Is(err, meeting.ErrNamesakes) {
		t.Fatalf("got %v", err)
	}
	pursued := make(chan error, 1)
	go func() { pursued <- meeting.Pursue(t.Context(), two.Hub, "") }()
	check(t, summon(t, a, lobby.Query("Ox"+lobby.Tag(two.Hub.Me())), match.Standard), <-pursued)
	if s := await(t, a, mustPick); s.Table.Pact.Host != two.Hub.Me() || asked(one.Snapshot()) {
		t.Errorf("got %+v", s.Table.Pact)
	}
}

func TestMyDailyIsToldOnlyOnceItIsSolvedAndShared(t *testing.T) {
	a := newPlayer(t)
	alone := solos.Games{Profile: a.Profile, Now: solo.Day(1).Start, Remember: func(func(*store.Settings)) {}}
	told := func(share bool) lobby.Daily {
		set(t, a, func(s *store.Settings) { s.ShareDaily = share })
		return a.Snapshot().Traits.Daily
	}
	g, err := alone.TodaysDaily()
	check(t, err)
	g, err = alone.Guess(g, "0123")
	unsolved := told(true)
	_, failure := alone.Guess(g, g.Secret)
	check(t, err, failure)
	if unsolved != (lobby.Daily{}) || told(false) != (lobby.Daily{}) || told(true) != (lobby.Daily{Day: 1, Guesses: 2}) {
		t.Errorf("got %+v, then %+v", unsolved, told(true))
	}
	b := newPlayer(t)
	link(t, b, a)
	await(t, b, func(s Snapshot) bool { return s.Nearby[0].Daily.Guesses == 2 })
}
