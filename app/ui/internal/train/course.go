package train

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/course"
)

// course lists the lessons, over the coach's advice. Any of them may be opened.
func (s *screen) course() kit.View {
	progress := s.Settings().Course
	done := text.With{"Done": s.T.Number(progress.Done()), "All": s.T.Number(len(course.Lessons))}
	title := kit.Head(s.T.T("course.title"), kit.Subheading)
	head := kit.Row(8, kit.Grow(title), kit.Caption(s.T.T("course.done", done), kit.Detail))
	lines := []kit.View{kit.Pad(8, 2, head)}
	for _, l := range course.Lessons {
		lines = append(lines, kit.Grow(s.lesson(l, progress)))
	}
	return kit.Card(s.Pick(10, 6), kit.Column(2, append(lines, kit.Pad(8, 0, s.adviser.View(s.Shell)))...))
}

func (s *screen) lesson(l course.Lesson, progress course.Progress) kit.View {
	right := progress.Right(l)
	label := text.With{"Lesson": s.T.Lesson(l), "Done": s.T.Number(right), "All": s.T.Number(course.Goal)}
	control := kit.Control{
		ID: kit.ID("lesson-" + l), Label: s.T.T("course.label", label), Radius: 10, Press: func() { s.Lessons.Open(l) },
	}
	ground, disc, ink, aside := look.Clear, look.Raised, look.Muted, kit.View(kit.Canvas{})
	switch {
	case progress.Learned(l):
		disc, ink, aside = look.Exact, look.OnExact, kit.Align(1, 0.5, kit.Caption(s.T.T("course.learned"), kit.Small))
	case l == progress.Next():
		open := kit.Button{Words: s.T.T("course.start"), Style: kit.Primary, Compact: true, Press: control.Press}
		if right > 0 {
			open.Words = s.T.T("course.continue")
		}
		ground, disc, ink, aside = look.Active, look.Accent, look.OnAccent, kit.Limit(120, s.Pick(36, 30), open)
	}
	size := s.Pick(30, 26)
	number := kit.Canvas{W: size, Paint: func(p *kit.Painter, r kit.Rect) {
		p.Fill(r.Center(size, size), size, disc)
		p.Glyphs(r, s.T.Number(l.Number()), kit.Detail, true, ink)
	}}
	name := kit.Column(s.Pick(4, 2),
		kit.Head(s.T.LessonName(l), s.Pick(kit.Body, kit.Detail)),
		parts.Bar(float32(right)/course.Goal, s.Pick(8, 6), look.Accent),
	)
	line := kit.Row(10, number, kit.Grow(kit.Align(0, 0.5, kit.Wide(name))), kit.Sized(s.Pick(112, 96), 0, aside))
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: ground, Radius: 10, PadX: 8}
		if hover {
			box.Stroke = look.Accent
		}
		box.Child = line
		return box
	})
}
