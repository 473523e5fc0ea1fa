//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// numbers returns those that follow each of some words in a command's output.
func (h *host) numbers(command []string, words ...string) (found []int) {
	h.tb.Helper()
	printed := output(h.tb, h.command(command[0], command[1:]...))
	for _, word := range words {
		match := regexp.MustCompile(word + `\s*(-?\d+)`).FindStringSubmatch(printed)
		if match == nil {
			h.tb.Fatalf("no %s in %s", word, printed)
		}
		n, _ := strconv.Atoi(match[1])
		found = append(found, n)
	}
	return found
}

// content returns where the window is, less its frame.
func (w *window) content() image.Rectangle {
	n := w.numbers([]string{"xwininfo", "-id", w.id}, "Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:")
	return image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])
}

// fits waits until the window, with its title bar, and its least size are within a work area.
func (w *window) fits(area image.Rectangle) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		n := w.numbers([]string{"xprop", "-id", w.id}, "minimum size:", `minimum size: \d+ by`, `_NET_FRAME_EXTENTS\(CARDINAL\) = \d+, \d+,`)
		whole := w.content()
		least := image.Rect(0, -n[2], n[0], n[1]).Add(whole.Min)
		whole.Min.Y -= n[2]
		return unless(whole.In(area) && least.In(area), fmt.Sprintf("the window is at %v, and at least %v, in %v", whole, least, area))
	})
}

// panel keeps the foot of the screen for a taskbar.
func (h *host) panel(area image.Rectangle) {
	h.run("xprop", "-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", fmt.Sprintf("%d,%d,%d,%d", area.Min.X, area.Min.Y, area.Dx(), area.Dy()))
}

func TestTheFirstWindowStaysAboveTheTaskbarAtFynesOwnScale(t *testing.T) {
	h := alone(t)
	h.newScreen(1920, 1080)
	area := image.Rect(0, 0, 1920, 1008)
	h.panel(area)
	settings := filepath.Join(h.home, ".config", "fyne", "settings.json")
	check(t, os.MkdirAll(filepath.Dir(settings), 0o750))
	check(t, os.WriteFile(settings, []byte(`{"scale":1.5}`), 0o600))
	w := h.open()
	w.fits(area)
	if width := w.content().Dx(); width != 1560 {
		t.Errorf("the window is %d wide", width)
	}
	area.Max.Y = 700 // as if the resolution had changed
	h.panel(area)
	w.fits(area)
}

func TestTheZoomIsLoweredToFitAndComesBackOnALargerScreen(t *testing.T) {
	h := alone(t)
	h.newScreen(2560, 1440)
	w := h.open()
	w.press("ctrl+8", "ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal")
	w.sees("200%")
	size := image.Pt(1440, 1120)
	eventually(t, func() string { return unless(w.content().Size() == size, "the window is at "+w.content().String()) })
	quit(w)

	small := image.Rect(0, 0, 1280, 800)
	h.newScreen(1280, 800)
	for _, zoom := range []string{"130%", "72%"} {
		w = h.open()
		w.fits(small)
		w.sees(zoom, "no room for a larger zoom")
		quit(w)
		h.env = []string{"FYNE_SCALE=1.8"}
	}

	h.env = nil
	h.newScreen(2560, 1440)
	w = h.open()
	w.sees("200%")
	w.fits(image.Rect(0, 0, 2560, 1440))
	if got := w.content().Size(); got != size {
		t.Errorf("the small screen has changed the size from %v to %v", size, got)
	}
}

func TestZoomStopsAtTheEdgeOfTheScreen(t *testing.T) {
	h := alone(t)
	h.newScreen(1280, 800)
	w := h.open()
	w.press("ctrl+8", "ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal")
	w.sees("130%", "no room for a larger zoom")
	w.fits(image.Rect(0, 0, 1280, 800))
	w.press("ctrl+minus")
	w.sees("110%")
}

func TestTheWindowComesBackToItsPlaceWhileThatScreenIsThere(t *testing.T) {
	h := alone(t)
	h.newScreen(2560, 1440)
	w := h.open()
	w.run("xdotool", "windowmove", "--sync", w.id, "1400", "700")
	left := w.content()
	w.run("xdotool", "key", "ctrl+q")
	w.result()
	w = h.open()
	if got := w.content(); got != left || left.Min.X < 1400 {
		t.Errorf("the window was at %v, and is at %v", left, got)
	}
	quit(w)
	h.newScreen(1280, 800)
	h.open().fits(image.Rect(0, 0, 1280, 800))
}

func TestAStoppedClipboardOwnerHoldsUpNeitherTheStartNorAPaste(t *testing.T) {
	h := alone(t)
	h.screen()
	owner := h.copy("1234")
	check(t, owner.cmd.Process.Signal(syscall.SIGSTOP))
	w := h.open()
	w.press("ctrl+5", "n", "ctrl+v")
	w.sees("does not answer")
	h.copy("5678")
	w.press("ctrl+v")
	w.sees("Typed: 5678")

	w.click("rail.duel", "host", "copy-address", "address") // the clipboard is now its own
	w.press("ctrl+v")
	w.sees("Join by address or invitation\n" + h.addr + ":24271")
}

func TestASecondWindowSaysThatItIsASecondPlayer(t *testing.T) {
	h := alone(t)
	first := h.open()
	second := h.open()
	second.sees("this window is a second player", "1 player nearby")
	for w, want := range map[*window]string{first: "Bullpen: Bulls and Cows\n", second: "Bullpen (player 2)\n"} {
		if title := output(t, h.command("xdotool", "getwindowname", w.id)); title != want {
			t.Errorf("got the title %q, want %q", title, want)
		}
	}
}

func TestDigitsAreWhatEachLayoutTypes(t *testing.T) {
	h := alone(t)
	link := strings.TrimSpace(h.start("challenge", "4271").result())
	// In X's key codes, 10 is the top row's first key, and 50 is Shift.
	for layout, c := range map[string]struct{ types1290, strikes3, pastes string }{
		"us":                 {"10 11 18 19", "50+12", "37+55"},
		"ru":                 {"10 11 18 19", "50+12", "37+55"},
		"es":                 {"10 11 18 19", "50+12", "37+55"},
		"hu":                 {"19 10 11 18 49", "50+12", "37+55"}, // ö is no digit
		"ir":                 {"10 11 18 19", "50+12", "37+55"},
		"fr":                 {"50+10 50+11 18 19", "", "37+55"},
		"cz":                 {"50+10 11 50+18 19", "", "37+55"},
		"us(dvorak-classic)": {"14 17 15 16", "50+13", "37+60"},
		"us(dvp)":            {"14 50+14 50+17 50+15 50+16", "", "37+60"}, // nor is (
	} {
		h.screen()
		h.run("setxkbmap", layout)
		h.home = t.TempDir()
		w := h.open(link)
		w.press(strings.Fields(c.types1290)...)
		w.sees("Typed: 1290")
		w.press("Escape", "87", "88", "89", "83", "104") // the numpad's 1, 2, 3, 4 and Enter
		w.sees("1 bull, 2 cows")
		if c.strikes3 != "" {
			w.press(c.strikes3)
			w.sees("3: struck out")
		}
		h.copy("5 6 8 9")
		w.press(c.pastes)
		w.sees("Typed: 5689")
		w.kill()
	}

	w := h.open() // still on Programmer Dvorak, where 8 is on a key that is no digit's elsewhere
	w.press("Escape")
	w.write("5678")
	w.sees("Typed: 5678")
	h.run("setxkbmap", "ru")
	w.press("ctrl+5", "57", "43") // the keys that are N and H in English
	w.sees("1 hint")
}

func TestANameWithNoFontIsShownByItsTag(t *testing.T) {
	a, b := pair(t)
	a.screen()
	w := &window{probe: fmt.Sprint("/run/probe", serial.Add(1))}
	a.env = []string{"BULLPEN_PROBE=" + w.probe}
	w.process = a.spawn(a.command("unshare", "--mount", "sh", "-c", `mount -t tmpfs none /usr/share/fonts && exec "$0"`, a.program+"-probe"))
	w.appears()
	b.bot("host", "--name", "น้ำ 李 🐂 Ann")
	w.sees("\nAnn\n", "#")
	w.click("join.")
	w.sees("Pick your secret", "Ann #")
}
