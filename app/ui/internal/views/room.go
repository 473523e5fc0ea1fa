package views

import (
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
)

// A Blocker keeps players away, for good.
type Blocker interface {
	Block(who store.Block, blocked bool) error
}

// Block blocks a player or undoes that, and says so.
func Block(s *shell.Shell, blocker Blocker, who store.Block, blocked bool) {
	said := text.ID("room.unblocked")
	if blocked {
		said = "room.blocked_now"
	}
	s.Announce(s.T.T(said, text.With{"Name": string(s.T.Known(who.ID, who.Name))}))
	s.Persist(func() error { return blocker.Block(who, blocked) }, s.Report)
}

// A Forgetter takes players off the ladder.
type Forgetter interface {
	Forget(who store.Block, forgotten bool) error
}

// Forget takes a player off my ladder or undoes that, and says so.
func Forget(s *shell.Shell, forgetter Forgetter, who store.Block, forgotten bool) {
	said := text.ID("ladder.recalled")
	if forgotten {
		said = "ladder.forgotten"
	}
	s.Announce(s.T.T(said, text.With{"Name": string(s.T.Known(who.ID, who.Name))}))
	s.Persist(func() error { return forgetter.Forget(who, forgotten) }, s.Report)
}

// RoomToggles are the settings that the room is told of. Each is shown in Settings, and where it matters.
type RoomToggles struct {
	*shell.Shell
	Changed func()
}

func (r RoomToggles) toggle(label, hint text.ID, onWhen bool, field func(*store.Settings) *bool) kit.View {
	set := r.Settings()
	return Toggle(r.Shell, label, hint, *field(&set) == onWhen, func() {
		r.Set(func(set *store.Settings) { *field(set) = !*field(set) })
		r.Changed()
	})
}

// Available is whether to go on the network at the start.
func (r RoomToggles) Available() kit.View {
	field := func(set *store.Settings) *bool { return &set.Available }
	return r.toggle("settings.available", "settings.available_hint", true, field)
}

// Watchers is whether my duels may be watched.
func (r RoomToggles) Watchers() kit.View {
	field := func(set *store.Settings) *bool { return &set.Private }
	return r.toggle("settings.watchers", "settings.watchers_hint", false, field)
}

// Phrases is whether opponents' phrases are shown.
func (r RoomToggles) Phrases() kit.View {
	field := func(set *store.Settings) *bool { return &set.Mute }
	return r.toggle("settings.phrases", "", false, field)
}

// Ladder is whether I am on the ladder.
func (r RoomToggles) Ladder() kit.View {
	field := func(set *store.Settings) *bool { return &set.Unrated }
	return r.toggle("settings.ladder", "settings.ladder_hint", false, field)
}

// Daily is whether the room is told how I solved today's number.
func (r RoomToggles) Daily() kit.View {
	field := func(set *store.Settings) *bool { return &set.ShareDaily }
	return r.toggle("settings.daily", "settings.daily_hint", true, field)
}

// Refused says so if the player can start no duel just now, before they fill in a dialog for one.
func Refused(s *shell.Shell, claim hub.Claim) bool {
	err := claim.Refusal()
	s.Report(err)
	return err != nil
}
