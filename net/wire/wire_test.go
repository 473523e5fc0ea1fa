package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

func hello(name string) Frame { return Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: name}}} }

func TestTheLargestFrameGoesThroughAndNoLarger(t *testing.T) {
	const empty = `{"hello":{"name":"","features":[]}}`
	name := strings.Repeat("x", maxSize-len(empty))
	text, err := Encode(hello(name))
	if err != nil || len(text) != lengthSize+maxSize {
		t.Fatalf("%d bytes, %v", len(text), err)
	}
	if f, err := Read(bytes.NewReader(text)); err != nil || !reflect.DeepEqual(f, hello(name)) {
		t.Errorf("it is not read back: %v", err)
	}
	if _, err := Encode(hello(name + "x")); !errors.Is(err, ErrTooBig) {
		t.Errorf("one byte more: %v", err)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]error{
		"": io.EOF, "\x00\x00\x00\x02{": io.ErrUnexpectedEOF, "\x00\x00\x20\x01": ErrTooBig, "\x00\x00\x00\x03{{{": ErrMalformed,
		"\x00\x00\x00\x0b" + `{"port":""}`: ErrMalformed, "\x00\x00\x00\x0b" + `{"later":1}`: nil,
	} {
		if f, err := Read(strings.NewReader(text)); !errors.Is(err, want) || f != (Frame{}) {
			t.Errorf("%q: got %+v, %v", text, f, err)
		}
	}
}

// Each file was written by its release. Never rewrite one: give new frames a folder of their own.
func TestTheFramesOfEachReleaseAreReadAndWrittenAsTheyStand(t *testing.T) {
	var vectors []byte
	for _, version := range []string{"v1.1", "v1.2"} {
		frames, err := os.ReadFile("testdata/" + version + "/frames.txt")
		if err != nil {
			t.Fatal(err)
		}
		vectors = append(vectors, frames...)
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(vectors)), "\n") {
		text := append(binary.BigEndian.AppendUint32(nil, uint32(len(line))), line...)
		f, err := Read(bytes.NewReader(text))
		switch {
		case f.Card != nil:
			err = f.Card.Verify(f.Card.Players[match.Host])
		case f.Hand != nil:
			err = f.Hand.Verify(f.Hand.Cards[0].Players[match.Guest])
		case f.Piece != nil:
			_, err = duel.NewReceipt(*f.Piece.Pact, f.Piece.Events).Verify()
		}
		if again, _ := Encode(f); err != nil || !bytes.Equal(again, text) {
			t.Errorf("%s comes back as %s (%v)", line, again[lengthSize:], err)
		}
	}
}

func FuzzFrame(f *testing.F) {
	for _, frame := range []Frame{
		{}, {Port: 1}, hello("Тихий Бык"), {Duel: &duel.Message{Events: make([]duel.Event, 2)}},
		{Message: lobby.Message{Challenge: &lobby.Challenge{Terms: match.Standard}}}, {Message: lobby.Message{Say: lobby.Thanks}},
		{Piece: &duel.Piece{Events: make([]duel.Event, 2)}}, {Hand: &duel.Hand{Cards: make([]duel.Card, 1)}}, {Watch: &Watch{Past: true}},
	} {
		text, _ := Encode(frame)
		f.Add(text)
	}
	f.Add([]byte("\xff\xff\xff\xff"))
	f.Add([]byte("\x00\x00\x00\x1b" + `{"later":[1],"admit":{}   }`))
	f.Add([]byte("\x00\x00\x00\x20" + `{"hello":{"features":["a","b"]}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		r := bytes.NewReader(text)
		frame, err := Read(r)
		if len(text)-r.Len() > lengthSize+maxSize {
			t.Error("it read past the limit")
		}
		if err != nil {
			return
		}
		room := lobby.NewRoom("me", "", func() duel.Hash { return duel.Hash{1} })
		room.Introduce(lobby.FeaturesOf(lobby.Challenges), lobby.Traits{})
		room.Connected("peer", lobby.Origin{})
		_ = room.Receive("peer", hello("Ox").Message)
		if frame.Card != nil && frame.Card.Verify("peer") == nil || frame.Hand != nil && len(frame.Hand.Cards) > 0 && frame.Hand.Verify("peer") == nil {
			t.Error("a card passes that no key has signed")
		}
		_ = room.Receive("peer", frame.Message)
		if room.Collect().Start != nil {
			t.Error("a duel started unasked")
		}
	})
}
