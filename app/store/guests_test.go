package store

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
)

var firstVisit = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

func browser(n int) SubprofileName { return GuestName(fmt.Sprintf("%04x%060d", n, 0)) }

func quick(tb testing.TB) *Profile {
	tb.Helper()
	p := open(tb, tb.TempDir())
	p.db.NoSync = true
	return p
}

// visit has a browser seen some hours after the first visit.
func visit(tb testing.TB, p *Profile, n, hours int) *Subprofile {
	tb.Helper()
	check(tb, p.SaveGuest(Guest{Subprofile: browser(n), Name: "Ox", Seen: firstVisit.Add(time.Duration(hours) * time.Hour)}))
	return subprofile(tb, p, browser(n))
}

// playPair has two subprofiles play duel n, which the first wins if it is whole. A side saves only what saves admits.
func playPair(tb testing.TB, pair [2]*Subprofile, n int, codes []board.Code, saves func(match.Side, Duel) bool) (id GameID) {
	tb.Helper()
	playBothSides([2]crypto.PrivKey{pair[0].Key(), pair[1].Key()}, n, codes, func(side match.Side, d Duel, kept int) {
		if id, d.Before = d.Game.ID, (Score{Wins: n, Duels: n}); saves == nil || saves(side, d) {
			check(tb, pair[side].SaveDuel(d, kept))
		}
	})
	return id
}

func pairIn(tb testing.TB, p *Profile) [2]*Subprofile {
	tb.Helper()
	return [2]*Subprofile{subprofile(tb, p, browser(0)), subprofile(tb, p, browser(1))}
}

// playSeries has the first two guests play the duels from one number up to another.
func playSeries(tb testing.TB, p *Profile, from, to int) {
	tb.Helper()
	for n := from; n < to; n++ {
		playPair(tb, pairIn(tb, p), n, wholeDuel, nil)
	}
}

func withTwoGuests(tb testing.TB) *Profile {
	tb.Helper()
	p := quick(tb)
	visit(tb, p, 0, 0)
	visit(tb, p, 1, 0)
	return p
}

func wantWins(t *testing.T, p *Profile, wins int) {
	t.Helper()
	pair := pairIn(t, p)
	for side, want := range []Score{{Wins: wins, Duels: wins}, {Losses: wins, Duels: wins}} {
		scores, err := pair[side].Scores()
		if err != nil || !maps.Equal(scores, map[peer.ID]Score{idOf(pair[1-side].Key()): want}) {
			t.Fatalf("got %v, %v, and not %v", scores, err, want)
		}
	}
}

func wantUnsettled(t *testing.T, p *Profile, want ...SubprofileName) {
	t.Helper()
	guests, err := p.UnsettledGuests()
	var names []SubprofileName
	for _, g := range guests {
		names = append(names, g.Subprofile)
	}
	if err != nil || fmt.Sprint(names) != fmt.Sprint(want) {
		t.Errorf("%v are unsettled, and not %v: %v", names, want, err)
	}
}

// subprofileBytes sums the keys and values of every subprofile.
func subprofileBytes(tb testing.TB, p *Profile) (size int) {
	tb.Helper()
	check(tb, p.view(func(tx *bolt.Tx) error {
		for _, bucket := range [][]byte{subprofilesBucket, subgamesBucket, subduelsBucket} {
			check(tb, each(tx.Bucket(bucket), "", func(key, value []byte) error {
				size += len(key) + len(value)
				return nil
			}))
		}
		return nil
	}))
	return size
}

func TestAGuestKeepsItsKeyAndShowsNowhere(t *testing.T) {
	p := quick(t)
	before := others(t, p) + exported(t, p)
	computer := subprofile(t, p, browser(0).Computer(solver.Club))
	for _, name := range []SubprofileName{browser(0), computer.Name} {
		if _, err := p.Guest(name); !errors.Is(err, ErrNoGame) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	kept := visit(t, p, 0, 0)
	playPair(t, [2]*Subprofile{kept, computer}, 0, wholeDuel, nil)
	want := Guest{Subprofile: browser(0), ID: p.me(), Name: "Ann", Seen: firstVisit.Add(time.Hour), RemovedFrom: "pass"}
	check(t, p.SaveGuest(want), p.Close())
	p, want.ID = open(t, p.dir), idOf(kept.Key())
	if got, err := p.Guest(browser(0)); err != nil || got != want || others(t, p)+exported(t, p) != before {
		t.Errorf("got %+v, %v", got, err)
	}
	if p.SaveGuest(Guest{Subprofile: browser(0) + "/x"}) == nil {
		t.Error("one name reaches into another's duels")
	}
}

func TestALongSeriesKeepsItsScoreAndTakesNoMoreRoom(t *testing.T) {
	const enough = ledgerLines + 4
	p := withTwoGuests(t)
	playSeries(t, p, 0, enough)
	size := subprofileBytes(t, p)
	playSeries(t, p, enough, 2*enough)
	if grown := subprofileBytes(t, p) - size; grown > size/50 {
		t.Errorf("%d bytes have grown by %d", size, grown)
	}
	id := playPair(t, pairIn(t, p), 2*enough, wholeDuel[:4], nil)
	check(t, p.Close())
	p = open(t, p.dir)
	wantWins(t, p, 2*enough)
	wantUnsettled(t, p, browser(0), browser(1))
	kept := pairIn(t, p)[0]
	if d, err := kept.Duel(id); err != nil || kept.SeriesBefore(d).Wins != 2*enough {
		t.Errorf("the series is %v, %v", d.Before, err)
	}
}

func TestADuelThatIsSavedAgainCountsOnce(t *testing.T) {
	p := withTwoGuests(t)
	pair := pairIn(t, p)
	first, err := pair[0].Duel(playPair(t, pair, 0, wholeDuel, nil))
	check(t, err)
	for _, span := range [][2]int{{1, 1}, {1, 3}, {3, ledgerLines + 4}} { // while it is kept, dropped and summed
		playSeries(t, p, span[0], span[1])
		check(t, pair[0].SaveDuel(first, len(first.Saved.Receipt.Events)))
		wantWins(t, p, span[1])
	}
}

func TestADuelCountsOnAClockThatWasSetBack(t *testing.T) {
	p := withTwoGuests(t)
	playSeries(t, p, 100, 100+ledgerLines+4)
	playSeries(t, p, 0, 2)
	wantWins(t, p, ledgerLines+6)
}

func TestBackupsInAnyOrderCountEachDuelOnce(t *testing.T) {
	for _, shared := range []int{1, ledgerLines + 4} {
		p, other := withTwoGuests(t), quick(t)
		playSeries(t, p, 0, shared)
		playPair(t, pairIn(t, p), shared, wholeDuel[:4], nil)
		early := backupOf(t, p)
		restore(t, other, early)
		playSeries(t, p, shared, shared+3)
		restore(t, other, backupOf(t, p))
		playSeries(t, other, shared+3, shared+6) // the two go their own ways
		playSeries(t, p, shared+6, shared+10)
		for range 2 {
			restore(t, p, backupOf(t, other))
			restore(t, other, backupOf(t, p))
			restore(t, p, early)
		}
		for _, merged := range []*Profile{p, other} {
			wantWins(t, merged, shared+10)
			wantUnsettled(t, merged)
		}
	}
}

func TestASwapBringsGuestsAsLastSeen(t *testing.T) {
	p := withTwoGuests(t)
	other := open(t, patient{file: read(t, p.path())}.placed(t))
	playSeries(t, other, 0, 3)
	visit(t, other, 0, 5)
	visit(t, other, 2, 7)
	visit(t, p, 1, 6)
	swapIn(t, p, read(t, other.path()))
	check(t, p.SaveGame(daily(1)))
	wantWins(t, p, 3)
	for n := range 3 {
		if g, err := p.Guest(browser(n)); err != nil || g.Seen.Sub(firstVisit) != time.Duration(5+n)*time.Hour {
			t.Errorf("got %+v, %v", g, err)
		}
	}
}

func TestARescueKeepsGuestsWithTheirScoresAndDuel(t *testing.T) {
	p := withTwoGuests(t)
	playSeries(t, p, 0, ledgerLines+4)
	playPair(t, pairIn(t, p), ledgerLines+4, wholeDuel[:4], nil)
	sound := read(t, p.path())
	headless := bytes.Clone(sound)
	clear(headless[:2*p.db.Info().PageSize])
	for _, file := range [][]byte{bytes.ReplaceAll(sound, []byte(`"zoom"`), []byte(`"ZOOM"`)), headless} {
		rescued, err := OpenRescued(t.Context(), patient{file: file}.placed(t))
		check(t, err)
		wantWins(t, rescued, ledgerLines+4)
		wantUnsettled(t, rescued, browser(0), browser(1))
		check(t, rescued.Close())
	}
}

func TestAGuestKeepsADuelThatAnotherHasStillToSettle(t *testing.T) {
	p := withTwoGuests(t)
	pair, third := pairIn(t, p), visit(t, p, 2, 0)
	id := playPair(t, pair, 0, wholeDuel, func(side match.Side, d Duel) bool { return side == match.Host || !d.Settled })
	wantUnsettled(t, p, browser(1))
	for n := 1; n <= 3; n++ {
		playPair(t, [2]*Subprofile{pair[0], third}, n, wholeDuel, nil)
	}
	_, err := pair[0].Duel(id)
	check(t, err)
	playPair(t, pair, 0, wholeDuel, nil)
	playPair(t, [2]*Subprofile{pair[0], third}, 4, wholeDuel, nil)
	if _, err := pair[0].Duel(id); !errors.Is(err, ErrNoGame) {
		t.Errorf("once both have settled it: %v", err)
	}
}

func TestGuestsAreForgottenInOrderAndNeverWhileTheyMayBeHere(t *testing.T) {
	const now = 100 // hours after the first visit
	p := quick(t)
	for n := range maxGuests - 6 {
		visit(t, p, 100+n, now-23)
	}
	dueling := [2]*Subprofile{visit(t, p, 0, 0), visit(t, p, 1, 0)}
	older, newer := visit(t, p, 3, 1), visit(t, p, 2, 2)
	visit(t, p, 4, 4)
	visit(t, p, 5, 3)
	computer := subprofile(t, p, browser(3).Computer(solver.Club))
	playPair(t, dueling, 0, wholeDuel[:4], nil)
	playPair(t, [2]*Subprofile{older, computer}, 1, wholeDuel, nil)
	playPair(t, [2]*Subprofile{older, newer}, 2, wholeDuel, func(side match.Side, d Duel) bool { return side == match.Host || !d.Settled })
	wantUnsettled(t, p, browser(0), browser(1), browser(2))
	for i, n := range []int{5, 4, 3, 2} {
		_, before := p.Guest(browser(n))
		visit(t, p, 10+i, now)
		if _, after := p.Guest(browser(n)); before != nil || !errors.Is(after, ErrNoGame) {
			t.Fatalf("guest %d gives %v, and then %v", n, before, after)
		}
		if n == 3 {
			wantUnsettled(t, p, browser(0), browser(1))
		}
	}
	late := Guest{Subprofile: browser(20), Seen: firstVisit.Add(now * time.Hour)}
	if err := p.SaveGuest(late); !errors.Is(err, ErrTooManyGuests) {
		t.Errorf("one more gives %v", err)
	}
	visit(t, p, 0, now) // who is known needs no room
	if strings.Contains(subprofilesOf(t, p), string(browser(3))) || !errors.Is(older.SaveDuel(Duel{}, 0), ErrKeyReplaced) {
		t.Error("something is left of a guest or its computer")
	}

	other := quick(t)
	visit(t, other, 30, 0)
	restore(t, other, backupOf(t, p))
	if _, err := other.Guest(browser(30)); !errors.Is(err, ErrNoGame) {
		t.Errorf("a restore goes past the limit: %v", err)
	}
	check(t, p.Close(), open(t, p.dir).Close())
}
