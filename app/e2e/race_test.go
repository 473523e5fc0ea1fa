//go:build e2e

package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solver"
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
	if *shots != "" {
		path = filepath.Join(*shots, name+".png")
	}
	h.run("import", "-window", "root", path)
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

// secrets reads those of the host's race from a copy of its profile. Nothing may be saving just then.
func (h *host) secrets() (secrets []board.Code) {
	h.tb.Helper()
	dir := h.tb.TempDir()
	h.run("cp", filepath.Join(h.profile(), "profile.db"), dir)
	p, err := store.Open(dir)
	check(h.tb, err)
	stored, err := p.Organised()
	check(h.tb, err)
	check(h.tb, p.Close())
	for _, draw := range stored.Opening.Draws {
		secrets = append(secrets, draw.Secret)
	}
	return secrets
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
	secrets, before := laptop.secrets(), teacher.content()
	teacher.project()

	const pupil = "<img src=x>Аня"
	p := newPhone(hosts[2], "en", usualPhone)
	p.visit(laptop.scan())
	p.sees("Your name")
	p.look("door")
	p.fill("#typed", pupil)
	p.tap("#join")
	p.sees("You are in!", pupil)
	p.look("waiting")
	native := hosts[1].open("--name", "Bob")
	native.click("enter.")
	native.sees("You are in!")
	bots := []*process{hosts[3].bot("join", "--race", "--name", "Club"), hosts[3].bot("join", "--race", laptop.addr, "--name", "Club")}
	teacher.sees("4 players", pupil, "Club (2)")
	laptop.photograph("projector-gathering")

	teacher.press("space")
	first, second := misses(secrets[0])
	p.sees("Round 1 of 2")
	p.guess(first)
	p.awaitRows(first)
	p.tap("#toggle", "#notes button:nth-child(4)")
	p.look("notepad")
	p.tap("#toggle")
	p.tapKeys(second[:2])
	p.reload()
	p.awaitRows(first)
	p.sees(pupil, "0 bulls, 4 cows", "Typed: "+string(second[0])+" "+string(second[1]))
	p.look("playing")
	if note := p.eval(`document.querySelector("#notes button:nth-child(4)").ariaLabel`); note != "3: struck out" {
		t.Errorf("after a reload the note is %q", note)
	}
	hosts[2].cut()
	p.guess(second[2:])
	p.sees("Reconnecting")
	p.look("offline")
	hosts[2].heal()
	p.awaitRows(first, second)
	native.sees("Round 1 of 2", "Typed: ")
	native.enter(string(secrets[0]))
	native.sees("Cracked in 1 guess.")
	teacher.sees("Cracked by 3 of 4", "2 guesses")
	shown := regexp.MustCompile(`/\w{4}`).ReplaceAllString(teacher.words(), "") // the race's code may be of digits
	if leak := regexp.MustCompile(fmt.Sprintf(`\b(%s|%s|%s)\b`, secrets[0], first, second)).FindString(shown); leak != "" {
		t.Errorf("the projector shows %s in %q", leak, shown)
	}
	laptop.photograph("projector-round")
	p.guess(secrets[0])
	p.sees("Cracked in 3 guesses.", "Standings")
	p.look("break")
	native.sees("You get", "It matches its seal")
	teacher.sees("One good solution", string(secrets[0]), "possible")
	teacher.press("Next")
	laptop.photograph("projector-lesson")
	for !strings.Contains(teacher.words(), "Standings") {
		teacher.click("later")
	}
	laptop.photograph("projector-standings")
	p.lockedWhile(func() {
		teacher.press("space")
		native.sees("Round 2 of 2")
		teacher.press("Escape")
		teacher.sees("No signal")
	})

	first, _ = misses(secrets[1])
	p.sees("Round 2 of 2", pupil)
	eventually(t, func() string {
		return unless(!strings.Contains(teacher.words(), "No signal"), "the unlocked phone stays away")
	})
	p.guess(first)
	p.awaitRows(first)
	teacher.kill()
	p.sees("Reconnecting")
	native.sees("Reconnecting")
	p.guess(secrets[1])
	native.enter(string(first))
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
	eventually(t, func() string {
		return unless(p.eval("document.body.dataset.stage") == "ended", "the phone never hears of the end")
	})
	p.look("over")
	teacher.press("Escape")
	eventually(t, func() string {
		return unless(teacher.content() == before && !strings.Contains(teacher.words(), "Close"), "the window is now at "+teacher.content().String())
	})
	eventually(t, func() string { return unless(!laptop.listensOn("24280"), "the web port stays open") })

	native.click("done", "rail.history", "game.", "round.1")
	native.sees("Race, round 1", "Skill")
	teacher.click("csv")
	teacher.write("results.csv")
	teacher.press("Return")
	teacher.sees("Saved")
	file, err := os.ReadFile(filepath.Join(laptop.home, "results.csv"))
	check(t, err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(file), "\uFEFF"))).ReadAll()
	has := func(start ...string) bool {
		return slices.ContainsFunc(rows, func(row []string) bool { return slices.Equal(row[:len(start)], start) })
	}
	if err != nil || len(rows) != 9 || !has("1", "'"+pupil, "3") || !has("2", "'"+pupil, "2") || !has("1", "Bob", "1") || !has("2", "Bob", "1") {
		t.Errorf("the file is %q, %v", file, err)
	}
	for _, bot := range bots {
		g := bot.games()[0]
		if r := g.Race; !r.Finished || len(r.Rounds) != 2 || r.Rounds[1].Secret != secrets[1] || r.Rounds[0].Broken || r.Rounds[1].Broken || !has("2", string(r.Me), fmt.Sprint(len(r.Rounds[1].Lines[0].Rows))) {
			t.Errorf("a bot has %+v", r)
		}
	}
}

// raceURL waits for the command's first line.
func (p *process) raceURL() string {
	p.tb.Helper()
	var first struct{ URL string }
	eventually(p.tb, func() string {
		line, _, _ := strings.Cut(p.stdout.String(), "\n")
		return unless(json.Unmarshal([]byte(line), &first) == nil, "no address")
	})
	return first.URL
}

func TestThePageFitsEachScreenAndTakesKeys(t *testing.T) { inBothEngines(t, eachScreen) }

func eachScreen(t *testing.T, newPhone phoneMaker) {
	h := newLAN(t, 1)[0]
	sent := h.count("udp dport 5353")
	organiser := h.start("race", "--listen", "127.0.0.1:0", "--json", "--digits", "5", "--repeats", "--format", "positions", "--rounds", "1", "--players", "1", "--clock", "30m")
	url := organiser.raceURL()
	secret := h.secrets()[0]
	p := newPhone(h, "ru", smallPhone)
	p.visit(url[:len(url)-4] + "aaaa")
	p.sees("другой код")
	p.look("code")
	p.tap("#code")
	p.press(strings.ToUpper(url[len(url)-4:]) + enter)
	p.sees("Ваше имя")
	p.tap("#join")
	p.sees("Раунд 1 из 1")
	p.press("123" + enter)
	p.sees("5 цифр")
	p.press(backspace + backspace + backspace)
	var guesses []board.Code
	for _, code := range []board.Code{"01234", "56789", "11223", "44556", "77889", "90909"} {
		if code != secret {
			guesses = append(guesses, code)
			p.press(string(code) + enter)
			p.awaitRows(guesses...)
		}
	}
	shapes := p.eval(`new Set(["E", "P", "A"].map((mark) => {
		const tile = document.querySelector("#draft .tile");
		tile.dataset.mark = mark;
		const shape = getComputedStyle(tile, "::after");
		return [shape.height, shape.borderTopWidth].join();
	})).size`)
	if shapes != "3" {
		t.Errorf("the three marks have %s shapes", shapes)
	}
	p.press("1" + backspace)
	for name, size := range map[string]image.Point{"320": smallPhone, "sideways": image.Pt(568, 320), "laptop": image.Pt(1280, 720)} {
		p.resize(size)
		p.look(name)
	}
	p.resize(smallPhone)
	p.tap("#toggle", "#notes button:nth-child(1)", "#notes button:nth-child(23)")
	p.look("320-notepad")
	p.press(string(secret) + enter)
	p.sees("Вы выиграли гонку!")
	p.look("320-over")
	if !strings.Contains(organiser.result(), `"secret":"`+string(secret)) || sent() > 0 {
		t.Errorf("%d packets of mDNS, and %s", sent(), organiser.result())
	}
}

func TestTheRaceCommandSurvivesAKillWithItsBots(t *testing.T) {
	a, b := pair(t)
	flags := []string{"race", "--json", "--rounds", "3", "--players", "3", "--csv", filepath.Join(a.home, "race.csv")}
	organiser := a.start(flags...)
	url := organiser.raceURL()
	var bots []*process
	for range 3 {
		bots = append(bots, b.bot("join", "--race", "--think", "500ms"))
	}
	eventually(t, func() string {
		return unless(strings.Contains(organiser.stderr.String(), "Round 1 of 3"), "no round ends")
	})
	organiser.kill()
	organiser = a.start(flags...)
	if again := organiser.raceURL(); again != url {
		t.Errorf("%s is now at %s", url, again)
	}
	var results struct {
		Rounds []struct {
			Secret  board.Code
			Players []struct{ Guesses []board.Row }
		}
		Standings []struct{ Points int }
	}
	_, last, _ := strings.Cut(organiser.result(), "\n")
	check(t, json.Unmarshal([]byte(last), &results))
	for _, bot := range bots {
		mine := bot.games()[0].Race
		for i, round := range results.Rounds {
			rows := mine.Rounds[i].Lines[0].Rows
			held := slices.ContainsFunc(round.Players, func(p struct{ Guesses []board.Row }) bool { return slices.Equal(p.Guesses, rows) })
			if !held || mine.Rounds[i].Broken || !slices.Equal(solver.Candidates(board.Classic, rows), []board.Code{round.Secret}) {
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
	secret := a.secrets()[0]
	pupil := b.open("join", "--race")
	pupil.sees("You are in!")
	teacher.sees("1 player")
	teacher.click("order")
	pupil.sees("Typed: ")
	limit := func(size string) { a.run("prlimit", "--pid", fmt.Sprint(teacher.cmd.Process.Pid), "--fsize="+size+":") }
	limit("0")
	teacher.sees("stands still")
	pupil.enter(string(secret))
	pupil.sees("awaits its answer")
	limit("unlimited")
	pupil.sees("Cracked in 1 guess.")
	teacher.close()
	teacher.click("dialog.confirm")
	teacher.result()
	pupil.sees("You won")
}
