package settings

import (
	"cmp"
	"slices"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
)

// room is the card of what other players see of me, and of those whom I have blocked.
func (s *Screen) room() kit.View {
	t := s.Toggles
	unblock := func(who store.Block) { views.Block(s.Shell, s.Player, who, false) }
	recall := func(who store.Block) { views.Forget(s.Shell, s.Ladder, who, false) }
	toggles := []kit.View{t.Available(), s.tray(), t.Watchers(), t.Ladder(), t.Daily(), t.Phrases()}
	blocked := s.undoable("settings.blocked", s.Now.Blocks, "unblock.", "room.unblock", unblock)
	forgotten := s.undoable("settings.forgotten", s.Now.Ladder.Forgotten, "recall.", "ladder.recall", recall)
	return card(slices.Concat(toggles, blocked, forgotten)...)
}

// undoable lists some players under a heading, each with a button. With none, there is no heading.
func (s *Screen) undoable(
	heading text.ID, players []store.Block, id kit.ID, verb text.ID, undo func(store.Block),
) (lines []kit.View) {
	if len(players) > 0 {
		lines = append(lines, kit.Text{Words: s.T.T(heading), Bold: true})
	}
	for _, who := range players {
		name := kit.Text{Words: s.T.Player(who.Name) + " " + s.T.Tag(who.ID), OneLine: true, Foreign: true}
		lines = append(lines, kit.Row(10, parts.Avatar(who.ID, who.Name, 28), kit.Grow(name), kit.Button{
			ID: id + kit.ID(who.ID.String()), Words: s.T.T(verb), Compact: true, Press: func() { undo(who) },
		}))
	}
	return lines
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
