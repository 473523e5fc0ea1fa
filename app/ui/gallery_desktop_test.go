package ui

import (
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"unicode"

	"github.com/adrg/xdg"

	"bullpen/app/ui/internal/shell"
)

// noFont has the window take this machine for one with no Chinese font.
func (s *stage) noFont() *stage {
	s.T = s.T.Drawing(func(r rune) bool { return !unicode.Is(unicode.Han, r) })
	return s
}

// home gives the player a home whose Downloads is French, with these files in it, and returns that folder.
func (s *stage) home(files ...string) string {
	home := s.tb.TempDir()
	downloads := filepath.Join(home, "Téléchargements")
	check(s.tb, os.MkdirAll(filepath.Join(downloads, "Old games"), 0o750))
	for _, name := range files {
		check(s.tb, os.WriteFile(filepath.Join(downloads, name), []byte("{}"), 0o600))
	}
	before, beforeDirs := xdg.Home, xdg.UserDirs
	s.tb.Cleanup(func() { xdg.Home, xdg.UserDirs = before, beforeDirs })
	xdg.Home, xdg.UserDirs.Download = home, downloads
	return downloads
}

// pick opens the picker, from a button of Settings.
func (s *stage) pick(open func()) {
	s.GoTo(shell.PageSettings)
	open()
	s.sees("Old games")
}

func init() {
	maps.Copy(states, map[string]func(s *stage){
		"import": func(s *stage) {
			s.home("bullpen-2026-09-01-101500.json", "bullpen-2026-09-20-181500.json", "photo.jpg", "a.json", "b.json", "c.json", "d.json")
			s.GoTo(shell.PageSettings)
			s.reveal("import")
			s.sees(".json")
		},
		"import-empty": func(s *stage) {
			s.home()
			s.pick(s.settings.ChooseImport)
			s.click("file.Old games")
			s.settle()
			s.click("dialog.confirm")
		},
		"export-replace": func(s *stage) {
			s.home("My games.json")
			s.pick(s.settings.ExportGames)
			s.click("file.My games.json")
			s.click("dialog.confirm")
		},
		"export-saved": func(s *stage) {
			s.home()
			s.pick(s.settings.ExportGames)
			s.click("dialog.confirm")
			s.sees(s.T.T("dialog.copy"))
		},
		"settings-no-tray": func(s *stage) {
			s.system.noTray = true
			s.GoTo(shell.PageSettings)
			s.reveal("settings.tray")
			s.frame.Resize(shell.LeastSize)
			s.surface.Focus("settings.watchers")
		},
		"second-player": func(s *stage) { s.openLobby(); s.Explain(s.T.T("app.other_player")) },
		"lobby-addresses": func(s *stage) {
			s.openLobby()
			s.now.Network.Addrs = append(s.now.Network.Addrs, netip.MustParseAddrPort("[2001:db8:85a3:8d3:1319:8a2e:370:7348]:24271"))
			s.click("trouble")
			s.reveal("copy-address.1")
		},
		"lobby-scripts": func(s *stage) { s.noFont().openLobby("李小龙", "Ann 李", "\u0301\u0301") },
		"duel-script":   func(s *stage) { s.noFont().seat(newScene(colours).play(midGame).table("李")) },
	})
}
