package ui

import (
	"time"

	"bullpen/app/explain"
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
