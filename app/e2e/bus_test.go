//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
)

// A session is a host's D-Bus, on which the test stands in for the desktop's notifications and tray.
type session struct {
	*host
	bus *dbus.Conn

	mu       sync.Mutex
	showing  map[uint32]string // the notifications that the program has yet to replace or withdraw
	lastID   uint32
	timeouts []int32
	item     dbus.BusObject // the tray icon
}

// session starts the bus. It can start the system's own services that are named, and no others.
func (h *host) session(services ...string) *session {
	h.tb.Helper()
	h.screen()
	dir := fmt.Sprint("/run/bus", serial.Add(1))
	check(h.tb, os.Mkdir(dir, 0o700))
	for _, name := range services {
		check(h.tb, os.Symlink("/usr/share/dbus-1/services/"+name+".service", filepath.Join(dir, name+".service")))
	}
	address := "unix:path=" + dir + "/socket"
	config := `<busconfig><type>session</type><listen>` + address + `</listen><servicedir>` + dir + `</servicedir>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
	check(h.tb, os.WriteFile(dir+"/bus.conf", []byte(config), 0o600))
	h.env = append(h.env, "DBUS_SESSION_BUS_ADDRESS="+address)
	h.spawn(h.command("dbus-daemon", "--nofork", "--config-file", dir+"/bus.conf"))
	s := &session{host: h, showing: map[uint32]string{}}
	eventually(h.tb, func() string {
		var err error
		s.bus, err = dbus.Connect(address, dbus.WithContext(h.tb.Context()))
		return unless(err == nil, fmt.Sprint(err))
	})
	s.serve("org.freedesktop.Notifications", "/org/freedesktop/Notifications", map[string]any{"Notify": s.notify, "CloseNotification": s.withdraw})
	return s
}

func (s *session) serve(name string, path dbus.ObjectPath, methods map[string]any) {
	check(s.tb, s.bus.ExportMethodTable(methods, path, name))
	_, err := s.bus.RequestName(name, 0)
	check(s.tb, err)
}

func (s *session) notify(_ string, id uint32, _, _, body string, _ []string, _ map[string]dbus.Variant, timeout int32) (uint32, *dbus.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id == 0 {
		s.lastID++
		id = s.lastID
	}
	s.showing[id], s.timeouts = body, append(s.timeouts, timeout)
	return id, nil
}

func (s *session) withdraw(id uint32) *dbus.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.showing, id)
	return nil
}

// shows waits until just these notifications are up, and returns the number of the newest.
func (s *session) shows(want ...string) (id uint32) {
	s.tb.Helper()
	eventually(s.tb, func() string {
		s.mu.Lock()
		defer s.mu.Unlock()
		id = s.lastID
		got := slices.Collect(maps.Values(s.showing))
		return unless(slices.EqualFunc(got, want, strings.HasPrefix), fmt.Sprintf("the notifications are %q, not %q", got, want))
	})
	return id
}

func (s *session) addTray() {
	const name, path = "org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher"
	_, err := prop.Export(s.bus, path, prop.Map{name: {"IsStatusNotifierHostRegistered": {Value: true}}})
	check(s.tb, err)
	s.serve(name, path, map[string]any{"RegisterStatusNotifierItem": func(from dbus.Sender, at string) *dbus.Error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.item = s.bus.Object(string(from), dbus.ObjectPath(at))
		return nil
	}})
}

// trayItem waits for an item of the icon's menu, and returns a function that clicks it.
func (s *session) trayItem(label string) (click func()) {
	s.tb.Helper()
	eventually(s.tb, func() string {
		s.mu.Lock()
		item := s.item
		s.mu.Unlock()
		if item == nil {
			return "no icon in the tray"
		}
		menu := s.bus.Object(item.Destination(), item.Path()+"/menu")
		type entry struct {
			ID       int32
			Has      map[string]dbus.Variant
			Children []dbus.Variant
		}
		var revision uint32
		var root entry
		err := menu.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root)
		for _, child := range root.Children {
			var e entry
			if child.Store(&e) == nil && e.Has["label"].Value() == label {
				// Quit may end the program before it answers.
				click = func() { menu.Call("com.canonical.dbusmenu.Event", 0, e.ID, "clicked", dbus.MakeVariant(""), uint32(0)) }
				return ""
			}
		}
		return fmt.Sprintf("no %s in the tray's menu %v: %v", label, root, err)
	})
	return click
}
