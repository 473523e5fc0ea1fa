package views

import (
	"math"
	"slices"
	"strings"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// Placed is a line of the standings of a race or a tournament.
type Placed struct {
	Name   lobby.Name
	Place  int
	Points int
	Figure string // that parts equal points, if the event has one
}

// Line draws it.
func (p Placed) Line(s *shell.Shell, font float32, bold bool) kit.View {
	place, name := kit.Head(s.T.Number(p.Place), font).In(look.Muted), Named(s, p.Name, font)
	if p.Place == 1 && p.Points > 0 {
		place.Color = look.Cow
	}
	name.Bold = bold
	figure := kit.Text{Words: p.Figure, Font: font * 0.62, Color: look.Muted, Align: 1, OneLine: true}
	return kit.Row(font*0.3, kit.Sized(font*1.8, 0, place), kit.Grow(name), kit.Head(s.T.Number(p.Points), font),
		kit.When(p.Figure != "", kit.Sized(font*1.25, 0, figure)),
	)
}

// Leaders lists some standings, with one player's in bold. It is nil if there are none.
func Leaders(s *shell.Shell, standings []Placed, me lobby.Name) kit.View {
	if len(standings) == 0 {
		return nil
	}
	lines := []kit.View{kit.Head(s.T.T("race.standings"), kit.Detail).In(look.Muted)}
	for _, p := range standings {
		lines = append(lines, p.Line(s, kit.Body, p.Name == me))
	}
	return kit.Card(14, kit.Column(6, lines...))
}

// Podium shows the first three places beside the top of the table.
func (w Wall) Podium(head kit.View, all []Placed, ended time.Time) kit.View {
	const mostListed = 12
	if len(all) > 0 && all[0].Points == 0 { // or everyone would be first
		all = nil
	}
	var steps []kit.View
	for _, place := range []int{2, 1, 3} {
		elsewhere := func(p Placed) bool { return p.Place != place || p.Points == 0 }
		if equals := slices.DeleteFunc(slices.Clone(all), elsewhere); len(equals) > 0 {
			steps = append(steps, w.step(equals))
		}
	}
	var lines []kit.View
	font := min(30, 290/float32(min(len(all), mostListed))) * w.U
	for _, p := range all[:min(len(all), mostListed)] {
		p.Name = w.Label(p.Name)
		lines = append(lines, p.Line(w.shell, font, false))
	}
	table := kit.Sized(380*w.U, 0, kit.Align(0, 1, kit.Wide(w.Panel(kit.Column(font*0.4, lines...)))))
	stand := kit.Layers(kit.When(steps != nil, kit.Even(12*w.U, steps...)))
	body := kit.Row(32*w.U, kit.Grow(stand), kit.When(lines != nil, table))
	return kit.Layers(kit.Column(6*w.U, head, kit.Grow(body)), parts.Confetti(ended))
}

// step draws everyone who shares a place on the podium.
func (w Wall) step(equals []Placed) kit.View {
	t, first, fill, ink := w.shell.T, equals[0], look.Raised, look.Text
	if first.Place == 1 {
		fill, ink = look.Present, look.OnPresent
	}
	block := kit.Box{Fill: fill, Radius: 12, PadY: 6 * w.U, Child: kit.Column(0,
		kit.Head(t.Number(first.Place), 64*w.U).In(ink).Centered(),
		kit.Head(t.N("race.points", first.Points), 26*w.U).In(ink).Centered(),
	)}
	var names []string
	for _, p := range equals {
		names = append(names, t.Player(w.Label(p.Name)))
	}
	who := kit.Fit(func(r kit.Rect) kit.View {
		if len(equals) == 1 {
			name := Named(w.shell, w.Label(first.Name), 32*w.U).Centered()
			return kit.Column(8*w.U, kit.Spring, Face(first.Name, 88*w.U), name)
		}
		all := kit.Text{Words: strings.Join(names, text.Dot), Font: 32 * w.U, Bold: true, Foreign: true}.Centered()
		tooWide := func(name string) bool { return kit.Head(name, all.Font).Size(math.MaxFloat32).Width > r.W }
		all.Between = text.Dot
		for all.Font > 6*w.U && (all.Size(r.W).Height > r.H || slices.ContainsFunc(names, tooWide)) {
			all.Font -= w.U
		}
		return kit.Align(0.5, 1, kit.Wide(all))
	})
	return kit.Column(8*w.U, kit.Grow(who), kit.Sized(0, (380-75*float32(first.Place))*w.U, block))
}
