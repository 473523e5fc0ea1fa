package solver

import (
	"math/bits"
	"slices"

	"bullpen/board"
)

// A counter holds a number below 64 for each probe, as planes of its bits.
type counter struct {
	bits  [6]plane
	carry plane
}

func (c *counter) equal(i, n int) uint64 {
	word := ^uint64(0)
	for bit, p := range c.bits {
		word &= p[i] ^ (uint64(n>>bit&1) - 1)
	}
	return word
}

// least returns the smallest of its numbers.
func (c *counter) least() (n int) {
	for i := range c.carry {
		c.carry[i] = ^uint64(0)
	}
	for bit, p := range slices.Backward(c.bits[:]) {
		var some uint64
		for i, word := range p {
			some |= c.carry[i] &^ word
		}
		if some == 0 {
			n |= 1 << bit
			continue
		}
		for i, word := range p {
			c.carry[i] &^= word
		}
	}
	return n
}

// clashes counts those of every probe against a subset, 64 probes at a time. Release the counter after use.
func (e *endgame) clashes(sub subset) *counter {
	if e.alike == nil {
		e.compare()
	}
	c, seen := e.counter(), 0
	for rest := sub & (sub - 1); rest != 0; rest &= rest - 1 {
		i, carry := rest.first(), c.carry
		pairs, earlier := e.alike[i*(i-1)/2:], sub&(1<<i-1)
		clear(carry)
		for earlier != 0 {
			// Four at a pass save stores. If there are fewer, one counts twice.
			var four [4]plane
			for k := range four {
				four[k] = four[0]
				if earlier != 0 {
					four[k], earlier = pairs[earlier.first()], earlier&(earlier-1)
				}
			}
			p, q, r, s := four[0][:len(carry)], four[1][:len(carry)], four[2][:len(carry)], four[3][:len(carry)]
			for w := range carry {
				carry[w] |= p[w] | q[w] | r[w] | s[w]
			}
		}
		seen++
		for _, p := range c.bits[:bits.Len(uint(seen))] {
			p = p[:len(carry)]
			for w, word := range carry {
				p[w], carry[w] = p[w]^word, p[w]&word
			}
		}
	}
	return c
}

func (e *endgame) counter() *counter {
	if n := len(e.spare); n > 0 {
		c := e.spare[n-1]
		e.spare = e.spare[:n-1]
		for _, p := range c.bits {
			clear(p)
		}
		return c
	}
	c := &counter{carry: make(plane, len(e.alike[0]))}
	for bit := range c.bits {
		c.bits[bit] = make(plane, len(c.carry))
	}
	return c
}

func (e *endgame) release(c *counter) {
	if c != nil {
		e.spare = append(e.spare, c)
	}
}

// compare lists the probes, and finds which pairs of candidates each leaves together. The
// spare bits of a plane's last word leave every pair together, so they never look good.
func (e *endgame) compare() {
	const everyDigit = 1<<10 - 1 // digits that are alike now differ after a guess
	e.probes = e.guesses(e.set, everyDigit)
	sliced, n, words := slice(e.probes), len(e.set), (len(e.probes)+63)/64
	e.alike = slices.Collect(slices.Chunk(make(plane, n*(n-1)/2*words), words))
	answers := make([]answerBits, n)
	for w := range words {
		pair := 0
		for i, secret := range e.set {
			answers[i] = sliced.answers(e.Rules, secret, w)
			a := &answers[i]
			for j := range i {
				b := &answers[j]
				e.alike[pair][w] = ^((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) | (a[4] ^ b[4]) |
					(a[5] ^ b[5]) | (a[6] ^ b[6]) | (a[7] ^ b[7]) | (a[8] ^ b[8]) | (a[9] ^ b[9]))
				pair++
			}
		}
	}
}

// answerBits spell the answers to 64 guesses. Two answers are equal if all their bits are.
type answerBits [2 * board.MaxDigits]uint64

// answers takes the set for guesses, and returns what a secret answers to word w of them.
func (s *sliced) answers(r board.Rules, secret code, w int) (a answerBits) {
	exact, present := a[:board.MaxDigits], a[board.MaxDigits:]
	for place := range r.Digits {
		exact[place] = s.at[place][secret[place]][w]
	}
	for from := range r.Digits {
		unpaid := ^exact[from]
		for place := range r.Digits {
			paid := unpaid & s.at[place][secret[from]][w] &^ exact[place] &^ present[place]
			present[place], unpaid = present[place]|paid, unpaid&^paid
		}
	}
	if r.Format == board.Positions {
		return a
	}
	var totals answerBits
	totals[0], totals[1], totals[2] = sum(a[0], a[1], a[2], a[3], a[4])
	totals[3], totals[4], totals[5] = sum(a[5], a[6], a[7], a[8], a[9])
	return totals
}
