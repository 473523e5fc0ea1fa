package ui

import (
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
)

func (s *stage) storedHotSeat() store.Game {
	s.tb.Helper()
	g, err := s.profile.Game(s.Settings().HotSeat)
	check(s.tb, err)
	return g
}

func TestAResignationBehindASlowGuessIsNotTheOtherPlayers(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, seated)
	free := s.hangDisk(t)
	s.types("9876 ")
	s.click("resign")
	asked := strings.Contains(s.words(), s.T.T("duel.resign_title"))
	free()
	if asked { // of the first player, whose turn is over now
		s.click("dialog.confirm")
	}
	if g := s.storedHotSeat(); len(g.Guesses) != 1 || g.Over() {
		t.Errorf("after %d guesses the first player has a %s", len(g.Guesses), g.Result)
	}
}

func TestAGuessDoesNotUndoAResignationThatWaitsForTheDisk(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, seated)
	free := s.hangDisk(t)
	s.strike(3)
	s.click("resign")
	s.click("dialog.confirm")
	s.types("9876 ")
	free()
	if g := s.storedHotSeat(); g.Result != board.Loss || g.Reason != board.Resigned || len(g.Guesses) > 0 {
		t.Errorf("the result is %q by %q, after %d guesses", g.Result, g.Reason, len(g.Guesses))
	}
}

func TestAHotSeatTakenUpFromTheLobbyKeepsWhatWasStillBeingSaved(t *testing.T) {
	s := newStage(t)
	s.sitTwo(match.Standard, seated)
	free := s.hangDisk(t)
	s.strike(3)
	s.types("9876 ")
	s.click("pause")
	s.click("lobby")
	s.click("hotseat")
	s.click("dialog.confirm")
	free()
	s.click("lift")
	s.types("1234 ")
	g := s.storedHotSeat()
	if len(g.Guesses) != 1 || len(g.TheirGuesses) != 1 || g.Notes != (notepad.Pad{}).PressDigit(3) {
		t.Errorf("the two have %v and %v, and the first has noted %+v", g.Guesses, g.TheirGuesses, g.Notes)
	}
}

// practiseOneMiss opens practice, and returns its game after a guess that is not the secret.
func (s *stage) practiseOneMiss() store.Game {
	s.GoTo(shell.PagePractice)
	s.types("9876 ")
	return s.game()
}

func TestAnAidBehindTheWinningGuessCostsNoHint(t *testing.T) {
	s := newStage(t)
	secret := s.practiseOneMiss().Secret
	free := s.hangDisk(t)
	s.types(string(secret) + " ")
	s.click("list")
	free()
	g, err := s.profile.Game(s.Settings().Practice)
	if err != nil || g.Result != board.Win || g.Hints != 0 {
		t.Errorf("a %q with %d hints, %v", g.Result, g.Hints, err)
	}
}

func TestAHintThatIsCountedComesAfterAVisitToAnotherPage(t *testing.T) {
	s := newStage(t)
	s.practiseOneMiss()
	free := s.hangDisk(t)
	s.click("hint")
	s.GoTo(shell.PageRules)
	s.GoTo(shell.PagePractice)
	free()
	s.until(func() bool { return !s.Working() })
	s.click("unhint") // only a hint that is shown has this button
	if g := s.game(); g.Hints != 1 {
		t.Errorf("it cost %d hints", g.Hints)
	}
}
