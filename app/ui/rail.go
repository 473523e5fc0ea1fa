package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// The pages. The profile remembers them by these names.
const (
	pageDuel     store.Page = "duel"
	pageDaily    store.Page = "daily"
	pagePractice store.Page = "practice"
	pageFriend   store.Page = "friend"
	pageArchive  store.Page = "archive"
	pageHistory  store.Page = "history"
	pageRules    store.Page = "rules"
	pageSettings store.Page = "settings"
)

type railEntry struct {
	page  store.Page
	label text.ID
	icon  look.Icon
}

var railEntries = []railEntry{
	{pageDuel, "rail.duel", look.IconDuel}, {pageDaily, "rail.daily", look.IconDaily},
	{pagePractice, "rail.practice", look.IconPractice}, {pageFriend, "rail.friend", look.IconFriend},
	{pageArchive, "rail.archive", look.IconArchive}, {pageHistory, "rail.history", look.IconHistory},
	{pageRules, "rail.rules", look.IconRules}, {pageSettings, "rail.settings", look.IconSliders},
}

// goTo opens a page where the player left it.
func (w *window) goTo(page store.Page) {
	switch page {
	case pageDaily:
		w.playGame(page)(w.solo.Daily())
	case pagePractice:
		w.playGame(page)(w.solo.Practice())
	case pageFriend:
		w.resumeOr(page, w.profile.Settings().Friend, newFriendScreen(w))
	case pageArchive:
		w.resumeOr(page, w.profile.Settings().Archive, newArchiveScreen(w, w.solo.Today()-1))
	case pageHistory:
		w.visit(page, newHistoryScreen(w, tabGames))
	case pageRules:
		w.visit(page, &rulesScreen{window: w})
	case pageSettings:
		w.visit(page, &settingsScreen{window: w})
	default:
		w.lobby.open()
		w.visit(pageDuel, nil)
	}
}

// resumeOr goes on with a mode's unfinished game, or else shows its front.
func (w *window) resumeOr(page store.Page, id store.GameID, front screen) {
	if g, err := w.profile.Game(id); err == nil && !g.Over() {
		front = newSoloScreen(w, g)
	}
	w.visit(page, front)
}

// visit shows a screen under a page. The duel page's own is nil, since the arena says which it is.
func (w *window) visit(page store.Page, s screen) {
	w.leaveScreen()
	w.visiting, w.leaveScreen = context.WithCancel(w.ctx)
	w.current, w.shown, w.dialog = page, s, nil
	w.frame.Canvas().Unfocus()
	w.set(func(s *store.Settings) { s.Page = page })
	if s, ok := s.(interface{ enter() }); ok {
		s.enter()
	}
}

func (w *window) addShortcuts() {
	add := func(key fyne.KeyName, act func()) {
		w.frame.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}, func(fyne.Shortcut) {
			act()
			w.surface.Redraw()
		})
	}
	for i, e := range railEntries {
		add(fyne.KeyName('1'+rune(i)), func() { w.goTo(e.page) })
	}
	for key, step := range map[fyne.KeyName]int{fyne.KeyEqual: 1, fyne.KeyPlus: 1, fyne.KeyMinus: -1, fyne.Key0: 0} {
		add(key, func() { w.zoomBy(step) })
	}
	w.frame.Canvas().AddShortcut(&fyne.ShortcutPaste{}, func(fyne.Shortcut) { w.onPaste() })
}

func (w *window) rail() kit.View {
	brand := kit.Icon(look.IconBull, look.Bull, 26)
	if !w.narrow {
		brand = kit.Pad(7, 0, kit.Row(8, brand, kit.Head("Bullpen", 21)))
	}
	items := []kit.View{kit.Sized(0, 50, brand)}
	for _, e := range railEntries {
		items = append(items, w.railItem(e))
	}
	items = slices.Insert(items, len(items)-2, kit.Spring)
	return kit.Sized(w.pick(156, 58), 0, kit.Box{Fill: look.Panel, PadX: 8, PadY: 14, Child: kit.Column(4, items...)})
}

func (w *window) railItem(e railEntry) kit.View {
	control := kit.Control{ID: kit.ID("rail." + e.page), Label: w.t.T(e.label), Radius: 9, Press: func() { w.goTo(e.page) }}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Clear, Radius: 9, PadX: 11, PadY: 10}
		words := kit.Text{Words: control.Label, Color: look.Muted, OneLine: true}
		if hover || e.page == w.current {
			words.Color = look.Text
		}
		if e.page == w.current {
			box.Fill, words.Bold = look.Raised, true
		} else if t := w.now.Table; e.page == pageDuel && t != nil && !t.Over {
			box.Fill, box.Stroke, words.Color = look.Active, look.Accent, look.Link // the clocks are running
		}
		box.Child = kit.Sized(0, 21, kit.Row(9, kit.Icon(e.icon, words.Color, 20), kit.When(!w.narrow, kit.Grow(words))))
		return box
	})
}
