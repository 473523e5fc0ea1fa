package store

import (
	"net/netip"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"
)

// A Line is an invitation that has brought two players together, with what it takes to do so again.
type Line struct {
	Link   string  `json:"link"`
	Friend peer.ID `json:"friend"`

	// The host's.
	Port uint16 `json:"port,omitempty"`
	Maps bool   `json:"maps,omitempty"` // the router is asked for a port

	// The guest's: the port that the host's router has given it since.
	Mapped netip.AddrPort `json:"mapped,omitzero"`
}

// SetLine keeps the profile's one Line. The zero Line takes it away.
func (p *Profile) SetLine(l Line) error {
	return p.update(func(tx *bolt.Tx) error {
		if l == (Line{}) {
			return tx.Bucket(metaBucket).Delete(lineKey)
		}
		return put(tx.Bucket(metaBucket), lineKey, l)
	})
}

// Line returns what SetLine has kept.
func (p *Profile) Line() (l Line, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		if tx.Bucket(metaBucket).Get(lineKey) == nil {
			return nil
		}
		return get(tx.Bucket(metaBucket), lineKey, &l)
	})
	return l, err
}
