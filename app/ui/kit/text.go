package kit

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/rivo/uniseg"

	"bullpen/app/ui/look"
)

// The sizes of text. Only a glyph that is scaled to its tile has another.
const (
	Tiny        float32 = 11 // the numbers of rows and axes
	Fine        float32 = 12
	Small       float32 = 13
	Detail      float32 = 14
	Body        float32 = 15
	Value       float32 = 16 // what a stepper is set to
	Subheading  float32 = 17
	Heading     float32 = 18
	Large       float32 = 20
	NarrowTitle float32 = 22
	Headline    float32 = 24
	Title       float32 = 26
	Figure      float32 = 28
	BigFigure   float32 = 30
)

// slack keeps rounding from wrapping a text that was measured to fit.
const slack = 0.5

// Text is plain words: it knows no markup. Its zero fields mean body text at the left.
type Text struct {
	Words string
	Font  float32
	Bold  bool
	Color look.Role
	Align float32 // 0 is left, 0.5 the middle and 1 right
	// OneLine shrinks the text a little and then cuts it short, instead of wrapping it.
	OneLine bool
	// Between, if set, is what the text is wrapped at, in place of a space.
	Between string
	// Foreign marks words from outside, such as a name, which may fairly be cut short.
	Foreign bool
}

// Note is small, muted text.
func Note(words string) Text { return Text{Words: words, Font: Small, Color: look.Muted} }

// Caption is muted text that keeps to one line.
func Caption(words string, font float32) Text {
	return Text{Words: words, Font: font, Color: look.Muted, OneLine: true}
}

// Clipped returns the text on one line, which may be cut short.
func (t Text) Clipped() Text {
	t.OneLine, t.Foreign = true, true
	return t
}

// Head is a bold line of a size.
func Head(words string, font float32) Text {
	return Text{Words: words, Font: font, Bold: true, OneLine: true}
}

// In returns the text in another colour.
func (t Text) In(role look.Role) Text {
	t.Color = role
	return t
}

// Centered returns the text in the middle of its room.
func (t Text) Centered() Text {
	t.Align = 0.5
	return t
}

func (t Text) font() float32 { return round(cmp.Or(t.Font, Body)) }

func (t Text) lineHeight() float32 { return float32(int(t.font()*1.4 + 0.5)) }

// measure returns a line's runs, the width of each, and that of all.
func (t Text) measure(line string) (parts []string, widths []float32, whole float32) {
	parts = runs(line)
	for _, run := range parts {
		width := fyne.MeasureText(legible(run), t.font(), fyne.TextStyle{Bold: t.Bold}).Width
		widths, whole = append(widths, width), whole+width
	}
	return parts, widths, whole
}

func (t Text) width(words string) float32 {
	_, _, whole := t.measure(words)
	return whole
}

func (t Text) lines(width float32) []string {
	if t.OneLine || !strings.Contains(t.Words, "\n") && t.width(t.Words) <= width+slack {
		return []string{t.Words}
	}
	var lines []string
	between := cmp.Or(t.Between, " ")
	space := t.width("n"+between+"n") - t.width("nn")
	for paragraph := range strings.SplitSeq(t.Words, "\n") {
		var line []string
		var x float32
		for word := range strings.SplitSeq(paragraph, between) {
			for _, piece := range t.pieces(word, width) {
				w := t.width(piece)
				if len(line) > 0 && x+w > width+slack {
					lines, line, x = append(lines, strings.Join(line, between)), nil, 0
				}
				line, x = append(line, piece), x+w+space
			}
		}
		lines = append(lines, strings.Join(line, between))
	}
	return lines
}

// pieces breaks a word that is wider than a line, such as a path.
func (t Text) pieces(word string, width float32) (pieces []string) {
	if t.width(word) <= width+slack {
		return []string{word}
	}
	for rest := characters(word); ; {
		n := len(rest)
		for n > 1 && t.width(strings.Join(rest[:n], "")) > width+slack {
			n--
		}
		pieces, rest = append(pieces, strings.Join(rest[:n], "")), rest[n:]
		if len(rest) == 0 {
			return pieces
		}
	}
}

// Size implements View.
func (t Text) Size(width float32) fyne.Size {
	lines := t.lines(width)
	if len(lines) == 1 {
		width = min(width, t.width(t.Words))
	}
	return fyne.NewSize(width, t.lineHeight()*float32(len(lines)))
}

// Draw implements View.
func (t Text) Draw(p *Painter, r Rect) {
	if t.Words == "" || !p.Shows(r) {
		return
	}
	p.Describe(r, t.Words)
	if t.OneLine {
		t = t.fitted(p, r.W)
	}
	lines, height := t.lines(r.W), t.lineHeight()
	p.Check(height*float32(len(lines)) <= r.H+2, "too tall: "+t.Words)
	y := r.Y + (r.H-height*float32(len(lines)))/2
	for i, line := range lines {
		parts, widths, whole := t.measure(line)
		x := r.X + (r.W-whole)*t.Align
		for n, run := range parts {
			p.Glyphs(Rect{X: x, Y: y + height*float32(i), W: widths[n], H: height}, run, t.font(), t.Bold, t.Color)
			x += widths[n]
		}
	}
}

func (t Text) fitted(p *Painter, width float32) Text {
	for least := max(Tiny, t.font()*0.75); t.width(t.Words) > width+slack && t.font()-1 >= least; {
		t.Font = t.font() - 1
	}
	if t.width(t.Words) <= width+slack {
		return t
	}
	p.Check(t.Foreign, "cut short: "+t.Words)
	for kept := characters(t.Words); t.width(t.Words) > width+slack && len(kept) > 0; {
		kept = kept[:len(kept)-1]
		t.Words = strings.Join(kept, "") + "…"
	}
	return t
}

// characters splits words into what a reader takes for single characters.
func characters(words string) (all []string) {
	for each := uniseg.NewGraphemes(words); each.Next(); {
		all = append(all, each.Str())
	}
	return all
}

// Chips shows short facts as a flow of pills.
func Chips(words ...string) View {
	var chips []View
	for _, w := range words {
		fact := Text{Words: w, Font: Small, OneLine: true}
		chips = append(chips, Box{Fill: look.Raised, Radius: 12, PadX: 10, PadY: 3, Child: fact})
	}
	return Flow(6, chips...)
}
