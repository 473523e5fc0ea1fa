package review

import (
	"fmt"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// foldAfter is how many of a row's steps are shown before the player asks for the rest.
const foldAfter = 2

func skillColor(skill int) look.Role {
	switch {
	case skill < 60:
		return look.Danger
	case skill < solver.Good:
		return look.Cow
	}
	return look.Bull
}

func (s *screen) verdictCard(a analysis) kit.View {
	v, marked := s.verdict()
	if !marked {
		return kit.Card(14, kit.Column(6, kit.Note(s.T.T("review.unmarked")), s.par(a)))
	}
	figure := func(label text.ID, value int, role look.Role) kit.View {
		number := kit.Head(s.T.Number(value), s.Pick(kit.BigFigure, kit.Headline)).In(role)
		return kit.Row(6, number, kit.Align(0, 0.5, kit.Note(s.T.T(label))))
	}
	words := s.T.Turn(v.Turn, v.Row, a.grades[v.Row].Guess).Words
	control := kit.Control{ID: "verdict", Label: words, Radius: 4, Press: s.turnToVerdict}
	turn := kit.Pressable(control, func(hover bool) kit.View {
		if hover {
			return kit.Text{Words: words, Font: kit.Detail}
		}
		return kit.Text{Words: words, Font: kit.Detail, Color: look.Link}
	})
	figures := kit.Row(24,
		figure("review.skill", v.Skill, skillColor(v.Skill)),
		figure("review.luck", v.Luck, look.Text),
		kit.Spring,
	)
	return kit.Card(s.Pick(14, 10), kit.Column(s.Pick(6, 2), figures, turn, s.par(a)))
}

func (s *screen) par(a analysis) kit.View {
	if a.par == nil {
		return nil
	}
	return kit.Note(s.T.Par(a.par))
}

// grade is all that is said of one guess.
func (s *screen) grade(a analysis, i int) kit.View {
	g := a.grades[i]
	meter := func(label text.ID, value int, role look.Role) kit.View {
		return kit.Row(4, kit.Note(s.T.T(label)), kit.Head(s.T.Number(value), kit.Body).In(role))
	}
	title := kit.Head(s.T.Number(i+1)+".  "+string(g.Guess), kit.Subheading)
	control := kit.Control{
		ID: kit.ID(fmt.Sprint("guess.", i)), Label: title.Words, Radius: 4, Press: func() { s.lamp.Lit = []int{i} },
		Arrow: func(dx, dy int) { s.turnBy(i + dx + dy - s.at) },
	}
	items := []kit.View{
		kit.Row(12,
			kit.Grow(kit.Pressable(control, func(bool) kit.View { return title })),
			meter("review.skill", g.Skill, skillColor(g.Skill)),
			meter("review.luck", g.Luck, look.Text),
		),
		parts.Removal(s.T, g.Row, g.Before, g.After, kit.Small),
	}
	judgement := s.T.Judgement(s.sides()[s.side][:i], g)
	items = append(items, s.lamp.Remarks(kit.ID(fmt.Sprint("remark.", i)), kit.Detail, judgement)...)
	items = append(items, s.miss(a.missed[i], i, g.Guess))
	items = append(items, kit.When(g.Better(), s.outlooks(g)))
	items = append(items, s.steps(a, i)...)
	if g.Remaining != nil {
		items = append(items, s.lamp.Remark("", kit.Detail, text.Remark{Words: s.T.Remaining(g.Remaining)}))
	}
	retry := kit.Button{
		ID: kit.ID(fmt.Sprint("retry.", i)), Words: s.T.T("review.retry"), Icon: look.IconUndo, Style: kit.Link,
		Press: func() { s.Retry(s.game.Rules, s.sides()[s.side][:i]) },
	}
	return kit.Column(6, append(items, kit.Align(1, 0, retry))...)
}

// miss names the lesson that would have mended a row's guess, and any step that rules the guess out.
func (s *screen) miss(m course.Miss, row int, guess board.Code) kit.View {
	if m.Lesson == "" {
		return nil
	}
	link := s.Teacher.Link(s.Shell, kit.ID(fmt.Sprint("missed.", row)), m.Lesson)
	lines := []kit.View{kit.Note(s.T.T("course.would_help")), link}
	if m.Step != nil && m.Step.Kind != reason.Marks { // the judgement has quoted the mark already
		step := s.T.Step(*m.Step)[0]
		step.Words += " " + s.T.T("misfit.mark", text.With{"Number": string(guess)})
		lines = append(lines, s.lamp.Remark(kit.ID(fmt.Sprint("overlooked.", row)), kit.Small, step))
	}
	return kit.Box{Fill: look.Well, Radius: 8, PadX: 10, PadY: 6, Child: kit.Column(0, lines...)}
}

func (s *screen) steps(a analysis, i int) []kit.View {
	steps, id := a.steps[i], kit.ID(fmt.Sprint("steps.", s.side, ".", i))
	if len(steps) <= foldAfter+1 {
		return s.lamp.Steps(s.Shell, id, kit.Detail, steps, s.Teacher)
	}
	toggle := func() { s.unfolded[id] = !s.unfolded[id] }
	more := kit.Button{ID: id, Words: s.T.T("review.fewer"), Style: kit.Link, Press: toggle}
	if !s.unfolded[id] {
		steps, more.Words = steps[:foldAfter], s.T.N("review.more", len(steps)-foldAfter)
	}
	return append(s.lamp.Steps(s.Shell, id, kit.Detail, steps, s.Teacher), kit.Pad(10, 0, kit.Align(0, 0, more)))
}

// outlooks sets the better guess beside the one played.
func (s *screen) outlooks(g solver.Grade) kit.View {
	cell := func(words string) kit.Text { return kit.Text{Words: words, Font: kit.Detail, Align: 1, OneLine: true} }
	line := func(label text.ID, best, mine kit.Text) kit.View {
		name := kit.View(kit.Canvas{})
		if label != "" {
			name = kit.Note(s.T.T(label))
		}
		return kit.Row(6, kit.Grow(name), kit.Sized(62, 0, best), kit.Sized(62, 0, mine))
	}
	head := func(code board.Code, role look.Role) kit.Text {
		c := cell(string(code))
		c.Bold, c.Color = true, role
		return c
	}
	caption := func(id text.ID) kit.Text {
		return kit.Text{Words: s.T.T(id), Font: kit.Tiny, Color: look.Muted, Align: 1, OneLine: true}
	}
	best, mine := g.BestOutlook, g.Outlook
	toGo := line("review.to_go", cell(s.T.Hundredths(best.Guesses)), cell(s.T.Hundredths(mine.Guesses)))
	return kit.Box{Fill: look.Well, Radius: 8, PadX: 10, PadY: 6, Child: kit.Column(1,
		line("", caption("review.better"), caption("review.played")),
		line("", head(g.Best.Guess, look.Bull), head(g.Guess, look.Text)),
		line("review.average", cell(s.T.Decimal(best.Average)), cell(s.T.Decimal(mine.Average))),
		line("review.worst", cell(s.T.Number(best.Worst)), cell(s.T.Number(mine.Worst))),
		kit.When(g.Exact, toGo),
	)}
}
