package ui

import (
	"time"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// A typist is a draft and what the player is told about it, in any mode.
type typist struct {
	draft  parts.Draft
	notice notice
}

// edit plays a key, and reports whether it was one that edits.
func (y *typist) edit(k kit.Key, rules board.Rules) bool {
	edited := y.draft.Edit(k, rules.Digits)
	if edited {
		y.notice = notice{}
	}
	return edited
}

func (y *typist) take(t *text.Catalog, pasted string, rules board.Rules) {
	if err := y.draft.Paste(pasted, rules.Digits); err != nil {
		y.refuse(t, rules, err)
	}
}

// sent clears the draft, or keeps it and says why it was refused.
func (y *typist) sent(t *text.Catalog, rules board.Rules, err error) {
	if err != nil {
		y.refuse(t, rules, err)
		return
	}
	y.draft.Code, y.notice = "", notice{}
}

func (y *typist) refuse(t *text.Catalog, rules board.Rules, err error) {
	y.draft.Shake()
	y.notice = warning(explain.Code(t, rules, err), 4*time.Second)
}

// line is the place under the board for a refusal, else a warning of a repeated
// guess, else the screen's own words.
func (y *typist) line(t *text.Catalog, rows []board.Row, standing kit.Text) kit.View {
	if board.Tried(rows, y.draft.Code) {
		standing = kit.Text{Words: t.T("board.tried"), Color: look.Cow, Bold: true}
	}
	return y.notice.or(standing)
}

// lesson teaches a first game in two lines, and after that returns the screen's own.
func (w *window) lesson(rules board.Rules, rows []board.Row, otherwise kit.Text) kit.Text {
	var words string
	switch {
	case w.profile.Settings().Taught || len(rows) > 2:
		return otherwise
	case len(rows) == 0 && rules.Repeats:
		words = w.t.N("lesson.type_any", rules.Digits)
	case len(rows) == 0:
		words = w.t.N("lesson.type", rules.Digits)
	case rules.Format == board.Positions:
		words = w.t.T("lesson.marks")
	default:
		words = w.t.T("lesson.totals")
	}
	return kit.Text{Words: words, Color: look.Link}
}

// randomButton fills a draft with a random secret.
func (w *window) randomButton(y *typist, rules board.Rules) kit.Button {
	return kit.Button{ID: "random", Words: w.t.T("pick.random"), Icon: look.IconDice, Style: kit.Outlined, Press: func() {
		y.draft.Code, y.notice = rules.Random(play.NewRandom()), notice{}
		w.frame.Canvas().Unfocus() // so that Enter takes it
	}}
}
