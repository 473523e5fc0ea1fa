package web

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const navigating = "text/html,application/xhtml+xml"

// wrongCodes returns so many different ones.
func wrongCodes(count int) (codes []string) {
	for i := range count {
		codes = append(codes, "zz"+string(codeLetters[i/len(codeLetters)])+string(codeLetters[i%len(codeLetters)]))
	}
	return codes
}

func oneTry(l *limits) { l.wrongCodes.burst, l.spareCodes.burst = 1, 0 }

func TestAnythingNearTheAddressLeadsIn(t *testing.T) {
	r := newRoom(t, oneTry)
	for _, typed := range []string{
		"k7mq.", "k7mq,", "k7mq).", "k7mq]", `k7mq"`, "k7mq»", "k7mq’", "k7mq!", "k7mq…", "k7mq  ", " k7mq", "k7mq\u200b", "k7mq\u00a0",
		"K7MQ", "k7mq/", "k7mq//", "/k7mq", "k7mq/state", "k7mq/a/b.html", "k7mq and pick a name", "ｋ７ｍｑ。", "к7мq", "К7Мq",
		"http://192.168.1.7:24280/k7mq",
	} {
		path := (&url.URL{Path: "/" + typed}).EscapedPath()
		r.says(inPage, r.phone().gets(200, path, "", "Accept", navigating))
		r.says(inPage, r.phone().gets(200, "/?code="+url.QueryEscape(typed), "", "Accept", navigating))
	}
	r.says(inPage, r.phone().gets(200, pagePath+"?utm_source=chat", ""))
}

func TestTheFormTakesAWholeMessage(t *testing.T) {
	r := newRoom(t, oneTry)
	for _, message := range []string{
		"192.168.1.7:2428/k7mq", "[fd22::7]:24280/K7MQ", "The code is k7mq.", "Код: к7мq",
		"Class 5678, at 9:30, open <http://192.168.1.7:24280/k7mq>.\nBring 2345 pens!",
	} {
		r.says(inPage, r.phone().gets(200, "/?code="+url.QueryEscape(message), ""))
	}
}

func TestAnyOtherAddressLeadsToTheFormAndCostsNoTry(t *testing.T) {
	r := newRoom(t, oneTry)
	p := r.phone()
	r.says(inForm, p.gets(200, "/", ""))
	for _, path := range []string{"/k7m", "/k7mqq", "/k7ma", "/favicon.ico", "/index.html5", "/a/b/c", "/?code=hello", "/..%2fsite.go", "/%ff"} {
		r.says(inForm, p.gets(404, path, "", "Accept", navigating))
	}
	r.says(inForm, p.gets(410, "/api/OLD/state", "", "Accept", navigating))
	r.says(inPage, p.gets(200, pagePath, ""))
}

func TestOneRequestIsOneTry(t *testing.T) {
	p := newRoom(t, nil).phone()
	for _, path := range []string{"/bbbb/k7mq", "/k7mq?code=bbbb", "/?code=bbbb+k7mq", "/?code=bbbb&code=k7mq", "/?code=a:1/bbbb+a:1/k7mq"} {
		p.gets(404, path, "")
	}
}

func TestAClassesMistakesDoNotLockItOutAndAGuesserIsStopped(t *testing.T) {
	r := newRoom(t, nil)
	ann, p := r.joined(), r.phone()
	tries := standardLimits.wrongCodes.burst + standardLimits.spareCodes.burst
	codes := wrongCodes(tries + 1)
	for _, code := range codes[:classSize] {
		r.says("not the code", p.gets(404, "/"+code, ""))
		p.gets(404, "/?code="+strings.ToUpper(code), "")
	}
	r.says(inPage, p.gets(200, pagePath, ""))
	for _, code := range codes[classSize:tries] {
		p.gets(404, "/"+code, "")
	}
	if right, wrong := p.gets(429, pagePath, ""), p.gets(429, "/"+codes[tries], ""); right != wrong {
		t.Errorf("the right code gets %s", right)
	}
	r.says(inPage, ann.gets(200, pagePath, ""))
	p.gets(200, movePath, joining) // a page that is in needs no code
}

func TestOldPagesCostNothingAndLearnNothing(t *testing.T) {
	r := newRoom(t, func(l *limits) {
		oneTry(l)
		l.address.reads.burst, l.address.moves.burst = 1, 1
	})
	old := r.phone()
	for _, code := range wrongCodes(3) {
		if old.gets(404, "/"+code, "{}") != old.gets(404, pagePath, "{}") {
			t.Error("a post tells the code")
		}
		old.gets(410, "/api/"+code+"/state?after=1", "")
		old.gets(410, "/api/"+code+"/rules", "")
		old.gets(410, "/api/"+roomCode+"/move", joining)
	}
	r.joined()
}

func TestAnOldPageIsToldToReloadOnlyIfAGameHasAPlaceForIt(t *testing.T) {
	r := newRoom(t, nil)
	ann, looker := r.joined(), r.phone()
	looker.gets(200, pagePath, "")
	ann.gets(205, "/api/OLD/state", "")
	looker.gets(410, "/api/OLD/state", "")
	before, _ := r.game.counts()
	ann.gets(205, "/api/OLD/move", `{"act":"guess"}`)
	if after, _ := r.game.counts(); after != before {
		t.Error("a move with an old pass has reached the game")
	}
}

func TestABrowserThatIsRememberedIsLedToThePresentCode(t *testing.T) {
	r := newRoom(t, nil)
	ann, looker := r.joined(), r.phone()
	looker.gets(200, pagePath, "")
	for _, path := range []string{"/bbbb", "/", "/anything"} {
		r.says(inPage, ann.gets(200, path, ""))
		r.says(inForm, looker.ask(path, "").text)
	}
	r.game.change(func() { r.game.forgets = true })
	ann.gets(404, "/cccc", "")
}

func TestEachLoadRenewsTheTokenForTheWholeSite(t *testing.T) {
	token := strings.Repeat("A", tokenLength) // as version 1.1 has set it, for its code's path alone
	got, err := http.ParseSetCookie(newRoom(t, nil).phone().ask(pagePath, "", "Cookie", cookieName+"="+token).header.Get("Set-Cookie"))
	if err != nil || got.Value != token || got.Path != "/" || got.MaxAge != 400*24*3600 || !got.HttpOnly {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzCodeIn(f *testing.F) {
	for _, seed := range []string{"/k7mq.", "ｋ７ｍｑ", "see http://[::1]:80/К7Мq!", "\xff:1/"} {
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		if code, found := codeIn(text); found && (len(code) != codeLength || strings.Trim(string(code), codeLetters) != "") {
			t.Errorf("%q is no code", code)
		}
		want := NewCode(rand.New(rand.NewPCG(seed, 0)))
		if got, _ := codeIn("http://10.0.0.1:24280/" + string(want) + " " + text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
