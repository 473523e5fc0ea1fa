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
	"bullpen/net/race"
)

func (c colleague) secret() board.Code {
	stored, err := c.profile.Organised()
	check(c.s.tb, err)
	return stored.Opening.Draws[0].Secret
}

func (s *stage) secret() board.Code { return colleague{s: s, profile: s.profile}.secret() }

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
	secret, key := string(s.secret()), kit.ID(bob.Snapshot().Me.String())
	s.click("race.made_up")
	s.lacks("Bob")
	s.click("race.made_up")
	s.click("rename." + key)
	s.typePath("Robert")
	s.clicks("race.lock race.play_too")
	s.sees("2 players")
	bob.await(func(now play.Snapshot) bool { return now.Entered.Name == "Robert" && now.Nearby[0].Race.Locked })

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
	s.clicks("remove." + string(key) + " dialog.confirm")
	s.shows("Next round", "The secret")
	bob.await(func(now play.Snapshot) bool { return now.Entered.Refusal == race.ErrRemoved })

	s.clicks("end dialog.confirm")
	s.shows("You won")
	s.click("share")
	if shared := s.app.Clipboard().Content(); !strings.Contains(shared, "Race") || strings.Contains(shared, secret) {
		t.Errorf("the clipboard has %q", shared)
	}
	s.click("csv")
	s.sees("Old games")
	s.typePath("race.csv")
	s.sees("Saved")
	if file, err := os.ReadFile(filepath.Join(downloads, "race.csv")); err != nil || !strings.Contains(string(file), "Brisk Heifer") {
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
	s.types(string(bob.secret()) + " ")
	s.sees("It matches its seal")
	s.click("review")
	s.analysed()
	s.shows("Race, round 1")

	quit := false
	s.quit = func() { quit = true }
	s.askToQuit()
	s.click("dialog.confirm")
	bob.await(func(now play.Snapshot) bool { return now.Organising.Runners[0].Gone })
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
		s.shows("Join from any browser", s.now.Port.Address(), "Bob")
		press(fyne.KeyPageDown)
		s.shows("Round 1 of 5")
		press(fyne.KeyPageDown)
		s.lacks("paused")
		press(fyne.KeySpace)
		s.shows("paused")
		check(t, s.player.Racing.Order(race.Event{Kind: race.EndRound}))
		s.sees("One good solution")
		s.settle()
		s.shows(string(s.secret()), "possible")
		for slides := 0; !strings.Contains(s.words(), "Standings"); slides++ {
			press(fyne.KeyPageDown)
			if slides > 60 {
				t.Fatal("the lesson has no end")
			}
		}
		press(fyne.KeyPageUp)
		s.shows("Cracked in")
		press(fyne.KeyRight)
		press(fyne.KeyRight)
		s.shows("Round 2 of 5")
		if s.Covered() != oneScreen || s.frame.FullScreen() != oneScreen {
			t.Errorf("with one screen %v, the main window is covered: %v", oneScreen, s.Covered())
		}
		press(fyne.KeyEscape)
		s.surface = main
		s.shows("Projector", "End the round")
	}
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
	s.shows("when no duel or race is on")
	s.click("order")
	check(t, s.player.Racing.Order(race.Event{Kind: race.End}))
	s.sees("Import finished")
	if s.Busy() || s.Page() != shell.PageEvents {
		t.Errorf("the window says %q", s.words())
	}
}
