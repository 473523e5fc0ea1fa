package parts

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"golang.org/x/text/unicode/norm"

	"bullpen/app/ui/kit"
	"bullpen/board"
)

// blank stands in a draft for a place that is left open.
const blank = " "

// typingPause is the longest gap between two digits that are typed in one go.
const typingPause = 600 * time.Millisecond

// A Draft is a guess or secret being typed.
type Draft struct {
	Code board.Code // a space in it is a place left open; it has none at its end
	// shift is the cursor's distance from the end of Code.
	shift          int
	selected       bool
	shaken, edited time.Time
}

// Set puts a code in place of the draft, with the cursor at its end.
func (d *Draft) Set(code board.Code) { *d = Draft{Code: code} }

// Restore is Set for a draft that has been stored. It takes none that typing could not have made.
func (d *Draft) Restore(code board.Code, digits int) {
	if len(code) <= digits && strings.Trim(string(code), blank+"0123456789") == "" {
		d.Set(code)
	}
}

// Typed returns the digits alone. With a place left open, they are too few for a guess.
func (d *Draft) Typed() board.Code { return board.Code(strings.ReplaceAll(string(d.Code), blank, "")) }

// Select makes the next digit replace the draft, unless it goes on with one that is being typed in one go.
func (d *Draft) Select() { d.selected = d.Code != "" }

// Selected reports whether the next digit may replace the draft.
func (d *Draft) Selected() bool { return d.selected }

// cursor returns the place of the next digit. Past the last place, a digit is ignored.
func (d *Draft) cursor(digits int) int { return max(0, min(len(d.Code)+d.shift, digits)) }

func (d *Draft) moveTo(place int) {
	d.shift, d.selected, d.edited = place-len(d.Code), false, time.Now()
}

func (d *Draft) at(place int) string {
	if place >= len(d.Code) {
		return blank
	}
	return string(d.Code[place : place+1])
}

func (d *Draft) write(place int, char string) {
	padded := string(d.Code) + strings.Repeat(blank, place+1)
	d.Code = board.Code(strings.TrimRight(padded[:place]+char+padded[place+1:], blank))
}

// Edit plays a key, and reports whether it was one that edits.
func (d *Draft) Edit(k kit.Key, digits int) bool {
	at := d.cursor(digits)
	underWay := at < digits && time.Since(d.edited) < typingPause
	writes := slices.Contains([]fyne.KeyName{kit.KeyDigit, fyne.KeySpace, fyne.KeyBackspace, fyne.KeyDelete}, k.Name)
	if d.selected && writes && !underWay {
		d.Code, at = "", 0
	}
	switch k.Name {
	case kit.KeyDigit, fyne.KeySpace:
		char := blank
		if k.Name == kit.KeyDigit {
			char = string(board.Code("").With(k.Digit))
		}
		if at < digits {
			d.write(at, char)
			at++
		}
	case fyne.KeyBackspace, fyne.KeyDelete:
		if d.at(at) == blank {
			at = max(0, at-1)
		}
		d.write(at, blank)
	case fyne.KeyLeft:
		at = max(0, at-1)
	case fyne.KeyRight:
		at = min(at+1, digits)
	case fyne.KeyEscape:
		d.Code, at = "", 0
	default:
		return false
	}
	d.moveTo(at)
	return true
}

// Paste takes digits with spaces or dashes among them, in place of the draft.
// Anything else is refused, and leaves the draft as it was.
func (d *Draft) Paste(pasted string, digits int) error {
	code := board.Code(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(pasted)))
	switch {
	case code == "" || strings.Trim(string(code), "0123456789") != "":
		return board.ErrNotDigit
	case len(code) > digits:
		return board.ErrLength
	}
	d.Set(code)
	return nil
}

// Shake shows that the draft was refused.
func (d *Draft) Shake() { d.shaken = time.Now() }
