package duels

import (
	"testing"

	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/lobby"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var check = storetest.Check

type gatedStore struct {
	Store
	*storetest.Gate
}

func (s gatedStore) SaveDuel(d store.Duel, kept int) error {
	s.Pass()
	return s.Store.SaveDuel(d, kept)
}

type player struct {
	*Service
	gate *storetest.Gate
}

func newPlayer(t *testing.T) player {
	profile, gate := storetest.Profile(t), storetest.NewGate()
	return player{New(hubtest.New(t, profile, clocktest.New()), Config{Store: gatedStore{profile, gate}}), gate}
}

func (p player) await(t *testing.T, done func(*Table) bool) *Table {
	t.Helper()
	return hubtest.Await(t, p.hub, p.Snapshot, func(s Snapshot) bool { return s.Table != nil && done(s.Table) }).Table
}

// asked returns a host, and a guest who waits for its consent.
func asked(t *testing.T) (host, guest player, q lobby.Request) {
	t.Helper()
	host, guest = newPlayer(t), newPlayer(t)
	check(t, host.hub.Host(match.Standard, lobby.WhileAtDesk))
	hubtest.Link(t, host.hub, guest.hub)
	check(t, guest.hub.Join(host.hub.Me(), *host.Snapshot().Offer))
	return host, guest, hubtest.Await(t, host.hub, host.Snapshot, func(s Snapshot) bool { return len(s.Requests) > 0 }).Requests[0]
}

func underWay(t *testing.T) (first, second player) {
	t.Helper()
	first, second, q := asked(t)
	check(t, first.hub.Admit(q))
	second.await(t, (*Table).MustPick)
	if first.await(t, (*Table).MustPick).Match.Starter != match.Host {
		first, second = second, first
	}
	check(t, first.Ready("4271"), second.Ready("0586"))
	first.await(t, (*Table).MyTurn)
	return first, second
}

func TestASaveThatHangsDelaysNeitherASnapshotNorAnotherPeersHello(t *testing.T) {
	first, second := underWay(t)
	open, guessed := first.gate.Shut(t), make(chan error, 1)
	go func() { guessed <- first.Guess("1234") }()
	first.gate.Met()
	hubtest.Link(t, newPlayer(t).hub, first.hub)
	hubtest.Heard(t, first.hub, second.hub)
	if len(guessed) > 0 || second.Snapshot().Table.MyTurn() || !first.Snapshot().Table.MyTurn() {
		t.Fatal("the guess was sent or shown before it was saved")
	}
	open()
	check(t, <-guessed)
	second.await(t, (*Table).MyTurn)
}

func TestAgreeingToADuelWaitsForNoDiskAndItsLotDoes(t *testing.T) {
	host, guest, q := asked(t)
	open := host.gate.Shut(t)
	check(t, host.hub.Admit(q))
	host.gate.Met()
	hubtest.Heard(t, host.hub, guest.hub)
	if !host.Snapshot().Dueling() || guest.Snapshot().Table.Drawn {
		t.Fatalf("the host has %+v, and the guest %+v", host.Snapshot().Table, guest.Snapshot().Table)
	}
	open()
	guest.await(t, (*Table).MustPick)
}

func TestNotesAreSavedWithTheirOwnDuelAlone(t *testing.T) {
	first, _ := underWay(t)
	table, notes := first.Snapshot().Table, notepad.Pad{}.PressDigit(3)
	check(t, first.Note(table.ID, notes), first.Note(duel.Hash{1}, notes.PressDigit(4)))
	if stored, err := first.config.Store.Duel(table.Record.Game.ID); err != nil || stored.Game.Notes != notes || first.Snapshot().Table.Record.Game.Notes != notes {
		t.Errorf("got %+v, %v", stored.Game.Notes, err)
	}
}
