package store

import (
	"net/netip"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"
)

// An Invitation has brought two players together, and holds what it takes to do so again.
type Invitation struct {
	Link   string  `json:"link"`
	Friend peer.ID `json:"friend"`

	// The host's.
	Port uint16 `json:"port,omitempty"`
	Maps bool   `json:"maps,omitempty"` // the router is asked for a port

	// The guest's: the port that the host's router has given it since.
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
func (p *Profile) Invitation() (inv Invitation, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		if tx.Bucket(metaBucket).Get(invitationKey) == nil {
			return nil
		}
		return get(tx.Bucket(metaBucket), invitationKey, &inv)
	})
	return inv, err
}
