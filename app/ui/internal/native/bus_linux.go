package native

import (
	"context"
	"errors"
	"time"

	"github.com/godbus/dbus/v5"
)

// sessionBus returns a connection that ends with the context. It is not the shared one, where
// every listener gets every signal, and it starts no bus on a desktop that has none.
func sessionBus(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return nil, errors.Join(err, bus.Close())
	}
	return bus, nil
}

// HasTray implements shell.Desktop. GNOME has none without an extension.
func (*Desktop) HasTray() bool {
	const watcher = "org.kde.StatusNotifierWatcher"
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	bus, err := sessionBus(ctx)
	if err != nil {
		return false
	}
	var hosted bool
	const get, property = "org.freedesktop.DBus.Properties.Get", "IsStatusNotifierHostRegistered"
	call := bus.Object(watcher, "/StatusNotifierWatcher").Call(get, dbus.FlagNoAutoStart, watcher, property)
	return call.Store(&hosted) == nil && hosted
}
