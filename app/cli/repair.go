package cli

import (
	"context"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lobby"
)

func rescueCommand(con *console, profiles *profileFolder) command {
	run := func(ctx context.Context, _ []string) error {
		dir, err := profiles.path()
		if err != nil {
			return err
		}
		rescued, err := store.Rescue(ctx, dir)
		if err != nil {
			return err
		}
		rescued.Lost = notNull(rescued.Lost)
		return printEither(con, rescued, explain.Rescued(con.texts(), rescued)...)
	}
	return command{
		name:     "rescue",
		summary:  "command.rescue",
		examples: []string{"bullpen rescue"},
		run:      stoppable(con, tidyTime, run),
	}
}

type renewedJSON struct {
	ID  peer.ID `json:"id"`
	Tag string  `json:"tag"`
}

func renewCommand(con *console, profiles *profileFolder) command {
	renew := func(profile *store.Profile) error {
		id, err := renewKey(profile)
		if err != nil {
			return err
		}
		tag := lobby.Tag(id)
		return printEither(con, renewedJSON{ID: id, Tag: tag}, con.texts().T("twin.renewed", text.With{"Tag": tag}))
	}
	return command{
		name:     "renew",
		summary:  "command.renew",
		examples: []string{"bullpen renew"},
		run:      func(context.Context, []string) error { return profiles.use(store.Open, renew) },
	}
}

// renewKey gives a profile a new identity, and returns it.
func renewKey(profile *store.Profile) (peer.ID, error) {
	player, err := play.New(play.Config{Profile: profile, Log: profile.Log()})
	if err != nil {
		return "", err
	}
	defer player.Close()
	if err := player.RenewKey(); err != nil {
		return "", err
	}
	return player.Snapshot().Me, nil
}
