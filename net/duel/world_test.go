package duel

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
)

func must[T comparable](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func testKey(seed byte) crypto.PrivKey {
	key, _, err := crypto.GenerateEd25519Key(bytes.NewReader(bytes.Repeat([]byte{seed}, 32)))
	return must(key, err)
}

var testKeys = [2]crypto.PrivKey{testKey(1), testKey(2)}

// testPact returns a pact and the lot values under which the starter starts.
func testPact(terms match.Terms, starter match.Side) (Pact, [2]Hash) {
	lots := [2]Hash{{1}, {2}}
	pact := Pact{
		Terms: terms, Nonce: Hash{3}, LotSeal: SealLot(lots[match.Host]),
		Host: must(peer.IDFromPrivateKey(testKeys[0])), Guest: must(peer.IDFromPrivateKey(testKeys[1])),
	}
	for pact.starter(lots[0], lots[1]) != starter {
		lots[match.Guest][1]++
	}
	return pact, lots
}

// A machine runs one player.
type machine struct {
	side    match.Side
	duel    *Duel // nil while the program is not running
	cheat   *cheat
	disk    Saved
	backup  Saved
	wake    time.Duration // on the world's clock, or 0
	asleep  bool
	offline bool
	muted   bool // what it sends is lost
	jammed  bool // what is sent to it waits, as in a stream that is resent
	boots   int
	booted  time.Duration
	skew    time.Duration // of its system clock
	doom    string        // "before" or "after" its next write of an event, it crashes
	salts   byte
	inbox   []packet

	turn      int           // the turn that last reached it, by the count of its guesses plus 1
	turnSince time.Duration // on the world's clock
	final     board.Outcome // the first outcome that it confirmed
	away      time.Duration // for how long it has truly been missing since it was last in step
	back      time.Duration // and has been there since then, without a break
	waited    time.Duration // for how long it has truly watched the opponent's clock run
	restarts  int
	letters   int // the steps in which it has sent anything
	losing    int // how many of its next messages are lost
}

type packet struct {
	due time.Duration
	Input
}

// A world is two machines, the network between them and the true time. It
// follows the commands of a transcript, and notes every broken promise.
type world struct {
	now       time.Duration
	pact      Pact
	machines  [2]*machine
	delay     time.Duration
	duplicate bool
	pace      Pace // of the present link
	slowest   Pace
	shuffle   time.Duration // how much later than the delay every other message is, so that the next overtakes it
	posted    int

	sent     []Message
	moves    []Event // the commits and guesses that reached an honest disk
	restored bool
	jumped   bool
	cutOff   bool
	// troubled is how long the present outage has lasted; one ends after a calm of quietAfter.
	troubled, calm, worst time.Duration
	broken                []string
}

func newWorld(terms match.Terms, starter match.Side, cheats [2]trick, pace Pace) *world {
	pact, lots := testPact(terms, starter)
	w := &world{pact: pact, delay: time.Millisecond, pace: pace, slowest: pace}
	for _, s := range match.Sides {
		m := &machine{side: s}
		m.duel = must(New(pact, testKeys[s], lots[s], w.instant(m)))
		m.disk, m.backup = m.duel.Saved(), m.duel.Saved()
		if cheats[s] != "" {
			m.cheat = &cheat{trick: cheats[s]}
		}
		w.machines[s] = m
	}
	w.hail()
	return w
}

func (w *world) breaks(promise int, what string) {
	w.broken = append(w.broken, fmt.Sprintf("promise %d at %v: %s", promise, w.now, what))
}

func (w *world) instant(m *machine) Instant {
	return Instant{Boot: decimal(m.boots), Up: w.now - m.booted, Wall: time.Unix(1e9, 0).Add(w.now + m.skew)}
}

func (m *machine) running() bool { return m.duel != nil && !m.asleep }

func (m *machine) sound() bool { return m.running() && !m.muted && !m.jammed && !m.offline }

func (w *world) hail() {
	for _, m := range w.machines {
		_ = w.step(m, Hail{Pace: w.pace})
	}
}

// relink replaces the link by a sound one of another pace, which loses what was on its way. It takes two who are there.
func (w *world) relink(pace Pace) {
	if slices.ContainsFunc(w.machines[:], func(m *machine) bool { return !m.sound() }) {
		return
	}
	w.pace, w.slowest, w.delay, w.shuffle = pace, max(w.slowest, pace), time.Millisecond, 0
	for _, m := range w.machines {
		m.inbox, m.losing = nil, 0
	}
	w.hail()
}

// step plays an input as a careful caller would: save, then send.
func (w *world) step(m *machine, in Input) error {
	if !m.running() {
		return nil
	}
	if m.cheat != nil {
		other := w.machines[m.side.Other()]
		m.cheat.now, m.cheat.luck = w.now, other.disk.Private.Secret
		out := m.cheat.step(m.duel, in)
		m.wake = w.now + beatEvery
		if m.cheat.disowns(m.duel) {
			w.post(m, Unknown{})
			return nil
		}
		w.transmit(m, out.Send)
		return nil
	}
	out, err := m.duel.Step(w.instant(m), in)
	fresh := m.duel.fresh
	if len(fresh) > 0 && m.doom == "before" {
		m.duel, m.doom = nil, ""
		return err
	}
	if out.Save {
		saved := m.duel.Saved()
		kept := slices.Clip(m.disk.Receipt.Events[:min(out.Kept, len(m.disk.Receipt.Events))])
		saved.Receipt.Events = append(kept, saved.Receipt.Events[out.Kept:]...)
		m.disk = saved
	}
	w.watch(m, in, fresh)
	if len(fresh) > 0 && m.doom == "after" {
		m.duel, m.doom = nil, ""
		return err
	}
	m.wake = 0
	if out.Wake > 0 {
		m.wake = w.now + out.Wake
	}
	w.transmit(m, out.Send)
	return err
}

// watch checks what must hold after every step of an honest player.
func (w *world) watch(m *machine, in Input, fresh []Event) {
	w.watchTime(m, fresh)
	if v := m.duel.View(); in == (Unknown{}) && (!v.Over || !v.Settled) {
		w.breaks(4, "the "+m.side.String()+" waits for an opponent who has no record of the duel")
	}
	for _, e := range fresh {
		if e.Kind == kindGuess || e.Kind == kindCommit {
			w.moves = append(w.moves, e)
		}
		thought := w.now - m.turnSince
		if e.Kind == kindGuess && !w.restored && !w.jumped && e.Used.duration() < thought-time.Millisecond {
			w.breaks(5, fmt.Sprintf("the %s thought for %v and was charged %d ms", m.side, thought, e.Used))
		}
	}
	v := m.duel.View()
	if turn := v.Match.Players[m.side].Guesses() + 1; v.MyTurn() && turn != m.turn {
		m.turn, m.turnSince = turn, w.now
	}
	for _, s := range match.Sides {
		if w.machines[s].cheat == nil && m.duel.logs[s].cheated {
			w.breaks(2, "the honest "+s.String()+" is called a cheat")
		}
	}
	if m.final != "" && !w.restored && (!v.Confirmed || v.Result.For(m.side) != m.final) {
		w.breaks(3, "the "+m.side.String()+"'s confirmed result changed")
	}
	if v.Confirmed {
		m.final = v.Result.For(m.side)
	}
}

// watchTime holds an honest player's ending, and its patience, to the true time.
func (w *world) watchTime(m *machine, fresh []Event) {
	if w.restored || w.jumped {
		return
	}
	terms := w.pact.Terms
	if m.away < terms.Grace.Duration() && slices.ContainsFunc(fresh, func(e Event) bool { return e.Absent }) {
		w.breaks(5, fmt.Sprintf("the %s signs its forfeit for an outage of %v", m.side, m.away))
	}
	if m.duel.level {
		m.away = 0
	}
	// The bound that docs/fair-play.md states. The turn under way and picking count
	// as moves, and a restart may forget one outage.
	moves := time.Duration(m.duel.match.Players[m.side.Other()].Guesses() + 2 + m.restarts)
	pace := time.Duration(w.slowest)
	if most := terms.Clock.Duration() + 5*time.Second + 2*pace + moves*(terms.Increment.Duration()+2*terms.Grace.Duration()+14*time.Second+7*pace); m.waited > most {
		w.breaks(4, fmt.Sprintf("the %s's clock has lasted %v", m.side.Other(), m.waited))
	}
}

func (w *world) transmit(from *machine, messages []Message) {
	from.letters += min(1, len(messages))
	for _, message := range messages {
		if len(message.Events) > 0 {
			w.sent = append(w.sent, message)
		}
		w.post(from, message)
	}
}

func (w *world) post(from *machine, in Input) {
	if from.muted || from.offline {
		return
	}
	if from.losing > 0 {
		from.losing--
		w.troubled, w.calm = w.troubled+w.calm+time.Duration(w.pace), 0 // it is an outage until the next heartbeat
		w.worst = max(w.worst, w.troubled)
		return
	}
	to, due := w.machines[from.side.Other()], w.now+w.delay
	w.posted++
	if w.pace > 0 {
		due += w.shuffle * time.Duration(w.posted%2)
	} else if n := len(to.inbox); n > 0 {
		due = max(due, to.inbox[n-1].due) // a stream keeps its order
	}
	to.inbox = append(to.inbox, packet{due, in})
	if w.duplicate {
		to.inbox = append(to.inbox, packet{due + w.shuffle, in})
	}
	slices.SortStableFunc(to.inbox, func(a, b packet) int { return cmp.Compare(a.due, b.due) })
}

// wait lets time pass, delivering messages and waking machines when they are due.
func (w *world) wait(span time.Duration) {
	for until := w.now + span; ; {
		next, act := until, func() {}
		idle := true
		for _, m := range w.machines {
			if len(m.inbox) > 0 && !m.jammed && m.inbox[0].due <= next {
				next, act, idle = m.inbox[0].due, func() { w.deliver(m) }, false
			}
			if m.running() && m.wake > 0 && m.wake <= next {
				next, act, idle = m.wake, func() { _ = w.step(m, Tick{}) }, false
			}
		}
		w.pass(max(0, next-w.now))
		act()
		if idle {
			return
		}
	}
}

func (w *world) pass(span time.Duration) {
	w.now += span
	for _, m := range w.machines {
		if !m.running() || m.offline {
			m.away, m.back = m.away+span, 0
			continue
		}
		// On a slow link, an absence is over once the machine has had time to save that.
		m.back += span
		if m.back > asleepAfter && m.duel.Times.Pace.Silence > 0 {
			m.away = 0
		}
		if !m.duel.ended() && m.duel.running(m.side.Other()) {
			m.waited += span
		}
	}
	if !w.machines[0].sound() || !w.machines[1].sound() {
		w.troubled, w.calm = w.troubled+w.calm+span, 0
		w.worst = max(w.worst, w.troubled)
		return
	}
	w.calm += span
	if w.troubled == 0 || w.calm >= w.slowest.quietAfter() {
		w.troubled, w.calm = 0, 0
	}
}

func (w *world) deliver(m *machine) {
	p := m.inbox[0]
	m.inbox = m.inbox[1:]
	if m.offline {
		return
	}
	if err := w.step(m, p.Input); err != nil && w.machines[m.side.Other()].cheat == nil {
		w.breaks(2, "an honest message was refused: "+err.Error())
	}
}

// restart runs the program from what is on the disk, by way of its JSON.
func (w *world) restart(m *machine) {
	m.restarts++
	var saved Saved
	text, err := json.Marshal(m.disk)
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	if err == nil {
		m.duel, err = Resume(saved, testKeys[m.side])
	}
	m.asleep = false
	if err != nil {
		w.breaks(5, "the saved duel does not open: "+err.Error())
		return
	}
	_ = w.step(m, Link{Up: !m.offline})
	w.hail()
}
