package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"os"

	"github.com/edsrzf/mmap-go"
	"github.com/tidwall/gjson"

	"bullpen/app/store/internal/pages"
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
	return checkContent(content)
}

// checkContent audits the duels' logs, which are most of a large file, in two halves side by side.
func checkContent(content []byte) error {
	var (
		a           = &audit{seed: maphash.MakeSeed(), keyless: map[string]bool{}}
		early, late audit
		straddling  [][2][]byte // the rest of the log in which the early half ends
		lateBegun   bool
	)
	err := pages.WalkApart(content, func(bucket string, key, value []byte) {
		if bucket == string(duelsBucket) {
			early.visit(bucket, key, value)
		} else {
			a.visit(bucket, key, value)
		}
	}, string(duelsBucket), func(bucket string, key, value []byte) {
		isPact := bytes.IndexByte(key, '/') == len(key)-1
		if lateBegun = lateBegun || isPact; lateBegun {
			late.visit(bucket, key, value)
		} else {
			straddling = append(straddling, [2][]byte{key, value})
		}
	})
	for _, record := range straddling {
		early.visit(string(duelsBucket), record[0], record[1])
	}
	switch {
	case a.version > currentFormat():
		return ErrNewer // its records are not ours to judge
	case err != nil:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return cmp.Or(early.verdict(a.version), late.verdict(a.version), a.verdict(a.version))
}

// An audit checks each record's checksum, and each key against the rest, since the index of
// IDs has no checksum and format 1's leave out the key. It takes the buckets in alphabetical order.
type audit struct {
	seed    maphash.Seed
	version int
	unbound bool // a checksum leaves out its key
	fault   error

	places uint64 // the sum of the games' keys' hashes, less the index's
	log    []byte // the key of the pact being read, until that duel's record
	events uint32 // how many have followed that pact

	subduels uint64          // the sum of the hashes of the subprofiles' pacts' keys, less those of their games
	keyless  map[string]bool // the subprofiles that have a game, until their own record
}

func (a *audit) visit(bucket string, key, value []byte) {
	if !a.sound(bucket, key, value) && a.fault == nil {
		a.fault = fmt.Errorf("%w: %s %q", ErrDamaged, bucket, key)
	}
}

// verdict is that on all that it has been shown, of a file of some format.
func (a *audit) verdict(format int) error {
	switch {
	case a.places != 0 || len(a.log) > 0 || a.subduels != 0 || len(a.keyless) > 0:
		return fmt.Errorf("%w: records are missing", ErrDamaged)
	case a.unbound && format > 1:
		return fmt.Errorf("%w: a record of format 1", ErrDamaged)
	}
	return a.fault
}

func (a *audit) sound(bucket string, key, value []byte) bool {
	switch bucket {
	case string(metaBucket):
		return !bytes.Equal(key, versionKey) || decode(unbound, value, &a.version) == nil
	case string(duelsBucket):
		return (intact(key, value) || a.intactInFormat1(value)) && a.followsInLog(key, value)
	case string(gamesBucket):
		a.places += maphash.Bytes(a.seed, key)
		return a.isRecordOf(idIn(key), key, value)
	case string(idsBucket):
		a.places -= maphash.Bytes(a.seed, value)
		return bytes.Equal(key, idIn(value))
	case string(openBucket):
		return a.isRecordOf(key, key, value)
	case string(rivalsBucket):
		return a.version <= formatOfV11 || intact(key, value) // the upgrade makes an older index anew
	case string(subduelsBucket):
		if len(a.log) == 0 {
			a.subduels += maphash.Bytes(a.seed, key)
		}
		return intact(key, value) && a.followsInLog(key, value)
	case string(subgamesBucket):
		name, _, _ := bytes.Cut(key, []byte("/"))
		a.keyless[string(name)] = true
		a.subduels -= maphash.String(a.seed, string(key)+"/")
		return intact(key, value)
	case string(subprofilesBucket):
		delete(a.keyless, string(key))
		return intact(key, value)
	case string(resultsBucket), string(sharesBucket), string(cardsBucket), string(tournamentsBucket),
		string(peopleBucket), string(blocksBucket), string(raceBucket), string(classesBucket):
		return intact(key, value)
	}
	return true
}

// intactInFormat1 notes such a record, since the file's own format is read after most of them.
func (a *audit) intactInFormat1(value []byte) bool {
	old := intact(unbound, value)
	a.unbound = a.unbound || old
	return old
}

// isRecordOf reports whether a record is whole, and that of a game's ID. After format 1 its checksum proves both.
func (a *audit) isRecordOf(id, key, value []byte) bool {
	return intact(key, value) || a.intactInFormat1(value) && member(value, "id").Str == string(id)
}

// followsInLog expects a pact, its events with no gap, and then its record.
func (a *audit) followsInLog(key, value []byte) bool {
	if len(a.log) == 0 {
		a.log, a.events = append(a.log, key...), 0
		return bytes.HasSuffix(key, []byte("/"))
	}
	rest, same := bytes.CutPrefix(key, a.log)
	if string(rest) != recordSuffix {
		a.events++
		return same && len(rest) == 4 && binary.BigEndian.Uint32(rest) == a.events-1
	}
	a.log = a.log[:0]
	// A restored backup may leave events past the count.
	count := member(value, "events")
	return same && count.Type == gjson.Number && count.Uint() <= uint64(a.events)
}
