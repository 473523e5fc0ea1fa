package shell

import (
	"slices"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

const brandSize = 21

func (s *Shell) rail() kit.View {
	brand := kit.Icon(look.IconBull, look.Bull, 26)
	if !s.Narrow {
		brand = kit.Pad(7, 0, kit.Row(8, brand, kit.Head("Bullpen", brandSize)))
	}
	spare := kit.Spring
	if sign := s.Sign(); sign != nil {
		spare = kit.Grow(kit.Align(0, 1, kit.Wide(sign)))
	}
	head, foot := []kit.View{kit.Sized(0, 50, brand)}, []kit.View{spare}
	for _, page := range s.pages {
		switch {
		case page.Foot:
			foot = append(foot, s.railItem(page))
		case page.Under == "":
			head = append(head, s.railItem(page))
		}
	}
	items := kit.Column(4, append(head, foot...)...)
	fitted := kit.Fit(func(r kit.Rect) kit.View {
		if items.Size(r.W).Height > r.H {
			return kit.Scroll{ID: "rail", Child: items}
		}
		return items
	})
	return kit.Sized(s.Pick(156, 58), 0, kit.Box{Fill: look.Panel, PadX: 8, PadY: 14, Child: fitted})
}

func (s *Shell) stepRail(from Page, by int) {
	entries := slices.DeleteFunc(slices.Clone(s.pages), func(p Page) bool { return p.Under != "" })
	i := slices.IndexFunc(entries, func(p Page) bool { return p.ID == from.ID })
	s.railStop = entries[(i+by+len(entries))%len(entries)].ID
	s.Focus(kit.ID("rail." + s.railStop))
}

func (s *Shell) railItem(page Page) kit.View {
	id := kit.ID("rail." + page.ID)
	control := kit.Control{ID: id, Label: s.T.T(page.Label), Radius: 9, Tip: s.Narrow, Press: page.Open}
	current, waiting, name := page.ID == s.Entry().ID, 0, control.Label
	// Tab stops at the open page, and arrows reach the others.
	control.NoTab, control.Arrow = !current && page.ID != s.railStop, func(dx, dy int) { s.stepRail(page, dx+dy) }
	if page.Badge != nil {
		waiting = page.Badge()
	}
	if waiting > 0 {
		control.Label += " (" + s.T.Number(waiting) + ")"
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Clear, Radius: 9, PadX: 11, PadY: 10}
		words := kit.Text{Words: name, Color: look.Muted, OneLine: true}
		if hover || current {
			words.Color = look.Text
		}
		if current {
			box.Fill, words.Bold = look.Raised, true
		} else if page.Live != nil && page.Live() {
			box.Fill, box.Stroke, words.Color = look.Active, look.Accent, look.Link
		}
		icon := kit.Icon(page.Icon, words.Color, 20)
		box.Child = kit.Sized(0, 21, kit.Row(9, icon, kit.When(!s.Narrow, kit.Grow(words))))
		if waiting == 0 {
			return box
		}
		return kit.Sized(0, 41, kit.Layers(box, s.badge(waiting)))
	})
}

func (s *Shell) badge(count int) kit.View {
	number := kit.Head(s.T.Number(count), kit.Tiny).In(look.OnAccent)
	pill := kit.Box{Fill: look.Accent, Radius: 8, PadX: 5, Child: number}
	return kit.Pad(s.Pick(10, 0), 0, kit.Align(1, s.Pick(0.5, 0), pill))
}
