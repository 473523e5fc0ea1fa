// Package look holds the window's colours and icons.
package look

import "image/color"

// A Role is what a colour is for. A Palette says which colour that is.
type Role int

// The roles. Each OnX is for text on X.
const (
	Text Role = iota
	Muted
	Link   // accent-coloured text
	Danger // text that warns
	Bull   // a bull's icon and number, and good news
	Cow

	Ground
	Panel  // cards and the rail
	Well   // sunk into a panel
	Raised // keys, chips and plain buttons
	Hover
	Line // the outline of an empty tile
	Scrim
	Clear

	Accent
	AccentHover
	OnAccent
	Active // the ground of the clock that runs
	Urgent // and of one that is nearly out

	Exact
	OnExact
	Present
	OnPresent
	Absent
	OnAbsent

	OnHue

	Pencil // the player's own notes
	OnPencil
	Faint  // the ground of a tile that is empty or struck out
	Faded  // a struck digit
	Won    // the ground of a win's card
	CowFur // inside a cow's outline

	firstHue

	roles = firstHue + Role(len(hues))
)

// hues are the grounds of players' initials, the same in every palette.
var hues = [...]uint32{0xa992e0, 0x62b3bd, 0xe39a5b, 0xe08bb0, 0xa3b25e, 0xe58a7f, 0xb9a48a, 0x8fa3c8}

// Hue returns one of the grounds for a player's initial.
func Hue(n byte) Role { return firstHue + Role(int(n)%len(hues)) }

// A Palette gives every role its colour.
type Palette struct {
	Dark   bool
	colors [roles]uint32 // 0xRRGGBB, under 0xTT000000 of transparency
}

// Color returns a role's colour.
func (p *Palette) Color(r Role) color.NRGBA {
	c := p.colors[r]
	return color.NRGBA{R: byte(c >> 16), G: byte(c >> 8), B: byte(c), A: 0xff - byte(c>>24)}
}

var dark = [roles]uint32{
	Text: 0xeef1f5, Muted: 0xa0a9b6, Link: 0x74adf8, Danger: 0xff9088, Bull: 0x62cc8c, Cow: 0xe6bd58,
	Ground: 0x14171c, Panel: 0x1e222a, Well: 0x14171c, Raised: 0x2c323d, Hover: 0x363d4a, Line: 0x343b47,
	Scrim: 0x50080a0d, Clear: 0xff000000,
	Accent: 0x5b9cf6, AccentHover: 0x7bb0f8, OnAccent: 0x0a1424, Active: 0x1b2c47, Urgent: 0x461d1f,
	Exact: 0x27824d, OnExact: 0xffffff, Present: 0xdcae42, OnPresent: 0x1d1603, Absent: 0x343a45, OnAbsent: 0xaab2be,
	Pencil: 0x74adf8, OnPencil: 0x0a1424, Faint: 0x191d23, Faded: 0x737c8a, Won: 0x16301f, CowFur: 0xff000000,
}

var light = [roles]uint32{
	Text: 0x1a1f27, Muted: 0x525b69, Link: 0x1659b8, Danger: 0xb01f17, Bull: 0x176b3b, Cow: 0xa14e00,
	Ground: 0xf2f4f7, Panel: 0xffffff, Well: 0xeceff3, Raised: 0xe1e5eb, Hover: 0xd5dae2, Line: 0xc9cfd8,
	Scrim: 0x80141820, Clear: 0xff000000,
	Accent: 0x1f68d1, AccentHover: 0x1858b5, OnAccent: 0xffffff, Active: 0xdfebfd, Urgent: 0xfde3e1,
	Exact: 0x27824d, OnExact: 0xffffff, Present: 0xf0c555, OnPresent: 0x1d1603, Absent: 0x4b535f, OnAbsent: 0xe4e7ec,
	Pencil: 0x1659b8, OnPencil: 0xffffff, Faint: 0xedf0f4, Faded: 0x7d8694, Won: 0xe2f5e8, CowFur: 0xffcf40,
}

// NewPalette returns the dark or the light palette. With contrast, the marks are
// blue and orange, which every common kind of colour blindness tells apart, and
// faint things are stronger. The pencil is then violet, so that no note looks like an answer.
func NewPalette(isDark, contrast bool) *Palette {
	p := &Palette{Dark: isDark, colors: light}
	if isDark {
		p.colors = dark
	}
	p.colors[OnHue] = 0x14171c
	copy(p.colors[firstHue:], hues[:])
	if c := &p.colors; contrast {
		c[Exact], c[Present] = 0x0f6fd0, 0xffb14a
		c[Bull], c[Cow], c[Muted], c[Line], c[Absent] = 0x0b55a3, 0x8a4300, 0x343b46, 0x7c8593, 0x30353d
		c[Pencil], c[Faded], c[Won], c[CowFur] = 0x7a1fa8, 0x5d6674, c[Active], c[Present]
		if isDark {
			c[Bull], c[Cow], c[Muted], c[Absent], c[OnAbsent] = 0x7dbcff, 0xffb14a, 0xd0d6de, 0x292e37, 0xd0d6de
			c[Pencil], c[Faded], c[CowFur] = 0xe2a6ff, 0x929baa, c[Clear]
		}
	}
	return p
}
