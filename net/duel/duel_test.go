package duel

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/board/match"
)

const wholeDuel = `duel
wait 10ms
host ready 4271
guest ready 0586
wait 10ms
host guess 1235
wait 10ms
guest guess 4271
wait 10ms`

func wholeReceipt() Receipt { return replay(wholeDuel).machines[match.Host].duel.Saved().Receipt }

// Two secrets that earn the same totals from different places must send the
// same bytes, but for the commitment and the hashes and signatures over it.
func TestNothingBeforeTheRevealGivesAwayASecretOrAPosition(t *testing.T) {
	wire := func(secret string) string {
		w := replay(`duel starter=guest
			wait 10ms
			host ready ` + secret + `
			guest ready 0586
			wait 10ms
			guest guess 1234
			wait 5s`)
		for i, m := range w.sent {
			m.Heads, m.Events = [2]Head{}, slices.Clone(m.Events)
			for j := range m.Events {
				e := &m.Events[j]
				e.Prev, e.Saw, e.Signature = (Hash{}), (Hash{}), nil
				if e.Kind == kindCommit {
					e.Value = Hash{}
				}
			}
			w.sent[i] = m
		}
		text, err := json.Marshal(w.sent)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	a, b := wire("4271"), wire("1392")
	if a != b || !strings.Contains(a, `"1b2c"`) {
		t.Errorf("the wire tells 4271 from 1392:\n%s\n%s", a, b)
	}
}

func TestACommitmentDependsOnEveryInput(t *testing.T) {
	pact, _ := testPact(match.Standard, match.Host)
	seen := map[Hash]bool{}
	for _, h := range []Hash{
		commitment(Hash{1}, pact.Host, "4271", Hash{9}), commitment(Hash{2}, pact.Host, "4271", Hash{9}),
		commitment(Hash{1}, pact.Guest, "4271", Hash{9}), commitment(Hash{1}, pact.Host, "4270", Hash{9}),
		commitment(Hash{1}, pact.Host, "4271", Hash{}),
	} {
		seen[h] = true
	}
	if len(seen) != 5 {
		t.Errorf("%d different commitments, want 5", len(seen))
	}
}

func TestTheLotIsEvenAndARematchNamesItsStarter(t *testing.T) {
	pact, _ := testPact(match.Standard, match.Host)
	var starts [2]int
	for i := range 1000 {
		starts[pact.starter(Hash{1}, Hash{byte(i), byte(i >> 8)})]++
	}
	if starts[match.Host] < 450 || starts[match.Guest] < 450 {
		t.Errorf("starts: %v", starts)
	}
	for _, s := range match.Sides {
		pact.Rematch = Rematch{Of: Hash{7}, Starter: s}
		if got := pact.starter(Hash{1}, Hash{2}); got != s {
			t.Errorf("the %s starts, want the %s", got, s)
		}
	}
}

func TestAReceiptProvesTheResultAndNoChangeToItPasses(t *testing.T) {
	s, err := wholeReceipt().Verify()
	if err != nil || s.Result != (match.Result{Reason: board.Cracked, Loser: match.Host}) || !s.Confirmed || !s.Verified {
		t.Fatalf("got %+v, %v", s, err)
	}
	for name, change := range map[string]func(*Receipt){
		"terms":   func(r *Receipt) { r.Pact.Terms.Clock++ },
		"players": func(r *Receipt) { r.Pact.Host, r.Pact.Guest = r.Pact.Guest, r.Pact.Host },
		"guess":   func(r *Receipt) { r.Events[4].Code = "0586" },
		"time":    func(r *Receipt) { r.Events[4].Used++ },
		"author":  func(r *Receipt) { r.Events[4].By = 7 },
		"gap":     func(r *Receipt) { r.Events = slices.Delete(r.Events, 5, 6) },
		"repeat":  func(r *Receipt) { r.Events = append(r.Events, r.Events[4]) },
		"version": func(r *Receipt) { r.Version++ },
	} {
		r := wholeReceipt()
		change(&r)
		if _, err := r.Verify(); err == nil {
			t.Errorf("a changed %s passes", name)
		}
	}
	cut := wholeReceipt()
	cut.Events = cut.Events[:8]
	if s, err := cut.Verify(); err != nil || s.Confirmed {
		t.Errorf("a receipt without its reveals: confirmed %t, %v", s.Confirmed, err)
	}
}

func TestOnlyTheOpponentsSignatureMovesADuel(t *testing.T) {
	w := replay("duel\nwait 10ms")
	host, guest := w.machines[match.Host].duel, w.machines[match.Guest].duel
	guest.key = testKey(3)
	out, _ := guest.Step(Instant{Boot: "0"}, Resign{})
	before := host.View().State
	if _, err := host.Step(Instant{Boot: "0"}, out.Send[0]); !errors.Is(err, errForged) || !reflect.DeepEqual(before, host.View().State) {
		t.Errorf("a stranger's resignation: %v", err)
	}
}

func TestALogHasAnEnd(t *testing.T) {
	w := replay("duel clock=1h\nwait 10ms\nhost ready 4271\nguest ready 0586\nwait 10ms")
	for range maxGuesses {
		for _, line := range []string{"host guess 1234", "wait 3ms", "guest guess 1234", "wait 3ms"} {
			w.do(strings.Fields(line))
		}
	}
	w.do(strings.Fields("host guess 1234 refused many"))
	if len(w.broken) > 0 {
		t.Error(w.broken[0])
	}
}

func FuzzReceipt(f *testing.F) {
	text, _ := json.Marshal(wholeReceipt())
	f.Add(text)
	f.Add([]byte(`{"version":1,"pact":{"rematch":{"starter":9}},"events":[{"by":-1,"n":-1}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var r Receipt
		if json.Unmarshal(text, &r) != nil {
			return
		}
		if s, err := r.Verify(); err == nil && s.Confirmed && s.Result.For(match.Guest) != board.Win {
			t.Errorf("a forged result: %+v", s.Result)
		}
	})
}

// FuzzEvent signs what it is given with the opponent's key, as a modified client could.
func FuzzEvent(f *testing.F) {
	for _, e := range wholeReceipt().Events {
		text, _ := json.Marshal(e)
		f.Add(text, 4)
	}
	f.Add([]byte(`{"kind":"guess","code":"12","used_ms":-9223372036854775808}`), -1)
	f.Add([]byte(`{"kind":"answer","answer":"9b9c"}`), 1<<40)
	f.Fuzz(func(t *testing.T, text []byte, length int) {
		var e Event
		if json.Unmarshal(text, &e) != nil {
			return
		}
		w := replay("duel\nwait 10ms\nhost ready 4271\nguest ready 0586\nwait 10ms\nhost guess 1234")
		d := w.machines[match.Host].duel
		e.Duel, e.By, e.N = d.id, match.Guest, d.len(match.Guest)
		e.Prev, e.Saw = d.head(match.Guest, e.N), d.head(match.Host, d.len(match.Host))
		hash := e.hash()
		e.Signature, _ = testKeys[match.Guest].Sign(hash[:])
		for _, events := range [][]Event{{e}, nil} {
			_, _ = d.Step(Instant{Boot: "0"}, Message{Duel: d.id, Heads: [2]Head{{Len: length}, {Len: length}}, Events: events})
		}
		if s, err := d.Saved().Receipt.Verify(); err != nil || s.Confirmed && s.Result.For(match.Host) == board.Loss {
			t.Errorf("after %+v: %+v, %v", e, s.Result, err)
		}
	})
}
