package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/course"
)

// A pupil is at a lesson, and knows which questions it will put.
type pupil struct {
	*stage
	lesson course.Lesson
	seeds  *rand.Rand
	course.Question
}

// learnt stores so many right answers, over the lessons in order.
func (s *stage) learnt(answers int) {
	s.Set(func(set *store.Settings) {
		for i, l := range course.Lessons {
			set.Course = set.Course.With(l, answers-i*course.Goal)
		}
	})
}

// study opens a lesson at the question of a stage.
func (s *stage) study(l course.Lesson, at int) *pupil {
	s.Set(func(set *store.Settings) { set.Course = set.Course.With(l, at) })
	s.lessons.Random = rand.New(rand.NewPCG(2, 2))
	s.lessons.Open(l)
	if at == 0 {
		s.reveal("skip")
	}
	p := &pupil{stage: s, lesson: l, seeds: rand.New(rand.NewPCG(2, 2))}
	return p.expect(at)
}

// expect takes the next question to be one of a stage.
func (p *pupil) expect(at int) *pupil {
	p.Question = p.lesson.Question(at, course.Seed(p.seeds.Uint64()))
	return p
}

// wrongReply is the right one with one thing changed.
func (p *pupil) wrongReply() course.Reply {
	if p.Picks() {
		return course.Reply{Pick: p.Choices[(1+slices.Index(p.Choices, p.Right.Pick))%len(p.Choices)]}
	}
	other := p.Open[slices.IndexFunc(p.Open, func(d board.Digit) bool { return !slices.Contains(p.Right.Digits, d) })]
	return p.Right.Toggle(p.Right.Digits[0]).Toggle(other)
}

func (p *pupil) marks(r course.Reply) *pupil {
	p.types(string(r.Pick))
	for _, d := range r.Digits {
		p.types(fmt.Sprint(d))
	}
	return p
}

func (p *pupil) answers(r course.Reply) *pupil {
	p.marks(r).types(" ")
	return p
}

// slipsThrice plays three games with a guess that overlooks a row of nothing.
func (s *stage) slipsThrice() {
	for _, secret := range []board.Code{"0123", "0132", "0213"} {
		s.practise(board.Classic, secret, "4567 4589 4598 "+string(secret)+" ")
	}
}

func (s *stage) winsTheDaily() {
	s.GoTo(shell.PageDaily)
	s.types("0123 4567 " + string(s.solo.Solo.Today().Secret()) + " ")
	s.game()
}

func init() {
	maps.Copy(states, map[string]func(*stage){
		"today-new": func(s *stage) { s.GoTo(shell.PageToday) },
		"today-half": func(s *stage) {
			s.veteran()
			s.learnt(17)
			s.winsTheDaily()
			s.GoTo(shell.PageToday)
		},
		"today-done": func(s *stage) {
			s.learnt(40)
			s.GoTo(shell.PageDaily)
			s.clicks("give-up dialog.confirm rail.today day-puzzle give-up dialog.confirm rail.today")
		},
		"train-new": func(s *stage) { s.GoTo(shell.PageTrain) },
		"train": func(s *stage) {
			s.veteran()
			s.slipsThrice()
			s.practise(widest.Rules, "11234", "01234 ")
			s.learnt(17)
			s.Set(func(set *store.Settings) { set.Computer, set.Level = widest, "expert" })
			s.GoTo(shell.PageTrain)
		},
		"friends-resume": func(s *stage) { s.hostOn(widest); s.openLink(board.Classic, "1234 "); s.GoTo(shell.PageFriends) },
		"friends-terms":  func(s *stage) { s.GoTo(shell.PageFriends); s.click("terms") },
		"lesson-finished": func(s *stage) {
			p := s.study(course.Compare, course.Goal-1)
			p.answers(p.Right).types(" ")
		},
		"earlier-hints": func(s *stage) {
			s.practise(board.Classic, "4271", "1234 5689 1245 ")
			for range 4 {
				s.click("hint")
				s.settle()
			}
			s.click("earlier-hints")
		},
	})
	for _, l := range course.Lessons {
		name := "lesson-" + string(l)
		maps.Copy(states, map[string]func(*stage){
			name + "-idea": func(s *stage) { s.lessons.Open(l) },
			name + "-example": func(s *stage) {
				for s.lessons.Open(l); !strings.Contains(s.words(), s.T.T("course.to_questions")+"\n"); {
					s.surface.OnKey(kit.Key{Name: fyne.KeyRight})
				}
			},
			name + "-asked": func(s *stage) { p := s.study(l, 1); p.marks(p.Right) },
			name + "-wrong": func(s *stage) { p := s.study(l, 4); p.answers(p.wrongReply()) },
			name + "-right": func(s *stage) { p := s.study(l, 3); p.answers(p.Right) },
		})
	}
}
