package shell

import (
	"io"
	"os"
	"path/filepath"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
)

// Downloads returns the folder where a browser would save a file.
func Downloads() (string, error) {
	home, err := os.UserHomeDir()
	for _, name := range []string{"Downloads", "Загрузки", "Descargas"} {
		if info, err := os.Stat(filepath.Join(home, name)); err == nil && info.IsDir() {
			return filepath.Join(home, name), nil
		}
	}
	return home, err
}

// Download saves a file with no question asked, and says where.
func (s *Shell) Download(name string, write func(io.Writer) error) {
	go func() {
		var path string
		dir, err := Downloads()
		if err == nil {
			path, err = store.WriteExport(filepath.Join(dir, name), write)
		}
		s.Later(func() {
			switch {
			case err == nil:
				s.Conclude("files.saved", path)
			case path != "":
				s.Conclude("files.saved_in_part", explain.Error(s.T, err)+" "+s.T.T("export.partial", text.With{"Path": path}))
			default:
				s.Report(err)
			}
		})
	}()
}
