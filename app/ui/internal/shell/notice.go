package shell

import (
	"context"
	"errors"
	"time"

	"bullpen/app/explain"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// A Notice is a line of words that shows for a while.
type Notice struct {
	words string
	color look.Role
	until time.Time
}

// Warning returns a notice in red.
func Warning(words string, span time.Duration) Notice {
	return Notice{words: words, color: look.Danger, until: time.Now().Add(span)}
}

// Or returns the notice while it lasts, and after that the usual words.
// Either takes the same room, so nothing moves.
func (n Notice) Or(usual kit.Text) kit.View {
	return kit.Canvas{H: 38, Paint: func(p *kit.Painter, r kit.Rect) {
		line := usual
		if left := n.until.Sub(p.Now); left > 0 {
			p.Wake(left)
			line = kit.Text{Words: n.words, Color: n.color, Bold: true}
		}
		line.Font = kit.Detail
		if line.Size(r.W).Height > r.H {
			line.Font = kit.Fine
		}
		line.Centered().Draw(p, r)
	}}
}

// toast shows the notice at the foot of its room.
func (n Notice) toast() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		if left := n.until.Sub(p.Now); left > 0 {
			p.Wake(left)
			words := kit.Text{Words: n.words}.Centered()
			pill := kit.Box{Fill: look.Raised, Stroke: n.color, Radius: 12, PadX: 18, PadY: 9, Child: words}
			kit.Pad(24, 2, kit.Align(0.5, 1, pill)).Draw(p, r)
		}
	}}
}

// Announce shows good news for a moment, and takes no keys.
func (s *Shell) Announce(words string) {
	s.toast = Notice{words: words, color: look.Bull, until: time.Now().Add(4 * time.Second)}
}

// Explain shows news that takes a while to read, and takes no keys.
func (s *Shell) Explain(words string) {
	s.toast = Notice{words: words, color: look.Bull, until: time.Now().Add(10 * time.Second)}
}

// Hush takes away what Announce or Report has shown.
func (s *Shell) Hush() { s.toast = Notice{} }

// Report shows an error for a moment, if there is one.
func (s *Shell) Report(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.toast = Warning(explain.Error(s.T, err), 6*time.Second)
	}
}
