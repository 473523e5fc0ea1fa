package look

import (
	"bytes"
	"fmt"
	"image/color"
	"regexp"
	"strconv"

	"fyne.io/fyne/v2"

	"bullpen/assets"
)

// An Icon is a drawing in assets/icons. The font lacks most symbols.
type Icon string

// The icons.
const (
	IconBull     Icon = "bull"
	IconCow      Icon = "cow"
	IconCheck    Icon = "check"
	IconDelete   Icon = "delete"
	IconDice     Icon = "dice"
	IconDuel     Icon = "duel"
	IconEdit     Icon = "edit"
	IconEye      Icon = "eye"
	IconMinus    Icon = "minus"
	IconPlus     Icon = "plus"
	IconWarning  Icon = "warning"
	IconDaily    Icon = "daily"
	IconPractice Icon = "practice"
	IconFriend   Icon = "friend"
	IconArchive  Icon = "archive"
	IconHistory  Icon = "history"
	IconRules    Icon = "rules"
	IconBack     Icon = "back"
	IconNext     Icon = "next"
	IconCross    Icon = "cross"
	IconBulb     Icon = "bulb"
	IconDots     Icon = "dots"
	IconSignal   Icon = "signal"
	IconSliders  Icon = "sliders"
	IconFur      Icon = "fur" // it goes under IconCow
	IconUndo     Icon = "undo"
	IconRedo     Icon = "redo"
	IconBin      Icon = "bin"
	IconCopy     Icon = "copy"
	IconFile     Icon = "file"
	IconFolder   Icon = "folder"
	IconFlag     Icon = "flag"
	IconScreen   Icon = "screen"
	IconEarlier  Icon = "earlier"
	IconPhone    Icon = "phone"
)

var strokeWidth = regexp.MustCompile(`stroke-width="([0-9.]+)"`)

// Resource returns the icon in a colour, for drawing at a size in pixels.
func (i Icon) Resource(c color.NRGBA, pixels int) fyne.Resource {
	svg, err := assets.Icons.ReadFile("icons/" + string(i) + ".svg")
	if err != nil {
		panic(err) // the icons are embedded
	}
	// Fyne's renderer scales a drawing's paths, but not the width of its strokes.
	svg = strokeWidth.ReplaceAllFunc(svg, func(attribute []byte) []byte {
		width, _ := strconv.ParseFloat(string(strokeWidth.FindSubmatch(attribute)[1]), 64)
		return fmt.Appendf(nil, `stroke-width="%.2f"`, width*float64(pixels)/24)
	})
	hex := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	svg = bytes.ReplaceAll(svg, []byte("#000"), []byte("#"+hex))
	return fyne.NewStaticResource(fmt.Sprint(i, "-", hex, "-", pixels, ".svg"), svg)
}
