package store

import (
	"log/slog"
	"os"
	"path/filepath"
)

const maxLogSize = 256 << 10

// Log returns the troubleshooting log: bullpen.log in the profile's folder, and
// the one before it as bullpen.log.1. Nothing secret may go into it. Call it once.
func (p *Profile) Log() *slog.Logger {
	return slog.New(slog.NewTextHandler(logFile(filepath.Join(p.dir, "bullpen.log")), nil))
}

// A logFile is opened for each line: lines are rare, and it then needs no closing.
type logFile string

func (path logFile) Write(line []byte) (int, error) {
	if info, err := os.Stat(string(path)); err == nil && info.Size()+int64(len(line)) > maxLogSize {
		if err := os.Rename(string(path), string(path)+".1"); err != nil {
			return 0, err
		}
	}
	f, err := os.OpenFile(string(path), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return 0, err
	}
	defer f.Close() //nolint:errcheck // nobody is told if a line is lost
	return f.Write(line)
}
