package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// typePath replaces what the picker's field holds, and presses Enter.
func (s *stage) typePath(path string) {
	s.surface.Redraw()
	field := s.frame.Canvas().Focused()
	s.Press(&fyne.ShortcutSelectAll{})
	test.Type(field, path)
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func TestAFileSavedUnderANewNameGetsItsExtensionAndReplacesNothingUnasked(t *testing.T) {
	s := newStage(t)
	folder := s.home("Class 5.B.json")
	for typed, want := range map[string]string{"Class 5B": "Class 5B.json", "mine.JSON": "mine.JSON"} {
		s.system.chosen = filepath.Join(folder, typed)
		s.settings.ExportGames()
		s.sees("Saved\n" + filepath.Join(folder, want) + "\n")
	}
	s.system.chosen = filepath.Join(folder, "Class 5.B")
	s.settings.ExportGames()
	s.sees("That file is there already")
	if content, _ := os.ReadFile(s.system.chosen + ".json"); string(content) != "{}" {
		t.Errorf("the file holds %q", content)
	}
	s.click("dialog.confirm")
	s.sees("Saved\n" + s.system.chosen + ".json")
}

func TestThePickerStartsInDownloadsAndReplacesNothingUnasked(t *testing.T) {
	s := newStage(t)
	file := filepath.Join(s.home("mine.json", "photo.jpg"), "mine.json")
	s.pick(s.settings.ExportGames)
	s.shows("~/Téléchargements", "mine.json")
	s.lacks("photo.jpg")
	s.typePath("nowhere/mine.json")
	s.shows("nowhere: ")
	s.typePath("mine.json")
	s.click("dialog.confirm")
	s.shows("That file is there already")
	if content, _ := os.ReadFile(file); string(content) != "{}" {
		t.Errorf("the file holds %q", content)
	}
	s.click("replace")
	s.sees("Saved\n" + file)
	s.click("copy-path")
	s.shows("Copied")
	if copied := s.app.Clipboard().Content(); copied != file {
		t.Errorf("copied %q", copied)
	}

	for _, typed := range []string{"mine.json", "~/Téléchargements/mine.json", ` "` + file + `" `, "file://" + strings.ReplaceAll(file, "é", "%C3%A9")} {
		s.pick(s.settings.ChooseImport)
		s.typePath("~/missing.json")
		s.shows("missing.json: ")
		s.typePath(typed)
		s.sees("Import finished")
	}
}

// closesToTray turns the tray on, and returns how often the program has quit.
func (s *stage) closesToTray() (quits *int) {
	quits = new(int)
	s.quit = func() { *quits++ }
	s.GoTo(shell.PageSettings)
	s.reveal("settings.tray")
	return quits
}

func TestClosingQuitsUnlessThereIsATrayToCloseTo(t *testing.T) {
	for name, spoil := range map[string]func(*stage){
		"no tray": func(s *stage) { s.system.noTray = true }, "Cmd+Q": func(s *stage) { s.system.quitting = true },
		"turned off": func(s *stage) { s.reveal("settings.tray") },
	} {
		s := newStage(t)
		quits := s.closesToTray()
		spoil(s)
		s.askToClose()
		if *quits != 1 || s.Hidden() {
			t.Errorf("%s: %d quits, hidden %t", name, *quits, s.Hidden())
		}
	}
}

func TestFromTheTrayAChallengeCallsAndNoOfferStartsADuel(t *testing.T) {
	s := newStage(t)
	quits := s.closesToTray()
	bob := s.colleague()
	s.click("host")
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer != nil })
	s.askToClose()
	s.app.Lifecycle().(interface{ OnEnteredForeground() func() }).OnEnteredForeground()() // as X11 may
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer == nil })
	check(t, bob.Hub.Challenge(s.now.Me, match.Standard))
	s.until(func() bool { return s.system.icon.Call == "You have been challenged" })
	if *quits > 0 || !s.Hidden() {
		t.Fatalf("%d quits, hidden %t", *quits, s.Hidden())
	}
	bob.Hub.Cancel()
	s.until(func() bool { return len(s.now.Requests) == 0 })
	s.receive(store.Wake)
	if s.Hidden() || s.system.icon.Call != "" || !slices.Equal(s.system.sent, []string{"You have been challenged", ""}) {
		t.Errorf("hidden %t, under %+v, after %q", s.Hidden(), s.system.icon, s.system.sent)
	}
}

func TestOnlyAWindowInTheTrayTakesAPlainLaunch(t *testing.T) {
	s := newStage(t)
	s.closesToTray()
	listening := make(chan error)
	go func() { listening <- s.profile.Inbox(s.Visiting(), func(string) {}) }()
	second, err := store.OpenFree(s.profile.Dir(), store.Wake)
	check(t, err, second.Close())
	if second.Number() != 2 {
		t.Errorf("the second window is player %d", second.Number())
	}
	s.askToClose()
	s.saved()
	if _, err := store.OpenFree(s.profile.Dir(), store.Wake); !errors.Is(err, store.ErrPosted) {
		t.Errorf("got %v", err)
	}
	s.GoTo(shell.PageRules)
	check(t, <-listening)
}

func TestAPasteFromAStalledClipboardIsRefused(t *testing.T) {
	s := newStage(t)
	s.system.stalled = true
	s.app.Clipboard().SetContent("1234")
	paste := &fyne.ShortcutPaste{Clipboard: s.app.Clipboard()}
	s.GoTo(shell.PagePractice)
	s.PasteClipboard()
	s.shows("does not answer")
	s.lacks("1234")
	s.lobby.AskName()
	s.Press(paste)
	s.lacks("1234")
	s.system.stalled = false
	s.Press(paste)
	s.shows("1234")
}

func TestEveryItemOfAMacsMenuActs(t *testing.T) {
	s := newStage(t)
	s.home()
	s.quit = func() { s.Announce("has quit") }
	choose := func(label string) {
		t.Helper()
		for _, menu := range s.menu().Items {
			if i := slices.IndexFunc(menu.Items, func(item *fyne.MenuItem) bool { return item.Label == label }); i >= 0 {
				menu.Items[i].Action()
				return
			}
		}
		t.Fatalf("no item %s", label)
	}
	for label, outcome := range map[string]string{
		"Settings…": "Language", "Export games": "Old games", "Import games": "Old games", "Close window": "has quit", "About Bullpen": "Version 1.0.0", "How to play": "The aim",
	} {
		s.GoTo(shell.PageHistory)
		choose(label)
		s.sees(outcome)
	}
	s.app.Clipboard().SetContent("Ann")
	s.lobby.AskName()
	for _, label := range []string{"Paste", "Select all", "Cut", "Paste", "Paste"} {
		choose(label)
	}
	s.shows("AnnAnn")
}

func TestANameThatCannotBeDrawnIsShownByItsTag(t *testing.T) {
	s := newStage(t)
	tag := func(seed byte) string {
		_, id := testKey(seed)
		return lobby.Tag(id)
	}
	s.noFont().openLobby("李", "Ann李Lee", "\u0301")
	s.shows("Player", tag(0), "Ann Lee", tag(1), "Nameless", tag(2))
	s.lacks("李")
	s.seat(newScene(colours).play(midGame).table("李"))
	s.shows("Player " + tag(2) + ": 4:39")
}

func TestAWindowComesBackOnceItsTrayHasGoneForGood(t *testing.T) {
	s := newStage(t)
	s.closesToTray()
	s.askToClose()
	pass := func(seconds int, noTray bool) {
		s.system.noTray = noTray
		for range seconds {
			s.attend()
		}
	}
	pass(4, true)
	pass(4, false)
	pass(4, true)
	if !s.Hidden() {
		t.Error("a restart of the panel has opened the window")
	}
	pass(4, true)
	if s.Hidden() {
		t.Error("the window is out of reach")
	}
}

func TestThePickerKeepsTheKeysInANewFolderAndAddsTheExtension(t *testing.T) {
	s := newStage(t)
	folder := filepath.Join(s.home(), "Old games")
	s.pick(s.settings.ExportGames)
	s.reveal("file.Old games")
	s.settle()
	s.typePath("mine")
	s.sees("Saved\n" + filepath.Join(folder, "mine.json"))
}
