package store

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// entryKey has the player's seat, in raceBucket and in tournamentsBucket.
var entryKey = []byte("entry")

// putResults lists a race or a tournament in History, once it has a round to show.
func putResults(tx *bolt.Tx, g *Game) error {
	if g == nil || g.Race != nil && len(g.Race.Rounds) == 0 || g.Tournament != nil && len(g.Tournament.Rounds) == 0 {
		return nil
	}
	return putGame(tx, *g)
}

// saveSeat stores the player's seat in an event, or with nil forgets it. The results come from another's program,
// so they replace none that are final or of the profile's own making.
func saveSeat[S Entered | Enlisted](p *Profile, bucket []byte, seat *S, results *Game) error {
	return p.update(func(tx *bolt.Tx) error {
		err := putOrDelete(tx.Bucket(bucket), entryKey, seat)
		if results == nil || hasEnded(tx, results.ID) || isMine(tx, results.ID) {
			return err
		}
		return errors.Join(err, putResults(tx, results))
	})
}

// hasEnded reports whether History has an event's final results.
func hasEnded(tx *bolt.Tx, id GameID) bool {
	g, err := getGame(tx, id)
	return err == nil && (g.Race != nil && g.Race.Finished || g.Tournament != nil && g.Tournament.Finished)
}

// isMine reports whether the profile organises an event, or has organised that race.
func isMine(tx *bolt.Tx, id GameID) bool {
	g, _ := getGame(tx, id) // one that is not there is nobody's
	return g.Race != nil && g.Race.Organised || tx.Bucket(tournamentsBucket).Get(hostedKey(id)) != nil
}
