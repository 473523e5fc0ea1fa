package store

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"bullpen/board/course"
	"bullpen/board/solo"
)

// swapIn does what a sync tool does: it renames another file onto the profile's path.
func swapIn(t *testing.T, p *Profile, file []byte) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets no open file be replaced")
	}
	draft := filepath.Join(p.dir, ".t")
	check(t, os.WriteFile(draft, file, 0o600), os.Rename(draft, p.path()))
}

// withGames returns the file of a profile as another machine has it, after some dailies there.
func withGames(t *testing.T, file []byte, days ...solo.Day) []byte {
	t.Helper()
	other := open(t, patient{file: file}.placed(t))
	for _, day := range days {
		check(t, other.SaveGame(daily(day, day.Secret())))
	}
	return read(t, other.path())
}

// kill lets go of a profile as the end of its process would.
func kill(t *testing.T, p *Profile) {
	t.Helper()
	p.held = nil
	check(t, p.db.Close())
}

func holdsDays(t *testing.T, open func(string) (*Profile, error), dir string, days ...solo.Day) {
	t.Helper()
	p, err := open(dir)
	check(t, err)
	ids, err := p.History()
	check(t, err, p.Close())
	var want []GameID
	for _, day := range slices.Backward(days) {
		want = append(want, DayID(day))
	}
	if !slices.Equal(ids, want) {
		t.Errorf("the profile holds %v", ids)
	}
}

func TestAFileSwappedInUnderAnOpenProfileLosesNoGameOfEither(t *testing.T) {
	for name, then := range map[string]func(*testing.T, *Profile){
		"a save, and a kill": func(t *testing.T, p *Profile) { check(t, p.SaveGame(daily(1, "2796"))); kill(t, p) },
		"a save, a kill and no second name": func(t *testing.T, p *Profile) {
			check(t, p.SaveGame(daily(1, "2796")), os.Remove(p.secondPath()))
			kill(t, p)
		},
		"a quit": func(t *testing.T, p *Profile) { check(t, p.Close()) },
		"a kill": kill,
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, t.TempDir())
			theirs := withGames(t, read(t, p.path()), 2)
			check(t, p.SaveGame(daily(1, "2796")))
			swapIn(t, p, theirs)
			if _, err := Open(p.dir); !errors.Is(err, ErrInUse) {
				t.Errorf("a second launch gets %v", err)
			}
			then(t, p)
			holdsDays(t, OpenReadOnly, p.dir, 1, 2)
			holdsDays(t, Open, p.dir, 1, 2)
			if names := filesIn(t, p.dir); !slices.Equal(names, []string{fileName}) {
				t.Errorf("the folder holds %q", names)
			}
		})
	}
}

func TestADuelGoesOnThroughASwapAtEveryMove(t *testing.T) {
	p, calm := open(t, t.TempDir()), open(t, t.TempDir())
	stale := read(t, p.path())
	for n := range 2 {
		playDuel(p.Key(), n, wholeDuel, func(d Duel, kept int) {
			swapIn(t, p, stale)
			check(t, p.SaveDuel(d, kept), calm.SaveDuel(d, kept))
			stale = read(t, p.path())
		})
	}
	kill(t, p)
	if got := contents(t, open(t, p.dir)); len(got) != 2 || !maps.Equal(got, contents(t, calm)) {
		t.Errorf("got %v", got)
	}
}

func TestASwappedInFileThatIsNotAllTakenIsKept(t *testing.T) {
	for name, change := range map[string]func(t *testing.T, mine []byte) []byte{
		"another player's": func(t *testing.T, _ []byte) []byte { return withGames(t, read(t, open(t, t.TempDir()).path()), 2) },
		"a torn copy": func(t *testing.T, mine []byte) []byte {
			return append(make([]byte, 100), withGames(t, mine, 2)[100:]...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, t.TempDir())
			theirs := change(t, read(t, p.path()))
			swapIn(t, p, theirs)
			check(t, p.SaveGame(daily(1, "2796")), p.Close())
			holdsDays(t, Open, p.dir, 1, 2)
			kept, _ := filepath.Glob(filepath.Join(p.dir, replacedPrefix+"*"))
			if len(kept) != 1 || !bytes.Equal(read(t, kept[0]), theirs) || !open(t, p.dir).Key().Equals(p.Key()) {
				t.Errorf("kept %q", kept)
			}
		})
	}
}

func TestAProfileThatIsDeletedWhileItIsOpenComesBack(t *testing.T) {
	p := open(t, filepath.Join(t.TempDir(), "synced"))
	swapIn(t, p, nil)
	check(t, os.RemoveAll(p.dir), p.SaveGame(daily(1, "2796")))
	kill(t, p)
	holdsDays(t, Open, p.dir, 1)
}

func TestAFileThatIsWrittenOverInPlaceTakesNoMoreSaves(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.SaveGame(daily(1, "2796")))
	check(t, os.WriteFile(p.path(), withGames(t, read(t, p.path()), 2), 0o600))
	if err := p.SaveGame(daily(3)); !errors.Is(err, ErrOverwritten) {
		t.Errorf("got %v", err)
	}
	check(t, p.Close())
	holdsDays(t, Open, p.dir, 1, 2)
}

func TestASwappedInFileThatIsAheadOfADuelInPlayIsKeptAndAStaleOneUndoesNoUnblock(t *testing.T) {
	p, pest := open(t, t.TempDir()), Block{ID: idOf(seed{1}.key())}
	check(t, p.SetBlock(pest, true))
	other := open(t, patient{file: read(t, p.path())}.placed(t))
	playDuel(p.Key(), 0, wholeDuel[:4], func(d Duel, kept int) { check(t, p.SaveDuel(d, kept)) })
	playDuel(p.Key(), 0, wholeDuel, func(d Duel, kept int) { check(t, other.SaveDuel(d, kept)) })
	swapIn(t, p, read(t, other.path()))
	check(t, p.SetBlock(pest, false))
	blocks, err := p.Blocks()
	if kept, _ := filepath.Glob(filepath.Join(p.dir, replacedPrefix+"*")); err != nil || len(kept) != 1 || len(blocks) > 0 {
		t.Errorf("kept %q, with the blocks %v, %v", kept, blocks, err)
	}
}

func TestLessonsLearnedInASwappedFileAreKept(t *testing.T) {
	p := open(t, t.TempDir())
	other := open(t, patient{file: read(t, p.path())}.placed(t))
	check(t, other.Set(func(s *Settings) { s.Course = s.Course.With(course.Read, course.Goal) }))
	swapIn(t, p, read(t, other.path()))
	check(t, p.Set(func(s *Settings) { s.Course = s.Course.With(course.Place, 2) }), p.Close())
	if got := open(t, p.dir).Settings().Course; !got.Learned(course.Read) || got.Right(course.Place) != 2 {
		t.Errorf("the course is at %v", got)
	}
}
