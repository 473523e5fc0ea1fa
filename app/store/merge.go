package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
)

// A merger adds to a profile what another file has and it lacks.
type merger struct {
	me peer.ID // whose the profile is to be
	// playing says that the profile's unsettled duels and its race may be in memory. They are left alone, as are its blocks.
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
	err = other.view(func(from *bolt.Tx) error {
		n, err = m.pickGames(ctx, into, from, same)
		if err != nil {
			return err
		}
		var subprofiles []subprofileCopy
		if same {
			if subprofiles, err = copySubprofiles(from); err != nil {
				return err
			}
		}
		if same && !m.playing && !m.stale {
			failure = mergeUnderWay(into, from)
		}
		failure = cmp.Or(failure, putAll(ctx, into, n.taken))
		if same {
			spared, err := m.mergeSubprofiles(into, from, subprofiles)
			n.spared, failure = n.spared || spared, cmp.Or(failure, err, m.mergeRoom(into, from))
		}
		return nil
	})
	return n, cmp.Or(ctx.Err(), err, failure)
}

func (m merger) pickGames(ctx context.Context, into, from *bolt.Tx, same bool) (n merged, err error) {
	err = each(from.Bucket(idsBucket), "", func(key, _ []byte) error {
		id := GameID(key)
		if storedAlike(into, from, id) {
			n.known++
			return ctx.Err()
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
			n.known, n.spared = n.known+1, n.spared || theirs.supersedes(mine)
			return ctx.Err()
		case m.moving && theirs.Game.Mode.CountsForStreak() && theirs.Game.Over(): // a date has one game, and the streak rests on mine
		case same && mine.Game.Opponent.ID == m.me && theirs.hasReceipt(): // this machine had played me, and I see it from my side
			if err := into.Bucket(rivalsBucket).Delete(rivalKey(mine.Game)); err != nil {
				return err
			}
		case !theirs.supersedes(mine):
			n.known++
			return ctx.Err()
		}
		theirs.Settled = theirs.Settled || !same // another key's duel cannot go on here
		n.taken = append(n.taken, theirs)
		return ctx.Err()
	})
	return n, err
}

// storedAlike spares the decoding of a game that is the same in both files, as nearly all are.
func storedAlike(a, b *bolt.Tx, id GameID) bool {
	stored := func(tx *bolt.Tx) []byte { return tx.Bucket(gamesBucket).Get(tx.Bucket(idsBucket).Get([]byte(id))) }
	return bytes.Equal(stored(a), stored(b)) && bytes.Equal(logsIn(a).stored(id), logsIn(b).stored(id))
}

// mergeUnderWay takes a race and an invitation that can go on, where the profile has none.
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
			copyMissing(mine, theirs, string(siteKey)), copyMissing(mine, theirs, journalPrefix),
		)
	}
	if get(theirs, entryKey, &e) == nil && isNew(e.Entry.ID) {
		err = errors.Join(err, copyMissing(mine, theirs, string(entryKey)))
	}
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
	cards, err := all[duel.Card](from.Bucket(cardsBucket))
	for _, c := range cards {
		_, failure := putCard(into, m.me, c)
		err = cmp.Or(err, failure)
	}
	err = cmp.Or(err, each(from.Bucket(resultsBucket), "", func(key, value []byte) error {
		var r result
		if err := decode(key, value, &r); err != nil {
			return err
		}
		_, err := putResult(into, key, r.outcome())
		return err
	}))
	people, failure := all[Person](from.Bucket(peopleBucket))
	for _, theirs := range people {
		mine, known, failure := getPerson(into, theirs.ID)
		if !known {
			mine = theirs
			mine.Dealt = duel.Bookmark{}
		}
		mine.Rated, mine.Forgotten = mine.Rated || theirs.Rated, mine.Forgotten || theirs.Forgotten && !m.playing
		err = cmp.Or(err, failure, putPerson(into, mine))
	}
	if !m.playing {
		err = cmp.Or(err, copyMissing(into.Bucket(blocksBucket), from.Bucket(blocksBucket), ""))
	}
	return cmp.Or(err, failure, copyMissing(into.Bucket(sharesBucket), from.Bucket(sharesBucket), ""))
}
