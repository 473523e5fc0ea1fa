package course

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// admits reports whether a number agrees with all that some steps find.
func admits(steps []reason.Step, number board.Code) bool {
	return !slices.ContainsFunc(steps, func(s reason.Step) bool { return !s.Admits(number) })
}

// fitting tries every number, and uses no solver.
func fitting(rows []board.Row) []board.Code {
	return slices.DeleteFunc(slices.Clone(Rules.Codes()), func(c board.Code) bool { return !board.Fits(c, rows) })
}

// holdsFor reports whether it is true to mark a digit, were a number the secret.
func holdsFor(q Question, d board.Digit, secret board.Code) bool {
	place := strings.IndexByte(string(secret), '0'+byte(d))
	switch q.Ask {
	case Bulls:
		return place >= 0 && q.Rows[0].Guess.At(place) == d
	case Cows:
		return place >= 0 && q.Rows[0].Guess.At(place) != d
	case Out:
		return place < 0
	case In:
		return place >= 0
	}
	return place == q.Place
}

// fewestGuesses is what some numbers take in all, from a first guess on, with the best play after it.
func fewestGuesses(left []board.Code, guess board.Code) int {
	parts := map[board.Answer][]board.Code{}
	for _, secret := range left {
		if secret != guess {
			answer := Rules.Score(secret, guess).Answer
			parts[answer] = append(parts[answer], secret)
		}
	}
	total := len(left)
	for _, part := range parts {
		least := math.MaxInt
		for _, next := range part {
			least = min(least, fewestGuesses(part, next))
		}
		for _, next := range Rules.Codes() {
			if least <= 2*len(part) {
				break // any other guess takes two for each number
			}
			if answersTo(part, next) > 2 {
				least = min(least, fewestGuesses(part, next))
			}
		}
		total += least
	}
	return total
}

func checkMarks(t *rapid.T, q Question) {
	secrets := fitting(q.Rows)
	if q.ShowsSecret() {
		secrets = []board.Code{q.Secret}
	}
	certain := slices.DeleteFunc(slices.Clone(q.Open), func(d board.Digit) bool {
		return slices.ContainsFunc(secrets, func(c board.Code) bool { return !holdsFor(q, d, c) })
	})
	if !slices.Equal(certain, q.Right.Digits) || len(certain) == 0 || len(certain) == len(q.Open) {
		t.Fatalf("of %v, %v are certain, and the answer is %v", q.Open, certain, q.Right.Digits)
	}
	for _, d := range q.Open {
		if slices.Contains(certain, d) {
			continue
		}
		why, err := q.Check(q.Right.Toggle(certain[0]).Toggle(d))
		if err != nil || why == nil || why.Digit != d || !slices.Contains(secrets, why.Witness) || holdsFor(q, d, why.Witness) {
			t.Fatalf("%d is refuted by %+v (%v)", d, why, err)
		}
		if _, err := q.Check(q.Right.Toggle(d)); !errors.Is(err, ErrIncomplete) {
			t.Fatalf("one mark too many gives %v", err)
		}
	}
}

// checkStep holds a question to its own lesson: the earlier ones cannot answer it, and one step of its own does.
func checkStep(t *rapid.T, q Question) {
	finds := func(steps []reason.Step, d board.Digit) bool {
		return slices.ContainsFunc(steps, func(s reason.Step) bool {
			return slices.ContainsFunc(s.Found, func(f reason.Fact) bool {
				return f.Digit == d && (f.Fact == q.Claim(d) || q.Ask == In && f.Claim == solver.At)
			})
		})
	}
	earlier := reason.Follow(Rules, q.Rows, kindsOf(Lessons[:q.Lesson.Number()-1]))
	for _, d := range q.Right.Digits {
		if finds(earlier, d) || finds(q.Before, d) || !finds([]reason.Step{q.Step}, d) || Of(q.Step.Kind) != q.Lesson {
			t.Fatalf("%d does not need the step %+v", d, q.Step)
		}
	}
	for _, secret := range fitting(q.Rows) {
		if !admits(q.Before, secret) {
			t.Fatalf("%s fits, and not what is given", secret)
		}
	}
}

func checkPicks(t *rapid.T, q Question) {
	left := fitting(q.Rows)
	if len(slices.Compact(slices.Sorted(slices.Values(q.Choices)))) != choices || q.Ask != Misfit && !slices.Equal(left, q.Left) {
		t.Fatalf("choices %v, with %v left", q.Choices, left)
	}
	for _, pick := range q.Choices {
		right := !slices.Contains(left, pick)
		if q.Ask != Misfit {
			beats := func(other board.Code) bool {
				return other != pick && fewestGuesses(left, other) <= fewestGuesses(left, pick)
			}
			right = !slices.ContainsFunc(q.Choices, beats)
		}
		why, err := q.Check(Reply{Pick: pick})
		switch {
		case err != nil || right != (why == nil):
			t.Fatalf("%s is right: %v, and gets %+v (%v)", pick, right, why, err)
		case right:
			if best, _ := solver.Advise(Rules, q.Rows); q.Ask != Misfit && fewestGuesses(left, best.Guess) < fewestGuesses(left, pick) {
				t.Fatalf("%s is better than %s", best.Guess, pick)
			}
		case !slices.Contains(left, why.Witness):
			t.Fatalf("%s does not fit", why.Witness)
		case why.Twin != "":
			if why.Twin == why.Witness || !slices.Contains(left, why.Twin) || Rules.Score(why.Twin, pick) != Rules.Score(why.Witness, pick) {
				t.Fatalf("%s tells %+v apart", pick, why)
			}
		case q.Ask == Misfit && why.Witness != pick, q.Ask != Misfit && slices.Contains(left, pick):
			t.Fatalf("%+v does not refute %s", why, pick)
		}
	}
}

func TestEveryQuestionHasOneAnswerAndRefutesTheOthers(t *testing.T) {
	for _, l := range Lessons {
		t.Run(string(l), func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				seed := Seed(rapid.Uint64().Draw(t, "seed"))
				for stage := range Goal {
					q := l.Question(stage, seed)
					if why, err := q.Check(q.Right); why != nil || err != nil || !board.Fits(q.Secret, q.Rows) {
						t.Fatalf("%+v: %+v, %v", q, why, err)
					}
					if _, err := q.Check(Reply{}); !errors.Is(err, ErrIncomplete) {
						t.Fatalf("no reply gives %v", err)
					}
					if q.Picks() {
						checkPicks(t, q)
						continue
					}
					checkMarks(t, q)
					if !q.ShowsSecret() {
						checkStep(t, q)
					}
				}
			})
		})
	}
}

func TestASeedAlwaysMakesTheSameQuestion(t *testing.T) {
	for _, l := range Lessons {
		if q := l.Question(2, 7); !reflect.DeepEqual(q, l.Question(2, 7)) || reflect.DeepEqual(q, l.Question(2, 8)) {
			t.Errorf("%s does not follow its seed", l)
		}
	}
}

func TestEveryKindOfStepIsInOneLesson(t *testing.T) {
	if got := slices.Sorted(slices.Values(kindsOf(Lessons[:]))); !slices.Equal(got, slices.Sorted(slices.Values(reason.Kinds))) {
		t.Errorf("the course teaches %v", got)
	}
}

func TestAPoorGuessNamesTheLessonThatItMissed(t *testing.T) {
	for _, c := range []struct {
		secret  board.Code
		guesses string
		want    Lesson
	}{
		{"4271", "1234", ""},
		{"4271", "1234 5689 1234", Read},
		{"4271", "1234 5689", Read},
		{"4271", "5689 1234 5689", Read},
		{"4271", "5689 1234 1568", Nothing},
		{"4271", "1742 2417 1274", Place},
		{"4271", "1238 1234 1283", Compare},
		{"1590", "1234 5678 1235", Count},
	} {
		var rows []board.Row
		for guess := range strings.FieldsSeq(c.guesses) {
			rows = append(rows, Rules.Score(c.secret, board.Code(guess)))
		}
		grades, err := solver.ReviewQuietly(context.Background(), Rules, rows)
		last := len(rows) - 1
		if got := Missed(Rules, rows[:last], grades[last]).Lesson; err != nil || got != c.want {
			t.Errorf("%s: %q at skill %d, not %q (%v)", c.guesses, got, grades[last].Skill, c.want, err)
		}
	}
}

// The course's own questions are positions in which just one lesson tells a good guess from a poor one.
func TestAWrongPickMissesItsOwnLesson(t *testing.T) {
	for l, stage := range map[Lesson]int{Split: 0, Probe: 0} {
		q := l.Question(stage, 1)
		poor := q.Choices[slices.IndexFunc(q.Choices, func(c board.Code) bool { return c != q.Right.Pick && slices.Contains(q.Left, c) })]
		grades, err := solver.ReviewQuietly(context.Background(), Rules, append(slices.Clip(q.Rows), Rules.Score(q.Secret, poor)))
		if got := Missed(Rules, q.Rows, grades[len(q.Rows)]).Lesson; err != nil || got != l {
			t.Errorf("%s: %q (%v)", l, got, err)
		}
	}
}

func TestProgressOnlyGrowsAndIsStoredByName(t *testing.T) {
	p := Progress{}.With(Read, 9).With(Place, 2).With(Place, 1).Merged(Progress{}.With(Count, 3))
	stored, err := json.Marshal(p)
	if string(stored) != `{"count":3,"place":2,"read":5}` || err != nil || p.Next() != Nothing || p.Done() != 1 {
		t.Fatalf("%s (%v)", stored, err)
	}
	var back Progress
	if err := json.Unmarshal([]byte(`{"count":3,"place":2,"read":70,"case":-1,"other":2}`), &back); err != nil || back != p {
		t.Errorf("read as %v (%v)", back, err)
	}
}
