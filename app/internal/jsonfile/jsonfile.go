// Package jsonfile reads an export or a file of receipts a value at a time, so that
// a bad file is refused at its first bad value, and in little memory.
package jsonfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxFile is the largest file that is read, in bytes.
	MaxFile = 512 << 20
	// The longest duel that the rules allow is 2 MB with 50,000 members and elements.
	// They are counted because "{}" takes a hundred times its size to decode.
	maxValue, maxParts = 8 << 20, 64_000
)

// The limits, as errors.
var (
	ErrFileTooBig  = errors.New("the file is too big")
	ErrValueTooBig = errors.New("a value is bigger than any game")
)

// ErrZeroByte refuses a file that begins as UTF-16 does, but has no byte order mark to say so.
var ErrZeroByte = errors.New("the text has zero bytes")

// asUTF8 decodes a file, and bounds its size.
func asUTF8(r io.Reader) io.Reader {
	limited := &allowance{r: r, left: MaxFile + 1, spent: ErrFileTooBig}
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Size() > MaxFile {
			limited.left = 0
		}
	}
	text := bufio.NewReaderSize(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), 64<<10)
	if start, _ := text.Peek(2); len(start) == 2 && bytes.Count(start, []byte{0}) == 1 {
		return &allowance{spent: ErrZeroByte}
	}
	return text
}

// An allowance fails once so many bytes have been read.
type allowance struct {
	r     io.Reader
	left  int
	spent error
	lines int
}

func (a *allowance) Read(p []byte) (int, error) {
	if a.left <= 0 {
		return 0, a.spent
	}
	n, err := a.r.Read(p[:min(len(p), a.left)])
	a.left -= n
	a.lines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}

// A Reader is a json.Decoder that bounds each value.
type Reader struct {
	decoder *json.Decoder
	text    *allowance
}

// NewReader reads a file that is UTF-8, or that has a byte order mark.
func NewReader(r io.Reader) *Reader {
	text := &allowance{r: asUTF8(r), spent: ErrValueTooBig}
	return &Reader{decoder: json.NewDecoder(text), text: text}
}

// Token returns the next delimiter, key or plain value.
func (r *Reader) Token() (json.Token, error) {
	r.text.left = maxValue
	return r.decoder.Token()
}

// More reports whether the present array or object has another element.
func (r *Reader) More() bool {
	r.text.left = maxValue
	return r.decoder.More()
}

// Value returns the next whole value, which is small enough to decode.
func (r *Reader) Value() (raw json.RawMessage, err error) {
	r.text.left = maxValue
	err = r.decoder.Decode(&raw)
	if bytes.Count(raw, []byte(",")) > maxParts {
		return nil, ErrValueTooBig
	}
	return raw, err
}

// Malformed reports whether an error is the text's, and not the disk's or a limit's.
func Malformed(err error) bool {
	return errors.As(err, new(*json.SyntaxError)) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Line returns the line, from 1, at which the text was found to be malformed.
func (r *Reader) Line() int {
	// The decoder's offsets leave out its tokens, so the value that it stopped in is read again.
	rest, _ := io.ReadAll(r.decoder.Buffered())
	rest = bytes.TrimLeft(rest, " \t\r\n")
	err := json.NewDecoder(bytes.NewReader(rest)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		rest = rest[max(0, syntax.Offset-1):]
	} else if err != nil {
		rest = nil
	}
	return 1 + r.text.lines - bytes.Count(rest, []byte("\n"))
}
