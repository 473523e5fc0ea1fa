//go:build e2e

package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"bullpen/app/meeting"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// obey is the main function of a colleague: a windowless player that carries out an order
// a line, and answers each with two numbers.
func obey() error {
	profile, err := store.Open(os.Getenv("HOME"))
	if err != nil {
		return err
	}
	player, err := play.New(play.Config{Profile: profile, Name: "Colleague", Log: slog.New(slog.DiscardHandler), Role: play.AsBot})
	if err != nil {
		return err
	}
	c := &obedient{player: player, unwatch: func() {}}
	for orders := bufio.NewScanner(os.Stdin); err == nil && orders.Scan(); {
		var first, second int64
		verb, value, _ := strings.Cut(orders.Text(), " ")
		first, second, err = c.carryOut(verb, value)
		fmt.Println(first, second)
	}
	return err
}

type obedient struct {
	player  *play.Player
	unwatch func()
}

func (c *obedient) await(done func(play.Snapshot) bool) play.Snapshot {
	s, _ := c.player.Await(context.Background(), done) // nothing closes the player
	return s
}

func (c *obedient) carryOut(verb, value string) (first, second int64, err error) {
	a, ctx := c.player, context.Background()
	switch verb {
	case "connect":
		err = a.Hub.Connect()
	case "meet":
		c.await(func(s play.Snapshot) bool { return fmt.Sprint(len(s.Nearby)) == value })
	case "rename":
		err = a.Rename(lobby.Name(value))
	case "summon":
		err = meeting.Summon(ctx, a.Hub, meeting.Summons{Who: lobby.Query(value), Terms: match.Terms{Rules: match.Standard.Rules, Clock: match.MaxClock, Grace: 60}})
	case "ready":
		c.await(func(s play.Snapshot) bool { return s.Table != nil && s.Table.MustPick() })
		err = a.Duels.Ready("4271")
	case "starts":
		if t := c.await(func(s play.Snapshot) bool { return !s.Table.Match.Picking() }).Table; t.MyTurn() {
			first = 1
		}
	case "audience":
		c.await(func(s play.Snapshot) bool { return fmt.Sprint(s.Watch.Watchers) == value })
	case "guess":
		c.await(func(s play.Snapshot) bool { return s.Table.MyTurn() })
		first, err = time.Now().UnixNano(), a.Duels.Guess("1239")
		c.await(func(s play.Snapshot) bool { return s.Table.Match.Players[s.Table.Me].Pending == "" })
		second = time.Now().UnixNano()
	case "watch":
		for _, p := range a.Snapshot().Nearby {
			if string(p.Name) == value {
				ctx, c.unwatch = context.WithCancel(context.Background())
				err = a.Watching.Watch(ctx, p.ID, p.Pairing.With)
			}
		}
	case "unwatch":
		c.unwatch()
	case "rows":
		c.await(func(s play.Snapshot) bool {
			w := s.Watch.Watching.Duel
			return w != nil && fmt.Sprint(len(w.Match.Players[match.Host].Rows)+len(w.Match.Players[match.Guest].Rows)) == value
		})
		first = time.Now().UnixNano()
	}
	return first, second, err
}

type colleague struct {
	*process
	orders  io.Writer
	pending int // the count of orders given
}

func (h *host) colleague() *colleague {
	cmd := h.role("colleague")
	orders, _ := cmd.StdinPipe()
	return &colleague{process: h.spawn(cmd), orders: orders}
}

// order gives an order to some colleagues, and does not wait.
func order(line string, to ...*colleague) {
	for _, c := range to {
		_, _ = fmt.Fprintln(c.orders, line)
		c.pending++
	}
}

// answer waits for the answer to the last order.
func (c *colleague) answer() (first, second int64) {
	c.tb.Helper()
	var lines []string
	eventually(c.tb, func() string {
		lines = strings.Split(c.stdout.String(), "\n")
		return unless(len(lines) > c.pending, c.addr+" does not answer: "+c.stderr.String())
	})
	_, err := fmt.Sscan(lines[c.pending-1], &first, &second)
	check(c.tb, err)
	return first, second
}

func command(line string, to ...*colleague) {
	order(line, to...)
	for _, c := range to {
		c.answer()
	}
}

// BenchmarkBusyRoom has 50 players: 18 bots in nine series of duels at a human pace, two
// whose moves are timed, 10 who watch those two half of the time, and 20 who are idle.
func BenchmarkBusyRoom(b *testing.B) {
	hosts := newLAN(b, roomSize)
	var colleagues []*colleague
	for _, h := range hosts[18:] {
		colleagues = append(colleagues, h.colleague())
	}
	command("connect", colleagues...)
	for i, h := range hosts[:18] {
		h.bot("host", "--name", fmt.Sprint("Bot ", i), "--for", fmt.Sprint("Bot ", i^1), "--think", "2s")
	}
	command(fmt.Sprint("meet ", roomSize-1), colleagues...)
	players, watchers, idle := colleagues[:2], colleagues[2:12], colleagues[12:]
	for i, c := range players {
		order(fmt.Sprint("rename Player ", i), c)
		order(fmt.Sprint("summon Player ", 1-i), c)
	}
	command("ready", players...)
	order("starts", players[0])
	if starts, _ := players[0].answer(); starts == 0 {
		players[0], players[1] = players[1], players[0]
	}
	time.Sleep(15 * time.Second) // until every newcomer has stopped asking

	var before []float64
	for _, c := range idle {
		before = append(before, c.packetsSent())
	}
	var (
		start, rows = time.Now(), 0
		alone, seen []float64
		slowest     time.Duration
	)
	move := func(audience []*colleague) float64 {
		rows++
		order(fmt.Sprint("rows ", rows), audience...)
		time.Sleep(200 * time.Millisecond) // the last move, and these orders, are out of the way
		order("guess", players[1-rows%2])
		sent, answered := players[1-rows%2].answer()
		for _, c := range audience {
			arrived, _ := c.answer()
			slowest = max(slowest, time.Duration(arrived-sent))
		}
		return float64(answered-sent) / 1e6
	}
	for range 15 {
		for range 10 {
			alone = append(alone, move(nil))
		}
		order("watch Player 0", watchers...)
		command(fmt.Sprint("rows ", rows), watchers...)
		command("audience 10", players...)
		for range 10 {
			seen = append(seen, move(watchers))
		}
		command("unwatch", watchers...)
		command("audience 0", players...)
	}
	var busiest float64
	for i, c := range idle {
		busiest = max(busiest, c.packetsSent()-before[i])
	}
	b.Logf("a move takes %.2f ms alone, and %.2f ms watched; the run took %v", median(alone), median(seen), time.Since(start).Round(time.Second))
	target(b, busiest/time.Since(start).Seconds(), 10, "packets/s")
	target(b, slowest.Seconds(), 0.25, "s-to-watchers")
	target(b, median(seen)/median(alone), 1.2, "x-unwatched")
}
