//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"bullpen/app/web"
	"bullpen/board"
)

// The tests here are of the page itself, in a race that the command organises.

// oneRound starts a race of one long round, which begins once some players have joined.
func (h *host) oneRound(flags ...string) (organiser *process, url string, secret board.Code) {
	h.tb.Helper()
	usual := []string{"race", "--listen", "127.0.0.1:0", "--json", "--rounds", "1", "--clock", "30m", "--same-number"}
	organiser = h.start(append(usual, flags...)...)
	url = organiser.webAddress()
	return organiser, url, h.organised().Opening.Draws[0].Secret
}

func without(secret board.Code, codes ...board.Code) []board.Code {
	return slices.DeleteFunc(codes, func(code board.Code) bool { return code == secret })
}

func TestThePageFitsEachScreenAndTakesKeys(t *testing.T) { inBothEngines(t, eachScreen) }

// eachScreen has the longest words and the widest rows, on the smallest screens.
func eachScreen(t *testing.T, newPhone phoneMaker) {
	h := newLAN(t, 1)[0]
	sent := h.count("udp dport 5353")
	organiser, url, secret := h.oneRound("--digits", "5", "--repeats", "--format", "positions", "--players", "1")
	p := newPhone(h, "ru", smallPhone)
	p.visit(url[:len(url)-4] + "aaaa")
	p.sees("Код не подходит")
	p.look("small-code")
	p.fill("#code", "Go to "+strings.ToUpper(url)+"."+enter)
	p.sees("Ваше имя")
	p.noteFaults()
	p.look("small-door")
	p.tap("#join")
	p.sees("Раунд 1 из 1")

	p.tap("#rules-open")
	p.sees("5 цифр", "С повторами")
	p.awaits(`$$("#rules .example").length + " examples, icons " + ($$("#rules .legend svg").length)`, "2 examples, icons 2")
	p.look("small-rules")
	p.press(escape + "123" + enter)
	p.awaits(`$("#line").innerText.includes("5 цифр")`, "true")
	p.press(backspace + backspace + backspace)
	guesses := without(secret, "01234", "56789", "11223", "44556", "77889", "90909")
	for i, code := range guesses {
		p.press(string(code) + enter)
		p.awaitRows(guesses[:i+1]...)
	}
	shapes := p.eval(`new Set(["E", "P", "A"].map((mark) => {
		const tile = $("#draft .tile");
		tile.dataset.mark = mark;
		const {borderRadius, backgroundColor} = getComputedStyle(tile, "::after");
		delete tile.dataset.mark;
		return [borderRadius, backgroundColor === "rgba(0, 0, 0, 0)"].join();
	})).size`)
	if shapes != "3" {
		t.Errorf("the three marks have %s shapes", shapes)
	}
	for _, size := range []image.Point{smallPhone, sideways, image.Pt(1280, 720)} {
		name := fmt.Sprintf("%dx%d", size.X, size.Y)
		p.resize(size)
		p.tapKeys("1")
		p.press(backspace)
		p.look(name)
		p.inSight("#rows .tile, #draft, [data-key]")
		p.tap("#notepad-open")
		p.look(name + "-notepad")
		p.inSight("#notepad button, [data-key]")
		p.tap("#notepad-open")
	}
	p.resize(smallPhone)
	p.press(string(secret) + enter)
	p.sees("Вы выиграли гонку!")
	p.look("small-over")
	if !strings.Contains(organiser.result(), `"secret":"`+string(secret)) || sent() > 0 {
		t.Errorf("%d packets of mDNS, and %s", sent(), organiser.result())
	}
	p.awaits(`$("#link").innerText !== ""`, "true")
	p.sees("Вы выиграли гонку!")
}

func TestThePageKeepsNotesAndForgivesSlips(t *testing.T) { inBothEngines(t, notesAndSlips) }

func notesAndSlips(t *testing.T, newPhone phoneMaker) {
	h := newLAN(t, 1)[0]
	_, url, secret := h.oneRound("--players", "2")
	p := newPhone(h, "en", usualPhone)
	asTooOld(p, url)

	p.visit(url + ".")
	p.join("Bbo")
	p.sees("You are in!")
	p.tap("#leave", "#confirm")
	p.shows(web.ViewDoor)
	p.tap("#join", "#rename")
	p.look("rename")
	p.fill("#new-name", "Bob")
	p.tap("#confirm")
	p.awaits(`$("#rename").innerText.trim().endsWith("Bob")`, "true")

	other := newPhone(h, "es", usualPhone)
	other.visit(url)
	other.join("Eva")
	other.sees("Ronda 1 de 1")
	other.tap("#rules-open")
	other.sees("Todos distintos", "toro", "vaca")
	other.look("rules")

	guesses := without(secret, "0123", "0456", "0789", "1357", "2468", "9876", "5432")
	first := guesses[0]
	p.shows(web.ViewPlaying)
	p.tapKeys(first)
	p.doubleTap(sendKey)
	p.awaitRows(first)
	p.awaits(`$("#line .warning").innerText`, "")
	p.tapKeys(first)
	p.doubleTap(sendKey)
	p.sees("You have tried this number already")
	p.awaitDraft(first)
	p.look("repeated")
	p.tap(sendKey)
	p.awaitRows(first, first)

	strikeZero(p)
	inSixTabs(p, append([]board.Code{first}, guesses[:6]...))
}

// asTooOld loads the page in a browser that lacks something that the script needs, as Chrome 65 does.
func asTooOld(p *phone, url string) {
	p.tb.Helper()
	p.visit(url[:len(url)-4]) // the code's form has no script, and leaves its window to a page that is written over it
	check(p.tb, p.script(`
		delete window.AbortController;
		return fetch(arguments[0]).then((page) => page.text()).then((html) => {
			document.write(html);
			document.close();
		});`, nil, url))
	p.sees("this browser is too old")
	p.look("too-old")
	for _, fault := range p.engine.loadingFaults(p.driver) {
		if !strings.Contains(fault, "AbortController") {
			p.tb.Errorf("the page reports %s", fault)
		}
	}
}

// strikeZero goes round the pencil marks of the zero with which the first row begins, and leaves it struck out.
func strikeZero(p *phone) {
	p.tb.Helper()
	const tile = "#rows li .tile"
	zeros := []string{tile, inStrip(0), `[data-key="0"]`}
	for _, zero := range zeros {
		p.awaitLine(zero, false)
	}
	for _, note := range []string{"out", "cow", "bull", "open", "out"} {
		p.tap(tile)
		p.awaits(fmt.Sprintf("$(%q).dataset.note", tile), note)
	}
	for _, zero := range zeros {
		p.awaitLine(zero, true)
	}
	p.tap("#notepad-open")
	p.sees("1st", "4th")
	p.tap("#notepad button:nth-of-type(6)")
	p.sees("5, first: maybe here")
	p.look("notes")
	p.tap("#notepad-open")
}

// inSixTabs strikes a digit and makes a guess in each of five more tabs. The first two guesses are made already.
func inSixTabs(p *phone, guesses []board.Code) {
	p.tb.Helper()
	tabs := []tab{p.currentTab()}
	for range 5 {
		tabs = append(tabs, p.openTab())
		p.awaitRows(guesses[:2]...)
	}
	for i := 1; i < len(tabs); i++ {
		p.switchTo(tabs[i])
		p.awaitStruck("012345"[:i])
		p.awaitRows(guesses[:i+1]...)
		p.tap(inStrip(i))
		p.press(string(guesses[i+1]) + enter)
		p.awaitRows(guesses[:i+2]...)
		p.awaits(movesThatQueued, "0")
	}
	p.switchTo(tabs[0])
	p.awaitStruck("012345")
	p.awaitRows(guesses...)
	p.tapKeys("98")
	p.inSight("#rows .tile, #draft")
	p.look("seven-rows")
}

// movesThatQueued counts the moves that waited for a connection as long as a poll can hold one.
const movesThatQueued = `performance.getEntriesByType("resource")
	.filter((request) => request.name.endsWith("/move") && request.requestStart - request.fetchStart > 1500).length`
