package solver

import (
	"hash/maphash"
	"math"
	"slices"

	"bullpen/board"
)

// A Plan says how hard to search for a book.
type Plan struct {
	// Widths says how many guesses to try at each depth. The last holds for all deeper.
	Widths []int
	// MaxGuesses bounds every game, unless a longer one makes an ending's total less.
	MaxGuesses int
}

// Search finds a strategy by branch and bound over the best-looking guesses, and makes its endings optimal.
// It returns the book and its total guesses over all secrets, and now and then tells
// progress how many positions it has solved.
func Search(r board.Rules, plan Plan, progress func(positions int)) (content []byte, total int) {
	s := &search{
		space:    spaceOf(r),
		plan:     plan,
		progress: progress,
		seed:     maphash.MakeSeed(),
		solved:   map[uint64]solution{},
	}
	s.floor = floors(r)
	rough := s.write(nil, 0, s.codes, 0, 0)
	polished := s.polish(nil, rough, s.codes)
	return polished, s.replay(polished, s.codes)
}

type search struct {
	*space
	plan     Plan
	progress func(int)
	floor    []int
	seed     maphash.Seed
	solved   map[uint64]solution
}

type solution struct {
	guess code
	total int
}

const unsolvable = math.MaxInt32

// floors gives, for each size, the total if every guess were a candidate and split
// its set into as many parts as there are answers.
func floors(r board.Rules) []int {
	answers := (r.Digits+1)*(r.Digits+2)/2 - 2
	if r.Format == board.Positions {
		answers = int(winning(r))
	}
	return floorsOf(len(r.Codes()), answers)
}

// floorsOf gives the least total for each size up to the largest, where no guess has more answers that do not win.
func floorsOf(largest, answers int) []int {
	floor := make([]int, largest+1)
	for size, depth, room, width := 1, 1, 1, 1; size < len(floor); size++ {
		if room == 0 {
			depth, width = depth+1, width*answers
			room = width
		}
		floor[size], room = floor[size-1]+depth, room-1
	}
	return floor
}

func (s *search) key(set []code, depth int) uint64 {
	var h maphash.Hash
	h.SetSeed(s.seed)
	_ = h.WriteByte(byte(depth))
	for i := range set {
		_, _ = h.Write(set[i][:])
	}
	return h.Sum64()
}

// solve returns the best guess found for a set, after depth guesses.
func (s *search) solve(set []code, tried uint, depth int) solution {
	switch left := s.plan.MaxGuesses - depth; {
	case left < min(2, len(set)):
		return solution{total: unsolvable}
	case len(set) <= 2:
		return solution{guess: set[0], total: s.floor[len(set)]}
	}
	key := s.key(set, depth)
	if known, ok := s.solved[key]; ok {
		return known
	}
	best, width := solution{total: unsolvable}, s.plan.Widths[min(depth, len(s.plan.Widths)-1)]
	var seen []uint64
	// Many of the best-looking guesses are one guess in disguise, so more are ranked than tried.
	ranked := s.rank(set, tried, 1+(width-1)*max(4, 200>>(4*max(0, depth-1))), math.MaxInt32)
	if depth+2 == s.plan.MaxGuesses {
		// The next guess is the last, so this one must tell all the candidates apart.
		untold := slices.Repeat([]float32{1}, len(set)+1)
		untold[0], untold[1] = 0, 0
		ranked = cheapest(s.pricer(set, scale{part: untold}), slices.Concat(set, s.guesses(set, tried)), 1, 0)
	}
	// The estimate is never far out, and over a large set its errors average away.
	doubt := float32(1.06)
	if len(set) > 300 {
		doubt = 1.007
	}
	for _, p := range ranked {
		if p.price > ranked[0].price*doubt+4 {
			break
		}
		parts := split(s.Rules, set, p.guess)
		if shape := s.shape(parts, depth <= 1 || len(set) > 100); len(parts) > 1 && !slices.Contains(seen, shape) {
			if total := s.try(parts, tried|p.guess.digits(), depth, best.total); total < best.total {
				best = solution{guess: p.guess, total: total}
			}
			seen = append(seen, shape)
			if len(seen) == width {
				break
			}
		}
	}
	s.solved[key] = best
	if len(s.solved)%256 == 0 {
		s.progress(len(s.solved))
	}
	return best
}

// shape is equal for two guesses that split a set alike. Where the position is
// likely to be symmetric, it is made of what renaming digits and reordering places leave unchanged.
func (s *search) shape(parts []part, symmetric bool) (sum uint64) {
	for _, p := range parts {
		if !symmetric {
			sum += s.key(p.set, 0)
			continue
		}
		var counts [board.MaxDigits][none + 1]uint64
		var spread uint64
		for _, c := range p.set {
			for place, d := range c {
				spread += counts[place][d] * counts[place][d]
				counts[place][d]++
			}
		}
		sum += maphash.Comparable(s.seed, [2]uint64{uint64(len(p.set)), spread})
	}
	return sum
}

// try returns the total after a guess with these parts, or at least bound if it is no better.
func (s *search) try(parts []part, tried uint, depth, bound int) (total int) {
	win := winning(s.Rules)
	for _, p := range parts {
		total += len(p.set)
		if p.class != win {
			total += s.floor[len(p.set)]
		}
	}
	for _, p := range parts {
		if total < bound && p.class != win {
			total += s.solve(p.set, tried, depth+1).total - s.floor[len(p.set)]
		}
	}
	return total
}

func (s *search) write(b book, leading class, set []code, tried uint, depth int) book {
	start, guess := len(b), s.solve(set, tried, depth).guess
	b = appendNode(b, leading, guess)
	for _, p := range split(s.Rules, set, guess) {
		if len(p.set) > 2 {
			b = s.write(b, p.class, p.set, tried|guess.digits(), depth+1)
		}
	}
	b[start:].seal()
	return b
}
