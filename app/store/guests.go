package store

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board/solver"
	"bullpen/net/lobby"
)

const (
	// maxGuests is how many a profile remembers.
	maxGuests = 1000
	// guestKeptFor is how long after their last visit a guest is sure to be remembered.
	guestKeptFor = 24 * time.Hour
)

// ErrTooManyGuests refuses a new guest while none can be forgotten.
var ErrTooManyGuests = errors.New("too many guests")

// A Guest is the player of one browser. Its key and duels are in its Subprofile.
type Guest struct {
	Subprofile SubprofileName `json:"-"`
	ID         peer.ID        `json:"id"`
	Name       lobby.Name     `json:"name"`
	Seen       time.Time      `json:"seen"`
	// RemovedFrom is the pass of the opening from which the host has removed the guest.
	RemovedFrom string `json:"removed_from,omitempty"`
}

// GuestName returns the name of a browser's subprofile, from the hex of its token's digest.
func GuestName(browser string) SubprofileName {
	const digits = 40 // which leaves a name room for the computer's
	return SubprofileName("guest-" + browser[:min(len(browser), digits)])
}

// Computer returns the name of the subprofile of a guest's own computer opponent.
func (n SubprofileName) Computer(level solver.Level) SubprofileName {
	return n + "-" + ComputerName(level)
}

func (r subprofileRecord) guest() Guest {
	g := *r.Guest
	g.Subprofile = r.Name
	return g
}

// Guest returns one, or ErrNoGame.
func (p *Profile) Guest(name SubprofileName) (g Guest, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		r, _, err := subprofileIn(tx, name).record()
		if err != nil || r.Guest == nil {
			return cmp.Or(err, ErrNoGame)
		}
		g = r.guest()
		return nil
	})
	return g, err
}

// SaveGuest stores a guest but for its ID, which comes of the key that a new one is given.
func (p *Profile) SaveGuest(g Guest) error {
	if err := g.Subprofile.check(); err != nil {
		return err
	}
	return p.update(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, g.Subprofile)
		r, found, err := sub.record()
		if err == nil && !found {
			r, err = subprofileRecord{Name: g.Subprofile, Seed: newSeed()}, makeRoomForGuest(tx, g.Seen)
		}
		if err != nil {
			return err
		}
		g.ID, r.Guest = r.Seed.id(), &g
		return sub.putRecord(r)
	})
}

// UnsettledGuests lists those who have a duel that is not settled.
func (p *Profile) UnsettledGuests() (guests []Guest, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		records, err := guestRecords(tx)
		for _, r := range records {
			games, err := subprofileIn(tx, r.Name).games()
			if err != nil {
				return err
			}
			if slices.ContainsFunc(games, func(g subprofileGame) bool { return !g.Settled }) {
				guests = append(guests, r.guest())
			}
		}
		return err
	})
	return guests, err
}

func guestRecords(tx *bolt.Tx) ([]subprofileRecord, error) {
	records, err := all[subprofileRecord](tx.Bucket(subprofilesBucket))
	return slices.DeleteFunc(records, func(r subprofileRecord) bool { return r.Guest == nil }), err
}

// makeRoomForGuest forgets one if there are as many as may be: the longest unseen of those who
// have never played, or else of all. One who has a duel under way or was here lately is spared.
func makeRoomForGuest(tx *bolt.Tx, now time.Time) error {
	if tx.Bucket(subprofilesBucket).Stats().KeyN < maxGuests {
		return nil
	}
	records, err := guestRecords(tx)
	if err != nil || len(records) < maxGuests {
		return err
	}
	slices.SortFunc(records, func(a, b subprofileRecord) int { return a.Guest.Seen.Compare(b.Guest.Seen) })
	var forgotten SubprofileName
	for _, r := range records {
		if now.Sub(r.Guest.Seen) < guestKeptFor {
			break
		}
		games, err := subprofileIn(tx, r.Name).games()
		switch {
		case err != nil:
			return err
		case len(games) == 0 && len(r.Scores) == 0:
			return forgetGuest(tx, r.Name)
		case forgotten == "" && !slices.ContainsFunc(games, func(g subprofileGame) bool { return !g.Game.Over() }):
			forgotten = r.Name
		}
	}
	if forgotten == "" {
		return ErrTooManyGuests
	}
	return forgetGuest(tx, forgotten)
}

// forgetGuest deletes a guest's subprofile, and those of its computers, whose names begin with its own.
func forgetGuest(tx *bolt.Tx, name SubprofileName) (err error) {
	for _, bucket := range [][]byte{subprofilesBucket, subgamesBucket, subduelsBucket} {
		err = errors.Join(err, deleteUnder(tx.Bucket(bucket), string(name)))
	}
	return err
}

// Scores returns a guest's record against each opponent.
func (s *Subprofile) Scores() (map[peer.ID]Score, error) {
	scores := map[peer.ID]Score{}
	err := s.owner.view(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, s.Name)
		r, _, err := sub.record()
		if err != nil {
			return err
		}
		for _, against := range r.Scores {
			scores[against.Opponent] = against.Score
		}
		games, err := sub.games()
		for _, g := range games {
			scores[g.Game.Opponent.ID] = scores[g.Game.Opponent.ID].With(g.Game)
		}
		return err
	})
	return scores, err
}

// A tally is what is left of a guest's duels that have been dropped.
type tally struct {
	Scores []scoreAgainst `json:"scores,omitempty"`
	// Until is when the last of them began. A copy's settled duel from no later has been counted.
	Until time.Time `json:"tallied_until,omitzero"`
}

type scoreAgainst struct {
	Opponent peer.ID `json:"opponent"`
	Score    Score   `json:"score"`
}

func (t *tally) add(g Game) {
	i := slices.IndexFunc(t.Scores, func(s scoreAgainst) bool { return s.Opponent == g.Opponent.ID })
	if i < 0 {
		i, t.Scores = len(t.Scores), append(t.Scores, scoreAgainst{Opponent: g.Opponent.ID})
	}
	t.Scores[i].Score = t.Scores[i].Score.With(g)
	if g.Started.After(t.Until) {
		t.Until = g.Started
	}
}

func (t tally) covers(g Game) bool { return !g.Started.After(t.Until) }
