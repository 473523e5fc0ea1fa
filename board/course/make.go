package course

import (
	"math/rand/v2"
	"slices"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

const (
	mostBefore  = 2 // steps that a question gives
	longestCase = 2 // steps within a case
	numbersLeft = 4 // where a guess is to be chosen
	choices     = 3 // numbers to pick from, or digits to try as cases
)

// A maker draws positions for a plan.
type maker struct {
	plan
	lesson Lesson
	random *rand.Rand
}

// try draws the last row of a position, and reports whether that makes a question.
func (m maker) try(secret board.Code, first []board.Row) (q Question, ok bool) {
	q = Question{Rules: Rules, Lesson: m.lesson, Ask: m.ask, Secret: secret}
	if q.Rows, ok = m.drawRows(secret, first, m.rows[len(first):]); !ok {
		return q, false
	}
	switch m.ask {
	case Bulls, Cows:
		return reading(q), true
	case Misfit:
		return m.misfit(q)
	case Splitter, Quickest:
		return m.choice(q)
	}
	return m.deduction(q)
}

// reading asks for the bulls or the cows of a question's row.
func reading(q Question) Question {
	wanted, guess := board.Exact, q.Rows[0].Guess
	if q.Ask == Cows {
		wanted = board.Present
	}
	marks := board.Compare(q.Secret, guess).Marks
	for place := range len(guess) {
		if marks.At(place) == wanted {
			q.Right = q.Right.Toggle(guess.At(place))
		}
	}
	q.Open = digitsOf(guess)
	return q
}

// misfit sets two numbers that fit beside one that a single row rules out.
func (m maker) misfit(q Question) (Question, bool) {
	broken := m.random.IntN(len(q.Rows))
	others := slices.Delete(slices.Clone(q.Rows), broken, broken+1)
	q.Right.Pick = m.draw(func(c board.Code) bool {
		return board.Fits(c, others) && !q.Rows[broken].Admits(c) && !board.Tried(q.Rows, c)
	})
	return m.offer(q, q.Secret, m.draw(func(c board.Code) bool { return c != q.Secret && board.Fits(c, q.Rows) }))
}

// offer shuffles the right number among wrong ones, and reports whether all were found.
func (m maker) offer(q Question, wrong ...board.Code) (Question, bool) {
	q.Choices = append([]board.Code{q.Right.Pick}, wrong...)
	m.random.Shuffle(len(q.Choices), func(i, j int) { q.Choices[i], q.Choices[j] = q.Choices[j], q.Choices[i] })
	return q, !slices.Contains(q.Choices, "")
}

// choice asks for a guess, where few enough numbers are left to try it on each.
func (m maker) choice(q Question) (Question, bool) {
	if solver.Counts(Rules, q.Rows)[len(q.Rows)] != numbersLeft {
		return q, false
	}
	slices.Reverse(q.Rows) // as in a game, the closest comes last
	q.Left = solver.Candidates(Rules, q.Rows)
	var good, poor []board.Code
	for _, i := range m.random.Perm(len(q.Left)) {
		if answersTo(q.Left, q.Left[i]) == len(q.Left) {
			good = append(good, q.Left[i])
		} else {
			poor = append(poor, q.Left[i])
		}
	}
	probe := func(answers int) board.Code {
		return m.draw(func(c board.Code) bool {
			return answersTo(q.Left, c) == answers && !slices.Contains(q.Left, c) && !board.Tried(q.Rows, c)
		})
	}
	// With only one pair of twins, the chance to win at once makes up for them.
	asGoodAsAProbe := func(c board.Code) bool { return answersTo(q.Left, c) >= len(q.Left)-1 }
	switch {
	case m.probe && !slices.ContainsFunc(q.Left, asGoodAsAProbe):
		q.Right.Pick = probe(len(q.Left))
		return m.offer(q, poor[0], probe(len(q.Left)-2))
	case m.probe || len(good) == 0 || len(poor) < choices-1:
		return q, false
	}
	q.Right.Pick = good[0]
	if m.ask == Quickest {
		return m.offer(q, poor[0], probe(len(q.Left)))
	}
	return m.offer(q, poor[0], poor[1])
}

// answersTo counts the different answers that some numbers give to a guess.
func answersTo(numbers []board.Code, guess board.Code) (answers int) {
	for i, number := range numbers {
		if !slices.ContainsFunc(numbers[:i], Rules.Score(number, guess).Admits) {
			answers++
		}
	}
	return answers
}

// deduction asks for what the lesson's first step finds, once the earlier lessons can find no more.
func (m maker) deduction(q Question) (Question, bool) {
	if m.lesson == Case { // or the order of the rows would give the answer away
		m.random.Shuffle(len(q.Rows), func(i, j int) { q.Rows[i], q.Rows[j] = q.Rows[j], q.Rows[i] })
	}
	steps := reason.Follow(Rules, q.Rows, kindsOf(upTo(m.lesson)))
	// A step that rests on a row with no bulls says so itself.
	steps = slices.DeleteFunc(steps, func(s reason.Step) bool { return s.Kind == reason.NoBulls })
	i := slices.IndexFunc(steps, func(s reason.Step) bool {
		if m.lesson == Nothing && m.given { // it builds on plainer steps of the same lesson
			return len(s.Given) > 0 && s.Found[0].Claim == claims[m.ask]
		}
		return Of(s.Kind) == m.lesson
	})
	if i < 0 || i > mostBefore {
		return q, false
	}
	q.Before, q.Step = steps[:i], steps[i]
	// Within a case, rows are counted that share digits, which no lesson has shown.
	counts := func(s reason.Step) bool { return s.Kind == reason.Count }
	switch then := q.Step.Then; {
	case !slices.Contains(m.kinds, q.Step.Kind) || len(then) > longestCase || slices.ContainsFunc(then, counts):
		return q, false
	case m.given != (len(q.Step.Given) > 0) || !m.given && i > 0:
		return q, false
	}
	for _, f := range q.Step.Found {
		if f.Claim == claims[m.ask] && (m.ask != At || len(q.Right.Digits) == 0) {
			q.Right, q.Place = q.Right.Toggle(f.Digit), f.Place
		}
	}
	if len(q.Right.Digits) == 0 {
		return q, false
	}
	return m.open(q)
}

// open says which digits may be marked, and reports whether the rows leave each wrong one in doubt.
func (m maker) open(q Question) (Question, bool) {
	given := func(d board.Digit) bool {
		return slices.ContainsFunc(q.Before, func(s reason.Step) bool {
			return slices.ContainsFunc(s.Found, func(f reason.Fact) bool {
				return f.Digit == d && (f.Claim == solver.Out || m.ask != At && f.Claim != solver.NotAt)
			})
		})
	}
	var wrong []board.Digit
	for d := range board.Digit(10) {
		if !given(d) && !slices.Contains(q.Right.Digits, d) {
			wrong = append(wrong, d)
		}
	}
	proven := func(d board.Digit) bool { return q.against(d) == "" }
	if m.lesson == Case { // to try every digit would take too long
		m.random.Shuffle(len(wrong), func(i, j int) { wrong[i], wrong[j] = wrong[j], wrong[i] })
		wrong = slices.DeleteFunc(wrong, proven)
		// Like the answer, the others are to stand in several rows.
		slices.SortStableFunc(wrong, func(a, b board.Digit) int { return rowsWith(q.Rows, b) - rowsWith(q.Rows, a) })
		wrong = wrong[:min(len(wrong), choices-1)]
	}
	q.Open = slices.Sorted(slices.Values(slices.Concat(wrong, q.Right.Digits)))
	return q, len(wrong) > 0 && !slices.ContainsFunc(wrong, proven)
}
