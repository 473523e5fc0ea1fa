package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"bullpen/app/desktop"
	"bullpen/app/play"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/board/solo"
	"bullpen/net/wan"
)

// linkCommand is what runs when no command is named: it opens the window, at a link if the words hold one.
func linkCommand(windows windowOpener, attended bool, unknownCommand func(word string) error) command {
	run := func(ctx context.Context, args []string) error {
		message := pasted(args)
		if message == "" {
			return windows.open(ctx, plan{request: store.Wake})
		}
		link, err := solos.FindLink(message)
		switch {
		case errors.Is(err, wan.ErrDamaged) && !attended:
			link = message // a messenger has cut it short, and the window can take a paste of the whole
		case errors.Is(err, solo.ErrNoLink):
			return unknownCommand(args[0])
		case err != nil:
			return err
		}
		return windows.open(ctx, plan{request: link})
	}
	return command{
		summary:  "command.bullpen",
		details:  "command.bullpen_details",
		examples: []string{"bullpen", "bullpen host --bot expert", "bullpen solve 1234=1b2c"},
		operands: operands{usage: "usage.link", most: unlimited},
		run:      run,
	}
}

// pasted puts together a message that a shell has split into words.
func pasted(words []string) string { return strings.Join(words, " ") }

// mentionsLink reports whether some words hold a link, whole or damaged.
func mentionsLink(words []string) bool {
	_, err := solos.FindLink(pasted(words))
	return !errors.Is(err, solo.ErrNoLink)
}

func dailyCommand(windows windowOpener) command {
	run := func(ctx context.Context, _ []string) error { return windows.open(ctx, plan{request: play.OpenDaily}) }
	return command{
		name:     "daily",
		summary:  "command.daily",
		examples: []string{"bullpen daily"},
		run:      run,
	}
}

// A windowOpener starts a player in the window.
type windowOpener struct {
	con      *console
	launcher *launcher
	version  string
	window   func(context.Context, play.Launch) error
	rescue   func(context.Context, play.Rescue) error
}

// open runs the window, by way of a rescue if the profile needs one.
func (w windowOpener) open(ctx context.Context, p plan) error {
	launch, refusal := w.launcher.launch(p)
	if refusal == nil {
		return errors.Join(w.window(ctx, launch), shutDown(launch))
	}
	damage, ofProfile := errors.AsType[*store.Error](refusal)
	if !ofProfile || !errors.Is(damage, store.ErrDamaged) {
		return refusal
	}
	err := w.rescue(ctx, play.Rescue{
		Texts:   w.con.texts(),
		Version: w.version,
		Path:    damage.Path,
		Save: func(ctx context.Context) (store.Rescued, error) {
			return store.Rescue(ctx, filepath.Dir(damage.Path))
		},
		Launch: func() (_ play.Launch, err error) {
			launch, err = w.launcher.launch(p)
			return launch, err
		},
	})
	if errors.Is(err, desktop.ErrNoDisplay) || errors.Is(err, desktop.ErrNoOpenGL) {
		return errors.Join(refusal, err)
	}
	return errors.Join(err, shutDown(launch))
}
