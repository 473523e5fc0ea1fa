//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"bullpen/app/text"
)

// An engine does what WebDriver has no common words for.
type engine interface {
	fmt.Stringer
	// start keeps all that the browser writes in a folder.
	start(h *host, home string, language text.Language) *driver
	resize(d *driver, size image.Point)
	// lock hides and freezes the page, as a locked screen does.
	lock(d *driver) (unlock func())
	// inEachTheme does something in each theme that the engine can show.
	inEachTheme(d *driver, do func(theme string))
	// loadingFaults returns the script's errors and the breaches of the content policy that only the engine has seen.
	loadingFaults(d *driver) []string
}

// chromium is Android's engine, with its own likeness of a phone's screen and touch.
type chromium struct{}

func (chromium) String() string { return "chromium" }

func (chromium) start(h *host, home string, language text.Language) *driver {
	h.tb.Helper()
	args := []string{"--headless", "--accept-lang=" + string(language)}
	for _, off := range []string{"gpu", "background-networking", "component-update", "sync", "quic", "dev-shm-usage"} {
		args = append(args, "--disable-"+off)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	h.noIPv6() // an address that comes up late would cancel a request with ERR_NETWORK_CHANGED
	return h.drive("chromedriver", []string{"TMPDIR=" + home}, object{
		"goog:chromeOptions": object{"args": args},
		"goog:loggingPrefs":  object{"browser": "SEVERE"},
	})
}

func (chromium) devTools(d *driver, command string, parameters object) {
	d.tb.Helper()
	d.post("/goog/cdp/execute", object{"cmd": command, "params": parameters})
}

func (c chromium) resize(d *driver, size image.Point) {
	d.tb.Helper()
	c.devTools(d, "Emulation.setDeviceMetricsOverride", object{"width": size.X, "height": size.Y, "deviceScaleFactor": 1, "mobile": true})
	c.devTools(d, "Emulation.setTouchEmulationEnabled", object{"enabled": true})
}

func (c chromium) lock(d *driver) (unlock func()) {
	d.tb.Helper()
	c.devTools(d, "Emulation.setFocusEmulationEnabled", object{"enabled": false})
	c.devTools(d, "Page.setWebLifecycleState", object{"state": "frozen"})
	return func() {
		c.devTools(d, "Page.setWebLifecycleState", object{"state": "active"})
		c.devTools(d, "Emulation.setFocusEmulationEnabled", object{"enabled": true}) // thawing alone leaves it hidden
	}
}

func (c chromium) inEachTheme(d *driver, do func(theme string)) {
	d.tb.Helper()
	for _, theme := range []string{"dark", "light"} {
		c.devTools(d, "Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": theme}}})
		do(theme)
	}
}

func (chromium) loadingFaults(d *driver) (faults []string) {
	d.tb.Helper()
	var entries []struct{ Source, Message string }
	check(d.tb, d.try(http.MethodPost, "/se/log", object{"type": "browser"}, &entries))
	for _, entry := range entries {
		if entry.Source == "javascript" || strings.Contains(entry.Message, "Content Security Policy") {
			faults = append(faults, entry.Message)
		}
	}
	return faults
}

// webKit is the iPhone's engine, in GTK's small browser. Its taps reach the page as a mouse's.
type webKit struct{}

func (webKit) String() string { return "webkit" }

// narrowToolbar lets the browser's window be as narrow as a phone.
const narrowToolbar = "* { min-width: 0; padding: 0; margin: 0; border: none; font-size: 2px; }"

func (webKit) start(h *host, home string, language text.Language) *driver {
	h.tb.Helper()
	h.screen()
	for _, gtk := range []string{"gtk-3.0", "gtk-4.0"} {
		check(h.tb, os.Mkdir(filepath.Join(home, gtk), 0o700))
		check(h.tb, os.WriteFile(filepath.Join(home, gtk, "gtk.css"), []byte(narrowToolbar), 0o600))
	}
	// WebKit asks for the language that its locale is named after, so the one that every system has gets that name.
	locale := string(language) + ".UTF-8"
	check(h.tb, os.Symlink("/usr/lib/locale/C.utf8", filepath.Join(home, locale)))
	env := []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + home, "LOCPATH=" + home, "LANG=" + locale,
		"NO_AT_BRIDGE=1",
	}
	if os.Geteuid() == 0 {
		env = append(env, "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1")
	}
	return h.drive("WebKitWebDriver", env, object{})
}

func (webKit) resize(d *driver, size image.Point) {
	d.tb.Helper()
	eventually(d.tb, func() string {
		var now struct{ Page, Toolbar image.Point }
		const measure = "return {page: {x: innerWidth, y: innerHeight}, toolbar: {y: outerHeight - innerHeight}}"
		check(d.tb, d.script(measure, &now))
		if now.Page == size {
			return ""
		}
		d.post("/window/rect", object{"width": size.X, "height": size.Y + max(now.Toolbar.Y, 0)})
		return fmt.Sprint("the page is ", now.Page, ", and not ", size)
	})
}

// lock stops all the browser's processes, as iOS does.
func (webKit) lock(d *driver) (unlock func()) {
	d.tb.Helper()
	var place object
	check(d.tb, d.try(http.MethodGet, "/window/rect", nil, &place))
	d.post("/window/minimize", object{})
	d.signal(syscall.SIGSTOP)
	return func() {
		d.signal(syscall.SIGCONT)
		d.post("/window/rect", place)
	}
}

// inEachTheme has only one, since GTK's is fixed when the browser starts.
func (webKit) inEachTheme(_ *driver, do func(theme string)) { do("light") }

// loadingFaults has none to give: under automation WebKit keeps no console.
func (webKit) loadingFaults(*driver) []string { return nil }
