package store

import (
	"errors"
	"slices"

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
		sameKey := subprofileIn(into, theirs.Name).checkKey(theirs.Seed) == nil
		// The other file has seen such a duel to its end and dropped it. Left here, it would be resumed.
		err = subprofileIn(into, theirs.Name).drop(func(g subprofileGame) bool {
			id := g.Game.ID
			ended := hasSettled(from, id) || theirs.Ledger.hasEnding(g.Game)
			return sameKey && !theirs.has(id) && ended && !isOpen(into, id)
		})
		if err != nil {
			return false, err
		}
	}
	return spared, trimGuests(into)
}

// mergeSubprofile takes a subprofile that the profile lacks, or what is further on in a copy.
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
	if err := sub.putRecord(mine.mergedWith(theirs.subprofileRecord)); err != nil {
		return false, err
	}
	for _, d := range theirs.duels {
		var take bool
		switch old, err := sub.getDuel(d.Game.ID); {
		case errors.Is(err, ErrNoGame):
			take = !hasSettled(into, d.Game.ID) && !mine.Ledger.hasEnding(d.Game) // or else it has been dropped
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

// mergedWith returns a record with the scores of another copy too, and the guest as last seen.
func (r subprofileRecord) mergedWith(other subprofileRecord) subprofileRecord {
	r.Finished = r.Finished || other.Finished
	r.Ledger.Lines = slices.Clone(r.Ledger.Lines)
	r.Ledger.merge(other.Ledger)
	if r.Guest == nil || other.Guest != nil && other.Guest.Seen.After(r.Guest.Seen) {
		r.Guest = other.Guest
	}
	return r
}
