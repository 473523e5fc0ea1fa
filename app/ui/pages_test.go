package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/solo"
)

// withRivals is a profile with another record of duels.
type withRivals struct {
	*store.Profile
	rivals []store.Rival
}

func (p withRivals) Rivals() ([]store.Rival, error) { return p.rivals, nil }

func TestStatisticsCountDuelsAndRoundToTheNearestPercent(t *testing.T) {
	for score, want := range map[store.Score]string{
		{Wins: 2, Duels: 3}: "67%", {Wins: 1, Duels: 3}: "33%", {Wins: 7, Duels: 7}: "100%", {Duels: 7}: "0%", {Wins: 299, Duels: 300}: "99%", {Wins: 1, Duels: 300}: "1%",
	} {
		s := newStage(t)
		s.history.Records = withRivals{s.profile, []store.Rival{{Last: store.Game{Mode: store.ModeDuel}, Score: score}}}
		s.history.Open(history.Statistics)
		s.shows(fmt.Sprintf("Puzzles\n%d\nPlayed\n%s\nWon", score.Duels, want))
		s.lacks("\n0\nPlayed")
	}
}

func TestAnOldDailyShowsNoStreakAndTheCalendarMarksToday(t *testing.T) {
	s := newStage(t)
	s.veteran()
	s.GoTo(shell.PageDaily)
	s.types("0123 " + string(s.solo.Solo.Today().Secret()) + " ")
	s.sees("Streak: 8 days")
	s.GoTo(shell.PageToday)
	s.shows("24 September 2026: Solved, 2 guesses", "22 September 2026: Solved, 8 guesses", "13 September 2026: Not played")
	s.click("day.265")
	s.sees("1.  0123")
	s.lacks("Streak", "A new number is ready", "Next number")
	for _, want := range []string{"13 September", "2 September", "24 August"} {
		s.click("unplayed")
		s.shows("\n" + want + " 2026 · Normal")
		s.clicks("give-up dialog.confirm")
	}
}

func TestNextUnplayedGoesRoundAndSaysWhenThereIsNone(t *testing.T) {
	s := newStage(t)
	s.clock = solo.Day(3).Start()
	s.GoTo(shell.PageToday)
	s.clicks("day.1 give-up dialog.confirm unplayed")
	s.shows("Archive #2")
	s.clicks("give-up dialog.confirm unplayed")
	s.shows("You have played every past date")
}

func TestArrowsGoDownHistoryAndRightToABin(t *testing.T) {
	s := newStage(t)
	for i := range 20 {
		s.clock = s.clock.Add(time.Minute)
		s.practise(board.Classic, board.Classic.Codes()[i], "9876 ")
	}
	s.GoTo(shell.PageHistory)
	s.Focus(kit.ID("game.practice-" + board.Classic.Codes()[19]))
	s.pressFocused(append(slices.Repeat([]fyne.KeyName{fyne.KeyDown}, 25), fyne.KeyRight)...)
	if !s.focused("delete.practice-0123") {
		t.Errorf("the keys are at %q", s.Focused())
	}
}

func TestHistoryFiltersAndDeletesPractice(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "4271 ")
	s.practise(board.Classic, "0123", "1234 ")
	s.clicks("give-up dialog.confirm")
	for _, secret := range []board.Code{"0124", "0125", "0126"} {
		s.practise(board.Classic, secret, "1234 ")
	}
	listed := func(want ...int) {
		t.Helper()
		for i, phrase := range []string{": You won", ": You lost, gave up", ": Set aside", ": In progress"} {
			if got := strings.Count(s.words(), phrase); got != want[i] {
				t.Errorf("%d rows say %q, not %d", got, phrase, want[i])
			}
		}
	}
	s.GoTo(shell.PageHistory)
	listed(1, 1, 2, 1)
	s.click("kind.3")
	listed(0, 1, 2, 1)
	s.click("ending.2")
	listed(0, 1, 0, 0)
	s.click("ending.1")
	s.shows("No game fits these filters")
	s.clicks("ending.0 tidy")
	s.shows("2 games will be deleted")
	s.clicks("dialog.dismiss kind.0")
	listed(1, 1, 2, 1)
	s.clicks("kind.3 tidy dialog.confirm kind.0")
	listed(1, 1, 0, 1)
	s.clicks("kind.3 tidy dialog.confirm kind.0")
	listed(1, 0, 0, 1)
	s.clicks("delete.practice-0126 dialog.confirm")
	listed(1, 0, 0, 0)
	s.GoTo(shell.PagePractice)
	s.shows("25 guesses left")
}

func TestEscapeLeavesTheRules(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PageRules)
	s.restart()
	s.press(fyne.KeyEscape)
	s.types(" 12")
	s.press(fyne.KeyF1, fyne.KeyF1)
	s.shows("The aim")
	s.press(fyne.KeyEscape)
	s.shows("Daily #", "Typed: 12\n")
}

func TestAnIconOfTheRailHasATip(t *testing.T) {
	s := newStage(t)
	for size, want := range map[fyne.Size]int{shell.LeastSize: 2, shell.UsualSize: 1} {
		s.frame.Resize(size)
		s.hover("rail.today")
		s.hover("rail.train")
		if got := strings.Count(s.words()+"\n", "\nTrain\n"); got != want {
			t.Errorf("at %v the page is named %d times", size, got)
		}
	}
}
