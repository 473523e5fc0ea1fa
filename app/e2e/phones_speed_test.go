//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/net/lobby"
)

// A duellist is a phone that keeps one poll open, as the page does, and acts on what that shows.
type duellist struct {
	*pupil
	name lobby.Name

	mu      sync.Mutex
	shown   web.State
	failure error
	changed chan struct{}
}

// keepPolling outlasts a server that is down.
func (d *duellist) keepPolling(ctx context.Context) {
	for version := ""; ctx.Err() == nil; {
		s, err := d.Poll(ctx, version)
		d.mu.Lock()
		if d.failure = err; err == nil {
			d.shown, version = s, s.Version
		}
		close(d.changed)
		d.changed = make(chan struct{})
		d.mu.Unlock()
		if err != nil {
			time.Sleep(200 * time.Millisecond)
		}
	}
}

// await returns the first state shown that satisfies a condition.
func (d *duellist) await(done func(web.State) bool) (web.State, error) {
	tooLong := time.After(patience)
	for {
		d.mu.Lock()
		s, failure, changed := d.shown, d.failure, d.changed
		d.mu.Unlock()
		if done(s) {
			return s, nil
		}
		select {
		case <-changed:
		case <-tooLong:
			return s, errors.Join(fmt.Errorf("%s still sees %+v", d.name, s), failure)
		}
	}
}

// send makes a move. As a browser does, it tries again if the server has just closed the idle connection.
func (d *duellist) send(ctx context.Context, m web.Move) error {
	_, err := d.Move(ctx, m)
	if err != nil && !errors.As(err, new(webtest.Failure)) {
		_, err = d.Move(ctx, m)
	}
	return err
}

func (d *duellist) press(ctx context.Context, act web.Act, name lobby.Name) error {
	s, err := d.await(func(s web.State) bool { return webtest.MoveOf(s, act, name).Act != "" })
	if err == nil {
		err = d.send(ctx, webtest.MoveOf(s, act, name))
	}
	return err
}

// guess returns the milliseconds until the poll shows the answer.
func (d *duellist) guess(ctx context.Context, code board.Code) (float64, error) {
	s, err := d.await(func(s web.State) bool { return s.View == web.ViewPlaying && s.MaySend })
	if err != nil {
		return 0, err
	}
	sent, row := time.Now(), len(s.Mine.Rows)+1
	if err := d.send(ctx, web.Move{Act: web.Guess, Board: s.Board, Row: row, Code: code}); err != nil {
		return 0, err
	}
	_, err = d.await(func(s web.State) bool { return len(s.Mine.Rows) == row })
	return time.Since(sent).Seconds() * 1000, err
}

// A phonePair is two phones that play each other.
type phonePair struct {
	sides   [2]*duellist
	random  *rand.Rand
	secrets [2]board.Code
	waits   []float64 // for each answer, in milliseconds
}

func (h *host) newPhonePair(n int) *phonePair {
	p := &phonePair{random: rand.New(rand.NewPCG(1, uint64(n)))}
	for i := range p.sides {
		p.sides[i] = &duellist{pupil: h.newPupil(nil), name: lobby.Name(fmt.Sprint("Guest ", 2*n+i)), changed: make(chan struct{})}
	}
	return p
}

// meet has both load the page and join, and one accept the other's challenge.
func (p *phonePair) meet(ctx context.Context, url string) error {
	for _, d := range p.sides {
		if err := d.arrive(ctx, url, string(d.name)); err != nil {
			return err
		}
		go d.keepPolling(ctx)
	}
	if err := p.sides[0].press(ctx, "challenge", p.sides[1].name); err != nil {
		return err
	}
	return p.sides[1].press(ctx, "accept", p.sides[0].name)
}

// pick has both pick a secret, and returns who starts.
func (p *phonePair) pick(ctx context.Context) (starter int, err error) {
	for i, d := range p.sides {
		s, err := d.await(func(s web.State) bool { return s.View == web.ViewPicking && s.MaySend })
		if err != nil {
			return 0, err
		}
		p.secrets[i] = board.Classic.Random(p.random)
		if err := d.send(ctx, web.Move{Act: web.Ready, Board: s.Board, Code: p.secrets[i]}); err != nil {
			return 0, err
		}
	}
	s, err := p.sides[0].await(func(s web.State) bool { return s.View == web.ViewPlaying })
	if s.MaySend {
		return 0, err
	}
	return 1, err
}

// think takes from one second to three.
func (p *phonePair) think() {
	time.Sleep(time.Second + time.Duration(p.random.Int64N(int64(2*time.Second))))
}

// playDuel plays one of some guesses in all, until both have its review.
func (p *phonePair) playDuel(ctx context.Context, guesses int) error {
	p.think()
	starter, err := p.pick(ctx)
	if err != nil {
		return err
	}
	for n := range guesses {
		mover := (starter + n) % 2
		code := p.secrets[1-mover]
		for n < guesses-1 && code == p.secrets[1-mover] {
			code = board.Classic.Random(p.random)
		}
		p.think()
		wait, err := p.sides[mover].guess(ctx, code)
		if err != nil {
			return err
		}
		p.waits = append(p.waits, wait)
	}
	for _, d := range p.sides {
		if _, err := d.await(func(s web.State) bool { return s.View == web.ViewEnding && len(s.Review) > 0 }); err != nil {
			return err
		}
	}
	return nil
}

// seriesOfGuesses are how many each duel of a series takes. Each pair has them in an order of its own.
var seriesOfGuesses = []int{7, 10, 13}

func (p *phonePair) playSeries(ctx context.Context) error {
	for n, i := range p.random.Perm(len(seriesOfGuesses)) {
		if n > 0 {
			if err := errors.Join(p.sides[0].press(ctx, "rematch", ""), p.sides[1].press(ctx, "rematch", "")); err != nil {
				return err
			}
		}
		if err := p.playDuel(ctx, seriesOfGuesses[i]); err != nil {
			return err
		}
	}
	return nil
}

// An evening is what some phones have cost their server, from their arrival to the end of their series.
type evening struct {
	p99, median float64 // milliseconds
	cpu         float64 // percent of a core
	peak, own   float64 // megabytes more than with no phone: resident at the most, and anonymous at the end
}

func holdEvening(b *testing.B, phones int) evening {
	hosts := newLAN(b, 2)
	server := hosts[0].start("phones", "--json")
	url := server.webAddress()
	time.Sleep(2 * time.Second)
	idle, idleOwn, idleCPU, start := server.status("VmRSS"), server.status("RssAnon"), server.cpuSeconds(), time.Now()
	ctx, leave := context.WithCancel(b.Context())
	defer leave()
	pairs := make([]*phonePair, phones/2)
	var playing sync.WaitGroup
	for n := range pairs {
		p := hosts[1].newPhonePair(n)
		pairs[n] = p
		playing.Go(func() {
			err := p.meet(ctx, url)
			if err == nil {
				err = p.playSeries(ctx)
			}
			if err != nil {
				b.Error(err)
			}
		})
	}
	playing.Wait()
	if b.Failed() {
		b.FailNow()
	}
	var waits []float64
	for _, p := range pairs {
		waits = append(waits, p.waits...)
	}
	slices.Sort(waits)
	cost := evening{
		p99:    waits[len(waits)*99/100],
		median: waits[len(waits)/2],
		cpu:    100 * (server.cpuSeconds() - idleCPU) / time.Since(start).Seconds(),
		peak:   server.status("VmHWM") - idle,
		own:    server.status("RssAnon") - idleOwn,
	}
	eventually(b, func() string {
		printed := strings.Count(server.stdout.String(), `"reason":"cracked","confirmed":true`)
		return unless(printed == len(pairs)*len(seriesOfGuesses), fmt.Sprint(printed, " duels are printed"))
	})
	server.kill()
	return cost
}

// BenchmarkPhones has 6 phones, and then 64, arrive at once from one address and play three duels in pairs.
func BenchmarkPhones(b *testing.B) {
	const few, many = 6, 64
	small, full := holdEvening(b, few), holdEvening(b, many)
	for phones, cost := range map[int]evening{few: small, many: full} {
		b.ReportMetric(cost.cpu, fmt.Sprintf("%%-cpu-%d", phones))
		b.ReportMetric(cost.own, fmt.Sprint("MB-own-", phones))
	}
	b.ReportMetric(full.median, "ms-median")
	target(b, full.p99, 100, "ms-p99")
	target(b, full.peak, 80, "MB-more")
	target(b, full.cpu/small.cpu, float64(many)/few, "x-cpu")
	target(b, full.own/small.own, float64(many)/few, "x-memory")
}
