package serving

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/net/lan"
	"bullpen/net/mesh"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	check    = storetest.Check
	anywhere netip.AddrPort
)

// A poster is a game that only shows its headline.
type poster string

func (poster) Knows(web.Browser) bool           { return false }
func (poster) Remembers(web.Browser) bool       { return false }
func (poster) Attend(web.Browser) func()        { return func() {} }
func (poster) Play(web.Visitor, web.Move) error { return nil }

func (p poster) Show(web.Visitor) (web.State, <-chan struct{}) {
	return web.State{Kind: web.KindRace, Rules: board.Classic, Headline: string(p)}, nil
}

// A machine runs the service on one profile, again and again.
type machine struct {
	*Service
	t       *testing.T
	profile *store.Profile
	timer   *clocktest.Clock
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, profile: storetest.Profile(t), timer: clocktest.New()}
	m.Service = New(hubtest.New(t, m.profile, m.timer), m.profile)
	return m
}

func (m *machine) restartAfter(span time.Duration) {
	m.hub.Close()
	m.timer.Pass(span)
	m.Service = New(hubtest.New(m.t, m.profile, m.timer), m.profile)
}

func (m *machine) phone() *webtest.Phone {
	p := webtest.NewPhone(&http.Transport{DisableKeepAlives: true})
	check(m.t, p.Load(m.t.Context(), m.Port().URL()))
	return p
}

func (m *machine) shows(p *webtest.Phone, headline string) {
	m.t.Helper()
	if s, err := p.Poll(m.t.Context(), ""); err != nil || s.Headline != headline {
		m.t.Fatalf("got %+v, %v", s, err)
	}
}

func TestThePortStaysTheSameThroughNewGamesAndARestart(t *testing.T) {
	m := newMachine(t)
	if m.Port() != nil || m.Pass() != "" || m.Left(web.KindRace) {
		t.Fatal("it is open from the start")
	}
	check(t, m.Serve(web.KindRace, poster("first"), anywhere))
	url, pass, p := m.Port().URL(), m.Pass(), m.phone()
	check(t, m.Serve(web.KindRace, poster("second"), anywhere))
	m.shows(p, "second")
	check(t, m.Serve(web.KindDuel, poster("duels"), anywhere))

	m.restartAfter(events.AbandonedAfter)
	if m.Port() != nil {
		t.Fatal("it opens unasked")
	}
	check(t, m.Serve(web.KindRace, poster("again"), anywhere))
	m.shows(p, "again")
	if m.Port().URL() != url || m.Pass() != pass || !m.Left(web.KindDuel) || m.Serves(web.KindDuel) {
		t.Errorf("%s is now %+v", url, m.record)
	}
}

func TestAPortThatIsShutOrLeftForLongIsForgotten(t *testing.T) {
	for name, end := range map[string]func(*machine){
		"shut": func(m *machine) { check(t, m.Shut()) },
		"old":  func(m *machine) { m.restartAfter(events.AbandonedAfter + time.Second) },
	} {
		m := newMachine(t)
		check(t, m.Serve(web.KindDuel, poster("duels"), anywhere))
		at, pass, p := m.Port().Addr, m.Pass(), m.phone()
		end(m)
		if m.Port() != nil || m.Pass() != "" || m.Left(web.KindDuel) {
			t.Errorf("%s: it is still there", name)
		}
		check(t, m.Serve(web.KindRace, poster("race"), at))
		_, err := p.Poll(t.Context(), "")
		if failure, _ := errors.AsType[webtest.Failure](err); failure.Status != http.StatusGone || m.Pass() == pass || m.Serves(web.KindDuel) {
			t.Errorf("%s: the old page gets %v", name, err)
		}
	}
}

func TestAnOpenPortKeepsItsRecordRecent(t *testing.T) {
	m := newMachine(t)
	check(t, m.Serve(web.KindDuel, poster("duels"), anywhere))
	m.timer.Pass(2 * events.AbandonedAfter)
	for began := time.Now(); !m.Left(web.KindDuel); m.timer.Pass(lookEvery) {
		if time.Since(began) > time.Minute {
			t.Fatal("it is never touched")
		}
	}
}

func TestAPortThatIsTakenOpensNothing(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	m := newMachine(t)
	err = m.Serve(web.KindRace, poster(""), netip.MustParseAddrPort(taken.Addr().String()))
	if !errors.As(err, new(*mesh.ListenError)) || m.Port() != nil || m.Left(web.KindRace) {
		t.Errorf("got %v and %v", err, m.Port())
	}
	check(t, taken.Close())
}

func TestThePickedAddressIsShownWhileIHaveIt(t *testing.T) {
	at := netip.MustParseAddrPort
	network := lan.Status{Addrs: []netip.AddrPort{at("192.168.1.7:1"), at("10.8.0.2:1"), at("[fe80::1]:1"), at("127.0.0.1:1")}}
	m := newMachine(t)
	check(t, m.Serve(web.KindRace, poster(""), anywhere), m.ShowAddress(netip.MustParseAddr("10.8.0.2")))
	record, err := m.profile.WebPort()
	check(t, err)
	record.Host, record.Port, record.Code = netip.Addr{}, 24280, "k7mq"
	if p := portOn(network, record); p.URL() != "http://10.8.0.2:24280/k7mq" || !slices.Equal(p.Addrs, []netip.AddrPort{at("192.168.1.7:24280"), at("10.8.0.2:24280")}) {
		t.Errorf("got %+v", p)
	}
	for count, want := range []string{"127.0.0.1:24280/k7mq", "192.168.1.7:24280/k7mq"} {
		if got := portOn(lan.Status{Addrs: network.Addrs[:count]}, record).Address(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
