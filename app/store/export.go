package store

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

const exportFormat = 1

// A list is one of an export's arrays of games.
type list string

const (
	mainList       list = "games"
	hotSeatList    list = "hotseat_games"
	puzzleList     list = "puzzle_games"
	raceList       list = "race_games"
	tournamentList list = "tournament_games"
	rescuedList    list = "rescued_games" // duels whose receipts were lost
)

var lists = []list{mainList, hotSeatList, puzzleList, raceList, tournamentList, rescuedList}

// listNamed returns the list that a member of an export is, or "".
func listNamed(name string) list {
	if i := slices.IndexFunc(lists, func(l list) bool { return strings.EqualFold(name, string(l)) }); i >= 0 {
		return lists[i]
	}
	return ""
}

// An IncompleteError says that an export was written, and can be imported, but is not whole.
type IncompleteError struct {
	Lacks   []GameID // those that are known to be left out
	Damaged bool     // the profile is, so there may be more
}

func (e *IncompleteError) Error() string { return fmt.Sprint("the export lacks ", e.Lacks) }

// Export writes every game as JSON, oldest first and one a line. It holds no
// private key, and no secret of an unfinished game.
func (p *Profile) Export(to io.Writer) error {
	e := newExporter(to)
	var writing error // kept apart, since it is not the profile's fault
	err := p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(key, _ []byte) error {
			d, err := getWhole(tx, GameID(idIn(key)))
			if err == nil {
				writing = e.add(d)
			}
			return errors.Join(err, writing)
		})
	})
	switch {
	case writing != nil:
		return writing
	case err != nil:
		return err
	}
	return e.finish()
}

// ExportDamaged exports what can be read of a profile that Open has refused as damaged.
// It returns an IncompleteError at best.
func ExportDamaged(dir string, to io.Writer) error {
	s, err := salvageFile(filepath.Join(dir, fileName))
	if err != nil {
		return err
	}
	e := newExporter(to)
	for _, d := range s.games {
		// A game that was saved only in part is named, and not passed off as whole.
		if slices.Contains(s.Lost, d.Game.ID) {
			continue
		}
		if err := e.add(d); err != nil {
			return err
		}
	}
	if err := e.finish(); err != nil {
		return err
	}
	return &IncompleteError{Lacks: s.Lost, Damaged: true}
}

type exporter struct {
	to        *bufio.Writer // it keeps its first error
	separator string
	apart     map[list][]string
}

func newExporter(to io.Writer) *exporter {
	e := &exporter{to: bufio.NewWriter(to), separator: "\n", apart: map[list][]string{}}
	_, _ = fmt.Fprintf(e.to, `{"format":%d,"games":[`, exportFormat)
	return e
}

func (e *exporter) add(d Duel) error {
	g, in := d.Game, cmp.Or(d.Game.Mode.kind().list, mainList)
	switch {
	case d.hasReceipt():
		g = d.Public()
	case g.Mode.Dueled() && g.Over():
		in = rescuedList
	}
	text, err := json.Marshal(g.Public()) //nolint:gosec // a finished game's secret is public
	switch {
	case err != nil:
	case in != mainList:
		e.apart[in] = append(e.apart[in], string(text))
	default:
		_, err = fmt.Fprint(e.to, e.separator, string(text))
		e.separator = ",\n"
	}
	return err
}

func (e *exporter) finish() error {
	for _, in := range slices.Sorted(maps.Keys(e.apart)) {
		_, _ = fmt.Fprintf(e.to, "\n],%q:[\n%s", in, strings.Join(e.apart[in], ",\n"))
	}
	_, _ = e.to.WriteString("\n]}\n")
	return e.to.Flush()
}
