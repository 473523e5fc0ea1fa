package ui

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/board"
	"bullpen/board/course"
)

func (s *stage) scrollHome() {
	s.words()
	s.frame.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyHome})
}

func TestEveryLessonCanBeLearnedAndOnlyAFirstTryCounts(t *testing.T) {
	s := newStage(t)
	for _, l := range course.Lessons {
		p := s.study(l, 0)
		why, _ := p.Check(p.wrongReply())
		p.answers(p.wrongReply()).shows("Not quite", string(why.Witness))
		p.types(" ")
		p.answers(p.Right).shows("Right!", "Only a first try counts", "\n0 of 5\n")
		for at := range course.Goal {
			p.types(" ")
			p.expect(at).answers(p.Right).shows("Right!", fmt.Sprintf("\n%d of 5\n", at+1))
		}
		p.types(" ")
		p.shows(s.T.Tip(l))
	}
	s.shows("You have finished the course!")
	s.restart()
	s.GoTo(shell.PageTrain)
	s.shows("8 of 8")
}

func TestAnIncompleteReplyIsRefusedAndCostsNothing(t *testing.T) {
	p := newStage(t).study(course.Nothing, 0)
	p.answers(course.Reply{Digits: p.Right.Digits[:1]}).shows("Mark exactly four digits.")
	p.answers(course.Reply{Digits: p.Right.Digits[1:]}).shows("Right!", "\n1 of 5\n")
}

func TestALessonKeepsItsQuestionOverAVisitAndItsPlaceOverARestart(t *testing.T) {
	s := newStage(t)
	p := s.study(course.Count, 2)
	p.marks(p.Right)
	s.clicks("rail.history rail.train lesson-count check")
	s.shows("Right!")
	s.restart()
	s.shows("Lesson 5: Count across rows", "Question 4 of 5")
}

func TestAnExampleChangesItsLanguageWithTheWindow(t *testing.T) {
	s := newStage(t)
	s.lessons.Open(course.Nothing)
	for _, language := range text.Languages {
		s.SetLanguage(language)
		s.shows(explain.Example(s.T, course.Nothing.Example())[0].Words)
	}
}

func TestTheCoachLinksToTheLessonThatIsMissedMost(t *testing.T) {
	s := newStage(t)
	s.slipsThrice()
	for _, page := range []store.Page{shell.PageToday, shell.PageTrain} {
		s.GoTo(page)
		s.sees("in 3 of your last 3 games:\nLesson 2: Nothing, and everything")
		s.click("advice")
		s.shows("Example: step 1 of")
		s.press(fyne.KeyEscape)
		if s.Page() != page {
			t.Errorf("the way back from %s leads to %s", page, s.Page())
		}
	}
	s.openProgress(history.Practice)
	s.shows("Your commonest mistake (3 guesses)")
}

func TestAReviewOpensAtTheGuessThatMatteredAndLinksToLessons(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "4271", "5689 1234 1347 2417 5689 4271 ")
	s.review(s.game())
	s.settle()
	const mattered = "\n5.  5689\n"
	s.shows("Guess 5, 5689, was the weakest choice", mattered)
	s.scrollHome()
	s.lacks(mattered)
	s.click("lesson.steps.0.0.0")
	s.shows("Lesson 2: Nothing, and everything", "Example")
	s.click("back")
	s.shows("\n1.  5689\n")
	s.click("verdict")
	s.shows(mattered, "This lesson would have helped:\nLesson 1")
}

func TestEarlierHintsCanBeReadAgainForNothingEvenAfterARestart(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "1259", "1234 5678 ")
	s.hinted(2)
	s.types("1290 ")
	const step = "So exactly one of 0 and 9 is in the secret."
	s.lacks(step)
	s.hinted(1)
	s.restart()
	s.words()
	s.press(fyne.KeyE)
	s.shows("Hint 2\n", step)
	s.Dismiss()
	s.shows(" · 2 hints\n")
}

func TestACaseCanBeTriedOutInNotesThatAreNoAnswer(t *testing.T) {
	p := newStage(t).study(course.Case, 1)
	p.strike(p.Right.Digits[0])
	p.shows(fmt.Sprint(p.Right.Digits[0], ": struck out"))
	p.types(" ")
	p.shows("Mark exactly one digit.")
	p.answers(p.Right).shows("Right!", "Suppose that", "Show why")
}
