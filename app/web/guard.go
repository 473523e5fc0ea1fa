package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"bullpen/app/text"
	"bullpen/net/lobby"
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
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// A visit is one request, and who makes it.
type visit struct {
	http.ResponseWriter
	*http.Request
	t *text.Catalog
	// digest is that of the browser's token, which is all that the race keeps of it. It is zero if there is no token.
	digest [sha256.Size]byte
	seated bool
	allowance
}

func (v *visit) hasToken() bool { return v.digest != [sha256.Size]byte{} }

func (v *visit) key() race.Key { return race.Key("web-" + hex.EncodeToString(v.digest[:])) }

// alias makes up the browser's name, which is the same each time that it asks.
func (v *visit) alias() lobby.Name {
	return lobby.Name(v.t.NewName(rand.New(rand.NewChaCha8(v.digest)))) //nolint:gosec // a name guards nothing
}

// guard refuses a request that is too frequent or comes from another site, and hands on the rest.
func (s *Site) guard(routes map[route]func(*visit)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safety {
			w.Header().Set(name, value)
		}
		conn, v := r.Context().Value(connKey{}).(net.Conn), &visit{ResponseWriter: w, Request: r, t: textsFor(r)}
		who := stranger(conn)
		if cookie, err := r.Cookie(cookieName); err == nil && len(cookie.Value) == tokenLength {
			v.digest = sha256.Sum256([]byte(cookie.Value))
			if _, _, refusal := s.race.Sight(v.key()); !errors.Is(refusal, race.ErrNoSeat) {
				who, v.seated = client{seat: v.key()}, true
				s.crowd.seat(conn, who)
			}
		}
		v.allowance = s.crowd.allowance(who)
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		switch origin := r.Header.Get("Origin"); {
		case !v.requests.Allow():
			v.refuse(http.StatusTooManyRequests, v.t.T("phone.too_fast"))
		case !names(r.Host, addrOf(conn.LocalAddr())), origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet && r.Method != http.MethodHead):
			v.refuse(http.StatusForbidden, v.t.T("phone.foreign"))
		case r.ContentLength > maxBody:
			v.refuse(http.StatusRequestEntityTooLarge, v.t.T("phone.too_large"))
		default:
			s.dispatch(v, routes)
		}
	})
}

// names reports whether a Host header is the very address that the request came to.
// Any name but localhost could be another site's, pointed at this machine.
func names(host string, local netip.AddrPort) bool {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = strings.Trim(host, "[]"), "80"
	}
	addr, _ := netip.ParseAddr(name)
	return port == strconv.Itoa(int(local.Port())) && (addr == local.Addr() || name == "localhost" && local.Addr().IsLoopback())
}

// admits reports whether a visit has the race's code, and otherwise answers it. An address that has used up its
// tries is not told even of a right code. A seat's token is as good as the tries.
func (s *Site) admits(v *visit, code string) bool {
	if !v.seated && v.wrongCodes.Tokens() < 1 {
		v.askForCode(http.StatusTooManyRequests, v.t.T("phone.too_many_codes"))
		return false
	}
	if subtle.ConstantTimeCompare([]byte(strings.ToLower(strings.TrimSpace(code))), []byte(s.code)) != 1 {
		v.wrongCodes.Reserve() // even into debt, since several may have passed the check at once
		v.askForCode(http.StatusNotFound, v.t.T("phone.wrong_code"))
		return false
	}
	return true
}
