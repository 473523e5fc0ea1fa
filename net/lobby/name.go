package lobby

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxName is how many visible characters of a name are kept.
	MaxName = 24
	// keptNameBytes bounds a name of long characters. An invitation gives its length in a byte.
	keptNameBytes = 255
)

// A Name is what a player is called, as one line of visible characters.
type Name string

// joiners shape the letters of Persian and of India's scripts, and make one emoji of several.
const joiners = "\u200c\u200d"

// regionFlags are those of England, Scotland and Wales. No other emoji is spelled with invisible letters,
// which could hide any text.
var regionFlags = []string{
	"\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
	"\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	"\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
}

const hashes = `(?:[#＃﹟♯⌗⋕ⵌ]\pM*)+`

// falseTag is a sign like #, and then what could pass for a tag's characters.
var falseTag = regexp.MustCompile(`(?:(?:^| )` + hashes + ` |` + hashes + `)((?:[\pL\pN]\pM*){4})`)

// CleanName drops whatever could steer a terminal, reorder text, hide in it or pass for a tag.
func CleanName(text string) Name {
	name := plain(text)
	for falseTag.MatchString(string(name)) { // what stood before one that went may make another
		name = plain(falseTag.ReplaceAllString(string(name), " $1"))
	}
	return name
}

// Plain reports whether a name is one short line of visible characters.
func (n Name) Plain() bool { return plain(string(n)) == n }

func plain(text string) Name {
	var words []string
	for word := range strings.FieldsSeq(norm.NFC.String(visibleOf(text))) {
		if word = cleanWord(word); word != "" {
			words = append(words, word)
		}
	}
	// A joiner that went may have stood between a letter and its accent.
	return Name(norm.NFC.String(strings.Join(words, " "))).Cut(MaxName)
}

// Len counts a name's visible characters.
func (n Name) Len() int { return uniseg.GraphemeClusterCount(string(n)) }

// Cut keeps so many of a name's visible characters.
func (n Name) Cut(most int) Name { return n.cut(most, keptNameBytes) }

func (n Name) cut(characters, bytes int) Name {
	var kept string
	for each := uniseg.NewGraphemes(string(n)); characters > 0 && each.Next(); characters-- {
		if len(kept)+len(each.Str()) > bytes {
			break
		}
		kept += each.Str()
	}
	return Name(trimJoiner(strings.TrimRight(kept, " ")))
}

// With returns the name with an ending, for which it is cut if need be.
func (n Name) With(ending string) Name {
	return n.cut(MaxName-Name(ending).Len(), keptNameBytes-len(ending)) + Name(ending)
}

func visibleOf(text string) string {
	var kept strings.Builder
	for each := uniseg.NewGraphemes(text); each.Next(); {
		beginsIt := func(flag string) bool { return strings.HasPrefix(each.Str(), flag) }
		if i := slices.IndexFunc(regionFlags, beginsIt); i >= 0 {
			kept.WriteString(regionFlags[i])
		} else {
			kept.WriteString(strings.Map(visible, each.Str()))
		}
	}
	return kept.String()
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

// takesJoiner reports whether a character is an emoji, or a letter of a script in which joiners shape the letters.
func takesJoiner(base rune) bool {
	emoji := unicode.In(base, unicode.So, unicode.Sk)
	shaped := unicode.IsLetter(base) && !unicode.In(base, unicode.Latin, unicode.Cyrillic, unicode.Greek)
	return base >= unicode.MaxLatin1 && (emoji || shaped)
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
		case unicode.Is(unicode.Cf, base) && (unicode.IsMark(r) || strings.ContainsRune(joiners, r)):
			continue // nothing is added to a region's flag
		case strings.ContainsRune(joiners, r):
			if !takesJoiner(base) || strings.ContainsRune(joiners, kept[len(kept)-1]) {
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
	return trimJoiner(string(kept))
}

// trimJoiner drops one that ends a word, unless it follows a virama: there it picks the last letter's form.
func trimJoiner(word string) string {
	const viramaClass = 9
	runes := []rune(strings.TrimRight(word, joiners))
	if len(runes) > 0 && norm.NFC.PropertiesString(string(runes[len(runes)-1])).CCC() == viramaClass {
		return word
	}
	return string(runes)
}

// Likeness is the same for names that a reader could take for each other, by Unicode's table of confusable characters.
func (n Name) Likeness() string {
	shapes := strings.Map(func(r rune) rune {
		if r == ' ' || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(string(n)))
	// The table is asked again, since it gives a small letter and its capital different shapes.
	return confusables.Skeleton(strings.ToLower(confusables.Skeleton(shapes)))
}
