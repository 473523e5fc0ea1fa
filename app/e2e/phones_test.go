//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"bullpen/app/web"
	"bullpen/board"
	"bullpen/net/lobby"
)

// The secrets of the duels here, and guesses that are neither.
const (
	annsSecret, bosSecret board.Code = "4271", "0586"
	opener, probe, third  board.Code = "1234", "5678", "9012"
)

// pick seals a secret, which is masked throughout unless the player peeks.
func (p *phone) pick(secret board.Code) {
	p.tb.Helper()
	p.shows(web.ViewPicking)
	p.sees(" first") // the lot is drawn
	p.tapKeys(secret)
	p.awaitDraft("••••")
	p.hides(secret)
	p.tap(sendKey)
	p.awaits(`$("#secret").textContent`, "••••")
}

// hides fails if a code is anywhere in the page's text or labels, shown or not.
func (p *phone) hides(code board.Code) {
	p.tb.Helper()
	all := p.eval(`[document.body.textContent, ...$$("[aria-label]").map((e) => e.ariaLabel)].join("|").replace(/ /g, "")`)
	if strings.Contains(all, string(code)) {
		p.tb.Errorf("the page gives away %s: %s", code, all)
	}
}

// starts reports whether the phone has the first turn. Both secrets must be picked.
func (p *phone) starts() bool {
	p.tb.Helper()
	p.shows(web.ViewPlaying)
	return strings.Contains(p.words(), "Your turn")
}

func (p *phone) guessInTurn(code board.Code) {
	p.tb.Helper()
	p.sees("Your turn")
	p.guess(code)
}

// seesEnding waits for the ending, with the secret that the phone was after and then its own.
func (p *phone) seesEnding(theirs, mine board.Code, phrases ...string) {
	p.tb.Helper()
	p.shows(web.ViewEnding)
	p.awaitCodes(".reveal", theirs, mine)
	p.sees(phrases...)
}

// givesAway reports whether a text has a code in it, other than by chance in an ID, a time or a port.
func givesAway(text string, code board.Code) bool {
	spelt := strings.Join(strings.Split(string(code), ""), `\s?`)
	return regexp.MustCompile(`(^|[^\w.:/+#-])` + spelt + `($|[^\w/+])`).MatchString(text)
}

func keepsSecret(tb testing.TB, code board.Code, what, text string) {
	tb.Helper()
	if givesAway(text, code) {
		tb.Errorf("%s gives away %s: %s", what, code, text)
	}
}

func TestAPhoneDuelsAWindowThroughAReloadALockAndAKill(t *testing.T) {
	inBothEngines(t, phoneAndWindow)
}

func phoneAndWindow(t *testing.T, newPhone phoneMaker) {
	hosts := newLAN(t, 2)
	laptop := hosts[0]
	ann := laptop.open("--name", "Ann")
	if laptop.listensOn("24280") {
		t.Fatal("the web port is open before the window says so")
	}
	ann.click("clock.3", "phones")
	bo := newPhone(hosts[1], "en", usualPhone)
	bo.visit(laptop.scan())
	bo.sees("Ann’s computer", "holds your secret")
	bo.look("duel-door")
	bo.join("Bo")
	bo.shows(web.ViewLobby)
	bo.sees("4 digits", "All different", "Totals only", "10 min")
	bo.look("duel-lobby")
	ann.sees("Bo")
	bo.challenge("Ann")
	bo.shows(web.ViewPicking)
	bo.look("duel-picking")
	bo.pick(bosSecret)
	bo.tap("#peek")
	bo.awaits(`$("#secret").textContent`, string(bosSecret))
	ann.mustPick()
	ann.enter(string(annsSecret))
	var bosGuesses []board.Code
	boStarts := bo.starts()
	if boStarts {
		bosGuesses = append(bosGuesses, opener)
		bo.guess(opener)
	}

	bo.awaitRows(bosGuesses...)
	bo.sees("Thinking")
	bo.guess(probe)
	bo.sees("It is not your turn")
	bo.tap(inStrip(3))
	bo.reload()
	bo.awaitRows(bosGuesses...)
	bo.awaitDraft(probe)
	bo.awaitStruck("3")
	bo.awaits(`$$(".clock").length`, "2")
	bo.hides(bosSecret)
	bo.look("duel-typing-ahead")

	bo.lockedWhile(func() {
		ann.sees("Bo’s phone is locked", "of grace left")
		ann.enter(string(opener))
	})
	ann.lacks("of grace left")
	bo.awaitCodes("#their-rows li", opener)
	bo.sees("Your turn")
	bo.tap(sendKey)
	bosGuesses = append(bosGuesses, probe)
	bo.awaitRows(bosGuesses...)
	ann.sees("Your turn")
	keepsSecret(t, bosSecret, "the window", ann.words())

	ann.kill()
	bo.sees("Reconnecting")
	bo.look("duel-offline")
	keepsSecret(t, bosSecret, "the export", laptop.start("export").result())
	ann = laptop.open("--name", "Ann")
	ann.sees("Your turn: type")
	ann.enter(string(third))
	bo.awaitCodes("#their-rows li", opener, third)
	bo.awaitStruck("3")
	bo.look("duel-playing")
	keepsSecret(t, bosSecret, "the window", ann.words())
	keepsSecret(t, bosSecret, "the log", laptop.log())
	bo.hides(annsSecret)
	bo.guessInTurn(annsSecret)
	bo.seesEnding(annsSecret, bosSecret, "You won", "Series 1–0", "Skill")
	ann.sees("You lost", "Fair play verified", "Their secret\n0\n5\n8\n6\n")
	lastWords := ann.words()
	bo.look("duel-won")

	ann.click("rematch")
	bo.sees("Ann wants a rematch")
	bo.act("rematch")
	bo.pick(third)
	ann.mustPick()
	ann.enter(string(probe))
	if bo.starts() == boStarts {
		t.Error("the start was not swapped")
	}
	bo.awaitStruck("")
	bo.tap("#resign")
	bo.look("duel-resign")
	bo.tap("#confirm")
	bo.seesEnding(probe, third, "You lost", "You resigned", "Series 1–1")
	ann.sees("You won", "Bo resigned", "Fair play verified")
	bo.reload()
	bo.seesEnding(probe, third, "Series 1–1")
	bo.act("lobby")
	bo.sees("1–1")

	quit(ann)
	if !givesAway(lastWords, bosSecret) || !givesAway(laptop.start("export").result(), bosSecret) {
		t.Error("the secret is not found even after the end")
	}
	var endings []string
	for _, g := range laptop.export() {
		_, err := g.Verify()
		endings = append(endings, fmt.Sprintln(g.Result, g.Reason, g.Secret, g.Confirmed, err))
	}
	if got := strings.Join(endings, ""); got != "loss cracked 0586 true <nil>\nwin resigned 9012 true <nil>\n" {
		t.Errorf("the window has stored\n%s", got)
	}
}

func TestTwoPhonesDuelThroughAReloadALockAndAKill(t *testing.T) { inBothEngines(t, twoPhones) }

func twoPhones(t *testing.T, newPhone phoneMaker) {
	hosts := newLAN(t, 3)
	command := []string{"phones", "--json", "--format", "positions", "--clock", "30m"}
	server := hosts[0].start(command...)
	url := server.webAddress()
	ann, bo := newPhone(hosts[1], "en", usualPhone), newPhone(hosts[2], "en", smallPhone)
	ann.visit(url)
	ann.join("Ann")
	bo.visit(url)
	bo.join("Bo")
	ann.challenge("Bo")
	bo.awaits(`["Ann", "4 digits", "All different", "By position", "30 min"].filter((s) => !$("#requests").innerText.includes(s))`, "")
	bo.look("pair-challenged")
	bo.act("accept")
	ann.pick(annsSecret)
	ann.look("pair-ready")
	bo.pick(bosSecret)
	if ann.starts() {
		ann.guess(third)
	}
	bo.guessInTurn(opener)
	ann.awaitCodes("#their-rows li", opener)
	bo.sees("1, present", "2, exact", "3, absent")

	bo.tapKeys(probe)
	bo.tap(inStrip(9))
	bo.reload()
	bo.awaitDraft(probe)
	bo.awaitStruck("9")
	bo.lockedWhile(func() {
		ann.sees("of grace left")
		ann.look("pair-outage")
		ann.guess(opener)
	})
	bo.sees("Your turn")

	server.kill()
	ann.sees("Reconnecting")
	bo.tap(sendKey)
	for _, secret := range []board.Code{annsSecret, bosSecret} {
		keepsSecret(t, secret, "the command", server.stdout.String()+server.stderr.String()+server.log())
		keepsSecret(t, secret, "the export", server.start("export").result())
	}
	server = hosts[0].start(command...)
	if again := server.webAddress(); again != url {
		t.Errorf("%s is now at %s", url, again)
	}
	bo.awaitRows(opener, probe)
	ann.awaitCodes("#their-rows li", opener, probe)
	bo.look("pair-playing")
	bo.resize(sideways)
	bo.look("pair-sideways")
	bo.resize(smallPhone)
	ann.hides(bosSecret)
	ann.guessInTurn(bosSecret)
	ann.seesEnding(bosSecret, annsSecret, "You won", "Series 1–0")
	bo.seesEnding(annsSecret, bosSecret, "You lost", "Ann cracked your secret", "Series 0–1")
	bo.look("pair-lost")

	bo.act("rematch")
	ann.sees("Bo wants a rematch")
	ann.act("rematch")
	ann.tap("#random")
	ann.awaitDraft("••••")
	ann.sees(" first")
	ann.tap(sendKey)
	bo.pick(third)
	ann.shows(web.ViewPlaying)
	bo.tap("#resign", "#confirm")
	ann.sees("Bo resigned", "Series 2–0")
	eventually(t, func() string {
		return unless(strings.Count(server.stdout.String(), "\n") == 3, "the command has printed "+server.stdout.String())
	})
	_, duels, _ := strings.Cut(server.stdout.String(), "\n")
	if verdicts := hosts[1].start("verify", hosts[1].file(duels)).result(); strings.Count(verdicts, "Fair play verified") != 2 {
		t.Errorf("the command's lines give %s", verdicts)
	}
}

func TestAPhoneForfeitsOnlyAnOutageOfItsOwn(t *testing.T) { inEngines(t, phoneOutages, chromium{}) }

func phoneOutages(t *testing.T, newPhone phoneMaker) {
	hosts := newLAN(t, 2)
	server := hosts[0].start("phones", "--json", "--clock", "30m", "--grace", "5s")
	url := server.webAddress()
	// Bo is on the server's own machine, and so hears of each ending while Ann cannot.
	bo := hosts[0].newPhonePair(0).sides[0]
	check(t, bo.arrive(t.Context(), url, "Bo"))
	go bo.keepPolling(t.Context())
	ended := func() {
		_, err := bo.await(func(s web.State) bool { return s.View == web.ViewEnding })
		check(t, err)
	}
	begin := func(ann *phone, act web.Act, name lobby.Name) {
		check(t, bo.press(t.Context(), act, name))
		ann.sees(" first")
		_, err := bo.await(func(s web.State) bool { return s.View == web.ViewPicking })
		check(t, err)
	}
	ann := newPhone(hosts[1], "en", usualPhone)
	ann.visit(url)
	ann.join("Ann")
	ann.challenge("Bo")
	begin(ann, "accept", "Ann")

	hosts[1].cut()
	ended()
	hosts[1].heal()
	ann.sees("Void", "The connection was lost")

	ann.act("rematch")
	begin(ann, "rematch", "")
	ann.lockedWhile(ended)
	ann.sees("You lost", "You were away past the grace period")

	ann.act("rematch")
	begin(ann, "rematch", "")
	hosts[0].unplug()
	ended()
	_, err := bo.await(func(s web.State) bool { return s.Headline == "Void" })
	check(t, err)
}

func TestAPhoneInMidDuelOutlastsAClosedPortAndFollowsARaceAndBack(t *testing.T) {
	inEngines(t, duelThenRace, chromium{})
}

// inMidDuel returns a window that shows its code, and a phone that has begun a duel with the computer.
func inMidDuel(t *testing.T, newPhone phoneMaker) (*window, *phone) {
	t.Helper()
	hosts := newLAN(t, 2)
	ann := hosts[0].open("--name", "Ann")
	ann.click("clock.3", "phones")
	bo := newPhone(hosts[1], "en", smallPhone)
	bo.visit(hosts[0].scan())
	bo.join("Bo")
	bo.tap(`button[data-act="computer"][aria-label$="Novice"]`)
	bo.shows(web.ViewPicking)
	return ann, bo
}

func duelThenRace(t *testing.T, newPhone phoneMaker) {
	ann, bo := inMidDuel(t, newPhone)
	ann.click("close-port", "dialog.confirm")
	bo.sees("The host has closed the game. The clocks still run")
	bo.awaits(`$(".clock").classList.contains("running")`, "true")
	bo.look("duel-closed")
	ann.click("rail.duel", "phones")
	bo.awaits(`document.body.dataset.link`, "sound")

	ann.click("rail.race", "open")
	ann.sees("0 players", "1 phone is in mid-duel")
	bo.sees("Next: a race")
	bo.look("duel-race-waits")
	bo.tap("#resign", "#confirm")
	bo.sees("You resigned", "A race is on")
	bo.awaits(`$$("[data-act=rematch]").length`, "0")
	bo.look("duel-race-next")
	bo.sees("You are in!")
	ann.sees("1 player", "Bo")
	ann.lacks("mid-duel")

	ann.click("end", "dialog.confirm")
	bo.shows(web.ViewLobby)
}

func TestACutOffDuelKeepsItsPageWhileOnlyARaceIsServed(t *testing.T) {
	inEngines(t, cutOffThenRace, chromium{})
}

// cutOffByARace closes the port on a phone in mid-duel, and opens it for a race alone.
func cutOffByARace(t *testing.T, newPhone phoneMaker) (*window, *phone) {
	t.Helper()
	ann, bo := inMidDuel(t, newPhone)
	ann.click("close-port", "dialog.confirm")
	bo.sees("The clocks still run")
	ann.click("rail.race", "open")
	ann.sees("0 players")
	return ann, bo
}

func cutOffThenRace(t *testing.T, newPhone phoneMaker) {
	ann, bo := cutOffByARace(t, newPhone)
	const isRefusedTry = `(r) => r.responseStatus === 410 && !r.name.includes("after=")`
	bo.awaits(`performance.getEntriesByType("resource").some(`+isRefusedTry+`)`, "true")
	bo.sees("The clocks still run")
	ann.click("rail.duel", "phones")
	bo.awaits(`document.body.dataset.link`, "sound")
	bo.shows(web.ViewPicking)
}

func TestTryingAgainAtALaterOpeningAsksForItsCodeWithNoBlame(t *testing.T) {
	inEngines(t, func(t *testing.T, newPhone phoneMaker) {
		_, bo := cutOffByARace(t, newPhone)
		bo.tap("#retry")
		bo.awaits(`$$("#code").length + ":" + $$("#refusal").map((e) => e.innerText)`, "1:")
	}, chromium{})
}
