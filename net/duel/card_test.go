package duel

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
)

func signed(c Card, sides ...match.Side) Card {
	for _, side := range sides {
		c, _ = c.SignedAs(side, testKeys[side])
	}
	return c
}

func cardOf(pact Pact) Card {
	return Card{Duel: pact.ID(), Players: [2]peer.ID{pact.Host, pact.Guest}, Rules: pact.Terms.Rules, Winner: match.Guest, Date: "2026-01-01"}
}

func TestACardHoldsOnlyAsItWasSigned(t *testing.T) {
	pact, _ := testPact(match.Standard, match.Host)
	whole, stranger := signed(cardOf(pact), match.Host, match.Guest), must(peer.IDFromPrivateKey(testKey(3)))
	if !whole.Whole() || whole.Verify(pact.Host) != nil || whole.Verify(pact.Guest) != nil || whole.Verify(stranger) == nil {
		t.Fatal("a true card is refused, or a stranger's")
	}
	for name, change := range map[string]func(*Card){
		"duel": func(c *Card) { c.Duel[0]++ }, "player": func(c *Card) { c.Players[match.Guest] = stranger },
		"rules": func(c *Card) { c.Rules.Format = board.Positions }, "starter": func(c *Card) { c.Starter = match.Guest },
		"winner": func(c *Card) { c.Winner = match.Host }, "date": func(c *Card) { c.Date = "2026-01-02" },
		"the other's signature": func(c *Card) { c.Signatures[match.Guest] = c.Signatures[match.Host] },
		"no signature":          func(c *Card) { c.Signatures[match.Host] = nil },
		"no side":               func(c *Card) { c.Winner = 2; *c = signed(*c, match.Host, match.Guest) },
		"a text as its date":    func(c *Card) { c.Date = "Ann"; *c = signed(*c, match.Host, match.Guest) },
		"a padded ID": func(c *Card) {
			id := []byte(pact.Guest + "\x1a\x01x") // one more field in the key
			id[1] += 3
			c.Players[match.Guest] = peer.ID(id)
			*c = signed(*c, match.Host, match.Guest)
		},
		"one player": func(c *Card) {
			c.Players[match.Guest] = pact.Host
			*c = signed(*c, match.Host)
			c.Signatures[match.Guest] = c.Signatures[match.Host]
		},
	} {
		c := whole
		change(&c)
		if c.Verify(pact.Host) == nil {
			t.Errorf("%s: it passes", name)
		}
	}
}

func TestAHandHoldsAFewWholeCardsOfItsGiver(t *testing.T) {
	pact, _ := testPact(match.Terms{Rules: board.Rules{Digits: 5, Format: board.Positions}}, match.Host)
	whole, next := signed(cardOf(pact), match.Host, match.Guest), Bookmark{1 << 40, Hash{1}}
	full := Hand{slices.Repeat([]Card{whole}, HandSize), next, true}
	if text, _ := json.Marshal(full); full.Verify(pact.Guest) != nil || len(text) > 8000 {
		t.Fatalf("a full hand of %d bytes is refused, or fills a frame", len(text))
	}
	for name, err := range map[string]error{
		"too many": Hand{append(full.Cards, whole), next, true}.Verify(pact.Host),
		"half":     Hand{[]Card{signed(cardOf(pact), match.Host)}, next, true}.Verify(pact.Host),
		"others'":  full.Verify(must(peer.IDFromPrivateKey(testKey(3)))),
	} {
		if err == nil {
			t.Errorf("%s: it passes", name)
		}
	}
}
