// Bullpen is Bulls and Cows: a duel with someone near or far, a race, or a game alone.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"bullpen/app/cli"
	"bullpen/app/desktop"
	"bullpen/app/ui"
)

// version is also in FyneApp.toml; a test keeps the two alike.
const version = "1.2.0"

func main() {
	desktop.AttachConsole()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	env := cli.Env{
		Version:     version,
		Stdin:       os.Stdin,
		Stdout:      os.Stdout,
		Stderr:      os.Stderr,
		Window:      ui.Run,
		Rescue:      ui.Rescue,
		Alert:       ui.Alert,
		SystemAlert: ui.Tell,
		Attended:    terminal || isPipe(os.Stderr),
		Terminal:    terminal,
	}
	code := cli.Run(ctx, env, os.Args[1:])
	stop()
	os.Exit(code)
}

func isPipe(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}
