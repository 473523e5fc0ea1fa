//go:build !linux

package native

import (
	"context"
	"errors"
	"net/url"
	"runtime"

	"github.com/sqweek/dialog"

	"bullpen/app/ui/internal/shell"
)

// ChooseFile implements shell.Desktop.
func (*Desktop) ChooseFile(_ context.Context, q shell.FileRequest) (string, error) {
	runtime.LockOSThread() // Windows keeps the reason for a failure with the thread
	defer runtime.UnlockOSThread()
	if runtime.GOOS == "darwin" {
		q.Folder = (&url.URL{Scheme: "file", Path: q.Folder}).String() // there the library reads it as a URL
	}
	chooser := dialog.File().Title(q.Title).SetStartDir(q.Folder).SetStartFile(q.Name)
	chooser.Filter("*"+q.Extension, q.Extension[1:])
	if runtime.GOOS == "windows" { // which saves under a name just as it is typed
		chooser.Filter("*.*", "*")
	}
	ask := chooser.Load
	if q.Save {
		ask = chooser.Save
	}
	path, err := ask()
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}

// Tell shows a message with no need of OpenGL, and waits until it is closed.
func Tell(title, message string) { dialog.Message("%s", message).Title(title).Error() }
