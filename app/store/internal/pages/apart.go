package pages

import (
	"bytes"
	"cmp"
	"runtime/debug"
	"slices"
	"sync"
)

// WalkApart is Walk with the later half of one bucket walked beside the rest, since a walk mostly waits for memory.
// That half's entries go to visitApart, on another goroutine. A bucket of one page is not halved.
func WalkApart(file []byte, visit Visitor, bucket string, visitApart Visitor) error {
	w := &walker{file: file, visit: visit, apart: apart{bucket: bucket, visit: visitApart}}
	defer w.apart.walking.Wait() // even after a panic, nothing must go on reading the file
	_, err := w.walk()
	return err
}

// apart is the walk of that half, with its own map.
type apart struct {
	bucket string
	visit  Visitor

	walking sync.WaitGroup
	walker  *walker
	before  []Use // the map as it began
	panic   any
}

// halves reports whether these are the children of the root of the bucket to be halved.
func (w *walker) halves(b *bucket, children []child) bool {
	return len(children) > 1 && w.apart.visit != nil && b.name == w.apart.bucket && w.apart.walker == nil
}

func (w *walker) descendByHalves(b *bucket, children []child, depth int) {
	a, early, late := &w.apart, children[:len(children)/2], children[len(children)/2:]
	a.before = slices.Clone(w.uses)
	a.walker = &walker{Map: Map{pageSize: w.pageSize, uses: slices.Clone(w.uses)}, file: w.file, visit: a.visit}
	a.walking.Go(func() {
		debug.SetPanicOnFault(true)
		defer func() { a.panic = recover() }()
		a.walker.descend(&bucket{name: a.bucket}, late, depth)
	})
	w.descend(b, early, depth)
	if bytes.Compare(late[0].first, b.last) <= 0 {
		w.fail(late[0].id, "its keys are out of order")
	}
}

// rejoin takes over the pages, the fault and any panic of the walk apart.
func (w *walker) rejoin() {
	a := &w.apart
	a.walking.Wait()
	if a.panic != nil {
		panic(a.panic)
	}
	if a.walker == nil {
		return
	}
	w.fault = cmp.Or(w.fault, a.walker.fault)
	for id, use := range a.walker.uses {
		if use == a.before[id] {
			continue
		}
		if w.uses[id] != Unreached {
			w.fail(uint64(id), "reached twice")
		}
		w.uses[id] = use
	}
}
