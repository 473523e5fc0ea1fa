package lobby

import (
	"testing"

	"bullpen/board/match"
)

// abroad is an office of "host" and "colleague", and "guest", who is linked to the host by an invitation.
func abroad() (h *hall, host, guest *Room) {
	h = office("host", "colleague", "guest")
	host, guest = h.rooms["host"], h.rooms["guest"]
	guest.Gone("colleague")
	h.rooms["colleague"].Gone("guest")
	host.Connected("guest", Origin{Outside: true})
	guest.Connected("host", Origin{Outside: true})
	host.Expect("guest", blitz)
	h.settle()
	return h, host, guest
}

func TestAGuestFromOutsideAndTheRoomLearnNothingOfEachOther(t *testing.T) {
	h, host, guest := abroad()
	want := Hello{Name: "host", Features: FeaturesOf(Challenges, Phrases), Traits: Traits{Private: true, Unrated: true}}
	host.Introduce(current, Traits{Daily: Daily{Day: 3, Guesses: 5}})
	_ = host.Host(match.Standard, match.Single, AtOnce)
	for _, letter := range host.Collect().Send {
		if letter.To == "guest" {
			t.Errorf("the guest is sent %+v", letter.Hello)
		}
	}
	host.Connected("guest", Origin{Outside: true})
	if got := host.Collect().Send[0].Hello; *got != want {
		t.Errorf("the guest is greeted with %+v", got)
	}

	// Even a guest that claims everything gets no part in the room, nor its offer.
	h.do(t, host.Receive("guest", Message{Hello: &Hello{Name: "guest", Features: current, Offer: &Offer{Terms: blitz}}}),
		host.Receive("guest", Message{Accept: &Accept{Offer: *host.Offer()}}))
	if p, _ := host.Peer("guest"); len(h.starts) > 0 || p.Offer != nil || p.Features != want.Features || len(host.Peers()) != 1 {
		t.Fatalf("the guest is %+v, among %+v", p, host.Peers())
	}
	h.do(t, guest.Challenge("host", blitz, match.Single))
	h.dueling(t, "host", "guest", blitz)
	if seen, _ := h.rooms["colleague"].Peer("host"); !seen.Playing || seen.Pairing != (Pairing{}) || tableOf(host).Watchable {
		t.Errorf("the room sees %+v", seen)
	}
}

func TestOnlyTheInvitedChallengeIsHeardFromOutside(t *testing.T) {
	h, host, guest := abroad()
	h.do(t, guest.Challenge("host", match.Standard, match.Single))
	h.do(t, host.Challenge("guest", blitz, match.Single))
	if !declinedFor(h.refused["guest"], NotNow) || !declinedFor(h.refused["host"], NotNow) || len(h.starts) > 0 {
		t.Errorf("%v, %v", h.refused, h.starts)
	}
}

func TestAHostWhoIsElsewhereIsAskedAboutItsGuest(t *testing.T) {
	h, host, guest := abroad()
	host.Touch(0)
	host.Face(true)
	h.pass(idleAfter)
	h.do(t, guest.Challenge("host", blitz, match.Single))
	if len(h.starts) > 0 || len(host.Requests()) != 1 {
		t.Fatalf("%+v, %+v", h.starts, host.Requests())
	}
	h.do(t, host.Admit(host.Requests()[0]))
	h.dueling(t, "host", "guest", blitz)
}
