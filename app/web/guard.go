package web

import (
	"context"
	"crypto/sha256"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
)

var safety = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard refuses a request that is too frequent, too large, from another site or from an old page, and hands on
// the rest. A handler may replace the headers that it sets.
func (s *Site) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safety {
			w.Header().Set(name, value)
		}
		conn := r.Context().Value(connKey{}).(net.Conn)
		v := s.identify(w, r, conn)
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		switch {
		case !names(r.Host, addrOf(conn.LocalAddr())), origins.Check(r) != nil, !hasOwnOrigin(r):
			v.refuse(http.StatusForbidden, v.t.T("phone.foreign"))
		case s.refuseOldPage(v):
		case !v.allowance.take(r.Method):
			v.refuse(http.StatusTooManyRequests, v.t.T("phone.too_fast"))
		case r.ContentLength > maxBody:
			v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitKey{}, v)))
		}
	})
}

// identify finds out whether a request is a player's or a stranger's, and what that client is still allowed.
func (s *Site) identify(w http.ResponseWriter, r *http.Request, conn net.Conn) *visit {
	v, who := &visit{w: w, r: r, t: textsFor(r)}, stranger(conn)
	if cookie, err := r.Cookie(cookieName); err == nil && len(cookie.Value) == tokenLength {
		v.token, v.digest = cookie.Value, sha256.Sum256([]byte(cookie.Value))
	}
	if v.hasToken() && s.anyGame(Game.Knows, v.browser()) {
		v.known, who = true, client{player: v.browser()}
		s.crowd.assign(conn, who)
	}
	v.allowance = s.crowd.allowance(who)
	return v
}

// names reports whether a Host header is the very address that the request came to.
// Any name but localhost could be another site's, pointed at this machine.
func names(host string, local netip.AddrPort) bool {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = strings.Trim(host, "[]"), "80"
	}
	if port != strconv.Itoa(int(local.Port())) {
		return false
	}
	if name == "localhost" {
		return local.Addr().IsLoopback()
	}
	addr, err := netip.ParseAddr(name)
	return err == nil && addr == local.Addr()
}

// hasOwnOrigin reports whether a request names this site as its origin, or only reads and names none.
// Over plain HTTP a browser sends no Sec-Fetch-Site, and net/http then lets through any read, any scheme, and a
// POST with no origin.
func hasOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return r.Method == http.MethodGet || r.Method == http.MethodHead
	}
	return origin == "http://"+r.Host
}
