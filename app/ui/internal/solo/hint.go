package solo

import (
	"slices"

	"bullpen/app/store"
	"bullpen/app/text"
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
	stage stage
	busy  bool
	steps []reason.Step
	told  []reason.Step // in this game, so that no step is given twice

	advice    solver.Advice
	remaining []board.Code
}

func (h *hint) reset() { *h = hint{told: h.told} }

// askHint takes a hint to its next stage. The step costs nothing more than where to look.
func (s *gameScreen) askHint() {
	g, h := s.game, &s.hint
	switch {
	case h.busy || h.stage == suggested || !g.Mode.Hinted():
	case h.stage == looking:
		h.stage, h.told = stepping, slices.Concat(h.told, h.steps)
	default:
		auto, told := notepad.Auto(g.Rows()), h.told
		noted := func(f solver.Fact) bool { return reason.Noted(auto, f) || reason.Noted(g.Notes, f) }
		s.findHint(func() []reason.Step { return reason.Hint(g.Rules, g.Rows(), noted, told) })
	}
}

// findHint counts a hint, and gives the steps that it finds, or with none a guess.
func (s *gameScreen) findHint(find func() []reason.Step) {
	if err := s.advance(s.Solo.Hinted(s.game)); err != nil {
		s.Report(err)
		return
	}
	g := s.game
	s.hint.busy = true
	s.Unfocus()
	s.Background(func() func() {
		found := hint{stage: looking, steps: find()}
		if found.steps == nil {
			found.stage, found.remaining = suggested, solver.Remaining(g.Rules, g.Rows())
			found.advice, _ = solver.Advise(g.Rules, g.Rows()) // true answers never contradict
		}
		return func() {
			if s.hint.busy && len(s.game.Guesses) == len(g.Guesses) {
				found.told = s.hint.told
				s.hint = found
			}
		}
	})
}

func (s *gameScreen) hintRemarks() []text.Remark {
	switch h := s.hint; {
	case h.stage == looking:
		return []text.Remark{s.T.Look(h.steps)}
	case h.stage == stepping:
		return s.T.Steps(h.steps)
	case h.stage == suggested && len(h.remaining) > 1:
		return []text.Remark{{Words: s.T.Remaining(h.remaining)}, {Words: s.T.Advice(h.advice)}}
	case h.stage == suggested:
		return []text.Remark{{Words: s.T.Advice(h.advice)}}
	}
	return nil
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
	if s.hint.stage == stepping && s.game.Mode == store.ModePractice {
		lines = append(lines, kit.Pad(10, 0, kit.Align(0, 0, kit.Button{ID: "suggest", Words: s.T.T("hint.ask_guess"), Style: kit.Link, Press: s.suggest})))
	}
	scroll := kit.Scroll{ID: "hinted", Pin: s.game.Hints<<2 + int(s.hint.stage), Child: kit.Column(4, lines...)}
	shut := kit.Button{ID: "unhint", Words: s.T.T("dialog.close"), Icon: look.IconCross, IconOnly: true, Press: s.hint.reset}
	return kit.AtMost(s.Height()*0.27, kit.Box{
		Fill: look.Panel, Stroke: look.Accent, Radius: 12, PadX: 10, PadY: s.Pick(8, 5),
		Child: kit.Row(10, kit.Grow(kit.Align(0, 0.5, kit.Wide(scroll))), kit.Align(0, 0, kit.Sized(32, 26, shut))),
	})
}

// hintButtons returns the one that asks for a hint, and beside it any other aid.
func (s *gameScreen) hintButtons(other kit.View) kit.View {
	hint := kit.Button{ID: "hint", Words: s.T.T("hint.ask"), Icon: look.IconBulb, Compact: true, Press: s.askHint, Idle: s.hint.stage == suggested}
	switch {
	case s.hint.busy:
		hint.Words = s.T.T("hint.thinking")
	case s.hint.stage == looking:
		hint.Words, hint.Icon = s.T.T("hint.show_step"), ""
	case s.hint.stage == stepping:
		hint.Words, hint.Icon = s.T.T("hint.next"), ""
	}
	return kit.Sized(0, s.Pick(38, 32), kit.Even(8, hint, other))
}

// suggest skips the steps.
func (s *gameScreen) suggest() {
	if !s.hint.busy {
		s.findHint(func() []reason.Step { return nil })
	}
}
