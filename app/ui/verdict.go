package ui

import (
	"time"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// afterglow is how long keys are ignored once a game has ended, since they were
// meant for the game.
const afterglow = 700 * time.Millisecond

var outcomeColors = map[board.Outcome]look.Role{board.Win: look.Bull, board.Loss: look.Danger, board.Void: look.Muted, "": look.Muted}

// verdict is the card that says how a game ended, with what to do next.
func (w *window) verdict(outcome board.Outcome, why string, more kit.View, buttons ...kit.View) kit.View {
	for i, b := range buttons {
		buttons[i] = kit.Grow(b)
	}
	return kit.Box{Fill: look.Panel, Stroke: outcomeColors[outcome], Radius: 12, PadX: w.pick(18, 12), PadY: w.pick(10, 8), Child: kit.Row(10,
		kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0,
			kit.Head(w.t.Headline(outcome), w.pick(24, 18)).In(outcomeColors[outcome]),
			kit.Text{Words: why, Font: w.pick(15, 13), OneLine: true}, more,
		)))),
		kit.Sized(w.pick(170, 124), 0, kit.Limit(200, 44*float32(len(buttons)), kit.Column(6, buttons...))),
	)}
}

// secret shows a secret once the game is over, if it ever arrived.
func (w *window) secret(label text.ID, code board.Code) kit.View {
	var shown kit.View
	switch {
	case code == "":
		shown = kit.Head(w.t.T("duel.not_revealed"), kit.Small)
	case w.narrow:
		shown = kit.Head(string(code), 20)
	default:
		shown = parts.Tiles(w.t, code, "", min(28, 120/float32(len(code))))
	}
	return kit.Align(0.5, 0.5, kit.Row(8, kit.Text{Words: w.t.T(label), Font: kit.Small, Color: look.Muted, OneLine: true}, shown))
}

func (w *window) shareButton(g store.Game, style kit.Style) kit.Button {
	return kit.Button{ID: "share", Words: w.t.T("solo.share"), Style: style, Press: func() {
		w.copy(explain.Share(w.t, g, w.profile.Settings().Contrast), "solo.shared")
	}}
}
