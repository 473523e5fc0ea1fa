package course

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// played returns a game in which some guesses fit the rows before them, and some are at random.
func played(r board.Rules, random *rand.Rand) (rows []board.Row) {
	secret := r.Random(random)
	for len(rows) == 0 || !rows[len(rows)-1].Cracked() {
		left := solver.Candidates(r, rows)
		guess := left[random.IntN(len(left))]
		if random.IntN(4) == 0 {
			guess = r.Random(random)
		}
		rows = append(rows, r.Score(secret, guess))
	}
	return rows
}

// proven reports whether every number that fits a question's rows bears out the marking of a digit.
func proven(q Question, d board.Digit) bool {
	return !slices.ContainsFunc(solver.Candidates(q.Rules, q.Rows), func(c board.Code) bool {
		return map[Ask]bool{Out: c.Has(d), In: !c.Has(d), At: c.At(q.Place) != d, NotAt: c.At(q.Place) == d}[q.Ask]
	})
}

func TestATourKeepsTheSecretToItsEndAndEachQuestionHasOneRightAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	steps, asked := 0, 0
	for _, r := range board.AllRules() {
		for range map[int]int{3: 8, 4: 8, 5: 1}[r.Digits] {
			rows := played(r, random)
			slides, secret := Tour(r, rows), rows[len(rows)-1].Guess
			for i, s := range slides {
				if s.Ends() != (i == len(slides)-1) || !s.Step.Admits(secret) || len(s.Counts) != len(s.Rows)+1 {
					t.Fatalf("%v: slide %d is %+v", rows, i, s)
				}
				q, undecided := s.Question, s.Counts[len(s.Rows)] > 1
				if s.Step.Kind != "" && undecided {
					steps++
				}
				if q == nil {
					continue
				}
				if s.Step.Kind != "" && undecided {
					asked++
				}
				if !undecided && i >= lastQuestions && len(slides[i-lastQuestions].Rows) == len(s.Rows) {
					t.Errorf("%v: slide %d still asks, with one number left", rows, i)
				}
				hasOneRightAnswer(t, s, secret)
			}
		}
	}
	if asked*100 < steps*95 {
		t.Errorf("only %d steps of %d have a question", asked, steps)
	}
}

func hasOneRightAnswer(t *testing.T, s Slide, secret board.Code) {
	t.Helper()
	q, rows := s.Question, s.Rows
	live := slices.DeleteFunc(slices.Clone(q.Open), func(d board.Digit) bool { return s.Known.Digit(d) == notepad.Out })
	if !q.Picks() && len(live) <= len(q.Right.Digits) {
		t.Errorf("%v: every wrong answer is crossed out in %+v", rows, q)
	}
	for _, pick := range q.Choices {
		if board.Fits(pick, q.Rows) == (pick == q.Right.Pick) || pick == secret {
			t.Errorf("%v: %s is offered in %+v", rows, pick, q)
		}
	}
	for _, d := range q.Open {
		if proven(*q, d) != slices.Contains(q.Right.Digits, d) {
			t.Errorf("%v: %d is open in %+v", rows, d, q)
		}
	}
	if wrong, err := q.Check(q.Right); wrong != nil || err != nil || max(len(q.Choices)-1, len(q.Open)-len(q.Right.Digits)) < 1 {
		t.Errorf("%v: %+v gives %v, %v", rows, q, wrong, err)
	}
}

func TestTheStepThatWasMissedRulesOutTheLastSuchGuess(t *testing.T) {
	rowsOf := func(guesses ...board.Code) (rows []board.Row) {
		for _, guess := range guesses {
			rows = append(rows, Rules.Score("4271", guess))
		}
		return rows
	}
	if o := Overlooked(Rules, rowsOf("5689", "5123", "9124", "4217")); o.Row != 2 || o.Step.Kind != reason.RowDigits || o.Step.Admits("9124") {
		t.Errorf("after a struck digit is used again: %+v", o)
	}
	if o := Overlooked(Rules, rowsOf("5689")); o.Row != -1 || o.Step.Admits("5123") {
		t.Errorf("with no slip: %+v", o)
	}
	if o := Overlooked(Rules, rowsOf("1234", "5678")); o.Row != -1 {
		t.Errorf("after an opening with new digits: %+v", o)
	}
	if o := Overlooked(Rules, rowsOf("1234", "1243")); o.Row != -1 && o.Step.Kind != "" {
		t.Errorf("with nothing settled: %+v", o)
	}
	if o := Overlooked(Rules, nil); o.Row != -1 || o.Step.Kind != "" {
		t.Errorf("with no rows: %+v", o)
	}
}
