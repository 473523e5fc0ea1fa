package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

type invitationJSON struct {
	Invitation string `json:"invitation"`
	Reachable  bool   `json:"reachable"` // probably
}

// invite is host --invite.
func (c *call) invite(ctx context.Context) (err error) {
	if c.rival != "" {
		return c.misuse("cli.stray_flag", text.With{"Flag": "--for"})
	}
	// The port is the invitation's, and the local network takes its usual one.
	c.invitation = &play.Invite{Terms: c.terms, Access: play.Access{Relay: c.relay, Port: c.port}, Made: c.printInvitation}
	c.port, c.abroad = 0, true
	if c.publicAddress != "" {
		c.invitation.Access.Forwarded, err = wan.ParseEndpoint(c.publicAddress)
		if err != nil {
			return c.misuse("cli.bad_value", text.With{"Flag": "--address", "Value": c.publicAddress, "Wants": c.t.T("cli.wants_endpoint")})
		}
	}
	return c.duel(ctx, c.awaitGuest)
}

func (c *call) printInvitation(l play.Line) error {
	verdict, reason := explain.Reachability(c.t, l)
	c.tell(verdict + ". " + reason)
	if !l.Reachability.Likely() {
		c.tell(c.remedies())
	}
	link := l.Invitation.Link()
	return printEither(c, invitationJSON{link, l.Reachability.Likely()}, link)
}

func (c *call) remedies() string {
	return strings.Join(slices.Insert(explain.Remedies(c.t), 0, c.t.T("invite.try")+":"), "\n- ")
}

// awaitGuest is how a bot hosts by invitation.
func (c *call) awaitGuest(ctx context.Context, arena *play.Arena) error {
	l, err := arena.Invite(ctx, c.terms, c.invitation.Access)
	if err == nil {
		err = c.printInvitation(l)
	}
	if err != nil {
		return err
	}
	soon, cancel := context.WithTimeout(ctx, explain.GuestDue)
	defer cancel()
	if err := arena.AwaitGuest(soon); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	c.tell(explain.NoGuest(c.t, *arena.Snapshot().Line) + "\n" + c.remedies())
	return arena.AwaitGuest(ctx)
}

// accept is join with an invitation. In the window the player sees it first, as after a click.
func (c *call) accept(ctx context.Context, inv wan.Invitation) error {
	if c.racing {
		return c.misuse("cli.stray_flag", text.With{"Flag": "--race"})
	}
	c.abroad = true
	if c.bot == "" {
		c.request = inv.Link()
		return c.duel(ctx, nil)
	}
	return c.duel(ctx, func(ctx context.Context, arena *play.Arena) error {
		c.tell(c.t.T("invite.from", text.With{"Name": c.t.Player(inv.Name)}) + ": " + strings.Join(c.t.Offer(inv.Terms), ", "))
		err := arena.Accept(ctx, inv)
		if explain.KeptOut(err) {
			return complaint{explain.Error(c.t, err) + "\n" + c.remedies(), exitFailure}
		}
		return err
	})
}

// printResumed gives the first line of a host that has come back to its duel, and so makes no invitation.
func (c *call) printResumed(ctx context.Context, arena *play.Arena) error {
	if s := arena.Snapshot(); c.invitation == nil || !s.Dueling() || s.Line == nil || !s.Line.Hosting {
		return nil
	}
	s, err := arena.Await(ctx, func(s play.Snapshot) bool { return s.Line.Reachability != 0 || s.Line.Closed })
	if err != nil || s.Line.Closed {
		return err
	}
	return c.printInvitation(*s.Line)
}

// tellWays says how a bot's duel by invitation runs, whenever that changes.
func (c *call) tellWays(ctx context.Context, arena *play.Arena) {
	for told := mesh.Way(""); ; {
		s, err := arena.Await(ctx, func(s play.Snapshot) bool {
			return s.Table != nil && s.Table.Present && s.Table.Record.Route.Way != told
		})
		if err != nil {
			return
		}
		told = s.Table.Record.Route.Way
		if told != "" {
			c.tell(explain.Way(c.t, told) + ".")
		}
	}
}
