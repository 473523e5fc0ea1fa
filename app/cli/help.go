package cli

import (
	"context"
	"strings"
	"unicode/utf8"

	"bullpen/app/text"
)

const helpName = "help"

// Help is all that is said of one command, in one language.
type Help struct {
	Path     string // what a player types to run it
	Summary  string
	Details  string // it may be empty, or have several lines
	Usage    []string
	Flags    []Entry
	Examples []string
}

// An Entry is a flag or a command, and what it does.
type Entry struct{ Term, Meaning string }

// Manual returns the help of the program as a whole, and that of each command.
func Manual(t *text.Catalog) (whole Help, commands []Help) {
	p := newProgram(Env{}, &console{})
	for _, c := range p.commands {
		commands = append(commands, c.help(t))
	}
	return p.root.help(t), commands
}

func (c command) help(t *text.Catalog) Help {
	usage := c.path()
	if len(c.flags) > 0 {
		usage += " " + t.T("usage.flags")
	}
	if c.operands.usage != "" {
		usage += " " + t.T(c.operands.usage)
	}
	h := Help{Path: c.path(), Summary: t.T(c.summary), Usage: []string{usage}, Examples: c.examples}
	if c.name == "" {
		h.Usage = append(h.Usage, programName+" "+t.T("usage.any_command"))
	}
	if c.details != "" {
		h.Details = t.T(c.details)
	}
	for _, f := range c.flags {
		h.Flags = append(h.Flags, f.entry(t))
	}
	return h
}

func (f flag) entry(t *text.Catalog) Entry {
	e := Entry{Term: "--" + f.name, Meaning: t.T(f.about)}
	switch {
	case f.letter != "":
		e.Term += ", -" + f.letter
	case f.value.choices != nil:
		e.Term += " " + strings.Join(f.value.choices, "|")
	case f.value.placeholder != "":
		e.Term += " " + t.T(f.value.placeholder)
	}
	if f.value.standard != "" {
		e.Meaning += " " + t.T("manual.default", text.With{"Value": f.value.standard})
	}
	return e
}

func (p *program) helpCommand() command {
	run := func(_ context.Context, args []string) error {
		if len(args) == 0 {
			return p.printHelp(p.root)
		}
		c, found := p.findCommand(args[0])
		if !found {
			return p.unknownCommand(args[0])
		}
		return p.printHelp(c)
	}
	return command{
		name:     helpName,
		summary:  "command.help",
		examples: []string{"bullpen help solve"},
		operands: operands{usage: "usage.help", most: 1, choices: p.commandNames()},
		run:      run,
	}
}

func (p *program) printHelp(c command) error {
	t := p.con.texts()
	h := c.help(t)
	var commands []Entry
	closing := text.ID("manual.see_common")
	if c.name == "" {
		closing = "manual.see_command"
		for _, sub := range p.commands {
			commands = append(commands, Entry{Term: sub.name, Meaning: t.T(sub.summary)})
		}
	}

	lines := []string{h.Summary}
	if h.Details != "" {
		lines = append(lines, "", h.Details)
	}
	section := func(heading text.ID, body []string) {
		if len(body) > 0 {
			lines = append(lines, "", t.T(heading)+":")
		}
		for _, line := range body {
			lines = append(lines, "  "+line)
		}
	}
	section("manual.usage", h.Usage)
	section("manual.commands", inColumns(commands))
	section("manual.flags", inColumns(h.Flags))
	section("manual.examples", h.Examples)
	return p.con.print(append(lines, "", t.T(closing))...)
}

// inColumns writes each entry on a line, with the meanings under one another.
func inColumns(entries []Entry) (lines []string) {
	const gap = 2
	widest := 0
	for _, e := range entries {
		widest = max(widest, utf8.RuneCountInString(e.Term))
	}
	for _, e := range entries {
		padding := strings.Repeat(" ", widest+gap-utf8.RuneCountInString(e.Term))
		lines = append(lines, e.Term+padding+e.Meaning)
	}
	return lines
}
