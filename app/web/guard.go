package web

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"bullpen/net/race"
)

const (
	// codeLetters has no two that look alike from the back of a room, and no vowel to spell a word with.
	codeLetters = "bcdfghjkmnpqrstvwxz23456789"
	codeLength  = 4

	cookieName, tokenLength = "bullpen-seat", 26
)

// NewCode returns a race's code.
func NewCode(random *rand.Rand) string {
	code := make([]byte, codeLength)
	for i := range code {
		code[i] = codeLetters[random.IntN(len(codeLetters))]
	}
	return string(code)
}

var safety = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard refuses a request that is too frequent, too large or from another site, and hands on the rest.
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
		case !v.allowance.requests.Allow():
			v.refuse(http.StatusTooManyRequests, v.t.T("phone.too_fast"))
		case !names(r.Host, addrOf(conn.LocalAddr())), origins.Check(r) != nil, !hasOwnOrigin(r):
			v.refuse(http.StatusForbidden, v.t.T("phone.foreign"))
		case r.ContentLength > maxBody:
			v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitKey{}, v)))
		}
	})
}

// identify finds out whether a request is a seat's or a stranger's, and what that client is still allowed.
func (s *Site) identify(w http.ResponseWriter, r *http.Request, conn net.Conn) *visit {
	v, who := &visit{w: w, r: r, t: textsFor(r)}, stranger(conn)
	if cookie, err := r.Cookie(cookieName); err == nil && len(cookie.Value) == tokenLength {
		v.digest = sha256.Sum256([]byte(cookie.Value))
		_, _, refusal := s.race.Sight(v.key())
		v.seated = !errors.Is(refusal, race.ErrNoSeat)
	}
	if v.seated {
		who = client{seat: v.key()}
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

// admits reports whether a visit has the race's code, and otherwise answers it. An address that has used up its
// tries is not told even of a right code. A seat's token is as good as the tries.
func (s *Site) admits(v *visit, code string) bool {
	if !v.seated && v.allowance.wrongCodes.Tokens() < 1 {
		v.askForCode(http.StatusTooManyRequests, v.t.T("phone.too_many_codes"))
		return false
	}
	if subtle.ConstantTimeCompare([]byte(strings.ToLower(strings.TrimSpace(code))), []byte(s.code)) != 1 {
		v.allowance.wrongCodes.Reserve() // even into debt, since several may have passed the check at once
		v.askForCode(http.StatusNotFound, v.t.T("phone.wrong_code"))
		return false
	}
	return true
}
