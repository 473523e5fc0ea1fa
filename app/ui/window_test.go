package ui

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
)

func TestAWindowLeftOpenExamplenightOffersTheNewDaily(t *testing.T) {
	s := newStage(t)
	s.clock = time.Date(2026, time.January, 1, 15, 59, 59, 0, time.FixedZone("", -5*3600))
	s.GoTo(shell.PageDaily)
	s.types("2796 ")
	s.sees("Next number at 16:00, in\n0:00:01")
	s.clock = s.clock.Add(time.Second)
	s.sees("A new number is ready")
	s.click("today")
	s.sees("Daily #2\n2 January 2026")

	s.clock = s.clock.AddDate(0, 0, 1)
	s.types("0123 ")
	s.sees("A new day has begun")
	s.sees("Daily #3")
	s.sees("Typed: 0123")
}

func TestTotalsColourNoTileAndNoKey(t *testing.T) {
	s, marked := newStage(t), regexp.MustCompile(`\d, (exact|present|absent)`)
	s.seat(newScene(colours).play(midGame).table("Ox"))
	if !marked.MatchString(s.words()) {
		t.Fatalf("no mark is found even by position: %q", s.words())
	}
	s.seat(newScene(match.Standard).play(midGame).table("Ox"))
	words := s.words()
	// 0123 against 4217, and the keypad's end.
	if !strings.Contains(words, "0\n1\n2\n3\n0 bulls, 2 cows") || !strings.Contains(words, "9\n0\nGuess") || marked.MatchString(words) {
		t.Errorf("got %q", words)
	}
}

func TestAnAbsentKeyStillTypesAndARepeatedGuessIsSent(t *testing.T) {
	s := newStage(t)
	s.openLink(colours.Rules, "5689 568")
	s.sees("9, absent\n0\nGuess")
	s.click("key.9")
	s.sees("You have tried this number already")
	s.types(" ")
	if len(s.game().Guesses) != 2 {
		t.Error("the guess was not sent")
	}
}

func TestMySecretIsNowhereOnScreenUntilIPeek(t *testing.T) {
	s := newStage(t)
	for _, codes := range []string{"9508", "9508 4217"} {
		s.seat(newScene(colours).play(codes).table("Ox"))
		if strings.Contains(s.words(), "9508") {
			t.Errorf("got %q", s.words())
		}
		s.click("peek")
		s.sees("9508")
	}
}

func TestOnlyPracticeGivesHints(t *testing.T) {
	s := newStage(t)
	for page, want := range map[store.Page]int{shell.PageDaily: 0, shell.PagePractice: 1} {
		s.GoTo(page)
		s.surface.OnKey(kit.Key{Name: fyne.KeyF3})
		if s.game().Hints != want {
			t.Errorf("%s: %d hints", page, s.game().Hints)
		}
	}
}

// playExpert starts a duel with the computer, and waits until it takes a secret.
func (s *stage) playExpert(terms match.Terms) {
	s.tb.Helper()
	s.GoTo(shell.PageDuel)
	check(s.tb, s.player.Computer.Play(solver.Expert, terms))
	s.until(func() bool { return s.now.Table != nil && s.now.Table.MustPick() })
}

func TestEnterSealsARandomSecret(t *testing.T) {
	s := newStage(t)
	s.playExpert(match.Standard)
	s.click("random")
	s.click("note.0.5")
	drawn := s.duel.Draft.Code
	s.types(" ")
	if sealed := s.now.Table.Secret; sealed == "" || sealed != drawn {
		t.Errorf("drew %q, and sealed %q", drawn, sealed)
	}
}

func TestADuelRingsAndNotifiesAnUnfocusedWindow(t *testing.T) {
	s := newStage(t)
	s.lookAway()
	terms := match.Standard
	terms.Repeats = true
	s.playExpert(terms)
	s.types("1111 ") // the expert opens with four different digits, so my turn will come
	s.sees("Your turn")
	check(t, s.player.Duels.Resign())
	s.refresh()
	if got := slices.Compact(s.system.sent); !slices.Equal(got, []string{"Your duel has begun", "It is your turn", "You lost the duel"}) {
		t.Errorf("notified %q", got)
	}
	if !slices.Equal(s.chimes, []sound.Chime{sound.Joined, sound.Turn, sound.Ending(board.Loss)}) {
		t.Errorf("rang %v", s.chimes)
	}
}

func TestLowTimeRingsOnceAndMuteIsSilent(t *testing.T) {
	for on, want := range map[bool]int{true: 1, false: 0} {
		s, c := newStage(t), newScene(blitz).play("4271 0586")
		s.Set(func(set *store.Settings) { set.Sound = on })
		s.seat(c.table("Ox"))
		s.lookAway()
		for range 15 {
			before := s.now.Table
			s.now.Table = c.wait(1).table("Ox")
			s.duel.Changed(before)
		}
		if len(s.chimes) != want || !slices.Equal(s.system.sent, []string{"Your time is running out"}) {
			t.Errorf("with sound %t: %v, and %q", on, s.chimes, s.system.sent)
		}
	}
}

func TestAClockAtZeroSaysWhatIsAwaited(t *testing.T) {
	s := newStage(t)
	for seconds, want := range map[int]string{
		10: "\nReconnecting… 50 s of grace left", 40: "Ox may have moved in time. Reconnecting… 20 s of grace left", 62: "One last try",
	} {
		s.seat(outOfReach(seconds).table("Ox"))
		if !strings.Contains(s.words(), want) {
			t.Errorf("after %d s: %q", seconds, s.words())
		}
	}
}

func TestAGameThatCannotBeReadIsNotListedAsAnother(t *testing.T) {
	s := newStage(t)
	s.veteran()
	s.history.Records = withAGap{s.profile}
	s.GoTo(shell.PageHistory)
	if words := s.words(); !strings.Contains(words, "This game cannot be read") || strings.Contains(words, "In progress") {
		t.Errorf("got %q", words)
	}
}

func TestAClockShowsTenthsUnderTenSeconds(t *testing.T) {
	for left, want := range map[time.Duration]string{time.Hour: "60:00", 10 * time.Second: "0:10", 9999 * time.Millisecond: "0:09.9", 0: "0:00.0"} {
		if got, _ := parts.Reading(left); got != want {
			t.Errorf("%v: got %s", left, got)
		}
	}
}

func TestAnimationsHoldUpNoKeyAndCanBeTurnedOff(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "")
	for _, on := range []bool{false, true} {
		s.Set(func(set *store.Settings) { set.Animations = on })
		s.ApplyAppearance()
		s.words()
		s.types("1234 ")
		if !strings.Contains(s.words(), "Typed: \n") || s.surface.Outline().Moving != on {
			t.Errorf("with animations %t: %+v", on, s.surface.Outline())
		}
	}
}

// On a Mac, Fyne may put a notification into a script, so ours hold letters and spaces alone.
func TestANameNeverLeavesTheWindow(t *testing.T) {
	const name = `";calc;”$(x)<b>`
	plain := regexp.MustCompile(`^[\pL ]+$`)
	for _, language := range text.Languages {
		s := newStage(t)
		s.SetLanguage(language)
		s.lookAway()
		s.seat(newScene(blitz).table(name))
		s.duel.Begin()
		for _, c := range []*scene{
			newScene(blitz).play("4271 0586"), newScene(blitz).play("4271 0586 0586"),
			newScene(blitz).play("4271 0586 1234 4271"), newScene(blitz).wait(31),
		} {
			s.now.Table = c.table(name)
			s.duel.Changed(newScene(blitz).table(name))
		}
		told := slices.Sorted(slices.Values(s.system.sent))
		if len(slices.Compact(told)) != 5 {
			t.Errorf("notified %q", told)
		}
		for _, words := range told {
			if !plain.MatchString(words) || strings.Contains(words, "calc") {
				t.Errorf("notified %q", words)
			}
		}
		s.review(s.now.Table.Record.Game)
		s.analysed()
		if strings.Contains(s.words(), s.T.T("solo.share")) || strings.Contains(s.frame.Title(), "calc") {
			t.Errorf("a duel's review can be copied, or has the title %q", s.frame.Title())
		}
	}
}

func TestALongBoardKeepsItsDraftInViewAtAnySize(t *testing.T) {
	s := newStage(t)
	s.frame.Resize(shell.LeastSize)
	s.openLink(colours.Rules, strings.Repeat("1234 ", 30)+"56")
	for _, size := range []fyne.Size{shell.LeastSize, shell.UsualSize, {Width: 1400, Height: 560}, shell.LeastSize} {
		s.frame.Resize(size)
		if !strings.Contains(s.words(), "Typed: 56") {
			t.Errorf("at %v the draft is out of view", size)
		}
	}
}

func TestALongBoardScrollsToTheRowThatProvesADeduction(t *testing.T) {
	s := newStage(t)
	s.openLink(colours.Rules, "5689 "+strings.Repeat("1234 ", 30)+"4271 ")
	s.review(s.game())
	const firstRow = "5, absent\n6, absent"
	s.analysed()
	if strings.Contains(s.words(), firstRow) {
		t.Fatal("the board is not long enough to scroll")
	}
	s.scrollHome()
	s.click("steps.0.0.0")
	if !strings.Contains(s.words(), firstRow) {
		t.Errorf("row 1 is out of view: %q", s.words())
	}
}

func (s *stage) pressCtrl(key fyne.KeyName) {
	// The test driver's canvas wraps the one that holds the shortcuts.
	canvas := reflect.ValueOf(s.frame.Canvas()).Elem().FieldByName("WindowlessCanvas").Interface()
	canvas.(fyne.Shortcutable).TypedShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault})
}

func TestTheShortcutsFollowTheRail(t *testing.T) {
	s := newStage(t)
	for i, want := range []store.Page{
		shell.PageDuel, shell.PageFriends, shell.PageEvents, shell.PageToday, shell.PageTrain, shell.PageHistory, shell.PageRules, shell.PageSettings,
	} {
		s.pressCtrl(fyne.KeyName('1' + rune(i)))
		if rail := s.places(); s.Page() != want || i > 0 && rail[kit.ID("rail."+want)].Y <= rail[kit.ID("rail."+s.pages()[i-1].ID)].Y {
			t.Errorf("Ctrl+%d opens %s", i+1, s.Page())
		}
	}
}

func TestTheRailTakesAnyNumberOfPages(t *testing.T) {
	s := newStage(t)
	s.frame.Resize(shell.LeastSize)
	var opened []int
	pages := s.pages()
	for i := range 20 {
		pages = slices.Insert(pages, 1+i, shell.Page{
			ID: store.Page(strconv.Itoa(i)), Label: "rail.daily", Icon: look.IconDaily, Open: func() { opened = append(opened, i) },
		})
	}
	s.SetPages(pages...)
	s.click("rail.0")
	s.surface.Focus("rail.history") // the open page is the one stop for Tab
	s.pressFocused(fyne.KeyUp, fyne.KeyUp, fyne.KeyUp, fyne.KeyUp, fyne.KeyUp, fyne.KeySpace)
	s.click("rail.19")
	s.surface.Focus("rail.history")
	s.pressFocused(fyne.KeyDown, fyne.KeyDown, fyne.KeySpace)
	s.sees("Language")
	if flaws := s.surface.Outline().Flaws; len(flaws) > 0 || !slices.Equal(opened, []int{0, 19, 19}) {
		t.Errorf("opened %v, with the flaws %q", opened, flaws)
	}
}

func TestADialogsFieldHasTheKeysHoweverItWasOpened(t *testing.T) {
	for _, c := range []struct {
		page          store.Page
		button, field kit.ID
	}{
		{shell.PageSettings, "import", "path"}, {shell.PageDuel, "rename", "name"}, {shell.PageDuel, "address", "address.field"},
	} {
		for how, press := range map[string]func(*stage, kit.ID){"a click": (*stage).click, "a key": (*stage).reveal} {
			s := newStage(t)
			s.GoTo(c.page)
			s.surface.Focus(c.button) // it may be out of sight
			s.Unfocus()
			press(s, c.button)
			s.until(s.Busy)
			if !slices.ContainsFunc(s.surface.Outline().Items, func(item kit.Item) bool { return item.ID == c.field && item.Focused }) {
				t.Errorf("after %s on %s, its field does not have the keys", how, c.button)
			}
		}
	}
}

func TestSlowWorkEndsInADialogEverywhereButAtADuel(t *testing.T) {
	s := newStage(t)
	asks := func() bool {
		defer s.Dismiss()
		s.Conclude("files.choose", "It is done.")
		s.sees("It is done.")
		return slices.ContainsFunc(s.surface.Outline().Items, func(item kit.Item) bool { return item.ID == "dialog.dismiss" })
	}
	for _, page := range s.pages() {
		page.Open()
		if !asks() {
			t.Errorf("no dialog on %s", page.ID)
		}
	}
	s.seat(newScene(colours).play(midGame).table("Quiet Ox"))
	if asks() {
		t.Error("a dialog takes the keys from a duel")
	}
}
