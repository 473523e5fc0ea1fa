package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"bullpen/app/internal/jsonfile"
	"bullpen/board/solo"
)

// The reasons for which a file is not imported, beside an ImportError.
var (
	ErrNotExport   = errors.New("not an export")
	ErrNewerExport = errors.New("an export of a newer format")
)

// The reasons for which one game is refused, beside those of Game.Verify.
var (
	ErrBadValue = errors.New("a value has the wrong form")
	ErrBadGame  = errors.New("the game could not have been played as it is written")
	ErrFuture   = errors.New("the game is of a date still to come")
)

// An ImportError says where a file is broken: in which game, or else at which line.
type ImportError struct {
	Game, Line int
	Err        error
}

func (e *ImportError) Error() string {
	return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err)
}

func (e *ImportError) Unwrap() error { return e.Err }

// A Batch is the games of an export, each of them checked.
type Batch struct{ games []Game }

// ReadExport checks an export as it reads it, and stops at the first fault. It
// tells progress how many games have passed.
func ReadExport(ctx context.Context, from io.Reader, today solo.Day, progress func(games int)) (Batch, error) {
	var games []Game
	r := &exportReader{Reader: jsonfile.NewReader(from), take: func(g Game, in list) error {
		if g.Day > today {
			return ErrFuture
		}
		if err := g.vet(in); err != nil {
			return err
		}
		games = append(games, g)
		progress(len(games))
		return nil
	}}
	if err := r.read(ctx); err != nil {
		return Batch{}, err
	}
	return Batch{games: games}, nil
}

type exportReader struct {
	*jsonfile.Reader
	take func(Game, list) error // an error refuses the game

	format int
	listed bool // it has a list of games, even an empty one
	taken  int
}

func (r *exportReader) read(ctx context.Context) error {
	if first, err := r.Token(); first != json.Delim('{') {
		if err == nil || jsonfile.Malformed(err) || errors.Is(err, jsonfile.ErrValueTooBig) {
			err = ErrNotExport
		}
		return err
	}
	switch err := r.readMembers(ctx); {
	case jsonfile.Malformed(err):
		return &ImportError{Line: r.Line(), Err: err}
	case err != nil:
		return err
	case r.format < 1 || !r.listed:
		return ErrNotExport
	}
	return nil
}

func (r *exportReader) readMembers(ctx context.Context) error {
	for r.More() {
		key, err := r.Token()
		name, _ := key.(string)
		switch {
		case err != nil:
		case listNamed(name) != "":
			err = r.readGames(ctx, listNamed(name))
		default:
			err = r.readMember(name)
		}
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if _, err := r.Token(); err != nil {
		return err
	}
	switch _, err := r.Token(); {
	case err == nil:
		return io.ErrUnexpectedEOF // something follows the export
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

func (r *exportReader) readMember(name string) error {
	raw, err := r.Value()
	switch {
	case errors.Is(err, jsonfile.ErrValueTooBig):
		return ErrNotExport
	case err != nil || !strings.EqualFold(name, "format"):
		return err
	case json.Unmarshal(raw, &r.format) != nil:
		return ErrNotExport
	case r.format > exportFormat:
		return ErrNewerExport
	}
	return nil
}

func (r *exportReader) readGames(ctx context.Context, in list) error {
	if open, err := r.Token(); err != nil {
		return err
	} else if open != json.Delim('[') {
		return ErrNotExport
	}
	r.listed = true
	for r.More() && ctx.Err() == nil {
		var g Game
		raw, err := r.Value()
		switch {
		case errors.Is(err, jsonfile.ErrValueTooBig):
		case err != nil:
			return err
		case json.Unmarshal(raw, &g) != nil || g.Started.IsZero():
			err = ErrBadValue
		default:
			err = r.take(g, in)
		}
		if err != nil {
			return &ImportError{Game: r.taken + 1, Err: err}
		}
		r.taken++
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	_, err := r.Token()
	return err
}
