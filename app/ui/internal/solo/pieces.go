package solo

import (
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// atTop gives a view the whole width of its room, and only the height that it needs.
func atTop(v kit.View) kit.View { return kit.Align(0, 0, kit.Wide(v)) }

// warning is words under the board on what is wrong with a guess.
func warning(words string) kit.Text { return kit.Text{Words: words, Color: look.Cow, Bold: true} }

func (a *Area) card(gap float32, lines ...kit.View) kit.View {
	return kit.Card(a.Pick(18, 12), kit.Column(gap, lines...))
}
