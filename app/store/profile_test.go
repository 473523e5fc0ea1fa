package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, dir string) *Profile {
	tb.Helper()
	p, err := OpenFree(dir, "")
	check(tb, err)
	tb.Cleanup(func() { _ = p.Close() })
	return p
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	content, err := os.ReadFile(path)
	check(tb, err)
	return content
}

func TestAProfileLastsAndIsItsOwnersAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	p := open(t, dir)
	check(t, p.Set(func(s *Settings) { s.Name = "Ox" }), p.Close())
	if again := open(t, dir); again.Settings().Name != "Ox" || !again.Key().Equals(p.Key()) {
		t.Errorf("reopened as %+v", again.Settings())
	}
	p.Log().Info("a line")
	for _, name := range []string{"", fileName, "bullpen.log"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%q: %v, %v", name, info, err)
		}
	}
}

func TestASecondLaunchTakesASecondLastingProfile(t *testing.T) {
	dir := t.TempDir()
	first, second := open(t, dir), open(t, dir)
	if _, err := Open(dir); !errors.Is(err, ErrInUse) || first.Key().Equals(second.Key()) {
		t.Fatalf("got %v", err)
	}
	check(t, second.Close())
	if !open(t, dir).Key().Equals(second.Key()) {
		t.Error("the second profile did not last")
	}
}

func TestARefusedProfileIsLeftUntouched(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.Set(func(s *Settings) { s.Name = "Brisk Heifer" }))
	sound := read(t, p.path())
	check(t, p.update(func(tx *bolt.Tx) error { return putFormat(tx, currentFormat()+1) }))
	page := os.Getpagesize()
	for name, c := range map[string]struct {
		content []byte
		want    error
	}{
		"newer":         {read(t, p.path()), ErrNewer},
		"text":          {[]byte("not a database"), ErrDamaged},
		"empty":         {nil, ErrDamaged},
		"zeros":         {make([]byte, len(sound)), ErrDamaged},
		"cut short":     {sound[:3*page], ErrDamaged},
		"pages wiped":   {append(bytes.Clone(sound[:2*page]), make([]byte, len(sound)-2*page)...), ErrDamaged},
		"a flipped bit": {bytes.ReplaceAll(sound, []byte("Brisk"), []byte("Crisk")), ErrDamaged},
	} {
		path := filepath.Join(t.TempDir(), fileName)
		check(t, os.WriteFile(path, c.content, 0o600))
		if _, err := OpenFree(filepath.Dir(path), ""); !errors.Is(err, c.want) || !bytes.Equal(read(t, path), c.content) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLogStaysSmall(t *testing.T) {
	p := open(t, t.TempDir())
	log := p.Log()
	for range 1000 {
		log.Info(strings.Repeat("x", 1000))
	}
	log.Info("last")
	now, old := read(t, filepath.Join(p.dir, "bullpen.log")), read(t, filepath.Join(p.dir, "bullpen.log.1"))
	if len(now) > maxLogSize || len(old) > maxLogSize || !bytes.Contains(now, []byte("last")) {
		t.Errorf("%d and %d bytes", len(now), len(old))
	}
}

func copyFile(from, to string) error {
	return writeScratch(to, func(w io.Writer) error { return copyFrom(from, w) })
}
