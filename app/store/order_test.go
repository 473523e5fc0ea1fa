package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/net/duel"
)

// rearranged returns the same JSON with spaces, and with the members of every object in reverse order.
func rearranged(t *testing.T, text []byte) []byte {
	t.Helper()
	if text[0] == '[' {
		var items []json.RawMessage
		check(t, json.Unmarshal(text, &items))
		spelled := make([][]byte, len(items))
		for i, item := range items {
			spelled[i] = rearranged(t, item)
		}
		return fmt.Appendf(nil, "[ %s ]", bytes.Join(spelled, []byte(" , ")))
	}
	if text[0] != '{' {
		return text
	}
	var members [][]byte
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, err := decoder.Token()
	for check(t, err); decoder.More(); {
		var value json.RawMessage
		name, err := decoder.Token()
		check(t, err, decoder.Decode(&value))
		members = append(members, fmt.Appendf(nil, "%q :\t%s", name, rearranged(t, value)))
	}
	slices.Reverse(members)
	return fmt.Appendf(nil, "{\n %s }", bytes.Join(members, []byte(" , ")))
}

// readings spells out all that is read of a profile's records without decoding them whole.
func readings(t *testing.T, p *Profile) string {
	t.Helper()
	var found [][]GameID
	for _, mode := range Modes() {
		for _, result := range []board.Outcome{"", board.Win, board.Loss, board.Void} {
			ids, err := p.Find(Filter{Modes: []Mode{mode}, Results: []board.Outcome{result}})
			check(t, err)
			found = append(found, ids)
		}
	}
	attempts, err := p.Attempts()
	hand, err2 := p.Deal(duel.Bookmark{})
	people, err3 := p.People()
	blocks, err4 := p.Blocks()
	check(t, err, err2, err3, err4)
	return fmt.Sprint(found, attempts, hand.Cards, len(people), blocks, others(t, p), subprofilesOf(t, p))
}

func TestTheOrderAndSpacingOfARecordsFieldsMakeNoDifference(t *testing.T) {
	p, ann := played(t), seed{1}.key()
	silent := Game{ID: "silent", Mode: ModeDuel, Result: board.Win, Reason: board.Forfeit, Opponent: Opponent{ID: idOf(ann)}}
	riddle := NewPuzzle(puzzle.Name{Rules: board.Classic, Level: puzzle.Levels[0]})
	check(t, p.SaveGame(practice("practice", 2, "4827")), p.SaveGame(riddle), p.SetBlock(Block{ID: idOf(seed{3}.key())}, true))
	meet(t, p, "ann's", ann)
	deal(t, p, ann, cardBetween(ann, p.Key(), 1, 0, 1))
	playClub(t, p, 9, wholeDuel[:4], nil)
	check(t, p.SaveGame(silent))
	want, games := readings(t, p), contents(t, p)
	check(t, p.update(func(tx *bolt.Tx) error {
		_, err := pages.Walk(read(t, p.path()), func(bucket string, key, value []byte) {
			if intact(key, value) {
				check(t, tx.Bucket([]byte(bucket)).Put(key, seal(key, rearranged(t, value[checksumSize:]))))
			}
		})
		return err
	}))
	// A compacted copy has no free page in which the records lie as they were.
	dir := t.TempDir()
	db, err := openDB(filepath.Join(dir, fileName), false)
	check(t, err, bolt.Compact(db, p.db, 0), db.Close())
	file := read(t, filepath.Join(dir, fileName))
	if bytes.Contains(file, []byte(`{"id":"`)) {
		t.Fatal("a record is as it was")
	}

	sound := open(t, dir)
	voids, err := sound.Find(Filter{Results: []board.Outcome{board.Void}})
	if err != nil || !slices.Equal(voids, []GameID{silent.ID}) || readings(t, sound) != want {
		t.Errorf("it reads otherwise, with %v void, %v", voids, err)
	}
	check(t, sound.Delete([]GameID{"practice", DayID(1)}))
	if len(contents(t, sound)) != len(games)-1 {
		t.Error("practice alone is to be deleted")
	}

	clear(file[:2*os.Getpagesize()])
	dir = patient{file: file}.placed(t)
	_, err = Rescue(t.Context(), dir)
	check(t, err)
	if rescued := open(t, dir); readings(t, rescued) != want || !maps.Equal(contents(t, rescued), games) {
		t.Error("a rescue finds something else")
	}
}
