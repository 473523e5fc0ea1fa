//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bullpen/app/ui/kit"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// A field is the players of a tournament: half of them programs, each on a computer of its own, and half phones.
type field struct {
	b         *testing.B
	computers []*host
	bots      []*process
	phones    []*duellist
}

func newField(b *testing.B, hosts []*host, url string) *field {
	f := &field{b: b, computers: hosts[1:]}
	for i, h := range f.computers {
		f.bots = append(f.bots, h.bot("join", "--tournament", "--think", "2s", "--name", fmt.Sprint("Bot ", i)))
		d := &duellist{pupil: hosts[0].newPupil(nil), name: lobby.Name(fmt.Sprint("Phone ", i)), changed: make(chan struct{})}
		check(b, d.arrive(b.Context(), url, string(d.name)))
		go d.keepPolling(b.Context())
		f.phones = append(f.phones, d)
		h.awaitLog("msg=connected")
	}
	return f
}

// A stopwatch is told when a phone's first duel has begun, and is handed its first guess to send.
type stopwatch struct {
	begun      func()
	firstGuess func(name lobby.Name, send func())
}

// play has each phone say Ready at once, and play its match with one second to three for a guess.
func (f *field) play(watch stopwatch) {
	var playing sync.WaitGroup
	for i, d := range f.phones {
		playing.Go(func() {
			pace := &phonePair{random: rand.New(rand.NewPCG(1, uint64(i)))}
			untimed := stopwatch{begun: func() {}, firstGuess: func(_ lobby.Name, send func()) { send() }}
			for _, watch := range []stopwatch{watch, untimed} {
				if err := d.playCupDuel(f.b.Context(), pace, watch); err != nil {
					f.b.Error(err)
					return
				}
			}
		})
	}
	playing.Wait()
	if f.b.Failed() {
		f.b.FailNow()
	}
}

func (d *duellist) playCupDuel(ctx context.Context, pace *phonePair, watch stopwatch) error {
	if err := d.press(ctx, "attend", ""); err != nil {
		return err
	}
	s, err := d.await(func(s web.State) bool { return s.View == web.ViewPicking && s.MaySend })
	if err != nil {
		return err
	}
	watch.begun()
	pace.think()
	err = d.send(ctx, web.Move{Act: web.Ready, Board: s.Board, Code: board.Classic.Random(pace.random)})
	for sent := 0; err == nil; sent++ {
		s, err = d.await(func(s web.State) bool {
			return s.View == web.ViewEnding || s.View == web.ViewPlaying && s.MaySend && len(s.Mine.Rows) == sent
		})
		if err != nil || s.View == web.ViewEnding {
			break
		}
		pace.think()
		fits := solver.Candidates(board.Classic, s.Mine.Rows)
		send := func() {
			err = d.send(ctx, web.Move{Act: web.Guess, Board: s.Board, Row: sent + 1, Code: fits[pace.random.IntN(len(fits))]})
		}
		if sent == 0 {
			watch.firstGuess(d.name, send)
		} else {
			send()
		}
	}
	return err
}

var lotDrawn = regexp.MustCompile(`time=(\S+) level=INFO msg="lot drawn"`)

// lastToBegin returns when the last of the programs had the lot of its first duel.
func (f *field) lastToBegin() (last time.Time) {
	for _, h := range f.computers {
		h.awaitLog("lot drawn")
		at, err := time.Parse(time.RFC3339, lotDrawn.FindStringSubmatch(h.log())[1])
		check(f.b, err)
		if at.After(last) {
			last = at
		}
	}
	return last
}

// untilItsBarGrows sends a guess, and returns the milliseconds until the pixels under its player's name have changed.
func untilItsBarGrows(screen frameBuffer, name kit.Rect, send func()) float64 {
	bar := func() (pixels []byte) {
		for y := name.Y + name.H; y < name.Y+name.H+16; y++ {
			pixels = append(pixels, screen.line(int(name.X), int(y), int(name.W))...)
		}
		return pixels
	}
	before, sent := bar(), time.Now()
	for send(); bytes.Equal(bar(), before) && time.Since(sent) < patience; {
		time.Sleep(5 * time.Millisecond)
	}
	return time.Since(sent).Seconds() * 1000
}

// BenchmarkTournament has 32 programs and 32 phones play a round on the organiser's projector. Each says Ready as soon
// as it is paired, so a duel's beginning is timed from the key that starts the round.
func BenchmarkTournament(b *testing.B) {
	hosts := newLAN(b, 2+tournament.MaxPlayers/2)
	w, screen := hosts[0].open(), hosts[0].pixels()
	w.click("rail.race", "kind.1", "open")
	w.sees(":24280/")
	f := newField(b, hosts[1:], "http://"+regexp.MustCompile(`10\.77\.0\.1:\d+/\w+`).FindString(w.words()))
	w.sees("64 players")
	w.clickUntil("race.pass_all", func() bool { return !w.says("shown as") })
	w.project()
	time.Sleep(15 * time.Second) // the programs find each other
	wall := sync.OnceValue(func() []kit.Item { return w.outline().Items })
	var mu sync.Mutex
	var begun time.Time
	var waits []float64
	started := time.Now()
	w.press("space")
	f.play(stopwatch{
		begun: func() {
			mu.Lock()
			defer mu.Unlock()
			begun = time.Now()
		},
		firstGuess: func(name lobby.Name, send func()) {
			at := slices.IndexFunc(wall(), func(item kit.Item) bool { return item.Label == string(name) })
			wait := untilItsBarGrows(screen, wall()[at].Rect, send)
			mu.Lock()
			defer mu.Unlock()
			waits = append(waits, wait)
		},
	})
	w.sees("Start round 2")
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2], "ms-to-wall-median")
	target(b, waits[len(waits)-1], 500, "ms-to-wall")
	target(b, max(begun.Sub(started), f.lastToBegin().Sub(started)).Seconds(), 2, "s-to-begin")
}

// BenchmarkTournamentGrowth has no window, whose fixed cost would hide the players'. It takes in their arrival and a round.
func BenchmarkTournamentGrowth(b *testing.B) {
	const few, many = 8, tournament.MaxPlayers
	cpu, memory := map[int]float64{}, map[int]float64{}
	for _, size := range []int{few, many} {
		hosts := newLAN(b, 2+size/2)
		organiser := hosts[0].start("tournament", "--json", "--system", "swiss", "--rounds", "1", "--players", fmt.Sprint(size))
		url := organiser.webAddress()
		time.Sleep(2 * time.Second)
		idle, idleCPU := organiser.status("RssAnon"), organiser.cpuSeconds()
		f := newField(b, hosts[1:], url)
		f.play(stopwatch{begun: func() {}, firstGuess: func(_ lobby.Name, send func()) { send() }})
		eventually(b, func() string { return unless(strings.Count(organiser.stderr.String(), "Round 1") > 1, "no round ends") })
		cpu[size], memory[size] = organiser.cpuSeconds()-idleCPU, organiser.status("RssAnon")-idle
		b.ReportMetric(cpu[size], fmt.Sprint("s-cpu-", size))
		b.ReportMetric(memory[size], fmt.Sprint("MB-more-", size))
		for _, p := range append(f.bots, organiser) {
			p.kill()
		}
	}
	target(b, cpu[many]/cpu[few], many/few, "x-cpu")
	target(b, memory[many]/memory[few], many/few, "x-memory")
}
