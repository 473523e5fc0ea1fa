// Package settings is the page of the player's choices, and of backups and exports.
package settings

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/assets"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

// Player is what the page does with the whole player.
type Player interface {
	views.Blocker
	Import(ctx context.Context, from io.Reader, today solo.Day, progress func(games int)) (store.Imported, error)
	Restore(context.Context, *store.Backup) (store.Restored, error)
}

// Screen changes everything at once, in mid-game too.
type Screen struct {
	*shell.Shell
	shell.Keyless
	Version, Folder string
	Now             *play.Snapshot
	Today           func() solo.Day
	AskName         func()
	Toggles         views.RoomToggles
	Player          Player
	Ladder          views.Forgetter
	Export, Backup  func(io.Writer) error
	Restored        func() // brings the window up to date with another player

	unpacking sync.WaitGroup
	trayNote  text.ID // what came of the last press of the tray's switch
}

// View implements shell.Screen.
func (s *Screen) View() kit.View {
	askAccess := func() { views.AskAccess(s.Shell, "", func() {}) }
	access := views.Setting(s.Shell, "access.title", s.accessHint(), s.button("access", "solo.change", askAccess))
	about := views.Setting(s.Shell, "about.title", "", s.button("about", "about.open", s.ShowAbout))
	friends := card(s.mailbox(), access)
	cards := kit.Column(12, s.identity(), s.appearance(), s.files(), s.room(), friends, card(about))
	return views.Tabbed(s.Shell, "rail.settings", kit.Canvas{}, "settings", kit.Align(0, 0, kit.Sized(820, 0, cards)))
}

func card(settings ...kit.View) kit.View { return kit.Card(16, kit.Column(12, settings...)) }

func (s *Screen) button(id kit.ID, words text.ID, press func()) kit.View {
	return kit.Button{ID: id, Words: s.T.T(words), Press: press}
}

// identity is the card of the player's language and name.
func (s *Screen) identity() kit.View {
	language := kit.Choice[text.Language]{
		ID: "language", Options: append([]text.Language{""}, text.Languages...),
		Chosen: s.Settings().Language, Choose: s.SetLanguage,
		Words: func(l text.Language) string { return cmp.Or(l.Name(), s.T.T("settings.system")) },
	}
	name := kit.Text{Words: string(s.T.Known(s.Now.Me, s.Now.Name)), Color: look.Muted}.Clipped()
	return card(
		views.Setting(s.Shell, "settings.language", "", language),
		views.Setting(s.Shell, "name.title", "", kit.Row(12, name, s.button("rename", "solo.change", s.AskName))),
	)
}

var themeNames = map[store.Theme]text.ID{
	store.System: "settings.system", store.Light: "settings.light", store.Dark: "settings.dark",
}

// appearance is the card of how the game looks and sounds.
func (s *Screen) appearance() kit.View {
	set := s.Settings()
	change := func(f func(*store.Settings)) {
		s.Set(f)
		s.ApplyAppearance()
	}
	toggle := func(label, hint text.ID, field func(*store.Settings) *bool) kit.View {
		flip := func() { change(func(set *store.Settings) { *field(set) = !*field(set) }) }
		return views.Toggle(s.Shell, label, hint, *field(&set), flip)
	}
	theme := kit.Choice[store.Theme]{
		ID: "theme", Options: []store.Theme{store.System, store.Light, store.Dark}, Chosen: set.Theme,
		Choose: func(t store.Theme) { change(func(set *store.Settings) { set.Theme = t }) },
		Words:  func(t store.Theme) string { return s.T.T(themeNames[t]) },
	}
	var lowered text.ID
	if s.ZoomedToFit() {
		lowered = "settings.zoom_lowered"
	}
	return card(
		views.Setting(s.Shell, "settings.theme", "", theme),
		toggle("settings.contrast", "settings.contrast_hint", func(set *store.Settings) *bool { return &set.Contrast }),
		views.Stepper(s.Shell, "settings.zoom", lowered, s.T.Percent(s.Zoom()), s.ZoomBy),
		toggle("settings.animations", "", func(set *store.Settings) *bool { return &set.Animations }),
		toggle("settings.sound", "", func(set *store.Settings) *bool { return &set.Sound }),
		toggle("settings.notify", "settings.notify_hint", func(set *store.Settings) *bool { return &set.Notify }),
	)
}

// files is the card of backups and exports.
func (s *Screen) files() kit.View {
	return card(
		views.Setting(s.Shell, "backup.title", "backup.hint", kit.Row(8,
			s.button("backup", "backup.save", s.BackUp), s.button("restore", "backup.restore", s.ChooseBackup),
		)),
		views.Setting(s.Shell, "settings.games", "settings.games_hint", kit.Row(8,
			s.button("export", "files.export", s.ExportGames), s.button("import", "files.import", s.ChooseImport),
		)),
	)
}

// mailbox gives the player's consent to one, or takes it back.
func (s *Screen) mailbox() kit.View {
	server := s.Settings().Mailbox
	if server == "" {
		ask := func() { views.AskMailbox(s.Shell, func() {}) }
		return views.Setting(s.Shell, "mailbox.title", "mailbox.off", s.button("mailbox", "mailbox.choose", ask))
	}
	stop := func() {
		s.Set(func(set *store.Settings) { set.Mailbox = "" })
		if mine := s.Now.Invitation; mine != nil && mine.Hosting && mine.Mailbox == server && !mine.Closed {
			s.Explain(s.T.T("mailbox.stopped"))
		}
	}
	name := kit.Text{Words: s.T.Short(lobby.Name(server.Name()), 24), Font: kit.Detail, OneLine: true}
	control := kit.Row(12, name, s.button("mailbox", "mailbox.stop", stop))
	return views.Setting(s.Shell, "mailbox.title", "mailbox.on", control)
}

func (s *Screen) accessHint() text.ID {
	switch set := s.Settings(); {
	case set.Relay != "" && set.Forwarded != "":
		return "access.has_both"
	case set.Relay != "":
		return "access.has_relay"
	case set.Forwarded != "":
		return "access.has_port"
	}
	return "access.has_none"
}

// ShowAbout opens the version and the licences.
func (s *Screen) ShowAbout() {
	s.Show(&shell.Dialog{Title: "about.title", Body: func() kit.View {
		lines := []kit.View{
			kit.Row(14, kit.Icon(look.IconBull, look.Bull, 44), kit.Grow(kit.Column(0,
				kit.Head(s.T.T("app.title"), kit.Heading),
				kit.Note(s.T.T("about.version", text.With{"Version": s.Version})),
			))),
			kit.Text{Words: s.T.T("about.privacy"), Font: kit.Detail},
			s.Copyable("copy-folder", kit.Note(s.Folder), s.Folder),
			kit.Text{Words: s.T.T("about.translations"), Font: kit.Detail},
			kit.Head(s.T.T("about.licences"), kit.Body),
			kit.Align(0, 0, kit.Button{ID: "notices", Words: s.T.T("about.save"), Style: kit.Link, Press: func() {
				s.SaveFile("about.save", "bullpen-licences.txt", func(w io.Writer) error {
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
