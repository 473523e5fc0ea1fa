package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteFile writes a file for the player alone. What was at the path stays there unless the
// new file is written whole, and has all of a player's that the old one had.
func WriteFile(path string, write func(io.Writer) error) error {
	_, err := writeOutput(path, func(w io.Writer) (string, error) { return path, write(w) })
	return err
}

// WriteExport writes an export as WriteFile would, and returns where it went, if anywhere.
// An incomplete one goes beside the path, since what is there may be a whole one.
func WriteExport(path string, export func(io.Writer) error) (saved string, err error) {
	var lack error
	saved, err = writeOutput(path, func(w io.Writer) (string, error) {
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
	if err := mayWrite(path); err != nil {
		return err
	}
	draft := draftBeside(linkedTo(path))
	if err := writeScratch(draft, func(io.Writer) error { return nil }); err != nil {
		return blameOutput(err, draft, path)
	}
	return errors.Join(mayReplace(path, draft), os.Remove(draft))
}

func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// writeOutput lets write choose another name beside the path.
func writeOutput(path string, write func(io.Writer) (final string, err error)) (final string, err error) {
	if isDevice(path) {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return "", err
		}
		_, err = write(device)
		return path, errors.Join(err, device.Close())
	}
	if err := mayWrite(path); err != nil {
		return "", err
	}
	w := &safeWrite{path: linkedTo(path)}
	err = w.do(func(draft *os.File) (err error) {
		if final, err = write(draft); err != nil {
			return err
		}
		w.path = linkedTo(final)
		return mayReplace(final, draft.Name())
	})
	return final, blameOutput(err, w.draft, path)
}

// blameOutput has an error name the path that the player gave, in place of its draft.
func blameOutput(err error, draft, path string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == draft {
		return &fs.PathError{Op: e.Op, Path: path, Err: e.Err}
	}
	return err
}

// mayWrite refuses a profile's name, and a file whose own permissions a rename would pass over.
func mayWrite(path string) error {
	if filepath.Base(path) == fileName {
		return &fs.PathError{Op: "write", Path: path, Err: ErrHoldsKey}
	}
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return old.Close()
}

// linkedTo returns the file that a path leads to. A rename onto a symbolic link would leave that file as it was.
func linkedTo(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
