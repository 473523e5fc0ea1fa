package racing

import (
	"bullpen/app/explain"
	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/course"
	"bullpen/board/notepad"
	"bullpen/board/reason"
)

// slide sets the rows so far beside a question, or beside its step, over the strip of digits.
func (w wall) slide(l *racing.Lesson) kit.View {
	s := l.Slide()
	slate := parts.Slate{T: w.T, Turned: w.show.turned, Zoom: 1.5 * w.U, Frame: explain.Frame{Known: s.Known}}
	slate.Question = course.Question{Rules: s.Rules, Rows: s.Rows}
	if s.Question != nil {
		slate.Question = *s.Question
	}
	slate.Frame.Rows = s.Step.Rows()
	if l.Solved {
		slate.Frame.Fresh = reason.Note(notepad.Pad{}, s.Step.Found...)
		for _, remark := range w.T.Why(s) {
			slate.Frame.Rows = append(slate.Frame.Rows, remark.Rows...)
		}
	}
	if s.Ends() {
		slate.Frame.Shown, slate.Question.Secret = s.Rows[len(s.Rows)-1].Guess, s.Rows[len(s.Rows)-1].Guess
	}
	title := kit.Text{Words: w.T.LessonOn(l.Name), Font: 40 * w.U, Bold: true, OneLine: true, Foreign: true}
	place := w.Caption(w.T.Slide(l.At, len(l.Slides)))
	place.Font = 26 * w.U
	left := kit.Column(4*w.U, kit.Grow(slate.View()), kit.Sized(0, 48*w.U, w.counts(s)))
	right := kit.Fit(func(r kit.Rect) kit.View {
		card := func(font float32) kit.View { return w.Panel(kit.Pad(10*w.U, 6*w.U, w.words(l, font))) }
		font := 34 * w.U
		for font > 13*w.U && card(font).Size(r.W).Height > r.H {
			font -= w.U
		}
		return kit.Align(0, 0, kit.Wide(card(font)))
	})
	return kit.Column(12*w.U,
		kit.Sized(0, 56*w.U, kit.Row(16*w.U, kit.Grow(title), kit.Align(1, 0.5, place))),
		kit.Grow(kit.Row(24*w.U, kit.Sized(600*w.U, 0, left), kit.Grow(right))),
		kit.Sized(0, 92*w.U, slate.Strip()),
	)
}

// counts says how many numbers still fit.
func (w wall) counts(s course.Slide) kit.View {
	if s.Ends() {
		return kit.Head(w.T.N("solo.cracked", len(s.Rows)), 32*w.U).In(look.Bull)
	}
	return kit.Head(w.T.N("projector.left", s.Counts[len(s.Rows)]), 30*w.U).Clipped()
}

// words are a slide's question, or else its step and how the class has answered.
func (w wall) words(l *racing.Lesson, font float32) kit.View {
	s := l.Slide()
	if !l.Solved {
		return w.question(l, font)
	}
	var lines []kit.View
	if q := s.Question; q != nil {
		if !q.Picks() { // the answer to a pick says what was asked
			lines = append(lines, kit.Text{Words: w.T.Question(*q), Font: font * 0.65, Color: look.Muted})
		}
		lines = append(lines, kit.Text{Words: w.T.RightAnswer(*q), Font: font, Bold: true, Color: look.Link})
	}
	if s.Ends() {
		secret := w.T.T("solo.secret") + ": " + string(s.Rows[len(s.Rows)-1].Guess)
		lines = append(lines, kit.Text{Words: secret, Font: font * 1.3, Bold: true, Color: look.Bull})
	}
	for _, remark := range w.T.Why(s) {
		line := kit.View(kit.Text{Words: remark.Words, Font: font * 0.8})
		if remark.Within {
			line = kit.Row(0, kit.Canvas{W: font}, kit.Grow(line))
		}
		lines = append(lines, line)
	}
	return kit.Column(font*0.4, append(lines, w.tally(l, font*0.7))...)
}

func (w wall) question(l *racing.Lesson, font float32) kit.View {
	q, muted := *l.Slide().Question, kit.Text{Font: font * 0.7, Color: look.Muted}
	lines := []kit.View{kit.Text{Words: w.T.Question(q), Font: font, Bold: true}}
	var picks []kit.View
	for _, pick := range q.Choices {
		number := kit.Head(string(pick), font*1.2).Centered()
		picks = append(picks, kit.Box{Fill: look.Raised, Radius: 10, PadY: font / 4, Child: number})
	}
	if picks != nil {
		lines = append(lines, kit.Even(font/3, picks...))
	} else if muted.Words = w.T.OpenDigits(q); muted.Words != "" {
		lines = append(lines, muted)
	}
	answered, _ := l.Answered()
	if phones := max(answered, w.o.Phones()); phones > 0 {
		prompt := muted
		prompt.Words = w.T.T("projector.on_phone")
		muted.Words = w.T.T("projector.answered", text.With{"Done": w.T.Number(answered), "All": w.T.Number(phones)})
		lines = append(lines, prompt, parts.Bar(float32(answered)/float32(phones), font*0.4, look.Accent), muted)
	}
	return kit.Column(font*0.5, lines...)
}

// tally shows the commonest answers, and no names. It is nil if there were none.
func (w wall) tally(l *racing.Lesson, font float32) kit.View {
	const most = 3
	all, right := l.Answered()
	if all == 0 {
		return nil
	}
	score := w.T.T("projector.were_right", text.With{"Done": w.T.Number(right), "All": w.T.Number(all)})
	lines := []kit.View{kit.Text{Words: score, Font: font, Color: look.Muted}}
	for i, c := range l.Tally {
		if i >= most && !c.Right {
			continue
		}
		ink, tick := look.Muted, kit.View(kit.Canvas{W: font})
		if c.Right {
			ink, tick = look.Bull, kit.Icon(look.IconCheck, look.Bull, font)
		}
		reply := kit.Text{Words: w.T.Reply(c.Reply), Font: font, Bold: true, OneLine: true, Foreign: true}
		lines = append(lines, kit.Sized(0, font*1.4, kit.Row(font/3, tick, kit.Sized(font*7, 0, reply),
			kit.Grow(parts.Bar(float32(c.Times)/float32(all), font*0.6, ink)),
			kit.Sized(font*2, 0, kit.Text{Words: w.T.Number(c.Times), Font: font, Align: 1, OneLine: true}),
		)))
	}
	return kit.Column(font*0.2, lines...)
}
