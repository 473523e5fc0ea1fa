package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// usualWait is how long peers and ladder listen to the local network, unless --wait is given.
const usualWait = 2 * time.Second

type peersOptions struct {
	everyone bool
	wait     time.Duration
}

func peersCommand(con *console) command {
	o := &peersOptions{wait: usualWait}
	return command{
		name:    "peers",
		summary: "command.peers",
		flags: []flag{
			{name: "all", about: "flag.all", value: onOff(&o.everyone)},
			{name: "wait", about: "flag.peers_wait", value: durationValue(&o.wait)},
		},
		examples: []string{"bullpen peers --all --wait 5s"},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con) },
	}
}

type peerJSON struct {
	Name    lobby.Name   `json:"name"`
	Tag     string       `json:"tag"`
	Address string       `json:"address"`
	ID      peer.ID      `json:"id"`
	Status  lobby.Status `json:"status"`
	Bot     bool         `json:"bot"`
	*match.Terms
}

func (o *peersOptions) run(ctx context.Context, con *console) error {
	listening, cancel := context.WithTimeout(ctx, o.wait)
	defer cancel()
	players, status, err := meeting.Census(listening)
	if err != nil {
		return err
	}
	nobody := text.ID("cli.nobody")
	if !o.everyone {
		players, nobody = slices.DeleteFunc(players, func(p hub.Peer) bool { return p.Offer == nil }), "cli.no_offers"
	}
	warnIfOffline(con, status)
	for _, addr := range status.Outdated {
		con.say("lobby.outdated", text.With{"Address": addr.String()})
	}
	var named []lobby.Named
	for _, p := range players {
		named = append(named, lobby.Named{ID: p.ID, Name: p.Name})
	}
	roll := lobby.NewRoll(named)
	list, lines := []peerJSON{}, []string{}
	for _, p := range players {
		found := peerJSON{
			Name:    p.Name,
			Tag:     roll.Tag(p.ID),
			Address: p.Route.Addr.String(),
			ID:      p.ID,
			Status:  p.Status(),
			Bot:     p.Bot,
		}
		if p.Offer != nil {
			found.Terms = &p.Offer.Terms
		}
		list = append(list, found)
		lines = append(lines, o.describe(con.texts(), found))
	}
	return printList(con, list, lines, nobody)
}

// describe returns a player's line, with a tab between its columns.
func (o *peersOptions) describe(t *text.Catalog, p peerJSON) string {
	columns := []string{t.Player(p.Name) + " " + p.Tag, p.Address}
	if o.everyone {
		status := t.Status(p.Status)
		if p.Bot {
			status += ", " + t.T("room.bot")
		}
		columns = append(columns, status)
	}
	if p.Terms != nil {
		columns = append(columns, strings.Join(t.Terms(*p.Terms), ", "))
	}
	return strings.Join(columns, "\t")
}
