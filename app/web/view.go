package web

import (
	"crypto/sha256"

	"bullpen/board"
	"bullpen/net/lobby"
)

// A View is which of its faces the page shows.
type View string

// The views.
const (
	ViewDoor      View = "door"    // asks for a name, and joins
	ViewNews      View = "news"    // there is nothing to do: a wait, a round's or a race's result, a removal
	ViewLobby     View = "lobby"   // Choices
	ViewPicking   View = "picking" // a duel, until both secrets are picked
	ViewPlaying   View = "playing"
	ViewEnding    View = "ending"    // of a duel
	ViewCountdown View = "countdown" // to a race's round
	ViewLesson    View = "lesson"    // a slide, with its Question
)

// A Kind names a game, for the page's rules.
type Kind string

// The kinds.
const (
	KindRace Kind = "race"
	KindDuel Kind = "duel"
)

// A BoardID names one duel, or one round of one race. The page keeps a draft and notes for each.
type BoardID string

// Millis is a span in milliseconds.
type Millis int64

// A State is all that the page shows. Its sentences are made by the game, so the script knows no language.
// page/types.js has the same types.
type State struct {
	Priority Priority `json:"-"`
	// Version is set by the site. It changes with anything but the Left of a clock that runs.
	Version string `json:"version"`

	Kind    Kind        `json:"kind"`
	View    View        `json:"view"`
	Rules   board.Rules `json:"rules"`
	Terms   []string    `json:"terms,omitempty"` // the rules and the clock, a part each
	Scoring string      `json:"-"`               // of a race, for its rules

	// Me is the player. At the door it has the name to offer.
	Me Person `json:"me"`
	// Names are those to pick from at the door. With AsksFirst, not even a browser that has joined goes straight in.
	Names     []lobby.Name `json:"names,omitempty"`
	AsksFirst bool         `json:"asksFirst,omitempty"`
	// MayRename is false where the name is the organiser's choice.
	MayRename bool `json:"mayRename"`
	MayLeave  bool `json:"mayLeave"`
	// Event says that the player is in a tournament, and that to leave is to leave that.
	Event bool `json:"event,omitempty"`

	Subtitle string `json:"subtitle,omitempty"` // the round, or the series
	Headline string `json:"headline,omitempty"` // at the door, why nobody can join
	Detail   string `json:"detail,omitempty"`
	// Outcome colours the headline.
	Outcome board.Outcome `json:"outcome,omitempty"`
	// Trust is the line on who holds the player's secret.
	Trust string `json:"trust,omitempty"`
	// IfCutOff is what the page says should it lose its link, where that costs more than a wait.
	IfCutOff string `json:"ifCutOff,omitempty"`
	// Status is the line by the keypad, or over the choices. With Alarm it tells of trouble.
	Status string `json:"status,omitempty"`
	Alarm  bool   `json:"alarm,omitempty"`

	Board  BoardID `json:"board,omitempty"`
	Clocks []Clock `json:"clocks,omitempty"` // a race has one; a duel has mine, and then my opponent's
	Mine   *Side   `json:"mine,omitempty"`
	Theirs *Side   `json:"theirs,omitempty"`
	// MaySend says that a guess or a secret would be taken now. If not, what is typed stays as a draft, and
	// NotNow says why.
	MaySend bool   `json:"maySend"`
	NotNow  string `json:"notNow,omitempty"`
	// Secret is the one that I picked. The page masks it until the ending.
	Secret board.Code `json:"secret,omitempty"`

	Standings []Standing `json:"standings,omitempty"`
	// Requests are challenges that wait for me. They show over any view but a duel under way.
	Requests []Choice  `json:"requests,omitempty"`
	Choices  []Choice  `json:"choices,omitempty"`
	Buttons  []Button  `json:"buttons,omitempty"` // under the headline
	Review   []string  `json:"review,omitempty"`  // a few sentences
	Hint     []string  `json:"hint,omitempty"`    // the same, behind a button
	Question *Question `json:"question,omitempty"`
}

// A Question is put on a slide. Once it is closed, only Out is left.
type Question struct {
	Out   board.Code `json:"out,omitempty"` // the digits that are crossed out
	Words string     `json:"words,omitempty"`
	// It is answered with one of the Picks, or else with Count of the digits that are Open.
	Picks []board.Code `json:"picks,omitempty"`
	Open  board.Code   `json:"open,omitempty"`
	Count int          `json:"count,omitempty"`
	Sent  board.Code   `json:"sent,omitempty"` // the answer that the host has
}

// A Person is a name, and the colour of its avatar.
type Person struct {
	Name lobby.Name `json:"name"`
	Hue  byte       `json:"hue"` // modulo 8
}

// PersonOf colours a name by whatever stays the same for its owner.
func PersonOf[Identity ~string](name lobby.Name, identity Identity) Person {
	return Person{Name: name, Hue: sha256.Sum256([]byte(identity))[sha256.Size-1]}
}

// A Clock is one as it stood when the State was made.
type Clock struct {
	Name    string `json:"name,omitempty"`
	Doing   string `json:"doing,omitempty"` // such as "Your turn" or "No signal"
	Left    Millis `json:"left"`
	Running bool   `json:"running"`
}

// A Side is one player's guesses.
type Side struct {
	Name    string      `json:"name,omitempty"`
	Rows    []board.Row `json:"rows"`
	Pending board.Code  `json:"pending,omitempty"` // it is saved, and awaits its answer
	// Left is, at an ending, how many numbers still fitted after each row, such as "72 left".
	Left []string `json:"left,omitempty"`
	// Reveal is what these guesses were after, once that may be known.
	Reveal *Reveal `json:"reveal,omitempty"`
}

// A Reveal is a secret at the end, or why it is missing.
type Reveal struct {
	Label   string     `json:"label"`
	Code    board.Code `json:"code,omitempty"`
	Missing string     `json:"missing,omitempty"`
}

// A Standing is a line of a race's or a tournament's table.
type Standing struct {
	Name   lobby.Name `json:"name"`
	Place  int        `json:"place"`
	Points int        `json:"points"`
	Mine   bool       `json:"mine,omitempty"`
}

// A Choice is a row of the lobby: someone to play, or someone who asks.
type Choice struct {
	Group  string `json:"group,omitempty"` // the heading that it stands under
	Person Person `json:"person"`
	Detail string `json:"detail,omitempty"`
	// Terms are set where they are not the State's, and in every request.
	Terms   []string `json:"terms,omitempty"`
	Buttons []Button `json:"buttons,omitempty"`
}

// A Button sends its act and its target as a Move.
type Button struct {
	Label   string `json:"label"`
	Act     Act    `json:"act"`
	Target  Target `json:"target,omitempty"`
	Primary bool   `json:"primary,omitempty"`
}
