package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"bullpen/board"
)

func writing(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

func TestAFileIsNotReplacedByOneThatLacksItsKeyOrGames(t *testing.T) {
	p, stranger := open(t, t.TempDir()), open(t, t.TempDir())
	practice := Game{ID: "practice", Mode: ModePractice, Started: daily(1).Started, Result: board.Win}
	files := map[string][]byte{"no games": []byte(exported(t, p)), "a first backup": backupOf(t, p), "a stranger's backup": backupOf(t, stranger), "a sheet": []byte("a,b\n")}
	check(t, p.SaveGame(practice))
	files["practice alone"] = []byte(exported(t, p))
	check(t, p.SaveGame(daily(1, "2796")))
	files["an export"], files["a backup"], files["a profile"] = []byte(exported(t, p)), backupOf(t, p), read(t, p.path())
	twin := open(t, t.TempDir())
	restore(t, twin, files["a first backup"])
	check(t, twin.SaveGame(daily(2, "4827")))
	files["a twin's backup"] = backupOf(t, twin)
	check(t, p.Delete([]GameID{practice.ID}), p.SaveGame(daily(2, "4827")))
	files["a later export"], files["a later backup"] = []byte(exported(t, p)), backupOf(t, p)
	for names, want := range map[[2]string]error{
		{"an export", "no games"}: ErrHoldsMore, {"practice alone", "no games"}: ErrHoldsMore, {"a later export", "an export"}: ErrHoldsMore,
		{"an export", "a sheet"}: ErrHoldsMore, {"a backup", "a first backup"}: ErrHoldsMore,
		{"a backup", "a twin's backup"}: ErrHoldsMore, {"a backup", "a stranger's backup"}: ErrHoldsKey, {"a backup", "a later export"}: ErrHoldsKey, {"a profile", "a later backup"}: ErrHoldsKey,
		{"an export", "a later export"}: nil, {"a backup", "a later backup"}: nil, {"a sheet", "no games"}: nil, {"no games", "a sheet"}: nil,
	} {
		path := filepath.Join(t.TempDir(), "file")
		check(t, os.WriteFile(path, files[names[0]], 0o600))
		err, left := WriteFile(path, writing(files[names[1]])), names[0]
		if want == nil {
			left = names[1]
		}
		if !errors.Is(err, want) || !bytes.Equal(read(t, path), files[left]) || len(filesIn(t, filepath.Dir(path))) != 1 {
			t.Errorf("%s, replaced by %s: %v", names[0], names[1], err)
		}
	}
}

func TestAnOutputThatCannotBeWrittenIsRefusedBeforeTheWork(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "nowhere", "file"), filepath.Join(dir, fileName)} {
		err := WriteFile(path, func(io.Writer) error {
			t.Errorf("%s: the work is done", path)
			return nil
		})
		if err == nil || CheckOutput(path) == nil {
			t.Errorf("%s is taken", path)
		}
	}
	if err := CheckOutput(filepath.Join(dir, "file")); err != nil || len(filesIn(t, dir)) > 0 {
		t.Errorf("got %v, and %q", err, filesIn(t, dir))
	}
}

func TestAFileBehindALinkIsTheOneThatIsWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a link needs privileges there")
	}
	target, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	check(t, os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link), WriteFile(link, writing([]byte("new"))))
	if got := read(t, target); string(got) != "new" {
		t.Errorf("got %q", got)
	}
}

func TestASecondPartialExportLeavesTheFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.json")
	for range 2 {
		_, _ = WriteExport(path, func(io.Writer) error { return &IncompleteError{Damaged: true} })
	}
	if names := filesIn(t, filepath.Dir(path)); len(names) != 2 {
		t.Errorf("got %q", names)
	}
}

func TestEveryNewNameIsFollowedByASyncOfItsFolder(t *testing.T) {
	var synced []string // the names that a folder had when it was synced
	sync := syncFolder
	t.Cleanup(func() { syncFolder = sync })
	syncFolder = func(dir string) error {
		synced = append(synced, filesIn(t, dir)...)
		return sync(dir)
	}
	old, damaged := newPatient(t).inFormat1(t).placed(t), patient{file: []byte("damaged")}.placed(t)
	for name, c := range map[string]struct {
		write func() error
		file  string
	}{
		"an output":     {func() error { return WriteFile(filepath.Join(t.TempDir(), "out"), writing(nil)) }, "out"},
		"a new profile": {func() error { return open(t, t.TempDir()).Close() }, fileName},
		"an upgrade":    {func() error { return open(t, old).Close() }, "profile-v1.db"},
		"a rescue":      {func() error { _, err := Rescue(t.Context(), damaged); return err }, fileName},
	} {
		synced = nil
		if err := c.write(); err != nil || !slices.Contains(synced, c.file) {
			t.Errorf("%s: %v, after syncing %q", name, err, synced)
		}
	}
}
