package racing

import (
	"context"
	"errors"
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/internal/fresh"
	"bullpen/app/marks"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// Classes keeps them. Each of its methods waits for the disk.
type Classes interface {
	Classes() ([]store.Class, error)
	Lessons(race.ClassID) (store.Class, []store.Game, error)
	SaveClass(race.Class, ...store.GameID) error
	RenamePupil(id race.ClassID, old, name lobby.Name) error
	DeleteClass(race.ClassID) error
}

// classes returns them as they were last read. They are read again after each change.
func (a *Area) classes() []store.Class {
	classes, _ := a.listed.Get(a.Shell, a.edits, func(context.Context) []store.Class {
		classes, err := a.Register.Classes()
		a.Later(func() { a.Report(err) })
		return classes
	})
	return classes
}

// changeClass saves a change, and then calls a function unless that has failed.
func (a *Area) changeClass(change func() error, then func()) {
	a.Move(change, func(err error) {
		a.edits++
		a.Report(err)
		if err == nil {
			then()
		}
	})
}

// class returns the one for which the next race is to be, or the zero one.
func (a *Area) class() race.Class {
	for _, c := range a.classes() {
		if c.ID == a.Settings().Class {
			return c.Class
		}
	}
	return race.Class{}
}

func (a *Area) chooseClass(id race.ClassID) { a.Set(func(set *store.Settings) { set.Class = id }) }

// classList chooses whom the next race is for.
func (a *Area) classList() kit.View {
	add := kit.Button{
		ID: "new-class", Words: a.T.T("class.new"), Icon: look.IconPlus, Compact: true,
		Press: func() { a.editClass(race.Class{}) },
	}
	lines := []kit.View{kit.Row(8, kit.Grow(kit.Align(0, 0.5, kit.Head(a.T.T("class.title"), kit.Subheading))), add)}
	for _, c := range a.classes() {
		open := kit.Button{
			ID: kit.ID("marks." + c.ID), Words: a.T.T("sheet.marks"), Compact: true,
			Press: func() { a.openClass(c.ID) },
		}
		choice := a.classChoice(c.ID, a.T.Player(c.Name), a.T.N("class.pupils", len(c.Pupils)))
		lines = append(lines, kit.Row(6, kit.Grow(choice), kit.Align(1, 0.5, open)))
	}
	if len(lines) == 1 {
		lines = append(lines, kit.Text{Words: a.T.T("class.about"), Font: kit.Detail, Color: look.Muted})
	} else {
		lines = append(lines, a.classChoice("", a.T.T("class.none"), a.T.T("class.none_note")))
	}
	return kit.Card(a.Pick(14, 10), kit.Column(6, lines...))
}

func (a *Area) classChoice(id race.ClassID, name, note string) kit.View {
	chosen, label := a.class().ID == id, name+": "+a.T.T("settings.off")
	if chosen {
		label = name + ": " + a.T.T("settings.on")
	}
	control := kit.Control{ID: kit.ID("class." + id), Label: label, Radius: 8, Press: func() { a.chooseClass(id) }}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Clear, Radius: 8, PadX: 8, PadY: 3}
		tick := kit.View(kit.Canvas{W: 18, Paint: func(p *kit.Painter, r kit.Rect) {
			p.Shape(r.Center(16, 16), 8, look.Clear, look.Line)
		}})
		if chosen {
			box.Fill, tick = look.Active, kit.Icon(look.IconCheck, look.Link, 18)
		} else if hover {
			box.Fill = look.Raised
		}
		title := kit.Text{Words: name, Bold: true, OneLine: true, Foreign: true}
		box.Child = kit.Row(8, tick, kit.Grow(kit.Column(0, title, kit.Caption(note, kit.Fine))))
		return box
	})
}

// A classForm is a class as it is being typed.
type classForm struct {
	*Area

	name, list *kit.Field
	before     []lobby.Name // the list as it was
	read       string       // the list as it was last read
	pupils     []lobby.Name
	refusal    error
	tried      bool // to be saved
}

// editClass lets the organiser type a class, or change one. It gains the lessons that are given.
func (a *Area) editClass(c race.Class, lessons ...store.GameID) {
	var lines strings.Builder
	for _, pupil := range c.Pupils {
		lines.WriteString(string(pupil) + "\n")
	}
	f, title := &classForm{Area: a, before: c.Pupils, refusal: marks.ErrNoPupils}, text.ID("class.edit")
	if c.ID == "" {
		c.ID, title = race.ClassID(fresh.Hash().String()[:16]), "class.new"
	}
	save := func() {
		f.update()
		c.Name, c.Pupils, f.tried = lobby.CleanName(f.name.Text()), f.pupils, true
		if c.Name != "" && f.refusal == nil {
			a.changeClass(func() error { return a.Register.SaveClass(c, lessons...) }, func() {
				a.Dismiss()
				a.chooseClass(c.ID)
			})
		}
	}
	f.name = kit.NewField("class-name", string(c.Name), func() { f.list.Focus() }).Live().Focus()
	f.list = kit.NewLines("class-list", lines.String(), a.Pick(190, 110)).Live()
	a.Show(&shell.Dialog{Title: title, Body: f.view, Confirm: "dialog.save", Style: kit.Primary, Act: save})
}

func (f *classForm) update() {
	if list := f.list.Text(); list != f.read {
		f.read = list
		f.pupils, f.refusal = marks.ReadList(list)
	}
}

func (f *classForm) view() kit.View {
	f.update()
	var names []string
	for _, pupil := range f.pupils {
		names = append(names, f.T.Player(pupil))
	}
	note := kit.Note(f.T.N("class.pupils", len(names)) + ": " + strings.Join(names, text.Dot))
	note.Foreign = true
	switch {
	case f.tried && lobby.CleanName(f.name.Text()) == "":
		note = kit.Note(f.T.T("class.no_name")).In(look.Danger)
	case f.refusal != nil && (f.tried || errors.Is(f.refusal, marks.ErrManyPupils)):
		note = kit.Note(explain.Error(f.T, f.refusal)).In(look.Danger)
	case f.refusal != nil:
		note = kit.Note(f.T.T("class.list_note"))
	}
	return kit.Column(8,
		views.Labelled(f.Shell, "class.name", f.name), views.Labelled(f.Shell, "class.list", f.list), f.caveat(), note,
	)
}

// caveat says what saving would do that the organiser may not expect. It is nil if there is nothing.
func (f *classForm) caveat() kit.View {
	isGone := func(name lobby.Name) bool { return !slices.Contains(f.pupils, name) }
	isFull := func(name lobby.Name) bool { return name.Len() >= lobby.MaxName && !slices.Contains(f.before, name) }
	switch {
	case slices.ContainsFunc(f.before, isGone):
		return kit.Note(f.T.T("class.marks_stay")).In(look.Link)
	case slices.ContainsFunc(f.pupils, isFull):
		return kit.Note(f.T.N("class.cut", lobby.MaxName)).In(look.Link)
	}
	return nil
}

// keepClass makes a class of a race's players, with that race as its first lesson.
func (a *Area) keepClass(g store.Game) {
	var c race.Class
	for _, s := range g.Race.Standings {
		if s.Name != g.Race.Me {
			c.Pupils = append(c.Pupils, s.Name)
		}
	}
	slices.Sort(c.Pupils)
	a.editClass(c, g.ID)
}
