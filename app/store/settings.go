package store

import (
	"slices"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

// A Page is a place in the window that the player can come back to.
type Page string

// A Theme says whether the window is light or dark.
type Theme string

// The themes.
const (
	System Theme = "system"
	Light  Theme = "light"
	Dark   Theme = "dark"
)

// Settings are the player's choices.
type Settings struct {
	Name     lobby.Name    `json:"name"`
	PlayedAs lobby.Name    `json:"played_as"` // of the last run that could play, if given for that run alone
	Language text.Language `json:"language"`  // empty follows the system
	Terms    match.Terms   `json:"terms"`     // last hosted
	Length   match.Length  `json:"length"`    // of those
	Page     Page          `json:"page"`      // where the player left off

	// Solo is the kind of code last chosen for practice, and as its format the
	// difficulty last chosen in any mode but the daily.
	Solo     board.Rules  `json:"solo"`
	Practice GameID       `json:"practice"` // the game that each mode returns to
	Friend   GameID       `json:"friend"`
	Archive  GameID       `json:"archive"`
	Daily    GameID       `json:"daily"`
	HotSeat  GameID       `json:"hotseat"`
	Counter  bool         `json:"counter"`
	Level    solver.Level `json:"level"`  // of the computer last played
	Taught   bool         `json:"taught"` // a first game has been finished
	// Untaught is the format that the first game did not have, until one in it has been finished too.
	Untaught board.Format `json:"untaught"`

	Computer match.Terms `json:"computer"` // of duels with it

	Course course.Progress `json:"course"`
	Lesson course.Lesson   `json:"lesson"` // the one last opened

	// Sent holds the links of the last numbers that I have sent, the newest first.
	Sent [8]string `json:"sent,omitzero"`

	Puzzle      string       `json:"puzzle"`     // the link of the one that the page returns to
	DayPuzzle   string       `json:"day_puzzle"` // the same, of the puzzles of the day
	PuzzleRules board.Rules  `json:"puzzle_rules"`
	PuzzleLevel puzzle.Level `json:"puzzle_level"` // empty follows the rating

	// These are of the race last organised.
	Race       race.Terms   `json:"race"`
	SameNumber bool         `json:"same_number"` // an earlier version's terms cannot say whether that was chosen
	Class      race.ClassID `json:"class"`
	MadeUp     bool         `json:"made_up"`
	HideBottom bool         `json:"hide_bottom"`

	Tournament tournament.Plan `json:"tournament"` // last opened
	Events     Page            `json:"events"`     // the part of that page last used

	// These are ways in for an invitation's guest, as the player typed them.
	Relay     string `json:"relay"`
	Forwarded string `json:"forwarded"`
	// Mailbox is the one that the player has agreed to, if any.
	Mailbox mailbox.Server `json:"mailbox"`

	Available  bool `json:"available"`   // be on the network from the start, on any page
	Private    bool `json:"private"`     // nobody may watch my duels
	Unrated    bool `json:"unrated"`     // keep off the ladder
	ShareDaily bool `json:"share_daily"` // tell the room how I solved today's number
	Mute       bool `json:"mute"`        // show no opponent's phrases

	Theme      Theme   `json:"theme"`
	Contrast   bool    `json:"contrast"`
	Zoom       int     `json:"zoom"` // in percent
	Animations bool    `json:"animations"`
	Sound      bool    `json:"sound"`
	Notify     bool    `json:"notify"`
	Width      float32 `json:"width"` // of the window
	Height     float32 `json:"height"`
	Place      Place   `json:"place"`
	Tray       bool    `json:"tray"` // a closed window leaves the program running, with an icon
}

// NoteSent puts a link at the head of Sent, unless it is there.
func (s *Settings) NoteSent(link string) {
	if !slices.Contains(s.Sent[:], link) {
		copy(s.Sent[1:], s.Sent[:])
		s.Sent[0] = link
	}
}

// DuelTerms returns the terms last hosted, or the standard ones if those are not valid.
func (s Settings) DuelTerms() match.Terms {
	if s.Terms.Validate() != nil {
		return match.Standard
	}
	return s.Terms
}

// computerTerms give a beginner time to think. No network can interrupt such a duel, so its grace is the longest.
var computerTerms = match.Terms{Rules: board.Classic, Clock: 30 * 60, Grace: match.MaxGrace}

// ComputerTerms returns the terms of a duel with the computer.
func (s Settings) ComputerTerms() match.Terms {
	if s.Computer.Validate() != nil {
		return computerTerms
	}
	return s.Computer
}

// A Place is where the window's content begins, in the system's own units.
type Place struct {
	Screen string `json:"screen"` // its size and origin, as in 1920x1080+0+0; empty if that is not known
	X      int    `json:"x"`
	Y      int    `json:"y"`
}

var defaultSettings = Settings{
	Terms:       match.Standard,
	Race:        race.Standard,
	Tournament:  tournament.Standard,
	Solo:        board.Classic,
	PuzzleRules: board.Classic,
	Counter:     true,
	Level:       solver.Novice,
	Theme:       System,
	Zoom:        100,
	Animations:  true,
	Sound:       true,
	Notify:      true,
}

// Settings returns the player's choices.
func (p *Profile) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.settings
}

// Set changes the player's choices. If they cannot be saved, they still hold
// until the program ends.
func (p *Profile) Set(change func(*Settings)) error {
	if !p.Choose(change) {
		return nil
	}
	return p.SaveSettings()
}

// Choose changes the player's choices in memory, and reports whether SaveSettings has anything new to save.
func (p *Profile) Choose(change func(*Settings)) (changed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.settings
	change(&p.settings)
	return p.settings != before
}

// SaveSettings returns once the player's choices are on the disk.
func (p *Profile) SaveSettings() error {
	// They are read again once it is this write's turn, so the newest are the last to be saved.
	return p.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), settingsKey, p.Settings()) })
}
