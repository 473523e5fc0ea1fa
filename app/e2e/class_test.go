//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bullpen/board"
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

// A pupil makes the page's requests, from an address of its own.
type pupil struct {
	testing.TB
	client http.Client
	url    string
}

func (p *pupil) ask(action, body string) *http.Response {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	q, _ := http.NewRequestWithContext(p.Context(), method, p.url+action, strings.NewReader(body))
	q.Header.Set("Origin", "http://"+q.Host)
	response, err := p.client.Do(q)
	if err != nil || response.StatusCode != http.StatusOK {
		p.Errorf("%s: %v, %v", action, response, err)
		return &http.Response{Body: http.NoBody}
	}
	return response
}

func drain(response *http.Response) {
	_, _ = io.Copy(io.Discard, response.Body)
	_ = response.Body.Close()
}

// follow opens a new stream every 10 s, as the page does, for as long as the organiser answers.
func (p *pupil) follow() {
	for {
		for _, action := range []string{"/state", "/events"} {
			q, _ := http.NewRequestWithContext(p.Context(), http.MethodGet, p.url+action, nil)
			response, err := p.client.Do(q)
			if err != nil {
				return
			}
			go drain(response)
		}
		time.Sleep(10 * time.Second)
	}
}

// class seats some pupils, each with its stream open.
func (h *host) class(url string, size int) (class []*pupil) {
	var addresses []string
	for i := range size {
		addresses = append(addresses, fmt.Sprintf("addr replace 10.77.0.%d/24 dev eth0", 20+i))
	}
	h.ip(addresses...)
	for i := range size {
		jar, _ := cookiejar.New(nil)
		dial := func(ctx context.Context, _, to string) (net.Conn, error) {
			return h.dialFrom(ctx, net.IPv4(10, 77, 0, byte(20+i)), to)
		}
		p := &pupil{h.tb, http.Client{Jar: jar, Transport: &http.Transport{DialContext: dial}}, url}
		drain(p.ask("", ""))
		drain(p.ask("/join", fmt.Sprintf(`{"name":"Pupil %d"}`, i)))
		go p.follow()
		class = append(class, p)
	}
	return class
}

// A lesson is what one round of guessing has cost the organiser.
type lesson struct{ p99, cpu, memory float64 }

// guessEachSecond has each pupil guess for 24 s, at its own point of the second, and never the secret.
func guessEachSecond(organiser *process, class []*pupil, rules board.Rules, secret board.Code) lesson {
	const rows = 24
	times, start, before := make([]float64, rows*len(class)), time.Now(), organiser.cpuSeconds()
	var guessing sync.WaitGroup
	for i, p := range class {
		guessing.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			phase := time.Duration(random.Int64N(int64(time.Second)))
			for row := range rows {
				code := secret
				for code == secret {
					code = rules.Random(random)
				}
				due := start.Add(phase + time.Duration(row)*time.Second)
				time.Sleep(time.Until(due))
				drain(p.ask("/guess", fmt.Sprintf(`{"round":1,"row":%d,"code":%q}`, row+1, code)))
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
				w.click("digits.1", "repeats.1")
			}
			time.Sleep(5 * time.Second)
			idle := w.status("VmRSS")
			w.click("open")
			w.sees("0 players")
			secret, url := w.secrets()[0], "http://"+regexp.MustCompile(`10\.77\.0\.1:\d+/\w+`).FindString(w.words())
			w.project()
			class := hosts[1].class(url, 200)
			w.sees("200 players")
			w.press("space")
			w.sees("Round 1")
			cost := guessEachSecond(w.process, class, rules, secret)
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
		url, idle := organiser.raceURL(), organiser.status("RssAnon")
		secret, class := organiser.secrets()[0], hosts[1].class(url, size)
		time.Sleep(time.Second) // for the round to start
		cost := guessEachSecond(organiser, class, board.Classic, secret)
		cost.memory = organiser.status("RssAnon") - idle
		b.ReportMetric(cost.cpu, fmt.Sprintf("%%-cpu-%d", size))
		b.ReportMetric(cost.memory, fmt.Sprint("MB-more-", size))
		costs = append(costs, cost)
		organiser.kill()
	}
	target(b, costs[1].cpu/costs[0].cpu, 10, "x-cpu")
	target(b, costs[1].memory/costs[0].memory, 10, "x-memory")
}
