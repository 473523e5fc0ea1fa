package racing

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// avatar takes its colour from the name, as the browser's page does, since most players have no key.
func avatar(name lobby.Name, size float32) kit.View { return parts.Avatar(peer.ID(name), name, size) }

// clock shows a round's time. It does not tick by itself.
func (a *Area) clock(phase race.Phase, left time.Duration, font float32) kit.View {
	ink := look.Text
	switch {
	case !phase.InRound():
		return nil
	case phase == race.Paused:
		ink = look.Muted
	case left < parts.UrgentBelow:
		ink = look.Danger
	}
	return kit.Align(1, 0.5, parts.Digits(text.Minutes(left), font, ink, a.T.T("time.clock")+": "+text.Minutes(left)))
}

// stage names the round that is on, or counts down to the next.
func (a *Area) stage(round int, phase race.Phase, terms race.Terms, countdown time.Duration) string {
	if countdown > 0 {
		return a.T.T("race.starts_in", text.With{"Time": text.Minutes(countdown)})
	}
	return a.T.Stage(round, phase, terms)
}

// secondsIn counts one that has begun as whole.
func secondsIn(span time.Duration) int { return int((span + time.Second - 1) / time.Second) }

// closing says how much longer a round waits for those who are away.
func (a *Area) closing(o *racing.Organising) string {
	return a.T.T("race.closing", text.With{"Time": text.Minutes(o.Closing.Duration())})
}

// heading names the round over some facts, with more views at its side.
func (a *Area) heading(stage string, facts kit.Text, aside ...kit.View) kit.View {
	facts.Font, facts.Color, facts.OneLine = a.Pick(kit.Detail, kit.Small), look.Muted, true
	name := kit.Head(stage, a.Pick(kit.Title, kit.NarrowTitle))
	title := kit.Column(0, name, kit.Sized(0, 22, facts))
	return kit.Row(12, append([]kit.View{kit.Grow(title)}, aside...)...)
}

func (a *Area) link(id kit.ID, words text.ID, press func()) kit.Button {
	return kit.Button{ID: id, Words: a.T.T(words), Style: kit.Link, Press: press}
}

// warn asks a question before an act that cannot be undone.
func (a *Area) warn(question shell.Dialog, act func()) {
	question.Style = kit.Warning
	question.Act = func() {
		a.Dismiss()
		act()
	}
	a.Show(&question)
}

// waking has a view drawn again after a span, unless that is 0.
func waking(after time.Duration, v kit.View) kit.View { return woken{View: v, after: after} }

type woken struct {
	kit.View
	after time.Duration
}

func (w woken) Draw(p *kit.Painter, r kit.Rect) {
	if w.after > 0 {
		p.Wake(w.after)
	}
	w.View.Draw(p, r)
}

// named is a player's name on one line.
func (a *Area) named(name lobby.Name, font float32) kit.Text {
	return kit.Text{Words: a.T.Player(name), Font: font, Bold: true, OneLine: true, Foreign: true}
}

// standing is one line of the standings.
func (a *Area) standing(s race.Standing, font float32, bold bool) kit.View {
	place, name := kit.Head(a.T.Number(s.Place), font).In(look.Muted), a.named(s.Name, font)
	if s.Leads() {
		place.Color = look.Cow
	}
	name.Bold = bold
	return kit.Row(font*0.3, kit.Sized(font*1.8, 0, place), kit.Grow(name), kit.Head(a.T.Number(s.Points), font))
}

// leaders lists some standings, with one player's in bold.
func (a *Area) leaders(standings []race.Standing, me lobby.Name) kit.View {
	if len(standings) == 0 {
		return nil
	}
	lines := []kit.View{kit.Head(a.T.T("race.standings"), kit.Detail).In(look.Muted)}
	for _, s := range standings {
		lines = append(lines, a.standing(s, kit.Body, s.Name == me))
	}
	return kit.Card(14, kit.Column(6, lines...))
}

// progress says in a few words how a player is doing in a round.
func (a *Area) progress(o *racing.Organising, r race.Runner) string {
	switch {
	case r.Rows.Cracked():
		return a.T.Feat(o.Terms, r.Score)
	case r.Rows.Done():
		return a.T.T("reason.out_of_guesses")
	}
	return a.T.N("duel.guesses", len(r.Rows))
}

// cracked says how many of the round's players have cracked the number.
func (a *Area) cracked(o race.Overview) string {
	done, all := crackedOf(o)
	return a.T.T("race.cracked", text.With{"Done": a.T.Number(done), "All": a.T.Number(all)})
}

func crackedOf(o race.Overview) (done, all int) {
	for _, r := range o.Runners {
		if r.Rows.Cracked() {
			done++
		}
		if r.Rows.Cracked() || !r.Gone && !r.Missed {
			all++
		}
	}
	return done, all
}
