package tournaments

import (
	"errors"
	"maps"
	"reflect"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A listener is a player who has asked for a seat on their present link. The organiser's mu guards it.
type listener struct {
	key      seats.Key
	name     lobby.Name // as their hello last had it
	phone    bool
	refusal  seats.Refusal      // of that request, if the hall keeps no record of it
	told     tournament.Message // last
	tableDue bool               // a change of the table alone may be told
}

// A letter is a message that is to go out once what it tells of is saved.
type letter struct {
	to       peer.ID
	listener *listener
	tournament.Message
}

// hear takes a player's message. An error means that they broke the protocol.
func (o *organiser) hear(from peer.ID, m tournament.Message) error {
	var join seats.Event
	if m.Enter != nil {
		join = o.joining(from, *m.Enter)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.flushSoon()
	// A request that is refused has been overtaken, and the next sight says how.
	switch l := o.listeners[from]; {
	case m.Enter != nil:
		o.enter(from, join)
	case m.Leave:
		delete(o.listeners, from)
		_ = o.core.Step(tournament.Seating(seats.Event{Kind: seats.Leaves, Key: seats.KeyOf(from)}))
	case l == nil:
	case m.Ready != nil:
		o.core.Ready(l.key, *m.Ready)
	case m.Out != nil:
		o.core.SitOut(l.key, *m.Out)
	case m.Piece != nil:
		return o.core.Show(l.key, *m.Piece)
	}
	return nil
}

// joining returns a player's request for a seat. It is zero for one that has overtaken their hello.
func (o *organiser) joining(id peer.ID, asked tournament.Entering) seats.Event {
	join, ok := events.Joining(o.service.hub, id, lobby.Tournaments, o.venue.Texts)
	if !ok {
		return seats.Event{}
	}
	if browser, guest := o.service.config.Phone(id); guest { // only a browser can have lost the key to its seat
		join.From, join.Anew = seats.Origin{Address: browser.String()}, asked.Anew
	}
	return join
}

// enter seats a player, has them wait, or refuses them. The caller holds mu.
func (o *organiser) enter(id peer.ID, join seats.Event) {
	if join.Kind == "" {
		return // they will ask again
	}
	p, _ := o.service.hub.Peer(id)
	l := &listener{key: join.Key, name: p.Name, phone: join.From.Browser()}
	o.listeners[id] = l
	if p.Blocked && o.core.Member(l.key).Number == 0 {
		l.refusal = seats.ErrLocked
		return
	}
	err := o.core.Step(tournament.Seating(join))
	if o.known[join.Name] {
		_ = o.core.Step(tournament.Seating(seats.Event{Kind: seats.Pass, Key: l.key, Name: join.Name})) // or it waits
	}
	if k, waits := o.core.Knock(l.key); waits && k.Seat != "" && !o.venue.Hosted {
		err = o.admitUnhosted(k)
	}
	if l.refusal, _ = errors.AsType[seats.Refusal](err); err == nil && p.Bot {
		o.bots = maps.Clone(o.bots)
		o.bots[l.key] = true
	}
}

// admitUnhosted stands in for an organiser who has no window. A phone's seat that has lain empty since another day
// goes back to whoever brings its name. Any other namesake gets a new one.
func (o *organiser) admitUnhosted(k seats.Knock) error {
	order, last := k.Admission(), o.core.Member(k.Seat)
	order.Anew = !last.Awaited || !last.Phone
	return o.core.Step(tournament.Seating(order))
}

// forget says that a player's link has gone, or is a new one.
func (o *organiser) forget(id peer.ID) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.listeners[id] != nil {
		delete(o.listeners, id)
		o.flushSoon()
	}
}

// followName gives a player's seat the name that they have changed theirs to.
func (o *organiser) followName(p hub.Peer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if l := o.listeners[p.ID]; l != nil && l.name != p.Name {
		l.name = p.Name
		_ = o.core.Step(tournament.Seating(seats.Event{Kind: seats.Mends, Key: l.key, Name: p.Name})) // or it stays
		o.flushSoon()
	}
}

// attend adds the overview to a snapshot, once the core knows who is here. The caller holds mu.
func (o *organiser) attend(next *Organising) {
	here := map[seats.Key]bool{}
	for _, l := range o.listeners {
		here[l.key] = true
	}
	next.Away, next.Bots = map[seats.Key]bool{}, o.bots
	for _, key := range o.core.Keys() {
		next.Away[key] = !here[key]
	}
	o.core.Attend(next.Away)
	next.Overview = o.core.Overview()
	for _, s := range next.Seats {
		if s.From.Browser() && !s.Gone && !o.informed[s.Key] && !next.Members[s.Key].Out {
			next.Untold++
		}
	}
}

// letters returns the news for each player. The caller holds mu.
func (o *organiser) letters() (letters []letter) {
	for id, l := range o.listeners {
		if m := o.newsFor(l); l.lacks(m) {
			letters = append(letters, letter{to: id, listener: l, Message: m})
		}
	}
	return letters
}

func (o *organiser) newsFor(l *listener) tournament.Message {
	m := tournament.Message{ID: o.id}
	sight, err := o.core.Sight(l.key)
	k, waits := o.core.Knock(l.key)
	switch m.Refusal, _ = errors.AsType[seats.Refusal](err); {
	case err == nil:
		m.Sight, l.refusal = &sight, ""
	case waits:
		m.Refusal, m.Knock = "", &tournament.Knock{Name: k.Name, Alias: k.Alias, Taken: k.Seat != ""}
	case l.refusal != "":
		m.Refusal = l.refusal
	case m.Refusal == seats.ErrNoSeat || !o.core.Phase().Open():
		m.Refusal = seats.ErrOver
	}
	return m
}

// lacks reports whether a message is news. A wait that runs down is none, and the table is news once a second.
func (l *listener) lacks(m tournament.Message) bool {
	told := l.told
	if m.Sight == nil || told.Sight == nil {
		return !reflect.DeepEqual(m, told)
	}
	now, was := *m.Sight, *told.Sight
	if now.Match != nil && was.Match != nil && now.Match.Left <= was.Match.Left && now.Match.Left > 0 {
		was.Match = new(*was.Match)
		was.Match.Left = now.Match.Left
	}
	if !l.tableDue {
		was.Table = now.Table
	}
	l.tableDue = false
	return !reflect.DeepEqual(now, was)
}

// post sends a letter. At an end or a stop, the results go in its place. The caller holds flushing.
func (o *organiser) post(l letter) {
	o.mu.Lock()
	ended := l.Sight != nil && !l.Sight.Phase.Open()
	l.listener.told, o.informed[l.listener.key] = l.Message, ended
	o.mu.Unlock()
	if ended {
		o.service.sendSheets(l.to, o.id, o.sheetsFor(l.listener))
		return
	}
	if l.Sight != nil && l.Sight.Match != nil {
		f := *l.Sight.Match
		opponent, _ := o.service.hub.Peer(f.Pact.Player(f.Pact.SideOf(l.to).Other()))
		f.Addr, l.Sight = opponent.Route.Addr, new(*l.Sight)
		l.Sight.Match = &f
	}
	o.service.send(l.to, l.Message)
}

// sheetsFor returns the results as a player is sent them. A phone has no use for the guesses.
func (o *organiser) sheetsFor(l *listener) []tournament.Sheet {
	if o.sheets.whole == nil {
		o.sheets.whole, o.sheets.bare = o.shown.Public.Sheets(), o.shown.Public.WithoutRows().Sheets()
	}
	if l.phone {
		return o.sheets.bare
	}
	return o.sheets.whole
}
