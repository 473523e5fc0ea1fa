package worksheet

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"bullpen/app/text"
	"bullpen/assets"
	"bullpen/board"
	"bullpen/board/puzzle"
)

func TestEveryKindOfSheetHasFourPuzzlesAPageAndThenAKey(t *testing.T) {
	for i, rules := range board.AllRules() {
		var file bytes.Buffer
		name := puzzle.Name{Rules: rules, Level: puzzle.Levels[i%3], Seed: puzzle.Seeds - 2}
		err := Write(t.Context(), &file, text.In(text.Languages[i/4]), name, 5)
		pages := bytes.Count(file.Bytes(), []byte("/Type /Page\n"))
		if err != nil || !bytes.HasPrefix(file.Bytes(), []byte("%PDF-")) || pages < 3 || pages > 7 {
			t.Errorf("%+v: %d pages, %v", name, pages, err)
		}
	}
}

// A character that the font lacks would print as an empty box.
func TestTheFontHasEveryCharacterOfTheSteps(t *testing.T) {
	font, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range text.Languages {
		all, err := fs.ReadFile(assets.Lang, "lang/"+string(language)+".toml")
		if err != nil {
			t.Fatal(err)
		}
		for _, table := range []string{"worksheet", "step", "fact", "page", "rules"} {
			_, rest, found := strings.Cut(string(all), "\n["+table+"]\n")
			texts, _, _ := strings.Cut(rest, "\n[")
			for _, r := range strings.ReplaceAll(texts, "\n", "") {
				if glyph, _ := font.GlyphIndex(nil, r); glyph == 0 {
					t.Errorf("%s, %s: no %q", language, table, r)
				}
			}
			if !found {
				t.Errorf("%s has no table %s", language, table)
			}
		}
	}
}
