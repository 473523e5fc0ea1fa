package lan

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A Frame is one message on a link. An empty one is a ping.
type Frame struct {
	// Port is where the sender listens. It is the first frame on a link.
	Port uint16 `json:"port,omitempty"`
	lobby.Message
	Duel *duel.Message `json:"duel,omitempty"`
	// Unknown names a duel that the sender has no record of.
	Unknown *duel.Hash `json:"unknown,omitempty"`
}

var errFrame = errors.New("bad frame")

const lengthSize = 4

func encodeFrame(f Frame) ([]byte, error) {
	text, err := json.Marshal(f)
	if err != nil || len(text) > maxFrame {
		return nil, errors.Join(errFrame, err)
	}
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, lengthSize+len(text)), uint32(len(text))), text...), nil
}

// readFrame returns errFrame if the peer is at fault, and any other error if the link is.
func readFrame(r io.Reader) (Frame, error) {
	var (
		f      Frame
		length [lengthSize]byte
	)
	if _, err := io.ReadFull(r, length[:]); err != nil {
		return f, err
	}
	size := binary.BigEndian.Uint32(length[:])
	if size > maxFrame {
		return f, fmt.Errorf("%w: %d bytes", errFrame, size)
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(r, text); err != nil {
		return f, err
	}
	if json.Unmarshal(text, &f) != nil {
		// The decoder's error is left out, since it quotes the peer's bytes.
		return Frame{}, fmt.Errorf("%w: not the JSON of a frame", errFrame)
	}
	return f, nil
}
