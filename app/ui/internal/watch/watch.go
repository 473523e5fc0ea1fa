// Package watch is the screen on which the duels of two other players are followed.
package watch

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/internal/clock"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/watching"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// Screen shows both boards and clocks. Its exported fields are what it is handed.
type Screen struct {
	*shell.Shell
	shell.Keyless
	Watch   func(ctx context.Context, one, other peer.ID) error
	Now     *play.Snapshot
	Refresh func() // brings Now up to date
	Players [2]play.Peer

	believed peer.ID // whose duel is shown, while the two show different ones
	motion   [2]parts.Motion
	odds     views.Slow[moment, parts.Odds]
}

// A moment is a duel after so many answers.
type moment struct {
	id   duel.Hash
	rows int
}

// Enter begins to watch, until the player leaves the screen.
func (s *Screen) Enter() {
	s.Report(s.Watch(s.Visiting(), s.Players[0].ID, s.Players[1].ID))
	s.Refresh()
}

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		s.GoTo(shell.PageDuel)
	}
}

// duel returns the duel to show, with the names that the lobby gave, which outlast a player's leaving.
func (s *Screen) duel() (w watching.Watched, shown bool) {
	if s.Now.Watch.Watching == nil || s.Now.Watch.Watching.Duel == nil {
		return w, false
	}
	w = *s.Now.Watch.Watching.Duel
	if rival := s.Now.Watch.Watching.Rival; rival != nil && rival.OnlyBy == s.believed {
		w = *rival
	}
	for _, p := range s.Players {
		for _, side := range match.Sides {
			if p.ID == w.Pact.Player(side) {
				w.Names[side] = s.name(p)
			}
		}
	}
	return w, true
}

func (s *Screen) name(p play.Peer) lobby.Name { return s.T.Brief(p.ID, p.Name, int(s.Pick(24, 16))) }

// halt says why no more is coming, if that is so.
func (s *Screen) halt() text.ID {
	if s.Now.Watch.Watching != nil && s.Now.Watch.Watching.Full {
		return "watch.full"
	}
	why := text.ID("watch.gone")
	if s.Now.Network.Offline() {
		why = "rematch.offline"
	}
	for i, p := range s.Players {
		switch now, here := s.Now.Peer(p.ID); {
		case now.Pairing.With == s.Players[1-i].ID:
			return ""
		case here && now.Playing && now.Pairing.With == "":
			why = "watch.closed"
		}
	}
	return why
}

// View implements shell.Screen.
func (s *Screen) View() kit.View {
	w, shown := s.duel()
	names := [2]lobby.Name{s.name(s.Players[0]), s.name(s.Players[1])}
	terms, title := s.Players[0].Pairing.Terms, kit.Head(explain.Pair(s.T, names), s.Pick(kit.Headline, kit.Large))
	order := match.Sides // as the lobby had the two
	if w.Pact.Guest == s.Players[0].ID {
		order = [2]match.Side{match.Guest, match.Host}
	}
	title.Foreign = true
	back := views.Back(s.Shell, "duel.to_lobby", func() { s.GoTo(shell.PageDuel) })
	if shown {
		terms = w.Pact.Terms
	}
	facts := kit.Note(strings.Join(s.T.Offer(terms), text.Dot))
	facts.OneLine = true
	series := kit.Head(explain.Series(s.T, w.Series[order[0]], w.Series[order[1]]), kit.Body)
	head := kit.Row(12, back, kit.Grow(kit.Column(0, title, facts)), series)
	halt := s.halt()
	if !shown {
		return kit.Column(14, head, views.NothingYet(s.Shell, look.IconEye, cmp.Or(halt, "watch.waiting")))
	}
	if s.Now.Watch.Watching.Rival != nil {
		head = kit.Column(4, head, s.dispute(w))
	}
	left, right := order[0], order[1]
	secret := func(side match.Side) kit.View { return views.Secret(s.Shell, "watch.target", w.Secrets[side.Other()]) }
	return kit.Column(s.Pick(12, 8),
		head,
		views.Clocks(s.Shell, s.clock(w, left, halt != ""), s.clock(w, right, halt != "")),
		kit.Grow(s.board(w, left).Beside(s.board(w, right), 0.5, 14)),
		kit.When(w.Over, kit.Sized(0, 30, kit.Even(14, secret(left), secret(right)))),
		s.chances(w, left),
		kit.Sized(0, 40, s.status(w, halt).Centered()),
	)
}

// dispute lets the watcher look at either player's duel.
func (s *Screen) dispute(shown watching.Watched) kit.View {
	names := map[peer.ID]string{}
	for _, p := range s.Players {
		names[p.ID] = string(s.T.Brief(p.ID, p.Name, 10))
	}
	warning := kit.Text{Words: s.T.T("watch.disputed"), Font: kit.Detail, Color: look.Cow, Bold: true}
	return kit.Row(12, kit.Grow(kit.Align(0, 0.5, warning)), kit.Choice[peer.ID]{
		ID: "whose", Options: []peer.ID{s.Players[0].ID, s.Players[1].ID}, Chosen: shown.OnlyBy, Ground: look.Panel,
		Words: func(id peer.ID) string { return names[id] }, Choose: func(id peer.ID) { s.believed = id },
	})
}

// chances charts the left player's odds. It keeps its room from the start, so that the boards do not move.
func (s *Screen) chances(w watching.Watched, left match.Side) kit.View {
	rows := [2][]board.Row{w.Match.Players[left].Rows, w.Match.Players[left.Other()].Rows}
	var odds parts.Odds
	if w.Drawn {
		now := moment{id: w.ID, rows: len(rows[0]) + len(rows[1])}
		odds, _ = s.odds.Get(s.Shell, now, func(context.Context) parts.Odds {
			return views.Odds(w.Pact.Terms.Rules, rows, w.Match.Starter == left)
		})
	}
	switch {
	case w.Undecided():
		odds = odds.Ended(board.Void, w.Result.Reason)
	case w.Over:
		odds = odds.Ended(w.Result.For(left), w.Result.Reason)
	}
	title := s.T.T("chance.of", text.With{"Name": s.T.Player(w.Names[left])})
	chart := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: s.Pick(8, 4), Child: odds.Chart(s.T, title)}
	return kit.Sized(0, s.Pick(100, 68), chart)
}

func (s *Screen) clock(w watching.Watched, side match.Side, halted bool) parts.Clock {
	p := w.Match.Players[side]
	c := parts.Clock{
		Name: s.T.Player(w.Names[side]), State: s.T.N("duel.guesses", len(p.Rows)),
		Left: w.Left[side], Running: w.Running[side] && !halted,
	}
	switch {
	case c.Running && w.Match.Picking():
		c.State = s.T.T("clock.picking")
	case c.Running:
		c.State = s.T.T("clock.thinking")
	}
	if c.Running {
		c.Left = w.LeftAt(side, clock.Now())
	}
	return c
}

func (s *Screen) board(w watching.Watched, side match.Side) parts.Board {
	p, rules := w.Match.Players[side], w.Pact.Terms.Rules
	return parts.Board{
		T: s.T, ID: kit.ID("watched-" + side.String()), Motion: &s.motion[side], Digits: rules.Digits,
		Rows: p.Rows, Pending: p.Pending, Totals: rules.Format == board.Totals, Full: w.Over,
	}
}

func (s *Screen) status(w watching.Watched, halt text.ID) kit.Text {
	line := kit.Text{Words: s.T.T("watch.hidden"), Font: kit.Detail, Color: look.Muted}
	switch {
	case w.Over && halt == "" && w.OnlyBy == "":
		line.Words, line.Color, line.Bold = explain.Watched(s.T, w)+"\n"+s.T.T("watch.follows"), look.Text, true
	case w.Over:
		line.Words, line.Color, line.Bold = explain.Watched(s.T, w), look.Text, true
	case halt == "" && w.OnlyBy != "":
		line.Words = explain.OnlyBy(s.T, w)
	case halt != "":
		line.Words, line.Color, line.Bold = s.T.T(halt), look.Cow, true
	}
	return line
}
