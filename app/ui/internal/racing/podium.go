package racing

import (
	"strings"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// standings shows everyone's points, and what the round has added.
func (w wall) standings() kit.View {
	all, gained := w.o.Standings, map[lobby.Name]int{}
	for _, r := range w.o.Runners {
		gained[r.Name] = r.Gained
	}
	return w.grid(len(all), 1, func(i int, cell kit.Rect) kit.View {
		font := w.font(cell)
		var gain kit.View
		if n := gained[all[i].Name]; cell.W > 400*w.u {
			points := kit.Text{Words: "+" + w.T.Number(n), Font: font * 0.85, Color: look.Bull, OneLine: true, Align: 1}
			gain = kit.Sized(font*2.4, 0, kit.Layers(kit.When(n > 0, points)))
		}
		return w.cell(look.Panel, cell, kit.Grow(w.standing(all[i], font, true)), gain)
	})
}

func (w wall) podium() kit.View {
	all := w.o.Standings
	var steps [3]kit.View
	for i, at := range []int{1, 0, 2} {
		steps[at] = kit.Canvas{}
		if i < len(all) && all[i].Points > 0 {
			steps[at] = w.step(all[i])
		}
	}
	facts := w.T.N("race.players", len(all)) + text.Dot + strings.Join(w.T.Rules(w.o.Terms.Rules), text.Dot)
	head := w.head(w.T.Winners(race.Winners(all)), facts, nil)
	var lines []kit.View
	for _, s := range all[:min(len(all), 12)] {
		lines = append(lines, w.standing(s, 23*w.u, false))
	}
	table := kit.Sized(380*w.u, 0, kit.Align(0, 1, kit.Wide(w.panel(kit.Column(10*w.u, lines...)))))
	body := kit.Row(32*w.u, kit.Grow(kit.Even(12*w.u, steps[:]...)), kit.When(lines != nil, table))
	return kit.Layers(kit.Column(6*w.u, head, kit.Grow(body)), parts.Confetti(w.ended))
}

// step draws a player on the podium. Equal places are equally high.
func (w wall) step(s race.Standing) kit.View {
	fill, ink := look.Raised, look.Text
	if s.Place == 1 {
		fill, ink = look.Present, look.OnPresent
	}
	block := kit.Box{Fill: fill, Radius: 12, PadY: 10 * w.u, Child: kit.Column(0,
		kit.Head(w.T.Number(s.Place), 72*w.u).In(ink).Centered(),
		kit.Head(w.T.N("race.points", s.Points), 26*w.u).In(ink).Centered(),
	)}
	name, height := w.named(s.Name, 32*w.u).Centered(), (440-85*float32(s.Place))*w.u
	return kit.Column(8*w.u, kit.Spring, avatar(s.Name, 88*w.u), name, kit.Sized(0, height, block))
}
