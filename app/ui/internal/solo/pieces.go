package solo

import (
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// atTop gives a view the whole width of its room, and only the height that it needs.
func atTop(v kit.View) kit.View { return kit.Align(0, 0, kit.Wide(v)) }

// caption is small, quiet words on one line.
func caption(words string) kit.Text {
	return kit.Text{Words: words, Font: kit.Small, Color: look.Muted, OneLine: true}
}

// warning is words under the board on what is wrong with a guess.
func warning(words string) kit.Text { return kit.Text{Words: words, Color: look.Cow, Bold: true} }

func (a *Area) card(gap float32, lines ...kit.View) kit.View {
	return kit.Card(a.Pick(18, 12), kit.Column(gap, lines...))
}

// kindRow chooses a number's length, and whether its digits may repeat.
func (a *Area) kindRow(kind board.Rules, choose func(board.Rules)) kit.View {
	digits, repeats := views.KindForm(a.Shell, board.DuelLengths, kind, choose)
	return kit.Row(12, kit.Sized(a.Pick(130, 90), 0, digits), kit.Grow(repeats))
}
