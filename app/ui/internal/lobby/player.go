package lobby

import (
	"strings"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// showPlayer gives all that is known of a player, as they were at the click, and all that can be done about them.
func (s *Screen) showPlayer(p play.Peer) {
	name := kit.Head(s.T.Player(p.Name)+" "+s.T.Tag(p.ID), kit.Heading)
	name.Foreign = true
	var facts []string
	_, here := s.now.Peer(p.ID)
	if here {
		facts = []string{s.T.Status(p.Status()), explain.Score(s.T, p.Score)}
	}
	if p.Phone {
		facts = append(facts, s.T.T("phones.unrated"))
	}
	r, rated := s.ratings[p.ID]
	if rated {
		facts = append(facts, s.T.T("ladder.rating", text.With{"Rating": explain.Rating(r.Rung)}))
	}
	known := kit.Column(0, name, kit.Note(strings.Join(facts, text.Dot)))
	body := []kit.View{kit.Row(12, parts.Avatar(p.ID, p.Name, 44), kit.Grow(known))}
	choice := func(about kit.Text, b kit.Button) {
		about.Font = kit.Detail
		body = append(body, kit.Row(14, kit.Grow(about), kit.Sized(150, 0, kit.Limit(150, 40, b))))
	}
	terms := func(before string, t match.Terms, l match.Length) kit.Text {
		return kit.Text{Words: before + strings.Join(s.T.Bout(t, l), text.Dot), Between: text.Dot}
	}
	blocking := kit.Text{Words: s.T.T("room.block_hint")}
	act := func(a action) kit.Button {
		return kit.Button{ID: kit.ID(a.verb), Words: s.T.T(verbs[a.verb]), Press: func() { s.do(a, p) }}
	}
	if p.Offer != nil {
		choice(terms("", p.Offer.Terms, p.Offer.Length), act(action{verb: join, offer: *p.Offer}))
	}
	if _, watchable := roomOf(s.now).rival(p); watchable {
		choice(terms("", p.Pairing.Terms, match.Single), act(action{verb: watch}))
	}
	if here && p.Features.Has(lobby.Challenges) && !p.Playing && !p.Blocked {
		choice(terms(s.T.T("host.title")+": ", s.terms, s.length), act(action{verb: challenge}))
	}
	shun := func(id kit.ID, words text.ID, do func(store.Block)) kit.Button {
		return kit.Button{ID: id, Words: s.T.T(words), Style: kit.Outlined, Press: func() {
			s.Dismiss()
			do(store.Block{ID: p.ID, Name: p.Name})
			s.refresh()
		}}
	}
	if rated {
		forget := func(who store.Block) { views.Forget(s.Shell, s.Ladder, who, true) }
		choice(kit.Text{Words: s.T.T("ladder.forget_hint")}, shun("forget", "ladder.forget", forget))
	}
	switch guest, mine := s.now.Phones.Guest(p.ID); {
	case p.Blocked:
		choice(blocking, act(action{verb: unblock}))
	case mine:
		remove := func(store.Block) { s.RemoveGuest(guest) }
		choice(kit.Text{Words: s.T.T("phones.remove_hint")}, shun("remove", "race.remove", remove))
	default:
		block := func(who store.Block) { views.Block(s.Shell, s.Player, who, true) }
		choice(blocking, shun("block", "room.block", block))
	}
	column := func() kit.View { return kit.Column(14, body...) }
	s.Show(&shell.Dialog{Title: "room.player", Body: column})
}
