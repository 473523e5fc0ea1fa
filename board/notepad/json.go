package notepad

import (
	"encoding/json"

	"bullpen/board"
)

// storedPad is a Pad in JSON. The stored format has no Here among its cells, so such a cell
// is written as Maybe, and its digit is listed under its place.
type storedPad struct {
	Digits [10]DigitNote                 `json:"digits"`
	Cells  [board.MaxDigits][10]CellNote `json:"cells"`
	Here   [board.MaxDigits]board.Code   `json:"here,omitzero"`
}

// MarshalJSON implements json.Marshaler.
func (p Pad) MarshalJSON() ([]byte, error) {
	s := storedPad{Digits: p.Digits, Cells: p.Cells}
	for place, row := range p.Cells {
		for d, note := range row {
			if note == Here {
				s.Cells[place][d], s.Here[place] = Maybe, s.Here[place].With(board.Digit(d))
			}
		}
	}
	return json.Marshal(s)
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Pad) UnmarshalJSON(text []byte) error {
	var s storedPad
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	for place, digits := range s.Here {
		for i := range len(digits) {
			if digits.At(i) > 9 {
				return board.ErrNotDigit
			}
			s.Cells[place][digits.At(i)] = Here
		}
	}
	*p = Pad{Digits: s.Digits, Cells: s.Cells}
	return nil
}

// A Packed is a pad in a character for each note: the digits' own, and then the cells place by place.
type Packed string

func (p Pad) pack() Packed {
	var text []byte
	for _, note := range p.Digits {
		text = append(text, '0'+byte(note))
	}
	for _, row := range p.Cells {
		for _, note := range row {
			text = append(text, '0'+byte(note))
		}
	}
	return Packed(text)
}

func (text Packed) unpack() (p Pad, ok bool) {
	if len(text) != 10*(1+board.MaxDigits) {
		return p, false
	}
	for d := range p.Digits {
		p.Digits[d] = DigitNote(text[d] - '0')
		for place := range p.Cells {
			p.Cells[place][d] = CellNote(text[10*(1+place)+d] - '0')
		}
	}
	return p, p.Valid()
}
