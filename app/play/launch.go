package play

import (
	"context"
	"log/slog"

	"bullpen/app/inviting"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/match"
)

// OpenDaily asks a window for today's number.
const OpenDaily = "daily"

// A Rescue is the offer that the window starts with if the profile is damaged.
type Rescue struct {
	Texts   *text.Catalog
	Version string
	Path    string // of the damaged file
	// Save makes a new profile of what can be read, and Launch then starts on it.
	Save   func(context.Context) (store.Rescued, error)
	Launch func() (Launch, error)
}

// An Invite is an invitation that the command line asks for.
type Invite struct {
	Terms  match.Terms
	Access inviting.Access
	// Made is told of it once it can be sent.
	Made func(inviting.Invitation) error
}

// A Launch is what the window starts with.
type Launch struct {
	Player  *Player
	Texts   *text.Catalog
	Log     *slog.Logger
	Version string
	Solo    solo.Games
	// Open, if set, is a link or OpenDaily.
	Open string
	// Meet, if set, opens the lobby and hosts or joins there.
	Meet func(context.Context) error
	// Event, if set, is what Meet enters, whose page then opens instead.
	Event store.Mode
	// Invite, if set, opens the page of an invitation that it makes.
	Invite *Invite
}
