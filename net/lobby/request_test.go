package lobby

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"pgregory.net/rapid"

	"bullpen/board/match"
)

var (
	current = FeaturesOf(Challenges, Phrases, Watching, Cards, Veils)
	blitz   = match.Terms{Rules: match.Standard.Rules, Clock: 60, Grace: 60}
)

// office is a hall whose players have every feature, but for one named "plain", which has none.
func office(ids ...peer.ID) *hall {
	h := newHall(ids...)
	for id, room := range h.rooms {
		if id != "plain" {
			room.Introduce(current, Traits{})
			room.announce(everyone)
		}
	}
	h.settle()
	return h
}

func (h *hall) pass(span time.Duration) {
	for _, room := range h.rooms {
		room.Advance(room.now + span)
	}
	h.settle()
}

// do checks that some moves are allowed, and delivers all that they bring.
func (h *hall) do(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	h.settle()
}

// dueling checks that two players have started one and the same duel, and nobody any other.
func (h *hall) dueling(t *testing.T, a, b peer.ID, terms match.Terms) {
	t.Helper()
	if len(h.starts) != 2 || len(h.starts[a]) != 1 || !slices.Equal(h.starts[a], h.starts[b]) || h.starts[a][0].Terms != terms {
		t.Fatalf("starts: %+v", h.starts)
	}
	for id, room := range h.rooms {
		if len(room.requests) > 0 || room.Joining() != "" {
			t.Errorf("%s is left with %+v and %+v", id, room.requests, room.bid)
		}
	}
}

func tableOf(r *Room) Table {
	table, _ := r.Table()
	return table
}

func declinedFor(err error, reason Reason) bool {
	declined, ok := errors.AsType[*DeclinedError](err)
	return ok && declined.Reason == reason
}

func TestAChallengeIsAcceptedAndARivalOneIsToldSo(t *testing.T) {
	h := office("a", "b", "c")
	a, b, c := h.rooms["a"], h.rooms["b"], h.rooms["c"]
	h.do(t, a.Challenge("b", blitz, match.Single), c.Challenge("b", match.Standard, match.Single))
	if got := b.Requests(); len(got) != 2 || got[0].From != "a" || got[0].Terms != blitz || !got[0].Challenge || len(h.starts) > 0 {
		t.Fatalf("b is asked %+v", got)
	}
	h.do(t, b.Admit(b.Requests()[0]))
	h.dueling(t, "a", "b", blitz)
	if p, _ := c.Peer("a"); !declinedFor(h.refused["c"], Busy) || p.Status() != StatusPlaying || p.Pairing != (Pairing{"b", blitz}) {
		t.Errorf("c is told %v, and sees %+v", h.refused["c"], p)
	}
}

func TestAChallengeThatEndsStartsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(h *hall)
		told func(error) bool
	}{
		"declined":  {func(h *hall) { h.rooms["b"].Decline("a", TooFast) }, func(err error) bool { return declinedFor(err, TooFast) }},
		"blocked":   {func(h *hall) { h.rooms["b"].Block("a", true) }, func(err error) bool { return declinedFor(err, NotNow) }},
		"cancelled": {func(h *hall) { h.rooms["a"].Cancel() }, func(err error) bool { return err == nil }},
		"lapsed":    {func(h *hall) { h.pass(h.rooms["a"].Deadline()) }, func(err error) bool { return errors.Is(err, ErrLapsed) }},
	} {
		h := office("a", "b")
		h.do(t, h.rooms["a"].Challenge("b", blitz, match.Single))
		h.pass(0)
		seen := h.rooms["b"].Requests()[0]
		c.end(h)
		h.settle()
		if err := h.rooms["b"].Admit(seen); !errors.Is(err, ErrWithdrawn) || !c.told(h.refused["a"]) || h.rooms["a"].Joining() != "" {
			t.Errorf("%s: admitting gives %v, and the challenger is told %v", name, err, h.refused["a"])
		}
	}
}

func TestAChallengeOutlastsAShortLossOfItsLinkButNotALongOne(t *testing.T) {
	h := office("a", "b")
	a, b := h.rooms["a"], h.rooms["b"]
	h.do(t, a.Challenge("b", blitz, match.Single))
	a.Gone("b")
	b.Gone("a")
	a.Connected("b", Origin{})
	b.Connected("a", Origin{})
	h.settle()
	h.pass(2 * answerWait)
	if len(b.Requests()) != 1 {
		t.Fatal("the challenge is gone")
	}
	a.Gone("b")
	h.pass(answerWait)
	if !errors.Is(h.refused["a"], ErrNoAnswer) {
		t.Errorf("got %v", h.refused["a"])
	}
}

func TestAChallengeThatEndsWhileIAmAwayIsKeptUntilIHaveBeenBack(t *testing.T) {
	for idle, want := range map[time.Duration]int{0: 0, idleAfter: 1} {
		h := office("a", "b")
		a, b := h.rooms["a"], h.rooms["b"]
		b.Touch(0)
		h.pass(idle)
		h.do(t, a.Challenge("b", blitz, match.Single))
		a.Cancel()
		h.settle()
		h.pass(time.Hour)
		b.Touch(b.now)
		h.pass(missedFor - 1)
		shown := len(b.Missed())
		h.pass(1)
		if shown != want || len(b.requests) > 0 {
			t.Errorf("after %v idle, %d were missed, and %d stay", idle, shown, len(b.requests))
		}
	}
}

func TestIAcceptOnlyTheTermsThatISaw(t *testing.T) {
	h := office("a", "b")
	h.do(t, h.rooms["a"].Challenge("b", match.Standard, match.Single))
	seen := h.rooms["b"].Requests()[0]
	h.do(t, h.rooms["a"].Challenge("b", blitz, match.Single))
	if err := h.rooms["b"].Admit(seen); !errors.Is(err, ErrWithdrawn) {
		t.Errorf("got %v", err)
	}
}

func TestTwoChallengesThatCrossMakeOneDuel(t *testing.T) {
	h := office("a", "b")
	h.do(t, h.rooms["a"].Challenge("b", blitz, match.Single), h.rooms["b"].Challenge("a", blitz, match.Single))
	h.dueling(t, "a", "b", blitz)

	// On different terms, one stays, and its receiver is asked.
	h = office("a", "b")
	h.do(t, h.rooms["a"].Challenge("b", match.Standard, match.Single), h.rooms["b"].Challenge("a", blitz, match.Single))
	if len(h.starts) > 0 || len(h.rooms["a"].Requests()) != 1 || len(h.rooms["b"].requests) > 0 {
		t.Fatalf("starts %v, with %v and %v", h.starts, h.rooms["a"].requests, h.rooms["b"].requests)
	}
	h.do(t, h.rooms["a"].Admit(h.rooms["a"].Requests()[0]))
	h.dueling(t, "a", "b", blitz)
}

func TestAChallengeAnsweredByOneOnOtherTermsIsNoRefusal(t *testing.T) {
	for _, ids := range [][2]peer.ID{{"a", "b"}, {"b", "a"}} {
		h := office("a", "b")
		first, second := h.rooms[ids[0]], h.rooms[ids[1]]
		h.do(t, first.Challenge(ids[1], match.Standard, match.Single))
		h.do(t, second.Challenge(ids[0], blitz, match.Single))
		h.do(t, h.refused[ids[0]], first.Admit(first.Requests()[0]))
		h.dueling(t, "a", "b", blitz)
	}
}

func TestTwoHostsWhoJoinEachOtherAtOnceMakeOneDuel(t *testing.T) {
	h := office("a", "b")
	a, b := h.rooms["a"], h.rooms["b"]
	h.do(t, a.Host(blitz, match.Single, WhileAtDesk), b.Host(blitz, match.Single, WhileAtDesk))
	offerA, offerB := *a.Offer(), *b.Offer()
	h.do(t, a.Join("b", offerB), b.Join("a", offerA))
	h.dueling(t, "a", "b", blitz)
}

func TestAGuestIsAdmittedAtOnceOnlyAtTheDesk(t *testing.T) {
	for _, c := range []struct {
		asking, lobby bool
		idle          time.Duration
		atOnce        bool
	}{{true, true, idleAfter - 1, true}, {true, true, idleAfter, false}, {true, false, 0, false}, {false, false, time.Hour, true}} {
		h := office("h", "g")
		host, guest := h.rooms["h"], h.rooms["g"]
		host.Touch(0)
		host.Face(c.lobby)
		h.do(t, host.Host(blitz, match.Single, Admission(c.asking)))
		h.pass(c.idle)
		h.do(t, guest.Join("h", *host.Offer()))
		if !c.atOnce {
			h.pass(Patience - 1)
			if bid := guest.Bid(); len(h.starts) > 0 || !bid.Asked {
				t.Fatalf("%+v: starts %v, with the bid %+v", c, h.starts, bid)
			}
			h.do(t, host.Admit(host.Requests()[0]))
		}
		h.dueling(t, "h", "g", blitz)
	}
}

func TestAWaitingGuestLearnsThatTheOfferIsGone(t *testing.T) {
	h := office("h", "g")
	h.do(t, h.rooms["h"].Host(blitz, match.Single, WhileAtDesk))
	h.do(t, h.rooms["g"].Join("h", *h.rooms["h"].Offer()))
	h.do(t, h.rooms["h"].Host(match.Standard, match.Single, WhileAtDesk))
	if !errors.Is(h.refused["g"], ErrTaken) || len(h.rooms["h"].Requests()) > 0 {
		t.Errorf("the guest is told %v", h.refused["g"])
	}
}

func TestAPeerWithoutTheFeatureCannotBeChallenged(t *testing.T) {
	a := office("a", "plain").rooms["a"]
	if err := a.Challenge("plain", blitz, match.Single); !errors.Is(err, ErrUnavailable) || len(a.Collect().Send) > 0 {
		t.Errorf("a challenge gives %v, or something was sent", err)
	}
}

func TestAnEngagedPlayerIsListedAsPlayingAndComesToNoDuel(t *testing.T) {
	h := office("racer", "host", "early", "late")
	racer, host := h.rooms["racer"], h.rooms["host"]
	h.do(t, racer.Host(match.Standard, match.Single, WhileAtDesk), host.Host(blitz, match.Single, AtOnce), h.rooms["early"].Challenge("racer", blitz, match.Single))
	racer.Engage(true)
	h.do(t, h.rooms["late"].Challenge("racer", blitz, match.Single))
	if seen, _ := host.Peer("racer"); seen.Status() != StatusPlaying || seen.Pairing != (Pairing{}) {
		t.Errorf("it is seen as %+v", seen)
	}
	if !declinedFor(h.refused["early"], Busy) || !declinedFor(h.refused["late"], Busy) || len(racer.Requests()) > 0 {
		t.Errorf("the challengers are told %v", h.refused)
	}
	for _, err := range []error{racer.Host(blitz, match.Single, AtOnce), racer.Join("host", *host.Offer()), racer.Challenge("host", blitz, match.Single)} {
		if !errors.Is(err, ErrBusy) {
			t.Errorf("got %v", err)
		}
	}
	racer.Engage(false)
	h.do(t, racer.Join("host", *host.Offer()))
	h.dueling(t, "racer", "host", blitz)
}

func TestABlockHidesOffersBothWaysUntilItIsUndone(t *testing.T) {
	h := office("a", "b")
	a, b := h.rooms["a"], h.rooms["b"]
	h.do(t, a.Host(blitz, match.Single, AtOnce), b.Host(blitz, match.Single, AtOnce))
	offers := func() (count int) {
		for _, p := range append(a.Peers(), b.Peers()...) {
			if p.Offer != nil {
				count++
			}
		}
		return count
	}
	a.Block("b", true)
	h.settle()
	_ = a.Receive("b", Message{Accept: &Accept{Offer: *a.Offer()}})
	_ = a.Receive("b", Message{Challenge: &Challenge{Terms: blitz}})
	h.settle()
	if offers() != 0 || len(a.Requests()) > 0 || len(h.starts) > 0 {
		t.Errorf("%d offers, the requests %v and the starts %v", offers(), a.Requests(), h.starts)
	}
	a.Block("b", false)
	h.settle()
	if offers() != 2 {
		t.Errorf("%d offers are back", offers())
	}
}

func TestAPesteringChallengerIsDeclinedUnseen(t *testing.T) {
	h := office("a", "b")
	asked := func() bool {
		h.do(t, h.rooms["a"].Challenge("b", blitz, match.Single))
		return len(h.rooms["b"].Requests()) == 1
	}
	for i := range asksPerPatience + 2 {
		if asked() != (i < asksPerPatience) {
			t.Fatalf("challenge %d: %v", i+1, h.rooms["b"].Requests())
		}
	}
	h.pass(Patience)
	if !asked() || h.rooms["b"].Receive("a", Message{Challenge: &Challenge{}}) == nil {
		t.Error("the limit never lifts, or invalid terms are no offence")
	}
}

// ended returns two players of this version whose duel has just ended.
func ended(t *testing.T) (h *hall, a, b *Room) {
	t.Helper()
	h = office("a", "b", "c")
	a, b = h.rooms["a"], h.rooms["b"]
	h.do(t, a.Challenge("b", blitz, match.Single), b.Challenge("a", blitz, match.Single))
	a.Finish(match.Host)
	b.Finish(match.Host)
	return h, a, b
}

func TestARematchOfferIsWithdrawnByItsMakerOrByTheirAbsence(t *testing.T) {
	for name, withdraw := range map[string]func(*hall){
		"by hand": func(h *hall) { h.rooms["a"].Wish(Withdraws) }, "away": func(h *hall) { h.pass(idleAfter) },
		"a block": func(h *hall) { h.rooms["a"].Block("b", true); h.rooms["a"].Block("b", false) },
	} {
		h, a, b := ended(t)
		a.Touch(0)
		a.Wish(Wants)
		h.settle()
		withdraw(h)
		h.settle()
		seen := tableOf(b).Theirs
		b.Wish(Wants)
		h.settle()
		if mine, theirs := tableOf(a).Mine, tableOf(a).Theirs; seen != "" || mine != "" || theirs != Wants || len(h.starts["a"]) != 1 {
			t.Errorf("%s: %q, %q and %q after %d duels", name, seen, mine, theirs, len(h.starts["a"]))
		}
	}
}

func TestRematchesNeedNoHelloAndAnIdleTableBecomesFree(t *testing.T) {
	h, a, b := ended(t)
	a.Wish(Wants)
	b.Wish(Wants)
	before := h.hellos
	h.settle()
	if len(h.starts["a"]) != 2 || h.hellos != before {
		t.Fatalf("%d duels, and %d hellos", len(h.starts["a"]), h.hellos-before)
	}
	a.Finish(match.Guest)
	h.pass(a.Deadline())
	if p, _ := h.rooms["c"].Peer("a"); p.Status() != StatusFree || p.Pairing != (Pairing{}) {
		t.Errorf("got %+v", p)
	}
}

func TestEitherPlayerKeepsADuelPrivate(t *testing.T) {
	h, a, b := ended(t)
	if !tableOf(a).Watchable {
		t.Fatal("it is private from the start")
	}
	b.Introduce(current, Traits{Private: true})
	h.settle()
	for _, p := range h.rooms["c"].Peers() {
		if tableOf(h.rooms[p.ID]).Watchable || !p.Playing || p.Pairing != (Pairing{}) {
			t.Errorf("got %+v", p)
		}
	}
}

func TestPhrasesAreFewAndOnlyTheOpponents(t *testing.T) {
	h, a, b := ended(t)
	h.do(t, a.Say(GoodGame))
	_ = b.Receive("a", Message{Say: Thanks})
	if heard := tableOf(b).Heard; heard.Phrase != GoodGame || !errors.Is(a.Say(Thanks), ErrTalkative) {
		t.Fatalf("heard %+v", heard)
	}
	h.pass(phraseGap)
	_ = b.Receive("c", Message{Say: MustGo})
	_ = b.Receive("a", Message{Say: "free text"})
	b.Block("a", true)
	_ = b.Receive("a", Message{Say: MustGo})
	b.Block("a", false)
	if heard := tableOf(b).Heard; heard.Count != 1 {
		t.Fatalf("heard %+v", heard)
	}
	for range 10 {
		h.pass(phraseGap)
		_ = b.Receive("a", Message{Say: Thanks})
	}
	if heard := tableOf(b).Heard; heard.Count != phrasesPerDuel {
		t.Errorf("heard %+v", heard)
	}
}

func TestAQueryNamesAPlayerAsItIsTyped(t *testing.T) {
	p, tag := Peer{ID: "a", Name: "Тихий #1"}, Tag("a")
	for query, want := range map[string]bool{
		"тихий #1": true, " Тихий  #1 " + tag: true, "Тихий #1" + tag: true, tag: true, "Тихий": false, "Тихий #1" + Tag("b"): false, "Ox" + tag: false, "": false,
	} {
		if Query(query).Matches(p) != want {
			t.Errorf("%q: got %t", query, !want)
		}
	}
}

// A muddle is a hall whose players do anything, and whose letters arrive at any time, each link's in order.
type muddle struct {
	*hall
	mail   map[[2]peer.ID][]Message
	agreed map[peer.ID][]string // the opponents and terms that each has said yes to
}

func (m *muddle) collect(t *rapid.T) {
	for _, id := range m.order {
		room, before := m.rooms[id], m.starts[id]
		effects := room.Collect()
		for _, letter := range effects.Send {
			m.mail[[2]peer.ID{id, letter.To}] = append(m.mail[[2]peer.ID{id, letter.To}], letter.Message)
		}
		if effects.Start == nil {
			continue
		}
		pact := effects.Start.Pact
		m.starts[id] = append(before, pact)
		if len(before) > 0 || !slices.Contains(m.agreed[id], fmt.Sprint(room.table.opponent, pact.Terms)) {
			t.Fatalf("%s starts %+v after %v, having agreed to %v", id, pact, before, m.agreed[id])
		}
		if room.engaged {
			t.Fatalf("%s starts a duel in a race", id)
		}
		if pact.Guest == id && !slices.Contains(m.starts[pact.Host], pact) {
			t.Fatalf("%s starts a duel that its host has not", id)
		}
	}
}

func TestNobodyStartsTwoDuelsOrOneThatTheyDidNotAgreeTo(t *testing.T) {
	ids := []peer.ID{"a", "b", "c", "plain"}
	rapid.Check(t, func(t *rapid.T) {
		m := &muddle{office(ids...), map[[2]peer.ID][]Message{}, map[peer.ID][]string{}}
		for range 80 {
			pair := rapid.Permutation(ids).Draw(t, "who")
			me, other, terms := pair[0], pair[1], rapid.SampledFrom([]match.Terms{blitz, blitz, match.Standard}).Draw(t, "terms")
			room, agree := m.rooms[me], func(terms match.Terms) { m.agreed[me] = append(m.agreed[me], fmt.Sprint(other, terms)) }
			q, asked := room.requests.from(other)
			switch p, _ := room.Peer(other); rapid.IntRange(0, 11).Draw(t, "act") {
			case 0:
				for _, waiting := range room.Requests() { // hosting says yes to those who ask for the same
					if waiting.Challenge && waiting.Terms == terms {
						m.agreed[me] = append(m.agreed[me], fmt.Sprint(waiting.From, terms))
					}
				}
				_ = room.Host(terms, match.Single, WhileAtDesk)
			case 1:
				if p.Offer != nil {
					agree(p.Offer.Terms)
					_ = room.Join(other, *p.Offer)
				}
			case 2:
				agree(terms)
				_ = room.Challenge(other, terms, match.Single)
			case 3:
				if asked {
					agree(q.Terms)
					_ = room.Admit(q)
				}
			case 4:
				rapid.SampledFrom([]func(){room.Cancel, func() { room.Decline(other, NotNow) }, func() { room.Advance(room.now + 4*time.Second) }, func() { room.Engage(!room.engaged) }}).Draw(t, "no")()
			default:
				for _, letter := range m.mail[[2]peer.ID{other, me}] {
					_ = room.Receive(other, letter)
					m.collect(t)
				}
				delete(m.mail, [2]peer.ID{other, me})
			}
			m.collect(t)
		}
		for id, room := range m.rooms {
			room.Advance(room.now + 2*Patience)
			room.Advance(room.now + 2*Patience)
			if room.bid != nil || len(room.requests) > 0 {
				t.Fatalf("%s waits for ever: %+v, %+v", id, room.bid, room.requests)
			}
		}
	})
}

func TestAChallengeAndAnOfferOnTheSameTermsMakeADuel(t *testing.T) {
	for _, hostFirst := range []bool{false, true} {
		h := office("a", "b")
		a, b := h.rooms["a"], h.rooms["b"]
		b.Touch(0)
		b.Face(true)
		moves := []func() error{func() error { return a.Challenge("b", blitz, match.Single) }, func() error { return b.Host(blitz, match.Single, WhileAtDesk) }}
		if hostFirst {
			slices.Reverse(moves)
		}
		h.do(t, moves[0]())
		h.do(t, moves[1]())
		h.dueling(t, "a", "b", blitz)
	}
	h := office("a", "b", "c")
	b := h.rooms["b"]
	h.do(t, h.rooms["a"].Challenge("b", blitz, match.Single))
	h.do(t, b.Host(match.Standard, match.Single, WhileAtDesk))
	h.do(t, h.rooms["c"].Challenge("b", match.Standard, match.Single))
	if len(h.starts) > 0 || len(b.Requests()) != 2 {
		t.Errorf("on other terms, or away from the desk, the starts are %+v", h.starts)
	}
}
