package duel

import (
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"bullpen/board/match"
)

func TestTheVectorsInTheSpecificationAreThisCodes(t *testing.T) {
	repeated := func(b byte) Hash { return Hash([]byte(strings.Repeat(string(rune(b)), len(Hash{})))) }
	hostLot, guestLot, salt := repeated(4), repeated(5), repeated(6)
	pact, _ := testPact(match.Standard, match.Host)
	pact.Nonce, pact.LotSeal = repeated(3), SealLot(hostLot)
	guest := must(New(pact, testKeys[match.Guest], guestLot, Instant{}))
	out, _ := guest.Step(Instant{}, Tick{})
	first := out.Send[0].Events[0]

	card := signed(cardOf(pact), match.Host, match.Guest)

	spec, err := os.ReadFile("../../docs/protocol.md")
	for name, value := range map[string]string{
		"Host's peer ID": pact.Host.String(), "Guest's peer ID": pact.Guest.String(),
		"Lot seal": pact.LotSeal.String(), "Duel ID": pact.ID().String(), "Starter": decimal(pact.starter(hostLot, guestLot)),
		"The host's commitment to 0417":   commitment(pact.ID(), pact.Host, "0417", salt).String(),
		"Hash of the guest's `lot` event": first.hash().String(), "Its signature": base64.StdEncoding.EncodeToString(first.Signature),
		"The card's hash": card.Hash().String(), "The host's signature of it": base64.StdEncoding.EncodeToString(card.Signatures[match.Host]),
		"The guest's signature of it": base64.StdEncoding.EncodeToString(card.Signatures[match.Guest]),
	} {
		if row := "| " + name + " | `" + value + "` |"; err != nil || !strings.Contains(string(spec), row) {
			t.Errorf("the specification lacks %s (%v)", row, err)
		}
	}
}
