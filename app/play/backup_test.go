package play

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

func backupOf(t *testing.T, a *Player) *store.Backup {
	t.Helper()
	var file bytes.Buffer
	check(t, a.Profile.Backup(&file))
	b, err := store.OpenBackup(t.Context(), &file)
	check(t, err)
	t.Cleanup(func() { check(t, b.Close()) })
	return b
}

func TestARestoredPlayerGetsTheirLaterCardsBack(t *testing.T) {
	old, rival, moved := newPlayer(t), newPlayer(t), newPlayer(t)
	check(t, old.Rename("Ann"), old.Block(store.Block{ID: idOf(seededKey(1))}, true))
	backup := backupOf(t, old)
	botDuels(t, old, rival, 3, func(store.Game) {})
	want := awaitLadder(t, old, 6)
	old.Close()
	_, err := moved.Restore(t.Context(), backup)
	check(t, err)
	link(t, moved, rival)
	if s, got := moved.Snapshot(), awaitLadder(t, moved, 6); s.Me != old.Hub.Me() || s.Name != "Ann" || len(s.Blocks) != 1 || !slices.Equal(got, want) {
		t.Errorf("got %+v with %+v, want %+v", s, got, want)
	}
}

func TestAnUnfinishedDuelWithTheComputerGoesOnAfterARestore(t *testing.T) {
	old, moved := newPlayer(t), newPlayer(t)
	check(t, old.Computer.Play(solver.Novice, match.Standard))
	await(t, old, mustPick)
	check(t, old.Duels.Ready("4271"))
	await(t, old, func(s Snapshot) bool { return !s.Table.Match.Picking() })
	backup := backupOf(t, old)
	if _, err := old.Restore(t.Context(), backup); !errors.Is(err, lobby.ErrBusy) {
		t.Errorf("in a duel: %v", err)
	}
	_, err := moved.Restore(t.Context(), backup)
	check(t, err)
	if s := await(t, moved, func(s Snapshot) bool { return s.Table != nil && s.Table.Present }); s.Table.Over || s.Table.Secret != "4271" {
		t.Fatalf("got %+v", s.Table)
	}
	check(t, moved.Duels.Resign())
	if g := await(t, moved, settled).Table.Record.Game; !g.Confirmed || g.Secret == "" {
		t.Errorf("got %+v", g)
	}
}

func TestAProgramThatCannotMoveLeavesAnUnfinishedDuelAsItIs(t *testing.T) {
	first, second := underWay(t, match.Standard)
	id, profile := first.Snapshot().Table.Record.Game.ID, first.Profile
	first.Close()
	before, err := profile.Duel(id)
	check(t, err)
	for _, c := range []Config{{Role: AsOnlooker}, {Role: AsBot, OnlyRaces: true}} {
		await(t, second, func(s Snapshot) bool { return !s.Table.Present })
		c.Profile, c.Log, c.Loopback = profile, slog.New(slog.DiscardHandler), true
		idle, err := New(c)
		check(t, err)
		t.Cleanup(idle.Close)
		link(t, idle, second)
		flush(t, idle, second)
		after, err := profile.Duel(id)
		if err != nil || idle.Snapshot().Table != nil || after.Saved.Private != before.Saved.Private || second.Snapshot().Table.Over {
			t.Fatalf("from %+v to %+v, %v", before.Saved.Private, after.Saved.Private, err)
		}
		idle.Close()
	}
	check(t, playerOf(t, profile).Duels.Guess("0586"))
	if got := await(t, second, settled).Table.Result.Reason; got != board.Cracked {
		t.Errorf("it ends by %s", got)
	}
}
