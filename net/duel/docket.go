package duel

import (
	"fmt"

	"bullpen/board/match"
)

// A ForkError says that a player signed two different events for one place in its log.
type ForkError struct {
	Duel Hash
	By   match.Side
	N    int
}

func (e *ForkError) Error() string {
	return fmt.Sprintf("the %s signed two events numbered %d", e.By, e.N)
}

// A Docket holds the logs of receipts by duel, to find two that contradict each other.
type Docket map[Hash][2][]Hash

// Add takes a receipt that Verify has passed, or returns a ForkError. One that is
// only shorter than another contradicts nothing.
func (d Docket) Add(r Receipt) error {
	id := r.Pact.ID()
	logs := d[id]
	for _, e := range r.Events {
		switch log := logs[e.By]; {
		case e.N == len(log):
			logs[e.By] = append(log, e.hash())
		case log[e.N] != e.hash():
			return &ForkError{Duel: id, By: e.By, N: e.N}
		}
	}
	d[id] = logs
	return nil
}
