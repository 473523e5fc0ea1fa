package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board/solver"
	"bullpen/net/lobby"
)

const (
	maxGuests = 1000
	// guestStay is how long a guest who has been seen is safe from being forgotten.
	guestStay = 24 * time.Hour
)

// ErrTooManyGuests refuses a new guest while none of those kept can be forgotten.
var ErrTooManyGuests = errors.New("too many guests")

// A Guest is someone who plays in a browser, as a subprofile.
type Guest struct {
	Subprofile SubprofileName `json:"-"`
	ID         peer.ID        `json:"id"`
	Name       lobby.Name     `json:"name"`
	Seen       time.Time      `json:"seen"`
	// RemovedFrom is the pass of the opening from which the host removed them.
	RemovedFrom string `json:"removed_from,omitempty"`
}

// GuestName returns the name of a browser's subprofile, from the hex of its token's digest.
func GuestName(browser string) SubprofileName {
	const digits = 40 // which leaves a name room for the computer's
	return SubprofileName("guest-" + browser[:min(len(browser), digits)])
}

// Computer returns the name of a guest's own computer opponent.
func (n SubprofileName) Computer(level solver.Level) SubprofileName {
	return n + "-" + ComputerName(level)
}

// Guest returns one, or ErrNoGame.
func (p *Profile) Guest(name SubprofileName) (Guest, error) {
	return fetch(p, func(tx *bolt.Tx) (Guest, error) { return subprofileIn(tx, name).guest() })
}

// UnsettledGuests lists those who have a duel that is not settled, or whose computer has.
func (p *Profile) UnsettledGuests() (guests []Guest, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		unsettled, err := unsettledGames(tx)
		if err != nil {
			return err
		}
		names := make([]SubprofileName, len(unsettled))
		for i, g := range unsettled {
			names[i] = g.Name.withoutComputer()
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			switch g, err := subprofileIn(tx, name).guest(); {
			case err == nil:
				guests = append(guests, g)
			case !errors.Is(err, ErrNoGame):
				return err
			}
		}
		return nil
	})
	return guests, err
}

// withoutComputer returns the name of the guest whose computer this is. Any other name stays as it is.
func (n SubprofileName) withoutComputer() SubprofileName {
	guest, _, _ := strings.Cut(string(n), string(SubprofileName("").Computer("")))
	return SubprofileName(guest)
}

// SaveGuest stores all of a guest but the ID, which follows from the key that it makes at first use.
// A new guest may take the place of one who was not seen in the day before, or be refused with ErrTooManyGuests.
func (p *Profile) SaveGuest(g Guest) error {
	if err := g.Subprofile.check(); err != nil {
		return err
	}
	return p.updateTogether(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, g.Subprofile)
		r, err := sub.recordOrNew()
		if err != nil {
			return err
		}
		if r.Guest == nil {
			if surplus, err := forgetGuests(tx, maxGuests-1, g.Seen); err != nil || surplus > 0 {
				return cmp.Or(err, ErrTooManyGuests)
			}
		}
		g.ID, g.Seen, r.Guest = r.Seed.id(), g.Seen.UTC(), &g
		return sub.putRecord(r)
	})
}

// ForgetNewcomer deletes a guest who has never begun a duel and was not removed, and leaves any other.
func (p *Profile) ForgetNewcomer(name SubprofileName) error {
	return p.updateTogether(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, name)
		g, err := sub.guest()
		if err != nil || g.RemovedFrom != "" || member(sub.stored(), "finished").Bool() {
			return err
		}
		if games, err := sub.games(); err != nil || len(games) > 0 {
			return err
		}
		return forgetAll(tx, []Guest{g})
	})
}

// guest reads that part of the record alone, or returns ErrNoGame.
func (s subprofileTx) guest() (Guest, error) {
	g := Guest{Subprofile: s.name}
	value := s.stored()
	if value != nil && !intact([]byte(s.name), value) {
		return Guest{}, ErrDamaged
	}
	part := member(value, "guest")
	if !part.Exists() {
		return Guest{}, ErrNoGame
	}
	if json.Unmarshal([]byte(part.Raw), &g) != nil {
		return Guest{}, ErrDamaged
	}
	return g, nil
}

// forgetGuests brings their number as near to a limit as it may, and returns how many are still over it.
func forgetGuests(tx *bolt.Tx, most int, now time.Time) (surplus int, err error) {
	if surplus = countGuests(tx) - most; surplus <= 0 {
		return 0, nil
	}
	idle, err := idleGuests(tx, now)
	if err != nil {
		return surplus, err
	}
	idle = idle[:min(surplus, len(idle))]
	return surplus - len(idle), forgetAll(tx, idle)
}

// trimGuests does that for the guests of two files, or of a rescue.
func trimGuests(tx *bolt.Tx) error {
	_, err := forgetGuests(tx, maxGuests, time.Now())
	return err
}

func countGuests(tx *bolt.Tx) (n int) {
	_ = each(tx.Bucket(subprofilesBucket), "", func(_, value []byte) error {
		if member(value, "guest").Exists() {
			n++
		}
		return nil
	})
	return n
}

// idleGuests lists those who may be forgotten, in the order in which they are to go.
func idleGuests(tx *bolt.Tx, now time.Time) ([]Guest, error) {
	unsettled, err := unsettledGames(tx)
	if err != nil {
		return nil, err
	}
	dueling := map[SubprofileName]bool{}
	for _, g := range unsettled {
		dueling[g.Name] = dueling[g.Name] || !g.Game.Over()
	}
	var newcomers, players []Guest
	err = each(tx.Bucket(subprofilesBucket), "", func(name, value []byte) error {
		switch g, err := subprofileIn(tx, SubprofileName(name)).guest(); {
		case errors.Is(err, ErrNoGame):
		case err != nil:
			return err
		case dueling[g.Subprofile] || now.Sub(g.Seen) < guestStay:
		case member(value, "finished").Bool():
			players = append(players, g)
		default:
			newcomers = append(newcomers, g)
		}
		return nil
	})
	bySeen := func(a, b Guest) int { return a.Seen.Compare(b.Seen) }
	slices.SortStableFunc(newcomers, bySeen)
	slices.SortStableFunc(players, bySeen)
	return append(newcomers, players...), err
}

// forgetAll deletes guests with their computers. The other subprofiles give up what they had still to settle with them.
func forgetAll(tx *bolt.Tx, guests []Guest) error {
	gone := map[peer.ID]bool{}
	for _, g := range guests {
		gone[g.ID] = true
		err := subprofileIn(tx, g.Subprofile).delete()
		for _, level := range solver.Levels {
			err = errors.Join(err, subprofileIn(tx, g.Subprofile.Computer(level)).delete())
		}
		if err != nil {
			return err
		}
	}
	unsettled, err := unsettledGames(tx)
	if err != nil {
		return err
	}
	for _, g := range unsettled {
		if gone[g.Game.Opponent.ID] && g.Game.Over() {
			g.Settled = true
			if err := subprofileIn(tx, g.Name).putGame(g); err != nil {
				return err
			}
		}
	}
	return nil
}
