package views

import (
	"context"

	"bullpen/app/ui/internal/shell"
)

// A Slow is a value that is worked out off the UI thread, whenever a drawing asks for it under a new key.
type Slow[K comparable, V any] struct {
	value      V
	asked, has K
	some       bool
	visit      <-chan struct{} // in which it was asked for; leaving the screen drops the work
}

// Get returns the latest value, and whether that is the key's.
func (l *Slow[K, V]) Get(s *shell.Shell, key K, work func(context.Context) V) (V, bool) {
	ctx, current := s.Visiting(), l.some && l.has == key
	if !current && (l.asked != key || l.visit != ctx.Done()) {
		l.asked, l.visit = key, ctx.Done()
		s.Background(func() func() {
			value := work(ctx)
			return func() {
				if l.asked == key {
					l.value, l.has, l.some = value, key, true
				}
			}
		})
	}
	return l.value, current
}
