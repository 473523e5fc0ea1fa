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
)

// A safeWrite puts a file at a path whole or not at all, through a crash or a power cut.
type safeWrite struct {
	path string
	// draft is the file's name until it is whole. If it is empty, a random one beside the path serves.
	draft string
	// firstWins leaves a file that is at the path already, and drops the draft.
	firstWins bool
}

// do has write fill the draft, syncs and renames that, and syncs its folder. write may
// open the draft again by its name, and may change the path to another in the same folder.
func (w *safeWrite) do(write func(draft *os.File) error) error {
	if w.draft == "" {
		w.draft = draftBeside(w.path)
	}
	defer os.Remove(w.draft) //nolint:errcheck // it is gone already after a rename
	draft, err := newFile(w.draft)
	if err != nil {
		return err
	}
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if w.firstWins {
		// A link replaces nothing, but some file systems have none.
		if err := os.Link(w.draft, w.path); err == nil || errors.Is(err, fs.ErrExist) {
			return syncFolder(filepath.Dir(w.path))
		}
	}
	return replace(w.draft, w.path)
}

// writeSafely does a safeWrite that needs no option.
func writeSafely(path string, write func(draft *os.File) error) error {
	return (&safeWrite{path: path}).do(write)
}

func draftBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".bullpen-"+rand.Text())
}

// newFile makes or empties a file for the player alone.
func newFile(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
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

// writeScratch writes a file that need not outlast a crash.
func writeScratch(path string, write func(io.Writer) error) error {
	file, err := newFile(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// copyFrom writes a file's content.
func copyFrom(path string, to io.Writer) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // it was only read
	_, err = io.Copy(to, source)
	return err
}
