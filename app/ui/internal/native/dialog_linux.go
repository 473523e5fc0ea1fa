package native

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"fyne.io/fyne/v2"
	"github.com/godbus/dbus/v5"

	"bullpen/app/ui/internal/shell"
)

const portal = "org.freedesktop.portal.Desktop"

var errPortalGone = errors.New("the portal has gone")

// ChooseFile implements shell.Desktop, with the desktop's portal. The library for that, rymdport/portal,
// turns a + in a path into a space, and takes any signal on the shared bus for its answer.
func (d *Desktop) ChooseFile(ctx context.Context, q shell.FileRequest) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // the end of the connection closes the dialog
	bus, err := sessionBus(ctx)
	if err != nil {
		return "", err
	}
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	portalGone := []dbus.MatchOption{
		dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, portal), dbus.WithMatchArg(2, ""),
	}
	err = errors.Join(
		bus.AddMatchSignal(dbus.WithMatchInterface("org.freedesktop.portal.Request"), dbus.WithMatchMember("Response")),
		bus.AddMatchSignal(portalGone...),
	)
	if err != nil {
		return "", err
	}
	request, err := d.askPortal(ctx, bus, q)
	if err != nil {
		return "", err
	}
	for signal := range signals {
		switch {
		case signal.Path == request:
			return chosenPath(signal)
		case signal.Name == "org.freedesktop.DBus.NameOwnerChanged":
			return "", errPortalGone
		}
	}
	return "", errPortalGone
}

// askPortal opens the dialog, and returns the path of the request on which its answer will come.
func (d *Desktop) askPortal(ctx context.Context, bus *dbus.Conn, q shell.FileRequest) (dbus.ObjectPath, error) {
	type pattern struct {
		Kind uint32 // 0 is a glob
		Glob string
	}
	type filter struct {
		Name     string
		Patterns []pattern
	}
	only := func(glob string) filter { return filter{Name: glob, Patterns: []pattern{{Glob: glob}}} }
	method, options := "OpenFile", map[string]dbus.Variant{
		"current_folder": dbus.MakeVariant([]byte(q.Folder + "\x00")),
		"filters":        dbus.MakeVariant([]filter{only("*" + q.Extension), only("*")}),
	}
	if q.Save {
		method, options["current_name"] = "SaveFile", dbus.MakeVariant(q.Name)
	}
	var parent string
	fyne.DoAndWait(func() {
		if id := d.x11Window(); id != 0 {
			parent = fmt.Sprintf("x11:%x", id)
		}
	})
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second) // the bus may have to start the portal
	defer cancel()
	chooser := bus.Object(portal, "/org/freedesktop/portal/desktop")
	call := chooser.CallWithContext(ctx, "org.freedesktop.portal.FileChooser."+method, 0, parent, q.Title, options)
	var request dbus.ObjectPath
	err := call.Store(&request)
	return request, err
}

func chosenPath(response *dbus.Signal) (string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil {
		return "", err
	}
	uris, _ := results["uris"].Value().([]string)
	if status != 0 || len(uris) == 0 {
		return "", nil
	}
	file, err := url.Parse(uris[0])
	if err != nil {
		return "", err
	}
	return file.Path, nil
}
