//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/bots"
	"bullpen/app/internal/fresh"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// oneWay is the delay on each home's line.
const oneWay = 10 * time.Millisecond

// BenchmarkAcceptToPicking times a real window from the click on Accept until it takes a secret, with a round
// trip of 40 ms between the homes. It gives the slowest of five for each way in.
func BenchmarkAcceptToPicking(b *testing.B) {
	for way, kind := range map[string]nat{"forwarded": symmetric, "punched": cone, "relayed": symmetric, "mailed": symmetric} {
		n := newInternet(b)
		n.delay = oneWay
		ann, bob := n.home(kind), n.home(kind)
		flags := []string{"host", "--invite", "--address", ann.forward(24300)}
		shown, limit := direct, 2.0
		switch way {
		case "mailed":
			flags[2], flags[3], shown, limit = "--mailbox", n.mailbox().url, mailed, 3
		case "relayed":
			shown = relayed
			fallthrough
		case "punched":
			_, relay := n.server().relay()
			flags[2], flags[3] = "--relay", relay
		}
		time.Sleep(2 * time.Second) // the kernel takes up to a second to bring a new cable up
		var slowest time.Duration
		for range 5 {
			ann.home, bob.home = b.TempDir(), b.TempDir()
			host := ann.bot(flags...)
			w := bob.open(host.opening().Invitation)
			w.find("accept-invitation")
			start := time.Now()
			w.click("accept-invitation")
			w.mustPick()
			slowest = max(slowest, time.Since(start))
			w.sees(shown)
			w.kill()
			host.kill()
		}
		target(b, slowest.Seconds(), limit, "s-"+way)
	}
}

// BenchmarkMailbox plays six guesses each in five minutes between two real windows, with a round trip of 40 ms
// between the homes. It gives the slowest answer, and the most messages that either side has sent, from first to last.
func BenchmarkMailbox(b *testing.B) {
	const guesses, span = 12, 5 * time.Minute
	n := newInternet(b)
	n.delay = oneWay
	annsHome, bobsHome, post := n.home(symmetric), n.home(symmetric), n.mailbox()
	time.Sleep(2 * time.Second) // the kernel takes up to a second to bring a new cable up
	ann := annsHome.open("host", "--invite", "--mailbox", post.url, "--format", "positions", "--json")
	bob := bobsHome.open(ann.opening().Invitation)
	ann.press("shift")
	bob.click("accept-invitation")
	mover, other := pick(ann, bob)
	var slowest time.Duration
	for i := range guesses {
		time.Sleep(span / guesses) // the player thinks
		answered := func() int { return strings.Count(mover.words(), "9, absent") }
		before, guess := answered(), fmt.Sprint("93", []int{12, 14, 15, 16, 17, 18}[i/2])
		if i == guesses-1 {
			mover.enter("4271")
			break
		}
		mover.write(guess)
		start := time.Now()
		mover.press("Return")
		eventually(b, func() string { return unless(answered() > before, "no answer in "+mover.words()) })
		slowest = max(slowest, time.Since(start))
		mover, other = other, mover
	}
	mover.sees("You won", "Fair play verified")
	other.sees("You lost", "Fair play verified")
	quit(ann, bob)
	target(b, slowest.Seconds(), 0.5, "s-answer")
	target(b, float64(max(post.letters(annsHome), post.letters(bobsHome))), float64(mailbox.DuelCost), "messages")
}

// BenchmarkRelay has one relay carry 200 series of duels at once, each with a guess a second. The players are
// in this process, four to an address, and are given no other way in.
func BenchmarkRelay(b *testing.B) {
	const series = 200
	self := &host{tb: b, program: binary("bullpen")}
	relay := self.spawn(exec.CommandContext(b.Context(), self.program, "relay", "--json", "--data-dir", b.TempDir()))
	name, err := wan.ParseRelay(relay.opening().Relay)
	check(b, err)
	idle := relay.status("VmRSS")

	ctx, stop := context.WithCancel(b.Context())
	var (
		running sync.WaitGroup
		players []*play.Player
		decided atomic.Int32
	)
	defer running.Wait()
	defer stop()
	player := func(meet func(*play.Player) error) {
		a := benchPlayer(b)
		check(b, meet(a))
		players = append(players, a)
		bot := a.Duelist(bots.Bot{Level: solver.Novice, Random: fresh.Random(), Think: func(time.Duration) time.Duration { return time.Second }}, a.Inviting.AwaitGuest)
		bot.Report = func(g store.Game) error {
			if g.Confirmed && g.Reason == board.Cracked {
				decided.Add(1)
			}
			return nil
		}
		running.Go(func() { _ = bot.Run(ctx, 0) }) // the count of duels says how it went
	}
	for i := range series {
		// A connection to an address of one's own comes from that address.
		name.Host = fmt.Sprint("10.78.0.", 1+i/2)
		output(b, exec.CommandContext(ctx, "ip", "addr", "replace", name.Host+"/32", "dev", "lo"))
		var l inviting.Invitation
		player(func(a *play.Player) (err error) {
			l, err = a.Inviting.Invite(ctx, match.Standard, inviting.Access{Relay: name})
			return err
		})
		l.Addrs = nil
		player(func(a *play.Player) error { return a.Inviting.Accept(ctx, l.Invitation, nil) })
	}
	const span = time.Minute
	before, cpu := decided.Load(), relay.cpuSeconds()
	time.Sleep(span)
	duels, through := (decided.Load()-before)/2, map[peer.ID]bool{}
	for _, a := range players {
		if s := a.Snapshot(); s.Table != nil && s.Table.Present && s.Table.Record.Route.Way == mesh.Relayed {
			through[s.Me] = true
		}
	}
	if len(through) != 2*series || duels < series {
		b.Errorf("%d players are relayed, and %d duels have been decided", len(through), duels)
	}
	b.ReportMetric(float64(duels), "duels")
	b.ReportMetric(idle, "MB-idle")
	b.ReportMetric(100*(relay.cpuSeconds()-cpu)/span.Seconds(), "%-cpu")
	target(b, relay.status("VmHWM"), 100, "MB")
}

// benchPlayer keeps its profile in memory, since 400 players do not share one disk.
func benchPlayer(b *testing.B) *play.Player {
	dir, err := os.MkdirTemp("/run", "") //nolint:usetesting // the tests' own /run is in memory
	check(b, err)
	profile, err := openProfile(dir)
	check(b, err)
	a, err := play.New(play.Config{Profile: profile, Name: "Ox", Log: slog.New(slog.DiscardHandler), Role: play.AsBot})
	check(b, err)
	b.Cleanup(func() {
		a.Close()
		check(b, errors.Join(profile.Close(), os.RemoveAll(dir)))
	})
	return a
}
