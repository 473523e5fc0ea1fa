package text

import (
	"strings"
	"unicode"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
)

// A font and a company are held by pointers, so that a Catalog stays comparable.
type (
	font    struct{ draws func(rune) bool }
	company struct{ roll func() lobby.Roll }
)

func (f *font) lacks(r rune) bool { return f != nil && !f.draws(r) }

// Drawing returns the catalog for a window, which can draw only some characters.
func (c *Catalog) Drawing(drawable func(rune) bool) *Catalog {
	limited := *c
	limited.font = &font{draws: drawable}
	return &limited
}

// Among returns the catalog that tells a player from the others of a roll.
func (c *Catalog) Among(roll func() lobby.Roll) *Catalog {
	among := *c
	among.company = &company{roll: roll}
	return &among
}

// Speaking returns the same catalog in another language.
func (c *Catalog) Speaking(l Language) *Catalog {
	other := In(l)
	other.font, other.company = c.font, c.company
	return other
}

func (c *Catalog) roll() lobby.Roll {
	if c.company == nil {
		return lobby.Roll{}
	}
	return c.company.roll()
}

// Tag returns a player's tag.
func (c *Catalog) Tag(id peer.ID) string { return c.roll().Tag(id) }

// Legible reports whether a name can be shown just as it is.
func (c *Catalog) Legible(name lobby.Name) bool { return c.Player(name) == string(name) }

// NeedsTag reports whether a name alone could be taken for another player's: it looks like one, or is not shown whole.
func (c *Catalog) NeedsTag(id peer.ID, name lobby.Name) bool {
	if id == "" {
		return false
	}
	partlyDrawn := c.font != nil && !c.Legible(name)
	return partlyDrawn || c.roll().HasNamesake(id, name)
}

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

// Known returns a name for a place that shows no tag of its own, with the tag where that is needed.
func (c *Catalog) Known(id peer.ID, name lobby.Name) lobby.Name {
	if id == "" {
		return lobby.Name(c.Player(name))
	}
	return c.Brief(id, name, lobby.MaxName)
}

// Brief returns a name for a sentence, with its tag where that is needed. It cuts a long name, and never the tag.
func (c *Catalog) Brief(id peer.ID, name lobby.Name, most int) lobby.Name {
	name = lobby.CleanName(string(name)) // one that an earlier version stored may hold a false tag
	if !c.NeedsTag(id, name) {
		return lobby.Name(c.Short(name, most))
	}
	return lobby.Name(c.Short(name, most) + " " + c.Tag(id))
}

// Short returns as much of a name as can be drawn, cut to leave room for the rest of a sentence.
func (c *Catalog) Short(name lobby.Name, most int) string {
	shown := lobby.Name(c.Player(name))
	if shown.Len() > most {
		return string(shown.Cut(most-1)) + "…"
	}
	return string(shown)
}
