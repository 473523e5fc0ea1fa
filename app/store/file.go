package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bullpen/app/internal/jsonfile"
)

// ErrTooBig refuses a file of more than 512 MB.
var ErrTooBig = jsonfile.ErrFileTooBig

// ReadText reads a whole file as UTF-8, whichever way an editor has saved it.
func ReadText(r io.Reader) ([]byte, error) { return io.ReadAll(jsonfile.Text(r)) }

// WriteFile writes a file for the player alone. What was at the path stays there
// unless the new file is written whole.
func WriteFile(path string, write func(io.Writer) error) error {
	_, err := writeFile(path, func(w io.Writer) (string, error) { return path, write(w) })
	return err
}

// WriteExport is WriteFile for an export, and returns where it went, if anywhere. An
// incomplete one goes beside the path, since what is there may be a whole one.
func WriteExport(path string, export func(io.Writer) error) (saved string, err error) {
	var lack error
	saved, err = writeFile(path, func(w io.Writer) (string, error) {
		lack = export(w)
		if errors.As(lack, new(*IncompleteError)) {
			return strings.TrimSuffix(path, ".json") + "-partial.json", nil
		}
		return path, lack
	})
	if err != nil {
		return "", err
	}
	return saved, lack
}

// writeFile lets write choose another name in the same folder.
func writeFile(path string, write func(io.Writer) (final string, err error)) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return "", err
		}
		_, err = write(device)
		return path, errors.Join(err, device.Close())
	}
	if filepath.Base(path) == fileName {
		return "", &os.PathError{Op: "write", Path: path, Err: os.ErrPermission}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".bullpen-*")
	if err != nil {
		return "", &os.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone already after the rename
	final, err := write(draft)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", err
	}
	return final, os.Rename(draft.Name(), final)
}
