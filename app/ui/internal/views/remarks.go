package views

import (
	"fmt"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/course"
	"bullpen/board/reason"
)

// A Lamp lights the rows of the remark that the pointer or the focus last came to.
type Lamp struct {
	Lit []int
	by  kit.ID
}

// Remarks shows some, each under an ID of its own: the given one, a dot and its number from 0.
func (l *Lamp) Remarks(id kit.ID, font float32, remarks []text.Remark) (lines []kit.View) {
	for n, r := range remarks {
		line := l.Remark(kit.ID(fmt.Sprint(id, ".", n)), font, r)
		if r.Within {
			line = kit.Row(0, kit.Canvas{W: 16}, kit.Grow(line))
		}
		lines = append(lines, line)
	}
	return lines
}

// Steps shows some as Remarks does. Under each, or each run that one lesson teaches, is a link to that lesson.
func (l *Lamp) Steps(s *shell.Shell, id kit.ID, font float32, steps []reason.Step, open Teacher) (lines []kit.View) {
	remarks := l.Remarks(id, font, s.T.Steps(steps))
	for i, step := range steps {
		n, lesson := len(s.T.Step(step)), course.Of(step.Kind)
		lines, remarks = append(lines, remarks[:n]...), remarks[n:]
		if i == len(steps)-1 || course.Of(steps[i+1].Kind) != lesson {
			lines = append(lines, kit.Pad(10, 0, open.Link(s, kit.ID(fmt.Sprint("lesson.", id, ".", i)), lesson)))
		}
	}
	return lines
}

// A Teacher opens a lesson over the present screen.
type Teacher func(course.Lesson)

// Link names a lesson, and opens it.
func (open Teacher) Link(s *shell.Shell, id kit.ID, l course.Lesson) kit.View {
	return kit.Align(0, 0.5, kit.Button{
		ID: id, Words: s.T.Lesson(l), Icon: look.IconBulb, Style: kit.Link, Press: func() { open(l) },
	})
}

// Remark shows a sentence. One that rests on rows has a bar beside it, and can be lit.
func (l *Lamp) Remark(id kit.ID, font float32, r text.Remark) kit.View {
	line := func(bar look.Role) kit.View {
		mark := kit.Canvas{W: 3, Paint: func(p *kit.Painter, r kit.Rect) { p.Fill(r.Inset(0, 2), 1.5, bar) }}
		return kit.Row(7, mark, kit.Grow(kit.Text{Words: r.Words, Font: font}))
	}
	if len(r.Rows) == 0 {
		return line(look.Line)
	}
	light := func() { l.Lit, l.by = r.Rows, id }
	control := kit.Control{ID: id, Label: r.Words, Radius: 4, Press: light, Enter: light}
	return kit.Pressable(control, func(bool) kit.View {
		if l.by == id {
			return kit.Box{Fill: look.Active, Radius: 4, Child: line(look.Link)}
		}
		return line(look.Link)
	})
}
