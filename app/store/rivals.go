package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// A Score is my record against one opponent. Only confirmed wins and losses count.
type Score struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Duels  int `json:"duels"`
}

func (s *Score) add(outcome board.Outcome) {
	switch outcome {
	case board.Win:
		s.Wins++
	case board.Loss:
		s.Losses++
	}
	s.Duels = s.Wins + s.Losses
}

// With returns the score after one more game, which counts only if it is confirmed and decided.
func (s Score) With(g Game) Score {
	if g.Confirmed {
		s.add(g.Result)
	}
	return s
}

// Plus returns the sum of two scores.
func (s Score) Plus(other Score) Score {
	return Score{Wins: s.Wins + other.Wins, Losses: s.Losses + other.Losses, Duels: s.Duels + other.Duels}
}

func rivalKey(g Game) []byte { return []byte(g.Opponent.ID.String() + "/" + string(g.ID)) }

func putRival(tx *bolt.Tx, g Game) error {
	if g.Opponent.ID == "" || !g.Over() {
		return nil
	}
	return tx.Bucket(rivalsBucket).Put(rivalKey(g), seal(rivalKey(g), []byte(countedOutcome(g))))
}

// countedOutcome returns a finished duel's as a Score takes it.
func countedOutcome(g Game) board.Outcome {
	if g.Confirmed {
		return g.Result
	}
	return board.Void
}

// rivalOutcome reads an entry of rivalsBucket.
func rivalOutcome(value []byte) board.Outcome {
	return board.Outcome(value[min(checksumSize, len(value)):])
}

// Score returns my record against an opponent.
func (p *Profile) Score(opponent peer.ID) (Score, error) {
	return fetch(p, func(tx *bolt.Tx) (Score, error) { return scoreIn(tx, opponent) })
}

func scoreIn(tx *bolt.Tx, opponent peer.ID) (s Score, err error) {
	err = each(tx.Bucket(rivalsBucket), opponent.String()+"/", func(_, value []byte) error {
		s.add(rivalOutcome(value))
		return nil
	})
	return s, err
}

// HistoryWith lists my finished duels with one opponent, newest first.
func (p *Profile) HistoryWith(opponent peer.ID) (ids []GameID, err error) {
	var places []string
	prefix := opponent.String() + "/"
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(rivalsBucket), prefix, func(key, _ []byte) error {
			places = append(places, string(tx.Bucket(idsBucket).Get(key[len(prefix):])))
			return nil
		})
	})
	slices.Sort(places)
	for _, place := range slices.Backward(places) {
		ids = append(ids, GameID(idIn([]byte(place))))
	}
	return ids, err
}

// A Rival is an opponent, by way of our last duel, and my record against them.
type Rival struct {
	Last Game
	Score
}

// Rivals lists everyone that I have finished a duel with, the latest first.
func (p *Profile) Rivals() (rivals []Rival, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		scores, lasts, ids := map[string]Score{}, map[string]string{}, tx.Bucket(idsBucket)
		_ = each(tx.Bucket(rivalsBucket), "", func(key, value []byte) error {
			opponent, id, _ := strings.Cut(string(key), "/")
			score := scores[opponent]
			score.add(rivalOutcome(value))
			scores[opponent], lasts[opponent] = score, max(lasts[opponent], string(ids.Get([]byte(id))))
			return nil
		})
		for opponent, score := range scores {
			r := Rival{Score: score}
			if err := get(tx.Bucket(gamesBucket), []byte(lasts[opponent]), &r.Last); err != nil {
				return err
			}
			rivals = append(rivals, r)
		}
		return nil
	})
	slices.SortFunc(rivals, func(a, b Rival) int { return b.Last.Started.Compare(a.Last.Started) })
	return rivals, err
}

// Played lists the people among my rivals.
func (p *Profile) Played() (played []lobby.Named, err error) {
	rivals, err := p.Rivals()
	for _, r := range rivals {
		if r.Last.Mode.AgainstPeer() {
			name := lobby.CleanName(string(r.Last.Opponent.Name))
			played = append(played, lobby.Named{ID: r.Last.Opponent.ID, Name: name, Familiar: true})
		}
	}
	return played, err
}

// A Friend is someone whom I have played by invitation, with my record against them and the terms that we last had.
type Friend struct {
	Opponent
	Score
	Terms match.Terms
}

// Friends lists them, the latest first.
func (p *Profile) Friends() (friends []Friend, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		lasts := map[string]string{}
		_ = each(tx.Bucket(gamesBucket), "", func(place, record []byte) error {
			if member(record, "invited").Bool() && member(record, "result").Str != "" {
				lasts[member(record, "opponent").Get("id").Str] = string(place)
			}
			return nil
		})
		for _, place := range slices.Backward(slices.Sorted(maps.Values(lasts))) {
			last, err := getWhole(tx, GameID(idIn([]byte(place))))
			if err != nil {
				return err
			}
			score, err := scoreIn(tx, last.Game.Opponent.ID)
			if err != nil {
				return err
			}
			terms := last.Saved.Receipt.Pact.Terms
			friends = append(friends, Friend{Opponent: last.Game.Opponent, Score: score, Terms: terms})
		}
		return nil
	})
	return friends, err
}
