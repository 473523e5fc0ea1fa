package solo

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/notepad"
)

// side is the column beside a solo board: the counter and the notepad, or once
// the game is over what each guess removed.
func (s *gameScreen) side() kit.View {
	g := s.game
	if g.Over() {
		return s.removals()
	}
	pad := parts.Notepad{T: s.T, Places: g.Rules.Digits, Mine: g.Notes, Auto: notepad.Auto(g.Guesses), Cursor: s.Cursor, Change: s.note}
	hint := kit.Button{ID: "hint", Words: s.T.T("hint.ask"), Icon: look.IconBulb, Press: s.askHint}
	switch {
	case s.hint.busy:
		hint.Words = s.T.T("hint.thinking")
	case s.hint.step == 1:
		hint.Words = s.T.T("hint.ask_guess")
	}
	practice := g.Mode == store.ModePractice
	return kit.Column(s.Pick(12, 8),
		s.counter(), pad.View(), kit.When(practice, hint), kit.Spring,
		kit.When(practice, kit.Button{ID: "new", Words: s.T.T("solo.new_game"), Style: kit.Outlined, Press: func() { s.newPractice(g.Rules) }}),
		kit.Button{ID: "give-up", Words: s.T.T("solo.give_up"), Style: kit.Outlined, Press: s.askToGiveUp},
	)
}

func (s *gameScreen) counter() kit.View {
	toggle := kit.Button{ID: "counter", Words: s.T.T("duel.hide"), Style: kit.Link, Press: func() {
		s.Set(func(set *store.Settings) { set.Counter = !set.Counter })
	}}
	number, caption := kit.Head("…", kit.Figure), s.T.T("solo.counter")
	if n := len(s.counts); !s.Settings().Counter {
		toggle.Words, number = s.T.T("solo.show"), kit.Head("–", kit.Figure).In(look.Muted)
	} else if n > 0 {
		number.Words, caption = s.T.Number(s.counts[n-1]), s.T.N("solo.counted", s.counts[n-1])
	}
	return kit.Card(12, kit.Column(0, kit.Row(6, kit.Grow(number), kit.Align(0, 0, toggle)), kit.Text{Words: caption, Font: kit.Small, Color: look.Muted, OneLine: true}))
}

func (s *gameScreen) removals() kit.View {
	rows, counts := s.game.Guesses, s.counts
	if len(counts) != len(rows)+1 || len(rows) == 0 {
		return kit.Canvas{}
	}
	return kit.Align(0, 0, kit.Wide(kit.Card(12, kit.Column(8,
		kit.Head(s.T.T("review.title"), kit.Body),
		kit.Grow(kit.Scroll{ID: "removals", Child: kit.List(len(rows), 46, 8, func(i int) kit.View {
			return kit.Column(0, kit.Head(s.T.Number(i+1)+".  "+string(rows[i].Guess), kit.Detail), parts.Removal(s.T, counts[i], counts[i+1], kit.Fine))
		})}),
	))))
}

func (s *gameScreen) askToGiveUp() {
	body := text.ID("solo.give_up_body")
	if s.game.Mode == store.ModeDaily {
		body = "daily.give_up_body"
	}
	s.Show(&shell.Dialog{Title: "solo.give_up_title", Body: s.Says(body), Dismiss: "duel.keep_playing", Confirm: "solo.give_up", Style: kit.Warning, Act: func() {
		s.Dismiss()
		s.Report(s.advance(s.Solo.GiveUp(s.game)))
	}})
}
