package web

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// A room is the real core behind a site, with no disk and a clock that stands still.
type room struct {
	testing.TB
	base  string
	mu    sync.Mutex
	core  *race.Race
	stale chan struct{}
	// left is told of each stream that no longer attends its seat.
	left chan struct{}
}

const code, secret = "k7mq", "4271"

// newRoom has allowances that never come back, so that no test depends on its own speed.
func newRoom(tb testing.TB, change func(*limits)) *room {
	core, err := race.Replay(race.Opening{ID: duel.Hash{1}, Terms: race.Terms{Rules: board.Classic, Rounds: 1, Clock: 60}, Draws: []race.Draw{{Secret: secret, Salt: duel.Hash{2}}}}, nil)
	check(tb, err)
	site, err := Listen(netip.MustParseAddrPort("127.0.0.1:0"), 0)
	check(tb, err)
	l := &site.crowd.limits
	l.seat.every, l.address.every, l.joins.every, l.wrongCodes.every = time.Hour, time.Hour, time.Hour, time.Hour
	l.slow, l.stream = time.Hour, time.Hour
	if change != nil {
		change(l)
	}
	r := &room{TB: tb, base: fmt.Sprint("http://127.0.0.1:", site.Port()), core: core, stale: make(chan struct{}), left: make(chan struct{}, 16)}
	site.Serve(code, r)
	tb.Cleanup(site.Close)
	return r
}

func (r *room) step(e race.Event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.core.Step(0, e)
	close(r.stale)
	r.stale = make(chan struct{})
	return err
}

func (r *room) overview() race.Overview {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.core.Overview()
}

func (r *room) Notice() race.Notice    { return r.overview().Notice }
func (r *room) Dismiss(race.Key)       {}
func (r *room) Attend(race.Key) func() { return func() { r.left <- struct{}{} } }

func (r *room) Sight(key race.Key) (race.Sight, <-chan struct{}, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sight, err := r.core.Sight(key)
	return sight, r.stale, err
}

func (r *room) Join(key race.Key, name, alias lobby.Name) error {
	return r.step(race.Event{Kind: race.Joins, Key: key, Name: name, Alias: alias})
}

func (r *room) Guess(key race.Key, g race.Guess) error {
	return r.step(race.Event{Kind: race.Guesses, Key: key, Guess: g})
}

// A phone has cookies of its own.
type phone struct {
	*room
	client http.Client
}

func (r *room) phone() *phone {
	jar, _ := cookiejar.New(nil)
	p := &phone{r, http.Client{Jar: jar, Transport: &http.Transport{}}}
	r.Cleanup(p.client.CloseIdleConnections)
	return p
}

// open posts if there is a body, as the page does. The headers are pairs, and go over the usual ones.
func (p *phone) open(path, body string, headers ...string) *http.Response {
	p.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	q, err := http.NewRequestWithContext(p.Context(), method, p.base+path, strings.NewReader(body))
	check(p, err)
	if body != "" {
		q.Header.Set("Origin", p.base)
	}
	for i := 0; i < len(headers); i += 2 {
		q.Header.Set(headers[i], headers[i+1])
	}
	q.Host = q.Header.Get("Host")
	response, err := p.client.Do(q)
	check(p, err)
	return response
}

func (p *phone) gets(status int, path, body string, headers ...string) string {
	p.Helper()
	response := p.open(path, body, headers...)
	text, err := io.ReadAll(response.Body)
	check(p, err, response.Body.Close())
	if response.StatusCode != status {
		p.Fatalf("%s %s %v: got %d, want %d: %s", path, body, headers, response.StatusCode, status, text)
	}
	return string(text)
}

func (p *phone) says(words, text string) {
	p.Helper()
	if !strings.Contains(text, words) {
		p.Fatalf("no %q in %s", words, text)
	}
}

func (r *room) seated(name string) *phone {
	r.Helper()
	p := r.phone()
	p.gets(200, "/"+code, "")
	body, _ := json.Marshal(joining{name})
	p.gets(200, "/"+code+"/join", string(body))
	return p
}

func guess(row int, code board.Code) string {
	return fmt.Sprintf(`{"round":1,"row":%d,"code":%q}`, row, code)
}

const joinPath, guessPath, statePath = "/" + code + "/join", "/" + code + "/guess", "/" + code + "/state"

// stream returns a function that waits for a state with some words in it.
func (p *phone) stream() (await func(words string) string) {
	response := p.open("/"+code+"/events", "")
	p.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(words string) (all string) {
		p.Helper()
		for lines.Scan() {
			all += lines.Text()
			if strings.Contains(lines.Text(), words) {
				return all
			}
		}
		p.Fatalf("the stream ends with no %q in %s", words, all)
		return ""
	}
}

func TestARoundShowsAPlayerTheirOwnRowsAndTheSecretOnlyAtItsEnd(t *testing.T) {
	r := newRoom(t, nil)
	ann, bob := r.seated("Ann"), r.seated("<b>Bob</b>")
	ann.gets(200, joinPath, `{"name":"Again"}`)
	await := ann.stream()
	seen := await("You are in!")
	check(t, r.step(race.Event{Kind: race.Start}))
	bob.gets(200, guessPath, guess(1, "5689"))
	bob.says("Cracked in 2 guesses", bob.gets(200, guessPath, guess(2, secret)))
	for range 2 {
		ann.says(`"rows":[{"guess":"1234","bulls":1,"cows":2}]`, ann.gets(200, guessPath, guess(1, "1234")))
	}
	seen += await(`"guess":"1234"`) + ann.gets(200, statePath, "") + ann.gets(200, "/"+code, "") + r.phone().gets(200, statePath, "")
	if o := r.overview(); strings.Contains(seen, secret) || strings.Contains(seen, "5689") || len(o.Runners) != 2 || o.Runners[0].Guesses != 1 {
		t.Fatalf("%+v, and Ann has seen %s", o, seen)
	}
	ann.says("too late", ann.gets(409, guessPath, guess(1, "5678")))
	check(t, r.step(race.Event{Kind: race.End}))
	ann.says(`"secret":"4271","standings":[{"name":"\u003cb\u003eBob\u003c/b\u003e","place":1,"points":2}`, await(`"stage":"ended"`))
}

func TestNothingIsDoneWithoutASeatAndNothingOrganises(t *testing.T) {
	r := newRoom(t, nil)
	ann, stranger := r.seated("Ann"), r.phone()
	check(t, r.step(race.Event{Kind: race.Start}))
	stranger.says("cookies", stranger.gets(403, joinPath, `{"name":"Eve"}`))
	for _, token := range []string{"", strings.Repeat("A", tokenLength), string(r.overview().Runners[0].Key)} {
		stranger.gets(403, guessPath, guess(1, "1234"), "Cookie", cookieName+"="+token)
		stranger.gets(403, "/"+code+"/events", "", "Cookie", cookieName+"="+token)
	}
	for _, kind := range []race.Kind{race.End, race.Pause, race.AddTime} {
		ann.gets(404, "/"+code+"/"+string(kind), "{}")
		ann.gets(200, joinPath, `{"kind":"`+string(kind)+`"}`)
	}
	for _, path := range []string{"/race.html", "/page/play.js", "/..%2fsite.go", "/" + code + "/guess"} {
		ann.gets(404, path, "")
	}
	if o := r.overview(); o.Phase != race.Running || o.Left != 60_000 || len(o.Runners) != 1 || o.Runners[0].Guesses > 0 {
		t.Errorf("the race is now %+v", o)
	}
}

func TestTheDoorAndTheOrganisersWordReachThePage(t *testing.T) {
	r := newRoom(t, nil)
	ann, bob := r.seated("Ann"), r.phone()
	bob.gets(200, "/"+code, "")
	bob.says("visible character", bob.gets(409, joinPath, `{"name":" \u202e"}`))
	check(t, r.step(race.Event{Kind: race.Lock, On: true}), r.step(race.Event{Kind: race.MadeUp, On: true}))
	bob.says("locked the door", bob.gets(409, joinPath, `{"name":"Bob"}`))
	check(t, r.step(race.Event{Kind: race.Lock}))
	var offered, given state
	check(t, json.Unmarshal([]byte(bob.gets(200, statePath, "")), &offered), json.Unmarshal([]byte(bob.gets(200, joinPath, `{"name":"Rude"}`)), &given))
	if !offered.Fixed || !strings.HasPrefix(string(given.Name), string(offered.Name)) {
		t.Errorf("it is offered %+v, and gets %+v", offered, given)
	}
	await := ann.stream()
	check(t, r.step(race.Event{Kind: race.Remove, Key: r.overview().Runners[0].Key}))
	await("removed you")
	ann.says("removed you", ann.gets(409, joinPath, `{"name":"Ann"}`))
}

func TestThePageIsSmallWholeAndInTheBrowsersLanguage(t *testing.T) {
	p := newRoom(t, nil).phone()
	for accepted, words := range map[string]string{"": `lang="en"`, "de, es-MX;q=0.8, ru;q=0.5": "Probar", "en;q=0.1, ru-RU": "Проверить", "uk": ">Guess<", ";;": ">Guess<"} {
		page := p.gets(200, "/"+code, "", "Accept-Language", accepted)
		p.says(words, page)
		p.says("</html>", page)
		size := len(page)
		for _, link := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
			size += len(p.gets(200, link[1], ""))
		}
		if size >= 100_000 || regexp.MustCompile(`>[a-z]+\.[a-z_]+<`).MatchString(page) {
			t.Errorf("%d bytes: %s", size, page)
		}
	}
	response := p.open("/"+code, "")
	check(t, response.Body.Close())
	if policy := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestAnotherSiteOrNameIsRefused(t *testing.T) {
	r := newRoom(t, nil)
	ann, port := r.seated("Ann"), r.base[strings.LastIndex(r.base, ":"):]
	for _, host := range []string{"evil.example" + port, "127.0.0.1", "127.0.0.2" + port, "localhost.evil.example" + port} {
		ann.gets(403, "/"+code, "", "Host", host)
	}
	for _, origin := range []string{"", "null", "http://evil.example", "http://127.0.0.1", "https://127.0.0.1" + port} {
		ann.gets(403, joinPath, "{}", "Origin", origin)
	}
	ann.gets(403, joinPath, "{}", "Sec-Fetch-Site", "cross-site")
	ann.gets(403, statePath, "", "Origin", "http://evil.example")
	ann.gets(200, "/"+code, "", "Host", "localhost"+port)
}

func TestWrongCodesAreLimitedAndASeatGoesOn(t *testing.T) {
	r := newRoom(t, nil)
	ann, p := r.seated("Ann"), r.phone()
	p.says("four characters", p.gets(200, "/", ""))
	for _, typed := range []string{"/K7MQ", "/k7mq/", "/?code=+k7Mq+"} {
		p.says(`id="keypad"`, p.gets(200, typed, ""))
	}
	for i := range standardLimits.wrongCodes.burst {
		p.gets(404, "/favicon.ico", "")
		p.says("not this race", p.gets(404, []string{"/bbbb", "/?code=bbbb", "/bbbb/state"}[i%3], ""))
	}
	p.says("Too many wrong codes", p.gets(429, "/"+code, ""))
	p.gets(429, joinPath, `{"name":"Eve"}`)
	ann.gets(200, "/"+code, "")
}

func TestPastALimitThatClientIsRefusedAndTheRaceGoesOn(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.joins.burst = 3 })
	ann, bob := r.seated("Ann"), r.seated("Bob")
	check(t, r.step(race.Event{Kind: race.Start}))
	ann.gets(413, joinPath, `{"name":"`+strings.Repeat("x", maxBody)+`"}`)
	ann.gets(431, statePath, "", "Padding", strings.Repeat("x", 3*maxHeader))
	for _, body := range []string{"{", `{"row":"1"}`, guess(1, "1123"), guess(1, "12345"), guess(1, "١٢٣٤")} {
		ann.gets(400, guessPath, body)
	}
	for range standardLimits.seat.burst - 6 {
		ann.gets(200, statePath, "")
	}
	ann.gets(429, statePath, "")
	r.seated("Cid")
	late := r.phone()
	late.gets(200, "/"+code, "")
	late.gets(429, joinPath, `{"name":"Dan"}`)
	for i := 0; len(r.overview().Runners) < race.MaxPlayers; i++ {
		check(t, r.Join(race.Key(fmt.Sprint(i)), "Ox", "Ox"))
	}
	bob.gets(200, guessPath, guess(1, "1234"))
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

func TestSlowConnectionsAreClosedAndPushOutNoSeat(t *testing.T) {
	r := newRoom(t, nil)
	await := r.seated("Ann").stream()
	var slow []net.Conn
	for range 2 * connsPerAddress {
		slow = append(slow, r.dawdle("GET / HT"))
	}
	for _, conn := range slow[:connsPerAddress] {
		closes(t, conn)
	}
	r.seated("Bob")
	check(t, r.step(race.Event{Kind: race.Start}))
	await(`"stage":"playing"`)

	r = newRoom(t, func(l *limits) { l.slow = 50 * time.Millisecond })
	closes(t, r.dawdle("GET / HT"))
	closes(t, r.dawdle(fmt.Sprintf("POST %s HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\nContent-Length: 20\r\n\r\n{", joinPath, r.base[len("http://"):], r.base)))
}

func TestAStreamThatThePageDoesNotRenewEnds(t *testing.T) {
	ann := newRoom(t, func(l *limits) { l.stream = time.Millisecond }).seated("Ann")
	ann.says("You are in!", ann.gets(200, "/"+code+"/events", ""))
}

func TestASeatIsAttendedWhileItsPageRenewsTheStream(t *testing.T) {
	const renewal = time.Second
	r := newRoom(t, func(l *limits) { l.slow = renewal })
	response := r.seated("Ann").open("/"+code+"/events", "")
	closed := time.Now()
	check(t, response.Body.Close())
	<-r.left
	if waited := time.Since(closed); waited < renewal {
		t.Errorf("the seat is left after %v", waited)
	}
}

func TestAStreamOutlivesTheTimeOfARequest(t *testing.T) {
	r := newRoom(t, func(l *limits) { l.slow = 250 * time.Millisecond })
	await := r.seated("Ann").stream()
	await("You are in!")
	for range 3 { // longer than a request may take to arrive and be read
		closes(t, r.dawdle("GET / HT"))
	}
	check(t, r.step(race.Event{Kind: race.Start}))
	await(`"stage":"playing"`)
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
