// Package assets embeds the icons, translations and opening books.
package assets

import "embed"

// Lang holds a file of texts for each language: lang/en.toml and so on.
//
//go:embed lang/*.toml
var Lang embed.FS

// Icons holds the small drawings, as icons/NAME.svg. They are drawn in black,
// and take their colour when shown.
//
//go:embed icons/*.svg
var Icons embed.FS

// Logo is the program's icon, as a PNG.
//
//go:embed icon.png
var Logo []byte

// Icon is the same, as an SVG.
//
//go:embed icon.svg
var Icon []byte

// Books holds the solver's strategies, as books/NAME.book.
//
//go:embed books/*.book
var Books embed.FS

// Notices holds the licences of everything that is built into the program: a line
// for each part, an empty line, and then their texts.
//
//go:embed notices.txt
var Notices string
