package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/board/solver"
	"bullpen/net/race"
)

// hangDisk makes every save wait until free is called. A test that then returns from a key or a click
// has shown that the UI thread does not wait.
func (s *stage) hangDisk(t *testing.T) (free func()) {
	t.Helper()
	s.saved()
	release := storetest.HangDisk(t, s.profile)
	s.diskHangs = true
	return func() {
		release()
		s.diskHangs = false
		s.saved()
	}
}

func (s *stage) strike(digit board.Digit) { s.surface.OnKey(kit.Key{Name: kit.KeyNote, Digit: digit}) }

func TestEveryPageOpensWhileTheDiskHangs(t *testing.T) {
	s := newStage(t)
	free := s.hangDisk(t)
	for _, page := range s.pages() {
		page.Open()
		s.surface.Redraw()
		if s.Page() != page.ID && s.Page() != page.Under {
			t.Errorf("%s opens %s", page.ID, s.Page())
		}
	}
	s.follow(solo.Challenge{Rules: board.Classic, Secret: "4271"}.Link())
	s.shows("Friend")
	free()
	s.Close()
	if g, err := s.profile.Game(s.Settings().Friend); err != nil || g.Secret != "4271" {
		t.Errorf("the friend's game is %+v, %v", g, err)
	}
}

// A table is a game on screen, and the ways to read what the profile has of it.
type table struct {
	open    func(*stage)
	guesses func(*stage) int
	notes   func(*stage) notepad.Pad
}

func storedGame(id func(store.Settings) store.GameID) (func(*stage) int, func(*stage) notepad.Pad) {
	read := func(s *stage) store.Game {
		g, _ := s.profile.Game(id(s.Settings())) // one that is not stored has neither
		return g
	}
	return func(s *stage) int { return len(read(s).Guesses) }, func(s *stage) notepad.Pad { return read(s).Notes }
}

func tables() map[string]table {
	practice := table{open: func(s *stage) { s.GoTo(shell.PagePractice) }}
	practice.guesses, practice.notes = storedGame(func(set store.Settings) store.GameID { return set.Practice })
	hotSeat := table{open: func(s *stage) { s.sitTwo(match.Standard, seated) }}
	hotSeat.guesses, hotSeat.notes = storedGame(func(set store.Settings) store.GameID { return set.HotSeat })
	storedDuel := func(s *stage) store.Duel {
		d, err := s.profile.Duel(s.now.Table.Record.Game.ID)
		check(s.tb, err)
		return d
	}
	seat := func(s *stage) store.Entered {
		e, err := s.profile.Entered()
		check(s.tb, err)
		return e
	}
	return map[string]table{
		"practice": practice,
		"hot seat": hotSeat,
		"duel": {
			open: func(s *stage) {
				terms := match.Standard
				terms.Repeats = true
				s.GoTo(shell.PageDuel)
				check(s.tb, s.player.Computer.Play(solver.Expert, terms))
				s.until(func() bool { return s.now.Table != nil && s.now.Table.MustPick() })
				s.types("1111 ") // the expert opens with four different digits, so my turn will come
				s.until(func() bool { return s.now.Table.MyTurn() })
			},
			guesses: func(s *stage) int {
				state, err := storedDuel(s).Saved.Receipt.Verify()
				check(s.tb, err)
				return state.Match.Players[s.now.Table.Me].Guesses()
			},
			notes: func(s *stage) notepad.Pad { return storedDuel(s).Game.Notes },
		},
		"race": {
			open: func(s *stage) {
				s.organise()
				check(s.tb, s.player.Racing.Enter(s.now.Me))
				s.until(func() bool { return s.now.Seat() != nil && s.now.Entered.Present })
				check(s.tb, s.player.Racing.Order(race.Event{Kind: race.Start}))
				s.until(func() bool { return s.now.Entered.Playing() })
			},
			guesses: func(s *stage) int {
				entry := seat(s).Entry
				return max(len(entry.Round().Rows), len(entry.Pending.Code)/4)
			},
			notes: func(s *stage) notepad.Pad { return seat(s).Notes },
		},
	}
}

func TestANoteShowsAtOnceAndAGuessOnlyOnceItIsSaved(t *testing.T) {
	for name, game := range tables() {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			game.open(s)
			free := s.hangDisk(t)
			s.strike(3)
			s.strike(5)
			s.types("9876 ")
			s.shows("3: struck out", "5: struck out", "Typed: 9876")
			s.types("12") // these wait for the guess
			s.shows("Typed: 9876")
			if game.guesses(s) > 0 {
				t.Fatal("the disk does not hang")
			}
			free()
			if want := (notepad.Pad{}).PressDigit(3).PressDigit(5); game.guesses(s) == 0 || game.notes(s) != want {
				t.Errorf("the profile has %d guesses, and %+v", game.guesses(s), game.notes(s))
			}
			s.refresh()
			cracked := s.now.Table != nil && s.now.Table.Over || s.now.Entered != nil && !s.now.Entered.Playing() // by luck
			if words := s.words(); !cracked && !strings.Contains(words, "Typed: 12") {
				t.Errorf("afterwards it says %q", words)
			}
		})
	}
}

func TestKeysThatWaitForAGuessArePlayedOnceAndOnItsScreenAlone(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PagePractice)
	free := s.hangDisk(t)
	s.types("9876 ")
	s.press(fyne.KeyReturn) // a second click on Guess finds nothing typed
	s.types("1234 ")
	free()
	if g := s.game(); len(g.Guesses) != 2 {
		t.Fatalf("practice has %+v", g.Guesses)
	}
	free = s.hangDisk(t)
	s.types("2345 3456 ")
	s.GoTo(shell.PageDaily)
	free()
	daily := s.game()
	s.GoTo(shell.PagePractice)
	if g := s.game(); len(g.Guesses) != 3 || len(daily.Guesses) > 0 {
		t.Errorf("practice has %+v, and the daily %+v", g.Guesses, daily.Guesses)
	}
	free = s.hangDisk(t)
	s.types("4567 5678 ")
	s.click("new")
	free()
	if g := s.game(); len(g.Guesses) > 0 {
		t.Errorf("the new game has %+v", g.Guesses)
	}
}

func TestClosingTheWindowWaitsForWhatIsBeingSaved(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PagePractice)
	s.saved()
	release := storetest.HangDisk(t, s.profile)
	s.diskHangs = true
	s.strike(3)
	s.types("9876 ")
	go release()
	s.Close()
	if g, err := s.profile.Game(s.Settings().Practice); err != nil || len(g.Guesses) != 1 || g.Notes == (notepad.Pad{}) {
		t.Errorf("got %+v, %v", g, err)
	}
}
