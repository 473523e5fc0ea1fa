package store

import (
	"encoding/binary"

	bolt "go.etcd.io/bbolt"

	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/mesh"
)

// duelLogs holds one player's duels but for their games. Each is a pact, its events, and a duelRecord.
type duelLogs struct {
	bucket *bolt.Bucket
	prefix string // of every key
}

// logsIn returns the profile's own.
func logsIn(tx *bolt.Tx) duelLogs { return duelLogs{bucket: tx.Bucket(duelsBucket)} }

// duelRecord is the part of a Duel that is rewritten every second.
type duelRecord struct {
	Private duel.Private `json:"private,omitzero"`
	Route   mesh.Route   `json:"route,omitzero"`
	Length  match.Length `json:"length,omitempty"`
	Events  int          `json:"events"`
}

// A logKey begins the keys of one duel's log.
type logKey string

func logKeyOf(prefix string, id GameID) logKey { return logKey(prefix + string(id) + "/") }

func ownLogKey(id GameID) logKey { return logKeyOf("", id) }

func (k logKey) pact() []byte { return []byte(k) }

func (k logKey) event(n int) []byte { return binary.BigEndian.AppendUint32([]byte(k), uint32(n)) }

// recordSuffix sorts just after the duel's newest event, so that a move dirties one page.
const recordSuffix = "z"

func (k logKey) record() []byte { return []byte(k + recordSuffix) }

func (l duelLogs) key(id GameID) logKey { return logKeyOf(l.prefix, id) }

// stored returns a duel's duelRecord as it lies in the file, or nil.
func (l duelLogs) stored(id GameID) []byte { return l.bucket.Get(l.key(id).record()) }

func (l duelLogs) has(id GameID) bool { return l.stored(id) != nil }

// put writes all but the first kept events. The pact is written only with the first event.
func (l duelLogs) put(d Duel, kept int) error {
	key, events := l.key(d.Game.ID), d.Saved.Receipt.Events
	l.bucket.FillPercent = 1 // nothing is ever put between two events
	if kept == 0 {
		if err := put(l.bucket, key.pact(), d.Saved.Receipt.Pact); err != nil {
			return err
		}
	}
	r := duelRecord{Private: d.Saved.Private, Route: d.Route, Length: d.Length, Events: len(events)}
	if err := put(l.bucket, key.record(), r); err != nil {
		return err
	}
	for n := kept; n < len(events); n++ {
		if err := put(l.bucket, key.event(n), events[n]); err != nil {
			return err
		}
	}
	return nil
}

// record returns a duel's, or ErrNoGame.
func (l duelLogs) record(id GameID) (r duelRecord, err error) {
	value := l.stored(id)
	if value == nil {
		return r, ErrNoGame
	}
	err = decode(l.key(id).record(), value, &r)
	return r, err
}

// get returns a Duel that has only its Saved, Route and Length, or ErrNoGame.
func (l duelLogs) get(id GameID) (Duel, error) {
	r, err := l.record(id)
	if err != nil {
		return Duel{}, err
	}
	key := l.key(id)
	var pact duel.Pact
	if err := get(l.bucket, key.pact(), &pact); err != nil {
		return Duel{}, err
	}
	events := make([]duel.Event, r.Events)
	for n := range events {
		if err := get(l.bucket, key.event(n), &events[n]); err != nil {
			return Duel{}, err
		}
	}
	saved := duel.Saved{Receipt: duel.NewReceipt(pact, events), Private: r.Private}
	return Duel{Saved: saved, Route: r.Route, Length: r.Length}, nil
}

func (l duelLogs) delete(id GameID) error { return deleteUnder(l.bucket, string(l.key(id))) }
