package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/rating"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

func idOf(key crypto.PrivKey) peer.ID {
	id, _ := peer.IDFromPrivateKey(key)
	return id
}

func cardBetween(host, guest crypto.PrivKey, n int, starter, winner match.Side) duel.Card {
	c := duel.Card{Duel: duel.Hash{byte(n), byte(n >> 8)}, Players: [2]peer.ID{idOf(host), idOf(guest)}, Rules: board.Classic, Starter: starter, Winner: winner, Date: "2026-01-01"}
	c, _ = c.SignedAs(match.Host, host)
	c, _ = c.SignedAs(match.Guest, guest)
	return c
}

func TestTheSameCardsInAnyOrderGiveTheSameResultsOnceEach(t *testing.T) {
	a, b, c := seed{1}.key(), seed{2}.key(), seed{3}.key()
	cards := []duel.Card{
		cardBetween(a, b, 1, match.Host, match.Host), cardBetween(a, b, 1, match.Host, match.Host),
		cardBetween(b, a, 1, match.Host, match.Host), cardBetween(a, b, 1, match.Host, match.Guest), // they have signed it three ways
		cardBetween(c, b, 1, match.Guest, match.Host), // and another pair has taken its ID
	}
	var first []rating.Result[peer.ID]
	for i := range uint64(8) {
		p := open(t, t.TempDir())
		rand.New(rand.NewPCG(i, 0)).Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		_, err := p.AddHand(idOf(b), duel.Hand{Cards: cards})
		results, failure := p.Results()
		check(t, err, failure)
		if first == nil {
			first = results
		}
		if len(results) != 2 || !slices.Equal(results, first) || !slices.Contains(results, rating.Result[peer.ID]{Starter: idOf(b), Other: idOf(c)}) {
			t.Fatalf("got %v, and before that %v", results, first)
		}
	}
}

func TestIDealMyOwnCardsOnceAndAgainToWhoeverHasLostThePlace(t *testing.T) {
	p, rival, asker := open(t, t.TempDir()), seed{1}.key(), seed{2}.key()
	p.db.NoSync = true
	for n := range 30 {
		for _, c := range []duel.Card{cardBetween(p.Key(), rival, n, 0, 0), cardBetween(asker, p.Key(), n, 0, 0), cardBetween(asker, rival, n, 0, 0)} {
			_, err := p.AddCard(c)
			check(t, err)
		}
	}
	deal := func(from duel.Bookmark) (count int, end duel.Bookmark) {
		for h := (duel.Hand{Next: from, More: true}); ; {
			if !h.More {
				return count, h.Next
			}
			var err error
			h, err = p.Deal(idOf(asker), h.Next)
			check(t, err, h.Verify(p.me()))
			count += len(h.Cards)
		}
	}
	all, end := deal(duel.Bookmark{})
	again, same := deal(end)
	lost, _ := deal(duel.Bookmark{Count: 7, Last: duel.Hash{1}})
	beyond, _ := deal(duel.Bookmark{Count: 700})
	check(t, p.RenewKey())
	renewed, _ := deal(duel.Bookmark{})
	if got := []int{all, again, lost, beyond, renewed}; !slices.Equal(got, []int{30, 0, 30, 30, 0}) || same != end {
		t.Errorf("dealt %v", got)
	}
}

func TestOnlyAConfirmedDecidedDuelWithoutACardIsUnsigned(t *testing.T) {
	p, rival := played(t), seed{1, 1}.key()
	unsigned, err := p.Unsigned(idOf(rival), 10) // of the two with that rival, one is under way
	if err != nil || len(unsigned) != 1 || unsigned[0].Winner != match.Host || unsigned[0].Starter != match.Host || unsigned[0].Date != "2025-12-31" {
		t.Fatalf("got %+v, %v", unsigned, err)
	}
	_, err = p.AddCard(unsigned[0])
	left, failure := p.Unsigned(idOf(rival), 10)
	open, _ := p.OpenDuels()
	var underWay duel.Hash
	check(t, err, failure, underWay.UnmarshalText([]byte(open[0].ID)))
	if _, err := p.Card(underWay); len(left) > 0 || !errors.Is(err, ErrNoCard) {
		t.Errorf("%d are left, and a duel under way gives %v", len(left), err)
	}
}

func TestAVoidCountsInNoTotal(t *testing.T) {
	p, rival := open(t, t.TempDir()), Opponent{ID: idOf(seed{1}.key())}
	var series Score
	for i, g := range []Game{{Result: board.Win, Confirmed: true}, {Result: board.Void, Confirmed: true}, {Result: board.Loss}} {
		g.ID, g.Mode, g.Opponent, g.Started = GameID("zyx"[i:]), ModeDuel, rival, daily(1).Started.AddDate(0, 0, i)
		check(t, p.SaveGame(g))
		series = series.With(g)
	}
	score, err := p.Score(rival.ID)
	ids, failure := p.HistoryWith(rival.ID)
	check(t, err, failure)
	if want := (Score{Wins: 1, Duels: 1}); score != want || series != want || !slices.Equal(ids, []GameID{"x", "yx", "zyx"}) {
		t.Errorf("got %+v, %+v and %v", score, series, ids)
	}
}

func TestARescueKeepsMyCardsAndBlocksAndHasOthersCardsDealtAgain(t *testing.T) {
	dir, rival := t.TempDir(), seed{1}.key()
	p := open(t, dir)
	mine, block := cardBetween(p.Key(), rival, 1, 0, 1), Block{idOf(rival), "Ox"}
	_, _, met := p.Meet(lobby.Peer{ID: idOf(rival), Name: "Ox"})
	_, added := p.AddHand(idOf(rival), duel.Hand{Cards: []duel.Card{mine}, Next: duel.Bookmark{Count: 1}})
	check(t, met, added, p.SetBlock(block, true), p.SaveGame(daily(1, "0123")), p.Close())
	file := read(t, p.path())
	check(t, os.WriteFile(p.path(), bytes.ReplaceAll(file, []byte(`"0123"`), []byte(`"0124"`)), 0o600))
	_, err := Rescue(t.Context(), dir)
	check(t, err)

	p = open(t, dir)
	hand, _ := p.Deal("", duel.Bookmark{})
	blocks, _ := p.Blocks()
	people, _ := p.People()
	if len(hand.Cards) != 1 || hand.Cards[0].Hash() != mine.Hash() || !slices.Equal(blocks, []Block{block}) || !slices.Equal(people, []Person{{ID: idOf(rival), Name: "Ox"}}) {
		t.Errorf("got %+v, %v and %v", hand, blocks, people)
	}
}

func TestOnePlayerCannotFillMyLadderNorStrangersMyMemory(t *testing.T) {
	p, giver := open(t, t.TempDir()), seed{1}.key()
	check(t, p.update(func(tx *bolt.Tx) error {
		people := tx.Bucket(peopleBucket)
		err := put(people, []byte(idOf(giver)), Person{ID: idOf(giver), Taken: maxTaken, Dealt: duel.Bookmark{Count: maxTaken}})
		for n := range maxPeople - 1 {
			err = errors.Join(err, put(people, cardKey(n), Person{ID: p.me()}))
		}
		return err
	}))
	_, refusal := p.AddHand(idOf(giver), duel.Hand{Cards: []duel.Card{cardBetween(giver, seed{2}.key(), 1, 0, 0)}})
	_, remembered, err := p.Meet(lobby.Peer{ID: idOf(seed{3}.key())})
	people, failure := p.People()
	check(t, err, failure)
	kept := slices.ContainsFunc(people, func(p Person) bool { return p.ID == idOf(giver) })
	if !errors.Is(refusal, ErrEnough) || !remembered || !kept || len(people) != maxPeople {
		t.Errorf("got %v, %t and %t, with %d people", refusal, remembered, kept, len(people))
	}
}
