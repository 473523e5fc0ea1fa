// Package computer starts a duel with the computer, which has terms of its own.
package computer

import (
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
)

// An Area is what it is handed.
type Area struct {
	*shell.Shell
	Now *play.Snapshot
	// Begin starts the duel, and shows it.
	Begin func(solver.Level, match.Terms)
}

var levelHints = map[solver.Level]text.ID{
	solver.Novice: "level.novice_hint", solver.Club: "level.club_hint", solver.Expert: "level.expert_hint",
}

func (a *Area) withdraws() bool { return a.Now.Offer != nil || a.Now.Bid.To != "" }

// Play starts a duel at the last level and on the last terms. It asks first if that would withdraw an offer.
func (a *Area) Play() {
	if set := a.Settings(); a.withdraws() {
		a.Ask()
	} else if !views.Refused(a.Shell, a.Now.Claim) && !a.Moving() {
		a.Begin(set.Level, set.ComputerTerms())
	}
}

// Ask lets the player choose the level and the terms, and then starts a duel.
func (a *Area) Ask() {
	if views.Refused(a.Shell, a.Now.Claim) {
		return
	}
	level, terms := a.Settings().Level, a.Settings().ComputerTerms()
	a.Show(&shell.Dialog{
		Title: "host.computer", Confirm: "today.play", Style: kit.Primary,
		Body: func() kit.View {
			return kit.Column(a.Pick(10, 6),
				kit.When(a.withdraws(), kit.Text{Words: a.T.T("host.withdraws"), Font: kit.Detail, Color: look.Cow}),
				kit.Choice[solver.Level]{
					ID: "level", Options: solver.Levels, Words: a.T.Level,
					Chosen: level, Choose: func(l solver.Level) { level = l },
				},
				kit.Sized(0, 40, kit.Align(0, 0, kit.Text{Words: a.T.T(levelHints[level]), Font: kit.Detail})),
				views.RulesForm(a.Shell, board.DuelLengths, &terms.Rules), views.ClockForm(a.Shell, &terms),
			)
		},
		Act: func() {
			a.Dismiss()
			a.Set(func(set *store.Settings) { set.Level, set.Computer = level, terms })
			a.Begin(level, terms)
		},
	})
}
