package play

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// A tap is one end of a link, which counts the cards that it sends.
type tap struct {
	net.Conn
	cards *atomic.Int32
}

func (t tap) CloseWrite() error { return t.Close() }

func (t tap) Write(frame []byte) (int, error) {
	t.cards.Add(int32(bytes.Count(frame, []byte(`"sigs"`))))
	return t.Conn.Write(frame)
}

// pipe links two players as if over a network, each at a machine, and counts the cards that cross.
func pipe(tb testing.TB, players [2]*Player, machine mesh.Machine, cards *atomic.Int32) {
	tb.Helper()
	var ends [2]net.Conn
	ends[0], ends[1] = net.Pipe()
	route := mesh.Route{Addr: netip.MustParseAddrPort("127.0.0.1:1")}
	for i, a := range players {
		_, err := a.Hub.Mesh().Add(mesh.Conn{Stream: tap{ends[i], cards}, Peer: players[1-i].Hub.Me(), Route: route, Machine: machine, Dialled: i == 0, Begun: time.Now()})
		check(tb, err)
	}
}

// cardsSent starts two profiles' players, links them until the taker has some results, and returns how many cards crossed.
func cardsSent(tb testing.TB, giver, taker *store.Profile, want int) int {
	tb.Helper()
	var cards atomic.Int32
	players := [2]*Player{playerOf(tb, giver), playerOf(tb, taker)}
	pipe(tb, players, "", &cards)
	await(tb, players[1], func(Snapshot) bool { return results(tb, players[1]) == want })
	// Each round has both ladders finish, and then all that they sent arrive.
	for _, name := range []lobby.Name{"Hello", "Deal", "Hand"} {
		for i, a := range players {
			a.Ladder.Flush()
			check(tb, a.Hub.Rename(name))
			await(tb, players[1-i], func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Name == name })
		}
	}
	players[0].Close()
	players[1].Close()
	return int(cards.Load())
}

// meetings returns the cards that cross when two players first meet, when they meet again, and after the giver has earned one more.
func meetings(tb testing.TB, cards int) []int {
	tb.Helper()
	giver, taker := newProfile(tb), newProfile(tb)
	a, b := playerOf(tb, giver), playerOf(tb, taker)
	botDuels(tb, a, b, 2, func(store.Game) {})
	a.Close()
	b.Close()
	earn := func(from, to int) {
		var hand duel.Hand
		for n := from; n < to; n++ {
			hand.Cards = append(hand.Cards, cardOf(giver.Key(), seededKey(n%7), n))
		}
		_, _, met := giver.Meet(lobby.Peer{ID: idOf(seededKey(0))}, "elsewhere")
		_, err := giver.AddHand(idOf(seededKey(0)), hand)
		check(tb, met, err)
	}
	cardsSent(tb, giver, taker, 2) // each deals the other their two cards, if that has not been done
	earn(0, cards)
	crossed := []int{cardsSent(tb, giver, taker, 2+cards), cardsSent(tb, giver, taker, 2+cards)}
	earn(cards, cards+1)
	return append(crossed, cardsSent(tb, giver, taker, 3+cards))
}

func TestMeetingAgainSendsOnlyTheNewCards(t *testing.T) {
	if got := meetings(t, 40); !slices.Equal(got, []int{40, 0, 1}) {
		t.Errorf("the meetings sent %v cards", got)
	}
}

// BenchmarkBigLadder opens a ladder of 200 players and 20,000 cards, and counts the cards of a second meeting.
func BenchmarkBigLadder(b *testing.B) {
	const players, cards = 200, 20_000
	profile, random := newProfile(b), rand.New(rand.NewPCG(1, 1))
	var ids []peer.ID
	for n := range players {
		ids = append(ids, idOf(seededKey(n)))
		_, _, err := profile.Meet(lobby.Peer{ID: ids[n], Name: "Ox"}, mesh.Machine(ids[n]))
		check(b, err)
	}
	for host, id := range ids {
		var hand duel.Hand
		for range cards / players {
			guest := (host + 1 + random.IntN(players-1)) % players
			winner := map[bool]match.Side{true: match.Guest}[random.IntN(host+guest) < guest]
			hand.Cards = append(hand.Cards, duel.Card{Duel: fresh.Hash(), Players: [2]peer.ID{id, ids[guest]}, Starter: match.Side(random.IntN(2)), Winner: winner})
		}
		_, err := profile.AddHand(id, hand) // the signatures were checked on arrival, and are no part of opening
		check(b, err)
	}
	var slowest time.Duration
	for range 10 {
		a := playerOf(b, profile)
		start := time.Now()
		rungs, err := a.Ladder.Rungs()
		slowest = max(slowest, time.Since(start))
		if err != nil || len(rungs) != players || results(b, a) != cards {
			b.Fatalf("%d rungs, %v", len(rungs), err)
		}
		a.Close()
	}
	crossed := meetings(b, 2000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slowest.Seconds()*1000, "ms-to-open")
	b.ReportMetric(float64(crossed[1]), "cards-sent-again")
	if slowest > 100*time.Millisecond || !slices.Equal(crossed, []int{2000, 0, 1}) {
		b.Errorf("it opens in %v, where the target is 100 ms; the meetings sent %v cards", slowest, crossed)
	}
}
