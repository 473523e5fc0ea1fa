package store

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"

	"github.com/libp2p/go-libp2p/core/crypto"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
)

// The buckets, with their keys and values. The last three are indexes, which
// keep start-up and the lobby from reading every game.
var (
	metaBucket   = []byte("meta")   // the keys below
	gamesBucket  = []byte("games")  // start time, game ID: Game
	duelsBucket  = []byte("duels")  // game ID, "/": duel.Pact; the same, number: duel.Event; the same, "z": duelRecord
	idsBucket    = []byte("ids")    // game ID: its key in games
	openBucket   = []byte("open")   // game ID: OpenDuel
	rivalsBucket = []byte("rivals") // opponent, "/", game ID: board.Outcome

	buckets = [][]byte{metaBucket, gamesBucket, duelsBucket, idsBucket, openBucket, rivalsBucket}

	versionKey  = []byte("version")
	seedKey     = []byte("seed")
	settingsKey = []byte("settings")
)

// A seed is the 32 bytes from which an Ed25519 key follows.
type seed duel.Hash

func newSeed() (s seed) {
	_, _ = rand.Read(s[:]) // it never fails
	return s
}

func (s seed) key() crypto.PrivKey {
	key, _, _ := crypto.GenerateEd25519Key(bytes.NewReader(s[:])) // fails only on a short read
	return key
}

// A record is anything that is stored as a value.
type record interface {
	int | seed | Settings | Game | dailyRecord | duelRecord | duel.Pact | duel.Event | OpenDuel
}

// put stores JSON behind its CRC-32, since bbolt does not check its data pages.
func put[R record](b *bolt.Bucket, key []byte, r R) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return b.Put(key, append(binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(text)), crc32.ChecksumIEEE(text)), text...))
}

func intact(value []byte) bool {
	return len(value) > crc32.Size && binary.BigEndian.Uint32(value) == crc32.ChecksumIEEE(value[crc32.Size:])
}

func get[R record](value []byte, r *R) error {
	if !intact(value) || json.Unmarshal(value[crc32.Size:], r) != nil {
		return ErrDamaged
	}
	return nil
}

// each visits the entries whose keys have a prefix, in order.
func each(b *bolt.Bucket, prefix string, visit func(key, value []byte) error) error {
	c := b.Cursor()
	for key, value := c.Seek([]byte(prefix)); key != nil && bytes.HasPrefix(key, []byte(prefix)); key, value = c.Next() {
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}
