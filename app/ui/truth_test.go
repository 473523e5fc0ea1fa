package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

func TestAnEndingThatRestsOnSilenceIsPendingEverywhere(t *testing.T) {
	s, c := newStage(t), outOfReach(0)
	s.seat(c.table("Ox"))
	s.lookAway()
	before := s.now.Table
	s.now.Table = c.wait(66).table("Ox")
	s.duel.Changed(before)
	pending := s.now.Table.Record.Game
	if pending.Result != board.Win || s.system.sent[len(s.system.sent)-1] != "The duel has stopped, and its result is pending" {
		t.Fatalf("%s is told as %q", pending.Result, s.system.sent)
	}
	for _, show := range []func(){
		func() { s.settle() },
		func() { s.review(pending); s.analysed() },
		func() { check(t, s.profile.SaveGame(pending)); s.GoTo(shell.PageHistory) },
		func() { s = newStage(t); s.watching(c) },
	} {
		show()
		s.shows("Result pending")
		for _, claim := range []string{"You won", " won (", "away too long", "forfeit"} {
			s.lacks(claim)
		}
	}
}

func TestADuelLostOnTimeHasNoMarkAndItsChartEndsAtNothing(t *testing.T) {
	s := newStage(t)
	s.seat(newScene(blitz).play("4271 0586 0568 9876").wait(30).table("Ox"))
	s.settle()
	s.shows("You lost", "Ended (time): 0%", "; 0%")
	s.lacks("Skill")
	s.click("review")
	s.analysed()
	s.shows("There is no overall mark", "Ended (time): 0%")

	s.seat(newScene(colours).play(midGame).step(match.Guest, duel.Resign{}).table("Ox"))
	s.settle()
	s.shows("You won", "Ended (resigned): 100%", "You\nSkill")
	s.lacks("Ox\nSkill")
}

func TestANameThatLooksLikeAnothersHasItsTagWhereverItIsShown(t *testing.T) {
	s := newStage(t)
	ann, copied, bob := player(1, "Ann"), player(2, "Аnn"), player(3, "Bob")
	s.openLobby()
	s.now.Nearby = []play.Peer{ann, copied, bob}
	s.shows("Ann\n"+lobby.Tag(ann.ID), "Аnn\n"+lobby.Tag(copied.ID), "Bob\nFree")

	// The Ann whom I have played need not be here.
	s.rolls.played, s.now.Nearby = []lobby.Named{{ID: ann.ID, Name: "Ann", Familiar: true}}, []play.Peer{copied}
	s.now.Requests = []lobby.Request{{From: copied.ID, Terms: match.Standard, Challenge: true}}
	s.shows("Аnn " + lobby.Tag(copied.ID) + " challenges you")
	s.now.Requests = nil
	s.seat(newScene(match.Standard).table("Ann #Q2UE")) // as an earlier version stored it
	s.shows("Ann Q2UE will try to crack it")
}

func TestAPlayerIsForgottenFromTheLadderAndPutBackInSettings(t *testing.T) {
	s := newStage(t)
	yak := s.office()[4]
	s.click("tab.1")
	s.click(kit.ID("more." + yak.ID.String()))
	s.click("forget")
	if got := s.player.Snapshot().Ladder.Forgotten; len(got) != 1 || got[0] != (store.Block{ID: yak.ID, Name: yak.Name}) {
		t.Fatalf("the forgotten are %v", got)
	}
	s.GoTo(shell.PageSettings)
	s.until(func() bool { return len(s.now.Ladder.Forgotten) > 0 })
	s.reveal(kit.ID("recall." + yak.ID.String()))
	if got := s.player.Snapshot().Ladder.Forgotten; len(got) > 0 {
		t.Errorf("the forgotten are still %v", got)
	}
}

func TestHistoryFollowsADuelThatEndsWhileItIsOpen(t *testing.T) {
	s := newStage(t)
	s.playExpert(match.Standard)
	s.GoTo(shell.PageHistory)
	s.shows("Expert: In progress")
	check(t, s.player.Duels.Resign())
	s.sees("Expert: You lost, resigned")
}

func TestTheKeysGoBackToRestoreAfterAFileIsRefused(t *testing.T) {
	s := newStage(t)
	s.home("photo.jpg")
	s.GoTo(shell.PageSettings)
	s.reveal("restore")
	s.sees("Old games")
	s.typePath("photo.jpg")
	s.sees("This is not a Bullpen backup")
	s.press(fyne.KeyEscape)
	s.surface.Redraw()
	if !s.focused("restore") {
		t.Errorf("they are with %q", s.surface.Focused())
	}
}

func TestADuelWithTheComputerLosesNoConnection(t *testing.T) {
	s := newStage(t)
	g := outOfReach(66).table("expert").Record.Game
	g.Mode, g.Result, g.Reason, g.Confirmed = store.ModeComputer, board.Void, board.ConnectionLost, true
	check(t, s.profile.SaveGame(g))
	s.GoTo(shell.PageHistory)
	s.shows("Void, interrupted")
	s.lacks("connection")
}

func TestARestoredDuelIsAnnouncedInOneLine(t *testing.T) {
	old, path := newStage(t), filepath.Join(t.TempDir(), "me"+store.BackupExtension)
	old.playExpert(match.Standard)
	check(t, store.WriteFile(path, old.profile.Backup))
	s := newStage(t)
	s.GoTo(shell.PageSettings)
	s.settings.OpenDropped(path)
	s.sees("Restore this backup?")
	s.click("dialog.confirm")
	s.sees("Restored. Your duel goes on.")
	if !s.AtDuel() || s.Busy() {
		t.Errorf("the window says %q", s.words())
	}
}

func TestAClickOnItsWayDoesNotCloseAConclusion(t *testing.T) {
	s := newStage(t)
	s.Conclude("backup.restored", "First")
	if focused := s.surface.Focused(); focused != "dialog.dismiss" {
		t.Errorf("the keys are at %q", focused)
	}
	s.point(s.places()["dialog.dismiss"])
	s.Conclude("backup.restored", "Again")
	s.click("dialog.dismiss")
	s.shows("Again")
	s.press(fyne.KeyEscape)
	s.lacks("Again")
}
