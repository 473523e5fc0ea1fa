package pairing

import (
	"math"
	"slices"
)

// cheapest returns each vertex's mate in a perfect matching of the least cost. The count of vertices is even, and
// the costs are symmetric and not negative.
//
// It is Edmonds' method. The search for an augmenting path uses only edges whose cost the prices at their ends
// have met, and starts afresh after each change of prices. That takes n⁴ steps at worst, which is nothing for 64.
func cheapest(cost [][]int64) (mate []int) {
	n := len(cost)
	m := &matcher{cost: cost, mate: slices.Repeat([]int{single}, n), price: make([]int64, n)}
	for v := range n {
		m.top = append(m.top, &blossom{vertices: []int{v}, base: v})
	}
	for matched := 0; matched < n; matched += 2 {
		for !m.search() {
			m.reprice()
		}
	}
	return m.mate
}

// single is the mate of a vertex that has none.
const single = -1

type edge struct{ from, to int }

// A depth says where the search has found a blossom in a tree of alternating paths.
type depth int

const (
	unreached depth = iota
	even
	odd
)

// A blossom is one vertex, or an odd cycle of blossoms that the search treats as one.
type blossom struct {
	vertices []int
	base     int // the one vertex whose mate is not inside
	// cycle begins at the part that has the base. links[i] leads from part i to the next, and is matched if i is odd.
	cycle []*blossom
	links []edge
	price int64

	depth depth
	via   edge // from its parent in the tree; a root has it from single
}

type matcher struct {
	cost  [][]int64
	mate  []int
	price []int64    // of each vertex, in halves of a cost
	top   []*blossom // the outermost of each vertex
	queue []int      // the even vertices whose edges are yet to be tried
}

func (m *matcher) slack(u, v int) int64 { return 2*m.cost[u][v] - m.price[u] - m.price[v] }

// search grows a tree from each single vertex, and reports whether two have met, which matches one more pair.
func (m *matcher) search() bool {
	m.queue = m.queue[:0]
	for _, b := range m.top {
		b.depth = unreached
	}
	for v, mate := range m.mate {
		if mate == single {
			m.reachEven(edge{from: single, to: v})
		}
	}
	for i := 0; i < len(m.queue); i++ {
		u := m.queue[i]
		for v := range m.top {
			switch b := m.top[v]; {
			case b == m.top[u] || b.depth == odd || m.slack(u, v) != 0:
			case b.depth == unreached:
				b.depth, b.via = odd, edge{from: u, to: v}
				m.reachEven(edge{from: b.base, to: m.mate[b.base]})
			case !m.shrink(u, v):
				m.augment(u, v)
				m.augment(v, u)
				return true
			}
		}
	}
	return false
}

func (m *matcher) reachEven(via edge) {
	b := m.top[via.to]
	b.depth, b.via = even, via
	m.queue = append(m.queue, b.vertices...)
}

// descent lists the blossoms from a tree's root down to a vertex.
func (m *matcher) descent(v int) (path []*blossom) {
	for ; v != single; v = m.top[v].via.from {
		path = append(path, m.top[v])
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the cycle that an edge closes. It reports false if the edge joins two trees instead.
func (m *matcher) shrink(u, v int) bool {
	down, up := m.descent(u), m.descent(v)
	shared := 0
	for shared < min(len(down), len(up)) && down[shared] == up[shared] {
		shared++
	}
	if shared == 0 {
		return false
	}
	stem := down[shared-1]
	b := &blossom{base: stem.base, cycle: []*blossom{stem}, depth: even, via: stem.via}
	for _, part := range down[shared:] {
		b.cycle, b.links = append(b.cycle, part), append(b.links, part.via)
	}
	b.links = append(b.links, edge{from: u, to: v})
	for _, part := range slices.Backward(up[shared:]) {
		b.cycle, b.links = append(b.cycle, part), append(b.links, edge{from: part.via.to, to: part.via.from})
	}
	for _, part := range b.cycle {
		b.vertices = append(b.vertices, part.vertices...)
		if part.depth == odd {
			m.queue = append(m.queue, part.vertices...)
		}
	}
	m.expose(b)
	return true
}

// expose makes a blossom the outermost of its vertices.
func (m *matcher) expose(b *blossom) {
	for _, v := range b.vertices {
		m.top[v] = b
	}
}

// augment gives an even vertex a new mate, and swaps the edges from there up to its root.
func (m *matcher) augment(v, mate int) {
	for {
		b := m.top[v]
		m.rebase(b, v, mate)
		if b.via.from == single {
			return
		}
		parent := m.top[b.via.from]
		m.rebase(parent, parent.via.to, parent.via.from)
		v, mate = parent.via.from, parent.via.to
	}
}

// rebase gives one vertex of a blossom a mate outside it, and matches all the others inside.
func (m *matcher) rebase(b *blossom, v, mate int) {
	b.base, m.mate[v] = v, mate
	if b.cycle == nil {
		return
	}
	first := slices.IndexFunc(b.cycle, func(part *blossom) bool { return slices.Contains(part.vertices, v) })
	b.cycle = slices.Concat(b.cycle[first:], b.cycle[:first])
	b.links = slices.Concat(b.links[first:], b.links[:first])
	m.rebase(b.cycle[0], v, mate)
	for i := 1; i < len(b.cycle); i += 2 {
		link := b.links[i]
		m.rebase(b.cycle[i], link.from, link.to)
		m.rebase(b.cycle[i+1], link.to, link.from)
	}
}

// reprice raises the even prices and lowers the odd ones, until a new edge is met or an odd blossom is free to open.
func (m *matcher) reprice() {
	step := m.room()
	var opened []*blossom
	for v, b := range m.top {
		change := [...]int64{unreached: 0, even: step, odd: -step}[b.depth]
		m.price[v] += change
		if v != b.base || b.cycle == nil {
			continue
		}
		if b.price += change; b.depth == odd && b.price == 0 {
			opened = append(opened, b.cycle...)
		}
	}
	for _, part := range opened {
		m.expose(part)
	}
}

// room returns how far the prices can move.
func (m *matcher) room() int64 {
	least := int64(math.MaxInt64)
	for u, b := range m.top {
		if b.depth == odd && b.cycle != nil {
			least = min(least, b.price)
		}
		for v := 0; v < len(m.top) && b.depth == even; v++ {
			switch other := m.top[v]; {
			case other.depth == unreached:
				least = min(least, m.slack(u, v))
			case other.depth == even && other != b:
				least = min(least, m.slack(u, v)/2)
			}
		}
	}
	return least
}
