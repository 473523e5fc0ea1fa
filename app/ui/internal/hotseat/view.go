package hotseat

import (
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/hotseat"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

func (s *Screen) name(side match.Side) string { return explain.Names(s.T, s.game)[side] }

func (s *Screen) about(id text.ID, side match.Side) string {
	return s.T.T(id, text.With{"Name": s.name(side)})
}

func (s *Screen) lobbyButton(style kit.Style) kit.View {
	return kit.Button{ID: "lobby", Words: s.T.T("duel.to_lobby"), Style: style, Press: s.ToLobby}
}

// View implements shell.Screen. A running clock asks for the drawing in which it reaches zero.
func (s *Screen) View() kit.View {
	h := s.position()
	if _, over := h.Result(); over && !s.game.Over() && !s.advancing {
		s.advance(h, s.Report)
	}
	switch {
	case s.game.Over():
		return s.ending(h)
	case s.covered():
		return s.cover(h)
	}
	mover, rules := h.Mover(), s.game.Rules
	desk, notes := &s.desks[mover], s.notes(mover)
	notes.Title = s.name(mover)
	turn := kit.Text{Words: s.about("hotseat.turn", mover), Color: look.Link, Bold: true}
	pause := kit.Button{ID: "pause", Words: s.T.T("race.pause"), Style: kit.Outlined, Press: s.Exit}
	resign := kit.Button{ID: "resign", Words: s.T.T("duel.resign"), Style: kit.Outlined, Press: s.askToResign}
	t := views.Table{
		Head: views.Clocks(s.Shell, s.clock(h, match.Host), s.clock(h, match.Guest)), TwoBoards: true,
		Board:  s.board(h, match.Host).Beside(s.board(h, match.Guest), 0.5, 14),
		Line:   desk.Line(s.T, notes.Rows, turn),
		Keypad: views.DuelKeypad(s.Shell, rules, notes, h.Match.Picking()), Notes: notes,
		Above: kit.Card(12, kit.Chips(s.T.LocalTerms(h.Match.Terms)...)),
		Foot:  kit.Even(8, pause, kit.When(s.game.MySecret != "", resign)),
	}
	if h.Match.Picking() {
		t.Line = desk.Line(s.T, nil, kit.Text{})
		t.Board = views.Picking{
			Title:  s.about("hotseat.pick", mover),
			Detail: s.about("pick.detail", mover.Other()),
			Lot:    s.about("pick.they_start", h.Match.Starter),
			Editor: &desk.Editor, Rules: rules, Peeking: &s.peeking,
		}.View(s.Shell)
	} else {
		t.Help = views.Primer(s.Shell, rules, h.Match.Players[mover.Other()].Rows) // the answer that has just come
	}
	return t.View(s.Shell)
}

func (s *Screen) clock(h hotseat.Game, side match.Side) parts.Clock {
	state := text.ID("clock.waiting")
	switch {
	case side == h.Mover() && h.Match.Picking():
		state = "clock.picking"
	case side == h.Mover():
		state = "clock.your_turn"
	}
	left := h.Match.Players[side].Left
	return parts.Clock{Name: s.name(side), State: s.T.T(state), Left: left, Running: side == h.Mover(), Mine: true}
}

func (s *Screen) board(h hotseat.Game, side match.Side) parts.Board {
	desk, rows := &s.desks[side], h.Match.Players[side].Rows
	b := parts.Board{
		T: s.T, ID: kit.ID("seat-" + side.String()), Motion: &desk.Motion,
		Digits: s.game.Rules.Digits, Rows: rows, Totals: s.game.Rules.Format == board.Totals,
	}
	if !s.game.Over() {
		b.Notes = s.notes(side)
	}
	if !s.game.Over() && side == h.Mover() {
		b.Draft, b.Live, b.Lit = &desk.Draft, true, desk.Repeated(rows)
		if !h.Match.Picking() {
			desk.Keep(s.Shell, store.DeskName("hotseat-"+side.String()), s.game.ID, len(rows), s.notes(side))
		}
	}
	return b
}

// cover says whose turn it is to sit down, and shows nothing of either secret.
func (s *Screen) cover(h hotseat.Game) kit.View {
	mover := h.Mover()
	title, detail, lift := s.T.T("hotseat.paused"), s.about("hotseat.to_move", mover), text.ID("duel.keep_playing")
	switch {
	case h.Match.Picking():
		title, detail = s.about("hotseat.pick", mover), s.about("hotseat.look_away", mover.Other())
		lift = "hotseat.lift"
	case len(s.game.Guesses)+len(s.game.TheirGuesses) == 0:
		title, detail, lift = s.T.T("hotseat.sealed"), s.about("pick.they_start", mover), "course.start"
	}
	goOn := kit.Button{ID: "lift", Words: s.T.T(lift), Style: kit.Primary, Press: s.lift}
	return kit.Align(0.5, 0.45, kit.Sized(520, 0, kit.Card(28, kit.Column(14,
		kit.Icon(look.IconFriend, look.Link, 44),
		kit.Head(title, kit.Title).Centered(), kit.Text{Words: detail}.Centered(),
		kit.Note(strings.Join(s.T.LocalTerms(h.Match.Terms), text.Dot)).Centered(),
		kit.Sized(0, 44, kit.Even(10, s.lobbyButton(kit.Outlined), goOn)),
	))))
}

func (s *Screen) ending(h hotseat.Game) kit.View {
	var (
		sheets  []views.Sheet
		avatars [2]kit.View
	)
	for _, side := range match.Sides {
		sheets = append(sheets, views.Sheet{
			Name: s.name(side), Board: s.board(h, side), Left: &h.Match.Players[side].Left,
			Secret: views.OwnSecret(s.Shell, "watch.target", h.Secrets[side.Other()]),
		})
		avatars[side] = parts.Avatar(peer.ID(side.String()), lobby.Name(s.T.Number(int(side)+1)), 40)
	}
	share := kit.When(explain.Shareable(s.game), views.ShareButton(s.Shell, s.game, kit.Link))
	return s.finale.View(s.Shell, views.Ending{
		Game: s.game, More: kit.Note(s.T.T("hotseat.apart")),
		Aside:  views.SeriesScore(s.Shell, avatars[0], avatars[1], match.Single, solo.HotSeatSeries(s.game)),
		First:  kit.Button{ID: "rematch", Words: s.T.T("rematch.offer"), Style: kit.Primary, Press: s.rematch},
		Second: views.ReviewButton(s.Shell, func() { s.Review(s.game) }),
		Links:  []kit.View{share, s.lobbyButton(kit.Link)}, Body: s.finale.Duel(s.Shell, s.game, sheets...),
	})
}
