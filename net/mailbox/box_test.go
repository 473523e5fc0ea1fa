package mailbox

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
	"bullpen/net/mailbox/mailboxtest"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// An office is a server on pipes, so that its time is the test's.
type office struct {
	*mailboxtest.Server
	t     *testing.T
	conns chan net.Conn
	close func()
}

func (o *office) Accept() (net.Conn, error) {
	if c, open := <-o.conns; open {
		return c, nil
	}
	return nil, net.ErrClosed
}
func (o *office) Close() error   { o.close(); return nil }
func (o *office) Addr() net.Addr { return &net.TCPAddr{} }

func (o *office) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	o.conns <- far
	return near, nil
}

func inOffice(t *testing.T, test func(*testing.T, *office)) {
	synctest.Test(t, func(t *testing.T) {
		o := &office{Server: mailboxtest.New(), t: t, conns: make(chan net.Conn)}
		o.close = sync.OnceFunc(func() { close(o.conns) })
		web := &http.Server{Handler: o.Server, ReadHeaderTimeout: time.Hour}
		go func() { _ = web.Serve(o) }()
		t.Cleanup(func() {
			_ = web.Close()
			time.Sleep(time.Hour) // for the messages that are late
		})
		test(t, o)
	})
}

func testKey(name string) (crypto.PrivKey, peer.ID) {
	key, _, _ := crypto.GenerateEd25519Key(bytes.NewReader(bytes.Repeat([]byte(name), 32)))
	id, _ := peer.IDFromPrivateKey(key)
	return key, id
}

// A player is a mesh with a box, and what it has heard. It knows the server by its own name.
type player struct {
	*Box
	name string
	id   peer.ID
	stop func()

	mu     sync.Mutex
	friend peer.ID
	links  int
	heard  []string
}

func (p *player) Connected(peer.ID, mesh.Route) { p.with(func() { p.links++ }) }
func (p *player) Gone(peer.ID)                  {}
func (p *player) Received(_ peer.ID, f wire.Frame) error {
	p.with(func() { p.heard = append(p.heard, string(f.Say)) })
	return nil
}

func (p *player) with(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

func (p *player) Friend() (id peer.ID) {
	p.with(func() { id = p.friend })
	return id
}

func (p *player) Admit(id peer.ID) (err error) {
	p.with(func() {
		if p.friend == "" {
			p.friend = id
		} else if p.friend != id {
			err = ErrTaken
		}
	})
	return err
}

func (p *player) say(words string) {
	p.mesh.Send(p.Friend(), wire.Frame{Message: lobby.Message{Say: lobby.Phrase(words)}})
}

func (p *player) hasHeard(t *testing.T, links int, want ...string) {
	t.Helper()
	p.with(func() {
		if !slices.Equal(p.heard, want) || p.links != links {
			t.Errorf("%s has heard %.200q on %d links", p.name, p.heard, p.links)
		}
	})
}

// start runs a player. With no friend it is a host.
func (o *office) start(name string, friend peer.ID) *player {
	key, id := testKey(name)
	p := &player{name: name, id: id, friend: friend}
	log := slog.New(slog.DiscardHandler)
	p.Box = New(Config{
		Server: Server("http://" + name), Key: key, Log: log, Friend: p.Friend, Admit: p.Admit,
		Patience: time.Minute, Changed: func(Status) {}, dial: o.dial,
	}, mesh.New(id, p, log))
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { p.Run(ctx) })
	p.stop = func() {
		cancel()
		running.Wait()
		p.mesh.Close()
	}
	o.t.Cleanup(p.stop)
	time.Sleep(time.Second)
	return p
}

func (o *office) pair() (ann, bob *player) {
	ann = o.start("ann", "")
	return ann, o.start("bob", ann.id)
}

// kill stops a player before it can say goodbye.
func (o *office) kill(p *player) {
	p.update(func() { p.mine = 0 })
	p.stop()
}

func (o *office) costs(name string, least, most int) {
	o.t.Helper()
	if count := len(o.Posted(name)); count < least || count > most {
		o.t.Errorf("%s has sent %d messages, and not %d to %d", name, count, least, most)
	}
}

func TestALinkCarriesFramesThatTheServerCannotReadAndAnIdleOneCostsNothing(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		bob.say("good")
		bob.say("luck")
		time.Sleep(time.Second)
		ann.hasHeard(t, 1, "good", "luck")
		time.Sleep(time.Hour)
		ann.say("thanks")
		ann.stop()
		time.Sleep(time.Hour)
		bob.hasHeard(t, 1, "thanks")
		o.costs("ann", 3, 3) // the answer, an acknowledgement, and the last
		o.costs("bob", 2, 2) // the call, and both frames
		if bob.mesh.Link(ann.id) != nil || bob.Status().Mine != mailboxtest.Daily-2 || bob.Status().Theirs != mailboxtest.Daily-3 {
			t.Errorf("after the goodbye: %+v", bob.Status())
		}
		if _, _, opens := newSeal([16]byte{1}, ann.config.Key).open(o.Posted("bob")[1]); opens {
			t.Error("a letter opens without the token")
		}
	})
}

func TestFramesArriveOnceAndInOrderThoughLettersAreLateRepeatedOrLost(t *testing.T) {
	for seed := range uint64(8) {
		inOffice(t, func(t *testing.T, o *office) {
			random, lost := rand.New(rand.NewPCG(seed, 0)), 0
			o.SetFate(func() (delays []time.Duration) {
				lost--
				if lost < -5 && random.IntN(3) == 0 {
					lost = 0
					return nil
				}
				for range 1 + random.IntN(2) {
					delays = append(delays, time.Duration(random.IntN(4000))*time.Millisecond)
				}
				return delays
			})
			ann, bob := o.pair()
			time.Sleep(time.Minute)
			var said []string
			for i := range 30 {
				said = append(said, strings.Repeat(string(rune('a'+i%26)), 1+i%3*300))
				ann.say(said[i])
				bob.say(said[i])
				time.Sleep(time.Duration(i%5) * 5 * time.Second)
			}
			time.Sleep(2 * time.Minute)
			ann.hasHeard(t, 1, said...)
			bob.hasHeard(t, 1, said...)
		})
	}
}

func TestAFrameThatTakesSeveralLettersOutlivesTheLossOfItsFirst(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		count := 0
		o.SetFate(func() []time.Duration {
			count++
			if count == 3 {
				return nil
			}
			return []time.Duration{0}
		})
		ann, bob := o.pair()
		said := []string{strings.Repeat("a", 8000)}
		bob.say(said[0])
		for range 4 { // a talker must come back to it too
			time.Sleep(12 * time.Second)
			bob.say("b")
			said = append(said, "b")
		}
		time.Sleep(time.Second)
		ann.hasHeard(t, 1, said...)
	})
}

func TestALinkOutlivesARestartOfTheServerThatLosesALetter(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		o.SetFate(func() []time.Duration { return nil })
		bob.say("taken")
		time.Sleep(time.Second)
		o.Fail(http.StatusBadGateway)
		o.SetFate(nil)
		ann.say("refused")
		time.Sleep(20 * time.Second)
		if !errors.Is(ann.Status().Trouble, ErrDown) {
			t.Errorf("got %+v", ann.Status())
		}
		o.Fail(0)
		time.Sleep(6 * time.Second)
		ann.hasHeard(t, 1, "taken")
		bob.hasHeard(t, 1, "refused")
		if !ann.Status().Works() {
			t.Errorf("got %+v", ann.Status())
		}
	})
}

func TestEitherOrBothComeBackAfterAKillAndNoOldLetterIsBelieved(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		bob.say("old")
		time.Sleep(time.Second)
		o.kill(ann)
		ann = o.start("ann", bob.id)
		bob.say("one")
		time.Sleep(time.Second)
		ann.hasHeard(t, 1, "one")
		for _, old := range slices.Concat(o.Posted("bob"), o.Posted("ann")) {
			o.Deliver(old)
		}
		time.Sleep(time.Second)
		ann.hasHeard(t, 1, "one")
		bob.hasHeard(t, 2)

		o.kill(ann)
		o.kill(bob)
		o.SetFate(func() []time.Duration { return []time.Duration{2 * time.Second} }) // so that the calls cross
		ann, bob = o.start("ann", bob.id), o.start("bob", ann.id)
		time.Sleep(10 * time.Second)
		ann.say("two")
		time.Sleep(3 * time.Second)
		bob.hasHeard(t, 1, "two")
	})
}

func TestAFriendWhoHasGoneForADayCostsFewMessages(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		o.kill(bob)
		ann.say("hello")
		time.Sleep(lostAfter + time.Second)
		if ann.mesh.Link(bob.id) != nil {
			t.Error("the link stands")
		}
		time.Sleep(24 * time.Hour)
		o.costs("ann", 10, 25)
		o.start("bob", ann.id).hasHeard(t, 1)
	})
}

func TestALineThatKeepsBreakingDoesNotUseUpTheDay(t *testing.T) {
	inOffice(t, func(_ *testing.T, o *office) {
		ann, bob := o.pair()
		o.kill(bob)
		ann.say("hello")
		for range 4 * 60 {
			time.Sleep(time.Minute)
			o.Fail(http.StatusBadGateway)
			synctest.Wait()
			o.Fail(0)
		}
		o.costs("ann", 10, 25)
	})
}

func TestASecondGuestIsToldAndCannotPassForEither(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		for i, name := range []string{"eve", "fay", "gus", "hal"} {
			if told := errors.Is(o.start(name, ann.id).Status().Trouble, ErrTaken); told != (i < maxRefusals) {
				t.Errorf("%s is told: %v", name, told)
			}
		}
		key, _ := testKey("eve")
		frame, _ := wire.Encode(wire.Frame{Message: lobby.Message{Say: "forged"}})
		o.Deliver(newSeal([16]byte{}, key).close(letter{head{Kind: kindBytes, From: bob.stream.mine, To: bob.stream.theirs}, frame}))
		time.Sleep(time.Second)
		ann.hasHeard(t, 1)
	})
}

func TestAQuickerLinkReplacesTheMailboxAndTheMailboxStandsInWhenThatIsLost(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		quick, err := mesh.Pipe(ann.mesh, bob.mesh, mesh.Route{Way: mesh.Direct})
		if err != nil {
			t.Fatal(err)
		}
		o.Deliver(bob.seal.close(letter{head: head{Kind: kindCall, From: 7}})) // one that comes late
		bob.say("quick")
		time.Sleep(time.Hour)
		o.costs("ann", 1, 1)
		o.costs("bob", 1, 1)
		_, _ = quick.Stream.Write([]byte{0}) // it breaks in mid-frame, and so is not taken for a goodbye
		quick.Close(mesh.ErrLost)
		time.Sleep(2 * time.Second)
		bob.say("slow")
		time.Sleep(time.Second)
		ann.hasHeard(t, 3, "quick", "slow")
	})
}

func TestABoxKeepsToTheRequestLimitAndBacksOffWhenItIsToldTo(t *testing.T) {
	inOffice(t, func(_ *testing.T, o *office) {
		_, bob := o.pair()
		for range 1000 {
			bob.say("a")
			time.Sleep(100 * time.Millisecond)
		}
		o.costs("bob", requestBurst, requestBurst+int(102*time.Second/requestEvery))
	})
	for status, trouble := range map[int]error{http.StatusTooManyRequests: ErrBusy, http.StatusFound: ErrRefused, http.StatusForbidden: ErrRefused} {
		inOffice(t, func(t *testing.T, o *office) {
			o.Fail(status)
			ann := o.start("ann", "")
			time.Sleep(10 * time.Minute)
			if !errors.Is(ann.Status().Trouble, trouble) || o.Requests() > 8 {
				t.Errorf("%+v after %d requests", ann.Status(), o.Requests())
			}
		})
	}
}

func TestASpentAllowanceIsLeftAloneUntilTheServerHasANewOne(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ann, bob := o.pair()
		o.Allow("bob", 0) // by a housemate
		bob.say("lost")
		time.Sleep(time.Second)
		before := o.Requests()
		time.Sleep(time.Hour)
		if s := bob.Status(); !errors.Is(s.Trouble, ErrSpent) || o.Requests()-before > 6 {
			t.Errorf("%+v after %d requests", s, o.Requests()-before)
		}
		o.Allow("bob", mailboxtest.Daily)
		time.Sleep(askSpentEvery)
		bob.say("back")
		time.Sleep(time.Second)
		ann.hasHeard(t, 2, "back")
	})
}

func TestOnlyAnAddressThatAFriendCouldUseIsDialled(t *testing.T) {
	for _, address := range []string{"[fe80::1]:80", "224.0.0.1:80", "169.254.0.7:80"} {
		if err := guard(false)("tcp", address, nil); !errors.Is(err, ErrRefused) {
			t.Errorf("%s: %v", address, err)
		}
	}
	if guard(false)("tcp", "192.0.2.1:443", nil) != nil || guard(true)("tcp", "192.0.2.1:443", nil) == nil {
		t.Error("a public address is dialled from loopback alone, or not at all")
	}
}

func TestAServerIsASchemeAHostAndAPort(t *testing.T) {
	for text, want := range map[string]Server{
		" NTFY.sh/ ": Public, "https://ntfy.sh": Public, "http://192.0.2.1:8080/": "http://192.0.2.1:8080", "[2001:db8::1]:443": "https://[2001:db8::1]:443",
		"": "", "https://ntfy.sh/topic": "", "https://ntfy.sh?x": "", "https://ntfy.sh#x": "", "https://ntfy.sh@example.org": "", "ftp://ntfy.sh": "",
		"[192.168.1.5]": "", "[2001:db8:1]": "", "ntfy.sh:65536": "", "ntfy.sh:0": "", "ntfу.sh": "", "a b": "", strings.Repeat("a", 101): "",
	} {
		if got, err := ParseServer(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestTheTopicAndTheKeyAreThoseOfTheProtocolsVectors(t *testing.T) {
	s := newSeal([16]byte(bytes.Repeat([]byte{7}, 16)), nil)
	key, _ := hex.DecodeString("ae9ab9653740767bf81f980f2568c0a49ba29bcb2e530943499e046023effa7e")
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	sealed, _ := base64.StdEncoding.DecodeString(s.hide([]byte("moo")))
	if plain, err := gcm.Open(nil, sealed[:12], sealed[12:], nil); string(plain) != "moo" || s.topic != "633acdee4d2efc286e35e2b7b7abb959" {
		t.Errorf("%q, %v, in %s", plain, err, s.topic)
	}
}

func FuzzALetterOpensAsItWasClosedAndNotOnceItIsChanged(f *testing.F) {
	f.Add(uint8(kindBytes), []byte("frame"), 40)
	f.Add(uint8(kindLast), make([]byte, maxBytes), 200)
	key, id := testKey("ann")
	s := newSeal([16]byte{}, key)
	f.Fuzz(func(t *testing.T, k uint8, content []byte, at int) {
		sent := letter{head{Kind: kind(k), From: 1, To: 2, Offset: 3, Ack: 4, Left: 5}, content[:min(len(content), maxBytes)]}
		message := s.close(sent)
		got, author, ok := s.open(message)
		if !ok || author != id || got.head != sent.head || !bytes.Equal(got.bytes, sent.bytes) || len(message) > maxBody {
			t.Fatalf("got %+v in %d bytes", got, len(message))
		}
		// One who has the token, and not the key.
		plain := s.plain(sent)
		plain[uint(at)%uint(len(plain))]++
		for _, forged := range []string{s.hide(plain), s.hide(content), string(content)} {
			if _, author, ok := s.open(forged); ok && author == id {
				t.Errorf("%q opens", forged)
			}
		}
	})
}
