package play

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"bullpen/app/inviting"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// The files in testdata/v1 were written by version 1.0.0, those in v1.1 by 1.1.0, and so on. Every later version
// must read them. Never rewrite them: give a new format a folder of its own.

func frozen(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	return content
}

// exported returns the games of an export by their IDs, whichever list they are in.
func exported(t *testing.T, export []byte) map[string]map[string]json.RawMessage {
	t.Helper()
	var members map[string]json.RawMessage
	check(t, json.Unmarshal(export, &members))
	delete(members, "format")
	games := map[string]map[string]json.RawMessage{}
	for _, member := range members {
		var list []map[string]json.RawMessage
		check(t, json.Unmarshal(member, &list))
		for _, g := range list {
			games[string(g["id"])] = g
		}
	}
	return games
}

// holdsFrozenGames checks that a profile has so many games, each with all that a version's export has of it.
func holdsFrozenGames(t *testing.T, p *store.Profile, version string, count int) {
	t.Helper()
	var now bytes.Buffer
	check(t, p.Export(&now))
	got, want := exported(t, now.Bytes()), exported(t, frozen(t, version+"/export.json"))
	if len(got) != count {
		t.Fatalf("%d games", len(got))
	}
	for id, game := range got {
		if want[id] == nil {
			t.Errorf("game %s is not in the export", id)
		}
		for field, value := range want[id] {
			if !bytes.Equal(game[field], value) {
				t.Errorf("game %s has %s %s, not %s", id, field, game[field], value)
			}
		}
	}
}

func frozenProfile(t *testing.T, folder string) *store.Profile {
	t.Helper()
	dir := t.TempDir()
	packed, err := gzip.NewReader(bytes.NewReader(frozen(t, folder+"/profile.db.gz")))
	check(t, err)
	content, err := io.ReadAll(packed)
	check(t, err, os.WriteFile(filepath.Join(dir, "profile.db"), content, 0o600))
	p, err := store.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })
	return p
}

func TestAVersion1ProfileOpensWhole(t *testing.T) {
	p := frozenProfile(t, "v1")
	holdsFrozenGames(t, p, "v1", 8)
	if stats, _ := p.Stats(3); stats.Streak != 2 {
		t.Errorf("got %+v", stats)
	}
	practice, err := solos.Games{Profile: p}.Practice()
	if set := p.Settings(); err != nil || set.Name != "Тихий Бык" || set.Theme != store.Dark || set.Terms.Clock != 180 || practice.Secret == "" || len(practice.Guesses) != 1 {
		t.Errorf("%+v, %+v, %v", set, practice, err)
	}
	// Its unfinished duel resumes under its key, with its secret, and has long run out.
	a, err := New(Config{Profile: p, Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	defer a.Close()
	if table := a.Snapshot().Table; table == nil || table.Secret != "4271" || len(table.Match.Players[table.Me].Rows) != 1 {
		t.Errorf("the duel is %+v", table)
	}
}

func TestEachReleasesExportImports(t *testing.T) {
	for version, want := range map[string]store.Imported{
		"v1": {Added: 6, Unfinished: 2}, "v1.1": {Added: 6, Unfinished: 1}, "v1.2": {Added: 7, Unfinished: 1},
	} {
		p := newProfile(t)
		if n, err := importInto(t, p, frozen(t, version+"/export.json")); err != nil || n != want {
			t.Fatalf("%s: %+v, %v", version, n, err)
		}
		holdsFrozenGames(t, p, version, want.Added)
	}
}

func TestEachReleasesPuzzleIsRead(t *testing.T) {
	for version, secret := range map[string]board.Code{"v1.1": "8496", "v1.2": "473"} {
		if name, ok := puzzle.Find(string(frozen(t, version+"/puzzle.txt"))); !ok || store.NewPuzzle(name).Secret != secret {
			t.Errorf("%s: got %+v", version, name)
		}
	}
}

func TestAVersion1ReceiptAndLinkAreRead(t *testing.T) {
	var receipt duel.Receipt
	check(t, json.Unmarshal(frozen(t, "v1/receipt.json"), &receipt))
	if s, err := receipt.Verify(); err != nil || !s.Verified || s.Result.Reason != board.Cracked {
		t.Errorf("%+v, %v", s.Result, err)
	}
	c, err := solo.FindChallenge(string(frozen(t, "v1/link.txt")))
	if err != nil || c.Secret != "00417" || c.Rules != (board.Rules{Digits: 5, Repeats: true, Format: board.Positions}) {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestAVersion1_1ProfileOpensWhole(t *testing.T) {
	p := frozenProfile(t, "v1.1")
	holdsFrozenGames(t, p, "v1.1", 7)
	a, err := New(Config{Profile: p, Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	defer a.Close()
	rungs, err := a.Ladder.Rungs()
	check(t, err)
	s, set := a.Snapshot(), p.Settings()
	access := inviting.Access{}.Or(set)
	if len(rungs) != 2 || rungs[0].Duels != 2 || s.Blocks[0].Name != "Loud Bull" || !set.Private || access.Relay.Host != "198.51.100.1" || access.Forwarded.Port != 24300 {
		t.Errorf("%+v, %+v, %+v", rungs, s.Blocks, set)
	}
	// Its unfinished duel is by invitation. That is not resumed here, since it would be dialled.
	line, err := p.Invitation()
	check(t, err)
	inv, err := wan.FindInvitation(line.Link)
	if err != nil || inv.Name != "Toro Veloz" || line.Friend != s.Table.Pact.Host || s.Table.Record.Route.Way != mesh.Direct || s.Table.Secret == "" {
		t.Errorf("%+v, %v, at %+v", inv, err, s.Table)
	}
}

func TestAVersion1_2ProfileAndItsBackupOpenWhole(t *testing.T) {
	backup, err := store.OpenBackup(t.Context(), bytes.NewReader(frozen(t, "v1.2/backup.bullpen")))
	check(t, err)
	restored := newProfile(t)
	_, err = restored.Restore(t.Context(), backup)
	check(t, err, backup.Close())
	for _, p := range []*store.Profile{frozenProfile(t, "v1.2"), restored} {
		holdsFrozenGames(t, p, "v1.2", 8)
		class, lessons, err := p.Lessons("5b")
		guest, noGuest := p.Guest(store.GuestName(string(visitor.Browser)))
		if err != nil || noGuest != nil || len(class.Pupils) != 2 || len(lessons) != 1 || guest.Name != "Ana" {
			t.Errorf("%+v with %d races, %+v, %v, %v", class, len(lessons), guest, err, noGuest)
		}
		if set := p.Settings(); set.Name != "Dana" || set.Course.Done() != 1 || set.Mailbox.Name() != "ntfy.example.org" || set.Length != match.TwoDuels {
			t.Errorf("the settings are %+v", set)
		}
		// Its duel with the computer is taken up, and its stopped tournament goes on from its journal.
		a := playerOf(t, p)
		_ = a.Duels.Resign() // unless its time has run out
		if table := await(t, a, func(s Snapshot) bool { return !s.Dueling() }).Table; table.Secret != "4271" {
			t.Errorf("the duel is %+v", table)
		}
		unfinished, err := a.Tournaments.Unfinished()
		check(t, err, a.GoOnWithTournament(unfinished[0].Opening, club, netip.AddrPort{}))
		if table := tableOf(a.Tournaments.Organising().Record.Tournament); !slices.Equal(table, []string{"Ann 2", "Борис 0"}) {
			t.Errorf("the table is %q", table)
		}
	}
}

func importInto(t *testing.T, p *store.Profile, export []byte) (store.Imported, error) {
	t.Helper()
	batch, err := store.ReadExport(t.Context(), bytes.NewReader(export), solo.DayAt(time.Now()), func(int) {})
	check(t, err)
	return p.Add(t.Context(), batch)
}
