package lesson

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/course"
	"bullpen/board/notepad"
)

// View implements shell.Screen.
func (s *screen) View() kit.View {
	title := kit.Head(s.T.Lesson(s.lesson), s.Pick(kit.Title, kit.Large))
	head := kit.Row(12, views.Back(s.Shell, "review.back", s.back), kit.Grow(title), s.pips())
	if s.phase == finished {
		return kit.Layers(kit.Column(0, head, kit.Grow(s.ending())), parts.Confetti(s.turned))
	}
	frame, panel := s.moment()
	slate := parts.Slate{T: s.T, Question: s.question, Frame: frame, Turned: s.turned}
	if s.phase == asking {
		slate.Mark, slate.Turned = s.mark, time.Time{}
	}
	if s.takesNotes() {
		slate.Note = s.note
	}
	foot := slate.Strip()
	if s.question.Picks() {
		foot = s.choices()
	}
	return kit.Column(s.Pick(16, 10), head,
		kit.Grow(kit.Row(s.Pick(20, 12), kit.Grow(slate.View()), kit.Sized(s.Pick(380, 316), 0, panel))),
		kit.Sized(0, s.Pick(72, 52), foot),
	)
}

// pips shows how many of the answers that the lesson needs have been given.
func (s *screen) pips() kit.View {
	const size, gap = 14, 6
	return kit.Canvas{W: course.Goal*(size+gap) - gap, Paint: func(p *kit.Painter, r kit.Rect) {
		p.Describe(r, s.T.T("course.done", text.With{"Done": s.T.Number(s.score), "All": s.T.Number(course.Goal)}))
		for i := range course.Goal {
			pip := kit.Rect{X: r.X + float32(i)*(size+gap), Y: r.Y, W: size, H: r.H}.Center(size, size)
			if i < s.score {
				p.Fill(pip, size, look.Accent)
			} else {
				p.Shape(pip, size, look.Clear, look.Line)
			}
		}
	}}
}

// moment returns how the table looks, and the panel that speaks of it.
func (s *screen) moment() (explain.Frame, kit.View) {
	q := s.question
	says := func(f explain.Frame) kit.View {
		earlier := kit.Text{Words: f.Earlier, Font: s.Pick(kit.Detail, kit.Small), Color: look.Muted}
		now := kit.Text{Words: f.Words, Font: s.Pick(kit.Heading, kit.Body)}
		return kit.Column(6, kit.When(f.Earlier != "", earlier), now)
	}
	uncounted := kit.Note(s.T.T("course.uncounted"))
	counter := func(id text.ID, step, steps int) kit.View {
		return kit.Caption(s.T.T(id, text.With{"Step": s.T.Number(step), "Steps": s.T.Number(steps)}), kit.Detail)
	}
	verdict := func(id text.ID, role look.Role) kit.View { return kit.Head(s.T.T(id), kit.Large).In(role) }
	switch s.phase {
	case asking:
		f := s.posed()
		words := kit.Text{Words: f.Words, Font: s.Pick(kit.Large, kit.Subheading), Bold: true}
		return f, s.panel(look.Clear, counter("course.question", s.score+1, course.Goal), words, s.howToAnswer())
	case right:
		f := explain.Solved(s.T, q)
		return f, s.panel(look.Bull, verdict("course.right", look.Bull), says(f), kit.When(s.spoilt, uncounted))
	case wrong:
		f := explain.Refuted(s.T, q, s.reply, s.why)
		return f, s.panel(look.Danger, verdict("course.wrong", look.Danger), says(f))
	}
	frames, heading := s.frames(), text.ID("course.why")
	if s.phase == showing {
		heading = "course.example"
	}
	f, again := frames[s.frame], s.phase == explaining && s.spoilt && s.frame == len(frames)-1
	return f, s.panel(look.Clear, counter(heading, s.frame+1, len(frames)), says(f), kit.When(again, uncounted))
}

// posed returns the question with the player's marks.
func (s *screen) posed() explain.Frame {
	q := s.question
	f := explain.Posed(s.T, q)
	if q.Ask == course.Misfit {
		f.Shown = s.reply.Pick // over the rows, where it is easy to compare
	}
	if q.Lesson == course.Case {
		f.Known = s.notes
	}
	for _, d := range s.reply.Digits {
		f.Fresh.Digits[d] = notepad.In
		switch q.Ask {
		case course.Out:
			f.Fresh.Digits[d] = notepad.Out
		case course.At:
			f.Fresh.Cells[q.Place][d] = notepad.Here
		}
	}
	return f
}

func (s *screen) howToAnswer() kit.View {
	how := text.ID("course.how_mark")
	if s.question.Picks() {
		how = "course.how_pick"
	}
	given := kit.When(len(s.question.Before) > 0, kit.Note(s.T.T("course.given")))
	notes := kit.When(s.takesNotes(), kit.Note(s.T.T("course.how_note")))
	return kit.Column(2, given, kit.Note(s.T.T(how)), notes, s.refusal.Or(kit.Text{}))
}

// panel puts some lines over the buttons, which keep their place.
func (s *screen) panel(stroke look.Role, lines ...kit.View) kit.View {
	link := kit.Button{ID: "example", Words: s.T.T("course.to_example"), Style: kit.Link, Press: s.showExample}
	if s.phase == showing {
		link = kit.Button{ID: "skip", Words: s.T.T("course.skip"), Style: kit.Link, Press: s.ask}
	}
	words := kit.Scroll{ID: "words", Pin: int(s.turned.UnixMicro()), Child: kit.Column(s.Pick(10, 6), lines...)}
	pad := s.Pick(18, 12)
	return kit.Box{Fill: look.Panel, Stroke: stroke, Radius: 12, PadX: pad + 2, PadY: pad - 4, Child: kit.Column(6,
		kit.Grow(words), s.buttonRow(), kit.Align(0.5, 0, link),
	)}
}

// buttons returns the one that Enter presses, and the one beside it, which may be none.
func (s *screen) buttons() (first, second kit.Button) {
	button := func(id kit.ID, words text.ID, press func()) kit.Button {
		return kit.Button{ID: id, Words: s.T.T(words), Press: press}
	}
	onward, why := button("next", "course.next_question", s.ask), button("why", "course.show_why", s.explain)
	why.Key = fyne.KeyH
	if s.score == course.Goal {
		onward.Words = s.T.T("course.finish")
	}
	switch s.phase {
	case showing, explaining:
		first = button("next", "course.next", s.turnOrAsk)
		second = button("earlier", "review.back", func() { s.turn(-1) })
		second.Idle = s.frame == 0
		if last := s.frame == len(s.frames())-1; last && s.phase == showing {
			first.Words = s.T.T("course.to_questions")
		} else if last {
			first = onward
		}
	case asking:
		first = button("check", "course.check", s.check)
		if s.takesNotes() {
			second = button("clear", "notepad.clear", s.clearNotes)
			second.Key = fyne.KeyC
		}
	case right:
		first, second = onward, why
	case wrong:
		first, second = button("retry", "course.retry", s.retry), why
	case finished:
		first = button("play", "course.play", s.Play)
		if next := s.lesson.Next(); next != "" {
			first, second = button("next-lesson", "course.next_lesson", func() { s.Open(next) }), first
			second.Key = fyne.KeyN
		}
	}
	first.Style = kit.Primary
	return first, second
}

// buttonRow keeps the second half of a double click from the buttons of the next phase.
func (s *screen) buttonRow() kit.View {
	first, second := s.buttons()
	return kit.Canvas{H: s.Pick(44, 40), Paint: func(p *kit.Painter, r kit.Rect) {
		row := kit.Even(8, kit.When(second.ID != "", second), first)
		if !s.latch.Armed(p, r, s.phase) {
			row = kit.Mute(row)
		}
		row.Draw(p, r)
	}}
}

// choices shows the numbers to pick from. Once the answer is known, they say which is right.
func (s *screen) choices() kit.View {
	q := s.question
	told := s.phase == right || (s.phase == showing || s.phase == explaining) && s.frame >= len(s.frames())-2
	var cards []kit.View
	for _, number := range q.Choices {
		control := kit.Control{ID: kit.ID("choice." + number), Label: string(number), Radius: 10, NoTab: true}
		fill, ink, stroke := look.Raised, look.Text, look.Clear
		switch picked := number == s.reply.Pick; {
		case told && number == q.Right.Pick, picked && s.phase == asking:
			fill, ink = look.Pencil, look.OnPencil
			control.Label += ": " + s.T.T("course.marked")
		case picked && s.phase == wrong:
			fill, ink, stroke = look.Urgent, look.Danger, look.Danger
		}
		if s.phase == asking {
			control.Press = func() { s.pick(number) }
		}
		cards = append(cards, kit.Pressable(control, func(hover bool) kit.View {
			box := kit.Box{Fill: fill, Stroke: stroke, Radius: 10}
			if hover {
				box.Stroke = look.Text
			}
			box.Child = kit.Head(string(number), s.Pick(kit.BigFigure, kit.Headline)).In(ink).Centered()
			return box
		}))
	}
	return kit.Even(10, cards...)
}

func (s *screen) ending() kit.View {
	headline := text.ID("course.finished")
	if s.Settings().Course.Next() == "" && s.lesson.Next() == "" {
		headline = "course.all_finished"
	}
	var next kit.View
	if l := s.lesson.Next(); l != "" {
		next = kit.Note(s.T.T("course.then", text.With{"Name": s.T.LessonName(l)})).Centered()
	}
	card := kit.Box{Fill: look.Won, Stroke: look.Bull, Radius: 14, PadX: 28, PadY: 24, Child: kit.Column(14,
		kit.Icon(look.IconCheck, look.Bull, 44),
		kit.Head(s.T.T(headline), kit.Figure).In(look.Bull).Centered(),
		kit.Text{Words: s.T.Tip(s.lesson), Font: kit.Subheading}.Centered(),
		s.buttonRow(), next,
	)}
	return kit.Align(0.5, 0.4, kit.Sized(520, 0, card))
}
