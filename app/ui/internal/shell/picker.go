package shell

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// A picker is the file dialog of a desktop that has none. Fyne's own cannot follow the game's
// language, does not work by keyboard, and empties a file before the new one is written.
type picker struct {
	*Shell
	FileRequest
	chosen func(path string)

	field     *kit.Field
	entries   []pickable
	listings  int // how many folders have been asked for
	listed    bool
	trouble   string
	replacing string // the path that the player has been warned of
}

type pickable struct {
	name    string
	folder  bool
	changed time.Time
}

func (s *Shell) showPicker(title text.ID, q FileRequest, chosen func(path string)) {
	p := &picker{Shell: s, FileRequest: q, chosen: chosen}
	p.field = kit.NewField("path", q.Name, p.confirm).Hint(s.T.T("files.path")).Live()
	p.enter(q.Folder)
	d := &Dialog{Title: title, Body: p.view, Style: kit.Primary, Act: p.confirm}
	d.Confirm = "files.open"
	if q.Save {
		d.Confirm = "dialog.save"
	}
	s.Show(d)
}

func (p *picker) enter(folder string) {
	p.listings++
	p.Folder, p.entries, p.listed, p.trouble = folder, nil, false, ""
	p.field.Focus() // the row that had the keys is gone
	asked := p.listings
	p.Background(func() func() {
		entries, err := list(folder, p.Extension)
		return func() {
			if asked == p.listings {
				p.entries, p.listed = entries, true
				p.refuse(err)
			}
		}
	})
}

// list returns a folder's files of one kind, the newest first, and then its folders.
func list(folder, extension string) ([]pickable, error) {
	var files, folders []pickable
	all, err := os.ReadDir(folder)
	for _, entry := range all {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || entry.Type() == fs.ModeSymlink && isFolder(filepath.Join(folder, name)):
			folders = append(folders, pickable{name: name, folder: true})
		case strings.EqualFold(filepath.Ext(name), extension):
			if info, err := entry.Info(); err == nil {
				files = append(files, pickable{name: name, changed: info.ModTime()})
			}
		}
	}
	slices.SortStableFunc(files, func(a, b pickable) int { return b.changed.Compare(a.changed) })
	return append(files, folders...), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// typedPath reads a path as a shell would, or as a file manager copies it.
func typedPath(typed, folder string) string {
	path := strings.Trim(typed, "\"' \r\n")
	if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
		path = link.Path
	}
	if path == "~" || strings.HasPrefix(path, "~/") {
		return filepath.Join(xdg.Home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

func (p *picker) refuse(err error) {
	if err != nil {
		p.trouble = explain.Error(p.T, err)
	}
}

// path is what the field names.
func (p *picker) path() string {
	path := typedPath(p.field.Text(), p.Folder)
	if isFolder(path) {
		return path
	}
	return p.completed(path)
}

func (p *picker) confirm() {
	path := p.path()
	_, err := os.Stat(path)
	exists := err == nil
	if p.Save && errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
	}
	switch {
	case err != nil:
		p.refuse(err)
	case path == p.Folder:
		p.trouble = p.T.T("files.unnamed")
	case isFolder(path):
		p.field.SetText(p.Name)
		p.enter(path)
	case p.Save && exists:
		p.replacing, p.trouble = path, ""
	default:
		p.choose(path)
	}
}

func (p *picker) choose(path string) {
	p.Dismiss()
	p.chosen(path)
}

// note is the line under the field. Replacing has a button of its own, so that one press too many loses no file.
func (p *picker) note() kit.View {
	if p.replacing != "" && p.replacing == p.path() {
		replace := kit.Button{
			ID: "replace", Words: p.T.T("files.replace"), Style: kit.Warning, Compact: true,
			Press: func() { p.choose(p.replacing) },
		}
		return kit.Row(8, kit.Grow(kit.Note(p.T.T("files.exists")).In(look.Danger)), kit.Align(0, 0.5, replace))
	}
	if p.trouble != "" {
		return kit.Scroll{ID: "picker-note", Child: kit.Column(0, kit.Note(p.trouble).In(look.Danger))}
	}
	return kit.Column(0, kit.Note(p.T.T("files.path_hint")))
}

func (p *picker) view() kit.View {
	up := kit.Button{
		ID: "folder-up", Words: p.T.T("files.up"), Icon: look.IconBack, IconOnly: true,
		Press: func() { p.enter(filepath.Dir(p.Folder)) },
		Idle:  filepath.Dir(p.Folder) == p.Folder,
	}
	rows := kit.List(len(p.entries), 30, 2, func(i int) kit.View { return p.row(p.entries[i]) })
	if p.listed && len(p.entries) == 0 {
		rows = kit.Pad(8, 8, kit.Note(p.T.T("files.none", text.With{"Kind": p.Extension})))
	}
	folder := kit.Text{Words: shortFolder(p.Folder), Font: kit.Detail, Bold: true}.Clipped()
	listing := kit.Scroll{ID: "picker", Pin: p.listings, Child: kit.Column(0, rows)}
	return kit.Column(8,
		p.field, kit.Sized(0, 38, p.note()),
		kit.Row(8, up, kit.Grow(folder)),
		kit.Sized(0, 204, kit.Box{Fill: look.Well, Radius: 8, PadX: 12, PadY: 6, Child: listing}),
	)
}

func shortFolder(folder string) string {
	if within, err := filepath.Rel(xdg.Home, folder); err == nil && filepath.IsLocal(within) {
		return filepath.Join("~", within)
	}
	return folder
}

func (p *picker) row(entry pickable) kit.View {
	icon, press := look.IconFile, func() {
		p.field.SetText(entry.name)
		p.field.Focus()
		p.trouble = ""
	}
	if entry.folder {
		icon, press = look.IconFolder, func() { p.enter(filepath.Join(p.Folder, entry.name)) }
	}
	control := kit.Control{ID: kit.ID("file." + entry.name), Label: entry.name, Radius: 6, Press: press}
	name := kit.Text{Words: entry.name, Font: kit.Detail}.Clipped()
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Clear, Radius: 6, PadX: 6}
		if hover || entry.name == p.field.Text() {
			box.Fill = look.Raised
		}
		box.Child = kit.Row(8, kit.Icon(icon, look.Muted, 18), kit.Grow(name))
		return box
	})
}
