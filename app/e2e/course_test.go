//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/board/course"
)

// A learner knows only what the window shows, and has either a mouse or a keyboard.
type learner struct {
	*window
	mouse bool
}

// take clicks a control, or presses its key.
func (l learner) take(id, key string) {
	l.tb.Helper()
	if l.mouse {
		l.click(id)
	} else {
		l.press(key)
	}
}

var (
	answerLabel = regexp.MustCompile(`(?m)^(?:(\d) bulls?, (\d) cows?|nothing)$`)
	rowLabel    = regexp.MustCompile(`(?m)^row \d: (\d{4})$`)
	secretLabel = regexp.MustCompile(`(?m)^The secret: (\d{4})$`)
	choiceLabel = regexp.MustCompile(`(?m)^\d{4}$`)
)

func answersIn(words string) (answers []board.Answer) {
	for _, m := range answerLabel.FindAllStringSubmatch(words, -1) {
		var a board.Answer
		_, _ = fmt.Sscan(m[1]+" "+m[2], &a.Bulls, &a.Cows) // "nothing" leaves both at 0
		answers = append(answers, a)
	}
	return answers
}

func fitting(rows []board.Row) []board.Code {
	return slices.DeleteFunc(slices.Clone(board.Classic.Codes()), func(c board.Code) bool { return !board.Fits(c, rows) })
}

// workOut returns the answer to the question on the screen, and a wrong one: some digits each, or a number.
func (l learner) workOut() (right, wrong string) {
	words := l.words()
	var rows []board.Row
	for i, m := range rowLabel.FindAllStringSubmatch(words, -1) {
		rows = append(rows, board.Row{Guess: board.Code(m[1]), Answer: answersIn(words)[i]})
	}
	for _, choice := range choiceLabel.FindAllString(words, -1) {
		if board.Fits(board.Code(choice), rows) {
			wrong = choice
		} else {
			right = choice
		}
	}
	if right != "" {
		return right, wrong
	}
	secrets, digits := fitting(rows), "0123456789"
	if m := secretLabel.FindStringSubmatch(words); m != nil {
		secrets, digits = []board.Code{board.Code(m[1])}, string(rows[0].Guess)
	}
	for i, d := range digits {
		fails := func(secret board.Code) bool {
			switch place := strings.IndexRune(string(secret), d); {
			case strings.Contains(words, "Cross out"):
				return place >= 0
			case strings.Contains(words, "must be in"):
				return place < 0
			case strings.Contains(words, " a bull.") || strings.Contains(words, "are bulls."):
				return place != i
			default:
				return place < 0 || place == i
			}
		}
		switch given := strings.Contains(words, fmt.Sprintf("\n%c: ", d)); {
		case given:
		case slices.ContainsFunc(secrets, fails):
			wrong = string(d)
		default:
			right += string(d)
		}
	}
	return right, wrong + right[1:]
}

func (l learner) answer(reply string) {
	l.tb.Helper()
	if l.mouse && strings.Contains(l.words(), "Which one") {
		l.click("choice." + reply)
	} else {
		for _, d := range reply {
			l.take("key."+string(d), string(d))
		}
	}
	l.take("check", "Return")
}

// learn goes through a lesson's example and its questions, with one slip.
func (l learner) learn(title string) {
	l.tb.Helper()
	for step, last := 1, false; !last; step++ {
		l.sees(title, fmt.Sprint("Example: step ", step, " of"))
		last = strings.Contains(l.words(), fmt.Sprint("step ", step, " of ", step))
		l.take("next", "Return")
	}
	l.sees("Question 1 of")
	_, wrong := l.workOut()
	l.answer(wrong)
	l.sees("Not quite")
	l.take("retry", "Return")
	for _, n := range []int{1, 1, 2, 3, 4, course.Goal} { // the one that is tried again does not count
		l.sees(fmt.Sprint("Question ", n, " of"))
		right, _ := l.workOut()
		l.answer(right)
		l.sees("Right!")
		l.take("next", "Return")
	}
	l.sees("Lesson learned!")
}

// crack guesses a number that fits, until one wins.
func (l learner) crack() {
	l.tb.Helper()
	var rows []board.Row
	for l.sees("25 guesses left"); ; {
		guess := fitting(rows)[0]
		if l.mouse {
			l.tap(string(guess))
		} else {
			l.enter(string(guess))
		}
		eventually(l.tb, func() string {
			words := l.words()
			answered := strings.Contains(words, fmt.Sprint(24-len(rows), " guesses left")) && !l.outline().Moving
			return unless(answered || strings.Contains(words, "You won"), "no answer in "+words)
		})
		words := l.words()
		if strings.Contains(words, "You won") {
			return
		}
		answers := answersIn(words)
		rows = append(rows, board.Row{Guess: guess, Answer: answers[len(answers)-1]})
	}
}

func TestANewPlayerTakesTwoLessonsAndWinsAGame(t *testing.T) {
	for hand, mouse := range map[string]bool{"mouse": true, "keyboard": false} {
		t.Run(hand, func(t *testing.T) {
			l := learner{window: alone(t).open(), mouse: mouse}
			l.sees("Nobody else is here yet", "New here? Learn to play", "Today (2)")
			l.take("learn", "l")
			l.learn("Lesson 1: Read an answer")
			l.take("next-lesson", "Return")
			l.learn("Lesson 2: Nothing, and everything")
			l.take("play", "n")
			l.crack()

			l.window = l.revive()
			l.sees("You won")
			l.take("rail.train", "ctrl+5")
			l.sees("2 of 8", "Read an answer: 5 of 5", "everything: 5 of 5", "Find the place: 0 of 5")
		})
	}
}
