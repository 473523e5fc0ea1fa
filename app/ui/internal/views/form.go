// Package views is the layouts and controls that several areas of the window share.
package views

import (
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// Labelled puts a label over a control.
func Labelled(s *shell.Shell, label text.ID, control kit.View) kit.View {
	return kit.Column(3, kit.Note(s.T.T(label)), control)
}

// Either is a choice between two options, each with its words.
func Either[T comparable](
	s *shell.Shell, id kit.ID, chosen T, choose func(T), a T, aWords text.ID, b T, bWords text.ID,
) kit.Choice[T] {
	words := func(option T) string { return s.T.T(map[T]text.ID{a: aWords, b: bWords}[option]) }
	return kit.Choice[T]{ID: id, Options: []T{a, b}, Words: words, Chosen: chosen, Choose: choose}
}

// KindForm chooses a number's length, and whether its digits may repeat.
func KindForm(s *shell.Shell, lengths board.Lengths, r board.Rules, choose func(board.Rules)) kit.View {
	setDigits := func(n int) { choose(board.Rules{Digits: n, Repeats: r.Repeats, Format: r.Format}) }
	setRepeats := func(on bool) { choose(board.Rules{Digits: r.Digits, Repeats: on, Format: r.Format}) }
	return kit.Column(s.Pick(8, 6),
		kit.Choice[int]{
			ID: "digits", Options: lengths, Chosen: r.Digits, Choose: setDigits,
			Words: func(n int) string { return s.T.N("rules.digits", n) },
		},
		Either(s, "repeats", r.Repeats, setRepeats, false, "rules.different", true, "host.with_repeats"),
	)
}

// RulesForm chooses a rule set.
func RulesForm(s *shell.Shell, lengths board.Lengths, r *board.Rules) kit.View {
	setFormat := func(f board.Format) { r.Format = f }
	return kit.Column(s.Pick(8, 6),
		KindForm(s, lengths, *r, func(kind board.Rules) { *r = kind }),
		Either(s, "format", r.Format, setFormat, board.Positions, "rules.positions", board.Totals, "rules.totals"),
	)
}

// The spans through which the times of a duel step.
var (
	clockSteps = []match.Seconds{
		match.MinClock, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 360, 420, 480, 600,
		720, 900, 1200, 1500, 1800, 2700, match.MaxClock,
	}
	incrementSteps = []match.Seconds{0, 1, 2, 3, 5, 10, 15, 20, 30, 45, match.MaxIncrement}
	graceSteps     = []match.Seconds{match.MinGrace, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, match.MaxGrace}
)

// ClockForm sets a duel's clock and increment to anything within their bounds.
func ClockForm(s *shell.Shell, t *match.Terms) kit.View {
	clock := TimeStepper(s, "time.clock", "host.clock_hint", &t.Clock, clockSteps...)
	return kit.Column(s.Pick(12, 8), clock, IncrementStepper(s, t))
}

// IncrementStepper sets a duel's increment.
func IncrementStepper(s *shell.Shell, t *match.Terms) kit.View {
	return TimeStepper(s, "time.increment", "host.increment_hint", &t.Increment, incrementSteps...)
}

// GraceStepper sets a duel's grace period.
func GraceStepper(s *shell.Shell, t *match.Terms) kit.View {
	return TimeStepper(s, "time.grace", "host.grace_hint", &t.Grace, graceSteps...)
}

// Setting is a line of a form: what it is, and its control.
func Setting(s *shell.Shell, label, hint text.ID, control kit.View) kit.View {
	words := []kit.View{kit.Text{Words: s.T.T(label), Bold: true}}
	if hint != "" {
		words = append(words, kit.Note(s.T.T(hint)))
	}
	return kit.Row(14, kit.Grow(kit.Align(0, 0.5, kit.Column(0, words...))), kit.Align(1, 0.5, control))
}

// Switch is a control that is on or off, and says which in its label.
func Switch(s *shell.Shell, id kit.ID, label text.ID, on bool, flip func()) kit.View {
	state := text.ID("settings.off")
	if on {
		state = "settings.on"
	}
	return kit.Switch(kit.Control{ID: id, Label: s.T.T(label) + ": " + s.T.T(state), Press: flip}, on)
}

// Toggle is a setting that is on or off.
func Toggle(s *shell.Shell, label, hint text.ID, on bool, flip func()) kit.View {
	return Setting(s, label, hint, Switch(s, kit.ID(label), label, on, flip))
}

// Stepper is a setting that goes a step down or up.
func Stepper(s *shell.Shell, label, hint text.ID, value string, step func(by int)) kit.View {
	button := func(icon look.Icon, words text.ID, by int) kit.View {
		return kit.Button{
			ID: kit.ID(string(label) + "." + string(icon)), Words: s.T.T(label) + ": " + s.T.T(words),
			Icon: icon, IconOnly: true, Press: func() { step(by) },
		}
	}
	less, more := button(look.IconMinus, "host.less", -1), button(look.IconPlus, "host.more", 1)
	return Setting(s, label, hint, kit.Row(4, less, kit.Sized(104, 0, kit.Head(value, kit.Value).Centered()), more))
}

// TimeStepper is a Stepper through some spans, which are in order.
func TimeStepper(s *shell.Shell, label, hint text.ID, value *match.Seconds, steps ...match.Seconds) kit.View {
	return Stepper(s, label, hint, s.T.Span(*value), func(by int) {
		i, exact := slices.BinarySearch(steps, *value)
		if by > 0 && !exact {
			by = 0 // the next step up is at i already
		}
		*value = steps[max(0, min(i+by, len(steps)-1))]
	})
}

// AskName lets the player change a name, and hands over one that is clean and not empty.
func AskName(s *shell.Shell, title, prompt text.ID, old lobby.Name, rename func(lobby.Name)) {
	var field *kit.Field
	note := kit.Note(s.T.N(prompt, lobby.MaxName))
	save := func() {
		name := lobby.CleanName(field.Text())
		if name == "" {
			note = kit.Note(s.T.T("name.empty")).In(look.Danger)
			return
		}
		s.Dismiss()
		rename(name)
	}
	field = kit.NewField("name", string(old), save).Live().Focus()
	s.Show(&shell.Dialog{
		Title: title, Confirm: "dialog.save", Style: kit.Primary, Act: save,
		Body: func() kit.View {
			name := lobby.CleanName(field.Text())
			typed := lobby.Name(field.Text()).Cut(lobby.MaxName)
			tagged := strings.Contains(string(typed), "#") && !strings.Contains(string(name), "#")
			return kit.Column(8,
				field, note, kit.When(name != "" && !s.T.Legible(name), kit.Note(s.T.T("name.no_font"))),
				kit.When(tagged, kit.Note(s.T.T("name.false_tag", text.With{"Name": s.T.Player(name)}))),
			)
		},
	})
}
