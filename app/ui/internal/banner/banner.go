// Package banner is the strip at the foot of every page. It says what in the room waits
// for the player, and takes no keys.
package banner

import (
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/explain"
	"bullpen/app/guests"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// Room is what the banner does in the lobby.
type Room interface {
	Admit(lobby.Request) error
	Decline(peer.ID, lobby.Reason)
	Join(peer.ID, lobby.Offer) error
	Cancel()
	Wish(lobby.Wish)
}

// A Banner is the strip. Its exported fields are what it is handed.
type Banner struct {
	*shell.Shell
	Room         Room
	Blocker      views.Blocker
	RemoveGuest  func(guests.Guest) // asks first
	HangUp       func() error       // ends my invitation
	Now          *play.Snapshot
	Refresh      func() // brings Now up to date
	StopMeeting  func() // ends what the command line asked for
	AtLobby      func() bool
	ToLobby      func()
	AtRace       func() bool
	AtTournament func() bool
	Answer       func() // says Ready for my tournament's next duel
	// AtInvitation reports whether an invitation's page is shown, and ToInvitation shows that of mine.
	AtInvitation func() bool
	ToInvitation func()

	latch    kit.Latch[subject]
	called   map[shell.Notification]time.Time
	calledTo duel.Hash // the duel of the last rematch that the player was told of
}

// A subject is what the strip's buttons act on.
type subject struct {
	title  text.ID
	who    peer.ID
	terms  match.Terms
	length match.Length
}

// A notice is one thing for the strip to say.
type notice struct {
	subject
	name    lobby.Name
	words   string // in place of the title's own
	detail  string // after the terms
	calls   bool   // it waits for the player
	buttons []kit.Button
}

// View returns the most pressing notice, or else what the screen has for the strip, and whether there is neither.
func (b *Banner) View(otherwise kit.View) (strip kit.View, empty bool) {
	n := b.notice()
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		armed := b.latch.Armed(p, r, n.subject)
		if n.title == "" {
			kit.Layers(otherwise).Draw(p, r)
			return
		}
		for i := range n.buttons {
			n.buttons[i].Compact = true
			if !armed {
				n.buttons[i].Press = nil
			}
		}
		b.view(n).Draw(p, r)
	}}, n.title == "" && otherwise == nil
}

func (b *Banner) notice() notice {
	now, table, mine := b.Now, b.Now.Table, b.Now.Invitation
	invitationInUse := mine != nil && !mine.Closed && (mine.Open() || mine.Unsettled)
	switch {
	case len(now.Requests) > 0:
		return b.request(now.Requests)
	case b.AtDuel():
		return notice{}
	case now.Dueling():
		return b.dueling(table)
	case now.Cup.Competing() && !b.AtTournament():
		return b.competing()
	case now.Cup.Competing():
		return notice{}
	case table != nil && (table.Theirs == lobby.Wants || table.Mine == lobby.Wants):
		return b.rematch(table)
	case b.AtInvitation():
		return notice{}
	case now.Bid.To != "":
		return b.bid(now.Bid)
	case now.Racing() && !b.AtRace():
		return b.racing()
	case len(now.Missed) > 0:
		return b.missed(now.Missed[0])
	case now.Offer != nil:
		return b.offer(*now.Offer)
	case invitationInUse:
		return b.invitation(*mine)
	case now.Offers() > 0 && !b.AtLobby() && !now.Racing():
		return b.offers()
	}
	return notice{}
}

func (b *Banner) button(id kit.ID, words text.ID, style kit.Style, press func()) kit.Button {
	return kit.Button{ID: id, Words: b.T.T(words), Style: style, Press: func() {
		press()
		b.Refresh()
	}}
}

func (b *Banner) toDuel() { b.GoTo(shell.PageDuel) }

// cancelButton withdraws my offer or my bid.
func (b *Banner) cancelButton() kit.Button {
	return b.button("cancel", "dialog.cancel", kit.Plain, func() {
		b.StopMeeting()
		b.Room.Cancel()
	})
}

func (b *Banner) dueling(t *duels.Table) notice {
	g := t.Record.Game
	n := notice{subject: subject{title: "banner.dueling", who: g.Opponent.ID}, name: b.opponent(g)}
	n.buttons = []kit.Button{b.button("banner-duel", "banner.to_duel", kit.Primary, b.toDuel)}
	if t.Running[t.Me] {
		n.calls, n.detail = true, b.T.T("banner.clock_runs")
	}
	return n
}

func (b *Banner) racing() notice {
	toRace := b.button("banner-race", "banner.to_race", kit.Primary, func() { b.GoTo(shell.PageEvents) })
	n := notice{subject: subject{title: "banner.racing"}, buttons: []kit.Button{toRace}}
	if e := b.Now.Entered; e != nil && e.Playing() {
		n.calls, n.detail = true, b.T.Round(e.Number, e.Terms)
	}
	return n
}

func (b *Banner) competing() notice {
	show := func() { b.GoTo(shell.PageTournament) }
	n := notice{subject: subject{title: "banner.competing"}}
	n.buttons = []kit.Button{b.button("banner-tournament", "banner.show", kit.Plain, show)}
	switch e, o := b.Now.Cup.Entered, b.Now.Cup.Organising; {
	case e.Called():
		n.title, n.name, n.calls, n.detail = "cup.you_play", e.Match.Opponent, true, explain.CupStage(b.T, e)
		n.buttons = append(n.buttons, b.button("banner-ready", "keypad.ready", kit.Primary, func() {
			show()
			b.Answer()
		}))
	case o.Open() && len(o.Questions()) > 0:
		n.calls, n.detail = true, b.T.N("cup.questions", len(o.Questions()))
	case e.Seated():
		n.detail, _ = explain.CupNews(b.T, e)
	}
	return n
}

// opponent is the name without a tag, which words adds.
func (b *Banner) opponent(g store.Game) lobby.Name {
	if g.Mode.AgainstComputer() {
		return lobby.Name(explain.Opponent(b.T, g))
	}
	return g.Opponent.Name
}

func (b *Banner) rematch(t *duels.Table) notice {
	g := t.Record.Game
	n := notice{
		subject: subject{title: "banner.rematch_sent", who: g.Opponent.ID, terms: t.Pact.Terms},
		name:    b.opponent(g),
		detail:  explain.Standing(b.T, t.Record),
	}
	if t.Theirs != lobby.Wants {
		withdraw := func() { b.Room.Wish(lobby.Withdraws) }
		n.buttons = []kit.Button{b.button("withdraw", "rematch.withdraw", kit.Plain, withdraw)}
		return n
	}
	n.title, n.calls, n.buttons = explain.SequelOf(t.Record).Offered, true, []kit.Button{
		b.button("banner-decline", "rematch.decline", kit.Outlined, func() { b.Room.Wish(lobby.Declines) }),
		b.button("accept", "banner.accept", kit.Primary, func() {
			b.toDuel()
			b.Room.Wish(lobby.Wants)
		}),
	}
	return n
}

func (b *Banner) bid(bid lobby.Bid) notice {
	to, _ := b.Now.Peer(bid.To)
	n := notice{
		subject: subject{title: "banner.joining", who: bid.To, terms: bid.Terms, length: bid.Length}, name: to.Name,
	}
	n.buttons = []kit.Button{b.cancelButton()}
	switch {
	case bid.Challenge:
		n.title = "banner.challenged"
	case bid.Asked:
		n.title = "banner.asked"
	}
	return n
}

// offer shows my own, and in one click that of a player who hosts the same terms.
func (b *Banner) offer(mine lobby.Offer) notice {
	n := notice{subject: subject{title: "banner.my_offer", terms: mine.Terms, length: mine.Length}}
	n.buttons = []kit.Button{b.cancelButton()}
	if others := b.Now.Offers(); others > 0 && !b.AtLobby() {
		n.detail = b.T.N("banner.offers", others)
	}
	sameTerms := func(p play.Peer) bool {
		return p.Offer != nil && p.Offer.Terms == mine.Terms && p.Offer.Length == mine.Length
	}
	if i := slices.IndexFunc(b.Now.Nearby, sameTerms); i >= 0 {
		other := b.Now.Nearby[i]
		n.title, n.who, n.name = "banner.same_terms", other.ID, other.Name
		n.buttons = slices.Insert(n.buttons, 0, b.button("pair-up", "today.play", kit.Primary, func() {
			b.StopMeeting()
			b.toDuel()
			b.Report(b.Room.Join(other.ID, *other.Offer))
		}))
	}
	return n
}

// invitation shows all that keeps a port open or a friend dialled, with the way to end it.
func (b *Banner) invitation(mine inviting.Invitation) notice {
	hangUp := func() { b.Report(b.HangUp()) }
	if !mine.Open() {
		return notice{
			subject: subject{title: "banner.settling"},
			detail:  b.T.T("banner.settling_detail"),
			buttons: []kit.Button{b.button("hang-up", "banner.stop", kit.Plain, hangUp)},
		}
	}
	return notice{subject: subject{title: "banner.invitation", terms: mine.Terms}, buttons: []kit.Button{
		b.button("banner-invitation", "banner.show", kit.Plain, b.ToInvitation),
		b.button("hang-up", "invite.withdraw", kit.Outlined, hangUp),
	}}
}

// offers tells a player who is at another page how many offers wait in the lobby.
func (b *Banner) offers() notice {
	return notice{
		subject: subject{title: "banner.offers"},
		words:   b.T.N("banner.offers", b.Now.Offers()),
		buttons: []kit.Button{b.button("banner-lobby", "banner.to_lobby", kit.Plain, b.ToLobby)},
	}
}

func (b *Banner) view(n notice) kit.View {
	box := kit.Box{Fill: look.Panel, Radius: 11, PadX: 10, PadY: 1}
	if n.calls {
		box.Fill, box.Stroke = look.Active, look.Accent
	}
	lead := kit.Icon(look.IconSignal, look.Link, 22)
	if n.who != "" {
		lead = parts.Avatar(n.who, n.name, 30)
	}
	words := kit.Fit(func(r kit.Rect) kit.View { return kit.Align(0, 0.5, kit.Wide(b.words(n, r.W))) })
	row := []kit.View{kit.When(!b.Narrow, lead), kit.Grow(words)}
	if n.calls && !b.Narrow {
		row = append(row, kit.Align(0, 0.5, kit.Chips("F4")))
	}
	for _, button := range n.buttons {
		row = append(row, kit.Align(0, 0.5, button))
	}
	box.Child = kit.Row(8, row...)
	return box
}

// words sets a notice in two lines. All of its terms show, even if the times must go beside the title.
func (b *Banner) words(n notice, width float32) kit.View {
	title := kit.Text{Words: n.words, Font: kit.Detail, Bold: true, OneLine: true}
	if n.words == "" {
		title.Words = b.T.T(n.title, text.With{"Name": string(b.T.Brief(n.who, n.name, int(b.Pick(20, 14))))})
	}
	line := func(facts ...string) kit.Text {
		facts = slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return fact == "" })
		return kit.Caption(strings.Join(facts, text.Dot), kit.Fine)
	}
	var terms []string
	if n.terms != (match.Terms{}) {
		terms = b.T.Bout(n.terms, n.length)
	}
	for _, detail := range []kit.Text{line(append(terms, n.detail)...), line(terms...)} {
		if detail.Size(2*width).Width <= width {
			return kit.Column(0, title, kit.When(detail.Words != "", detail))
		}
	}
	const rules = 3 // the first of the terms
	title.Foreign = true
	return kit.Column(0, kit.Row(8, kit.Grow(title), line(terms[rules:]...)), line(terms[:rules]...))
}
