package ui

import (
	"strings"
	"testing"

	"bullpen/app/ui/internal/shell"
	"bullpen/board/puzzle"
)

func TestTheDailyAndItsPuzzleLeadToEachOtherAndTodayShowsNoDigit(t *testing.T) {
	for _, way := range []string{"daily day-puzzle", "day-puzzle today"} {
		s := newStage(t)
		day := s.solo.Solo.Today()
		secrets := []string{string(day.Secret()), string(puzzle.OfDay(day).Make().Secret)}
		s.click("rail.today")
		s.shows("Today (2)")
		for i, id := range strings.Fields(way) {
			s.clicks(id)
			if s.Page() == shell.PageDaily {
				s.types("0123 " + secrets[0] + " ")
				s.settle()
				s.shows("The solver needs 6 guesses · Skill 100", "Cracked it")
				s.lacks("Removed 0")
			} else {
				s.types(secrets[1] + " ")
			}
			s.shows([]string{"\nToday (1)\n", "\nEvents\nToday\n"}[i])
		}
		s.click("rail.today")
		s.settle()
		s.shows("Streak: 1 day", "Cracked in 2 guesses", "The solver needs 6 guesses", "Solved\nRight at the first try", "Your next lesson\nRead an answer")
		for _, digits := range append(secrets, "0123") {
			s.lacks(digits, strings.Join(strings.Split(digits, ""), "\n"))
		}
		if s.player.Snapshot().Network.Known {
			t.Error("Today has gone on the network")
		}
	}
}

func TestTodaySharesAndReviewsTheDaily(t *testing.T) {
	s := newStage(t)
	s.winsTheDaily()
	s.clicks("rail.today share")
	if shared := s.app.Clipboard().Content(); !strings.Contains(shared, "#267") || strings.Contains(shared, "4567") {
		t.Errorf("the clipboard has %q", shared)
	}
	s.click("review")
	s.analysed()
	s.shows("Daily #267", "Skill")
}

func TestTodayTurnsOverAtMidnight(t *testing.T) {
	s := newStage(t)
	s.winsTheDaily()
	s.GoTo(shell.PageToday)
	s.shows("Daily #267", "new numbers in 11 h 30 min")
	s.clock = (s.solo.Solo.Today() + 1).Start()
	s.shows("Daily #268", "Today (2)", "24 September 2026: Solved")
	s.lacks("Cracked in")
}

func TestThePuzzleOfTheDayDoesNotDisplaceAnother(t *testing.T) {
	s := newStage(t)
	s.clicks("rail.train puzzle")
	s.settle()
	s.clicks("note.0.5 rail.today day-puzzle rail.train puzzle")
	s.shows("5: struck out")
}

func TestEveryModeIsTwoClicksFromTheStart(t *testing.T) {
	for clicks, want := range map[string]string{
		"host":                   "Your offer is open",
		"hotseat dialog.confirm": "Player 1, pick your secret",
		"rail.friends":           "Send a number",
		"rail.friends invite":    "The link admits one guest",
		"rail.race open":         "Start the race",
		"rail.today daily":       "25 guesses left",
		"rail.today day-puzzle":  "Exactly one number fits",
		"rail.today day.266":     "Archive #266",
		"rail.train practice":    "25 guesses left",
		"rail.train puzzle":      "Exactly one number fits",
		"rail.train computer":    "Pick your secret",
		"learn":                  "Lesson 1",
	} {
		s := newStage(t)
		s.GoTo(shell.PageDuel)
		s.clicks(clicks)
		s.sees(want)
	}
}
