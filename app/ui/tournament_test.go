package ui

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/hub"
	"bullpen/app/play"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

func TestTheOrganiserSetsAResultStopsGoesOnAndSharesTheTable(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	s.clicks("rail.race kind.1 open race.play_too")
	enter := func() {
		bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Tournament != nil })
		check(t, bob.Entrant.Enter(s.now.Me))
	}
	enter()
	s.sees("2 players")
	s.click("pass." + kit.ID(bob.Snapshot().Me.String()))
	s.reveal("order")
	s.sees("You play Bob")
	s.clicks("match.1 rule.1.0 dialog.dismiss")
	s.shows("1 – 0*", "set by the organiser")

	s.clicks("stop dialog.confirm")
	s.sees("Stopped for today")
	bob.await(func(now play.Snapshot) bool { return now.Cup.Entered.Record != nil })
	s.sees("Go on with it")
	s.click("go-on")
	enter()
	s.sees("Go on with the round")
	s.clicks("tab.1 match.1 rule.2.0 dialog.dismiss end dialog.confirm")
	s.sees("Brisk Heifer wins")
	s.click("share")
	const want = "1. Brisk Heifer: 2 points 🥇\n2. Bob: 0 points\nBrisk Heifer 2–0 Bob: set by the organiser"
	if shared := s.app.Clipboard().Content(); !strings.Contains(shared, want) {
		t.Errorf("the clipboard has %q", shared)
	}
	s.clicks("done rail.history kind.6")
	s.shows("Tournament: You won, 2 players")
}

func TestATournamentsProjectorTakesThePlaceOfARacesAndShowsWhatFails(t *testing.T) {
	s := newStage(t)
	s.system.oneScreen = true
	s.organise()
	s.click("projector")
	s.Report(hub.ErrRacing)
	s.shows("Join from a browser, on this Wi-Fi", "End or leave your race first")
	check(t, s.player.Racing.Order(race.Event{Kind: race.End}))
	check(t, s.player.OpenTournament(tournament.Plan{Title: "Friday Cup", Terms: match.Standard, Wait: 60}, tournaments.Venue{Texts: s.T}, netip.AddrPort{}))
	s.refresh()
	s.tournaments.Key(kit.Key{Name: fyne.KeyF5})
	s.shows("Join from a browser, on this Wi-Fi", "Friday Cup")
}

func TestAPlayerIsCalledToAMatchFromAnyPageAndNoClockRunsBeforeReady(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	check(t, bob.OpenTournament(cupPlan, tournaments.Venue{Texts: s.T}, netip.AddrPort{}), bob.Entrant.Enter(bob.Hub.Me()))
	s.sees("Join the tournament of Bob")
	s.click("enlist." + kit.ID(bob.Snapshot().Me.String()))
	s.sees("You are in!")
	s.GoTo(shell.PageRules)
	s.lookAway()
	bob.await(func(now play.Snapshot) bool { return now.Cup.Organising.Available() == 2 })
	check(t, bob.Tournaments.Order(tournament.Event{Kind: tournament.Start, Round: bob.Tournaments.Organising().Next}))
	bob.await(func(now play.Snapshot) bool { return now.Cup.Entered.Called() })
	check(t, bob.Entrant.Ready(bob.Snapshot().Cup.Entered.Match.Slot))
	s.sees("You play Bob")
	if s.Page() != shell.PageRules || s.now.Dueling() || !slices.Contains(s.system.sent, s.T.T("notify.match")) {
		t.Errorf("the player is at %s, and is told %q", s.Page(), s.system.sent)
	}
	s.reveal("banner-ready")
	s.sees("Pick your secret")
	s.shows("Friday Cup")
}
