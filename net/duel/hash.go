package duel

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
)

// A Hash is 32 bytes: a SHA-256 digest, or a random value of that size. It is
// written in hexadecimal.
type Hash [sha256.Size]byte

// String returns the 64 hexadecimal digits.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText implements encoding.TextMarshaler.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return errors.New("a hash has 64 hexadecimal digits")
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// digest hashes a domain tag and its fields. Each goes in behind its length,
// so no two lists share an encoding.
func digest(tag string, fields ...string) Hash {
	text := make([]byte, 0, 512)
	for _, field := range append([]string{"bullpen/1 " + tag}, fields...) {
		text = append(binary.BigEndian.AppendUint32(text, uint32(len(field))), field...)
	}
	return sha256.Sum256(text)
}

func decimal[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// SealLot returns the host's commitment to its lot value.
func SealLot(lot Hash) Hash { return digest("lot seal", lot.String()) }

// commitment binds a player to a secret. The two IDs make a copy useless, and
// the salt stops a search through the codes.
func commitment(duel Hash, author peer.ID, secret board.Code, salt Hash) Hash {
	return digest("secret", duel.String(), author.String(), string(secret), salt.String())
}
