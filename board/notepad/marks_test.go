package notepad

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bullpen/board"
)

var (
	anyDigit = rapid.Custom(func(t *rapid.T) board.Digit { return board.Digit(rapid.IntRange(0, 9).Draw(t, "digit")) })
	anyPlace = rapid.IntRange(0, board.ClassicDigits-1)
	anyPad   = rapid.Custom(func(t *rapid.T) (p Pad) {
		for range rapid.IntRange(0, 40).Draw(t, "presses") {
			place, d := anyPlace.Draw(t, "place"), anyDigit.Draw(t, "d")
			p = rapid.SampledFrom([]Pad{p.PressDigit(d), p.Strike(d), p.PressCell(place, d), p.Settle(place, d), p.Settle(place, d).Settle(place, d)}).Draw(t, "pad")
		}
		return p
	})
)

func TestAPencilMarkIsTheNotepadsOwnNotes(t *testing.T) {
	var (
		h History
		p Pad
	)
	for _, want := range []struct {
		here, elsewhere board.Mark
		digit           DigitNote
		cell            CellNote
	}{
		{board.Absent, board.Absent, Out, Blank}, {board.Present, board.Unmarked, In, NotHere},
		{board.Exact, board.Unmarked, In, Here}, {board.Unmarked, board.Unmarked, Open, Blank},
	} {
		p = h.PressMark(p, Pad{}, 2, 7)
		if p.Mark(2, 7) != want.here || p.Mark(0, 7) != want.elsewhere || p.Digits[7] != want.digit || p.Cells[2][7] != want.cell {
			t.Errorf("got %v, want %+v", p, want)
		}
	}
}

func TestADigitThatIsInIsNotStruckOnTheWayToACow(t *testing.T) {
	in := Pad{Digits: [10]DigitNote{7: In}}
	for _, pads := range [][2]Pad{{in, {}}, {{}, in}} {
		if got := new(History).PressMark(pads[0], pads[1], 2, 7).Mark(2, 7); got != board.Present {
			t.Errorf("%v: got %v", pads, got)
		}
	}
}

func TestTheSureNotesGoRoundAndAPressClearsHere(t *testing.T) {
	var p Pad
	for _, want := range []CellNote{NotHere, Here, Blank} {
		p = p.Settle(1, 4)
		if p.Cells[1][4] != want || (p.Digit(4) == In) != (want == Here) || p.Taken(1, 5) != (want == Here) || p.Taken(1, 4) {
			t.Errorf("got %v, want %v", p, want)
		}
	}
	if got := p.Settle(1, 4).Settle(1, 4).PressCell(1, 4); got != (Pad{}) {
		t.Errorf("got %v", got)
	}
}

func TestADigitKeepsItsCycleOnAnyPad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, d := anyPad.Draw(t, "pad"), anyDigit.Draw(t, "d")
		if got, want := p.PressDigit(d).Digit(d), map[DigitNote]DigitNote{Open: Out, Out: In, In: Open}[p.Digit(d)]; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAStruckDigitTakesNoPlace(t *testing.T) {
	if (Pad{}).Settle(1, 4).Settle(1, 4).Strike(4).Taken(1, 5) {
		t.Error("it still fades the others")
	}
}

func TestARoundOfMarksOffersCowAndBullAndLosesNoNote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h History
		first, place, d := anyPad.Draw(t, "first"), anyPlace.Draw(t, "place"), anyDigit.Draw(t, "d")
		p := h.PressMark(first, Pad{}, place, d)
		marks := []board.Mark{p.Mark(place, d)}
		for len(marks) < 4 && p != first {
			p = h.PressMark(p, Pad{}, place, d)
			marks = append(marks, p.Mark(place, d))
		}
		if !slices.Contains(marks, board.Present) || !slices.Contains(marks, board.Exact) || !slices.Contains(marks, board.Unmarked) {
			t.Errorf("the marks were %v", marks)
		}
		// A digit that is both struck out and here somewhere has no round: it stays in.
		if p != first && (first.Digits[d] != Out || !first.column(d, Here)) {
			t.Errorf("%v became %v", first, p)
		}
	})
}

func TestUndoAndRedoRetraceEveryChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			h History
			p Pad
		)
		pads := slices.Compact(append([]Pad{{}}, rapid.SliceOfN(anyPad, 1, 6).Draw(t, "pads")...))
		for _, next := range pads {
			p = h.Change(h.Change(p, next), next)
		}
		for _, want := range slices.Backward(pads) {
			if p != want {
				t.Fatalf("undone to %v, want %v", p, want)
			}
			p = h.Undo(p)
		}
		for _, want := range pads {
			if p != want {
				t.Fatalf("redone to %v, want %v", p, want)
			}
			p = h.Redo(p)
		}
		p = h.Undo(p)
		h.Change(p, p.PressDigit(0))
		if h.CanRedo() || !h.CanUndo() {
			t.Error("a new change has kept the undone ones")
		}
	})
}

func TestUndoForgetsOnlyTheOldestChanges(t *testing.T) {
	var (
		h      History
		p      Pad
		undone int
	)
	for range 2 * undoDepth {
		p = h.Change(p, p.PressDigit(1))
	}
	for ; h.CanUndo(); undone++ {
		p = h.Undo(p)
	}
	if undone != undoDepth {
		t.Errorf("undid %d", undone)
	}
}

func TestConflicts(t *testing.T) {
	easy := board.Rules{Digits: 4, Format: board.Positions}
	auto := Auto([]board.Row{easy.Score("4271", "1234")}) // 2 is second, 1 and 4 are elsewhere, 3 is out
	here := func(place int, d board.Digit) Pad { return Pad{}.Settle(place, d).Settle(place, d) }
	for name, wrong := range map[string]Pad{
		"1 out": Pad{}.Strike(1), "3 in": Pad{}.PressDigit(3).PressDigit(3), "2 not second": Pad{}.Settle(1, 2), "1 maybe first": Pad{}.PressCell(0, 1),
		"1 first": here(0, 1), "3 first": here(0, 3), "9 second": here(1, 9), "2 third": here(2, 2),
	} {
		if got := wrong.Conflicts(auto, easy); got != wrong {
			t.Errorf("%s: got %v", name, got)
		}
	}
	easy.Repeats = true
	if got := here(2, 2).Conflicts(auto, easy); got != (Pad{}) {
		t.Errorf("with repeats, a second 2 gives %v", got)
	}
}

func TestATrueNoteIsNeverAConflict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom(board.AllRules()).Draw(t, "rules")
		code := rapid.SampledFrom(rules.Codes())
		secret, truth := code.Draw(t, "secret"), Pad{}
		for d := range board.Digit(10) {
			truth.Digits[d] = Out
			for place := range rules.Digits {
				truth.Cells[place][d] = NotHere
				if secret.At(place) == d {
					truth.Digits[d], truth.Cells[place][d] = In, Here
				}
			}
		}
		var rows []board.Row
		for _, guess := range rapid.SliceOfN(code, 1, 12).Draw(t, "guesses") {
			rows = append(rows, rules.Score(secret, guess))
		}
		if wrong := truth.Conflicts(Auto(rows), rules); wrong != (Pad{}) {
			t.Errorf("got %v", wrong)
		}
	})
}

func TestJSONKeepsEveryNoteInTheFormOfVersionOne(t *testing.T) {
	type versionOne Pad // with none of its methods
	rapid.Check(t, func(t *rapid.T) {
		var (
			p, back = anyPad.Draw(t, "pad"), Pad{}
			old     versionOne
		)
		text, err := json.Marshal(p)
		if err != nil || json.Unmarshal(text, &back) != nil || back != p || !back.Valid() {
			t.Fatalf("%s gives %v (%v)", text, back, err)
		}
		err = json.Unmarshal(text, &old)
		if err != nil || slices.ContainsFunc(old.Cells[:], func(row [10]CellNote) bool { return slices.Max(row[:]) > NotHere }) {
			t.Fatalf("a cell of %s is outside the format (%v)", text, err)
		}
		if written, _ := json.Marshal(old); !strings.Contains(string(text), "here") && string(written) != string(text) {
			t.Errorf("the format has %s, not %s", written, text)
		}
	})
}

func FuzzPad(f *testing.F) {
	for _, seed := range []string{`{"digits":[1,2],"cells":[[0,2]],"here":["4","","19"]}`, `{"here":["x"]}`, `{"cells":[[7]]}`, `null`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var p, back Pad
		if json.Unmarshal(text, &p) != nil {
			return
		}
		again, err := json.Marshal(p)
		if err != nil || json.Unmarshal(again, &back) != nil || back != p {
			t.Errorf("%s gives %v, and then %v (%v)", text, p, back, err)
		}
	})
}

func TestAStoredTrailUndoesAndRedoesAsItsHistoryDid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			h   History
			pad Pad
		)
		for _, n := range rapid.SliceOf(rapid.IntRange(-20, 49)).Draw(t, "presses") {
			if n < 0 {
				pad = h.Undo(pad)
			} else {
				pad = h.Change(pad, pad.PressDigit(board.Digit(n%10)).Settle(n/10, board.Digit(n%10)))
			}
		}
		stored := h.Trail(pad).History(pad)
		for _, back := range rapid.SliceOf(rapid.Bool()).Draw(t, "steps") {
			var got, want Pad
			if back {
				got, want = stored.Undo(pad), h.Undo(pad)
			} else {
				got, want = stored.Redo(pad), h.Redo(pad)
			}
			if pad = want; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func FuzzTrail(f *testing.F) {
	f.Add(string(Pad{}.Strike(3).pack()), 0)
	f.Add(strings.Repeat("9", 60), 0)
	f.Add("", -1)
	f.Fuzz(func(t *testing.T, packed string, now int) {
		h := Trail{Pads: []Packed{Packed(packed)}, Now: now}.History(Pad{})
		if pad := h.Undo(Pad{}); !pad.Valid() || pad != (Pad{}) && pad.pack() != Packed(packed) {
			t.Errorf("%q undoes to %v", packed, pad)
		}
	})
}
