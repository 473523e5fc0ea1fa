//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"os"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
)

// The sizes of screens.
var (
	usualPhone = image.Pt(360, 740)
	smallPhone = image.Pt(320, 568)
	sideways   = image.Pt(640, 280)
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
	inEngines(t, test, chromium{}, webKit{})
}

func inEngines(t *testing.T, test func(*testing.T, phoneMaker), engines ...engine) {
	t.Helper()
	t.Parallel()
	for _, e := range engines {
		t.Run(e.String(), func(t *testing.T) {
			t.Parallel()
			newPhone, report := phonesOf(t, e)
			defer report()
			test(t, newPhone)
		})
	}
}

// phonesOf returns a maker, and what to defer for its phones. A cleanup would come after the browsers' end.
func phonesOf(t *testing.T, e engine) (newPhone phoneMaker, report func()) {
	var phones []*phone
	newPhone = func(h *host, language text.Language, size image.Point) *phone {
		home := fmt.Sprint("/run/browser", serial.Add(1))
		check(t, os.Mkdir(home, 0o700))
		p := &phone{driver: e.start(h, home, language), engine: e}
		p.resize(size)
		phones = append(phones, p)
		return p
	}
	return newPhone, func() {
		for _, p := range phones {
			p.report()
		}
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

// report fails for the faults of all the phone's pages. In a test that has failed, it logs what the page shows.
func (p *phone) report() {
	p.tb.Helper()
	p.signal(syscall.SIGCONT) // the test may have failed with the screen locked
	faults := strings.Join(p.engine.loadingFaults(p.driver), "\n") + p.eval(`localStorage.getItem("faults") || ""`)
	if faults != "" {
		p.tb.Errorf("the page reports %s", faults)
	}
	if p.tb.Failed() {
		p.tb.Logf("the phone shows %q", p.words())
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
func (p *phone) eval(expression string) (value string) {
	const finders = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];"
	if err := p.script(finders+"return String("+expression+")", &value); err != nil {
		return err.Error()
	}
	return value
}

// awaits waits until an expression has a value.
func (p *phone) awaits(expression, want string) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		got := p.eval(expression)
		return unless(got == want, fmt.Sprintf("%s is %q, and not %q", expression, got, want))
	})
}

// words returns what the page shows, and the labels of what it shows. It leaves out what was read aloud earlier.
func (p *phone) words() string {
	return p.eval(`$$("body > :not(#spoken), [aria-label]").filter((e) => e.getClientRects().length).map((e) => e.ariaLabel || e.innerText).join("\n")`)
}

func (p *phone) sees(phrases ...string) {
	p.tb.Helper()
	for _, phrase := range phrases {
		eventually(p.tb, func() string {
			return unless(strings.Contains(p.words(), phrase), "the phone does not say "+phrase)
		})
	}
}

// aim scrolls to the first control that a selector shows, and gives its middle if a finger would work it there.
// If the control has moved away when the tap comes, the tap does nothing.
const aim = `
	const [selector] = arguments;
	const takesTaps = (e) => e.getClientRects().length && !e.disabled && !e.hasAttribute("aria-disabled");
	const control = [...document.querySelectorAll(selector)].find(takesTaps);
	if (!control) throw new Error("it is not on offer");
	control.scrollIntoView({block: "nearest"});
	const box = control.getBoundingClientRect();
	const middle = {x: Math.floor(box.x + box.width / 2), y: Math.floor(box.y + box.height / 2)};
	if (!control.contains(document.elementFromPoint(middle.x, middle.y))) throw new Error("it is covered");
	window.tap = "awaited";
	addEventListener("click", (event) => {
		window.tap = control.contains(event.target) && takesTaps(control) ? "landed" : "missed";
		if (window.tap === "landed") return;
		event.stopPropagation();
		event.preventDefault();
	}, {capture: true, once: true});
	return middle;`

// tap returns once the page has had each tap.
func (p *phone) tap(selectors ...string) {
	p.tb.Helper()
	for _, selector := range selectors {
		eventually(p.tb, func() string {
			var middle image.Point
			if err := p.script(aim, &middle, selector); err != nil {
				return fmt.Sprintf("%s cannot be tapped: %v", selector, err)
			}
			p.touch(middle)
			p.awaits(`window.tap === "awaited"`, "false")
			return unless(p.eval("window.tap") != "missed", selector+" does not keep still")
		})
	}
}

// doubleTap has the page's own timer make the second tap, since a busy machine would be too slow to send it.
func (p *phone) doubleTap(selector string) {
	p.tb.Helper()
	check(p.tb, p.script(`
		const control = document.querySelector(arguments[0]);
		window.tappedTwice = false;
		control.addEventListener("click", () => setTimeout(() => {
			control.click();
			window.tappedTwice = true;
		}, 100), {once: true});`, nil, selector))
	p.tap(selector)
	p.awaits("window.tappedTwice", "true")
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

// shows waits for one of the page's faces.
func (p *phone) shows(view web.View) {
	p.tb.Helper()
	p.awaits("document.body.dataset.view", string(view))
}

// join gives a name at the door.
func (p *phone) join(name string) {
	p.tb.Helper()
	p.fill("#typed", name)
	p.tap("#join")
}

// act taps one of the game's own buttons.
func (p *phone) act(act web.Act) {
	p.tb.Helper()
	p.tap(fmt.Sprintf("button[data-act=%q]", act))
}

// challenge taps the button beside a name in the lobby.
func (p *phone) challenge(name string) {
	p.tb.Helper()
	p.tap(fmt.Sprintf(`button[data-act="challenge"][aria-label$=%q]`, name))
}

// awaitCodes waits until the tiles of some rows spell these codes.
func (p *phone) awaitCodes(rows string, codes ...board.Code) {
	p.tb.Helper()
	const spell = `(row) => [...row.querySelectorAll(".tile")].map((tile) => tile.textContent).join("")`
	p.awaits(fmt.Sprintf(`"[" + $$(%q).map(%s).join(" ") + "]"`, rows, spell), fmt.Sprint(codes))
}

func (p *phone) awaitRows(guesses ...board.Code) {
	p.tb.Helper()
	p.awaitCodes("#rows li", guesses...)
}

func (p *phone) awaitDraft(draft board.Code) {
	p.tb.Helper()
	p.awaitCodes("#draft", draft)
}

// inStrip selects a digit in the strip of notes.
func inStrip(digit int) string { return fmt.Sprintf(`#strip button[data-digit="%d"]`, digit) }

// awaitStruck waits until the strip has these digits struck out, and no others.
func (p *phone) awaitStruck(digits string) {
	p.tb.Helper()
	p.awaits(`$$('#strip [data-note="out"]').map((digit) => digit.dataset.digit).join("")`, digits)
}
