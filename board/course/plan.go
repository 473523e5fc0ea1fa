package course

import (
	"math/rand/v2"

	"bullpen/board/reason"
)

// A plan is one kind of question.
type plan struct {
	ask  Ask
	rows []shape
	// A step must be of one of these kinds. With given it rests on what the player is given, and otherwise on nothing.
	kinds []reason.Kind
	given bool
	// probe says that the quickest guess cannot be the secret.
	probe bool
}

func only(kinds ...reason.Kind) []reason.Kind { return kinds }

// plans has each lesson's, the easiest first.
var plans = map[Lesson][Goal]plan{
	Read: {
		{ask: Bulls, rows: []shape{mixed}},
		{ask: Cows, rows: []shape{mixed}},
		{ask: Cows, rows: []shape{mixed}},
		{ask: Misfit, rows: []shape{some}},
		{ask: Misfit, rows: []shape{some, some}},
	},
	Nothing: {
		{ask: Out, rows: []shape{some, none}, kinds: only(reason.RowDigits)},
		{ask: In, rows: []shape{some, all}, kinds: only(reason.RowDigits)},
		{ask: In, rows: []shape{none, some}, kinds: only(reason.RowDigits), given: true},
		{ask: In, rows: []shape{some, none, some}, kinds: only(reason.RowDigits), given: true},
		{ask: Out, rows: []shape{none, some, some}, kinds: only(reason.RowDigits), given: true},
	},
	Place: {
		{ask: At, rows: []shape{allCows, cowsOnly, cowsOnly}, kinds: only(reason.OnlyPlace), given: true},
		{ask: At, rows: []shape{allCows, cowsOnly, cowsOnly}, kinds: only(reason.OnlyDigit), given: true},
		{ask: At, rows: []shape{none, bullsOnly}, kinds: only(reason.RowBulls), given: true},
		{ask: At, rows: []shape{allCows, bullsOnly}, kinds: only(reason.RowBulls), given: true},
		{ask: At, rows: []shape{allCows, mixed}, kinds: only(reason.RowBulls, reason.RowCows), given: true},
	},
	Compare: {
		{ask: In, rows: []shape{some, oneChanged}, kinds: only(reason.Compare)},
		{ask: Out, rows: []shape{some, oneChanged}, kinds: only(reason.Compare)},
		{ask: In, rows: []shape{some, twoChanged}, kinds: only(reason.Compare)},
		{ask: Out, rows: []shape{some, some, oneChanged}, kinds: only(reason.Compare)},
		{ask: Out, rows: []shape{some, some, twoChanged}, kinds: only(reason.Compare)},
	},
	Count: {
		{ask: Out, rows: []shape{some, apart}, kinds: only(reason.Count)},
		{ask: In, rows: []shape{some, apart}, kinds: only(reason.Count)},
		{ask: Out, rows: []shape{some, some, apart}, kinds: only(reason.Count)},
		{ask: In, rows: []shape{some, some, apart}, kinds: only(reason.Count)},
		{ask: In, rows: []shape{none, some, apart}, kinds: only(reason.Count), given: true},
	},
	Case: {
		{ask: Misfit, rows: []shape{some, some, some}},
		{ask: Out, rows: []shape{two, touching, crowded}, kinds: only(reason.Case)},
		{ask: In, rows: []shape{two, touching, crowded}, kinds: only(reason.Case)},
		{ask: Out, rows: []shape{two, touching, crowded}, kinds: only(reason.Case)},
		{ask: Misfit, rows: []shape{some, some, some}},
	},
	Split: {
		{ask: Splitter, rows: []shape{almost, some, some}},
		{ask: Splitter, rows: []shape{almost, some, some}},
		{ask: Splitter, rows: []shape{some, some, some}},
		{ask: Splitter, rows: []shape{almost, some, some}},
		{ask: Splitter, rows: []shape{some, some, some}},
	},
	Probe: {
		{ask: Quickest, rows: []shape{oneOff, oneBull}, probe: true},
		{ask: Quickest, rows: []shape{almost, some, some}},
		{ask: Quickest, rows: []shape{oneOff, oneBull}, probe: true},
		{ask: Quickest, rows: []shape{oneOff, oneBull}, probe: true},
		{ask: Quickest, rows: []shape{almost, some, some}},
	},
}

// A Seed picks a question.
type Seed uint64

// Question makes one for a player who has so many right. Past Goal, the stages come round again.
func (l Lesson) Question(stage int, seed Seed) Question {
	m := maker{lesson: l, plan: plans[l][stage%Goal]}
	m.random = rand.New(rand.NewPCG(uint64(seed), uint64(stage%Goal))) //nolint:gosec // it is meant to be repeatable
	for {
		const lastRows = 8 // the first rows are the rarer, so they get several
		secret := Rules.Random(m.random)
		first, found := m.drawRows(secret, nil, m.rows[:len(m.rows)-1])
		for try := 0; found && try < lastRows; try++ {
			if q, ok := m.try(secret, first); ok {
				return q
			}
		}
	}
}

// examples has the stage and the seed of each lesson's worked example.
var examples = map[Lesson]struct {
	stage int
	seed  Seed
}{
	Read: {1, 1}, Nothing: {2, 1}, Count: {1, 1}, Place: {0, 1},
	Compare: {0, 1}, Case: {1, 1}, Split: {0, 1}, Probe: {0, 1},
}

// Example returns the question that a lesson works through.
func (l Lesson) Example() Question { return l.Question(examples[l].stage, examples[l].seed) }
