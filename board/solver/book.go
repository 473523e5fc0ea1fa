package solver

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"bullpen/assets"
	"bullpen/board"
)

//go:generate go run ./bookgen ../../assets/books

// A book is a strategy: the guess for every position of three or more candidates
// that following it leads to. It is a tree in preorder. Each node is 6 bytes: the
// class of the answer that leads to it, the guess as a 3-byte number, and the
// count of nodes in its subtree. Any subtree is a book too.
type book []byte

const nodeSize = 6

// BookName returns the name of a rule set's book in assets/books.
func BookName(r board.Rules) string {
	kind := "different"
	if r.Repeats {
		kind = "repeats"
	}
	return fmt.Sprintf("%d-%s-%s.book", r.Digits, kind, r.Format)
}

var books sync.Map

func bookOf(r board.Rules) book {
	b, ok := books.Load(r)
	if !ok {
		content, err := assets.Books.ReadFile("books/" + BookName(r))
		if err != nil {
			panic(err) // the books are embedded, and tests read each
		}
		b, _ = books.LoadOrStore(r, book(content))
	}
	return b.(book)
}

func appendNode(b book, leading class, guess code) book {
	number, _ := strconv.ParseUint(string(guess.unpack()), 10, 24)
	return append(binary.BigEndian.AppendUint32(b, uint32(leading)<<24|uint32(number)), 0, 0)
}

// record appends the book of a strategy, which chooses the guess for each set of candidates.
func (s *space) record(b book, leading class, set []code, choose func([]code) code) book {
	start, guess := len(b), choose(set)
	b = appendNode(b, leading, guess)
	for _, p := range split(s.Rules, set, guess) {
		if len(p.set) > 2 {
			b = s.record(b, p.class, p.set, choose)
		}
	}
	b[start:].seal()
	return b
}

// seal notes that the node at the start of b has all the rest as its subtree.
func (b book) seal() { binary.BigEndian.PutUint16(b[4:], uint16(len(b)/nodeSize)) }

func (b book) guess(digits int) code {
	c, number := code{none, none, none, none, none}, binary.BigEndian.Uint32(b)%(1<<24)
	for place := digits - 1; place >= 0; place-- {
		c[place], number = uint8(number%10), number/10
	}
	return c
}

// after returns the subtree for an answer, or nil.
func (b book) after(c class) book {
	for rest := b[nodeSize:]; len(rest) > 0; {
		size := nodeSize * int(binary.BigEndian.Uint16(rest[4:]))
		if class(rest[0]) == c {
			return rest[:size]
		}
		rest = rest[size:]
	}
	return nil
}

// lookUp returns the book's guess after some rows. They need only match the book
// once digits are renamed and places reordered: 7295 is as good a start as 0123.
func lookUp(r board.Rules, rows []board.Row) (code, bool) {
	for _, order := range placeOrders(r.Digits) {
		if guess, ok := follow(r, rows, order); ok {
			return guess, true
		}
	}
	return code{}, false
}

// follow walks the book, with the player's place order[i] standing for its place i.
func follow(r board.Rules, rows []board.Row, order []int) (guess code, ok bool) {
	b, names := bookOf(r), newRenaming()
	for _, row := range rows {
		line, answer, marks := b.guess(r.Digits), row.Answer, []byte(row.Marks)
		for i, place := range order {
			if !names.bind(line[i], uint8(row.Guess.At(place))) {
				return guess, false
			}
			if row.Marks != "" {
				marks[i] = row.Marks[place]
			}
		}
		answer.Marks = board.Marks(marks)
		// Reordering may put a surplus copy before a present one. The book then has no such answer.
		b = b.after(classOf(answer))
		if b == nil {
			return guess, false
		}
	}
	return names.apply(b.guess(r.Digits), order), true
}

// A renaming gives the player's digit for each of the book's, or none.
type renaming [10]uint8

func newRenaming() renaming {
	return renaming{none, none, none, none, none, none, none, none, none, none}
}

func (n *renaming) bind(from, to uint8) bool {
	if n[from] == none && !slices.Contains(n[:], to) {
		n[from] = to
	}
	return n[from] == to
}

// apply renames a code. A digit not seen yet keeps its name if it can.
func (n renaming) apply(c code, order []int) code {
	for d := range uint8(10) {
		n.bind(d, d)
	}
	renamed := c
	for i, place := range order {
		for to := uint8(0); n[c[i]] == none; to++ {
			n.bind(c[i], to)
		}
		renamed[place] = n[c[i]]
	}
	return renamed
}

// placeOrders lists every order of the places, the unchanged one first.
func placeOrders(digits int) [][]int {
	orders := [][]int{nil}
	for place := range digits {
		var longer [][]int
		for _, order := range orders {
			for at := place; at >= 0; at-- {
				longer = append(longer, slices.Insert(slices.Clone(order), at, place))
			}
		}
		orders = longer
	}
	return orders
}
