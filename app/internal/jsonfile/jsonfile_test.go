package jsonfile

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
)

// endless repeats some text for ever, and counts the bytes read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessValueIsRefusedAtItsLimit(t *testing.T) {
	for start, rest := range map[string]string{"[": "{},", `"`: "a", "1": "0", "": " ", `{"a":`: "\n"} {
		source := &endless{text: rest}
		_, err := NewReader(io.MultiReader(strings.NewReader(start), source)).Value()
		if !errors.Is(err, ErrValueTooBig) || Malformed(err) || source.read > maxValue+1<<20 {
			t.Errorf("%s%q…: %v after %d bytes", start, rest, err, source.read)
		}
	}
}

func TestTheLimitsAreForEachValue(t *testing.T) {
	largest := "[" + strings.Repeat(`"`+strings.Repeat("a", 100)+`",`, maxParts) + "0]"
	r := NewReader(strings.NewReader(largest + largest + "[0," + largest[1:]))
	for i, want := range []error{nil, nil, ErrValueTooBig} {
		if _, err := r.Value(); !errors.Is(err, want) {
			t.Errorf("value %d: %v", i+1, err)
		}
	}
}

// readArray reads the elements of an array, as an import reads games.
func readArray(r *Reader) (values []json.RawMessage, err error) {
	_, err = r.Token()
	for err == nil && r.More() {
		var raw json.RawMessage
		raw, err = r.Value()
		values = append(values, raw)
	}
	if err == nil {
		_, err = r.Token()
	}
	return values, err
}

func TestAFaultIsPlacedOnItsLine(t *testing.T) {
	long := strings.Repeat("{},\n", 50_000)
	for text, want := range map[string]int{
		"[x": 1, "[\n{},\n{x}\n,{}\n]": 3, "[\r\n{\r\n\"a\":\r\n}\r\n]": 4, "[\n{}\n{}\n]": 3, "[\n{},\n{\"a\":": 3,
		"[\n" + long + "x\n" + long: 50_002,
	} {
		r := NewReader(strings.NewReader(text))
		if _, err := readArray(r); !Malformed(err) || r.Line() != want {
			t.Errorf("%.30q: %v at line %d, want %d", text, err, r.Line(), want)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("[\n{\"a\":[1,2]},\n\"b\"]")
	f.Add("[1,\n{]")
	f.Fuzz(func(t *testing.T, text string) {
		r := NewReader(strings.NewReader(text))
		values, err := readArray(r)
		var want []json.RawMessage
		if json.Unmarshal([]byte(text), &want) == nil && want != nil && (err != nil || len(values) != len(want)) {
			t.Errorf("%d values of %d: %v", len(values), len(want), err)
		}
		if line := r.Line(); line < 1 || line > 1+strings.Count(text, "\n") {
			t.Errorf("line %d", line)
		}
	})
}
