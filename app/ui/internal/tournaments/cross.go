package tournaments

import (
	"fmt"
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/pairing"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// The measures of the cross-table.
const (
	rowHeight                   = 36
	leastNameWidth, figureWidth = 130, 40
	widestCell, narrowestCell   = 96, 18
	namedCell                   = 44 // the least that has room for a name
)

// A cross is one drawing of a cross-table. A round robin has a column for each player, and a Swiss one for each round.
type cross struct {
	*Area
	g       store.Game
	r       tournament.Results
	circle  bool
	direct  bool       // some players are parted by their own match
	columns []kit.View // their heads
	width   float32    // of each of those; 0 if they do not fit, and are left to the players' dialogs
}

func (a *Area) crossTable(g store.Game) kit.View {
	c := cross{Area: a, g: g, r: *g.Tournament, circle: g.Tournament.Format.System == pairing.RoundRobin}
	c.direct = slices.ContainsFunc(c.r.Standings, func(s tournament.Standing) bool { return s.Direct != nil })
	if len(c.r.Rounds) == 0 {
		return kit.Align(0, 0, kit.Wide(views.NothingYet(a.Shell, look.IconFlag, "cup.no_table")))
	}
	for i := 0; c.circle && i < len(c.r.Standings); i++ {
		c.columns = append(c.columns, a.playerHead(c.r.Standings[i].Name))
	}
	for i, round := range c.r.Rounds {
		if round.PlayOff {
			c.columns = append(c.columns, tiny(a.T.T("cup.play_off")).Centered())
		} else if !c.circle {
			c.columns = append(
				c.columns, tiny(a.T.T("cup.round_short", text.With{"Round": a.T.Number(i + 1)})).Centered(),
			)
		}
	}
	return kit.Fit(func(r kit.Rect) kit.View {
		c.width = min(widestCell, (r.W-leastNameWidth-4*figureWidth-20)/float32(len(c.columns)))
		if c.width < narrowestCell {
			c.width = 0
		}
		rows := kit.List(len(c.r.Standings), rowHeight, 2, c.row)
		return kit.Column(4, c.head(), kit.Grow(kit.Scroll{ID: "table", Child: kit.Column(8, rows, c.legend())}))
	})
}

// line sets out a row: a place and a name, the cells, and then the points and the tie-breaks.
func (c cross) line(place, name kit.View, cells []kit.View, figures ...kit.Text) kit.View {
	items := []kit.View{kit.Sized(figureWidth-10, 0, place), kit.Grow(name)}
	for i := 0; i < len(cells) && c.width > 0; i++ {
		items = append(items, kit.Sized(c.width, 0, cells[i]))
	}
	if !c.direct {
		figures = figures[:2]
	}
	for _, f := range figures {
		f.Align, f.OneLine = 1, true
		items = append(items, kit.Sized(figureWidth, 0, f))
	}
	return kit.Pad(10, 0, kit.Row(0, items...))
}

func tieBreakShort(r tournament.Results) text.ID {
	if r.Format.System == pairing.RoundRobin {
		return "cup.sonneborn_short"
	}
	return "cup.buchholz_short"
}

func (c cross) head() kit.View {
	return c.line(kit.Canvas{}, kit.Canvas{}, c.columns,
		tiny(c.T.T("cup.points_short")), tiny(c.T.T(tieBreakShort(c.r))), tiny(c.T.T("cup.direct_short")),
	)
}

func tiny(words string) kit.Text { return kit.Caption(words, kit.Tiny).Clipped() }

// playerHead is a name, or where that has no room its first letter.
func (a *Area) playerHead(name lobby.Name) kit.View {
	const side = narrowestCell - 2
	return kit.Sized(0, side, kit.Fit(func(r kit.Rect) kit.View {
		if r.W < namedCell {
			return kit.Align(0.5, 0.5, views.Face(name, side))
		}
		return kit.Pad(2, 0, tiny(a.T.Player(name)).Centered())
	}))
}

func (c cross) legend() kit.View {
	how, figure := text.ID("cup.read_swiss"), text.ID("cup.buchholz_is")
	if c.circle {
		how, figure = "cup.read_circle", "cup.sonneborn_is"
	}
	lines := []string{c.T.T(how), c.T.T(tieBreakShort(c.r)) + ": " + c.T.T(figure)}
	if c.direct {
		lines = append(lines, c.T.T("cup.direct_short")+": "+c.T.T("cup.direct_is"))
	}
	return kit.Text{
		Words: strings.Join(append(lines, c.T.Legend(c.r.Rounds...)...), "\n"), Font: kit.Fine, Color: look.Muted,
	}
}

func (c cross) cellsOf(p pairing.Player) []tournament.Cell {
	cells := c.r.Cells(p)
	if !c.circle {
		return cells
	}
	playOff := slices.IndexFunc(c.r.Rounds, func(r tournament.Round) bool { return r.PlayOff })
	if playOff < 0 {
		return c.r.Against(p)
	}
	return append(c.r.Against(p), cells[playOff:]...)
}

func (c cross) row(i int) kit.View {
	s := c.r.Standings[i]
	var cells []kit.View
	for column, cell := range c.cellsOf(s.Player) {
		cells = append(cells, c.cell(kit.ID(fmt.Sprint("cell.", i+1, ".", column+1)), cell, c.circle && column == i))
	}
	place, direct, fill := kit.Head(c.T.Number(s.Place), kit.Body).In(look.Muted), "", look.Panel
	if s.Leads() {
		place.Color = look.Cow
	}
	if s.Direct != nil {
		direct = c.T.Number(*s.Direct)
	}
	if s.Player == c.r.Me {
		fill = look.Active
	}
	label := c.T.Number(s.Place) + ". " + c.T.Player(s.Name) + ": " + c.T.N("race.points", s.Points)
	control := kit.Control{
		ID: kit.ID(fmt.Sprint("player.", i+1)), Label: label, Radius: 8, Press: func() { c.showPlayer(s) },
	}
	name := kit.Pressable(control, func(hover bool) kit.View {
		if hover {
			return views.Named(c.Shell, s.Name, kit.Body).In(look.Link)
		}
		return views.Named(c.Shell, s.Name, kit.Body)
	})
	return kit.Box{Fill: fill, Radius: 8, Child: c.line(place, name, cells,
		kit.Head(c.T.Number(s.Points), kit.Value),
		kit.Caption(c.T.Number(s.TieBreak), kit.Detail), kit.Caption(direct, kit.Detail),
	)}
}

// cell has a player's points in one match, and in a Swiss their opponent's name under those. The keyboard reaches
// a match through the player's name.
func (c cross) cell(id kit.ID, cell tournament.Cell, own bool) kit.View {
	if cell.Round == 0 {
		if own {
			return kit.Pad(2, 4, kit.Box{Fill: look.Well, Radius: 5, Child: kit.Canvas{}})
		}
		return kit.Canvas{}
	}
	points := kit.Text{
		Words: c.T.Number(cell.Score[0]) + text.Marks(cell.Corrected, cell.Forfeited), Font: kit.Detail, Bold: true,
	}
	var under string
	if !c.circle && cell.Opponent > 0 {
		under = c.T.Player(c.r.Standings[cell.Opponent-1].Name)
	}
	switch {
	case cell.Match == 0:
		points.Color, under = look.Muted, c.T.T("cup.rest")
	case cell.Open:
		points.Color = look.Link
	case cell.Score[0] < cell.Score[1]:
		points.Color, points.Bold = look.Muted, false
	}
	named := under != "" && c.width >= namedCell
	both := kit.Align(0.5, 0.5, kit.Wide(kit.Column(-4,
		points.Clipped().Centered(), kit.When(named, kit.Pad(2, 0, tiny(under).Centered())),
	)))
	if cell.Match == 0 {
		return both
	}
	open := func() { c.showMatch(c.g, cell.Round, cell.Match) }
	control := kit.Control{
		ID: id, Label: c.T.Score(cell.Score) + text.Marks(cell.Corrected, cell.Forfeited), Press: open, NoTab: true,
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		if hover {
			return kit.Box{Fill: look.Hover, Radius: 6, Child: both}
		}
		return both
	})
}

// showPlayer lists a player's matches, each of which opens.
func (c cross) showPlayer(s tournament.Standing) {
	facts := append([]string{c.T.CupPlace(s, len(c.r.Standings))}, explain.TieFigures(c.T, c.r, s)...)
	lines := []kit.View{
		kit.Column(0, views.Named(c.Shell, s.Name, kit.Heading), kit.Note(strings.Join(facts, text.Dot))),
	}
	for _, cell := range c.r.Cells(s.Player) {
		if cell.Round > 0 {
			lines = append(lines, c.playerRound(cell))
		}
	}
	body := func() kit.View { return kit.Column(6, lines...) }
	c.Show(&shell.Dialog{Title: "room.player", Body: body})
}

func (c cross) playerRound(cell tournament.Cell) kit.View {
	round := c.r.Rounds[cell.Round-1]
	stage := kit.Sized(96, 0, kit.Caption(c.T.CupRound(cell.Round, 0, round.PlayOff), kit.Small))
	box := kit.Box{Fill: look.Faint, Radius: 8, PadX: 10, PadY: 6}
	if cell.Match == 0 {
		box.Child = kit.Row(8, stage, kit.Grow(kit.Caption(c.T.T("cup.rest"), kit.Body).Centered()))
		return box
	}
	m := round.Matches[cell.Match-1]
	box.Child = kit.Row(8, stage, kit.Grow(c.versus(c.r, m.Players, kit.Head(c.score(m), kit.Body), kit.Detail)))
	control := kit.Control{
		ID: kit.ID(fmt.Sprint("round.", cell.Round)), Radius: 8,
		Press: func() { c.showMatch(c.g, cell.Round, cell.Match) },
		Label: c.T.CupRound(cell.Round, 0, round.PlayOff) + ": " + c.T.Score(cell.Score),
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		if box.Stroke = look.Clear; hover {
			box.Stroke = look.Accent
		}
		return box
	})
}
