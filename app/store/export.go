package store

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

const exportFormat = 1

// apart names the export's lists of the modes for which version 1.0 would refuse the file, if they were among its games.
var apart = map[Mode]string{ModeHotSeat: "hotseat_games", ModePuzzle: "puzzle_games", ModeRace: "race_games"}

// listsGames reports whether a member of an export is one of its lists.
func listsGames(name string) bool {
	return slices.ContainsFunc(append(slices.Collect(maps.Values(apart)), "games"), func(list string) bool { return strings.EqualFold(name, list) })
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
		return each(tx.Bucket(gamesBucket), "", func(key, value []byte) error {
			var g Game
			if err := decode(key, value, &g); err != nil {
				return err
			}
			d, err := getDuel(tx, g.ID)
			if errors.Is(err, ErrNoGame) {
				d, err = Duel{Game: g}, nil
			}
			if err == nil {
				writing = e.add(d)
			}
			return errors.Join(err, writing)
		})
	})
	if err != nil {
		return cmp.Or(writing, err)
	}
	return e.finish()
}

// ExportDamaged is Export for a profile that Open has refused as damaged. It
// writes what can be read, and returns an IncompleteError at best.
func ExportDamaged(dir string, to io.Writer) error {
	s, err := salvageFile(dir)
	if err != nil {
		return err
	}
	e := newExporter(to)
	e.IncompleteError = IncompleteError{s.Lost, true}
	for _, d := range s.games {
		// A game that was saved only in part is named, and not passed off as whole.
		if !slices.Contains(s.Lost, d.Game.ID) {
			err = cmp.Or(err, e.add(d))
		}
	}
	return cmp.Or(err, e.finish())
}

type exporter struct {
	IncompleteError
	to        *bufio.Writer // it keeps its first error
	separator string
	apart     map[Mode][]string
}

func newExporter(to io.Writer) *exporter {
	e := &exporter{to: bufio.NewWriter(to), separator: "\n", apart: map[Mode][]string{}}
	_, _ = fmt.Fprintf(e.to, `{"format":%d,"games":[`, exportFormat)
	return e
}

func (e *exporter) add(d Duel) error {
	g := d.Game
	switch {
	case d.Saved.Receipt.Version != 0:
		g = d.Public()
	case g.Mode.Dueled() && g.Over():
		e.Lacks = append(e.Lacks, g.ID) // with no receipt, it would have the whole file refused
		return nil
	}
	text, err := json.Marshal(g.Public()) //nolint:gosec // a finished game's secret is public
	switch {
	case err != nil:
	case apart[g.Mode] != "":
		e.apart[g.Mode] = append(e.apart[g.Mode], string(text))
	default:
		_, err = fmt.Fprint(e.to, e.separator, string(text))
		e.separator = ",\n"
	}
	return err
}

func (e *exporter) finish() error {
	for _, mode := range slices.Sorted(maps.Keys(e.apart)) {
		_, _ = fmt.Fprintf(e.to, "\n],%q:[\n%s", apart[mode], strings.Join(e.apart[mode], ",\n"))
	}
	_, _ = e.to.WriteString("\n]}\n")
	if err := e.to.Flush(); err != nil || len(e.Lacks) == 0 && !e.Damaged {
		return err
	}
	return &e.IncompleteError
}
