package explain

import (
	"errors"
	"slices"
	"time"

	"bullpen/app/inviting"
	"bullpen/app/text"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// GuestDue is how long an invitation waits before its host is told what may be keeping the guest out.
const GuestDue = 2 * time.Minute

var reachabilities = map[wan.Reachability]text.ID{
	wan.ByRouter:   "reachability.router",
	wan.ByOwnAddr:  "reachability.own",
	wan.ByForward:  "reachability.forward",
	wan.ByRelay:    "reachability.relay",
	wan.ByIPv6:     "reachability.ipv6",
	wan.SharedAddr: "reachability.shared",
	wan.OnlyNearby: "reachability.nearby",
	wan.Offline:    "reachability.offline",
}

// Reachability says whether the guest of my invitation will probably get in, and why.
func Reachability(t *text.Catalog, l inviting.Invitation) (verdict, reason string) {
	id := text.ID("reachability.unlikely")
	if l.Reachability.Likely() {
		id = "reachability.likely"
	} else if l.Reachability == wan.ByIPv6 {
		id = "reachability.maybe"
	}
	reason = t.T(reachabilities[l.Reachability])
	if l.RelayDown {
		reason += " " + t.T("reachability.relay_down")
	}
	return t.T(id), reason
}

// NoGuest says what keeps a guest out, as far as a host can tell: a call that does not get in leaves no trace.
func NoGuest(t *text.Catalog, l inviting.Invitation) string {
	id := text.ID("invite.no_guest_closed")
	switch l.Reachability {
	case wan.ByRelay:
		id = "invite.no_guest_relay"
	case wan.ByForward:
		id = "invite.no_guest_forward"
	case wan.ByRouter, wan.ByOwnAddr, wan.ByIPv6:
		id = "invite.no_guest_firewall"
	}
	return t.T("invite.no_guest") + " " + t.T(id)
}

// KeptOut reports whether a guest's error is one that the Remedies may mend.
func KeptOut(err error) bool {
	mendable := []error{wan.ErrNoRelay, wan.ErrClosedHome, wan.ErrOnlyIPv6, wan.ErrSilent}
	return slices.ContainsFunc(mendable, func(kind error) bool { return errors.Is(err, kind) })
}

// Remedies lists what two friends can try who cannot reach each other.
func Remedies(t *text.Catalog) []string {
	return []string{t.T("invite.try_swap"), t.T("invite.try_relay"), t.T("invite.try_vpn"), t.T("invite.try_port")}
}

var ways = map[mesh.Way]text.ID{mesh.Direct: "invite.direct", mesh.Relayed: "invite.relayed"}

// Way says how a duel by invitation runs.
func Way(t *text.Catalog, way mesh.Way) string {
	return t.T(ways[way])
}
