package kit

import (
	"image/color"
	"strings"
	"unicode"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
)

// inks holds how much ink each character has left, of those that had to be tried. Use it on the UI thread only.
var inks = map[rune]uint32{}

// Drawable reports whether this machine has a font with which Fyne can draw a character.
// Fyne will not say, so the character is drawn aside. All that have no font come out as
// one sign, which may overlap the next, and those of a layered colour font as nothing at all.
func Drawable(r rune) bool {
	// Fyne's own font has Latin, Greek, Cyrillic and their punctuation.
	builtIn := r < 0x530 || r >= 0x2000 && r <= 0x206f || r == unicode.ReplacementChar
	if builtIn || unicode.IsSpace(r) || unicode.Is(unicode.Variation_Selector, r) {
		return true
	}
	if r == 'ำ' || r == 'ຳ' { // Thai and Lao draw it as the vowel before it and a ring, and so as two signs
		r--
	}
	const unassigned = '\U000e1000'
	return ink(r) != 0 && ink(r) != ink(unassigned)
}

func ink(r rune) uint32 {
	if sum, tried := inks[r]; tried {
		return sum
	}
	sheet := software.NewTransparentCanvas()
	padded := "   " + string(r) + "     " // marks overhang
	sheet.SetContent(&canvas.Text{Text: padded, TextSize: Large, Color: color.Black})
	picture := sheet.Capture()
	var sum uint32
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			_, _, _, alpha := picture.At(x, y).RGBA()
			sum += alpha
		}
	}
	inks[r] = sum
	return sum
}

// legible puts U+FFFD, at its proper width, for each character that cannot be drawn.
func legible(words string) string {
	return strings.Map(func(r rune) rune {
		if Drawable(r) {
			return r
		}
		return unicode.ReplacementChar
	}, words)
}
