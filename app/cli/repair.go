package cli

import (
	"context"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lobby"
)

func (c *call) rescue(ctx context.Context) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	rescued, err := store.Rescue(ctx, dir)
	if err != nil {
		return err
	}
	if c.json {
		rescued.Lost = append([]store.GameID{}, rescued.Lost...)
		return printJSON(c, rescued)
	}
	return c.print(strings.Join(explain.Rescued(c.t, rescued), "\n"))
}

type renewedJSON struct {
	ID  peer.ID `json:"id"`
	Tag string  `json:"tag"`
}

func (c *call) renew(context.Context) error {
	return c.withProfile(store.Open, func(profile *store.Profile) error {
		arena, err := play.NewArena(play.Config{Profile: profile, Log: profile.Log()})
		if err != nil {
			return err
		}
		defer arena.Close()
		if err := arena.RenewKey(); err != nil {
			return err
		}
		me := arena.Snapshot().Me
		return printEither(c, renewedJSON{me, lobby.Tag(me)}, c.t.T("twin.renewed", text.With{"Tag": lobby.Tag(me)}))
	})
}
