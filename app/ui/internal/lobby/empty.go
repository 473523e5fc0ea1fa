package lobby

import (
	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// emptyCard says why the list is empty, and what to do meanwhile.
func (s *Screen) emptyCard() kit.View {
	title, detail := s.T.T("lobby.empty"), s.T.T("lobby.empty_detail")
	switch {
	case len(s.now.Nearby) > 0:
		return kit.Card(18, kit.Text{Words: s.T.T("room.no_match"), Color: look.Muted}.Centered())
	case s.offline != nil:
		title, detail = s.T.T("lobby.no_network"), explain.Error(s.T, s.offline)
	case s.now.Network.Offline():
		title, detail = s.T.T("lobby.no_network"), s.T.T("lobby.offline")
	case s.now.Network.Blind():
		detail = s.T.T("lobby.blind")
	case s.now.Offer != nil:
		title, detail = s.T.T("lobby.no_other"), s.T.T("lobby.no_other_detail")
	}
	words := kit.Column(2,
		kit.Text{Words: title, Font: kit.Heading, Bold: true},
		kit.Text{Words: detail, Font: kit.Detail, Color: look.Muted},
		kit.When(s.now.Network.Blind() || s.now.Offer != nil, s.myAddress()),
	)
	news := kit.Row(12, kit.Align(0, 0, kit.Icon(look.IconSignal, look.Link, 28)), kit.Grow(words))
	return kit.Column(s.Pick(10, 6), append([]kit.View{kit.Card(s.Pick(18, 10), news)}, s.meanwhile()...)...)
}

// meanwhile offers what can be done with nobody here. The first is the main one.
func (s *Screen) meanwhile() (offers []kit.View) {
	offer := func(id kit.ID, icon look.Icon, key fyne.KeyName, name, about string) {
		press := func() { s.Key(kit.Key{Name: key}) }
		control := kit.Control{ID: id, Label: name, Radius: 12, Press: press}
		fill, lit, ink, quiet := look.Panel, look.Raised, look.Text, look.Muted
		if len(offers) == 0 {
			fill, lit, ink, quiet = look.Accent, look.AccentHover, look.OnAccent, look.OnAccent
		}
		words := kit.Column(0,
			kit.Head(name, kit.Subheading).In(ink), kit.Text{Words: about, Font: kit.Small, Color: quiet},
		)
		offers = append(offers, kit.Pressable(control, func(hover bool) kit.View {
			box := kit.Box{Fill: fill, Radius: 12, PadX: s.Pick(18, 10), PadY: s.Pick(14, 7)}
			if hover {
				box.Fill = lit
			}
			box.Child = kit.Row(12, kit.Icon(icon, ink, 28), kit.Grow(words), kit.Keycap(key))
			return box
		}))
	}
	if s.newcomer() {
		offer("learn", look.IconBulb, fyne.KeyL, s.T.T("lobby.learn"), s.T.Lesson(s.Settings().Course.Next()))
	}
	if s.Solo.Waiting().Daily {
		offer("daily", look.IconDaily, fyne.KeyD, s.T.T("lobby.daily"), s.T.T("today.daily_about"))
	}
	offer("computer", look.IconDuel, fyne.KeyC, s.T.T("host.computer"), s.T.T("lobby.computer"))
	if s.offline == nil && !s.now.Network.Offline() {
		offer("empty-phones", look.IconPhone, fyne.KeyP, s.T.T("phones.title"), s.T.T("phones.offer"))
	}
	return offers
}
