//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const roleVariable = "BULLPEN_E2E_ROLE"

// TestMain starts the tests again in namespaces of their own. So no packet can
// reach a real interface, and every process ends when the tests do.
func TestMain(m *testing.M) {
	var err error
	switch os.Getenv(roleVariable) {
	case "":
		args := []string{"unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"}
		if os.Geteuid() != 0 {
			args = append(args, "--map-root-user")
		}
		_ = os.Unsetenv(roleVariable) // it may be there, empty
		env := append([]string{roleVariable + "=tests", "PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin"}, os.Environ()...)
		var unshare string
		if unshare, err = exec.LookPath("unshare"); err == nil {
			err = syscall.Exec(unshare, append(args, os.Args...), env)
		}
	case "watcher":
		err = watch()
	case "colleague":
		err = obey()
	case "peak":
		err = printPeak(os.Args[1:])
	case "delay":
		err = delayFrames("p0", "p1", os.Getenv(delayVariable))
	default:
		const setUp = "mount -t tmpfs none /run && mkdir -p /tmp/.X11-unix && mount -t tmpfs none /tmp/.X11-unix && ip link set lo up"
		if err = exec.CommandContext(context.Background(), "sh", "-c", setUp).Run(); err == nil {
			os.Exit(m.Run())
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", err)
		os.Exit(1)
	}
}

// patience bounds every wait. It is a guard against hanging, not a target.
const patience = 60 * time.Second

// eventually waits for a condition, which returns "" or what is still wrong.
func eventually(tb testing.TB, wrong func() string) {
	tb.Helper()
	eventuallyWithin(tb, patience, wrong)
}

func eventuallyWithin(tb testing.TB, limit time.Duration, wrong func() string) {
	tb.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		what := wrong()
		if what == "" {
			return
		}
		if time.Since(start) > limit {
			tb.Fatal(what)
		}
	}
}

func unless(ok bool, what string) string {
	if ok {
		return ""
	}
	return what
}

func output(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", cmd.Args, err, out)
	}
	return string(out)
}

var serial atomic.Int32

// A host is a network namespace with a home folder.
type host struct {
	tb      testing.TB
	name    string
	program string // the path of the build that it runs; its probe build is beside it
	home    string
	addr    string // on eth0
	port    string // its port on the switch
	hub     *host
	display string
	frames  string   // the folder of its screen's pixels
	env     []string // more for all that it runs
}

func newHost(tb testing.TB) *host {
	tb.Helper()
	h := &host{tb: tb, name: fmt.Sprint("n", serial.Add(1)), program: binary("bullpen"), home: tb.TempDir()}
	output(tb, exec.CommandContext(tb.Context(), "ip", "netns", "add", h.name))
	tb.Cleanup(func() { _ = exec.CommandContext(context.Background(), "ip", "netns", "del", h.name).Run() })
	h.ip("link set lo up")
	return h
}

// newSwitch returns hosts on one switch, with their links up and no IPv4 address.
func newSwitch(tb testing.TB, count int) []*host {
	tb.Helper()
	hub := newHost(tb)
	hub.ip("link add lan type bridge mcast_snooping 0", "link set lan up")
	hosts := make([]*host, count)
	for i := range hosts {
		h := newHost(tb)
		h.hub, h.port, h.addr, hosts[i] = hub, fmt.Sprint("p", i), fmt.Sprint("10.77.0.", i+1), h
		hub.ip("link add "+h.port+" type veth peer name eth0 netns "+h.name, "link set "+h.port+" master lan up")
		h.ip("link set eth0 up")
	}
	return hosts
}

// newLAN returns hosts on an ordinary network.
func newLAN(tb testing.TB, count int) []*host {
	tb.Helper()
	hosts := newSwitch(tb, count)
	for _, h := range hosts {
		h.ip("addr add "+h.addr+"/24 dev eth0", "route add default dev eth0")
	}
	return hosts
}

// pair returns two hosts on an ordinary network, for a test that runs beside others.
func pair(t *testing.T) (a, b *host) {
	t.Helper()
	t.Parallel()
	hosts := newLAN(t, 2)
	return hosts[0], hosts[1]
}

func (h *host) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.tb.Context(), "nsenter", append([]string{"--net=/run/netns/" + h.name, name}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + h.home, "XDG_RUNTIME_DIR=" + h.home, "LANG=C.UTF-8"}
	if h.display != "" {
		cmd.Env = append(cmd.Env, "DISPLAY="+h.display)
	}
	cmd.Env = append(cmd.Env, h.env...)
	return cmd
}

func (h *host) run(name string, args ...string) {
	h.tb.Helper()
	output(h.tb, h.command(name, args...))
}

func (h *host) ip(commands ...string) {
	h.tb.Helper()
	cmd := h.command("ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	output(h.tb, cmd)
}

// filter gives the host a stateful firewall on what comes in: a policy, and rules before it.
func (h *host) filter(policy, rules string) {
	h.tb.Helper()
	h.run("nft", "table inet guard { chain in { type filter hook input priority 0; policy "+policy+"; "+rules+"; }; }")
}

// windowsFirewall admits only replies, as Windows' does once its prompt is dismissed.
func (h *host) windowsFirewall() {
	h.tb.Helper()
	h.filter("drop", "iif lo accept; meta l4proto tcp ct state established accept; udp sport 5353 udp dport != 5353 accept; "+
		"meta l4proto { icmp, igmp, ipv6-icmp } accept")
}

// ufw admits mDNS by multicast, and no reply to it, as Ubuntu's firewall does.
func (h *host) ufw() {
	h.tb.Helper()
	h.filter("drop", "iif lo accept; ct state established,related accept; ip daddr 224.0.0.251 udp dport 5353 accept")
}

// count returns a function that counts the packets that have come in and match a rule.
func (h *host) count(match string) func() (packets int) {
	h.tb.Helper()
	table := fmt.Sprint("inet tally", serial.Add(1))
	h.run("nft", "table "+table+" { chain in { type filter hook input priority -1; "+match+" counter; }; }")
	return h.counter(table)
}

// counter returns a function that reads the one counter of a table.
func (h *host) counter(table string) func() (packets int) {
	return func() (packets int) {
		_, counter, _ := strings.Cut(output(h.tb, h.command("nft", "list table "+table)), "counter packets ")
		if _, err := fmt.Sscan(counter, &packets); err != nil {
			h.tb.Fatal(err)
		}
		return packets
	}
}

// role runs this test program on the host, in one of TestMain's roles.
func (h *host) role(name string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := h.command(self)
	cmd.Env = append(cmd.Env, roleVariable+"="+name)
	return cmd
}

// unplug pulls the cable, which the host can see. cut loses its packets, which it cannot.
func (h *host) unplug() { h.hub.ip("link set " + h.port + " down") }
func (h *host) plug()   { h.hub.ip("link set " + h.port + " up") }
func (h *host) cut()    { h.hub.ip("link set " + h.port + " nomaster") }
func (h *host) heal()   { h.hub.ip("link set " + h.port + " master lan") }

// move gives the host another address in place of its own.
func (h *host) move(addr string) {
	h.ip("addr flush dev eth0", "addr add "+addr+"/24 dev eth0")
	h.addr = addr
}

// noIPv6 leaves IPv4 as the only way to the host.
func (h *host) noIPv6() { h.run("sh", "-c", "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6") }

func (h *host) profile() string { return filepath.Join(h.home, ".config", "bullpen") }

// log returns the first profile's troubleshooting log.
func (h *host) log() string {
	text, _ := os.ReadFile(filepath.Join(h.profile(), "bullpen.log"))
	return string(text)
}

func (h *host) awaitLog(words string) {
	h.tb.Helper()
	eventually(h.tb, func() string { return unless(strings.Contains(h.log(), words), "no "+words+" in\n"+h.log()) })
}
