// Package lesson is the screen of one lesson of the course: its worked example, and then its questions.
package lesson

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
)

// An Area is what the screen is handed.
type Area struct {
	*shell.Shell
	// Save changes the settings, and returns once they are on the disk.
	Save   func(func(*store.Settings)) error
	Random *rand.Rand
	Play   func() // starts a game to try a lesson in

	last *screen // it keeps its question over a visit to another page
}

// A phase is what a lesson's screen is doing.
type phase int

const (
	showing    phase = iota // the example
	asking                  // a question
	right                   // it has been answered
	wrong                   // and may be tried again
	explaining              // its working
	finished
)

type screen struct {
	*Area
	lesson course.Lesson
	back   func()

	phase    phase
	score    int // answers right at the first try, up to course.Goal
	question course.Question
	frame    int       // of the example or the working
	turned   time.Time // when that came
	worded   worded

	reply   course.Reply
	typed   board.Code  // towards a choice
	notes   notepad.Pad // the player's own, while trying a case
	why     course.Refutation
	spoilt  bool // the question has had a wrong answer
	refusal shell.Notice
	latch   kit.Latch[phase]
}

// worded are the frames of the present phase, in one language.
type worded struct {
	in     text.Language
	frames []explain.Frame
}

// OpenExample is Open from the lesson's example on.
func (a *Area) OpenExample(l course.Lesson) {
	a.Open(l)
	a.last.showExample()
}

// Resume shows the lesson last opened.
func (a *Area) Resume() {
	if l := a.Settings().Lesson; l.Number() > 0 {
		a.Open(l)
	} else {
		a.toTrain()
	}
}

// Reset drops the screen that is kept, as the profile has changed under it.
func (a *Area) Reset() { a.last = nil }

func (a *Area) toTrain() { a.GoTo(shell.PageTrain) }

// Open shows a lesson where the player left it. Its way back leads to the present screen.
func (a *Area) Open(l course.Lesson) {
	back := a.WayBack()
	switch before := a.Screen().(type) {
	case *screen:
		back = before.back
	case nil: // the window opens here
		back = a.toTrain
	}
	if s := a.last; s == nil || s.lesson != l || s.phase == finished {
		a.last = &screen{Area: a, lesson: l, score: a.Settings().Course.Right(l) % course.Goal}
		if a.last.score > 0 {
			a.last.ask()
		} else {
			a.last.showExample()
		}
	}
	a.last.back = back
	a.Set(func(set *store.Settings) { set.Lesson = l })
	a.Visit(shell.PageLesson, a.last)
}

// enter goes to a phase, and gives the keys back to the screen, as the control that has them may go.
func (s *screen) enter(p phase) {
	s.phase, s.frame, s.turned, s.refusal = p, 0, time.Now(), shell.Notice{}
	s.worded = worded{}
	s.Unfocus()
}

func (s *screen) showExample() {
	s.question = s.lesson.Example()
	s.enter(showing)
}

// ask puts a new question, or ends the lesson.
func (s *screen) ask() {
	if s.score == course.Goal {
		s.enter(finished)
		s.Chime(sound.Ending(board.Win))
		return
	}
	s.question, s.spoilt = s.lesson.Question(s.score, course.Seed(s.Random.Uint64())), false
	s.clearNotes()
	s.retry()
}

func (s *screen) retry() {
	s.reply, s.typed = course.Reply{}, ""
	s.enter(asking)
}

func (s *screen) explain() { s.enter(explaining) }

// frames returns those of the example, or of the working.
func (s *screen) frames() []explain.Frame {
	if s.worded.in != s.T.Language() {
		word := explain.Working
		if s.phase == showing {
			word = explain.Example
		}
		s.worded = worded{in: s.T.Language(), frames: word(s.T, s.question)}
	}
	return s.worded.frames
}

// turn goes a frame on or back, and reports false if there is none.
func (s *screen) turn(by int) bool {
	to := s.frame + by
	if to < 0 || to >= len(s.frames()) {
		return false
	}
	s.frame, s.turned = to, time.Now()
	return true
}

func (s *screen) turnOrAsk() {
	if !s.turn(1) {
		s.ask()
	}
}

func (s *screen) refuse(words string) { s.refusal = shell.Warning(words, 4*time.Second) }

// mark marks a digit or clears it. Where one digit is asked for, it takes the place of any other.
func (s *screen) mark(d board.Digit) {
	q := s.question
	switch {
	case s.Moving():
		return
	case !slices.Contains(q.Open, d):
		s.refuse(s.T.T("course.closed", text.With{"Digits": s.T.Digits(q.Open)}))
		return
	case len(q.Right.Digits) == 1 && !slices.Contains(s.reply.Digits, d):
		s.reply = course.Reply{}
	}
	s.reply, s.refusal = s.reply.Toggle(d), shell.Notice{}
}

// takesNotes reports whether the player is trying a case, which is too much to hold in the head.
func (s *screen) takesNotes() bool {
	return s.phase == asking && s.lesson == course.Case && !s.question.Picks()
}

func (s *screen) clearNotes() { s.notes = notepad.Pad{} }

func (s *screen) note(d board.Digit) { s.notes = s.notes.PressDigit(d) }

func (s *screen) pick(number board.Code) {
	if !s.Moving() {
		s.reply, s.refusal = course.Reply{Pick: number}, shell.Notice{}
	}
}

// typeTowards picks the first choice that begins with what has been typed. A digit that fits none begins anew.
func (s *screen) typeTowards(d board.Digit) {
	for _, typed := range []board.Code{s.typed.With(d), board.Code("").With(d)} {
		begins := func(c board.Code) bool { return strings.HasPrefix(string(c), string(typed)) }
		if i := slices.IndexFunc(s.question.Choices, begins); i >= 0 {
			s.typed = typed
			s.pick(s.question.Choices[i])
			return
		}
	}
	s.reply, s.typed = course.Reply{}, ""
	s.refuse(s.T.T("course.pick_first"))
}

// check judges the reply. One that counts shows once it is saved.
func (s *screen) check() {
	q := s.question
	why, err := q.Check(s.reply)
	switch n := len(q.Right.Digits); {
	case s.Moving():
	case err != nil && q.Picks():
		s.refuse(s.T.T("course.pick_first"))
	case err != nil:
		s.refuse(s.T.N("course.mark_count", n, text.With{"Count": s.T.Count(n)}))
	case why != nil:
		s.why, s.spoilt = *why, true
		s.enter(wrong)
	case s.spoilt:
		s.enter(right)
	default:
		score := s.score + 1
		count := func(set *store.Settings) { set.Course = set.Course.With(q.Lesson, score) }
		s.Move(func() error { return s.Save(count) }, func(err error) {
			s.Report(err) // it holds until the program ends
			s.score = score
			if s.phase == asking {
				s.enter(right)
			}
		})
	}
}

// Key implements shell.Screen.
func (s *screen) Key(k kit.Key) {
	by := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[k.Name]
	answering := s.phase == asking
	begun := answering && (len(s.reply.Digits) > 0 || s.reply.Pick != "")
	switch first, second := s.buttons(); {
	case k.Name == fyne.KeyReturn:
		first.Press()
	case second.Key != "" && k.Name == second.Key:
		second.Press()
	case begun && (k.Name == fyne.KeyEscape || k.Name == fyne.KeyBackspace || k.Name == fyne.KeyDelete):
		s.retry()
	case k.Name == fyne.KeyEscape:
		s.back()
	case answering:
		s.answerKey(k, by)
	case by != 0 && (s.phase == showing || s.phase == explaining):
		s.turn(by)
	}
}

func (s *screen) answerKey(k kit.Key, by int) {
	choices := s.question.Choices
	digit := k.Name == kit.KeyDigit || k.Name == kit.KeyNote
	switch {
	case k.Name == kit.KeyNote && s.takesNotes():
		s.note(k.Digit)
	case digit && s.question.Picks():
		s.typeTowards(k.Digit)
	case digit:
		s.mark(k.Digit)
	case by != 0 && s.question.Picks():
		at := slices.Index(choices, s.reply.Pick)
		if at < 0 && by < 0 {
			at = 0
		}
		s.typed = ""
		s.pick(choices[(at+by+len(choices))%len(choices)])
	}
}

// Paste implements shell.Screen.
func (*screen) Paste(string) {}
