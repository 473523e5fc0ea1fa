package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"bullpen/app/text"
)

// flagError puts one of pflag's errors into the player's words.
func (p *program) flagError(line commandLine, err error) error {
	t, flags := p.con.texts(), p.allFlags()
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		name := invalid.GetFlag().Name
		for _, own := range line.command.flags { // a duel has fewer lengths than a race
			flags[own.name] = own
		}
		return badValue(t, name, invalid.GetValue(), flags[name].value.wants)
	}
	if garbled, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return misuse(t.T("cli.unknown_flag", text.With{"Flag": garbled.GetSpecifiedFlag()}))
	}
	missing, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := missing.GetSpecifiedName()
	if _, ofAnotherCommand := flags[name]; !ofAnotherCommand {
		words := t.T("cli.unknown_flag", text.With{"Flag": "--" + name})
		if meant, found := nearest(name, slices.Sorted(maps.Keys(flags))); found {
			words += " " + t.T("cli.did_you_mean", text.With{"Word": "--" + meant})
		}
		return misuse(words)
	}
	mistypedCommand := line.command.name == "" && len(line.words) > 0 && !mentionsLink(line.words)
	if mistypedCommand {
		return p.unknownCommand(line.words[0])
	}
	return strayFlag(t, name)
}

func (p *program) unknownCommand(word string) error {
	t := p.con.texts()
	words := t.T("cli.unknown_command", text.With{"Word": word})
	if meant, found := nearest(word, p.commandNames()); found {
		words += " " + t.T("cli.did_you_mean", text.With{"Word": meant})
	}
	return misuse(words)
}

// nearest returns the name that a word is likely to be a slip for.
func nearest(word string, names []string) (name string, found bool) {
	const longestWord, mostEdits = 32, 2
	if len(word) > longestWord {
		return "", false
	}
	edits := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(word), name) }
	name = slices.MinFunc(names, func(a, b string) int { return edits(a) - edits(b) })
	return name, edits(name) <= min(mostEdits, len(word)/2)
}

// checkCount refuses too few operands, or too many.
func (c command) checkCount(t *text.Catalog, args []string) error {
	switch {
	case len(args) < c.operands.least:
		return tooFew(t, c.name)
	case len(args) > c.operands.most:
		return tooMany(t, args[c.operands.most])
	}
	return nil
}

func tooFew(t *text.Catalog, commandName string) error {
	return misuse(t.T("cli.too_few", text.With{"Command": commandName}))
}

func tooMany(t *text.Catalog, extra string) error {
	return misuse(t.T("cli.too_many", text.With{"Word": extra}))
}

func badValue(t *text.Catalog, flagName, given string, wants text.ID) error {
	return misuse(t.T("cli.bad_value", text.With{"Flag": "--" + flagName, "Value": given, "Wants": t.T(wants)}))
}

func strayFlag(t *text.Catalog, flagName string) error {
	return misuse(t.T("cli.stray_flag", text.With{"Flag": "--" + flagName}))
}
