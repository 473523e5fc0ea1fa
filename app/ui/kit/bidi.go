package kit

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

func rightToLeft(r rune) bool {
	const firstHebrew = 0x590
	if r < firstHebrew {
		return false
	}
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL
}

// runs cuts a line so that words written from the right stand apart from the rest, and are laid out from the left
// as all our languages are. Given a whole line, Fyne turns round the brackets and numbers that follow such a word.
func runs(line string) (parts []string) {
	within := func(r rune) bool { return rightToLeft(r) || unicode.IsMark(r) || unicode.Is(unicode.Cf, r) }
	endsRun := func(r rune) bool { return !within(r) && !strings.ContainsRune(" -'", r) }
	for {
		start := strings.IndexFunc(line, rightToLeft)
		if start < 0 {
			break
		}
		words := line[start:]
		if end := strings.IndexFunc(words, endsRun); end >= 0 {
			words = words[:end]
		}
		words = strings.TrimRightFunc(words, func(r rune) bool { return !within(r) })
		if start > 0 {
			parts = append(parts, line[:start])
		}
		parts, line = append(parts, words), line[start+len(words):]
	}
	if line != "" {
		parts = append(parts, line)
	}
	return parts
}
