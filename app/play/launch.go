package play

import (
	"context"
	"errors"

	"bullpen/app/store"
	"bullpen/app/text"
)

// ErrNoDisplay says that the window cannot be opened.
var ErrNoDisplay = errors.New("no display")

// A Launch is what the window starts with.
type Launch struct {
	Arena   *Arena
	Profile *store.Profile
	Texts   *text.Catalog
	Version string
	// Meet, if set, opens the lobby and hosts or joins there.
	Meet func(context.Context) error
}
