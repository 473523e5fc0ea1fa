package play

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"testing"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/inviting"
	"bullpen/app/meeting"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/seats"
)

func TestAPlayerInARaceIsBusyUntilItEnds(t *testing.T) {
	organiser, _, pupils := gathered(t, 1)
	colleague, racers := newPlayer(t), []*Player{pupils[0], organiser}
	link(t, colleague, racers...)
	status := func(of *Player, want lobby.Status) func(Snapshot) bool {
		return func(s Snapshot) bool { p, _ := s.Peer(of.Hub.Me()); return p.Status() == want }
	}
	for _, racer := range racers {
		await(t, colleague, status(racer, lobby.StatusPlaying))
		check(t, colleague.Hub.Challenge(racer.Hub.Me(), match.Standard))
		refusal := await(t, colleague, func(s Snapshot) bool { return s.Bid.To == "" }).Refusal
		if declined, _ := errors.AsType[*lobby.DeclinedError](refusal); declined == nil || declined.Reason != lobby.Busy || asked(racer.Snapshot()) {
			t.Errorf("the challenger is told %v", refusal)
		}
		check(t, colleague.Hub.Host(match.Standard, lobby.AtOnce))
		_, inviting := racer.Inviting.Invite(t.Context(), match.Standard, inviting.Access{})
		for way, err := range map[string]error{
			"hosting":      racer.Hub.Host(match.Standard, lobby.AtOnce),
			"joining":      racer.Hub.Join(colleague.Hub.Me(), *colleague.Snapshot().Offer),
			"pursuing":     meeting.Pursue(t.Context(), racer.Hub, ""),
			"challenging":  racer.Hub.Challenge(colleague.Hub.Me(), match.Standard),
			"the computer": racer.Computer.Play(solver.Novice, match.Standard),
			"inviting":     inviting,
		} {
			if !errors.Is(err, hub.ErrRacing) {
				t.Errorf("%s gives %v", way, err)
			}
		}
	}
	order(t, organiser, race.End)
	for _, racer := range racers {
		await(t, racer, func(s Snapshot) bool { return !s.Racing() })
		if claim := racer.Hub.Claimed(); claim != hub.Free {
			t.Errorf("after the end it is claimed by %q", claim)
		}
		await(t, colleague, status(racer, lobby.StatusFree))
	}
}

func TestAPlayerWhoLeavesOrIsRemovedFromARaceIsFree(t *testing.T) {
	organiser, _, pupils := gathered(t, 2)
	check(t, organiser.Racing.Enter(organiser.Hub.Me()), organiser.Racing.Leave(), pupils[0].Racing.Leave())
	check(t, organiser.Racing.Order(race.Event{Kind: seats.Remove, Key: seats.KeyOf(pupils[1].Hub.Me())}))
	for _, pupil := range pupils {
		await(t, pupil, func(s Snapshot) bool { return s.Seat() == nil })
		check(t, pupil.Hub.Host(match.Standard, lobby.AtOnce))
	}
	if claim := organiser.Hub.Claimed(); claim != hub.Racing {
		t.Errorf("an organiser who has left their own seat is claimed by %q", claim)
	}
}

func TestAnImportGivesWayToARace(t *testing.T) {
	for name, begin := range map[string]func(a, organiser *Player) error{
		"organised": func(a, _ *Player) error { return a.Racing.Open(race.Plan{Terms: race.Standard}, venue) },
		"entered":   func(a, organiser *Player) error { return pursueRace(t, a, addressOf(t, organiser)) },
	} {
		a, waiting := newPlayer(t), make(chan struct{})
		organiser, _, _ := gathered(t, 0)
		file, imported := storetest.ExportOfADaily(t), make(chan error, 1)
		ctx := watchedContext{Context: t.Context(), asked: sync.OnceFunc(func() { close(waiting) }), when: func() bool { return a.Hub.Claimed() == hub.Racing }}
		go func() {
			var begun error
			_, err := a.Import(ctx, file, 1, func(int) { begun = begin(a, organiser) })
			imported <- errors.Join(begun, err)
		}()
		<-waiting
		if _, err := a.Profile.Game(store.DayID(1)); err == nil || len(imported) > 0 {
			t.Errorf("%s: the games are saved in mid-race", name)
		}
		check(t, a.Racing.Leave())
		if name == "organised" {
			order(t, a, race.End)
		}
		check(t, <-imported)
		_, err := a.Profile.Game(store.DayID(1))
		check(t, err)
	}
}

// A watchedContext tells when something comes to wait on it, under a condition.
type watchedContext struct {
	context.Context //nolint:containedctx // it is one
	when            func() bool
	asked           func()
}

func (c watchedContext) Done() <-chan struct{} {
	if c.when() {
		c.asked()
	}
	return c.Context.Done()
}

// Version 1.1 let a player into a duel during a race.
func TestADuelAndARaceThatWereLeftUnfinishedTogetherBothGoOn(t *testing.T) {
	first, second := underWay(t, match.Standard)
	first.Close()
	opening, err := race.Open(race.Plan{Terms: race.Standard}, fresh.Hash)
	check(t, err, first.Profile.OpenRace(store.Organised{Opening: opening, Times: store.RaceTimes{Started: time.Now(), Touched: time.Now()}}))
	first = playerOf(t, first.Profile)
	check(t, first.Resume(venue.Texts), first.Duels.Guess("0586"))
	await(t, second, settled)
	if s := await(t, first, settled); s.Claim != hub.Racing || s.Organising.ID != opening.ID {
		t.Errorf("it is claimed by %q, with %+v", s.Claim, s.Organising)
	}
}

func TestResumingARaceThatIsRunningTakesNoSecondClaim(t *testing.T) {
	organiser, _, pupils := gathered(t, 1)
	for _, a := range []*Player{organiser, pupils[0]} {
		check(t, a.Resume(venue.Texts))
	}
	order(t, organiser, race.End)
	for _, a := range []*Player{organiser, pupils[0]} {
		await(t, a, func(s Snapshot) bool { return !s.Racing() })
		check(t, a.Hub.Host(match.Standard, lobby.AtOnce))
	}
}

func TestAMeetingOutlastsAChangeOfKey(t *testing.T) {
	for name, meet := range map[string]func(a *Player) error{
		"summon": func(a *Player) error { return summon(t, a, "Ox", match.Standard) },
		"pursue": func(a *Player) error { return meeting.Pursue(t.Context(), a.Hub, "") },
	} {
		a, host, met := newBot(t, "Ann"), newPlayer(t), make(chan error, 1)
		check(t, host.Hub.Host(match.Standard, lobby.WhileAtDesk))
		link(t, a, host)
		go func() { met <- meet(a) }()
		await(t, host, asked)
		check(t, a.RenewKey())
		link(t, a, host)
		askedAgain := func(s Snapshot) bool { return asked(s) && s.Requests[0].From == a.Hub.Me() }
		if err := errors.Join(host.Hub.Admit(await(t, host, askedAgain).Requests[0]), <-met); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPortThatIsTakenDoesNotFailAChangeOfKey(t *testing.T) {
	taken := netip.MustParseAddrPort(string(addressOf(t, newPlayer(t)))).Port()
	a, err := New(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Loopback: true, Port: taken})
	check(t, err)
	t.Cleanup(a.Close)
	if err := a.Hub.Connect(); !errors.As(err, new(*mesh.ListenError)) {
		t.Fatalf("got %v", err)
	}
	check(t, a.RenewKey())
}
