package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/board"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// A toy is a game that shows everyone one state, takes any move, and does nothing else by itself.
type toy struct {
	mu       sync.Mutex
	state    State
	stale    chan struct{}
	joined   map[Browser]bool
	moves    []Move
	mover    Visitor // of the last move
	answer   error
	forgets  bool
	arrivals chan struct{} // is told of each poll
	attended int
}

func newToy(kind Kind, urgency Urgency) *toy {
	state := State{Priority: Priority{Urgency: urgency}, Kind: kind, View: ViewNews, Rules: board.Classic, Board: BoardID(kind)}
	return &toy{state: state, stale: make(chan struct{}), joined: map[Browser]bool{}, arrivals: make(chan struct{}, 1000)}
}

// change changes the toy under its lock, and wakes the polls.
func (g *toy) change(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	close(g.stale)
	g.stale = make(chan struct{})
}

func (g *toy) counts() (moves, attended int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.moves), g.attended
}

func (g *toy) Knows(b Browser) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.joined[b]
}

func (g *toy) Remembers(b Browser) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.joined[b] && !g.forgets
}

func (g *toy) Show(Visitor) (State, <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	state := g.state
	state.Clocks = slices.Clone(state.Clocks)
	return state, g.stale
}

func (g *toy) Attend(Browser) func() {
	g.change(func() { g.attended++ })
	g.arrivals <- struct{}{}
	return func() { g.change(func() { g.attended-- }) }
}

func (g *toy) Play(v Visitor, m Move) (err error) {
	g.change(func() {
		g.mover = v
		g.moves, err = append(g.moves, m), g.answer
		g.joined[v.Browser] = g.joined[v.Browser] || m.Act == Join
	})
	return err
}

// A room is a site that serves a toy as its race.
type room struct {
	testing.TB
	site *Site
	game *toy
	base string
}

const (
	roomCode, roomPass  = "k7mq", "PASS"
	pagePath            = "/" + roomCode
	statePath, movePath = "/api/PASS/state", "/api/PASS/move"
	joining             = `{"act":"join"}`
	inPage, inForm      = `data-pass="PASS"`, `name="code"`
)

// newRoom has allowances that never come back and waits that never end, so that no test depends on its own speed.
func newRoom(tb testing.TB, change func(*limits)) *room {
	site, err := Listen(netip.MustParseAddrPort("127.0.0.1:0"), 0)
	check(tb, err)
	l := &site.crowd.limits
	for _, p := range []*pace{&l.player.reads, &l.player.moves, &l.address.reads, &l.address.moves, &l.wrongCodes, &l.spareCodes} {
		p.every = time.Hour
	}
	l.slow, l.idle, l.hold, l.attend = time.Hour, time.Hour, time.Hour, time.Hour
	if change != nil {
		change(l)
	}
	site.crowd.spareCodes = l.spareCodes.limiter()
	r := &room{TB: tb, site: site, game: newToy(KindRace, Current), base: fmt.Sprint("http://127.0.0.1:", site.Port())}
	site.Put(KindRace, r.game)
	site.Serve(roomCode, roomPass)
	tb.Cleanup(site.Close)
	return r
}

// A phone has cookies of its own.
type phone struct {
	*room
	client http.Client
}

func (r *room) phone() *phone {
	jar, _ := cookiejar.New(nil)
	p := &phone{room: r, client: http.Client{Jar: jar, Transport: &http.Transport{}, Timeout: time.Minute}}
	r.Cleanup(p.client.CloseIdleConnections)
	return p
}

func (r *room) joined() *phone {
	r.Helper()
	p := r.phone()
	p.gets(200, pagePath, "")
	p.gets(200, movePath, joining)
	return p
}

type answer struct {
	status int
	header http.Header
	text   string
	err    error
}

// ask posts if there is a body, as the page does. The headers are pairs, and go over the usual ones.
func (p *phone) ask(path, body string, headers ...string) answer {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	q, err := http.NewRequestWithContext(p.Context(), method, p.base+path, strings.NewReader(body))
	if err != nil {
		return answer{err: err}
	}
	if body != "" {
		q.Header.Set("Origin", p.base)
	}
	for i := 0; i < len(headers); i += 2 {
		q.Header.Set(headers[i], headers[i+1])
	}
	q.Host = q.Header.Get("Host")
	response, err := p.client.Do(q)
	if err != nil {
		return answer{err: err}
	}
	text, err := io.ReadAll(response.Body)
	return answer{status: response.StatusCode, header: response.Header, text: string(text), err: errors.Join(err, response.Body.Close())}
}

func (p *phone) gets(status int, path, body string, headers ...string) string {
	p.Helper()
	a := p.ask(path, body, headers...)
	if a.err != nil || a.status != status {
		p.Fatalf("%s %s %v: got %d and %v, want %d: %.200s", path, body, headers, a.status, a.err, status, a.text)
	}
	return a.text
}

func (r *room) says(words, text string) {
	r.Helper()
	if !strings.Contains(text, words) {
		r.Fatalf("no %q in %s", words, text)
	}
}

func (p *phone) state() (s State) {
	p.Helper()
	check(p, json.Unmarshal([]byte(p.gets(200, statePath, "")), &s))
	return s
}

// held returns the answer to come of a poll that is waiting on a toy.
func (p *phone) held(g *toy) <-chan answer {
	p.Helper()
	version, later := p.state().Version, make(chan answer, 1)
	<-g.arrivals
	go func() { later <- p.ask(statePath+"?after="+version, "") }()
	<-g.arrivals
	return later
}
