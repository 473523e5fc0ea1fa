package lobby

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/libp2p/go-libp2p/core/peer"
	"pgregory.net/rapid"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// A hall connects rooms to each other. Nothing is delivered before settle.
type hall struct {
	rooms   map[peer.ID]*Room
	order   []peer.ID
	starts  map[peer.ID][]duel.Pact
	refused map[peer.ID]error
	hellos  int
	paired  map[peer.ID]bool // a hello to that player has named a pairing
}

func newHall(ids ...peer.ID) *hall {
	h := &hall{map[peer.ID]*Room{}, ids, map[peer.ID][]duel.Pact{}, map[peer.ID]error{}, 0, map[peer.ID]bool{}}
	var n byte
	for _, id := range ids {
		h.rooms[id] = NewRoom(id, Name(id), func() duel.Hash { n++; return duel.Hash{n} })
		for _, other := range ids {
			if other != id {
				h.rooms[id].Connected(other, Origin{})
			}
		}
	}
	h.settle()
	return h
}

func (h *hall) settle() {
	for busy := true; busy; {
		busy = false
		var round []Effects
		for _, id := range h.order {
			round = append(round, h.rooms[id].Collect())
		}
		for i, effects := range round {
			from := h.order[i]
			if effects.Start != nil {
				h.starts[from] = append(h.starts[from], effects.Start.Pact)
			}
			if effects.Refusal != nil {
				h.refused[from] = effects.Refusal
			}
			for _, letter := range effects.Send {
				busy = true
				if letter.Hello != nil {
					h.hellos++
					h.paired[letter.To] = h.paired[letter.To] || letter.Hello.Pairing != Pairing{}
				}
				if err := h.rooms[letter.To].Receive(from, letter.Message); err != nil {
					h.refused[letter.To] = err
				}
			}
		}
	}
}

// played returns a hall in which "h" and "g" have just ended a duel that "g" started.
func played(t *testing.T) (h *hall, host, guest *Room) {
	t.Helper()
	h = newHall("h", "g")
	host, guest = h.rooms["h"], h.rooms["g"]
	_ = host.Host(match.Standard, match.Single, AtOnce)
	h.settle()
	if err := guest.Join("h", *host.Offer()); err != nil {
		t.Fatal(err)
	}
	h.settle()
	host.Finish(match.Guest)
	guest.Finish(match.Guest)
	return h, host, guest
}

func TestAnOfferShowsItsTermsAndOneOfTwoGuestsPlays(t *testing.T) {
	h := newHall("h", "a", "b")
	terms := match.Standard
	terms.Digits, terms.Increment = 5, 2
	_ = h.rooms["h"].Host(terms, match.Single, AtOnce)
	h.settle()
	for _, id := range []peer.ID{"a", "b"} {
		p, _ := h.rooms[id].Peer("h")
		if p.Name != "h" || p.Offer.Terms != terms || h.rooms[id].Join("h", *p.Offer) != nil {
			t.Fatalf("%s sees %+v", id, p)
		}
	}
	h.settle()
	if len(h.starts["h"]) != 1 || len(h.starts["a"]) != 1 || h.starts["h"][0] != h.starts["a"][0] || h.starts["a"][0].Terms != terms {
		t.Errorf("starts: %+v", h.starts)
	}
	if p, _ := h.rooms["b"].Peer("h"); len(h.starts["b"]) != 0 || !errors.Is(h.refused["b"], ErrTaken) || p.Offer != nil {
		t.Errorf("the second guest: %v, %+v", h.refused["b"], p)
	}
	if err := h.rooms["a"].Host(terms, match.Single, AtOnce); !errors.Is(err, ErrBusy) {
		t.Errorf("hosting mid-duel: %v", err)
	}
}

func TestAGuestTakesNoOtherTermsThanItAccepted(t *testing.T) {
	h := newHall("h", "g")
	_ = h.rooms["h"].Host(match.Standard, match.Single, AtOnce)
	h.settle()
	_ = h.rooms["g"].Join("h", *h.rooms["h"].Offer())
	pact := duel.Pact{Terms: match.Standard, Host: "h", Guest: "g", Nonce: h.rooms["g"].Collect().Send[0].Accept.Nonce}
	pact.Terms.Clock = 5
	_ = h.rooms["g"].Receive("h", Message{Admit: &pact})
	if h.rooms["g"].Collect().Start != nil {
		t.Error("a duel started on other terms")
	}
}

func TestAnAcceptSurvivesALostAdmit(t *testing.T) {
	h := newHall("h", "g")
	host, guest := h.rooms["h"], h.rooms["g"]
	_ = host.Host(match.Standard, match.Single, AtOnce)
	h.settle()
	_ = guest.Join("h", *host.Offer())
	_ = host.Receive("g", guest.Collect().Send[0].Message)
	pact := host.Collect().Start.Pact
	guest.Connected("h", Origin{})
	h.settle()
	if len(h.starts["g"]) != 1 || h.starts["g"][0] != pact || len(h.starts["h"]) != 0 {
		t.Errorf("starts: %+v", h.starts)
	}
}

func TestTwoRematchOffersAtOnceMakeOneDuelWithTheStartSwapped(t *testing.T) {
	h, host, guest := played(t)
	host.Wish(Wants)
	guest.Wish(Wants)
	h.settle()
	if len(h.starts["h"]) != 2 || len(h.starts["g"]) != 2 {
		t.Fatalf("starts: %+v", h.starts)
	}
	first, next := h.starts["h"][0], h.starts["g"][1]
	if next != h.starts["h"][1] || next.Terms != first.Terms || next.Rematch != (duel.Rematch{Of: first.ID(), Starter: match.Host}) {
		t.Errorf("the rematch: %+v", next)
	}
	if mine, theirs := tableOf(guest).Mine, tableOf(guest).Theirs; mine != "" || theirs != "" {
		t.Errorf("wishes outlive their duel: %q, %q", mine, theirs)
	}
}

func TestARematchNeedsBoth(t *testing.T) {
	for name, c := range map[string]struct {
		then func(host, guest *Room)
		want Wish // what the host then sees of the guest
	}{
		"offered":  {func(_, _ *Room) {}, Wants},
		"declined": {func(host, _ *Room) { host.Wish(Declines) }, ""},
		"left":     {func(_, guest *Room) { _ = guest.Leave() }, Left},
		"gone":     {func(host, _ *Room) { host.Gone("g") }, ""},
	} {
		h, host, guest := played(t)
		guest.Wish(Wants)
		h.settle()
		c.then(host, guest)
		h.settle()
		if theirs := tableOf(host).Theirs; theirs != c.want || len(h.starts["h"]) != 1 {
			t.Errorf("%s: the host sees %q after %d duels", name, theirs, len(h.starts["h"]))
		}
		if mine, theirs := tableOf(guest).Mine, tableOf(guest).Theirs; name == "declined" && (mine != "" || theirs != Declines) {
			t.Errorf("the declined guest sees %q, %q", mine, theirs)
		}
	}
}

func TestABadHelloIsAnOffence(t *testing.T) {
	for name, hello := range map[string]Hello{
		"long name": {Name: strings.Repeat("a", maxNameBytes+1)},
		"bad terms": {Name: "a", Offer: &Offer{}},
	} {
		room := newHall("h", "g").rooms["h"]
		if err := room.Receive("g", Message{Hello: &hello}); err == nil || room.Peers()[0].Name != "g" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNamesArePlainText(t *testing.T) {
	const family = "👨\u200d👩\u200d👧\u200d👦"
	for text, want := range map[string]Name{
		"  Тихий \t Бык\n":                            "Тихий Бык",
		"a\x1b[31mb\x00\u009b":                        "a[31mb",
		"\u202eox\u202c\u200b\u2066":                  "ox",
		"\u3164\u2800":                                "",
		"**<b>[x](y)":                                 "**<b>[x](y)",
		"Jose\u0301\xff":                              "José",
		"x\u0336\u0336\u0336\u0336":                   "x\u0336\u0336",
		strings.Repeat("ж", MaxName*2):                Name(strings.Repeat("ж", MaxName)),
		"\u0301\u0e49\ufe0f":                          "",
		"\u0301Ann \u0336":                            "Ann",
		"A\u200dn\u200cn":                             "Ann",
		"Ann #Q2UE":                                   "Ann Q2UE",
		"Ann ＃ Q2UЕ":                                  "Ann Q2UЕ",
		"Ann##Q2UE":                                   "Ann Q2UE",
		"\U0001f3f4\U000e0068\U000e0069\U000e007f":    "\U0001f3f4",
		strings.Repeat("a", MaxName-1) + family + "b": Name(strings.Repeat("a", MaxName-1) + family),
		strings.Repeat(family, MaxName):               Name(strings.Repeat(family, keptNameBytes/len(family))),
		"\u200dعلی\u200c\u200cرضا\u200c":              "علی\u200cرضا",
	} {
		if got := CleanName(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for _, name := range []string{"👩🏽\u200d🌾", "🏳\ufe0f\u200d🌈", "ශ්\u200dරී", "ကျော်", "น้ำผึ้ง", "李小龙", "Nguyễn", "അര്ജുന്\u200d", "Isla " + regionFlags[1], "C# developer", "Team #1"} {
		if got := CleanName(name); string(got) != name {
			t.Errorf("%q became %q", name, got)
		}
	}
	tricky := rapid.StringOf(rapid.RuneFrom([]rune("e #🇷്നع👩\u200c\u200d\u200b\u0301\u0336\u0e49\ufe0f")))
	rapid.Check(t, func(t *rapid.T) {
		name := string(CleanName(rapid.OneOf(rapid.String(), tricky).Draw(t, "text")))
		hidden := func(r rune) bool {
			return unicode.In(r, unicode.C, unicode.Zl, unicode.Zp) && !strings.ContainsRune(joiners, r)
		}
		bare := strings.Trim(name, joiners)
		loose := bare != name && !strings.HasSuffix(bare, "\u0d4d") // a virama may have a joiner after it
		first, _ := utf8.DecodeRuneInString(name)
		if Name(name).Len() > MaxName || len(name) > keptNameBytes || strings.ContainsFunc(name, hidden) || unicode.IsMark(first) || loose {
			t.Fatalf("got %q", name)
		}
		if again := CleanName(name); string(again) != name {
			t.Fatalf("%q, and then %q", name, again)
		}
	})
	if Tag("a") == Tag("b") {
		t.Error("two keys share a tag")
	}
}

func TestInvalidTermsLeaveMeAtMyTable(t *testing.T) {
	_, host, _ := played(t)
	before, _ := host.Table()
	if err := host.Host(match.Terms{}, match.Single, AtOnce); err == nil {
		t.Fatal("the terms are taken")
	}
	if now, seated := host.Table(); !seated || now != before || len(host.Collect().Send) > 0 {
		t.Error("I have left the table")
	}
}

func TestAHelloBringsItsFeatures(t *testing.T) {
	room := newHall("h", "g").rooms["h"]
	for text, want := range map[string]string{
		`{"name":"Ox"}`: `[]`, `{"features":null}`: `[]`,
		`{"features":["watch","race","watch","","two words"," x"]}`: `["race","watch"]`,
	} {
		var hello Hello
		if err := errors.Join(json.Unmarshal([]byte(text), &hello), room.Receive("g", Message{Hello: &hello})); err != nil {
			t.Fatal(err)
		}
		p, _ := room.Peer("g")
		if got, _ := json.Marshal(p.Features); string(got) != want || p.Features.Has("race") != (want != "[]") || p.Features.Has("rac") {
			t.Errorf("%s: got %s", text, got)
		}
	}
	if json.Unmarshal([]byte(`{"features":"race"}`), new(Hello)) == nil {
		t.Error("a word is taken for a list")
	}
}
