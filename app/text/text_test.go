package text

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"bullpen/assets"
	"bullpen/board"
	"bullpen/net/lobby"
)

func messages(t *testing.T, l Language) map[string]*i18n.Message {
	t.Helper()
	path := "lang/" + string(l) + ".toml"
	content, _ := assets.Lang.ReadFile(path)
	file, err := i18n.ParseMessageFileBytes(content, path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]*i18n.Message{}
	for _, m := range file.Messages {
		all[m.ID] = m
	}
	return all
}

func TestEveryTextIsUsedAndEveryUsedTextExists(t *testing.T) {
	english, used := messages(t, English), map[string]bool{}
	tables := map[string]bool{}
	for id := range english {
		table, _, _ := strings.Cut(id, ".")
		tables[table] = true
	}
	// An ID is any quoted table.key, unless it names a control.
	literal := regexp.MustCompile(`"(([a-z]+)\.[a-z0-9_]+)"`)
	controls := []string{"board.mine", "board.solo", "board.review", "dialog.dismiss", "dialog.confirm", "address.field"}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if !slices.Contains([]string{".go", ".html"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path) //nolint:gosec // the project's own source
		for _, match := range literal.FindAllStringSubmatch(string(source), -1) {
			id := match[1]
			if strings.HasSuffix(id, ".html") {
				continue
			}
			used[id] = true
			if english[id] == nil && tables[match[2]] && !slices.Contains(controls, id) {
				t.Errorf("%s uses %s, which has no text", path, id)
			}
		}
		return err
	})
	for id := range english {
		if err != nil || !used[id] {
			t.Errorf("%s is not used (%v)", id, err)
		}
	}
}

func TestEveryLanguageHasEveryTextInEveryPluralForm(t *testing.T) {
	english := messages(t, English)
	placeholders := func(text string) string {
		found := regexp.MustCompile(`{{.*?}}`).FindAllString(text, -1)
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(found))), "")
	}
	for l, plural := range map[Language]string{English: "one other", "ru": "few many one other", "es": "many one other"} {
		all := messages(t, l)
		if !slices.Equal(slices.Sorted(maps.Keys(all)), slices.Sorted(maps.Keys(english))) {
			t.Fatalf("%s has other texts than English", l)
		}
		for id, m := range all {
			forms := map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
			maps.DeleteFunc(forms, func(_, text string) bool { return text == "" })
			want := "other"
			if english[id].One != "" {
				want = plural
			}
			if got := strings.Join(slices.Sorted(maps.Keys(forms)), " "); got != want {
				t.Errorf("%s %s has the forms %q, want %q", l, id, got, want)
			}
			for _, text := range forms {
				if placeholders(text) != placeholders(english[id].Other) {
					t.Errorf("%s %s has other placeholders: %s", l, id, text)
				}
			}
		}
	}
}

func TestPluralsNumbersAndDates(t *testing.T) {
	en, ru, es := In(English), In("ru"), In("es")
	date := time.Date(2026, time.March, 8, 0, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{en.Totals(board.Answer{}), "nothing"},
		{en.Totals(board.Answer{Bulls: 1, Cows: 2}), "1 bull, 2 cows"},
		{ru.Totals(board.Answer{Bulls: 1, Cows: 2}), "1 бык, 2 коровы"},
		{ru.Totals(board.Answer{Bulls: 2, Cows: 1}), "2 быка, 1 корова"},
		{ru.Totals(board.Answer{Bulls: 5}), "5 быков, 0 коров"},
		{es.Totals(board.Answer{Bulls: 1, Cows: 3}), "1 toro, 3 vacas"},
		{en.Number(5040), "5,040"}, {ru.Number(5040), "5040"}, {es.Number(100000), "100\u00a0000"},
		{en.Decimal(5.25), "5.2"}, {ru.Decimal(5.25), "5,2"}, {es.Decimal(2), "2,0"}, {es.Number(5040), "5040"}, {ru.Number(30240), "30\u00a0240"},
		{en.Percent(57), "57%"}, {ru.Percent(110), "110\u00a0%"}, {es.Percent(29), "29\u00a0%"}, {en.Percent(0), "0%"},
		{en.Date(date), "8 March 2026"}, {ru.Date(date)[:17], "8 марта 2026"}, {es.Date(date), "8 de marzo de 2026"},
		{en.Span(90), "1 min 30 s"}, {en.Rows([]int{1, 2, 4}), "rows 2, 3 and 5"},
		{en.T("rematch.left", With{"Name": "{{.N}} <b>"}), "{{.N}} <b> has left"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTheSystemsLanguageIsFollowed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems do not take the language from the environment")
	}
	for locale, want := range map[string]Language{"ru_RU.UTF-8": "ru", "es_MX.UTF-8": "es", "de_DE.UTF-8": English, "C": English} {
		t.Setenv("LANGUAGE", "")
		t.Setenv("LC_ALL", locale)
		if In("").Language() != want {
			t.Errorf("%s: got %s", locale, In("").Language())
		}
	}
}

func TestMadeUpNamesFit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, l := range Languages {
		for c, i := In(l), 0; i < 500; i++ {
			if name := c.NewName(random); string(lobby.CleanName(name)) != name {
				t.Errorf("%q does not fit", name)
			}
		}
	}
}
