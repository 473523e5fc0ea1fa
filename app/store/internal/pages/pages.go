// Package pages checks a bbolt file's structure without trusting a byte of it.
//
// bbolt checksums only its two meta pages. Its own Tx.Check follows damaged pointers
// through a memory map, on a goroutine where a fault or a loop ends the process.
package pages

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
)

// The layout of bbolt's file format 2, in the machine's byte order.
const (
	magic, formatVersion = 0xED0CDAED, 2

	headerSize       = 16 // of a page: its number, kind, count of elements, and overflow
	elementSize      = 16
	bucketHeaderSize = 16 // its root page, or 0 if its one page follows, and a sequence
	metaSize         = 64

	branchPage, leafPage, freePage = 0x01, 0x02, 0x10
	bucketElement                  = 0x01
	longCount                      = 0xFFFF // the true count comes first in the list

	minPageSize, maxPageSize = 1 << 10, 1 << 16
	maxDepth                 = 64
)

var order = binary.NativeEndian

// HeadSize is how much of a file Begins needs.
const HeadSize = headerSize + 4

// Begins reports whether a file starts as one of bbolt's does.
func Begins(file []byte) bool {
	return len(file) >= HeadSize && order.Uint32(file[headerSize:]) == magic
}

// A Use is what a page was found to be. Later ones are likelier to be current.
type Use uint8

// The uses.
const (
	Free Use = iota
	Unreached
	Reached
)

// A Map is the use of each page of a file.
type Map struct {
	pageSize int64
	uses     []Use
}

// At returns the use of the page that holds an offset.
func (m Map) At(offset int64) Use {
	if m.pageSize == 0 || offset/m.pageSize >= int64(len(m.uses)) {
		return Unreached
	}
	return m.uses[offset/m.pageSize]
}

// A Visitor is shown an entry of a top-level bucket.
type Visitor func(bucket string, key, value []byte)

// Walk shows every entry that can be reached, in order, and returns the first fault.
// There is none if every page is either free or reached once, and all keys are in place.
func Walk(file []byte, visit Visitor) (Map, error) {
	return (&walker{file: file, visit: visit}).walk()
}

func (w *walker) walk() (Map, error) {
	m, ok := w.newestMeta()
	if !ok {
		return Map{}, w.fault
	}
	w.pageSize = m.pageSize
	count := min(m.pages, uint64(int64(len(w.file))/m.pageSize))
	if count < m.pages {
		w.fail(count, "the file is cut short")
	}
	w.uses = make([]Use, max(count, 2))
	for i := range w.uses {
		w.uses[i] = Unreached
	}
	w.uses[0], w.uses[1] = Reached, Reached
	w.tree(m.root, &bucket{root: true}, nil, 0)
	w.rejoin()
	w.freeList(m.freeList)
	for i, use := range w.uses {
		if use == Unreached {
			w.fail(uint64(i), "neither in use nor free")
		}
	}
	return w.Map, w.fault
}

type walker struct {
	Map
	file  []byte
	visit Visitor
	fault error
	apart apart
}

func (w *walker) fail(page uint64, what string) {
	if w.fault == nil {
		w.fault = fmt.Errorf("page %d: %s", page, what)
	}
}

type meta struct {
	pageSize                           int64
	root, freeList, pages, transaction uint64
}

func (w *walker) metaAt(offset int64) (meta, bool) {
	if offset+headerSize+metaSize > int64(len(w.file)) {
		return meta{}, false
	}
	b, sum := w.file[offset+headerSize:], fnv.New64a()
	_, _ = sum.Write(b[:metaSize-8])
	m := meta{
		pageSize:    int64(order.Uint32(b[8:])),
		root:        order.Uint64(b[16:]),
		freeList:    order.Uint64(b[32:]),
		pages:       order.Uint64(b[40:]),
		transaction: order.Uint64(b[48:]),
	}
	sized := m.pageSize >= minPageSize && m.pageSize <= maxPageSize && (offset == 0 || offset == m.pageSize)
	known := order.Uint32(b) == magic && order.Uint32(b[4:]) == formatVersion
	return m, sized && known && order.Uint64(b[56:]) == sum.Sum64()
}

// newestMeta counts one bad meta page as a fault. bbolt would go on with the
// other, and so might undo the last write without a word.
func (w *walker) newestMeta() (newest meta, found bool) {
	good := 0
	for offset := int64(0); offset <= maxPageSize && good < 2; offset = max(minPageSize, 2*offset) {
		if m, ok := w.metaAt(offset); ok {
			good++
			if m.transaction >= newest.transaction {
				newest = m
			}
		}
	}
	if good < 2 {
		w.fail(0, "a meta page is damaged")
	}
	return newest, good > 0
}

// claim returns a page with its overflow, which nothing else may have reached.
func (w *walker) claim(id uint64, depth int) []byte {
	if depth >= maxDepth || id >= uint64(len(w.uses)) || w.uses[id] != Unreached {
		w.fail(id, "reached twice, or past the end")
		return nil
	}
	w.uses[id] = Reached
	page := w.file[int64(id)*w.pageSize:]
	if order.Uint64(page) != id {
		w.fail(id, "it bears another number")
		return nil
	}
	last := id + uint64(order.Uint32(page[12:]))
	for next := id + 1; next <= last; next++ {
		if next >= uint64(len(w.uses)) || w.uses[next] != Unreached {
			w.fail(id, "it runs into another page")
			return nil
		}
		w.uses[next] = Reached
	}
	return page[:int64(last-id+1)*w.pageSize]
}

// A bucket is a tree being walked. The root one holds the others.
type bucket struct {
	root bool
	name string
	last []byte // the key before
}

// tree walks from a page whose first key, unless it is a tree's root, its parent has given.
func (w *walker) tree(id uint64, b *bucket, first []byte, depth int) {
	switch page := w.claim(id, depth); {
	case page == nil:
	case order.Uint16(page[10:]) == 0 && !b.root: // an empty bucket lies in its parent's page
		w.fail(id, "it has lost its count")
	default:
		w.node(id, page, b, first, depth)
	}
}

func (w *walker) node(id uint64, page []byte, b *bucket, first []byte, depth int) {
	kind, count := order.Uint16(page[8:]), uint64(order.Uint16(page[10:]))
	// The keys and values follow the elements with no gap, which ties down every count and size.
	at := headerSize + count*elementSize
	isNode := kind == leafPage || kind == branchPage && count > 0
	if !isNode || at > uint64(len(page)) {
		w.fail(id, "its header is damaged")
		return
	}
	var children []child
	for i := range count {
		start := headerSize + i*elementSize
		e := page[start:]
		flags, position := order.Uint32(e), order.Uint32(e[4:])
		keySize, valueSize := order.Uint32(e[8:]), order.Uint32(e[12:])
		if kind == branchPage {
			position, keySize, valueSize = order.Uint32(e), order.Uint32(e[4:]), 0
		}
		middle, end := at+uint64(keySize), at+uint64(keySize)+uint64(valueSize)
		if start+uint64(position) != at || end > uint64(len(page)) {
			w.fail(id, "an element is damaged")
			break
		}
		key, value := page[at:middle], page[middle:end]
		at = end
		if i == 0 && first != nil && !bytes.Equal(key, first) {
			w.fail(id, "its parent has another key for it")
		}
		if kind == branchPage {
			children = append(children, child{id: order.Uint64(e[8:]), first: key})
		} else {
			w.entry(id, b, flags, key, value, depth)
		}
	}
	if w.halves(b, children) {
		w.descendByHalves(b, children, depth+1)
	} else {
		w.descend(b, children, depth+1)
	}
}

// A child is a page that a branch leads to.
type child struct {
	id    uint64
	first []byte
}

func (w *walker) descend(b *bucket, children []child, depth int) {
	for _, c := range children {
		w.tree(c.id, b, c.first, depth)
	}
}

func (w *walker) entry(id uint64, b *bucket, flags uint32, key, value []byte, depth int) {
	if bytes.Compare(key, b.last) <= 0 {
		w.fail(id, "its keys are out of order")
	}
	b.last = key
	switch {
	case !b.root && flags == 0:
		w.visit(b.name, key, value)
	case !b.root || flags != bucketElement || len(value) < bucketHeaderSize:
		w.fail(id, "an element is of the wrong kind")
	case order.Uint64(value) != 0:
		w.tree(order.Uint64(value), &bucket{name: string(key)}, nil, depth+1)
	case !isInlineLeaf(value[bucketHeaderSize:]):
		w.fail(id, "a bucket in it is damaged")
	default:
		w.inline(id, value[bucketHeaderSize:], &bucket{name: string(key)}, depth)
	}
}

// isInlineLeaf reports whether a page begins as a small bucket's does: as a leaf with no number.
func isInlineLeaf(page []byte) bool {
	return len(page) >= headerSize && order.Uint64(page) == 0 && order.Uint16(page[8:]) == leafPage
}

// inline walks a bucket small enough to lie in its parent's page.
func (w *walker) inline(id uint64, page []byte, b *bucket, depth int) {
	if order.Uint16(page[10:]) == 0 && len(page) > headerSize {
		w.fail(id, "a bucket in it has lost its count")
	}
	w.node(id, page, b, nil, depth)
}

func (w *walker) freeList(id uint64) {
	page := w.claim(id, 0)
	if page == nil {
		return
	}
	count, list := uint64(order.Uint16(page[10:])), page[headerSize:]
	if count == longCount {
		count, list = order.Uint64(list), list[8:]
	}
	if order.Uint16(page[8:]) != freePage || count > uint64(len(list)/8) {
		w.fail(id, "the list of free pages is damaged")
		return
	}
	for i := range count {
		free := order.Uint64(list[8*i:])
		if free >= uint64(len(w.uses)) || w.uses[free] != Unreached {
			w.fail(free, "listed as free, but in use")
			continue
		}
		w.uses[free] = Free
	}
}
