package views

import (
	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// OutcomeColors has the colour of each outcome, and of none yet.
var OutcomeColors = map[board.Outcome]look.Role{
	board.Win: look.Bull, board.Loss: look.Danger, board.Void: look.Muted, "": look.Muted,
}

// Secret shows a secret once the game is over, if it ever arrived.
func Secret(s *shell.Shell, label text.ID, code board.Code) kit.View {
	return secret(s, label, code, "duel.not_revealed")
}

// OwnSecret shows a secret of this computer's player once the game is over, or says that none was picked.
func OwnSecret(s *shell.Shell, label text.ID, code board.Code) kit.View {
	return secret(s, label, code, "duel.not_picked")
}

func secret(s *shell.Shell, label text.ID, code board.Code, missing text.ID) kit.View {
	var shown kit.View
	switch {
	case code == "":
		shown = kit.Head(s.T.T(missing), kit.Small)
	case s.Narrow:
		shown = kit.Head(string(code), kit.Large)
	default:
		shown = parts.Tiles(s.T, code, "", min(28, 120/float32(len(code))))
	}
	return kit.Align(0.5, 0.5, kit.Row(8, kit.Caption(s.T.T(label), kit.Small), shown))
}

// ReviewButton opens a finished game's review. Its screen does the same on R.
func ReviewButton(s *shell.Shell, open func()) kit.Button {
	return kit.Button{ID: "review", Words: s.T.T("review.open"), Key: fyne.KeyR, Press: open}
}

// ShareButton copies a game's result.
func ShareButton(s *shell.Shell, g store.Game, style kit.Style) kit.Button {
	return kit.Button{ID: "share", Words: s.T.T("solo.share"), Style: style, Press: func() {
		s.Copy(explain.Share(s.T, g, s.Settings().Contrast), "solo.shared")
	}}
}
