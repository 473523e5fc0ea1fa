package cli

import (
	"context"
	"errors"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/net/lan"
	"bullpen/net/mailbox"
	"bullpen/net/wan"
)

type joinOptions struct {
	race, tournament bool
	port             uint16
	mailbox          mailbox.Server
	bot              botOptions
}

func joinCommand(con *console, launcher *launcher, windows windowOpener) command {
	o := &joinOptions{}
	flags := []flag{
		{name: "race", about: "flag.race", value: onOff(&o.race)},
		{name: "tournament", about: "flag.tournament", value: onOff(&o.tournament)},
		{name: "mailbox", about: "flag.join_mailbox", value: mailboxValue(&o.mailbox)},
		{name: "port", about: "flag.port", value: portValue(&o.port)},
	}
	run := func(ctx context.Context, args []string) error {
		e, err := o.errand(con, args)
		if err != nil {
			return err
		}
		return o.bot.send(ctx, con, launcher, windows, e)
	}
	return command{
		name:     "join",
		summary:  "command.join",
		details:  "command.join_details",
		operands: operands{usage: "usage.join", most: unlimited},
		flags:    append(flags, o.bot.flags()...),
		examples: []string{"bullpen join 192.168.1.20", "bullpen join --race --bot club"},
		run:      run,
	}
}

// errand reads the arguments as an invitation or an address, and returns what they ask for.
func (o *joinOptions) errand(con *console, args []string) (errand, error) {
	invitation, err := wan.FindInvitation(pasted(args))
	switch {
	case err == nil:
		return o.acceptance(con, invitation)
	case !errors.Is(err, wan.ErrNoInvitation):
		return errand{}, err
	case o.mailbox != "":
		return errand{}, strayFlag(con.texts(), "mailbox")
	case len(args) > 1:
		return errand{}, tooMany(con.texts(), args[1])
	}
	var address lan.Address
	if len(args) > 0 {
		address, err = lan.ParseAddress(args[0])
		if err != nil {
			return errand{}, misuse(explain.Error(con.texts(), err))
		}
	}
	p := plan{port: o.port, meet: byJoining(address)}
	switch {
	case o.race && o.tournament:
		return errand{}, strayFlag(con.texts(), "race")
	case o.race:
		p.meet, p.event = byEnteringRace(address), store.ModeRace
	case o.tournament:
		p.meet, p.event = byEnteringTournament(address), store.ModeTournament
	}
	return errand{plan: p, address: address}, nil
}

// acceptance returns the errand of an invitation. A bot accepts at once, and a person is shown it first.
func (o *joinOptions) acceptance(con *console, invitation wan.Invitation) (errand, error) {
	if o.race {
		return errand{}, strayFlag(con.texts(), "race")
	}
	if o.tournament {
		return errand{}, strayFlag(con.texts(), "tournament")
	}
	e := errand{plan: plan{port: o.port}, byInvitation: true}
	if o.bot.wanted() {
		e.meet = byAccepting(con, invitation, o.mailbox)
	} else {
		e.request = invitation.Link()
	}
	return e, nil
}
