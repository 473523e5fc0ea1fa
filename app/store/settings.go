package store

import (
	bolt "go.etcd.io/bbolt"

	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// Settings are the player's choices.
type Settings struct {
	Name     lobby.Name    `json:"name"`
	Language text.Language `json:"language"` // empty follows the system
	Terms    match.Terms   `json:"terms"`    // last hosted
}

var defaultSettings = Settings{Terms: match.Standard}

// Settings returns the player's choices.
func (p *Profile) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.settings
}

// Set changes the player's choices. If they cannot be saved, they still hold
// until the program ends.
func (p *Profile) Set(change func(*Settings)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.settings
	if change(&p.settings); p.settings == before {
		return nil
	}
	return p.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), settingsKey, p.settings) })
}
