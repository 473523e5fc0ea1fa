package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bullpen/app/text"
)

// On Windows, cobra would refuse a double-click, which is how players start the game.
func init() { cobra.MousetrapHelpText = "" }

// execute has cobra parse a command line and run its command.
func (p *program) execute(ctx context.Context, line commandLine) error {
	t := p.con.texts()
	root := p.toCobra(p.root)
	root.Use = programName
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetVersionTemplate(programName + " {{.Version}}\n")
	root.SetOut(p.con.stdout)
	root.SetErr(p.con.stderr)
	root.SetArgs(line.forCobra)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return p.flagError(line, err) })
	var helpErr error
	root.SetHelpFunc(func(*cobra.Command, []string) { helpErr = p.printHelp(line.command) })
	if err := addFlags(t, root, root.PersistentFlags(), p.root.flags); err != nil {
		return err
	}
	for _, c := range p.commands {
		if !line.completing && c.name != line.command.name {
			continue // so the window waits for no command's flags or texts
		}
		sub := p.toCobra(c)
		if err := addFlags(t, sub, sub.Flags(), c.flags); err != nil {
			return err
		}
		root.AddCommand(sub)
		if c.name == helpName {
			root.SetHelpCommand(sub)
		}
	}
	if err := root.ExecuteContext(ctx); err != nil {
		return err
	}
	return helpErr
}

func (p *program) toCobra(c command) *cobra.Command {
	t := p.con.texts()
	made := &cobra.Command{
		Use:       c.name,
		Short:     t.T(c.summary),
		Version:   p.version,
		Args:      func(_ *cobra.Command, args []string) error { return c.checkCount(t, args) },
		RunE:      func(running *cobra.Command, args []string) error { return c.run(running.Context(), args) },
		ValidArgs: c.operands.choices,
	}
	if !c.operands.files {
		made.ValidArgsFunction = cobra.NoFileCompletions
	}
	return made
}

func addFlags(t *text.Catalog, to *cobra.Command, set *pflag.FlagSet, flags []flag) error {
	for _, f := range flags {
		added := set.VarPF(&flagValue{value: f.value}, f.name, f.letter, t.T(f.about))
		if f.value.isSwitch {
			added.NoOptDefVal = strconv.FormatBool(true)
			continue
		}
		if err := to.RegisterFlagCompletionFunc(f.name, f.value.completion()); err != nil {
			return err
		}
	}
	return nil
}

// A flagValue is a value in the form that pflag takes.
type flagValue struct {
	value value
	given string
}

var errBadValue = errors.New("bad value")

// Set stores the option, or refuses its text.
func (v *flagValue) Set(given string) error {
	v.given = given
	if !v.value.set(given) {
		return errBadValue
	}
	return nil
}

// String returns the text that was given. Cobra reads --help and --version by it.
func (v *flagValue) String() string {
	if v.value.isSwitch && v.given == "" {
		return strconv.FormatBool(false)
	}
	return v.given
}

// Type names the kind of value, in pflag's terms.
func (v *flagValue) Type() string {
	if v.value.isSwitch {
		return "bool"
	}
	return "string"
}
