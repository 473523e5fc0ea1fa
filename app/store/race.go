package store

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/race"
)

// The keys of raceBucket.
var (
	openingKey = []byte("opening")
	timesKey   = []byte("door")
)

const (
	journalPrefix = "journal/" // and a number: the events of one save
	racePrefix    = "race-"
)

// Organised is the race that the profile has open.
type Organised struct {
	Opening race.Opening
	Times   RaceTimes
	Journal []race.Event
}

// RaceTimes say when the open race began, and when it was last saved.
type RaceTimes struct {
	Started time.Time  `json:"started"`
	Touched time.Time  `json:"touched"`
	Address netip.Addr `json:"address,omitzero"` // that browsers were given then
}

// Entered is the race in which the profile has a seat.
type Entered struct {
	Entry     race.Entry     `json:"entry"`
	Organiser Opponent       `json:"organiser"`
	Addr      netip.AddrPort `json:"addr,omitzero"`
	Notes     notepad.Pad    `json:"notes,omitzero"` // on the last round to have begun
	Started   time.Time      `json:"started"`
	Touched   time.Time      `json:"touched"`
}

// RaceGame returns a race as History lists it.
func RaceGame(id duel.Hash, started time.Time, results race.Results) Game {
	return raceGame(raceID(id), started, results)
}

func raceID(id duel.Hash) GameID { return GameID(racePrefix + id.String()) }

func raceGame(id GameID, started time.Time, results race.Results) Game {
	return Game{
		ID:        id,
		Mode:      ModeRace,
		Started:   started,
		Rules:     results.Terms.Rules,
		Result:    results.Outcome(),
		Confirmed: true,
		Race:      &results,
	}
}

// RaceRound returns one line of a race's round as a game of its own, to be reviewed.
func (g Game) RaceRound(p race.Played, line race.Line) Game {
	round := Game{
		ID:        g.ID,
		Mode:      ModeRace,
		Started:   g.Started,
		Rules:     line.Aid.Rules(g.Rules),
		Confirmed: true,
		Secret:    p.SecretOf(line),
		Guesses:   line.Rows,
		Round:     p.Number,
	}
	switch {
	case p.Broken:
		round.Result, round.Reason = board.Void, board.Cheated
	case line.Rows.Cracked():
		round.Result, round.Reason = board.Win, board.Cracked
	case line.Rows.Done():
		round.Result, round.Reason = board.Loss, board.OutOfGuesses
	default:
		round.Result, round.Reason = board.Loss, board.OutOfTime
	}
	return round
}

// vetRace checks a race's results, and keeps only what a race has.
func vetRace(g *Game) error {
	if g.Race.Validate() != nil {
		return ErrBadGame
	}
	*g = raceGame(g.ID, g.Started, *g.Race)
	return nil
}

// OpenRace stores a new race, in place of any other, and makes it a lesson of its class.
func (p *Profile) OpenRace(o Organised) error {
	return p.update(func(tx *bolt.Tx) error {
		b := tx.Bucket(raceBucket)
		return errors.Join(
			dropRace(b), put(b, openingKey, o.Opening), put(b, timesKey, o.Times), addToJournal(b, o.Journal),
			addLesson(tx, o.Opening.Class.ID, raceID(o.Opening.ID)),
		)
	})
}

func addToJournal(b *bolt.Bucket, events []race.Event) error {
	n, err := b.NextSequence()
	if len(events) == 0 || err != nil {
		return err
	}
	return put(b, binary.BigEndian.AppendUint64([]byte(journalPrefix), n), events)
}

// SaveRace adds to the open race's journal. Its results, if given, go to History.
func (p *Profile) SaveRace(times RaceTimes, events []race.Event, results *Game) error {
	return p.update(func(tx *bolt.Tx) error {
		b := tx.Bucket(raceBucket)
		return errors.Join(addToJournal(b, events), put(b, timesKey, times), putResults(tx, results))
	})
}

// CloseRace forgets the open race, but for its results if they are given.
func (p *Profile) CloseRace(results *Game) error {
	return p.update(func(tx *bolt.Tx) error {
		return errors.Join(dropRace(tx.Bucket(raceBucket)), putResults(tx, results))
	})
}

func dropRace(b *bolt.Bucket) error {
	return errors.Join(b.Delete(openingKey), b.Delete(timesKey), deleteUnder(b, journalPrefix))
}

// Organised returns the open race, or ErrNoGame.
func (p *Profile) Organised() (o Organised, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		b := tx.Bucket(raceBucket)
		if b.Get(openingKey) == nil {
			return ErrNoGame
		}
		if err := errors.Join(get(b, openingKey, &o.Opening), get(b, timesKey, &o.Times)); err != nil {
			return err
		}
		saves, err := allUnder[[]race.Event](b, journalPrefix)
		o.Journal = slices.Concat(saves...)
		return err
	})
	return o, err
}

// SaveEntered saves the player's seat, or with nil forgets it. The results, if given, go to History.
func (p *Profile) SaveEntered(e *Entered, results *Game) error {
	return saveSeat(p, raceBucket, e, results)
}

// Entered returns the player's seat, or ErrNoGame.
func (p *Profile) Entered() (Entered, error) {
	return fetch(p, func(tx *bolt.Tx) (Entered, error) {
		return getOr[Entered](tx.Bucket(raceBucket), entryKey, ErrNoGame)
	})
}
