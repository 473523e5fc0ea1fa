package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"os"
	"strconv"

	"github.com/edsrzf/mmap-go"

	"bullpen/app/store/internal/pages"
	"bullpen/board"
)

// checkFile reads the whole profile before bbolt may follow a pointer in it, or write
// over a page that it takes for free. It decodes no game, as it runs at every start.
func checkFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()                             //nolint:errcheck // it was only read
	content, err := mmap.Map(file, mmap.RDONLY, 0) // reading it would double the time
	if err != nil {
		return err
	}
	defer content.Unmap() //nolint:errcheck // the same
	a := &audit{seed: maphash.MakeSeed(), rivalries: map[uint64]bool{}, keyless: map[string]bool{}}
	_, err = pages.Walk(content, a.visit)
	switch {
	case a.version > currentFormat():
		return ErrNewer // its records are not ours to judge
	case err != nil:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case a.places != 0 || len(a.duel) > 0 || a.subduels != 0 || len(a.keyless) > 0:
		return fmt.Errorf("%w: records are missing", ErrDamaged)
	case a.unbound && a.version > 1:
		return fmt.Errorf("%w: a record of format 1", ErrDamaged)
	}
	return a.fault
}

// An audit checks each record's checksum, and each key against the rest, since the
// indexes have no checksum and format 1's leave out the key. It takes the buckets in alphabetical order.
type audit struct {
	seed    maphash.Seed
	version int
	unbound bool // a checksum leaves out its key
	fault   error

	places    uint64          // the sum of the games' keys' hashes, less the index's
	rivalries map[uint64]bool // the hashes of the keys that the games allow in rivalsBucket
	duel      []byte          // the key of the pact being read, until that duel's record
	events    uint32

	subduels uint64          // the sum of the hashes of the keys of the subprofiles' pacts, less those that their games call for
	keyless  map[string]bool // the subprofiles that have a game, until their own record
}

func (a *audit) visit(bucket string, key, value []byte) {
	sound := true
	switch {
	case bucket == string(metaBucket):
		if bytes.Equal(key, versionKey) {
			sound = decode(unbound, value, &a.version) == nil
		}
	case bucket == string(duelsBucket):
		sound = a.intact(key, value) && a.followsInDuel(key, value)
	case bucket == string(subduelsBucket):
		if len(a.duel) == 0 {
			a.subduels += maphash.Bytes(a.seed, key)
		}
		sound = intact(key, value) && a.followsInDuel(key, value)
	case bucket == string(subgamesBucket):
		name, _, _ := bytes.Cut(key, []byte("/"))
		a.keyless[string(name)] = true
		a.subduels -= maphash.String(a.seed, string(key)+"/")
		sound = intact(key, value)
	case bucket == string(subprofilesBucket):
		delete(a.keyless, string(key))
		sound = intact(key, value)
	case bucket == string(gamesBucket):
		sound = a.intact(key, value) && bytes.Equal(idIn(key), member(value, `{"id":"`))
		a.places += maphash.Bytes(a.seed, key)
		// The search is several times quicker from a rare letter than from a quote.
		if opponent := member(value, `ponent":{"id":"`); opponent != nil {
			a.rivalries[maphash.String(a.seed, string(opponent)+"/"+string(idIn(key)))] = true
		}
	case bucket == string(idsBucket):
		sound = bytes.Equal(key, idIn(value))
		a.places -= maphash.Bytes(a.seed, value)
	case bucket == string(openBucket):
		sound = a.intact(key, value) && bytes.Equal(key, member(value, `{"id":"`))
	case bucket == string(resultsBucket), bucket == string(sharesBucket), bucket == string(cardsBucket), bucket == string(peopleBucket), bucket == string(blocksBucket), bucket == string(raceBucket):
		sound = intact(key, value)
	case bucket == string(rivalsBucket):
		outcome := board.Outcome(value)
		sound = a.rivalries[maphash.Bytes(a.seed, key)] && (outcome == board.Win || outcome == board.Loss || outcome == board.Void)
	}
	if !sound && a.fault == nil {
		a.fault = fmt.Errorf("%w: %s %q", ErrDamaged, bucket, key)
	}
}

// intact takes the checksum of any format, since the file's own is read after most records.
func (a *audit) intact(key, value []byte) bool {
	if intact(key, value) {
		return true
	}
	old := intact(unbound, value)
	a.unbound = a.unbound || old
	return old
}

// followsInDuel expects a pact, its events with no gap, and then its record.
func (a *audit) followsInDuel(key, value []byte) bool {
	if len(a.duel) == 0 {
		a.duel, a.events = append(a.duel, key...), 0
		return bytes.HasSuffix(key, []byte("/"))
	}
	rest, same := bytes.CutPrefix(key, a.duel)
	if string(rest) != recordSuffix {
		a.events++
		return same && len(rest) == 4 && binary.BigEndian.Uint32(rest) == a.events-1
	}
	a.duel = a.duel[:0]
	// A restored backup may leave events past the count.
	count, err := strconv.ParseUint(string(value[bytes.LastIndexByte(value, ':')+1:len(value)-1]), 10, 32)
	return same && err == nil && uint32(count) <= a.events
}

// member returns the JSON string that follows some text in a record, or nil.
func member(record []byte, before string) []byte {
	_, rest, _ := bytes.Cut(record, []byte(before))
	text, _, _ := bytes.Cut(rest, []byte(`"`))
	return text
}
