package mailbox

import (
	"errors"
	"io"
	"time"
)

var errUnread = errors.New("the friend does not acknowledge")

// A stream is a mesh.Stream over an exchange, which its box's lock guards.
type stream struct {
	*io.PipeReader
	exchange
	box   *Box
	inlet *io.PipeWriter // takes the friend's bytes
}

func (b *Box) newStream(mine, theirs nonce) *stream {
	reader, writer := io.Pipe()
	return &stream{PipeReader: reader, inlet: writer, box: b, exchange: exchange{mine: mine, theirs: theirs}}
}

func (s *stream) Write(bytes []byte) (int, error) {
	s.box.update(func() { s.write(time.Now(), bytes) })
	return len(bytes), nil
}

// CloseWrite leaves the last letter to the box, and waits for no answer: that would cost the friend a message.
func (s *stream) CloseWrite() error {
	s.box.update(func() { s.ending = true })
	return s.inlet.Close()
}

func (s *stream) Close() error {
	s.box.update(func() {
		if s.box.stream == s && !s.ending {
			s.box.stream = nil
		}
	})
	return s.PipeReader.Close()
}

// SetReadDeadline does nothing. An idle link is silent, and the box ends one whose bytes go unread.
func (s *stream) SetReadDeadline(time.Time) error { return nil }
