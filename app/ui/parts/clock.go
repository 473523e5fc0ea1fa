package parts

import (
	"fmt"
	"time"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

const (
	// UrgentBelow is the time left under which a clock warns.
	UrgentBelow = 20 * time.Second
	// Tenths cost a repaint each, so they show only at the end.
	tenthsBelow = 10 * time.Second
)

// A Clock is a player's name, state and time.
type Clock struct {
	Name, State string
	Left        time.Duration
	Running     bool
	Mine        bool
}

// Reading returns what a clock shows for the time left, and for how long it will.
func Reading(left time.Duration) (string, time.Duration) {
	minutes, seconds := int(left/time.Minute), int(left/time.Second%60)
	if left < tenthsBelow {
		return fmt.Sprintf("0:%02d.%d", seconds, left/(time.Second/10)%10), left%(time.Second/10) + 1
	}
	return fmt.Sprintf("%d:%02d", minutes, seconds), left%time.Second + 1
}

// View returns the clock. It fills the room that it is given.
func (c Clock) View() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		fill, stroke, ink, state := look.Panel, look.Clear, look.Muted, look.Muted
		switch {
		case c.Running && c.Left < UrgentBelow:
			fill, stroke, ink, state = look.Urgent, look.Danger, look.Danger, look.Danger
		case c.Running && c.Mine:
			fill, stroke, ink, state = look.Active, look.Accent, look.Text, look.Link
		case c.Running:
			fill, stroke, ink, state = look.Raised, look.Muted, look.Text, look.Text
		}
		p.Shape(r, 12, fill, stroke)
		reading, holds := Reading(c.Left)
		if c.Running && c.Left > 0 {
			p.Wake(holds)
		}
		font := min(r.H*0.54, r.W*0.62/float32(len(reading)+1)*1.5)
		name := kit.Head(c.Name, kit.Subheading)
		name.Foreign = true
		doing := kit.Text{Words: c.State, Font: kit.Detail, Bold: c.Running, Color: state, OneLine: true}
		kit.Row(6,
			kit.Grow(kit.Align(0, 0.5, kit.Column(0, name, doing))),
			Digits(reading, font, ink, c.Name+": "+reading),
		).Draw(p, r.Inset(min(16, r.W/20), 0))
	}}
}

// Digits shows a changing number a character at a time, so that Fyne keeps a
// dozen textures for it and not one for each value.
func Digits(reading string, font float32, ink look.Role, label string) kit.View {
	advance := func(r rune) float32 {
		if r == ':' || r == '.' {
			return font * 0.28
		}
		return font * 0.58
	}
	var width float32
	for _, r := range reading {
		width += advance(r)
	}
	return kit.Canvas{W: width, H: font * 1.3, Paint: func(p *kit.Painter, r kit.Rect) {
		p.Describe(r, label)
		for _, char := range reading {
			p.Glyphs(kit.Rect{X: r.X, Y: r.Y, W: advance(char), H: r.H}, string(char), font, true, ink)
			r.X += advance(char)
		}
	}}
}
