package cli

import (
	"context"
	"net/netip"
	"time"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/race"
)

// raceRest is how long people see a round's number and standings before the next.
const raceRest = 5 * time.Second

// An organiser holds a race with no window, and reports on the console.
type organiser struct {
	con     *console
	player  *play.Player
	plan    race.Plan
	listen  netip.AddrPort
	players int // how many must join before it starts
}

// conduct prints the race's address, and runs the race to its end.
func (o organiser) conduct(ctx context.Context) (store.Game, error) {
	if err := o.open(); err != nil {
		return store.Game{}, err
	}
	if err := announcePort(ctx, o.con, o.player, o.listen); err != nil {
		return store.Game{}, err
	}
	t, now := o.con.texts(), o.player.Snapshot()
	if now.Organising.Phase == race.Gathering {
		o.con.tell(t.N("cli.race_awaits", o.players))
	}
	return o.player.Racing.Conduct(ctx, racing.Conductor{
		Players: o.players,
		Rest:    raceRest,
		Played: func(round race.Played) {
			news := t.Round(round.Number, o.plan.Terms) + text.Dot + t.Cracked(round)
			if round.Secret != "" {
				news += text.Dot + t.T("solo.secret") + ": " + string(round.Secret)
			}
			o.con.tell(news)
		},
		Moved:   func() { o.con.tell(t.T("race.moved") + " " + o.player.Serving.Port().URL()) },
		Stalled: func(err error) { o.con.tell(explain.Error(t, err) + " " + t.T("race.stands_still")) },
	})
}

// open goes on with the profile's unfinished race, if that is of the same plan. Otherwise it ends that, and opens one.
func (o organiser) open() error {
	venue := racing.Venue{Texts: o.con.texts(), Listen: o.listen}
	if err := o.player.Racing.ResumeRace(venue); err != nil {
		return err
	}
	if unfinished, err := o.player.Profile.Organised(); err == nil {
		if unfinished.Opening.Follows(o.plan) {
			o.con.say("race.resumed")
			return nil
		}
		if err := o.player.Racing.Order(race.Event{Kind: race.End}); err != nil {
			return err
		}
		if err := o.player.Serving.Shut(); err != nil { // it may keep to the old race's address
			return err
		}
	}
	return o.player.Racing.Open(o.plan, venue)
}
