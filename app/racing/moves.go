package racing

import (
	"errors"
	"strconv"
	"strings"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// The acts of a race's buttons.
const (
	dismiss    web.Act = "dismiss" // leaves a finished race's results
	joinAnew   web.Act = "anew"    // asks for a new seat, and not for a namesake's
	takePuzzle web.Act = "puzzle"
)

// errMalformed refuses a move that no page makes.
var errMalformed = errors.New("the move is malformed")

// Play implements web.Game.
func (f *feeds) Play(v web.Visitor, m web.Move) error {
	err := f.take(v, m)
	if all, _ := f.look(browserKey(v.Browser)); all.over && errors.Is(err, hub.ErrClosed) {
		err = seats.ErrOver // it has been put away
	}
	refusal, refused := errors.AsType[seats.Refusal](err)
	switch {
	case errors.Is(err, errMalformed):
		return web.Refusal(v.T.T("phone.malformed"))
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
		return f.join(v, name, name == v.Alias) // two browsers may be offered the same
	case joinAnew:
		return f.join(v, seat.knock.Name, true)
	case web.Rename:
		return f.organiser.play(race.Event{Kind: seats.Mends, Key: key, Name: name})
	case web.Guess:
		if m.Board == puzzleBoard(all.notice, seat.pastime) && seat.pastime.open {
			return f.solve(v.T, key, all.notice.Terms.Rules, seat.pastime, m.Code)
		}
		return f.guess(key, all.notice, m)
	case web.Answer:
		return f.answer(key, m)
	case web.Leave:
		return f.leave(key, seat)
	case takePuzzle:
		f.mark(key, func(seat *feed) { seat.pastime.board, seat.pastime.open = m.Board, true })
		return nil
	case dismiss:
		f.mark(key, func(seat *feed) { seat.dismissed = all.over })
		return nil
	}
	return seats.ErrNotNow // it was meant for another game
}

func (f *feeds) join(v web.Visitor, name lobby.Name, anew bool) error {
	alias := v.Alias
	if name != alias { // one in the browser's own language, or the same each week, would give the player away
		alias = lobby.Name(f.organiser.venue.Texts.NewName(fresh.Random()))
	}
	from := seats.Origin{Address: v.From.String()}
	return f.organiser.play(race.Event{
		Kind: seats.Joins, Key: browserKey(v.Browser), From: from, Name: name, Alias: alias, Anew: anew,
	})
}

func (f *feeds) guess(key seats.Key, n race.Notice, m web.Move) error {
	number, ours := strings.CutPrefix(string(m.Board), n.ID.String()+"-")
	round, err := strconv.Atoi(number)
	switch {
	case !isDigits(string(m.Code)):
		return errMalformed
	case !ours || err != nil:
		return seats.ErrNotNow
	case n.Terms.Check(m.Code) != nil:
		return errMalformed
	}
	guess := race.Guess{Round: round, Row: m.Row, Code: m.Code}
	return f.organiser.play(race.Event{Kind: race.Guesses, Key: key, Guess: guess})
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func (f *feeds) leave(key seats.Key, seat *feed) error {
	if seat.seated() && !seat.mayLeave {
		return seats.ErrNotNow
	}
	if !seat.seated() && !errors.Is(seat.refusal, seats.ErrWaiting) {
		return nil // it has left already
	}
	err := f.organiser.play(race.Event{Kind: seats.Leaves, Key: key})
	if errors.Is(err, seats.ErrNoSeat) {
		return nil // the same move has overtaken this one
	}
	return err
}
