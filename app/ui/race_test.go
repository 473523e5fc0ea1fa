package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/race/racetest"
	"bullpen/net/seats"
)

// secret returns a player's in the first round of a race that a profile has open.
func (s *stage) secret(organiser *store.Profile, name lobby.Name) board.Code {
	stored, err := organiser.Organised()
	check(s.tb, err)
	return racetest.Secrets(s.tb, stored.Opening, stored.Journal)[name][0]
}

// organise opens a race in one click, which a colleague then enters.
func (s *stage) organise() colleague {
	bob := s.colleague()
	s.clicks("rail.race open")
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Race != nil })
	check(s.tb, bob.Racing.Enter(s.now.Me))
	s.sees("1 player")
	return bob
}

func TestTheOrganiserRunsARaceAndPlaysInIt(t *testing.T) {
	s := newStage(t)
	downloads, bob := s.home(), s.organise()
	key := kit.ID(bob.Snapshot().Me.String())
	s.shows("Bob", "shown as", "Approve 1 name")
	s.click("pass." + key)
	s.lacks("shown as")
	s.click("race.made_up")
	s.shows("Bob", "shown as")
	if !s.Settings().MadeUp {
		t.Error("the next race would show the names")
	}
	s.click("race.made_up")
	s.click("rename." + key)
	s.typePath("Robert")
	s.clicks("race.lock race.play_too")
	s.sees("2 players")
	bob.await(func(now play.Snapshot) bool { return now.Entered.Name == "Robert" && now.Nearby[0].Race.Locked })

	secret := string(s.secret(s.profile, "Brisk Heifer"))
	s.reveal("order")
	s.sees("Typed: ")
	if s.frame.Canvas().Focused() != nil {
		t.Error("Enter would pause the race")
	}
	s.types("11 ")
	s.shows("needs 4 digits")
	s.clicks("to-controls add-time")
	if left := s.now.Organising.Left; left <= 180_000 || slices.Contains(strings.Fields(s.words()), secret) {
		t.Errorf("%d ms are left, and the window says %q", left, s.words())
	}
	s.click("to-table")
	s.surface.OnKey(kit.Key{Name: fyne.KeyEscape})
	s.types(secret + " ")
	s.sees("Cracked by 1 of 2")
	s.click("remove." + key)
	s.shows("Next round", "Removed")
	bob.await(func(now play.Snapshot) bool { return now.Entered.Refusal == seats.ErrRemoved })
	s.click("restore." + key)
	s.lacks("Removed")
	s.click("remove." + key)

	s.clicks("end dialog.confirm")
	s.shows("You won")
	s.click("share")
	if shared := s.app.Clipboard().Content(); !strings.Contains(shared, "Race") || strings.Contains(shared, secret) {
		t.Errorf("the clipboard has %q", shared)
	}
	s.click("save")
	s.sees("Old games")
	s.typePath("race.xlsx")
	s.sees("Saved")
	if file, err := os.ReadFile(filepath.Join(downloads, "race.xlsx")); err != nil || !strings.Contains(string(file), "xl/worksheets/sheet2.xml") {
		t.Errorf("the file is %q, %v", file, err)
	}
	s.clicks("dialog.dismiss done")
	s.shows("Open the race")
	s.clicks("rail.history kind.6")
	s.shows("Race: You won, 1 player")
}

func TestAPlayerJoinsFromTheLobbyAndIsCalledBackForEachRound(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	check(t, bob.Racing.Open(race.Plan{Terms: race.Standard}, racing.Venue{Texts: s.T}))
	s.sees("Join the race of Bob")
	s.click("enter." + kit.ID(bob.Snapshot().Me.String()))
	s.sees("You are in!")
	s.GoTo(shell.PageRules)
	s.lookAway()
	check(t, bob.Racing.Order(race.Event{Kind: race.Start}))
	s.sees("Round 1 of 5")
	if s.Page() != shell.PageRules || !slices.Contains(s.system.sent, "A round of the race has begun") {
		t.Errorf("the player is at %s, and is told %q", s.Page(), s.system.sent)
	}
	s.click("banner-race")
	s.types(string(s.secret(bob.profile, "Brisk Heifer")) + " ")
	s.sees("It matches its seal")
	s.click("review")
	s.analysed()
	s.shows("Race, round 1")

	s.GoTo(shell.PageEvents)
	check(t, bob.Racing.Order(race.Event{Kind: race.End}))
	s.sees("You won")
	check(t, bob.Racing.Again())
	s.sees("You are in!")
	check(t, bob.Racing.Order(race.Event{Kind: race.WarmUp}))
	s.sees("Warm-up")
	s.types("0123 ")
	s.until(func() bool { return len(s.now.Entered.Round().Rows) == 1 })

	quit := false
	s.quit = func() { quit = true }
	s.askToQuit()
	s.click("dialog.confirm")
	bob.await(func(now play.Snapshot) bool { return now.Organising.Seated() == 0 })
	if !quit {
		t.Error("the window stays")
	}
}

func TestTheProjectorTakesAClickersKeysOnOneScreenOrTwo(t *testing.T) {
	for _, oneScreen := range []bool{true, false} {
		s := newStage(t)
		s.system.oneScreen = oneScreen
		s.organise()
		main := s.surface
		s.click("projector")
		if !oneScreen {
			s.lookAtProjector()
		}
		press := func(name fyne.KeyName) {
			s.frame.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: name})
			s.saved()
		}
		order := func(kind seats.Kind) { check(t, s.player.Racing.Order(race.Event{Kind: kind})) }
		s.shows("Join from a browser, on this Wi-Fi", s.now.Port.Address())
		s.lacks("Bob")
		press(fyne.KeyPageDown)
		s.shows("Suppose that this is the secret")
		press(fyne.KeyPageDown)
		s.shows("Warm-up", "Hold on")
		press(fyne.KeyPageUp)
		s.lacks("Hold on")
		order(race.Start)
		s.sees("Round 1 of 5")
		press(fyne.KeyPageDown)
		s.lacks("paused")
		press(fyne.KeySpace)
		s.shows("paused")
		order(race.EndRound)
		s.sees("Standings")
		press(fyne.KeySpace)
		s.shows("One good solution", "Step 1 of")
		press(fyne.KeyPageUp)
		s.shows("Standings")
		for slides := 0; !strings.Contains(s.words(), "Cracked in"); slides++ {
			press(fyne.KeyPageDown)
			if slides > 100 {
				t.Fatal("the lesson has no end")
			}
		}
		s.shows("The secret: " + string(s.secret(s.profile, "Bob")))
		press(fyne.KeyRight)
		if o := s.now.Organising; o.Countdown == 0 && o.Round == 1 || !s.system.awake {
			t.Errorf("after the lesson the race is %+v, and the screen is kept awake: %v", o, s.system.awake)
		}
		order(race.Start)
		s.sees("Cracked by 0 of 1")
		if s.Covered() != oneScreen || s.frame.FullScreen() != oneScreen {
			t.Errorf("with one screen %v, the main window is covered: %v", oneScreen, s.Covered())
		}
		press(fyne.KeyEscape)
		s.surface = main
		s.shows("Projector", "End the round")
		if s.system.awake {
			t.Error("the screen saver stays off")
		}
	}
}

func TestEndingARoundWarnsOfPointsOnlyIfItHasAny(t *testing.T) {
	s := newStage(t)
	s.organise()
	ends := func(round seats.Kind, warning string) {
		t.Helper()
		check(t, s.player.Racing.Order(race.Event{Kind: round}))
		s.until(func() bool { return s.now.Organising.Phase.InRound() })
		s.click("end-round")
		s.shows(warning)
		s.click("dialog.confirm")
		s.until(func() bool { return !s.now.Organising.Phase.InRound() })
	}
	ends(race.WarmUp, "The warm-up does not count.")
	ends(race.Start, "get no points")
}

func TestNoPageStartsADuelDuringARaceAndSaysSoAtTheFirstClick(t *testing.T) {
	s := newStage(t)
	s.organise()
	for id, page := range map[kit.ID]store.Page{"host": shell.PageDuel, "hotseat": shell.PageDuel, "invite": shell.PageFriends, "computer": shell.PageTrain, "computer-terms": shell.PageTrain} {
		s.GoTo(page)
		front := s.Screen()
		s.Hush()
		s.click(id)
		s.shows("End or leave your race first.", "Your race is on")
		if s.Screen() != front || s.Busy() || s.now.Offer != nil {
			t.Errorf("after %s the window says %q", id, s.words())
		}
	}
}

func TestAnImportThatWaitedForARaceLeavesItsResultsInView(t *testing.T) {
	s, path := newStage(t), filepath.Join(t.TempDir(), "games.json")
	check(t, os.WriteFile(path, storetest.ExportOfADaily(t).Bytes(), 0o600))
	s.organise()
	s.settings.ImportFile(path)
	s.shows("when no duel or event is on")
	check(t, s.player.Racing.Order(race.Event{Kind: race.Start}, race.Event{Kind: race.End}))
	s.sees("Import finished")
	if s.Busy() || s.Page() != shell.PageEvents {
		t.Errorf("the window says %q", s.words())
	}
}

func TestARaceIsKeptAsAClassWhosePageHasItsMarksUntilItIsDeleted(t *testing.T) {
	s := newStage(t)
	s.organise()
	check(t, s.player.Racing.Order(race.Event{Kind: seats.Joins, Key: "web-1", Name: "Cid", Alias: "Yak"}))
	check(t, s.player.Racing.Order(race.Event{Kind: race.Start}, race.Event{Kind: race.End}))
	s.sees("Keep as a class")
	s.clicks("keep dialog.confirm")
	s.shows("Give the class a name")
	s.surface.Focus("")
	s.frame.Canvas().FocusNext()
	s.typePath("5B")
	s.click("dialog.confirm")
	s.sees("The class’s marks")
	s.click("done")
	s.sees("Open for 5B")
	classes, err := s.profile.Classes()
	check(t, err)
	s.click("marks." + kit.ID(classes[0].ID))
	s.sees("2 pupils · 1 race")
	s.click("rename.0")
	s.typePath("Robert")
	s.sees("Robert")
	s.click("rename.1")
	s.typePath("Robert")
	s.sees("Another pupil has had that name")
	s.lacks("profile")
	s.clicks("delete dialog.confirm")
	s.sees("Add your class’s list")
	if ids, err := s.profile.History(); err != nil || len(ids) > 0 {
		t.Errorf("History has %v, %v", ids, err)
	}
}

func TestTheOrganisersNumbersAreCheckedBeforeTheRaceOpens(t *testing.T) {
	s := newStage(t)
	s.clicks("rail.race options numbers.1")
	s.surface.Focus("numbers")
	s.frame.Canvas().FocusNext()
	s.typePath("047, 112")
	s.clicks("digits.0 open")
	s.shows("112: ")
	s.clicks("dialog.dismiss repeats.1 open")
	if stored, err := s.profile.Organised(); err != nil || stored.Opening.Draws[1].Secret != "112" {
		t.Errorf("the race is %+v, %v", stored.Opening, err)
	}
}
