package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// A flag sets one option of a command.
type flag struct {
	name   string
	letter string // its short form, if it has one
	about  text.ID
	value  value
}

// A value is what follows a flag: how it is read, described and completed.
type value struct {
	// set stores the option, and reports whether its text was valid.
	set      func(string) bool
	wants    text.ID // what a refusal asks for
	isSwitch bool    // the flag stands alone

	choices     []string
	placeholder text.ID // stands for it in help, unless it has choices
	standard    string  // the default, if help should state it
	paths       pathKind
}

// A pathKind says which paths a shell offers for a value.
type pathKind int

const (
	noPaths pathKind = iota
	filePaths
	folderPaths
)

func (v value) completion() cobra.CompletionFunc {
	switch v.paths {
	case filePaths:
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case folderPaths:
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return cobra.FixedCompletions(v.choices, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveKeepOrder)
}

// noting returns a value that also records that its flag was given.
func (v value) noting(given *bool) value {
	set := v.set
	v.set = func(s string) bool {
		*given = true
		return set(s)
	}
	return v
}

func onOff(to *bool) value {
	set := func(s string) bool {
		on, err := strconv.ParseBool(s)
		*to = on
		return err == nil
	}
	return value{set: set, wants: "cli.wants_nothing", isSwitch: true}
}

// choice takes one of a few words, in any case.
func choice[T ~string](to *T, choices []T, wants text.ID) value {
	v := value{wants: wants, standard: string(*to)}
	for _, c := range choices {
		v.choices = append(v.choices, string(c))
	}
	v.set = func(s string) bool {
		*to = T(strings.ToLower(s))
		return slices.Contains(choices, *to)
	}
	return v
}

// anyText takes whatever is not empty.
func anyText(to *string, placeholder, wants text.ID) value {
	set := func(s string) bool {
		*to = s
		return s != ""
	}
	return value{set: set, wants: wants, placeholder: placeholder}
}

func fileValue(to *string) value {
	v := anyText(to, "usage.file", "cli.wants_file")
	v.paths = filePaths
	return v
}

func folderValue(to *string) value {
	v := anyText(to, "usage.folder", "cli.wants_folder")
	v.paths = folderPaths
	return v
}

func nameValue(to *lobby.Name) value {
	set := func(s string) bool {
		*to = lobby.CleanName(s)
		return *to != ""
	}
	return value{set: set, wants: "cli.wants_name", placeholder: "usage.name"}
}

// wholeNumber takes one from least to most.
func wholeNumber[T int | uint16](to *T, least, most int, wants text.ID) value {
	v := value{wants: wants, placeholder: "usage.number"}
	if *to != 0 {
		v.standard = strconv.Itoa(int(*to))
	}
	v.set = func(s string) bool {
		n, err := strconv.Atoi(s)
		*to = T(n)
		return err == nil && n >= least && n <= most
	}
	return v
}

func portValue(to *uint16) value { return wholeNumber(to, 0, math.MaxUint16, "cli.wants_port") }

func gamesValue(to *int) value { return wholeNumber(to, 1, 1<<30, "cli.wants_count") }

func durationValue(to *time.Duration) value {
	return span(*to, func(d time.Duration) { *to = d })
}

func secondsValue(to *match.Seconds) value {
	return span(time.Duration(*to)*time.Second, func(d time.Duration) { *to = match.SecondsOf(d) })
}

// span takes a length of time, such as 90s or 5m.
func span(standard time.Duration, keep func(time.Duration)) value {
	set := func(s string) bool {
		d, err := time.ParseDuration(s)
		keep(d)
		return err == nil && d >= 0
	}
	shortest := strings.Replace(standard.String(), "m0s", "m", 1)
	return value{set: set, wants: "cli.wants_span", placeholder: "usage.time", standard: shortest}
}

// rulesOptions are the options that the docs call RULES.
type rulesOptions struct {
	board.Rules
	formatGiven bool
	lengths     board.Lengths
	wants       text.ID // names those
}

func classicRules() rulesOptions {
	return rulesOptions{Rules: board.Classic, lengths: board.AllLengths, wants: "cli.wants_any_digits"}
}

func duelRules() rulesOptions {
	return rulesOptions{Rules: board.Classic, lengths: board.DuelLengths, wants: "cli.wants_digits"}
}

// flags returns the three flags of the rules, and then a command's others.
func (o *rulesOptions) flags(others ...flag) []flag {
	digits := wholeNumber(&o.Digits, o.lengths[0], board.MaxDigits, o.wants)
	for _, length := range o.lengths {
		digits.choices = append(digits.choices, strconv.Itoa(length))
	}
	format := choice(&o.Format, []board.Format{board.Totals, board.Positions}, "cli.wants_format")
	return append([]flag{
		{name: "digits", about: "flag.digits", value: digits},
		{name: "repeats", about: "flag.repeats", value: onOff(&o.Repeats)},
		{name: "format", about: "flag.format", value: format.noting(&o.formatGiven)},
	}, others...)
}
