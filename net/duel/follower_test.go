package duel

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"bullpen/board/match"
)

// cracked returns the host's side of a whole duel, which the guest wins.
func cracked() *Duel {
	pact, lots := testPact(match.Standard, match.Host)
	var (
		sides [2]*Duel
		step  func(match.Side, Input)
	)
	for _, s := range match.Sides {
		sides[s] = must(New(pact, testKeys[s], lots[s], Instant{}))
	}
	step = func(s match.Side, in Input) {
		out, _ := sides[s].Step(Instant{}, in)
		for _, m := range out.Send {
			step(s.Other(), m)
		}
	}
	step(match.Guest, Hail{})
	for i, in := range []Input{Ready{Secret: "4271"}, Ready{Secret: "0586"}, Guess{"1234"}, Guess{"4271"}} {
		step(match.Side(i%2), in)
	}
	return sides[match.Host]
}

func TestAFollowerEndsWhereThePlayersDoAndLearnsNoSecretSooner(t *testing.T) {
	d := cracked()
	f, revealed := must(Follow(d.pact)), [2]bool{}
	for _, e := range d.events {
		if err := f.Take(Instant{}, Piece{Events: []Event{e}}); err != nil {
			t.Fatal(err)
		}
		revealed[e.By] = revealed[e.By] || e.Kind == kindReveal
		if v := f.View(); [2]bool{v.Secrets[match.Host] != "", v.Secrets[match.Guest] != ""} != revealed || v.Secret != "" {
			t.Fatalf("after %s it has %v", e.Kind, v.Secrets)
		}
	}
	if s, err := f.Receipt().Verify(); err != nil || !s.Verified || !reflect.DeepEqual(f.View().State, d.state()) {
		t.Errorf("got %+v, %v", f.View().State, err)
	}
}

func TestAFollowerRefusesAForgedOrMisplacedOrOversizedPiece(t *testing.T) {
	d := cracked()
	forged := slices.Clone(d.events[:5])
	forged[4].Code = "0586"
	for name, events := range map[string][]Event{"forged": forged, "a gap": d.events[1:3], "oversized": d.events[:PieceSize+1]} {
		if must(Follow(d.pact)).Take(Instant{}, Piece{Events: events}) == nil {
			t.Errorf("%s: it is taken", name)
		}
	}
}

func TestAFollowersClockRunsFromTheSendersWordWithinWhatWasSigned(t *testing.T) {
	d := cracked()
	for said, want := range map[Millis]time.Duration{200_000: 190 * time.Second, 1 << 60: 290 * time.Second, -5: 0} {
		f := must(Follow(d.pact))
		err := f.Take(Instant{Up: time.Hour}, Piece{Events: d.events[:4], Left: [2]Millis{said, said}})
		v, later := f.View(), Instant{Up: time.Hour + 10*time.Second}
		if err != nil || v.LeftAt(match.Host, later) != want || v.LeftAt(match.Guest, later) != 5*time.Minute {
			t.Errorf("told %d, it shows %v (%v)", said, v.Clocks(later), err)
		}
	}
}
