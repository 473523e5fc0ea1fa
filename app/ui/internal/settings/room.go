package settings

import (
	"cmp"

	"bullpen/app/store"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// room is the card of what other players see of me, and of those whom I have blocked.
func (s *Screen) room() kit.View {
	t := s.Toggles
	lines := []kit.View{t.Available(), s.tray(), t.Watchers(), t.Ladder(), t.Daily(), t.Phrases()}
	if len(s.Now.Blocks) > 0 {
		lines = append(lines, kit.Text{Words: s.T.T("settings.blocked"), Bold: true})
	}
	for _, who := range s.Now.Blocks {
		name := kit.Text{Words: s.T.Player(who.Name) + " " + lobby.Tag(who.ID), OneLine: true, Foreign: true}
		lines = append(lines, kit.Row(10, parts.Avatar(who.ID, who.Name, 28), kit.Grow(name), kit.Button{
			ID: kit.ID("unblock." + who.ID.String()), Words: s.T.T("room.unblock"), Compact: true, Press: func() { views.Block(s.Shell, s.Blocker, who, false) },
		}))
	}
	return kit.Card(16, kit.Column(12, lines...))
}

func (s *Screen) tray() kit.View {
	on := s.Settings().Tray
	return views.Toggle(s.Shell, "settings.tray", cmp.Or(s.trayNote, "settings.tray_hint"), on, func() {
		switch {
		case on:
			s.trayNote = "settings.tray_off"
		case s.HasTray():
			s.trayNote = ""
		default:
			s.trayNote = "settings.tray_none"
			return
		}
		s.Set(func(set *store.Settings) { set.Tray = !on })
		s.ShowTray()
	})
}
