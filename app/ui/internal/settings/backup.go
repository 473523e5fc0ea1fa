package settings

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
)

// BackUp saves the whole player to a file of their choice.
func (s *Screen) BackUp() {
	name := "bullpen-backup-" + time.Now().Format("2006-01-02-150405") + store.BackupExtension
	note := text.ID("backup.private")
	if s.Now.Dueling() {
		note = "backup.private_dueling"
	}
	s.SaveNoted("backup.save_title", name, note, s.Backup)
}

// ChooseBackup asks for a backup, and offers to restore it.
func (s *Screen) ChooseBackup() {
	if err := s.Now.Claim.Refusal(); err != nil {
		s.Conclude("backup.not_restored", explain.Error(s.T, err))
		return
	}
	s.OpenFile("backup.open_title", store.BackupExtension, s.offerBackup)
}

// withBackup unpacks a backup off the UI thread. What use returns runs on it, unless anything has failed.
func (s *Screen) withBackup(path string, use func(context.Context, *store.Backup) (then func(), err error)) {
	ctx := s.Context()
	work := func() (func(), error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // it was only read
		backup, err := store.OpenBackup(ctx, file)
		if err != nil {
			return nil, err
		}
		then, err := use(ctx, backup)
		return then, errors.Join(err, backup.Close())
	}
	s.unpacking.Go(func() {
		then, err := work()
		s.Later(func() {
			if err != nil {
				s.Conclude("backup.not_restored", explain.Error(s.T, err))
			} else {
				then()
			}
		})
	})
}

// Wait returns once no backup, with its key, lies unpacked.
func (s *Screen) Wait() { s.unpacking.Wait() }

// OpenDropped takes a file that has been dropped on the page.
func (s *Screen) OpenDropped(path string) {
	if filepath.Ext(path) == store.BackupExtension {
		s.offerBackup(path)
	} else {
		s.ImportFile(path)
	}
}

// offerBackup says whose a backup is, and restores it if the player agrees.
func (s *Screen) offerBackup(path string) {
	s.Announce(s.T.T("backup.reading"))
	s.withBackup(path, func(_ context.Context, b *store.Backup) (func(), error) {
		return func() { s.confirmRestore(path, b.Owner) }, nil
	})
}

func (s *Screen) confirmRestore(path string, owner store.Owner) {
	s.Hush()
	if err := s.Now.Claim.Refusal(); err != nil { // a duel may have begun meanwhile
		s.Conclude("backup.not_restored", explain.Error(s.T, err))
		return
	}
	effect := text.ID("backup.becomes")
	if owner.ID == s.Now.Me {
		effect = "backup.same_player"
	}
	s.Warn(shell.Dialog{
		Title: "backup.confirm_title", Confirm: "backup.restore",
		Body: func() kit.View {
			whose := kit.Align(0, 0.5, kit.Text{Words: explain.Owner(s.T, owner), Bold: true})
			return kit.Column(12,
				kit.Row(12, parts.Avatar(owner.ID, owner.Name, 40), kit.Grow(whose)),
				kit.Text{Words: s.T.T(effect, text.With{"Name": s.T.Player(s.Now.Name)})},
			)
		},
	}, func() {
		s.Explain(s.T.T("backup.restoring"))
		s.withBackup(path, s.restore)
	})
}

func (s *Screen) restore(ctx context.Context, b *store.Backup) (then func(), err error) {
	language := s.Settings().Language
	restored, err := s.Player.Restore(ctx, b)
	return func() {
		if now := s.Settings().Language; now != language { // otherwise one given by --lang stays
			s.SetLanguage(now)
		}
		s.Restored()
		lines := explain.Restored(s.T, restored)
		switch {
		case s.Now.Dueling():
			s.Announce(s.T.T("backup.duel_on")) // more would hide the keypad
			return
		case s.Now.Table != nil:
			lines = append(lines, s.T.T("backup.duel_over"))
		}
		s.Conclude("backup.restored", strings.Join(lines, "\n"))
	}, err
}
