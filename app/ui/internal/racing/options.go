package racing

import (
	"bullpen/app/explain"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// plan returns the race that the form describes.
func (a *Area) plan() race.Plan {
	plan := race.Plan{Terms: a.terms, Class: a.class()}
	if !a.terms.Own {
		plan.Secrets = race.SecretsIn(a.secrets)
	}
	return plan
}

// refusal says what is wrong with the numbers that the organiser has typed, or returns "".
func (a *Area) refusal() string {
	plan := a.plan()
	for _, secret := range plan.Secrets {
		if err := plan.Terms.Check(secret); err != nil {
			return a.T.Short(lobby.CleanName(string(secret)), 8) + ": " + explain.Code(a.T, plan.Terms.Rules, err)
		}
	}
	if err := plan.Validate(); err != nil {
		return explain.Error(a.T, err)
	}
	return ""
}

// options names those that the form leaves to a dialog.
func (a *Area) options() []string {
	words := []string{a.T.T("race.same_number")}
	if a.terms.Own {
		words[0] = a.T.T("race.own_number")
	}
	if a.terms.Untimed {
		words = append(words, a.T.T("race.untimed"))
	}
	return words
}

func (a *Area) askOptions() {
	t := &a.terms
	field := kit.NewField("secrets", a.secrets, a.Dismiss).Live()
	choose := func(own bool) { t.Own = own }
	body := func() kit.View {
		a.secrets = field.Text()
		note := kit.Note(a.T.T("race.own_note"))
		if refusal := a.refusal(); refusal != "" {
			note = kit.Note(refusal).In(look.Danger)
		} else if !t.Own {
			note.Words = a.T.T("race.same_note")
		}
		return kit.Column(a.Pick(10, 6),
			views.Either(a.Shell, "numbers", t.Own, choose, true, "race.own_number", false, "race.same_number"),
			kit.When(!t.Own, field.Hint(a.T.T("race.secrets"))), note,
			views.Toggle(a.Shell, "race.untimed", "race.untimed_note", t.Untimed, func() { t.Untimed = !t.Untimed }),
		)
	}
	a.Show(&shell.Dialog{Title: "race.options", Body: body, Dismiss: "dialog.done"})
}
