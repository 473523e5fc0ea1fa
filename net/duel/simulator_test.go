package duel

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

var seeds = flag.Int("seeds", 2000, "how many duels to simulate")

// slow is a mailbox's pace, which one simulated duel in four starts at.
const slow = 25 * time.Second

// TestSimulator plays seeded duels through every kind of trouble, and checks
// the five promises. A failure prints a transcript to paste into testdata.
func TestSimulator(t *testing.T) {
	var (
		mu      sync.Mutex
		endings = map[board.Reason]int{}
		wg      sync.WaitGroup
	)
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wg.Go(func() {
			for seed := worker; seed < *seeds && !t.Failed(); seed += workers {
				s := simulate(uint64(seed))
				if len(s.broken) > 0 {
					t.Errorf("%s\n== seed %d\n%s", s.broken[0], seed, strings.Join(s.script, "\n"))
					return
				}
				mu.Lock()
				endings[s.machines[match.Host].duel.state().Result.Reason]++
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	t.Log(endings)
	if !t.Failed() && len(endings) < 7 {
		t.Errorf("the runs reach only these endings: %v", slices.Sorted(maps.Keys(endings)))
	}
}

// In this seed a restored backup gets back one event for each heartbeat, long after its end.
func TestHeartbeatsOnASlowLinkDoNotGrowRareWhileTheyBringEvents(t *testing.T) {
	if s := simulate(19943); len(s.broken) > 0 || !s.restored || s.slowest == 0 {
		t.Errorf("%q in:\n%s", s.broken, strings.Join(s.script, "\n"))
	}
}

func TestASimulatedDuelReplaysFromItsTranscript(t *testing.T) {
	for seed := range uint64(20) {
		s := simulate(seed)
		again := replay(strings.Join(s.script, "\n"))
		for _, side := range match.Sides {
			if again.machines[side].duel.heads() != s.machines[side].duel.heads() {
				t.Errorf("seed %d: the %s's logs differ", seed, side)
			}
		}
	}
}

type simulation struct {
	*world
	random  *rand.Rand
	script  []string
	secrets [2]board.Code
	backups bool
}

func pick[T comparable](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func simulate(seed uint64) *simulation {
	random := rand.New(rand.NewPCG(seed, 0))
	// Four digits mostly: proving a lie among 100,000 codes is the slow part.
	header := fmt.Sprintf("duel digits=%d repeats=%t format=%s clock=%ds increment=%ds grace=%ds starter=%s",
		pick(random, 4, 4, 4, 4, 5), pick(random, true, false), pick(random, board.Totals, board.Positions),
		pick(random, 5, 20, 60, 60, 180), pick(random, 0, 0, 2), pick(random, 5, 10, 30), pick(random, match.Sides[:]...))
	if random.IntN(3) == 0 {
		header += fmt.Sprintf(" %s=%s", pick(random, match.Sides[:]...), pick(random, tricks...))
	}
	if seed%4 == 3 {
		header += " pace=" + slow.String()
	}
	s := &simulation{world: parseWorld(strings.Fields(header)), random: random, script: []string{header}, backups: random.IntN(5) == 0}
	if s.backups && random.IntN(2) == 0 {
		s.say("wait", "10ms")
		s.say(pick(random, match.Sides[:]...).String(), "backup")
	}
	trouble := pick(random, 0, 5, 15, 40)
	for range 10 + random.IntN(60) {
		m := s.machines[random.IntN(2)]
		if random.IntN(100) < trouble {
			s.disturb(m)
		} else {
			s.play(m)
		}
		s.say("wait", s.span(pick(random, 5*time.Millisecond, 200*time.Millisecond, 2*time.Second+time.Duration(s.pace))))
	}
	s.say("finish")
	return s
}

func (s *simulation) span(most time.Duration) string {
	return (time.Duration(s.random.Int64N(int64(most/time.Millisecond))) * time.Millisecond).String()
}

func (s *simulation) say(words ...string) {
	s.script = append(s.script, strings.Join(words, " "))
	s.do(words)
}

func (s *simulation) play(m *machine) {
	if !m.running() {
		s.mend(m)
		return
	}
	code := s.pact.Terms.Random(s.random)
	switch {
	case s.random.IntN(150) == 0:
		s.say(m.side.String(), "resign", "maybe")
	case !m.duel.match.Players[m.side].Ready:
		s.secrets[m.side] = code
		s.say(m.side.String(), "ready", string(code), "maybe")
	default:
		if theirs := s.secrets[m.side.Other()]; theirs != "" && s.random.IntN(12) == 0 {
			code = theirs
		}
		s.say(m.side.String(), "guess", string(code), "maybe")
	}
}

func (s *simulation) disturb(m *machine) {
	who := m.side.String()
	troubles := [][]string{
		{"cut"}, {who, "mute"}, {who, "jam"}, {who, "unplug"}, {"delay", s.span(400 * time.Millisecond)},
		{"duplicate", fmt.Sprint(!s.duplicate)},
	}
	if m.cheat == nil {
		troubles = append(troubles, [][]string{
			{who, "sleep"}, {who, "crash"}, {who, "reboot"}, {who, "doom", "before"}, {who, "doom", "after"},
			{who, "jump", pick(s.random, "1h", "-1h", "20s", "-20s")},
		}...)
	}
	if s.slowest > 0 {
		troubles = append(troubles, []string{"pace", pick(s.random, 0, slow).String()})
	}
	if s.pace > 0 {
		troubles = append(troubles, [][]string{{"delay", s.span(slow / 5)}, {"shuffle", s.span(slow / 5)}, {who, "lose"}}...)
	}
	if s.pace > 0 && m.cheat == nil && s.random.IntN(4) == 0 {
		troubles = append(troubles, []string{who, "cut-off"})
	}
	if m.cheat == nil && s.backups {
		troubles = append(troubles, []string{who, "backup"}, []string{who, "restore"}, []string{who, "restore"})
	}
	trouble := troubles[s.random.IntN(len(troubles))]
	s.say(trouble...)
	if slices.Contains(trouble, "restore") && s.random.IntN(2) == 0 {
		// The hard case: it plays on from the backup before it hears of its lost moves.
		s.say("cut")
		s.say(who, "start")
		s.play(m)
	}
	grace := s.pact.Terms.Grace.Duration()
	s.say("wait", s.span(pick(s.random, time.Second, time.Second, grace, grace, 3*grace+4*time.Duration(s.pace))))
	if s.random.IntN(2) == 0 {
		s.play(s.machines[s.random.IntN(2)])
	}
	if s.random.IntN(5) > 0 {
		s.mend(m)
	}
}

func (s *simulation) mend(m *machine) {
	who := m.side.String()
	if m.muted || m.jammed {
		s.say("heal")
	}
	if m.offline {
		s.say(who, "plug")
	}
	if m.duel == nil {
		s.say(who, "start")
	} else if m.asleep {
		s.say(who, "wake")
	}
}

// finish lets the duel run out, lets the two meet again, and checks the promises.
func (w *world) finish() {
	for _, m := range w.machines {
		m.doom, m.losing = "", 0
		m.do(w, "wake", nil)
		m.do(w, "start", nil)
	}
	if len(w.broken) > 0 {
		return
	}
	// Longer than any trick may last: watchTime has the exact bound.
	terms := w.pact.Terms
	limit := w.now + 2*terms.Clock.Duration() + 4*terms.Grace.Duration() + 5*time.Minute + 100*time.Duration(w.slowest)
	playing := func(m *machine) bool { return m.cheat == nil && !m.duel.ended() }
	runOut := func() {
		for slices.ContainsFunc(w.machines[:], playing) && w.now < limit {
			w.wait(beatEvery)
		}
		if slices.ContainsFunc(w.machines[:], playing) {
			w.breaks(4, "the duel does not end")
		}
	}
	runOut()
	w.do([]string{"heal"})
	for _, m := range w.machines {
		m.do(w, "plug", nil)
	}
	w.hail()
	w.wait(8*time.Second + 4*time.Duration(w.slowest))
	limit += w.now
	runOut() // a restored backup may have taken an end back
	w.wait(4*time.Second + 4*time.Duration(w.slowest))

	for _, m := range w.machines {
		if other := w.machines[m.side.Other()]; other.cheat != nil {
			w.judgeCheat(m, other.cheat)
			w.judgeReceipts(m, other)
			return
		}
	}
	w.judgeHonest()
}

func (w *world) judgeCheat(honest *machine, c *cheat) {
	v, end := honest.duel.View(), honest.duel.logs[honest.side].end
	outcome := v.Result.For(honest.side)
	if c.lied && v.Confirmed && outcome == board.Loss && honest.duel.logs[honest.side.Other()].moved > 0 {
		w.breaks(1, "a liar has a confirmed win")
	}
	if c.peeked && end != causeFlag && end != causeResign && !w.restored {
		w.breaks(1, "a secret was shown while it could still be guessed")
	}
	if c.late && (end == causeStall || end == causeGrace) && v.Result.Reason == board.Cracked && !w.restored {
		w.breaks(1, "a guess after the end has won")
	}
	if end == causeFlag && v.Match.Players[honest.side.Other()].Ready && outcome == board.Void && v.Result.Reason != board.ConnectionLost {
		w.breaks(1, "a flag was voided")
	}
}

// judgeReceipts checks that a fork proves nothing, and cannot pass beside the true receipt.
func (w *world) judgeReceipts(honest, cheat *machine) {
	if cheat.cheat.trick != forking || honest.duel.len(cheat.side) < 2 {
		return
	}
	forked, docket := fork(cheat.duel), Docket{}
	if s, err := forked.Verify(); err != nil || s.Proven() {
		w.breaks(3, fmt.Sprintf("a receipt that one side signed alone proves %+v, %v", s.Result, err))
	}
	if docket.Add(honest.duel.Saved().Receipt) != nil || docket.Add(forked) == nil {
		w.breaks(3, "a fork passes beside the true receipt")
	}
}

func (w *world) judgeHonest() {
	host, guest := w.machines[match.Host].duel, w.machines[match.Guest].duel
	h, g := host.state(), guest.state()
	if h.Result != g.Result || h.Confirmed != g.Confirmed {
		w.breaks(3, fmt.Sprintf("the host holds %+v, and the guest %+v", h.Result, g.Result))
	}
	if r, err := host.Saved().Receipt.Verify(); err != nil || r.Result != h.Result {
		w.breaks(3, fmt.Sprintf("the receipt gives %+v, %v", r.Result, err))
	}
	if w.restored {
		return
	}
	if !h.Confirmed {
		w.breaks(3, "the result stays unconfirmed")
	}
	for _, e := range w.moves {
		if h.Drawn && g.Drawn && (e.N >= host.len(e.By) || e.N >= guest.len(e.By) || host.head(e.By, e.N+1) != e.hash()) {
			w.breaks(5, fmt.Sprintf("the %s's move %d is lost", e.By, e.N))
		}
	}
	for _, s := range match.Sides {
		end := w.machines[s].duel.logs[s].end
		if end == causeStall && !w.jumped || end == causeGrace && !w.jumped && !w.cutOff && w.worst < w.pact.Terms.Grace.Duration() {
			w.breaks(5, fmt.Sprintf("the %s ended for %s, though no outage outlasted %v", s, end, w.worst))
		}
	}
}
