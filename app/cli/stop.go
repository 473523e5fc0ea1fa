package cli

import (
	"context"
	"errors"
	"io"
	"time"
)

// tidyTime is how long a stopped command may take to undo its writing, or to finish it.
const tidyTime = 500 * time.Millisecond

// stoppable makes a command fail once the context has ended and its patience has run out. Work that cannot be
// interrupted, such as a read from a terminal, is left to end with the process.
func stoppable(con *console, patience time.Duration, run action) action {
	return func(ctx context.Context, args []string) error {
		done := make(chan error, 1)
		go func() { done <- run(ctx, args) }()
		var err error
		select {
		case err = <-done:
		case <-ctx.Done():
			select {
			case err = <-done:
			case <-time.After(patience):
				err = context.Canceled
			}
		}
		if errors.Is(err, context.Canceled) {
			return failure(con.texts().T("cli.stopped"))
		}
		return err
	}
}

// A writerFunc is a function as an io.Writer.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// until returns a writer that fails once the context has ended.
func until(ctx context.Context, w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return w.Write(p)
	})
}
