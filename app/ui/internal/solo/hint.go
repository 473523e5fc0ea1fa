package solo

import (
	"slices"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// A stage is how far a hint has gone.
type stage int

const (
	unasked   stage = iota
	looking         // it says where to look
	stepping        // it gives the step
	suggested       // it gives a guess, as it does by itself once the notes lack no step
)

type hint struct {
	views.Lamp
	memory
	stage stage
	busy  bool
	shut  bool // it is put aside, and comes back at no cost
	steps []reason.Step
	wrong *solver.Fact // the note that the steps refute

	advice    solver.Advice
	remaining []board.Code
}

// A memory is what hints have said in a game, so that nothing is given twice.
type memory struct {
	told    []reason.Step
	refuted []solver.Fact
}

func (h *hint) reset() { *h = hint{memory: h.memory} }

// shown returns the stage that the player sees.
func (h *hint) shown() stage {
	if h.shut {
		return unasked
	}
	return h.stage
}

// close puts a hint away. After a step the next is a new one.
func (h *hint) close() {
	h.shut = true
	if h.stage == stepping {
		h.reset()
	}
}

// askHint takes a hint to its next stage. The step costs nothing more than where to look.
// A wrong note comes before any other step.
func (s *gameScreen) askHint() {
	g, h := s.game, &s.hint
	switch {
	case h.busy || s.Moving() || h.shown() == suggested || !g.Mode.Hinted():
	case h.shut:
		h.shut = false
	case h.stage == looking:
		h.stage, h.told = stepping, slices.Concat(h.told, h.steps)
		if h.wrong != nil {
			h.refuted = append(h.refuted, *h.wrong)
		}
		s.Hints = append(slices.Clip(s.Hints[:len(s.Hints)-1]), s.hintRemarks()) // in place of where to look
	default:
		auto, mine, past := notepad.Auto(g.Rows()), s.notes().Mine, h.memory
		s.findHint(func() hint {
			doubted := func(f solver.Fact) bool { return reason.Noted(mine, f) && !slices.Contains(past.refuted, f) }
			if wrong, steps := reason.Refute(g.Rules, g.Rows(), doubted); steps != nil {
				return hint{steps: steps, wrong: &wrong}
			}
			noted := func(f solver.Fact) bool { return reason.Noted(auto, f) || reason.Noted(mine, f) }
			return hint{steps: reason.Hint(g.Rules, g.Rows(), noted, past.told)}
		})
	}
}

// findHint counts a hint, and gives the steps that it finds, or with none a guess.
func (s *gameScreen) findHint(find func() hint) {
	g := s.game
	s.hint.busy = true
	s.Unfocus()
	s.move(s.Solo.Hinted, func(err error) {
		s.Report(err)
		s.hint.busy = err == nil // a return to the screen meanwhile has cleared it
		if err == nil {
			s.workOutHint(g, find)
		}
	})
}

func (s *gameScreen) workOutHint(g store.Game, find func() hint) {
	s.Background(func() func() {
		found := find()
		found.stage = looking
		if found.steps == nil {
			found.stage, found.remaining = suggested, solver.Remaining(g.Rules, g.Rows())
			found.advice, _ = solver.Advise(g.Rules, g.Rows()) // true answers never contradict
		}
		return func() {
			if s.hint.busy && len(s.game.Guesses) == len(g.Guesses) {
				found.memory = s.hint.memory
				s.hint = found
				s.Hints = append(s.Hints, s.hintRemarks())
			}
		}
	})
}

func (s *gameScreen) hintRemarks() (remarks []text.Remark) {
	h := &s.hint
	switch h.shown() {
	case unasked:
	case looking:
		if h.wrong != nil {
			return []text.Remark{s.T.Doubt(*h.wrong, h.steps)}
		}
		return []text.Remark{s.T.Look(h.steps)}
	case stepping:
		if remarks = s.T.Steps(h.steps); len(remarks) > 2 { // the end may be out of view
			remarks = slices.Insert(remarks, 0, s.T.Upshot(h.steps))
		}
	case suggested:
		if len(h.remaining) > 1 {
			remarks = append(remarks, text.Remark{Words: s.T.Remaining(h.remaining)})
		}
		remarks = append(remarks, text.Remark{Words: s.T.Advice(h.advice)})
		if !board.Fits(h.advice.Guess, s.game.Rows()) {
			remarks = append(remarks, text.Remark{Words: s.T.T("hint.probe")})
		}
	}
	return remarks
}

// hintRows returns the rows that the hint lights: all of its own, until the player picks out a sentence.
func (s *gameScreen) hintRows() (rows []int) {
	if s.hint.Lit != nil {
		return s.hint.Lit
	}
	for _, r := range s.hintRemarks() {
		rows = append(rows, r.Rows...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// hintCard shows the hint under the board, which it leaves most of the room.
func (s *gameScreen) hintCard() kit.View {
	remarks := s.hintRemarks()
	if remarks == nil {
		return nil
	}
	lines := s.hint.Remarks("hinted", s.Pick(kit.Detail, kit.Small), remarks)
	suggest := kit.Button{ID: "suggest", Words: s.T.T("hint.ask_guess"), Style: kit.Link, Press: s.suggest}
	maySuggest := s.hint.stage == stepping && s.game.Mode.Aided()
	scroll := kit.Scroll{ID: "hinted", Pin: s.game.Hints<<2 + int(s.hint.stage), Child: kit.Column(4, lines...)}
	body := kit.Column(2,
		kit.Grow(kit.Align(0, 0.5, kit.Wide(scroll))),
		kit.When(maySuggest, kit.Pad(10, 0, kit.Align(0, 0, suggest))),
	)
	shut := kit.Button{
		ID: "unhint", Words: s.T.T("dialog.close"), Icon: look.IconCross, IconOnly: true, Press: s.hint.close,
	}
	return kit.AtMost(s.Height()*0.27, kit.Box{
		Fill: look.Panel, Stroke: look.Accent, Radius: 12, PadX: 10, PadY: s.Pick(8, 5),
		Child: kit.Row(10, kit.Grow(body), kit.Align(0, 0, kit.Sized(32, 26, shut))),
	})
}

// showEarlierHints lists those of this game, the latest first. That costs nothing.
func (s *gameScreen) showEarlierHints() {
	s.Show(&shell.Dialog{Title: "hint.earlier", Body: func() kit.View {
		var lines []kit.View
		for i, remarks := range slices.Backward(s.Hints) {
			lines = append(lines, kit.Head(s.T.T("hint.number", text.With{"Number": s.T.Number(i + 1)}), kit.Detail))
			for _, r := range remarks {
				lines = append(lines, kit.Text{Words: r.Words, Font: kit.Detail})
			}
		}
		return kit.Column(6, lines...)
	}})
}

// hintButtons returns the button that asks for a hint, that of the earlier ones, and beside them any other aid.
func (s *gameScreen) hintButtons(other kit.View) kit.View {
	hint := kit.Button{ID: "hint", Words: s.T.T("hint.ask"), Icon: look.IconBulb, Compact: true, Press: s.askHint}
	hint.Idle, hint.Key = s.hint.shown() == suggested, fyne.KeyH
	switch {
	case s.hint.busy:
		hint.Words = s.T.T("hint.thinking")
	case s.hint.shown() == looking:
		hint.Words, hint.Icon = s.T.T("hint.show_step"), ""
	case s.hint.stage == stepping:
		hint.Words, hint.Icon = s.T.T("hint.next"), ""
	}
	earlier := kit.Button{ID: "earlier-hints", Words: s.T.T("hint.earlier"), Icon: look.IconEarlier, IconOnly: true}
	if len(s.Hints) > 0 {
		earlier.Press = s.showEarlierHints
	}
	return kit.Sized(0, s.Pick(38, 32), kit.Row(6, kit.Grow(hint), earlier, kit.When(other != nil, kit.Grow(other))))
}

// suggest gives a guess as a hint, and skips the steps.
func (s *gameScreen) suggest() {
	if !s.hint.busy && !s.Moving() {
		s.findHint(func() hint { return hint{} })
	}
}
