package explain

import (
	"errors"
	"slices"
	"strings"
	"time"

	"bullpen/app/inviting"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// GuestDue is how long an invitation waits before its host is told what may be keeping the guest out.
const GuestDue = 2 * time.Minute

var reachabilities = map[wan.Reachability]text.ID{
	wan.ByRouter:    "reachability.router",
	wan.ByOwnAddr:   "reachability.own",
	wan.ByForward:   "reachability.forward",
	wan.ByRelay:     "reachability.relay",
	wan.ByMailbox:   "reachability.mailbox",
	wan.NearMailbox: "reachability.near_mailbox",
	wan.ByIPv6:      "reachability.ipv6",
	wan.SharedAddr:  "reachability.shared",
	wan.OnlyNearby:  "reachability.nearby",
	wan.Offline:     "reachability.offline",
}

// Reachability says whether the guest of my invitation will probably get in, and why.
func Reachability(t *text.Catalog, l inviting.Invitation) (verdict, reason string) {
	id := text.ID("reachability.unlikely")
	if l.Reachability.Likely() {
		id = "reachability.likely"
	} else if l.Reachability == wan.ByIPv6 {
		id = "reachability.maybe"
	}
	reason = t.T(reachabilities[l.Reachability], text.With{"Server": l.Mailbox.Name()})
	switch online := l.Reachability != wan.Offline; {
	case online && !l.Reachability.Likely() && l.Mail.Trouble != nil:
		reason = Error(t, l.Mail.Trouble)
		if NextStep(l.Mail.Trouble) == TryAgain {
			reason = t.T("reachability.mail_down", text.With{"Server": string(l.Mailbox)})
		}
		if l.Mailbox != mailbox.Public && NextStep(l.Mail.Trouble) != SendANumber {
			reason += " " + t.T("mailbox.check_name", text.With{"Server": mailbox.Public.Name()})
		}
	case online && l.RelayDown:
		reason += " " + t.T("reachability.relay_down")
	}
	return t.T(id), reason
}

// NoGuest says what keeps a guest out, as far as a host can tell: a call that does not get in leaves no trace.
// It is empty if the mailbox works, since that lets anyone in.
func NoGuest(t *text.Catalog, l inviting.Invitation) string {
	id := text.ID("invite.no_guest_firewall")
	switch {
	case l.Mail.Works(), !l.Reachability.Likely():
		return ""
	case l.Reachability == wan.ByRelay:
		id = "invite.no_guest_relay"
	case l.Reachability == wan.ByForward:
		id = "invite.no_guest_forward"
	}
	return t.T("invite.no_guest") + " " + t.T(id)
}

// WhoSees says in two sentences what a mailbox's owner learns.
func WhoSees(t *text.Catalog, server mailbox.Server) string {
	return t.T("mailbox.who_sees", text.With{"Server": server.Name()})
}

// Allowance warns that the mailbox may not last a duel, or says that it is used up. It is empty while there is enough.
func Allowance(t *text.Catalog, s mailbox.Status) string {
	switch left := s.Left(); {
	case left.Spent():
		return t.T("mailbox.spent")
	case left.Scarce():
		return t.N("mailbox.scarce", int(left))
	}
	return ""
}

// A Step is the one thing to do after an invitation has not led to a duel.
type Step int

// The steps.
const (
	TryAgain Step = iota
	InviteBack
	AskForAnother
	SendANumber // which needs no link between the two
	GiveUp
)

var steps = map[Step][]error{
	InviteBack:    {wan.ErrNoRelay, wan.ErrClosedHome, wan.ErrOnlyIPv6, wan.ErrSilent, mailbox.ErrRefused},
	AskForAnother: {wan.ErrDamaged, wan.ErrTaken, wan.ErrLapsed, wan.ErrImpostor},
	GiveUp:        {wan.ErrOwn},
	SendANumber:   {mailbox.ErrSpent},
}

// NextStep returns that for a guest's error.
func NextStep(err error) Step {
	for step, kinds := range steps {
		if slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
			return step
		}
	}
	return TryAgain
}

var ways = map[mesh.Way]text.ID{
	mesh.Direct:  "invite.direct",
	mesh.Relayed: "invite.relayed",
	mesh.Mailed:  "invite.mailed",
}

// Way says how a duel by invitation runs.
func Way(t *text.Catalog, way mesh.Way) string { return t.T(ways[way]) }

// LinkMessage returns a link as it is sent. Its lead says how to paste it, since most chats do not make our
// links ones to click.
func LinkMessage(t *text.Catalog, lead text.ID, link string) string {
	return t.T(lead) + " " + t.T("friend.needs") + "\n" + link
}

// ReplyMessage returns a number of mine, and how I did with the friend's.
func ReplyMessage(t *text.Catalog, link string, theirs store.Game, contrast bool) string {
	result := t.T("friend.beat_me")
	if theirs.Result == board.Win {
		result = t.N("friend.cracked_yours", len(theirs.Guesses))
	}
	lines := []string{LinkMessage(t, "friend.message", link), "", result}
	return strings.Join(append(lines, picture(theirs.Guesses, contrast)...), "\n")
}
