package native

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/esiqveland/notify"
	"github.com/godbus/dbus/v5"
)

// A bubble is the program's one notification.
type bubble struct {
	clicked func()
	server  notify.Notifier
	id      atomic.Uint32
}

// markup keeps words as text: a notification's body is read as HTML.
var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func notification(title, words string, lasts time.Duration) notify.Notification {
	return notify.Notification{
		AppName: appName, AppIcon: AppID, Summary: title, Body: markup.Replace(words), ExpireTimeout: lasts,
		Hints: map[string]dbus.Variant{
			"desktop-entry":  dbus.MakeVariant(AppID),
			"suppress-sound": dbus.MakeVariant(true),
		},
	}
}

func (b *bubble) connect() error {
	bus, err := sessionBus(context.Background())
	if err != nil {
		return err
	}
	b.server, err = notify.New(bus, notify.WithOnAction(func(action *notify.ActionInvokedSignal) {
		if action.ID == b.id.Load() {
			b.clicked()
		}
	}))
	return err
}

func (b *bubble) show(words string) error {
	if b.server == nil {
		if err := b.connect(); err != nil {
			return err
		}
	}
	n := notification(appName, words, notifyFor)
	n.ReplacesID, n.Actions = b.id.Load(), []notify.Action{notify.NewDefaultAction(appName)}
	id, err := b.server.SendNotification(n)
	b.id.Store(id)
	return err
}

func (b *bubble) withdraw() {
	if id := b.id.Swap(0); id != 0 {
		_, _ = b.server.CloseNotification(id) // it may have gone already
	}
}

// Tell shows a message with no need of OpenGL: here, as a notification that stays.
func Tell(title, message string) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if bus, err := sessionBus(ctx); err == nil {
		lasting := notification(title, message, notify.ExpireTimeoutNever)
		_, _ = notify.SendNotification(bus, lasting) // stderr has it too
	}
}
