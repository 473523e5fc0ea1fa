//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// An internet is public hosts and homes around one switch, with no way out of the tests' namespaces.
// Its addresses are not those for documentation, on which miniupnpd maps no port.
type internet struct {
	hub   *host
	hosts int
	delay time.Duration // each way, on each home's line
}

func newInternet(tb testing.TB) *internet {
	tb.Helper()
	hub := newHost(tb)
	hub.ip("link add lan type bridge mcast_snooping 0", "link set lan up")
	return &internet{hub: hub}
}

// server returns a host with a public address.
func (n *internet) server() *host { return n.attach(0) }

func (n *internet) attach(delay time.Duration) *host {
	n.hosts++
	h := newHost(n.hub.tb)
	h.hub, h.port, h.addr = n.hub, fmt.Sprint("p", n.hosts), fmt.Sprint("11.77.0.", n.hosts)
	if delay == 0 {
		n.hub.ip("link add " + h.port + " type veth peer name eth0 netns " + h.name)
	} else {
		cable := newHost(h.tb)
		cable.noIPv6()
		cable.ip("link add p0 type veth peer name eth0 netns "+h.name, "link add p1 type veth peer name "+h.port+" netns "+n.hub.name, "link set p0 up", "link set p1 up")
		cable.delay(delay)
	}
	n.hub.ip("link set " + h.port + " master lan up")
	h.ip("addr add "+h.addr+"/24 dev eth0", "link set eth0 up")
	return h
}

// A nat is a kind of router. None lets in what nobody has asked for.
type nat string

const (
	cone      nat = "cone"      // it keeps a connection's inner port
	symmetric nat = "symmetric" // it picks another for each destination
	answering nat = "answering" // a cone that refuses a stranger aloud
	tcponly   nat = "tcponly"   // a cone that passes no UDP
)

// rule returns a part of a firewall that only one kind of router has.
func (n nat) rule(kind nat, rule string) string { return unless(n != kind, rule) }

// A home is a router, and the first player behind it.
type home struct {
	*host
	router  *host
	lender  *process // its miniupnpd
	number  int
	players int
}

func (n *internet) home(kind nat) *home {
	router := n.attach(n.delay)
	h := &home{router: router, number: n.hosts}
	router.ip("link add lan type bridge mcast_snooping 0", fmt.Sprintf("addr add 192.168.%d.1/24 dev lan", h.number), "link set lan up", "route add blackhole default")
	router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
	// The three empty chains are miniupnpd's, under the names that it expects.
	router.run("nft", `table inet filter {
		chain miniupnpd { }; chain prerouting_miniupnpd { }; chain postrouting_miniupnpd { }
		chain inward { type nat hook prerouting priority dstnat; jump prerouting_miniupnpd; }
		chain outward { type nat hook postrouting priority srcnat; meta nfproto ipv4 oifname eth0 masquerade `+kind.rule(symmetric, "fully-random")+`; }
		chain input { type filter hook input priority filter; meta nfproto ipv4 iifname eth0 ct state new,invalid `+cmp.Or(kind.rule(answering, "accept"), "drop")+`; }
		chain forward { type filter hook forward priority filter; policy drop; `+kind.rule(tcponly, "meta l4proto udp drop;")+`
			ct state established,related accept; ct status dnat accept; iifname lan accept; }
	}`)
	h.host = h.housemate()
	return h
}

// housemate returns another player in the home.
func (h *home) housemate() *host {
	h.players++
	p := newHost(h.router.tb)
	p.hub, p.port, p.addr = h.router, fmt.Sprint("h", h.players), fmt.Sprintf("192.168.%d.%d", h.number, 1+h.players)
	h.router.ip("link add "+p.port+" type veth peer name eth0 netns "+p.name, "link set "+p.port+" master lan up")
	p.ip("addr add "+p.addr+"/24 dev eth0", "link set eth0 up", fmt.Sprintf("route add default via 192.168.%d.1", h.number))
	return p
}

// forward passes a port of the router to the first player, and returns what that player states.
func (h *home) forward(port int) string {
	h.router.run("nft", fmt.Sprintf("add rule inet filter inward iifname eth0 tcp dport %d dnat ip to %s", port, h.addr))
	return fmt.Sprint(h.router.addr, ":", port)
}

// upnp runs miniupnpd on the router. With pmp it speaks NAT-PMP, and no UPnP.
func (h *home) upnp(pmp bool) { h.lend(pmp, "allow 1024-65535") }

// lend is upnp for a router that has one rule, to allow or deny a range of its ports.
func (h *home) lend(pmp bool, rule string) {
	h.tb.Helper()
	speaksUPnP, speaksPMP, port := "yes", "no", ":1900"
	if pmp {
		speaksUPnP, speaksPMP, port = "no", "yes", ":5351"
	}
	config := filepath.Join(h.router.home, "miniupnpd.conf")
	check(h.tb, os.WriteFile(config, fmt.Appendf(nil, "ext_ifname=eth0\nlistening_ip=lan\nenable_upnp=%s\nenable_natpmp=%s\nsecure_mode=yes\nipv6_disable=yes\n"+
		"uuid=00000000-0000-4000-8000-000000000001\n%s 192.168.0.0/16 1024-65535\ndeny 0-65535 0.0.0.0/0 0-65535\n", speaksUPnP, speaksPMP, rule), 0o600))
	// In the foreground it would log each of the 65,535 ports that it weighs before a refusal. As a daemon, it ends
	// with its namespace of processes.
	const script = `rm -f "$0.pid" && miniupnpd -f "$0" -P "$0.pid" && exec sleep infinity`
	h.lender = h.router.spawn(h.router.command("unshare", "--pid", "--fork", "--kill-child", "sh", "-c", script, config))
	eventually(h.tb, func() string {
		return unless(strings.Contains(output(h.tb, h.router.command("ss", "-lun")), port), "no miniupnpd: "+h.lender.stderr.String())
	})
}

// mappings counts the ports that miniupnpd has mapped.
func (h *home) mappings() int {
	return strings.Count(output(h.tb, h.router.command("nft", "list chain inet filter prerouting_miniupnpd")), "dnat")
}

// ipv6 gives the first players of some homes global addresses, which their routers let everything reach.
func ipv6(homes ...*home) {
	for _, h := range homes {
		h.router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv6/conf/all/forwarding")
		h.router.run("nft", "add rule inet filter forward meta nfproto ipv6 accept")
		h.router.ip(fmt.Sprintf("addr add 2001:db8::%d/64 dev eth0 nodad", h.number), fmt.Sprintf("addr add 2001:db8:%d::1/64 dev lan nodad", h.number))
		h.ip(fmt.Sprintf("addr add 2001:db8:%d::2/64 dev eth0 nodad", h.number), fmt.Sprintf("route add ::/0 via 2001:db8:%d::1", h.number))
		for _, other := range homes {
			if other != h {
				h.router.ip(fmt.Sprintf("route add 2001:db8:%d::/64 via 2001:db8::%[1]d", other.number))
			}
		}
	}
}
