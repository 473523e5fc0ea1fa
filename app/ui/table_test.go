package ui

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
)

func (s *stage) press(names ...fyne.KeyName) {
	for _, name := range names {
		s.surface.OnKey(kit.Key{Name: name})
		s.saved()
	}
}

// shows checks the window as it is now, where sees waits.
func (s *stage) shows(phrases ...string) {
	s.tb.Helper()
	for _, phrase := range phrases {
		if words := s.words(); !strings.Contains(words, phrase) {
			s.tb.Errorf("no %q in %q", phrase, words)
		}
	}
}

func (s *stage) lacks(phrases ...string) {
	s.tb.Helper()
	for _, phrase := range phrases {
		if words := s.words(); strings.Contains(words, phrase) {
			s.tb.Errorf("%q is in %q", phrase, words)
		}
	}
}

func (s *stage) hover(id kit.ID) {
	r := s.places()[id]
	test.MoveMouse(s.frame.Canvas(), fyne.NewPos(r.X+r.W/2, r.Y+r.H/2))
}

// painted reports whether the pixel some way left of the middle of a control's left edge has a role's colour.
func (s *stage) painted(id kit.ID, left int, role look.Role) bool {
	r := s.places()[id]
	return color.NRGBAModel.Convert(s.frame.Canvas().Capture().At(int(r.X+0.5)-left, int(r.Y+r.H/2))) == s.surface.Palette.Color(role)
}

// ringed reports whether a ring of light lies round a control.
func (s *stage) ringed(id kit.ID) bool {
	r := s.places()[id]
	return slices.ContainsFunc(test.LaidOutObjects(s.surface), func(o fyne.CanvasObject) bool {
		ring, ok := o.(*canvas.Rectangle)
		if !ok || ring.StrokeColor != s.surface.Palette.Color(look.Text) {
			return false
		}
		middle := s.app.Driver().AbsolutePositionForObject(ring).AddXY(ring.Size().Width/2, ring.Size().Height/2)
		return overlap(r, kit.Rect{X: middle.X, Y: middle.Y, W: 1, H: 1})
	})
}

// rowsInView returns the first tile of each of my rows that is drawn, and checks that they and the draft are whole.
func (s *stage) rowsInView(digits int) (rows []kit.Rect) {
	s.tb.Helper()
	places := s.places()
	for row := 1; row <= 100; row++ {
		if _, drawn := places[kit.ID(fmt.Sprint("tile.", row, ".", digits))]; drawn {
			rows = append(rows, places[kit.ID(fmt.Sprint("tile.", row, ".1"))])
		}
	}
	draft, drawn := places["slot.0"]
	for i, r := range append(slices.Clone(rows), draft) {
		if !drawn || r.H < 24 || r.Y < 50 || r.Y+r.H > places["key.1"].Y || i > 0 && r.Y < rows[i-1].Y+rows[i-1].H {
			s.tb.Errorf("line %d is at %+v", i+1, r)
		}
	}
	return rows
}

func TestEveryClueIsInView(t *testing.T) {
	sit := map[string]func(s *stage, rules board.Rules, guesses int){
		"solo": func(s *stage, rules board.Rules, guesses int) {
			s.practise(rules, board.Code("98765")[:rules.Digits], misses(rules.Digits, guesses))
		},
		"duel": func(s *stage, rules board.Rules, guesses int) {
			secret := "98765"[:rules.Digits] + " "
			s.seat(newScene(match.Terms{Rules: rules, Clock: 600, Grace: 60}).play(secret + secret + misses(rules.Digits, 2*guesses)).table(longName))
		},
		"at one computer": func(s *stage, rules board.Rules, guesses int) {
			secret := " " + "98765"[:rules.Digits] + " "
			s.sitTwo(match.Terms{Rules: rules, Clock: 600}, secret+secret+" "+misses(rules.Digits, 2*guesses))
		},
	}
	for mode, sit := range sit {
		for i, rules := range []board.Rules{board.Classic, colours.Rules, widest.Rules, {Digits: 5, Format: board.Positions}} {
			for size, want := range map[fyne.Size]int{shell.LeastSize: 8, shell.UsualSize: 12, {Width: 1400, Height: 1000}: 20} {
				t.Run(fmt.Sprint(mode, rules, size), func(t *testing.T) {
					s := newStage(t)
					s.SetLanguage(text.Languages[i%len(text.Languages)])
					s.frame.Resize(size)
					sit(s, rules, want)
					if got := len(s.rowsInView(rules.Digits)); got != want {
						t.Errorf("%d rows of %d are in view", got, want)
					}
				})
			}
		}
	}
}

func TestRowsShrinkBeforeTheyScroll(t *testing.T) {
	s := newStage(t)
	s.taught()
	s.practise(board.Classic, "9876", misses(4, 3))
	few := s.rowsInView(4)
	s.types(misses(4, 9))
	many := s.rowsInView(4)
	s.types(misses(4, 9))
	if more := s.rowsInView(4); many[0].H >= few[0].H || many[0].X != few[0].X || len(more) >= 21 || len(more) < 12 {
		t.Errorf("3 rows begin with %v and 12 with %v, and %d of 21 show", few[0], many[0], len(more))
	}
}

func TestInADuelMyBoardLeadsAndTheRowsAreLevel(t *testing.T) {
	for _, guesses := range []int{5, 41} { // mine has one more, and the second count scrolls
		s := newStage(t)
		s.taught()
		s.seat(newScene(match.Terms{Rules: board.Classic, Clock: 600, Grace: 60}).play("9876 9876 " + misses(4, guesses)).table("Ox"))
		mine, level := s.rowsInView(4), 0
		for _, row := range mine {
			if slices.ContainsFunc(s.surface.Outline().Items, func(theirs kit.Item) bool {
				return theirs.ID == "" && len(theirs.Label) == 1 && theirs.Y == row.Y && theirs.X > row.X && theirs.W < 0.8*row.W
			}) {
				level++
			}
		}
		if level != len(mine)-1 || level == 0 {
			t.Errorf("%d of my %d rows have a smaller one beside them", level, len(mine))
		}
	}
}

func TestTheNotepadGrowsWithTheWindow(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PageDaily)
	last := kit.Rect{W: 25, H: 39}
	for _, size := range []fyne.Size{shell.LeastSize, shell.UsualSize, {Width: 1400, Height: 1000}} {
		s.frame.Resize(size)
		cell := s.places()["note.1.0"]
		if cell.W < last.W+3 || cell.H <= last.H {
			t.Errorf("at %v a cell is %v, after %v", size, cell, last)
		}
		last = cell
	}
}

func TestAStruckDigitFadesEverywhereButOnATotalsDuelsKeypad(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "1234 3510 3")
	s.click("tile.1.3")
	s.shows("2\n3, struck out\n4", "3, struck out\n5\n1\n0", "2\n3, struck out\n4\n5\nDelete", "3: struck out")
	s.hover("rail.today")
	if !s.painted("tile.2.1", -3, look.Faint) || !s.painted("slot.0", -4, look.Faint) || !s.painted("note.1.3", -3, look.Ground) || !s.painted("note.1.4", -3, look.Raised) {
		t.Error("a copy of the digit, or its column, is not faded")
	}
	for terms, key := range map[match.Terms]string{match.Standard: "\n9\n0\nGuess", colours: "\n9, absent, struck out\n0, absent\nGuess"} {
		s.seat(newScene(terms).play(midGame).table("Ox"))
		s.now.Table.Record.Game.Notes = notepad.Pad{}.Strike(9)
		s.shows(key)
	}
}

func TestPointingAtADigitLightsItsCopies(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "1234 3510 ")
	lit := func() [3]bool {
		return [3]bool{s.ringed("tile.2.1"), s.ringed("note.0.3"), s.ringed("tile.1.1")}
	}
	for _, c := range []struct {
		at   kit.ID
		want [3]bool
	}{{"tile.1.3", [3]bool{true, true, false}}, {"note.2.1", [3]bool{false, false, true}}, {"key.3", [3]bool{}}} {
		s.hover(c.at)
		if got := lit(); got != c.want {
			t.Errorf("over %s: %v", c.at, got)
		}
	}
	s.press(fyne.KeyF6) // the newest row begins with 3
	if got := lit(); !got[1] || got[2] {
		t.Errorf("by keyboard: %v", got)
	}
}

func TestTheKeyboardReachesARowThatHasScrolledAway(t *testing.T) {
	s := newStage(t)
	s.openLink(colours.Rules, "5689 "+strings.Repeat("1234 ", 30))
	s.press(fyne.KeyF6)
	s.frame.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	s.shows("row 1, first: 5, absent", "5, absent\n6, absent")
	s.types("0")
	s.shows("Typed: 0")
}

func TestAWrongNoteShowsAsAConflictButNeverInADuel(t *testing.T) {
	s := newStage(t)
	s.openLink(colours.Rules, "1234 ")
	s.clicks("note.0.1 note.2.2 note.2.2")
	s.shows(
		"1: struck out, contradicted by an answer: certainly in", "2, second: not here, contradicted by an answer: here",
		"1, present, struck out, contradicted by an answer", "Red: a note that an answer rules out",
	)
	s.press(kit.KeyUndo, kit.KeyUndo, kit.KeyUndo)
	s.lacks("contradicted", "Red:")
	s.seat(newScene(colours).play(midGame).table("Ox"))
	s.now.Table.Record.Game.Notes = notepad.Pad{}.Strike(1)
	s.lacks("contradicted", "certainly in")
}

func TestTheDraftHasACursor(t *testing.T) {
	names := map[rune]fyne.KeyName{'<': fyne.KeyLeft, '>': fyne.KeyRight, '_': fyne.KeySpace, 'b': fyne.KeyBackspace, 'd': fyne.KeyDelete}
	s := newStage(t)
	s.openLink(board.Classic, "")
	for keys, want := range map[string]string{
		"1234<<9": "1294", "12345": "1234", "1_3": "1_3", "__3<<<1": "1_3", "1234<<<_": "1_34", "1234bb": "12", "1234d": "123", "1234<<b": "12_4", "1234<<bb9": "19_4",
		"<<1": "1", ">>>>>>1": "", ">>>>>><1": "___1", "____bbbb1": "1",
	} {
		s.press(fyne.KeyEscape)
		for _, key := range keys {
			if name, named := names[key]; named {
				s.press(name)
			} else {
				s.types(string(key))
			}
		}
		s.shows("Typed: " + want + "\n")
	}
	s.press(fyne.KeyEscape)
	s.clicks("slot.1 key.2 key.7 key.1 submit")
	s.shows("The number needs 4 digits", "Typed: _271")
	s.clicks("slot.0 key.4 submit")
	s.shows("You won")
}

func TestTheDraftAndUndoOutliveAVisitToAnotherPage(t *testing.T) {
	s := newStage(t)
	pages := []store.Page{shell.PageDaily, shell.PagePractice, shell.PageFriends}
	for i, page := range pages {
		s.GoTo(page)
		s.types(fmt.Sprint(i, "78"))
		s.press(fyne.KeyLeft)
	}
	for i, page := range pages {
		s.GoTo(page)
		s.types("9")
		s.shows(fmt.Sprint("Typed: ", i, "79\n"))
	}
	s.GoTo(shell.PagePractice)
	s.click("note.0.5")
	s.GoTo(shell.PageHistory)
	s.GoTo(shell.PagePractice)
	s.click("undo")
	s.shows("5: no note", "Typed: 179")
	s.click("new")
	s.shows("Typed: \n")

	s.GoTo(shell.PageToday)
	s.clicks("day.260 key.1 rail.history rail.today day.260")
	s.shows("Archive #260", "Typed: 1\n")
}

func TestOnePressTooManyOnUndoSendsNoGuess(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "1234")
	s.click("note.0.5")
	s.reveal("undo")
	s.shows("5: no note")
	if s.frame.Canvas().Focused() == nil {
		t.Error("the next Enter would be the board's")
	}
}

func TestUndoDoesNotCrossIntoANewDay(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PageDaily)
	s.clicks("note.0.5 note.0.6")
	s.clock = s.clock.AddDate(0, 0, 1)
	s.types("0123 ")
	s.press(kit.KeyUndo)
	s.shows("A new day has begun", "5: no note", "Typed: 0123")
}

func TestADraftFromBeforeMyTurnIsSelected(t *testing.T) {
	s, before := newStage(t), newScene(colours).play("4271 0586 1234").table("Ox")
	s.seat(newScene(colours).play("4271 0586 1234 5678").table("Ox"))
	s.duel.Put("5678")
	s.shows("Typed: 5678\n")
	s.duel.Changed(before)
	s.shows("Typed: 5678, selected", "Enter sends this guess")
}

func TestARepeatedGuessLightsItsRow(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "1234 5689 5689")
	s.shows("You have tried this number already (row 2)")
	if !s.painted("tile.2.1", 20, look.Active) || s.painted("tile.1.1", 20, look.Active) {
		t.Error("row 2 alone should be lit")
	}
}

func TestOnlyPracticeChecksAndListsAndEachIsAHint(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "4271", "1234 5689 1425")
	s.lacks("rules this out")
	s.click("warn")
	s.shows("Row 2 rules this out", "1 hint")
	s.press(fyne.KeyBackspace)
	s.types("5 ") // the same guess is not counted twice, and is not blocked
	s.clicks("list dialog.dismiss list")
	g, _ := s.profile.Game(s.Settings().Practice)
	var listed []board.Code
	for id := range s.places() {
		if code, found := strings.CutPrefix(string(id), "fits."); found {
			listed = append(listed, board.Code(code))
		}
	}
	slices.Sort(listed)
	if want := slices.DeleteFunc(slices.Clone(g.Rules.Codes()), func(c board.Code) bool { return !board.Fits(c, g.Guesses) }); !slices.Equal(listed, want) || g.Hints != 2 || len(g.Guesses) != 3 {
		t.Errorf("listed %v, not %v, in %+v", listed, want, g)
	}
	s.click("fits.4271")
	s.shows("Typed: 4271")
	s.clicks("new list dialog.dismiss")
	s.shows("Check my guesses: off", "Normal\nTyped")

	s.follow(solo.Challenge{Rules: board.Classic, Secret: "4271"}.Link())
	s.types("5689 5678")
	s.press(fyne.KeyL)
	s.lacks("rules this out", "List numbers", "Check my guesses", "still possible", "hint")
}
