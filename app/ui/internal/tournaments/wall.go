package tournaments

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/pairing"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// sideLines is how much of the standings fits beside the matches.
const sideLines = 9

// A wall is one drawing of the projector. It knows the players only as the room may.
type wall struct {
	*Area
	views.Wall
	o *tournaments.Organising
	r tournament.Results
}

const wallTitle = "cup.wall_title"

func (a *Area) projection() shell.Projection {
	return shell.Projection{Title: wallTitle, View: a.wall, Key: a.projectorKey}
}

func (a *Area) project() { a.Project(a.projection()) }

// projectorKey takes the keys that a presenter's clicker sends, too.
func (a *Area) projectorKey(k kit.Key) {
	o := a.Now.Cup.Organising
	if o == nil {
		return
	}
	switch k.Name {
	case fyne.KeyReturn, fyne.KeySpace:
		if main, _ := a.mainButton(o); o.Open() {
			main.Press()
		}
	case fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown:
		a.playBackNext(o.Public)
	case fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp:
		a.replay = replay{}
	case fyne.KeyPlus, fyne.KeyEqual:
		if more := a.sideButton(o); more.ID == "add-time" {
			more.Press()
		}
	}
}

func (a *Area) wall(screen kit.Rect) kit.View {
	o := a.Now.Cup.Organising
	if o == nil {
		return kit.Canvas{}
	}
	w := wall{Area: a, Wall: views.NewWall(a.Entrance, hallOf(o), screen), o: o, r: o.Public}
	var body kit.View
	switch {
	case a.replay.shows(w.r):
		body = w.replayed()
	case o.Phase == tournament.Over:
		facts := []string{w.T.Player(w.r.Title), w.T.N("race.players", len(w.r.Standings)), w.T.Format(w.r.Format)}
		head := w.Head(w.T.Winners(w.r.Winners()), strings.Join(append(facts, w.decider()...), text.Dot), nil)
		body = w.Podium(head, w.placed(w.r.Standings...), w.ended)
	case o.Phase == tournament.Stopped:
		body = kit.Column(6*w.U, w.Head(w.T.Player(w.r.Title), w.T.T("cup.stopped"), nil), kit.Grow(w.wholeTable()))
	case o.Phase == tournament.Gathering || o.Held:
		body = w.gathering()
	default:
		body = w.round()
	}
	return w.Frame(body, w.footButtons(), w.footnote())
}

// decider says what has parted the winner from those with the same points, if there are any.
func (w wall) decider() []string {
	if len(w.r.Winners()) != 1 {
		return nil
	}
	figures := explain.TieFigures(w.T, w.r, w.r.Standings[0])
	if w.r.Standings[0].PlayOff > 1 {
		return figures[:min(1, len(figures))]
	}
	return figures
}

func (w wall) footButtons() (buttons []kit.View) {
	add := func(b kit.Button) {
		if b.Compact = true; b.Press != nil {
			buttons = append(buttons, b)
		}
	}
	if w.o.Open() {
		main, meaning := w.mainButton(w.o)
		main.Style, main.Compact = kit.Outlined, true
		buttons = append(buttons, kit.Sized(200, 0, kit.Latched(&w.wallLatch, meaning, main)))
	}
	switch e, back := w.Now.Cup.Entered, w.roster.GiveBack(hallOf(w.o)); {
	case w.Covered() && e.Called():
		add(w.readyButton(e))
	case w.Covered() && back != nil:
		buttons = append(buttons, back)
	case w.replay.shows(w.r):
		add(kit.Button{ID: "board", Words: w.T.T("review.back"), Press: func() { w.replay = replay{} }})
	case w.o.Open() && w.sideButton(w.o).Press != nil:
		add(w.sideButton(w.o))
	case len(replayable(w.r)) > 0:
		add(kit.Button{ID: "replay", Words: w.T.T("cup.show_duel"), Press: func() { w.playBackNext(w.r) }})
	}
	return buttons
}

// footnote says what waits for the organiser, or else what the marks mean.
func (w wall) footnote() kit.Text {
	note := kit.Note("")
	if w.showsMatches() {
		note = kit.Note(strings.Join(w.T.Legend(w.r.Rounds[w.o.Round-1]), text.Dot))
	}
	if note.Words == "" && slices.ContainsFunc(w.r.Rounds, func(r tournament.Round) bool { return r.MadeUp }) {
		note.Words = w.T.T("cup.made_up")
	}
	switch waiting := w.atTheDoor(w.o); {
	case w.o.Trouble != nil:
		note = kit.Note(w.T.T("cup.stands_still")).In(look.Danger)
	case !w.o.Open() && w.Now.Port != nil:
		return kit.Note(w.T.T("phones.still_open")) // away from Close, which is not the port's
	case len(w.o.Questions()) > 0:
		note = kit.Note(w.T.N("cup.questions", len(w.o.Questions()))).In(look.Link)
	case waiting != "" && w.Covered():
		note = kit.Note(waiting).In(look.Link)
	}
	note.Align = 1
	return note
}

// gathering shows the way in, beside those who have come.
func (w wall) gathering() kit.View {
	absent := func(s seats.Listed) bool { return s.Gone || w.o.Members[s.Key].Awaited }
	here := slices.DeleteFunc(slices.Clone(w.o.Seats), absent)
	return w.Gathering(w.Head(w.T.Player(w.r.Title), strings.Join(w.facts(w.o), text.Dot), nil), w.Crowd(here))
}

// showsMatches reports whether the last round's are on the wall. Between rounds, a long table has their place.
func (w wall) showsMatches() bool {
	short := w.o.Phase == tournament.Break && len(w.r.Standings) <= sideLines
	return !w.o.Held && !w.replay.shows(w.r) && (w.o.Phase == tournament.Running || short)
}

// round shows the matches beside the standings.
func (w wall) round() kit.View {
	round, about, wayIn := w.r.Rounds[w.o.Round-1], w.T.T("cup.two_each"), text.ID("cup.late")
	if round.PlayOff {
		about = w.T.T("match.lead")
	}
	if len(w.o.PlayOff.Matches) > 0 {
		about = w.T.T("cup.shared")
	}
	if w.o.Remaining == 0 { // a latecomer would get no match
		wayIn = "projector.join"
	}
	main := w.Grid(len(round.Matches), w.match)
	var resting kit.View
	if round.Rest != pairing.Nobody {
		resting = w.Caption(w.T.T("cup.rests", text.With{"Name": w.T.Player(w.r.Player(round.Rest).Name)})).Clipped()
	}
	leaders := kit.Grow(w.leaders())
	if !w.showsMatches() {
		main, resting, leaders = w.wholeTable(), nil, kit.Spring
		about = w.T.T("cup.by_points", text.With{"Figure": w.T.TieBreak(w.r.Format.System)})
	}
	head := w.Head(w.T.Player(w.r.Title), w.stage(w.r)+text.Dot+about, nil)
	side := kit.Column(14*w.U, leaders, kit.Sized(0, 250*w.U, w.WayIn(wayIn, 20*w.U)))
	return kit.Row(24*w.U, kit.Grow(kit.Column(6*w.U, head, kit.Grow(main), resting)), kit.Sized(330*w.U, 0, side))
}

func (w wall) line(s tournament.Standing, font float32, bold bool) kit.View {
	line := w.placed(s)[0]
	line.Name = w.Label(s.Name)
	return line.Line(w.Shell, font, bold)
}

func (w wall) leaders() kit.View {
	title := kit.Head(w.T.T("race.standings"), 19*w.U).In(look.Muted)
	lines := []kit.View{kit.Row(0, kit.Grow(title), kit.Caption(w.T.T(tieBreakShort(w.r)), 14*w.U))}
	for _, s := range w.r.Standings[:min(len(w.r.Standings), sideLines)] {
		lines = append(lines, w.line(s, 22*w.U, false))
	}
	return w.Panel(kit.Column(5*w.U, lines...))
}

func (w wall) wholeTable() kit.View {
	return w.Grid(len(w.r.Standings), func(i int, cell kit.Rect) kit.View {
		return w.Cell(look.Panel, cell, kit.Grow(w.line(w.r.Standings[i], w.Font(cell), true)))
	})
}

// match is a cell of the round: the names and the score, over the progress of the duel that is on.
func (w wall) match(i int, cell kit.Rect) kit.View {
	m, b := w.r.Rounds[w.o.Round-1].Matches[i], w.o.Boards[i]
	font := min(cell.H*0.36, cell.W/17, 28*w.U)
	doing := kit.Caption(w.doing(w.o, w.r, i), min(font*0.8, cell.H*0.25)).Clipped()
	names := w.versus(w.r, m.Players, kit.Head(w.score(m), min(font*1.3, cell.H*0.4)), font)
	if w.Whole(cell) {
		face := func(side int) kit.View { return views.Face(w.r.Player(m.Players[side]).Name, font*1.3) }
		names = kit.Row(font/2, face(0), kit.Grow(names), face(1))
	}
	both := kit.Column(0, names, bars(b, doing, max(3, font*0.36)))
	return w.Cell(look.Panel, cell, kit.Grow(kit.Align(0, 0.5, kit.Wide(both))))
}
