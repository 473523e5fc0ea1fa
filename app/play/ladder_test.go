package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/ladder"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// awaitLadder waits until the ladder's rungs have so many duels in all, each counted for both its players.
func awaitLadder(tb testing.TB, a *Player, duels int) (rungs []ladder.Rung) {
	tb.Helper()
	version, sum := -1, 0
	await(tb, a, func(s Snapshot) bool {
		if s.Ladder.Version != version {
			var err error
			rungs, err = a.Ladder.Rungs()
			check(tb, err)
			version, sum = s.Ladder.Version, 0
			for _, r := range rungs {
				sum += r.Duels
			}
		}
		return sum == duels
	})
	return rungs
}

func results(tb testing.TB, a *Player) int {
	tb.Helper()
	a.Ladder.Flush()
	all, err := a.Profile.Results()
	check(tb, err)
	return len(all)
}

func TestThreePlayersComeToOneLadder(t *testing.T) {
	a, b, c := newPlayer(t), newPlayer(t), newPlayer(t)
	wins := map[peer.ID]int{}
	for _, pair := range [][2]*Player{{a, b}, {b, c}} {
		botDuels(t, pair[0], pair[1], 3, func(g store.Game) {
			wins[map[bool]peer.ID{true: pair[0].Hub.Me(), false: pair[1].Hub.Me()}[g.Result == board.Win]]++
		})
		check(t, pair[0].Hub.Leave(), pair[1].Hub.Leave())
	}
	// The cards of c are known through b, but count only once c has been met.
	await(t, a, func(Snapshot) bool { return results(t, a) == 6 })
	if rungs := awaitLadder(t, a, 6); len(rungs) != 2 {
		t.Fatalf("got %+v", rungs)
	}
	link(t, a, c)
	want := awaitLadder(t, b, 12)
	for _, player := range []*Player{a, c} {
		if got := awaitLadder(t, player, 12); !slices.Equal(got, want) || got[0].Wins != wins[got[0].Player] {
			t.Errorf("got %+v, want %+v with the wins %v", got, want, wins)
		}
	}
}

func TestACardThatAnOutageHeldUpIsSignedAtTheNextMeeting(t *testing.T) {
	first, second := underWay(t, match.Standard)
	second.Close()
	await(t, first, func(s Snapshot) bool { return !s.Table.Present })
	check(t, first.Duels.Resign(), first.Hub.Leave())
	if results(t, first) != 0 {
		t.Fatal("an unconfirmed duel has a card")
	}
	for _, a := range []*Player{playerOf(t, second.Profile), first} {
		if rungs := awaitLadder(t, a, 2); rungs[0].Player != second.Hub.Me() || rungs[0].Wins != 1 {
			t.Errorf("got %+v", rungs)
		}
	}
}

// unrated returns two players whose duel has ended with no card, as the loser keeps off the ladder.
func unrated(t *testing.T) (winner, loser *Player) {
	t.Helper()
	winner, loser = underWay(t, match.Standard)
	set(t, loser, func(s *store.Settings) { s.Unrated = true })
	check(t, loser.Duels.Resign())
	await(t, loser, settled)
	if s := await(t, winner, settled); s.Ladder.Signing || results(t, winner)+results(t, loser) > 0 {
		t.Fatal("a card is made")
	}
	return winner, loser
}

func TestAPlayerOffTheLadderSignsNothingAndIsNotListed(t *testing.T) {
	winner, loser := unrated(t)
	set(t, loser, func(s *store.Settings) { s.Unrated = false })
	awaitLadder(t, winner, 2)
	awaitLadder(t, loser, 2)
	set(t, loser, func(s *store.Settings) { s.Unrated = true })
	for _, a := range []*Player{winner, loser} {
		if rungs := awaitLadder(t, a, 1); rungs[0].Player != winner.Hub.Me() {
			t.Errorf("got %+v", rungs)
		}
	}
}

func TestISignNoOtherResultThanMyOwnRecords(t *testing.T) {
	winner, loser := unrated(t)
	table := loser.Snapshot().Table
	card, err := loser.Profile.Card(table.ID)
	check(t, err)
	greet := func() { // as a modified program would
		hello := &lobby.Hello{Name: fresh.Hash().String()[:8], Features: lobby.FeaturesOf(lobby.Cards)}
		loser.Hub.Send(winner.Hub.Me(), wire.Frame{Message: lobby.Message{Hello: hello}})
		await(t, winner, func(s Snapshot) bool { return string(s.Nearby[0].Name) == hello.Name })
	}
	greet()
	await(t, winner, func(s Snapshot) bool { return s.Ladder.Signing })
	propose := func(c duel.Card) int {
		c, err := c.SignedAs(table.Me, loser.Profile.Key())
		check(t, err)
		loser.Hub.Send(winner.Hub.Me(), wire.Frame{Card: &c})
		greet()
		return results(t, winner)
	}
	won, other := card, card
	won.Winner, other.Duel, card.Date = table.Me, duel.Hash{1}, "2031-05-06"
	if got := []int{propose(won), propose(other), propose(card), propose(card)}; !slices.Equal(got, []int{0, 0, 1, 1}) {
		t.Errorf("the results number %v", got)
	}
}

func seededKey(n int) crypto.PrivKey {
	key, _, _ := crypto.GenerateEd25519Key(rand.NewChaCha8([32]byte{byte(n), byte(n >> 8)}))
	return key
}

func idOf(key crypto.PrivKey) peer.ID {
	id, _ := peer.IDFromPrivateKey(key)
	return id
}

// cardOf makes up the card of a duel that its host started and won.
func cardOf(host, guest crypto.PrivKey, n int) duel.Card {
	c := duel.Card{Duel: duel.Hash{byte(n), byte(n >> 8)}, Players: [2]peer.ID{idOf(host), idOf(guest)}, Rules: board.Classic, Date: "2026-01-01"}
	c, _ = c.SignedAs(match.Host, host)
	c, _ = c.SignedAs(match.Guest, guest)
	return c
}

func TestAForgedOrOversizedOrFloodingFrameDropsItsSenderAndMyDuelGoesOn(t *testing.T) {
	first, second := underWay(t, match.Standard)
	ask := func(challenge lobby.Challenge) wire.Frame {
		return wire.Frame{Message: lobby.Message{Challenge: &challenge}}
	}
	hand := func(cards ...duel.Card) wire.Frame {
		return wire.Frame{Hand: &duel.Hand{Cards: cards, Next: duel.Bookmark{Count: len(cards)}}}
	}
	for name, frame := range map[string]func(key crypto.PrivKey) wire.Frame{
		"a challenge on no terms": func(crypto.PrivKey) wire.Frame { return ask(lobby.Challenge{}) },
		"challenges":              func(crypto.PrivKey) wire.Frame { return ask(lobby.Challenge{Terms: match.Standard}) },
		"watch requests":          func(crypto.PrivKey) wire.Frame { return wire.Frame{Watch: &wire.Watch{}} },
		"pieces":                  func(crypto.PrivKey) wire.Frame { return wire.Frame{Piece: &duel.Piece{}} },
		"phrases":                 func(crypto.PrivKey) wire.Frame { return wire.Frame{Message: lobby.Message{Say: lobby.Thanks}} },
		"deals":                   func(crypto.PrivKey) wire.Frame { return wire.Frame{Deal: &duel.Bookmark{Count: 1}} },
		"a forged card": func(key crypto.PrivKey) wire.Frame {
			c := cardOf(key, seededKey(1), 1)
			c.Players[match.Guest] = first.Hub.Me()
			return wire.Frame{Card: &c}
		},
		"a hand of others' cards": func(crypto.PrivKey) wire.Frame { return hand(cardOf(seededKey(1), seededKey(2), 1)) },
		"an oversized hand": func(key crypto.PrivKey) wire.Frame {
			return hand(slices.Repeat([]duel.Card{cardOf(key, seededKey(1), 1)}, duel.HandSize+1)...)
		},
	} {
		stranger := newPlayer(t)
		link(t, stranger, first)
		first.Ladder.Flush() // it has now asked for the stranger's cards
		f, dropped := frame(stranger.Profile.Key()), first.Hub.Mesh().Link(stranger.Hub.Me())
		// It comes in waves, or the stranger's own queue would overflow first.
		for wave := 0; first.Hub.Mesh().Link(stranger.Hub.Me()) != nil; wave++ {
			if wave == 100 {
				t.Fatalf("%s: it is let through", name)
			}
			for range hub.CostlyBurst / 5 {
				stranger.Hub.Send(first.Hub.Me(), f)
			}
			last := lobby.Name(fmt.Sprint("Wave ", wave))
			check(t, stranger.Hub.Rename(last))
			await(t, first, func(s Snapshot) bool { p, here := s.Peer(stranger.Hub.Me()); return !here || p.Name == last })
		}
		if why := dropped.Wait(); !errors.Is(why, mesh.ErrOffence) {
			t.Errorf("%s: the link ended with %v", name, why)
		}
		stranger.Close()
		tradeGuesses(t, first, second, 1)
	}
	if s := first.Snapshot(); s.Table.Over || len(s.Requests) > 0 || s.Watch.Watchers > 0 || results(t, first) > 0 {
		t.Errorf("got %+v", s)
	}
}

func TestADuelsChangeOfRatingIsTheLaddersWithItLessThatWithout(t *testing.T) {
	winner, loser := underWay(t, match.Standard)
	before := map[*Player]int{winner: 1500, loser: 1500}
	for round := range 2 {
		check(t, loser.Duels.Resign())
		for a, place := range map[*Player]int{winner: 0, loser: 1} {
			g := await(t, a, func(s Snapshot) bool { return s.Ladder.Carded }).Table.Record.Game
			change, err := a.Ladder.RatingChange(g)
			rung := awaitLadder(t, a, 2*(round+1))[place]
			if err != nil || change.After != rung.Rung || change.By != rung.Rating-before[a] || (change.By > 0) != (a == winner) {
				t.Fatalf("got %+v, %v, at %+v", change, err, rung)
			}
			before[a] = rung.Rating
		}
		winner.Hub.Wish(lobby.Wants)
		loser.Hub.Wish(lobby.Wants)
		await(t, winner, mustPick)
		await(t, loser, mustPick)
	}
	check(t, winner.Ladder.Forget(store.Block{ID: loser.Hub.Me(), Name: "Ox"}, true))
	awaitLadder(t, winner, 0)
	winner.Close()
	if got := playerOf(t, winner.Profile).Snapshot().Ladder.Forgotten; len(got) != 1 || got[0].ID != loser.Hub.Me() {
		t.Errorf("after a restart the forgotten are %v", got)
	}
}
