package play

import (
	"errors"
	"net/netip"
	"slices"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/web"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// Resume takes up what was under way when the program last stopped: the phones' duels, the race or
// tournament that the player was organising, and their seat in one.
func (p *Player) Resume(texts *text.Catalog) error {
	var phones error
	if p.Serving.Left(web.KindDuel) {
		phones = p.Guests.Open(p.Profile.Settings().DuelTerms(), netip.AddrPort{})
	}
	return errors.Join(
		phones, p.Racing.ResumeRace(racing.Venue{Texts: texts, Hosted: true}), p.Racing.ResumeSeat(),
		p.resumeTournament(tournaments.Venue{Texts: texts, Hosted: true}),
	)
}

// OpenPhones lets phones duel. Those that still show a race which has ended come along.
func (p *Player) OpenPhones(terms match.Terms, listen netip.AddrPort) error {
	if err := p.Guests.Open(terms, listen); err != nil {
		return err
	}
	_ = p.Racing.PutAway() // refused during a race, which then keeps its phones
	return nil
}

// PortInUse says which game of the player's own needs the web port, or is nil if none does.
func (s Snapshot) PortInUse() error {
	if s.Organising != nil && s.Organising.Phase != race.Over {
		return hub.ErrRacing
	}
	if s.Cup.Organising.Open() {
		return hub.ErrCompeting
	}
	if s.Dueling() && s.Table.Record.Route.Phone && s.Port != nil {
		return lobby.ErrBusy
	}
	return nil
}

// ClosePort closes the web port, and stops the guests. It is refused while the player's own game needs the port.
func (p *Player) ClosePort() error {
	if err := p.Snapshot().PortInUse(); err != nil {
		return err
	}
	p.Guests.LetSettle()
	err := p.Serving.Shut()
	p.Guests.Stop()
	return err
}

// ForgetIdlePort closes the web port for good, unless a guest's duel or a stopped event is to go on at its address.
func (p *Player) ForgetIdlePort() {
	if p.Serving.Port() == nil {
		return
	}
	p.Guests.LetSettle()
	_, noRace := p.Profile.Organised()
	cups, _ := p.Profile.Hosted() // one that cannot be read cannot go on
	cupIsOn := slices.ContainsFunc(cups, func(h store.Hosted) bool {
		return !h.Stopped && !events.Abandoned(p.Hub, h.Touched)
	})
	if noRace != nil && !cupIsOn && !p.Guests.Unfinished() {
		p.Hub.Warn("web port not forgotten", p.ClosePort())
	}
}
