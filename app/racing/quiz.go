package racing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
	"bullpen/board/reason"
	"bullpen/net/seats"
)

// A quiz is what the phones have answered in a lesson, by slide.
type quiz map[int]map[seats.Key]course.Reply

// teach shows a lesson on the pages.
func (f *feeds) teach(l *Lesson) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.quiz = quiz{}
	f.setLesson(l)
}

func (f *feeds) turn(on bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if l := f.overall.lesson; l != nil {
		f.setLesson(l.turned(on))
	}
}

// setLesson wakes every page. The caller holds mu.
func (f *feeds) setLesson(l *Lesson) {
	next := f.overall
	next.lesson = l
	f.change(next)
}

// lessonNow returns the lesson with its tally, or nil.
func (f *feeds) lessonNow() *Lesson {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.overall.lesson == nil {
		return nil
	}
	l := *f.overall.lesson
	counts := map[board.Code]Count{}
	for _, reply := range f.quiz[l.At] {
		code := codeOf(reply)
		right := code == codeOf(l.Slide().Question.Right)
		counts[code] = Count{Reply: reply, Right: right, Times: counts[code].Times + 1}
	}
	l.Tally = slices.SortedFunc(maps.Values(counts), func(a, b Count) int {
		return cmp.Or(b.Times-a.Times, cmp.Compare(codeOf(a.Reply), codeOf(b.Reply)))
	})
	return &l
}

// codeOf spells a reply as the page does: the number picked, or the digits in order.
func codeOf(r course.Reply) board.Code {
	code := r.Pick
	for _, d := range r.Digits {
		code = code.With(d)
	}
	return code
}

func replyIn(code board.Code, q *course.Question) (r course.Reply) {
	if q.Picks() {
		return course.Reply{Pick: code}
	}
	for place := range len(code) {
		r = r.Toggle(code.At(place))
	}
	return r
}

// slideBoard names a lesson's slide.
func slideBoard(all *overall) web.BoardID {
	l := all.lesson
	return web.BoardID(fmt.Sprint(boardOf(&all.notice), "-", l.Slides[len(l.Slides)-1].Counts, "-", l.At))
}

// answer takes a phone's reply to the question that is open. A later one takes its place.
func (f *feeds) answer(key seats.Key, m web.Move) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	l, seat := f.overall.lesson, f.seats[key]
	if l == nil || l.Solved || m.Board != slideBoard(&f.overall) || seat == nil || !seat.seated() {
		return seats.ErrNotNow
	}
	q := l.Slide().Question
	reply := replyIn(m.Code, q)
	if !isDigits(string(m.Code)) || !q.Complete(reply) {
		return errMalformed
	}
	if f.quiz[l.At] == nil {
		f.quiz[l.At] = map[seats.Key]course.Reply{}
	}
	f.quiz[l.At][key] = reply
	renew(&seat.stale)
	f.organiser.recount()
	return nil
}

// showLesson shows the slide that the room sees, with its question or with the player's own result.
func showLesson(s *web.State, t *text.Catalog, all *overall, seat *feed) {
	l := all.lesson
	slide := l.Slide()
	s.View, s.Board, s.Rules, s.Mine = web.ViewLesson, slideBoard(all), slide.Rules, &web.Side{Rows: slide.Rows}
	s.Subtitle = t.LessonOn(l.Name) + text.Dot + t.Slide(l.At, len(l.Slides))
	s.Question = &web.Question{}
	known := slide.Known
	if l.Solved {
		known = reason.Note(known, slide.Step.Found...)
	}
	for d := range board.Digit(10) {
		if known.Digit(d) == notepad.Out {
			s.Question.Out = s.Question.Out.With(d)
		}
	}
	q, mine := slide.Question, codeOf(seat.reply)
	if !l.Solved {
		s.Question.Words = strings.TrimSpace(t.Question(*q) + " " + t.OpenDigits(*q))
		s.Question.Picks, s.Question.Sent = q.Choices, mine
		s.Question.Open, s.Question.Count = codeOf(course.Reply{Digits: q.Open}), len(q.Right.Digits)
		return
	}
	for _, remark := range t.Why(slide) {
		s.Review = append(s.Review, remark.Words)
	}
	switch {
	case slide.Ends():
		s.Headline = t.N("solo.cracked", len(slide.Rows))
	case q == nil:
	case mine == codeOf(q.Right):
		s.Headline, s.Outcome = t.T("course.right"), board.Win
	default:
		s.Headline = t.RightAnswer(*q)
		if mine != "" {
			s.Detail = t.T("phone.you_said", text.With{"Answer": t.Reply(seat.reply)})
		}
	}
}
