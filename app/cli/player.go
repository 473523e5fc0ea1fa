package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"bullpen/app/internal/fresh"
	"bullpen/app/play"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A launcher starts the player of the first free profile.
type launcher struct {
	con      *console
	profiles *profileFolder
	name     lobby.Name // by --name
	version  string
	loopback bool
}

// A plan is what a player is started for. The zero one is a person who has asked for nothing.
type plan struct {
	role    play.Role
	port    uint16
	request string       // what the window is to open, or a running window in its place
	meet    approach     // nil if the player seeks nobody
	event   store.Mode   // the kind that meet enters, if any
	invite  *play.Invite // the invitation to make, if any
}

// launch starts a player, which the caller ends with shutDown.
func (l *launcher) launch(p plan) (play.Launch, error) {
	profile, err := l.profiles.open(func(dir string) (*store.Profile, error) { return store.OpenFree(dir, p.request) })
	if err != nil {
		return play.Launch{}, err
	}
	launch, err := l.launchOn(profile, p)
	if err != nil {
		return play.Launch{}, errors.Join(err, profile.Close())
	}
	return launch, nil
}

func (l *launcher) launchOn(profile *store.Profile, p plan) (play.Launch, error) {
	log := profile.Log()
	name, err := l.playerName(profile, p.role, log)
	if err != nil {
		return play.Launch{}, err
	}
	log.Info("started", "version", l.version)
	config := play.Config{
		Profile:   profile,
		Name:      name,
		Log:       log,
		Port:      p.port,
		Loopback:  l.loopback,
		Role:      p.role,
		OnlyRaces: p.event == store.ModeRace && p.role == play.AsBot,
	}
	player, err := play.New(config)
	if err != nil {
		return play.Launch{}, err
	}
	if config.Duels() {
		if err := player.Inviting.Resume(); err != nil {
			log.Warn("invitation not resumed", "err", err) // its duel runs out its grace
		}
	}
	launch := play.Launch{
		Player:  player,
		Texts:   l.con.texts(),
		Log:     log,
		Version: l.version,
		Event:   p.event,
		Invite:  p.invite,
		Solo:    solo.Games{Profile: profile, Now: time.Now, Random: fresh.Random()},
	}
	if p.request != store.Wake {
		launch.Open = p.request
	}
	if p.meet != nil {
		launch.Meet = func(ctx context.Context) error { return p.meet(ctx, player) }
	}
	return launch, nil
}

// playerName returns the name for this run. It first makes one up for a profile that has none.
func (l *launcher) playerName(profile *store.Profile, role play.Role, log *slog.Logger) (lobby.Name, error) {
	if lobby.CleanName(string(profile.Settings().Name)) == "" {
		madeUp := lobby.CleanName(l.con.texts().NewName(fresh.Random()))
		if err := profile.Set(func(s *store.Settings) { s.Name = madeUp }); err != nil {
			return "", err
		}
	}
	settings := profile.Settings()
	stored := settings.Name
	if role == play.AsOnlooker {
		stored = cmp.Or(settings.PlayedAs, stored) // reading the ladder must not rename a bot on everyone else's
	} else if err := profile.Set(func(s *store.Settings) { s.PlayedAs = l.name }); err != nil {
		log.Warn("name not noted", "err", err)
	}
	return lobby.CleanName(string(cmp.Or(l.name, stored))), nil // an earlier version may have stored it unclean
}

// shutDown ends a player. It does nothing to the zero Launch.
func shutDown(launch play.Launch) error {
	if launch.Player == nil {
		return nil
	}
	launch.Player.Close()
	return launch.Player.Profile.Close()
}

// run starts a player, does some work with it, and ends it.
func (l *launcher) run(p plan, work func(play.Launch) error) error {
	launch, err := l.launch(p)
	if err != nil {
		return err
	}
	return errors.Join(work(launch), shutDown(launch))
}

// connect goes on the local network, and warns if there is none.
func connect(ctx context.Context, con *console, player *play.Player) (play.Snapshot, error) {
	if err := player.Hub.Connect(); err != nil {
		return play.Snapshot{}, err
	}
	s, err := player.Await(ctx, func(s play.Snapshot) bool { return s.Network.Known })
	warnIfOffline(con, s.Network)
	return s, err
}

func warnIfOffline(con *console, status lan.Status) {
	switch {
	case status.Offline():
		con.say("lobby.offline")
	case status.Blind():
		con.say("lobby.blind")
	}
}
