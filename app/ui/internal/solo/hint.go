package solo

import (
	"slices"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/notepad"
	"bullpen/board/solver"
)

// A hint comes in two steps: a deduction, and then a guess.
type hint struct {
	step   int
	busy   bool
	remark text.Remark
	given  []solver.Fact
}

func (h *hint) reset() { *h = hint{given: h.given} }

func (s *gameScreen) askHint() {
	g, h := s.game, s.hint
	if h.busy || h.step == 2 || g.Mode != store.ModePractice {
		return
	}
	if err := s.advance(s.Solo.Hinted(g)); err != nil {
		s.Report(err)
		return
	}
	s.hint.busy = true
	s.Unfocus()
	s.Background(func() func() {
		auto := notepad.Auto(g.Guesses)
		d, found := solver.Deduce(g.Rules, g.Guesses, func(f solver.Fact) bool { return h.step > 0 || slices.Contains(h.given, f) || noted(auto, f) })
		var advice solver.Advice
		if !found {
			advice, _ = solver.Advise(g.Rules, g.Guesses) // true answers never contradict
		}
		return func() {
			switch {
			case !s.hint.busy: // a guess came first
			case found:
				s.hint = hint{step: 1, remark: s.T.Deduction(d), given: append(h.given, d.Fact)}
			default:
				s.hint = hint{step: 2, remark: text.Remark{Words: s.T.Advice(advice)}, given: h.given}
			}
		}
	})
}

// noted reports whether the game has marked a fact on the notepad already.
func noted(p notepad.Pad, f solver.Fact) bool {
	digit, cell := p.Digits[f.Digit], p.Cells[f.Place][f.Digit]
	return map[solver.Claim]bool{
		solver.In: digit == notepad.In, solver.Out: digit == notepad.Out, solver.At: cell == notepad.Here, solver.NotAt: cell == notepad.NotHere,
	}[f.Claim]
}
