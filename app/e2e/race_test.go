//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/race/racetest"
)

// project fills the one screen with the projector.
func (w *window) project() {
	w.tb.Helper()
	w.click("projector")
	eventually(w.tb, func() string {
		closeButton := w.find("close")
		return unless(w.content().Min.X == 0 && w.content().Dx() >= screenWidth && int(closeButton.Y+closeButton.H) > w.content().Dy()-10, "the projector does not fill the screen")
	})
}

// photograph saves the screen, and returns where.
func (h *host) photograph(name string) string {
	path := filepath.Join(h.home, name+".png")
	h.run("import", "-window", "root", path)
	if *shots != "" { // a copy, since other tests use the same name meanwhile
		picture, err := os.ReadFile(path)
		check(h.tb, err)
		check(h.tb, os.WriteFile(filepath.Join(*shots, name+".png"), picture, 0o600))
	}
	return path
}

// scan reads the QR code off the screen, as a phone would.
func (h *host) scan() (url string) {
	h.tb.Helper()
	eventually(h.tb, func() string {
		read, _ := h.command("zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", h.photograph("projector-code")).Output()
		url = strings.TrimSpace(string(read))
		return unless(url != "", "no QR code can be read")
	})
	return url
}

// openProfile is store.Open for a test that runs beside others. That takes a shared lock before its own, and
// a child that is forked in between would keep the shared one until it has started its program.
func openProfile(dir string) (*store.Profile, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return store.Open(dir)
}

// organised reads the host's race from a copy of its profile. Nothing may be saving just then.
func (h *host) organised() store.Organised {
	h.tb.Helper()
	dir := h.tb.TempDir()
	h.run("cp", filepath.Join(h.profile(), "profile.db"), dir)
	p, err := openProfile(dir)
	check(h.tb, err)
	stored, err := p.Organised()
	check(h.tb, err)
	check(h.tb, p.Close())
	return stored
}

// secrets returns those of each player who has a seat.
func (h *host) secrets() map[lobby.Name][]board.Code {
	h.tb.Helper()
	stored := h.organised()
	return racetest.Secrets(h.tb, stored.Opening, stored.Journal)
}

// misses returns guesses that are not the secret.
func misses(secret board.Code) (first, second board.Code) {
	return secret[1:] + secret[:1], secret[2:] + secret[:2]
}

func (h *host) listensOn(port string) bool {
	return strings.Contains(output(h.tb, h.command("ss", "-Hltn")), ":"+port+" ")
}

func TestAWholeRaceThroughAReloadALostWiFiAndAKill(t *testing.T) { inBothEngines(t, wholeRace) }

func wholeRace(t *testing.T, newPhone phoneMaker) {
	hosts := newLAN(t, 4)
	laptop, teacher := hosts[0], hosts[0].open("--name", "Ms Ox")
	teacher.click("rail.race", "race.round_count.minus", "race.round_count.minus", "race.round_count.minus")
	for range 5 {
		teacher.click("race.round_time.plus") // the test must not be in a hurry
	}
	if laptop.listensOn("24280") {
		t.Fatal("the web port is open before the race")
	}
	teacher.click("open")
	teacher.sees("0 players", laptop.addr+":24280/")
	before := teacher.content()
	teacher.project()

	const pupil = "<img src=x>Аня"
	p := newPhone(hosts[2], "en", usualPhone)
	p.visit(laptop.scan())
	p.sees("Your name")
	p.look("race-door")
	p.join(pupil)
	p.sees("You are in!", pupil)
	p.look("race-waiting")
	native := hosts[1].open("--name", "Bob")
	native.click("enter.")
	native.sees("You are in!")
	bots := []*process{hosts[3].bot("join", "--race", "--name", "Club"), hosts[3].bot("join", "--race", laptop.addr, "--name", "Club")}
	teacher.sees("4 players", "(bot)", "4 players wait for you")
	teacher.lacks(pupil)
	teacher.press("Escape")
	eventually(t, func() string { return unless(teacher.content() == before, "the window stays full") })
	teacher.clickUntil("race.pass_all", func() bool { return !strings.Contains(teacher.words(), "shown as") })
	teacher.project()
	teacher.sees("4 players", pupil, "Club (2) (bot)")
	all := laptop.secrets()
	secrets, bobs := all[pupil], all["Bob"]
	laptop.photograph("projector-gathering")

	teacher.press("space")
	first, second := misses(secrets[0])
	p.sees("Round 1 of 2")
	p.guess(first)
	p.awaitRows(first)
	p.tap(inStrip(3))
	p.tapKeys(second[:2])
	p.reload()
	p.awaitRows(first)
	p.sees(pupil, "0 bulls, 4 cows", "3: struck out")
	p.awaitDraft(second[:2])
	p.look("race-playing")
	hosts[2].cut()
	p.guess(second[2:])
	p.sees("Reconnecting")
	p.look("race-offline")
	hosts[2].heal()
	p.awaitRows(first, second)
	native.sees("Round 1 of 2", "Typed: ")
	native.enter(string(bobs[0]))
	native.sees("Cracked in 1 guess.")
	teacher.sees("Cracked by 3 of 4", "2 guesses")
	shown := regexp.MustCompile(`/\w{4}`).ReplaceAllString(teacher.words(), "") // the race's code may be of digits
	if leak := regexp.MustCompile(fmt.Sprintf(`\b(%s|%s|%s)\b`, secrets[0], first, second)).FindString(shown); leak != "" {
		t.Errorf("the projector shows %s in %q", leak, shown)
	}
	laptop.photograph("projector-round")
	p.tap("#notepad-open")
	p.look("race-notepad")
	p.guess(secrets[0])
	p.sees("Cracked in 3 guesses.", "Standings")
	p.look("race-break")
	native.sees("This round:", "It matches its seal")
	teacher.sees("Standings")
	laptop.photograph("projector-standings")
	teacher.press("Next")
	teacher.sees("cracked it", "Step 1 of")
	p.shows(web.ViewLesson)
	laptop.photograph("projector-lesson")
	p.lockedWhile(func() {
		teacher.press("Return")
		native.sees("Round 2 of 2")
		teacher.press("Escape")
		teacher.sees("No signal")
	})

	first, _ = misses(secrets[1])
	p.sees("Round 2 of 2", pupil)
	p.awaitStruck("")
	p.awaits(`$("#notepad").offsetHeight`, "0")
	eventually(t, func() string {
		return unless(!strings.Contains(teacher.words(), "No signal"), "the unlocked phone stays away")
	})
	p.guess(first)
	p.awaitRows(first)
	teacher.kill()
	p.sees("Reconnecting")
	native.sees("Reconnecting")
	p.guess(secrets[1])
	native.enter(miss(bobs[1]))
	teacher = laptop.open()
	p.sees("Cracked in 2 guesses.")
	native.sees("0 bulls, 4 cows")
	teacher.sees("Round 2 of 2", "Cracked by 3 of 4")
	teacher.click("order")
	native.sees("The race is paused")
	teacher.click("order", "end-round", "dialog.confirm")
	native.sees("Not cracked")
	hosts[2].cut()
	teacher.sees("No signal")
	teacher.project()
	teacher.click("order")
	teacher.sees("points", "4 players")
	laptop.photograph("projector-podium")
	hosts[2].heal()
	p.sees("the race")
	p.look("race-over")
	teacher.press("Escape")
	eventually(t, func() string {
		return unless(teacher.content() == before && !strings.Contains(teacher.words(), "Close"), "the window is now at "+teacher.content().String())
	})
	teacher.sees("Phones can join")
	result := p.eval(`$("#news").innerText + $("#standings").innerText`)
	p.reload()
	p.awaits(`$("#news").innerText + $("#standings").innerText`, result)

	native.click("done", "rail.history", "game.", "round.1")
	native.sees("Race, round 1", "Skill")
	rows := teacher.saveWorkbook("results.xlsx", "Rounds")
	has := func(start ...string) bool {
		return slices.ContainsFunc(rows, func(row []string) bool { return slices.Equal(row[1:1+len(start)], start) })
	}
	if len(rows) != 9 || !has("1", pupil, "3") || !has("2", pupil, "2") || !has("1", "Bob", "1") || !has("2", "Bob", "1") {
		t.Errorf("the file is %q", rows)
	}
	for _, bot := range bots {
		g := bot.games()[0]
		if r := g.Race; !r.Finished || len(r.Rounds) != 2 || r.Rounds[1].Secret != all[r.Me][1] || r.Rounds[0].Broken || r.Rounds[1].Broken || !has("2", string(r.Me), fmt.Sprint(len(r.Rounds[1].Lines[0].Rows))) {
			t.Errorf("a bot has %+v", r)
		}
	}
	afterTheRace(teacher, p, pupil)
}

// afterTheRace has a phone follow by itself to the next race, which it finishes with no signal, and on to the duels.
func afterTheRace(teacher *window, p *phone, pupil string) {
	p.tb.Helper()
	teacher.click("dialog.dismiss", "done", "open")
	teacher.sees("1 player", pupil)
	p.sees("You are in!")
	teacher.click("order")
	p.shows(web.ViewPlaying)
	p.cut()
	p.guess("1234")
	teacher.click("end-round", "dialog.confirm")
	teacher.sees("Next round")
	p.heal()
	p.sees("Your guess 1234 came too late")
	p.look("race-too-late")

	teacher.click("end", "dialog.confirm", "done", "rail.duel", "phones")
	p.shows(web.ViewLobby)
	p.sees(pupil, "Your host")
	teacher.sees(pupil)
	teacher.click("close-port")
	p.sees("The host has closed the game")
	p.look("closed")
	eventually(p.tb, func() string { return unless(!teacher.listensOn("24280"), "the web port stays open") })
}

// webAddress waits for the first line of a command that serves the page.
func (p *process) webAddress() string {
	p.tb.Helper()
	var first struct{ URL string }
	eventually(p.tb, func() string {
		line, _, _ := strings.Cut(p.stdout.String(), "\n")
		return unless(json.Unmarshal([]byte(line), &first) == nil, "no address")
	})
	return first.URL
}

// A racer is a player's round, as the command prints it.
type racer struct {
	Name    lobby.Name
	Secret  board.Code
	Guesses []board.Row
}

func TestTheRaceCommandSurvivesAKillWithItsBots(t *testing.T) {
	a, b := pair(t)
	flags := []string{"race", "--json", "--rounds", "3", "--players", "3", "--csv", filepath.Join(a.home, "race.csv")}
	organiser := a.start(flags...)
	url := organiser.webAddress()
	var bots []*process
	for range 3 {
		bots = append(bots, b.bot("join", "--race", "--think", "500ms"))
	}
	eventually(t, func() string {
		return unless(strings.Contains(organiser.stderr.String(), "Round 1 of 3"), "no round ends")
	})
	organiser.kill()
	organiser = a.start(flags...)
	if again := organiser.webAddress(); again != url {
		t.Errorf("%s is now at %s", url, again)
	}
	var results struct {
		Rounds    []struct{ Players []racer }
		Standings []struct{ Points int }
	}
	_, last, _ := strings.Cut(organiser.result(), "\n")
	check(t, json.Unmarshal([]byte(last), &results))
	for _, bot := range bots {
		mine := bot.games()[0].Race
		for i, round := range results.Rounds {
			rows := mine.Rounds[i].Lines[0].Rows
			held := slices.ContainsFunc(round.Players, func(p racer) bool {
				return slices.Equal(p.Guesses, rows) && slices.Equal(solver.Candidates(board.Classic, rows), []board.Code{p.Secret})
			})
			if !held || mine.Rounds[i].Broken {
				t.Errorf("a bot has %+v, and the organiser %+v", mine.Rounds[i], round)
			}
		}
	}
	file, err := os.ReadFile(filepath.Join(a.home, "race.csv"))
	if err != nil || len(results.Rounds) != 3 || len(results.Standings) != 3 || strings.Count(string(file), "\r\n") != 10 {
		t.Errorf("%+v, %q, %v", results, file, err)
	}
}

func TestARaceStandsStillWhileItCannotBeSavedAndOffersAnotherAddress(t *testing.T) {
	a, b := pair(t)
	a.ip("addr add 192.168.9.9/24 dev eth0")
	teacher := a.open()
	teacher.click("rail.race", "open", "trouble", "address.1", "dialog.dismiss")
	teacher.sees("192.168.9.9:24280/")
	pupil := b.open("join", "--race", "--name", "Bob")
	pupil.sees("You are in!")
	teacher.sees("1 player")
	secret := a.secrets()["Bob"][0]
	teacher.click("order")
	pupil.sees("Typed: ")
	limit := func(size string) { a.run("prlimit", "--pid", fmt.Sprint(teacher.cmd.Process.Pid), "--fsize="+size+":") }
	limit("0")
	teacher.sees("stands still")
	pupil.enter(string(secret))
	pupil.sees("waiting for the answer")
	limit("unlimited")
	pupil.sees("Cracked in 1 guess.")
	teacher.close()
	teacher.click("dialog.confirm")
	teacher.result()
	pupil.sees("You won")
}
