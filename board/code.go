// Package board holds the codes, rules and marks of Bulls and Cows.
//
// It and the packages below it are pure: they do no I/O, read no clock and
// draw only on the random source that the caller passes in.
package board

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
)

// The lengths that a code may have.
const (
	MinDigits     = 3
	ClassicDigits = 4
	MaxDigits     = 5
)

// Lengths are those that a kind of game offers, in order.
type Lengths []int

// Duels and challenges offer DuelLengths, and the other games AllLengths.
var (
	DuelLengths = Lengths{ClassicDigits, MaxDigits}
	AllLengths  = Lengths{MinDigits, ClassicDigits, MaxDigits}
)

// A Digit is 0 to 9.
type Digit uint8

// A Code is a secret or a guess, in ASCII digits. It may start with zero.
type Code string

// At returns the digit at a place, counted from 0.
func (c Code) At(place int) Digit { return Digit(c[place] - '0') }

// With returns the code with one more digit at its end.
func (c Code) With(d Digit) Code { return c + Code('0'+rune(d)) }

// Has reports whether a digit stands anywhere in the code.
func (c Code) Has(d Digit) bool { return strings.ContainsRune(string(c), '0'+rune(d)) }

// Format says how much an answer tells.
type Format string

// The two formats.
const (
	Totals    Format = "totals"
	Positions Format = "positions"
)

// Rules say which codes are legal and how a guess is answered.
type Rules struct {
	Digits  int    `json:"digits"`
	Repeats bool   `json:"repeats"`
	Format  Format `json:"format"`
}

// Classic is the game as played on paper: four different digits, by totals.
var Classic = Rules{Digits: ClassicDigits, Format: Totals}

// AllRules lists the twelve rule sets: those of DuelRules, and then the short ones. Links hold their indexes.
func AllRules() []Rules { return append(DuelRules(), rulesOf(MinDigits)...) }

// DuelRules lists the eight rule sets of duels and challenges.
func DuelRules() []Rules { return rulesOf(DuelLengths...) }

func rulesOf(lengths ...int) (all []Rules) {
	for _, format := range []Format{Totals, Positions} {
		for _, digits := range lengths {
			all = append(all,
				Rules{Digits: digits, Format: format},
				Rules{Digits: digits, Repeats: true, Format: format},
			)
		}
	}
	return all
}

// The reasons for which rules or a code are refused.
var (
	ErrDigits     = errors.New("a code has from 3 to 5 digits")
	ErrDuelDigits = errors.New("a duel or a challenge has 4 or 5 digits")
	ErrFormat     = errors.New("the format is totals or positions")
	ErrLength     = errors.New("wrong number of digits")
	ErrNotDigit   = errors.New("a code holds only the digits 0 to 9")
	ErrRepeat     = errors.New("a digit is repeated")
)

// Validate reports whether r is one of the twelve rule sets. The other methods
// of Rules take that for granted.
func (r Rules) Validate() error {
	switch {
	case r.Digits < MinDigits || r.Digits > MaxDigits:
		return ErrDigits
	case r.Format != Totals && r.Format != Positions:
		return ErrFormat
	}
	return nil
}

// Short reports whether the codes have three digits, as they may in practice, puzzles and races.
func (r Rules) Short() bool { return r.Digits == MinDigits }

// ValidateDuel reports whether r is one of DuelRules.
func (r Rules) ValidateDuel() error {
	if !slices.Contains(DuelLengths, r.Digits) {
		return ErrDuelDigits
	}
	return r.Validate()
}

// Check reports why c is not a legal secret or guess, or nil if it is.
func (r Rules) Check(c Code) error {
	var seen, repeated uint
	for i := range len(c) {
		if c.At(i) > 9 {
			return ErrNotDigit
		}
		repeated |= seen & (1 << c.At(i))
		seen |= 1 << c.At(i)
	}
	switch {
	case len(c) != r.Digits:
		return ErrLength
	case repeated != 0 && !r.Repeats:
		return ErrRepeat
	}
	return nil
}

// Codes returns every legal code in ascending order. The slice is shared: the
// caller must not change it.
func (r Rules) Codes() []Code {
	kind := 2 * (r.Digits - MinDigits)
	if r.Repeats {
		kind++
	}
	list := &codeLists[kind]
	list.once.Do(func() { list.codes = r.enumerate() })
	return list.codes
}

var codeLists [2 * (MaxDigits - MinDigits + 1)]struct {
	once  sync.Once
	codes []Code
}

func (r Rules) enumerate() []Code {
	var text []byte
	var extend func(code []byte, used uint)
	extend = func(code []byte, used uint) {
		if len(code) == r.Digits {
			text = append(text, code...)
			return
		}
		for d := range byte(10) {
			if r.Repeats || used&(1<<d) == 0 {
				extend(append(code, '0'+d), used|1<<d)
			}
		}
	}
	extend(make([]byte, 0, MaxDigits), 0)

	// One backing string spares the heap 100,000 small ones.
	all := Code(text)
	codes := make([]Code, len(all)/r.Digits)
	for i := range codes {
		codes[i] = all[i*r.Digits : (i+1)*r.Digits]
	}
	return codes
}

// Random returns a legal code, each as likely as any other.
func (r Rules) Random(random *rand.Rand) Code {
	codes := r.Codes()
	return codes[random.IntN(len(codes))]
}
