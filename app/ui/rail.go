package ui

import (
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

func (w *window) rail() kit.View {
	brand := kit.Icon(look.IconBull, look.Bull, 26)
	if !w.narrow {
		brand = kit.Pad(8, 0, kit.Row(8, brand, kit.Head("Bullpen", 21)))
	}
	return kit.Sized(w.pick(152, 58), 0, kit.Box{Fill: look.Panel, PadX: w.pick(10, 8), PadY: 14, Child: kit.Column(4,
		kit.Sized(0, 48, brand),
		kit.Box{Fill: look.Raised, Radius: 9, PadX: 10, PadY: 10, Child: kit.Row(10,
			kit.Icon(look.IconDuel, look.Text, 20), kit.When(!w.narrow, kit.Head(w.t.T("rail.duel"), kit.Body)),
		)},
	)})
}
