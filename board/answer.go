package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Mark is what one place of a guess earned. A better mark is greater.
type Mark uint8

// The marks. Unmarked stands where the format hides them.
const (
	Unmarked Mark = iota
	Absent
	Present
	Exact
)

const markLetters = "?APE"

// Marks spell a guess's marks with the letters E, P and A, as in "PEAP".
type Marks string

// At returns the mark at a place, or Unmarked if there is none.
func (m Marks) At(place int) Mark {
	if place >= len(m) {
		return Unmarked
	}
	return Mark(max(0, strings.IndexByte(markLetters, m[place])))
}

// An Answer is the reply to a guess. It has Marks only by position.
type Answer struct {
	Bulls int   `json:"bulls"`
	Cows  int   `json:"cows"`
	Marks Marks `json:"marks,omitempty"`
}

// String spells the answer as ParseAnswer reads it: "1b2c" or "PEAP".
func (a Answer) String() string {
	if a.Marks != "" {
		return string(a.Marks)
	}
	return fmt.Sprintf("%db%dc", a.Bulls, a.Cows)
}

// errAnswer refuses an answer that does not have the form the rules ask for.
var errAnswer = errors.New("not an answer under these rules")

// ParseAnswer reads "1b2c" by totals and "PEAP" by position, in either case.
func (r Rules) ParseAnswer(text string) (Answer, error) {
	text = strings.ToUpper(text)
	if r.Format == Positions {
		if len(text) != r.Digits || strings.Trim(text, "EPA") != "" {
			return Answer{}, errAnswer
		}
		return Answer{Bulls: strings.Count(text, "E"), Cows: strings.Count(text, "P"), Marks: Marks(text)}, nil
	}
	if len(text) != 4 || text[1] != 'B' || text[3] != 'C' {
		return Answer{}, errAnswer
	}
	a := Answer{Bulls: int(text[0] - '0'), Cows: int(text[2] - '0')}
	if a.Bulls+a.Cows > r.Digits {
		return Answer{}, errAnswer
	}
	return a, nil
}

// A Row is a guess with its answer.
type Row struct {
	Guess Code `json:"guess"`
	Answer
}

// Cracked reports whether the guess was the secret.
func (r Row) Cracked() bool { return r.Bulls == len(r.Guess) }

// Admits reports whether secret would have earned this row's answer.
func (r Row) Admits(secret Code) bool {
	marks, bulls, cows := mark(secret, r.Guess)
	return bulls == r.Bulls && cows == r.Cows && (r.Marks == "" || string(marks[:len(secret)]) == string(r.Marks))
}

// Fits reports whether secret would have earned every row's answer.
func Fits(secret Code, rows []Row) bool { return RuledOutBy(secret, rows) < 0 }

// RuledOutBy returns the first row, from 0, whose answer secret would not have earned, or -1.
func RuledOutBy(secret Code, rows []Row) int {
	for i, row := range rows {
		if !row.Admits(secret) {
			return i
		}
	}
	return -1
}

// Score answers a guess in the rules' format. Both codes must be legal.
func (r Rules) Score(secret, guess Code) Row {
	marks, bulls, cows := mark(secret, guess)
	row := Row{Guess: guess, Answer: Answer{Bulls: bulls, Cows: cows}}
	if r.Format == Positions {
		row.Marks = Marks(marks[:len(guess)])
	}
	return row
}

// Compare answers a guess by position, whatever the format of its game.
func Compare(secret, guess Code) Row { return Rules{Format: Positions}.Score(secret, guess) }

// mark gives the exact marks first, then presents from left to right, so that
// each digit of the secret pays for one mark at most.
func mark(secret, guess Code) (marks [MaxDigits]byte, bulls, cows int) {
	var spare [10]uint8
	for i := range len(guess) {
		if secret[i] != guess[i] {
			spare[secret.At(i)]++
		}
	}
	for i := range len(guess) {
		switch d := guess.At(i); {
		case secret[i] == guess[i]:
			marks[i] = markLetters[Exact]
			bulls++
		case spare[d] > 0:
			spare[d]--
			marks[i] = markLetters[Present]
			cows++
		default:
			marks[i] = markLetters[Absent]
		}
	}
	return marks, bulls, cows
}

// KeyMarks returns the best mark that the rows have earned for each digit.
func KeyMarks(rows []Row) (best [10]Mark) {
	for _, row := range rows {
		for i := range len(row.Guess) {
			d := row.Guess.At(i)
			best[d] = max(best[d], row.Marks.At(i))
		}
	}
	return best
}

// Tried reports whether guess is already among the rows.
func Tried(rows []Row, guess Code) bool {
	return slices.ContainsFunc(rows, func(r Row) bool { return r.Guess == guess })
}
