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
	"bullpen/net/mesh"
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

// meet has a profile meet some players of one machine.
func meet(tb testing.TB, p *Profile, at mesh.Machine, keys ...crypto.PrivKey) {
	tb.Helper()
	for _, key := range keys {
		_, _, err := p.Meet(lobby.Peer{ID: idOf(key), Name: "Ox"}, at)
		check(tb, err)
	}
}

func deal(tb testing.TB, p *Profile, giver crypto.PrivKey, cards ...duel.Card) {
	tb.Helper()
	_, err := p.AddHand(idOf(giver), duel.Hand{Cards: cards})
	check(tb, err)
}

func ladder(tb testing.TB, p *Profile) []rating.Rung[peer.ID] {
	tb.Helper()
	results, _, err := p.Counted()
	check(tb, err)
	return rating.Ladder(results)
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
		meet(t, p, "b's", b)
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
	dealt := func(from duel.Bookmark) (count int, end duel.Bookmark) {
		for h := (duel.Hand{Next: from, More: true}); ; {
			if !h.More {
				return count, h.Next
			}
			var err error
			h, err = p.Deal(h.Next)
			check(t, err, h.Verify(p.me()))
			count += len(h.Cards)
		}
	}
	all, end := dealt(duel.Bookmark{})
	again, same := dealt(end)
	lost, _ := dealt(duel.Bookmark{Count: 7, Last: duel.Hash{1}})
	beyond, _ := dealt(duel.Bookmark{Count: 700})
	check(t, p.RenewKey())
	renewed, _ := dealt(duel.Bookmark{})
	if got := []int{all, again, lost, beyond, renewed}; !slices.Equal(got, []int{60, 0, 60, 60, 0}) || same != end {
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
	_, _, met := p.Meet(lobby.Peer{ID: idOf(rival), Name: "Ox"}, "its")
	_, added := p.AddHand(idOf(rival), duel.Hand{Cards: []duel.Card{mine}, Next: duel.Bookmark{Count: 1}})
	check(t, met, added, p.SetBlock(block, true), p.SaveGame(daily(1, "0123")), p.Close())
	file := read(t, p.path())
	check(t, os.WriteFile(p.path(), bytes.ReplaceAll(file, []byte(`"0123"`), []byte(`"0124"`)), 0o600))
	_, err := Rescue(t.Context(), dir)
	check(t, err)

	p = open(t, dir)
	hand, _ := p.Deal(duel.Bookmark{})
	blocks, _ := p.Blocks()
	people, _ := p.People()
	if len(hand.Cards) != 1 || hand.Cards[0].Hash() != mine.Hash() || !slices.Equal(blocks, []Block{block}) || !slices.Equal(people, []Person{{ID: idOf(rival), Name: "Ox", Machine: "its", Rated: true}}) {
		t.Errorf("got %+v, %v and %v", hand, blocks, people)
	}
}

func freshKey(n int) crypto.PrivKey { return seed{byte(n), byte(n >> 8), 99}.key() }

func TestOneMachinesKeysChangeNothingAndPushOutNobody(t *testing.T) {
	p, ann, bob, newcomer := open(t, t.TempDir()), seed{1}.key(), seed{2}.key(), seed{3}.key()
	x, y := seed{4}.key(), seed{5}.key()
	p.db.NoSync = true
	meet(t, p, "ann's", ann)
	meet(t, p, "bob's", bob)
	meet(t, p, "prankster's", x, y)
	for n := range 3 {
		deal(t, p, ann, cardBetween(ann, bob, n, 0, 0), cardBetween(ann, x, n, 0, 0))
		deal(t, p, bob, cardBetween(bob, y, n, 0, 0))
	}
	before := ladder(t, p)

	// Its shares of the results are as good as used up, and it signs on: with its own keys, met or not.
	check(t, p.update(func(tx *bolt.Tx) error {
		shares := tx.Bucket(sharesBucket)
		return errors.Join(put(shares, []byte("/prankster's"), maxShare-50), put(shares, []byte("prankster's/prankster's"), maxShare-150))
	}))
	for n := range 3 * maxNeighbours {
		deal(t, p, x, cardBetween(x, y, n, 0, 0), cardBetween(x, freshKey(1000+n), n, 0, 0))
		meet(t, p, "prankster's", freshKey(n))
		deal(t, p, freshKey(n), cardBetween(x, freshKey(n), n, 0, 0))
	}
	people, err := p.People()
	kept, failure := p.Results()
	check(t, err, failure)
	if now := ladder(t, p); len(before) != 4 || !slices.Equal(now, before) || len(people) != 2+maxNeighbours || len(kept) != 9+50+150 {
		t.Fatalf("from %v to %v, with %d people and %d results", before, now, len(people), len(kept))
	}
	meet(t, p, "newcomer's", newcomer)
	deal(t, p, newcomer, cardBetween(newcomer, ann, 0, 0, 0))
	if len(ladder(t, p)) != 5 {
		t.Error("the newcomer is kept out")
	}
}

func TestAKeyFromBeforeTheUpgradeGainsNoCardUntilItsMachineIsKnown(t *testing.T) {
	p, old, fresh := open(t, t.TempDir()), seed{1}.key(), seed{2}.key()
	meet(t, p, "", old)
	meet(t, p, "prankster's", fresh)
	card := cardBetween(old, fresh, 1, 0, 0)
	deal(t, p, fresh, card)
	hidden := ladder(t, p)
	meet(t, p, "another", old)
	deal(t, p, old, card)
	if len(hidden) > 0 || len(ladder(t, p)) != 2 {
		t.Errorf("from %v to %v", hidden, ladder(t, p))
	}
}

func TestAFullMemoryGivesUpOnlyAPlayerWithNoRating(t *testing.T) {
	p, newcomers := open(t, t.TempDir()), []crypto.PrivKey{seed{1}.key(), seed{2}.key()}
	check(t, p.update(func(tx *bolt.Tx) (err error) {
		for n := range maxPeople {
			id := peer.ID(append([]byte{0, 8}, cardKey(n)...)) // the identity hash of eight bytes
			err = errors.Join(err, putPerson(tx, Person{ID: id, Rated: n != 77}))
		}
		return err
	}))
	meet(t, p, "first", newcomers[0])
	deal(t, p, newcomers[0], cardBetween(newcomers[0], p.Key(), 0, 0, 0))
	_, remembered, err := p.Meet(lobby.Peer{ID: idOf(newcomers[1])}, "second")
	_, refusal := p.AddHand(idOf(newcomers[1]), duel.Hand{})
	if err != nil || remembered || !errors.Is(refusal, ErrEnough) || len(ladder(t, p)) != 2 {
		t.Errorf("got %t, %v and %v", remembered, err, refusal)
	}
}

func TestBlockingOrForgettingTakesAwayAPlayersRowAndEffectUntilItIsUndone(t *testing.T) {
	p, ann, pest := open(t, t.TempDir()), seed{1}.key(), seed{2}.key()
	meet(t, p, "ann's", ann)
	deal(t, p, ann, cardBetween(ann, p.Key(), 0, 0, 0))
	without := ladder(t, p)
	meet(t, p, "pest's", pest)
	deal(t, p, pest, cardBetween(pest, ann, 0, 0, 0), cardBetween(pest, p.Key(), 0, 0, 1))
	with := ladder(t, p)
	for _, shun := range []func(bool) error{
		func(on bool) error { return p.SetBlock(Block{ID: idOf(pest)}, on) }, func(on bool) error { return p.SetForgotten(idOf(pest), on) },
	} {
		check(t, shun(true))
		meet(t, p, "another", pest)
		gone := ladder(t, p)
		check(t, shun(false))
		if len(with) != 3 || !slices.Equal(gone, without) || !slices.Equal(ladder(t, p), with) {
			t.Errorf("from %v to %v, and back to %v", with, gone, ladder(t, p))
		}
	}
}

func TestAnUpgradeTakesTheCardOfADuelByInvitationOffTheLadder(t *testing.T) {
	p, rival := open(t, t.TempDir()), seed{0, 1}.key()
	meet(t, p, "its", rival)
	for n, way := range map[int]mesh.Way{0: mesh.Relayed, 2: ""} {
		playDuel(p.Key(), n, wholeDuel, func(d Duel, kept int) {
			d.Route.Way = way
			check(t, p.SaveDuel(d, kept))
		})
	}
	cards, err := p.Unsigned(idOf(rival), 10) // as version 1.1 had them, which marked no game
	check(t, err)
	deal(t, p, rival, cards...)
	check(t, p.update(func(tx *bolt.Tx) (err error) {
		for _, c := range cards {
			err = errors.Join(err, put(tx.Bucket(resultsBucket), keyOf(c), resultOf(c)))
		}
		return errors.Join(err, tx.DeleteBucket(sharesBucket), putFormat(tx, 6))
	}), p.Close())

	p = open(t, p.dir)
	deal(t, p, rival, cards...) // an opponent's older version sends both again
	hand, err := p.Deal(duel.Bookmark{})
	unsigned, failure := p.Unsigned(idOf(rival), 10)
	check(t, err, failure)
	if rungs := ladder(t, p); len(cards) != 2 || len(hand.Cards) != 1 || len(unsigned) > 0 || rungs[0].Duels != 1 {
		t.Errorf("it deals %d, lacks %d and rates %v", len(hand.Cards), len(unsigned), rungs)
	}
}
