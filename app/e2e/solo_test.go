//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

func alone(t *testing.T) *host {
	t.Helper()
	t.Parallel()
	return newLAN(t, 1)[0]
}

// revive kills the window, and starts it again with no arguments.
func (w *window) revive() *window {
	w.tb.Helper()
	w.kill()
	return w.open()
}

// clipboard returns "" if the owner does not answer, as one that is stopped never will.
func (h *host) clipboard() string {
	text, _ := h.command("timeout", "10", "xclip", "-o", "-selection", "clipboard").Output()
	return string(text)
}

// copy returns the program that then owns the clipboard.
func (h *host) copy(text string) *process {
	cmd := h.command("xclip", "-quiet", "-selection", "clipboard")
	cmd.Stdin = strings.NewReader(text)
	owner := h.spawn(cmd)
	eventually(h.tb, func() string { return unless(h.clipboard() == text, "the clipboard is not set") })
	return owner
}

// miss returns a legal guess that is not the secret.
func miss(secret board.Code) string { return string(secret[1:] + secret[:1]) }

// steadyDay returns today. If that is about to end, it waits for the next.
func steadyDay(tb testing.TB) solo.Day {
	tb.Helper()
	day := solo.DayAt(time.Now().Add(2 * patience))
	if day < 2 {
		tb.Fatal("this machine's clock is before 2026")
	}
	for solo.DayAt(time.Now()) < day {
		time.Sleep(time.Second)
	}
	return day
}

func TestTheDailyOutlivesAKillAndIsShared(t *testing.T) {
	h := alone(t)
	today := steadyDay(t)
	secret := today.Secret()
	w := h.open("daily")
	w.sees(fmt.Sprint("Daily #", today), "25 guesses left", "5,040", "Find the secret")
	w.click("difficulty.0")
	w.sees("Play today on Easy?")
	w.click("dialog.dismiss", "note.2.7")
	w.enter(miss(secret))
	w.sees("0 bulls, 4 cows", "24 guesses left", "\n9\nHide\nnumbers possible", string(secret[:1])+": certainly in")
	w.click("counter")

	w = w.revive()
	w.sees(fmt.Sprint("Daily #", today), "0 bulls, 4 cows", "7, second: maybe here", "\n–\nShow")
	w.lacks("Hint")
	if sockets := output(t, h.command("ss", "-Htua")); sockets != "" {
		t.Errorf("solo play has network sockets:\n%s", sockets)
	}
	w.enter(string(secret))
	next := (today + 1).Start().Local().Format("15:04")
	w.sees("You won", "Cracked in 2 guesses", "Streak: 1 day", "Next number at "+next, "Removed 5,031")

	w = w.revive()
	w.sees("The solver needs", "Cracked it", "Puzzle of the day")
	w.click("share")
	w.sees("Your result is copied")
	if got, want := h.clipboard(), fmt.Sprintf("Bullpen · Daily #%d · Normal · 2/25\n🐄🐄🐄🐄\n🐂🐂🐂🐂", today); got != want {
		t.Errorf("shared %q, want %q", got, want)
	}
	w.click("statistics")
	w.sees("1\nPlayed", "100%\nWon", "1\nStreak", "2.0\nAverage")
	w.click("tab.0", "game.")
	w.sees("Skill\n100")
	w.press("End")
	w.sees("Numbers still possible")
}

func TestPracticeOutlivesAKillAndGivesHintsInStages(t *testing.T) {
	w := alone(t).open()
	w.press("ctrl+5", "n")
	w.click("kind", "digits.2", "repeats.1", "dialog.confirm", "difficulty.0")
	w.sees("5 digits · Repeats allowed", "100,000", "No limit")
	w.click("difficulty.1")
	w.press("shift+9", "F2", "Right", "Down", "space", "space") // with Shift and without
	w.enter("00112")
	w.sees("24 guesses left")

	w = w.revive()
	w.sees("5 digits · Repeats allowed", "24 guesses left", "9: struck out", "1, first: not here")
	hints := 0
	for !strings.Contains(w.words(), "You won") {
		w.press("F3")
		hints++
		suggested := func() (guess string) {
			_, guess, _ = strings.Cut(strings.NewReplacer("Optimal guess", "Best guess found").Replace(w.words()), "Best guess found: ")
			return guess
		}
		eventually(t, func() string {
			return unless(suggested() != "" || strings.Contains(w.words(), "Show the step"), "no hint")
		})
		if suggested() == "" {
			w.click("hint")
			w.sees("Next hint")
			w.click("suggest")
			hints++
		}
		eventually(t, func() string { return unless(suggested() != "", "no guess is suggested in "+w.words()) })
		guess := suggested()[:5]
		w.enter(guess)
		w.lacks(": " + guess)
	}
	w.sees(fmt.Sprintf(" %d hint", hints))
	w.press("n")
	w.sees("25 guesses left", "100,000")
	w.click("give-up", "dialog.confirm")
	w.sees("You gave up", "The secret")
}

func TestAPuzzleOutlivesAKillAndIsRatedOnce(t *testing.T) {
	h := alone(t)
	name := puzzle.OfDay(steadyDay(t))
	secret := name.Make().Secret
	w := h.open()
	w.press("ctrl+5")
	w.sees("Rating 1000")
	w.click("rail.today", "day-puzzle", "note.2.7")
	w.sees("Exactly one number fits")
	w.enter(miss(secret))
	w.sees("But "+miss(secret), "988\n-12")

	w = w.revive()
	w.sees("But "+miss(secret), "988\n-12")
	w.enter(string(secret))
	w.sees("Solved", "Worked solution", "988\n-12")
	w.click("copy")
	eventually(t, func() string {
		return unless(strings.HasSuffix(h.clipboard(), "\n"+name.Link()), "the link is not copied")
	})
	w.click("rail.history", "tab.1", "part.4")
	w.sees("1\nPlayed", "988\nPuzzle rating", "The right digits in the wrong order")
	w.click("part.0")
	w.sees("You have not finished a daily on Normal yet")
}

func TestALinkGoesFromOneWindowToAnother(t *testing.T) {
	a, b := pair(t)
	ann, bob := a.open(), b.open()
	ann.click("rail.friends")
	ann.enter("4271")
	ann.sees("Copied. Paste it")
	link := a.clipboard()

	bob.click("rail.friends")
	b.copy(link[:len(link)-2])
	bob.press("ctrl+v")
	bob.sees("The link is damaged")
	b.copy("Try “" + strings.ToLower(link) + "”.")
	bob.click("paste")
	bob.sees("25 guesses left")
	b.copy("12-3 4\n")
	bob.press("ctrl+v", "Return")
	bob.sees("1 bull, 2 cows")

	bob = bob.revive()
	bob.sees("Play with a friend", "1 bull, 2 cows", "216")
	bob.enter("4271")
	bob.sees("You won")
}

func TestALinkGoesToTheRunningWindowAndWaitsForItsDuel(t *testing.T) {
	h := alone(t)
	link := strings.TrimSpace(h.start("challenge", "--digits", "5", "01234").result())
	w := h.open()
	w.click("computer", "level.0", "dialog.confirm")
	w.sees("Pick your secret", "Novice")
	h.start(link).result()
	w.sees("The link will open when you leave this duel", "Pick your secret")
	w.click("resign", "dialog.confirm", "lobby")
	w.sees("Play with a friend", "30,240")
	h.start("daily").result()
	w.sees("Daily #")
}

// openYesterday clicks its date in the calendar, which on the first of a month may show the month after it.
func (w *window) openYesterday(yesterday solo.Day) {
	w.tb.Helper()
	if w.find("day.").ID == kit.ID(fmt.Sprint("day.", yesterday+1)) {
		w.click("month.back")
	}
	w.click(fmt.Sprint("day.", yesterday))
}

func TestAnArchiveGameOutlivesAKill(t *testing.T) {
	h := alone(t)
	day := steadyDay(t) - 1
	w := h.open()
	w.click("rail.today")
	w.openYesterday(day)
	w.enter(miss(day.Secret()))
	w.sees("24 guesses left")

	w = w.revive()
	w.sees(fmt.Sprint("Archive #", day), "0 bulls, 4 cows")
	w.click("back")
	w.sees(": Begun")
	w.tabTo("calendar")
	w.press("Return")
	w.enter(string(day.Secret()))
	w.sees("You won")
	w.click("back")
	w.sees(": Solved")
	w.click("rail.history", "tab.1")
	w.sees("You have not finished a daily on Normal yet")
}

func TestTheComputerDuelOutlivesAKillAndIsReviewedAndMoved(t *testing.T) {
	a, b := pair(t)
	w := a.open()
	w.click("computer", "repeats.1", "level.2", "dialog.confirm")
	w.mustPick()
	w.click("random", "note.0.5")
	w.sees("Typed: ••••")
	w.press("Escape")
	w.enter("1111") // the expert never cracks it in the two guesses that it gets here
	w.sees("Your turn")
	w.enter("1234")
	w.sees("Thinking")

	w = w.revive()
	w.sees("Expert", "Your turn", "5: struck out")
	for _, help := range []string{"possible", "Hint", "certainly in"} {
		w.lacks(help)
	}
	w.click("resign", "dialog.confirm")
	w.sees("You resigned")
	w.click("review", "side.1")
	w.sees("Computer: Expert", "Skill\n100", "The solver needs")
	w.press("Home")
	w.sees("Your chance of winning")
	w.press("Escape")
	w.click("rail.history", "tab.2")
	w.sees("The computer", "You trail 0–1")
	w.click("rail.settings")
	w.tabTo("export")
	w.press("space")
	w.sees("Export games")
	w.press("Return")
	w.sees("Saved")
	files, _ := filepath.Glob(filepath.Join(a.home, "bullpen-*.json"))
	if len(files) != 1 {
		t.Fatalf("saved %v", files)
	}

	if err := os.Rename(files[0], filepath.Join(b.home, filepath.Base(files[0]))); err != nil {
		t.Fatal(err)
	}
	other := b.open()
	other.click("rail.settings")
	other.tabTo("import")
	other.press("space")
	other.click("file." + filepath.Base(files[0]))
	other.press("Return")
	other.sees("Added 1 game")
	quit(other)
	if games := b.export(); len(games) != 1 || games[0].Mode != store.ModeComputer {
		t.Errorf("imported %+v", games)
	}
}

func TestSettingsTakeEffectMidGameAndLast(t *testing.T) {
	h := alone(t)
	w := h.open(strings.TrimSpace(h.start("challenge", "4271").result()))
	w.enter("1234")
	w.press("Tab", "Tab", "5") // typing works after Tab
	w.sees("Typed: 5")
	w.click("rail.settings", "language.2", "theme.2", "rail.friends", "received.0")
	w.sees("1 бык, 2 коровы")
	w.run("xdotool", "windowsize", "--sync", w.id, "900", "600")
	w.press("ctrl+equal")
	w.click("rail.duel") // the window has been drawn again since
	quit(w)

	w = h.open()
	w.sees("Дуэль")
	w.press("ctrl+8")
	w.sees("110\u00a0%")
	if geometry := output(t, h.command("xdotool", "getwindowgeometry", w.id)); !strings.Contains(geometry, "Geometry: 90") {
		t.Error(geometry)
	}
}
