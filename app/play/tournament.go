package play

import (
	"errors"
	"net/netip"
	"slices"

	"bullpen/app/tournaments"
	"bullpen/net/duel"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// OpenTournament opens one to the lobby, and to phones. If listen has an address, that is the only one which they can
// reach.
func (p *Player) OpenTournament(plan tournament.Plan, v tournaments.Venue, listen netip.AddrPort) error {
	if err := plan.Validate(); err != nil {
		return err
	}
	return p.holdTournament(plan, listen, func() error { return p.Tournaments.Open(plan, v) })
}

// GoOnWithTournament opens an unfinished one again. An organiser who played has their seat back.
func (p *Player) GoOnWithTournament(o tournament.Opening, v tournaments.Venue, listen netip.AddrPort) error {
	if err := p.holdTournament(o.Plan, listen, func() error { return p.Tournaments.GoOn(o.ID, v) }); err != nil {
		return err
	}
	mine := p.Tournaments.Organising()
	played := func(s seats.Listed) bool { return s.Key == mine.Me && !s.Gone }
	if v.Hosted && mine.Open() && slices.ContainsFunc(mine.Seats, played) {
		return p.Entrant.Enter(p.Hub.Me())
	}
	return nil
}

// holdTournament lets phones in first, so that a port which cannot be opened leaves no tournament behind.
func (p *Player) holdTournament(plan tournament.Plan, listen netip.AddrPort, open func() error) error {
	if err := p.Hub.MakeWay(); err != nil {
		return err
	}
	wasOpen := p.Serving.Port() != nil
	if err := p.OpenPhones(plan.Terms, listen); err != nil {
		return err
	}
	err := errors.Join(p.Entrant.Leave(), open())
	if err != nil && !wasOpen {
		p.Hub.Warn("web port not closed", p.ClosePort())
	}
	return err
}

// resumeTournament takes up the one that the player was organising, and their seat in one.
func (p *Player) resumeTournament(v tournaments.Venue) error {
	err := p.Tournaments.Resume(v)
	mine := p.Tournaments.Organising()
	if mine.Open() {
		err = errors.Join(err, p.Guests.Open(mine.Plan.Terms, netip.AddrPort{}))
	}
	return errors.Join(err, p.Entrant.Resume())
}

// Cup is the player's side of a tournament at one moment.
type Cup struct {
	Organising *tournaments.Organising // nil unless I have one, or have not put its results away
	tournaments.State
}

// Competing reports whether I organise a tournament that is open, or have a seat in one.
func (c Cup) Competing() bool { return c.Organising.Open() || c.Entered.Seated() }

// Has reports whether a duel's ending leads back to a tournament.
func (c Cup) Has(pact duel.Pact) bool { return c.Entered.Seated() || c.Entered.Has(pact) }
