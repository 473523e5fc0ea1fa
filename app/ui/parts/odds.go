package parts

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// An Odd is one player's chance of winning, from 0 to 1, after a move of either.
type Odd struct {
	After  board.Row // empty at the start
	Chance float64
	Exact  bool
	// End is why the duel ended here, with no move. If it has no winner, the chance is as it was.
	End  board.Reason
	Void bool
}

// percent keeps 0 and 100 for what is certain.
func (o Odd) percent() int {
	percent := int(math.Round(100 * o.Chance))
	if o.Exact && (o.Chance == 0 || o.Chance == 1) {
		return percent
	}
	return max(1, min(percent, 99))
}

// Odds follow a duel from its start.
type Odds []Odd

// Ended adds the end of a duel that no move has decided, as one player has it.
func (o Odds) Ended(outcome board.Outcome, reason board.Reason) Odds {
	if len(o) == 0 || o.cracked() {
		return o
	}
	end := Odd{Exact: true, End: reason}
	switch outcome {
	case board.Win:
		end.Chance = 1
	case board.Void:
		end = Odd{Chance: o[len(o)-1].Chance, End: reason, Void: true}
	}
	return append(slices.Clip(o), end)
}

func (o Odds) cracked() bool {
	return len(o) > 0 && o[len(o)-1].After.Guess != "" && o[len(o)-1].After.Cracked()
}

// ink sets an end with no move apart from the moves.
func (o Odd) ink() look.Role {
	if o.End != "" {
		return look.Muted
	}
	return look.Link
}

// turn returns the move that did the most for the winner, or 0 if nobody has cracked a number.
func (o Odds) turn() (turn int) {
	if !o.cracked() {
		return 0
	}
	var most float64
	for i := 1; i < len(o); i++ {
		if gain := (o[i].Chance - o[i-1].Chance) * (2*o[len(o)-1].Chance - 1); gain > most {
			turn, most = i, gain
		}
	}
	return turn
}

// Chart draws the odds in the room that it is given. Beside the title it reads out the move under the pointer,
// or else the one that did the most for the winner, or else the last. The points of exact chances are filled.
func (o Odds) Chart(t *text.Catalog, title string) kit.View {
	return kit.Canvas{H: 110, Paint: func(p *kit.Painter, r kit.Rect) {
		const head, axis = 20, 38
		area := kit.Rect{X: r.X + axis, Y: r.Y + head + 6, W: r.W - axis - 6, H: r.H - head - 12}
		step := area.W / float32(max(1, len(o)-1))
		place := func(i int) fyne.Position {
			return fyne.NewPos(area.X+step*float32(i), area.Y+area.H*float32(1-o[i].Chance))
		}
		for level := range 3 {
			y := area.Y + area.H*float32(level)/2
			p.Fill(kit.Rect{X: area.X, Y: y, W: area.W, H: 1}, 0, look.Line)
			if level == 1 || area.H > 36 {
				scaleLabel(t.Percent(100-50*level), 0).Draw(p, kit.Rect{X: r.X, Y: y - 8, W: axis, H: 16})
			}
		}
		pointed := func(i int) bool { return p.Pointing(kit.Rect{X: place(i).X - step/2, Y: r.Y, W: step, H: r.H}) }
		marked, reading := o.marked(t, pointed)
		name, value := kit.Caption(title, kit.Small).Clipped(), kit.Caption(reading, kit.Small).In(look.Link)
		kit.Row(12, kit.Grow(name), value).Draw(p, kit.Rect{X: r.X, Y: r.Y, W: r.W, H: head})
		var spoken []string
		for i := range o {
			if i > 0 {
				p.Line(place(i-1), place(i), 2, o[i].ink())
			}
			spoken = append(spoken, t.Percent(o[i].percent()))
		}
		for i, odd := range o {
			size, fill := float32(7), look.Panel
			if odd.Exact {
				fill = odd.ink()
			}
			if i == marked {
				size = 12
			}
			if i == marked || step >= 12 {
				p.Shape(kit.Rect{X: place(i).X, Y: place(i).Y}.Center(size, size), size, fill, odd.ink())
			}
		}
		if len(o) > 0 {
			p.Describe(area, strings.Join(spoken, "; "))
		}
	}}
}

// marked returns the move to read out, and the words.
func (o Odds) marked(t *text.Catalog, pointed func(i int) bool) (marked int, reading string) {
	if len(o) == 0 {
		return 0, ""
	}
	id := text.ID("chance.turned")
	marked = o.turn()
	if marked == 0 {
		id, marked = "chance.after", len(o)-1
	} else if (o[marked-1].Chance < 0.5) == (o[marked].Chance < 0.5) {
		id = "chance.decided"
	}
	for i := range o {
		if pointed(i) {
			id, marked = "chance.after", i
		}
	}
	switch {
	case marked == 0:
		id = "chance.start"
	case o[marked].Void:
		id = "chance.stopped"
	case o[marked].End != "":
		id = "chance.ended"
	}
	chance := t.Percent(o[marked].percent())
	if !o[marked].Exact {
		chance = t.T("chance.about", text.With{"Chance": chance})
	}
	guess, reason := string(o[marked].After.Guess), t.Reason(o[marked].End)
	return marked, t.T(id, text.With{"Guess": guess, "Reason": reason, "Chance": chance})
}
