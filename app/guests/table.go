package guests

import (
	"time"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

const (
	// longestName is as much of an opponent's name as leaves room for a sentence on a phone.
	longestName = 16
	// endingShows is how long an ending keeps the page from a race that was opened during the duel.
	endingShows = 10 * time.Second
)

// game returns that of the table, for use in a sentence.
func (p *page) game() store.Game {
	g := p.now.Table.Record.Game
	if !g.Mode.AgainstComputer() {
		g.Opponent = store.Opponent{Name: lobby.Name(p.t.Short(g.Opponent.Name, longestName))}
	}
	return g
}

func (p *page) opponent() string { return explain.Opponent(p.t, p.game()) }

func (p *page) about(id text.ID) string { return p.t.T(id, text.With{"Name": p.opponent()}) }

// showTable shows what a duel has from its start to its ending.
func (p *page) showTable() {
	v := p.now.Table
	p.showTerms(v.Pact.Terms)
	if v.Record.Game.Mode.AgainstComputer() {
		p.Terms = p.t.LocalTerms(v.Pact.Terms)
	}
	p.Board, p.Secret = web.BoardID(v.ID.String()), v.Secret
	p.Mine, p.Theirs = p.side(v.Me, p.t.T("clock.you")), p.side(v.Me.Other(), p.opponent())
	if p.seat.Has(v.Pact) {
		p.Subtitle = explain.CupScore(p.t, p.seat, v.Over)
		return
	}
	p.Subtitle = explain.Standing(p.t, v.Record)
	if score := p.scores().scores[v.Record.Game.Opponent.ID]; score != v.Series {
		all := text.With{"Wins": p.t.Number(score.Wins), "Losses": p.t.Number(score.Losses)}
		p.Subtitle = facts(p.Subtitle, p.t.T("guest.in_all", all))
	}
}

func (p *page) side(s match.Side, name string) *web.Side {
	player := p.now.Table.Match.Players[s]
	return &web.Side{Name: name, Rows: append([]board.Row{}, player.Rows...), Pending: player.Pending}
}

func (p *page) clock(s match.Side, name string) web.Clock {
	v := p.now.Table
	left := v.LeftAt(s, p.guest.Hub.Clock.Now())
	return web.Clock{
		Name: name, Doing: explain.Doing(p.t, v, s), Left: web.Millis(left.Milliseconds()), Running: v.Running[s],
	}
}

// showDuel shows one that is under way.
func (p *page) showDuel() {
	v := p.now.Table
	p.showTable()
	p.View, p.Priority.Urgency = web.ViewPlaying, web.Live
	p.Clocks = []web.Clock{p.clock(v.Me, p.Mine.Name), p.clock(v.Me.Other(), p.Theirs.Name)}
	p.MaySend = v.MyTurn() || v.MustPick()
	switch {
	case v.Match.Picking():
		p.View, p.Headline, p.Detail = web.ViewPicking, p.t.T("pick.title"), p.about("pick.detail")
		p.Status, p.NotNow = explain.Lot(p.t, v, p.opponent()), p.t.T("error.picking")
		if v.Secret != "" {
			p.Headline, p.Detail = p.t.T("pick.done"), p.about("pick.waiting")
		}
	case v.MyTurn():
		p.Status = p.t.T("guest.your_turn")
	default:
		p.Status, p.NotNow = p.about("duel.their_turn"), p.t.T("error.turn")
	}
	if len(p.Mine.Rows) == 1 {
		p.Status = "" // the page then says how to read an answer
	}
	p.IfCutOff = p.t.T("guest.cut_off")
	if awaited := p.awaited(); awaited != "" {
		p.Status, p.Alarm = awaited, true
	}
}

// awaited says what a duel that cannot go on is waiting for. A page that reads it has a link, so that is the opponent.
func (p *page) awaited() string {
	v := *p.now.Table
	v.Offline = false
	s, id := p.guest.service, v.Record.Game.Opponent.ID
	if other := s.withID(id); id == s.host.Me() || other != nil && other.present() {
		v.Silence = 0 // it was the guest's own, and is about to end
	}
	if left, away := v.GraceLeft(); away {
		return p.t.T("guest.away", text.With{"Name": p.opponent(), "Span": p.t.Span(left)})
	}
	return explain.Awaited(p.t, &v, p.opponent())
}

// showEnding shows a duel that is over, until the guest leaves its table.
func (p *page) showEnding() {
	v, g := p.now.Table, p.game()
	p.showTable()
	p.showRequests()
	p.View, p.Priority.Urgency = web.ViewEnding, web.Current
	if ended := v.At.Wall.Add(-v.Stopped); p.guest.Hub.Clock.Now().Wall.Sub(ended) < endingShows {
		p.Priority.Since = ended
	}
	p.Outcome, p.Headline, p.Detail = explain.Outcome(g), explain.Headline(p.t, g), explain.Ending(p.t, g)
	if v.Record.OnLAN() && !g.Confirmed && !g.OnSilence() { // one here is confirmed at once
		p.Detail += " " + p.t.T("result.unconfirmed") + "."
	}
	p.Mine.Reveal = p.reveal("duel.their_secret", g.Secret, "duel.not_revealed")
	p.Theirs.Reveal = p.reveal("duel.my_secret", g.MySecret, "duel.not_picked")
	p.showReview(g)
	if p.Event = p.competes(v); p.Event {
		p.showNextDuel()
		return
	}
	p.showRematch()
	leave := func() error {
		p.guest.computer.LetSettle()
		return p.guest.Hub.Leave()
	}
	p.Buttons = append(p.Buttons, p.button(p.t.T("duel.to_lobby"), p.onBoard(web.ToLobby), leave))
}

// onBoard binds an act to the duel, so that one which comes late does nothing to the next.
func (p *page) onBoard(act web.Act) action { return action{act: act, target: web.Target(p.Board)} }

func (p *page) reveal(label text.ID, code board.Code, missing text.ID) *web.Reveal {
	if code == "" {
		return &web.Reveal{Label: p.t.T(label), Missing: p.t.T(missing)}
	}
	return &web.Reveal{Label: p.t.T(label), Code: code}
}

func (p *page) showRematch() {
	wish := func(label text.ID, act web.Act, w lobby.Wish) web.Button {
		return p.button(p.t.T(label), p.onBoard(act), func() error {
			p.guest.Hub.Wish(w)
			return nil
		})
	}
	sequel := explain.SequelOf(p.now.Table.Record)
	switch v := p.now.Table; {
	case v.Disowned:
	case v.Theirs == lobby.Left:
		p.Status = p.about("rematch.left")
	case !v.MayRematch():
		p.Status = p.about("rematch.unreachable")
	case v.Theirs == lobby.Wants:
		p.Status = p.about(sequel.Offered)
		accept := primary(wish(sequel.Accept, actRematch, lobby.Wants))
		p.Buttons = []web.Button{accept, wish("rematch.decline", actDecline, lobby.Declines)}
	case v.Mine == lobby.Wants:
		p.Status = p.about("rematch.waiting")
		p.Buttons = []web.Button{wish("rematch.withdraw", actWithdraw, lobby.Withdraws)}
	default:
		p.Buttons = []web.Button{primary(wish(sequel.Offer, actRematch, lobby.Wants))}
		if v.Theirs == lobby.Declines {
			p.Status = p.about("rematch.declined")
		}
	}
}
