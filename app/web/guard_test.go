package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"
)

func TestAnotherSiteOrNameIsRefused(t *testing.T) {
	r := newRoom(t, nil)
	ann, port := r.joined(), r.base[strings.LastIndex(r.base, ":"):]
	for _, host := range []string{"evil.example" + port, "127.0.0.1", "127.0.0.2" + port, "localhost.evil.example" + port} {
		ann.gets(403, pagePath, "", "Host", host)
	}
	for _, origin := range []string{"", "null", "http://evil.example", "http://127.0.0.1", "https://127.0.0.1" + port} {
		ann.gets(403, movePath, joining, "Origin", origin)
	}
	ann.gets(403, movePath, joining, "Sec-Fetch-Site", "cross-site")
	ann.gets(403, statePath, "", "Origin", "http://evil.example")
	ann.gets(200, pagePath, "", "Host", "localhost"+port)
}

func TestThePageHasAStrictPolicyAndNoStateIsCached(t *testing.T) {
	ann := newRoom(t, nil).joined()
	for _, path := range []string{pagePath, statePath} {
		header := ann.ask(path, "").header
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s has %v", path, header)
		}
	}
}

func TestNoGameHearsOfABrowserWithNoTokenOrAMalformedMove(t *testing.T) {
	r := newRoom(t, nil)
	p := r.phone()
	r.says("cookies", p.gets(403, movePath, joining))
	p.gets(403, statePath, "", "Cookie", cookieName+"=short")
	p.gets(200, pagePath, "")
	p.gets(413, movePath, `{"act":"join","name":"`+strings.Repeat("x", maxBody)+`"}`)
	p.gets(431, statePath, "", "Padding", strings.Repeat("x", 3*maxHeader))
	for _, body := range []string{"{", "{}", "[]", `{"act":"guess","row":"1"}`} {
		p.gets(400, movePath, body)
	}
	p.gets(404, "/api/PASS/end", joining)
	if moves, attended := r.game.counts(); moves+attended > 0 {
		t.Errorf("%d moves, and %d attended", moves, attended)
	}
}

func TestPastALimitThatClientAloneIsRefused(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.address.moves.burst = 2 })
	ann, bob, late := r.joined(), r.joined(), r.phone()
	for range standardLimits.player.reads.burst {
		ann.gets(200, statePath, "")
	}
	for range standardLimits.player.moves.burst {
		ann.gets(200, movePath, joining)
	}
	ann.gets(429, statePath, "")
	ann.gets(429, movePath, joining)
	late.gets(200, pagePath, "")
	late.gets(429, movePath, joining)
	bob.gets(200, statePath, "")
	bob.gets(200, movePath, joining)
}

// dawdle opens a connection, and sends the start of a request.
func (r *room) dawdle(start string) net.Conn {
	conn, err := new(net.Dialer).DialContext(r.Context(), "tcp", strings.TrimPrefix(r.base, "http://"))
	check(r, err)
	r.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, start)
	check(r, err, conn.SetDeadline(time.Now().Add(time.Minute)))
	return conn
}

func closes(t *testing.T, conn net.Conn) {
	t.Helper()
	_, err := io.Copy(io.Discard, conn)
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		t.Fatal("the connection stays open")
	}
}

func TestTooManyConnectionsPushOutNoPlayer(t *testing.T) {
	r := newRoom(t, nil)
	poll, oldest := r.joined().held(r.game), r.dawdle("GET / HT")
	for range connsPerAddress {
		r.dawdle("GET / HT")
	}
	closes(t, oldest)
	r.joined()
	r.game.change(func() { r.game.state.Headline = "News" })
	r.says("News", (<-poll).text)
}

func TestSlowAndIdleConnectionsAreClosed(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.slow = 50 * time.Millisecond })
	closes(t, r.dawdle("GET / HT"))
	const post = "POST %s HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\nContent-Length: 20\r\n\r\n{"
	closes(t, r.dawdle(fmt.Sprintf(post, movePath, r.base[len("http://"):], r.base)))
	r = newRoom(t, func(l *limits) { l.idle = 50 * time.Millisecond })
	closes(t, r.dawdle(fmt.Sprintf("GET / HTTP/1.1\r\nHost: %s\r\n\r\n", r.base[len("http://"):])))
}

// A line is a connection from anywhere, that only closes.
type line struct {
	net.Conn
	from   netip.Addr
	closed bool
}

func (l *line) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(netip.AddrPortFrom(l.from, 1)) }
func (l *line) Close() error         { l.closed = true; return nil }

func TestManyAddressesPushOutOnlyTheGreediest(t *testing.T) {
	c := newCrowd()
	pupil := &line{from: netip.MustParseAddr("192.168.1.7")}
	c.track(pupil, http.StateNew)
	for i := range 4 * connsOfStrangers {
		c.track(&line{from: netip.AddrFrom4([4]byte{10, 0, 0, byte(i % 20)})}, http.StateNew)
	}
	for i := range 2 * maxClients {
		c.allowance(stranger(&line{from: netip.AddrFrom4([4]byte{10, 1, byte(i >> 8), byte(i)})}))
	}
	if pupil.closed || len(c.owners) != connsOfStrangers || len(c.allowances) > maxClients+1 {
		t.Errorf("%d connections and %d allowances; the pupil's is closed: %v", len(c.owners), len(c.allowances), pupil.closed)
	}
	if stranger(&line{from: netip.MustParseAddr("fd00::1")}) != stranger(&line{from: netip.MustParseAddr("fd00::2")}) {
		t.Error("each IPv6 address has tries of its own")
	}
}
