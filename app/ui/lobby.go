package ui

import (
	"context"
	"net/netip"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// lobbyScreen lists the offers on the network, beside the form for my own.
type lobbyScreen struct {
	*window
	keyless
	terms       match.Terms
	offline     error // why the port is not open
	stopMeeting func()
}

func newLobbyScreen(w *window) *lobbyScreen {
	s := &lobbyScreen{window: w, terms: w.profile.Settings().Terms, stopMeeting: func() {}}
	if s.terms.Validate() != nil {
		s.terms = match.Standard
	}
	return s
}

// open goes on the network. Nothing else does, so solo play opens no socket.
func (s *lobbyScreen) open() { s.offline = s.arena.Connect() }

// meet hosts or joins as the command line asked, unless there is a duel to finish first.
func (s *lobbyScreen) meet(meet func(context.Context) error) {
	if s.offline != nil || s.duel != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.stopMeeting = cancel
	go func() {
		err := meet(ctx)
		s.later(func() { s.report(err) })
	}()
}

func (s *lobbyScreen) view() kit.View {
	you := kit.Text{Words: s.t.T("lobby.you_are", text.With{"Name": string(s.now.Name), "Tag": lobby.Tag(s.now.Me)}), Font: 14, Color: look.Muted}
	nearby := kit.Text{Words: "·  " + s.t.N("lobby.nearby", len(s.now.Nearby)), Font: 14, Color: look.Muted}
	rename := kit.Button{ID: "rename", Words: s.t.T("lobby.rename"), Icon: look.IconEdit, IconOnly: true, Style: kit.Link, Press: s.askName}
	links := kit.Flow(0,
		kit.Row(24, kit.Button{ID: "address", Words: s.t.T("lobby.by_address"), Style: kit.Link, Press: s.askAddress}, kit.Canvas{}),
		kit.Button{ID: "trouble", Words: s.t.T("lobby.trouble"), Style: kit.Link, Press: s.showTrouble},
	)
	list := kit.Scroll{ID: "offers", Child: kit.Column(12, append(s.rows(), links)...)}
	return s.page(s.t.T("lobby.title"), kit.Row(8, you, rename, nearby), kit.Row(s.pick(22, 18),
		kit.Grow(list), kit.Sized(s.pick(296, 272), 0, kit.Align(0, 0, s.hostForm())),
	))
}

func (s *lobbyScreen) rows() []kit.View {
	var rows []kit.View
	if mine := s.now.Offer; mine != nil {
		cancel := kit.Button{ID: "cancel", Words: s.t.T("dialog.cancel"), Press: func() { s.arena.Cancel(); s.refresh() }}
		title := kit.Column(0, kit.Head(s.t.T("lobby.my_offer"), kit.Heading), kit.Note(s.t.T("lobby.waiting")).In(look.Link))
		rows = append(rows, s.offerCard(look.Active, look.Accent, title, cancel, mine.Terms))
	}
	offers := 0
	for _, p := range s.now.Nearby {
		if p.Offer != nil {
			offers++
			rows = append(rows, s.offerRow(p))
		}
	}
	for _, addr := range s.now.Network.Outdated {
		rows = append(rows, kit.Card(16, kit.Row(12, kit.Icon(look.IconWarning, look.Cow, 22),
			kit.Grow(kit.Text{Words: s.t.T("lobby.outdated", text.With{"Address": addr.String()})}))))
	}
	if twins := s.now.Network.Twins; len(twins) > 0 {
		rows = append(rows, s.twinCard(twins[0]))
	}
	if offers == 0 {
		rows = append(rows, s.emptyCard())
	}
	return rows
}

// twinCard says that a cloned machine shares my key, and offers the cure.
func (s *lobbyScreen) twinCard(at netip.Addr) kit.View {
	return kit.Box{Fill: look.Panel, Stroke: look.Cow, Radius: 12, PadX: 16, PadY: 14, Child: kit.Column(10,
		kit.Row(12, kit.Icon(look.IconWarning, look.Cow, 22), kit.Grow(kit.Text{Words: s.t.T("twin.found", text.With{"Address": at.String()}), Font: 14})),
		kit.Align(1, 0, kit.Button{ID: "renew", Words: s.t.T("twin.renew"), Press: s.askRenew}),
	)}
}

func (s *lobbyScreen) offerCard(fill, stroke look.Role, title, action kit.View, terms match.Terms) kit.View {
	return kit.Box{Fill: fill, Stroke: stroke, Radius: 12, PadX: 16, PadY: 14, Child: kit.Column(10,
		kit.Row(12, kit.Grow(title), kit.Align(0, 0.5, action)), kit.Chips(s.t.Terms(terms)...),
	)}
}

func (s *lobbyScreen) offerRow(p play.Player) kit.View {
	tag, name := lobby.Tag(p.ID), kit.Head(s.t.Player(p.Name), kit.Heading)
	name.Foreign = true
	join := func() {
		s.stopMeeting()
		s.act(s.arena.Join(p.ID, *p.Offer))
	}
	label := s.t.T("lobby.join_label", text.With{"Name": name.Words, "Tag": tag, "Terms": strings.Join(s.t.Terms(p.Offer.Terms), ", ")})
	return kit.Pressable(kit.Control{ID: kit.ID("join." + tag), Label: label, Press: join, Radius: 12}, func(hover bool) kit.View {
		button := kit.Button{Words: s.t.T("lobby.join"), Style: kit.Primary, Press: join}
		if s.now.Joining == p.ID {
			button.Words, button.Press = s.t.T("lobby.joining"), nil
		}
		stroke := look.Clear
		if hover {
			stroke = look.Accent
		}
		return s.offerCard(look.Panel, stroke, kit.Column(0, name, kit.Note(tag+"  ·  "+s.score(p.Score))), button, p.Offer.Terms)
	})
}

func (s *lobbyScreen) emptyCard() kit.View {
	title, detail := s.t.T("lobby.empty"), s.t.T("lobby.empty_detail")
	switch {
	case s.offline != nil:
		title, detail = s.t.T("lobby.no_network"), explain.Error(s.t, s.offline)
	case s.now.Network.Offline():
		title, detail = s.t.T("lobby.no_network"), s.t.T("lobby.offline")
	case s.now.Network.Blind():
		detail = s.t.T("lobby.blind")
	case s.now.Offer != nil:
		title, detail = s.t.T("lobby.no_other"), s.t.T("lobby.no_other_detail")
	}
	return kit.Card(s.pick(28, 18), kit.Column(8,
		kit.Icon(look.IconSignal, look.Link, 44), kit.Head(title, kit.Heading).Centered(),
		kit.Text{Words: detail, Font: 14, Color: look.Muted}.Centered(), s.myAddress(),
	))
}

func (s *lobbyScreen) myAddress() kit.View {
	if len(s.now.Network.Addrs) == 0 {
		return nil
	}
	return kit.Text{Words: s.t.T("lobby.my_address", text.With{"Address": s.now.Network.Addrs[0].String()}), Font: 14}.Centered()
}

// score says how I stand against an opponent.
func (w *window) score(s store.Score) string {
	id := text.ID("score.level")
	switch {
	case s.Duels == 0:
		id = "score.first"
	case s.Wins > s.Losses:
		id = "score.lead"
	case s.Wins < s.Losses:
		id = "score.trail"
	}
	return w.t.T(id, text.With{"Wins": w.t.Number(s.Wins), "Losses": w.t.Number(s.Losses)})
}
