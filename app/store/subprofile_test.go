package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/libp2p/go-libp2p/core/crypto"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
)

var club = ComputerName(solver.Club)

func subprofile(tb testing.TB, p *Profile, name SubprofileName) *Subprofile {
	tb.Helper()
	s, err := p.Subprofile(name)
	check(tb, err)
	return s
}

// playClub has the profile host duel n against its club computer. A side saves only what saves admits, if that is set.
func playClub(tb testing.TB, p *Profile, n int, codes []board.Code, saves func(match.Side, Duel) bool) (id GameID) {
	tb.Helper()
	computer := subprofile(tb, p, club)
	save := [2]func(Duel, int) error{p.SaveDuel, computer.SaveDuel}
	playBothSides([2]crypto.PrivKey{p.Key(), computer.Key()}, n, codes, func(side match.Side, d Duel, kept int) {
		if id = d.Game.ID; saves == nil || saves(side, d) {
			check(tb, save[side](d, kept))
		}
	})
	return id
}

// subprofilesOf spells out every subprofile's key and duels.
func subprofilesOf(tb testing.TB, p *Profile) (spelled string) {
	tb.Helper()
	check(tb, p.view(func(tx *bolt.Tx) error {
		copies, err := copySubprofiles(tx)
		for _, c := range copies {
			record, err := json.Marshal(c.subprofileRecord)
			check(tb, err)
			spelled += fmt.Sprint(string(record), c.duels)
		}
		return err
	}))
	return spelled
}

func duelsKept(tb testing.TB, p *Profile) (ids []GameID) {
	tb.Helper()
	check(tb, p.view(func(tx *bolt.Tx) error {
		games, err := subprofileIn(tx, club).games()
		for _, g := range games {
			ids = append(ids, g.Game.ID)
		}
		return err
	}))
	return ids
}

// goesOnWithClub resumes both sides of the profile's one open duel, and resigns it. The computer must then reveal.
func goesOnWithClub(t *testing.T, p *Profile) {
	t.Helper()
	computer := subprofile(t, p, club)
	mine, err := p.OpenDuels()
	theirs, err2 := computer.OpenDuels()
	check(t, err, err2)
	if len(mine) != 1 || len(theirs) != 1 || mine[0].ID != theirs[0].ID || theirs[0].Opponent != p.me() {
		t.Fatalf("I have %v open, and the computer %v", mine, theirs)
	}
	myRecord, err := p.Duel(mine[0].ID)
	itsRecord, err2 := computer.Duel(mine[0].ID)
	check(t, err, err2)
	me, err := duel.Resume(myRecord.Saved, p.Key())
	it, err2 := duel.Resume(itsRecord.Saved, computer.Key())
	check(t, err, err2)
	var step func(from, to *duel.Duel, in duel.Input)
	step = func(from, to *duel.Duel, in duel.Input) {
		out, err := from.Step(from.Saved().Private.Times.At, in)
		check(t, err)
		for _, m := range out.Send {
			step(to, from, m)
		}
	}
	step(me, it, duel.Hail{})
	step(it, me, duel.Hail{})
	step(me, it, duel.Resign{})
	if v := me.View(); !v.Verified || v.Result.Reason != board.Resigned {
		t.Errorf("it ends as %+v", v.Result)
	}
}

func TestASubprofileLastsAndNeedsNoFile(t *testing.T) {
	p, keys := open(t, t.TempDir()), map[string]bool{}
	p.db.NoSync = true
	for n := range 64 {
		keys[idOf(subprofile(t, p, SubprofileName(fmt.Sprint("guest-", n))).Key()).String()] = true
	}
	playClub(t, p, 0, wholeDuel[:4], nil)
	check(t, p.Close())
	if names := filesIn(t, p.dir); len(keys) != 64 || !slices.Equal(names, []string{fileName}) {
		t.Errorf("%d keys, in %q", len(keys), names)
	}
	p = open(t, p.dir)
	goesOnWithClub(t, p)
	guest := subprofile(t, p, "guest-1")
	if open, err := guest.OpenDuels(); err != nil || len(open) > 0 || !keys[idOf(guest.Key()).String()] {
		t.Errorf("a guest has another key, or %v, %v", open, err)
	}
	if _, err := p.Subprofile(club + "/x"); err == nil {
		t.Error("one name reaches into another's duels")
	}
}

func TestNothingOfASubprofileShowsInItsOwner(t *testing.T) {
	p := open(t, t.TempDir())
	computerAlone := func(side match.Side, _ Duel) bool { return side == match.Guest }
	before := others(t, p) + exported(t, p)
	id := playClub(t, p, 0, wholeDuel, computerAlone)
	_, game := p.Game(id)
	var hash duel.Hash
	check(t, hash.UnmarshalText([]byte(id)))
	_, card := p.Card(hash)
	score, err := p.Score(p.me())
	check(t, err)
	if !errors.Is(game, ErrNoGame) || !errors.Is(card, ErrNoCard) {
		t.Errorf("its game gives %v, and its card %v", game, card)
	}
	if others(t, p)+exported(t, p) != before || len(contents(t, p)) > 0 || score != (Score{}) {
		t.Error("the owner has changed")
	}
	id = playClub(t, p, 1, wholeDuel[:4], nil)
	if secret := string(wholeDuel[1]); strings.Contains(exported(t, p)+contents(t, p)[id], `"`+secret+`"`) {
		t.Error("the computer's secret is out")
	}
	if d, err := p.Duel(id); err != nil || d.Game.Secret != "" || d.Saved.Private.Secret != wholeDuel[0] {
		t.Errorf("the owner's duel is %+v, %v", d, err)
	}
}

func TestASubprofileKeepsADuelUntilBothHaveSettledIt(t *testing.T) {
	p := open(t, t.TempDir())
	p.db.NoSync = true
	failsToSettle := func(who match.Side) func(match.Side, Duel) bool {
		return func(side match.Side, d Duel) bool { return side != who || !d.Settled }
	}
	ownerCrashed := playClub(t, p, 0, wholeDuel, failsToSettle(match.Host))
	computerCrashed := playClub(t, p, 1, wholeDuel, failsToSettle(match.Guest))
	done := playClub(t, p, 2, wholeDuel, nil)
	computer := subprofile(t, p, club)
	inMemory, err := computer.Duel(done)
	check(t, err)
	last := playClub(t, p, 3, wholeDuel, nil)
	want := slices.Sorted(slices.Values([]GameID{ownerCrashed, computerCrashed, last}))
	if _, err := computer.Duel(done); !errors.Is(err, ErrNoGame) || !slices.Equal(duelsKept(t, p), want) {
		t.Errorf("it keeps %v, and %v", duelsKept(t, p), err)
	}
	// A session that outlives the dropping saves its duel whole.
	check(t, computer.SaveDuel(inMemory, len(inMemory.Saved.Receipt.Events)), p.Close())
	if again, err := subprofile(t, open(t, p.dir), club).Duel(done); err != nil || fmt.Sprint(again) != fmt.Sprint(inMemory) {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestADuelWithTheComputerGoesOnAfterARestore(t *testing.T) {
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	id := playClub(t, from, 0, wholeDuel[:4], nil)
	playClub(t, to, 1, wholeDuel[:4], nil)
	stale := subprofile(t, to, club)
	restore(t, to, backupOf(t, from))
	if err := stale.SaveDuel(Duel{}, 0); !errors.Is(err, ErrKeyReplaced) || !slices.Equal(duelsKept(t, to), []GameID{id}) {
		t.Errorf("the computer that was here saves with %v, and %v are kept", err, duelsKept(t, to))
	}
	check(t, to.Close())
	goesOnWithClub(t, open(t, to.dir))
}

func TestNoBackupLeavesTheComputerAtADuelThatIsOver(t *testing.T) {
	p, behind := open(t, t.TempDir()), open(t, t.TempDir())
	playClub(t, p, 0, wholeDuel[:4], nil)
	early := backupOf(t, p)
	playClub(t, p, 0, wholeDuel, nil)
	playClub(t, p, 1, wholeDuel[:4], nil) // which drops the first
	want := subprofilesOf(t, p)
	restore(t, behind, early)
	restore(t, behind, backupOf(t, p))
	restore(t, p, early)
	if subprofilesOf(t, p) != want || subprofilesOf(t, behind) != want {
		t.Errorf("it keeps %v after the earlier backup, and %v after the later", duelsKept(t, p), duelsKept(t, behind))
	}
}

func TestASwapBringsSubprofilesAndLeavesThoseInPlayAlone(t *testing.T) {
	p := open(t, t.TempDir())
	id := playClub(t, p, 0, wholeDuel[:3], nil)
	before, err := subprofile(t, p, club).Duel(id)
	other := open(t, patient{file: read(t, p.path())}.placed(t))
	guest := subprofile(t, other, "guest")
	playClub(t, other, 0, wholeDuel[:4], func(side match.Side, _ Duel) bool { return side == match.Guest })
	swapIn(t, p, read(t, other.path()))
	check(t, err, p.SaveGame(daily(1)))
	after, err := subprofile(t, p, club).Duel(id)
	kept, _ := filepath.Glob(filepath.Join(p.dir, replacedPrefix+"*"))
	if err != nil || fmt.Sprint(after) != fmt.Sprint(before) || len(kept) != 1 || !subprofile(t, p, "guest").Key().Equals(guest.Key()) {
		t.Errorf("kept %q, %v", kept, err)
	}
}

func TestARescueLosesOfASubprofileOnlyWhatIsDamaged(t *testing.T) {
	p := open(t, t.TempDir())
	playClub(t, p, 0, wholeDuel, nil)
	playClub(t, p, 1, wholeDuel[:4], nil)
	sound, key := read(t, p.path()), subprofile(t, p, club).Key()
	spoil := func(word string) []byte { return bytes.ReplaceAll(sound, []byte(word), []byte(strings.ToUpper(word))) }
	for name, c := range map[string]struct {
		file, earlier   []byte
		hasKey, hasDuel bool
	}{
		"the settings":         {file: spoil(`"zoom"`), hasKey: true, hasDuel: true},
		"the whole structure":  {file: append(make([]byte, 2*os.Getpagesize()), sound[2*os.Getpagesize():]...), hasKey: true, hasDuel: true},
		"its game":             {file: spoil(`"played_by"`), hasKey: true},
		"its key":              {file: spoil(`"subprofile"`)},
		"its key, with a copy": {file: spoil(`"subprofile"`), earlier: sound, hasKey: true, hasDuel: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := patient{file: c.file}.placed(t)
			if c.earlier != nil {
				check(t, os.WriteFile(filepath.Join(dir, damagedPrefix+"earlier.db"), c.earlier, 0o600))
			}
			r, err := Rescue(t.Context(), dir)
			check(t, err)
			p := open(t, dir)
			hasKey, kept := subprofile(t, p, club).Key().Equals(key), duelsKept(t, p)
			if r.Games != 2 || len(r.Lost) > 0 || hasKey != c.hasKey || (len(kept) > 0) != c.hasDuel {
				t.Fatalf("got %+v, with the key: %t, and %v", r, hasKey, kept)
			}
			if c.hasDuel {
				goesOnWithClub(t, p)
			}
		})
	}
}

func TestAMissingPartOfASubprofileIsDamage(t *testing.T) {
	for _, bucket := range [][]byte{subprofilesBucket, subgamesBucket, subduelsBucket} {
		p := open(t, t.TempDir())
		playClub(t, p, 0, wholeDuel[:4], nil)
		check(t, p.update(func(tx *bolt.Tx) error { return deleteUnder(tx.Bucket(bucket), "") }), p.Close())
		if _, err := Open(p.dir); !errors.Is(err, ErrDamaged) {
			t.Errorf("with no %s: %v", bucket, err)
		}
	}
}

// releasedFolder returns a profile's folder as a release wrote it. It has played the club computer twice, and
// is still at the second duel. Never rewrite these files.
func releasedFolder(t *testing.T, version string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, string(club)), 0o700))
	for _, name := range []string{fileName, filepath.Join(string(club), fileName)} {
		packed, err := gzip.NewReader(bytes.NewReader(read(t, filepath.Join("testdata", version, name+".gz"))))
		check(t, err)
		content, err := io.ReadAll(packed)
		check(t, err, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}

func hasClubFolder(t *testing.T, dir string) bool {
	t.Helper()
	return slices.Contains(filesIn(t, dir), string(club))
}

func TestAReleasesComputerMovesInWithItsUnfinishedDuel(t *testing.T) {
	for _, version := range []string{"v1", "v1.1"} {
		t.Run(version, func(t *testing.T) {
			dir, restored := releasedFolder(t, version), open(t, t.TempDir())
			p, err := OpenReadOnly(dir)
			check(t, err)
			restore(t, restored, backupOf(t, p))
			goesOnWithClub(t, restored)
			check(t, p.Close())
			if !hasClubFolder(t, dir) {
				t.Fatal("reading has deleted the folder")
			}

			check(t, open(t, dir).Close())
			p = open(t, dir)
			goesOnWithClub(t, p)
			if hasClubFolder(t, dir) || len(duelsKept(t, p)) != 1 {
				t.Errorf("the folder holds %q, and the computer %v", filesIn(t, dir), duelsKept(t, p))
			}
		})
	}
}

func TestAComputerBringsTheDuelThatOnlyThePlayerHasNotSettled(t *testing.T) {
	p := open(t, t.TempDir())
	old := open(t, p.computerFolder(club))
	playBothSides([2]crypto.PrivKey{p.Key(), old.Key()}, 0, wholeDuel, func(side match.Side, d Duel, kept int) {
		if side == match.Guest {
			check(t, old.SaveDuel(d, kept))
		} else if !d.Settled {
			check(t, p.SaveDuel(d, kept))
		}
	})
	check(t, old.Close(), p.Close())
	if kept := duelsKept(t, open(t, p.dir)); len(kept) != 1 {
		t.Errorf("it keeps %v", kept)
	}
}

func TestAComputerFolderThatOutlivesItsMoveTakesNothingBack(t *testing.T) {
	dir, left := releasedFolder(t, "v1.1"), filepath.Join(releasedFolder(t, "v1.1"), string(club))
	p := open(t, dir)
	computer := subprofile(t, p, club)
	d, err := computer.Duel(duelsKept(t, p)[0])
	d.Saved.Private.Times.Now++
	check(t, err, computer.SaveDuel(d, 0))
	want := subprofilesOf(t, p)
	check(t, p.Close(), os.CopyFS(p.computerFolder(club), os.DirFS(left)))
	if subprofilesOf(t, open(t, dir)) != want || hasClubFolder(t, dir) {
		t.Errorf("the computer has changed, or the folder holds %q", filesIn(t, dir))
	}
}

func TestAComputerFolderStaysUntilItCanBeMoved(t *testing.T) {
	dir := releasedFolder(t, "v1.1")
	held, err := openDB(filepath.Join(dir, string(club), fileName), false)
	check(t, err)
	check(t, open(t, dir).Close(), held.Close())
	if !hasClubFolder(t, dir) {
		t.Fatal("the folder is gone")
	}
	goesOnWithClub(t, open(t, dir))
}

func TestADamagedComputerFolderStopsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(path string) error
		goesOn bool
	}{
		"its settings": {goesOn: true, damage: func(path string) error {
			return os.WriteFile(path, bytes.ReplaceAll(read(t, path), []byte(`"zoom"`), []byte(`"zoon"`)), 0o600)
		}},
		"all of it":  {damage: func(path string) error { return os.WriteFile(path, []byte("x"), 0o600) }},
		"its file":   {damage: os.Remove},
		"its folder": {damage: func(path string) error { return os.RemoveAll(filepath.Dir(path)) }},
	} {
		t.Run(name, func(t *testing.T) {
			dir := releasedFolder(t, "v1.1")
			check(t, c.damage(filepath.Join(dir, string(club), fileName)))
			p := open(t, dir)
			if len(contents(t, p)) != 2 || hasClubFolder(t, dir) || (len(duelsKept(t, p)) > 0) != c.goesOn {
				t.Fatalf("the folder holds %q, and the computer %v", filesIn(t, dir), duelsKept(t, p))
			}
			if c.goesOn {
				goesOnWithClub(t, p)
			}
		})
	}
}
