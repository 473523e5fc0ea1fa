package views

import (
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// DuelKeypad returns the keypad of a duel. By totals it stays plain, and shows no notes.
func DuelKeypad(s *shell.Shell, rules board.Rules, notes *parts.Notepad, picking bool) parts.Keypad {
	keypad := parts.Keypad{
		T: s.T, Marks: board.KeyMarks(notes.Rows), Submit: s.T.T("keypad.guess"), Live: true, Press: s.SendKey,
	}
	if picking {
		keypad.Submit = s.T.T("keypad.ready")
	} else if rules.Format == board.Positions {
		keypad.Notes = notes
	}
	return keypad
}

// A Table is the layout of a game under way, in any mode. The board takes all the height that the rest leave.
type Table struct {
	Head, Board kit.View
	Help        kit.View // a primer or a hint, if there is one
	Line        kit.View // over the keypad
	Keypad      parts.Keypad
	// The side column is Above, the notepad, Below, and Foot at the bottom.
	Above, Below, Foot kit.View
	Notes              *parts.Notepad
	TwoBoards          bool
}

// View returns the table. It fills the room that it is given.
func (t Table) View(s *shell.Shell) kit.View {
	return kit.Fit(func(r kit.Rect) kit.View {
		side, keys, gap := r.W*s.Pick(0.42, 0.5), max(s.Pick(100, 88), min(150, r.H/6)), s.Pick(10, 6)
		if t.TwoBoards {
			side = r.W * s.Pick(0.36, 0.4)
		}
		middle := kit.Column(gap, kit.Grow(t.Notes.View()), t.Below)
		keypad := kit.Sized(0, keys, t.Keypad.View())
		return kit.Row(s.Pick(20, 14),
			kit.Grow(kit.Column(0, t.Head, kit.Canvas{H: gap}, kit.Grow(t.Board), t.Help, t.Line, keypad)),
			kit.Sized(side, 0, kit.Column(gap, t.Above, kit.Grow(kit.Align(0, 0, kit.Wide(middle))), t.Foot)),
		)
	})
}

// Clocks is the head of a duel's table.
func Clocks(s *shell.Shell, left, right parts.Clock) kit.View {
	return kit.Sized(0, max(56, min(110, s.Height()/9.8)), kit.Even(14, left.View(), right.View()))
}

// Picking stands in place of the boards until both secrets are picked.
type Picking struct {
	Title, Detail, Lot string
	Editor             *Editor
	Rules              board.Rules
	Sealed             board.Code // the secret, once it is picked
	Peeking            *bool
}

// View returns the secret's tiles, masked unless the player peeks.
func (v Picking) View(s *shell.Shell) kit.View {
	slots := parts.Slots{
		T: s.T, Draft: &v.Editor.Draft, Digits: v.Rules.Digits, Tile: s.Pick(68, 56), Live: true, Masked: !*v.Peeking,
	}
	peek := PeekButton(s, v.Peeking)
	peek.Icon, peek.Style = look.IconEye, kit.Outlined
	buttons := kit.Row(10, RandomButton(s, v.Editor, v.Rules), peek)
	if v.Sealed != "" {
		slots.Draft, slots.Sealed = &parts.Draft{Code: v.Sealed}, true
		buttons = kit.Canvas{H: 40}
	}
	title := kit.Head(v.Title, s.Pick(kit.Title, kit.NarrowTitle))
	return kit.Align(0.5, 0.5, kit.Wide(kit.Column(s.Pick(16, 10),
		kit.Column(2, title.Centered(), kit.Text{Words: v.Detail, Color: look.Muted}.Centered()),
		kit.Align(0.5, 0, slots), kit.Align(0.5, 0, buttons),
		kit.Text{Words: v.Lot, Bold: true, Color: look.Link}.Centered(),
	)))
}

// PeekButton shows or hides a secret.
func PeekButton(s *shell.Shell, peeking *bool) kit.Button {
	b := kit.Button{ID: "peek", Words: s.T.T("duel.peek"), Style: kit.Link, Press: func() { *peeking = !*peeking }}
	if *peeking {
		b.Words = s.T.T("duel.hide")
	}
	return b
}
