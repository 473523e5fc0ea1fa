package watching

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bullpen/app/duels"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
)

// resigned plays a duel between the same two players through the core, and returns its host's view
// at the first guess, and after one of them has resigned.
func resigned(t *testing.T, nonce byte, loser match.Side) (running, over duel.View) {
	t.Helper()
	var (
		keys  [2]crypto.PrivKey
		ids   [2]peer.ID
		sides [2]*duel.Duel
		step  func(match.Side, duel.Input)
	)
	for i := range keys {
		keys[i], _, _ = crypto.GenerateEd25519Key(rand.NewChaCha8([32]byte{byte(i)}))
		ids[i], _ = peer.IDFromPrivateKey(keys[i])
	}
	lot := duel.Hash{1}
	pact := duel.Pact{Terms: match.Standard, Host: ids[match.Host], Guest: ids[match.Guest], Nonce: duel.Hash{nonce}, LotSeal: duel.SealLot(lot)}
	for i := range sides {
		sides[i], _ = duel.New(pact, keys[i], lot, duel.Instant{})
	}
	step = func(side match.Side, in duel.Input) {
		out, err := sides[side].Step(duel.Instant{}, in)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range out.Send {
			step(side.Other(), m)
		}
	}
	step(match.Guest, duel.Hail{})
	step(match.Host, duel.Ready{Secret: "4271"})
	step(match.Guest, duel.Ready{Secret: "0586"})
	running = sides[match.Host].View()
	step(loser, duel.Resign{})
	return running, sides[match.Host].View()
}

func TestADuelThatOnePlayerHidesIsToldAsTheOthersWordAlone(t *testing.T) {
	running, over := resigned(t, 1, match.Guest)
	winner, loser := over.Pact.Host, over.Pact.Guest
	for ran, told := range map[time.Duration]bool{0: false, liveAfter: true} {
		var last verdict
		s := &subscription{tell: func(v verdict) { last = v }, sources: map[peer.ID]*source{loser: {}}, witnesses: map[peer.ID]*witness{}}
		s.hear(winner, Watched{View: running}, 0)
		s.hear(winner, Watched{View: over}, ran)
		if last.told != told || last.OnlyBy != winner || last.Sure() {
			t.Errorf("after %v: %+v", ran, last)
		}
	}
}

func TestTwoPlayersWhoShowDifferentDuelsEachKeepTheirOwn(t *testing.T) {
	running, over := resigned(t, 1, match.Host)
	begun, won := resigned(t, 2, match.Guest)
	liar, honest := over.Pact.Host, over.Pact.Guest
	type showing struct {
		by    peer.ID
		state duel.State
	}
	truth, lie := []showing{{honest, running.State}, {honest, over.State}}, []showing{{liar, begun.State}, {liar, won.State}}
	for _, order := range [][]showing{slices.Concat(truth, lie), {lie[0], truth[0], truth[1], lie[1]}} {
		s := &subscription{sources: map[peer.ID]*source{liar: {}, honest: {}}, witnesses: map[peer.ID]*witness{}}
		s.tell = s.stage.take
		for i, shown := range order { // slowly enough for the old one to pass for live
			s.hear(shown.by, Watched{View: duel.View{State: shown.state}}, time.Duration(i)*liveAfter)
		}
		w := s.watching()
		if w.Rival == nil || w.Duel.Sure() || w.Rival.Sure() {
			t.Fatalf("got %+v", w)
		}
		if mine := map[peer.ID]*Watched{w.Duel.OnlyBy: w.Duel, w.Rival.OnlyBy: w.Rival}[honest]; mine.ID != over.ID || mine.Result != over.Result {
			t.Errorf("the honest player's is %+v", mine.State)
		}
	}
}

func TestAnEndingFromOnePlayerIsReportedOnlyIfTheOtherStaysAway(t *testing.T) {
	running, over := resigned(t, 1, match.Guest)
	winner, loser := over.Pact.Host, over.Pact.Guest
	for name, c := range map[string]struct {
		there    [2]bool // the loser, at the start of the duel and after its end
		reported int
	}{"never there": {[2]bool{false, false}, 1}, "gone before it showed any": {[2]bool{true, false}, 1}, "linked a moment later": {[2]bool{false, true}, 0}} {
		f, s := &following{}, &subscription{witnesses: map[peer.ID]*witness{}}
		s.tell = func(v verdict) { f.take(v) }
		askedWith := func(loserThere bool) {
			s.sources = map[peer.ID]*source{winner: {}, loser: {full: !loserThere}}
		}
		askedWith(c.there[0])
		s.hear(winner, Watched{View: running}, 0)
		askedWith(false)
		s.hear(winner, Watched{View: over}, 0)
		early := f.due(s, duel.Instant{})
		askedWith(c.there[1])
		if got := f.due(s, duel.Instant{Up: duels.SettleWait}); len(early) > 0 || len(got) != c.reported {
			t.Errorf("%s: %d at once, and then %d", name, len(early), len(got))
		}
	}
}

func TestAnUnsettledEndingWaitsLongerWhileBothPlayersAreThere(t *testing.T) {
	pending, _ := resigned(t, 1, match.Host)
	pending.Over = true
	host, guest := pending.Pact.Host, pending.Pact.Guest
	for wait, sources := range map[time.Duration]map[peer.ID]*source{
		duels.SettleWait: {host: {}}, duels.LinkedWait: {host: {}, guest: {}},
	} {
		f, s := &following{}, &subscription{sources: sources}
		f.take(verdict{Watched: Watched{View: pending}, id: pending.ID, told: true, agreed: true})
		if early, due := f.due(s, duel.Instant{Up: wait - 1}), f.due(s, duel.Instant{Up: wait}); len(early) > 0 || len(due) != 1 {
			t.Errorf("%d just before %v, and then %d", len(early), wait, len(due))
		}
	}
}

func TestAResultThatWasReportedAsPendingIsReportedOnceMoreWhenItIsSure(t *testing.T) {
	pending, sure := resigned(t, 1, match.Host)
	pending.Over, pending.Result = true, match.Result{Reason: board.Forfeit, Loser: pending.Me.Other()}

	f, s := &following{}, &subscription{}
	f.take(verdict{Watched: Watched{View: pending}, id: pending.ID, told: true})
	if got := f.due(s, duel.Instant{Up: duels.SettleWait}); len(got) != 1 || !got[0].Undecided() {
		t.Fatalf("got %+v", got)
	}
	for range 2 {
		f.take(verdict{Watched: Watched{View: sure}, id: sure.ID, told: true})
	}
	if again := f.due(s, duel.Instant{Up: 2 * duels.SettleWait}); len(again) > 0 || len(f.settled) != 1 || f.settled[0].Result.Reason != board.Resigned {
		t.Errorf("%d end again, and the settled are %+v", len(again), f.settled)
	}
}

func TestAPlayerWhoHasGoneKeepsTheirName(t *testing.T) {
	view, _ := resigned(t, 1, match.Host)
	var told verdict
	s := &subscription{witnesses: map[peer.ID]*witness{}, tell: func(v verdict) { told = v }}
	s.hear(view.Pact.Host, Watched{View: view, Names: [2]lobby.Name{"Ann", "Bob"}}, 0)
	s.hear(view.Pact.Host, Watched{View: view, Names: [2]lobby.Name{"Ann"}}, 0)
	if told.Names != [2]lobby.Name{"Ann", "Bob"} {
		t.Errorf("got %q", told.Names)
	}
}
