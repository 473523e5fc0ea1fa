package store

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store/internal/pages"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

const (
	backupFormat = 1
	// BackupExtension ends the name that a backup is offered under.
	BackupExtension = ".bullpen"
	// maxBackup bounds a backup and each file in it. Ten years of duels take 50 MB.
	maxBackup = 2 << 30
)

// The reasons for which a file is not restored, beside ErrNewerExport.
var (
	ErrNotBackup    = errors.New("not a backup")
	ErrBadBackup    = errors.New("a backup that is damaged or cut short")
	ErrBackupTooBig = errors.New("a backup of more than 2 GB")
)

// A manifest is the comment of a backup's archive.
type manifest struct {
	Format int     `json:"bullpen_backup"`
	Player peer.ID `json:"player"`
}

func manifestOf(path string) (m manifest, isBackup bool) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return m, false
	}
	defer archive.Close() //nolint:errcheck // it was only read
	return manifestIn(archive)
}

func manifestIn(archive *zip.ReadCloser) (m manifest, isBackup bool) {
	isBackup = json.Unmarshal([]byte(archive.Comment), &m) == nil && m.Format > 0
	return m, isBackup
}

// An Owner is the player of a profile or a backup.
type Owner struct {
	ID    peer.ID    `json:"id"`
	Name  lobby.Name `json:"name"`
	Games int        `json:"games"`
}

// Owner returns the profile's.
func (p *Profile) Owner() (Owner, error) {
	ids, err := p.History()
	return Owner{ID: p.me(), Name: lobby.CleanName(string(p.Settings().Name)), Games: len(ids)}, err
}

// Backup writes the whole player, key included, with the computer opponents. If one of
// those is running, its profile must be given, since it cannot be opened twice.
func (p *Profile) Backup(to io.Writer, computer *Profile) error {
	comment, err := json.Marshal(manifest{Format: backupFormat, Player: p.me()})
	archive := zip.NewWriter(to)
	if err := errors.Join(err, archive.SetComment(string(comment))); err != nil {
		return err
	}
	if err := p.pack(archive, fileName); err != nil {
		return err
	}
	for _, level := range solver.Levels {
		if err := p.packComputer(archive, level, computer); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (p *Profile) pack(archive *zip.Writer, name string) error {
	if p.damaged.Load() {
		return &Error{p.path(), ErrDamaged}
	}
	entry, err := archive.Create(name)
	if err != nil {
		return err
	}
	return p.writeTo(entry)
}

func (p *Profile) packComputer(archive *zip.Writer, level solver.Level, running *Profile) error {
	name, dir := path.Join(computerFolder(level), fileName), filepath.Join(p.dir, computerFolder(level))
	if running != nil && running.dir == dir {
		return running.pack(archive, name)
	}
	computer, err := openCopy(filepath.Join(dir, fileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(computer.pack(archive, name), computer.Close())
}

// A Backup is one that has been unpacked and checked. Close it.
type Backup struct {
	Owner
	stopped   func() error
	scratch   string
	player    *Profile
	computers map[solver.Level]*Profile
}

// OpenBackup reads a backup, or a bare profile of any format.
func OpenBackup(ctx context.Context, from io.Reader) (*Backup, error) {
	file := bufio.NewReader(from)
	head, err := file.Peek(pages.HeadSize)
	bare := pages.Begins(head)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case !bare && !bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return nil, ErrNotBackup
	}
	b := &Backup{stopped: ctx.Err, computers: map[solver.Level]*Profile{}}
	b.scratch, err = newScratch()
	if err != nil {
		return nil, err
	}
	if bare {
		b.player, err = b.unpack(file, fileName)
	} else {
		err = b.unpackArchive(file)
	}
	if err == nil {
		b.Owner, err = b.player.Owner()
	}
	if err != nil {
		return nil, errors.Join(blameBackup(err), b.Close())
	}
	return b, nil
}

// blameBackup speaks of the backup, and not of the temporary files that it was unpacked to.
func blameBackup(err error) error {
	switch {
	case errors.Is(err, ErrNewer):
		return ErrNewerExport
	case errors.Is(err, ErrDamaged):
		return ErrBadBackup
	}
	return err
}

func (b *Backup) spool(from io.Reader, name string) (string, error) {
	to := filepath.Join(b.scratch, name)
	return to, createFile(to, func(w io.Writer) error {
		const piece = 1 << 20
		for size := int64(0); size <= maxBackup; size += piece {
			if _, err := io.CopyN(w, from, piece); errors.Is(err, io.EOF) {
				return nil
			} else if err := cmp.Or(err, b.stopped()); err != nil {
				return err
			}
		}
		return ErrBackupTooBig
	})
}

func (b *Backup) unpack(from io.Reader, name string) (*Profile, error) {
	file, err := b.spool(from, name)
	if err != nil {
		return nil, err
	}
	return openReadOnly(file)
}

func (b *Backup) unpackArchive(from io.Reader) error {
	file, err := b.spool(from, "backup")
	if err != nil {
		return err
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return ErrBadBackup
	}
	defer archive.Close() //nolint:errcheck // it was only read
	switch m, isBackup := manifestIn(archive); {
	case !isBackup:
		return ErrNotBackup
	case m.Format > backupFormat:
		return ErrNewerExport
	}
	for _, entry := range archive.File {
		if entry.Name == fileName && b.player == nil {
			b.player, err = b.unpackEntry(entry, fileName)
		}
		for _, level := range solver.Levels {
			if entry.Name == path.Join(computerFolder(level), fileName) && b.computers[level] == nil {
				b.computers[level], err = b.unpackEntry(entry, string(level))
			}
		}
		if err != nil {
			return err
		}
	}
	if b.player == nil {
		return ErrBadBackup
	}
	return nil
}

func (b *Backup) unpackEntry(entry *zip.File, name string) (*Profile, error) {
	if entry.UncompressedSize64 > maxBackup {
		return nil, ErrBackupTooBig
	}
	content, err := entry.Open()
	if err != nil {
		return nil, ErrBadBackup
	}
	defer content.Close() //nolint:errcheck // it was only read
	p, err := b.unpack(content, name)
	if err != nil && b.stopped() == nil && !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*Error)) {
		return nil, ErrBadBackup // it is the archive's own complaint
	}
	return p, err
}

// Close deletes what was unpacked.
func (b *Backup) Close() (err error) {
	for _, p := range b.computers {
		if p != nil {
			err = cmp.Or(err, p.Close())
		}
	}
	if b.player != nil {
		err = cmp.Or(err, b.player.Close())
	}
	return cmp.Or(err, os.RemoveAll(b.scratch))
}
