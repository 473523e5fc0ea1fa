package store

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	bolt "go.etcd.io/bbolt"
)

const exportFormat = 1

// Export writes every game as JSON, oldest first and one a line. It holds no
// private key, and no secret of an unfinished game.
func (p *Profile) Export(to io.Writer) error {
	w := bufio.NewWriter(to) // it keeps its first error for Flush
	_, _ = fmt.Fprintf(w, `{"format":%d,"games":[`, exportFormat)
	separator := "\n"
	err := p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(_, value []byte) error {
			var g Game
			if err := get(value, &g); err != nil {
				return err
			}
			if d, err := getDuel(tx, g.ID); err == nil {
				g = d.Public()
			} else if !errors.Is(err, ErrNoGame) {
				return err
			}
			text, err := json.Marshal(g.Public()) //nolint:gosec // a finished game's secret is public
			_, _ = fmt.Fprint(w, separator, string(text))
			separator = ",\n"
			return err
		})
	})
	if err != nil {
		return err
	}
	_, _ = w.WriteString("\n]}\n")
	return w.Flush()
}
