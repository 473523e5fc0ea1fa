package web

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/app/text"
	"bullpen/board"
)

const rulesPath = "/api/PASS/rules"

// captures returns the first group of each match.
func captures(pattern, within string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(within, -1) {
		all = append(all, match[1])
	}
	return all
}

// load returns the page in a language and all that it links to, by path.
func (p *phone) load(language text.Language) map[string]string {
	p.Helper()
	loaded := map[string]string{pagePath: p.gets(200, pagePath, "", "Accept-Language", string(language))}
	for _, path := range captures(`(?:href|src)="([^"]*)"`, loaded[pagePath]) {
		if !strings.HasPrefix(path, filesPrefix) {
			p.Fatalf("the page loads %s", path)
		}
		loaded[path] = p.gets(200, path, "")
	}
	return loaded
}

func TestThePageIsSmallAndNeedsNothingFromTheInternet(t *testing.T) {
	r := newRoom(t, nil)
	r.game.change(func() { r.game.state.Rules = board.Rules{Digits: 5, Repeats: true, Format: board.Positions} })
	elsewhere := regexp.MustCompile(`https?:|["'(]//|url\(|@import "`)
	for _, language := range text.Languages {
		p := r.phone()
		loaded, size := p.load(language), 0
		loaded[rulesPath] = p.gets(200, rulesPath, "", "Accept-Language", string(language))
		for path, content := range loaded {
			size += len(content)
			if found := elsewhere.FindString(strings.ReplaceAll(content, "http://www.w3.org/2000/svg", "")); found != "" {
				t.Errorf("%s has %q", path, found)
			}
		}
		t.Logf("%s: %d bytes in %d requests", language, size, len(loaded))
		if size >= 150_000 || len(loaded) > readsPerLoad*3/4 { // the rest is for slips
			t.Errorf("in %s the page is %d bytes in %d requests", language, size, len(loaded))
		}
	}
}

func TestThePageHasAllThatItsScriptAsksFor(t *testing.T) {
	loaded, folder := newRoom(t, nil).phone().load(text.English), document{}.Files()
	ids := captures(` id="([^"]+)"`, loaded[pagePath])
	for path, script := range loaded {
		for _, name := range captures(`(?m)^import .* from "\./(.+)";`, script) {
			if loaded[folder+name] == "" {
				t.Errorf("%s imports %s, which is not preloaded", path, name)
			}
		}
		wanted := captures(`\b(?:part|field|house)\("([^"]+)"`, script)
		for _, name := range captures(`\bword\("([^"]+)"`, script) {
			wanted = append(wanted, "word-"+name)
		}
		for _, id := range wanted {
			if !slices.Contains(ids, id) {
				t.Errorf("%s asks for #%s, which the page lacks", path, id)
			}
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
		t.Error("two elements have one id")
	}
}

func TestAFileIsKeptForGoodUnderItsOwnVersionAlone(t *testing.T) {
	p := newRoom(t, nil).phone()
	for name, contentType := range map[string]string{"main.js": "text/javascript", "style.css": "text/css"} {
		got := p.ask(document{}.Files()+name, "").header
		if !strings.HasPrefix(got.Get("Content-Type"), contentType) || !strings.Contains(got.Get("Cache-Control"), "immutable") {
			t.Errorf("%s has the headers %v", name, got)
		}
	}
	for _, path := range []string{filesPrefix + "0/main.js", document{}.Files() + "play.html"} {
		if got := p.ask(path, ""); got.status != http.StatusNotFound || got.header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s gives %d with the headers %v", path, got.status, got.header)
		}
	}
}

func TestTheRulesAreForTheTermsInPlay(t *testing.T) {
	r, english := newRoom(t, nil), text.In(text.English)
	p := r.phone()
	examples := map[int][]string{
		3: {"721: 1 bull, 1 cow", "568: nothing", "274: 0 bulls, 3 cows", "427: 3 bulls, 0 cows"},
		4: {"7213: 1 bull, 2 cows", "5680: nothing", "2749: 0 bulls, 3 cows", "4271: 4 bulls, 0 cows"},
		5: {"72135: 1 bull, 2 cows", "56803: nothing", "27491: 0 bulls, 5 cows", "42719: 5 bulls, 0 cows"},
	}
	for _, rules := range board.AllRules() {
		for _, kind := range []Kind{KindRace, KindDuel} {
			r.game.change(func() { r.game.state.Rules, r.game.state.Kind, r.game.state.Scoring = rules, kind, "Fewest wins" })
			sheet, want := html.UnescapeString(p.gets(200, rulesPath, "")), slices.Clone(examples[rules.Digits])
			if rules.Repeats {
				want = append(want, fmt.Sprint("11678"[:rules.Digits], ": 1 bull, 0 cows"))
			}
			if got := captures(`aria-label="(\d+: [^"]+)"`, sheet); !slices.Equal(got, want) {
				t.Errorf("%v: the examples are %q", rules, got)
			}
			byPosition := rules.Format == board.Positions
			for words, due := range map[string]bool{
				"data-mark":                    byPosition,
				english.T("help.repeats_body"): rules.Repeats && byPosition,
				english.T("page.surplus"):      rules.Repeats && !byPosition,
				english.T("help.duel_body"):    kind == KindDuel,
				"Fewest wins":                  kind == KindRace,
				"The digit 2 is in its place.": true,
				english.T("page.notes"):        true,
			} {
				if strings.Contains(sheet, words) != due {
					t.Errorf("%s, %v: %q should be there: %v", kind, rules, words, due)
				}
			}
		}
	}
}

func TestANameInTheRulesStaysText(t *testing.T) {
	r := newRoom(t, nil)
	r.game.change(func() { r.game.state.Trust = "<img>’s computer" })
	r.says("&lt;img&gt;’s computer", r.phone().gets(200, rulesPath, ""))
}
