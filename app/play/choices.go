package play

import (
	"errors"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

func (p *Player) traits(daily lobby.Daily) lobby.Traits {
	set := p.Profile.Settings()
	return lobby.Traits{Bot: p.role == AsBot, Private: set.Private, Unrated: set.Unrated, Daily: daily}
}

// Introduce tells the room what the settings now say of me. Call it when they change, and when a daily is solved.
func (p *Player) Introduce(today solo.Day) error {
	daily, err := p.sharedDaily(today)
	return errors.Join(err, p.Hub.Introduce(p.traits(daily)))
}

// sharedDaily returns how I solved a day's number, if I have and the room may know.
func (p *Player) sharedDaily(day solo.Day) (lobby.Daily, error) {
	if !p.Profile.Settings().ShareDaily {
		return lobby.Daily{}, nil
	}
	g, err := p.Profile.Game(store.DayID(day))
	if errors.Is(err, store.ErrNoGame) {
		return lobby.Daily{}, nil
	}
	if err != nil || g.Result != board.Win {
		return lobby.Daily{}, err
	}
	return lobby.Daily{Day: day, Guesses: len(g.Guesses), Easy: g.Rules.Format == solo.Easy}, nil
}

// Rename changes the player's name, for good.
func (p *Player) Rename(name lobby.Name) error {
	if err := p.Hub.Rename(name); err != nil {
		return err
	}
	return p.Profile.Set(func(s *store.Settings) { s.Name, s.PlayedAs = name, "" })
}

// Block keeps a player away from me and off my ladder for good, and my doings from them; or undoes that.
// If it cannot be saved, it still holds until the program ends.
func (p *Player) Block(who store.Block, blocked bool) error {
	if err := p.Hub.Block(who, blocked); err != nil {
		return err
	}
	defer p.Ladder.Reread()
	return p.Profile.SetBlock(who, blocked)
}
