package parts

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// KeypadShape is how many times wider than high a keypad gets at most.
const KeypadShape = 4.6

// A Keypad is the keyboard for the mouse: its keys press the same Keys.
type Keypad struct {
	T      *text.Catalog
	Marks  [10]board.Mark
	Submit string // the words on the Enter key
	Live   bool   // Enter would be taken now
	Press  func(kit.Key)
	Notes  *Notepad // if set, a struck digit fades
}

// View returns the keypad. It fills the height that it is given.
func (k Keypad) View() kit.View {
	return kit.Fit(func(r kit.Rect) kit.View {
		enter := func() { k.Press(kit.Key{Name: fyne.KeyReturn}) }
		submit := kit.Button{ID: "submit", Words: k.Submit, NoTab: true, Press: enter}
		if k.Live {
			submit.Style = kit.Primary
		}
		erase := kit.Button{
			ID: "delete", Words: k.T.T("keypad.delete"), Icon: look.IconDelete, IconOnly: true, NoTab: true,
			Press: func() { k.Press(kit.Key{Name: fyne.KeyBackspace}) },
		}
		width := min(r.W, r.H*KeypadShape)
		enterWidth := max(width/4, submit.Size(r.W).Width*0.72) // its words can shrink that far
		line := func(last kit.View, digits ...board.Digit) kit.View {
			var keys []kit.View
			for _, d := range digits {
				keys = append(keys, kit.Grow(k.key(d)))
			}
			return kit.Grow(kit.Row(7, append(keys, kit.Sized(enterWidth, 0, last))...))
		}
		return kit.Limit(width, r.H, kit.Column(7, line(erase, 1, 2, 3, 4, 5), line(submit, 6, 7, 8, 9, 0)))
	})
}

func (k Keypad) key(d board.Digit) kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		digit, f := string(board.Code("").With(d)), markStyles[k.Marks[d]]
		f = f.with(k.Notes.struck(d, f.mark))
		if f.fill == look.Faint {
			f.fill = look.Raised // a struck key still types, and must not look disabled
		}
		if p.Control(r, kit.Control{
			ID: kit.ID("key." + digit), Label: f.label(k.T, digit), NoTab: true,
			Press: func() { k.Press(kit.Key{Name: kit.KeyDigit, Digit: d}) },
		}).Hover {
			f.stroke = look.Muted
		}
		f.draw(p, r, digit)
	}}
}
