package racing

import (
	"time"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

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

func (a *Area) link(id kit.ID, words text.ID, press func()) kit.Button {
	return views.Link(a.Shell, id, words, press)
}

// named is a player's name on one line.
func (a *Area) named(name lobby.Name, font float32) kit.Text { return views.Named(a.Shell, name, font) }

func placed(standings []race.Standing) (all []views.Placed) {
	for _, s := range standings {
		all = append(all, lineOf(s))
	}
	return all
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

func lineOf(s race.Standing) views.Placed {
	return views.Placed{Name: s.Name, Place: s.Place, Points: s.Points}
}
