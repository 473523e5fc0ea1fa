package store

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"strconv"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/tidwall/gjson"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
	"bullpen/net/portmap"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

// The buckets of the current format, with their keys and values. Ids, open and rivals
// are indexes, which keep start-up and the lobby from reading every game.
var (
	metaBucket   = []byte("meta")   // the keys below
	gamesBucket  = []byte("games")  // start time, game ID: Game
	duelsBucket  = []byte("duels")  // game ID, "/": duel.Pact; the same, number: duel.Event; the same, "z": duelRecord
	idsBucket    = []byte("ids")    // game ID: its key in games
	openBucket   = []byte("open")   // game ID: OpenDuel
	rivalsBucket = []byte("rivals") // opponent, "/", game ID: a checksum and a bare board.Outcome

	peopleBucket  = []byte("people")  // peer ID: Person
	blocksBucket  = []byte("blocks")  // peer ID: Block
	cardsBucket   = []byte("cards")   // number: duel.Card, my own
	resultsBucket = []byte("results") // resultKey: result, for every card
	sharesBucket  = []byte("shares")  // two machines: how many of the results are theirs

	raceBucket        = []byte("race")        // the keys of race.go
	tournamentsBucket = []byte("tournaments") // the keys of tournament.go
	classesBucket     = []byte("classes")     // class ID: Class

	subprofilesBucket = []byte("subprofiles") // name: subprofileRecord
	subgamesBucket    = []byte("subgames")    // name, "/", game ID: subprofileGame
	subduelsBucket    = []byte("subduels")    // name, "/", and then as in duels

	buckets = [][]byte{
		metaBucket, gamesBucket, duelsBucket, idsBucket, openBucket, rivalsBucket,
		peopleBucket, blocksBucket, cardsBucket, resultsBucket, sharesBucket, raceBucket, classesBucket,
		subprofilesBucket, subgamesBucket, subduelsBucket, tournamentsBucket,
	}

	versionKey    = []byte("version")
	seedKey       = []byte("seed")
	settingsKey   = []byte("settings")
	invitationKey = []byte("line")
	loansKey      = []byte("loans")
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

func (s seed) id() peer.ID {
	id, _ := peer.IDFromPrivateKey(s.key()) // an Ed25519 key always has an ID
	return id
}

// A record is anything that is stored as a value.
type record interface {
	int | seed | Settings | Invitation | []portmap.Loan | WebPort | Desk | Game | Attempt |
		duelRecord | duel.Pact | duel.Event | OpenDuel | subprofileRecord | subprofileGame |
		result | Person | Block | duel.Card |
		race.Opening | RaceTimes | []race.Event | Entered | Class |
		Hosted | []tournament.Event | Enlisted
}

const checksumSize = crc32.Size

// unbound stands for the key of a record whose checksum leaves that out: every one
// of format 1, and the format's own, which each version must be able to read.
var unbound []byte

func checksum(key, text []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(text), crc32.IEEETable, key)
}

// seal puts JSON behind a CRC-32 of it and its key, since bbolt does not check its data pages.
func seal(key, text []byte) []byte {
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, checksumSize+len(text)), checksum(key, text)), text...)
}

func intact(key, value []byte) bool {
	return len(value) > checksumSize && binary.BigEndian.Uint32(value) == checksum(key, value[checksumSize:])
}

// intactInAnyFormat reports whether a record's checksum is right, in a file whose format is not known yet.
func intactInAnyFormat(key, value []byte) bool { return intact(key, value) || intact(unbound, value) }

func put[R record](b *bolt.Bucket, key []byte, r R) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return b.Put(key, seal(key, text))
}

func get[R record](b *bolt.Bucket, key []byte, r *R) error { return decode(key, b.Get(key), r) }

// getOr returns a record, or the zero one and missing if the key has none.
func getOr[R record](b *bolt.Bucket, key []byte, missing error) (r R, err error) {
	if b.Get(key) == nil {
		return r, missing
	}
	err = get(b, key, &r)
	return r, err
}

// putOrDelete takes nil for no record.
func putOrDelete[R record](b *bolt.Bucket, key []byte, r *R) error {
	if r == nil {
		return b.Delete(key)
	}
	return put(b, key, *r)
}

func decode[R record](key, value []byte, r *R) error {
	if !intact(key, value) || json.Unmarshal(value[checksumSize:], r) != nil {
		return ErrDamaged
	}
	return nil
}

// member reads one field of a stored record by its dotted path, many times faster than the record is decoded.
func member(value []byte, path string) gjson.Result {
	return gjson.GetBytes(value[min(checksumSize, len(value)):], path)
}

func putFormat(tx *bolt.Tx, format int) error {
	return tx.Bucket(metaBucket).Put(versionKey, seal(unbound, []byte(strconv.Itoa(format))))
}

// getFormat returns the file's, if this version knows it.
func getFormat(tx *bolt.Tx) (format int, err error) {
	meta := tx.Bucket(metaBucket)
	switch {
	case meta == nil || decode(unbound, meta.Get(versionKey), &format) != nil || format < 1:
		return 0, ErrDamaged
	case format > currentFormat():
		return 0, ErrNewer
	}
	return format, nil
}

// each visits the entries whose keys have a prefix, in order.
func each(b *bolt.Bucket, prefix string, visit func(key, value []byte) error) error {
	c, start := b.Cursor(), []byte(prefix)
	for key, value := c.Seek(start); key != nil && bytes.HasPrefix(key, start); key, value = c.Next() {
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

// all returns every record of a bucket, in order.
func all[R record](b *bolt.Bucket) ([]R, error) { return allUnder[R](b, "") }

// allUnder returns the records whose keys have a prefix, in order.
func allUnder[R record](b *bolt.Bucket, prefix string) (records []R, err error) {
	err = each(b, prefix, func(key, value []byte) error {
		records = append(records, *new(R))
		return decode(key, value, &records[len(records)-1])
	})
	return records, err
}

// deleteUnder deletes the entries whose keys have a prefix.
func deleteUnder(b *bolt.Bucket, prefix string) error {
	var keys [][]byte // a cursor does not outlive a write
	_ = each(b, prefix, func(key, _ []byte) error {
		keys = append(keys, key)
		return nil
	})
	for _, key := range keys {
		if err := b.Delete(key); err != nil {
			return err
		}
	}
	return nil
}
