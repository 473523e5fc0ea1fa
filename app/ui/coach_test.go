package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
)

func TestAHintSaysWhereToLookThenTheStepAndNeverTheSameTwice(t *testing.T) {
	s := newStage(t)
	s.taught()
	s.practise(board.Classic, "1259", "1234 5678 ")
	s.hinted(1)
	s.shows("Add up the bulls and cows of rows 1 and 2")
	s.lacks("exactly one")
	s.hinted(1)
	s.shows("rows 1 and 2 hold three of the secret’s digits. That leaves one to find", "So exactly one of 0 and 9 is in the secret.")
	if hints := s.game().Hints; hints != 1 {
		t.Errorf("one step counts as %d hints", hints)
	}
	for asked := 0; !strings.Contains(s.words(), "guess: ") && !strings.Contains(s.words(), "found: "); asked++ {
		s.hinted(1)
		s.lacks("So exactly one of 0 and 9")
		if asked > 20 {
			t.Fatalf("no guess comes: %q", s.words())
		}
	}
}

func TestAHintPassesOverWhatIsNoted(t *testing.T) {
	s := newStage(t)
	s.taught()
	const step = "7 is not in the secret, and 6 is in the secret"
	s.practise(board.Classic, "1263", "2345 6531 3157 ")
	s.hinted(2)
	s.shows(step)

	s = newStage(t)
	s.taught()
	s.practise(board.Classic, "1263", "2345 6531 3157 ")
	s.clicks("note.0.7 note.0.6 note.0.6")
	s.shows("7: struck out", "6: certainly in")
	s.hinted(2)
	s.shows("Next hint")
	s.lacks(step)
}

func TestAHintFirstDoubtsAWrongNoteAndComesBackFreeOnceItIsClosed(t *testing.T) {
	s := newStage(t)
	s.taught()
	s.practise(board.Classic, "2875", "1234 5678 ")
	s.clicks("note.0.9 note.0.9")
	s.hinted(1)
	s.click("unhint")
	s.lacks("Your notes say")
	s.hinted(1)
	s.shows("Your notes say that 9 is in the secret.")
	s.hinted(1)
	s.shows("So 0 and 9 are not in the secret.")
	if hints := s.game().Hints; hints != 1 {
		t.Errorf("it counts as %d hints", hints)
	}
	s.hinted(1)
	s.lacks("Your notes say")
	s.hinted(1)
	s.suggested()
	s.shows("It cannot be the secret, but")
}

func TestAPuzzleIsRatedByItsFirstGuessAndLeadsToTheNext(t *testing.T) {
	s := newStage(t)
	p := s.openPuzzle(board.Classic, puzzle.Easy, 1)
	s.shows("\n1000\n", "Right: +64. Wrong, or a hint: -64")
	s.lacks("numbers possible", "guesses left")
	s.types(string(p.Secret) + " ")
	s.settle()
	s.shows("Right at the first try", "1064\n+64", "Worked solution", string(p.Secret[:1])+" is the first digit")

	s.click("new")
	s.settle()
	s.shows("\n1064\n", "Exactly one number fits")
	s.hinted(1)
	s.shows("988\n-76")
	s.lacks("Right: ")

	s.app.Clipboard().SetContent("Try " + puzzle.Name{Rules: board.Classic, Level: puzzle.Easy, Seed: 1}.Link())
	s.PasteClipboard()
	s.settle()
	s.shows("Right at the first try", "988\n+64")
	if stats, err := s.profile.Stats(s.solo.Solo.Today()); err != nil || stats.Played != 0 {
		t.Errorf("the daily's statistics are %+v, %v", stats, err)
	}
}

func TestTheReviewOpensWithAVerdictAndAnyRowCanBeTriedAgain(t *testing.T) {
	s := newStage(t)
	s.frame.Resize(fyne.NewSize(1400, 2400))
	s.practise(board.Classic, "1263", "2345 6531 3157 1463 1263 ")
	old := s.game()
	s.review(old)
	s.settle()
	s.shows("mattered most", "The solver needs", "Numbers left, on average", "Guesses to the end, on average\n2.36\n2.43")
	s.reveal("retry.3")
	g := s.game()
	if s.Page() != shell.PagePractice || g.ID == old.ID || !slices.Equal(g.Rows(), old.Guesses[:3]) {
		t.Fatalf("page %s has %+v", s.Page(), g)
	}
	s.shows("\n14\n", "from row 4", "The secret is a new one")
	s.types(string(g.Secret) + " ")
	s.sees("You won")
	if kept, err := s.profile.Game(old.ID); err != nil || !slices.Equal(kept.Guesses, old.Guesses) {
		t.Errorf("the first game is now %+v, %v", kept, err)
	}
}

func TestAReviewOpensOnRAndArrowsGoThroughItsGuesses(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "1263", "2345 6531 3157 1463 1263 ")
	s.press(fyne.KeyR)
	s.sees("mattered most")
	s.press(fyne.KeyRight)
	for key, want := range map[fyne.KeyName]kit.ID{fyne.KeyLeft: "guess.0", fyne.KeyRight: "guess.4"} {
		s.pressFocused(key, key, key, key, key)
		if !s.focused(want) {
			t.Errorf("%s does not stop at %s, in view", key, want)
		}
	}
}

func TestChancesAreForWatchersAndEndingsAndNeverForAPlayerInMidDuel(t *testing.T) {
	const begun = "4271 8052 0123 0123 1456 4567 2708 1489"
	s := newStage(t)
	s.seat(newScene(match.Standard).play(begun).table("Quiet Ox"))
	s.settle()
	s.lacks("hance", "%")
	s.sitTwo(match.Standard, " 4271  8052  1234  5678  ")
	s.settle()
	s.shows("Resign")
	s.lacks("hance", "%")

	s = newStage(t)
	s.watching(newScene(match.Standard).play(begun))
	s.settle()
	s.shows("chance of winning", "After 1489: ")
	for codes, last := range map[string]string{" 8052": "; 100%", " 8502 4271": "; 0%"} {
		s.seat(newScene(match.Standard).play(begun + codes).table("Quiet Ox"))
		s.settle()
		s.shows("Your chance of winning", " it\n", last)
	}
}

func TestStatisticsGradeOldGamesAndShowTheTrend(t *testing.T) {
	s := newStage(t)
	s.improver(12)
	s.openProgress(history.Practice)
	s.shows("12\nPlayed", "over your first 6 games, and 100 over your last 6", "Your commonest mistake")
	s.openProgress(history.Puzzles)
	s.shows("12\nPlayed", "75%\nAt the first guess", "A wrong digit", "1000 at the start")
	s.openProgress(history.Duels)
	s.shows("You have not finished a duel with another person yet")
}
