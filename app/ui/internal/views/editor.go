package views

import (
	"slices"
	"time"

	"bullpen/app/explain"
	"bullpen/app/internal/fresh"
	"bullpen/app/solo"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// An Editor is a draft and what the player is told about it, in any mode.
type Editor struct {
	Draft    parts.Draft
	refusal  shell.Notice
	language text.Language // of the refusal
}

// ClearRefusal takes away the word on why a draft was refused.
func (e *Editor) ClearRefusal() { e.refusal = shell.Notice{} }

// Edit plays a key, and reports whether it was one that edits.
func (e *Editor) Edit(k kit.Key, rules board.Rules) bool {
	edited := e.Draft.Edit(k, rules.Digits)
	if edited {
		e.ClearRefusal()
	}
	return edited
}

// Put puts a code in place of the draft.
func (e *Editor) Put(code board.Code) {
	e.Draft.Set(code)
	e.ClearRefusal()
}

// Take puts pasted text in place of the draft, or says why it cannot.
func (e *Editor) Take(t *text.Catalog, pasted string, rules board.Rules) {
	if err := e.Draft.Paste(pasted, rules.Digits); err != nil {
		e.Refuse(t, rules, err)
	}
}

// Sent clears the draft, or keeps it and says why it was refused.
func (e *Editor) Sent(t *text.Catalog, rules board.Rules, err error) {
	if err != nil {
		e.Refuse(t, rules, err)
		return
	}
	e.Put("")
}

// Refuse shakes the draft, and says what is wrong with it.
func (e *Editor) Refuse(t *text.Catalog, rules board.Rules, err error) {
	e.Draft.Shake()
	e.refusal, e.language = shell.Warning(explain.Code(t, rules, err), 4*time.Second), t.Language()
}

// Repeated returns the first row that has the draft for its guess, or none.
func (e *Editor) Repeated(rows []board.Row) []int {
	if i := slices.IndexFunc(rows, func(row board.Row) bool { return row.Guess == e.Draft.Code }); i >= 0 {
		return []int{i}
	}
	return nil
}

// Line is the place under the board for a refusal, else a warning of a repeated
// guess, else the screen's own words.
func (e *Editor) Line(t *text.Catalog, rows []board.Row, usual kit.Text) kit.View {
	if e.language != t.Language() {
		e.ClearRefusal()
	}
	if earlier := e.Repeated(rows); earlier != nil {
		usual = kit.Text{Words: t.T("board.tried", text.With{"Rows": t.Rows(earlier)}), Color: look.Cow, Bold: true}
	}
	return e.refusal.Or(usual)
}

// FollowLink opens the link in a pasted text, or says that it has none.
func FollowLink(s *shell.Shell, pasted string, open func(link string)) {
	link, err := solo.FindLink(pasted)
	s.Report(err)
	if err == nil {
		open(link)
	}
}

// RandomButton fills a draft with a random secret.
func RandomButton(s *shell.Shell, e *Editor, rules board.Rules) kit.Button {
	fill := func() {
		e.Put(rules.Random(fresh.Random()))
		s.Unfocus() // so that Enter takes it
	}
	return kit.Button{ID: "random", Words: s.T.T("pick.random"), Icon: look.IconDice, Style: kit.Outlined, Press: fill}
}
