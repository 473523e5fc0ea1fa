package look

import (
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
	inks := []Role{Text, Muted, Link, Danger, Bull, Cow}
	for i, p := range palettes() {
		for ground, inks := range map[Role][]Role{
			Ground: inks, Panel: inks, Well: inks, Raised: inks, Active: inks, Urgent: {Text, Muted, Danger}, Hover: {Text, Muted},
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
