package racing

import (
	"context"
	"io"
	"strconv"

	"bullpen/app/explain"
	"bullpen/app/internal/sheet"
	"bullpen/app/marks"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A markbook is a class's page: each pupil over the lessons.
type markbook struct {
	*Area

	id      race.ClassID
	reading views.Slow[int, reading]
	earlier int // how many of the latest lessons are out of view
}

type reading struct {
	class store.Class
	book  marks.Book
	err   error
}

func (a *Area) openClass(id race.ClassID) { views.OpenOver(a.Shell, (&markbook{Area: a, id: id}).view) }

func (s *markbook) view(back kit.View) kit.View {
	r, _ := s.reading.Get(s.Shell, s.edits, func(context.Context) reading {
		class, races, err := s.Register.Lessons(s.id)
		return reading{class: class, book: marks.Of(class.Pupils, races...), err: err}
	})
	switch {
	case r.err != nil:
		return kit.Column(12, kit.Row(0, back), views.Alarm(explain.Error(s.T, r.err)))
	case r.class.ID == "": // it is being read
		return kit.Column(0, kit.Row(0, back))
	}
	facts := s.T.N("class.pupils", len(r.class.Pupils)) + text.Dot + s.T.N("class.lessons", len(r.book.Lessons))
	title := kit.Column(0, s.named(r.class.Name, s.Pick(kit.Title, kit.NarrowTitle)), kit.Caption(facts, kit.Small))
	edit := kit.Button{ID: "edit", Words: s.T.T("class.edit"), Press: func() { s.editClass(r.class.Class) }}
	save := s.saveButton(r.class.Name, r.book)
	if len(r.book.Lessons) == 0 {
		save.Press = nil
	}
	remove := s.link("delete", "class.delete", func() { s.askToDelete(r) })
	note := text.ID("class.legend")
	if len(r.book.Lessons) == 0 {
		note = "class.no_lessons"
	}
	return kit.Column(s.Pick(10, 6),
		kit.Row(12, back, kit.Grow(title)), kit.Note(s.T.T(note)),
		kit.Grow(kit.Fit(func(room kit.Rect) kit.View { return s.table(r.book, room.W) })),
		kit.Sized(0, 40, kit.Row(8, save, edit, kit.Spring, remove)),
	)
}

// The widths of the table's columns.
const nameColumn, lessonColumn, totalColumn = 190, 92, 84

// table shows the latest lessons that fit, or those before them.
func (s *markbook) table(book marks.Book, width float32) kit.View {
	fit := max(1, int((width-nameColumn-totalColumn-30)/lessonColumn))
	s.earlier = max(0, min(s.earlier, len(book.Lessons)-fit))
	to := len(book.Lessons) - s.earlier
	from := max(0, to-fit)
	names := min(2*nameColumn, width-30-totalColumn-lessonColumn*float32(to-from))
	arrow := func(id kit.ID, icon look.Icon, words text.ID, by int, enabled bool) kit.View {
		b := kit.Button{ID: id, Words: s.T.T(words), Icon: icon, IconOnly: true, Idle: !enabled}
		b.Press = func() { s.earlier += by }
		return kit.When(len(book.Lessons) > fit, kit.Sized(32, 0, b))
	}
	head := []kit.View{kit.Sized(names, 0, kit.Row(4, kit.Spring,
		arrow("earlier", look.IconBack, "class.earlier", fit, from > 0),
		arrow("later", look.IconNext, "class.later", -fit, s.earlier > 0),
	))}
	for i, g := range book.Lessons[from:to] {
		day := func(g store.Game) string { return s.T.ShortDate(g.Started.Local()) }
		when, sameDay := day(g), 0
		for _, earlier := range book.Lessons[:from+i+1] {
			if day(earlier) == when && earlier.Started.Year() == g.Started.Year() {
				sameDay++
			}
		}
		if sameDay > 1 {
			when += " (" + s.T.Number(sameDay) + ")"
		}
		head = append(head, kit.Sized(lessonColumn, 0, kit.Button{
			ID: kit.ID("lesson." + strconv.Itoa(from+i)), Words: when, Style: kit.Link,
			Compact: true, Press: func() { s.OpenResults(g) },
		}))
	}
	total := kit.Text{Words: s.T.T("class.total"), Font: kit.Small, Bold: true, OneLine: true}.Centered()
	head = append(head, kit.Sized(totalColumn, 0, total))
	rows := kit.List(len(book.Rows), 40, 2, func(i int) kit.View { return s.pupil(i, book.Rows[i], names, from, to) })
	return kit.Column(2,
		kit.Sized(0, 30, kit.Pad(8, 0, kit.Row(0, head...))), kit.Grow(kit.Scroll{ID: "pupils", Child: rows}),
	)
}

func (s *markbook) pupil(i int, row marks.Row, names float32, from, to int) kit.View {
	key := seats.Key(strconv.Itoa(i))
	rename := s.roster.IconButton("rename", key, row.Name, look.IconEdit, "race.rename_named", func() {
		views.AskName(s.Shell, "race.rename", "class.rename_prompt", row.Name, func(name lobby.Name) {
			s.changeClass(func() error { return s.Register.RenamePupil(s.id, row.Name, name) }, func() {})
		})
	})
	unlisted := kit.Caption(s.T.T("class.unlisted"), kit.Tiny)
	name := kit.Column(0, s.named(row.Name, kit.Detail), kit.When(!row.Listed, unlisted))
	cells := []kit.View{kit.Sized(names, 0, kit.Row(4, rename, kit.Grow(kit.Align(0, 0.5, kit.Wide(name)))))}
	for _, mark := range row.Lessons[from:to] {
		cells = append(cells, kit.Sized(lessonColumn, 0, s.mark(mark)))
	}
	cells = append(cells, kit.Sized(totalColumn, 0, s.mark(row.Total)))
	return kit.Box{Fill: look.Panel, Radius: 8, PadX: 8, Child: kit.Row(0, cells...)}
}

// mark is the points, over how many rounds were cracked of those played.
func (s *markbook) mark(m marks.Mark) kit.View {
	if m.Played == 0 {
		return kit.Text{Words: "–", Color: look.Muted, OneLine: true}.Centered()
	}
	cracked := kit.Caption(s.T.Number(m.Cracked)+" / "+s.T.Number(m.Played), kit.Tiny).Centered()
	if m.Helped {
		cracked.Words += " *"
	}
	return kit.Align(0.5, 0.5, kit.Wide(kit.Column(0, kit.Head(s.T.Number(m.Points), kit.Detail).Centered(), cracked)))
}

func (s *markbook) askToDelete(r reading) {
	body := func() kit.View {
		return kit.Text{Words: s.T.T("class.delete_body", text.With{"Name": s.T.Player(r.class.Name)}), Foreign: true}
	}
	question := shell.Dialog{Title: "class.delete", Body: body, Confirm: "class.delete"}
	s.Warn(question, func() {
		s.changeClass(func() error { return s.Register.DeleteClass(s.id) }, s.Open)
	})
}

// saveButton saves marks as a workbook, in a file that is named for a class if there is one.
func (a *Area) saveButton(class lobby.Name, book marks.Book) kit.Button {
	save := func() {
		ctx, t := a.Context(), a.T
		name := views.Workbook(string(class), "race", book.Lessons[len(book.Lessons)-1].Started)
		a.SaveFile("race.save_marks", name, func(w io.Writer) error {
			a.Later(func() { a.Explain(a.T.T("race.grading")) })
			return sheet.WriteBook(ctx, w, t, book)
		})
	}
	return kit.Button{ID: "save", Words: a.T.T("race.save_marks"), Icon: look.IconFile, Press: save}
}
