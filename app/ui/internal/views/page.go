package views

import (
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Page lays out a screen that has a title.
func Page(s *shell.Shell, title string, subtitle, body kit.View) kit.View {
	head := kit.Column(0, kit.Head(title, s.Pick(kit.Title, kit.NarrowTitle)), subtitle)
	return kit.Column(s.Pick(14, 8), head, kit.Grow(body))
}

// Subhead is the line under a page's title.
func Subhead(s *shell.Shell, id text.ID) kit.View {
	return kit.Sized(0, 26, kit.Caption(s.T.T(id), kit.Detail))
}

// Tabbed lays out a screen with tabs beside its title, and a body that scrolls.
func Tabbed(s *shell.Shell, title text.ID, tabs kit.View, id kit.ID, body kit.View) kit.View {
	return kit.Column(s.Pick(16, 10),
		kit.Row(16, kit.Grow(kit.Head(s.T.T(title), s.Pick(kit.Title, kit.NarrowTitle))), kit.Align(0, 0.5, tabs)),
		kit.Grow(kit.Scroll{ID: id, Child: kit.Column(0, body)}),
	)
}

// Back is the arrow at the start of a screen's head.
func Back(s *shell.Shell, words text.ID, press func()) kit.View {
	arrow := kit.Button{ID: "back", Words: s.T.T(words), Icon: look.IconBack, IconOnly: true, Press: press}
	return kit.Align(0, 0.5, arrow)
}

// NothingYet is the card of an empty list.
func NothingYet(s *shell.Shell, icon look.Icon, words text.ID) kit.View {
	why := kit.Text{Words: s.T.T(words), Color: look.Muted}.Centered()
	return kit.Card(36, kit.Column(12, kit.Icon(icon, look.Link, 40), why))
}

// Heading is a page's title over some facts, with more views at its side.
func Heading(s *shell.Shell, title string, facts kit.Text, aside ...kit.View) kit.View {
	facts.Font, facts.Color, facts.OneLine = s.Pick(kit.Detail, kit.Small), look.Muted, true
	name := kit.Head(title, s.Pick(kit.Title, kit.NarrowTitle)).Clipped()
	return kit.Row(12, append([]kit.View{kit.Grow(kit.Column(0, name, kit.Sized(0, 22, facts)))}, aside...)...)
}

// Link is a button that looks like words.
func Link(s *shell.Shell, id kit.ID, words text.ID, press func()) kit.Button {
	return kit.Button{ID: id, Words: s.T.T(words), Style: kit.Link, Press: press}
}

// OpenOver shows a view over the present screen, to which Escape leads back. view is given the button
// that does the same.
func OpenOver(s *shell.Shell, view func(back kit.View) kit.View) {
	s.Visit(s.Page(), &overlay{shell: s, view: view, Escapes: shell.Escapes{Back: s.WayBack()}})
}

type overlay struct {
	shell.Escapes
	shell *shell.Shell
	view  func(back kit.View) kit.View
}

func (o *overlay) View() kit.View { return o.view(Back(o.shell, "review.back", o.Back)) }
