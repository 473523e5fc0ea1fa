package parts

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/notepad"
)

// The controls that take the keyboard for the notes.
const (
	NotepadID kit.ID = "notepad"
	RowsID    kit.ID = "rows"
)

// A Cursor is where the keyboard and the pointer are among the notes. Keep it between drawings.
type Cursor struct {
	pad  spot // row 0 is the digits
	rows spot // on the board
	// pointed is what the pointer last came to.
	pointed target
}

type spot struct{ column, row int }

// moved returns the spot a step away in a grid, whose edges wrap round.
func (s spot) moved(dx, dy, columns, rows int) spot {
	return spot{column: (s.column + dx + columns) % columns, row: (s.row + dy + rows) % rows}
}

// A target is a digit that takes notes, somewhere on the table.
type target struct {
	id    kit.ID
	digit board.Digit
	help  text.ID // says what pressing it does
}

// A Notepad is one player's notes: mine in the pencil's colour, and the game's own in grey.
// Its View is the pad. A Board, a Keypad and Slots that are handed it show the same notes.
type Notepad struct {
	T          *text.Catalog
	Title      string // in place of the pad's own
	Places     int
	Mine, Auto notepad.Pad
	Wrong      notepad.Pad // those of Mine that Auto contradicts
	Cursor     *Cursor
	History    *notepad.History
	Change     func(notepad.Pad) // nil for notes that are only shown
	Rows       []board.Row       // that the notes are about
}

func (n Notepad) set(next notepad.Pad) {
	if next != n.Mine {
		n.Change(next)
	}
}

func (n Notepad) edit(next notepad.Pad) { n.set(n.History.Change(n.Mine, next)) }
func (n Notepad) undo()                 { n.set(n.History.Undo(n.Mine)) }
func (n Notepad) redo()                 { n.set(n.History.Redo(n.Mine)) }

// Key plays a key, and reports whether it was one for the notes.
func (n Notepad) Key(k kit.Key) bool {
	switch k.Name {
	case kit.KeyNote:
		n.edit(n.Mine.PressDigit(k.Digit))
	case kit.KeyUndo:
		n.undo()
	case kit.KeyRedo:
		n.redo()
	default:
		return false
	}
	return true
}

// target returns the digit that the keyboard is on, or else the pointer.
func (n *Notepad) target(p *kit.Painter) (t target, found bool) {
	if n == nil || n.Change == nil {
		return t, false
	}
	switch c := n.Cursor; {
	case p.State(NotepadID).Focus && c.pad.row == 0:
		return target{digit: board.Digit(c.pad.column), help: "legend.digit_keys"}, true
	case p.State(NotepadID).Focus:
		return target{digit: board.Digit(c.pad.column), help: "legend.cell_keys"}, true
	case p.State(RowsID).Focus && c.rows.row < len(n.Rows):
		return target{digit: n.Rows[c.rows.row].Guess.At(c.rows.column), help: "legend.tile_keys"}, true
	}
	return n.Cursor.pointed, p.State(n.Cursor.pointed.id).Hover
}

// lit reports whether a digit is the one that is pointed at.
func (n *Notepad) lit(p *kit.Painter, d board.Digit) bool {
	t, found := n.target(p)
	return found && t.digit == d
}

// pointable makes a control for the pointer alone, which lights its digit.
func (n Notepad) pointable(c kit.Control, d board.Digit, help text.ID) kit.Control {
	c.NoTab, c.Enter = true, func() { n.Cursor.pointed = target{id: c.ID, digit: d, help: help} }
	return c
}

func inkOf(wrong bool) look.Role {
	if wrong {
		return look.Danger
	}
	return look.Pencil
}

// struck returns the slash of a digit that is out. The game adds none where the answer's colour says it.
func (n *Notepad) struck(d board.Digit, answer board.Mark) pencil {
	switch {
	case n == nil:
	case n.Mine.Digits[d] == notepad.Out:
		return pencil{mark: board.Absent, role: inkOf(n.Wrong.Digits[d] != notepad.Open)}
	case n.Auto.Digits[d] == notepad.Out && answer == board.Unmarked:
		return pencil{mark: board.Absent, role: look.Muted}
	}
	return pencil{}
}

// mark returns the note on a digit of a guess.
func (n *Notepad) mark(place int, d board.Digit, answer board.Mark) pencil {
	if n == nil || n.Mine.Mark(place, d) <= board.Absent {
		return n.struck(d, answer)
	}
	wrong := n.Wrong.Digits[d] != notepad.Open || n.Wrong.Cells[place][d] != notepad.Blank
	return pencil{mark: n.Mine.Mark(place, d), role: inkOf(wrong)}
}

// tileControl returns what pressing a digit of a guess does.
func (n Notepad) tileControl(id kit.ID, label string, place int, d board.Digit) kit.Control {
	return kit.Control{
		ID: id, Label: label,
		Press:  func() { n.set(n.History.PressMark(n.Mine, n.Auto, place, d)) },
		Second: func() { n.edit(n.Mine.Strike(d)) },
	}
}
