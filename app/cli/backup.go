package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
)

func (c *call) backup(ctx context.Context) error {
	profile, err := c.openProfile(store.OpenReadOnly)
	if err != nil {
		return c.missingProfile(err)
	}
	return errors.Join(c.writeBackup(ctx, profile), profile.Close())
}

func (c *call) writeBackup(ctx context.Context, profile *store.Profile) error {
	write := func(w io.Writer) error { return profile.Backup(until(ctx, w)) }
	if c.args[0] == "-" {
		return write(c.Stdout)
	}
	owner, err := profile.Owner()
	if err != nil {
		return err
	}
	if err := store.WriteFile(c.args[0], write); err != nil {
		return err
	}
	return printEither(c, owner, explain.Owner(c.t, owner)+" "+c.t.T("backup.private"))
}

func (c *call) restore(ctx context.Context) error {
	return c.read(func(file io.Reader) error {
		backup, err := store.OpenBackup(ctx, file)
		if err != nil {
			return err
		}
		open := func(dir string) (*store.Profile, error) { return store.OpenRescued(ctx, dir) }
		return errors.Join(c.withProfile(open, func(profile *store.Profile) error {
			restored, err := profile.Restore(ctx, backup)
			if err != nil {
				return err
			}
			lines := append(explain.Restored(c.t, restored), c.t.T("backup.folder", text.With{"Path": profile.Dir()}))
			return printEither(c, restored, strings.Join(lines, "\n"))
		}), backup.Close())
	})
}
