package text

import (
	"strings"
	"unicode"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
)

// A font is held by a pointer, so that a Catalog stays comparable.
type font struct{ draws func(rune) bool }

func (f *font) lacks(r rune) bool { return f != nil && !f.draws(r) }

// Drawing returns the catalog for a window, which can draw only some characters.
func (c *Catalog) Drawing(drawable func(rune) bool) *Catalog {
	limited := *c
	limited.font = &font{drawable}
	return &limited
}

// Legible reports whether a name can be shown just as it is.
func (c *Catalog) Legible(name lobby.Name) bool { return c.Player(name) == string(name) }

// Player returns a name, or as much of it as can be drawn, or words in its place.
func (c *Catalog) Player(name lobby.Name) string {
	// A name that an earlier version stored may be of marks alone.
	if !strings.ContainsFunc(string(name), func(r rune) bool { return !unicode.IsMark(r) && r != ' ' }) {
		return c.T("name.nobody")
	}
	if !strings.ContainsFunc(string(name), c.font.lacks) {
		return string(name)
	}
	rest := lobby.CleanName(strings.Join(strings.FieldsFunc(string(name), c.font.lacks), " "))
	if rest == "" {
		return c.T("name.undrawn")
	}
	return string(rest)
}

// Known is Player for a place that shows no tag. A window adds it to a name that is not whole, as two such may look alike.
func (c *Catalog) Known(id peer.ID, name lobby.Name) lobby.Name {
	shown := lobby.Name(c.Player(name))
	if c.font == nil || id == "" || shown == name {
		return shown
	}
	return shown + lobby.Name(" "+lobby.Tag(id))
}

// Short is Player for use in a sentence: a name too long to leave room for the rest is cut.
func (c *Catalog) Short(name lobby.Name, most int) string {
	shown := c.Player(name)
	if runes := []rune(shown); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return shown
}
