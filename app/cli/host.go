package cli

import (
	"context"
	"slices"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/wan"
)

type hostOptions struct {
	terms termsOptions
	rival lobby.Query
	port  uint16
	bot   botOptions

	invite    bool
	relay     wan.RelayName
	forwarded string
	mailbox   mailbox.Server
}

func hostCommand(con *console, launcher *launcher, windows windowOpener) command {
	o := &hostOptions{terms: standardTerms()}
	run := func(ctx context.Context, _ []string) error {
		e, err := o.errand(con)
		if err != nil {
			return err
		}
		return o.bot.send(ctx, con, launcher, windows, e)
	}
	return command{
		name:    "host",
		summary: "command.host",
		flags:   slices.Concat(o.terms.flags(), o.flags(), o.bot.flags()),
		examples: []string{
			"bullpen host --digits 5 --clock 3m",
			"bullpen host --bot expert --think 2s --games 1",
			"bullpen host --invite",
			"bullpen host --invite --mailbox ntfy.sh",
		},
		run: run,
	}
}

func (o *hostOptions) flags() []flag {
	rival := value{wants: "cli.wants_name", placeholder: "usage.player"}
	rival.set = func(s string) bool {
		o.rival = lobby.Query(s)
		return lobby.CleanName(s) != ""
	}
	relay := value{wants: "cli.wants_relay", placeholder: "usage.relay"}
	relay.set = func(s string) bool {
		name, err := wan.ParseRelay(s)
		o.relay = name
		return err == nil
	}
	return []flag{
		{name: "for", about: "flag.for", value: rival},
		{name: "invite", about: "flag.invite", value: onOff(&o.invite)},
		{name: "relay", about: "flag.relay", value: relay},
		{name: "mailbox", about: "flag.mailbox", value: mailboxValue(&o.mailbox)},
		{name: "address", about: "flag.forwarded", value: anyText(&o.forwarded, "usage.endpoint", "cli.wants_host")},
		{name: "port", about: "flag.port", value: portValue(&o.port)},
	}
}

func mailboxValue(server *mailbox.Server) value {
	return value{wants: "cli.wants_mailbox", placeholder: "usage.url", set: func(s string) bool {
		named, err := mailbox.ParseServer(s)
		*server = named
		return err == nil
	}}
}

// errand checks the options, and returns what they ask for.
func (o *hostOptions) errand(con *console) (errand, error) {
	t := con.texts()
	terms, err := o.terms.checked(t)
	if err != nil {
		return errand{}, err
	}
	switch {
	case o.invite:
		return o.invitation(con, terms)
	case o.relay != wan.RelayName{}:
		return errand{}, misuse(t.T("cli.needs_invite", text.With{"Flag": "--relay"}))
	case o.forwarded != "":
		return errand{}, misuse(t.T("cli.needs_invite", text.With{"Flag": "--address"}))
	case o.mailbox != "":
		return errand{}, misuse(t.T("cli.needs_invite", text.With{"Flag": "--mailbox"}))
	case o.rival != "":
		return errand{plan: plan{port: o.port, meet: byChallenge(o.rival, terms)}, rival: o.rival}, nil
	}
	return errand{plan: plan{port: o.port, meet: byOffer(terms)}}, nil
}

// invitation returns the errand of --invite. Its --port is the invitation's, and the local network takes its usual one.
func (o *hostOptions) invitation(con *console, terms match.Terms) (errand, error) {
	if o.rival != "" {
		return errand{}, strayFlag(con.texts(), "for")
	}
	access := inviting.Access{Relay: o.relay, Mailbox: o.mailbox, Port: o.port}
	if o.forwarded != "" {
		endpoint, err := wan.ParseEndpoint(o.forwarded)
		if err != nil {
			return errand{}, badValue(con.texts(), "address", o.forwarded, "cli.wants_endpoint")
		}
		access.Forwarded = endpoint
	}
	made := func(invitation inviting.Invitation) error { return printInvitation(con, invitation) }
	invite := play.Invite{Terms: terms, Access: access, Made: made}
	return errand{plan: plan{invite: &invite, meet: byInviting(con, invite)}, byInvitation: true}, nil
}

type invitationJSON struct {
	Invitation string `json:"invitation"`
	Reachable  bool   `json:"reachable"` // probably
}

func printInvitation(con *console, made inviting.Invitation) error {
	verdict, reason := explain.Reachability(con.texts(), made)
	con.tell(verdict + ". " + reason)
	if made.Mailbox == "" && !made.Reachability.Likely() && made.Reachability != wan.Offline {
		con.tell(mailboxOffer(con.texts()))
	}
	if made.Reachability == wan.ByMailbox && made.Mail.Left().Scarce() {
		con.tell(explain.Allowance(con.texts(), made.Mail))
	}
	link := made.Link()
	return printEither(con, invitationJSON{Invitation: link, Reachable: made.Reachability.Likely()}, link)
}

// mailboxOffer says how to have the public mailbox carry a duel, and on what terms.
func mailboxOffer(t *text.Catalog) string {
	how := t.T("cli.try_mailbox", text.With{"Server": mailbox.Public.Name(), "Link": mailbox.PublicTerms})
	return explain.WhoSees(t, mailbox.Public) + " " + how
}
