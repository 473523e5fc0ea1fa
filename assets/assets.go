// Package assets embeds the icons and translations.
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
