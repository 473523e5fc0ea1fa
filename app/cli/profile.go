package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lobby"
)

func (c *call) dir() (string, error) {
	if c.dataDir != "" {
		return c.dataDir, nil
	}
	dir, err := store.DefaultDir()
	if err != nil {
		return "", complaint{c.t.T("cli.no_config_dir"), exitFailure}
	}
	return dir, nil
}

// openProfile returns the profile that open gives, and speaks its language from then on.
func (c *call) openProfile(open func(dir string) (*store.Profile, error)) (*store.Profile, error) {
	dir, err := c.dir()
	if err != nil {
		return nil, err
	}
	profile, err := open(dir)
	if err != nil {
		return nil, err
	}
	if chosen := profile.Settings().Language; c.lang == "" && chosen != "" {
		c.t = text.In(chosen)
	}
	return profile, nil
}

func (c *call) withProfile(open func(dir string) (*store.Profile, error), f func(*store.Profile) error) error {
	profile, err := c.openProfile(open)
	if err != nil {
		return err
	}
	return errors.Join(f(profile), profile.Close())
}

// launch starts the player of the first free profile. The caller ends it with land.
func (c *call) launch() (play.Launch, error) {
	profile, err := c.openProfile(func(dir string) (*store.Profile, error) { return store.OpenFree(dir, c.request) })
	if err != nil {
		return play.Launch{}, err
	}
	if lobby.CleanName(string(profile.Settings().Name)) == "" {
		name := lobby.CleanName(c.t.NewName(play.NewRandom()))
		if err := profile.Set(func(s *store.Settings) { s.Name = name }); err != nil {
			return play.Launch{}, errors.Join(err, profile.Close())
		}
	}
	log := profile.Log()
	// Reading the ladder must not rename a bot on everyone else's.
	name := cmp.Or(c.name, profile.Settings().PlayedAs, profile.Settings().Name)
	if c.role != play.AsOnlooker {
		name = cmp.Or(c.name, profile.Settings().Name)
		if err := profile.Set(func(s *store.Settings) { s.PlayedAs = c.name }); err != nil {
			log.Warn("name not noted", "err", err)
		}
	}
	name = lobby.CleanName(string(name)) // an earlier version may have stored it
	log.Info("started", "version", c.Version)
	config := play.Config{Profile: profile, Name: name, Log: log, Port: c.port, Loopback: c.Loopback, Role: c.role, OnlyRaces: c.racing && c.bot != ""}
	arena, err := play.NewArena(config)
	if err != nil {
		return play.Launch{}, errors.Join(err, profile.Close())
	}
	if config.Duels() {
		if err := arena.ResumeLine(); err != nil {
			log.Warn("invitation not resumed", "err", err) // its duel runs out its grace
		}
	}
	launch := play.Launch{
		Arena: arena, Profile: profile, Texts: c.t, Log: log, Version: c.Version, Race: c.racing, Invite: c.invitation,
		Solo: play.Solo{Profile: profile, Now: time.Now, Random: play.NewRandom()},
	}
	if c.request != store.Wake {
		launch.Open = c.request
	}
	if c.meet != nil {
		launch.Meet = func(ctx context.Context) error { return c.meet(ctx, arena) }
	}
	return launch, nil
}

func land(launch play.Launch) error {
	if launch.Arena == nil {
		return nil
	}
	launch.Arena.Close()
	return launch.Profile.Close()
}

// plain is a launch with no command.
func (c *call) plain(ctx context.Context) error {
	c.request = cmp.Or(c.request, store.Wake)
	return c.open(ctx)
}

// open runs the window, by way of a rescue if the profile needs one.
func (c *call) open(ctx context.Context) error {
	launch, refusal := c.launch()
	if refusal == nil {
		return errors.Join(c.Window(ctx, launch), land(launch))
	}
	damage, ok := errors.AsType[*store.Error](refusal)
	if !ok || !errors.Is(damage, store.ErrDamaged) || c.Rescue == nil {
		return refusal
	}
	err := c.Rescue(ctx, play.Rescue{
		Texts: c.t, Version: c.Version, Path: damage.Path,
		Save: func(ctx context.Context) (store.Rescued, error) { return store.Rescue(ctx, filepath.Dir(damage.Path)) },
		Launch: func() (_ play.Launch, err error) {
			launch, err = c.launch()
			return launch, err
		},
	})
	if errors.Is(err, play.ErrNoDisplay) || errors.Is(err, play.ErrNoOpenGL) {
		return errors.Join(refusal, err)
	}
	return errors.Join(err, land(launch))
}
