package duel

import (
	"errors"
	"strconv"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
)

var errCard = errors.New("the card is malformed or forged")

// A Card is the result of a duel, for the ladder. Unlike a receipt, it takes both
// players to make one, so neither can change it alone.
type Card struct {
	Duel    Hash        `json:"duel"`
	Players [2]peer.ID  `json:"players"` // the host, then the guest
	Rules   board.Rules `json:"rules"`
	Starter match.Side  `json:"starter"`
	Winner  match.Side  `json:"winner"`
	Date    string      `json:"date"` // in UTC, as 2006-01-02
	// Signatures are by side. One is missing while the card is only proposed.
	Signatures [2][]byte `json:"sigs"`
}

// Hash is what the two players sign.
func (c Card) Hash() Hash {
	return digest("card", c.Duel.String(), c.Players[match.Host].String(), c.Players[match.Guest].String(),
		decimal(c.Rules.Digits), strconv.FormatBool(c.Rules.Repeats), string(c.Rules.Format),
		decimal(c.Starter), decimal(c.Winner), c.Date)
}

// Side returns a player's side, if the card names them.
func (c Card) Side(player peer.ID) (side match.Side, named bool) {
	if c.Players[match.Guest] == player {
		return match.Guest, true
	}
	return match.Host, c.Players[match.Host] == player
}

// Whole reports whether the card has both signatures. Verify says whether they are true.
func (c Card) Whole() bool {
	return len(c.Signatures[match.Host]) > 0 && len(c.Signatures[match.Guest]) > 0
}

// SignedAs returns the card with a side's signature added.
func (c Card) SignedAs(side match.Side, key crypto.PrivKey) (_ Card, err error) {
	hash := c.Hash()
	c.Signatures[side], err = key.Sign(hash[:])
	return c, err
}

// wellFormed reports whether a duel could have had the card's players, rules, sides and date.
func (c Card) wellFormed() bool {
	if _, err := time.Parse(time.DateOnly, c.Date); err != nil {
		return false
	}
	twoPlayers := c.Players[match.Host] != c.Players[match.Guest]
	sidesExist := valid(c.Starter) && valid(c.Winner)
	return twoPlayers && sidesExist && c.Rules.ValidateDuel() == nil
}

// Verify checks the card's form, that one player has signed it, and the other's signature if it is there.
func (c Card) Verify(signer peer.ID) error {
	signed, named := c.Side(signer)
	if !named || !c.wellFormed() {
		return errCard
	}
	hash := c.Hash()
	for _, side := range match.Sides {
		key, err := c.Players[side].ExtractPublicKey()
		if err != nil || key.Type() != crypto.Ed25519 || !c.Players[side].MatchesPublicKey(key) { // an ID can be padded
			return errCard
		}
		if side != signed && len(c.Signatures[side]) == 0 {
			continue
		}
		if ok, err := key.Verify(hash[:], c.Signatures[side]); err != nil || !ok {
			return errCard
		}
	}
	return nil
}

// A Bookmark is a place in one player's list of its own cards, which only grows.
type Bookmark struct {
	Count int  `json:"count"`
	Last  Hash `json:"last,omitzero"` // of the card before that place
}

// A Hand is the next few of a player's own cards, and the place after them.
type Hand struct {
	Cards []Card   `json:"cards,omitempty"`
	Next  Bookmark `json:"next"`
	More  bool     `json:"more,omitempty"`
}

// HandSize is the most cards in a Hand, which keeps it inside a frame.
const HandSize = 12

// Verify checks that each card is whole, true and its giver's own.
func (h Hand) Verify(giver peer.ID) error {
	if len(h.Cards) > HandSize || h.Next.Count < len(h.Cards) {
		return errCard
	}
	for _, c := range h.Cards {
		if !c.Whole() || c.Verify(giver) != nil {
			return errCard
		}
	}
	return nil
}
