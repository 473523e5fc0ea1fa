package ui

import (
	"strconv"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// page lays out a screen that has a title.
func (w *window) page(title string, subtitle, body kit.View) kit.View {
	return kit.Column(w.pick(14, 8), kit.Column(0, kit.Head(title, w.pick(kit.Title, 22)), subtitle), kit.Grow(body))
}

func (w *window) subhead(id text.ID) kit.View {
	return kit.Sized(0, 26, kit.Text{Words: w.t.T(id), Font: 14, Color: look.Muted, OneLine: true})
}

// tabbed lays out a screen with tabs beside its title, and a body that scrolls.
func (w *window) tabbed(title text.ID, tabs kit.View, id kit.ID, body kit.View) kit.View {
	return kit.Column(w.pick(16, 10),
		kit.Row(16, kit.Grow(kit.Head(w.t.T(title), w.pick(kit.Title, 22))), kit.Align(0, 0.5, tabs)),
		kit.Grow(kit.Scroll{ID: id, Child: kit.Column(0, body)}),
	)
}

func (w *window) nothingYet(icon look.Icon, words text.ID) kit.View {
	return kit.Card(36, kit.Column(12, kit.Icon(icon, look.Link, 40), kit.Text{Words: w.t.T(words), Color: look.Muted}.Centered()))
}

func (w *window) labelled(label text.ID, control kit.View) kit.View {
	return kit.Column(3, kit.Note(w.t.T(label)), control)
}

// either is a choice between two options, each with its words.
func either[T comparable](w *window, id kit.ID, chosen T, choose func(T), a T, aWords text.ID, b T, bWords text.ID) kit.Choice[T] {
	words := func(option T) string { return w.t.T(map[T]text.ID{a: aWords, b: bWords}[option]) }
	return kit.Choice[T]{ID: id, Options: []T{a, b}, Words: words, Chosen: chosen, Choose: choose}
}

// kindForm chooses the kind of code.
func (w *window) kindForm(rules board.Rules, choose func(board.Rules)) (digits, repeats kit.View) {
	digits = kit.Choice[int]{
		ID: "digits", Options: []int{board.MinDigits, board.MaxDigits}, Words: strconv.Itoa, Chosen: rules.Digits,
		Choose: func(n int) { rules.Digits = n; choose(rules) },
	}
	repeats = either(w, "repeats", rules.Repeats, func(on bool) { rules.Repeats = on; choose(rules) }, false, "rules.different", true, "host.allowed")
	return w.labelled("host.digits", digits), w.labelled("host.repeats", repeats)
}

// setting is a line of a form: what it is, and its control.
func (w *window) setting(label, hint text.ID, control kit.View) kit.View {
	words := []kit.View{kit.Text{Words: w.t.T(label), Bold: true}}
	if hint != "" {
		words = append(words, kit.Note(w.t.T(hint)))
	}
	return kit.Row(14, kit.Grow(kit.Align(0, 0.5, kit.Column(0, words...))), kit.Align(1, 0.5, control))
}

// stepper is a setting that goes a step down or up.
func (w *window) stepper(label, hint text.ID, value string, step func(by int)) kit.View {
	button := func(icon look.Icon, words text.ID, by int) kit.View {
		return kit.Button{ID: kit.ID(string(label) + "." + string(icon)), Icon: icon, IconOnly: true, Words: w.t.T(label) + ": " + w.t.T(words), Press: func() { step(by) }}
	}
	return w.setting(label, hint, kit.Row(4,
		button(look.IconMinus, "host.less", -1), kit.Sized(104, 0, kit.Head(value, 16).Centered()), button(look.IconPlus, "host.more", 1),
	))
}
