//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/net/mailbox"
)

// An office is the real ntfy server, with the limits of the public one.
type office struct {
	*host
	url    string
	daily  int
	server *process
}

func (n *internet) mailbox() *office { return n.mailboxOf(250) }

// mailboxOf returns one that takes some number of messages a day from each address.
func (n *internet) mailboxOf(daily int) *office {
	h := n.server()
	h.env = []string{"NTFY_LOG_LEVEL=debug"}
	o := &office{host: h, url: "http://" + h.addr + ":8080", daily: daily}
	o.start()
	return o
}

// start runs the server. It keeps nothing on disk, so it forgets every message that it had.
func (o *office) start() {
	o.tb.Helper()
	o.server = o.spawn(o.command("ntfy", "serve", "--listen-http", ":8080",
		"--visitor-message-daily-limit", fmt.Sprint(o.daily), "--visitor-subscription-limit", "30",
		"--visitor-request-limit-burst", "60", "--visitor-request-limit-replenish", "5s"))
	eventually(o.tb, func() string {
		return unless(strings.Contains(output(o.tb, o.command("ss", "-ltn")), ":8080"), "no ntfy: "+o.server.stderr.String())
	})
}

// refusals counts the requests that the server has found to be past a limit.
func (o *office) refusals() int { return strings.Count(o.server.stderr.String(), "http_status=429") }

// letters counts the messages that the server has taken from a home, and is not to pass to a push service.
func (o *office) letters(from *home) int {
	taken := regexp.MustCompile(`Received message .*message_firebase=false.*visitor_ip=` + regexp.QuoteMeta(from.router.addr) + ",")
	return len(taken.FindAllString(o.server.stderr.String(), -1))
}

func (o *office) invite(h *home, flags ...string) *process {
	return h.bot(slices.Concat([]string{"host", "--invite", "--mailbox", o.url}, flags)...)
}

func (o *office) join(h *home, host *process, flags ...string) *process {
	return h.bot(slices.Concat([]string{"join", host.opening().Invitation, "--mailbox", o.url}, flags)...)
}

func TestEveryPairOfClosedHomesPlaysADuelAndARematchThroughTheMailbox(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	post, kinds := n.mailbox(), []nat{cone, symmetric, answering, tcponly}
	// The pairs play side by side, since they mostly wait.
	var hosts, guests []*process
	var homes []*home
	for _, hostKind := range kinds {
		for _, guestKind := range kinds {
			hosts = append(hosts, post.invite(n.home(hostKind), "--games", "2"))
			homes = append(homes, n.home(guestKind))
		}
	}
	for i, host := range hosts {
		guests = append(guests, post.join(homes[i], host, "--games", "2"))
	}
	for i, host := range hosts {
		games := host.hosted()
		agree(t, games, guests[i].games(), 2, board.Cracked)
		told := host.stderr.String() + guests[i].stderr.String()
		if games[1].Receipt.Pact.Rematch.Of.String() != string(games[0].ID) || strings.Count(told, mailed) != 2 || !host.opening().Reachable {
			t.Errorf("%s and %s: %s", kinds[i/len(kinds)], kinds[i%len(kinds)], told)
		}
	}
	if pushed := strings.Count(post.server.stderr.String(), "message_firebase=true"); post.refusals()+pushed != 0 || post.letters(homes[0]) == 0 {
		t.Errorf("the server has refused %d requests, and may push %d messages", post.refusals(), pushed)
	}
}

func TestADuelThroughTheMailboxOutlivesItsRestartAndAKillOfEitherSide(t *testing.T) {
	n, ann, bob := twoHomes(t, symmetric)
	post := n.mailbox()
	host := post.invite(ann, slowly...)
	guest := post.join(bob, host, slowly[:4]...)
	ann.awaitLog("lot drawn")
	bob.awaitLog("lot drawn")

	post.server.kill()
	ann.awaitLog("does not answer")
	bob.awaitLog("does not answer")
	post.start()
	host.kill()
	host = post.invite(ann, slowly...)
	host.says(mailed)
	guest.kill()
	guest = post.join(bob, host, slowly[:4]...)
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}

func TestAnAllowanceThatRunsOutIsForetoldAndCostsNoLoss(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	post := n.mailboxOf(12) // which is too few for two guesses each
	host := post.invite(ann, slowly...)
	guest := post.join(bob, host, slowly[:4]...)
	for _, p := range []*process{host, guest} {
		if games := p.games(); games[len(games)-1].Result != board.Void {
			t.Errorf("got %+v", games)
		}
		p.says("messages left today")
		p.says("messages in the mailbox are used up")
	}
	if again := post.invite(ann); again.opening().Reachable || post.refusals() != 0 {
		t.Errorf("%d refusals, and %s", post.refusals(), again.stderr.String())
	}
}

func TestAnAllowanceThatAHousemateUsesUpInMidDuelCostsNoLoss(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	post := n.mailboxOf(25)
	host := post.invite(ann, slowly...)
	post.join(bob, host, slowly[:4]...)
	ann.awaitLog("lot drawn")
	ann.housemate().run("bash", "-c", `for i in $(seq 25); do exec 3<>/dev/tcp/$0/8080
		printf 'POST /alerts HTTP/1.0\r\nContent-Length: 2\r\n\r\nhi' >&3; cat <&3; done`, post.addr)
	byHousemate := post.refusals()
	ann.awaitLog("allowance has ended the duel")
	host.kill()
	if g := ann.export()[0]; !g.Pending() || byHousemate == 0 || post.refusals() > byHousemate+1 {
		t.Errorf("%d refusals, and then %d: %+v", byHousemate, post.refusals(), g)
	}
}

func TestTheGuestsOpenRouterTakesTheDuelOutOfTheMailbox(t *testing.T) {
	n, ann, bob := twoHomes(t, symmetric)
	bob.upnp(true)
	post := n.mailbox()
	host := post.invite(ann, slowly...)
	guest := post.join(bob, host, slowly[:4]...)
	host.says(direct)
	guest.says(direct)
	post.server.kill()
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
	if log := ann.log() + bob.log(); strings.Contains(log, "msg=outage") || bob.mappings() != 0 {
		t.Errorf("%d mappings, and:\n%s", bob.mappings(), log)
	}
}

func TestTheMailboxTakesOverFromADirectLinkThatIsLost(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	post := n.mailbox()
	host := post.invite(ann, append([]string{"--address", ann.forward(24300)}, slowly...)...)
	guest := post.join(bob, host, slowly[:4]...)
	guest.says(direct)
	bob.awaitLog("lot drawn")
	ann.router.run("nft", "insert rule inet filter forward tcp dport 24300 reject with tcp reset")
	guest.says(mailed)
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}

func TestTwoWindowsInClosedHomesAgreeToTheMailboxBeforeAPacketReachesIt(t *testing.T) {
	n, annsHome, bobsHome := twoHomes(t, symmetric)
	post := n.mailbox()
	fromAnn, fromBob := post.count("ip saddr "+annsHome.router.addr), post.count("ip saddr "+bobsHome.router.addr)
	annSent := annsHome.abroad()

	ann, bob := annsHome.open("--name", "Ann"), bobsHome.open("--name", "Bob")
	ann.click("rail.friends", "invite")
	ann.sees("probably cannot reach you", "The mailbox at "+mailbox.Public.Name(), "Use the mailbox")
	ann.click("change-mailbox")
	ann.find("mailbox-server")
	ann.press("ctrl+a")
	ann.write(post.url)
	ann.sees("The mailbox at " + post.url)
	if annSent() != 0 || fromAnn() != 0 {
		t.Fatalf("%d packets have left the home before the host has agreed, and %d have arrived", annSent(), fromAnn())
	}
	ann.press("Return")
	ann.sees("Your friend can probably reach you")
	ann.click("copy")
	ann.sees("Copied. Paste it")

	message := ann.clipboard()
	uninvited := bobsHome.housemate().bot("join", message)
	bobsHome.start(regexp.MustCompile(`bullpen://\S+`).FindString(message)).result()
	bob.sees("Ann invites you to a duel", "The mailbox at "+post.url)
	uninvited.says("To agree to it, add --mailbox")
	if fromAnn() == 0 || fromBob() != 0 {
		t.Fatalf("%d packets of the host's, and %d before the guest has accepted", fromAnn(), fromBob())
	}
	ann.press("shift") // she is at her window
	bob.click("accept-invitation")
	first, second := pick(ann, bob)
	first.sees(mailed)
	first.enter("0586")
	first.sees("You won", "Fair play verified")
	playRematch(first, second)
	bob.click("lobby", "rail.friends")
	bob.sees("Ann", "Invite again")
	quit(ann, bob)
	agree(t, annsHome.export(), bobsHome.export(), 2, board.Cracked)
	if fromBob() == 0 {
		t.Error("the count has missed the guest's packets")
	}
}

// abroad counts the packets that a home's players send to anywhere outside it, a name server included.
func (h *home) abroad() func() int {
	return h.sent("ip daddr != { 192.168.0.0/16, 224.0.0.0/4, 255.255.255.255 }")
}
