package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
	"bullpen/net/duel"
	"bullpen/net/race"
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
	return find[R]{record: r, use: use, found: true}
}

// offerFurther keeps the copy that is further on, since a game never goes back.
func (f find[R]) offerFurther(r R, use pages.Use, progress func(R) int64) find[R] {
	switch {
	case progress(r) > progress(f.record):
		return find[R]{record: r, use: use, found: true}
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
	classes  map[race.ClassID]find[Class]

	subprofiles map[SubprofileName]find[subprofileRecord]
	subgames    map[GameID]map[SubprofileName]find[subprofileGame]
}

func carve(file []byte, uses pages.Map) finds {
	f := finds{games: map[GameID]find[Game]{}}
	from := carving{file: file, uses: uses, objects: spansIn(file, '{')}
	for _, s := range spansIn(file, '[') {
		if c, ok := candidateAt[seed](from, s); ok && c.isUnder(seedKey) {
			f.seed = f.seed.offer(c.record, c.use)
		}
	}
	for c := range candidates[Settings](from, "name") {
		if c.isUnder(settingsKey) {
			f.settings = f.settings.offer(c.record, c.use)
		}
	}
	for c := range candidates[Game](from, "mode") {
		g, place := c.record, firstPlace(c.record)
		// A game that an import has replaced keeps the older one's key.
		if c.isUnder(place) || c.isUnder(c.keyEnd(len(place))) {
			f.games[g.ID] = f.games[g.ID].offerFurther(g, c.use, Game.progress)
		}
	}
	f.carveSubprofiles(from)
	f.carveLogs(from)
	f.carveRoom(from)
	return f
}

func (f *finds) carveSubprofiles(from carving) {
	f.subprofiles = map[SubprofileName]find[subprofileRecord]{}
	for c := range candidates[subprofileRecord](from, "subprofile") {
		if name := c.record.Name; c.isUnder([]byte(name)) {
			other, likelier := f.subprofiles[name], f.subprofiles[name].offer(c.record, c.use)
			if other.record.Seed == c.record.Seed { // the pages may not tell which copy is the later
				likelier.record = likelier.record.mergedWith(other.record).mergedWith(c.record)
			}
			f.subprofiles[name] = likelier
		}
	}
	f.subgames = map[GameID]map[SubprofileName]find[subprofileGame]{}
	for c := range candidates[subprofileGame](from, "played_by") {
		name, id := c.record.Name, c.record.Game.ID
		if !c.isUnder(subprofileGameKey(name, id)) {
			continue
		}
		if f.subgames[id] == nil {
			f.subgames[id] = map[SubprofileName]find[subprofileGame]{}
		}
		f.subgames[id][name] = f.subgames[id][name].offer(c.record, c.use)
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
func (f *finds) carveLogs(from carving) {
	f.pacts = map[logKey]find[duel.Pact]{}
	for c := range candidates[duel.Pact](from, "host") {
		for _, key := range f.logKeys(GameID(c.record.ID().String())) {
			if c.isUnder(key.pact()) {
				f.pacts[key] = f.pacts[key].offer(c.record, c.use)
			}
		}
	}
	f.events = map[string]find[duel.Event]{}
	for c := range candidates[duel.Event](from, "duel") {
		number := int(binary.BigEndian.Uint32(c.keyEnd(4)))
		for _, log := range f.logKeys(GameID(c.record.Duel.String())) {
			if key := log.event(number); c.isUnder(key) {
				f.events[string(key)] = f.events[string(key)].offer(c.record, c.use)
			}
		}
	}
	f.records = map[logKey]find[duelRecord]{}
	idSize := len(duel.Hash{}.String())
	keySize := idSize + len(ownLogKey("").record())
	for c := range candidates[duelRecord](from, "events") {
		for _, key := range f.logKeys(GameID(c.keyEnd(keySize)[:idSize])) {
			if c.isUnder(key.record()) {
				f.records[key] = f.records[key].offerFurther(c.record, c.use, duelRecord.progress)
			}
		}
	}
}

// carveRoom finds my cards, the people, the blocks and the classes. Others' results are dealt again.
func (f *finds) carveRoom(from carving) {
	f.cards, f.people, f.blocks = map[duel.Hash]duel.Card{}, map[peer.ID]find[Person]{}, map[peer.ID]find[Block]{}
	for c := range candidates[duel.Card](from, "players") {
		// Its signatures vouch for it, whatever has become of its key.
		if card := c.record; card.Whole() && card.Verify(card.Players[0]) == nil {
			f.cards[card.Hash()] = card
		}
	}
	for c := range candidates[Person](from, "person") {
		if id := c.record.ID; c.isUnder([]byte(id)) {
			f.people[id] = f.people[id].offer(c.record, c.use)
		}
	}
	for c := range candidates[Block](from, "blocked") {
		// One in a free page has been undone.
		if id := c.record.ID; c.isUnder([]byte(id)) && c.use != pages.Free {
			f.blocks[id] = f.blocks[id].offer(c.record, c.use)
		}
	}
	f.classes = map[race.ClassID]find[Class]{}
	for c := range candidates[Class](from, "pupils") {
		// One in a free page has been deleted.
		if id := c.record.ID; c.isUnder([]byte(id)) && c.use != pages.Free {
			f.classes[id] = f.classes[id].offer(c.record, c.use)
		}
	}
}

// putRoom stores what carveRoom has found.
func (f finds) putRoom(tx *bolt.Tx, me peer.ID) error {
	byKey := func(a, b duel.Card) int { return bytes.Compare(keyOf(a), keyOf(b)) }
	for _, c := range slices.SortedFunc(maps.Values(f.cards), byKey) {
		if _, err := putCard(tx, me, c); err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(f.people)) {
		person := f.people[id].record
		person.Dealt = duel.Bookmark{}
		if err := putPerson(tx, person); err != nil {
			return err
		}
	}
	for _, c := range f.classes {
		if err := putClass(tx, c.record); err != nil {
			return err
		}
	}
	for id, b := range f.blocks {
		if err := put(tx.Bucket(blocksBucket), []byte(id), b.record); err != nil {
			return err
		}
	}
	return nil
}

func (r duelRecord) progress() int64 { return int64(r.Private.Times.Now) }

// A candidate is JSON in a damaged file that reads as a record, and the bytes before it.
type candidate[R record] struct {
	record R
	value  []byte // with what would be its checksum
	before []byte // the file up to that, which would end with its key
	use    pages.Use
}

// keyEnd returns what would be the last bytes of the candidate's key.
func (c candidate[R]) keyEnd(size int) []byte {
	if len(c.before) < size {
		return make([]byte, size)
	}
	return c.before[len(c.before)-size:]
}

// isUnder reports whether the candidate is a whole record of a key.
func (c candidate[R]) isUnder(key []byte) bool { return intactInAnyFormat(key, c.value) }

// A carving is the JSON objects that lie in a damaged file, outside any other.
type carving struct {
	file    []byte
	uses    pages.Map
	objects []span
}

// A span is where a JSON value lies in a file.
type span struct{ start, end int }

// spansIn finds the objects or the arrays in a file, by their first byte.
func spansIn(file []byte, first byte) (spans []span) {
	const largest = 4 << 20
	var text json.RawMessage
	for at := checksumSize; at < len(file); {
		skip := bytes.IndexByte(file[at:], first)
		if skip < 0 {
			break
		}
		at += skip
		if json.NewDecoder(bytes.NewReader(file[at:min(len(file), at+largest)])).Decode(&text) != nil {
			at++
			continue
		}
		spans = append(spans, span{start: at, end: at + len(text)})
		at += len(text)
	}
	return spans
}

// candidateAt reads a span as a record, if it can be.
func candidateAt[R record](from carving, s span) (c candidate[R], ok bool) {
	at := s.start - checksumSize
	c = candidate[R]{value: from.file[at:s.end], before: from.file[:at], use: from.uses.At(int64(at))}
	ok = json.Unmarshal(from.file[s.start:s.end], &c.record) == nil
	return c, ok
}

// candidates yields the objects that have a field, which every record of the type must have. Format 1's
// checksums fit any key, so among that format's records no other type may have it.
func candidates[R record](from carving, field string) iter.Seq[candidate[R]] {
	return func(yield func(candidate[R]) bool) {
		for _, s := range from.objects {
			if !member(from.file[s.start-checksumSize:s.end], field).Exists() {
				continue
			}
			if c, ok := candidateAt[R](from, s); ok && !yield(c) {
				return
			}
		}
	}
}
