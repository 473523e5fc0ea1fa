package native

import (
	"context"
	"errors"
	"net/url"

	"github.com/sqweek/dialog"

	"bullpen/app/ui/internal/shell"
)

// ChooseFile implements shell.Desktop.
func (*Desktop) ChooseFile(_ context.Context, q shell.FileRequest) (string, error) {
	folder := url.URL{Scheme: "file", Path: q.Folder} // the library reads it as a URL
	chooser := dialog.File().Title(q.Title).SetStartDir(folder.String()).SetStartFile(q.Name)
	chooser.Filter("*"+q.Extension, q.Extension[1:])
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
