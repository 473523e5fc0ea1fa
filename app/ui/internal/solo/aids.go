package solo

import (
	"slices"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/solver"
)

// paid has, for each aid that costs a hint a guess, the number of the last guess that it was counted for.
type paid struct{ check, list int }

// pay counts a hint for an aid, unless it has been counted for this guess, and then gives the aid.
func (s *gameScreen) pay(last *int, give func()) {
	free := func() bool { // before the first answer there is nothing to tell
		return *last == len(s.game.Guesses)+1 || len(s.game.Rows()) == 0
	}
	if free() && !s.Moving() {
		give()
		return
	}
	release := s.HoldInput()
	s.InTurn(func() {
		defer release()
		if s.game.Over() { // a move that was being saved has ended it
			return
		}
		if free() { // an earlier press has paid
			give()
			return
		}
		s.move(s.Solo.Hinted, func(err error) {
			s.Report(err)
			if err == nil {
				*last = len(s.game.Guesses) + 1
				give()
			}
		})
	})
}

// checking reports whether the switch is on, and has a whole draft to check against some row.
func (s *gameScreen) checking() bool {
	g := s.game
	return s.warning && !g.Over() && len(g.Rows()) > 0 && g.Rules.Check(s.Draft.Code) == nil
}

// checkDraft counts the check, since its silence tells as much as its warning.
func (s *gameScreen) checkDraft() {
	if s.checking() {
		s.pay(&s.paid.check, func() {}) // objection sees that it is paid for
	}
}

// objection returns the first row that rules the draft out, if the player has asked for that.
func (s *gameScreen) objection() (rows []int) {
	if !s.checking() || s.paid.check != len(s.game.Guesses)+1 {
		return nil
	}
	if i := board.RuledOutBy(s.Draft.Code, s.game.Rows()); i >= 0 {
		return []int{i}
	}
	return nil
}

func (s *gameScreen) listRemaining() {
	if s.game.Mode.Aided() {
		s.pay(&s.paid.list, s.showRemaining)
	}
}

// showRemaining shows every number that still fits. A click on one types it.
func (s *gameScreen) showRemaining() {
	const across = 6
	g := s.game
	if s.Screen() != s {
		return
	}
	codes := solver.Candidates(g.Rules, g.Rows())
	row := func(n int) kit.View {
		cells := slices.Repeat([]kit.View{kit.Canvas{}}, across)
		for i, code := range codes[n*across : min(len(codes), (n+1)*across)] {
			cells[i] = kit.Button{ID: kit.ID("fits." + code), Words: string(code), Compact: true, Press: func() {
				s.Dismiss()
				s.Put(code)
			}}
		}
		return kit.Even(6, cells...)
	}
	s.Show(&shell.Dialog{Title: "review.chart", Body: func() kit.View {
		note := kit.Note(s.T.N("solo.possible", len(codes)) + ". " + s.T.T("hint.pick_one"))
		return kit.Column(10, note, kit.List((len(codes)+across-1)/across, 32, 6, row))
	}})
}

// aids is the part of the side column that only practice has, but for a puzzle's hint.
func (s *gameScreen) aids() kit.View {
	switch {
	case s.game.Mode.Deduced():
		return kit.Column(2, s.hintButtons(nil), s.stakes())
	case !s.game.Mode.Aided():
		return nil
	}
	on := s.warning
	warn := views.Switch(s.Shell, "warn", "hint.warn", on, func() {
		s.warning = !on
		s.checkDraft()
	})
	list := kit.Button{ID: "list", Words: s.T.T("hint.list"), Compact: true, Key: fyne.KeyL, Press: s.listRemaining}
	label := kit.Column(0,
		kit.Text{Words: s.T.T("hint.warn"), Font: kit.Detail, OneLine: true},
		kit.Text{Words: s.T.T("hint.cost"), Font: kit.Fine, Color: look.Muted, OneLine: true},
	)
	return kit.Column(s.Pick(8, 4), s.hintButtons(list), kit.Row(8, kit.Align(0, 0.5, warn), kit.Grow(label)))
}
