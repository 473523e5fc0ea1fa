package parts

import (
	"math"
	"strings"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"golang.org/x/text/unicode/norm"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// A Draft is a guess or secret being typed.
type Draft struct {
	Code   board.Code
	shaken time.Time
}

// Edit plays a key, and reports whether it was one that edits.
func (d *Draft) Edit(k kit.Key, digits int) bool {
	switch k.Name {
	case kit.KeyDigit:
		if len(d.Code) < digits {
			d.Code = d.Code.With(k.Digit)
		}
	case fyne.KeyBackspace, fyne.KeyDelete:
		d.Code = d.Code[:max(0, len(d.Code)-1)]
	case fyne.KeyEscape:
		d.Code = ""
	default:
		return false
	}
	return true
}

// Paste takes digits with spaces or dashes among them, in place of the draft.
// Anything else is refused, and leaves the draft as it was.
func (d *Draft) Paste(pasted string, digits int) error {
	code := board.Code(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(pasted)))
	switch {
	case code == "" || strings.Trim(string(code), "0123456789") != "":
		return board.ErrNotDigit
	case len(code) > digits:
		return board.ErrLength
	}
	d.Code = code
	return nil
}

// Shake shows that the draft was refused.
func (d *Draft) Shake() { d.shaken = time.Now() }

// Slots shows a draft as tiles to fill.
type Slots struct {
	T      *text.Catalog
	Draft  *Draft
	Digits int
	Tile   float32
	Height float32 // if the tiles are not square
	Live   bool    // it can be sent now
	Masked bool
}

// Size implements kit.View.
func (s Slots) Size(float32) fyne.Size {
	return fyne.NewSize(float32(s.Digits)*(s.Tile+s.Tile/9)-s.Tile/9, max(s.Tile, s.Height))
}

// Draw implements kit.View.
func (s Slots) Draw(p *kit.Painter, r kit.Rect) {
	code, f := s.Draft.Code, emptyStyle
	if s.Live {
		f.stroke = look.Accent
	} else if code != "" {
		f.stroke = look.Muted
	}
	if shake := float64(p.Progress(s.Draft.shaken, 350*time.Millisecond)); shake < 1 {
		r.X += float32(8 * (1 - shake) * math.Sin(shake*6*math.Pi))
		f.stroke = look.Danger
	}
	shown := string(code)
	if s.Masked {
		shown = strings.Repeat("•", len(code))
	}
	p.Describe(r, s.T.T("board.draft", text.With{"Code": shown}))
	for i := range s.Digits {
		tile := kit.Rect{X: r.X + float32(i)*(s.Tile+s.Tile/9), Y: r.Y, W: s.Tile, H: max(s.Tile, s.Height)}
		digit := ""
		if i < len(code) && !s.Masked {
			digit = shown[i : i+1]
		}
		f.draw(p, tile, digit)
		if i < len(code) && s.Masked {
			p.Fill(tile.Center(s.Tile/4, s.Tile/4), s.Tile, look.Text)
		}
	}
}
