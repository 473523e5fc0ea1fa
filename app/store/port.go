package store

import (
	"net/netip"
	"time"

	bolt "go.etcd.io/bbolt"
)

// portKey is of metaBucket. No restore, rescue or merge takes it from another file, since a port is one machine's.
var portKey = []byte("port")

// A WebPort is how browsers reach the program, which must stay the same when that starts again.
type WebPort struct {
	Code    string     `json:"code"`
	Pass    string     `json:"pass,omitempty"` // a race of version 1.1 has none
	Host    netip.Addr `json:"host,omitzero"`  // if set, the only one that it listens on
	Port    uint16     `json:"port"`
	Shown   netip.Addr `json:"shown,omitzero"` // the address that the host has picked
	Kinds   []string   `json:"kinds"`          // of the games that it serves
	Touched time.Time  `json:"touched"`        // when it was last known to be open
}

// SaveWebPort keeps the profile's one WebPort, or with nil forgets it.
func (p *Profile) SaveWebPort(port *WebPort) error {
	return p.update(func(tx *bolt.Tx) error { return putOrDelete(tx.Bucket(metaBucket), portKey, port) })
}

// WebPort returns what SaveWebPort has kept, or the zero one.
func (p *Profile) WebPort() (WebPort, error) {
	return fetch(p, func(tx *bolt.Tx) (WebPort, error) { return getOr[WebPort](tx.Bucket(metaBucket), portKey, nil) })
}
