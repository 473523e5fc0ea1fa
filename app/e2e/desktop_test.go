//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (w *window) turnOnTheTray() {
	w.press("ctrl+8", "End")
	w.click("settings.tray")
}

func (w *window) closeToTray() {
	w.tb.Helper()
	w.close()
	eventually(w.tb, func() string { return unless(w.shown() == "", "the window is still there") })
}

func TestTheTrayKeepsMeInTheRoomAndShowsAChallenge(t *testing.T) {
	a, b := pair(t)
	s := a.session()
	s.addTray()
	w := a.open("--name", "Ann")
	w.turnOnTheTray()
	s.trayItem("Open Bullpen")
	place := w.content()
	w.closeToTray()

	a.start().result() // a double-click brings the window back, and makes no second player
	w.appears()
	if got := w.content(); got != place {
		t.Errorf("the window was at %v, and is at %v", place, got)
	}
	w.closeToTray()

	bot := b.bot("host", "--for", "Ann", "--games", "1")
	s.shows("You have been challenged")
	s.trayItem("You have been challenged: Open Bullpen")()
	w.appears()
	s.shows()
	w.click("accept")
	w.sees("Pick your secret")
	s.trayItem("Quit Bullpen")()
	w.sees("Leave in mid-duel?")
	w.click("dialog.confirm")
	w.result()
	bot.games()

	s.mu.Lock()
	s.item = nil
	s.mu.Unlock()
	w = a.open()
	leave := s.trayItem("Quit Bullpen")
	w.closeToTray()
	leave()
	w.result()
}

func TestWithNoTrayClosingQuits(t *testing.T) {
	h := alone(t)
	w := h.open()
	w.turnOnTheTray()
	w.sees("This desktop has no tray", "Close to the tray: off")
	quit(w)

	h.session().addTray()
	w = h.open()
	w.turnOnTheTray()
	w.sees("Close to the tray: on")
	w.kill()
	h.session() // another desktop, with a bus and no tray
	quit(h.open())
}

func TestNotificationsReplaceEachOtherExpireAndOpenTheWindow(t *testing.T) {
	a, b := pair(t)
	s := a.session()
	w := a.open("join")
	bob := b.open("host")
	first, _ := pick(w, bob)
	if first == w {
		w.enter("1234")
	}
	w.input("windowminimize", "--sync", w.id)
	bob.sees("Your turn")
	bob.enter("1234")
	s.shows("It is your turn")
	bob.click("resign", "dialog.confirm")
	s.shows("You won the duel")
	s.mu.Lock()
	if slices.Min(s.timeouts) <= 0 {
		t.Errorf("the timeouts are %v", s.timeouts)
	}
	s.mu.Unlock()
	s.shows() // this server, like GNOME's, would keep it for ever

	bob.click("rematch")
	id := s.shows("Your opponent wants a rematch")
	check(t, s.bus.Emit("/org/freedesktop/Notifications", "org.freedesktop.Notifications.ActionInvoked", id, "default"))
	eventually(t, func() string { return unless(w.shown() != "", "a click does not raise the window") })
}

// frenchDownloads gives the host a Downloads folder as a French desktop names it.
func (h *host) frenchDownloads() string {
	folder := filepath.Join(h.home, "Téléchargements")
	check(h.tb, os.Mkdir(folder, 0o750))
	check(h.tb, os.MkdirAll(filepath.Join(h.home, ".config"), 0o750))
	check(h.tb, os.WriteFile(filepath.Join(h.home, ".config", "user-dirs.dirs"), []byte("XDG_DOWNLOAD_DIR=\"$HOME/Téléchargements\"\n"), 0o600))
	return folder
}

func (h *host) findWindow(title string) (id string) {
	found, _ := h.command("xdotool", "search", "--onlyvisible", "--name", "^"+title+"$").Output()
	return strings.TrimSpace(string(found))
}

func (h *host) awaitWindow(title string) (id string) {
	h.tb.Helper()
	eventually(h.tb, func() string {
		id = h.findWindow(title)
		return unless(id != "", "no window named "+title)
	})
	return id
}

// answerDialog waits for the system's file dialog, and types in it until it goes.
func (w *window) answerDialog(title, path string) {
	w.tb.Helper()
	w.run("xdotool", "windowactivate", "--sync", w.awaitWindow(title))
	w.copy(path)
	// A dialog that is still reading its folder ignores its Save or Select. Unlike Enter, these keys do nothing if they reach the game.
	eventually(w.tb, func() string {
		if w.findWindow(title) != "" {
			w.run("xdotool", "key", "ctrl+l", "ctrl+a", "ctrl+v", "sleep", "0.5", "key", "alt+s", "sleep", "1")
			return "the dialog stays"
		}
		return ""
	})
}

func TestFilesGoThroughTheDesktopsOwnDialog(t *testing.T) {
	h := alone(t)
	file := filepath.Join(h.frenchDownloads(), "a+b 100%.json")
	h.env = []string{"XDG_CURRENT_DESKTOP=GNOME", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory"}
	h.session("org.freedesktop.portal.Desktop", "org.freedesktop.impl.portal.desktop.gtk")
	w := h.open()
	w.press("ctrl+8")
	w.tabTo("export")
	w.press("space")
	w.answerDialog("Export games", filepath.Base(file))
	w.sees("Saved\n" + file)
	w.activate()
	w.click("copy-path", "dialog.dismiss")
	eventually(t, func() string { return unless(h.clipboard() == file, "the path is not copied") })
	w.click("import")
	w.answerDialog("Import games", file)
	w.sees("Import finished")
}

func TestWithNoSuchDialogThePickerStartsInDownloads(t *testing.T) {
	h := alone(t)
	downloads := h.frenchDownloads()
	w := h.open()
	w.press("ctrl+8")
	w.tabTo("export")
	w.press("space")
	w.sees("~/Téléchargements")
	w.press("Return")
	w.sees("Saved\n" + downloads + "/bullpen-2")
	check(t, os.WriteFile(filepath.Join(h.home, "file.json"), []byte(`{"format":1,"games":[]}`), 0o600))
	w.press("Escape")
	w.click("import")
	w.sees("Import games")
	w.write("~/file.json")
	w.press("Return")
	w.sees("Import finished")
}

func TestTheTroubleDialogListsEveryAddressWithTheLANsFirst(t *testing.T) {
	t.Parallel()
	h := newSwitch(t, 1)[0]
	h.noIPv6()
	h.ip("link add virbr0 type veth peer name ztabc", "addr add 192.168.122.1/24 dev virbr0", "link set virbr0 up", "link set ztabc up")
	w := h.open()
	w.sees("There is no network connection")
	h.ip("addr add 10.147.17.5/24 dev ztabc", "addr add 192.168.1.5/24 dev eth0")
	w.click("host")
	w.sees("Your address: 192.168.1.5:24271")
	w.click("trouble")
	w.sees("192.168.1.5:24271\nCopy\neth0\n10.147.17.5:24271\nCopy\nztabc · VPN\n192.168.122.1:24271\nCopy\nvirbr0 · virtual machines only")
	w.click("copy-address.1")
	eventually(t, func() string { return unless(h.clipboard() == "10.147.17.5:24271", "the address is not copied") })
}
