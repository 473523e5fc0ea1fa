//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// dialFrom connects from one of the host's addresses.
func (h *host) dialFrom(ctx context.Context, from net.IP, to string) (conn net.Conn, err error) {
	var dialling sync.WaitGroup
	dialling.Go(func() {
		runtime.LockOSThread() // the thread ends with the goroutine, and so never serves another from that namespace
		var namespace *os.File
		if namespace, err = os.Open("/run/netns/" + h.name); err != nil {
			return
		}
		defer namespace.Close() //nolint:errcheck // it was only read
		if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
			conn, err = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: from}}).DialContext(ctx, "tcp", to)
		}
	})
	dialling.Wait()
	return conn, err
}

// A pupil makes the page's requests.
type pupil struct {
	*webtest.Phone
	round chan web.BoardID // is given the first that follow sees
}

// newPupil has six connections at the most, as a browser does.
func (h *host) newPupil(from net.IP) *pupil {
	dial := func(ctx context.Context, _, to string) (net.Conn, error) { return h.dialFrom(ctx, from, to) }
	transport := &http.Transport{DialContext: dial, MaxConnsPerHost: 6, MaxIdleConnsPerHost: 6}
	return &pupil{Phone: webtest.NewPhone(transport), round: make(chan web.BoardID, 1)}
}

// follow polls as the page does, for as long as the organiser answers.
func (p *pupil) follow(ctx context.Context) {
	s, err := p.Await(ctx, func(s web.State) bool { return s.MaySend })
	p.round <- s.Board
	for err == nil {
		s, err = p.Poll(ctx, s.Version)
	}
}

// class seats some pupils, each polling from an address of its own.
func (h *host) class(url string, size int) (class []*pupil) {
	var addresses []string
	for i := range size {
		addresses = append(addresses, fmt.Sprintf("addr replace 10.77.0.%d/24 dev eth0", 20+i))
	}
	h.ip(addresses...)
	ctx := h.tb.Context()
	for i := range size {
		p := h.newPupil(net.IPv4(10, 77, 0, byte(20+i)))
		check(h.tb, p.Load(ctx, url))
		_, err := p.Move(ctx, web.Move{Act: web.Join, Name: fmt.Sprint("Pupil ", i)})
		check(h.tb, err)
		go p.follow(ctx)
		class = append(class, p)
	}
	return class
}

var fileInPage = regexp.MustCompile(`"(/page/[^"]+)"`)

// arrive opens the page as a browser with an empty cache does, and joins.
func (p *pupil) arrive(ctx context.Context, url, name string) error {
	page, err := p.Ask(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	files := fileInPage.FindAllSubmatch(page, -1)
	failures := make([]error, max(15, len(files))) // a module may name others
	var fetching sync.WaitGroup
	for i := range failures {
		file := url[:strings.LastIndex(url, "/")] + string(files[i%len(files)][1])
		fetching.Go(func() { _, failures[i] = p.Ask(ctx, http.MethodGet, file, nil) })
	}
	fetching.Wait()
	if err := errors.Join(append(failures, p.Load(ctx, url))...); err != nil {
		return err
	}
	if _, err := p.Poll(ctx, ""); err != nil {
		return err
	}
	_, err = p.Move(ctx, web.Move{Act: web.Join, Name: name})
	return err
}

// seatAtOnce has a full class arrive from one address, and returns how long that took. Each has an old
// page open, and every other one mistypes the code first. Nobody tries anything twice.
func seatAtOnce(tb testing.TB) time.Duration {
	hosts := newLAN(tb, 2)
	url := hosts[0].start("race", "--json", "--players", fmt.Sprint(race.MaxPlayers)).webAddress()
	site, ctx, began := url[:strings.LastIndex(url, "/")], tb.Context(), time.Now()
	class := make([]*pupil, race.MaxPlayers)
	var arriving sync.WaitGroup
	for i := range class {
		p := hosts[1].newPupil(nil)
		class[i] = p
		mistyped := web.NewCode(rand.New(rand.NewPCG(2, uint64(i/2))))
		arriving.Go(func() {
			for _, path := range []string{"/zzzz/state", "/api/OLD/state", "/" + string(mistyped)} {
				_, err := p.Ask(ctx, http.MethodGet, site+path, nil)
				if failure, _ := errors.AsType[webtest.Failure](err); err != nil && failure.Status != 404 && failure.Status != 410 {
					tb.Errorf("%s: %v", path, err)
				}
			}
			if err := p.arrive(ctx, url, fmt.Sprint("Pupil ", i)); err != nil {
				tb.Error(err)
			}
		})
	}
	arriving.Wait()
	if tb.Failed() {
		tb.FailNow()
	}
	_, err := class[0].Await(ctx, func(s web.State) bool { return s.View == web.ViewCountdown || s.MaySend })
	check(tb, err)
	return time.Since(began)
}

func TestAClassBehindOneAddressIsSeatedAtOnce(t *testing.T) { t.Log(seatAtOnce(t)) }

func BenchmarkClassArrives(b *testing.B) { target(b, seatAtOnce(b).Seconds(), 10, "s-seated") }

// A lesson is what one round of guessing has cost the organiser.
type lesson struct{ p99, cpu, memory float64 }

// guessEachSecond has each pupil guess for 24 s, at its own point of the second, and never the secret.
func guessEachSecond(b *testing.B, organiser *process, class []*pupil, rules board.Rules, secrets map[lobby.Name][]board.Code) lesson {
	const rows = 24
	round := <-class[0].round
	times, start, before := make([]float64, rows*len(class)), time.Now(), organiser.cpuSeconds()
	var guessing sync.WaitGroup
	for i, p := range class {
		guessing.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			phase := time.Duration(random.Int64N(int64(time.Second)))
			for row := range rows {
				secret := secrets[lobby.Name(fmt.Sprint("Pupil ", i))][0]
				code := secret
				for code == secret {
					code = rules.Random(random)
				}
				due := start.Add(phase + time.Duration(row)*time.Second)
				time.Sleep(time.Until(due))
				if _, err := p.Move(b.Context(), web.Move{Act: web.Guess, Board: round, Row: row + 1, Code: code}); err != nil {
					b.Error(err)
				}
				times[i*rows+row] = time.Since(due).Seconds() * 1000
			}
		})
	}
	guessing.Wait()
	slices.Sort(times)
	return lesson{times[len(times)*99/100], 100 * (organiser.cpuSeconds() - before) / time.Since(start).Seconds(), organiser.status("VmRSS")}
}

// BenchmarkRace sets the organiser's window, with its projector and a full room, beside the same window before the race.
func BenchmarkRace(b *testing.B) {
	for name, rules := range map[string]board.Rules{"classic": board.Classic, "five-with-repeats": {Digits: 5, Repeats: true, Format: board.Totals}} {
		b.Run(name, func(b *testing.B) {
			hosts := newLAN(b, 2)
			hosts[0].newScreen(1920, 1080)
			w := hosts[0].open()
			w.click("rail.race")
			if rules.Repeats {
				w.click("digits.2", "repeats.1")
			}
			time.Sleep(5 * time.Second)
			idle := w.status("VmRSS")
			w.click("open")
			w.sees("0 players")
			url := "http://" + regexp.MustCompile(`10\.77\.0\.1:\d+/\w+`).FindString(w.words())
			w.project()
			class := hosts[1].class(url, 200)
			w.sees("200 players")
			secrets := w.secrets()
			w.press("space")
			w.sees("Cracked by 0")
			cost := guessEachSecond(b, w.process, class, rules, secrets)
			b.ReportMetric(idle, "MB-before")
			target(b, cost.p99, 100, "ms-p99")
			target(b, cost.memory-idle, 80, "MB-more")
			target(b, cost.cpu, 100.0/3, "%-cpu")
		})
	}
}

// BenchmarkRaceGrowth has no window, whose fixed cost would hide the players'.
func BenchmarkRaceGrowth(b *testing.B) {
	var costs []lesson
	for _, size := range []int{20, 200} {
		hosts := newLAN(b, 2)
		organiser := hosts[0].start("race", "--json", "--players", fmt.Sprint(size))
		url, idle := organiser.webAddress(), organiser.status("RssAnon")
		class := hosts[1].class(url, size)
		secrets := organiser.secrets() // during the countdown
		cost := guessEachSecond(b, organiser, class, board.Classic, secrets)
		cost.memory = organiser.status("RssAnon") - idle
		b.ReportMetric(cost.cpu, fmt.Sprintf("%%-cpu-%d", size))
		b.ReportMetric(cost.memory, fmt.Sprint("MB-more-", size))
		costs = append(costs, cost)
		organiser.kill()
	}
	target(b, costs[1].cpu/costs[0].cpu, 10, "x-cpu")
	target(b, costs[1].memory/costs[0].memory, 10, "x-memory")
}
