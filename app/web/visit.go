package web

import (
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"bullpen/app/text"
	"bullpen/net/lobby"
)

// A visit is one request, and who makes it.
type visit struct {
	w http.ResponseWriter
	r *http.Request
	t *text.Catalog
	// token is the browser's cookie, or "" if it has none.
	token     string
	digest    [sha256.Size]byte // of the token
	known     bool              // to a game of this opening
	allowance allowance
}

// visitKey finds the visit in the context of a request that has passed the guard.
type visitKey struct{}

// A handler answers a visit that has passed the guard.
type handler func(*visit)

func (h handler) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	v := r.Context().Value(visitKey{}).(*visit)
	v.r = r // this copy has the values of the path
	h(v)
}

func (v *visit) hasToken() bool { return v.token != "" }

func (v *visit) browser() Browser { return Browser(hex.EncodeToString(v.digest[:])) }

func (v *visit) visitor() Visitor {
	alias := v.t.NewName(rand.New(rand.NewChaCha8(v.digest)))               //nolint:gosec // a name guards nothing
	unheard, _ := strconv.ParseUint(v.r.URL.Query().Get("unheard"), 10, 32) // with none, 0
	conn := v.r.Context().Value(connKey{}).(net.Conn)
	return Visitor{
		Browser: v.browser(),
		T:       v.t,
		Alias:   lobby.Name(alias),
		Local:   addrOf(conn.LocalAddr()).Addr(),
		From:    stranger(conn).from,
		Unheard: time.Duration(unheard) * time.Millisecond,
	}
}

func (v *visit) sendState(s State) { v.send("application/json", s.encoded()) }

func (v *visit) send(contentType string, content []byte) {
	v.w.Header().Set("Content-Type", contentType)
	_, _ = v.w.Write(content) // the browser has gone if this fails
}

func (v *visit) refuse(status int, words string) { http.Error(v.w, words, status) }

func (v *visit) notFound() { v.refuse(http.StatusNotFound, v.t.T("phone.no_page")) }
