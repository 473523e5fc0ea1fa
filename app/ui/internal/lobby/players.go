package lobby

import (
	"net/netip"
	"slices"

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
		list := kit.Column(lineGap, append(lines, s.cards()...)...)
		if !s.emptiness.Armed(p, r, len(s.entries) == 0) { // a click may be on its way to what an empty list offers
			list = kit.Mute(list)
		}
		kit.Scroll{ID: "players", Child: list}.Draw(p, r)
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

// joinByKey joins the one offer that there is. Of several, it gives the keys to the next.
func (s *Screen) joinByKey() {
	s.tab = playersTab
	var (
		room = roomOf(s.now)
		rows []kit.ID
		take func()
	)
	for _, e := range room.arrange(s.now.Nearby, s.filter.Text()) {
		if w := s.describe(room, e); e.heading == "" && w.joins() {
			rows, take = append(rows, w.verb.on(e.one)), func() { s.do(w.action, e.one) }
		}
	}
	switch len(rows) {
	case 0:
		s.Announce(s.T.T("cli.no_offers"))
	case 1:
		take()
	default:
		s.Focus(rows[(slices.Index(rows, s.Focused())+1)%len(rows)])
		s.Announce(s.T.T("lobby.enter_joins"))
	}
}
