package ui

import (
	"cmp"
	"io"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/assets"
)

// settingsScreen changes everything at once, in mid-game too.
type settingsScreen struct {
	*window
	keyless
}

func (s *settingsScreen) view() kit.View {
	set := s.profile.Settings()
	change := func(f func(*store.Settings)) {
		s.set(f)
		s.dress()
	}
	toggle := func(label, hint text.ID, field func(*store.Settings) *bool) kit.View {
		flip := func() { change(func(set *store.Settings) { *field(set) = !*field(set) }) }
		state := map[bool]text.ID{true: "settings.on", false: "settings.off"}[*field(&set)]
		return s.setting(label, hint, kit.Switch(kit.Control{ID: kit.ID(label), Label: s.t.T(label) + ": " + s.t.T(state), Press: flip}, *field(&set)))
	}
	language := kit.Choice[text.Language]{
		ID: "language", Options: append([]text.Language{""}, text.Languages...), Chosen: set.Language, Choose: s.speak,
		Words: func(l text.Language) string { return cmp.Or(l.Name(), s.t.T("settings.system")) },
	}
	theme := kit.Choice[store.Theme]{
		ID: "theme", Options: []store.Theme{store.System, store.Light, store.Dark}, Chosen: set.Theme,
		Choose: func(t store.Theme) { change(func(set *store.Settings) { set.Theme = t }) },
		Words: func(t store.Theme) string {
			return s.t.T(map[store.Theme]text.ID{store.System: "settings.system", store.Light: "settings.light", store.Dark: "settings.dark"}[t])
		},
	}
	name := kit.Text{Words: string(s.now.Name), Color: look.Muted, OneLine: true, Foreign: true}
	button := func(id kit.ID, words text.ID, press func()) kit.View {
		return kit.Button{ID: id, Words: s.t.T(words), Press: press}
	}
	return s.tabbed("rail.settings", kit.Canvas{}, "settings", kit.Align(0, 0, kit.Sized(820, 0, kit.Column(12,
		kit.Card(16, kit.Column(12,
			s.setting("settings.language", "", language),
			s.setting("name.title", "", kit.Row(12, name, button("rename", "solo.change", s.askName))),
		)),
		kit.Card(16, kit.Column(12,
			s.setting("settings.theme", "", theme),
			toggle("settings.contrast", "settings.contrast_hint", func(set *store.Settings) *bool { return &set.Contrast }),
			s.stepper("settings.zoom", "", s.t.Percent(set.Zoom), s.zoomBy),
			toggle("settings.animations", "", func(set *store.Settings) *bool { return &set.Animations }),
			toggle("settings.sound", "", func(set *store.Settings) *bool { return &set.Sound }),
			toggle("settings.notify", "settings.notify_hint", func(set *store.Settings) *bool { return &set.Notify }),
		)),
		kit.Card(16, kit.Column(12,
			s.setting("settings.games", "settings.games_hint", kit.Row(8, button("export", "files.export", s.exportGames), button("import", "files.import", s.chooseImport))),
			s.setting("about.title", "", button("about", "about.open", s.showAbout)),
		)),
	))))
}

func (s *settingsScreen) showAbout() {
	s.show(&dialog{title: "about.title", dismiss: "dialog.close", body: func() kit.View {
		lines := []kit.View{
			kit.Row(14, kit.Icon(look.IconBull, look.Bull, 44), kit.Grow(kit.Column(0,
				kit.Head(s.t.T("app.title"), kit.Heading), kit.Note(s.t.T("about.version", text.With{"Version": s.version})),
			))),
			kit.Text{Words: s.t.T("about.privacy"), Font: 14}, kit.Note(s.profile.Dir()), kit.Text{Words: s.t.T("about.translations"), Font: 14},
			kit.Head(s.t.T("about.licences"), kit.Body),
			kit.Align(0, 0, kit.Button{ID: "notices", Words: s.t.T("about.save"), Style: kit.Link, Press: func() {
				s.download("bullpen-licences.txt", func(w io.Writer) error {
					_, err := io.WriteString(w, assets.Notices)
					return err
				})
			}}),
		}
		// The notices begin with a line for each part, up to the first empty one.
		summary, _, _ := strings.Cut(assets.Notices, "\n\n")
		return kit.Column(10, append(lines, kit.Note(summary))...)
	}})
}
