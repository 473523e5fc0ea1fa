package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
)

// inFormat1 returns the patient as version 1.0 would have stored it. The frozen
// profile and make compat try files that 1.0 really wrote.
func (pt patient) inFormat1(t *testing.T) patient {
	t.Helper()
	path := filepath.Join(t.TempDir(), fileName)
	db, err := openDB(path, false)
	check(t, err)
	check(t, db.Update(func(tx *bolt.Tx) error {
		_, err := pages.Walk(pt.file, func(name string, key, value []byte) {
			if strings.HasPrefix(name, "sub") {
				return
			}
			if name == string(rivalsBucket) {
				value = value[checksumSize:]
			} else if intact(key, value) {
				value = seal(unbound, value[checksumSize:])
			}
			b, err := tx.CreateBucketIfNotExists([]byte(name))
			check(t, err, b.Put(key, value))
		})
		return errors.Join(err, putFormat(tx, 1))
	}), db.Close())
	pt.file = read(t, path)
	return pt
}

// placed returns a new folder with the patient's file in it.
func (pt patient) placed(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), pt.file, 0o600))
	return dir
}

func (pt patient) isWholeIn(t *testing.T, p *Profile) {
	t.Helper()
	if others(t, p) != pt.others || !maps.Equal(contents(t, p), pt.games) {
		t.Fatal("the profile holds something else")
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// wasMigratedIn opens a folder, and checks that it then has the whole profile and the old file.
func (pt patient) wasMigratedIn(t *testing.T, dir string) {
	t.Helper()
	p := open(t, dir)
	pt.isWholeIn(t, p)
	check(t, p.view(func(tx *bolt.Tx) error {
		if format, err := getFormat(tx); format != currentFormat() {
			return fmt.Errorf("format %d: %w", format, err)
		}
		return nil
	}), p.Close())
	if names := filesIn(t, dir); !slices.Equal(names, []string{"profile-v1.db", fileName}) {
		t.Fatalf("the folder holds %q", names)
	}
	// A migration that was killed may have written to pages that the old file has free.
	kept := patient{file: read(t, filepath.Join(dir, "profile-v1.db"))}
	if !slices.Equal(kept.entries(t), pt.entries(t)) {
		t.Fatal("the copy is not the old profile")
	}
}

func (pt patient) entries(t *testing.T) (all []string) {
	t.Helper()
	_, err := pages.Walk(pt.file, func(bucket string, key, value []byte) { all = append(all, bucket+string(key)+string(value)) })
	check(t, err)
	return all
}

func withMigration(t *testing.T, migrate func(*bolt.Tx) error) {
	released := migrations
	migrations = append(slices.Clone(released), migration{to: currentFormat() + 1, run: migrate})
	t.Cleanup(func() { migrations = released })
}

func TestAnOldProfileIsMigratedAndKept(t *testing.T) {
	pt := newPatient(t).inFormat1(t)
	dir := pt.placed(t)
	pt.wasMigratedIn(t, dir)
	if !bytes.Equal(read(t, filepath.Join(dir, "profile-v1.db")), pt.file) {
		t.Error("the copy differs")
	}
	pt.wasMigratedIn(t, dir) // the second time there is nothing to do
}

func TestAnOldBackupIsReadAndLeftAlone(t *testing.T) {
	pt, scratch := newPatient(t).inFormat1(t), t.TempDir()
	dir := pt.placed(t)
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, scratch)
	}
	p, err := OpenReadOnly(dir)
	check(t, err)
	pt.isWholeIn(t, p)
	if p.SaveGame(daily(99)) == nil {
		t.Error("a game is saved into the copy")
	}
	check(t, p.Close())
	if left := append(filesIn(t, dir), filesIn(t, scratch)...); len(left) != 1 || !bytes.Equal(read(t, p.path()), pt.file) {
		t.Errorf("the file has changed, or these are left: %q", left)
	}
}

func TestAnOldBackupIsNotCalledMissingForWantOfATemporaryFolder(t *testing.T) {
	dir := newPatient(t).inFormat1(t).placed(t)
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(dir, "nowhere"))
	}
	if _, err := OpenReadOnly(dir); err == nil || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "nowhere") {
		t.Errorf("got %v", err)
	}
}

func TestAMigrationCanAddABucket(t *testing.T) {
	pt := newPatient(t)
	old := pt.inFormat1(t)
	withMigration(t, func(tx *bolt.Tx) error {
		_, err := tx.CreateBucket([]byte("later"))
		return err
	})
	released := buckets
	buckets = append(slices.Clone(released), []byte("later"))
	t.Cleanup(func() { buckets = released })
	old.wasMigratedIn(t, old.placed(t))
	pt.isWholeIn(t, open(t, pt.placed(t)))
}

func TestAMigrationThatFailsChangesNothingAndIsNotDamage(t *testing.T) {
	pt := newPatient(t).inFormat1(t)
	for name, migrate := range map[string]func(*bolt.Tx) error{
		"an error": func(*bolt.Tx) error { return io.ErrShortWrite },
		"a panic":  func(*bolt.Tx) error { panic("a bug") },
	} {
		t.Run(name, func(t *testing.T) {
			withMigration(t, migrate)
			dir := pt.placed(t)
			_, err := Open(dir)
			if err == nil || errors.Is(err, ErrDamaged) || len(filesIn(t, dir)) != 1 || !bytes.Equal(read(t, filepath.Join(dir, fileName)), pt.file) {
				t.Errorf("got %v, and %q", err, filesIn(t, dir))
			}
		})
	}
}

func TestAProfileThatCannotBeCopiedIsNotMigrated(t *testing.T) {
	pt := newPatient(t).inFormat1(t)
	dir := pt.placed(t)
	check(t, os.MkdirAll(filepath.Join(dir, "profile-v1.db", "in the way"), 0o700))
	if _, err := Open(dir); err == nil || errors.Is(err, ErrDamaged) || !bytes.Equal(read(t, filepath.Join(dir, fileName)), pt.file) {
		t.Errorf("got %v", err)
	}
}

const victimVariable = "BULLPEN_MIGRATE"

// beVictim migrates the profile in its folder, and prints a line when all is done but the copy and the
// commit, and another at the end. After each it waits for a byte.
func beVictim(t *testing.T) {
	pause := func() {
		fmt.Println()
		_, _ = os.Stdin.Read(make([]byte, 1))
	}
	last := &migrations[len(migrations)-1]
	run := last.run
	last.run = func(tx *bolt.Tx) error {
		defer pause()
		return run(tx)
	}
	open(t, ".")
	pause()
}

func TestAMigrationThatIsKilledLosesNothing(t *testing.T) {
	if os.Getenv(victimVariable) != "" {
		beVictim(t)
		return
	}
	self, err := os.Executable()
	check(t, err)
	pt := newPatient(t).inFormat1(t)
	// kill ends a victim by SIGKILL, once meanwhile has returned. It is then at its first line.
	kill := func(meanwhile func(goOn, awaitEnd func())) {
		dir := pt.placed(t)
		cmd := exec.CommandContext(t.Context(), self, "-test.run", "^"+t.Name()+"$")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), victimVariable+"=1")
		in, err := cmd.StdinPipe()
		out, err2 := cmd.StdoutPipe()
		check(t, err, err2, cmd.Start())
		lines := bufio.NewScanner(out)
		awaitLine := func() {
			if !lines.Scan() || lines.Text() != "" {
				t.Fatalf("the victim says %q", lines.Text())
			}
		}
		awaitLine()
		meanwhile(func() { _, _ = in.Write([]byte{0}) }, awaitLine)
		check(t, cmd.Process.Kill())
		if cmd.Wait() == nil {
			t.Fatal("the victim was not killed")
		}
		pt.wasMigratedIn(t, dir)
	}
	kill(func(_, _ func()) {})
	var commit time.Duration
	kill(func(goOn, awaitEnd func()) {
		start := time.Now()
		goOn()
		awaitEnd()
		commit = time.Since(start)
	})
	// The rest are spread over the copy and the commit. Wherever one lands, the test must pass.
	random := rand.New(rand.NewPCG(3, 3))
	for range *damages / 2 {
		kill(func(goOn, _ func()) {
			goOn()
			for end := time.Now().Add(time.Duration(random.Float64() * float64(commit))); time.Now().Before(end); {
				runtime.Gosched() // a sleep is too coarse
			}
		})
	}
}

func TestARecordUnderAnotherKeyIsDamage(t *testing.T) {
	p := played(t)
	open, err := p.OpenDuels()
	check(t, err)
	first, second := ownLogKey(open[0].ID).event(0), ownLogKey(open[0].ID).event(1)
	check(t, p.update(func(tx *bolt.Tx) error {
		duels := tx.Bucket(duelsBucket)
		return duels.Put(first, duels.Get(second))
	}))
	_, reading := p.Duel(open[0].ID)
	check(t, p.Close())
	if _, err := Open(p.dir); !errors.Is(err, ErrDamaged) || !errors.Is(reading, ErrDamaged) {
		t.Errorf("read: %v; opened: %v", reading, err)
	}
}

func TestABugOfOursIsNotTakenForDamage(t *testing.T) {
	p := open(t, t.TempDir())
	err := p.update(func(*bolt.Tx) error { return errors.New(bytes.NewBuffer(nil).String()[1:]) })
	if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), t.Name()) {
		t.Errorf("got %v", err)
	}
	check(t, p.SaveGame(daily(1)))
	if err := p.view(func(tx *bolt.Tx) error { return tx.Bucket([]byte("none")).Delete(nil) }); !errors.Is(err, ErrDamaged) {
		t.Errorf("a panic within bbolt: %v", err)
	}
}

func TestAnOldProfileThatIsDamagedIsRescuedAndNotMigrated(t *testing.T) {
	pt := newPatient(t).inFormat1(t)
	for _, word := range []string{`"zoom"`, `"mode":"duel"`} {
		if r, unnamed := pt.treat(t, bytes.Replace(pt.file, []byte(word), bytes.ToUpper([]byte(word)), 1)); !r.Key || len(r.Lost)+len(unnamed) > 0 {
			t.Errorf("%s: got %+v, and %v unnamed", word, r, unnamed)
		}
	}
}

func TestAnUpgradeKeepsTheCopyOfAnEarlierOne(t *testing.T) {
	pt := newPatient(t)
	dir := pt.inFormat1(t).placed(t)
	check(t, open(t, dir).Close())
	first := read(t, filepath.Join(dir, "profile-v1.db"))
	other := open(t, pt.placed(t))
	check(t, other.SaveGame(daily(40)))
	pt.file = read(t, other.path())
	check(t, os.WriteFile(filepath.Join(dir, fileName), pt.inFormat1(t).file, 0o600), open(t, dir).Close())
	copies, _ := filepath.Glob(filepath.Join(dir, "profile-v1*.db"))
	if len(copies) != 2 || !bytes.Equal(read(t, copies[0]), first) {
		t.Errorf("the copies are %q", copies)
	}
}

func TestAChangedEntryOfTheRivalsIsDamage(t *testing.T) {
	pt := newPatient(t)
	rival := idOf(seed{0, 1}.key()).String()
	for _, file := range [][]byte{
		bytes.ReplaceAll(pt.file, []byte(rival+"/"), []byte(rival[:len(rival)-1]+"0/")),
		bytes.ReplaceAll(pt.file, []byte("win"+rival), []byte("wim"+rival)),
	} {
		if r, unnamed := pt.treat(t, file); r.Old == "" || len(r.Lost)+len(unnamed) > 0 {
			t.Errorf("got %+v, and %v unnamed", r, unnamed)
		}
	}
}
