// Package tagged is the protocol's one way to hash a list of fields.
package tagged

import (
	"crypto/sha256"
	"encoding/binary"
)

// Sum hashes a domain tag and its fields. Each goes in behind its length,
// so no two lists share an encoding.
func Sum(tag string, fields ...string) [sha256.Size]byte {
	text := make([]byte, 0, 512)
	for _, field := range append([]string{"bullpen/1 " + tag}, fields...) {
		text = append(binary.BigEndian.AppendUint32(text, uint32(len(field))), field...)
	}
	return sha256.Sum256(text)
}
