//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bullpen/board"
)

// duelOnce has a bot on one host find a bot on another, and play it.
func duelOnce(a, b *host, join ...string) {
	a.tb.Helper()
	host := a.bot("host", "--games", "1")
	agree(a.tb, b.bot(append([]string{"join", "--games", "1"}, join...)...).games(), host.games(), 1, board.Cracked)
}

func TestPlayersFindEachOtherOnAwkwardNetworks(t *testing.T) {
	t.Parallel()
	lan := func(h *host) { h.noIPv6(); h.ip("addr add " + h.addr + "/24 dev eth0") }
	for name, setUp := range map[string]func(h *host){
		"no default route": lan,
		"IPv4 link-local only": func(h *host) {
			h.noIPv6()
			h.ip("addr add " + strings.Replace(h.addr, "10.77", "169.254", 1) + "/16 dev eth0 scope link")
		},
		"IPv6 link-local only": func(*host) {},
		"default route on a VPN": func(h *host) {
			lan(h)
			h.ip("link add vpn0 type veth peer name vpn1", "addr add 10.8.0.2/24 dev vpn0", "link set vpn0 up", "link set vpn1 up", "route add default dev vpn0")
		},
		"Docker's address on both": func(h *host) {
			lan(h)
			h.ip("link add docker0 type bridge", "link add c0 type veth peer name c1", "link set c0 master docker0 up", "link set c1 up",
				"addr add 172.17.0.1/16 dev docker0", "link set docker0 up")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hosts := newSwitch(t, 2)
			setUp(hosts[0])
			setUp(hosts[1])
			duelOnce(hosts[0], hosts[1])
		})
	}
}

func TestAFirewallOnOneSideStopsNobody(t *testing.T) {
	t.Parallel()
	for _, guardedHosts := range []bool{true, false} {
		for _, guardedFirst := range []bool{true, false} {
			t.Run(fmt.Sprintf("it hosts %t, it starts first %t", guardedHosts, guardedFirst), func(t *testing.T) {
				guarded, open := pair(t)
				guarded.ufw()
				first, second, verbs := guarded, open, []string{"host", "join"}
				if !guardedFirst {
					first, second = open, guarded
				}
				if guardedHosts != guardedFirst {
					verbs = []string{"join", "host"}
				}
				early := first.bot(verbs[0], "--games", "1")
				first.awaitLog("network")
				agree(t, second.bot(verbs[1], "--games", "1").games(), early.games(), 1, board.Cracked)
			})
		}
	}
}

func TestBehindAFirewallThatAdmitsOnlyRepliesALateFriendIsFoundAndPlayed(t *testing.T) {
	guarded, open := pair(t)
	guarded.windowsFirewall()
	asked := open.count("ip saddr " + guarded.addr + " udp sport != 5353 udp dport 5353")
	open.run("ip", "addr", "add", "224.0.0.251/32", "dev", "eth0", "autojoin")
	ann := guarded.open("host", "--name", "Ann")
	// The fourth question is the first after a newcomer's three, and comes at 6 s.
	eventually(t, func() string { return unless(asked() >= 4, "the questions have stopped") })
	open.run("ip", "addr", "del", "224.0.0.251/32", "dev", "eth0")
	bob := open.open("--name", "Bob")
	bob.click("join.")
	first, second := pick(ann, bob)
	first.enter("0586")
	first.sees("You won", "Fair play verified")
	second.sees("You lost", "Fair play verified")
}

func TestWindowsFirewallAndUfwEachMeetAnOpenMachineInOneRoom(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 3)
	hosts[0].windowsFirewall()
	hosts[1].ufw()
	open := hosts[2].watcher()
	open.tell("host")
	for i, h := range hosts[:2] {
		h.bot("host")
		allSee([]watcher{open}, i+1)
	}
}

func TestTheLANsRecordsHoldNoLoopbackAddress(t *testing.T) {
	a, b := pair(t)
	a.bot("host")
	browser := b.watcher()
	browser.tell("ask")
	eventually(t, func() string { return unless(strings.Contains(browser.stdout.String(), `"a=`+a.addr+`"`), "no reply") })
	if reply := browser.stdout.String(); strings.Contains(reply, "127.0.0.1") || regexp.MustCompile(`[=\s]::1\b`).MatchString(reply) {
		t.Error(reply)
	}
}

func TestPlayersMeetThroughAReflectorAndNeverDialIt(t *testing.T) {
	t.Parallel()
	router, hosts := newHost(t), []*host{newHost(t), newHost(t)}
	router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
	for i, h := range hosts {
		port, subnet := fmt.Sprint("p", i), fmt.Sprint("10.77.", i, ".")
		router.ip("link add "+port+" type veth peer name eth0 netns "+h.name, "addr add "+subnet+"254/24 dev "+port, "link set "+port+" up")
		h.ip("link set eth0 up", "addr add "+subnet+"1/24 dev eth0", "route add default via "+subnet+"254")
	}
	dialled := router.count("meta l4proto tcp")
	router.avahi("[reflector]\nenable-reflector=yes\n")
	duelOnce(hosts[0], hosts[1])
	if n := dialled(); n > 0 {
		t.Errorf("the reflector got %d TCP packets", n)
	}
}

func TestALinkFormsAtARoundTripOfASecond(t *testing.T) {
	a, b := pair(t)
	a.cut()
	b.cut()
	a.hub.delay(500 * time.Millisecond)
	host := a.bot("host", "--games", "1")
	agree(t, b.bot("join", "--games", "1").games(), host.games(), 1, board.Cracked)
}

func TestWithMulticastBlockedAnAddressServes(t *testing.T) {
	a, b := pair(t)
	for _, h := range []*host{a, b} {
		h.filter("accept", "udp dport 5353 drop")
	}
	duelOnce(a, b, a.addr)

	usual := a.bot("host", "--name", "Default")
	eventually(t, func() string {
		return unless(strings.Contains(usual.stderr.String(), ":24271"), "the usual port is not taken")
	})
	ann := a.open("host", "--name", "Fallback")
	ann.sees("Your address: 10.77.0.1:24272")
	bob := b.open()
	bob.sees("0 players nearby")
	bob.click("trouble")
	bob.sees("ufw", "the likeliest first\n10.77.0.2:24271")
	bob.press("Escape")
	bob.click("address")
	bob.find("address.field")
	for _, try := range [][2]string{{"10.77.0.1:x", "not an address"}, {"10.77.0.1:9", "Nobody answers"}, {"10.77.0.2", "your own"}, {" 10.77.0.1:24272 ", "Join Fallback"}} {
		bob.press("ctrl+a")
		bob.write(try[0])
		bob.press("Return")
		bob.sees(try[1])
	}
	bob.click("join.")
	ann.sees("Pick your secret")
}

func TestTheNetworkMayComeUpAfterTheProgram(t *testing.T) {
	t.Parallel()
	hosts := newSwitch(t, 2)
	a, b := hosts[0], hosts[1]
	a.unplug()
	b.unplug()
	host, window := a.bot("host", "--name", "Ann"), b.open()
	window.sees("No network")
	for _, h := range hosts {
		h.plug()
		h.move(h.addr)
	}
	window.sees("Join Ann")
	host.kill()
	window.sees("Nobody else is here yet")
	window.click("host")
	window.sees("Your address: 10.77.0.2")
}

func TestAnAddressMayChangeInTheLobbyAndMidDuel(t *testing.T) {
	a, b := pair(t)
	a.noIPv6()
	b.noIPv6()
	host, window := a.bot("host", "--name", "Ann", "--games", "1", "--think", "1h"), b.open()
	window.sees("Join Ann")
	a.move("10.77.0.50")
	b.awaitLog("addr=10.77.0.50")
	window.click("join.")
	window.mustPick()
	a.move("10.77.0.60")
	b.move("10.77.0.61")
	window.enter("4271")
	b.awaitLog("addr=10.77.0.60")
	window.click("resign", "dialog.confirm")
	window.sees("Fair play verified")
	if g := host.games()[0]; g.Secret != "4271" || !g.Confirmed {
		t.Errorf("the host holds %+v", g)
	}
}

// avahi runs the daemon with some settings, and a /run of its own for its process ID.
func (h *host) avahi(settings string) {
	h.tb.Helper()
	config := filepath.Join(h.home, "avahi.conf")
	if err := os.WriteFile(config, []byte("[server]\nenable-dbus=no\n"+settings), 0o600); err != nil {
		h.tb.Fatal(err)
	}
	const start = `mount -t tmpfs none /run && exec avahi-daemon --no-drop-root --no-chroot --no-rlimits -f "$0"`
	avahi := h.spawn(h.command("unshare", "--mount", "sh", "-c", start, config))
	eventually(h.tb, func() string {
		return unless(strings.Contains(avahi.stderr.String(), "startup complete"), avahi.stderr.String())
	})
}

func TestAvahiOnTheSameHostIsNoObstacle(t *testing.T) {
	a, b := pair(t)
	a.avahi("")
	duelOnce(a, b)
	duelOnce(b, a)
}

func TestTwoProfilesOnOneHostFindEachOther(t *testing.T) {
	a, _ := pair(t)
	duelOnce(a, a)
	alone := newHost(t) // it has loopback and nothing else
	duelOnce(alone, alone)
}

func TestAPeerOfAnotherVersionIsListedAsNeedingAnUpdate(t *testing.T) {
	a, b := pair(t)
	window := b.open()
	a.watcher().tell("future")
	window.sees("The player at 10.77.0.1 has another version")
}
