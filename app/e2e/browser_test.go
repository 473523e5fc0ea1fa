//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bullpen/app/text"
	"bullpen/board"
)

var shots = flag.String("shots", "", "a folder for pictures of the phones and the projector")

// The sizes of screens.
var (
	usualPhone = image.Pt(360, 740)
	smallPhone = image.Pt(320, 568)
)

// A phone is a real browser on a host, worked by taps and keys.
type phone struct {
	*driver
	engine engine
	size   image.Point
}

// A phoneMaker starts a browser with a blank page.
type phoneMaker func(h *host, language text.Language, size image.Point) *phone

// inBothEngines runs a test twice, beside each other and any others.
// It fails if a phone's script has thrown an error, or its page has broken the content policy.
func inBothEngines(t *testing.T, test func(*testing.T, phoneMaker)) {
	t.Helper()
	t.Parallel()
	for _, e := range []engine{chromium{}, webKit{}} {
		t.Run(e.String(), func(t *testing.T) {
			t.Parallel()
			var phones []*phone
			test(t, func(h *host, language text.Language, size image.Point) *phone {
				home := fmt.Sprint("/run/browser", serial.Add(1))
				check(t, os.Mkdir(home, 0o700))
				p := &phone{driver: e.start(h, home, language), engine: e}
				p.resize(size)
				phones = append(phones, p)
				return p
			})
			for _, p := range phones {
				p.reportFaults()
			}
		})
	}
}

func (p *phone) resize(size image.Point) {
	p.tb.Helper()
	p.size = size
	p.engine.resize(p.driver, size)
}

// noteFaults has the page keep its faults from now on, where every tab can read them and a reload leaves them.
func (p *phone) noteFaults() {
	p.tb.Helper()
	check(p.tb, p.script(`
		const note = (fault) => localStorage.setItem("faults", (localStorage.getItem("faults") || "") + fault + "\n");
		addEventListener("error", (event) => note(event.message + " in " + event.filename + ":" + event.lineno));
		addEventListener("unhandledrejection", (event) => note(event.reason));
		addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective + " " + event.blockedURI));`, nil))
}

func (p *phone) reportFaults() {
	p.tb.Helper()
	faults := strings.Join(p.engine.loadingFaults(p.driver), "\n") + p.eval(`localStorage.getItem("faults") || ""`)
	if faults != "" {
		p.tb.Errorf("the page reports %s", faults)
	}
}

func (p *phone) visit(url string) {
	p.tb.Helper()
	p.post("/url", object{"url": url})
	p.noteFaults()
}

func (p *phone) reload() {
	p.tb.Helper()
	p.post("/refresh", object{})
	p.noteFaults()
}

// openTab loads the same address in another tab, and goes there.
func (p *phone) openTab() tab {
	p.tb.Helper()
	url, opened := p.eval("location.href"), p.blankTab()
	p.switchTo(opened)
	p.resize(p.size)
	p.visit(url)
	return opened
}

// lockedWhile locks the screen for as long as something happens.
func (p *phone) lockedWhile(happen func()) {
	p.tb.Helper()
	unlock := p.engine.lock(p.driver)
	happen()
	unlock()
}

// eval returns an expression's value as text, or why it has none. $ finds an element, and $$ an array of them.
func (p *phone) eval(expression string, args ...any) (value string) {
	const finders = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];"
	if err := p.script(finders+"return String("+expression+")", &value, args...); err != nil {
		return err.Error()
	}
	return value
}

// awaits waits until an expression has a value.
func (p *phone) awaits(expression, want string) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		if got := p.eval(expression); got != want {
			return fmt.Sprintf("%s is %q, and not %q, with the page at %q", expression, got, want, p.words())
		}
		return ""
	})
}

// words returns what the page shows, and the labels of what it shows.
func (p *phone) words() string {
	return p.eval(`[document.body.innerText, ...$$("[aria-label]").filter((e) => e.getClientRects().length).map((e) => e.ariaLabel)].join("\n")`)
}

func (p *phone) sees(phrases ...string) {
	p.tb.Helper()
	for _, phrase := range phrases {
		eventually(p.tb, func() string {
			words := p.words()
			return unless(strings.Contains(words, phrase), fmt.Sprintf("the phone does not say %q, but %q", phrase, words))
		})
	}
}

// aim scrolls to the first control that a selector shows, and gives its middle if a finger would land on it there.
// From then on the page counts down the clicks that are to come.
const aim = `
	const [selector, clicks] = arguments;
	const control = [...document.querySelectorAll(selector)].find((e) => e.getClientRects().length && !e.disabled);
	if (!control) throw new Error("it is not shown");
	control.scrollIntoView({block: "nearest"});
	const box = control.getBoundingClientRect();
	const middle = {x: Math.floor(box.x + box.width / 2), y: Math.floor(box.y + box.height / 2)};
	if (!control.contains(document.elementFromPoint(middle.x, middle.y))) throw new Error("it is covered");
	if (window.clicksToCome === undefined) addEventListener("click", () => window.clicksToCome--, true);
	window.clicksToCome = clicks;
	return middle;`

// tapTimes returns once the page has had the taps.
func (p *phone) tapTimes(selector string, times int) {
	p.tb.Helper()
	var middle image.Point
	eventually(p.tb, func() string {
		if err := p.script(aim, &middle, selector, times); err != nil {
			return fmt.Sprintf("%s cannot be tapped: %v, with the page at %q", selector, err, p.words())
		}
		return ""
	})
	p.touch(middle.X, middle.Y, times)
	p.awaits("window.clicksToCome || 0", "0")
}

func (p *phone) tap(selectors ...string) {
	p.tb.Helper()
	for _, selector := range selectors {
		p.tapTimes(selector, 1)
	}
}

// fill types over what a field holds.
func (p *phone) fill(selector, keys string) {
	p.tb.Helper()
	p.tap(selector)
	p.eval("document.activeElement.select()")
	p.press(keys)
}

func (p *phone) tapKeys(code board.Code) {
	p.tb.Helper()
	for _, digit := range code {
		p.tap(`[data-key="` + string(digit) + `"]`)
	}
}

const sendKey = `[data-key="Enter"]`

func (p *phone) guess(code board.Code) {
	p.tb.Helper()
	p.tapKeys(code)
	p.tap(sendKey)
}

// awaitRows waits until these are the guesses that the page shows as answered.
func (p *phone) awaitRows(guesses ...board.Code) {
	p.tb.Helper()
	p.awaits(`"[" + $$("#rows li").map((row) => [...row.querySelectorAll(".tile")].map((tile) => tile.textContent).join("")).join(" ") + "]"`, fmt.Sprint(guesses))
}

// look fails if anything lies outside the page's width, or a control is too small for a finger or has no name. With -shots it saves pictures.
func (p *phone) look(name string) {
	p.tb.Helper()
	flaws := p.eval(`[...document.querySelectorAll("body *")].filter((e) => {
		const box = e.getBoundingClientRect(), control = e.matches("button, input");
		return box.width > 0 && (box.left < 0 || box.right > innerWidth || innerWidth > screen.width || e.matches("#board") && e.scrollWidth > e.clientWidth ||
			 e.matches("#keypad button") && box.bottom > innerHeight ||
			control && (Math.min(box.width, box.height) < 24 || e.scrollWidth > e.clientWidth + 1 && e.matches("button") || !(e.ariaLabel || e.textContent || e.labels.length)));
	}).map((e) => e.outerHTML.slice(0, 80))`)
	if flaws != "" {
		p.tb.Errorf("at %s: %s", name, flaws)
	}
	if *shots == "" {
		return
	}
	p.engine.inEachTheme(p.driver, func(theme string) {
		path := filepath.Join(*shots, fmt.Sprintf("%s-%s-%s.png", p.engine, name, theme))
		check(p.tb, os.WriteFile(path, p.screenshot(), 0o600))
	})
}
