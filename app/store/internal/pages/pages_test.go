package pages

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// grow writes and deletes at random, and shows the file and its entries after each commit.
func grow(tb testing.TB, seed uint64, pageSize, commits int, show func(file []byte, entries map[string]string)) {
	tb.Helper()
	path, random, entries := filepath.Join(tb.TempDir(), "db"), rand.New(rand.NewPCG(seed, 0)), map[string]string{}
	db, err := bolt.Open(path, 0o600, &bolt.Options{PageSize: pageSize, NoSync: true})
	for i := 0; i < commits && err == nil; i++ {
		deletions := random.IntN(11)
		err = db.Update(func(tx *bolt.Tx) (err error) {
			for range random.IntN(300) {
				name, key := fmt.Sprint("b", random.IntN(1+random.IntN(5))), fmt.Sprintf("%040d", random.IntN(200))
				b, _ := tx.CreateBucketIfNotExists([]byte(name))
				b.FillPercent = 1 - float64(seed%2)/2
				if random.IntN(10) < deletions {
					delete(entries, name+key)
					err = errors.Join(err, b.Delete([]byte(key)))
					continue
				}
				entries[name+key] = string(bytes.Repeat([]byte{byte(i)}, random.IntN(1<<random.IntN(14))))
				err = errors.Join(err, b.Put([]byte(key), []byte(entries[name+key])))
			}
			return err
		})
		file, _ := os.ReadFile(path)
		show(file, entries)
	}
	if err != nil || db.Close() != nil {
		tb.Fatal(err)
	}
}

func entriesOf(file []byte) (map[string]string, error) {
	entries := map[string]string{}
	_, err := Walk(file, func(bucket string, key, value []byte) { entries[bucket+string(key)] = string(value) })
	return entries, err
}

func TestAWalkApartSeesWhatAWalkDoes(t *testing.T) {
	random, damaged := rand.New(rand.NewPCG(1, 1)), 0
	grow(t, 1, 1024, 12, func(sound []byte, _ map[string]string) {
		for i := range 100 {
			file := bytes.Clone(sound)
			if i > 0 { // the first element of a branch then leads to another page
				order.PutUint64(file[1024*random.IntN(len(file)/1024)+headerSize+8:], random.Uint64N(uint64(len(file)/1024)))
			}
			want, fault := entriesOf(file)
			got, aside := map[string]string{}, map[string]string{}
			into := func(entries map[string]string) Visitor {
				return func(bucket string, key, value []byte) { entries[bucket+string(key)] = string(value) }
			}
			err := WalkApart(file, into(got), "b0", into(aside))
			maps.Copy(got, aside)
			if (err == nil) != (fault == nil) || err == nil && !maps.Equal(got, want) {
				t.Fatalf("apart there are %d entries and %v, and together %d and %v", len(got), err, len(want), fault)
			}
			if err != nil {
				damaged++
			}
		}
	})
	if damaged < 100 {
		t.Errorf("only %d files were damaged", damaged)
	}
}

func TestWhateverBboltWritesIsSoundAndReadsBack(t *testing.T) {
	for seed := range uint64(6) {
		grow(t, seed, []int{1024, 4096, 16384}[seed%3], 40, func(file []byte, want map[string]string) {
			if got, err := entriesOf(file); err != nil || !maps.Equal(got, want) {
				t.Fatalf("seed %d: %d entries of %d, %v", seed, len(got), len(want), err)
			}
		})
	}
}

func TestABucketThatIsEmptiedIsSound(t *testing.T) {
	for _, perCommit := range []int{1, 7, 200} {
		path := filepath.Join(t.TempDir(), "db")
		db, err := bolt.Open(path, 0o600, &bolt.Options{PageSize: 1024, NoSync: true})
		for step := 0; step < 400 && err == nil; step += perCommit {
			err = db.Update(func(tx *bolt.Tx) error {
				b, err := tx.CreateBucketIfNotExists([]byte("b"))
				for i := step; i < step+perCommit && err == nil; i++ {
					key := fmt.Appendf(nil, "%0100d", i%200)
					if i < 200 {
						err = b.Put(key, key)
					} else {
						err = b.Delete(key)
					}
				}
				return err
			})
		}
		file, _ := os.ReadFile(path)
		entries, fault := entriesOf(file)
		if err := errors.Join(err, fault, db.Close()); err != nil || len(entries) > 0 {
			t.Errorf("%d a commit: %d entries, %v", perCommit, len(entries), err)
		}
	}
}

func FuzzWalk(f *testing.F) {
	var (
		sound   []byte
		entries map[string]string
	)
	grow(f, 1, 1024, 2, func(file []byte, want map[string]string) { sound, entries = file, want })
	f.Add(uint32(2*1024+10), []byte{0xff, 0xff})
	f.Add(uint32(2*1024+10), []byte{0})
	f.Fuzz(func(t *testing.T, at uint32, damage []byte) {
		file := bytes.Clone(sound)
		copy(file[int(at)%len(file):], damage)
		// Records carry their own checksums, but a lost or doubled one is for Walk to notice.
		count := 0
		if _, err := Walk(file, func(string, []byte, []byte) { count++ }); err == nil && count != len(entries) {
			t.Errorf("%d entries of %d pass as sound", count, len(entries))
		}
	})
}
