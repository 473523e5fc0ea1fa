package store

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"bullpen/app/internal/jsonfile"
)

// ErrTooBig refuses a file of more than 512 MB.
var ErrTooBig = jsonfile.ErrFileTooBig

// ReadText reads a whole file as UTF-8, whichever way an editor has saved it.
func ReadText(r io.Reader) ([]byte, error) { return io.ReadAll(jsonfile.Text(r)) }

// WriteFile writes a file for the player alone. What was at the path stays there unless the
// new file is written whole, and has all of a player's that the old one had.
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
			return unusedName(strings.TrimSuffix(path, ".json")+"-partial", ".json"), nil
		}
		return path, lack
	})
	if err != nil {
		return "", err
	}
	return saved, lack
}

// CheckOutput says why WriteFile would refuse a file that holds no games, before the work that fills it.
func CheckOutput(path string) error {
	if isDevice(path) {
		return nil // opening a pipe would end its reader's wait
	}
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	return errors.Join(mayReplace(path, draft.Name()), draft.Close(), os.Remove(draft.Name()))
}

func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// writeFile lets write choose another name beside the path.
func writeFile(path string, write func(io.Writer) (final string, err error)) (string, error) {
	if isDevice(path) {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return "", err
		}
		_, err = write(device)
		return path, errors.Join(err, device.Close())
	}
	draft, err := newDraft(path)
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone already after the rename
	final, err := write(draft)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", err
	}
	if err := mayReplace(final, draft.Name()); err != nil {
		return "", err
	}
	return final, replace(draft.Name(), linkedTo(final))
}

// newDraft makes the file that is to take a path's place, unless what is there may not be written to.
func newDraft(path string) (*os.File, error) {
	if filepath.Base(path) == fileName {
		return nil, &os.PathError{Op: "write", Path: path, Err: ErrHoldsKey}
	}
	// A rename would pass over a file's own permissions.
	if old, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		_ = old.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	draft, err := os.CreateTemp(filepath.Dir(linkedTo(path)), ".bullpen-*")
	if err != nil {
		return nil, &os.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	return draft, nil
}

// linkedTo returns the file that a path leads to. A rename onto a symbolic link would leave that file as it was.
func linkedTo(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// replace renames a file, and returns once the new name would outlast a power cut.
func replace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(to))
}

// syncFolder puts a folder's names on the disk. A test takes its place.
var syncFolder = func(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be opened for that, and NTFS journals its names
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	err = folder.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) { // as on some network drives
		err = nil
	}
	return errors.Join(err, folder.Close())
}

func shortRandom() string { return strings.ToLower(rand.Text()[:6]) }

// unusedName returns a path that nothing has, with a few letters added if need be.
func unusedName(stem, extension string) string {
	if _, err := os.Lstat(stem + extension); err != nil {
		return stem + extension
	}
	return stem + "-" + shortRandom() + extension
}

// createFile writes a file in place, and syncs it.
func createFile(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // it was only read
	return createFile(to, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}
