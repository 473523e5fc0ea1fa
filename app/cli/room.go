package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

type peerJSON struct {
	Name    lobby.Name   `json:"name"`
	Tag     string       `json:"tag"`
	Address string       `json:"address"`
	ID      peer.ID      `json:"id"`
	Status  lobby.Status `json:"status"`
	Bot     bool         `json:"bot"`
	*match.Terms
}

func (c *call) peers(ctx context.Context) error {
	wait, cancel := context.WithTimeout(ctx, c.wait)
	defer cancel()
	survey, nobody := play.Survey, text.ID("cli.no_offers")
	if c.all {
		survey, nobody = play.Census, "cli.nobody"
	}
	players, status, err := survey(wait)
	if err != nil {
		return err
	}
	c.warnIfOffline(status)
	for _, addr := range status.Outdated {
		c.tell(c.t.T("lobby.outdated", text.With{"Address": addr.String()}))
	}
	var named []lobby.Named
	for _, p := range players {
		named = append(named, lobby.Named{ID: p.ID, Name: p.Name})
	}
	roll, rows, lines := lobby.NewRoll(named), []peerJSON{}, []string{}
	for _, p := range players {
		row := peerJSON{p.Name, roll.Tag(p.ID), p.Addr.String(), p.ID, p.Status(), p.Bot, nil}
		line := []string{c.t.Player(row.Name) + " " + row.Tag, row.Address}
		switch {
		case c.all && p.Bot:
			line = append(line, c.t.Status(row.Status)+", "+c.t.T("room.bot"))
		case c.all && p.Features == lobby.Features{}:
			line = append(line, c.t.Status(row.Status)+", "+c.t.T("room.old_version"))
		case c.all:
			line = append(line, c.t.Status(row.Status))
		}
		if p.Offer != nil {
			row.Terms, line = &p.Offer.Terms, append(line, strings.Join(c.t.Terms(p.Offer.Terms), ", "))
		}
		rows, lines = append(rows, row), append(lines, strings.Join(line, "\t"))
	}
	switch {
	case c.json:
		return printJSON(c, rows)
	case len(lines) == 0:
		c.tell(c.t.T(nobody))
		return nil
	}
	return c.print(strings.Join(lines, "\n"))
}

// lookOn runs a command as a player who cannot be challenged.
func (c *call) lookOn(look func(*play.Arena) error) error {
	c.role = play.AsOnlooker
	launch, err := c.launch()
	if err != nil {
		return err
	}
	return errors.Join(look(launch.Arena), land(launch))
}

// watchedJSON is a bare receipt with more fields, so that verify reads it.
type watchedJSON struct {
	ID        duel.Hash     `json:"id"`
	Host      watchedPlayer `json:"host"`
	Guest     watchedPlayer `json:"guest"`
	Winner    peer.ID       `json:"winner,omitempty"`
	Reason    board.Reason  `json:"reason"`
	Confirmed bool          `json:"confirmed"`
	duel.Receipt
}

type watchedPlayer struct {
	ID      peer.ID     `json:"id"`
	Name    lobby.Name  `json:"name"`
	Secret  board.Code  `json:"secret,omitempty"` // their own
	Guesses []board.Row `json:"guesses"`
}

func (c *call) watch(ctx context.Context) error {
	var who lobby.Query
	if len(c.args) > 0 {
		who = lobby.Query(c.args[0])
	}
	return c.lookOn(func(arena *play.Arena) error {
		if _, err := c.connect(ctx, arena); err != nil {
			return err
		}
		c.tell(c.t.T("cli.watching"))
		c.awaiting(who)
		reporter := play.Reporter{Ended: c.reportWatched, Refused: func(p lobby.Peer) {
			c.tell(c.t.T("cli.watch_refused", text.With{"Name": c.t.Player(p.Name)}))
		}}
		if !c.json { // which has one line for each duel
			reporter.Settled = c.reportWatched
		}
		return arena.Follow(ctx, who, c.games, reporter)
	})
}

func (c *call) reportWatched(w play.Watched) error {
	if !c.json {
		roll := lobby.NewRoll([]lobby.Named{{ID: w.Pact.Host, Name: w.Names[match.Host]}, {ID: w.Pact.Guest, Name: w.Names[match.Guest]}})
		for _, side := range match.Sides {
			w.Names[side] = c.t.Among(func() lobby.Roll { return roll }).Known(w.Pact.Player(side), w.Names[side])
		}
		count := func(side match.Side) string { return c.t.Number(len(w.Match.Players[side].Rows)) }
		counts := c.t.T("cli.guess_counts", text.With{"Mine": count(match.Host), "Theirs": count(match.Guest)})
		return c.print(explain.Pair(c.t, w.Names) + ". " + explain.Watched(c.t, w) + " " + counts)
	}
	player := func(side match.Side) watchedPlayer {
		return watchedPlayer{w.Pact.Player(side), w.Names[side], w.Secrets[side], append([]board.Row{}, w.Match.Players[side].Rows...)}
	}
	line := watchedJSON{ID: w.ID, Host: player(match.Host), Guest: player(match.Guest), Reason: w.Result.Reason, Confirmed: w.Sure(), Receipt: w.Receipt}
	if !w.Result.Void {
		line.Winner = w.Pact.Player(w.Result.Loser.Other())
	}
	return printJSON(c, line)
}

type rungJSON struct {
	ID          peer.ID    `json:"id"`
	Name        lobby.Name `json:"name"`
	Rating      int        `json:"rating"`
	Duels       int        `json:"duels"`
	Wins        int        `json:"wins"`
	Provisional bool       `json:"provisional"`
}

func (c *call) ladder(ctx context.Context) error {
	return c.lookOn(func(arena *play.Arena) error {
		if c.wait > 0 {
			if _, err := c.connect(ctx, arena); err != nil {
				return err
			}
			wait, cancel := context.WithTimeout(ctx, c.wait)
			defer cancel()
			<-wait.Done()
		}
		arena.Close() // it files the cards that are still on their way to the disk
		rungs, err := arena.Ladder()
		if err != nil {
			return err
		}
		return c.printLadder(rungs)
	})
}

func (c *call) printLadder(rungs []play.Rung) error {
	rows, lines := []rungJSON{}, []string{}
	for i, r := range rungs {
		rows = append(rows, rungJSON{r.Player, r.Name, r.Rating, r.Duels, r.Wins, r.Provisional})
		lines = append(lines, fmt.Sprintf("%2d. %-5s %s %s\t%s", i+1, explain.Rating(r.Rung), c.t.Player(r.Name), r.Tag, explain.Record(c.t, r)))
	}
	switch {
	case c.json:
		return printJSON(c, rows)
	case len(lines) == 0:
		c.tell(c.t.T("ladder.empty"))
		return nil
	}
	return c.print(strings.Join(lines, "\n"))
}
