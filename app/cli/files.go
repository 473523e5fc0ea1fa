package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solo"
)

// read hands over the file that the command names; "-" is standard input.
func (c *call) read(take func(io.Reader) error) error {
	if c.args[0] == "-" {
		return take(c.Stdin)
	}
	f, err := os.Open(c.args[0])
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // it was only read
	return take(f)
}

// missingProfile turns the want of a profile into words. A command that copies one must not make an empty one instead.
func (c *call) missingProfile(err error) error {
	if dir, _ := c.dir(); errors.Is(err, fs.ErrNotExist) { // it has just served
		return complaint{c.t.T("cli.no_profile", text.With{"Path": dir}), exitFailure}
	}
	return err
}

func (c *call) export(ctx context.Context) error {
	profile, err := c.openProfile(store.OpenReadOnly)
	if errors.Is(err, store.ErrDamaged) {
		dir, _ := c.dir() // it has just served
		return c.writeExport(ctx, func(w io.Writer) error { return store.ExportDamaged(dir, w) })
	} else if err != nil {
		return c.missingProfile(err)
	}
	return errors.Join(c.writeExport(ctx, profile.Export), profile.Close())
}

func (c *call) writeExport(ctx context.Context, export func(io.Writer) error) error {
	if len(c.args) == 0 || c.args[0] == "-" {
		return export(until(ctx, c.Stdout))
	}
	path, err := store.WriteExport(c.args[0], func(w io.Writer) error { return export(until(ctx, w)) })
	if err != nil && path != "" {
		return complaint{explain.Error(c.t, err) + " " + c.t.T("export.partial", text.With{"Path": path}), exitFailure}
	}
	return err
}

func (c *call) importGames(ctx context.Context) error {
	return c.read(func(file io.Reader) error {
		return c.withProfile(store.Open, func(profile *store.Profile) error {
			imported, err := c.importInto(ctx, profile, file)
			if err != nil {
				return err
			}
			if c.json {
				return printJSON(c, imported)
			}
			return c.print(explain.Imported(c.t, imported))
		})
	})
}

func (c *call) importInto(ctx context.Context, profile *store.Profile, file io.Reader) (store.Imported, error) {
	show, often := c.statusLine(), rate.Sometimes{Interval: 100 * time.Millisecond}
	defer show("")
	batch, err := store.ReadExport(ctx, file, solo.DayAt(time.Now()), func(games int) {
		often.Do(func() { show(c.t.T("import.checked", text.With{"Number": c.t.Number(games)})) })
	})
	if err != nil {
		return store.Imported{}, err
	}
	show(c.t.T("import.saving"))
	return profile.Add(ctx, batch)
}

// statusLine returns a function that writes over its last words, on a terminal alone.
func (c *call) statusLine() func(words string) {
	width := 0
	return func(words string) {
		if c.Terminal {
			_, _ = fmt.Fprint(c.Stderr, "\r", strings.Repeat(" ", width), "\r", words)
			width = utf8.RuneCountInString(words)
		}
	}
}
