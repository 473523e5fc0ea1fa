// Package heap keeps a program small that is left running.
package heap

import (
	"context"
	"runtime/debug"
	"time"
)

// KeepSmall hands free memory back to the system now and then, until the context ends. Left
// alone, Go's heap stays near its peak. It calls each of also for a heap that is not Go's.
func KeepSmall(ctx context.Context, also ...func()) {
	for tick := time.Tick(20 * time.Second); ; {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
		debug.FreeOSMemory()
		for _, trim := range also {
			trim()
		}
	}
}
