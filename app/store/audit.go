package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"strconv"

	"bullpen/app/store/internal/pages"
	"bullpen/board"
)

// checkFile reads the whole profile before bbolt may follow a pointer in it, or write
// over a page that it takes for free. It decodes no game, as it runs at every start.
func checkFile(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	a := &audit{seed: maphash.MakeSeed(), rivalries: map[uint64]bool{}}
	_, err = pages.Walk(file, info.Size(), a.visit)
	switch {
	case a.version > version:
		return ErrNewer // its records are not ours to judge
	case errors.As(err, new(*pages.Error)):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case err == nil && (a.places != 0 || len(a.duel) > 0):
		return fmt.Errorf("%w: records are missing", ErrDamaged)
	}
	return cmp.Or(err, a.fault)
}

// An audit checks each record's checksum, and its key, which has none, against the
// rest. It takes the buckets in alphabetical order.
type audit struct {
	seed    maphash.Seed
	version int
	fault   error

	places    uint64          // the sum of the games' keys' hashes, less the index's
	rivalries map[uint64]bool // the hashes of the keys that the games allow in rivalsBucket
	duel      []byte          // the key of the pact being read, until that duel's record
	events    uint32
}

func (a *audit) visit(bucket string, key, value []byte) {
	sound := true
	switch bucket {
	case string(metaBucket):
		if bytes.Equal(key, versionKey) {
			sound = get(value, &a.version) == nil
		}
	case string(duelsBucket):
		sound = intact(value) && a.followsInDuel(key, value)
	case string(gamesBucket):
		sound = intact(value) && bytes.Equal(idIn(key), member(value, `{"id":"`))
		a.places += maphash.Bytes(a.seed, key)
		if opponent := member(value, `"opponent":{"id":"`); opponent != nil {
			a.rivalries[maphash.String(a.seed, string(opponent)+"/"+string(idIn(key)))] = true
		}
	case string(idsBucket):
		sound = bytes.Equal(key, idIn(value))
		a.places -= maphash.Bytes(a.seed, value)
	case string(openBucket):
		sound = intact(value) && bytes.Equal(key, member(value, `{"id":"`))
	case string(rivalsBucket):
		outcome := board.Outcome(value)
		sound = a.rivalries[maphash.Bytes(a.seed, key)] && (outcome == board.Win || outcome == board.Loss || outcome == board.Void)
	}
	if !sound && a.fault == nil {
		a.fault = fmt.Errorf("%w: %s %q", ErrDamaged, bucket, key)
	}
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
