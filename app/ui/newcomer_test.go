package ui

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
)

func TestTheLobbyOffersTheCourseUntilAGameHasBeenPlayed(t *testing.T) {
	s := newStage(t)
	s.openLobby("Quiet Ox")
	host := s.places()["host"]
	s.click("learn")
	s.shows("Lesson 1: Read an answer")
	s.clicks("rail.train practice")
	s.shows("Find the secret: type 4 different digits")
	s.clicks("give-up dialog.confirm") // that has taught nothing
	s.openLobby()
	s.shows("New here?")

	s.practise(board.Classic, "4271", "1234 ")
	s.shows("What the answer to 1234 means", "1 bull (green): 1 digit is right and in its place.", "2 cows (yellow): 2 digits are right but in the wrong places.")
	s.types("5689 ")
	s.shows("No bulls (green)", "No cows (yellow)", "Click a digit in a row")
	s.types("4271 ")
	s.openLobby()
	s.lacks("New here?")
	if s.places()["host"] != host {
		t.Error("the line has moved Host a game")
	}
	s.practise(board.Classic, "0586", "1234 ")
	s.lacks("What the answer")
}

func TestTheFirstAnswerByPositionIsExplainedInADuelAndOnTheOpponentsTurn(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "4271", "1234 4271 ")
	duel := newScene(colours).play("0586 4271 1234")
	s.seat(duel.table("Ox"))
	s.shows("Exact (green): a right digit in its place. Here: 2.", "Present (yellow): a right digit in the wrong place. Here: 1, 4.", "Absent (grey): not in the secret. Here: 3.")
	s.Set(func(set *store.Settings) { set.Contrast = true })
	s.shows("Exact (blue)", "Present (orange)")

	s.practise(colours.Rules, "0586", "1234 0586 ")
	s.seat(duel.table("Ox"))
	s.lacks("What the answer")
}

func TestACoverLiesBetweenTheTwoSecretsAndStopsTheClocks(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, "9999")
	s.clock = s.clock.Add(time.Hour)
	s.types(" 4271")
	s.clock = s.clock.Add(10 * time.Second)
	s.shows("Player 1: 4:50", "Player 2: 5:00", "Typed: ••••")
	s.click("peek")
	s.types(" ")
	s.shows("Player 2, pick your secret", "Player 1, look away")
	s.lacks("4271", "Typed")
	s.types(" 05")
	s.shows("Typed: ••\n")
	s.types("86  1234 56")
	s.clock = s.clock.Add(20 * time.Second)
	s.lacks("4271", "0586")

	s.GoTo(shell.PageDaily)
	s.clock = s.clock.Add(time.Hour)
	s.GoTo(shell.PageDuel)
	s.shows("The clocks are stopped", "Player 2 is to guess")
	s.click("lift")
	s.shows("Player 1: 4:50", "Player 2: 4:40", "Typed: 56")
	s.clock = s.clock.Add(280 * time.Second)
	s.shows("Player 1 won\nPlayer 2 ran out of time.", "Series 1–0")

	s.click("rematch")
	s.types(seated)
	s.shows("Player 2: type a guess")
	s.clicks("resign dialog.confirm")
	s.shows("Player 1 won\nPlayer 2 resigned.", "Series 2–0")
	s.click("lobby")
	s.shows("On this network")
	if rivals, err := s.profile.Rivals(); err != nil || len(rivals) > 0 {
		t.Errorf("the record has %v (%v)", rivals, err)
	}
}

func TestEachOfTwoAtOneComputerHasNotesOfTheirOwn(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, seated)
	s.click("note.0.7")
	s.types("7123 ")
	s.shows("Player 2\nUndo", "7: no note", "7, struck out\n1\n2\n3")
	s.clicks("note.0.8")
	s.types("7123 ")
	s.shows("Player 1\nUndo", "7: struck out", "8: no note")
}

func TestAGuessThatComesTooLateStartsNoRematch(t *testing.T) {
	s := newStage(t)
	s.sitTwo(blitz, seated+"12")
	s.clock = s.clock.Add(time.Minute)
	s.shows("Player 1 ran out of time")
	var finale views.Finale // its afterglow is over
	enter := kit.Key{Name: fyne.KeyReturn}
	if !finale.Heeds(enter) || !finale.Heeds(kit.Key{Name: kit.KeyDigit}) || finale.Heeds(enter) {
		t.Error("Enter counts after a digit, or does not count without one")
	}
	s.types("34 ")
	s.shows("Player 1 ran out of time")
}

func TestAnOldDuelAtOneComputerIsSetAsideAndWaitsForALiveOne(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, " 4271 ")
	first := s.Settings().HotSeat
	s.sitTwo(match.Standard, seated+"0586 ")
	s.clicks("lobby rail.history")
	s.shows("Two at one computer: Set aside", "Two at one computer: Player 1 won")
	s.click("ending.1")
	s.shows("No game fits")
	s.playExpert(match.Standard)
	s.clicks("rail.history game." + string(first))
	s.shows("Finish your duel first")
	s.clicks("delete." + string(first) + " dialog.confirm")
	s.lacks("Set aside")
}

func TestAFirstAnswerOfNothingRulesItsDigitsOut(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "4271", "5689 ")
	s.shows("None of these is in the secret.")
	s.lacks("You are not told which")
}
