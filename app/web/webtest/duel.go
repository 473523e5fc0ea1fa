package webtest

import (
	"context"
	"slices"

	"bullpen/app/web"
	"bullpen/net/lobby"
)

// Press waits for a button with an act, and presses it. With a name, that is a button in the person's row.
func (p *Phone) Press(ctx context.Context, act web.Act, name lobby.Name) error {
	s, err := p.Await(ctx, func(s web.State) bool { return MoveOf(s, act, name).Act != "" })
	if err == nil {
		_, err = p.Move(ctx, MoveOf(s, act, name))
	}
	return err
}

// MoveOf returns what the button that Press looks for would send, or the zero Move if a state has none.
func MoveOf(s web.State, act web.Act, name lobby.Name) web.Move {
	rows := slices.Concat(s.Requests, s.Choices, []web.Choice{{Buttons: s.Buttons}})
	for _, row := range rows {
		for _, b := range row.Buttons {
			if b.Act == act && row.Person.Name == name {
				return web.Move{Act: act, Board: s.Board, Target: b.Target}
			}
		}
	}
	return web.Move{}
}
