package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"bullpen/app/internal/jsonfile"
	"bullpen/board"
	"bullpen/board/solo"
)

func daily(day solo.Day, guesses ...board.Code) Game {
	s := solo.Game{Rules: board.Classic, Secret: day.Secret()}
	for _, guess := range guesses {
		s, _ = s.Guess(guess)
	}
	return Game{ID: DayID(day), Mode: ModeDaily, Day: day, Started: day.Start().UTC()}.WithSolo(s)
}

func exported(tb testing.TB, p *Profile) string {
	tb.Helper()
	var text strings.Builder
	check(tb, p.Export(&text))
	return text.String()
}

// sample is an export of two dailies won and one begun.
func sample(tb testing.TB) string {
	tb.Helper()
	p := open(tb, tb.TempDir())
	check(tb, p.SaveGame(daily(1, "0123", "2796")), p.SaveGame(daily(2, "4827")), p.SaveGame(daily(3, "0123")))
	return exported(tb, p)
}

func TestAnImportBringsTheStreakAndASecondDoublesNothing(t *testing.T) {
	text, p := sample(t), open(t, t.TempDir())
	if strings.Contains(text, "2039") || strings.Contains(text, "seed") {
		t.Errorf("the export gives something away: %s", text)
	}
	for _, want := range []Imported{{Added: 3}, {Known: 3}} {
		if n, err := p.Import([]byte(text)); err != nil || n != want || exported(t, p) != text {
			t.Errorf("got %+v, %v", n, err)
		}
	}
	begun, _ := p.Game(DayID(3))
	if s, _ := p.Stats(3); s.Streak != 2 || s.Played != 2 || begun.Secret != "2039" {
		t.Errorf("got %+v and %+v", s, begun)
	}
}

func TestAnImportKeepsTheFurtherOfTwoGamesOfOneDate(t *testing.T) {
	p := open(t, t.TempDir())
	archived := daily(2, "0123", "4827")
	archived.Mode = ModeArchive
	check(t, p.SaveGame(daily(1, "5678")), p.SaveGame(archived), p.SaveGame(daily(3, "2039")))
	n, err := p.Import([]byte(sample(t)))
	if s, _ := p.Stats(3); err != nil || n != (Imported{Added: 2, Known: 1}) || s.Streak != 3 {
		t.Errorf("got %+v, %+v, %v", n, s, err)
	}
}

func TestAFileSavedByAnEditorImportsTheSame(t *testing.T) {
	text := sample(t)
	var indented bytes.Buffer
	check(t, json.Indent(&indented, []byte(text), "", "\t"))
	variants := []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), indented.String(), strings.Replace(text, "21:00:00Z", "22:00:00+01:00", 1)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		marked, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		variants = append(variants, marked)
		bare, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text)
		if _, err := open(t, t.TempDir()).Import([]byte(bare)); !errors.Is(err, jsonfile.ErrZeroByte) {
			t.Errorf("with no byte order mark: %v", err)
		}
	}
	for _, variant := range variants {
		p := open(t, t.TempDir())
		if _, err := p.Import([]byte(variant)); err != nil || exported(t, p) != text {
			t.Errorf("%.20q: %v", variant, err)
		}
	}
}

func TestABrokenFileChangesNothingAndNamesTheCause(t *testing.T) {
	text, p := sample(t), open(t, t.TempDir())
	empty := exported(t, p)
	edit := func(old, changed string) string { return strings.Replace(text, old, changed, 1) }
	for broken, want := range map[string]string{
		"": "not an export", "hello": "not an export", "[]": "not an export", `{"format":1}`: "not an export",
		string(read(t, p.path())): "not an export", string(backupOf(t, p)): "not an export",
		edit(`"format":1`, `"format":2`):                   "newer format",
		text[:len(text)-40]:                                "line 4",
		edit(`"bulls":4`, `"bulls":3`):                     "game 1",
		edit(`"secret":"4827"`, `"secret":"48"`):           "game 2",
		edit(`"day":3`, `"day":2`):                         "game 3",
		edit(`"mode":"daily"`, `"mode":"golf"`):            "game 1",
		edit(`"result":"win"`, `"result":"loss"`):          "game 1",
		edit(`"guess":"0123"`, `"guess":123`):              "game 1",
		edit(`"day":1`, `"day":1,"notes":{"digits":[-1]}`): "game 1",
	} {
		if _, err := p.Import([]byte(broken)); err == nil || !strings.Contains(err.Error(), want) || exported(t, p) != empty {
			t.Errorf("%q: got %v, want %s", broken, err, want)
		}
	}
	huge, err := os.Create(filepath.Join(t.TempDir(), "huge"))
	check(t, err, huge.Truncate(jsonfile.MaxFile+1))
	if _, err := ReadExport(t.Context(), huge, 3, func(int) {}); !errors.Is(err, jsonfile.ErrFileTooBig) {
		t.Errorf("an oversized file: %v", err)
	}
	check(t, huge.Close())
}

func FuzzExport(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Fuzz(func(t *testing.T, text []byte) {
		batch, _ := ReadExport(t.Context(), bytes.NewReader(text), 3, func(int) {})
		for _, g := range batch.games {
			if g.Mode == ModeDaily && (!board.Fits(g.Secret, g.Guesses) || g.Rules.Format == solo.Normal && len(g.Guesses) > solo.NormalGuesses) {
				t.Errorf("took %+v", g)
			}
		}
	})
}

func TestTheLongestDuelThatTheRulesAllowImports(t *testing.T) {
	codes := []board.Code{"4271", "0586"}
	for range 2*1000 - 2 {
		codes = append(codes, "1234")
	}
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	var last Duel
	playDuel(from.Key(), 0, append(codes, "0586"), func(d Duel, _ int) { last = d })
	check(t, from.SaveDuel(last, 0))
	if n, err := to.Import([]byte(exported(t, from))); err != nil || n.Added != 1 || len(last.Game.Guesses) != 1000 {
		t.Errorf("got %+v, %v, of %d guesses", n, err, len(last.Game.Guesses))
	}
}

// Import adds the games of an export: all of them, or on any error none.
func (p *Profile) Import(text []byte) (Imported, error) {
	batch, err := ReadExport(context.Background(), bytes.NewReader(text), solo.DayAt(time.Now()), func(int) {})
	if err != nil {
		return Imported{}, err
	}
	return p.Add(context.Background(), batch)
}
