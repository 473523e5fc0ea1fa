package parts

import (
	"math"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// Slots shows a draft as tiles to fill. A click on one moves the cursor there.
type Slots struct {
	T      *text.Catalog
	Draft  *Draft
	Digits int
	Tile   float32
	Height float32 // if the tiles are not square
	Live   bool    // it can be sent now
	Masked bool
	Sealed bool     // it can no longer be changed
	Notes  *Notepad // if set, a struck digit fades
}

func (s Slots) height() float32 {
	if s.Height > 0 {
		return s.Height
	}
	return s.Tile
}

// Size implements kit.View.
func (s Slots) Size(float32) fyne.Size {
	return fyne.NewSize(float32(s.Digits)*(s.Tile+s.Tile/9)-s.Tile/9, s.height())
}

func (s Slots) label() string {
	shown := strings.Map(func(r rune) rune {
		switch {
		case string(r) == blank:
			return '_'
		case s.Masked:
			return '•'
		}
		return r
	}, string(s.Draft.Code))
	if s.Draft.selected {
		return s.T.T("board.selected", text.With{"Code": shown})
	}
	return s.T.T("board.draft", text.With{"Code": shown})
}

// Draw implements kit.View.
func (s Slots) Draw(p *kit.Painter, r kit.Rect) {
	shake := float64(p.Progress(s.Draft.shaken, 350*time.Millisecond))
	if shake < 1 {
		r.X += float32(8 * (1 - shake) * math.Sin(shake*6*math.Pi))
	}
	p.Describe(r, s.label())
	for i := range s.Digits {
		tile := kit.Rect{X: r.X + float32(i)*(s.Tile+s.Tile/9), Y: r.Y, W: s.Tile, H: s.height()}
		if !s.Sealed {
			id, press := kit.ID("slot."+strconv.Itoa(i)), func() { s.Draft.moveTo(i) }
			p.Control(tile, kit.Control{ID: id, Label: s.T.Place(i), NoTab: true, Press: press})
		}
		f, digit := s.style(i), strings.TrimSpace(s.Draft.at(i))
		if shake < 1 {
			f.stroke = look.Danger
		}
		if s.Masked && digit != "" {
			f.draw(p, tile, "")
			p.Fill(tile.Center(s.Tile/4, s.Tile/4), s.Tile, f.ink)
		} else {
			f.draw(p, tile, digit)
		}
	}
}

func (s Slots) style(place int) tileStyle {
	f, filled := tileStyle{fill: look.Clear, stroke: look.Hover, ink: look.Text}, s.Draft.at(place) != blank
	if filled {
		f.stroke = look.Muted
		f = f.with(s.Notes.struck(s.Draft.Code.At(place), board.Unmarked))
	}
	switch {
	case s.Sealed:
	case s.Draft.selected && filled:
		f = tileStyle{fill: look.Accent, stroke: look.Clear, ink: look.OnAccent}
	case !s.Draft.selected && place == s.Draft.cursor(s.Digits) && s.Live:
		f.fill, f.stroke = look.Active, look.Accent
	case !s.Draft.selected && place == s.Draft.cursor(s.Digits):
		f.fill, f.stroke = look.Raised, look.Muted
	}
	return f
}
