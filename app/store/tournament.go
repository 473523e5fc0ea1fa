package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// The keys of tournamentsBucket, beside entryKey. Each of the two goes on with a tournament's ID.
const (
	hostedPrefix = "hosted/"
	eventsPrefix = "events/" // and then how many came before: the events of one save
)

const tournamentPrefix = "tournament-"

// Hosted is a tournament that the profile organises, and has not ended. There may be several, of which one is open.
type Hosted struct {
	Opening tournament.Opening `json:"opening"`
	Started time.Time          `json:"started"`
	Touched time.Time          `json:"touched"`
	Round   int                `json:"round"` // the last to have begun
	Stopped bool               `json:"stopped,omitempty"`
	Events  int                `json:"events"` // in its journal
}

func hostedKey(id GameID) []byte {
	return []byte(hostedPrefix + strings.TrimPrefix(string(id), tournamentPrefix))
}

func eventsOf(id duel.Hash) string { return eventsPrefix + id.String() }

// Enlisted is the tournament in which the profile has a seat. The organiser has the rest.
type Enlisted struct {
	Notice    tournament.Notice `json:"notice"`
	Organiser Opponent          `json:"organiser"`
	Addr      netip.AddrPort    `json:"addr,omitzero"`
	Started   time.Time         `json:"started"`
	Touched   time.Time         `json:"touched"`
}

// TournamentID returns that of a tournament in History.
func TournamentID(id duel.Hash) GameID { return GameID(tournamentPrefix + id.String()) }

// TournamentGame returns a tournament as History lists it.
func TournamentGame(id GameID, started time.Time, results tournament.Results) Game {
	return Game{
		ID:         id,
		Mode:       ModeTournament,
		Started:    started,
		Rules:      results.Terms.Rules,
		Result:     results.Outcome(),
		Confirmed:  true,
		Tournament: &results,
	}
}

// TournamentDuel returns a duel of two others that has an Ending, as a game of its own to be reviewed.
func (g Game) TournamentDuel(round int, m tournament.Match, d tournament.Duel) Game {
	e, r := d.Ending, g.Tournament
	result := match.Result{Void: e.Winner == 0}
	result.Loser, _ = m.SideOf(e.Winner)
	result.Loser = result.Loser.Other()
	return Game{
		ID:           GameID(d.ID.String()),
		Mode:         ModeHotSeat, // neither is "I"
		Started:      g.Started,
		Rules:        g.Rules,
		Result:       result.For(match.Host),
		Reason:       e.Reason,
		Confirmed:    true,
		MovedFirst:   d.Starter == match.Host,
		MySecret:     e.Secrets[match.Host],
		Secret:       e.Secrets[match.Guest],
		Guesses:      []board.Row(e.Rows[match.Host]),
		TheirGuesses: []board.Row(e.Rows[match.Guest]),
		Round:        round,
		Pair:         [2]lobby.Name{r.Player(m.Players[match.Host]).Name, r.Player(m.Players[match.Guest]).Name},
	}
}

// vetTournament checks a tournament's results, and keeps only what a tournament has.
func vetTournament(g *Game) error {
	if g.Tournament.Validate() != nil {
		return ErrBadGame
	}
	*g = TournamentGame(g.ID, g.Started, *g.Tournament)
	return nil
}

// SaveHosted stores a tournament, with the last events of those that it counts. Its results, if given, go to History.
func (p *Profile) SaveHosted(h Hosted, events []tournament.Event, results *Game) error {
	return p.updateTogether(func(tx *bolt.Tx) error {
		b := tx.Bucket(tournamentsBucket)
		err := errors.Join(put(b, hostedKey(TournamentID(h.Opening.ID)), h), putResults(tx, results))
		if err != nil || len(events) == 0 {
			return err
		}
		return put(
			b, binary.BigEndian.AppendUint32([]byte(eventsOf(h.Opening.ID)), uint32(h.Events-len(events))), events,
		)
	})
}

// CloseHosted forgets a tournament, but for its results if they are given.
func (p *Profile) CloseHosted(id duel.Hash, results *Game) error {
	return p.update(func(tx *bolt.Tx) error {
		return errors.Join(dropHosted(tx.Bucket(tournamentsBucket), id), putResults(tx, results))
	})
}

func dropHosted(b *bolt.Bucket, id duel.Hash) error {
	return errors.Join(b.Delete(hostedKey(TournamentID(id))), deleteUnder(b, eventsOf(id)))
}

// Hosted lists the tournaments that the profile has yet to end, the last touched first.
func (p *Profile) Hosted() (all []Hosted, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		all, err = allUnder[Hosted](tx.Bucket(tournamentsBucket), hostedPrefix)
		return err
	})
	slices.SortFunc(all, func(a, b Hosted) int { return b.Touched.Compare(a.Touched) })
	return all, err
}

// Journal returns a hosted tournament's.
func (p *Profile) Journal(id duel.Hash) (journal []tournament.Event, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		saves, err := allUnder[[]tournament.Event](tx.Bucket(tournamentsBucket), eventsOf(id))
		journal = slices.Concat(saves...)
		return err
	})
	return journal, err
}

// SaveEnlisted saves the player's seat, or with nil forgets it. The results, if given, go to History.
func (p *Profile) SaveEnlisted(e *Enlisted, results *Game) error {
	return saveSeat(p, tournamentsBucket, e, results)
}

// Enlisted returns the player's seat, or ErrNoGame.
func (p *Profile) Enlisted() (Enlisted, error) {
	return fetch(p, func(tx *bolt.Tx) (Enlisted, error) {
		return getOr[Enlisted](tx.Bucket(tournamentsBucket), entryKey, ErrNoGame)
	})
}

// Season returns the results of the finished tournaments that have a title, the oldest first.
func (p *Profile) Season(title lobby.Name) (season []tournament.Results, err error) {
	var games []Game
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(idsBucket), tournamentPrefix, func(id, place []byte) error {
			named := lobby.Name(member(tx.Bucket(gamesBucket).Get(place), "tournament.title").Str)
			if !tournament.SameSeason(named, title) {
				return nil
			}
			g, err := getGame(tx, GameID(id))
			games = append(games, g)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(games, func(a, b Game) int { return a.Started.Compare(b.Started) })
	for _, g := range games {
		if g.Tournament.Finished {
			season = append(season, *g.Tournament)
		}
	}
	return season, nil
}

// mergeHosted takes the other file's tournaments that are further on, unless History has their end. It must come
// before the games.
func mergeHosted(into, from *bolt.Tx) error {
	mine, theirs := into.Bucket(tournamentsBucket), from.Bucket(tournamentsBucket)
	return each(theirs, hostedPrefix, func(key, value []byte) error {
		var held, other Hosted
		if err := decode(key, value, &other); err != nil {
			return err
		}
		id := other.Opening.ID
		if hasEnded(into, TournamentID(id)) || get(mine, key, &held) == nil && held.Events >= other.Events {
			return nil
		}
		return errors.Join(
			dropHosted(mine, id), mine.Put(key, bytes.Clone(value)), copyMissing(mine, theirs, eventsOf(id)),
		)
	})
}
