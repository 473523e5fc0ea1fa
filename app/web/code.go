package web

import (
	"crypto/rand"
	"crypto/subtle"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// codeLetters has no two that look alike from the back of a room, and no vowel to spell a word with.
	codeLetters = "bcdfghjkmnpqrstvwxz23456789"
	codeLength  = 4
)

// A Code is the end of the address that lets a browser in. It is short enough to type, so tries at it are limited.
type Code string

// NewCode draws one.
func NewCode(random *mathrand.Rand) Code {
	code := make([]byte, codeLength)
	for i := range code {
		code[i] = codeLetters[random.IntN(len(codeLetters))]
	}
	return Code(code)
}

// A Pass is in each request of a page that has been let in. It is too long to guess.
type Pass string

// NewPass draws one, of 128 bits or more.
func NewPass() Pass { return Pass(rand.Text()) }

// same compares two in constant time.
func same[Secret Code | Pass](a, b Secret) bool {
	return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}

// lookAlikes are the Cyrillic letters that pass for one of codeLetters, in either case.
var lookAlikes = map[rune]rune{
	'в': 'b', 'ь': 'b', 'с': 'c', 'н': 'h', 'ј': 'j', 'к': 'k', 'м': 'm', 'п': 'n', 'р': 'p', 'г': 'r',
	'ѕ': 's', 'т': 't', 'х': 'x', 'з': '3', 'ч': '4', 'б': '6',
}

// plain writes text in the letters that it looks like, in lower case and with nothing invisible.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch latin, mistaken := lookAlikes[r]; {
		case mistaken:
			return latin
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

// portAndSlash is what comes before the code in an address.
var portAndSlash = regexp.MustCompile(`[\w\]]:\d+/`)

// codeIn finds the one word of a path, an address or a whole message that is meant as a code: the first that could
// be one, counting from the address if there is one.
func codeIn(text string) (code Code, found bool) {
	text = plain(text)
	if at := portAndSlash.FindStringIndex(text); at != nil {
		text = text[at[1]:]
	}
	partsWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if len(word) == codeLength && strings.Trim(word, codeLetters) == "" {
			return Code(word), true
		}
	}
	return "", false
}
