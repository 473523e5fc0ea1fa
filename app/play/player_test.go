package play

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// soon waits for a condition that no snapshot announces.
func soon(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); runtime.Gosched() {
		if time.Since(start) > time.Minute {
			t.Fatal("never: " + what)
		}
	}
}

func TestInvalidTermsAfterADuelChangeNothing(t *testing.T) {
	first, second := underWay(t, match.Standard)
	check(t, first.Duels.Resign())
	await(t, first, settled)
	if first.Hub.Host(match.Terms{}, lobby.AtOnce) == nil || first.Computer.Play(solver.Club, match.Terms{}) == nil {
		t.Fatal("the terms are taken")
	}
	check(t, first.Duels.Sync())
	await(t, second, settled)
	first.Hub.Wish(lobby.Wants)
	second.Hub.Wish(lobby.Wants)
	await(t, first, mustPick)
}

func TestAClosedPlayerSaysSo(t *testing.T) {
	a, _ := underWay(t, match.Standard)
	a.Close()
	_, waiting := a.Await(t.Context(), func(Snapshot) bool { return false })
	_, finding := a.Hub.Find(t.Context(), "127.0.0.1:1")
	_, importing := a.Import(t.Context(), storetest.ExportOfADaily(t), 1, func(int) {})
	for call, err := range map[string]error{
		"Await": waiting, "Find": finding, "Import": importing, "Connect": a.Hub.Connect(), "Rename": a.Rename("Yak"),
		"Host": a.Hub.Host(match.Standard, lobby.AtOnce), "Join": a.Hub.Join("", lobby.Offer{}), "Leave": a.Hub.Leave(), "Ready": a.Duels.Ready("1234"),
		"Guess": a.Duels.Guess("1234"), "Note": a.Duels.Note(duel.Hash{}, notepad.Pad{}), "Resign": a.Duels.Resign(), "RenewKey": a.RenewKey(),
		"Challenge": a.Hub.Challenge("", match.Standard), "Admit": a.Hub.Admit(lobby.Request{}), "Watch": a.Watching.Watch(t.Context(), "", ""),
		"PlayComputer": a.Computer.Play(solver.Club, match.Standard),
	} {
		if !errors.Is(err, hub.ErrClosed) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestADuelThatCannotBeReadIsLogged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	p, err := store.Open(t.TempDir())
	check(t, err)
	a, err := New(Config{Profile: p, Log: p.Log(), Loopback: true})
	check(t, err, a.Hub.Connect(), os.Truncate(filepath.Join(p.Dir(), "profile.db"), 0))
	t.Cleanup(a.Close)
	other := newPlayer(t)
	_, err = other.Hub.Find(t.Context(), addressOf(t, a))
	check(t, err)
	other.Hub.Send(a.Hub.Me(), wire.Frame{Duel: &duel.Message{Duel: duel.Hash{1}}})
	check(t, other.Rename("Yak"))
	await(t, a, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Name == "Yak" })
	log, err := os.ReadFile(filepath.Join(p.Dir(), "bullpen.log"))
	for _, want := range []string{"score not read", "old duels not settled", "duel not read"} {
		if !strings.Contains(string(log), want) {
			t.Errorf("no %q in %s (%v)", want, log, err)
		}
	}
}

// onTestClock returns a player on a clock of the test's, and a host whose offer it sees.
func onTestClock(t *testing.T) (a, b *Player, timer *clocktest.Clock) {
	t.Helper()
	timer = clocktest.New()
	a, err := New(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Loopback: true, Clock: timer})
	check(t, err)
	t.Cleanup(a.Close)
	b = newPlayer(t)
	check(t, b.Hub.Host(match.Terms{Rules: board.Classic, Clock: 300, Grace: match.MaxGrace}, lobby.AtOnce))
	_, err = a.Hub.Find(t.Context(), addressOf(t, b))
	check(t, err)
	await(t, a, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Offer != nil })
	return a, b, timer
}

func TestAFlagFallsByThePlayersClock(t *testing.T) {
	a, b, timer := onTestClock(t)
	check(t, a.Hub.Join(b.Hub.Me(), *b.Snapshot().Offer))
	await(t, a, mustPick)
	await(t, b, mustPick)
	check(t, b.Duels.Ready("4271"))
	timer.Pass(299 * time.Second)
	if !mustPick(a.Snapshot()) {
		t.Fatal("the flag fell early")
	}
	timer.Pass(time.Second)
	if g := await(t, a, settled).Table.Record.Game; g.Result != board.Loss || g.Reason != board.OutOfTime || g.Started.Unix() != 1e9 {
		t.Errorf("got %+v", g)
	}
}

func TestAHostWhoDoesNotAnswerIsGivenUp(t *testing.T) {
	a, b, timer := onTestClock(t)
	offer := *b.Snapshot().Offer
	host := b.Hub.Me()
	defer deafen(b)()
	check(t, a.Hub.Join(host, offer))
	timer.Pass(5*time.Second - 1)
	before := a.Snapshot()
	timer.Pass(1)
	if now := a.Snapshot(); before.Bid.To != host || now.Bid.To != "" || !errors.Is(now.Refusal, lobby.ErrNoAnswer) {
		t.Errorf("from %+v to %+v", before, now)
	}
}

func TestTheComputerComesBackWhenItsPipeEnds(t *testing.T) {
	a, err := New(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err, a.Computer.Play(solver.Novice, match.Standard))
	t.Cleanup(a.Close)
	link := a.Hub.Mesh().Link(await(t, a, mustPick).Table.Record.Game.Opponent.ID)
	link.Close(mesh.ErrLost)
	check(t, a.Duels.Resign())
	if s := await(t, a, settled); !s.Table.Confirmed || !errors.Is(link.Wait(), mesh.ErrLost) {
		t.Errorf("got %+v", s.Table)
	}
}
