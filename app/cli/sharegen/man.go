package main

import (
	"strings"

	"bullpen/app/cli"
	"bullpen/app/text"
)

// manPage returns the help of every command as one page of roff.
func manPage(t *text.Catalog) string {
	whole, commands := cli.Manual(t)
	p := &page{t: t}
	p.macro(`.\" -*- coding: UTF-8 -*-`)
	p.macroWith(`.TH BULLPEN 6 "" Bullpen`, t.T("app.title"))
	p.macro(".nh") // a flag must not be hyphenated
	p.macro(".ad l")

	p.section("manual.name")
	p.text(whole.Path + " - " + whole.Summary)
	p.section("manual.synopsis")
	p.verbatim(whole.Usage)
	p.section("manual.about")
	p.text(whole.Details)
	p.section("manual.flags")
	p.text(t.T("manual.common_flags"))
	p.flags(whole.Flags)
	p.section("manual.commands")
	for _, c := range commands {
		p.command(c)
	}
	p.section("manual.exit")
	p.text(t.T("manual.exit_codes"))
	return p.roff.String()
}

// A page is roff in the making.
type page struct {
	t    *text.Catalog
	roff strings.Builder
}

// escaper keeps roff from reading a backslash as its own, and from setting a minus or quote that a shell would refuse.
var escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`, "'", `\(aq`)

func (p *page) macro(line string) { p.roff.WriteString(line + "\n") }

func (p *page) macroWith(name, words string) { p.macro(name + ` "` + escaper.Replace(words) + `"`) }

func (p *page) text(words string) {
	for line := range strings.SplitSeq(words, "\n") {
		if strings.HasPrefix(line, ".") {
			p.roff.WriteString(`\&`) // or roff would take the line for a macro
		}
		p.roff.WriteString(escaper.Replace(line) + "\n")
	}
}

func (p *page) section(heading text.ID) { p.macroWith(".SH", strings.ToUpper(p.t.T(heading))) }

// verbatim sets lines without joining them into a paragraph.
func (p *page) verbatim(lines []string) {
	p.macro(".nf")
	p.text(strings.Join(lines, "\n"))
	p.macro(".fi")
}

func (p *page) flags(flags []cli.Entry) {
	for _, f := range flags {
		p.macro(".TP")
		p.macroWith(".B", f.Term)
		p.text(f.Meaning)
	}
}

func (p *page) command(c cli.Help) {
	p.macroWith(".SS", c.Usage[0])
	p.text(c.Summary)
	if c.Details != "" {
		p.text(c.Details)
	}
	p.flags(c.Flags)
	p.macro(".PP")
	p.text(p.t.T("manual.examples") + ":")
	p.macro(".RS")
	p.verbatim(c.Examples)
	p.macro(".RE")
}
