package native

import (
	"context"
	"log"
	"time"
)

// notifyFor is how long a notification lasts. The window's title and the tray icon keep their mark.
const notifyFor = 15 * time.Second

// A notifier keeps one notification at most. It has a goroutine of its own, since the system may be slow to answer.
type notifier struct {
	next chan string
	done chan struct{}
}

func startNotifier(ctx context.Context, clicked func()) *notifier {
	n := &notifier{next: make(chan string, 1), done: make(chan struct{})}
	go n.run(ctx, &bubble{clicked: clicked})
	return n
}

// Notify implements shell.Desktop.
func (d *Desktop) Notify(words string) {
	select {
	case <-d.notifier.next: // it is out of date already
	default:
	}
	d.notifier.next <- words
}

// run ends each notification itself, as GNOME and macOS would keep it in a list.
func (n *notifier) run(ctx context.Context, b *bubble) {
	defer close(n.done)
	var expiry <-chan time.Time // while one shows
	for ctx.Err() == nil {
		var words string
		select {
		case words = <-n.next:
		case <-expiry:
		case <-ctx.Done():
		}
		if words != "" {
			expiry = time.After(notifyFor)
			if err := b.show(words); err != nil {
				log.Print("no notification: ", err)
			}
		}
		if expiry != nil && (words == "" || ctx.Err() != nil) {
			expiry = nil
			b.withdraw()
		}
	}
}

// wait gives the last notification a moment to be withdrawn.
func (n *notifier) wait() {
	select {
	case <-n.done:
	case <-time.After(time.Second):
	}
}
