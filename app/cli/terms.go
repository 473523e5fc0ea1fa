package cli

import (
	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/board/match"
)

// termsOptions are the flags of a duel's terms.
type termsOptions struct {
	rules                   rulesOptions
	clock, increment, grace match.Seconds
}

func standardTerms() termsOptions {
	return termsOptions{
		rules:     duelRules(),
		clock:     match.Standard.Clock,
		increment: match.Standard.Increment,
		grace:     match.Standard.Grace,
	}
}

func (o *termsOptions) flags() []flag {
	return o.rules.flags(
		flag{name: "clock", about: "flag.clock", value: secondsValue(&o.clock)},
		flag{name: "increment", about: "flag.increment", value: secondsValue(&o.increment)},
		flag{name: "grace", about: "flag.grace", value: secondsValue(&o.grace)},
	)
}

// checked returns the terms, or a misuse.
func (o *termsOptions) checked(t *text.Catalog) (match.Terms, error) {
	terms := match.Terms{Rules: o.rules.Rules, Clock: o.clock, Increment: o.increment, Grace: o.grace}
	if err := terms.Validate(); err != nil {
		return match.Terms{}, misuse(explain.Error(t, err))
	}
	return terms, nil
}
