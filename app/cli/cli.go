// Package cli reads the command line and runs the commands. docs/commands.md is their contract.
package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"bullpen/app/desktop"
	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solo"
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
	// Rescue opens a window that offers to save what can be read of a damaged profile, and then starts the game.
	Rescue func(context.Context, play.Rescue) error
	// Alert shows why a double-click came to nothing, if there is a display.
	Alert func(t *text.Catalog, message string)
	// SystemAlert shows a message in the system's own box, which needs no OpenGL.
	SystemAlert func(t *text.Catalog, message string)
	// Attended says that stderr is a terminal or a pipe, so someone reads it.
	Attended bool
	// Terminal says that stderr is a terminal, where a line can be written over.
	Terminal bool
	// Loopback keeps every command off the network.
	Loopback bool
}

// A complaint is an error that is already in the player's words.
type complaint struct {
	words string
	exit  int
}

func (c complaint) Error() string { return c.words }

// misuse is the error of a command line that is wrong in itself.
func misuse(words string) error { return complaint{words: words, exit: exitUsage} }

// failure is the error of a command that could not do what it was rightly asked.
func failure(words string) error { return complaint{words: words, exit: exitFailure} }

// Run runs a command line, less the program's name, and returns the exit code.
func Run(ctx context.Context, env Env, args []string) int {
	args = slices.DeleteFunc(slices.Clone(args), isProcessSerial)
	con := newConsole(env)
	p := newProgram(env, con)
	line := p.read(args)
	con.start(line.language)

	err := p.execute(ctx, line)
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, store.ErrPosted) {
		return exitOK
	}
	t := con.texts()
	trouble, worded := errors.AsType[complaint](err)
	if !worded {
		trouble = complaint{words: explain.Error(t, err), exit: exitFailure}
	}
	con.tell(programName + ": " + trouble.words)
	if trouble.exit == exitUsage {
		helped := strings.TrimSuffix(line.command.path(), " help") // whoever asked for help wants the list
		con.tell(t.T("cli.see_help", text.With{"Command": helped}))
	}
	if env.startedByClick(args) {
		env.alert(t, err, trouble.words)
	}
	return trouble.exit
}

// isProcessSerial reports whether an argument is the one that macOS may add to a launch from the Finder.
func isProcessSerial(arg string) bool { return strings.HasPrefix(arg, "-psn_") }

// startedByClick reports whether the arguments look like a click on the program or on a link.
func (env Env) startedByClick(args []string) bool {
	if len(args) == 0 {
		return true
	}
	return strings.HasPrefix(args[len(args)-1], solo.Scheme) && !env.Attended
}

// alert shows a message in whatever way the error has left open.
func (env Env) alert(t *text.Catalog, err error, message string) {
	switch {
	case errors.Is(err, desktop.ErrNoDisplay): // there is nowhere to show it
	case errors.Is(err, desktop.ErrNoOpenGL):
		env.SystemAlert(t, message)
	default:
		env.Alert(t, message)
	}
}
