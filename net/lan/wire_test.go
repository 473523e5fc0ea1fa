package lan

import (
	"bytes"
	"encoding/binary"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// An endpoint is one end of a link, with a fixed key and fixed random values.
type endpoint struct {
	key  crypto.PrivKey
	id   peer.ID
	room *lobby.Room
	duel *duel.Duel
	said []wire.Frame
}

func newEndpoint(seed byte, name lobby.Name) *endpoint {
	s := &endpoint{said: []wire.Frame{{Port: defaultPort}}}
	s.key, _, _ = crypto.GenerateEd25519Key(bytes.NewReader(bytes.Repeat([]byte{seed}, 32)))
	s.id, _ = peer.IDFromPrivateKey(s.key)
	s.room = lobby.NewRoom(s.id, name, func() duel.Hash { seed += 2; return duel.Hash{seed} })
	return s
}

func (s *endpoint) step(in duel.Input) {
	out, _ := s.duel.Step(duel.Instant{}, in)
	for _, m := range out.Send {
		s.said = append(s.said, wire.Frame{Duel: &m})
	}
	if v := s.duel.View(); v.Over {
		s.room.Finish(v.Match.Starter)
	}
}

func (s *endpoint) collect() {
	effects := s.room.Collect()
	for _, letter := range effects.Send {
		s.said = append(s.said, wire.Frame{Message: letter.Message})
	}
	if start := effects.Start; start != nil {
		s.duel, _ = duel.New(start.Pact, s.key, start.Lot, duel.Instant{})
		s.step(duel.Hail{})
	}
}

// TestVersion1OfTheWireIsStillSpoken plays the duel of a frozen transcript. Each
// side hears the frozen frames, and must say the frozen ones. Never rewrite that file.
func TestVersion1OfTheWireIsStillSpoken(t *testing.T) {
	frozen, err := os.ReadFile("testdata/v1/wire.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(frozen)), "\n")
	host, guest := newEndpoint(1, "Brisk Heifer"), newEndpoint(2, "Тихий Бык")
	deliver := func(name string, from, to *endpoint) {
		from.collect()
		for ; len(from.said) > 0; from.said, lines = from.said[1:], lines[1:] {
			text := strings.TrimPrefix(lines[0], name+" ")
			frame, err := wire.Read(bytes.NewReader(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...)))
			if err != nil || !reflect.DeepEqual(frame, from.said[0]) {
				t.Fatalf("the %s says %+v, not %s (%v)", name, from.said[0], lines[0], err)
			}
			if frame.Duel != nil {
				to.step(*frame.Duel)
			} else if err := to.room.Receive(from.id, frame.Message); err != nil {
				t.Fatal(err)
			}
			to.collect()
		}
	}
	starter := func() (first, second *endpoint) {
		if host.duel.View().Match.Starter == match.Host {
			return host, guest
		}
		return guest, host
	}
	for _, act := range []func(){
		func() { host.room.Connected(guest.id, lobby.Origin{}); guest.room.Connected(host.id, lobby.Origin{}) },
		func() { _ = host.room.Host(match.Standard, match.Single, lobby.AtOnce) },
		func() { _ = guest.room.Join(host.id, *host.room.Offer()) },
		func() {
			first, second := starter()
			first.step(duel.Ready{Secret: "4271", Salt: duel.Hash{8}})
			second.step(duel.Ready{Secret: "0586", Salt: duel.Hash{9}})
		},
		func() { first, _ := starter(); first.step(duel.Guess{Code: "1568"}) },
		func() { _, second := starter(); second.step(duel.Guess{Code: "4271"}) },
		func() { guest.room.Wish(lobby.Wants) },
		func() { host.room.Wish(lobby.Declines) },
	} {
		act()
		for {
			deliver("host", host, guest)
			deliver("guest", guest, host)
			if len(host.said) == 0 {
				break
			}
		}
	}
	if v := guest.duel.View(); len(lines) > 0 || !v.Verified || v.Result.Reason != board.Cracked {
		t.Errorf("%d frames are left, at %+v", len(lines), v.Result)
	}
}
