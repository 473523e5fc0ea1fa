package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"
)

const (
	cookieName, tokenLength = "bullpen-seat", 26
	// cookieLife is how long a browser keeps its token after a visit. Browsers allow no more.
	cookieLife = 400 * 24 * time.Hour
)

// serveEntrance answers any address that a person may have typed, scanned or followed, and the code's form too.
// It leads to the page, or else to that form.
func (s *Site) serveEntrance(v *visit) {
	typed := cmp.Or(v.r.URL.Query().Get("code"), v.r.URL.Path)
	code, found := codeIn(typed)
	switch {
	case v.hasToken() && s.anyGame(Game.Remembers, v.browser()):
		s.servePage(v)
	case typed == "/":
		v.askForCode(http.StatusOK, "")
	case !found || s.crowd.knownWrong(code):
		v.askForCode(http.StatusNotFound, v.t.T("phone.wrong_code"))
	default:
		s.tryCode(v, code)
	}
}

// tryCode shows the page for the right code. An address that has used up its tries is not told even of that.
func (s *Site) tryCode(v *visit, code Code) {
	right := same(code, s.code)
	switch {
	case !s.crowd.try(v.allowance, code, right):
		v.askForCode(http.StatusTooManyRequests, v.t.T("phone.too_many_codes"))
	case right:
		s.servePage(v)
	default:
		v.askForCode(http.StatusNotFound, v.t.T("phone.wrong_code"))
	}
}

// servePage shows the page at its one path, and gives the browser its token. It has that before it joins, so
// joining twice takes one seat.
func (s *Site) servePage(v *visit) {
	if path := "/" + string(s.code); v.r.URL.Path != path {
		http.Redirect(v.w, v.r, path, http.StatusSeeOther)
		return
	}
	http.SetCookie(v.w, &http.Cookie{ //nolint:gosec // a Secure one would never be sent over plain HTTP
		Name:     cookieName,
		Value:    cmp.Or(v.token, rand.Text()[:tokenLength]),
		Path:     "/",
		MaxAge:   int(cookieLife.Seconds()),
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode, // a link that another app opens must find the seat too
	})
	v.renderPage(s.pass)
}
