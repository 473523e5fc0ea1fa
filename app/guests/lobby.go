package guests

import (
	"fmt"
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

var groups = map[place]text.ID{atHost: "guest.host", atPhone: "guest.phones", onNetwork: "guest.network"}

// targetOf binds a button to the terms that it was shown with, so that nobody starts a duel on others.
func targetOf(who string, terms match.Terms) web.Target {
	return web.Target(fmt.Sprint(who, terms))
}

// showLobby lists whom the guest can play.
func (p *page) showLobby() {
	p.View = web.ViewLobby
	p.showTerms(p.roster.terms)
	p.showRequests()
	scores, bid := p.scores().scores, p.now.Bid
	words := lobbyWords{play: p.t.T("today.play"), playing: p.t.Status(lobby.StatusPlaying), groups: map[place]string{}}
	for at, id := range groups {
		words.groups[at] = p.t.T(id)
	}
	for _, e := range p.roster.entries {
		if e.id != p.guest.id {
			p.Choices = append(p.Choices, p.choice(e, words, p.record(scores[e.id])))
		}
	}
	for _, level := range solver.Levels {
		p.Choices = append(p.Choices, p.computerChoice(level, words.play))
	}
	switch {
	case bid.Challenge || bid.Asked:
		asked, _ := p.now.Peer(bid.To)
		p.Status = p.t.T("banner.asked", text.With{"Name": p.t.Player(p.roster.nameOf(bid.To, asked.Name))})
	case p.now.Refusal != nil:
		p.Status, p.Alarm = wordsFor(p.t, p.now.Refusal), true
	}
}

// lobbyWords are those that every row may need, so that a long list looks them up once.
type lobbyWords struct {
	play, playing string
	groups        map[place]string
}

func (p *page) choice(e entry, words lobbyWords, record string) web.Choice {
	g := p.guest
	c := web.Choice{Group: words.groups[e.place], Person: e.person, Detail: record}
	if e.terms != p.roster.terms || e.length != match.Single {
		c.Terms = p.termsOf(e.terms, e.length)
	}
	bid := func() error { return g.Hub.ChallengeToMatch(e.id, e.terms, e.length) }
	if e.place == onNetwork {
		bid = func() error { return g.takeOffer(e) }
	}
	switch {
	case p.now.Bid.To == e.id:
		withdraw := func() error {
			g.Hub.Cancel()
			return nil
		}
		c.Buttons = []web.Button{p.button(p.t.T("dialog.cancel"), action{act: actWithdraw}, withdraw)}
	case e.busy:
		c.Detail = facts(words.playing, record)
	default:
		a := action{act: actChallenge, target: e.target}
		play := p.button(words.play, a, func() error { return g.call(e, bid) })
		play.Primary = e.place == atHost
		c.Buttons = []web.Button{play}
	}
	return c
}

// takeOffer joins a player's offer, if it still has the terms that the guest has seen.
func (g *guest) takeOffer(e entry) error {
	host, _ := g.Hub.Peer(e.id)
	if host.Offer == nil || host.Offer.Terms != e.terms || host.Offer.Length != e.length {
		return lobby.ErrTaken
	}
	return g.Hub.Join(e.id, *host.Offer)
}

func (p *page) computerChoice(level solver.Level, play string) web.Choice {
	g, terms := p.guest, p.roster.terms
	a := action{act: actComputer, target: targetOf(string(level), terms)}
	return web.Choice{
		Group:   p.t.T("guest.computer"),
		Person:  web.PersonOf(lobby.Name(p.t.Level(level)), level),
		Buttons: []web.Button{p.button(play, a, func() error { return g.computer.Play(level, terms) })},
	}
}

// showRequests lists the challenges that wait for the guest.
func (p *page) showRequests() {
	g := p.guest
	for _, q := range p.now.Requests {
		from, _ := p.now.Peer(q.From)
		name, target := p.roster.nameOf(q.From, from.Name), targetOf(q.From.String()+string(q.Length), q.Terms)
		decline := func() error {
			g.Hub.Decline(q.From, lobby.NotNow)
			return nil
		}
		accept := func() error { return g.Hub.Admit(q) }
		p.Requests = append(p.Requests, web.Choice{
			Person: web.PersonOf(name, q.From),
			Detail: facts(p.t.T("guest.challenges"), p.record(p.scores().scores[q.From])),
			Terms:  p.termsOf(q.Terms, q.Length),
			Buttons: []web.Button{
				p.button(p.t.T("rematch.decline"), action{act: actDecline, target: target}, decline),
				primary(p.button(p.t.T("banner.accept"), action{act: actAccept, target: target}, accept)),
			},
		})
	}
}

func (p *page) termsOf(terms match.Terms, length match.Length) []string {
	if length == match.Single {
		return p.t.Offer(terms)
	}
	return append(p.t.Offer(terms), p.t.Length(length))
}

// facts joins those that are not empty into one line.
func facts(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(fact string) bool { return fact == "" }), text.Dot)
}
