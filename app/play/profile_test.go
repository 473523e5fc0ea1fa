package play

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"bullpen/app/meeting"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// backUp returns a copy of a profile that nothing is writing to.
func backUp(tb testing.TB, p *store.Profile) *store.Profile {
	tb.Helper()
	dir := tb.TempDir()
	check(tb, os.CopyFS(dir, os.DirFS(p.Dir())))
	backup, err := store.Open(dir)
	check(tb, err)
	tb.Cleanup(func() { check(tb, backup.Close()) })
	return backup
}

func TestADuelThatTheGuestsBackupLacksEndsAtOnceAndForGood(t *testing.T) {
	for name, resigned := range map[string]bool{"under way": false, "ended while apart": true} {
		t.Run(name, func(t *testing.T) {
			host, guest := newPlayer(t), newPlayer(t)
			backup := backUp(t, guest.Profile)
			check(t, host.Hub.Host(match.Terms{Rules: board.Classic, Clock: match.MaxClock, Grace: match.MaxGrace}, lobby.AtOnce))
			check(t, meeting.Pursue(t.Context(), guest.Hub, addressOf(t, host)))
			await(t, guest, mustPick)
			id := await(t, host, mustPick).Table.Record.Game.ID
			check(t, host.Duels.Ready("4271"))
			guest.Close()
			want := board.Win
			if resigned {
				want = board.Loss
				check(t, host.Duels.Resign(), host.Hub.Leave())
			}

			_, err := playerOf(t, backup).Hub.Find(t.Context(), addressOf(t, host))
			check(t, err)
			profile := host.Profile
			await(t, host, func(Snapshot) bool {
				open, err := profile.OpenDuels()
				return err == nil && len(open) == 0
			})
			g, err := profile.Game(id)
			if score, _ := profile.Score(guest.Hub.Me()); err != nil || !g.Abandoned || g.Confirmed || g.Result != want || score.Wins+score.Losses != 0 {
				t.Errorf("got %+v, %+v, %v", g, score, err)
			}
		})
	}
}

func TestADuelEndsWhenTheComputerHasLostItsKey(t *testing.T) {
	dir := t.TempDir()
	p, err := store.Open(dir)
	check(t, err)
	a, err := New(Config{Profile: p, Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err, a.Computer.Play(solver.Club, match.Standard))
	await(t, a, mustPick)
	a.Close()
	check(t, p.Close())
	path := filepath.Join(dir, "profile.db")
	file, err := os.ReadFile(path)
	check(t, err, os.WriteFile(path, bytes.ReplaceAll(file, []byte(`"subprofile"`), []byte(`"subprofill"`)), 0o600))

	p, err = store.OpenRescued(t.Context(), dir)
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })
	a, err = New(Config{Profile: p, Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err)
	t.Cleanup(a.Close)
	await(t, a, settled)
	check(t, a.Computer.Play(solver.Club, match.Standard))
	await(t, a, mustPick)
}

func TestAnImportGivesWayToADuel(t *testing.T) {
	for name, duelFirst := range map[string]bool{"under way": true, "that begins meanwhile": false} {
		t.Run(name, func(t *testing.T) {
			a, err := New(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Hurry: true})
			check(t, err)
			t.Cleanup(a.Close)
			begun, imported, file := make(chan error, 1), make(chan error, 1), storetest.ExportOfADaily(t)
			begin := func(int) { begun <- a.Computer.Play(solver.Novice, match.Standard) }
			progress := begin
			if duelFirst {
				begin(0)
				progress = func(int) {
					if a.Snapshot().Dueling() {
						t.Error("the file is checked in mid-duel")
					}
				}
			}
			go func() {
				_, err := a.Import(t.Context(), file, 1, progress)
				imported <- err
			}()
			check(t, <-begun)
			await(t, a, mustPick)
			check(t, a.Duels.Ready("4271"))
			await(t, a, func(s Snapshot) bool { return myTurn(s) || s.Table.Over })
			if _, err := a.Profile.Game(store.DayID(1)); err == nil && a.Snapshot().Dueling() {
				t.Error("the games were saved in mid-duel")
			}
			_ = a.Duels.Resign() // the computer's first guess may have won
			check(t, <-imported)
			_, err = a.Profile.Game(store.DayID(1))
			check(t, err)
		})
	}
}

func TestAClonePlaysItsOriginalUnderANewKeyAndKeepsItsGames(t *testing.T) {
	profile := newProfile(t)
	_, err := importInto(t, profile, storetest.ExportOfADaily(t).Bytes())
	check(t, err)
	clone, original := playerOf(t, backUp(t, profile)), playerOf(t, profile)
	check(t, clone.Hub.Host(match.Standard, lobby.AtOnce))
	if _, err := clone.Hub.Find(t.Context(), addressOf(t, original)); !errors.Is(err, lan.ErrTwin) || len(clone.Snapshot().Network.Twins) != 1 {
		t.Fatalf("got %v", err)
	}

	check(t, clone.RenewKey(), meeting.Pursue(t.Context(), original.Hub, addressOf(t, clone)))
	s := await(t, clone, mustPick)
	if _, err := clone.Profile.Game(store.DayID(1)); err != nil || s.Me == original.Hub.Me() || len(s.Network.Twins) > 0 {
		t.Errorf("got %+v, %v", s, err)
	}
	if err := clone.RenewKey(); !errors.Is(err, lobby.ErrBusy) || clone.Snapshot().Me != s.Me {
		t.Errorf("in mid-duel: %v", err)
	}
}
