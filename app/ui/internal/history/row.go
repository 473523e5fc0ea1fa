package history

import (
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

var outcomeIcons = map[board.Outcome]look.Icon{
	board.Win:  look.IconCheck,
	board.Loss: look.IconCross,
	board.Void: look.IconMinus,
	"":         look.IconDots,
}

func iconOf(g store.Game) look.Icon {
	switch {
	case g.Race != nil || g.Tournament != nil:
		return look.IconFlag
	case g.Pending():
		return look.IconDots
	}
	return outcomeIcons[explain.Outcome(g)]
}

// rowBox is the ground of an entry in a list.
func rowBox(hover bool, cells ...kit.View) kit.View {
	box := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 9, Child: kit.Row(12, cells...)}
	if hover {
		box.Stroke = look.Accent
	}
	return box
}

// result says who won a game, or else whether it is still being played.
func (s *screen) result(g store.Game) string {
	switch {
	case g.Over():
		return explain.Headline(s.T, g)
	case g.Abandoned, g.Mode.Deletable() && !s.Settings().ReturnsTo(g):
		return s.T.T("history.set_aside")
	}
	return s.T.T("history.unfinished")
}

// step moves the keys from a row to the one above or below, or to its bin.
func (s *screen) step(row, dx, dy int) {
	if g := s.game(s.ids[row]); dx > 0 && g.Mode.Deletable() {
		s.Focus(kit.ID("delete." + g.ID))
	} else if next := row + dy; next >= 0 && next < len(s.ids) && s.game(s.ids[next]).ID != "" {
		s.Focus(kit.ID("game." + s.ids[next]))
	}
}

func (s *screen) gameRow(i int) kit.View {
	g := s.game(s.ids[i])
	if g.ID == "" {
		unreadable := kit.Text{Words: s.T.T("history.unreadable"), Color: look.Muted, OneLine: true}
		return rowBox(false, kit.Icon(look.IconWarning, look.Cow, 20), kit.Grow(unreadable))
	}
	title, result, detail := explain.Title(s.T, g), s.result(g), explain.Detail(s.T, g)
	if g.Hints > 0 {
		detail += ", " + s.T.N("solo.hints", g.Hints)
	}
	when, color := g.Started.Local(), views.OutcomeColors[explain.Outcome(g)]
	about := s.T.Date(when) + ", " + s.T.TimeOfDay(when) + "  ·  " + strings.Join(explain.Facts(s.T, g), ", ")
	control := kit.Control{
		ID: kit.ID("game." + g.ID), Label: title + ": " + result + ", " + detail, Radius: 12,
		Press: func() { s.OpenGame(g) }, Arrow: func(dx, dy int) { s.step(i, dx, dy) },
	}
	row := kit.Pressable(control, func(hover bool) kit.View {
		return rowBox(hover,
			kit.Icon(iconOf(g), color, 20),
			kit.Grow(kit.Column(0,
				kit.Text{Words: title, Bold: true, OneLine: true, Foreign: true},
				kit.Text{Words: about, Font: kit.Small, Color: look.Muted, OneLine: true, Foreign: true},
			)),
			kit.Column(0,
				kit.Text{Words: result, Bold: true, Color: color, Align: 1, OneLine: true},
				kit.Text{Words: detail, Font: kit.Small, Color: look.Muted, Align: 1, OneLine: true},
			),
		)
	})
	if !g.Mode.Deletable() {
		return row
	}
	return kit.Row(6, kit.Grow(row), kit.Align(0, 0.5, s.deleteButton(g.ID, title+text.Dot+about)))
}

// deleteButton asks whether to delete a game, which it names by a description.
func (s *screen) deleteButton(id store.GameID, description string) kit.View {
	games := func() []store.GameID { return []store.GameID{id} }
	note := func() kit.View { return kit.Note(description) }
	return kit.Button{
		ID: kit.ID("delete." + id), Words: s.T.T("history.delete"), Icon: look.IconBin, IconOnly: true,
		Press: func() { s.askToDelete("history.delete", games, note) },
	}
}
