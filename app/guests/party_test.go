package guests

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"go.uber.org/goleak"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	check   = storetest.Check
	english = text.In(text.English)
)

// An opening stands for the web port.
type opening web.Pass

func (opening) Serve(web.Kind, web.Game, netip.AddrPort) error { return nil }
func (o opening) Pass() web.Pass                               { return web.Pass(o) }

// A desk is a player at a computer.
type desk struct {
	testing.TB
	hub   *hub.Hub
	duels *duels.Service
}

func newDesk(tb testing.TB, profile *store.Profile, c clock.Clock, name lobby.Name) desk {
	h := hubtest.New(tb, profile, c)
	h.Register(hub.Service{Feature: lobby.Challenges})
	check(tb, h.Rename(name))
	return desk{TB: tb, hub: h, duels: duels.New(h, duels.Config{Store: profile})}
}

func (d desk) start() { check(d, d.hub.Introduce(lobby.Traits{}), d.duels.Resume()) }

func (d desk) await(done func(duels.Snapshot) bool) duels.Snapshot {
	d.Helper()
	return hubtest.Await(d, d.hub, d.duels.Snapshot, done)
}

func (d desk) table(done func(*duels.Table) bool) *duels.Table {
	d.Helper()
	return d.await(func(s duels.Snapshot) bool { return s.Table != nil && done(s.Table) }).Table
}

// A party is a host, Dana, with phones let in.
type party struct {
	desk
	*Service
	profile *store.Profile
	ended   chan Ending
}

func newParty(tb testing.TB, profile *store.Profile, c clock.Clock, pass opening) *party {
	p := &party{desk: newDesk(tb, profile, c, "Dana"), profile: profile, ended: make(chan Ending, 16)}
	p.Service = New(p.hub, Config{Port: pass, Profile: profile, Hurry: true})
	p.Subscribe(func(e Ending) { p.ended <- e })
	p.desk.start()
	check(tb, p.Open(match.Standard, netip.AddrPort{}))
	return p
}

// restart leaves what a kill would on the disk, and starts again from there.
func (p *party) restart(pass opening) *party {
	p.hub.Close()
	return newParty(p.TB, p.profile, p.hub.Clock, pass)
}

// A phone is a browser as the site presents it.
type phone struct {
	*party
	visitor web.Visitor
	name    string
	lock    func()
}

// phone returns the browser of a name, which is awake and has not joined.
func (p *party) phone(name string) *phone {
	digest := sha256.Sum256([]byte(name))
	v := web.Visitor{Browser: web.Browser(hex.EncodeToString(digest[:])), T: english, Alias: "Calm Ox"}
	v.Local = netip.MustParseAddr("127.0.0.1")
	f := &phone{party: p, visitor: v, name: name}
	f.unlock()
	return f
}

func (p *party) guest(name string) *phone {
	f := p.phone(name)
	check(p, f.Play(f.visitor, web.Move{Act: web.Join, Name: name}))
	return f
}

func (f *phone) unlock() { f.lock = f.Attend(f.visitor.Browser) }

func (f *phone) id() peer.ID { return f.at(f.visitor.Browser).id }

func (f *phone) state() web.State {
	s, _ := f.Show(f.visitor)
	return s
}

func words(s web.State) string {
	all, _ := json.Marshal(s) //nolint:gosec // the secret is the test's own
	return string(all)
}

// until waits as a page does, so a change that wakes nobody fails the test.
func (f *phone) until(done func(web.State) bool) web.State {
	f.Helper()
	for patience := time.After(time.Minute); ; {
		s, stale := f.Show(f.visitor)
		if done(s) {
			return s
		}
		select {
		case <-stale:
		case <-patience:
			f.Fatalf("%s still has %s", f.name, words(s))
		}
	}
}

func (f *phone) view(v web.View) web.State {
	f.Helper()
	return f.until(func(s web.State) bool { return s.View == v })
}

func (f *phone) sees(phrase string) web.State {
	f.Helper()
	return f.until(func(s web.State) bool { return strings.Contains(words(s), phrase) })
}

// button waits for one, in the row of a name or with "" under the headline.
func (f *phone) button(act web.Act, name lobby.Name) (m web.Move) {
	f.Helper()
	f.until(func(s web.State) bool {
		for _, c := range slices.Concat(s.Requests, s.Choices, []web.Choice{{Buttons: s.Buttons}}) {
			for _, b := range c.Buttons {
				if b.Act == act && c.Person.Name == name {
					m = web.Move{Act: act, Target: b.Target}
					return true
				}
			}
		}
		return false
	})
	return m
}

func (f *phone) press(act web.Act, name lobby.Name) {
	f.Helper()
	check(f, f.Play(f.visitor, f.button(act, name)))
}

func (f *phone) refused(m web.Move, phrase string) {
	f.Helper()
	err := f.Play(f.visitor, m)
	if refusal, ok := errors.AsType[web.Refusal](err); !ok || !strings.Contains(string(refusal), phrase) {
		f.Fatalf("%+v got %v, want a refusal with %q", m, err, phrase)
	}
}

func (f *phone) pick(secret board.Code) {
	f.Helper()
	s := f.until(func(s web.State) bool { return s.View == web.ViewPicking && s.MaySend })
	check(f, f.Play(f.visitor, web.Move{Act: web.Ready, Board: s.Board, Code: secret}))
}

// guess waits for the turn, and returns the move that it has made.
func (f *phone) guess(code board.Code) web.Move {
	f.Helper()
	s := f.until(func(s web.State) bool { return s.View == web.ViewPlaying && s.MaySend })
	m := web.Move{Act: web.Guess, Board: s.Board, Row: len(s.Mine.Rows) + 1, Code: code}
	check(f, f.Play(f.visitor, m))
	return m
}

const hostsSecret, phonesSecret board.Code = "4271", "9053"

// duelHost has the phone challenge the host, and plays up to the phone's turn.
func (f *phone) duelHost() {
	f.Helper()
	f.press(actChallenge, "Dana")
	check(f, f.hub.Admit(f.await(func(s duels.Snapshot) bool { return len(s.Requests) > 0 }).Requests[0]))
	f.begin(f.desk)
}

// begin picks both secrets, and plays up to the phone's turn.
func (f *phone) begin(opponent desk) {
	f.Helper()
	opponent.table((*duels.Table).MustPick)
	check(f, opponent.duels.Ready(hostsSecret))
	f.pick(phonesSecret)
	if opponent.table(func(t *duels.Table) bool { return !t.Match.Picking() }).MyTurn() {
		check(f, opponent.duels.Guess("1234"))
	}
	f.until(func(s web.State) bool { return s.View == web.ViewPlaying && s.MaySend })
}

// duelPhone starts a duel of two phones, and returns them with the starter first.
func (f *phone) duelPhone(other *phone) (first, second *phone) {
	f.Helper()
	f.press(actChallenge, lobby.Name(other.name))
	other.press(actAccept, lobby.Name(f.name))
	f.pick(phonesSecret)
	other.pick(phonesSecret)
	if f.view(web.ViewPlaying).MaySend {
		return f, other
	}
	return other, f
}
