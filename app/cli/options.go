package cli

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/wan"
)

// options are the flags of all commands. They are parsed here, and not by
// package flag, so that they may stand anywhere and be refused in any language.
type options struct {
	dataDir             string
	name                lobby.Name
	lang                text.Language
	json, help, version bool

	terms       match.Terms
	tree        bool
	secret      board.Code
	level       puzzle.Level
	seed        puzzle.Seed
	port        uint16
	bot         solver.Level
	games       int
	rival       lobby.Query
	all         bool
	think, wait time.Duration

	racing          bool
	rounds, players int
	listen          netip.AddrPort
	csv             string

	inviting      bool
	relay         wan.RelayName
	publicAddress string // a host's has a port, and a relay's has none

	given []string
}

// A flag sets an option from its text, and reports whether that was valid.
type flag struct {
	set   func(string) bool
	wants text.ID // what its value looks like; empty for a switch
}

func onOff(to *bool) flag {
	return flag{set: func(s string) bool {
		on, err := strconv.ParseBool(s)
		*to = on
		return err == nil
	}}
}

func oneOf[T ~string](to *T, choices []T, wants text.ID) flag {
	return flag{func(s string) bool {
		*to = T(strings.ToLower(s))
		return slices.Contains(choices, *to)
	}, wants}
}

func number[T int | uint16](to *T, least, most int, wants text.ID) flag {
	return flag{func(s string) bool {
		n, err := strconv.Atoi(s)
		*to = T(n)
		return err == nil && n >= least && n <= most
	}, wants}
}

func span(set func(time.Duration)) flag {
	return flag{func(s string) bool {
		d, err := time.ParseDuration(s)
		set(d)
		return err == nil && d >= 0
	}, "cli.wants_span"}
}

func seconds(to *match.Seconds) flag { return span(func(d time.Duration) { *to = match.SecondsOf(d) }) }

func (o *options) flags() map[string]flag {
	return map[string]flag{
		"data-dir": {func(s string) bool { o.dataDir = s; return s != "" }, "cli.wants_folder"},
		"name":     {func(s string) bool { o.name = lobby.CleanName(s); return o.name != "" }, "cli.wants_name"},
		"lang":     oneOf(&o.lang, text.Languages, "cli.wants_language"),
		"json":     onOff(&o.json),
		"help":     onOff(&o.help),
		"h":        onOff(&o.help),
		"version":  onOff(&o.version),
		"v":        onOff(&o.version),

		"digits":    number(&o.terms.Digits, board.MinDigits, board.MaxDigits, "cli.wants_digits"),
		"repeats":   onOff(&o.terms.Repeats),
		"format":    oneOf(&o.terms.Format, []board.Format{board.Totals, board.Positions}, "cli.wants_format"),
		"clock":     seconds(&o.terms.Clock),
		"increment": seconds(&o.terms.Increment),
		"grace":     seconds(&o.terms.Grace),

		"tree":   onOff(&o.tree),
		"secret": {func(s string) bool { o.secret = board.Code(s); return s != "" }, "cli.wants_code"},
		"level":  oneOf(&o.level, puzzle.Levels, "cli.wants_difficulty"),
		"seed": {func(s string) bool {
			n, err := strconv.ParseUint(s, 10, 64)
			o.seed = puzzle.Seed(n)
			return err == nil && o.seed < puzzle.Seeds
		}, "cli.wants_seed"},

		"for":   {func(s string) bool { o.rival = lobby.Query(s); return lobby.CleanName(s) != "" }, "cli.wants_name"},
		"all":   onOff(&o.all),
		"port":  number(&o.port, 0, 65535, "cli.wants_port"),
		"bot":   oneOf(&o.bot, solver.Levels, "cli.wants_level"),
		"games": number(&o.games, 1, 1<<30, "cli.wants_count"),
		"think": span(func(d time.Duration) { o.think = d }),
		"wait":  span(func(d time.Duration) { o.wait = d }),

		"race":    onOff(&o.racing),
		"rounds":  number(&o.rounds, 1, race.MaxRounds, "cli.wants_rounds"),
		"players": number(&o.players, 1, race.MaxPlayers, "cli.wants_players"),
		"listen":  {func(s string) bool { o.listen = parseListen(s); return o.listen.IsValid() }, "cli.wants_listen"},
		"csv":     {func(s string) bool { o.csv = s; return s != "" }, "cli.wants_file"},

		"invite":  onOff(&o.inviting),
		"address": {func(s string) bool { o.publicAddress = s; return s != "" }, "cli.wants_host"},
		"relay": {func(s string) bool {
			name, err := wan.ParseRelay(s)
			o.relay = name
			return err == nil
		}, "cli.wants_relay"},
	}
}

// parseListen reads an address and port. With no address it means every one.
func parseListen(s string) netip.AddrPort {
	if port, named := strings.CutPrefix(s, "localhost:"); named {
		s = "127.0.0.1:" + port
	} else if strings.HasPrefix(s, ":") {
		s = "0.0.0.0" + s
	}
	at, _ := netip.ParseAddrPort(s) // one that cannot be read is not valid
	return at
}

// A fault is wrong usage, found before the language is known.
type fault struct {
	id     text.ID
	values text.With
	wants  text.ID
	meant  string
}

// parse sets the options, and returns the other words and the first fault. It
// reads on after a fault, since --lang may follow.
func (o *options) parse(args []string) (words []string, first *fault) {
	o.terms, o.wait, o.level = match.Standard, 2*time.Second, puzzle.Medium
	o.rounds, o.players = race.Standard.Rounds, 2
	flags := o.flags()
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			return append(words, args...), first
		}
		if len(arg) < 2 || arg[0] != '-' || strings.ContainsRune("0123456789>", rune(arg[1])) { // a row may have -2 or ->
			words = append(words, arg)
			continue
		}
		name, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		f, known := flags[name]
		switch {
		case attached || !known:
		case f.wants == "":
			value = "true"
		case len(args) > 0:
			value, args = args[0], args[1:]
		}
		values := text.With{"Flag": "--" + name, "Value": value}
		switch {
		case !known:
			first = cmp.Or(first, &fault{id: "cli.unknown_flag", values: values, meant: neighbour(name, slices.Sorted(maps.Keys(flags)), "--")})
		case !f.set(value):
			first = cmp.Or(first, &fault{id: "cli.bad_value", values: values, wants: cmp.Or(f.wants, "cli.wants_nothing")})
		}
		o.given = append(o.given, name)
	}
	return words, first
}
