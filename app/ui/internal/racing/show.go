package racing

import (
	"time"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A show is what the projector is at, beyond the race's own state.
type show struct {
	rules  bool      // before the first round, it shows those
	chosen seats.Key // whose game the organiser has picked for this break's lesson
	turned time.Time
	latch  kit.Latch[race.Phase]
}

// teach begins the lesson on a player's game, or with no key on the clearest.
func (a *Area) teach(of seats.Key) {
	a.show.chosen, a.show.turned = of, time.Now()
	a.do(func() error { return a.service.Teach(of) })
}

func (a *Area) turn(on bool) {
	a.service.Turn(on)
	a.show.turned = time.Now()
	a.Refresh()
}

// onward returns what a clicker's button does next, and its words. It returns no words where it does nothing.
func (a *Area) onward(o *racing.Organising) (text.ID, func()) {
	switch l := o.Lesson; {
	case o.Phase == race.Running && o.Round == 0:
		return "projector.end_warm_up", func() { a.order(race.Event{Kind: race.EndRound}) }
	case o.Countdown > 0 || o.Phase == race.Running || o.Phase == race.Over || o.Moved:
		return "", func() {}
	case o.MayWarmUp && !a.show.rules:
		return "projector.to_rules", func() { a.show.rules = true }
	case o.MayWarmUp:
		return "projector.to_warm_up", a.warmUp(o).Press
	case o.Phase != race.Break:
	case l == nil:
		return "projector.to_lesson", func() { a.teach(a.show.chosen) }
	case !l.Solved:
		return "course.show_why", func() { a.turn(true) }
	case !l.AtEnd():
		return "projector.to_step", func() { a.turn(true) }
	}
	words, _ := nextOrder(o)
	return words, a.mainOrder(o).Press
}

// back undoes a click too many.
func (a *Area) back(o *racing.Organising) {
	if o.Countdown > 0 {
		a.order(race.Event{Kind: race.Hold})
		return
	}
	a.show.rules = false
	a.turn(false)
}

// slideButtons are a clicker's two. The second says what it does, unless the main button says the same.
func (a *Area) slideButtons(o *racing.Organising) []kit.View {
	words, next := a.onward(o)
	back := kit.Button{ID: "earlier", Words: a.T.T("projector.earlier"), Icon: look.IconBack, IconOnly: true}
	on := kit.Button{ID: "later", Icon: look.IconNext, Compact: true}
	back.Press = func() { a.back(o) }
	on.Press = func() {
		if !a.Moving() {
			next()
		}
	}
	main, _ := nextOrder(o)
	if words != "" && words != main {
		on.Words = a.T.T(words)
	}
	return []kit.View{kit.When(a.show.rules || o.Lesson != nil, kit.Sized(36, 32, back)), kit.When(on.Words != "", on)}
}

// atSlide reports whether Space turns a slide, and does not press the main button.
func (a *Area) atSlide(o *racing.Organising) bool {
	return (o.Phase == race.Break || a.show.rules) && o.Countdown == 0 && !o.Moved
}
