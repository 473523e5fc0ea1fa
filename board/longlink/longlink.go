// Package longlink writes a few hundred bytes as a link, and finds them again in a text.
// The link begins as every other does, with a code whose version says that more follows.
// That code holds the bytes' count and CRC-32, and they follow it in the same alphabet.
package longlink

import (
	"encoding/base32"
	"hash/crc32"

	"bullpen/board/internal/link"
)

// The reasons for which a text holds no long link.
var (
	ErrNone    = link.ErrNone
	ErrDamaged = link.ErrDamaged
)

const checksumBits = 32

var encoding = base32.NewEncoding(link.Alphabet).WithPadding(base32.NoPadding)

// Write returns the link of fewer than 2,048 bytes. They are its path, since a host's name may not be that long.
func Write(content []byte) string {
	body := uint64(len(content))<<checksumBits | uint64(crc32.ChecksumIEEE(content))
	return link.Write(link.Long, body) + "/" + encoding.EncodeToString(content)
}

// Find returns the bytes of the first whole long link in a text, however it was passed on.
// A messenger may show a link cut short before the link itself.
func Find(text string) ([]byte, error) {
	err := ErrNone
	for code := range link.All(text) {
		if code.Version != link.Long {
			continue
		}
		letters := min(len(code.Rest), encoding.EncodedLen(int(code.Body>>checksumBits)))
		content, failure := encoding.DecodeString(code.Rest[:letters])
		if failure == nil && crc32.ChecksumIEEE(content) == uint32(code.Body) {
			return content, nil
		}
		err = ErrDamaged
	}
	return nil, err
}
