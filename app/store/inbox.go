package store

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A later launch reaches a running window through files in this folder of its
// profile. Unlike a socket, that needs no network and no short path.
const (
	inboxName   = "inbox"
	requestType = ".request"
	hiddenName  = "hidden" // is there while the window is closed to the tray
	postWait    = 2 * time.Second
)

// ErrPosted says that a running window has taken the launch's request.
var ErrPosted = errors.New("passed to the running window")

// Wake is the request of a plain launch. Only a window that is closed to the tray takes it.
const Wake = "wake"

// SetHidden says whether the profile's window is closed to the tray.
func (p *Profile) SetHidden(hidden bool) error {
	path := filepath.Join(p.dir, inboxName, hiddenName)
	if !hidden {
		return os.RemoveAll(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o600)
}

// post reports whether a window took a request. Whoever removes the file has it.
func post(dir, request string) bool {
	if _, err := os.Stat(filepath.Join(dir, inboxName, hiddenName)); request == Wake && err != nil {
		return false
	}
	file := filepath.Join(dir, inboxName, rand.Text()+requestType)
	err := writeSafely(file, func(draft *os.File) error {
		_, err := draft.WriteString(request)
		return err
	})
	if err != nil {
		return false
	}
	for start := time.Now(); time.Since(start) < postWait; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(file); err != nil {
			break
		}
	}
	return os.Remove(file) != nil
}

// Inbox hands over the requests of later launches, until the context ends.
func (p *Profile) Inbox(ctx context.Context, take func(request string)) error {
	dir := filepath.Join(p.dir, inboxName)
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	if err = os.MkdirAll(dir, 0o700); err == nil {
		err = watcher.Add(dir)
	}
	for err == nil && ctx.Err() == nil {
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			path := filepath.Join(dir, file.Name())
			if filepath.Ext(path) != requestType {
				continue
			}
			if request, err := os.ReadFile(path); err == nil && os.Remove(path) == nil {
				take(string(request))
			}
		}
		select {
		case <-watcher.Events:
		case err = <-watcher.Errors:
		case <-ctx.Done():
		}
	}
	return errors.Join(err, watcher.Close(), os.RemoveAll(dir))
}
