package lobby

import (
	"testing"

	"bullpen/board/match"
)

func TestABlockedPlayerLearnsOfMyDuelFromNeitherOfUs(t *testing.T) {
	for name, start := range map[string]func(h *hall, me, rival *Room){
		"I host": func(h *hall, me, rival *Room) {
			h.do(t, me.Host(blitz, match.Single, AtOnce))
			h.do(t, rival.Join("me", *me.Offer()))
		},
		"I join": func(h *hall, me, rival *Room) {
			h.do(t, rival.Host(blitz, match.Single, AtOnce))
			h.do(t, me.Join("rival", *rival.Offer()))
		},
		"I challenge": func(h *hall, me, rival *Room) {
			h.do(t, me.Challenge("rival", blitz, match.Single))
			h.do(t, rival.Admit(rival.Requests()[0]))
		},
	} {
		for _, veils := range []bool{true, false} {
			h := office("me", "rival", "pest", "friend")
			me, rival := h.rooms["me"], h.rooms["rival"]
			if !veils {
				rival.Introduce(FeaturesOf(Challenges, Watching), Traits{}) // as version 1.1 is
			}
			me.Block("pest", true)
			me.Introduce(current, Traits{Daily: Daily{Day: 1, Guesses: 5}})
			h.settle()
			start(h, me, rival)
			// A new link must not open a gap.
			me.Gone("rival")
			rival.Gone("me")
			me.Connected("rival", Origin{})
			rival.Connected("me", Origin{})
			h.settle()
			pests, _ := h.rooms["pest"].Peer("me")
			friends, _ := h.rooms["friend"].Peer("me")
			if h.paired["pest"] || pests.Daily != (Daily{}) || !pests.Playing || friends.Daily.Guesses != 5 {
				t.Errorf("%s: the blocked player knows %+v", name, pests)
			}
			if (friends.Pairing.With == "rival") != veils || tableOf(rival).Watchable != veils || rival.Hides("pest") != veils || rival.Hides("friend") {
				t.Errorf("%s, veils %t: a friend knows %+v", name, veils, friends)
			}
			me.Block("pest", false)
			h.settle()
			if seen, _ := h.rooms["pest"].Peer("rival"); seen.Pairing.With != "me" {
				t.Errorf("%s: once unblocked, it knows %+v", name, seen)
			}
		}
	}
}

func TestABlockInMidDuelTakesThePairingBackAndTellsNoBystander(t *testing.T) {
	h := office("me", "rival", "pest", "friend")
	me := h.rooms["me"]
	h.do(t, me.Host(blitz, match.Single, AtOnce))
	h.do(t, h.rooms["rival"].Join("me", *me.Offer()))
	me.Block("pest", true)
	h.settle()
	for _, p := range h.rooms["pest"].Peers() {
		if p.Pairing != (Pairing{}) {
			t.Errorf("it still knows %+v", p)
		}
	}
	if seen, _ := h.rooms["friend"].Peer("me"); seen.veil != "" || seen.Private {
		t.Errorf("a bystander knows %+v", seen)
	}
}

func TestADuelByInvitationStaysPrivateOnOneNetwork(t *testing.T) {
	h := office("host", "guest", "colleague")
	host, guest := h.rooms["host"], h.rooms["guest"]
	host.Connected("guest", Origin{Outside: true})
	guest.Connected("host", Origin{Outside: true})
	host.Expect("guest", blitz)
	h.settle()
	h.do(t, guest.Challenge("host", blitz, match.Single))
	host.Connected("guest", Origin{})
	guest.Connected("host", Origin{})
	h.settle()
	for _, room := range []*Room{host, guest} {
		room.Finish(match.Host)
		room.Wish(Wants)
	}
	h.settle()
	if len(h.starts["guest"]) != 2 || h.paired["colleague"] || tableOf(host).Watchable || !tableOf(host).Invited || !tableOf(guest).Invited {
		t.Errorf("the duels are %+v", h.starts)
	}
}

func TestASecondKeyAtABlockedPlayersComputerLearnsNoMore(t *testing.T) {
	h := office("me", "rival", "pest", "command", "friend")
	me, rival := h.rooms["me"], h.rooms["rival"]
	for _, r := range []*Room{me, rival} {
		r.Connected("pest", Origin{Machine: "theirs"})
		r.Connected("command", Origin{Machine: "theirs"})
		r.Connected("friend", Origin{Machine: "another"})
	}
	me.Block("pest", true)
	me.Introduce(current, Traits{Daily: Daily{Day: 1, Guesses: 5}})
	h.do(t, me.Host(blitz, match.Single, AtOnce))
	h.do(t, rival.Join("me", *me.Offer()))
	seen, _ := h.rooms["command"].Peer("me")
	if h.paired["command"] || seen.Daily != (Daily{}) || !me.Shuns("command") || !rival.Hides("command") || !h.paired["friend"] {
		t.Errorf("it knows %+v", seen)
	}
	me.Block("pest", false)
	h.settle()
	if seen, _ := h.rooms["command"].Peer("me"); seen.Pairing.With != "rival" || seen.Daily.Guesses != 5 {
		t.Errorf("once that is undone, it knows %+v", seen)
	}
}
