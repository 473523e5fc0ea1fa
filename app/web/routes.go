package web

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A route is a method, and what follows the code in a path.
type route struct{ method, action string }

func (s *Site) routes() map[route]func(*visit) {
	return map[route]func(*visit){
		{http.MethodGet, ""}:       s.servePage,
		{http.MethodHead, ""}:      s.servePage,
		{http.MethodGet, "state"}:  s.serveState,
		{http.MethodGet, "events"}: s.serveEvents,
		{http.MethodPost, "join"}:  s.serveJoin,
		{http.MethodPost, "guess"}: s.serveGuess,
	}
}

func (s *Site) dispatch(v *visit, routes map[route]func(*visit)) {
	code, action, _ := strings.Cut(strings.TrimPrefix(v.URL.Path, "/"), "/")
	serve := routes[route{v.Method, action}]
	if code == "" {
		code = v.URL.Query().Get("code")
	}
	switch {
	case serve == nil:
		v.refuse(http.StatusNotFound, v.t.T("phone.no_page"))
	case code == "":
		v.askForCode(http.StatusOK, "")
	case strings.Contains(code, ".") && v.URL.RawQuery == "": // so the icons that browsers ask for are no wrong tries
		v.serveFile(code)
	case !s.admits(v, code):
	case action == "" && v.URL.Path != "/"+s.code:
		http.Redirect(v.ResponseWriter, v.Request, "/"+s.code, http.StatusSeeOther)
	default:
		serve(v)
	}
}

// servePage also gives the browser its token. It has that before it joins, so joining twice takes one seat.
func (s *Site) servePage(v *visit) {
	if !v.hasToken() {
		// Lax, since a link that another app opens must find the seat too. Secure would never be sent over plain HTTP.
		http.SetCookie(v.ResponseWriter, &http.Cookie{Name: cookieName, Value: rand.Text()[:tokenLength], Path: "/" + s.code, MaxAge: 2 * 24 * 3600, HttpOnly: true, SameSite: http.SameSiteLaxMode}) //nolint:gosec // see above
	}
	v.render(http.StatusOK, "race.html", page{T: v.t, Terms: s.race.Notice().Terms})
}

func (s *Site) serveState(v *visit) {
	now, _ := s.seat(v.t, v.key())
	switch now.Stage {
	case stageDoor:
		now = doorState(v.t, s.race.Notice(), v.alias())
	case stageEnded: // what a stream has written may never arrive, so the page asks once more
		s.race.Dismiss(v.key())
	}
	v.ResponseWriter.Header().Set("Content-Type", "application/json")
	_, _ = v.ResponseWriter.Write(now.encoded()) // the browser has gone if this fails
}

type joining struct {
	Name string `json:"name"`
}

func (s *Site) serveJoin(v *visit) {
	var j joining
	switch {
	case !readJSON(v, &j):
	case !v.hasToken():
		v.refuse(http.StatusForbidden, v.t.T("phone.no_cookie"))
	case !v.joins.Allow():
		v.refuse(http.StatusTooManyRequests, v.t.T("phone.too_fast"))
	default:
		s.answer(v, s.race.Join(v.key(), lobby.CleanName(j.Name), v.alias()))
	}
}

func (s *Site) serveGuess(v *visit) {
	var g race.Guess
	switch {
	case !readJSON(v, &g):
	case !v.seated:
		v.refuse(http.StatusForbidden, v.t.Refusal(race.ErrNoSeat))
	case s.race.Notice().Terms.Check(g.Code) != nil:
		v.refuse(http.StatusBadRequest, v.t.T("phone.malformed"))
	default:
		s.answer(v, s.race.Guess(v.key(), g))
	}
}

// answer gives the state after a move, or why it was refused. A failure of the organiser's is not described, and is worth another try.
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

func readJSON[T joining | race.Guess](v *visit, into *T) bool {
	switch err := json.NewDecoder(v.Body).Decode(into); {
	case errors.As(err, new(*http.MaxBytesError)):
		v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
	case err != nil:
		v.refuse(http.StatusBadRequest, v.t.T("phone.malformed"))
	default:
		return true
	}
	return false
}

func (v *visit) refuse(status int, words string) { http.Error(v.ResponseWriter, words, status) }
