package cli

import (
	"context"
	"io"

	"bullpen/app/internal/worksheet"
	"bullpen/app/store"
	"bullpen/board/puzzle"
)

func worksheetCommand(con *console) command {
	o, count := newPuzzleOptions(), worksheet.StandardCount
	run := func(ctx context.Context, args []string) error {
		t, first, path := con.texts(), o.name(), args[0]
		if path == standardStream {
			return misuse(t.T("cli.pdf_needs_file"))
		}
		write := func(w io.Writer) error { return worksheet.Write(ctx, w, t, first, count) }
		if err := store.WriteFile(path, write); err != nil {
			return err
		}
		return printEither(con, worksheetJSON{File: path, Level: first.Level, Seed: first.Seed, Count: count}, path)
	}
	counts := wholeNumber(&count, 1, worksheet.MaxCount, "cli.wants_puzzles")
	return command{
		name:     "worksheet",
		summary:  "command.worksheet",
		operands: operands{usage: "usage.pdf", least: 1, most: 1, files: true},
		flags:    o.flags(flag{name: "count", about: "flag.count", value: counts}),
		examples: []string{"bullpen worksheet --digits 3 --level easy 5b.pdf"},
		run:      run,
	}
}

type worksheetJSON struct {
	File  string       `json:"file"`
	Level puzzle.Level `json:"level"`
	Seed  puzzle.Seed  `json:"seed"`
	Count int          `json:"count"`
}
