package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

// apiPrefix begins the path of each request that the page makes. The pass follows it.
const apiPrefix = "/api/"

// routes takes a request that the guard has let through, and so one with no wrong pass.
func (s *Site) routes() *http.ServeMux {
	mux := http.NewServeMux()
	addFiles(mux)
	mux.Handle("GET /api/{pass}/state", withToken(s.serveState))
	mux.Handle("POST /api/{pass}/move", withToken(s.serveMove))
	mux.Handle("GET /api/{pass}/rules", handler(s.serveRules))
	mux.Handle("GET /", handler(s.serveEntrance))
	mux.Handle("/", handler((*visit).notFound))
	return mux
}

// refuseOldPage answers a page that was loaded before this opening, and reports whether the request is one's.
// The answer is the same whatever the code, so it needs no limit.
func (s *Site) refuseOldPage(v *visit) bool {
	rest, ofAPI := strings.CutPrefix(v.r.URL.Path, apiPrefix)
	pass, _, _ := strings.Cut(rest, "/")
	navigates := strings.Contains(v.r.Header.Get("Accept"), "text/html")
	switch {
	case ofAPI && same(Pass(pass), s.pass):
		return false
	case ofAPI && navigates:
		v.askForCode(http.StatusGone, "")
	case ofAPI && v.known: // as when its duel has been taken up again, so a reload will get it in
		v.w.WriteHeader(http.StatusResetContent)
	case ofAPI:
		v.refuse(http.StatusGone, v.t.T("phone.closed"))
	case v.r.Method == http.MethodPost:
		v.notFound()
	default:
		return false
	}
	return true
}

// withToken serves only a browser that keeps its cookie.
func withToken(serve handler) handler {
	return func(v *visit) {
		if v.hasToken() {
			serve(v)
		} else {
			v.refuse(http.StatusForbidden, v.t.T("phone.no_cookie"))
		}
	}
}

func (s *Site) serveRules(v *visit) { v.renderRules(s.offersTo(v).shown()) }

// serveMove gives the state after a move, or why it was refused.
// A failure of the host's is not described, and is worth another try.
func (s *Site) serveMove(v *visit) {
	var m Move
	switch err := json.NewDecoder(v.r.Body).Decode(&m); {
	case errors.As(err, new(*http.MaxBytesError)):
		v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
		return
	case err != nil || m.Act == "":
		v.refuse(http.StatusBadRequest, v.t.T("phone.malformed"))
		return
	}
	all := s.offersTo(v)
	err := all.takerOf(m).Play(v.visitor(), m)
	switch refusal, refused := errors.AsType[Refusal](err); {
	case refused:
		v.refuse(http.StatusConflict, string(refusal))
	case err != nil:
		v.refuse(http.StatusServiceUnavailable, v.t.T("phone.trouble"))
	default:
		if m.Act == Join {
			all.leaveEnding(v.visitor())
		}
		v.sendState(s.offersTo(v).shown())
	}
}
