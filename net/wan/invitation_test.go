package wan

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/longlink"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
)

func testKey(seed byte) (crypto.PrivKey, peer.ID) {
	key, _, _ := crypto.GenerateEd25519Key(rand.NewChaCha8([32]byte{seed}))
	id, _ := peer.IDFromPrivateKey(key)
	return key, id
}

func addrs(texts ...string) (all []netip.AddrPort) {
	for _, text := range texts {
		all = append(all, netip.MustParseAddrPort(text))
	}
	return all
}

func sample() Invitation {
	_, host := testKey(1)
	_, relay := testKey(2)
	return Invitation{
		Host: host, Token: Token{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, Name: "Тихий Бык",
		Terms:  match.Terms{Rules: board.Rules{Digits: 5, Repeats: true, Format: board.Positions}, Clock: 180, Increment: 2, Grace: 90},
		Lapses: time.Date(2027, time.January, 2, 18, 30, 0, 0, time.UTC),
		Addrs:  addrs("203.0.113.7:24300", "[2001:db8::7]:41000", "192.168.1.20:41000"),
		Relay:  Relay{relay, addrs("198.51.100.1:24290")},
	}
}

// Each file was written by its release. Never rewrite one.
func TestEachReleasesInvitationIsReadAndWrittenAsItWas(t *testing.T) {
	for version, server := range map[string]mailbox.Server{"v1.1": "", "v1.2": "https://ntfy.example.org"} {
		want := sample()
		want.Mailbox = server
		frozen, err := os.ReadFile("testdata/" + version + "/invitation.txt")
		check(t, err)
		got, err := FindInvitation(string(frozen))
		if err != nil || !reflect.DeepEqual(got, want) || want.Link() != strings.TrimSpace(string(frozen)) {
			t.Errorf("%s: got %+v, %v", version, got, err)
		}
	}
}

func TestATokensNetworkKeyIsTheProtocolsVector(t *testing.T) {
	const want = "e7b1c1f572700a1e95156a2f3eadf6a1e796c34ac2eb004bd1f46d38f36d752f"
	if got := hex.EncodeToString(Token(bytes.Repeat([]byte{7}, 16)).networkKey()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnyInvitationComesBackFromItsLink(t *testing.T) {
	addr := rapid.Custom(func(t *rapid.T) netip.AddrPort {
		size := rapid.SampledFrom([]int{4, 16}).Draw(t, "size")
		ip, _ := netip.AddrFromSlice(rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "ip"))
		return netip.AddrPortFrom(ip.Unmap(), rapid.Uint16().Draw(t, "port"))
	}).Filter(dialable)
	rapid.Check(t, func(t *rapid.T) {
		inv := sample()
		_, inv.Host = testKey(rapid.ByteMin(3).Draw(t, "key"))
		inv.Name, inv.Addrs = lobby.CleanName(rapid.String().Draw(t, "name")), rapid.SliceOfN(addr, 1, maxAddrs).Draw(t, "addrs")
		inv.Terms = match.Terms{
			Rules: rapid.SampledFrom(board.DuelRules()).Draw(t, "rules"), Clock: match.Seconds(rapid.IntRange(5, 3600).Draw(t, "clock")),
			Increment: match.Seconds(rapid.IntRange(0, 60).Draw(t, "increment")), Grace: match.Seconds(rapid.IntRange(5, 600).Draw(t, "grace")),
		}
		if rapid.Bool().Draw(t, "no relay") {
			inv.Relay = Relay{}
		}
		inv.Mailbox = rapid.SampledFrom([]mailbox.Server{"", mailbox.Public, "http://[2001:db8::1]:8080"}).Draw(t, "mailbox")
		if got, err := FindInvitation(inv.Link()); err != nil || !reflect.DeepEqual(got, inv) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestAnInvitationIsReadHoweverItWasPassedOn(t *testing.T) {
	link := sample().Link()
	wrap := func(with string) string { return regexp.MustCompile(`.{60}`).ReplaceAllString(link, "$0"+with) }
	for name, text := range map[string]string{
		"in a message":        "Hi! Duel me at 8: " + link + ". See you 2nite",
		"in lower case":       strings.ToLower(link) + "/",
		"with no scheme":      strings.TrimPrefix(link, solo.Scheme),
		"quoted in a mail":    "> " + wrap("\r\n> "),
		"with soft hyphens":   "\ufeff" + wrap("\u00ad\u200b"),
		"from a browser":      url.PathEscape(wrap("\n")),
		"with lookalikes":     strings.NewReplacer("0", "O", "1", "l", "A", "А", "X", "Х").Replace(link),
		"behind its stump":    "[" + link[:50] + "…](" + link + ")",
		"after another link":  solo.Challenge{Rules: board.Classic, Secret: "4271"}.Link() + " " + link,
		"as a bot printed it": `{"invitation":"` + link + `","reachable":true}`,
	} {
		if got, err := FindInvitation(text); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNoSlipOfOneLetterMakesAnotherInvitation(t *testing.T) {
	link := sample().Link()
	for i := len(solo.Scheme); i < len(link); i++ {
		for _, slip := range []string{link[:i], link[:i] + link[i+1:], link[:i] + "7" + link[i+1:]} {
			if got, err := FindInvitation(slip); err == nil && !reflect.DeepEqual(got, sample()) {
				t.Fatalf("%s reads as %+v", slip, got)
			}
		}
	}
	if _, err := FindInvitation(link[:len(link)-10]); !errors.Is(err, ErrDamaged) {
		t.Errorf("one that is cut short: %v", err)
	}
}

func TestAnInvitationThatNoHostWouldMakeIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Invitation){
		"too many addresses":    func(inv *Invitation) { inv.Addrs = slices.Repeat(inv.Addrs[:1], maxAddrs+1) },
		"too many of a relay":   func(inv *Invitation) { inv.Relay.Addrs = slices.Repeat(inv.Addrs[:1], maxResolved+1) },
		"no way in":             func(inv *Invitation) { inv.Addrs, inv.Relay = nil, Relay{} },
		"a link-local address":  func(inv *Invitation) { inv.Addrs = addrs("169.254.1.1:80") },
		"one dressed as IPv6":   func(inv *Invitation) { inv.Relay.Addrs = addrs("[::ffff:169.254.1.1]:80") },
		"a group":               func(inv *Invitation) { inv.Addrs = addrs("224.0.0.251:5353") },
		"no port":               func(inv *Invitation) { inv.Addrs = addrs("203.0.113.7:0") },
		"a relay with no key":   func(inv *Invitation) { inv.Relay.ID = "" },
		"a relay's bad key":     func(inv *Invitation) { inv.Relay.ID = "ox" },
		"a relay's odd hash":    func(inv *Invitation) { inv.Relay.ID = "\x11\x01\x00" },
		"the host as relay":     func(inv *Invitation) { inv.Relay.ID = inv.Host },
		"a mailbox with a path": func(inv *Invitation) { inv.Mailbox = "https://ntfy.example.org/v1/users" },
		"one with a login":      func(inv *Invitation) { inv.Mailbox = "https://ntfy.sh@example.org" },
		"no clock":              func(inv *Invitation) { inv.Terms.Clock = 0 },
	} {
		inv := sample()
		spoil(&inv)
		if _, err := FindInvitation(inv.Link()); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
	inv := sample()
	inv.Name = "Ann\x1b[2J\n\u202eevil"
	if got, _ := FindInvitation(inv.Link()); got.Name != "Ann[2J evil" {
		t.Errorf("the name is %q", got.Name)
	}
}

func TestOtherLinksAreToldFromAnInvitation(t *testing.T) {
	for text, want := range map[string]error{
		"":                              ErrNoInvitation,
		"192.168.1.20:24271":            ErrNoInvitation,
		"bullpen://BD2F-Q282-5N02-H4NJ": ErrNoInvitation,
		longlink.Write([]byte{mailFormat + 1, 2, 3}): solo.ErrNewerLink,
		longlink.Write(nil):                          ErrDamaged,
	} {
		if _, err := FindInvitation(text); !errors.Is(err, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := solo.FindChallenge(sample().Link()); !errors.Is(err, solo.ErrNewerLink) {
		t.Errorf("read as a challenge: %v", err)
	}
}

// FuzzInvitation tries its input as a text, and as the bytes behind a right checksum.
func FuzzInvitation(f *testing.F) {
	content, _ := longlink.Find(sample().Link())
	f.Add(content)
	f.Add(slices.Concat([]byte{mailFormat}, content[1:], appendField(nil, []byte(mailbox.Public))))
	f.Add([]byte("see " + sample().Link()))
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, text := range []string{string(input), longlink.Write(input[:min(len(input), 2047)])} {
			inv, err := FindInvitation(text)
			if err != nil {
				continue
			}
			again, err := FindInvitation(inv.Link())
			if err != nil || !reflect.DeepEqual(again, inv) || len(inv.Addrs)+len(inv.Relay.Addrs) > maxAddrs+maxResolved {
				t.Fatalf("%+v reads back as %+v, %v", inv, again, err)
			}
		}
	})
}

func TestARelaysNameIsReadAsItIsGivenOut(t *testing.T) {
	_, id := testKey(2)
	for text, want := range map[string]string{
		"/ip4/203.0.113.7/tcp/24290/p2p/ID":                  "/ip4/203.0.113.7/tcp/24290/p2p/ID",
		`{"relay":"/ip6/2001:db8::1/tcp/4001/p2p/ID"}`:       "/ip6/2001:db8::1/tcp/4001/p2p/ID",
		"/dns4/relay.example.org/tcp/443/p2p/ID/p2p-circuit": "/dns/relay.example.org/tcp/443/p2p/ID",
		"/ip4/203.0.113.7/udp/4001/quic-v1/p2p/ID":           "",
		"/ip4/203.0.113.7/tcp/24290":                         "",
		"/ip4/203.0.113.7/tcp/99999/p2p/ID":                  "",
		"/ip4/0.0.0.0/tcp/24290/p2p/ID":                      "",
		"/ip4/203.0.113.777/tcp/24290/p2p/ID":                "",
		"/ip4/203.0.113.7/tcp/24290/p2p/12D3Koo":             "",
	} {
		got, err := ParseRelay(strings.Replace(text, "ID", id.String(), 1))
		if (err != nil) != (want == "") || err == nil && got.String() != strings.Replace(want, "ID", id.String(), 1) {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestAForwardedPortNeedsAPublicAddress(t *testing.T) {
	for text, want := range map[string]error{
		"203.0.113.7:24300": nil, "home.example.org:24300": nil, "24300": ErrEndpoint,
		"192.168.1.1:24300": ErrNotPublic, "100.64.0.1:24300": ErrNotPublic, "127.0.0.1:24300": ErrNotPublic, "[fd00::1]:24300": ErrNotPublic,
	} {
		if _, err := ParseForwarded(text); !errors.Is(err, want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzRelayName(f *testing.F) {
	_, id := testKey(2)
	f.Add("/dns/relay.example.org/tcp/24290/p2p/" + id.String())
	f.Add("/ip6/::1/tcp/1/p2p/" + id.String())
	f.Fuzz(func(t *testing.T, text string) {
		if name, err := ParseRelay(text); err == nil {
			if again, err := ParseRelay(name.String()); err != nil || again != name {
				t.Fatalf("%v reads back as %v, %v", name, again, err)
			}
		}
	})
}

func TestAHostJudgesItsSiteAndNamesItsBestAddresses(t *testing.T) {
	own := func(ips string) (all []netip.Addr) {
		for ip := range strings.FieldsSeq(ips + " fe80::1 127.0.0.1") {
			all = append(all, netip.MustParseAddr(ip))
		}
		return all
	}
	mapped := func(at string) Ways { return Ways{Mapped: netip.MustParseAddrPort(at)} }
	for _, c := range []struct {
		site   Site
		want   Reachability
		router bool
		addrs  string
	}{
		{Site{Own: own("")}, Offline, false, "127.0.0.1:9"},
		{Site{Own: own("192.168.1.2")}, OnlyNearby, true, "192.168.1.2:9"},
		{Site{Own: own("100.70.0.1")}, OnlyNearby, true, "100.70.0.1:9"},
		{Site{Own: own("192.168.1.2"), Ways: Ways{Reserved: true}}, ByRelay, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: mapped("203.0.113.7:5")}, ByRouter, true, "203.0.113.7:5 192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: mapped("100.64.3.4:5")}, SharedAddr, true, "100.64.3.4:5 192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: mapped("0.0.0.0:5")}, SharedAddr, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Forwarded: addrs("203.0.113.7:9")}, ByForward, false, "203.0.113.7:9 192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Forwarded: addrs("192.168.1.2:9")}, OnlyNearby, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: Ways{Mail: mailbox.Status{Tried: true}}, NearMailbox: true}, NearMailbox, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: Ways{Mail: mailbox.Status{Tried: true}}}, ByMailbox, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2"), Ways: Ways{Mail: mailbox.Status{Tried: true, Trouble: mailbox.ErrSpent}}}, OnlyNearby, true, "192.168.1.2:9"},
		{Site{Own: own("192.168.1.2 25.1.2.3")}, OnlyNearby, true, "192.168.1.2:9 25.1.2.3:9"},
		{Site{Own: own("192.168.1.2 26.1.2.3")}, OnlyNearby, true, "192.168.1.2:9 26.1.2.3:9"},
		{Site{Own: own("192.168.1.2 5.1.2.3")}, OnlyNearby, true, "5.1.2.3:9 192.168.1.2:9"}, // any other VPN's
		{Site{Own: own("198.18.0.1")}, OnlyNearby, true, "198.18.0.1:9"},
		{Site{Own: own("192.0.0.2")}, OnlyNearby, true, "192.0.0.2:9"},
		{Site{Own: own("203.0.113.7")}, ByOwnAddr, false, "203.0.113.7:9"},
		{
			Site{Own: own("192.168.1.2 2001:db8::1 2001:db8::2 2001:db8::3 2001:db8::4 fd00::1 fd00::2 100.70.0.1 fd7a::1")}, ByIPv6, true,
			"[2001:db8::1]:9 192.168.1.2:9 100.70.0.1:9 [fd7a::1]:9 [2001:db8::2]:9 [2001:db8::3]:9",
		},
	} {
		c.site.Port = 9
		if first := c.site.Own[0]; first.Is4() && !c.site.Outward.IsValid() {
			c.site.Outward = first
		}
		if s := c.site; s.Reachability() != c.want || s.NeedsRouter() != c.router || !slices.Equal(s.Addrs(), addrs(strings.Fields(c.addrs)...)) {
			t.Errorf("%+v: reachability %d, %v, %v", s, s.Reachability(), s.NeedsRouter(), s.Addrs())
		}
	}
}

func TestAMailboxInsideAHomeIsKnownByItsName(t *testing.T) {
	for server, want := range map[mailbox.Server]bool{
		"http://192.168.1.5:8080": true, "http://localhost:8080": true, "https://nas.local": true, "http://[fd00::1]": true, "http://100.64.0.1": true,
		mailbox.Public: false, "http://11.77.0.1:8080": false, "https://local.example.org": false, "": false,
	} {
		if Near(server) != want {
			t.Errorf("%q: want %v", server, want)
		}
	}
}
