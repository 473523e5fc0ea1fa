package solo

import (
	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/solo"
)

func (s *gameScreen) counter() kit.View {
	toggle := kit.Button{ID: "counter", Words: s.T.T("duel.hide"), Style: kit.Link, Press: func() {
		s.Set(func(set *store.Settings) { set.Counter = !set.Counter })
	}}
	number, label := kit.Head("…", kit.Figure), s.T.T("solo.counter")
	if n := len(s.counts); !s.Settings().Counter {
		toggle.Words, number = s.T.T("solo.show"), kit.Head("–", kit.Figure).In(look.Muted)
	} else if n > 0 {
		number.Words, label = s.T.Number(s.counts[n-1]), s.T.N("solo.counted", s.counts[n-1])
	}
	return s.figureBox(kit.Row(6, kit.Grow(number), kit.Align(0, 0.5, toggle)), label, s.guessesLeft())
}

func (s *gameScreen) guessesLeft() kit.View {
	words := kit.Caption(s.T.T("solo.no_limit"), kit.Small)
	words.Color, words.Align = look.Text, 1
	if left := solo.NormalGuesses - len(s.game.Guesses); s.game.Rules.Format == solo.Normal {
		words.Words = s.T.N("solo.left", left)
		if left <= 3 {
			words.Color, words.Bold = look.Danger, true
		}
	}
	return words
}

// figureBox heads the side column with a figure, over the words that say what it is and any others.
func (s *gameScreen) figureBox(figure kit.View, label string, aside kit.View) kit.View {
	child := kit.Column(0, figure, kit.Even(8, kit.Caption(label, kit.Small), aside))
	return kit.Box{Fill: look.Panel, Radius: 12, PadX: 12, PadY: s.Pick(8, 4), Child: child}
}

// foot is the buttons at the bottom of the side column.
func (s *gameScreen) foot() kit.View {
	return kit.Sized(0, s.Pick(40, 34), kit.Even(8,
		kit.When(s.game.Mode.Hinted(), s.another(kit.Outlined)),
		kit.Button{ID: "give-up", Words: s.T.T("solo.give_up"), Style: kit.Outlined, Press: s.askToGiveUp},
	))
}

// another starts a new game of practice, or a new puzzle.
func (s *gameScreen) another(style kit.Style) kit.Button {
	if s.game.Mode.Deduced() {
		return kit.Button{ID: "new", Words: s.T.T("puzzle.next"), Style: style, Press: s.NextPuzzle}
	}
	practise := func() { s.NewPractice(s.game.Rules) }
	return kit.Button{ID: "new", Words: s.T.T("solo.new_game"), Style: style, Press: practise}
}

func (s *gameScreen) askToGiveUp() {
	s.Warn(shell.Dialog{
		Title: "solo.give_up_title", Body: s.Says(explain.GiveUpCost(s.game.Mode)),
		Dismiss: "duel.keep_playing", Confirm: "solo.give_up",
	}, func() {
		s.move(s.Solo.GiveUp, s.Report)
	})
}
