// Bookgen searches for the opening books, and writes them into a folder. Given
// book names after the folder, it makes only those.
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"bullpen/board"
	"bullpen/board/solver"
)

// plans are in the order of board.DuelRules. The first is wide enough to reach the
// proven optimum; the others are as wide as a few minutes allow. Short rules need none.
var plans = []solver.Plan{
	{Widths: []int{1, 19, 300, 300, 100}, MaxGuesses: 7},
	{Widths: []int{2, 4, 3, 3, 2}, MaxGuesses: 9},
	{Widths: []int{1, 3, 2, 2, 2}, MaxGuesses: 9},
	{Widths: []int{2, 1, 1, 2, 2}, MaxGuesses: 10},
	{Widths: []int{1, 20, 10, 6}, MaxGuesses: 7},
	{Widths: []int{2, 10, 6, 4}, MaxGuesses: 7},
	{Widths: []int{1, 6, 3, 2}, MaxGuesses: 7},
	{Widths: []int{2, 2, 2, 2}, MaxGuesses: 7},
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bookgen FOLDER [BOOK...]")
	}
	var searches sync.WaitGroup
	for i, rules := range board.AllRules() {
		if name, only := solver.BookName(rules), os.Args[2:]; len(only) == 0 || slices.Contains(only, name) {
			searches.Go(func() { generate(i, rules, filepath.Join(os.Args[1], name)) })
		}
	}
	searches.Wait()
}

func generate(index int, rules board.Rules, path string) {
	name := solver.BookName(rules)
	book, total := search(index, rules)
	if err := os.WriteFile(path, book, 0o600); err != nil { //nolint:gosec // the caller names the folder
		log.Fatal(err)
	}
	log.Printf("%s: %d guesses in all, %d bytes", name, total, len(book))
}

func search(index int, rules board.Rules) (book []byte, total int) {
	if rules.Short() {
		return solver.Exhaust(rules)
	}
	told := time.Now()
	return solver.Search(rules, plans[index], func(positions int) {
		if time.Since(told) > 10*time.Second {
			told = time.Now()
			log.Printf("%s: %d positions solved", solver.BookName(rules), positions)
		}
	})
}
