package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"iter"
	"math"

	"bullpen/app/store/internal/pages"
	"bullpen/net/duel"
)

// A find is a record in a damaged file, and the use of the page that it lay in.
type find[R record] struct {
	record R
	use    pages.Use
	found  bool
}

// offer keeps the likelier of two copies to be the current one.
func (f find[R]) offer(r R, use pages.Use) find[R] {
	if f.found && f.use >= use {
		return f
	}
	return find[R]{r, use, true}
}

// offerFurther keeps the copy that is further on, since a game never goes back.
func (f find[R]) offerFurther(r R, use pages.Use, progress func(R) int64) find[R] {
	switch {
	case progress(r) > progress(f.record):
		return find[R]{r, use, true}
	case progress(r) < progress(f.record):
		return f
	}
	return f.offer(r, use)
}

// finds are the records that are whole in a damaged file. Each lies in one piece
// behind its key and its checksum, so they are found with no help from the pages,
// and so are the older copies that free pages still hold.
type finds struct {
	seed     find[seed]
	settings find[Settings]
	games    map[GameID]find[Game]
	pacts    map[GameID]find[duel.Pact]
	records  map[GameID]find[duelRecord]
	events   map[string]find[duel.Event] // by eventKey
}

func carve(file []byte, uses pages.Map) finds {
	f := finds{
		games: map[GameID]find[Game]{}, pacts: map[GameID]find[duel.Pact]{},
		records: map[GameID]find[duelRecord]{}, events: map[string]find[duel.Event]{},
	}
	for at, s := range recordsIn[seed](file, "[") {
		f.seed = f.seed.offer(s, uses.At(at))
	}
	for at, s := range recordsIn[Settings](file, `{"name":`) {
		f.settings = f.settings.offer(s, uses.At(at))
	}
	for at, g := range recordsIn[Game](file, `{"id":"`) {
		if g.Mode != "" { // an OpenDuel starts alike
			f.games[g.ID] = f.games[g.ID].offerFurther(g, uses.At(at), Game.progress)
		}
	}
	for at, p := range recordsIn[duel.Pact](file, `{"terms":`) {
		id := GameID(p.ID().String())
		f.pacts[id] = f.pacts[id].offer(p, uses.At(at))
	}
	for at, e := range recordsIn[duel.Event](file, `{"duel":"`) {
		key := string(eventKey(GameID(e.Duel.String()), int(binary.BigEndian.Uint32(keyEnd(file, at, 4)))))
		f.events[key] = f.events[key].offer(e, uses.At(at))
	}
	idSize := len(duel.Hash{}.String())
	for _, start := range []string{`{"private":`, `{"events":`} {
		for at, r := range recordsIn[duelRecord](file, start) {
			id := GameID(keyEnd(file, at, idSize+len(recordKey("")))[:idSize])
			f.records[id] = f.records[id].offerFurther(r, uses.At(at), duelRecord.progress)
		}
	}
	return f
}

func (r duelRecord) progress() int64 { return int64(r.Private.Times.Now) }

func (g Game) progress() int64 {
	switch {
	case g.Confirmed:
		return math.MaxInt64
	case g.Over():
		return math.MaxInt64 - 1
	}
	return int64(len(g.Guesses))
}

// keyEnd returns the last bytes of the key of the record at an offset.
func keyEnd(file []byte, at int64, size int) []byte {
	if at < int64(size) {
		return make([]byte, size)
	}
	return file[at-int64(size) : at]
}

// recordsIn yields the whole records whose JSON starts with some text, by their offsets.
func recordsIn[R record](file []byte, start string) iter.Seq2[int64, R] {
	const largest = 4 << 20
	return func(yield func(int64, R) bool) {
		for at := crc32.Size; at < len(file); at++ {
			skip := bytes.Index(file[at:], []byte(start))
			if skip < 0 {
				return
			}
			at += skip
			var (
				text json.RawMessage
				r    R
			)
			if json.NewDecoder(bytes.NewReader(file[at:min(len(file), at+largest)])).Decode(&text) != nil {
				continue
			}
			if get(file[at-crc32.Size:at+len(text)], &r) == nil && !yield(int64(at-crc32.Size), r) {
				return
			}
		}
	}
}
