// Package cli reads the command line and runs the commands. docs/commands.md is
// their contract.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solo"
	"bullpen/board/solver"
	"bullpen/net/lan"
	"bullpen/net/wan"
)

// The exit codes.
const (
	exitOK = iota
	exitFailure
	exitUsage
)

// Env is what the commands take from the process.
type Env struct {
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Window opens the window, and returns when it has closed.
	Window func(context.Context, play.Launch) error
	// Rescue is Window for a damaged profile. It offers to save what can be read, and then goes on.
	Rescue func(context.Context, play.Rescue) error
	// Alert shows why a double-click came to nothing, if there is a display.
	Alert func(t *text.Catalog, message string)
	// Tell is Alert for a display with no OpenGL. It may be nil.
	Tell func(t *text.Catalog, message string)
	// Watched says that stderr is a terminal or a pipe, so someone reads it.
	Watched bool
	// Terminal says that stderr is a terminal, where a line can be written over.
	Terminal bool
	// Loopback keeps host and join off the network.
	Loopback bool
}

type command struct {
	flags    []string
	min, max int // how many arguments it takes
	run      func(*call, context.Context) error
}

var (
	commonFlags = []string{"data-dir", "name", "lang", "json", "help", "version"}
	rulesFlags  = []string{"digits", "repeats", "format"}
	botFlags    = []string{"bot", "games", "think", "port"}

	commands = map[string]command{
		"":          {nil, 0, 0, (*call).plain},
		"host":      {slices.Concat(rulesFlags, botFlags, []string{"clock", "increment", "grace", "for", "invite", "relay", "address"}), 0, 0, (*call).host},
		"join":      {append([]string{"race"}, botFlags...), 0, math.MaxInt, (*call).join},
		"relay":     {[]string{"port", "address"}, 0, 0, (*call).runRelay},
		"race":      {append([]string{"rounds", "clock", "players", "listen", "csv", "port"}, rulesFlags...), 0, 0, (*call).race},
		"peers":     {[]string{"wait", "all"}, 0, 0, (*call).peers},
		"watch":     {[]string{"games"}, 0, 1, (*call).watch},
		"ladder":    {[]string{"wait"}, 0, 0, (*call).ladder},
		"verify":    {nil, 1, 1, stoppable((*call).verify, 0)},
		"export":    {nil, 0, 1, stoppable((*call).export, tidyTime)},
		"import":    {nil, 1, 1, stoppable((*call).importGames, tidyTime)},
		"backup":    {nil, 1, 1, stoppable((*call).backup, tidyTime)},
		"restore":   {nil, 1, 1, stoppable((*call).restore, tidyTime)},
		"rescue":    {nil, 0, 0, stoppable((*call).rescue, tidyTime)},
		"renew":     {nil, 0, 0, (*call).renew},
		"daily":     {nil, 0, 0, (*call).daily},
		"challenge": {rulesFlags, 1, 1, (*call).challenge},
		"puzzle":    {append([]string{"level", "seed"}, rulesFlags...), 0, 0, (*call).puzzle},
		"solve":     {append([]string{"tree"}, rulesFlags...), 0, math.MaxInt, stoppable((*call).solve, 0)},
		"review":    {append([]string{"secret"}, rulesFlags...), 1, math.MaxInt, stoppable((*call).review, 0)},
	}
)

// A call is one run of a command.
type call struct {
	Env
	options
	args    []string
	request string                                   // what the window is to open
	meet    func(context.Context, *play.Arena) error // how host or join gets an opponent
	role    play.Role
	address lan.Address // that join was given
	t       *text.Catalog

	invitation *play.Invite // that host is to make
	abroad     bool         // the opponent comes by an invitation, so a bot stays off the local network
}

// A complaint is a failure that is already in the player's words.
type complaint struct {
	words string
	exit  int
}

func (c complaint) Error() string { return c.words }

func (c *call) misuse(id text.ID, values ...text.With) error {
	return complaint{c.t.T(id, values...), exitUsage}
}

func (c *call) misused(err error) error { return complaint{explain.Error(c.t, err), exitUsage} }

// Run runs a command line, less the program's name, and returns the exit code.
func Run(ctx context.Context, env Env, args []string) int {
	c := &call{Env: env}
	err := c.run(ctx, args)
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, store.ErrPosted) {
		return exitOK
	}
	failure, ok := errors.AsType[complaint](err)
	if !ok {
		failure = complaint{explain.Error(c.t, err), exitFailure}
	}
	c.tell("bullpen: " + failure.words)
	if failure.exit == exitUsage {
		c.tell(c.t.T("cli.see_help"))
	}
	clicked := len(args) == 0 || strings.HasPrefix(args[len(args)-1], solo.Scheme) && !c.Watched
	switch {
	case !clicked, errors.Is(err, play.ErrNoDisplay):
	case !errors.Is(err, play.ErrNoOpenGL):
		c.Alert(c.t, failure.words)
	case c.Tell != nil:
		c.Tell(c.t, failure.words)
	}
	return failure.exit
}

func (c *call) run(ctx context.Context, args []string) error {
	words, fault := c.parse(args)
	c.t = text.In(c.lang)
	switch {
	case fault != nil:
		fault.values["Wants"] = c.t.T(fault.wants)
		return c.slip(fault.id, fault.values, fault.meant)
	case c.help || len(words) > 0 && words[0] == "help":
		return c.print(c.t.T("cli.help"))
	case c.version:
		return c.print("bullpen " + c.Version)
	}
	name := ""
	if len(words) > 0 {
		name, c.args = words[0], words[1:]
	}
	cmd, ok := commands[name]
	if !ok {
		// A shell splits a pasted message into words.
		message := strings.Join(words, " ")
		link, err := play.FindLink(message)
		if errors.Is(err, wan.ErrDamaged) && !c.Watched {
			link, err = message, nil // a messenger has cut it short, and the window can take a paste of the whole
		}
		if errors.Is(err, solo.ErrNoLink) {
			names := slices.Concat(slices.Sorted(maps.Keys(commands))[1:], []string{"help"}) // the first is the window's, which has no name
			return c.slip("cli.unknown_command", text.With{"Word": name}, neighbour(name, names, ""))
		} else if err != nil {
			return err
		}
		cmd, c.args, c.request = commands[""], nil, link
	}
	for _, flag := range c.given {
		if !slices.Contains(commonFlags, flag) && !slices.Contains(cmd.flags, flag) {
			return c.misuse("cli.stray_flag", text.With{"Flag": "--" + flag})
		}
	}
	switch {
	case len(c.args) < cmd.min:
		return c.misuse("cli.too_few", text.With{"Command": name})
	case len(c.args) > cmd.max:
		return c.misuse("cli.too_many", text.With{"Word": c.args[cmd.max]})
	}
	if err := c.terms.Validate(); err != nil {
		return c.misused(err)
	}
	return cmd.run(c, ctx)
}

// neighbour returns the name that a word is a slip for, after a prefix, or nothing.
func neighbour(word string, names []string, prefix string) string {
	const longest = 32
	if len(word) > longest {
		return ""
	}
	distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(word), name) }
	nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) > min(2, len(word)/2) {
		return ""
	}
	return prefix + nearest
}

// slip is wrong usage, with what was meant if that is known.
func (c *call) slip(id text.ID, values text.With, meant string) error {
	if meant == "" {
		return c.misuse(id, values)
	}
	return complaint{c.t.T(id, values) + " " + c.t.T("cli.did_you_mean", text.With{"Word": meant}), exitUsage}
}

func (c *call) print(line string) error {
	_, err := fmt.Fprintln(c.Stdout, line)
	return err
}

// tell writes to stderr, where a failure has nowhere to be reported.
func (c *call) tell(line string) { _, _ = fmt.Fprintln(c.Stderr, line) }

// output is what a command prints with --json.
type output interface {
	store.Game | []peerJSON | watchedJSON | []rungJSON | verdictJSON | store.Imported | store.Rescued | renewedJSON | challengeJSON | reviewJSON | puzzleJSON | solveJSON | *solver.Tree |
		urlJSON | raceJSON | invitationJSON | relayJSON | store.Owner | store.Restored
}

func printJSON[T output](c *call, value T) error { return json.NewEncoder(c.Stdout).Encode(value) }

// printEither prints a value with --json, and otherwise a line.
func printEither[T output](c *call, value T, line string) error {
	if c.json {
		return printJSON(c, value)
	}
	return c.print(line)
}
