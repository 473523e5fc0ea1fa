package store

import (
	bolt "go.etcd.io/bbolt"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/notepad"
)

// deskPrefix begins keys of metaBucket. No restore, rescue or merge takes them from another file.
const deskPrefix = "desk/"

// A DeskName says where a game is played. Each place has one Desk, so they do not grow with the games.
type DeskName string

// A Desk is what a player has in hand during a game, beside the game itself.
type Desk struct {
	Game GameID `json:"game"`
	// Draft is the guess being typed, never a secret. It holds while the game has so many Guesses.
	Draft   board.Code      `json:"draft,omitempty"`
	Guesses int             `json:"guesses"`
	Undo    notepad.Trail   `json:"undo,omitzero"`
	Hints   [][]text.Remark `json:"told,omitempty"` // as they were worded
}

// SaveDesk replaces the desk of a name.
func (p *Profile) SaveDesk(name DeskName, d Desk) error {
	return p.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), []byte(deskPrefix+name), d) })
}

// Desk returns what SaveDesk has kept. One that is missing or unreadable is empty, as no game depends on it.
func (p *Profile) Desk(name DeskName) (d Desk) {
	_ = p.view(func(tx *bolt.Tx) error {
		if get(tx.Bucket(metaBucket), []byte(deskPrefix+name), &d) != nil {
			d = Desk{}
		}
		return nil
	})
	return d
}
