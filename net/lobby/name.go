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

// CleanName drops whatever could steer a terminal, reorder text or hide in it.
func CleanName(text string) Name {
	marks := 0
	text = strings.Map(func(r rune) rune {
		marks++
		if !unicode.IsMark(r) {
			marks = 0
		}
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r), r == unicode.ReplacementChar, r == '\u2800', // a blank Braille cell
			unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r), marks > 2:
			return -1
		}
		return r
	}, norm.NFC.String(text))
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return Name(strings.TrimSpace(string(runes[:min(len(runes), MaxName)])))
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
