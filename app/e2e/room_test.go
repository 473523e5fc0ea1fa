//go:build e2e

package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/miekg/dns"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// watch is the main function of a watcher: a windowless player that hosts or
// cancels when it is told to, and prints how many offers it sees, and when.
func watch() error {
	profile, err := store.Open(os.Getenv("HOME"))
	if err != nil {
		return err
	}
	player, err := play.New(play.Config{Profile: profile, Name: "Watcher", Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	go func() {
		last := -1
		_, _ = player.Await(context.Background(), func(s play.Snapshot) bool {
			offers := 0
			for _, p := range s.Nearby {
				if p.Offer != nil {
					offers++
				}
			}
			if offers != last {
				last = offers
				fmt.Println(offers, time.Now().UnixNano())
			}
			return false
		})
	}()
	for orders := bufio.NewScanner(os.Stdin); err == nil && orders.Scan(); {
		switch orders.Text() {
		case "host":
			if err = player.Hub.Connect(); err == nil {
				err = player.Hub.Host(match.Standard, lobby.AtOnce)
			}
		case "cancel":
			player.Hub.Cancel()
		case "future":
			err = announceFuture()
		case "ask":
			err = printReply()
		}
	}
	return err
}

// announceFuture announces a player of a protocol version still to come.
func announceFuture() error {
	txt, _ := dns.NewRR(`x._bullpen._tcp.local. 120 IN TXT "v=2"`)
	packet, _ := (&dns.Msg{MsgHdr: dns.MsgHdr{Response: true}, Answer: []dns.RR{txt}}).Pack()
	conn, err := new(net.Dialer).DialContext(context.Background(), "udp4", "224.0.0.251:5353")
	for ; err == nil; time.Sleep(200 * time.Millisecond) {
		_, err = conn.Write(packet)
	}
	return err
}

// printReply asks who is on the network, as any mDNS browser may, and prints the first reply.
func printReply() error {
	conn, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return err
	}
	packet, _ := new(dns.Msg).SetQuestion("_bullpen._tcp.local.", dns.TypePTR).Pack()
	go func() {
		for ; ; time.Sleep(200 * time.Millisecond) {
			_, _ = conn.WriteToUDP(packet, &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353})
		}
	}()
	reply, err := (&dns.Conn{Conn: conn, UDPSize: 9000}).ReadMsg()
	fmt.Println(reply)
	return err
}

type watcher struct {
	*process
	orders io.Writer
}

func (h *host) watcher() watcher {
	cmd := h.role("watcher")
	orders, _ := cmd.StdinPipe()
	return watcher{h.spawn(cmd), orders}
}

func (w watcher) tell(order string) { _, _ = fmt.Fprintln(w.orders, order) }

// allSee waits until every watcher sees a number of offers, and returns when the last one did.
func allSee(watchers []watcher, want int) (last time.Time) {
	for _, w := range watchers {
		eventually(w.tb, func() string {
			fields := append([]string{"", ""}, strings.Fields(w.stdout.String())...)
			offers, at := fields[len(fields)-2], fields[len(fields)-1]
			if nanos, _ := strconv.ParseInt(at, 10, 64); offers == strconv.Itoa(want) && time.Unix(0, nanos).After(last) {
				last = time.Unix(0, nanos)
			}
			return unless(offers == strconv.Itoa(want), fmt.Sprintf("%s sees %s offers, want %d", w.addr, offers, want))
		})
	}
	return last
}

const roomSize = 50

// fullRoom returns a room in which everyone hosts and sees every other offer: one
// bot of the release build, and watchers. Linux has one table of neighbours for
// all namespaces, so this needs net.ipv4.neigh.default.gc_thresh3 of 8192 or more.
func fullRoom(tb testing.TB) (*process, []watcher) {
	tb.Helper()
	hosts := newLAN(tb, roomSize)
	bot := hosts[0].bot("host")
	var watchers []watcher
	for _, h := range hosts[1:] {
		w := h.watcher()
		w.tell("host")
		watchers = append(watchers, w)
	}
	allSee(watchers, roomSize-1)
	return bot, watchers
}

func TestFiftyPeersSeeEveryOfferComeAndGo(t *testing.T) {
	_, watchers := fullRoom(t)
	one, others := watchers[0], watchers[1:]
	one.tell("cancel")
	allSee(others, roomSize-2)
	one.tell("host")
	allSee(others, roomSize-1)
	one.cut()
	allSee(others, roomSize-2)
}

// target reports a figure, and fails the benchmark if it is over its limit.
func target(b *testing.B, value, limit float64, unit string) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
	if value > limit {
		b.Errorf("%.3f %s is over the target of %v", value, unit, limit)
	} else if b.Failed() {
		b.Logf("%.3f %s", value, unit) // a benchmark that has failed prints no metrics
	}
}

// status reads a figure in kB from /proc/PID/status, and returns it in MB.
func (p *process) status(field string) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(text), field+":")
	kB, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return kB * 1024 / 1e6
}

func (p *process) packetsSent() float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/net/dev", p.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(text), "eth0:")
	packets, _ := strconv.ParseFloat(strings.Fields(rest)[9], 64)
	return packets
}

func BenchmarkFullRoom(b *testing.B) {
	bot, watchers := fullRoom(b)
	one, others := watchers[0], watchers[1:]
	time.Sleep(15 * time.Second) // until every newcomer has stopped asking

	const idle = 60 * time.Second
	var before []float64
	for _, w := range watchers {
		before = append(before, w.packetsSent())
	}
	time.Sleep(idle)
	var busiest float64
	for i, w := range watchers {
		busiest = max(busiest, w.packetsSent()-before[i])
	}
	target(b, busiest/idle.Seconds(), 10, "packets/s")
	target(b, bot.status("RssAnon"), 25, "MB")

	var slowest time.Duration
	for i := range 20 {
		start := time.Now()
		one.tell([]string{"cancel", "host"}[i%2])
		slowest = max(slowest, allSee(others, roomSize-2+i%2).Sub(start))
	}
	target(b, slowest.Seconds(), 0.25, "s-to-spread")
	start := time.Now()
	one.cut()
	target(b, allSee(others, roomSize-2).Sub(start).Seconds(), 15, "s-to-vanish")
}

// BenchmarkOfferListed times a guest from the start of its process to the offer
// in its list: the slowest of ten with no window, and the median with one.
func BenchmarkOfferListed(b *testing.B) {
	hosts := newLAN(b, 2)
	hosts[0].bot("host")
	hosts[0].awaitLog("network")
	var slowest time.Duration
	for range 10 {
		hosts[1].home = b.TempDir()
		start := time.Now()
		guest := hosts[1].watcher()
		guest.tell("host")
		slowest = max(slowest, allSee([]watcher{guest}, 1).Sub(start))
		guest.kill()
	}
	target(b, slowest.Seconds(), 0.5, "s-windowless")

	hosts[1].screen()
	var times []float64
	for range 7 {
		hosts[1].home = b.TempDir()
		start := time.Now()
		guest := hosts[1].launch()
		guest.find("join.")
		times = append(times, time.Since(start).Seconds())
		guest.kill()
	}
	target(b, median(times), 0.5, "s-in-window")
}

// BenchmarkBehindAFirewall times a player whose firewall admits only replies, from
// the start of a friend who comes later to that friend's offer in its list.
func BenchmarkBehindAFirewall(b *testing.B) {
	var slowest time.Duration
	for i := range 10 {
		hosts := newLAN(b, 2)
		hosts[0].windowsFirewall()
		early := hosts[0].watcher()
		early.tell("host")
		time.Sleep(6*time.Second + time.Duration(i)*1300*time.Millisecond)
		start := time.Now()
		friend := hosts[1].bot("host")
		slowest = max(slowest, allSee([]watcher{early}, 1).Sub(start))
		friend.kill()
		early.kill()
	}
	target(b, slowest.Seconds(), 5, "s-to-find")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
