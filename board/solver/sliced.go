package solver

import (
	"math/bits"

	"bullpen/board"
)

// A plane holds one fact about every code of a set, a bit each.
type plane []uint64

func (p plane) count() (n int) {
	for _, word := range p {
		n += bits.OnesCount64(word)
	}
	return n
}

// A sliced set has a plane for each fact that scoring needs, so that one machine
// word scores 64 codes. The planes of the digit none are empty.
type sliced struct {
	size int
	at   [board.MaxDigits][none + 1]plane // [place][digit]: it stands there
	has  [none + 1][board.MaxDigits]plane // [digit][k]: it occurs more than k times
}

func slice(set []code) *sliced {
	s, words := &sliced{size: len(set)}, (len(set)+63)/64
	room := make(plane, 2*board.MaxDigits*(none+1)*words)
	for place := range board.MaxDigits {
		for d := range none + 1 {
			s.at[place][d], s.has[d][place], room = room[:words], room[words:2*words], room[2*words:]
		}
	}
	for i, c := range set {
		var seen [none + 1]uint8
		for place, d := range c {
			if d != none {
				s.at[place][d][i/64] |= 1 << (i % 64)
				s.has[d][seen[d]][i/64] |= 1 << (i % 64)
				seen[d]++
			}
		}
	}
	return s
}

// planes returns the planes whose sums are a guess's bulls, and its bulls and cows together.
func (s *sliced) planes(guess code, exact, shared *[board.MaxDigits]plane) {
	var seen [none + 1]uint8
	for place, d := range guess {
		exact[place], shared[place] = s.at[place][d], s.has[d][seen[d]]
		seen[d]++
	}
}

// sum adds five planes' words, and returns the sums' bits of 1, 2 and 4.
func sum(a, b, c, d, e uint64) (ones, twos, fours uint64) {
	ab, abc := a^b, a^b^c
	carry, more := a&b|ab&c, abc&d|(abc^d)&e
	return abc ^ d ^ e, carry ^ more, carry & more
}

// A tally counts the codes of each class by totals.
type tally [36]int32

// totals is the kernel: it scores a guess against the whole set.
//
// It counts the codes that have each combination of bits set in the two sums,
// which needs no negations, and works the classes out from those counts at the end.
func (s *sliced) totals(guess code, t *tally) {
	var exact, shared [board.MaxDigits]plane
	s.planes(guess, &exact, &shared)
	n := len(exact[0])
	e0, e1, e2, e3, e4 := exact[0], exact[1][:n], exact[2][:n], exact[3][:n], exact[4][:n]
	s0, s1, s2, s3, s4 := shared[0][:n], shared[1][:n], shared[2][:n], shared[3][:n], shared[4][:n]
	var c [6][6]int // [bits set in bulls][bits set in bulls and cows]
	for i := range e0 {
		b1, b2, b4 := sum(e0[i], e1[i], e2[i], e3[i], e4[i])
		m1, m2, m4 := sum(s0[i], s1[i], s2[i], s3[i], s4[i])
		m3, m5 := m1&m2, m1&m4
		c[0][1] += bits.OnesCount64(m1)
		c[0][2] += bits.OnesCount64(m2)
		c[0][3] += bits.OnesCount64(m3)
		c[0][4] += bits.OnesCount64(m4)
		c[0][5] += bits.OnesCount64(m5)
		c[1][1] += bits.OnesCount64(b1 & m1)
		c[1][2] += bits.OnesCount64(b1 & m2)
		c[1][3] += bits.OnesCount64(b1 & m3)
		c[1][4] += bits.OnesCount64(b1 & m4)
		c[1][5] += bits.OnesCount64(b1 & m5)
		c[2][2] += bits.OnesCount64(b2 & m2)
		c[2][3] += bits.OnesCount64(b2 & m3)
		c[2][4] += bits.OnesCount64(b2 & m4)
		c[2][5] += bits.OnesCount64(b2 & m5)
		if b3 := b1 & b2; b3|b4 != 0 { // three bulls are rare
			c[3][3] += bits.OnesCount64(b3 & m3)
			c[3][4] += bits.OnesCount64(b3 & m4)
			c[3][5] += bits.OnesCount64(b3 & m5)
			c[4][4] += bits.OnesCount64(b4)
			c[5][5] += bits.OnesCount64(b4 & b1)
		}
	}
	t.resolve(&c, s.size)
}

// resolve turns the kernel's counts into classes. There are never more bulls than
// bulls and cows, nor four bulls and a cow, which gives the counts it left out.
func (t *tally) resolve(c *[6][6]int, size int) {
	// First make bulls and cows exact in each row: 1, 2 and 4 also counted 3 and 5.
	c[0][1], c[0][2], c[0][4] = c[0][1]-c[0][3]-c[0][5], c[0][2]-c[0][3], c[0][4]-c[0][5]
	c[1][1], c[1][2], c[1][4] = c[1][1]-c[1][3]-c[1][5], c[1][2]-c[1][3], c[1][4]-c[1][5]
	c[2][2], c[2][4], c[3][4], c[4][4] = c[2][2]-c[2][3], c[2][4]-c[2][5], c[3][4]-c[3][5], c[4][4]-c[5][5]
	// Then bulls: 1 and 2 also counted 3 and 5, and 0 counted everything.
	for m := 1; m <= 5; m++ {
		one, two := c[1][m]-c[3][m]-c[5][m], c[2][m]-c[3][m]
		t[m] = int32(c[0][m] - one - two - c[3][m] - c[4][m] - c[5][m])
		t[6+m], t[12+m] = int32(one), int32(two)
		t[18+m], t[24+m], t[30+m] = int32(c[3][m]), int32(c[4][m]), int32(c[5][m])
		size -= c[0][m]
	}
	t[0] = int32(size)
}

// admitted returns the codes that would have earned a row's answer, if any code can.
func (s *sliced) admitted(row board.Row) plane {
	var exact, shared [board.MaxDigits]plane
	s.planes(pack(row.Guess), &exact, &shared)
	fits := make(plane, len(exact[0]))
	for i := range fits {
		fits[i] = sumIs(&exact, i, row.Bulls) & sumIs(&shared, i, row.Bulls+row.Cows)
	}
	if s.size%64 != 0 {
		fits[len(fits)-1] &= 1<<(s.size%64) - 1
	}
	// By position, the marks also say where the bulls are, and how often each digit occurs at least.
	var seen [none]uint8
	for place := range len(row.Marks) {
		d, mark := row.Guess.At(place), row.Marks.At(place)
		if mark == board.Exact {
			fits.and(exact[place])
		}
		if mark != board.Absent {
			fits.and(s.has[d][seen[d]])
			seen[d]++
		}
	}
	return fits
}

func sumIs(p *[board.MaxDigits]plane, i, want int) uint64 {
	ones, twos, fours := sum(p[0][i], p[1][i], p[2][i], p[3][i], p[4][i])
	flip := func(bit int) uint64 { return uint64(want>>bit&1) - 1 }
	return (ones ^ flip(0)) & (twos ^ flip(1)) & (fours ^ flip(2))
}

func (p plane) and(q plane) {
	for i := range p {
		p[i] &= q[i]
	}
}
