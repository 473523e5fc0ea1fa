package cli

import (
	"context"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/watching"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

func watchCommand(con *console, launcher *launcher) command {
	var games int
	run := func(ctx context.Context, args []string) error {
		var who lobby.Query
		if len(args) > 0 {
			who = lobby.Query(args[0])
		}
		return launcher.follow(ctx, who, games, watchReporter(con))
	}
	return command{
		name:     "watch",
		summary:  "command.watch",
		operands: operands{usage: "usage.watch", most: 1},
		flags:    []flag{{name: "games", about: "flag.watch_games", value: gamesValue(&games)}},
		examples: []string{"bullpen watch --games 1 --json"},
		run:      run,
	}
}

func watchReporter(con *console) watching.Reporter {
	refused := func(p lobby.Peer) { con.say("cli.watch_refused", text.With{"Name": con.texts().Player(p.Name)}) }
	if con.json { // which has one line for each duel, and so none for a result that is settled later
		ended := func(w watching.Watched) error { return printJSON(con, newWatchedJSON(w)) }
		return watching.Reporter{Ended: ended, Refused: refused}
	}
	describe := func(w watching.Watched) error { return con.print(describeWatched(con.texts(), w)) }
	return watching.Reporter{Ended: describe, Settled: describe, Refused: refused}
}

func describeWatched(t *text.Catalog, w watching.Watched) string {
	roll := lobby.NewRoll([]lobby.Named{
		{ID: w.Pact.Host, Name: w.Names[match.Host]},
		{ID: w.Pact.Guest, Name: w.Names[match.Guest]},
	})
	amongBoth := t.Among(func() lobby.Roll { return roll })
	for _, side := range match.Sides {
		w.Names[side] = amongBoth.Known(w.Pact.Player(side), w.Names[side])
	}
	counts := guessCounts(t, len(w.Match.Players[match.Host].Rows), len(w.Match.Players[match.Guest].Rows))
	return explain.Pair(t, w.Names) + ". " + explain.Watched(t, w) + " " + counts
}

// watchedJSON is a bare receipt with more fields, so that verify reads it.
type watchedJSON struct {
	ID        duel.Hash    `json:"id"`
	Host      duellistJSON `json:"host"`
	Guest     duellistJSON `json:"guest"`
	Winner    peer.ID      `json:"winner,omitempty"`
	Reason    board.Reason `json:"reason"`
	Confirmed bool         `json:"confirmed"`
	duel.Receipt
}

type duellistJSON struct {
	ID      peer.ID     `json:"id"`
	Name    lobby.Name  `json:"name"`
	Secret  board.Code  `json:"secret,omitempty"` // their own
	Guesses []board.Row `json:"guesses"`
}

func newWatchedJSON(w watching.Watched) watchedJSON {
	duellist := func(side match.Side) duellistJSON {
		return duellistJSON{
			ID:      w.Pact.Player(side),
			Name:    w.Names[side],
			Secret:  w.Secrets[side],
			Guesses: notNull(w.Match.Players[side].Rows),
		}
	}
	watched := watchedJSON{
		ID:        w.ID,
		Host:      duellist(match.Host),
		Guest:     duellist(match.Guest),
		Reason:    w.Result.Reason,
		Confirmed: w.Sure(),
		Receipt:   w.Receipt,
	}
	if !w.Result.Void {
		watched.Winner = w.Pact.Player(w.Result.Loser.Other())
	}
	return watched
}

// follow watches a number of duels: those of one player, or with no name everyone's.
func (l *launcher) follow(ctx context.Context, who lobby.Query, games int, reporter watching.Reporter) error {
	return l.run(plan{role: play.AsOnlooker}, func(launch play.Launch) error {
		if _, err := connect(ctx, l.con, launch.Player); err != nil {
			return err
		}
		l.con.say("cli.watching")
		sayAwaited(l.con, who)
		played, err := launch.Player.Profile.Played()
		if err != nil {
			return err
		}
		return launch.Player.Watching.Follow(ctx, watching.Wanted{Who: who, Played: played, Games: games}, reporter)
	})
}
