package store

import (
	"encoding/binary"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/solo"
)

// ErrNoGame says that the profile has no game of that ID.
var ErrNoGame = errors.New("no such game")

func putGame(tx *bolt.Tx, g Game) error {
	return errors.Join(putPlace(tx, g), putRecord(tx, g), putRival(tx, g))
}

// placeOf returns a game's key, which its first saving fixes.
func placeOf(tx *bolt.Tx, g Game) []byte {
	if key := tx.Bucket(idsBucket).Get([]byte(g.ID)); key != nil {
		return key
	}
	return firstPlace(g)
}

func firstPlace(g Game) []byte {
	return append(binary.BigEndian.AppendUint64(nil, uint64(max(0, g.Started.UnixMicro()))), g.ID...)
}

// idIn returns the ID in a game's key.
func idIn(place []byte) []byte { return place[min(8, len(place)):] }

func putPlace(tx *bolt.Tx, g Game) error {
	ids := tx.Bucket(idsBucket)
	if ids.Get([]byte(g.ID)) != nil {
		return nil
	}
	return ids.Put([]byte(g.ID), placeOf(tx, g))
}

func putRecord(tx *bolt.Tx, g Game) error {
	g.Receipt = nil
	return put(tx.Bucket(gamesBucket), placeOf(tx, g), g)
}

func getGame(tx *bolt.Tx, id GameID) (g Game, err error) {
	key := tx.Bucket(idsBucket).Get([]byte(id))
	if key == nil {
		return g, ErrNoGame
	}
	err = get(tx.Bucket(gamesBucket), key, &g)
	g.Abandoned = g.Mode.Dueled() && !g.Confirmed && givenUp(tx, id)
	return g, err
}

// SaveGame saves a game that has no receipt, or a duel's notes.
func (p *Profile) SaveGame(g Game) error {
	return p.update(func(tx *bolt.Tx) error { return putGame(tx, g) })
}

// Game returns a game, or ErrNoGame.
func (p *Profile) Game(id GameID) (Game, error) {
	return fetch(p, func(tx *bolt.Tx) (Game, error) { return getGame(tx, id) })
}

// History lists every game, newest first. It decodes none of them.
func (p *Profile) History() ([]GameID, error) { return p.Find(Filter{}) }

// A Filter picks games. An empty list in it admits any.
type Filter struct {
	Modes   []Mode
	Results []board.Outcome // the empty one is that of an unfinished game
	// Mine leaves out the games of two people at this computer, since neither of those is "I".
	Mine bool
}

func modeOf(record []byte) Mode { return Mode(member(record, "mode").Str) }

func (f Filter) admits(record []byte) bool {
	switch {
	case len(f.Modes) > 0 && !slices.Contains(f.Modes, modeOf(record)):
		return false
	case f.Mine && modeOf(record).SharedScreen():
		return false
	}
	return len(f.Results) == 0 || slices.Contains(f.Results, outcomeOf(record))
}

// outcomeOf is a record's result, but for one that rests on silence, which is no win or loss.
func outcomeOf(record []byte) board.Outcome {
	if board.Reason(member(record, "reason").Str).Silent() && !member(record, "confirmed").Bool() {
		return board.Void
	}
	return board.Outcome(member(record, "result").Str)
}

// Find lists the games that a filter admits, newest first.
func (p *Profile) Find(f Filter) (ids []GameID, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(key, value []byte) error {
			if f.admits(value) {
				ids = append(ids, GameID(idIn(key)))
			}
			return nil
		})
	})
	slices.Reverse(ids)
	return ids, err
}

// A Stamp names a game as it now stands. It changes when the game does.
type Stamp struct {
	ID       GameID `json:"id"`
	Checksum uint32 `json:"checksum"`
}

// Stamps lists the games that a filter admits, oldest first. It decodes none of them.
func (p *Profile) Stamps(f Filter) (stamps []Stamp, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(key, value []byte) error {
			if len(value) > checksumSize && f.admits(value) {
				stamps = append(stamps, Stamp{ID: GameID(idIn(key)), Checksum: binary.BigEndian.Uint32(value)})
			}
			return nil
		})
	})
	return stamps, err
}

// Delete deletes those of some games whose mode is Deletable.
func (p *Profile) Delete(ids []GameID) error {
	return p.update(func(tx *bolt.Tx) error { return deleteGames(tx, ids) })
}

func deleteGames(tx *bolt.Tx, ids []GameID) error {
	games, places := tx.Bucket(gamesBucket), tx.Bucket(idsBucket)
	for _, id := range ids {
		place := places.Get([]byte(id))
		if place == nil || !modeOf(games.Get(place)).Deletable() {
			continue
		}
		if err := errors.Join(games.Delete(place), places.Delete([]byte(id))); err != nil {
			return err
		}
	}
	return nil
}

// Stats derives the statistics from the stored dailies.
func (p *Profile) Stats(today solo.Day) (solo.Stats, error) {
	dailies := map[solo.Day]solo.Daily{}
	err := p.view(func(tx *bolt.Tx) error {
		games := tx.Bucket(gamesBucket)
		return each(tx.Bucket(idsBucket), dayPrefix, func(id, key []byte) error {
			record := games.Get(key)
			if !intact(key, record) {
				return ErrDamaged
			}
			if modeOf(record).CountsForStreak() {
				dailies[GameID(id).Day()] = solo.Daily{
					Easy:    board.Format(member(record, "rules").Get("format").Str) == solo.Easy,
					Outcome: board.Outcome(member(record, "result").Str),
					Guesses: int(member(record, "guesses.#").Int()),
				}
			}
			return nil
		})
	})
	return solo.Tally(dailies, today), err
}
