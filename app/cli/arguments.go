package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bullpen/app/text"
)

const (
	languageFlag = "lang"
	endOfFlags   = "--"
)

// A commandLine is the arguments, sorted before cobra sees them. Cobra would take the -2 of a row for a flag,
// and would stop at a wrong flag before it came to the --lang in which that must be refused.
type commandLine struct {
	command  command
	words    []string // what is neither the command nor a flag
	language text.Language
	forCobra []string
	// completing says that a shell asks how a half-typed line goes on.
	completing bool
}

func (p *program) read(args []string) commandLine {
	flags, words := separate(args, p.allFlags())
	line := commandLine{command: p.root, words: words, language: languageIn(flags)}
	if len(words) > 0 {
		if words[0] == cobra.ShellCompRequestCmd || words[0] == cobra.ShellCompNoDescRequestCmd {
			line.completing, line.forCobra = true, args // in their own order, since the last is the one being typed
			return line
		}
		if named, found := p.findCommand(words[0]); found {
			line.command, line.words = named, words[1:]
			line.forCobra = []string{named.name}
		}
	}
	line.forCobra = slices.Concat(line.forCobra, flags, []string{endOfFlags}, line.words)
	return line
}

// separate parts the flags from the other words. It joins each value to its flag, as in --clock=5m.
func separate(args []string, known map[string]flag) (flags, words []string) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == endOfFlags:
			return flags, append(words, args...)
		case !isFlag(arg):
			words = append(words, arg)
		case len(arg) == len("-h"):
			flags = append(flags, arg)
		default:
			long := strings.TrimPrefix(arg[1:], "-") // one dash does as well as two
			if f, found := known[long]; found && !f.value.isSwitch {
				long += "="
				if len(args) > 0 {
					long, args = long+args[0], args[1:]
				}
			}
			flags = append(flags, "--"+long)
		}
	}
	return flags, words
}

// isFlag tells a flag from a lone dash, and from the -2 or -> of a row.
func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.ContainsRune("0123456789>", rune(arg[1]))
}

// languageIn returns the value of the last --lang, or nothing.
func languageIn(flags []string) (language text.Language) {
	for _, f := range flags {
		if value, found := strings.CutPrefix(f, "--"+languageFlag+"="); found {
			language = text.Language(strings.ToLower(value))
		}
	}
	return language
}
