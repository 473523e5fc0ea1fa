package web

import (
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"net/http"

	"bullpen/app/text"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A visit is one request, and who makes it.
type visit struct {
	w http.ResponseWriter
	r *http.Request
	t *text.Catalog
	// digest is that of the browser's token, which is all that the race keeps of it. It is zero if there is no token.
	digest    [sha256.Size]byte
	seated    bool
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

func (v *visit) hasToken() bool { return v.digest != [sha256.Size]byte{} }

func (v *visit) key() race.Key { return race.Key("web-" + hex.EncodeToString(v.digest[:])) }

// alias makes up the browser's name, which is the same each time that it asks.
func (v *visit) alias() lobby.Name {
	return lobby.Name(v.t.NewName(rand.New(rand.NewChaCha8(v.digest)))) //nolint:gosec // a name guards nothing
}

func (v *visit) send(contentType string, content []byte) {
	v.w.Header().Set("Content-Type", contentType)
	_, _ = v.w.Write(content) // the browser has gone if this fails
}

func (v *visit) refuse(status int, words string) { http.Error(v.w, words, status) }

func (v *visit) notFound() { v.refuse(http.StatusNotFound, v.t.T("phone.no_page")) }
