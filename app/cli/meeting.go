package cli

import (
	"context"
	"errors"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

// A meeting gets a player an opponent, or a place in a race.
type meeting func(context.Context, *play.Arena) error

func byOffer(terms match.Terms) meeting {
	return func(_ context.Context, arena *play.Arena) error { return arena.Host(terms) }
}

func byChallenge(rival lobby.Query, terms match.Terms) meeting {
	return func(ctx context.Context, arena *play.Arena) error { return arena.Summon(ctx, rival, terms) }
}

// byJoining accepts the offer at an address, or with none the first that is found.
func byJoining(address lan.Address) meeting {
	return func(ctx context.Context, arena *play.Arena) error { return arena.Pursue(ctx, address) }
}

// byEnteringRace enters the race at an address, or with none the first that is found.
func byEnteringRace(address lan.Address) meeting {
	return func(ctx context.Context, arena *play.Arena) error { return arena.PursueRace(ctx, address) }
}

// byInviting makes an invitation and waits for its guest. It says what to try if the guest is late.
func byInviting(con *console, invite play.Invite) meeting {
	return func(ctx context.Context, arena *play.Arena) error {
		made, err := arena.Invite(ctx, invite.Terms, invite.Access)
		if err != nil {
			return err
		}
		if err := invite.Made(made); err != nil {
			return err
		}
		untilDue, cancel := context.WithTimeout(ctx, explain.GuestDue)
		defer cancel()
		if err := arena.AwaitGuest(untilDue); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		t := con.texts()
		con.tell(explain.NoGuest(t, *arena.Snapshot().Line) + "\n" + remedies(t))
		return arena.AwaitGuest(ctx)
	}
}

// byAccepting says whose invitation it is, and accepts it.
func byAccepting(con *console, invitation wan.Invitation) meeting {
	return func(ctx context.Context, arena *play.Arena) error {
		t := con.texts()
		from := t.T("invite.from", text.With{"Name": t.Player(invitation.Name)})
		con.tell(from + ": " + strings.Join(t.Offer(invitation.Terms), ", "))
		err := arena.Accept(ctx, invitation)
		if explain.KeptOut(err) {
			return failure(explain.Error(t, err) + "\n" + remedies(t))
		}
		return err
	}
}
