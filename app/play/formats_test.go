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
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

// The files in testdata/v1 were written by version 1.0.0, and every later version
// must read them. Never rewrite them: give a new format a folder of its own.

func frozen(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "v1", name))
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
	check(t, p.Export(&now), json.Unmarshal(now.Bytes(), &got), json.Unmarshal(frozen(t, "export.json"), &want))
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

func TestAVersion1ProfileOpensWhole(t *testing.T) {
	dir := t.TempDir()
	packed, err := gzip.NewReader(bytes.NewReader(frozen(t, "profile.db.gz")))
	check(t, err)
	content, err := io.ReadAll(packed)
	check(t, err, os.WriteFile(filepath.Join(dir, "profile.db"), content, 0o600))
	p, err := store.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })

	holdsFrozenGames(t, p, 8)
	practice, err := Solo{Profile: p}.Practice()
	if set := p.Settings(); err != nil || set.Name != "Тихий Бык" || set.Theme != store.Dark || set.Terms.Clock != 180 || practice.Secret == "" || len(practice.Guesses) != 1 {
		t.Errorf("%+v, %+v, %v", set, practice, err)
	}
	// Its unfinished duel resumes under its key, with its secret, and has long run out.
	a, err := NewArena(Config{Profile: p, Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	defer a.Close()
	if table := a.Snapshot().Table; table == nil || table.Secret != "4271" || len(table.Match.Players[table.Me].Rows) != 1 {
		t.Errorf("the duel is %+v", table)
	}
}

func TestAVersion1ExportImports(t *testing.T) {
	p := newProfile(t)
	if n, err := p.Import(frozen(t, "export.json")); err != nil || n != (store.Imported{Added: 6, Unfinished: 2}) {
		t.Fatalf("%+v, %v", n, err)
	}
	holdsFrozenGames(t, p, 6)
}

func TestAVersion1ReceiptAndLinkAreRead(t *testing.T) {
	var receipt duel.Receipt
	check(t, json.Unmarshal(frozen(t, "receipt.json"), &receipt))
	if s, err := receipt.Verify(); err != nil || !s.Verified || s.Result.Reason != board.Cracked {
		t.Errorf("%+v, %v", s.Result, err)
	}
	c, err := solo.FindChallenge(string(frozen(t, "link.txt")))
	if err != nil || c.Secret != "00417" || c.Rules != (board.Rules{Digits: 5, Repeats: true, Format: board.Positions}) {
		t.Errorf("%+v, %v", c, err)
	}
}
