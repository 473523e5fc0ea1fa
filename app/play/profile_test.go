package play

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solo"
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
			backup := backUp(t, guest.config.Profile)
			check(t, host.Host(match.Terms{Rules: board.Classic, Clock: match.MaxClock, Grace: match.MaxGrace}))
			check(t, guest.Pursue(t.Context(), addressOf(t, host)))
			await(t, guest, mustPick)
			id := await(t, host, mustPick).Table.Record.Game.ID
			check(t, host.Ready("4271"))
			guest.Close()
			want := board.Win
			if resigned {
				want = board.Loss
				check(t, host.Resign(), host.Leave())
			}

			_, err := arenaOf(t, backup).Find(t.Context(), addressOf(t, host))
			check(t, err)
			profile := host.config.Profile
			await(t, host, func(Snapshot) bool {
				open, err := profile.OpenDuels()
				return err == nil && len(open) == 0
			})
			g, err := profile.Game(id)
			if score, _ := profile.Score(guest.me); err != nil || !g.Abandoned || g.Confirmed || g.Result != want || score.Wins+score.Losses != 0 {
				t.Errorf("got %+v, %+v, %v", g, score, err)
			}
		})
	}
}

func TestADuelEndsWhenTheComputerHasLostItsKey(t *testing.T) {
	dir := t.TempDir()
	p, err := store.Open(dir)
	check(t, err)
	a, err := NewArena(Config{Profile: p, Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err, a.PlayComputer(solver.Club, match.Standard))
	await(t, a, mustPick)
	a.Close()
	check(t, p.Close())
	path := filepath.Join(dir, "profile.db")
	file, err := os.ReadFile(path)
	check(t, err, os.WriteFile(path, bytes.ReplaceAll(file, []byte(`"subprofile"`), []byte(`"subprofill"`)), 0o600))

	p, err = store.OpenRescued(t.Context(), dir)
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })
	a, err = NewArena(Config{Profile: p, Log: slog.New(slog.DiscardHandler), Hurry: true})
	check(t, err)
	t.Cleanup(a.Close)
	await(t, a, settled)
	check(t, a.PlayComputer(solver.Club, match.Standard))
	await(t, a, mustPick)
}

// exportOfADaily returns an export that holds the first daily, won.
func exportOfADaily(tb testing.TB) *bytes.Buffer {
	tb.Helper()
	const day = solo.Day(1)
	won, err := solo.Game{Rules: board.Classic, Secret: day.Secret()}.Guess(day.Secret())
	p, file := newProfile(tb), new(bytes.Buffer)
	check(tb, err, p.SaveGame(store.Game{ID: store.DayID(day), Mode: store.ModeDaily, Day: day, Started: day.Start()}.WithSolo(won)), p.Export(file))
	return file
}

func TestAnImportGivesWayToADuel(t *testing.T) {
	for name, duelFirst := range map[string]bool{"under way": true, "that begins meanwhile": false} {
		t.Run(name, func(t *testing.T) {
			a, err := NewArena(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Hurry: true})
			check(t, err)
			t.Cleanup(a.Close)
			begun, imported, file := make(chan error, 1), make(chan error, 1), exportOfADaily(t)
			begin := func(int) { begun <- a.PlayComputer(solver.Novice, match.Standard) }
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
			check(t, a.Ready("4271"))
			await(t, a, func(s Snapshot) bool { return myTurn(s) || s.Table.Over })
			if _, err := a.config.Profile.Game(store.DayID(1)); err == nil && a.Snapshot().Dueling() {
				t.Error("the games were saved in mid-duel")
			}
			_ = a.Resign() // the computer's first guess may have won
			check(t, <-imported)
			_, err = a.config.Profile.Game(store.DayID(1))
			check(t, err)
		})
	}
}

func TestAClonePlaysItsOriginalUnderANewKeyAndKeepsItsGames(t *testing.T) {
	profile := newProfile(t)
	_, err := profile.Import(exportOfADaily(t).Bytes())
	check(t, err)
	clone, original := arenaOf(t, backUp(t, profile)), arenaOf(t, profile)
	check(t, clone.Host(match.Standard))
	if _, err := clone.Find(t.Context(), addressOf(t, original)); !errors.Is(err, lan.ErrTwin) || len(clone.Snapshot().Network.Twins) != 1 {
		t.Fatalf("got %v", err)
	}

	check(t, clone.RenewKey(), original.Pursue(t.Context(), addressOf(t, clone)))
	s := await(t, clone, mustPick)
	if _, err := clone.config.Profile.Game(store.DayID(1)); err != nil || s.Me == original.me || len(s.Network.Twins) > 0 {
		t.Errorf("got %+v, %v", s, err)
	}
	if err := clone.RenewKey(); !errors.Is(err, lobby.ErrBusy) || clone.Snapshot().Me != s.Me {
		t.Errorf("in mid-duel: %v", err)
	}
}
