package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
	"bullpen/board/match"
	"bullpen/net/duel"
)

// A salvage is all that can be read from a damaged profile.
type salvage struct {
	Rescued
	finds
	me    peer.ID // empty if the key is lost
	games []Duel  // oldest first; those with no receipt hold only their Game

	started    map[GameID]time.Time // of each game that the file is known to have had
	indexWhole bool                 // so those are all of them
	hurt       map[GameID]bool      // the game's current record is damaged
	opponents  map[GameID]peer.ID
}

// salvageFile reads a damaged file. If that has lost the key or the settings,
// it takes those of the first copy that is the same player's.
func salvageFile(path string, copies ...*Profile) (*salvage, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &salvage{started: map[GameID]time.Time{}, hurt: map[GameID]bool{}, opponents: map[GameID]peer.ID{}}
	uses, fault := pages.Walk(file, s.note)
	s.finds, s.indexWhole = carve(file, uses), fault == nil
	for _, c := range copies {
		if !s.seed.found && !c.foreign {
			s.seed = find[seed]{record: *c.seed.Load(), found: true}
		}
		if !s.settings.found && s.seed.record == *c.seed.Load() {
			s.settings = find[Settings]{record: c.Settings(), found: true}
		}
	}
	for _, c := range copies {
		if s.seed.record == *c.seed.Load() {
			s.takeSubprofileKeys(c)
		}
	}
	// If a sound copy lies in a page that is in use, only its key was hit.
	maps.DeleteFunc(s.hurt, func(id GameID, _ bool) bool { return s.finds.games[id].use == pages.Reached })
	// A deletable game that lies in a free page, and in no index, has been deleted.
	maps.DeleteFunc(s.finds.games, func(id GameID, f find[Game]) bool {
		_, indexed := s.started[id]
		return f.record.Mode.Deletable() && f.use == pages.Free && !indexed
	})
	s.Key = s.seed.found
	if s.Key {
		s.me = s.seed.record.id()
	}
	ids := slices.Concat(slices.Collect(maps.Keys(s.finds.games)), slices.Collect(maps.Keys(s.started)))
	for key, pact := range s.pacts {
		if id := GameID(pact.record.ID().String()); key == ownLogKey(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		d, whole := s.assemble(id)
		if d.Game.ID != "" {
			s.games = append(s.games, d)
		}
		if !whole {
			s.Lost = append(s.Lost, id)
		}
	}
	slices.SortStableFunc(s.games, func(a, b Duel) int {
		return cmp.Compare(a.Game.Started.UnixMicro(), b.Game.Started.UnixMicro())
	})
	s.Games = len(s.games)
	return s, nil
}

// note learns which games there were, from the entries that can be reached.
func (s *salvage) note(bucket string, key, value []byte) {
	switch {
	case bucket == string(idsBucket) && bytes.Equal(key, idIn(value)):
		key = value
	case bucket == string(gamesBucket) && !intactInAnyFormat(key, value):
		s.hurt[GameID(idIn(key))] = true
	case bucket == string(rivalsBucket):
		opponent, id, _ := strings.Cut(string(key), "/")
		s.opponents[GameID(id)], _ = peer.Decode(opponent)
		return
	default:
		return
	}
	if id := GameID(idIn(key)); plainID.MatchString(string(id)) {
		s.started[id] = time.UnixMicro(int64(binary.BigEndian.Uint64(key))).UTC()
	}
}

// assemble returns what is left of a game, which may be nothing.
func (s *salvage) assemble(id GameID) (d Duel, whole bool) {
	key := ownLogKey(id)
	g, record := s.finds.games[id].record, s.records[key].record
	if !g.Mode.Dueled() && !s.pacts[key].found {
		return Duel{Game: g}, g.ID != "" && !s.hurt[id]
	}
	receipt, state, err := s.receipt(key)
	me, sided := s.side(state.Pact, cmp.Or(g.Opponent.ID, s.opponents[id]))
	mine := err == nil && state.Pact.Player(me) == s.me && record.Private.Lot != duel.Hash{}
	d = Duel{
		Game:    g,
		Saved:   duel.Saved{Receipt: receipt, Private: record.Private},
		Route:   record.Route,
		Length:  record.Length,
		Settled: state.Settled || !mine,
	}
	complete := len(receipt.Events) >= record.Events
	gameAgrees := err == nil && g.Over() && g.matches(state) && !s.hurt[id]
	logHasEnding := err == nil && sided && state.Over && complete && s.records[key].found
	switch {
	case gameAgrees:
		return d, complete
	case logHasEnding:
		d.Game, whole = s.retell(g, state, me)
		return d, whole
	case g.Over():
		return Duel{Game: g}, false // it still counts, though it has no receipt
	case mine && g.ID != "" && !s.hurt[id]:
		return d, complete // it goes on as from a backup: the opponent holds the rest
	}
	return Duel{}, false
}

// receipt gathers a duel's events, up to the first that is missing.
func (s *salvage) receipt(key logKey) (duel.Receipt, duel.State, error) {
	r := duel.NewReceipt(s.pacts[key].record, nil)
	for {
		next := s.events[string(key.event(len(r.Events)))]
		if !next.found {
			break
		}
		r.Events = append(r.Events, next.record)
	}
	state, err := r.Verify()
	if misfit, ok := errors.AsType[*duel.EventError](err); ok {
		r.Events = r.Events[:misfit.Number-1] // the rest is from before a backup was restored
		state, err = r.Verify()
	}
	return r, state, err
}

// side returns mine in a duel, which I may have played under another key.
func (s *salvage) side(pact duel.Pact, opponent peer.ID) (me match.Side, known bool) {
	for _, side := range match.Sides {
		if pact.Player(side.Other()) == opponent || opponent == "" && pact.Player(side) == s.me {
			return side, true
		}
	}
	return match.Host, false
}

// retell makes a duel's game from its receipt, and from whatever copy of it there
// is. It reports whether the opponent's name is known.
func (s *salvage) retell(g Game, state duel.State, me match.Side) (Game, bool) {
	found := g.Mode != ""
	private := s.records[ownLogKey(GameID(state.ID.String()))].record.Private
	g.MySecret = cmp.Or(g.MySecret, private.Secret)
	g = g.WithState(state, me)
	if found {
		return g, true
	}
	g.Mode, g.Started = ModeDuel, cmp.Or(s.started[g.ID], private.Times.At.Wall, time.Unix(0, 0).UTC())
	for _, other := range s.finds.games {
		if other.record.Opponent.ID == g.Opponent.ID {
			g.Mode, g.Opponent = other.record.Mode, other.record.Opponent
			return g, true
		}
	}
	return g, false
}

// takeSubprofileKeys takes from a copy of the profile those that the damaged file has lost.
func (s *salvage) takeSubprofileKeys(from *Profile) {
	_ = from.view(func(tx *bolt.Tx) error { // a copy that cannot be read has none to give
		records, err := all[subprofileRecord](tx.Bucket(subprofilesBucket))
		if err != nil {
			return err
		}
		for _, r := range records {
			if !s.subprofiles[r.Name].found {
				s.subprofiles[r.Name] = find[subprofileRecord]{record: r, found: true}
			}
		}
		return nil
	})
}

// putSubprofiles stores each one whose key is left, with the duels that it can go on with.
// It must follow the profile's own games.
func (s *salvage) putSubprofiles(tx *bolt.Tx) error {
	for name, f := range s.subprofiles {
		saved := subprofileCopy{subprofileRecord: f.record}
		for id, players := range s.subgames {
			game := players[name]
			// One in no page that is in use may have been dropped, unless it has still to be ended or settled.
			ended := hasSettled(tx, id) || f.record.Ledger.hasEnding(game.record.Game)
			dropped := game.use != pages.Reached && ended && !isOpen(tx, id)
			if !game.found || dropped {
				continue
			}
			if d, ok := s.assembleSubduel(game.record, f.record.Seed.id()); ok {
				saved.duels = append(saved.duels, d)
			}
		}
		if err := subprofileIn(tx, name).replaceWith(saved); err != nil {
			return err
		}
	}
	return trimGuests(tx)
}

// assembleSubduel returns what is left of a subprofile's duel, if its player can go on with that.
func (s *salvage) assembleSubduel(g subprofileGame, player peer.ID) (d Duel, ok bool) {
	key := logKeyOf(g.Name.prefix(), g.Game.ID)
	receipt, _, err := s.receipt(key)
	plays := receipt.Pact.Host == player || receipt.Pact.Guest == player
	if err != nil || !plays || !s.records[key].found {
		return Duel{}, false
	}
	record := s.records[key].record
	return Duel{
		Game:    g.Game,
		Saved:   duel.Saved{Receipt: receipt, Private: record.Private},
		Route:   record.Route,
		Before:  g.Before,
		Settled: g.Settled && len(receipt.Events) >= record.Events,
	}, true
}
