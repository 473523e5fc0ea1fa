package cli

import (
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/time/rate"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solo"
)

func exportCommand(con *console, profiles *profileFolder) command {
	run := func(ctx context.Context, args []string) error {
		path := standardStream
		if len(args) > 0 {
			path = args[0]
		}
		return export(ctx, con, profiles, path)
	}
	return command{
		name:     "export",
		summary:  "command.export",
		details:  "command.export_details",
		operands: operands{usage: "usage.export", most: 1, files: true},
		examples: []string{"bullpen export anna.json"},
		run:      stoppable(con, tidyTime, run),
	}
}

// export writes the profile's games, or as many as can be read of a damaged one.
func export(ctx context.Context, con *console, profiles *profileFolder, path string) error {
	profile, err := profiles.openToCopy()
	if err == nil {
		return errors.Join(writeExport(ctx, con, path, profile.Export), profile.Close())
	}
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	dir, err := profiles.path()
	if err != nil {
		return err
	}
	return writeExport(ctx, con, path, func(w io.Writer) error { return store.ExportDamaged(dir, w) })
}

func writeExport(ctx context.Context, con *console, path string, games func(io.Writer) error) error {
	write := func(w io.Writer) error { return games(until(ctx, w)) }
	if path == standardStream {
		return write(con.stdout)
	}
	written, err := store.WriteExport(path, write)
	if err != nil && written != "" {
		t := con.texts()
		return failure(explain.Error(t, err) + " " + t.T("export.partial", text.With{"Path": written}))
	}
	return err
}

func importCommand(con *console, profiles *profileFolder) command {
	run := func(ctx context.Context, args []string) error {
		return con.read(args[0], func(file io.Reader) error { return importGames(ctx, con, profiles, file) })
	}
	return command{
		name:     "import",
		summary:  "command.import",
		details:  "command.input_details",
		operands: oneFile,
		examples: []string{"bullpen import anna.json"},
		run:      stoppable(con, tidyTime, run),
	}
}

func importGames(ctx context.Context, con *console, profiles *profileFolder, file io.Reader) error {
	return profiles.use(store.Open, func(profile *store.Profile) error {
		imported, err := addGames(ctx, con, profile, file)
		if err != nil {
			return err
		}
		return printEither(con, imported, explain.Imported(con.texts(), imported))
	})
}

// addGames adds an export's games to a profile, and shows a terminal how far it has got.
func addGames(ctx context.Context, con *console, profile *store.Profile, file io.Reader) (store.Imported, error) {
	t, show := con.texts(), con.statusLine()
	defer show("")
	often := rate.Sometimes{Interval: 100 * time.Millisecond}
	batch, err := store.ReadExport(ctx, file, solo.DayAt(time.Now()), func(games int) {
		often.Do(func() { show(t.T("import.checked", text.With{"Number": t.Number(games)})) })
	})
	if err != nil {
		return store.Imported{}, err
	}
	show(t.T("import.saving"))
	return profile.Add(ctx, batch)
}
