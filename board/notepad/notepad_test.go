package notepad

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bullpen/board"
)

func TestPressesGoRound(t *testing.T) {
	var p Pad
	for _, want := range []struct {
		digit DigitNote
		cell  CellNote
	}{{Out, Maybe}, {In, NotHere}, {Open, Blank}} {
		p = p.PressDigit(7).PressCell(2, 3)
		if p.Digits[7] != want.digit || p.Cells[2][3] != want.cell {
			t.Errorf("got %v and %v, want %v", p.Digits[7], p.Cells[2][3], want)
		}
	}
}

func TestUnambiguousAnswersMarkThePad(t *testing.T) {
	easy := board.Rules{Digits: 5, Repeats: true, Format: board.Positions}
	surplus := Pad{Digits: [10]DigitNote{1: In, 6: Out, 7: Out, 8: Out}}
	surplus.Cells[0][1], surplus.Cells[1][1] = NotHere, Here
	for row, want := range map[board.Row]Pad{
		board.Classic.Score("4271", "5689"): {Digits: [10]DigitNote{5: Out, 6: Out, 8: Out, 9: Out}},
		board.Classic.Score("4271", "1742"): {Digits: [10]DigitNote{Out, In, In, Out, In, Out, Out, In, Out, Out}},
		board.Classic.Score("4271", "1234"): {},
		easy.Score("21345", "11678"):        surplus,
	} {
		if got := Auto([]board.Row{row}); got != want {
			t.Errorf("%v: got %v", row, got)
		}
	}
}

func TestAutomaticMarksNeverContradictTheSecret(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom(board.AllRules()).Draw(t, "rules")
		code := rapid.SampledFrom(rules.Codes())
		secret := code.Draw(t, "secret")
		shuffled := board.Code(rapid.Permutation([]byte(secret)).Draw(t, "shuffled"))
		var rows []board.Row
		for _, guess := range rapid.SliceOfN(rapid.OneOf(code, code, rapid.Just(shuffled)), 1, 12).Draw(t, "guesses") {
			rows = append(rows, rules.Score(secret, guess))
		}
		p := Auto(rows)
		for d := range board.Digit(10) {
			if in := strings.Contains(string(secret), string(board.Code("").With(d))); p.Digits[d] == In && !in || p.Digits[d] == Out && in {
				t.Fatalf("digit %d is noted %v", d, p.Digits[d])
			}
			for place := range rules.Digits {
				if note, here := p.Cells[place][d], secret.At(place) == d; note == Here && !here || note == NotHere && here {
					t.Fatalf("%d at %d is noted %v", d, place, note)
				}
			}
		}
	})
}
