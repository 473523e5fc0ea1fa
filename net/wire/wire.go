// Package wire is the frames that peers exchange, and their form as bytes.
// docs/protocol.md is the specification.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

const (
	lengthSize = 4
	maxSize    = 8 << 10 // bytes of JSON
)

// The faults of a frame.
var (
	ErrTooBig    = fmt.Errorf("a frame of more than %d bytes", maxSize)
	ErrMalformed = errors.New("not the JSON of a frame")
)

// A Frame is one message on a link. It sets one field, or none for a ping. Send a
// new kind only to a peer whose hello lists its feature.
type Frame struct {
	// Port is where the sender listens. It is the first frame on a LAN link.
	Port uint16 `json:"port,omitempty"`
	lobby.Message
	Duel *duel.Message `json:"duel,omitempty"`
	// Unknown names a duel that the sender has no record of.
	Unknown *duel.Hash `json:"unknown,omitempty"`

	Watch *Watch      `json:"watch,omitempty"`
	Piece *duel.Piece `json:"piece,omitempty"`
	// Full refuses a Watch: there are too many watchers.
	Full bool `json:"full,omitempty"`
	// Audience tells my opponent how many watch me.
	Audience *int `json:"audience,omitempty"`

	// Card is a duel's result, proposed to the opponent or whole.
	Card *duel.Card `json:"card,omitempty"`
	// Deal asks for the peer's own cards after a place. The Hand comes once there are some.
	Deal *duel.Bookmark `json:"deal,omitempty"`
	Hand *duel.Hand     `json:"hand,omitempty"`

	Race *race.Message `json:"race,omitempty"`

	Tournament *tournament.Message `json:"tournament,omitempty"`

	// Mapped tells the guest of an invitation where its host's router now lets it in.
	Mapped netip.AddrPort `json:"mapped,omitzero"`
}

// A Watch asks a player for its duels, in place of any Watch before.
type Watch struct {
	With peer.ID `json:"with,omitempty"` // only those with this opponent
	Past bool    `json:"past,omitempty"` // beginning with the one at its table, even if that has ended
	Stop bool    `json:"stop,omitempty"`
}

// Encode returns a frame behind its length.
func Encode(f Frame) ([]byte, error) {
	text, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	if len(text) > maxSize {
		return nil, ErrTooBig
	}
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, lengthSize+len(text)), uint32(len(text))), text...), nil
}

// Read takes one frame and no byte more. ErrTooBig and ErrMalformed are the
// sender's fault; any other error is the reader's.
func Read(r io.Reader) (Frame, error) {
	var length [lengthSize]byte
	if _, err := io.ReadFull(r, length[:]); err != nil {
		return Frame{}, err
	}
	size := binary.BigEndian.Uint32(length[:])
	if size > maxSize {
		return Frame{}, ErrTooBig
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(r, text); err != nil {
		return Frame{}, err
	}
	var f Frame
	if json.Unmarshal(text, &f) != nil {
		return Frame{}, ErrMalformed // the decoder's error quotes the peer's bytes
	}
	return f, nil
}
