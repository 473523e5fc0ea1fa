package duel

import (
	"errors"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
)

// A Pact is what two players agreed on before their first event.
type Pact struct {
	Terms   match.Terms `json:"terms"`
	Host    peer.ID     `json:"host"`
	Guest   peer.ID     `json:"guest"`
	Nonce   Hash        `json:"nonce"`    // the guest's
	LotSeal Hash        `json:"lot_seal"` // the host's commitment to its lot value
	Rematch Rematch     `json:"rematch,omitzero"`
}

// A Rematch names the duel before, and who starts this one in place of the lot.
type Rematch struct {
	Of      Hash       `json:"of"`
	Starter match.Side `json:"starter"`
}

// ID identifies the duel. Every event signs it, and so the whole pact.
func (p Pact) ID() Hash {
	t := p.Terms
	return digest("duel", decimal(t.Digits), strconv.FormatBool(t.Repeats), string(t.Format),
		decimal(t.Clock), decimal(t.Increment), decimal(t.Grace),
		p.Host.String(), p.Guest.String(), p.Nonce.String(), p.LotSeal.String(),
		p.Rematch.Of.String(), decimal(p.Rematch.Starter))
}

// Player returns a side's peer ID.
func (p Pact) Player(s match.Side) peer.ID {
	if s == match.Host {
		return p.Host
	}
	return p.Guest
}

// SideOf returns the side of one of the two players.
func (p Pact) SideOf(player peer.ID) match.Side {
	if p.Guest == player {
		return match.Guest
	}
	return match.Host
}

func (p Pact) validate() error {
	if p.Host == p.Guest {
		return errors.New("a duel needs two players")
	}
	if !valid(p.Rematch.Starter) {
		return errors.New("the starter is neither player")
	}
	return p.Terms.Validate()
}

func valid(s match.Side) bool { return s == match.Host || s == match.Guest }

// starter draws the lot from both players' values.
func (p Pact) starter(host, guest Hash) match.Side {
	if p.Rematch.Of != (Hash{}) {
		return p.Rematch.Starter
	}
	return match.Side(digest("lot", p.ID().String(), host.String(), guest.String())[0] & 1)
}
