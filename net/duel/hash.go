package duel

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/net/internal/tagged"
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

func digest(tag string, fields ...string) Hash { return tagged.Sum(tag, fields...) }

func decimal[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// SealLot returns the host's commitment to its lot value.
func SealLot(lot Hash) Hash { return digest("lot seal", lot.String()) }

// commitment binds a player to a secret. The two IDs make a copy useless, and
// the salt stops a search through the codes.
func commitment(duel Hash, author peer.ID, secret board.Code, salt Hash) Hash {
	return digest("secret", duel.String(), author.String(), string(secret), salt.String())
}
