package store

import (
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/portmap"
)

// An Invitation has brought two players together, and holds what it takes to do so again.
type Invitation struct {
	Link   string  `json:"link"`
	Friend peer.ID `json:"friend"`

	Port uint16 `json:"port,omitempty"` // where I listen
	// The host's.
	Forwarded netip.AddrPort `json:"forwarded,omitzero"` // the port that it has stated

	// Mapped is the last port that the host's router has given it.
	Mapped netip.AddrPort `json:"mapped,omitzero"`
}

// SetInvitation keeps the profile's one Invitation. The zero Invitation takes it away.
func (p *Profile) SetInvitation(inv Invitation) error {
	return p.update(func(tx *bolt.Tx) error {
		if inv == (Invitation{}) {
			return tx.Bucket(metaBucket).Delete(invitationKey)
		}
		return put(tx.Bucket(metaBucket), invitationKey, inv)
	})
}

// Invitation returns what SetInvitation has kept.
func (p *Profile) Invitation() (Invitation, error) {
	return fetch(p, func(tx *bolt.Tx) (Invitation, error) {
		return getOr[Invitation](tx.Bucket(metaBucket), invitationKey, nil)
	})
}

// Loans lists the ports that routers have lent me for good, and that I have yet to give back.
func (p *Profile) Loans() ([]portmap.Loan, error) { return fetch(p, loansIn) }

func loansIn(tx *bolt.Tx) ([]portmap.Loan, error) {
	return getOr[[]portmap.Loan](tx.Bucket(metaBucket), loansKey, nil)
}

// Owe adds one to the Loans, or takes it away.
func (p *Profile) Owe(loan portmap.Loan, owed bool) error {
	return p.update(func(tx *bolt.Tx) error {
		loans, err := loansIn(tx)
		if err != nil {
			return err
		}
		loans = slices.DeleteFunc(loans, func(l portmap.Loan) bool { return l == loan })
		if owed {
			loans = append(loans, loan)
		}
		return put(tx.Bucket(metaBucket), loansKey, loans)
	})
}
