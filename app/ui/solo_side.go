package ui

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/notepad"
)

// side is the column beside a solo board: the counter and the notepad, or once
// the game is over what each guess removed.
func (s *soloScreen) side() kit.View {
	g := s.game
	if g.Over() {
		return s.removals()
	}
	pad := parts.Notepad{T: s.t, Places: g.Rules.Digits, Mine: g.Notes, Auto: notepad.Auto(g.Guesses), Cursor: &s.cursor, Change: s.note}
	hint := kit.Button{ID: "hint", Words: s.t.T("hint.ask"), Icon: look.IconBulb, Press: s.askHint}
	switch {
	case s.hint.busy:
		hint.Words = s.t.T("hint.thinking")
	case s.hint.step == 1:
		hint.Words = s.t.T("hint.ask_guess")
	}
	practice := g.Mode == store.ModePractice
	return kit.Column(s.pick(12, 8),
		s.counter(), pad.View(), kit.When(practice, hint), kit.Spring,
		kit.When(practice, kit.Button{ID: "new", Words: s.t.T("solo.new_game"), Style: kit.Outlined, Press: func() { s.newPractice(g.Rules) }}),
		kit.Button{ID: "give-up", Words: s.t.T("solo.give_up"), Style: kit.Outlined, Press: s.askToGiveUp},
	)
}

func (s *soloScreen) counter() kit.View {
	toggle := kit.Button{ID: "counter", Words: s.t.T("duel.hide"), Style: kit.Link, Press: func() {
		s.set(func(set *store.Settings) { set.Counter = !set.Counter })
	}}
	number, caption := kit.Head("…", 28), s.t.T("solo.counter")
	if n := len(s.counts); !s.profile.Settings().Counter {
		toggle.Words, number = s.t.T("solo.show"), kit.Head("–", 28).In(look.Muted)
	} else if n > 0 {
		number.Words, caption = s.t.Number(s.counts[n-1]), s.t.N("solo.counted", s.counts[n-1])
	}
	return kit.Card(12, kit.Column(0, kit.Row(6, kit.Grow(number), kit.Align(0, 0, toggle)), kit.Text{Words: caption, Font: kit.Small, Color: look.Muted, OneLine: true}))
}

func (s *soloScreen) removals() kit.View {
	rows, counts := s.game.Guesses, s.counts
	if len(counts) != len(rows)+1 || len(rows) == 0 {
		return kit.Canvas{}
	}
	return kit.Align(0, 0, kit.Wide(kit.Card(12, kit.Column(8,
		kit.Head(s.t.T("review.title"), kit.Body),
		kit.Grow(kit.Scroll{ID: "removals", Child: kit.List(len(rows), 46, 8, func(i int) kit.View {
			return kit.Column(0, kit.Head(s.t.Number(i+1)+".  "+string(rows[i].Guess), 14), parts.Removal(s.t, counts[i], counts[i+1], 12))
		})}),
	))))
}

func (s *soloScreen) askToGiveUp() {
	body := text.ID("solo.give_up_body")
	if s.game.Mode == store.ModeDaily {
		body = "daily.give_up_body"
	}
	s.show(&dialog{title: "solo.give_up_title", body: s.says(body), dismiss: "duel.keep_playing", confirm: "solo.give_up", style: kit.Warning, act: func() {
		s.dismiss()
		s.report(s.advance(s.solo.GiveUp(s.game)))
	}})
}
