//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/xuri/excelize/v2"

	"bullpen/app/ui/kit"
	"bullpen/app/web"
	"bullpen/board"
)

// picks taps a name on the class's list.
func (p *phone) picks(name string) {
	p.tb.Helper()
	p.sees("Tap your name")
	at := p.eval(fmt.Sprintf(`$$("#names button").findIndex((b) => b.textContent === %q) + 1`, name))
	p.tap("#names button:nth-child(" + at + ")")
}

// cracks plays a round in so many guesses, of which each is the secret's digits in another order.
func (p *phone) cracks(secret board.Code, guesses int) {
	p.tb.Helper()
	p.shows(web.ViewPlaying)
	var rows []board.Code
	for turn := guesses - 1; turn > 0; turn-- {
		rows = append(rows, secret[turn:]+secret[:turn])
		p.guess(rows[len(rows)-1])
		p.awaitRows(rows...)
	}
	p.guess(secret)
	p.sees("Cracked in")
}

func TestTwoLessonsOfOneClassThroughARescanAndANewAddress(t *testing.T) {
	inEngines(t, func(t *testing.T, newPhone phoneMaker) {
		hosts := newLAN(t, 3)
		laptop := hosts[0]
		bus, awake := laptop.session(), make(chan struct{}, 10)
		bus.serve("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver", map[string]any{
			"Inhibit": func(_, _ string) (uint32, *dbus.Error) { awake <- struct{}{}; return 1, nil },
		})
		teacher := laptop.open("--name", "Ms Ox")
		teacher.click("rail.race", "new-class")
		teacher.write("5B")
		laptop.copy("No.\tFirst name\tSurname\r\n1\tZofia\t\r\n2\tMay 2\t\r\n3\tАня\tКим\r\n")
		teacher.press("Return", "ctrl+v")
		teacher.sees("3 pupils: Zofia · May 2 · Аня Ким")
		teacher.click("dialog.confirm")
		teacher.sees("Open for 5B")
		teacher.click("digits.0", "race.round_count.minus", "race.round_count.minus", "race.round_count.minus", "race.round_count.minus")
		teacher.click("race.round_time.plus", "race.round_time.plus", "race.round_time.plus", "open")
		teacher.project()
		eventually(t, func() string { return unless(len(awake) > 0, "the screen saver is not held off") })

		zofia, may := newPhone(hosts[1], "en", usualPhone), newPhone(hosts[2], "en", smallPhone)
		firstLesson(teacher, zofia, may)
		teacher.kill()
		teacher = laptop.open()
		teacher.click("rail.race")
		teacher.sees("Open for 5B")
		teacher.click("open")
		secondLesson(teacher, zofia, may)
		checkMarks(teacher)
	}, chromium{})
}

// firstLesson has the rules, a warm-up, a round in which one phone comes back as a new browser, and the slides.
func firstLesson(teacher *window, zofia, may *phone) {
	url := teacher.scan()
	zofia.visit(url)
	zofia.sees("5B", "Аня Ким")
	zofia.look("class-door")
	zofia.picks("Zofia")
	may.visit(url)
	may.picks("May 2")
	teacher.sees("2 players", "Zofia", "May 2")
	teacher.press("Next")
	teacher.sees("Suppose that this is the secret")
	teacher.press("Next")
	zofia.sees("Warm-up")
	zofia.guess("012")
	zofia.awaitRows("012")
	teacher.press("Next")
	zofia.sees("It does not count")

	secrets := teacher.secrets()
	if secrets["Zofia"][0] == secrets["May 2"][0] {
		teacher.tb.Fatalf("both have %s", secrets["Zofia"][0])
	}
	teacher.press("space")
	may.sees("Round 1 of 1")
	miss, _ := misses(secrets["May 2"][0])
	may.guess(miss)
	may.awaitRows(miss)
	zofia.cracks(secrets["Zofia"][0], 3)
	zofia.act("puzzle")
	zofia.sees("Puzzle 1")
	zofia.look("class-puzzle")

	may.becomeNewBrowser(url)
	may.picks("May 2")
	may.sees("Waiting for the organiser")
	may.look("class-knock")
	teacher.clickUntil("race.give_all_back", func() bool { return may.eval("document.body.dataset.view") == "playing" })
	may.awaitRows(miss)
	may.guess(secrets["May 2"][0])
	teacher.sees("After the last round", "Cracked by 2 of 2")

	teacher.press("Next")
	teacher.sees("How Zofia cracked it", "Step 1 of", "Answers: 0 of 2")
	may.sees("Mark the three digits")
	for _, digit := range secrets["Zofia"][0] {
		may.tap(`[data-choice="` + string(digit) + `"]`)
	}
	may.look("class-question")
	teacher.sees("Answers: 1 of 2")
	teacher.press("space")
	teacher.sees("Right: 1 of 1")
	may.sees("Right!")
	zofia.sees("Answer: ")
	zofia.look("class-step")
	teacher.press("Return")
	teacher.sees("May 2 wins")
}

// becomeNewBrowser loses all that the browser has kept, as a phone's scanner does, and scans again.
func (p *phone) becomeNewBrowser(url string) {
	p.tb.Helper()
	if faults := p.eval(`localStorage.getItem("faults") || ""`); faults != "" {
		p.tb.Errorf("the page reports %s", faults)
	}
	check(p.tb, p.try(http.MethodDelete, "/cookie", nil, nil))
	p.eval("localStorage.clear()")
	p.visit(url)
}

// clickUntil clicks a control that takes no click just after it has changed, until that has had its effect.
func (w *window) clickUntil(id string, done func() bool) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		if i := slices.IndexFunc(w.outline().Items, func(item kit.Item) bool { return string(item.ID) == id }); i >= 0 {
			w.click(id)
		}
		return unless(done(), id+" does nothing in "+w.words())
	})
}

// secondLesson loses the laptop's address in mid-round.
func secondLesson(teacher *window, zofia, may *phone) {
	teacher.project()
	url := teacher.scan()
	for name, p := range map[string]*phone{"Zofia": zofia, "May 2": may} {
		p.visit(url)
		p.picks(name)
	}
	teacher.sees("2 players")
	secrets := teacher.secrets()
	teacher.press("space")
	zofia.sees("Round 1 of 1")
	miss, _ := misses(secrets["Zofia"][0])
	zofia.guess(miss)
	zofia.awaitRows(miss)

	teacher.move("10.77.0.99")
	teacher.sees("Scan the code again", "10.77.0.99:24280/", "Resume")
	teacher.photograph("projector-moved")
	url = teacher.scan()
	for name, p := range map[string]*phone{"Zofia": zofia, "May 2": may} {
		p.visit(url)
		p.picks(name)
	}
	teacher.sees("Give back 2 seats")
	teacher.clickUntil("race.give_all_back", func() bool { return strings.Contains(teacher.words(), "Everyone is back") })
	zofia.awaitRows(miss)
	teacher.press("space")
	teacher.sees("Round 1 of 1")
	may.lockedWhile(func() {
		zofia.awaits(`$('[data-key="Enter"]').className`, "primary")
		zofia.guess(secrets["Zofia"][0])
		teacher.sees("Only those who are away")
		teacher.sees("After the last round", "Cracked by 1 of 2")
	})
	teacher.press("Return")
	teacher.sees("Zofia wins")
	teacher.press("Escape")
}

// checkMarks saves the class's workbook, which must have one row for each pupil.
func checkMarks(teacher *window) {
	teacher.lacks("Close")
	if rows := teacher.saveWorkbook("today.xlsx", "Marks"); len(rows) != 4 || rows[3][0] != "Аня Ким" {
		teacher.tb.Errorf("one race's marks do not follow the list: %q", rows)
	}
	teacher.click("dialog.dismiss", "class")
	teacher.sees("3 pupils · 2 races")
	rows := teacher.saveWorkbook("5b.xlsx", "Marks")
	var got []string
	for _, row := range rows[1:] {
		got = append(got, strings.Join(row[:6], "|"))
	}
	if want := []string{"Zofia|1|2|3|2|2", "May 2|2|0|2|2|1", "Аня Ким|||0|0|0"}; !slices.Equal(got, want) {
		teacher.tb.Errorf("the marks are %q", rows)
	}
}

// saveWorkbook saves what the page offers under a name, and returns the rows of one sheet.
func (w *window) saveWorkbook(name, sheet string) [][]string {
	w.tb.Helper()
	w.click("save")
	w.write(name)
	w.press("Return")
	w.sees("Saved")
	book, err := excelize.OpenFile(filepath.Join(w.home, name))
	check(w.tb, err)
	rows, err := book.GetRows(sheet)
	check(w.tb, errors.Join(err, book.Close()))
	return rows
}

func TestARemovedPlayersNewKeyWaitsWhileAnotherMachineGetsIn(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 3)
	teacher := hosts[0].open()
	teacher.click("rail.race", "open")
	first := hosts[1].bot("join", "--race", "--name", "Rude")
	teacher.sees("1 player", "Rude")
	teacher.click("remove.")
	if first.exit() == 0 {
		t.Error("the removed bot ends well")
	}
	hosts[1].bot("join", "--race", "--name", "Ruder", "--data-dir", filepath.Join(hosts[1].home, "other"))
	hosts[2].bot("join", "--race", "--name", "Ann")
	teacher.sees("1 player", "Ann", "Ruder", "Waits at the door")
	teacher.click("admit.")
	teacher.sees("2 players", "Approve 2 names")
}
