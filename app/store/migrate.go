package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
	"bullpen/net/duel"
)

// migrations[n-1] takes a profile from format n to n+1. Add to the end, and never
// change one that is released. A new bucket needs one that creates it.
var migrations = []func(*bolt.Tx) error{
	bindChecksums,
	addLadder,
	addHotSeat,
	addPuzzles,
	addRaces,
	addMachines,
	addSubprofiles,
	addWebPort,
	addClasses,
	addTournaments,
}

// currentFormat is the one that this version writes.
func currentFormat() int { return len(migrations) + 1 }

// bindChecksums makes format 2, in which a record that turns up under another key is damage.
func bindChecksums(tx *bolt.Tx) error {
	for _, name := range []string{"meta", "games", "duels", "open"} {
		b := tx.Bucket([]byte(name))
		if b == nil {
			return ErrDamaged
		}
		var entries [][2][]byte // a cursor does not outlive a write
		_ = b.ForEach(func(key, value []byte) error {
			if name != "meta" || string(key) == "seed" || string(key) == "settings" {
				entries = append(entries, [2][]byte{key, value})
			}
			return nil
		})
		for _, e := range entries {
			key, value := e[0], e[1]
			if !intact(unbound, value) {
				return ErrDamaged
			}
			if err := b.Put(key, seal(key, value[checksumSize:])); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLadder makes format 3, which has people, blocks and cards.
func addLadder(tx *bolt.Tx) error { return createBuckets(tx, "people", "blocks", "cards", "results") }

// addHotSeat makes format 4, whose games may be of a mode that earlier programs cannot show. No record changes.
func addHotSeat(*bolt.Tx) error { return nil }

// addPuzzles makes format 5, whose games may be puzzles or have clues. No record changes.
func addPuzzles(*bolt.Tx) error { return nil }

// addRaces makes format 6, which has a place for a race under way, and whose games may be races.
func addRaces(tx *bolt.Tx) error { return createBuckets(tx, "race") }

// addMachines makes format 7. Its people have machines, its results say which cards are held, and its duels
// by invitation are marked and have no cards. Everyone's cards are read again, since those with me were not sent.
func addMachines(tx *bolt.Tx) error {
	if _, err := tx.CreateBucketIfNotExists(sharesBucket); err != nil {
		return err
	}
	var s seed
	if err := errors.Join(get(tx.Bucket(metaBucket), seedKey, &s), markInvited(tx)); err != nil {
		return err
	}
	cards, err := all[duel.Card](tx.Bucket(cardsBucket))
	if err := errors.Join(err, tx.DeleteBucket(cardsBucket)); err != nil {
		return err
	}
	if _, err := tx.CreateBucket(cardsBucket); err != nil {
		return err
	}
	me := s.id()
	for _, c := range cards {
		if byInvitation(tx, c) {
			if err := tx.Bucket(resultsBucket).Delete(keyOf(c)); err != nil {
				return err
			}
		}
		if _, err := putCard(tx, me, c); err != nil {
			return err
		}
	}
	return markRated(tx, me)
}

func markInvited(tx *bolt.Tx) error {
	if tx.Bucket(idsBucket) == nil {
		return ErrDamaged
	}
	return each(tx.Bucket(idsBucket), "", func(id, _ []byte) error {
		if !logsIn(tx).has(GameID(id)) {
			return nil
		}
		if r, err := logsIn(tx).record(GameID(id)); err != nil || r.Route.Way == "" {
			return err
		}
		g, err := getGame(tx, GameID(id))
		if err != nil {
			return err
		}
		g.Invited = true
		return putRecord(tx, g)
	})
}

func markRated(tx *bolt.Tx, me peer.ID) error {
	met := func(id peer.ID) bool { return id == me || tx.Bucket(peopleBucket).Get([]byte(id)) != nil }
	rated := map[peer.ID]bool{}
	_ = each(tx.Bucket(resultsBucket), "", func(key, _ []byte) error {
		if one, other := playersIn(key); met(one) && met(other) {
			rated[one], rated[other] = true, true
		}
		return nil
	})
	people, err := all[Person](tx.Bucket(peopleBucket))
	if err != nil {
		return err
	}
	for _, person := range people {
		person.Rated, person.Dealt = rated[person.ID], duel.Bookmark{}
		if err := putPerson(tx, person); err != nil {
			return err
		}
	}
	return nil
}

// addSubprofiles makes format 8, which has a place for them, and checksums in the index of rivals.
// The computer folders are moved in afterwards, since a fault in one of those must not fail the upgrade.
func addSubprofiles(tx *bolt.Tx) error {
	if err := createBuckets(tx, "subprofiles", "subgames", "subduels"); err != nil {
		return err
	}
	return reindexRivals(tx)
}

// sealedRivalsFormat is the first whose index of rivals has checksums, so that the audit need read no game.
const sealedRivalsFormat = 8

func reindexRivals(tx *bolt.Tx) error {
	games, err := all[Game](tx.Bucket(gamesBucket))
	if err != nil {
		return err
	}
	if tx.DeleteBucket(rivalsBucket) != nil {
		return ErrDamaged
	}
	if err := createBuckets(tx, "rivals"); err != nil {
		return err
	}
	byKey := map[string]Game{}
	for _, g := range games {
		byKey[string(rivalKey(g))] = g
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) { // in any other order it would take quadratic time
		if err := putRival(tx, byKey[key]); err != nil {
			return err
		}
	}
	return nil
}

// addWebPort makes format 9, in which the web port has a record of its own. Until then its fields were the open race's.
func addWebPort(tx *bolt.Tx) error {
	races := tx.Bucket(raceBucket)
	if races == nil {
		return ErrDamaged
	}
	if races.Get(timesKey) == nil {
		return nil
	}
	port := WebPort{Kinds: []string{"race"}}
	var times RaceTimes
	if err := errors.Join(get(races, timesKey, &port), get(races, timesKey, &times)); err != nil {
		return err
	}
	return errors.Join(put(tx.Bucket(metaBucket), portKey, port), put(races, timesKey, times))
}

// addClasses makes format 10, which has a place for them. Its games may have three digits.
func addClasses(tx *bolt.Tx) error { return createBuckets(tx, "classes") }

// addTournaments makes format 11, which has a place for those under way, and whose games may be tournaments.
func addTournaments(tx *bolt.Tx) error { return createBuckets(tx, "tournaments") }

func createBuckets(tx *bolt.Tx, names ...string) error {
	for _, name := range names {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// upgrade brings the open file to the current format and loads it. All of that is
// one transaction, so a failure or a crash leaves the profile as it was. keep is
// called last, while the file is still the old one.
func (p *Profile) upgrade(from int, keep func() error) error {
	return p.db.Update(func(tx *bolt.Tx) error {
		for _, migrate := range migrations[from-1:] {
			if err := migrate(tx); err != nil {
				return err
			}
		}
		if err := errors.Join(putFormat(tx, currentFormat()), p.load(tx)); err != nil {
			return err
		}
		return keep()
	})
}

// upgradeInPlace keeps a copy of the file beside it, which the older version can open.
func (p *Profile) upgradeInPlace(from int) error {
	stem := filepath.Join(p.dir, fmt.Sprint(upgradedPrefix, from))
	kept := stem + ".db"
	// With a random name for the draft, each crash would leave a copy of the key.
	// This one is written over by the next holder of the profile's lock.
	w := &safeWrite{path: kept, draft: kept + ".part"}
	keep := func(draft *os.File) error {
		if err := copyFrom(p.path(), draft); err != nil {
			return err
		}
		// A copy that is there already is worth keeping, unless it is from this very upgrade, cut short.
		if isDatabase(kept) && !sameEntries(kept, draft.Name()) {
			return os.Rename(kept, unusedName(stem, ".db"))
		}
		return nil
	}
	return p.upgrade(from, func() error { return w.do(keep) })
}

func sameEntries(a, b string) bool {
	digest := func(path string) string {
		file, _ := os.ReadFile(path) // one that cannot be read has no entries
		sum := sha256.New()
		_, _ = pages.Walk(file, func(bucket string, key, value []byte) {
			_, _ = sum.Write(slices.Concat([]byte(bucket), key, value))
		})
		return string(sum.Sum(nil))
	}
	return digest(a) == digest(b)
}

func newScratch() (string, error) {
	dir, err := os.MkdirTemp("", "bullpen-")
	if err != nil {
		return "", errors.New("no temporary copy: " + err.Error()) // wrapped, it could read as a missing profile
	}
	return dir, nil
}

// changeACopy goes on with a temporary copy of a file that must not be written to.
func (p *Profile) changeACopy(change func() error) (err error) {
	p.scratch, err = newScratch()
	if err != nil {
		return err
	}
	path := filepath.Join(p.scratch, fileName)
	err = writeScratch(path, func(w io.Writer) error { return copyFrom(p.path(), w) })
	if err := errors.Join(err, p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, false)
	if err != nil {
		return err
	}
	p.db.NoSync = true
	if err := errors.Join(change(), p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, true)
	_ = os.RemoveAll(p.scratch) // it holds the key, so it goes at once, but on Windows only in Close
	return err
}
