package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/meeting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/wan"
)

// An approach gets a player an opponent, or a place in a race.
type approach func(context.Context, *play.Player) error

func byOffer(terms match.Terms) approach {
	return func(_ context.Context, player *play.Player) error { return player.Hub.Host(terms, lobby.AtOnce) }
}

func byChallenge(rival lobby.Query, terms match.Terms) approach {
	return func(ctx context.Context, player *play.Player) error {
		played, err := player.Profile.Played()
		if err != nil {
			return err
		}
		return meeting.Summon(ctx, player.Hub, meeting.Summons{Who: rival, Terms: terms, Played: played})
	}
}

// byJoining accepts the offer at an address, or with none the first that is found.
func byJoining(address lan.Address) approach {
	return func(ctx context.Context, player *play.Player) error { return meeting.Pursue(ctx, player.Hub, address) }
}

// byEnteringRace enters the race at an address, or with none the first that is found.
func byEnteringRace(address lan.Address) approach {
	return func(ctx context.Context, player *play.Player) error {
		return meeting.PursueRace(ctx, player.Hub, player.Racing, address, duel.Hash{})
	}
}

// byEnteringTournament enters the tournament at an address, or with none the first that is found.
func byEnteringTournament(address lan.Address) approach {
	return func(ctx context.Context, player *play.Player) error {
		return meeting.PursueTournament(ctx, player.Hub, player.Entrant, address, duel.Hash{})
	}
}

// byInviting makes an invitation and waits for its guest. It says so if a slow router changes the link, and what
// to try if the guest is late.
func byInviting(con *console, invite play.Invite) approach {
	return func(ctx context.Context, player *play.Player) error {
		made, err := player.Inviting.Invite(ctx, invite.Terms, invite.Access)
		if err != nil {
			return err
		}
		if err := invite.Made(made); err != nil {
			return err
		}
		var following sync.WaitGroup
		defer following.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		following.Go(func() { tellNewLinks(ctx, con, player, made) })

		untilDue, cancel := context.WithTimeout(ctx, explain.GuestDue)
		defer cancel()
		if err := player.Inviting.AwaitGuest(untilDue); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		t, mine := con.texts(), *player.Snapshot().Invitation
		if why := explain.NoGuest(t, mine); why != "" && mine.Mailbox == "" {
			con.tell(why + "\n" + mailboxOffer(t))
		}
		return player.Inviting.AwaitGuest(ctx)
	}
}

func tellNewLinks(ctx context.Context, con *console, player *play.Player, told inviting.Invitation) {
	for {
		s, err := player.Await(ctx, func(s play.Snapshot) bool { return s.Invitation.Outdates(told) })
		if err != nil {
			return
		}
		told = *s.Invitation
		verdict, reason := explain.Reachability(con.texts(), told)
		con.tell(verdict + ". " + reason + " " + con.texts().T("invite.changed") + "\n" + told.Link())
	}
}

// byAccepting says whose invitation it is, and accepts it. Nobody is there to see the name of its mailbox, so
// that is left out unless the command or the settings have agreed to it.
func byAccepting(con *console, invitation wan.Invitation, agreed mailbox.Server) approach {
	return func(ctx context.Context, player *play.Player) error {
		t, accepted := con.texts(), invitation
		from := t.T("invite.from", text.With{"Name": t.Player(invitation.Name)})
		con.tell(from + ": " + strings.Join(t.Offer(invitation.Terms), ", "))
		if cmp.Or(agreed, player.Profile.Settings().Mailbox) != invitation.Mailbox {
			accepted.Mailbox = ""
		}
		err := player.Inviting.Accept(ctx, accepted, func(_ context.Context, now inviting.Invitation) error {
			con.tell(explain.Allowance(t, now.Mail))
			return nil
		})
		switch {
		case explain.NextStep(err) != explain.InviteBack:
			return err
		case accepted.Mailbox != invitation.Mailbox:
			how := t.T("cli.agree_mailbox", text.With{"Server": invitation.Mailbox.Name()})
			return failure(how + " " + explain.WhoSees(t, invitation.Mailbox))
		}
		return failure(explain.Error(t, err) + " " + t.T("cli.invite_back"))
	}
}
