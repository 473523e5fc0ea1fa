package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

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
	pacts    map[logKey]find[duel.Pact]
	records  map[logKey]find[duelRecord]
	events   map[string]find[duel.Event] // by their key
	cards    map[duel.Hash]duel.Card     // by their hash
	people   map[peer.ID]find[Person]
	blocks   map[peer.ID]find[Block]

	subprofiles map[SubprofileName]find[subprofileRecord]
	subgames    map[GameID]map[SubprofileName]find[subprofileGame]
}

func carve(file []byte, uses pages.Map) finds {
	f := finds{games: map[GameID]find[Game]{}}
	for c := range candidates[seed](file, "[") {
		if c.isUnder(seedKey) {
			f.seed = f.seed.offer(c.record, uses.At(c.at))
		}
	}
	for c := range candidates[Settings](file, `{"name":`) {
		if c.isUnder(settingsKey) {
			f.settings = f.settings.offer(c.record, uses.At(c.at))
		}
	}
	for c := range candidates[Game](file, `{"id":"`) {
		g, place := c.record, firstPlace(c.record)
		// An OpenDuel starts alike. A game that an import has replaced keeps the older one's key.
		if g.Mode != "" && (c.isUnder(place) || c.isUnder(keyEnd(file, c.at, len(place)))) {
			f.games[g.ID] = f.games[g.ID].offerFurther(g, uses.At(c.at), Game.progress)
		}
	}
	f.carveSubprofiles(file, uses)
	f.carveLogs(file, uses)
	f.carveRoom(file, uses)
	return f
}

func (f *finds) carveSubprofiles(file []byte, uses pages.Map) {
	f.subprofiles = map[SubprofileName]find[subprofileRecord]{}
	for c := range candidates[subprofileRecord](file, `{"subprofile":`) {
		if name := c.record.Name; c.isUnder([]byte(name)) {
			f.subprofiles[name] = f.subprofiles[name].offer(c.record, uses.At(c.at))
		}
	}
	f.subgames = map[GameID]map[SubprofileName]find[subprofileGame]{}
	for c := range candidates[subprofileGame](file, `{"played_by":`) {
		name, id := c.record.Name, c.record.Game.ID
		if !c.isUnder(subprofileGameKey(name, id)) {
			continue
		}
		if f.subgames[id] == nil {
			f.subgames[id] = map[SubprofileName]find[subprofileGame]{}
		}
		f.subgames[id][name] = f.subgames[id][name].offer(c.record, uses.At(c.at))
	}
}

// logKeys lists where a duel's log may lie: with the profile, and with each subprofile that has played it.
func (f *finds) logKeys(id GameID) []logKey {
	keys := []logKey{ownLogKey(id)}
	for name := range f.subgames[id] {
		keys = append(keys, logKeyOf(name.prefix(), id))
	}
	return keys
}

// carveLogs finds the duels' pacts, events and records. It must follow carveSubprofiles.
func (f *finds) carveLogs(file []byte, uses pages.Map) {
	f.pacts = map[logKey]find[duel.Pact]{}
	for c := range candidates[duel.Pact](file, `{"terms":`) {
		for _, key := range f.logKeys(GameID(c.record.ID().String())) {
			if c.isUnder(key.pact()) {
				f.pacts[key] = f.pacts[key].offer(c.record, uses.At(c.at))
			}
		}
	}
	f.events = map[string]find[duel.Event]{}
	for c := range candidates[duel.Event](file, `{"duel":"`) {
		number := int(binary.BigEndian.Uint32(keyEnd(file, c.at, 4)))
		for _, log := range f.logKeys(GameID(c.record.Duel.String())) {
			if key := log.event(number); c.isUnder(key) {
				f.events[string(key)] = f.events[string(key)].offer(c.record, uses.At(c.at))
			}
		}
	}
	f.records = map[logKey]find[duelRecord]{}
	idSize := len(duel.Hash{}.String())
	keySize := idSize + len(ownLogKey("").record())
	for _, start := range []string{`{"private":`, `{"events":`} {
		for c := range candidates[duelRecord](file, start) {
			for _, key := range f.logKeys(GameID(keyEnd(file, c.at, keySize)[:idSize])) {
				if c.isUnder(key.record()) {
					f.records[key] = f.records[key].offerFurther(c.record, uses.At(c.at), duelRecord.progress)
				}
			}
		}
	}
}

// carveRoom finds my cards, the people and the blocks. Others' results are dealt again.
func (f *finds) carveRoom(file []byte, uses pages.Map) {
	f.cards, f.people, f.blocks = map[duel.Hash]duel.Card{}, map[peer.ID]find[Person]{}, map[peer.ID]find[Block]{}
	for c := range candidates[duel.Card](file, `{"duel":"`) {
		// Its signatures vouch for it, whatever has become of its key.
		if card := c.record; card.Whole() && card.Verify(card.Players[0]) == nil {
			f.cards[card.Hash()] = card
		}
	}
	for c := range candidates[Person](file, `{"person":"`) {
		if id := c.record.ID; c.isUnder([]byte(id)) {
			f.people[id] = f.people[id].offer(c.record, uses.At(c.at))
		}
	}
	for c := range candidates[Block](file, `{"blocked":"`) {
		// One in a free page has been undone.
		if id := c.record.ID; c.isUnder([]byte(id)) && uses.At(c.at) != pages.Free {
			f.blocks[id] = f.blocks[id].offer(c.record, uses.At(c.at))
		}
	}
}

// putRoom stores what carveRoom has found.
func (f finds) putRoom(tx *bolt.Tx, me peer.ID) error {
	var err error
	for _, c := range slices.SortedFunc(maps.Values(f.cards), func(a, b duel.Card) int { return bytes.Compare(keyOf(a), keyOf(b)) }) {
		_, failure := putCard(tx, me, c)
		err = cmp.Or(err, failure)
	}
	for _, id := range slices.Sorted(maps.Keys(f.people)) {
		person := f.people[id].record
		person.Dealt = duel.Bookmark{}
		err = cmp.Or(err, putPerson(tx, person))
	}
	for id, b := range f.blocks {
		err = cmp.Or(err, put(tx.Bucket(blocksBucket), []byte(id), b.record))
	}
	return err
}

func (r duelRecord) progress() int64 { return int64(r.Private.Times.Now) }

// keyEnd returns the last bytes of the key of the record at an offset.
func keyEnd(file []byte, at int64, size int) []byte {
	if at < int64(size) {
		return make([]byte, size)
	}
	return file[at-int64(size) : at]
}

// A candidate is JSON in a damaged file that reads as a record, and the bytes before it.
type candidate[R record] struct {
	record R
	value  []byte // with what would be its checksum
	at     int64
}

// isUnder reports whether the candidate is a whole record of a key.
func (c candidate[R]) isUnder(key []byte) bool { return intactInAnyFormat(key, c.value) }

// candidates yields those whose JSON starts with some text.
func candidates[R record](file []byte, start string) iter.Seq[candidate[R]] {
	const largest = 4 << 20
	return func(yield func(candidate[R]) bool) {
		for at := checksumSize; at < len(file); at++ {
			skip := bytes.Index(file[at:], []byte(start))
			if skip < 0 {
				return
			}
			at += skip
			c := candidate[R]{at: int64(at - checksumSize)}
			decoder := json.NewDecoder(bytes.NewReader(file[at:min(len(file), at+largest)]))
			if decoder.Decode(&c.record) != nil {
				continue
			}
			c.value = file[c.at : int64(at)+decoder.InputOffset()]
			if !yield(c) {
				return
			}
		}
	}
}
