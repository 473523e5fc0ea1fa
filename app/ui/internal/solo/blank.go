package solo

import (
	"bullpen/app/explain"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// blankScreen says why a page has nothing to show.
type blankScreen struct {
	*Area
	shell.Keyless
	why error
}

func (s *blankScreen) View() kit.View {
	why := kit.Text{Words: explain.Error(s.T, s.why)}.Centered()
	card := kit.Card(24, kit.Column(12, kit.Icon(look.IconWarning, look.Cow, 36), why))
	return kit.Align(0.5, 0.4, kit.Sized(420, 0, card))
}
