//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bullpen/app/ui/kit"
)

// A window is the program on a screen of its own. The tests read it through
// its probe, and work it only by real key presses and clicks.
type window struct {
	*process
	probe, id string
}

const screenWidth = 1280

// screen gives the host a display with a window manager.
func (h *host) screen() {
	if h.display == "" {
		h.newScreen(screenWidth, 900)
	}
}

// newScreen takes the place of any that the host has. The flags are Xvfb's.
func (h *host) newScreen(width, height int, flags ...string) {
	h.display, h.frames = fmt.Sprint(":", serial.Add(1)), fmt.Sprint("/run/frames", serial.Add(1))
	h.run("mkdir", h.frames)
	// -r turns off auto-repeat, which would double a digit whenever xdotool is slow to let go of it.
	flags = append(flags, h.display, "-r", "-nolock", "-noreset", "-nolisten", "tcp", "-fbdir", h.frames, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	h.spawn(h.command("Xvfb", flags...))
	eventually(h.tb, func() string { return unless(h.command("xdotool", "getmouselocation").Run() == nil, "no X server") })
	config, err := filepath.Abs(filepath.Join("testdata", "openbox.xml")) // openbox leaves the working folder
	check(h.tb, err)
	h.spawn(h.command("openbox", "--config-file", config))
	eventually(h.tb, func() string { return unless(h.command("xdotool", "get_desktop").Run() == nil, "no window manager") })
}

// launch starts a window on the host's screen, and does not wait for it.
func (h *host) launch(args ...string) *window {
	w := &window{probe: fmt.Sprint("/run/probe", serial.Add(1))}
	cmd := h.command(h.program+"-probe", args...)
	cmd.Env = append(cmd.Env, "BULLPEN_PROBE="+w.probe)
	w.process = h.spawn(cmd)
	return w
}

func (h *host) open(args ...string) *window {
	h.tb.Helper()
	h.screen()
	w := h.launch(args...)
	w.appears()
	return w
}

// shown returns the window's number while it is on the screen.
func (w *window) shown() string {
	id, _ := w.command("xdotool", "search", "--all", "--onlyvisible", "--pid", fmt.Sprint(w.cmd.Process.Pid), "--name", "Bullpen").Output()
	return strings.TrimSpace(string(id))
}

func (w *window) appears() {
	w.tb.Helper()
	eventually(w.tb, func() string {
		w.id = w.shown()
		return unless(w.id != "" && len(w.outline().Items) > 0, "no window")
	})
	w.activate()
}

func (w *window) activate() { w.run("xdotool", "windowactivate", "--sync", w.id) }

// outline is empty before the window opens and after it closes. One that hangs fails the test.
func (w *window) outline() (o kit.Outline) {
	conn, err := new(net.Dialer).DialContext(w.tb.Context(), "unix", w.probe)
	if err == nil {
		_ = conn.SetDeadline(time.Now().Add(patience))
		err = json.NewDecoder(conn).Decode(&o)
		_ = conn.Close()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		w.hung("does not answer its probe")
	}
	return o
}

// words returns all that the window says, a label a line.
func (w *window) words() string {
	var labels []string
	for _, item := range w.outline().Items {
		labels = append(labels, item.Label)
	}
	return strings.Join(labels, "\n") + "\n"
}

// sees waits until the window says all these things at once.
func (w *window) sees(phrases ...string) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		words := w.words()
		missing := slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(words, p) })
		return unless(!missing, fmt.Sprintf("the window does not say %q, but %q", phrases, words))
	})
}

// lacks waits until the window no longer says something.
func (w *window) lacks(phrase string) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		words := w.words()
		return unless(len(words) > 1 && !strings.Contains(words, phrase), "the window still says "+phrase)
	})
}

// find waits for a control. An ID that ends in a dot is a prefix.
func (w *window) find(id string) (found kit.Item) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		for _, found = range w.outline().Items {
			if string(found.ID) == id || strings.HasSuffix(id, ".") && strings.HasPrefix(string(found.ID), id) {
				return ""
			}
		}
		return fmt.Sprintf("no control %s in %q", id, w.words())
	})
	return found
}

// input sends keys or a click, and returns once the window has acted on them.
func (w *window) input(args ...string) {
	w.tb.Helper()
	w.run("xdotool", args...)
	w.outline()
}

func (w *window) click(ids ...string) {
	w.tb.Helper()
	w.clickWith("1", ids)
}

func (w *window) rightClick(ids ...string) {
	w.tb.Helper()
	w.clickWith("3", ids)
}

func (w *window) clickWith(button string, ids []string) {
	w.tb.Helper()
	for _, id := range ids {
		r := w.find(id)
		w.input("mousemove", "--window", w.id, fmt.Sprint(int(r.X+r.W/2)), fmt.Sprint(int(r.Y+r.H/2)), "click", button)
	}
}

func (w *window) press(keys ...string) { w.input(append([]string{"key"}, keys...)...) }

func (w *window) write(text string) { w.input("type", "--", text) }

// enter types a code and presses Enter.
func (w *window) enter(code string) { w.press(append(strings.Split(code, ""), "Return")...) }

// tap enters a code with the mouse alone.
func (w *window) tap(code string) {
	w.tb.Helper()
	for _, digit := range code {
		w.click("key." + string(digit))
	}
	w.click("submit")
}

// tabTo presses Tab until a control has the focus.
func (w *window) tabTo(id string) {
	w.tb.Helper()
	focus := func() kit.ID {
		items := w.outline().Items
		if i := slices.IndexFunc(items, func(item kit.Item) bool { return item.Focused }); i >= 0 {
			return items[i].ID
		}
		return ""
	}
	want := w.find(id).ID
	for tabs, at := 0, focus(); at != want; tabs, at = tabs+1, focus() {
		if tabs > 60 {
			w.tb.Fatalf("Tab does not reach %s", id)
		}
		w.press("Tab")
		eventually(w.tb, func() string {
			return unless(focus() != at, fmt.Sprintf("Tab %d does not move the focus from %q in %q", tabs+1, at, w.words()))
		})
	}
}

// close presses the window's own close button.
func (w *window) close() { w.run("wmctrl", "-i", "-c", w.id) }
