package lobby

import (
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

var appointed = duel.Pact{
	Terms: match.Standard, Host: "h", Guest: "g", Nonce: duel.Hash{9}, Rematch: duel.Rematch{Of: duel.Hash{8}, Starter: match.Guest},
}

func TestAnAppointmentBeginsOnceWhoeverLearnsOfItFirst(t *testing.T) {
	for _, order := range [][][]peer.ID{{{"h"}, {"g"}}, {{"g"}, {"h"}}, {{"h", "g"}}} {
		h := newHall("h", "g")
		h.rooms["h"].Block("g", true)
		for _, together := range order {
			if len(h.starts) > 0 {
				t.Fatalf("%v: one side's word began a duel", order)
			}
			for _, id := range together {
				h.rooms[id].Engage(true)
				h.rooms[id].Appoint(appointed, "")
			}
			h.settle()
		}
		for _, room := range h.rooms {
			room.Finish(match.Guest)
			_ = room.Leave()
			room.Appoint(duel.Pact{}, "")
			room.Appoint(appointed, "")
		}
		h.settle()
		if host, guest := h.starts["h"], h.starts["g"]; len(host) != 1 || len(guest) != 1 || host[0] != guest[0] || host[0].Rematch != appointed.Rematch {
			t.Errorf("%v: %+v", order, h.starts)
		}
	}
}

func TestAnAppointmentIsWithOnePeerAndOutlastsALostAdmit(t *testing.T) {
	h := newHall("h", "g", "x")
	host, guest := h.rooms["h"], h.rooms["g"]
	host.Appoint(appointed, "")
	guest.Appoint(appointed, "")
	_ = host.Receive("x", Message{Meet: &appointed.Nonce})
	other := appointed
	other.Rematch.Starter = match.Host
	_ = guest.Receive("h", Message{Admit: &other})
	if host.Collect().Start != nil || guest.Collect().Start != nil {
		t.Fatal("another duel has begun")
	}
	_ = host.Receive("g", Message{Meet: &appointed.Nonce})
	start := host.Collect().Start // its Admit is lost
	guest.Connected("h", Origin{})
	h.settle()
	if len(h.starts["g"]) != 1 || h.starts["g"][0] != start.Pact {
		t.Errorf("got %+v", h.starts)
	}
}

func TestAMatchIsAgreedOnlyAsOneAndAnOlderGuestPlaysItDuelByDuel(t *testing.T) {
	h := newHall("h", "g")
	host, guest := h.rooms["h"], h.rooms["g"]
	for _, room := range h.rooms {
		room.Introduce(FeaturesOf(Challenges), Traits{})
	}
	_ = host.Host(match.Standard, match.LeadByTwo, AtOnce)
	h.settle()
	_ = guest.Challenge("h", match.Standard, match.Single)
	h.settle()
	if len(h.starts) > 0 || len(host.Requests()) != 1 {
		t.Fatalf("a single duel has taken up the offer of a match: %+v", h.starts)
	}
	asOfOld := Offer{ID: host.Offer().ID, Terms: match.Standard}
	_ = host.Receive("g", Message{Accept: &Accept{Offer: asOfOld, Nonce: duel.Hash{5}}})
	if start := host.Collect().Start; start == nil || start.Length != match.LeadByTwo {
		t.Errorf("got %+v", start)
	}
}
