// Package lobby is the screen on which a duel is found: the offers, and the form for my own.
package lobby

import (
	"context"
	"net/netip"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// Arena is the part of a play.Arena that the lobby uses.
type Arena interface {
	Connect() error
	Find(context.Context, lan.Address) (peer.ID, error)
	Rename(lobby.Name) error
	RenewKey() error
	Host(match.Terms) error
	Cancel()
	Join(peer.ID, lobby.Offer) error
	PlayComputer(solver.Level, match.Terms) error
}

// Screen lists the offers on the network, beside the form for my own.
type Screen struct {
	*shell.Shell
	shell.Keyless
	arena   Arena
	now     *play.Snapshot
	refresh func() // brings now up to date

	terms       match.Terms
	offline     error // why the port is not open
	stopMeeting func()
}

// New returns the lobby. It draws now, and calls refresh after each of its moves.
func New(sh *shell.Shell, arena Arena, now *play.Snapshot, refresh func()) *Screen {
	s := &Screen{Shell: sh, arena: arena, now: now, refresh: refresh, terms: sh.Settings().Terms, stopMeeting: func() {}}
	if s.terms.Validate() != nil {
		s.terms = match.Standard
	}
	return s
}

// act shows the effect of a move at once, and its error if any.
func (s *Screen) act(err error) {
	s.refresh()
	s.Report(err)
}

// Connect goes on the network. Nothing else does, so solo play opens no socket.
func (s *Screen) Connect() { s.offline = s.arena.Connect() }

// Meet hosts or joins as the command line asked, unless there is a duel to finish first.
func (s *Screen) Meet(meet func(context.Context) error) {
	if s.offline != nil || s.now.Table != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.Context())
	s.stopMeeting = cancel
	go func() {
		err := meet(ctx)
		s.Later(func() { s.Report(err) })
	}()
}

// StopMeeting ends what Meet began.
func (s *Screen) StopMeeting() { s.stopMeeting() }

// View implements shell.Screen.
func (s *Screen) View() kit.View {
	you := kit.Text{Words: s.T.T("lobby.you_are", text.With{"Name": string(s.now.Name), "Tag": lobby.Tag(s.now.Me)}), Font: kit.Detail, Color: look.Muted}
	nearby := kit.Text{Words: "·  " + s.T.N("lobby.nearby", len(s.now.Nearby)), Font: kit.Detail, Color: look.Muted}
	rename := kit.Button{ID: "rename", Words: s.T.T("lobby.rename"), Icon: look.IconEdit, IconOnly: true, Style: kit.Link, Press: s.AskName}
	links := kit.Flow(0,
		kit.Row(24, kit.Button{ID: "address", Words: s.T.T("lobby.by_address"), Style: kit.Link, Press: s.askAddress}, kit.Canvas{}),
		kit.Button{ID: "trouble", Words: s.T.T("lobby.trouble"), Style: kit.Link, Press: s.showTrouble},
	)
	list := kit.Scroll{ID: "offers", Child: kit.Column(12, append(s.rows(), links)...)}
	return views.Page(s.Shell, s.T.T("lobby.title"), kit.Row(8, you, rename, nearby), kit.Row(s.Pick(22, 18),
		kit.Grow(list), kit.Sized(s.Pick(296, 272), 0, kit.Align(0, 0, s.hostForm())),
	))
}

func (s *Screen) rows() []kit.View {
	var rows []kit.View
	if mine := s.now.Offer; mine != nil {
		cancel := kit.Button{ID: "cancel", Words: s.T.T("dialog.cancel"), Press: func() { s.arena.Cancel(); s.refresh() }}
		title := kit.Column(0, kit.Head(s.T.T("lobby.my_offer"), kit.Heading), kit.Note(s.T.T("lobby.waiting")).In(look.Link))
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
			kit.Grow(kit.Text{Words: s.T.T("lobby.outdated", text.With{"Address": addr.String()})}))))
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
func (s *Screen) twinCard(at netip.Addr) kit.View {
	return kit.Box{Fill: look.Panel, Stroke: look.Cow, Radius: 12, PadX: 16, PadY: 14, Child: kit.Column(10,
		kit.Row(12, kit.Icon(look.IconWarning, look.Cow, 22), kit.Grow(kit.Text{Words: s.T.T("twin.found", text.With{"Address": at.String()}), Font: kit.Detail})),
		kit.Align(1, 0, kit.Button{ID: "renew", Words: s.T.T("twin.renew"), Press: s.askRenew}),
	)}
}

func (s *Screen) offerCard(fill, stroke look.Role, title, action kit.View, terms match.Terms) kit.View {
	return kit.Box{Fill: fill, Stroke: stroke, Radius: 12, PadX: 16, PadY: 14, Child: kit.Column(10,
		kit.Row(12, kit.Grow(title), kit.Align(0, 0.5, action)), kit.Chips(s.T.Terms(terms)...),
	)}
}

func (s *Screen) offerRow(p play.Player) kit.View {
	tag, name := lobby.Tag(p.ID), kit.Head(s.T.Player(p.Name), kit.Heading)
	name.Foreign = true
	join := func() {
		s.stopMeeting()
		s.act(s.arena.Join(p.ID, *p.Offer))
	}
	label := s.T.T("lobby.join_label", text.With{"Name": name.Words, "Tag": tag, "Terms": strings.Join(s.T.Terms(p.Offer.Terms), ", ")})
	return kit.Pressable(kit.Control{ID: kit.ID("join." + tag), Label: label, Press: join, Radius: 12}, func(hover bool) kit.View {
		button := kit.Button{Words: s.T.T("lobby.join"), Style: kit.Primary, Press: join}
		if s.now.Joining == p.ID {
			button.Words, button.Press = s.T.T("lobby.joining"), nil
		}
		stroke := look.Clear
		if hover {
			stroke = look.Accent
		}
		return s.offerCard(look.Panel, stroke, kit.Column(0, name, kit.Note(tag+"  ·  "+views.Score(s.T, p.Score))), button, p.Offer.Terms)
	})
}

func (s *Screen) emptyCard() kit.View {
	title, detail := s.T.T("lobby.empty"), s.T.T("lobby.empty_detail")
	switch {
	case s.offline != nil:
		title, detail = s.T.T("lobby.no_network"), explain.Error(s.T, s.offline)
	case s.now.Network.Offline():
		title, detail = s.T.T("lobby.no_network"), s.T.T("lobby.offline")
	case s.now.Network.Blind():
		detail = s.T.T("lobby.blind")
	case s.now.Offer != nil:
		title, detail = s.T.T("lobby.no_other"), s.T.T("lobby.no_other_detail")
	}
	return kit.Card(s.Pick(28, 18), kit.Column(8,
		kit.Icon(look.IconSignal, look.Link, 44), kit.Head(title, kit.Heading).Centered(),
		kit.Text{Words: detail, Font: kit.Detail, Color: look.Muted}.Centered(), s.myAddress(),
	))
}

func (s *Screen) myAddress() kit.View {
	if len(s.now.Network.Addrs) == 0 {
		return nil
	}
	return kit.Text{Words: s.T.T("lobby.my_address", text.With{"Address": s.now.Network.Addrs[0].String()}), Font: kit.Detail}.Centered()
}
