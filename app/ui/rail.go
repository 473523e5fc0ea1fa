package ui

import (
	"slices"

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
