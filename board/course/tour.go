package course

import (
	"math/rand/v2"
	"slices"

	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// A Slide is one step of a game that is shown to a room.
type Slide struct {
	Rules  board.Rules
	Rows   []board.Row // so far. Only the last slide has the secret.
	Counts []int       // of the numbers that fit, before the rows and after each
	Known  notepad.Pad // from the slides before
	// Step has no Kind on the last slide, or where a row settles nothing.
	Step reason.Step
	// Question is put before the step is shown. It is nil where none would have one right answer and a wrong one
	// that is not crossed out.
	Question *Question
}

// Ends reports whether the slide shows the secret.
func (s Slide) Ends() bool { return s.Rows[len(s.Rows)-1].Cracked() }

// lastQuestions is how many are asked of a row that leaves one number. Its other steps only spell that out.
const lastQuestions = 2

// Tour goes through a game that was won, a step at a time.
func Tour(r board.Rules, rows []board.Row) (slides []Slide) {
	var seed [32]byte
	secret, counts := rows[len(rows)-1].Guess, solver.Counts(r, rows)
	copy(seed[:], secret)
	g := guide{secret: secret, random: rand.New(rand.NewChaCha8(seed))} //nolint:gosec // it is meant to be repeatable
	var known notepad.Pad
	for i, steps := range reason.Game(r, rows) {
		steps = slices.DeleteFunc(steps, goesWithoutSaying)
		if len(steps) == 0 {
			steps = []reason.Step{{}}
		}
		for n, step := range steps {
			s := Slide{Rules: r, Rows: rows[:i+1], Counts: counts[:i+2], Known: known, Step: step}
			if !s.Ends() && (counts[i+1] > 1 || n < lastQuestions) {
				s.Question = g.ask(s)
			}
			slides, known = append(slides, s), reason.Note(known, step.Found...)
		}
	}
	return slides
}

// goesWithoutSaying reports whether a step is one that each step which rests on it says again: that a row has no
// bulls, or that a digit has no place left for one more copy.
func goesWithoutSaying(s reason.Step) bool {
	ofFirstCopy := func(f reason.Fact) bool { return f.Copy == 0 }
	return s.Kind == reason.NoBulls || s.Kind == reason.NoPlace && !slices.ContainsFunc(s.Found, ofFirstCopy)
}

// A guide makes the questions of a tour.
type guide struct {
	secret board.Code
	random *rand.Rand
}

// ask asks for the digits that a slide's step finds, or else for a number that its rows rule out.
func (g guide) ask(s Slide) *Question {
	for _, ask := range []Ask{At, In, Out, NotAt} {
		if q, ok := g.digits(s, ask); ok {
			return &q
		}
	}
	return g.misfit(s)
}

// digits leaves open the digits that the step finds, and those of which the same may be false.
func (g guide) digits(s Slide, ask Ask) (Question, bool) {
	q := Question{Rules: s.Rules, Ask: ask, Rows: s.Rows, Secret: g.secret, Step: s.Step}
	for _, f := range s.Step.Found {
		isNews := f.Claim == claims[ask] && f.Copy == 0 && !reason.Noted(s.Known, f.Fact)
		if isNews && (!ask.OfPlace() || len(q.Right.Digits) == 0) {
			q.Right, q.Place = q.Right.Toggle(f.Digit), f.Place
		}
	}
	if len(q.Right.Digits) == 0 {
		return q, false
	}
	for d := range board.Digit(10) {
		if slices.Contains(q.Right.Digits, d) || q.against(d) != "" {
			q.Open = append(q.Open, d)
		}
	}
	out := func(d board.Digit) bool { return s.Known.Digit(d) == notepad.Out }
	in := func(d board.Digit) bool { return s.Known.Digit(d) == notepad.In && !ask.OfPlace() }
	placed := func(d board.Digit) bool {
		stands := func(cells [10]notepad.CellNote) bool { return cells[d] == notepad.Here }
		return !s.Rules.Repeats && slices.ContainsFunc(s.Known.Cells[:], stands)
	}
	for _, settled := range []func(board.Digit) bool{out, placed, in} { // those go, unless no wrong one would be left
		isIdle := func(d board.Digit) bool { return settled(d) && !slices.Contains(q.Right.Digits, d) }
		if rest := slices.DeleteFunc(slices.Clone(q.Open), isIdle); len(rest) > len(q.Right.Digits) {
			q.Open = rest
		}
	}
	tempts := func(d board.Digit) bool { return !out(d) && !slices.Contains(q.Right.Digits, d) }
	return q, slices.ContainsFunc(q.Open, tempts)
}

// misfit sets numbers that fit beside one that the slide rules out. The secret is none of them.
func (g guide) misfit(s Slide) *Question {
	last := len(s.Rows) - 1
	fitting := slices.DeleteFunc(solver.Candidates(s.Rules, s.Rows), func(c board.Code) bool { return c == g.secret })
	ruledOut := slices.DeleteFunc(solver.Candidates(s.Rules, s.Rows[:last]), func(c board.Code) bool {
		return s.Rows[last].Admits(c) || c == s.Rows[last].Guess || s.Step.Kind != "" && s.Step.Admits(c)
	})
	if len(fitting) == 0 || len(ruledOut) == 0 {
		return nil
	}
	g.random.Shuffle(len(fitting), func(i, j int) { fitting[i], fitting[j] = fitting[j], fitting[i] })
	q := Question{Rules: s.Rules, Ask: Misfit, Rows: s.Rows, Secret: g.secret}
	q.Right.Pick = ruledOut[g.random.IntN(len(ruledOut))]
	q, _ = maker{random: g.random}.offer(q, fitting[:min(len(fitting), choices-1)]...) // none of them is empty
	return &q
}
