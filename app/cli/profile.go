package cli

import (
	"errors"
	"io/fs"

	"bullpen/app/store"
	"bullpen/app/text"
)

// A profileFolder finds and opens the player's profile.
type profileFolder struct {
	con   *console
	given string // by --data-dir
}

// An opener is one of the store's ways to open the profile in a folder.
type opener func(dir string) (*store.Profile, error)

func (f *profileFolder) path() (string, error) {
	if f.given != "" {
		return f.given, nil
	}
	dir, err := store.DefaultDir()
	if err != nil {
		return "", failure(f.con.texts().T("cli.no_config_dir"))
	}
	return dir, nil
}

// open returns the profile, and has the console speak its language from then on.
func (f *profileFolder) open(open opener) (*store.Profile, error) {
	dir, err := f.path()
	if err != nil {
		return nil, err
	}
	profile, err := open(dir)
	if err != nil {
		return nil, err
	}
	f.con.prefer(profile.Settings().Language)
	return profile, nil
}

// openToCopy opens the profile for reading. It fails if there is none, since a copy of an empty one would mislead.
func (f *profileFolder) openToCopy() (*store.Profile, error) {
	return f.open(func(dir string) (*store.Profile, error) {
		profile, err := store.OpenReadOnly(dir)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, failure(f.con.texts().T("cli.no_profile", text.With{"Path": dir}))
		}
		return profile, err
	})
}

// use opens the profile, does some work on it, and closes it.
func (f *profileFolder) use(open opener, work func(*store.Profile) error) error {
	profile, err := f.open(open)
	if err != nil {
		return err
	}
	return errors.Join(work(profile), profile.Close())
}
