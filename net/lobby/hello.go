package lobby

import (
	"slices"

	"bullpen/board/solo"
)

// Name returns mine.
func (r *Room) Name() Name { return r.name }

// Features returns those that my hello lists.
func (r *Room) Features() Features { return r.features }

// Traits returns what my hello says of me.
func (r *Room) Traits() Traits { return r.traits }

// Rename changes my name.
func (r *Room) Rename(name Name) {
	r.name = name
	r.announce(everyone)
}

// Introduce sets what my hello says of me.
func (r *Room) Introduce(features Features, traits Traits) { r.features, r.traits = features, traits }

func (r *Room) hello() Hello {
	return Hello{Name: string(r.name), Offer: r.offer, Features: r.features, Traits: r.traits, Activity: r.activity()}
}

func (r *Room) activity() Activity {
	switch t := r.table; {
	case r.features == Features{}: // it only duels, as the computer opponent does
		return Activity{}
	case t.occupied(r.now) && t.public && !r.traits.Private:
		return Activity{Playing: true, Pairing: Pairing{With: t.opponent, Terms: t.pact.Terms}}
	case t.occupied(r.now), r.engaged:
		return Activity{Playing: true}
	}
	onlooker := !r.features.Has(Challenges)
	return Activity{Away: onlooker || r.desk.away(r.now)}
}

// greet sends a peer as much of my hello as it may have.
func (r *Room) greet(p *Peer) {
	hello := r.hello()
	if p.Outside {
		r.send(p.ID, Message{Hello: new(hello.outward())})
		return
	}
	if r.blocked[p.ID] {
		hello.Offer = nil
	}
	if r.Shuns(p.ID) {
		hello.Daily = Daily{}
	}
	if r.Hides(p.ID) {
		hello.Pairing = Pairing{}
	}
	if p.confided {
		veil, private := r.veilOf(r.me, p)
		hello.Veil, hello.Private = veil, hello.Private || private
	}
	r.send(p.ID, Message{Hello: &hello})
}

// outward returns as much of a hello as passes to or from a peer outside.
func (h Hello) outward() Hello {
	features := slices.DeleteFunc([]Feature{Challenges, Phrases}, func(f Feature) bool { return !h.Features.Has(f) })
	return Hello{
		Name:     h.Name,
		Features: FeaturesOf(features...),
		Traits:   Traits{Bot: h.Bot, Private: true, Unrated: true},
	}
}

func everyone(*Peer) bool { return true }

func inside(p *Peer) bool { return !p.Outside }

// announce sends my hello to the peers for whom it is news.
func (r *Room) announce(news func(*Peer) bool) {
	r.announced, r.veilChanged = r.hello(), false
	for _, p := range r.peers {
		if news(p) {
			r.greet(p)
		}
	}
}

func (r *Room) greeted(p *Peer, h Hello) error {
	first := !p.greeted
	if err := r.hear(p, h); err != nil {
		return err
	}
	if first {
		r.repeatVeil(p) // now that its features are known
	}
	if r.table.against(p.ID) {
		r.meetOpponent()
	}
	return nil
}

func (d Daily) possible() bool {
	const most = 9999 // Easy has no limit, but a row has
	return d.Day > 0 && d.Guesses > 0 && d.Guesses <= most && (d.Easy || d.Guesses <= solo.NormalGuesses)
}
