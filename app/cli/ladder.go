package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/ladder"
	"bullpen/app/play"
	"bullpen/net/lobby"
)

func ladderCommand(con *console, launcher *launcher) command {
	wait := usualWait
	run := func(ctx context.Context, _ []string) error {
		rungs, err := launcher.ladder(ctx, wait)
		if err != nil {
			return err
		}
		return printLadder(con, rungs)
	}
	return command{
		name:     "ladder",
		summary:  "command.ladder",
		flags:    []flag{{name: "wait", about: "flag.ladder_wait", value: durationValue(&wait)}},
		examples: []string{"bullpen ladder --wait 5s"},
		run:      run,
	}
}

type rungJSON struct {
	ID          peer.ID    `json:"id"`
	Name        lobby.Name `json:"name"`
	Rating      int        `json:"rating"`
	Duels       int        `json:"duels"`
	Wins        int        `json:"wins"`
	Provisional bool       `json:"provisional"`
}

func printLadder(con *console, rungs []ladder.Rung) error {
	t := con.texts()
	list, lines := []rungJSON{}, []string{}
	for i, r := range rungs {
		list = append(list, rungJSON{
			ID:          r.Player,
			Name:        r.Name,
			Rating:      r.Rating,
			Duels:       r.Duels,
			Wins:        r.Wins,
			Provisional: r.Provisional,
		})
		rating, player := explain.Rating(r.Rung), t.Player(r.Name)+" "+r.Tag
		lines = append(lines, fmt.Sprintf("%2d. %-5s %s\t%s", i+1, rating, player, explain.Record(t, r)))
	}
	return printList(con, list, lines, "ladder.empty")
}

// ladder trades results with the local network for a while, and returns the ladder.
func (l *launcher) ladder(ctx context.Context, wait time.Duration) (rungs []ladder.Rung, err error) {
	err = l.run(plan{role: play.AsOnlooker}, func(launch play.Launch) error {
		if wait > 0 {
			if _, err := connect(ctx, l.con, launch.Player); err != nil {
				return err
			}
			trading, cancel := context.WithTimeout(ctx, wait)
			defer cancel()
			<-trading.Done()
		}
		launch.Player.Close() // it files the cards that are still on their way to the disk
		rungs, err = launch.Player.Ladder.Rungs()
		return err
	})
	return rungs, err
}
