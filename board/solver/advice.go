package solver

import (
	"fmt"
	"math/bits"

	"bullpen/board"
)

// Advice is the guess to make next.
type Advice struct {
	Candidates int
	Guess      board.Code
	// Optimal says that no guess is better, provably. Otherwise it is the best found.
	Optimal bool
}

// A Contradiction says that no code fits all of some rows. No fewer rows would show that.
type Contradiction struct{ Rows []int }

func (c *Contradiction) Error() string {
	return fmt.Sprint("no code fits rows ", c.Rows, ", counted from 0")
}

// Advise returns the guess that finds the secret in the fewest guesses on average.
// Its only error is a *Contradiction.
func Advise(r board.Rules, rows []board.Row) (Advice, error) {
	s := spaceOf(r)
	set := s.list(s.fitting(rows))
	if len(set) == 0 {
		return Advice{}, s.contradiction(rows)
	}
	guess, optimal := s.best(set, rows, s.budget())
	return Advice{Candidates: len(set), Guess: guess.unpack(), Optimal: optimal}, nil
}

// budget is how many pairs may be scored for one position that is not in the book.
func (s *space) budget() int {
	if s.Digits < board.MaxDigits {
		return 6_000_000
	}
	return 60_000_000
}

func (s *space) best(set []code, rows []board.Row, budget int) (guess code, optimal bool) {
	if len(set) <= 2 {
		return set[0], true
	}
	if guess, ok := lookUp(s.Rules, rows); ok {
		// The classic book and the short ones reach the proven optimum, so no part of them can be bettered.
		// The others' endings are polished.
		if s.Rules == board.Classic || s.Short() || len(set) <= s.small() {
			return guess, true
		}
		const mostAnswers = 243 // by position, with five digits
		return guess, len(set) <= mostAnswers && s.pricer(set, scale{part: s.effort})(guess) <= float32(len(set)-1)
	}
	if len(set) <= s.small() {
		e := s.endgame(set)
		guess, _ = e.fewest(e.all())
		return guess, true
	}
	best := s.rank(set, triedIn(rows), 1, budget)[0]
	return best.guess, best.price <= float32(len(set))
}

// A Tree is a whole strategy: a guess, and what follows each answer but the winning one.
type Tree struct {
	Guess board.Code       `json:"guess"`
	Next  map[string]*Tree `json:"next"` // by board.Answer's spelling
}

// Strategy returns the guesses that Advise makes for every secret that fits the rows.
func Strategy(r board.Rules, rows []board.Row) (*Tree, error) {
	s := spaceOf(r)
	set := s.list(s.fitting(rows))
	if len(set) == 0 {
		return nil, s.contradiction(rows)
	}
	return s.tree(set, rows), nil
}

func (s *space) tree(set []code, rows []board.Row) *Tree {
	guess, _ := s.best(set, rows, s.budget())
	t := &Tree{Guess: guess.unpack(), Next: map[string]*Tree{}}
	for _, p := range split(s.Rules, set, guess) {
		if row := s.Score(p.set[0].unpack(), t.Guess); !row.Cracked() {
			t.Next[row.String()] = s.tree(p.set, append(rows[:len(rows):len(rows)], row))
		}
	}
	return t
}

// Solve returns the rows of the game in which every guess is Advise's. It opens with the given guess
// if the book has that one's like, so that the game can stand beside a player's own.
func Solve(r board.Rules, secret, opening board.Code) (rows []board.Row) {
	s := spaceOf(r)
	if r.Check(opening) == nil && s.opens(pack(opening)) {
		rows = append(rows, r.Score(secret, opening))
	}
	for len(rows) == 0 || !rows[len(rows)-1].Cracked() {
		guess, _ := s.best(s.list(s.fitting(rows)), rows, s.budget())
		rows = append(rows, r.Score(secret, guess.unpack()))
	}
	return rows
}

// opens reports whether a guess is the book's first, but for the names of its digits and the order of its places.
func (s *space) opens(guess code) bool {
	allDifferent := func(c code) bool { return bits.OnesCount(c.digits()) == s.Digits }
	return allDifferent(guess) && allDifferent(bookOf(s.Rules).guess(s.Digits))
}
