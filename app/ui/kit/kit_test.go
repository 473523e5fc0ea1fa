package kit

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"

	"bullpen/app/ui/look"
)

// show draws a view in a window of 400 by 300, and notes the keys that no control wants.
func show(t *testing.T, build func() View) (s *Surface, keys *[]Key) {
	t.Helper()
	frame := test.NewTempApp(t).NewWindow("")
	frame.SetPadded(false)
	s, keys = NewSurface(frame.Canvas(), fyne.NewSize(400, 300), func(func()) {}, func(Rect) View { return build() }), new([]Key)
	s.Palette, s.OnKey = look.NewPalette(true, false), func(k Key) { *keys = append(*keys, k) }
	t.Cleanup(s.Stop)
	frame.SetContent(s)
	frame.Resize(fyne.NewSize(400, 300))
	return s, keys
}

func (s *Surface) item(label string) (Item, bool) {
	s.Redraw()
	i := slices.IndexFunc(s.outline.Items, func(item Item) bool { return item.Label == label })
	if i < 0 {
		return Item{}, false
	}
	return s.outline.Items[i], true
}

func (s *Surface) tap(r Rect) { test.TapCanvas(s.window, fyne.NewPos(r.X+r.W/2, r.Y+r.H/2)) }

// area is an empty view that says where it was drawn.
func area(name string, w, h float32) View {
	return Canvas{w, h, func(p *Painter, r Rect) { p.Describe(r, name) }}
}

func TestRowsAndColumnsShareTheirRoom(t *testing.T) {
	s, _ := show(t, func() View {
		return Column(10, Row(20, area("fixed", 60, 40), nil, Grow(area("left", 0, 0)), Grow(area("right", 0, 0))), Grow(Align(1, 1, area("corner", 30, 30))))
	})
	for name, want := range map[string]Rect{"fixed": {0, 0, 60, 40}, "left": {80, 0, 150, 40}, "right": {250, 0, 150, 40}, "corner": {370, 270, 30, 30}} {
		if got, _ := s.item(name); got.Rect != want {
			t.Errorf("%s is at %v, want %v", name, got.Rect, want)
		}
	}
}

func TestWrappedTextFitsAndLosesNoLetter(t *testing.T) {
	test.NewTempApp(t)
	rapid.Check(t, func(t *rapid.T) {
		text := Text{Words: rapid.StringMatching(`[a-zЖя]{1,30}([ \n][a-zЖя]{1,30}){0,8}`).Draw(t, "words")}
		width := rapid.Float32Range(30, 400).Draw(t, "width")
		lines := text.lines(width)
		for _, line := range lines {
			if text.width(line) > width+2 {
				t.Errorf("%q is %v wide", line, text.width(line))
			}
		}
		letters := strings.NewReplacer(" ", "", "\n", "").Replace
		if letters(strings.Join(lines, "")) != letters(text.Words) {
			t.Errorf("got %q", lines)
		}
	})
}

func TestWhatDoesNotFitIsAFlaw(t *testing.T) {
	long := strings.Repeat("word ", 40)
	for want, view := range map[string]View{
		"":                   Text{Words: long, OneLine: true, Foreign: true},
		"cut short":          Head(long, Body),
		"too tall":           Align(0, 0, Sized(0, 20, Text{Words: long})),
		"a column overflows": Column(0, area("a", 0, 200), area("b", 0, 200)),
		"two controls named": Row(0, Button{ID: "x", Press: func() {}}, Button{ID: "x", Press: func() {}}),
	} {
		s, _ := show(t, func() View { return view })
		if got := strings.Join(s.Outline().Flaws, ""); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheSameViewReusesEveryObject(t *testing.T) {
	words := "one"
	s, _ := show(t, func() View {
		return Card(8, Column(4, Text{Words: words}, Button{ID: "b", Words: "Go", Press: func() {}}))
	})
	before := slices.Clone(s.root.objects)
	words = "two"
	if _, shown := s.item("two"); !shown || len(before) < 4 || !slices.Equal(s.root.objects, before) {
		t.Errorf("%d objects became %d others", len(before), len(s.root.objects))
	}
}

func TestAControlTakesClicksAndKeysUntilADialogCoversIt(t *testing.T) {
	presses, covered := 0, false
	s, keys := show(t, func() View {
		button := Align(0, 0, Button{ID: "go", Words: "Go", Press: func() { presses++ }})
		if covered {
			return Modal(button, Canvas{})
		}
		return button
	})
	button, _ := s.item("Go")
	s.tap(button.Rect)
	s.Focus("go")
	for _, name := range []fyne.KeyName{fyne.KeySpace, fyne.KeyEnter, fyne.Key7} {
		s.window.Focused().TypedKey(&fyne.KeyEvent{Name: name})
	}
	s.window.Focused().TypedRune('7')
	covered = true
	s.Redraw()
	s.tap(button.Rect)
	if presses != 3 || s.window.Focused() != nil || !slices.Equal(*keys, []Key{{KeyDigit, 7}}) {
		t.Errorf("%d presses, the keys %v, and the focus on %v", presses, *keys, s.window.Focused())
	}
}

func TestALongListBuildsOnlyWhatIsInView(t *testing.T) {
	built := 0
	s, _ := show(t, func() View {
		return Scroll{ID: "list", Child: List(10_000, 30, 0, func(i int) View {
			built++
			return area(strconv.Itoa(i), 0, 30)
		})}
	})
	s.typedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	built = 0
	last, shown := s.item("9999")
	if !shown || last.Y != 270 || built > 15 {
		t.Errorf("the last row is at %v, and %d were built", last.Rect, built)
	}
}

func TestAFieldTakesTheKeysByTabAndLosesThemWhenItGoes(t *testing.T) {
	field, shown := NewField("name", "Ann", func() {}), true
	s, _ := show(t, func() View { return Column(0, When(shown, field)) })
	s.window.FocusNext()
	s.Redraw()
	if item, _ := s.item("Ann"); !item.Focused || item.H != field.Size(item.W).Height {
		t.Fatalf("after Tab it is %+v", item)
	}
	shown = false
	s.Redraw()
	if s.window.Focused() != nil {
		t.Error("it still has the keys")
	}
}

func TestAFieldTakesTextAndLeavesEscapeToTheScreen(t *testing.T) {
	var (
		field     *Field
		submitted string
	)
	s, keys := show(t, func() View {
		if field == nil {
			field = NewField("name", "old", func() { submitted = field.Text() }).Focus()
		}
		return Column(0, field)
	})
	focused := s.window.Focused()
	test.Type(focused, "Бык")
	focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if submitted != "Бык" || s.window.Focused() != nil || !slices.Equal(*keys, []Key{{Name: fyne.KeyEscape}}) {
		t.Errorf("submitted %q, and the screen got %v", submitted, *keys)
	}
}

func TestAFieldIgnoresTheKeyThatOpenedIt(t *testing.T) {
	var submitted []string
	var field *Field
	s, _ := show(t, func() View {
		if field == nil {
			field = NewField("name", "old", func() { submitted = append(submitted, field.Text()) }).Focus()
		}
		return Column(0, field)
	})
	s.keyboard.repeats = true // as on a desktop
	enter := &fyne.KeyEvent{Name: fyne.KeyReturn}
	field.entry.TypedRune(' ')
	field.entry.TypedKey(enter)
	field.entry.KeyDown(enter)
	field.entry.TypedKey(enter)
	test.Type(&field.entry, "a b")
	if !slices.Equal(submitted, []string{"old"}) || !strings.HasSuffix(field.Text(), "a b") {
		t.Errorf("submitted %q, and holds %q", submitted, field.Text())
	}
}

func TestAFieldThatGoesUnderItsMenuLosesTheKeys(t *testing.T) {
	var field *Field
	gone := false
	s, _ := show(t, func() View {
		if field == nil {
			field = NewField("name", "", func() {}).Focus()
		}
		return Column(0, When(!gone, field))
	})
	test.TapSecondary(&field.entry)
	menu := s.window.Overlays().Top()
	if menu == nil {
		t.Fatal("no menu")
	}
	gone = true
	s.Redraw()
	s.window.Overlays().Remove(menu)
	s.Redraw()
	if s.window.Focused() != nil {
		t.Error("the field still has the keys")
	}
}

func TestAFieldTakesTheKeysInAScrollThatFyneHasForgotten(t *testing.T) {
	var view View = Scroll{ID: "dialog", Child: Canvas{}}
	s, _ := show(t, func() View { return view })
	view = Canvas{}
	s.Redraw()
	// The end of this drops its renderer, as Fyne does after a minute out of sight.
	t.Run("away", func(t *testing.T) { test.TempWidgetRenderer(t, s.scrollers["dialog"]) })
	field := NewField("name", "", func() {}).Focus()
	view = Scroll{ID: "dialog", Child: field}
	s.Redraw()
	if s.window.Focused() != &field.entry {
		t.Error("the field does not have the keys")
	}
}

func TestACharacterWithNoFontIsDrawnAsASignOfItsOwnWidth(t *testing.T) {
	test.NewTempApp(t)
	const unassigned = '\u0530'
	for r, want := range map[rune]bool{'ж': true, 'ễ': true, '€': true, '\u200c': true, unassigned: false, '\U000d0001': false} {
		if Drawable(r) != want {
			t.Errorf("%q: got %t", r, !want)
		}
	}
	if got, want := (Text{Words: "a" + string(unassigned)}).Size(100), (Text{Words: "a\ufffd"}).Size(100); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADigitIsWhatTheKeyTypesAndOtherwiseWhatItIsNamed(t *testing.T) {
	for name, c := range map[string]struct{ events, want string }{ // a key by its name, ' and its character, and ^ as it goes up
		"the usual": {"1 '1 ^ 2 '2 ^", "12"}, "typed fast": {"1 '1 2 '2 ^ ^", "12"}, "held": {"1 '1 1 '1 ^", "11"},
		"AZERTY without Shift": {"1 '& ^", "1"}, "a numpad without Num Lock": {"1 ^ 2 3 ^", "123"}, "a numpad upside down": {"1 '7 ^", "7"},
		"a key with no name": {"? '8 ^", "8"}, "an input method that is late": {"1 ^ '1", "1"},
	} {
		s, keys := show(t, func() View { return Canvas{} })
		for event := range strings.FieldsSeq(c.events) {
			switch event[0] {
			case '\'':
				s.typedRune(rune(event[1]))
			case '^':
				s.keyUp(nil)
			default:
				s.typedKey(&fyne.KeyEvent{Name: fyne.KeyName(event)})
			}
		}
		got := ""
		for _, key := range *keys {
			if key.Name == KeyDigit {
				got += string('0' + rune(key.Digit))
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAHeldKeyThatOnlyItsLayoutNamesActsOnce(t *testing.T) {
	seconds := 0
	s, _ := show(t, func() View {
		return Pressable(Control{ID: "cell", Press: func() {}, Second: func() { seconds++ }}, func(bool) View { return Canvas{} })
	})
	s.KeyName, s.keyboard.repeats = func(*fyne.KeyEvent) fyne.KeyName { return fyne.KeyX }, true
	s.Focus("cell")
	che := &fyne.KeyEvent{Name: fyne.KeyUnknown} // as a Russian layout gives it
	s.keyDown(che)
	for range 3 {
		s.window.Focused().TypedKey(che)
	}
	if seconds != 1 {
		t.Errorf("it acts %d times", seconds)
	}
}
