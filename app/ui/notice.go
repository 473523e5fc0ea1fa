package ui

import (
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// A notice is a line of words that shows for a while.
type notice struct {
	words string
	color look.Role
	until time.Time
}

func warning(words string, span time.Duration) notice {
	return notice{words, look.Danger, time.Now().Add(span)}
}

func news(words string) notice { return notice{words, look.Bull, time.Now().Add(4 * time.Second)} }

// or returns the notice while it lasts, and after that a line that stands.
// Either takes the same room, so nothing moves.
func (n notice) or(standing kit.Text) kit.View {
	return kit.Canvas{H: 38, Paint: func(p *kit.Painter, r kit.Rect) {
		line := standing
		if left := n.until.Sub(p.Now); left > 0 {
			p.Wake(left)
			line = kit.Text{Words: n.words, Color: n.color, Bold: true}
		}
		if line.Font = 14; line.Size(r.W).Height > r.H {
			line.Font = 12
		}
		line.Centered().Draw(p, r)
	}}
}

// toast shows the notice over the foot of a screen.
func (n notice) toast() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		if left := n.until.Sub(p.Now); left > 0 {
			p.Wake(left)
			pill := kit.Box{Fill: look.Raised, Stroke: n.color, Radius: 12, PadX: 18, PadY: 10, Child: kit.Text{Words: n.words}.Centered()}
			kit.Pad(40, 22, kit.Align(0.5, 1, pill)).Draw(p, r)
		}
	}}
}

// copy puts text on the clipboard, and says so.
func (w *window) copy(content string, done text.ID) {
	w.app.Clipboard().SetContent(content)
	w.toast = news(w.t.T(done))
}
