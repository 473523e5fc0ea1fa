//go:build e2e

package e2e

import (
	"bytes"
	bin "encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

// A frameBuffer is a screen's pixels, as the X server keeps them.
type frameBuffer []byte

func (h *host) pixels() frameBuffer {
	h.screen()
	f, err := os.Open(filepath.Join(h.frames, "Xvfb_screen0"))
	if err != nil {
		h.tb.Fatal(err)
	}
	defer f.Close() //nolint:errcheck // it was only read
	info, _ := f.Stat()
	all, err := syscall.Mmap(int(f.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		h.tb.Fatal(err)
	}
	// An XWD file: a header, a colour map, and then four bytes a pixel.
	return all[bin.BigEndian.Uint32(all)+12*bin.BigEndian.Uint32(all[76:]):]
}

// line returns a run of pixels.
func (f frameBuffer) line(x, y, length int) []byte { return f[4*(y*screenWidth+x):][:4*length] }

// until returns the milliseconds from start until a condition holds.
func until(tb testing.TB, start time.Time, done func() bool) float64 {
	for !done() {
		time.Sleep(200 * time.Microsecond)
		if time.Since(start) > patience {
			tb.Fatal("the screen does not change")
		}
	}
	return time.Since(start).Seconds() * 1000
}

// firstFrames starts each program in turn, many times, and returns the median time
// of each until the middle of the screen looks as it does once the program has settled.
func firstFrames(h *host, starts ...func() *process) []float64 {
	middle := h.pixels().line(300, 450, 16)
	h.run("xdotool", "mousemove", "0", "0") // or the wait is for a later frame, which lights what is under the pointer
	empty, settled, times := bytes.Clone(middle), make([][]byte, len(starts)), make([][]float64, len(starts))
	for round := range 82 { // with fewer, chance decides a target of 1.1×
		for i, start := range starts {
			began, p := time.Now(), start()
			if round == 0 {
				time.Sleep(3 * time.Second)
				settled[i] = bytes.Clone(middle)
			} else {
				times[i] = append(times[i], until(h.tb, began, func() bool { return bytes.Equal(middle, settled[i]) }))
			}
			p.kill()
			until(h.tb, time.Now(), func() bool { return bytes.Equal(middle, empty) })
		}
	}
	medians := make([]float64, len(starts))
	for i := range medians {
		medians[i] = median(times[i])
	}
	return medians
}

func (p *process) cpuSeconds() (total float64) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))
	for _, thread := range threads {
		text, _ := os.ReadFile(thread)
		nanos, _, _ := strings.Cut(string(text), " ")
		n, _ := strconv.ParseFloat(nanos, 64)
		total += n / 1e9
	}
	return total
}

// loads returns the percentages of a core that two processes use, once they have settled.
// Both are taken over the same seconds, since a shared machine's speed drifts.
func loads(p, q *process) (float64, float64) {
	const span = 30 * time.Second
	time.Sleep(5 * time.Second)
	pBefore, qBefore := p.cpuSeconds(), q.cpuSeconds()
	time.Sleep(span)
	return 100 * (p.cpuSeconds() - pBefore) / span.Seconds(), 100 * (q.cpuSeconds() - qBefore) / span.Seconds()
}

// latency returns the milliseconds from a key to a change along the middle of a
// part of the window.
func (w *window) latency(screen frameBuffer, r kit.Rect, key string) float64 {
	watched := w.middleLine(screen, r)
	return w.timeKey(key, watched, func(before []byte) bool { return !bytes.Equal(before, watched) })
}

// middleLine returns the live pixels across the middle of a part of the window.
func (w *window) middleLine(screen frameBuffer, r kit.Rect) []byte {
	var x, y int
	_, _ = fmt.Sscanf(output(w.tb, w.command("xdotool", "mousemove", "--window", w.id, "0", "0", "getmouselocation")), "x:%d y:%d", &x, &y)
	return screen.line(x+int(r.X), y+int(r.Y+r.H/2), int(r.W))
}

// timeKey returns the milliseconds from a key until a test holds. That is given the watched pixels as they were.
func (w *window) timeKey(key string, watched []byte, done func(before []byte) bool) float64 {
	// xdotool starts ahead and waits for its orders, so that its own start is not timed.
	press := w.command("xdotool", "-")
	orders, _ := press.StdinPipe()
	defer orders.Close() //nolint:errcheck // that ends xdotool
	w.spawn(press)
	time.Sleep(150*time.Millisecond + rand.N(time.Second/60)) // a key may come at any point of a frame
	before, start := bytes.Clone(watched), time.Now()
	_, _ = fmt.Fprintln(orders, "key --delay 0", key)
	return until(w.tb, start, func() bool { return done(before) })
}

func (w *window) keyToPixel(screen frameBuffer) float64 {
	w.sees("Typed: \n")
	eventually(w.tb, func() string { return unless(!w.outline().Moving, "still moving") })
	var draft kit.Rect
	for _, item := range w.outline().Items {
		if strings.HasPrefix(item.Label, "Typed:") {
			draft = item.Rect
		}
	}
	var times []float64
	for i := range 40 {
		times = append(times, w.latency(screen, draft, []string{"8", "BackSpace"}[i%2]))
	}
	return median(times)
}

func (h *host) bare() *process { return h.spawn(h.command(binary("bare"))) }

func BenchmarkFirstFrame(b *testing.B) {
	h := newLAN(b, 1)[0]
	frames := firstFrames(h, h.bare, func() *process { return h.start() })
	b.ReportMetric(frames[0], "ms-bare")
	target(b, frames[1]/frames[0], 1.3, "x-bare")
}

func BenchmarkWindow(b *testing.B) {
	hosts := newLAN(b, 2)
	hosts[1].screen()
	plain, w := hosts[1].bare(), hosts[0].open()
	load, bareLoad := loads(w.process, plain)
	bareMemory := plain.status("VmRSS")
	b.ReportMetric(bareLoad, "%-bare-cpu")
	b.ReportMetric(bareMemory, "MB-bare")
	target(b, load/bareLoad, 1.2, "x-idle-cpu")
	target(b, w.status("VmRSS")/bareMemory, 1.5, "x-memory")
	hosts[1].bot("host", "--think", "1h", "--format", "positions")
	w.click("join.")
	w.mustPick()
	w.enter("4271")
	w.sees("Guess")
	load, bareLoad = loads(w.process, plain)
	target(b, load-bareLoad, 4, "%-more-with-clock")
	target(b, w.status("VmRSS")/bareMemory, 1.5, "x-memory-in-duel")

	info, _ := os.Stat(binary("bullpen"))
	target(b, float64(info.Size())/1e6, 48, "MB-binary")
}

func BenchmarkKeyToPixel(b *testing.B) {
	const twoFrames = 2000.0 / 60
	h := newLAN(b, 1)[0]
	screen, w := h.pixels(), h.open(strings.TrimSpace(h.start("challenge", "--format", "positions", "4271").result()))
	target(b, w.keyToPixel(screen), twoFrames, "ms")
	for range 100 {
		w.enter("1234")
	}
	target(b, w.keyToPixel(screen), twoFrames, "ms-100-rows")
}

func BenchmarkTwoHundredGames(b *testing.B) {
	w := newLAN(b, 1)[0].open()
	w.click("rail.train", "practice")
	var memory []float64
	for range 250 {
		w.press("n", "1", "2", "3", "4", "Return")
		eventually(b, func() string { return unless(!strings.Contains(w.words(), "25 guesses left"), "no guess") })
		if !strings.Contains(w.words(), "You won") {
			w.click("give-up", "dialog.confirm")
		}
		w.sees("The secret")
		memory = append(memory, w.status("VmRSS"))
	}
	b.ReportMetric(median(memory[25:50]), "MB")
	target(b, median(memory[225:])/median(memory[25:50]), 1.05, "x-after-200-games")
}

// stock fills a host's profile with dailies and with copies of one real duel.
func stock(h *host, days, duels int, model store.Duel) {
	p, err := store.Open(h.profile())
	game := solo.Game{Rules: board.Classic, Secret: "4271"}
	for _, guess := range []board.Code{"0123", "4567", "8901", "2345", "6789", "4271"} {
		game, _ = game.Guess(guess)
	}
	for day := solo.Day(1); int(day) <= days && err == nil; day++ {
		err = p.SaveGame(store.Game{ID: store.DayID(day), Mode: store.ModeDaily, Day: day, Started: day.Start()}.WithSolo(game))
	}
	for i := 0; i < duels && err == nil; i++ {
		model.Game.ID, model.Game.Started = store.GameID(fmt.Sprintf("%064x", uint64(i)*0x9e3779b97f4a7c15)), solo.Day(i).Start()
		err = p.SaveDuel(model, 0)
	}
	if err != nil || p.Close() != nil {
		h.tb.Fatal(err)
	}
}

// train adds a practice game and a puzzle for each day.
func train(h *host, days int) {
	p, err := store.Open(h.profile())
	random := rand.New(rand.NewPCG(1, 1))
	for day := solo.Day(1); int(day) <= days && err == nil; day++ {
		game := solo.Game{Rules: board.Classic, Secret: board.Classic.Random(random)}
		for !board.Tried(game.Rows, game.Secret) {
			guess, _ := solver.Club.Guess(solver.Race{Rules: game.Rules, Mine: game.Rows}, random)
			game, _ = game.Guess(guess)
		}
		practice := store.Game{ID: store.GameID(fmt.Sprint("practice-", day)), Mode: store.ModePractice, Started: day.Start()}
		posed := store.NewPuzzle(puzzle.OfDay(day))
		solved, _ := posed.Solo().Guess(posed.Secret)
		posed.Started = day.Start()
		err = errors.Join(p.SaveGame(practice.WithSolo(game)), p.SaveGame(posed.WithSolo(solved)))
	}
	if err != nil || p.Close() != nil {
		h.tb.Fatal(err)
	}
}

// slowestPart goes through the parts of the statistics, whose games are being graded meanwhile.
// It returns the most milliseconds that one takes to open.
func (w *window) slowestPart(screen frameBuffer) (slowest float64) {
	var opens [4][]float64
	w.tabTo("part")
	for range 7 {
		for i := range opens {
			opens[i] = append(opens[i], w.latency(screen, w.find(fmt.Sprint("part.", i+1)).Rect, "Right"))
			w.sees([]string{"Guesses to crack it", "a duel with the computer yet", "Guesses to crack it", "Guesses to crack it"}[i])
		}
		w.press("Left", "Left", "Left", "Left")
		w.sees("Streak")
	}
	for _, part := range opens {
		slowest = max(slowest, median(part))
	}
	return slowest
}

// todayOpens returns the milliseconds until Today shows the streak, for which it reads every daily.
func (w *window) todayOpens(screen frameBuffer) float64 {
	w.press("ctrl+4")
	w.sees("Streak: ", "your last 10 games")
	items := w.outline().Items
	streak := items[slices.IndexFunc(items, func(item kit.Item) bool { return strings.HasPrefix(item.Label, "Streak: ") })]
	watched := w.middleLine(screen, streak.Rect)
	time.Sleep(time.Second / 4) // the pixels follow the outline
	shown := bytes.Clone(watched)
	var opens []float64
	for range 7 {
		w.press("ctrl+7")
		w.sees("The aim")
		opens = append(opens, w.timeKey("ctrl+4", watched, func([]byte) bool { return bytes.Equal(shown, watched) }))
		w.sees("your last 10 games")
	}
	return median(opens)
}

func BenchmarkBigProfile(b *testing.B) {
	h := newLAN(b, 1)[0]
	duelOnce(h, h)
	p, _ := store.Open(h.profile())
	ids, _ := p.History()
	model, err := p.Duel(ids[0])
	if err != nil || p.Close() != nil {
		b.Fatal(err)
	}
	var (
		sizes  = []int{0, 1, 10}
		homes  []string
		starts []func() *process
	)
	for _, times := range sizes {
		home := b.TempDir()
		h.home, homes = home, append(homes, home)
		stock(h, 3650*times, 2000*times, model)
		starts = append(starts, func() *process { h.home = home; return h.start() })
	}
	frames := firstFrames(h, starts...)
	target(b, frames[1]/frames[0], 1.1, "x-start")
	target(b, frames[2]/frames[0], 2, "x-start-10x")

	screen := h.pixels()
	var history, statistics, parts, today [3]float64
	for i := 1; i <= 2; i++ {
		h.home = homes[i]
		train(h, 3650*sizes[i])
		w := h.open()
		var opens [2][]float64
		for range 7 {
			w.press("ctrl+7")
			w.sees("The aim")
			body := kit.Rect{X: 200, Y: 70, W: 700, H: 40}
			opens[0] = append(opens[0], w.latency(screen, body, "ctrl+6"))
			w.tabTo("tab")
			opens[1] = append(opens[1], w.latency(screen, body, "Right"))
			w.sees("Played")
		}
		history[i], statistics[i] = median(opens[0]), median(opens[1])
		parts[i], today[i] = w.slowestPart(screen), w.todayOpens(screen)
		w.kill()
	}
	target(b, parts[1], 100, "ms-part")
	target(b, history[1], 100, "ms-history")
	target(b, statistics[1], 100, "ms-statistics")
	target(b, today[1], 100, "ms-today")
	target(b, today[2], 10*today[1], "ms-today-10x")
	target(b, parts[2], 10*parts[1], "ms-part-10x")
	target(b, history[2], 10*history[1], "ms-history-10x")
	target(b, statistics[2], 10*statistics[1], "ms-statistics-10x")
}
