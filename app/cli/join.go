package cli

import (
	"context"
	"errors"

	"bullpen/app/explain"
	"bullpen/net/lan"
	"bullpen/net/mailbox"
	"bullpen/net/wan"
)

type joinOptions struct {
	race    bool
	port    uint16
	mailbox mailbox.Server
	bot     botOptions
}

func joinCommand(con *console, launcher *launcher, windows windowOpener) command {
	o := &joinOptions{}
	flags := []flag{
		{name: "race", about: "flag.race", value: onOff(&o.race)},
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
	meet := byJoining(address)
	if o.race {
		meet = byEnteringRace(address)
	}
	return errand{plan: plan{port: o.port, meet: meet, race: o.race}, address: address}, nil
}

// acceptance returns the errand of an invitation. A bot accepts at once, and a person is shown it first.
func (o *joinOptions) acceptance(con *console, invitation wan.Invitation) (errand, error) {
	if o.race {
		return errand{}, strayFlag(con.texts(), "race")
	}
	e := errand{plan: plan{port: o.port}, byInvitation: true}
	if o.bot.wanted() {
		e.meet = byAccepting(con, invitation, o.mailbox)
	} else {
		e.request = invitation.Link()
	}
	return e, nil
}
