package views

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/notepad"
)

// A Desk is all that a player has in hand during one game, beside the game itself.
type Desk struct {
	Editor
	Motion parts.Motion
	Hints  [][]text.Remark // that have been given, oldest first
	// Heir, if set, is a game that was never stored, and whose draft goes on in this one.
	Heir    store.GameID
	cursor  parts.Cursor
	history notepad.History
	unsaved *notepad.Pad // the notes as they are shown, until the last change of them is saved
	kept    *deskState
}

// A deskState changes whenever what is stored of a desk does.
type deskState struct {
	game     store.GameID
	draft    board.Code
	guesses  int
	lastHint *text.Remark // each new list of remarks is another
	notes    notepad.Pad
}

// Keep makes the desk outlast the program. Call it at each drawing of a game's guessing, and never while the draft
// is a secret. The first call takes up what was stored for that game. guesses counts those sent, answered or not.
func (d *Desk) Keep(s *shell.Shell, name store.DeskName, game store.GameID, guesses int, notes *parts.Notepad) {
	if s.Moving() {
		return // the draft may be one that has just been sent
	}
	state := func() *deskState {
		now := &deskState{game: game, draft: d.Draft.Code, guesses: guesses, notes: notes.Mine}
		if n := len(d.Hints); n > 0 && len(d.Hints[n-1]) > 0 {
			now.lastHint = &d.Hints[n-1][0]
		}
		return now
	}
	if d.kept == nil {
		stored := s.Desk(name)
		if stored.Game == game || stored.Game == d.Heir {
			d.takeUp(stored, guesses, notes)
		}
		if stored.Game == game || d.Draft.Code == "" && !d.history.CanUndo() {
			d.kept = state()
		}
	}
	if d.kept == nil || *d.kept != *state() {
		d.kept = state()
		s.KeepDesk(name, store.Desk{
			Game: game, Draft: d.Draft.Code, Guesses: guesses, Undo: d.history.Trail(notes.Mine), Hints: d.Hints,
		})
	}
}

// takeUp fills those parts of the desk that the player has not touched yet.
func (d *Desk) takeUp(stored store.Desk, guesses int, notes *parts.Notepad) {
	if d.Draft.Code == "" && stored.Guesses == guesses {
		d.Draft.Restore(stored.Draft, notes.Places)
	}
	if !d.history.CanUndo() {
		d.history = stored.Undo.History(notes.Mine)
	}
	d.Hints = append(stored.Hints, d.Hints...)
}

// A NoteSaver saves a player's notes off the UI thread, and calls done on it.
type NoteSaver func(notes notepad.Pad, done func())

// Notes returns the notes on some rows, made by hand alone. A change shows at once, and is saved
// behind that. With no way to save, they are only shown.
func (d *Desk) Notes(
	s *shell.Shell, rules board.Rules, rows []board.Row, saved notepad.Pad, save NoteSaver,
) *parts.Notepad {
	n := &parts.Notepad{T: s.T, Places: rules.Digits, Rows: rows, Mine: saved, Cursor: &d.cursor, History: &d.history}
	if d.unsaved != nil {
		n.Mine = *d.unsaved
	}
	if save == nil {
		return n
	}
	n.Change = func(notes notepad.Pad) {
		d.unsaved = &notes
		save(notes, func() {
			if d.unsaved == &notes {
				d.unsaved = nil
			}
		})
	}
	return n
}
