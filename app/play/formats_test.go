package play

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"bullpen/app/inviting"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// The files in testdata/v1 were written by version 1.0.0, and those in v1.1 by 1.1.0. Every later version
// must read them. Never rewrite them: give a new format a folder of its own.

func frozen(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	return content
}

// holdsFrozenGames checks that a profile's first games are those of the frozen export.
func holdsFrozenGames(t *testing.T, p *store.Profile, count int) {
	t.Helper()
	var (
		now       bytes.Buffer
		got, want struct{ Games []map[string]json.RawMessage }
	)
	check(t, p.Export(&now), json.Unmarshal(now.Bytes(), &got), json.Unmarshal(frozen(t, "v1/export.json"), &want))
	if stats, _ := p.Stats(3); len(got.Games) != count || stats.Streak != 2 {
		t.Fatalf("%d games, and %+v", len(got.Games), stats)
	}
	for i, game := range got.Games {
		for field, value := range want.Games[i] {
			if !reflect.DeepEqual(game[field], value) {
				t.Errorf("game %d has %s %s, not %s", i, field, game[field], value)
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
	holdsFrozenGames(t, p, 8)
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

func TestAVersion1ExportImports(t *testing.T) {
	p := newProfile(t)
	if n, err := importInto(t, p, frozen(t, "v1/export.json")); err != nil || n != (store.Imported{Added: 6, Unfinished: 2}) {
		t.Fatalf("%+v, %v", n, err)
	}
	holdsFrozenGames(t, p, 6)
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

// exported returns the games of an export by their IDs, whichever list they are in.
func exported(t *testing.T, export []byte) map[string]map[string]json.RawMessage {
	t.Helper()
	var lists struct {
		Games   []map[string]json.RawMessage
		HotSeat []map[string]json.RawMessage `json:"hotseat_games"`
		Puzzles []map[string]json.RawMessage `json:"puzzle_games"`
		Races   []map[string]json.RawMessage `json:"race_games"`
	}
	check(t, json.Unmarshal(export, &lists))
	games := map[string]map[string]json.RawMessage{}
	for _, g := range slices.Concat(lists.Games, lists.HotSeat, lists.Puzzles, lists.Races) {
		games[string(g["id"])] = g
	}
	return games
}

func holdsGamesOfVersion1_1(t *testing.T, p *store.Profile, count int) {
	t.Helper()
	var now bytes.Buffer
	check(t, p.Export(&now))
	got, want := exported(t, now.Bytes()), exported(t, frozen(t, "v1.1/export.json"))
	if len(got) != count {
		t.Fatalf("%d games", len(got))
	}
	for id, game := range got {
		for field, value := range want[id] {
			if !bytes.Equal(game[field], value) {
				t.Errorf("game %s has %s %s, not %s", id, field, game[field], value)
			}
		}
	}
}

func TestAVersion1_1ProfileOpensWhole(t *testing.T) {
	p := frozenProfile(t, "v1.1")
	holdsGamesOfVersion1_1(t, p, 7)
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

func TestAVersion1_1ExportImportsAndItsPuzzleIsRead(t *testing.T) {
	p := newProfile(t)
	if n, err := importInto(t, p, frozen(t, "v1.1/export.json")); err != nil || n != (store.Imported{Added: 6, Unfinished: 1}) {
		t.Fatalf("%+v, %v", n, err)
	}
	holdsGamesOfVersion1_1(t, p, 6)
	if name, ok := puzzle.Find(string(frozen(t, "v1.1/puzzle.txt"))); !ok || store.NewPuzzle(name).Secret != "8496" {
		t.Errorf("got %+v", name)
	}
}

func importInto(t *testing.T, p *store.Profile, export []byte) (store.Imported, error) {
	t.Helper()
	batch, err := store.ReadExport(t.Context(), bytes.NewReader(export), solo.DayAt(time.Now()), func(int) {})
	check(t, err)
	return p.Add(t.Context(), batch)
}
