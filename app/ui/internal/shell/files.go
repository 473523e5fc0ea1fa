package shell

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
)

// downloads returns the folder where a browser would save a file.
func downloads() string {
	if _, err := os.Stat(xdg.UserDirs.Download); err != nil {
		return xdg.Home
	}
	return xdg.UserDirs.Download
}

// OpenFile asks for a file, and hands it over unless the player cancels.
func (s *Shell) OpenFile(title text.ID, extension string, chosen func(path string)) {
	s.chooseFile(title, FileRequest{Extension: extension}, chosen)
}

// SaveFile asks where a file is to go, saves it, and says how that went.
func (s *Shell) SaveFile(title text.ID, name string, write func(io.Writer) error) {
	s.SaveNoted(title, name, "", write)
}

// SaveNoted asks where a file is to go, saves it, and says how that went, with a note under the path.
func (s *Shell) SaveNoted(title text.ID, name string, note text.ID, write func(io.Writer) error) {
	s.chooseFile(title, FileRequest{Save: true, Name: name, Extension: filepath.Ext(name)}, func(path string) {
		go func() {
			path, err := store.WriteExport(path, write)
			s.Later(func() { s.saved(path, note, err) })
		}()
	})
}

func (s *Shell) saved(path string, note text.ID, err error) {
	if path == "" {
		s.Conclude("files.not_saved", explain.Error(s.T, err))
		return
	}
	title, words := text.ID("files.saved"), path
	if err != nil {
		title = "files.saved_in_part"
		words = explain.Error(s.T, err) + " " + s.T.T("export.partial", text.With{"Path": path})
	}
	s.conclude(title, words, func() kit.View {
		saved := s.Copyable("copy-path", kit.Text{Words: words}, path)
		if note == "" {
			return saved
		}
		return kit.Column(10, saved, kit.Note(s.T.T(note)))
	})
}

// chooseFile uses the system's dialog, or where there is none the picker.
func (s *Shell) chooseFile(title text.ID, q FileRequest, chosen func(path string)) {
	if s.choosing {
		s.Announce(s.T.T("files.choosing"))
		return
	}
	q.Title, q.Folder, s.choosing = s.T.T(title), downloads(), true
	visiting := s.visiting
	go func() {
		path, err := s.desktop.ChooseFile(s.ctx, q)
		s.Later(func() {
			s.choosing = false
			switch {
			case path != "":
				s.complete(q, path, chosen)
			case err != nil && visiting.Err() == nil:
				s.showPicker(title, q, chosen)
			}
		})
	}()
}

// completed gives a new file its extension, without which no program would open it and no list show it.
func (q FileRequest) completed(path string) string {
	if q.Save && !strings.EqualFold(filepath.Ext(path), q.Extension) {
		return path + q.Extension
	}
	return path
}

// complete hands over what the system's dialog has chosen. It has asked about the name only as that was typed.
func (s *Shell) complete(q FileRequest, typed string, chosen func(path string)) {
	path := q.completed(typed)
	if _, err := os.Lstat(path); path == typed || err != nil {
		chosen(path)
		return
	}
	body := func() kit.View { return kit.Text{Words: path, Foreign: true} }
	s.Warn(Dialog{Title: "files.exists", Body: body, Confirm: "files.replace"}, func() { chosen(path) })
}
