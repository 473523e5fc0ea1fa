package lobby

import (
	"net/netip"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/mesh"
)

const (
	headingHeight, lineGap = 22, 5

	// filterFrom is how many players make a full room.
	filterFrom = 10
	// maxEntries ends the holding of a list that comings and goings have made longer than any room.
	maxEntries = 2 * mesh.MaxPeers
)

// players is the list of everyone here. While the pointer is over it, no line moves.
func (s *Screen) players() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		room, filter := roomOf(s.now), s.filter.Text()
		fresh := room.arrange(s.now.Nearby, filter)
		now := shape{filter: filter, width: r.W, language: s.T.Language()}
		if now == s.shape && len(s.entries) > 0 && len(s.entries) < maxEntries && p.Pointing(s.reach(r)) {
			s.entries = hold(s.entries, fresh)
		} else {
			s.entries, s.shape = fresh, now
		}
		var lines []kit.View
		for _, e := range s.entries {
			lines = append(lines, s.line(room, e, r.W))
		}
		kit.Scroll{ID: "players", Child: kit.Column(lineGap, append(lines, s.cards()...)...)}.Draw(p, r)
	}}
}

// reach is the part of the list's room that its lines fill, and a little more for a pointer on its way to the last.
func (s *Screen) reach(r kit.Rect) kit.Rect {
	height := float32(2 * headingHeight)
	for _, e := range s.entries {
		height += max(e.height, headingHeight) + lineGap
	}
	r.H = min(r.H, height)
	return r
}

// A shape is all that the list is laid out anew for, wherever the pointer is.
type shape struct {
	filter   string
	width    float32
	language text.Language
}

// cards returns what stands under the rows: warnings, and why there are no rows.
func (s *Screen) cards() (cards []kit.View) {
	for _, addr := range s.now.Network.Outdated {
		cards = append(cards, kit.Card(16, kit.Row(12, kit.Icon(look.IconWarning, look.Cow, 22),
			kit.Grow(kit.Text{Words: s.T.T("lobby.outdated", text.With{"Address": addr.String()})}))))
	}
	if twins := s.now.Network.Twins; len(twins) > 0 {
		cards = append(cards, s.twinCard(twins[0]))
	}
	if len(s.entries) == 0 {
		cards = append(cards, s.emptyCard())
	}
	return cards
}

// twinCard says that a cloned machine shares my key, and offers the cure.
func (s *Screen) twinCard(at netip.Addr) kit.View {
	found := kit.Text{Words: s.T.T("twin.found", text.With{"Address": at.String()}), Font: kit.Detail}
	return kit.Box{Fill: look.Panel, Stroke: look.Cow, Radius: 12, PadX: 16, PadY: 14, Child: kit.Column(10,
		kit.Row(12, kit.Icon(look.IconWarning, look.Cow, 22), kit.Grow(found)),
		kit.Align(1, 0, kit.Button{ID: "renew", Words: s.T.T("twin.renew"), Press: s.askRenew}),
	)}
}

func (s *Screen) emptyCard() kit.View {
	title, detail := s.T.T("lobby.empty"), s.T.T("lobby.empty_detail")
	switch {
	case len(s.now.Nearby) > 0:
		return kit.Card(18, kit.Text{Words: s.T.T("room.no_match"), Color: look.Muted}.Centered())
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
		kit.When(s.offline == nil && !s.now.Network.Offline(), s.phoneOffer()),
	))
}

// phoneOffer is for a player whose friend has no Bullpen.
func (s *Screen) phoneOffer() kit.View {
	play := kit.Button{ID: "empty-phones", Words: s.T.T("phones.title"), Icon: look.IconPhone, Press: s.PlayPhone}
	return kit.Column(8, kit.Note(s.T.T("phones.offer")).Centered(), kit.Align(0.5, 0, play))
}
