package web

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"bullpen/assets"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// cookieLife is how long a browser keeps its token.
const cookieLife = 48 * time.Hour

func (s *Site) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", handler(s.serveTypedCode))
	mux.Handle("GET /play.js", file("text/javascript; charset=utf-8", script))
	mux.Handle("GET /style.css", file("text/css; charset=utf-8", style))
	mux.Handle("GET /icon.svg", file("image/svg+xml", assets.Icon))
	mux.Handle("GET /{code}", s.withCode(s.servePage))
	mux.Handle("GET /{code}/{$}", s.withCode(s.servePage))
	mux.Handle("GET /{code}/state", s.withCode(s.serveState))
	mux.Handle("GET /{code}/events", s.withCode(s.serveEvents))
	mux.Handle("POST /{code}/join", s.withCode(s.serveJoin))
	mux.Handle("POST /{code}/guess", s.withCode(s.serveGuess))
	mux.Handle("/", handler((*visit).notFound))
	return mux
}

// withCode serves only a visit whose path begins with the race's code.
func (s *Site) withCode(serve handler) handler {
	return func(v *visit) {
		code := v.r.PathValue("code")
		if strings.Contains(code, ".") { // so the icons that browsers ask for are no wrong tries
			v.notFound()
		} else if s.admits(v, code) {
			serve(v)
		}
	}
}

// serveTypedCode shows the form that asks for the code, and takes what was typed into it.
func (s *Site) serveTypedCode(v *visit) {
	code := v.r.URL.Query().Get("code")
	if code == "" {
		v.askForCode(http.StatusOK, "")
	} else if s.admits(v, code) {
		s.servePage(v)
	}
}

// servePage shows the page at its one path, and gives the browser its token. It has that before it joins, so
// joining twice takes one seat.
func (s *Site) servePage(v *visit) {
	path := "/" + s.code
	if v.r.URL.Path != path {
		http.Redirect(v.w, v.r, path, http.StatusSeeOther)
		return
	}
	if !v.hasToken() {
		http.SetCookie(v.w, &http.Cookie{ //nolint:gosec // a Secure one would never be sent over plain HTTP
			Name:     cookieName,
			Value:    rand.Text()[:tokenLength],
			Path:     path,
			MaxAge:   int(cookieLife.Seconds()),
			HttpOnly: true,
			SameSite: http.SameSiteLaxMode, // a link that another app opens must find the seat too
		})
	}
	v.render(http.StatusOK, "race.html", page{T: v.t, Terms: s.race.Notice().Terms})
}

func (s *Site) serveState(v *visit) {
	now, _ := s.stateOf(v)
	switch now.Stage {
	case stageDoor:
		now = doorState(v.t, s.race.Notice(), v.alias())
	case stageEnded: // what a stream has written may never arrive, so the page asks once more
		s.race.Dismiss(v.key())
	}
	v.send("application/json", now.encoded())
}

type joining struct {
	Name string `json:"name"`
}

func (s *Site) serveJoin(v *visit) {
	var j joining
	if !readJSON(v, &j) {
		return
	}
	switch {
	case !v.hasToken():
		v.refuse(http.StatusForbidden, v.t.T("phone.no_cookie"))
	case !v.allowance.joins.Allow():
		v.refuse(http.StatusTooManyRequests, v.t.T("phone.too_fast"))
	default:
		s.answer(v, s.race.Join(v.key(), lobby.CleanName(j.Name), v.alias()))
	}
}

func (s *Site) serveGuess(v *visit) {
	var g race.Guess
	if !readJSON(v, &g) {
		return
	}
	switch {
	case !v.seated:
		v.refuse(http.StatusForbidden, v.t.Refusal(race.ErrNoSeat))
	case s.race.Notice().Terms.Check(g.Code) != nil:
		v.refuse(http.StatusBadRequest, v.t.T("phone.malformed"))
	default:
		s.answer(v, s.race.Guess(v.key(), g))
	}
}

// answer gives the state after a move, or why it was refused.
// A failure of the organiser's is not described, and is worth another try.
func (s *Site) answer(v *visit, err error) {
	switch refusal, refused := errors.AsType[race.Refusal](err); {
	case refused:
		v.refuse(http.StatusConflict, v.t.Refusal(refusal))
	case err != nil:
		v.refuse(http.StatusServiceUnavailable, v.t.T("phone.trouble"))
	default:
		s.serveState(v)
	}
}

// readJSON reports whether the body is well formed, and otherwise refuses the visit.
func readJSON[T joining | race.Guess](v *visit, into *T) bool {
	switch err := json.NewDecoder(v.r.Body).Decode(into); {
	case errors.As(err, new(*http.MaxBytesError)):
		v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
	case err != nil:
		v.refuse(http.StatusBadRequest, v.t.T("phone.malformed"))
	default:
		return true
	}
	return false
}
