package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

var damages = flag.Int("damages", 60, "how many times to damage a profile in each way")

// A patient is a played profile, to be damaged again and again.
type patient struct {
	file   []byte
	games  map[GameID]string
	others string
	used   []int // the offsets of the pages that are not free
}

// others spells out what a profile holds beside its games.
func others(tb testing.TB, p *Profile) string {
	tb.Helper()
	open, err := p.OpenDuels()
	rivals, err2 := p.Rivals()
	key, err3 := p.Key().Raw()
	check(tb, err, err2, err3)
	return fmt.Sprint(open, rivals, string(key), p.Settings())
}

func newPatient(t *testing.T) patient {
	t.Helper()
	p := played(t)
	// A subprofile's records lie among the rest, to be damaged too.
	guest := subprofileRecord{Name: "guest", Seed: seed{8}}
	check(t, p.update(func(tx *bolt.Tx) error { return put(tx.Bucket(subprofilesBucket), []byte(guest.Name), guest) }))
	playDuel(guest.Seed.key(), 0, wholeDuel[:4], func(d Duel, kept int) { check(t, subprofile(t, p, guest.Name).SaveDuel(d, kept)) })
	pt := patient{file: read(t, p.path()), games: contents(t, p), others: others(t, p)}
	uses, err := pages.Walk(pt.file, func(string, []byte, []byte) {})
	check(t, err)
	for at := 0; at < len(pt.file); at += os.Getpagesize() {
		if uses.At(int64(at)) == pages.Reached {
			pt.used = append(pt.used, at)
		}
	}
	return pt
}

// treat opens a damaged copy, and then either plays on or rescues it. It returns
// the rescue, if there was one, and the games that are gone and were not named.
func (pt patient) treat(t *testing.T, file []byte) (r Rescued, unnamed []GameID) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, fileName)
	check(t, os.WriteFile(path, file, 0o600))
	p, err := Open(dir)
	if err != nil {
		if !errors.Is(err, ErrDamaged) || !bytes.Equal(read(t, path), file) {
			t.Fatalf("the file is changed, or refused with %v", err)
		}
		if r, err = Rescue(t.Context(), dir); err != nil || !bytes.Equal(read(t, r.Old), file) {
			t.Fatalf("the old file is not kept: %v", err)
		}
		p, err = Open(dir)
		check(t, err)
	} else if others(t, p) != pt.others || !maps.Equal(contents(t, p), pt.games) {
		t.Fatal("the profile opens, and holds something else")
	}
	p.db.NoSync = true
	for day := solo.Day(101); day < 120; day++ {
		check(t, p.SaveGame(Game{ID: DayID(day), Mode: ModeArchive, Started: day.Start()}))
	}
	check(t, p.Close())
	p, err = Open(dir)
	check(t, err)
	now := contents(t, p)
	check(t, p.Export(io.Discard), p.Close())
	for id, was := range pt.games {
		if now[id] != was && !slices.Contains(r.Lost, id) {
			unnamed = append(unnamed, id)
		}
	}
	return r, unnamed
}

func TestAFlippedBitIsHarmlessOrReportedAndCostsAtMostOneGame(t *testing.T) {
	var random *rand.Rand
	pt, pageSize := newPatient(t), os.Getpagesize()
	freeList := pt.used[slices.IndexFunc(pt.used, func(at int) bool { return binary.NativeEndian.Uint16(pt.file[at+8:]) == 0x10 })]
	for name, place := range map[string]func() int{
		"in the list of free pages": func() int { return freeList + random.IntN(80) },
		"in a meta page":            func() int { return random.IntN(2)*pageSize + random.IntN(80) },
		"in a page's first bytes":   func() int { return pt.used[random.IntN(len(pt.used))] + random.IntN(100) },
		"in a page in use":          func() int { return pt.used[random.IntN(len(pt.used))] + random.IntN(pageSize) },
	} {
		t.Run(name, func(t *testing.T) {
			random = rand.New(rand.NewPCG(1, 1))
			reported := 0
			for range *damages {
				file, at := bytes.Clone(pt.file), place()
				file[at] ^= 1 << random.IntN(8)
				r, unnamed := pt.treat(t, file)
				if len(unnamed) > 0 || len(r.Lost) > 1 {
					t.Fatalf("page %d, byte %d: lost %v, and %v unnamed", at/pageSize, at%pageSize, r.Lost, unnamed)
				}
				if r.Old != "" {
					reported++
				}
			}
			if reported == 0 {
				t.Error("no damage was noticed")
			}
		})
	}
}

func TestACutOrAWipedSectorIsHarmlessOrReported(t *testing.T) {
	pt, random := newPatient(t), rand.New(rand.NewPCG(2, 2))
	for range *damages / 2 {
		pt.treat(t, pt.file[:random.IntN(pt.used[len(pt.used)-1]+2*os.Getpagesize())%len(pt.file)])

		file, at := bytes.Clone(pt.file), pt.used[random.IntN(len(pt.used))]+512*random.IntN(8)
		copy(file[at:], bytes.Repeat([]byte{byte(random.IntN(2) * 0xff)}, 512))
		// A sector holds parts of three records at the most.
		if r, unnamed := pt.treat(t, file); len(r.Lost)+len(unnamed) > 3 {
			t.Fatalf("sector %d: lost %v and %v", at/512, r.Lost, unnamed)
		}
	}
}

func TestAnyRecordThatIsMissingFromADuelsLogIsNoticed(t *testing.T) {
	p := played(t)
	var records [][2][]byte
	check(t, p.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(duelsBucket).ForEach(func(key, value []byte) error {
			records = append(records, [2][]byte{bytes.Clone(key), bytes.Clone(value)})
			return nil
		})
	}))
	for _, r := range records {
		check(t, checkFile(p.path()), p.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(duelsBucket).Delete(r[0]) }))
		if err := checkFile(p.path()); !errors.Is(err, ErrDamaged) {
			t.Errorf("without %q: %v", r[0], err)
		}
		check(t, p.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(duelsBucket).Put(r[0], r[1]) }))
	}
}

func TestTheKeyAndEveryGameOutliveTheFilesWholeStructure(t *testing.T) {
	pt := newPatient(t)
	file := bytes.Clone(pt.file)
	clear(file[:2*os.Getpagesize()])
	if r, unnamed := pt.treat(t, file); !r.Key || r.Games != len(pt.games) || len(r.Lost)+len(unnamed) > 0 {
		t.Errorf("got %+v, and %v unnamed", r, unnamed)
	}
}

func TestADuelsDamagedGameIsRetoldFromItsReceipt(t *testing.T) {
	pt := newPatient(t)
	file := bytes.ReplaceAll(pt.file, []byte(`"mode":"duel","started":"2025-12-31T21:01:00Z"`), []byte(`"mode":"dual","started":"2025-12-31T21:01:00Z"`))
	if r, unnamed := pt.treat(t, file); r.Old == "" || len(r.Lost)+len(unnamed) > 0 {
		t.Errorf("got %+v, and %v unnamed", r, unnamed)
	}
}

func TestARetoldDuelKeepsASecretThatWasNeverRevealed(t *testing.T) {
	p := open(t, t.TempDir())
	var last Duel
	playDuel(p.Key(), 0, wholeDuel[:4], func(d Duel, _ int) { last = d })
	alone, err := duel.Resume(last.Saved, p.Key())
	check(t, err)
	_, err = alone.Step(last.Saved.Private.Times.At, duel.Unknown{})
	last.Game, last.Saved = last.Game.WithState(alone.View().State, match.Host), alone.Saved()
	check(t, err, p.SaveDuel(last, 0))

	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), bytes.ReplaceAll(read(t, p.path()), []byte(`"mode":"duel"`), []byte(`"mode":"dual"`)), 0o600))
	_, err = Rescue(t.Context(), dir)
	check(t, err)
	if g, err := open(t, dir).Game(last.Game.ID); err != nil || g.MySecret != "4271" || g.Result != last.Game.Result {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestAFileThatIsCutWhileItIsOpenHangsNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	p, err := Open(t.TempDir())
	check(t, err, os.Truncate(p.path(), 0))
	for i, use := range []func() error{
		func() error { return p.SaveGame(daily(1)) },
		func() error { _, err := p.History(); return err },
		func() error { return p.SaveDuel(Duel{}, 0) },
		p.Close,
	} {
		if err := use(); !errors.Is(err, ErrDamaged) {
			t.Errorf("use %d: %v", i, err)
		}
	}
}

func TestASoundProfileIsNotRescued(t *testing.T) {
	p := open(t, t.TempDir())
	if _, err := Rescue(t.Context(), p.dir); !errors.Is(err, ErrInUse) {
		t.Errorf("while it is open: %v", err)
	}
	check(t, p.Close())
	if _, err := Rescue(t.Context(), p.dir); !errors.Is(err, ErrSound) {
		t.Errorf("got %v", err)
	}
}

func TestADuelThatHasLostItsReceiptStillExportsAndCanGetThatBack(t *testing.T) {
	p := played(t)
	whole := exported(t, p)
	rivals, _ := p.Rivals()
	id := rivals[0].Last.ID
	check(t, p.update(func(tx *bolt.Tx) error { return tx.Bucket(duelsBucket).Delete(ownLogKey(id).record()) }))
	lacking, other := exported(t, p), open(t, t.TempDir())
	if n, err := other.Import([]byte(lacking)); err != nil || n != (Imported{Added: 33, Unfinished: 1}) || !strings.Contains(exported(t, other), `"rescued_games":[`+"\n"+`{"id":"`+string(id)) {
		t.Errorf("it imports as %+v, %v", n, err)
	}
	for _, forgery := range [][2]string{{`],"rescued_games":[`, `],"games":[`}, {`"reason":"cracked","confirmed":true,"secret":"0586"`, `"reason":"luck","confirmed":true,"secret":"0586"`}} {
		at := strings.Index(lacking, `],"rescued_games"`)
		if _, err := open(t, t.TempDir()).Import([]byte(lacking[:at] + strings.Replace(lacking[at:], forgery[0], forgery[1], 1))); err == nil {
			t.Errorf("%s is taken", forgery[1])
		}
	}
	if n, err := p.Import([]byte(whole)); err != nil || n.Added != 1 || exported(t, p) != whole {
		t.Errorf("an older export does not bring the receipt back: %+v, %v", n, err)
	}
}

func TestARescueUsesEveryEarlierCopy(t *testing.T) {
	pt := newPatient(t)
	dir := pt.inFormat1(t).placed(t)
	p := open(t, dir) // which leaves profile-v1.db
	check(t, p.SaveGame(daily(40, "0123")))
	earlier := read(t, p.path())
	check(t, p.Close())
	check(t, os.WriteFile(filepath.Join(dir, "damaged-2026-01-01-abcdef.db"), append(make([]byte, 100), bytes.ReplaceAll(earlier[100:], []byte("seed"), []byte("deed"))...), 0o600))
	check(t, os.Truncate(p.path(), int64(3*os.Getpagesize())))
	check(t, os.WriteFile(p.path(), bytes.ReplaceAll(read(t, p.path()), []byte("seed"), []byte("deed")), 0o600))

	r, err := Rescue(t.Context(), dir)
	check(t, err)
	p = open(t, dir)
	now := contents(t, p)
	_, later := now[DayID(40)]
	delete(now, DayID(40))
	if !r.Key || r.Games != len(pt.games)+1 || !later || others(t, p) != pt.others || !maps.Equal(now, pt.games) {
		t.Errorf("got %+v", r)
	}
}

func TestARescueBringsNoDeletedGameBackFromACopy(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.SaveGame(Game{ID: "old", Mode: ModePractice}), p.SaveGame(daily(1, "0123")))
	check(t, copyFile(p.path(), filepath.Join(p.dir, "profile-v6.db")), p.Delete([]GameID{"old"}), p.Close())
	check(t, os.WriteFile(p.path(), bytes.ReplaceAll(read(t, p.path()), []byte(`"0123"`), []byte(`"0124"`)), 0o600))
	_, err := Rescue(t.Context(), p.dir)
	if ids, _ := open(t, p.dir).History(); err != nil || !slices.Equal(ids, []GameID{DayID(1)}) {
		t.Errorf("got %v, %v", ids, err)
	}
}

func TestANewKeyKeepsEveryGame(t *testing.T) {
	p := played(t)
	old, games := p.Key(), exported(t, p)
	check(t, p.RenewKey(), p.Close())
	if again := open(t, p.dir); again.Key().Equals(old) || !again.Key().Equals(p.Key()) || exported(t, again) != games {
		t.Error("the key is the same or does not last, or the games have changed")
	}
}

func TestAGameWhoseKeyAloneIsDamagedIsSavedWhole(t *testing.T) {
	pt, left := newPatient(t), 5 // the first games are of every kind
	_, err := pages.Walk(pt.file, func(bucket string, key, value []byte) {
		if bucket != string(gamesBucket) || left == 0 {
			return
		}
		left--
		entry := slices.Concat(key, value)
		damaged := bytes.Clone(entry)
		damaged[7] ^= 1 // the last byte of its time
		if r, unnamed := pt.treat(t, bytes.ReplaceAll(pt.file, entry, damaged)); r.Old == "" || len(r.Lost)+len(unnamed) > 0 {
			t.Errorf("%s: got %+v, and %v unnamed", idIn(key), r, unnamed)
		}
	})
	check(t, err)
}

func TestARecordFromBeforeTheMigrationIsDamageThatCanBeRescued(t *testing.T) {
	pt := newPatient(t)
	var file []byte
	_, err := pages.Walk(pt.file, func(bucket string, _, value []byte) {
		if bucket == string(gamesBucket) {
			file = bytes.ReplaceAll(pt.file, value, seal(unbound, value[checksumSize:]))
		}
	})
	check(t, err)
	if r, unnamed := pt.treat(t, file); r.Old == "" || len(r.Lost)+len(unnamed) > 0 {
		t.Errorf("got %+v, and %v unnamed", r, unnamed)
	}
}
