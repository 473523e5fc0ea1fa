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
	_, err := Walk(bytes.NewReader(file), int64(len(file)), func(bucket string, key, value []byte) { entries[bucket+string(key)] = string(value) })
	return entries, err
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

func FuzzWalk(f *testing.F) {
	var sound []byte
	grow(f, 1, 1024, 2, func(file []byte, _ map[string]string) { sound = file })
	f.Add(uint32(2*1024+10), []byte{0xff, 0xff})
	f.Fuzz(func(t *testing.T, at uint32, damage []byte) {
		file := bytes.Clone(sound)
		copy(file[int(at)%len(file):], damage)
		if _, err := entriesOf(file); err != nil && !errors.As(err, new(*Error)) {
			t.Error(err)
		}
	})
}
