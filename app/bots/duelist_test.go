package bots

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var check = storetest.Check

// A waitingClock hands over the end of each wait for a duel to settle.
type waitingClock struct {
	*clocktest.Clock
	waits chan func()
}

func (c waitingClock) After(span time.Duration, f func()) (stop func()) {
	if span != duels.SettleWait {
		return c.Clock.After(span, f)
	}
	c.waits <- f
	return func() {}
}

// A standoff is a duel that a bot has resigned, and whose opponent's disk hangs.
type standoff struct {
	*testing.T
	bot      Duelist
	opponent *hub.Hub
	free     func()
	waits    chan func()
	reports  chan store.Game
}

func newStandoff(t *testing.T) standoff {
	s := standoff{T: t, waits: make(chan func(), 16), reports: make(chan store.Game, 1)}
	mine, theirs := storetest.Profile(t), storetest.Profile(t)
	s.bot.Hub = hubtest.New(t, mine, waitingClock{clocktest.New(), s.waits})
	s.bot.Duels = duels.New(s.bot.Hub, duels.Config{Store: mine})
	s.bot.Signing = func(duels.Snapshot) bool { return false }
	s.bot.Report = func(g store.Game) error { s.reports <- g; return nil }
	s.opponent = hubtest.New(t, theirs, clocktest.New())
	played := duels.New(s.opponent, duels.Config{Store: theirs})

	check(t, s.opponent.Host(match.Standard, lobby.AtOnce))
	hubtest.Link(t, s.bot.Hub, s.opponent)
	check(t, s.bot.Hub.Join(s.opponent.Me(), *played.Snapshot().Offer))
	mustPick := func(s duels.Snapshot) bool { return s.Table != nil && s.Table.MustPick() }
	hubtest.Await(t, s.opponent, played.Snapshot, mustPick)
	hubtest.Await(t, s.bot.Hub, s.bot.Duels.Snapshot, mustPick)
	s.free = storetest.HangDisk(t, theirs)
	check(t, s.bot.Duels.Resign())
	return s
}

// reportAfter runs the bot, lets so many of its waits run out, and then does something.
func (s standoff) reportAfter(waits int, then func()) store.Game {
	s.Helper()
	ran := make(chan error, 1)
	go func() { ran <- s.bot.Run(s.Context(), 1) }()
	for i := range waits {
		select {
		case runOut := <-s.waits:
			runOut()
		case g := <-s.reports:
			s.Fatalf("after %d waits it reports %+v", i, g)
		}
	}
	then()
	check(s, <-ran)
	return <-s.reports
}

const longest = int(duels.LinkedWait / duels.SettleWait)

func TestABotWaitsForASlowOpponentToConfirm(t *testing.T) {
	s := newStandoff(t)
	if g := s.reportAfter(longest-1, s.free); !g.Confirmed {
		t.Errorf("got %+v", g)
	}
}

func TestABotDoesNotWaitForEverForAnOpponentWhoIsLinked(t *testing.T) {
	if g := newStandoff(t).reportAfter(longest, func() {}); g.Confirmed {
		t.Errorf("got %+v", g)
	}
}

func TestABotWaitsOnceForAnOpponentWhoHasGone(t *testing.T) {
	s := newStandoff(t)
	s.bot.Hub.Mesh().Link(s.opponent.Me()).Close(mesh.ErrLeft)
	hubtest.Await(t, s.bot.Hub, s.bot.Duels.Snapshot, func(s duels.Snapshot) bool { return !s.Table.Present })
	if g := s.reportAfter(1, func() {}); g.Confirmed {
		t.Errorf("got %+v", g)
	}
}
