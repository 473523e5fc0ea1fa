//go:build e2e

package e2e

import (
	"strings"
	"syscall"
	"testing"

	"bullpen/board"
	"bullpen/net/portmap"
)

// inBothTongues runs a test with a router that speaks UPnP, and with one that speaks NAT-PMP.
func inBothTongues(t *testing.T, test func(t *testing.T, pmp bool)) {
	t.Parallel()
	t.Run("UPnP", func(t *testing.T) { test(t, false) })
	t.Run("NAT-PMP", func(t *testing.T) { test(t, true) })
}

func (h *home) hasNoMapping() {
	h.tb.Helper()
	eventually(h.tb, func() string { return unless(h.mappings() == 0, "a port is still mapped") })
}

func TestADuelComesInByThePortThatTheRouterChoosesAndThenTakesBack(t *testing.T) {
	inBothTongues(t, func(t *testing.T, pmp bool) {
		_, ann, bob := twoHomes(t, symmetric)
		ann.lend(pmp, "allow 49152-65535")
		// A VPN's address looks public, and leads nowhere.
		ann.ip("link add ham0 type veth peer name ham1", "addr add 25.1.2.3/8 dev ham0", "link set ham0 up", "link set ham1 up")
		host := ann.bot("host", "--invite", "--games", "2", "--port", "24300")
		first := host.opening()
		if !first.Reachable || ann.mappings() != 1 {
			t.Fatalf("%+v, with %d mappings: %s", first, ann.mappings(), host.stderr.String())
		}
		guest := bob.bot(append([]string{"join", "--games", "2"}, strings.Fields("Shall we? "+first.Invitation+" See you!")...)...)
		agree(t, host.hosted(), guest.games(), 2, board.Cracked)
		guest.says(direct)
		if ann.mappings() != 0 {
			t.Error("the port is still mapped")
		}
	})
}

func TestNobodyIsCalledReachableByARefusedPortOrAVPNsAddress(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	hosts := map[string]*process{}
	for name, pmp := range map[string]bool{"UPnP": false, "NAT-PMP": true} {
		h := n.home(cone)
		h.lend(pmp, "deny 0-65535")
		hosts[name] = h.bot("host", "--invite")
	}
	for _, address := range []string{"25.1.2.3", "26.1.2.3", "198.18.0.1", "192.0.0.2"} {
		h := n.home(cone)
		h.ip("addr add " + address + "/29 dev eth0")
		hosts[address] = h.bot("host", "--invite")
	}
	for name, host := range hosts {
		if host.opening().Reachable {
			t.Errorf("%s: %s", name, host.stderr.String())
		}
	}
	hosts["UPnP"].awaitLog(`gives no port" err="SOAP fault`)
	hosts["NAT-PMP"].awaitLog(`gives no port" err="Non-zero result code`)
	h := n.home(cone)
	inner := h.bot("host", "--invite", "--address", h.addr+":24300")
	if inner.exit() != 1 || !strings.Contains(inner.stderr.String(), "works only inside a home") {
		t.Errorf("exit %d: %s", inner.exit(), inner.stderr.String())
	}
}

func TestASlowRouterIsAskedAgain(t *testing.T) {
	_, ann, bob := twoHomes(t, symmetric)
	host := ann.bot("host", "--invite", "--games", "1")
	if first := host.opening(); first.Reachable {
		t.Fatalf("got %+v", first)
	}
	ann.upnp(true)
	host.says("The link has changed")
	guest := bob.bot("join", host.stderr.String(), "--games", "1")
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}

func TestAHostWhoIsKilledComesBackAtItsPortOrTellsItsGuestOfANewOne(t *testing.T) {
	_, ann, bob := twoHomes(t, symmetric)
	ann.upnp(false)
	host := ann.bot("host", "--invite", "--think", "1m", "--port", "24300")
	first := host.opening()
	guest := bob.bot("join", first.Invitation, "--think", "1m")
	ann.awaitLog("lot drawn")
	bob.awaitLog("lot drawn")

	host.kill()
	host = ann.bot("host", "--invite", "--think", "1m")
	host.says(direct)
	if again := host.opening(); again != first || ann.mappings() != 1 {
		t.Errorf("%+v, with %d mappings", again, ann.mappings())
	}

	// A router that now refuses the old port gives another. The old one carries the news, and then goes.
	host.kill()
	ann.lender.kill()
	ann.router.run("nft", "flush chain inet filter prerouting_miniupnpd")
	ann.lend(false, "allow 49152-65535")
	ann.forward(24300)
	ann.bot("host", "--invite", "--think", "1m").says(direct)
	bob.awaitLog("names an address")
	ann.router.run("nft", "flush chain inet filter inward; add rule inet filter inward jump prerouting_miniupnpd")
	guest.kill()
	bob.bot("join", first.Invitation, "--think", "1m").says(direct)
}

// miniupnpd has leases, so the test writes the note that a router with none would have caused.
func TestAPortThatACrashHasLeftOpenIsGivenBackAtTheNextStart(t *testing.T) {
	t.Parallel()
	ann := newInternet(t).home(cone)
	ann.upnp(false)
	host := ann.bot("host", "--invite", "--port", "24300")
	host.opening()
	host.kill()
	profile, err := openProfile(ann.profile())
	check(t, err)
	const router = "uuid:00000000-0000-4000-8000-000000000001 urn:upnp-org:serviceId:WANIPConn1"
	check(t, profile.Owe(portmap.Loan{Router: router, Port: 24300}, true))
	check(t, profile.Close())

	again := ann.bot("host")
	ann.awaitLog("port given back")
	check(t, again.cmd.Process.Signal(syscall.SIGTERM))
	again.result()
	profile, err = openProfile(ann.profile())
	check(t, err)
	if loans, err := profile.Loans(); err != nil || len(loans) != 0 || ann.mappings() != 0 {
		t.Errorf("%v, %v, with %d mappings", loans, err, ann.mappings())
	}
	check(t, profile.Close())
}
