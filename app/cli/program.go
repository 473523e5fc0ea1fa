package cli

import (
	"context"
	"math"
	"slices"

	"bullpen/app/text"
)

const programName = "bullpen"

// A command is all that parsing, help, completion and the man page know of one.
type command struct {
	name     string  // empty for the one that opens the window
	summary  text.ID // one sentence
	details  text.ID // optional
	examples []string
	operands operands
	flags    []flag
	run      action
}

// An action does a command's work, given its operands.
type action func(ctx context.Context, args []string) error

// operands describes the arguments of a command that are not flags.
type operands struct {
	usage       text.ID // empty if it takes none
	least, most int
	files       bool     // a shell completes them as paths
	choices     []string // a shell completes them from these
}

const unlimited = math.MaxInt

var oneFile = operands{usage: "usage.file", least: 1, most: 1, files: true}

// path returns what a player types to run the command.
func (c command) path() string {
	if c.name == "" {
		return programName
	}
	return programName + " " + c.name
}

// A program is the commands of one run, each with its options still at their defaults.
type program struct {
	con      *console
	version  string
	root     command // every other command takes its flags too
	commands []command
}

// newProgram hands each command what it needs. It reads no text, since the language is not yet known.
func newProgram(env Env, con *console) *program {
	p := &program{con: con, version: env.Version}
	profiles := &profileFolder{con: con}
	launcher := &launcher{con: con, profiles: profiles, version: env.Version, loopback: env.Loopback}
	windows := windowOpener{con: con, launcher: launcher, version: env.Version, window: env.Window, rescue: env.Rescue}

	p.root = linkCommand(windows, env.Attended, p.unknownCommand)
	p.root.flags = []flag{
		{name: "data-dir", about: "flag.data_dir", value: folderValue(&profiles.given)},
		{name: "name", about: "flag.name", value: nameValue(&launcher.name)},
		{name: languageFlag, about: "flag.lang", value: choice(&con.language, text.Languages, "cli.wants_language")},
		{name: "json", about: "flag.json", value: onOff(&con.json)},
		// Cobra acts on these two itself.
		{name: "help", letter: "h", about: "flag.help", value: onOff(new(bool))},
		{name: "version", letter: "v", about: "flag.version", value: onOff(new(bool))},
	}
	p.commands = []command{
		dailyCommand(windows),
		hostCommand(con, launcher, windows),
		joinCommand(con, launcher, windows),
		raceCommand(con, launcher),
		tournamentCommand(con, launcher),
		phonesCommand(con, launcher),
		relayCommand(con, profiles, env.Loopback),
		peersCommand(con),
		watchCommand(con, launcher),
		ladderCommand(con, launcher),
		verifyCommand(con),
		challengeCommand(con),
		puzzleCommand(con),
		worksheetCommand(con),
		solveCommand(con),
		reviewCommand(con),
		backupCommand(con, profiles),
		restoreCommand(con, profiles),
		exportCommand(con, profiles),
		importCommand(con, profiles),
		rescueCommand(con, profiles),
		renewCommand(con, profiles),
		completionCommand(con),
	}
	p.commands = append(p.commands, p.helpCommand())
	return p
}

func (p *program) findCommand(name string) (command, bool) {
	i := slices.IndexFunc(p.commands, func(c command) bool { return c.name == name })
	if i < 0 {
		return command{}, false
	}
	return p.commands[i], true
}

func (p *program) commandNames() (names []string) {
	for _, c := range p.commands {
		names = append(names, c.name)
	}
	return names
}

// allFlags returns the flags of every command, by name. Those of one name are all switches, or none is.
func (p *program) allFlags() map[string]flag {
	all := map[string]flag{}
	for _, c := range append([]command{p.root}, p.commands...) {
		for _, f := range c.flags {
			all[f.name] = f
		}
	}
	return all
}
