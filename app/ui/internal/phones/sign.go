package phones

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Sign stands in the rail while the web port is open, and leads to the page. Otherwise it is nil.
func (a *Area) Sign() kit.View {
	if a.Now.Port == nil {
		return nil
	}
	count := a.count()
	open, phones := a.T.T("phones.open"), a.T.N("phones.count", count)
	control := kit.Control{ID: "port", Label: open, Radius: 9, Tip: a.Narrow, Press: a.Open}
	if count > 0 {
		control.Label += text.Dot + phones
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		box, ink := kit.Box{Fill: look.Active, Stroke: look.Accent, Radius: 9}, look.Link
		if a.Now.Phones.Trouble != nil {
			box.Fill, box.Stroke, ink = look.Urgent, look.Danger, look.Danger
		}
		if hover {
			ink = look.Text
		}
		if a.Narrow {
			number := kit.When(count > 0, kit.Head(a.T.Number(count), kit.Tiny).In(ink))
			box.Child = kit.Sized(0, 28, kit.Align(0.5, 0.5, kit.Row(1, kit.Icon(look.IconPhone, ink, 16), number)))
			return box
		}
		number := kit.When(count > 0, kit.Caption(phones, kit.Fine).In(ink))
		words := kit.Align(0, 0.5, kit.Column(0, kit.Head(open, kit.Small).In(ink), number))
		box.PadX, box.Child = 11, kit.Sized(0, 46, kit.Row(6, kit.Icon(look.IconPhone, ink, 20), kit.Grow(words)))
		return box
	})
}

// count is how many phones are awake, in duels or in my race.
func (a *Area) count() (phones int) {
	for _, g := range a.Now.Phones.Guests {
		if g.Present {
			phones++
		}
	}
	if o := a.Now.Organising; o != nil {
		phones += o.Phones()
	}
	return phones
}
