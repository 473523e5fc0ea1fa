package solver

import (
	"math/bits"
	"slices"
	"sync"

	"bullpen/board"
)

// A space is every code of a rule set. It is built when it is first needed.
type space struct {
	board.Rules
	codes  []code
	sliced *sliced
	// effort[n] estimates the guesses, summed over its secrets, that a set of n takes.
	effort []float32
	pace   func() pace
}

var spaces [12]struct {
	once sync.Once
	*space
}

func spaceOf(r board.Rules) *space {
	s := &spaces[slices.Index(board.AllRules(), r)]
	s.once.Do(func() {
		s.space = &space{Rules: r, codes: make([]code, len(r.Codes())), effort: efforts(r)}
		for i, c := range r.Codes() {
			s.codes[i] = pack(c)
		}
		s.sliced, s.pace = slice(s.codes), sync.OnceValue(s.measurePace)
	})
	return s.space
}

// admitted returns the codes that would have earned a row's answer.
func (s *space) admitted(row board.Row) plane {
	fits := s.sliced.admitted(row)
	// Marks in an order that the rules never give, such as absent before present
	// for one digit, pass the planes' test. Any one code shows that up.
	i := slices.IndexFunc(fits, func(word uint64) bool { return word != 0 })
	if i >= 0 && !row.Admits(s.codes[i*64+bits.TrailingZeros64(fits[i])].unpack()) {
		clear(fits)
	}
	return fits
}

// everything returns the plane of all codes.
func (s *space) everything() plane {
	all := slices.Repeat(plane{^uint64(0)}, (len(s.codes)+63)/64)
	if len(s.codes)%64 != 0 {
		all[len(all)-1] = 1<<(len(s.codes)%64) - 1
	}
	return all
}

func (s *space) fitting(rows []board.Row) plane {
	fits := s.everything()
	for _, row := range rows {
		fits.and(s.admitted(row))
	}
	return fits
}

func (s *space) list(p plane) []code {
	set := make([]code, 0, p.count())
	for i, word := range p {
		for ; word != 0; word &= word - 1 {
			set = append(set, s.codes[i*64+bits.TrailingZeros64(word)])
		}
	}
	return set
}

// Counts returns how many codes fit before the first row, and then after each.
// The rows must be legal under the rules.
func Counts(r board.Rules, rows []board.Row) []int {
	s := spaceOf(r)
	fits, counts := s.everything(), []int{len(s.codes)}
	for _, row := range rows {
		fits.and(s.admitted(row))
		counts = append(counts, fits.count())
	}
	return counts
}

// Candidates lists the codes that fit some rows.
func Candidates(r board.Rules, rows []board.Row) []board.Code {
	s := spaceOf(r)
	return unpackAll(s.list(s.fitting(rows)))
}

// Remaining is Candidates, or nothing if there are more than Few.
func Remaining(r board.Rules, rows []board.Row) []board.Code {
	s := spaceOf(r)
	if fits := s.fitting(rows); fits.count() <= Few {
		return unpackAll(s.list(fits))
	}
	return nil
}

// guesses lists one guess of each kind that could tell a set apart. Digits that no
// guess has had yet are alike, and so are those that no candidate has.
func (s *space) guesses(set []code, tried uint) []code {
	var alive uint
	for _, c := range set {
		alive |= c.digits()
	}
	const all = 1<<10 - 1
	var (
		list   []code
		guess  = code{none, none, none, none, none}
		extend func(place int, open, fresh, dead uint)
	)
	extend = func(place int, open, fresh, dead uint) {
		if place == s.Digits {
			list = append(list, guess)
			return
		}
		for choices := open | fresh&-fresh | dead&-dead; choices != 0; choices &= choices - 1 {
			bit := choices & -choices
			guess[place] = uint8(bits.TrailingZeros(bit))
			if s.Repeats {
				extend(place+1, open|bit&fresh, fresh&^bit, dead)
			} else {
				extend(place+1, open&^bit, fresh&^bit, dead&^bit)
			}
		}
	}
	extend(0, alive&tried, alive&^tried, all&^alive)
	return list
}

func triedIn(rows []board.Row) (digits uint) {
	for _, row := range rows {
		digits |= pack(row.Guess).digits()
	}
	return digits
}
