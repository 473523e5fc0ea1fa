package duels

import (
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

const (
	// maxSettled is how many old duels are brought up at one meeting.
	maxSettled = 20
	// seekEvery is a little less than the second between a duel's steps.
	seekEvery = 900 * time.Millisecond
)

// playing returns the duel at the table as it was last shown, if there is one.
func (d *Service) playing() (p Progress, atTable bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.table == nil {
		return Progress{}, false
	}
	return d.table.shown, true
}

// came takes up the duel that I am playing with a peer, and those that we have not settled.
func (d *Service) came(p hub.Peer) {
	var playing store.GameID
	if table, atTable := d.playing(); atTable && table.Opponent() == p.ID {
		playing = table.Record.Game.ID
		reconnect := func(s *session, _ Progress) error { return s.reconnect(p.Route) }
		d.hub.Warn("duel not taken up", d.inStoredDuel(playing, reconnect))
	}
	d.hub.Warn("old duels not settled", d.settleWith(p, playing))
}

// settleWith brings up the duels that I have not settled with a peer, but for the one being played.
func (d *Service) settleWith(p hub.Peer, playing store.GameID) error {
	open, err := d.config.Store.OpenDuels()
	open = slices.DeleteFunc(open, func(o store.OpenDuel) bool {
		return o.Opponent != p.ID || o.ID == playing || !o.Over && d.config.Unattended
	})
	greet := func(s *session, _ Progress) error { return s.play(hail(p.Route)) }
	for _, o := range open[:min(len(open), maxSettled)] {
		err = errors.Join(err, d.inStoredDuel(o.ID, greet))
	}
	return err
}

func (d *Service) spoke(from peer.ID, f wire.Frame) error {
	if f.Duel != nil {
		return d.hear(from, f.Duel.Duel, *f.Duel)
	}
	return d.hear(from, *f.Unknown, duel.Unknown{})
}

// hear plays a peer's word on a duel. Nobody but its opponent can touch one, and a word on
// any but the table's is costly.
func (d *Service) hear(from peer.ID, id duel.Hash, in duel.Input) error {
	table, atTable := d.playing()
	playing := atTable && table.ID == id && table.Opponent() == from
	if !playing {
		if err := d.hub.Charge(from); err != nil {
			return err
		}
	}
	_, disowns := in.(duel.Unknown)
	return d.inDuel(id, func(s *session) error {
		p, err := s.load()
		theirs := err == nil && p.Opponent() == from
		unreadable := errors.As(err, new(*store.Error)) && !errors.Is(err, store.ErrNoGame)
		switch {
		case theirs && d.config.Unattended && !p.Over:
			// Nobody is here to move. To the duel I am as missing as if nothing ran.
		case theirs && disowns && p.Record.Settled && !playing:
			// It is too late to disown it.
		case theirs:
			return s.play(in)
		case unreadable:
			// It may well be there. Saying otherwise would end it for good.
			d.hub.Warn("duel not read", err)
		case !disowns:
			d.deny(from, id)
		}
		return nil
	})
}

// deny says that I have no record of a duel, unless its Admit may be on the way.
func (d *Service) deny(to peer.ID, id duel.Hash) {
	var awaited bool
	d.hub.Read(func(room *lobby.Room) { awaited = room.Awaits(to) })
	if !awaited {
		d.hub.Send(to, wire.Frame{Unknown: &id})
	}
}

func (d *Service) networkChanged() {
	s, err := d.acquire(func() *session { return d.table })
	if err != nil {
		return // there is no duel to tell
	}
	go func() { // discovery must not wait for a save
		defer d.release(s)
		d.hub.Warn("route not checked", s.checkRoute())
	}()
}

// attendToOpponent tells the mesh whose silence matters, and looks on the local network for an
// opponent who has gone quiet, each second until the duel is settled.
func (d *Service) attendToOpponent() {
	table, atTable := d.playing()
	if !atTable || table.Settled {
		d.hub.Mesh().Favour("")
		return
	}
	opponent, route := table.Opponent(), table.Record.Route
	d.hub.Mesh().Favour(opponent)
	_, connected := d.hub.Peer(opponent)
	missing := table.Silence > 0 || !connected
	if missing && table.Record.OnLAN() && d.maySeek() {
		d.hub.Seek(opponent, route.Addr)
	}
}

func (d *Service) maySeek() bool {
	now := d.hub.Clock.Now().Up
	d.mu.Lock()
	defer d.mu.Unlock()
	due := now >= d.nextSeek
	if due {
		d.nextSeek = now + seekEvery
	}
	return due
}
