package cli

import (
	"context"
	"errors"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/meeting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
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

// byInviting makes an invitation and waits for its guest. It says what to try if the guest is late.
func byInviting(con *console, invite play.Invite) approach {
	return func(ctx context.Context, player *play.Player) error {
		made, err := player.Inviting.Invite(ctx, invite.Terms, invite.Access)
		if err != nil {
			return err
		}
		if err := invite.Made(made); err != nil {
			return err
		}
		untilDue, cancel := context.WithTimeout(ctx, explain.GuestDue)
		defer cancel()
		if err := player.Inviting.AwaitGuest(untilDue); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		t := con.texts()
		con.tell(explain.NoGuest(t, *player.Snapshot().Invitation) + "\n" + remedies(t))
		return player.Inviting.AwaitGuest(ctx)
	}
}

// byAccepting says whose invitation it is, and accepts it.
func byAccepting(con *console, invitation wan.Invitation) approach {
	return func(ctx context.Context, player *play.Player) error {
		t := con.texts()
		from := t.T("invite.from", text.With{"Name": t.Player(invitation.Name)})
		con.tell(from + ": " + strings.Join(t.Offer(invitation.Terms), ", "))
		err := player.Inviting.Accept(ctx, invitation)
		if explain.KeptOut(err) {
			return failure(explain.Error(t, err) + "\n" + remedies(t))
		}
		return err
	}
}
