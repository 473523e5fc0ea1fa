package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// An EventArea is what the pages of races and of tournaments are both handed.
type EventArea struct {
	*shell.Shell
	Now      *play.Snapshot
	Refresh  func() // brings Now up to date
	Entrance *Entrance
	Review   func(store.Game)
	Connect  func()          // goes on the network
	Tabs     func() kit.View // of the Events page
}

// Settle shows the effect of a move at once, and its error if any.
func (a EventArea) Settle(err error) {
	a.Refresh()
	a.Report(err)
}

// JoinThen asks for a seat, and then opens its page unless the player has gone elsewhere meanwhile.
func (a EventArea) JoinThen(enter func() error, open func()) {
	from := a.Screen()
	a.Move(enter, func(err error) {
		a.Settle(err)
		if err == nil && a.Screen() == from {
			open()
		}
	})
}

// ClearScreen closes a projector that covers the one screen, which an organiser who plays too now needs.
func (a EventArea) ClearScreen() {
	if a.Covered() {
		a.StopProjecting()
		a.Explain(a.T.T("race.one_screen"))
	}
}

// News is the card that tells a player who waits how their event is going.
type News struct {
	Headline, Detail string
	ShownAs          lobby.Name // if the room knows them by another name than their own
	CutOff           bool
	Fill, Stroke     look.Role
}

// View returns the card, with some views at its side.
func (n News) View(s *shell.Shell, aside ...kit.View) kit.View {
	words := kit.Column(2,
		kit.Text{Words: n.Headline, Font: s.Pick(kit.Figure, kit.Large), Bold: true},
		kit.When(n.Detail != "", kit.Text{Words: n.Detail}),
		kit.When(n.ShownAs != "", kit.Note(s.T.T("race.shown_as", text.With{"Name": s.T.Player(n.ShownAs)}))),
		kit.When(n.CutOff, Reconnecting(s)),
	)
	return kit.Box{
		Fill: cmp.Or(n.Fill, look.Panel), Stroke: n.Stroke, Radius: 14, PadX: s.Pick(24, 14), PadY: s.Pick(16, 10),
		Child: kit.Row(12, append([]kit.View{kit.Grow(words)}, aside...)...),
	}
}

// Reconnecting says that the organiser does not answer.
func Reconnecting(s *shell.Shell) kit.Text {
	return kit.Text{Words: s.T.T("race.reconnecting"), Color: look.Danger, Bold: true}
}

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
	return kit.Redrawn{View: cards(false), Paint: func(p *kit.Painter, r kit.Rect) {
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

// Workbook returns the name of a spreadsheet's file.
func Workbook(title, otherwise string, date time.Time) string {
	unsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	stem := cmp.Or(strings.Join(strings.FieldsFunc(title, unsafe), "-"), otherwise)
	return "bullpen-" + stem + "-" + date.Local().Format("2006-01-02-1504") + ".xlsx"
}
