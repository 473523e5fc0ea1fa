//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/net/wan"
)

const (
	direct  = "Direct connection"
	relayed = "Through a relay"
	mailed  = "Through the mailbox"
)

// opening is the first line of host --invite, or of relay.
type opening struct {
	Invitation, Relay string
	Reachable         bool
}

func (p *process) opening() (first opening) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		return unless(strings.Contains(p.stdout.String(), "\n"), "no first line: "+p.stderr.String())
	})
	line, _, _ := strings.Cut(p.stdout.String(), "\n")
	check(p.tb, json.Unmarshal([]byte(line), &first))
	return first
}

// hosted is games for a host, whose first line is its invitation.
func (p *process) hosted() []store.Game { return p.games()[1:] }

func (p *process) says(words string) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		return unless(strings.Contains(p.stderr.String(), words), "no "+words+" in "+p.stderr.String())
	})
}

func (h *host) relay() (*process, string) {
	h.tb.Helper()
	p := h.start("relay", "--json")
	return p, p.opening().Relay
}

func twoHomes(t *testing.T, kind nat) (n *internet, ann, bob *home) {
	t.Helper()
	t.Parallel()
	n = newInternet(t)
	return n, n.home(kind), n.home(kind)
}

// slowly keeps a duel of bots going for several seconds.
var slowly = []string{"--games", "1", "--think", "1s", "--digits", "5", "--repeats"}

func inviteSlowly(h *host, flags ...string) *process {
	return h.bot(slices.Concat([]string{"host", "--invite"}, slowly, flags)...)
}

func joinSlowly(h *host, invitation string) *process {
	return h.bot("join", invitation, "--games", "1", "--think", "1s")
}

func TestADuelComesInByAForwardedPortAndOutlivesAKillOfEitherSide(t *testing.T) {
	_, ann, bob := twoHomes(t, symmetric)
	address := ann.forward(24271)
	host := inviteSlowly(ann.host, "--address", address)
	invitation := host.opening().Invitation
	guest := joinSlowly(bob.host, invitation)
	ann.awaitLog("lot drawn")
	bob.awaitLog("lot drawn")

	host.kill()
	host = inviteSlowly(ann.host, "--address", address)
	if again := host.opening(); again.Invitation != invitation || !again.Reachable {
		t.Errorf("the host came back with %+v", again)
	}
	host.says(direct)
	guest.kill()
	guest = joinSlowly(bob.host, invitation)
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}

func TestADuelRunsOverIPv6(t *testing.T) {
	_, ann, bob := twoHomes(t, symmetric)
	ipv6(ann, bob)
	host := ann.bot("host", "--invite", "--games", "1")
	guest := bob.bot("join", host.opening().Invitation, "--games", "1")
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
	host.says("Only IPv6 leads here")
	bob.awaitLog("addr=[2001:db8:")
}

func TestTwoConeNATsMeetAtARelayAndEndDirect(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	relay, name := n.server().relay()
	host := inviteSlowly(ann.host, "--relay", name)
	guest := joinSlowly(bob.host, host.opening().Invitation)
	host.says(direct)
	guest.says(direct)
	relay.kill()
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
	if log := ann.log() + bob.log(); strings.Contains(log, "msg=outage") {
		t.Errorf("the move to the direct link was felt:\n%s", log)
	}
}

func TestTwoSymmetricNATsPlayOverARelayThatIsRestarted(t *testing.T) {
	n, ann, bob := twoHomes(t, symmetric)
	server := n.server()
	relay, name := server.relay()
	host := inviteSlowly(ann.host, "--relay", name)
	first := host.opening()
	guest := joinSlowly(bob.host, first.Invitation)
	guest.says(relayed)
	bob.awaitLog("lot drawn")

	relay.kill()
	bob.awaitLog("msg=outage")
	if _, again := server.relay(); again != name || !first.Reachable {
		t.Errorf("the relay was %s and is %s, and the invitation %+v", name, again, first)
	}
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
	if told := host.stderr.String() + guest.stderr.String(); strings.Contains(told, direct) {
		t.Errorf("a symmetric NAT let a hole be punched: %s", told)
	}
}

func TestADuelByInvitationOutlastsASilentCut(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	_, name := n.server().relay()
	host := inviteSlowly(ann.host, "--relay", name)
	guest := joinSlowly(bob.host, host.opening().Invitation)
	guest.says(direct)
	ann.awaitLog("lot drawn")
	ann.router.cut()
	ann.awaitLog("relay=false") // by then every connection is given up
	bob.awaitLog("link lost")
	ann.router.heal()
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}

func TestAGuestWhoPullsTheCableForfeits(t *testing.T) {
	_, ann, bob := twoHomes(t, cone)
	host := ann.bot("host", "--invite", "--address", ann.forward(24300), "--grace", "5s", "--think", "1m", "--games", "1")
	guest := bob.bot("join", host.opening().Invitation, "--think", "1m", "--games", "1")
	ann.awaitLog("lot drawn")
	bob.awaitLog("lot drawn")
	bob.unplug()
	bob.awaitLog("my_link_down=true")
	if mine, theirs := host.hosted()[0], guest.games()[0]; mine.Result != board.Win || theirs.Result != board.Loss || mine.Confirmed {
		t.Fatalf("got %s and %s, confirmed: %v", mine.Result, theirs.Result, mine.Confirmed)
	}
	// Both have stopped, and settle at their next start, with no new invitation.
	bob.plug()
	bots := []*process{ann.bot("host"), bob.bot("host")}
	ann.awaitLog("duel settled") // a result is confirmed before the last secret has come
	bob.awaitLog("duel settled")
	for _, p := range bots {
		check(t, p.cmd.Process.Signal(syscall.SIGTERM))
		p.result()
	}
	agree(t, ann.export(), bob.export(), 1, board.Forfeit)
}

func TestTwoClosedHomesAreBothToldWhy(t *testing.T) {
	_, ann, bob := twoHomes(t, cone)
	host := ann.bot("host", "--invite")
	first := host.opening()
	guest := bob.bot("join", first.Invitation)
	if first.Reachable || guest.exit() != 1 {
		t.Errorf("%+v, and exit %d", first, guest.exit())
	}
	host.says("probably cannot reach you. Your router has opened no port")
	host.says("To agree, add --mailbox ntfy.sh")
	guest.says("router lets nobody in from outside. Invite your friend instead")
	// On the same network it works, with no mDNS.
	agreeable := ann.housemate().bot("join", first.Invitation, "--games", "1")
	if games := agreeable.games(); len(games) != 1 || !games[0].Confirmed {
		t.Errorf("got %+v", games)
	}
}

func TestStrangersAtTheOpenPortLearnNothingAndTheDuelGoesOn(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	host := inviteSlowly(ann.host, "--name", "Annabel", "--address", ann.forward(24300))
	link := host.opening().Invitation
	guest := joinSlowly(bob.host, link)
	ann.awaitLog("lot drawn")

	forged, err := wan.FindInvitation(link)
	check(t, err)
	forged.Token[0]++
	stranger := n.server()
	wrong, second := stranger.bot("join", forged.Link()), n.server().bot("join", link)
	flood := fmt.Sprintf(`for i in $(seq 400); do exec {fd}<>/dev/tcp/%s/24300 && printf '\x13/multistream/1.0.0\n\x07/noise\n%%0200d' $i >&$fd; done 2>/dev/null
		for fd in $(seq 10 30); do timeout 1 cat <&$fd; done 2>/dev/null; true`, ann.router.addr)
	heard := output(t, stranger.command("bash", "-c", "trap '' PIPE; "+flood))
	if heard == "" || strings.Contains(heard, "multistream") || strings.Contains(heard, "Annabel") {
		t.Errorf("a stranger heard %q", heard)
	}
	second.says("Someone else has used this invitation")
	wrong.says("does not answer")
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
	if log := ann.log(); strings.Contains(log, "msg=outage") || strings.Count(log, "msg=connected") != 1 {
		t.Errorf("the strangers were felt:\n%s", log)
	}
}

// leaving counts the packets that a home's players send to its router or through it, but for mDNS.
func (h *home) leaving() func() int {
	return h.sent(fmt.Sprintf("meta l4proto { tcp, udp } th dport != 5353 ip daddr != 192.168.%d.2/31", h.number))
}

// sent counts the packets of a home's players that reach its router and match a rule.
func (h *home) sent(match string) func() int {
	table := fmt.Sprint("inet tally", serial.Add(1))
	h.router.run("nft", "table "+table+" { chain in { type filter hook prerouting priority -300; iifname lan "+match+" counter; }; }")
	return h.router.counter(table)
}

// playRematch has the winner of a duel offer another, which its starter wins at once.
func playRematch(winner, loser *window) {
	winner.tb.Helper()
	winner.click("rematch")
	loser.sees("Accept rematch")
	loser.press("Return")
	first, second := pick(winner, loser)
	first.enter("0586")
	second.sees("Fair play verified")
}

func TestTwoWindowsInTwoHomesPlayByInvitation(t *testing.T) {
	n, annsHome, bobsHome := twoHomes(t, cone)
	annsHome.upnp(false)
	_, relay := n.server().relay()
	colleague := annsHome.housemate()
	colleague.bot("host", "--name", "Carol")
	annSent, bobSent := annsHome.leaving(), bobsHome.leaving()

	// Nothing is mapped or dialled without an invitation, even with a relay in the settings.
	ann, bob := annsHome.open("--name", "Ann"), bobsHome.open("--name", "Bob")
	ann.press("ctrl+8")
	ann.press("Next", "Next", "Next")
	ann.click("access")
	ann.find("relay")
	ann.write(relay)
	ann.press("Return")
	ann.sees("Your invitations use your relay")
	ann.press("ctrl+1")
	ann.sees("Carol")
	if annSent() != 0 || annsHome.mappings() != 0 {
		t.Fatalf("%d packets and %d mappings with no invitation", annSent(), annsHome.mappings())
	}
	ann.click("rail.friends", "invite")
	ann.sees("Your friend can probably reach you", "Your router has opened a port")
	ann.click("copy")
	ann.sees("Copied. Paste it")
	message := ann.clipboard()
	if annSent() == 0 || annsHome.mappings() != 1 {
		t.Fatalf("%d packets and %d mappings with one", annSent(), annsHome.mappings())
	}

	// A click on the link starts the program again, which hands it to the open window.
	bobsHome.start(regexp.MustCompile(`bullpen://\S+`).FindString(message)).result()
	bob.sees("Ann invites you to a duel", "4 digits", "5 min")
	if bobSent() != 0 {
		t.Fatalf("%d packets before the invitation is accepted", bobSent())
	}
	ann.press("shift") // she is at her window
	bob.click("accept-invitation")
	first, second := pick(ann, bob)
	first.sees(direct)
	second.sees(direct)
	if room := colleague.start("peers", "--all", "--json").result(); !strings.Contains(room, `"playing"`) || strings.Contains(room, "Bob") {
		t.Errorf("the room sees %s", room)
	}
	first.enter("0586")
	first.sees("You won", "Fair play verified")
	second.click("say")
	first.sees("Good game")
	playRematch(first, second)
	bob.click("lobby")
	bob.sees("0 players nearby")
	annsHome.hasNoMapping()
	quit(ann, bob)
	agree(t, annsHome.export(), bobsHome.export(), 2, board.Cracked)
}

func TestAHostileInvitationIsDialledAtItsFewAddressesAlone(t *testing.T) {
	n, _, bob := twoHomes(t, cone)
	victim := n.server()
	inv, err := wan.FindInvitation(victim.bot("host", "--invite").opening().Invitation)
	check(t, err)
	inv.Addrs = nil
	for port := range uint16(7) {
		inv.Addrs = append(inv.Addrs, netip.AddrPortFrom(netip.MustParseAddr(victim.addr), 7000+port))
	}
	sent := bob.leaving()
	tooMany := bob.bot("join", inv.Link())
	tooMany.says("The invitation is damaged")
	if tooMany.exit() != 1 || sent() != 0 {
		t.Errorf("exit %d, and %d packets", tooMany.exit(), sent())
	}
	inv.Addrs = inv.Addrs[:6]
	// Each address is tried twice a second at the most, for 8 s and one more try.
	if code := bob.bot("join", inv.Link()).exit(); code != 1 || sent() == 0 || sent() > 6*18 {
		t.Errorf("exit %d, and %d packets", code, sent())
	}
}
