//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"bullpen/app/store"
	"bullpen/app/ui/kit"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// everyonesSecret is what each person picks, and guesses first.
const everyonesSecret board.Code = "4271"

// A competitor is a person in a tournament. Each call has them do the one thing that their screen asks for, if any.
type competitor interface{ compete() }

func (w *window) has(id kit.ID) bool {
	return slices.ContainsFunc(w.outline().Items, func(item kit.Item) bool { return item.ID == id })
}

func (w *window) says(phrase string) bool { return strings.Contains(w.words(), phrase) }

func (w *window) compete() {
	switch words := w.words(); {
	case w.has("ready"):
		w.click("ready")
	case strings.Contains(words, "Pick your secret") && strings.Contains(words, " first\n"),
		strings.Contains(words, "Your turn: type"):
		w.enter(string(everyonesSecret))
	}
}

func (p *phone) compete() {
	var ready image.Point
	switch view := web.View(p.eval("document.body.dataset.view")); {
	case p.script(aim, &ready, "button[data-act=attend]") == nil:
		p.touch(ready)
	case view == web.ViewPicking && p.eval(`$("#secret").textContent`) != "••••":
		p.pick(everyonesSecret)
	case view == web.ViewPlaying && strings.Contains(p.words(), "Your turn"):
		rows, err := strconv.Atoi(p.eval(`$$("#rows li").length`))
		check(p.tb, err)
		p.guess(append([]board.Code{everyonesSecret}, board.Classic.Codes()...)[rows]) // the page asks about a repeat
		p.awaits(fmt.Sprint(`document.body.dataset.view !== "playing" || $$("#rows li").length > `, rows), "true")
	}
}

// playUntil has some people play on until a window says something.
func (w *window) playUntil(phrase string, people ...competitor) {
	w.tb.Helper()
	eventuallyWithin(w.tb, 3*patience, func() string {
		for i := 0; i < len(people) && !w.says(phrase); i++ {
			people[i].compete()
		}
		return unless(w.says(phrase), fmt.Sprintf("the window does not say %q, but %q", phrase, w.words()))
	})
}

// table returns the lines of the cross-table that a window shows.
func (w *window) table() (lines []string) {
	w.find("player.1")
	for _, item := range w.outline().Items {
		if strings.HasPrefix(string(item.ID), "player.") {
			lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(item.Label, "s"), " point"))
		}
	}
	return lines
}

func (p *phone) awaitTable(lines []string) {
	p.tb.Helper()
	const line = `({children: [place, name, points]}) => place.innerText + ". " + name.innerText + ": " + points.innerText`
	p.awaits(`$$("#standings li").map(`+line+`).join("\n")`, strings.Join(lines, "\n"))
}

func TestAWholeSwissThroughALatecomerANoShowACorrectionAndAKill(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 5)
	newChromium, reportChromium := phonesOf(t, chromium{})
	newWebKit, reportWebKit := phonesOf(t, webKit{})
	defer reportChromium()
	defer reportWebKit()
	laptop, olga := hosts[0], hosts[0].open("--name", "Olga")
	olga.click("rail.race", "kind.1", "title")
	olga.write("Friday Cup")
	olga.click("options", "system.1", "cup.round_count.plus", "cup.round_count.plus", "cup.round_count.plus")
	olga.click("cup.wait.minus", "cup.wait.minus", "dialog.dismiss", "open")
	olga.project()
	url := laptop.scan()

	bob, ana := hosts[1].open("--name", "Bob"), newChromium(hosts[2], "en", usualPhone)
	bob.clickUntil("rail.race", func() bool { return bob.says("Friday Cup") && bob.has("open") })
	bob.click("enter.")
	ana.visit(url)
	ana.sees("Friday Cup")
	ana.look("cup-door")
	ana.join("Ana")
	ana.sees("You are in!")
	ana.look("cup-waiting")
	var bots []*process
	for _, name := range []string{"Ghost", "Ox", "Yak", "Zebu"} {
		bots = append(bots, hosts[3].bot("join", "--tournament", "--name", name, "--data-dir", filepath.Join(hosts[3].home, name)))
	}
	olga.sees("6 players · Swiss, 3 rounds")
	bots[0].kill()
	passNames := func() {
		olga.press("Escape")
		olga.click("tab.0")
		olga.clickUntil("race.pass_all", func() bool { return !olga.says("shown as") })
	}
	passNames()
	olga.click("tab.1")
	olga.sees("Round 1 will be")
	olga.project()

	olga.press("space")
	ana.sees("You play", "Press Ready")
	ana.look("cup-called")
	bob.sees("You play", "Round 1 of 3")
	bob.compete()
	ana.compete()
	laptop.photograph("projector-cup-round")
	olga.playUntil("Start round 2", bob, ana)
	olga.sees("a player did not come")
	ana.look("cup-duel-ending")

	chen := newWebKit(hosts[4], "en", usualPhone)
	chen.visit(url)
	chen.join("Chen")
	chen.sees("You have no match this round")
	chen.look("cup-latecomer")
	passNames()
	olga.click("tab.1", "match.1", "rule.1.1")
	olga.sees("the organiser has given the point to nobody.")
	olga.click("dialog.dismiss")
	olga.clickUntil("order", func() bool { return olga.says("Round 2 of 3") })
	bob.sees("You play")
	bob.click("ready")
	bob.playUntil("Pick your secret", ana, chen)
	bob.mustPick()
	bob.compete()
	if wall := olga.words(); givesAway(strings.ReplaceAll(wall, url[strings.LastIndex(url, "/"):], ""), everyonesSecret) {
		t.Errorf("the organiser is shown a secret in %q", wall)
	}
	olga.kill()
	ana.awaits(`document.body.dataset.link === "sound"`, "false")
	bob.compete()

	olga = laptop.open()
	olga.sees("Friday Cup", "Round 2 of 3")
	olga.playUntil("Start round 3", bob, ana, chen)
	olga.clickUntil("order", func() bool { return olga.says("Round 3 of 3") })
	olga.playUntil("Show the podium", bob, ana, chen)
	podium := "order"
	if olga.has("podium") { // first place is shared
		podium = "podium"
	}
	olga.clickUntil(podium, func() bool { return olga.says("7 players") })
	laptop.photograph("projector-cup-podium")
	olga.press("Escape")

	table := olga.table()
	bob.clickUntil("to-tournament", func() bool { return bob.has("player.1") })
	if !slices.Equal(bob.table(), table) || len(table) != 7 {
		t.Errorf("Bob has %q, and the organiser %q", bob.table(), table)
	}
	for _, p := range []*phone{ana, chen} {
		p.awaitTable(table)
	}
	ana.look("cup-over")
	if rows := olga.saveWorkbook("cup.xlsx", "Standings"); len(rows) != 8 || !strings.HasPrefix(table[0], "1. "+rows[1][1]) {
		t.Errorf("the file has %q", rows)
	}
	quit(bob, olga)
	whole := laptop.tournament()
	checkEvening(t, whole)
	theirs := []tournament.Results{hosts[1].tournament()}
	for _, bot := range bots[1:] {
		theirs = append(theirs, bot.games()[0].Tournament.Public())
	}
	for _, r := range theirs {
		if !reflect.DeepEqual(r, whole) {
			t.Errorf("a player has %+v, and the organiser %+v", r, whole)
		}
	}
}

// tournament returns the only one in a host's export.
func (h *host) tournament() tournament.Results {
	h.tb.Helper()
	var file struct {
		Games []store.Game `json:"tournament_games"`
	}
	check(h.tb, json.Unmarshal([]byte(h.start("export").result()), &file))
	if len(file.Games) != 1 {
		h.tb.Fatalf("the export has %+v", file.Games)
	}
	return file.Games[0].Tournament.Public()
}

// checkEvening makes sure that it was the no-show alone who forfeited, and that each other duel was played to a win.
func checkEvening(t *testing.T, r tournament.Results) {
	t.Helper()
	for n, round := range r.Rounds {
		for i, m := range round.Matches {
			names := []lobby.Name{r.Player(m.Players[0]).Name, r.Player(m.Players[1]).Name}
			missed, played := slices.Contains(names, "Ghost"), m.Duels[0].Won() && m.Duels[1].Won()
			wrong := played == missed || played && m.Duels[0].Starter == m.Duels[1].Starter
			if wrong || m.Corrected() != (n+i == 0) || len(round.Matches) != 3 || n > 0 && missed {
				t.Errorf("round %d has %q in %+v", n+1, names, m)
			}
		}
	}
}

func TestBotsPlayOnWhileTheTournamentCommandIsDead(t *testing.T) {
	a, b := pair(t)
	file := filepath.Join(a.home, "cup.xlsx")
	flags := []string{"tournament", "--json", "--digits", "5", "--players", "2", "--xlsx", file}
	organiser := a.start(flags...)
	url := organiser.webAddress()
	bots := []*process{b.bot("join", "--tournament", "--think", "300ms"), b.bot("join", "--tournament", a.addr, "--think", "300ms")}
	b.awaitLog("lot drawn")
	organiser.kill()
	b.awaitLog("duel settled")
	organiser = a.start(flags...)
	if again := organiser.webAddress(); again != url {
		t.Errorf("%s is now at %s", url, again)
	}
	type line struct {
		Name          lobby.Name
		Place, Points int
	}
	var printed struct {
		Rounds []struct {
			Matches []struct {
				Players [2]lobby.Name
				Score   [2]int
			}
		}
		Standings []line
	}
	_, last, _ := strings.Cut(organiser.result(), "\n")
	check(t, json.Unmarshal([]byte(last), &printed))
	for _, bot := range bots {
		r, m := bot.games()[0].Tournament, printed.Rounds[0].Matches[0]
		mine := r.Standing(r.Me)
		if !slices.Contains(printed.Standings, line{mine.Name, mine.Place, mine.Points}) || !slices.Contains(m.Players[:], mine.Name) {
			t.Errorf("a bot has %+v, and the organiser %s", r, last)
		}
		if d := r.Rounds[0].Matches[0].Duels; m.Score[0]+m.Score[1] != 2 || !d[0].Won() || d[0].Try != 0 {
			t.Errorf("the first duel does not stand: %+v", d)
		}
	}
	book, err := excelize.OpenFile(file)
	check(t, err)
	rows, err := book.GetRows("Duels")
	check(t, errors.Join(err, book.Close()))
	if len(rows) != 3 {
		t.Errorf("the file has %q", rows)
	}
}

func TestAPhonePlaysAgainADuelThatItLostByTheOrganisersCrash(t *testing.T) {
	a, b := pair(t)
	flags := []string{"tournament", "--json", "--grace", "5s"}
	organiser := a.start(flags...)
	ana := &duellist{pupil: b.newPupil(nil), name: "Ana", changed: make(chan struct{})}
	check(t, ana.arrive(t.Context(), organiser.webAddress(), "Ana"))
	go ana.keepPolling(t.Context())
	b.bot("join", "--tournament", "--think", "1h")
	check(t, ana.press(t.Context(), "attend", ""))
	s, err := ana.await(func(s web.State) bool { return s.View == web.ViewPicking && s.MaySend })
	check(t, errors.Join(err, ana.send(t.Context(), web.Move{Act: web.Ready, Board: s.Board, Code: everyonesSecret})))
	_, err = ana.await(func(s web.State) bool { return s.View == web.ViewPlaying })
	check(t, err)
	organiser.kill()
	b.awaitLog("result=win reason=forfeit")
	a.start(flags...)
	_, err = ana.await(func(s web.State) bool {
		return s.View == web.ViewNews && strings.Contains(s.Detail, "Duel 1 of 2. It is played again.")
	})
	check(t, err)
}
