package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is the largest export or receipt that is read, in bytes.
const maxFile = 512 << 20

// ErrTooBig refuses a file of more than maxFile bytes.
var ErrTooBig = errors.New("the file is too big")

// ReadText reads a file as UTF-8, whichever way an editor has saved it: with a
// byte order mark, or as UTF-16 with or without one.
func ReadText(r io.Reader) ([]byte, error) {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Size() > maxFile {
			return nil, ErrTooBig
		}
	}
	raw, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxFile {
		return nil, ErrTooBig
	}
	var fallback transform.Transformer = transform.Nop
	switch { // JSON starts with an ASCII character
	case len(raw) < 2:
	case raw[0] == 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case raw[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback), raw)
	return text, err
}

// WriteFile writes a file for the player alone. What was at the path stays there
// unless the new file is written whole.
func WriteFile(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(device), device.Close())
	}
	if filepath.Base(path) == fileName {
		return &os.PathError{Op: "write", Path: path, Err: os.ErrPermission}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".bullpen-*")
	if err != nil {
		return &os.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone already after the rename
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
