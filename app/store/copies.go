package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The kinds of earlier copy in a profile's folder, by how their names begin.
const (
	upgradedPrefix = "profile-v"
	damagedPrefix  = "damaged-"
	replacedPrefix = "replaced-"
)

// retireCopies marks a folder's earlier copies as another player's, so that no rescue takes their key.
func retireCopies(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, upgradedPrefix) || strings.HasPrefix(name, damagedPrefix) {
			kept := unusedName(filepath.Join(dir, replacedPrefix+strings.TrimSuffix(name, ".db")), ".db")
			err = errors.Join(err, replace(filepath.Join(dir, name), kept))
		}
	}
	return err
}

func asideName(dir, prefix string) string {
	return filepath.Join(dir, prefix+time.Now().Format("2006-01-02-")+shortRandom()+".db")
}

// setAside gives a file another name, before its own goes to a new one.
func setAside(path, prefix string) (kept string, err error) {
	kept = asideName(filepath.Dir(path), prefix)
	// With a link there is no moment without a profile, but some file systems have none.
	if os.Link(path, kept) == nil {
		return kept, nil
	}
	return kept, os.Rename(path, kept)
}

func isEarlierCopy(name string) bool {
	for _, prefix := range []string{upgradedPrefix, damagedPrefix, replacedPrefix} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return name == secondName
}

// earlierCopies opens those in a profile's folder that can be read, newest first.
func earlierCopies(dir string) (copies []*Profile) {
	entries, _ := os.ReadDir(dir) // the damaged file is read in any case
	changed := map[*Profile]time.Time{}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		if err != nil || !isEarlierCopy(name) || sameFile(path, filepath.Join(dir, fileName)) {
			continue
		}
		if c, err := openCopy(path); err == nil {
			c.foreign = c.foreign || strings.HasPrefix(name, replacedPrefix)
			copies, changed[c] = append(copies, c), info.ModTime()
		}
	}
	slices.SortStableFunc(copies, func(a, b *Profile) int { return changed[b].Compare(changed[a]) })
	return copies
}

// openCopy opens any file of a profile to be read. Of a damaged one it opens what can be saved.
func openCopy(path string) (*Profile, error) {
	p, err := openReadOnly(path)
	if !errors.Is(err, ErrDamaged) {
		return p, err
	}
	s, err := salvageFile(path)
	if err != nil {
		return nil, err
	}
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	saved := filepath.Join(scratch, fileName)
	if err = s.write(context.Background(), saved, nil); err == nil {
		p, err = openReadOnly(saved)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	p.scratch, p.salvaged, p.foreign = scratch, true, !s.Key
	return p, nil
}
