package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/internal/jsonfile"
	"bullpen/app/store/internal/pages"
)

// The reasons for which a file is not written over.
var (
	ErrHoldsKey  = errors.New("the file holds a key that the new one lacks")
	ErrHoldsMore = errors.New("the file holds games that the new one lacks")
)

// mayReplace says what would be lost if a draft took the place of a file, which need not be there.
func mayReplace(path, draft string) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	var loss error
	switch old, isBackup := manifestOf(path); {
	case filepath.Base(path) == relayKeyName, isDatabase(path):
		loss = ErrHoldsKey
	case isBackup:
		if next, _ := manifestOf(draft); next.Player != old.Player {
			loss = ErrHoldsKey
		} else if losesGames(path, draft, finishedInBackup) {
			loss = ErrHoldsMore
		}
	case losesGames(path, draft, finishedInExport):
		loss = ErrHoldsMore
	}
	if loss != nil {
		return &os.PathError{Op: "write", Path: path, Err: loss}
	}
	return nil
}

func isDatabase(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, pages.HeadSize))
	return pages.Begins(head)
}

// losesGames reports whether a file has a finished game that the next lacks. One that
// the player may have deleted counts only if the next has no game at all.
func losesGames(path, next string, finished func(io.Reader) map[GameID]Mode) bool {
	finishedIn := func(path string) map[GameID]Mode {
		file, err := os.Open(path)
		if err != nil {
			return nil
		}
		defer file.Close() //nolint:errcheck // it was only read
		return finished(file)
	}
	old := finishedIn(path)
	if len(old) == 0 {
		return false
	}
	kept := finishedIn(next)
	for id, mode := range old {
		if kept[id] == "" && (!mode.Deletable() || len(kept) == 0) {
			return true
		}
	}
	return false
}

// finishedInBackup lists the finished games of a backup. One that cannot be restored has none.
func finishedInBackup(file io.Reader) map[GameID]Mode {
	b, err := OpenBackup(context.Background(), file)
	if err != nil {
		return nil
	}
	defer b.Close() //nolint:errcheck // it was only read
	games := map[GameID]Mode{}
	_ = b.player.view(func(tx *bolt.Tx) error { // it has just been checked
		return each(tx.Bucket(gamesBucket), "", func(key, value []byte) error {
			if outcomeOf(value) != "" {
				games[GameID(idIn(key))] = modeOf(value)
			}
			return nil
		})
	})
	return games
}

// finishedInExport lists the finished games of an export, as far as it can be read. Any other file has none.
func finishedInExport(file io.Reader) map[GameID]Mode {
	games := map[GameID]Mode{}
	r := &exportReader{Reader: jsonfile.NewReader(file), take: func(g Game, _ list) error {
		if g.Over() {
			games[g.ID] = g.Mode
		}
		return nil
	}}
	_ = r.read(context.Background()) // the games before a fault are worth keeping too
	return games
}
