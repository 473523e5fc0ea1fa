// Package kit draws a screen from a description of it.
//
// A screen is a function from a snapshot to a tree of Views. A Surface lays the
// tree out and brings a pool of Fyne objects into line with it, touching only
// those that differ. So screens keep no widgets in step with the game, memory
// stays flat, and a new language or palette is just another drawing. Focus, Tab,
// the pointer, text entry and accessibility stay Fyne's own.
package kit

import (
	"cmp"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/look"
)

// A Rect is a place in the window.
type Rect struct{ X, Y, W, H float32 }

// Inset returns r less a margin on each side.
func (r Rect) Inset(x, y float32) Rect {
	return Rect{X: r.X + x, Y: r.Y + y, W: r.W - 2*x, H: r.H - 2*y}
}

// Center returns a rectangle of a size in the middle of r.
func (r Rect) Center(w, h float32) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// A View is a part of a screen. In a list of views, nil takes no room.
type View interface {
	// Size returns the room that the view would like, given the width that there is.
	Size(width float32) fyne.Size
	// Draw draws the view in the room that it got.
	Draw(p *Painter, r Rect)
}

// When returns v if it is to be shown, and otherwise nil.
func When(shown bool, v View) View {
	if shown {
		return v
	}
	return nil
}

// Canvas is a view that draws itself. It would like the size W by H.
type Canvas struct {
	W, H  float32
	Paint func(p *Painter, r Rect)
}

// Size implements View.
func (c Canvas) Size(float32) fyne.Size { return fyne.NewSize(c.W, c.H) }

// Draw implements View.
func (c Canvas) Draw(p *Painter, r Rect) {
	if c.Paint != nil {
		p.Check(r.W+1 >= c.W, "a drawing is squeezed")
		c.Paint(p, r)
	}
}

// Fit builds a view once its room is known. Use it inside Grow or Sized.
func Fit(build func(r Rect) View) View {
	return Canvas{Paint: func(p *Painter, r Rect) { build(r).Draw(p, r) }}
}

// Icon is a square icon.
func Icon(icon look.Icon, role look.Role, size float32) View {
	return Canvas{W: size, H: size, Paint: func(p *Painter, r Rect) { p.Icon(r.Center(size, size), icon, role) }}
}

// Box is a view with a margin, on a rounded ground if Fill is set.
type Box struct {
	Fill, Stroke look.Role // the zero Role draws nothing here
	Radius       float32
	PadX, PadY   float32
	Child        View
}

// Pad puts a margin round a view.
func Pad(x, y float32, v View) View { return Box{PadX: x, PadY: y, Child: v} }

// Card puts a view on a panel.
func Card(pad float32, v View) View {
	return Box{Fill: look.Panel, Radius: 12, PadX: pad, PadY: pad, Child: v}
}

// Size implements View.
func (b Box) Size(width float32) fyne.Size {
	return b.Child.Size(width-2*b.PadX).AddWidthHeight(2*b.PadX, 2*b.PadY)
}

// Draw implements View.
func (b Box) Draw(p *Painter, r Rect) {
	if b.Fill != 0 {
		p.Shape(r, b.Radius, b.Fill, cmp.Or(b.Stroke, look.Clear))
	}
	b.Child.Draw(p, r.Inset(b.PadX, b.PadY))
}

type sized struct {
	View
	w, h float32
}

// Sized sets a view's width and height. Zero leaves one as it is.
func Sized(w, h float32, v View) View { return sized{View: v, w: w, h: h} }

func (s sized) Size(width float32) fyne.Size {
	if s.w > 0 {
		width = min(width, s.w)
	}
	size := s.View.Size(width)
	if s.w > 0 {
		size.Width = width
	}
	return fyne.NewSize(size.Width, cmp.Or(s.h, size.Height))
}

type aligned struct {
	View
	x, y float32
}

// Align gives a view only the room that it would like: x and y run from 0, for
// the left and top, to 1.
func Align(x, y float32, v View) View { return aligned{View: v, x: x, y: y} }

func (a aligned) Draw(p *Painter, r Rect) {
	s := a.Size(r.W).Min(fyne.NewSize(r.W, r.H))
	a.View.Draw(p, Rect{X: r.X + (r.W-s.Width)*a.x, Y: r.Y + (r.H-s.Height)*a.y, W: s.Width, H: s.Height})
}

type limited struct {
	View
	w, h float32
}

// Limit keeps a view within a size, in the middle of its room.
func Limit(w, h float32, v View) View { return limited{View: v, w: w, h: h} }

func (l limited) Size(width float32) fyne.Size { return l.View.Size(min(width, l.w)) }

func (l limited) Draw(p *Painter, r Rect) { l.View.Draw(p, r.Center(min(r.W, l.w), min(r.H, l.h))) }

// AtMost keeps a view from asking for more than a height.
func AtMost(h float32, v View) View { return atMost{View: v, h: h} }

type atMost struct {
	View
	h float32
}

func (a atMost) Size(width float32) fyne.Size {
	size := a.View.Size(width)
	return fyne.NewSize(size.Width, min(size.Height, a.h))
}
