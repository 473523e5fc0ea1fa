package guests

import (
	"errors"

	"bullpen/app/explain"
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// errStale refuses a move that was made on a page which has since changed.
var errStale = errors.New("the page has changed")

var refusals = []struct {
	err error
	id  text.ID
}{
	{errClosed, "guest.closed"},
	{hub.ErrClosed, "guest.closed"},
	{errFull, "guest.full"},
	{store.ErrTooManyGuests, "guest.full"},
	{errRemoved, "guest.removed"},
	{errNoName, "name.empty"},
	{errStale, "guest.stale"},
	{lobby.ErrNoAnswer, "guest.no_answer"},
	{lobby.ErrUnavailable, "guest.no_answer"},
}

// wordsFor says why a move or a bid came to nothing.
func wordsFor(t *text.Catalog, err error) string {
	for _, r := range refusals {
		if errors.Is(err, r.err) {
			return t.T(r.id)
		}
	}
	return explain.Error(t, err)
}

// Play implements web.Game.
func (s *Service) Play(v web.Visitor, m web.Move) error {
	var (
		err   = errStale
		rules board.Rules
	)
	if m.Act == web.Join {
		err = s.join(v, lobby.CleanName(m.Name))
	} else if g := s.at(v.Browser); g != nil {
		g.moving.Lock()
		defer g.moving.Unlock()
		p := g.page(v)
		rules, err = p.Rules, p.play(m)
	}
	// A guest is not told of the host's files.
	hostsTrouble := errors.As(err, new(*store.Error)) && !errors.Is(err, store.ErrTooManyGuests)
	switch {
	case err == nil || hostsTrouble:
		return err
	case errors.Is(err, board.ErrLength):
		return web.Refusal(explain.Code(v.T, rules, err))
	}
	return web.Refusal(wordsFor(v.T, err))
}

// play makes a move, if the page as it is now has it.
func (p *page) play(m web.Move) error {
	switch g := p.guest; m.Act {
	case web.Rename:
		return g.service.rename(g, lobby.CleanName(m.Name))
	case web.Leave:
		return g.service.leave(g)
	case web.Sleep:
		g.outage.note(func() { g.outage.asleep = true })
		return nil
	case web.Ready, web.Guess, web.Resign:
		if p.now.Table == nil || m.Board != p.Board {
			return match.ErrOver
		}
		if err := p.playDuel(m); err != nil {
			return err
		}
		return g.Duels.Snapshot().Trouble // the page sends the move again until it is saved
	}
	if press := p.actions[action{act: m.Act, target: m.Target}]; press != nil {
		return press()
	}
	if p.hasOutrun(m.Act) {
		return nil
	}
	return errStale
}

// hasOutrun reports whether a button that has gone needs no word: the page shows what came of it, or of its like.
func (p *page) hasOutrun(act web.Act) bool {
	switch act {
	case actChallenge, actAccept, actComputer:
		return p.now.Dueling() || p.now.Bid.To != ""
	case actWithdraw, actDecline, actRematch, web.ToLobby, actAttend, actSitOut, actBack, actAnew, actEnter, actDismiss:
		return true
	}
	return false
}

// playDuel makes a move at the table, unless it has been made.
func (p *page) playDuel(m web.Move) error {
	v, duels := p.now.Table, p.guest.Duels
	mine := v.Match.Players[v.Me]
	switch {
	case m.Act == web.Resign && v.Over, m.Act == web.Ready && mine.Ready && m.Code == v.Secret:
		return nil
	case m.Act == web.Resign:
		return duels.Resign()
	case m.Act == web.Ready:
		return duels.Ready(m.Code)
	case m.Row == mine.Guesses()+1:
		return duels.Guess(m.Code)
	case m.Code != "" && guessAt(mine, m.Row) == m.Code:
		return nil
	case v.Over:
		return match.ErrOver
	}
	return errStale
}

// guessAt returns a player's guess in a row, from 1, or "".
func guessAt(p match.Player, row int) board.Code {
	switch {
	case row < 1 || row > p.Guesses():
		return ""
	case row > len(p.Rows):
		return p.Pending
	}
	return p.Rows[row-1].Guess
}
