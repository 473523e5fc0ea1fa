package store

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// mergeSubprofiles takes the subprofiles of the same player's other file. It must come after
// that file's games. It reports whether a duel was further on there, but is in play here.
func (m merger) mergeSubprofiles(into, from *bolt.Tx, copies []subprofileCopy) (spared bool, err error) {
	for _, theirs := range copies {
		ahead, err := m.mergeSubprofile(into, theirs)
		if err != nil {
			return false, err
		}
		spared = spared || ahead
		if m.playing {
			continue
		}
		// The other file has seen such a duel to its end and dropped it. Left here, it would be resumed.
		err = subprofileIn(into, theirs.Name).drop(func(g subprofileGame) bool {
			id := g.Game.ID
			return theirs.Guest == nil && !theirs.has(id) && hasSettled(from, id) && hasSettled(into, id)
		})
		if err != nil {
			return false, err
		}
	}
	return spared, nil
}

// mergeSubprofile takes a subprofile that the profile lacks, or the duels that are further on in a copy.
func (m merger) mergeSubprofile(into *bolt.Tx, theirs subprofileCopy) (spared bool, err error) {
	sub := subprofileIn(into, theirs.Name)
	mine, found, err := sub.record()
	sameKey := mine.Seed == theirs.Seed
	switch {
	case err != nil:
		return false, err
	case !found, !sameKey && m.restoring:
		return false, sub.replaceWith(theirs)
	case !sameKey:
		return false, nil
	}
	if mine.Guest != nil && theirs.Guest != nil {
		if mine, err = m.mergeGuest(sub, mine, theirs); err != nil {
			return false, err
		}
	}
	for _, d := range theirs.duels {
		var take bool
		switch old, err := sub.getDuel(d.Game.ID); {
		case errors.Is(err, ErrNoGame) && mine.Guest != nil:
			take = !mine.covers(d.Game)
		case errors.Is(err, ErrNoGame):
			take = !hasSettled(into, d.Game.ID) // or else it has been dropped
		case err != nil:
			return false, err
		case m.playing && !old.Settled:
			spared = spared || d.supersedes(old)
		default:
			take = d.supersedes(old)
		}
		if !take {
			continue
		}
		if err := sub.putDuel(d, 0); err != nil {
			return false, err
		}
	}
	return spared, nil
}

// mergeGuest takes a copy's name if that is newer, and its tally if that goes further. It returns the new record.
func (m merger) mergeGuest(sub subprofileTx, mine subprofileRecord, theirs subprofileCopy) (subprofileRecord, error) {
	if theirs.Guest.Seen.After(mine.Guest.Seen) {
		mine.Guest = theirs.Guest
	}
	if theirs.Until.After(mine.Until) && !m.playing {
		mine.tally = theirs.tally
		counted := func(g subprofileGame) bool { return theirs.covers(g.Game) && !theirs.has(g.Game.ID) }
		if err := sub.drop(counted); err != nil {
			return mine, err
		}
	}
	return mine, sub.putRecord(mine)
}
