package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

func TestTheComputerHasItsOwnTermsAndNoneOfTheNetworksWords(t *testing.T) {
	s := newStage(t)
	s.hostOn(blitz)
	s.clicks("rail.train computer")
	s.sees("Pick your secret")
	s.shows("30 min")
	s.lacks("Grace")
	s.until(func() bool { return s.now.Table.MustPick() }) // the lot is drawn
	s.types("4271 ")
	s.sees("Your turn")
	s.clicks("resign dialog.confirm")
	s.until(func() bool { return s.now.Table.Settled && s.now.Table.Verified })
	s.lacks("Fair play")
	s.click("review")
	s.lacks("receipt")
	s.clicks("back lobby")
	if s.Page() != shell.PageTrain || s.player.Snapshot().Network.Known {
		t.Errorf("the duel has led to %s, with the network %+v", s.Page(), s.now.Network)
	}
	s.clicks("computer-terms digits.1 dialog.confirm")
	s.sees("Pick your secret")
	if set := s.Settings(); set.Computer.Digits != 5 || s.now.Table.Pact.Terms != set.Computer || set.Terms != blitz {
		t.Errorf("the computer has %+v, and the lobby %+v", set.Computer, set.Terms)
	}
	s.clicks("resign dialog.confirm rail.history rail.duel lobby")
	if !s.atLobby() {
		t.Errorf("the Duel page leads to %s", s.Page())
	}
}

func TestTheLobbyHostsJoinsAndPlaysTheComputerInAFewKeys(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	s.press(fyne.KeyP, fyne.KeyD, fyne.KeyL) // only an empty lobby shows these
	if !s.atLobby() {
		t.Fatalf("a stray key has led to %q", s.words())
	}
	s.press(fyne.KeyH)
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer != nil })
	s.player.Hub.Cancel()
	check(t, bob.Hub.Host(blitz, lobby.AtOnce))
	s.sees("Join Bob")
	s.press(fyne.KeyJ)
	s.sees("Pick your secret")

	s = newStage(t)
	s.openLobby("Ann", "Bob")
	for _, host := range []int{0, 1, 0} {
		s.press(fyne.KeyJ)
		if want := kit.ID("join." + s.now.Nearby[host].ID.String()); s.Focused() != want {
			t.Errorf("J goes to %s, not %s", s.Focused(), want)
		}
	}

	s = newStage(t)
	s.GoTo(shell.PageDuel)
	s.press(fyne.KeyC)
	s.frame.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	s.sees("Pick your secret")
	if s.now.Table.Pact.Terms == match.Standard {
		t.Error("the computer has taken the lobby's terms")
	}
}
