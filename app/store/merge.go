package store

import (
	"bytes"
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
)

// A merger adds to a profile what another file has and it lacks.
type merger struct {
	me peer.ID // whose the profile is to be
	// playing says that the profile's unsettled duels and its race may be in memory.
	// They are left alone, as are its blocks.
	playing bool
	// moving says that the profile has been another player's until now.
	moving bool
	// restoring says that the other file's subprofiles take the place of any with another key.
	restoring bool
	// stale says that the other file's race and invitation are not to go on.
	stale bool
	// passes, if set, names games that are not taken.
	passes func(Game) bool
}

// merged is what a merge has done with the other file's games.
type merged struct {
	taken  []Duel
	known  int
	spared bool // one was further on, but its duel is in play here
}

// merge takes the other file's games, and if it is the same player's, the rest too but for the key and settings.
func (m merger) merge(ctx context.Context, into *bolt.Tx, other *Profile) (n merged, err error) {
	same := other.me() == m.me
	var failure error // kept apart, since it is not the other file's fault
	err = other.view(func(from *bolt.Tx) (err error) {
		if n, err = m.pickGames(ctx, into, from, same); err != nil {
			return err
		}
		if !same {
			failure = putAll(ctx, into, n.taken)
			return nil
		}
		subprofiles, err := copySubprofiles(from)
		if err == nil {
			failure = m.putOwn(ctx, into, from, subprofiles, &n)
		}
		return err
	})
	switch {
	case ctx.Err() != nil:
		return n, ctx.Err()
	case err != nil:
		return n, err
	}
	return n, failure
}

// putOwn stores the games that have been picked from the same player's other file, and the rest of that file.
func (m merger) putOwn(ctx context.Context, into, from *bolt.Tx, subprofiles []subprofileCopy, n *merged) error {
	if !m.playing && !m.stale {
		if err := mergeUnderWay(into, from); err != nil {
			return err
		}
	}
	if err := putAll(ctx, into, n.taken); err != nil {
		return err
	}
	spared, err := m.mergeSubprofiles(into, from, subprofiles)
	if err != nil {
		return err
	}
	n.spared = n.spared || spared
	if err := mergeClasses(into, from); err != nil {
		return err
	}
	return m.mergeRoom(into, from)
}

func (m merger) pickGames(ctx context.Context, into, from *bolt.Tx, same bool) (n merged, err error) {
	err = each(from.Bucket(idsBucket), "", func(key, _ []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		id := GameID(key)
		if storedAlike(into, from, id) {
			n.known++
			return nil
		}
		theirs, err := getWhole(from, id)
		if err != nil || m.passes != nil && m.passes(theirs.Game) {
			return err
		}
		switch mine, err := getWhole(into, id); {
		case errors.Is(err, ErrNoGame):
		case err != nil:
			return err
		case m.playing && mine.hasReceipt() && !mine.Settled:
			n.known++
			n.spared = n.spared || theirs.supersedes(mine)
			return nil
		case m.moving && theirs.Game.Mode.CountsForStreak() && theirs.Game.Over():
			// A date has one game, and the streak rests on that of the player who moves in.
		case same && mine.Game.Opponent.ID == m.me && theirs.hasReceipt():
			// This machine had played me. From now on the duel is seen from my side.
			if err := into.Bucket(rivalsBucket).Delete(rivalKey(mine.Game)); err != nil {
				return err
			}
		case !theirs.supersedes(mine):
			n.known++
			return nil
		}
		theirs.Settled = theirs.Settled || !same // another key's duel cannot go on here
		n.taken = append(n.taken, theirs)
		return nil
	})
	return n, err
}

// storedAlike spares the decoding of a game that is the same in both files, as nearly all are.
func storedAlike(a, b *bolt.Tx, id GameID) bool {
	stored := func(tx *bolt.Tx) []byte { return tx.Bucket(gamesBucket).Get(tx.Bucket(idsBucket).Get([]byte(id))) }
	return bytes.Equal(stored(a), stored(b)) && bytes.Equal(logsIn(a).stored(id), logsIn(b).stored(id))
}

// mergeUnderWay takes a race, tournaments and an invitation that can go on, where the profile has none.
// It must come before the games: a race that History has is one that has been seen to.
func mergeUnderWay(into, from *bolt.Tx) (err error) {
	mine, theirs := into.Bucket(raceBucket), from.Bucket(raceBucket)
	isNew := func(id duel.Hash) bool { return into.Bucket(idsBucket).Get([]byte(racePrefix+id.String())) == nil }
	var (
		o Organised
		e Entered
	)
	if mine.Get(openingKey) == nil && get(theirs, openingKey, &o.Opening) == nil && isNew(o.Opening.ID) {
		err = errors.Join(
			mine.SetSequence(theirs.Sequence()), copyMissing(mine, theirs, string(openingKey)),
			copyMissing(mine, theirs, string(timesKey)), copyMissing(mine, theirs, journalPrefix),
		)
	}
	if get(theirs, entryKey, &e) == nil && isNew(e.Entry.ID) {
		err = errors.Join(err, copyMissing(mine, theirs, string(entryKey)))
	}
	err = errors.Join(err, mergeHosted(into, from))
	return errors.Join(err, copyMissing(into.Bucket(metaBucket), from.Bucket(metaBucket), string(invitationKey)))
}

// copyMissing copies the entries with a prefix that a bucket lacks.
func copyMissing(into, from *bolt.Bucket, prefix string) error {
	return each(from, prefix, func(key, value []byte) error {
		if into.Get(key) != nil {
			return nil
		}
		return into.Put(key, bytes.Clone(value)) // the other file may be closed before the commit
	})
}

// mergeRoom takes the cards, results, people and blocks.
func (m merger) mergeRoom(into, from *bolt.Tx) error {
	if err := m.mergeResults(into, from); err != nil {
		return err
	}
	if err := m.mergePeople(into, from); err != nil {
		return err
	}
	if !m.playing {
		if err := copyMissing(into.Bucket(blocksBucket), from.Bucket(blocksBucket), ""); err != nil {
			return err
		}
	}
	return copyMissing(into.Bucket(sharesBucket), from.Bucket(sharesBucket), "")
}

func (m merger) mergeResults(into, from *bolt.Tx) error {
	cards, err := all[duel.Card](from.Bucket(cardsBucket))
	if err != nil {
		return err
	}
	for _, c := range cards {
		if _, err := putCard(into, m.me, c); err != nil {
			return err
		}
	}
	return each(from.Bucket(resultsBucket), "", func(key, value []byte) error {
		var r result
		if err := decode(key, value, &r); err != nil {
			return err
		}
		_, err := putResult(into, key, r.outcome())
		return err
	})
}

func (m merger) mergePeople(into, from *bolt.Tx) error {
	people, err := all[Person](from.Bucket(peopleBucket))
	if err != nil {
		return err
	}
	for _, theirs := range people {
		mine, known, err := getPerson(into, theirs.ID)
		if err != nil {
			return err
		}
		if !known {
			mine = theirs
			mine.Dealt = duel.Bookmark{}
		}
		mine.Rated = mine.Rated || theirs.Rated
		mine.Forgotten = mine.Forgotten || theirs.Forgotten && !m.playing
		if err := putPerson(into, mine); err != nil {
			return err
		}
	}
	return nil
}
