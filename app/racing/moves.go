package racing

import (
	"errors"
	"strconv"
	"strings"

	"bullpen/app/hub"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// dismiss is the act of the button that leaves a finished race's results.
const dismiss web.Act = "dismiss"

// Play implements web.Game.
func (f *feeds) Play(v web.Visitor, m web.Move) error {
	err := f.take(v, m)
	if all, _ := f.look(browserKey(v.Browser)); all.over && errors.Is(err, hub.ErrClosed) {
		err = race.ErrOver // it has been put away
	}
	refusal, refused := errors.AsType[race.Refusal](err)
	switch {
	case !refused:
		return err
	case m.Act == web.Guess && refusal != race.ErrPaused:
		return web.Refusal(v.T.T("phone.too_late", text.With{"Guess": string(m.Code)}))
	}
	return web.Refusal(v.T.Refusal(refusal))
}

func (f *feeds) take(v web.Visitor, m web.Move) error {
	key, name := browserKey(v.Browser), lobby.CleanName(m.Name)
	all, seat := f.look(key)
	switch m.Act {
	case web.Join:
		return f.organiser.play(race.Event{Kind: race.Joins, Key: key, Name: name, Alias: v.Alias})
	case web.Rename:
		return f.organiser.play(race.Event{Kind: race.Mends, Key: key, Name: name})
	case web.Guess:
		round, ours := roundOn(m.Board, all.notice)
		breaksRules := ours && all.notice.Terms.Check(m.Code) != nil // another race had other rules
		if breaksRules || !isDigits(string(m.Code)) {
			return web.Refusal(v.T.T("phone.malformed"))
		}
		guess := race.Guess{Round: round, Row: m.Row, Code: m.Code}
		return f.organiser.play(race.Event{Kind: race.Guesses, Key: key, Guess: guess})
	case web.Leave:
		return f.leave(key, seat)
	case dismiss:
		f.mark(key, func(seat *feed) { seat.dismissed = all.over })
		return nil
	}
	return race.ErrNotNow // it was meant for another game
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// roundOn returns the number of the round that a board is, or 0 if it is not of this race.
func roundOn(b web.BoardID, n race.Notice) (round int, ours bool) {
	number, ours := strings.CutPrefix(string(b), n.ID.String()+"-")
	if !ours {
		return 0, false
	}
	round, _ = strconv.Atoi(number) // there is no round 0
	return round, true
}

func (f *feeds) leave(key race.Key, seat feed) error {
	if !seat.seated() {
		return nil // it has left already
	}
	if seat.leaves >= maxLeaves {
		return race.ErrNotNow
	}
	err := f.organiser.play(race.Event{Kind: race.Leaves, Key: key})
	if errors.Is(err, race.ErrNoSeat) {
		return nil // the same move has overtaken this one
	}
	if err == nil {
		f.mark(key, func(seat *feed) { seat.leaves++ })
	}
	return err
}
