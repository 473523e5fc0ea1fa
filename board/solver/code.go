// Package solver finds what is still possible and what to guess next, for all
// twelve rule sets. It grades games, explains deductions and plays duels.
// docs/solver.md gives the method.
package solver

import (
	"math/bits"
	"strings"
	"sync"

	"bullpen/board"
)

// A code is a board.Code as digits. A shorter one has none in its last places.
type code [board.MaxDigits]uint8

const none = 10

func pack(c board.Code) code {
	p := code{none, none, none, none, none}
	for i := range len(c) {
		p[i] = uint8(c.At(i))
	}
	return p
}

func (c code) unpack() board.Code {
	text := make([]byte, 0, len(c))
	for _, d := range c {
		if d != none {
			text = append(text, '0'+d)
		}
	}
	return board.Code(text)
}

func unpackAll(set []code) (codes []board.Code) {
	for _, c := range set {
		codes = append(codes, c.unpack())
	}
	return codes
}

// digits returns the code's digits as bits.
func (c code) digits() (bits uint) {
	for _, d := range c {
		bits |= 1 << d
	}
	return bits &^ (1 << none)
}

// places returns, for each digit, where it stands as bits.
func (c code) places() (bits [none + 1]uint8) {
	for place, d := range c {
		bits[d] |= 1 << place
	}
	return bits
}

// A class numbers an answer: by totals 6×bulls + bulls + cows, and by position
// the marks in base 3, first place lowest, with absent 0, present 1 and exact 2.
type class uint8

var powersOf3 = [board.MaxDigits]class{1, 3, 9, 27, 81}

func classOf(a board.Answer) (c class) {
	if a.Marks == "" {
		return class(7*a.Bulls + a.Cows)
	}
	for place := range len(a.Marks) {
		c += powersOf3[place] * class(a.Marks.At(place)-board.Absent)
	}
	return c
}

func winning(r board.Rules) class {
	if r.Format == board.Totals {
		return classOf(board.Answer{Bulls: r.Digits})
	}
	return classOf(board.Answer{Marks: board.Marks(strings.Repeat("E", r.Digits))})
}

// A shareTable gives one digit's share of a class, from its places in the guess
// and in the secret. A class is the sum of its guess's digits' shares.
type shareTable [32][32]class

func shares(format board.Format) *shareTable {
	if format == board.Totals {
		return totalsShares()
	}
	return positionShares()
}

var (
	totalsShares   = sync.OnceValue(func() *shareTable { return newShares([3]class{0, 1, 7}, [5]class{1, 1, 1, 1, 1}) })
	positionShares = sync.OnceValue(func() *shareTable { return newShares([3]class{0, 1, 2}, powersOf3) })
)

func newShares(byMark [3]class, byPlace [board.MaxDigits]class) *shareTable {
	var t shareTable
	for guess := range uint(32) {
		for secret := range uint(32) {
			spare := bits.OnesCount(secret &^ guess)
			for place, weight := range byPlace {
				switch bit := uint(1) << place; {
				case guess&secret&bit != 0:
					t[guess][secret] += weight * byMark[2]
				case guess&bit != 0 && spare > 0:
					t[guess][secret] += weight * byMark[1]
					spare--
				}
			}
		}
	}
	return &t
}

// A part is the candidates that give one answer to a guess.
type part struct {
	class class
	set   []code
}

// split sorts a set by its answers to a guess, in the order of their classes.
func split(r board.Rules, set []code, guess code) []part {
	table, mine := shares(r.Format), guess.places()
	classes := make([]class, len(set))
	var sizes [256]int32
	for i, secret := range set {
		theirs := secret.places()
		for rest := guess.digits(); rest != 0; rest &= rest - 1 {
			d := bits.TrailingZeros(rest)
			classes[i] += table[mine[d]][theirs[d]]
		}
		sizes[classes[i]]++
	}
	var (
		parts []part
		which [256]uint8
		room  = make([]code, len(set))
	)
	for c, size := range sizes {
		if size > 0 {
			which[c] = uint8(len(parts))
			parts, room = append(parts, part{class: class(c), set: room[:0:size]}), room[size:]
		}
	}
	for i, c := range classes {
		p := &parts[which[c]]
		p.set = append(p.set, set[i])
	}
	return parts
}
