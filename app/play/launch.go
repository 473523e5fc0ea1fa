package play

import (
	"context"
	"errors"
	"log/slog"

	"bullpen/app/store"
	"bullpen/app/text"
)

// The reasons for which the window cannot be opened.
var (
	ErrNoDisplay = errors.New("no display")
	ErrNoOpenGL  = errors.New("no OpenGL")
)

// A Launch is what the window starts with.
type Launch struct {
	Arena   *Arena
	Profile *store.Profile
	Texts   *text.Catalog
	Log     *slog.Logger
	Version string
	// Meet, if set, opens the lobby and hosts or joins there.
	Meet func(context.Context) error
}
