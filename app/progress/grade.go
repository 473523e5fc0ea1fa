package progress

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bullpen/app/store"
	"bullpen/board"
)

// A Topic is the games that one report is of.
type Topic string

// The topics.
const (
	Duels    Topic = "duels"
	Computer Topic = "computer"
	Practice Topic = "practice"
)

var modes = map[Topic][]store.Mode{
	Duels:    {store.ModeDuel},
	Computer: {store.ModeComputer},
	Practice: {store.ModePractice},
}

// Records is the part of a profile that grading reads.
type Records interface {
	Dir() string
	Stamps(store.Filter) ([]store.Stamp, error)
	Game(store.GameID) (store.Game, error)
}

const (
	// method names the way in which games are graded. Raise it when that changes, and all are graded again.
	method = 2

	tellEvery, saveEvery = 500 * time.Millisecond, 10 * time.Second
)

// A cache is a file of summaries. All of it follows from the games,
// so one that cannot be read or written only costs time.
type cache struct {
	Method int       `json:"method"`
	Games  []summary `json:"games"`
}

func load(path string) map[store.Stamp]summary {
	var c cache
	known := map[store.Stamp]summary{}
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &c) != nil || c.Method != method {
		return known
	}
	for _, s := range c.Games {
		known[s.Stamp] = s
	}
	return known
}

func save(path string, stamps []store.Stamp, known map[store.Stamp]summary) {
	c := cache{Method: method}
	for _, stamp := range stamps {
		if s, ok := known[stamp]; ok {
			c.Games = append(c.Games, s)
		}
	}
	_ = store.WriteFile(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(c) })
}

// Grade grades the finished games of a topic that have not been, newest first and on one core. It tells
// what is known at once, now and then, and at the end. What it has done is kept if it is cancelled.
func Grade(ctx context.Context, records Records, topic Topic, tell func(Report)) error {
	stamps, err := records.Stamps(store.Filter{Modes: modes[topic], Results: []board.Outcome{board.Win, board.Loss}})
	if err != nil {
		return err
	}
	var (
		path        = filepath.Join(records.Dir(), "grades-"+string(topic)+".json")
		known       = load(path)
		first       = report(stamps, known)
		told, saved = time.Now(), time.Now()
	)
	tell(first)
	if first.Ungraded == 0 && len(known) == len(stamps) {
		return nil
	}
	defer save(path, stamps, known)
	for _, stamp := range slices.Backward(stamps) {
		if _, ok := known[stamp]; ok {
			continue
		}
		g, err := records.Game(stamp.ID)
		if err != nil {
			return err
		}
		s, err := summarise(ctx, stamp, g)
		if err != nil {
			return err
		}
		known[stamp] = s
		if time.Since(told) > tellEvery {
			tell(report(stamps, known))
			told = time.Now()
		}
		if time.Since(saved) > saveEvery {
			save(path, stamps, known)
			saved = time.Now()
		}
	}
	tell(report(stamps, known))
	return nil
}
