package racing

import (
	"fyne.io/fyne/v2"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/race"
)

// A wall is one drawing of the projector.
type wall struct {
	*Area
	o *racing.Organising
	views.Wall
}

const wallTitle = "projector.title"

func (a *Area) projection() shell.Projection {
	return shell.Projection{Title: wallTitle, View: a.wall, Key: a.projectorKey}
}

func (a *Area) project() { a.Project(a.projection()) }

// projectorKey takes the keys that a presenter's clicker sends, too.
func (a *Area) projectorKey(k kit.Key) {
	o := a.Now.Organising
	if o == nil || o.Phase == race.Over {
		return
	}
	_, next := a.onward(o)
	if k.Name == fyne.KeySpace && !a.atSlide(o) {
		k.Name = fyne.KeyReturn
	}
	switch k.Name {
	case fyne.KeyReturn:
		a.mainOrder(o).Press()
	case fyne.KeySpace, fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown:
		if !a.Moving() {
			next()
		}
	case fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp:
		a.back(o)
	case fyne.KeyPlus, fyne.KeyEqual:
		if add := a.addTime(o).Press; add != nil {
			add()
		}
	}
}

func (a *Area) wall(r kit.Rect) kit.View {
	o := a.Now.Organising
	if o == nil {
		return kit.Canvas{}
	}
	w := wall{Area: a, o: o, Wall: views.NewWall(a.Entrance, hallOf(o), r)}
	w.Ticking = o.Phase == race.Running
	var body kit.View
	switch {
	case o.Phase == race.Over:
		body = w.podium()
	case o.Countdown > 0:
		body = w.countdown()
	case o.Moved:
		body = w.gathering()
	case o.Phase == race.Gathering && a.show.rules:
		body = w.rules()
	case o.Phase == race.Gathering:
		body = w.gathering()
	case o.Lesson != nil:
		body = w.slide(o.Lesson)
	case o.Phase == race.Break:
		body = w.beside(w.afterRound())
	default:
		body = w.beside(w.round())
	}
	note := kit.Note(w.footnote())
	if o.Trouble != nil {
		note.Color = look.Danger
	}
	if o.Trouble != nil || o.Phase != race.Over { // that of the port keeps away from Close, which is not the port's
		note.Align = 1
	}
	return w.Frame(body, w.footButtons(), note)
}

func (w wall) footButtons() []kit.View {
	if w.o.Phase == race.Over {
		again := w.againButton()
		again.Style, again.Compact = kit.Outlined, true
		return []kit.View{again}
	}
	main, add, end := w.mainOrder(w.o), w.addTime(w.o), w.endRound(w.o)
	main.Style, main.Compact, add.Compact, end.Compact = kit.Outlined, true, true, true
	buttons := []kit.View{kit.Sized(190, 0, latched(&w.show.latch, w.o.Phase, main))}
	switch back := w.roster.GiveBack(hallOf(w.o)); {
	case back != nil && w.Covered():
		return append(buttons, back)
	case w.o.Phase.InRound() && w.o.Round > 0:
		return append(buttons, add, kit.When(w.Covered(), end))
	}
	return append(buttons, w.slideButtons(w.o)...)
}

// footnote says what Space does, and what waits for the organiser.
func (w wall) footnote() string {
	switch {
	case w.o.Trouble != nil:
		return w.T.T("race.stands_still")
	case w.o.Phase == race.Over && w.Now.Port != nil: // the podium shows no code
		return w.T.T("phones.still_open")
	case w.o.Phase == race.Over:
		return ""
	}
	next, _ := nextOrder(w.o)
	if w.atSlide(w.o) {
		next, _ = w.onward(w.o)
	}
	note, waiting := w.T.T("projector.next_key", text.With{"Next": w.T.T(next)}), len(hallOf(w.o).Waiting())
	if w.o.Phase == race.Gathering {
		waiting += len(hallOf(w.o).Passes())
	}
	if waiting > 0 && w.Covered() {
		return w.T.N("projector.waiting", waiting) + text.Dot + note
	}
	return note
}

func (w wall) countdown() kit.View {
	title := w.T.Round(w.o.Round+1, w.o.Terms)
	if w.o.ToWarmUp {
		title = w.T.T("race.warm_up")
	}
	return kit.Align(0.5, 0.5, kit.Wide(kit.Column(0,
		kit.Head(title, 56*w.U).Centered(),
		kit.Head(w.T.Number(secondsIn(w.o.Countdown.Duration())), 260*w.U).In(look.Link).Centered(),
		kit.Text{Words: w.T.Aim(w.o.Terms.Rules), Font: 32 * w.U, Color: look.Muted}.Centered(),
	)))
}

// beside sets a view beside the way in, and the leaders so far.
func (w wall) beside(main kit.View) kit.View {
	var leaders kit.View
	ended := len(w.o.Record.Race.Rounds)
	if ended > 0 && w.o.Phase.InRound() && len(w.o.Standings) > 0 {
		title := w.T.T("projector.after", text.With{"Round": w.T.Number(ended)})
		lines := []kit.View{kit.Head(title, 19*w.U).In(look.Muted)}
		for _, s := range w.o.Standings[:min(len(w.o.Standings), 5)] {
			lines = append(lines, w.marked(s).Line(w.Shell, 21*w.U, false))
		}
		leaders = w.Panel(kit.Column(12*w.U, lines...))
	}
	side := kit.Column(14*w.U, kit.Sized(0, 320*w.U, w.WayIn("projector.join", 20*w.U)), leaders)
	return kit.Row(24*w.U, kit.Grow(main), kit.Sized(292*w.U, 0, side))
}
