package cli

import (
	"context"
	"errors"
	"io"
	"time"
)

// tidyTime is how long a stopped command may take to undo its writing, or to finish it.
const tidyTime = 500 * time.Millisecond

// stoppable makes a command fail as soon as the context ends. Work that cannot be
// interrupted, such as a read from a terminal, is left to end with the process.
func stoppable(run func(*call, context.Context) error, patience time.Duration) func(*call, context.Context) error {
	return func(c *call, ctx context.Context) error {
		own, done := *c, make(chan error, 1) // work that is left behind shares nothing with c
		go func() { done <- run(&own, ctx) }()
		late, giveUp := context.WithCancel(context.WithoutCancel(ctx))
		defer giveUp()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(patience, giveUp) })()
		select {
		case err := <-done:
			c.t = own.t
			if !errors.Is(err, context.Canceled) {
				return err
			}
		case <-late.Done():
		}
		return complaint{c.t.T("cli.stopped"), exitFailure}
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
