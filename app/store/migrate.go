package store

import (
	"errors"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
)

// The formats of versions 1.1 and 1.2. That of 1.0 is 1, and the numbers between them were never released.
const (
	formatOfV11 = 6
	formatOfV12 = 11
)

// A migration takes a profile from one release's format to the next one's.
type migration struct {
	to  int
	run func(*bolt.Tx) error
}

// Add to the end, and never change one that is released. A new bucket needs one that creates it.
var migrations = []migration{{to: formatOfV11, run: migrateToV11}, {to: formatOfV12, run: migrateToV12}}

// currentFormat is the one that this version writes.
func currentFormat() int { return migrations[len(migrations)-1].to }

func migrateToV11(tx *bolt.Tx) error {
	if err := bindChecksums(tx); err != nil {
		return err
	}
	return createBuckets(tx, "people", "blocks", "cards", "results", "race")
}

// migrateToV12 leaves the computer opponents' folders to be moved in afterwards, since a fault in one of those
// must not fail the upgrade.
func migrateToV12(tx *bolt.Tx) error {
	if err := createBuckets(tx, "shares", "subprofiles", "subgames", "subduels", "classes", "tournaments"); err != nil {
		return err
	}
	for _, step := range []func(*bolt.Tx) error{markInvited, refileCards, reindexRivals, moveWebPort} {
		if err := step(tx); err != nil {
			return err
		}
	}
	return nil
}

// bindChecksums makes a record that turns up under another key count as damage.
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

// refileCards notes which results have their card here, and drops those of duels by invitation.
// Everyone's cards are then read again, since those with me were not sent.
func refileCards(tx *bolt.Tx) error {
	var s seed
	if err := get(tx.Bucket(metaBucket), seedKey, &s); err != nil {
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

// reindexRivals gives that index checksums, so that the audit need read no game.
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

// moveWebPort takes the web port's fields out of the open race's record.
func moveWebPort(tx *bolt.Tx) error {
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

func createBuckets(tx *bolt.Tx, names ...string) error {
	for _, name := range names {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}
