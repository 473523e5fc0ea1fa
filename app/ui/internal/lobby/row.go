package lobby

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// A verb is what a row's button does. It begins the button's ID.
type verb string

const (
	join      verb = "join"
	enter     verb = "enter"
	enlist    verb = "enlist"
	challenge verb = "challenge"
	watch     verb = "watch"
	cancel    verb = "withdraw"
	unblock   verb = "unblock"
)

var verbs = map[verb]text.ID{
	join: "lobby.join", enter: "lobby.join", enlist: "lobby.join", challenge: "room.challenge",
	watch: "room.watch", cancel: "dialog.cancel", unblock: "room.unblock",
}

// on returns the ID of the control that does this to a player.
func (v verb) on(who play.Peer) kit.ID { return kit.ID(string(v) + "." + who.ID.String()) }

// An action is all that a press on a row would mean.
type action struct {
	verb  verb
	offer lobby.Offer
}

// joins reports whether the whole row is its button.
func (a action) joins() bool { return a.verb == join || a.verb == enter || a.verb == enlist }

// A row is what an entry says just now.
type row struct {
	action
	title, note, detail string
	faded               bool
}

// describe brings an entry up to date, and returns its row.
func (s *Screen) describe(r room, e *entry) row {
	p, here := r.players[e.one.ID]
	if here {
		e.one = p
	}
	if e.pair() {
		return s.describeDuel(r, e, p)
	}
	w := row{
		title:  s.T.Player(e.one.Name),
		detail: s.T.Status(p.Status()) + text.Dot + explain.Score(s.T, p.Score),
		faded:  !here || p.Away || p.Blocked,
	}
	if s.T.NeedsTag(e.one.ID, e.one.Name) {
		w.note = s.T.Tag(e.one.ID)
	}
	_, watchable := r.rival(p)
	switch {
	case !here && s.now.Network.Offline():
		w.detail = s.T.T("rematch.offline")
	case !here:
		w.detail = s.T.T("room.left")
	case p.Blocked:
		w.verb, w.detail = unblock, s.T.T("room.blocked_one")
	case p.Offer != nil:
		e.offered, w.action = true, action{verb: join, offer: *p.Offer}
		w.detail = strings.Join(s.T.Bout(p.Offer.Terms, p.Offer.Length), text.Dot)
		w.note = strings.TrimSpace(w.note + " " + s.offerNote(p))
	case p.Race != nil:
		w.verb, w.faded, w.detail = enter, false, strings.Join(s.T.Race(p.Race.Terms), text.Dot)
		w.note = strings.TrimSpace(w.note + " " + s.T.Notice(*p.Race))
	case p.Tournament != nil:
		plan := p.Tournament.Plan
		w.verb, w.faded = enlist, false
		w.detail = strings.Join(append([]string{s.T.Player(plan.Title)}, s.T.Offer(plan.Terms)...), text.Dot)
		w.note = strings.TrimSpace(w.note + " " + s.T.CupNotice(*p.Tournament))
	case watchable:
		w.verb = watch
	case p.Features.Has(lobby.Challenges) && !p.Playing:
		w.verb = challenge
	}
	offerGone := here && e.offered && p.Offer == nil
	if offerGone && !p.Organises() && !p.Blocked {
		w.detail = s.T.T("room.withdrawn") + text.Dot + s.T.Status(p.Status())
		if p.Pairing.With != "" || r.opponent[p.ID] {
			w.detail = s.T.T("room.taken")
		}
	}
	if s.now.Bid.To == e.one.ID {
		w.action = action{verb: cancel}
	}
	return w
}

// describeDuel returns the row of an entry for the two players of a duel. p is the first, as they are now.
func (s *Screen) describeDuel(r room, e *entry, p play.Peer) row {
	names := [2]lobby.Name{s.labelled(e.one), s.labelled(e.other)}
	w := row{title: explain.Pair(s.T, names), detail: s.T.T("room.duel_over"), faded: true}
	if other, paired := r.rival(p); paired && other.ID == e.other.ID {
		w.verb, w.detail, w.faded = watch, strings.Join(s.T.Offer(p.Pairing.Terms), text.Dot), false
	}
	return w
}

// labelled marks a bot's name, in a row that has two and no room for a label each.
func (s *Screen) labelled(p play.Peer) lobby.Name {
	name := s.T.Brief(p.ID, p.Name, int(s.Pick(16, 10)))
	if p.Bot {
		name += lobby.Name(" (" + s.T.T("room.bot") + ")")
	}
	return name
}

// offerNote is what an offer's row says beside the name, since the terms fill its second line.
func (s *Screen) offerNote(p play.Peer) string {
	var facts []string
	if p.Away {
		facts = append(facts, s.T.Status(lobby.StatusAway))
	}
	if p.Score.Duels > 0 {
		facts = append(facts, explain.Score(s.T, p.Score))
	}
	return strings.Join(facts, text.Dot)
}

func (s *Screen) do(a action, p play.Peer) {
	s.Dismiss()
	switch a.verb {
	case join:
		s.stopMeeting()
		s.act(s.Hub.Join(p.ID, a.offer))
	case enter:
		s.stopMeeting()
		s.EnterRace(p.ID)
	case enlist:
		s.stopMeeting()
		s.EnterTournament(p.ID)
	case challenge:
		s.stopMeeting()
		s.keepTerms()
		s.act(s.Hub.ChallengeToMatch(p.ID, s.terms, s.length))
	case watch:
		other, _ := s.now.Peer(p.Pairing.With)
		s.Watch(p, other)
	case cancel:
		s.stopMeeting()
		s.Hub.Cancel()
	case unblock:
		views.Block(s.Shell, s.Player, store.Block{ID: p.ID, Name: p.Name}, false)
	}
	s.refresh()
}

// line draws an entry at the height that it first had.
func (s *Screen) line(r room, e *entry, width float32) kit.View {
	if e.heading != "" {
		heading := kit.Head(strings.ToUpper(s.T.T(e.heading)), kit.Fine).In(look.Muted)
		return kit.Sized(0, headingHeight, kit.Align(0, 1, heading))
	}
	w := s.describe(r, e)
	// In a narrow window there is room for two lines of terms, should the player make an offer.
	height := max(s.Pick(50, 59), s.rowView(e, w, nil, false).Size(width).Height)
	e.height = cmp.Or(e.height, height)
	return kit.Canvas{H: e.height, Paint: func(p *kit.Painter, at kit.Rect) {
		who, press := e.one, func() { s.do(w.action, e.one) }
		cramped := height > e.height // its terms no longer fit, and are read in the dialog
		if cramped {
			press = func() { s.showPlayer(who) }
		}
		if !e.latch.Armed(p, at, w.action) {
			press = nil
		}
		// Tab must be able to go on to a row just out of sight.
		if !p.Shows(at.Inset(0, -2*at.H)) {
			return
		}
		fill := look.Clear
		if w.joins() && press != nil {
			control := kit.Control{ID: w.verb.on(who), Label: s.joinLabel(w, who), Press: press, Radius: 10}
			if p.Control(at, control).Hover {
				fill = look.Accent
			}
		}
		p.Shape(at, 10, look.Panel, fill)
		s.rowView(e, w, press, cramped).Draw(p, at)
	}}
}

// joinLabel reads out a row that joins a duel or an event.
func (s *Screen) joinLabel(w row, who play.Peer) string {
	switch with := (text.With{"Name": w.title, "Terms": w.detail}); w.verb {
	case enter:
		return s.T.T("race.join_label", with)
	case enlist:
		return s.T.T("cup.join_label", with)
	}
	terms := strings.Join(s.T.Bout(w.offer.Terms, w.offer.Length), ", ")
	return s.T.T("lobby.join_label", text.With{"Name": w.title, "Tag": s.T.Tag(who.ID), "Terms": terms})
}

func (s *Screen) rowView(e *entry, w row, press func(), cramped bool) kit.View {
	who, size := e.one, s.Pick(32, 28)
	lead := parts.Avatar(who.ID, who.Name, size)
	var more, rating, label kit.View = kit.Canvas{W: 20}, nil, nil
	if e.pair() {
		lead = kit.Row(-8, parts.Avatar(who.ID, who.Name, size-6), parts.Avatar(e.other.ID, e.other.Name, size-6))
	} else {
		more = s.more(who)
		if r, rated := s.ratings[who.ID]; rated && !s.Narrow {
			rating = kit.Caption(explain.Rating(r.Rung), kit.Small)
		}
		label = s.label(who)
	}
	name := kit.Text{Words: w.title, Bold: true, OneLine: true, Foreign: true}
	if w.faded {
		name.Color = look.Muted
	}
	note := kit.When(w.note != "", kit.Caption(w.note, kit.Fine).Clipped())
	detail := kit.Text{Words: w.detail, Font: s.Pick(kit.Small, kit.Fine), Color: look.Muted, Between: text.Dot}
	if cramped {
		detail = detail.Clipped()
	}
	words := kit.Column(0, kit.Lead(6, name, label, note), detail)
	return kit.Pad(s.Pick(12, 8), s.Pick(4, 2), kit.Row(s.Pick(10, 6),
		lead, kit.Grow(kit.Align(0, 0.5, kit.Wide(words))), rating,
		kit.Sized(s.Pick(104, 88), 0, kit.Limit(104, 32, s.button(w, who, press))), more,
	))
}

// more is the dots that open a player's dialog.
func (s *Screen) more(who play.Peer) kit.View {
	label := s.T.T("room.more", text.With{"Name": s.T.Player(who.Name)})
	id := kit.ID("more." + who.ID.String())
	control := kit.Control{ID: id, Label: label, Radius: 6, Press: func() { s.showPlayer(who) }}
	return kit.Pressable(control, func(hover bool) kit.View {
		if hover {
			return kit.Icon(look.IconDots, look.Text, 20)
		}
		return kit.Icon(look.IconDots, look.Muted, 20)
	})
}

// label marks a bot or a phone. It is nil for anyone else.
func (s *Screen) label(who play.Peer) kit.View {
	switch {
	case who.Bot:
		return s.pill("room.bot")
	case who.Phone:
		return s.pill("phones.label")
	}
	return nil
}

func (s *Screen) pill(id text.ID) kit.View {
	words := kit.Head(s.T.T(id), kit.Tiny).In(look.Muted)
	return kit.Align(0, 0.5, kit.Box{Fill: look.Raised, Radius: 6, PadX: 6, Child: words})
}

func (s *Screen) button(w row, who play.Peer, press func()) kit.View {
	if w.verb == "" {
		return kit.Canvas{}
	}
	b := kit.Button{ID: w.verb.on(who), Words: s.T.T(verbs[w.verb]), Press: press, Compact: true}
	if w.joins() {
		b.Style, b.Key = kit.Primary, fyne.KeyJ
		return kit.Mute(b) // the whole row is its control
	}
	return b
}
