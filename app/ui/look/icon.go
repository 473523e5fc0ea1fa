package look

import (
	"bytes"
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"

	"bullpen/assets"
)

// An Icon is a drawing in assets/icons. The font lacks most symbols.
type Icon string

// The icons.
const (
	IconBull    Icon = "bull"
	IconCow     Icon = "cow"
	IconCheck   Icon = "check"
	IconDelete  Icon = "delete"
	IconDice    Icon = "dice"
	IconDuel    Icon = "duel"
	IconEdit    Icon = "edit"
	IconEye     Icon = "eye"
	IconMinus   Icon = "minus"
	IconPlus    Icon = "plus"
	IconWarning Icon = "warning"
	IconSignal  Icon = "signal"
	IconSliders Icon = "sliders"
)

// Resource returns the icon in a colour.
func (i Icon) Resource(c color.NRGBA) fyne.Resource {
	svg, err := assets.Icons.ReadFile("icons/" + string(i) + ".svg")
	if err != nil {
		panic(err) // the icons are embedded
	}
	hex := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	return fyne.NewStaticResource(string(i)+"-"+hex+".svg", bytes.ReplaceAll(svg, []byte("#000"), []byte("#"+hex)))
}
