package kit

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/look"
)

// A Style says how much a button stands out.
type Style int

// The styles.
const (
	Plain Style = iota
	Primary
	Outlined
	Warning
	Link
)

var styles = map[Style]struct{ fill, hover, stroke, text look.Role }{
	Plain:    {fill: look.Raised, hover: look.Hover, stroke: look.Clear, text: look.Text},
	Primary:  {fill: look.Accent, hover: look.AccentHover, stroke: look.Clear, text: look.OnAccent},
	Outlined: {fill: look.Clear, hover: look.Raised, stroke: look.Line, text: look.Text},
	Warning:  {fill: look.Urgent, hover: look.Urgent, stroke: look.Danger, text: look.Danger},
	Link:     {fill: look.Clear, hover: look.Clear, stroke: look.Clear, text: look.Link},
}

// A Button is words, an icon or both, to press.
type Button struct {
	ID       ID
	Words    string
	Icon     look.Icon
	IconOnly bool // Words are then its tip
	Style    Style
	Press    func() // nil disables it
	NoTab    bool
	Compact  bool // for a row or a strip
	// Idle makes it look disabled, but keep the focus, so that one press too many does not go to the screen.
	Idle bool
	// Key, if set, is shown beside the words where there is room. The screen must act on it.
	Key fyne.KeyName
}

func (b Button) content(role look.Role) View {
	text := Text{Words: b.Words, Color: role, Bold: b.Style == Primary, OneLine: true}
	size := float32(20)
	if b.Style == Link {
		text.Font, size = Detail, 16
	} else if b.Compact {
		text.Font = Detail
	}
	return Row(7, When(b.Icon != "", Icon(b.Icon, role, size)), When(!b.IconOnly, text))
}

// Size implements View.
func (b Button) Size(width float32) fyne.Size {
	switch content := b.content(look.Text).Size(width); {
	case b.Style == Link:
		return fyne.NewSize(content.Width, 26)
	case b.Compact:
		return fyne.NewSize(min(width, content.Width+24), 32)
	case b.IconOnly:
		return fyne.NewSquareSize(36)
	default:
		return fyne.NewSize(min(width, content.Width+36), 40)
	}
}

// Draw implements View.
func (b Button) Draw(p *Painter, r Rect) {
	style := styles[b.Style]
	control := Control{ID: b.ID, Label: b.Words, Press: b.Press, NoTab: b.NoTab, Tip: b.IconOnly && !b.NoTab, Radius: 9}
	if p.Control(r, control).Hover {
		style.fill = style.hover
		if b.Style == Link {
			style.text = look.Text
		}
	}
	if b.Press == nil || b.Idle {
		style.text = look.Muted
		if b.Style == Primary {
			style.fill = look.Raised
		}
	}
	p.Shape(r, 9, style.fill, style.stroke)
	if b.Style != Link {
		r = r.Inset(6, 0)
	}
	content := b.content(style.text)
	Mute(Align(0.5, 0.5, content)).Draw(p, r)
	if b.Key != "" && b.Press != nil && content.Size(r.W).Width+2*keycapSide+8 <= r.W {
		Align(1, 0.5, Keycap(b.Key)).Draw(p, r.Inset(2, 0))
	}
}

const keycapSide = 18

// Keycap shows the letter key that presses a control.
func Keycap(key fyne.KeyName) View {
	return Canvas{W: keycapSide, H: keycapSide, Paint: func(p *Painter, r Rect) {
		p.Fill(r.Center(keycapSide, keycapSide), 4, look.Well)
		p.Glyphs(r, string(key), Tiny, true, look.Muted)
	}}
}

// Mute keeps a view out of the Outline, for when its control speaks for it.
func Mute(v View) View { return muted{View: v} }

type muted struct{ View }

func (m muted) Draw(p *Painter, r Rect) {
	quiet := *p
	quiet.inert = true
	m.View.Draw(&quiet, r)
}

// Choice is a row of options, of which one is chosen. Arrows move the choice.
type Choice[T comparable] struct {
	ID      ID
	Options []T
	Words   func(T) string
	Chosen  T
	Choose  func(T)
	Ground  look.Role // if it is not on a panel
}

func (c Choice[T]) text(option T) Text {
	return Text{Words: c.Words(option), Font: Detail, OneLine: true, Color: look.Muted}.Centered()
}

// Size implements View.
func (c Choice[T]) Size(width float32) fyne.Size {
	var natural float32
	for _, option := range c.Options {
		natural += c.text(option).Size(width).Width + 28
	}
	return fyne.NewSize(min(width, natural), 34)
}

// Draw implements View.
func (c Choice[T]) Draw(p *Painter, r Rect) {
	p.Fill(r, 9, cmp.Or(c.Ground, look.Well))
	chosen, words := slices.Index(c.Options, c.Chosen), float32(0)
	step := func(dx, dy int) { c.Choose(c.Options[(chosen+cmp.Or(dx, dy)+len(c.Options))%len(c.Options)]) }
	p.Control(r, Control{ID: c.ID, Label: c.Words(c.Chosen), Press: func() { step(1, 0) }, Arrow: step, Radius: 9})
	for _, option := range c.Options {
		words += c.text(option).Size(r.W).Width
	}
	// Each option gets the width of its words and an equal share of the rest.
	x, spare := r.X, r.W-words
	for i, option := range c.Options {
		text := c.text(option)
		w := text.Size(r.W).Width
		cell := Rect{X: x, Y: r.Y, W: w + spare/float32(len(c.Options)), H: r.H}
		if spare < 12*float32(len(c.Options)) {
			cell.W = r.W * (w + 12) / (words + 12*float32(len(c.Options)))
		}
		x += cell.W
		control := Control{ID: c.ID + "." + ID('0'+rune(i)), Label: text.Words, NoTab: true}
		control.Press = func() { c.Choose(option) }
		if p.Control(cell, control).Hover || i == chosen {
			text.Color = look.Text
		}
		if i == chosen {
			p.Fill(cell.Inset(2, 2), 7, look.Hover)
		}
		Mute(text).Draw(p, cell.Inset(4, 0))
	}
}

// Switch is a control that is on or off.
func Switch(c Control, on bool) View {
	c.Radius = 14
	return Canvas{W: 48, H: 28, Paint: func(p *Painter, r Rect) {
		p.Control(r, c)
		if knob := (Rect{X: r.X + 5, Y: r.Y + 5, W: 18, H: 18}); on {
			knob.X += 20
			p.Fill(r, 14, look.Accent)
			p.Fill(knob, 9, look.OnAccent)
		} else {
			p.Shape(r, 14, look.Well, look.Muted)
			p.Fill(knob, 9, look.Muted)
		}
	}}
}

// Pressable makes a whole view one control. The view is built for whether the pointer is over it.
func Pressable(c Control, build func(hover bool) View) View {
	return pressable{Control: c, build: build}
}

type pressable struct {
	Control
	build func(hover bool) View
}

func (v pressable) Size(width float32) fyne.Size { return v.build(false).Size(width) }

func (v pressable) Draw(p *Painter, r Rect) { Mute(v.build(p.Control(r, v.Control).Hover)).Draw(p, r) }
