package cli

import (
	"context"
	"errors"
	"io"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
)

func backupCommand(con *console, profiles *profileFolder) command {
	run := func(ctx context.Context, args []string) error {
		profile, err := profiles.openToCopy()
		if err != nil {
			return err
		}
		return errors.Join(writeBackup(ctx, con, profile, args[0]), profile.Close())
	}
	return command{
		name:     "backup",
		summary:  "command.backup",
		details:  "command.output_details",
		operands: oneFile,
		examples: []string{"bullpen backup anna.bullpen"},
		run:      stoppable(con, tidyTime, run),
	}
}

func writeBackup(ctx context.Context, con *console, profile *store.Profile, path string) error {
	write := func(w io.Writer) error { return profile.Backup(until(ctx, w)) }
	if path == standardStream {
		return write(con.stdout)
	}
	owner, err := profile.Owner()
	if err != nil {
		return err
	}
	if err := store.WriteFile(path, write); err != nil {
		return err
	}
	t := con.texts()
	return printEither(con, owner, explain.Owner(t, owner)+" "+t.T("backup.private"))
}

func restoreCommand(con *console, profiles *profileFolder) command {
	run := func(ctx context.Context, args []string) error {
		return con.read(args[0], func(file io.Reader) error { return restore(ctx, con, profiles, file) })
	}
	return command{
		name:     "restore",
		summary:  "command.restore",
		details:  "command.input_details",
		operands: oneFile,
		examples: []string{"bullpen restore anna.bullpen"},
		run:      stoppable(con, tidyTime, run),
	}
}

func restore(ctx context.Context, con *console, profiles *profileFolder, file io.Reader) error {
	backup, err := store.OpenBackup(ctx, file)
	if err != nil {
		return err
	}
	open := func(dir string) (*store.Profile, error) { return store.OpenRescued(ctx, dir) }
	err = profiles.use(open, func(profile *store.Profile) error {
		restored, err := profile.Restore(ctx, backup)
		if err != nil {
			return err
		}
		t := con.texts()
		lines := append(explain.Restored(t, restored), t.T("backup.folder", text.With{"Path": profile.Dir()}))
		return printEither(con, restored, lines...)
	})
	return errors.Join(err, backup.Close())
}
