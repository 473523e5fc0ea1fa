package look

import (
	"image/color"
	"math"
	"testing"
)

// luminance is WCAG 2's relative luminance, which is also a colour's grey.
func luminance(p *Palette, r Role) float64 {
	linear := func(channel uint8) float64 {
		c := float64(channel) / 255
		if c <= 0.04045 {
			return c / 12.92
		}
		return math.Pow((c+0.055)/1.055, 2.4)
	}
	c := p.Color(r)
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func contrast(p *Palette, a, b Role) float64 {
	x, y := luminance(p, a)+0.05, luminance(p, b)+0.05
	return max(x, y) / min(x, y)
}

func palettes() []*Palette {
	return []*Palette{NewPalette(true, false), NewPalette(true, true), NewPalette(false, false), NewPalette(false, true)}
}

func TestTextMeetsWCAGAA(t *testing.T) {
	inks := []Role{Text, Muted, Link, Danger, Bull, Cow, Pencil}
	for i, p := range palettes() {
		for ground, inks := range map[Role][]Role{
			Ground: inks, Panel: inks, Well: inks, Raised: inks, Active: inks, Won: inks, Faint: inks, Pencil: {OnPencil}, Urgent: {Text, Muted, Danger}, Hover: {Text, Muted},
			Accent: {OnAccent}, AccentHover: {OnAccent}, Exact: {OnExact}, Present: {OnPresent}, Absent: {OnAbsent},
		} {
			for _, ink := range inks {
				if ratio := contrast(p, ink, ground); ratio < 4.5 {
					t.Errorf("palette %d: role %d on %d has a contrast of %.2f", i, ink, ground, ratio)
				}
			}
		}
	}
}

func TestAnInitialCanBeReadOnEveryHue(t *testing.T) {
	for n := range byte(len(hues)) {
		if ratio := contrast(palettes()[0], OnHue, Hue(n)); ratio < 4.5 {
			t.Errorf("hue %d has a contrast of %.2f", n, ratio)
		}
	}
}

func TestMarksDifferInGreyscale(t *testing.T) {
	for i, p := range palettes() {
		for _, pair := range [][2]Role{{Exact, Present}, {Exact, Absent}, {Present, Absent}} {
			if ratio := contrast(p, pair[0], pair[1]); ratio < 1.5 {
				t.Errorf("palette %d: roles %v have a contrast of %.2f", i, pair, ratio)
			}
		}
	}
}

func TestAnEmptyTileIsLighterThanAFilledOneAndAStruckDigitCanBeRead(t *testing.T) {
	for i, p := range palettes() {
		if empty, filled := contrast(p, Faint, Ground), contrast(p, Raised, Ground); empty >= filled {
			t.Errorf("palette %d: an empty tile stands out by %.2f, and a filled one by %.2f", i, empty, filled)
		}
		if ratio := contrast(p, Faded, Faint); ratio < 3 { // WCAG's figure for large text
			t.Errorf("palette %d: a struck digit has a contrast of %.2f", i, ratio)
		}
	}
}

func TestThePencilHasNoAnswersColour(t *testing.T) {
	hue := func(c color.NRGBA) float64 {
		r, g, b := float64(c.R), float64(c.G), float64(c.B)
		return math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi
	}
	for i, p := range palettes() {
		for _, answer := range []Role{Bull, Cow, Exact, Present} {
			if apart := math.Abs(math.Remainder(hue(p.Color(Pencil))-hue(p.Color(answer)), 360)); apart < 60 {
				t.Errorf("palette %d: the pencil's hue is %.0f degrees from that of role %d", i, apart, answer)
			}
		}
	}
}
