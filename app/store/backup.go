package store

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store/internal/pages"
	"bullpen/net/lobby"
)

const (
	backupFormat = 1
	// BackupExtension ends the name that a backup is offered under.
	BackupExtension = ".bullpen"
	// maxBackup bounds the profile in a backup. Ten years of duels take 50 MB.
	maxBackup = 2 << 30
	gzipMagic = "\x1f\x8b"
)

// The reasons for which a file is not restored, beside ErrNewerExport.
var (
	ErrNotBackup    = errors.New("not a backup")
	ErrBadBackup    = errors.New("a backup that is damaged or cut short")
	ErrBackupTooBig = errors.New("a backup of more than 2 GB")
)

// A manifest is the comment in a backup's gzip header.
type manifest struct {
	Format int     `json:"bullpen_backup"`
	Player peer.ID `json:"player"`
}

func manifestOf(path string) (m manifest, isBackup bool) {
	file, err := os.Open(path)
	if err != nil {
		return m, false
	}
	defer file.Close() //nolint:errcheck // it was only read
	packed, err := gzip.NewReader(file)
	if err != nil {
		return m, false
	}
	return manifestIn(packed)
}

func manifestIn(packed *gzip.Reader) (m manifest, isBackup bool) {
	isBackup = json.Unmarshal([]byte(packed.Comment), &m) == nil && m.Format > 0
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

// Backup writes the whole player, with the key and the subprofiles.
func (p *Profile) Backup(to io.Writer) error {
	if p.damaged.Load() {
		return &Error{Path: p.path(), Err: ErrDamaged}
	}
	comment, err := json.Marshal(manifest{Format: backupFormat, Player: p.me()})
	if err != nil {
		return err
	}
	packed := gzip.NewWriter(to)
	packed.Name, packed.Comment = fileName, string(comment)
	if err := p.writeTo(packed); err != nil {
		return err
	}
	return packed.Close()
}

// A Backup is one that has been unpacked and checked. Close it.
type Backup struct {
	Owner
	scratch string
	player  *Profile
}

// OpenBackup reads a backup, or a bare profile of any format.
func OpenBackup(ctx context.Context, from io.Reader) (*Backup, error) {
	content, err := profileIn(bufio.NewReader(from))
	if err != nil {
		return nil, blameBackup(err)
	}
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	b := &Backup{scratch: scratch}
	if err := b.load(ctx, content); err != nil {
		return nil, errors.Join(blameBackup(err), b.Close())
	}
	return b, nil
}

// profileIn returns the bytes of the profile that a file holds, packed or bare.
func profileIn(file *bufio.Reader) (io.Reader, error) {
	switch head, err := file.Peek(pages.HeadSize); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case pages.Begins(head):
		return file, nil
	case !bytes.HasPrefix(head, []byte(gzipMagic)):
		return nil, ErrNotBackup
	}
	packed, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	switch m, isBackup := manifestIn(packed); {
	case !isBackup:
		return nil, ErrNotBackup
	case m.Format > backupFormat:
		return nil, ErrNewerExport
	}
	return packed, nil
}

func (b *Backup) load(ctx context.Context, content io.Reader) error {
	path := filepath.Join(b.scratch, fileName)
	err := writeScratch(path, func(w io.Writer) error { return copyBounded(ctx, w, content) })
	if err != nil {
		return err
	}
	if b.player, err = openReadOnly(path); err != nil {
		return err
	}
	b.Owner, err = b.player.Owner()
	return err
}

// copyBounded copies a piece at a time, so that it can be stopped, and no more than maxBackup.
func copyBounded(ctx context.Context, to io.Writer, from io.Reader) error {
	const piece = 1 << 20
	for size := int64(0); size <= maxBackup; size += piece {
		if err := ctx.Err(); err != nil {
			return err
		}
		// io.CopyN would drop an error that comes with a piece's last byte, as a wrong checksum may.
		if n, err := io.Copy(to, io.LimitReader(from, piece)); err != nil || n < piece {
			return err
		}
	}
	return ErrBackupTooBig
}

// blameBackup speaks of the backup, and not of gzip or the temporary file that it was unpacked to.
func blameBackup(err error) error {
	cutShort := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	garbled := errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) ||
		errors.As(err, new(flate.CorruptInputError))
	switch {
	case errors.Is(err, ErrNewer):
		return ErrNewerExport
	case errors.Is(err, ErrDamaged), cutShort, garbled:
		return ErrBadBackup
	}
	return err
}

// Close deletes what was unpacked.
func (b *Backup) Close() (err error) {
	if b.player != nil {
		err = b.player.Close()
	}
	return errors.Join(err, os.RemoveAll(b.scratch))
}
