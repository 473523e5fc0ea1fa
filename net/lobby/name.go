package lobby

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"unicode"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/text/unicode/norm"
)

// MaxName is how many characters of a name are kept.
const MaxName = 24

// A Name is what a player is called, as one line of visible characters.
type Name string

// joiners shape the letters of Persian and of India's scripts, and make one emoji of several.
const joiners = "\u200c\u200d"

// CleanName drops whatever could steer a terminal, reorder text or hide in it.
func CleanName(text string) Name {
	var words []string
	for word := range strings.FieldsSeq(norm.NFC.String(strings.Map(visible, text))) {
		if word = cleanWord(word); word != "" {
			words = append(words, word)
		}
	}
	// A joiner that went may have stood between a letter and its accent.
	runes := []rune(norm.NFC.String(strings.Join(words, " ")))
	return Name(strings.TrimRight(string(runes[:min(len(runes), MaxName)]), " "+joiners))
}

func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case strings.ContainsRune(joiners, r):
		return r
	case !unicode.IsGraphic(r), r == unicode.ReplacementChar, r == '\u2800', // a blank Braille cell
		unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
		return -1
	}
	return r
}

// cleanWord keeps the marks and joiners that have something to act on.
func cleanWord(word string) string {
	// Accents can be piled on a letter without end. A syllable of Burmese has up to five marks of its own.
	const mostAccents, mostMarks = 2, 5
	var kept []rune
	var base rune
	var marks, accents int
	for _, r := range word {
		switch {
		case strings.ContainsRune(joiners, r):
			joins := unicode.Is(unicode.So, base) || unicode.Is(unicode.Sk, base) || unicode.IsLetter(base) && !unicode.In(base, unicode.Latin, unicode.Cyrillic, unicode.Greek)
			if !joins || base < unicode.MaxLatin1 || strings.ContainsRune(joiners, kept[len(kept)-1]) {
				continue
			}
		case unicode.IsMark(r):
			count, most := &marks, mostMarks
			if unicode.Is(unicode.Inherited, r) {
				count, most = &accents, mostAccents
			}
			*count++
			if base == 0 || *count > most {
				continue
			}
		default:
			base, marks, accents = r, 0, 0
		}
		kept = append(kept, r)
	}
	return strings.TrimRight(string(kept), joiners)
}

// Tag returns four characters of a player's key, which tell namesakes apart.
func Tag(id peer.ID) string {
	sum := sha256.Sum256([]byte(id))
	return "#" + base32.StdEncoding.EncodeToString(sum[:3])[:4]
}

// A Query names a player as someone would type it: a name, a tag, or both.
type Query string

// Matches reports whether the query names a peer. Case does not matter.
func (q Query) Matches(p Peer) bool {
	is := func(text string) bool { return strings.EqualFold(string(CleanName(text)), string(p.Name)) }
	text := strings.TrimSpace(string(q))
	if i := strings.LastIndexByte(text, '#'); i >= 0 && strings.EqualFold(text[i:], Tag(p.ID)) {
		return i == 0 || is(text[:i])
	}
	return p.Name != "" && is(text)
}
