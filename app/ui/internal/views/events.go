package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/duel"
)

// EventsPage lays out the start of a race or a tournament: what can be joined, beside the form of a new one.
func EventsPage(s *shell.Shell, tabs kit.View, subtitle text.ID, side, form kit.View) kit.View {
	title := kit.Head(s.T.T("rail.events"), s.Pick(kit.Title, kit.NarrowTitle))
	head := kit.Column(0, kit.Row(16, kit.Grow(title), kit.Align(0, 0.5, tabs)), Subhead(s, subtitle))
	return kit.Column(s.Pick(14, 8), head, kit.Grow(kit.Row(s.Pick(20, 16),
		kit.Grow(kit.Scroll{ID: "events", Child: side}),
		kit.Sized(s.Pick(350, 316), 0, kit.Align(0, 0, kit.Wide(form))),
	)))
}

// An Event is a race or a tournament that a player nearby organises.
type Event struct {
	ID           duel.Hash
	Organiser    play.Peer
	Title, State string
	Terms        []string
	Label        string // reads it out
	Join         func()
}

// Nearby lists some. The latch keeps a click from landing on one that has only just come.
func Nearby(s *shell.Shell, latch *kit.Latch[string], events []Event) kit.View {
	var listed string
	for _, e := range events {
		listed += fmt.Sprint(e.ID)
	}
	cards := func(armed bool) kit.View {
		var cards []kit.View
		for _, e := range events {
			cards = append(cards, e.card(s, armed))
		}
		return kit.Column(8, cards...)
	}
	return redrawn{View: cards(false), draw: func(p *kit.Painter, r kit.Rect) {
		cards(latch.Armed(p, r, listed)).Draw(p, r)
	}}
}

func (e Event) card(s *shell.Shell, armed bool) kit.View {
	control := kit.Control{ID: kit.ID("enter." + e.Organiser.ID.String()), Label: e.Label, Radius: 12}
	if armed {
		control.Press = e.Join
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 12, Child: kit.Column(8,
			kit.Row(10, parts.Avatar(e.Organiser.ID, e.Organiser.Name, 32), kit.Grow(kit.Column(0,
				kit.Text{Words: e.Title, Bold: true}.Clipped(),
				kit.Text{Words: e.State, Font: kit.Small, Color: look.Link}.Clipped(),
			))),
			kit.Text{Words: strings.Join(e.Terms, text.Dot), Font: kit.Small, Color: look.Muted, Between: text.Dot},
			kit.Button{Words: s.T.T("lobby.join"), Style: kit.Primary, Compact: true, Press: control.Press},
		)}
		if hover {
			box.Stroke = look.Accent
		}
		return box
	})
}

// A redrawn view takes the room of one view, and draws as it likes.
type redrawn struct {
	kit.View
	draw func(*kit.Painter, kit.Rect)
}

func (v redrawn) Draw(p *kit.Painter, r kit.Rect) { v.draw(p, r) }

// Waking has a view drawn again after a span, unless that is 0.
func Waking(after time.Duration, v kit.View) kit.View {
	return redrawn{View: v, draw: func(p *kit.Painter, r kit.Rect) {
		if after > 0 {
			p.Wake(after)
		}
		v.Draw(p, r)
	}}
}

// Latched keeps a click from a button whose meaning has only just changed.
func Latched[T comparable](latch *kit.Latch[T], meaning T, b kit.Button) kit.View {
	return redrawn{View: b, draw: func(p *kit.Painter, r kit.Rect) {
		if !latch.Armed(p, r, meaning) && b.Press != nil {
			b.Press = func() {}
		}
		b.Draw(p, r)
	}}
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

// Warn asks a question before an act that cannot be undone.
func Warn(s *shell.Shell, question shell.Dialog, act func()) {
	question.Style = kit.Warning
	question.Act = func() {
		s.Dismiss()
		act()
	}
	s.Show(&question)
}

// ProjectorButton opens the projector, or closes it.
func ProjectorButton(s *shell.Shell, project func()) kit.Button {
	b := kit.Button{
		ID: "projector", Words: s.T.T("projector.open"), Icon: look.IconScreen, Style: kit.Outlined, Press: project,
	}
	if s.Projecting() {
		b.Style, b.Press, b.Words = kit.Plain, s.StopProjecting, s.T.T("projector.close")
	}
	return b
}

// Workbook returns the name of a spreadsheet's file.
func Workbook(title, otherwise string, date time.Time) string {
	unsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	stem := cmp.Or(strings.Join(strings.FieldsFunc(title, unsafe), "-"), otherwise)
	return "bullpen-" + stem + "-" + date.Local().Format("2006-01-02-1504") + ".xlsx"
}

// lonelyAfter is how long an event may stay empty before the organiser is told why it might be.
const lonelyAfter = 45 * time.Second

// Lonely says how players get in to an event that opened at some time, and after a while why they may not.
func (e *Entrance) Lonely(since time.Time, how text.ID) kit.View {
	if warning := e.NoNetwork(); warning != nil {
		return warning
	}
	if wait := lonelyAfter - time.Since(since); wait > 0 {
		return Waking(wait, NothingYet(e.Shell, look.IconSignal, how))
	}
	return kit.Card(16, kit.Column(10, kit.Head(e.T.T("race.lonely"), kit.Body), e.Trouble("listed")))
}

// A Sequel is what a duel's ending offers in place of a rematch.
type Sequel struct {
	Aside  kit.View // over the buttons
	Word   kit.Text // under the result
	Button kit.Button
}

// OpenOver shows an event's results over the present screen, to which Escape leads back. view is given the button
// that does the same.
func OpenOver(s *shell.Shell, view func(back kit.View) kit.View) {
	s.Visit(s.Page(), &overlay{shell: s, view: view, back: s.WayBack()})
}

type overlay struct {
	shell.Keyless
	shell *shell.Shell
	view  func(back kit.View) kit.View
	back  func()
}

func (o *overlay) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		o.back()
	}
}

func (o *overlay) View() kit.View { return o.view(Back(o.shell, "review.back", o.back)) }
