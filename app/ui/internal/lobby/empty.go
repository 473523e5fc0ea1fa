package lobby

import (
	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/ui/internal/shell"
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
	cards := []kit.View{kit.Card(s.Pick(18, 10), news)}
	for i, p := range s.pastimes() {
		cards = append(cards, s.pastimeCard(p, i == 0))
	}
	return kit.Column(s.Pick(10, 6), cards...)
}

// A pastime is something to do with nobody here.
type pastime struct {
	id          kit.ID
	icon        look.Icon
	key         fyne.KeyName
	name, about string
	begin       func()
}

// pastimes lists those that can be done now, the main one first.
func (s *Screen) pastimes() (list []pastime) {
	if s.newcomer() {
		list = append(list, pastime{
			id: "learn", icon: look.IconBulb, key: fyne.KeyL, begin: s.learn,
			name: s.T.T("lobby.learn"), about: s.T.Lesson(s.Settings().Course.Next()),
		})
	}
	if s.Solo.Waiting().Daily {
		list = append(list, pastime{
			id: "daily", icon: look.IconDaily, key: fyne.KeyD, begin: func() { s.GoTo(shell.PageDaily) },
			name: s.T.T("lobby.daily"), about: s.T.T("today.daily_about"),
		})
	}
	return append(list, pastime{
		id: "computer", icon: look.IconDuel, key: fyne.KeyC, begin: s.PlayComputer,
		name: s.T.T("host.computer"), about: s.T.T("lobby.computer"),
	})
}

func (s *Screen) pastimeCard(p pastime, main bool) kit.View {
	fill, lit, ink, quiet := look.Panel, look.Raised, look.Text, look.Muted
	if main {
		fill, lit, ink, quiet = look.Accent, look.AccentHover, look.OnAccent, look.OnAccent
	}
	words := kit.Column(0,
		kit.Head(p.name, kit.Subheading).In(ink), kit.Text{Words: p.about, Font: kit.Small, Color: quiet},
	)
	line := kit.Row(12, kit.Icon(p.icon, ink, 28), kit.Grow(words), kit.Keycap(p.key))
	return kit.Pressable(kit.Control{ID: p.id, Label: p.name, Radius: 12, Press: p.begin}, func(hover bool) kit.View {
		box := kit.Box{Fill: fill, Radius: 12, PadX: s.Pick(18, 10), PadY: s.Pick(14, 7), Child: line}
		if hover {
			box.Fill = lit
		}
		return box
	})
}
