package play

import (
	"context"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/lan"
)

// A ListenError is a failure to open the network port.
type ListenError struct{ Err error }

func (e *ListenError) Error() string { return e.Err.Error() }

// Connect goes on the network, unless it is there already.
func (a *Arena) Connect() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	_, err := a.connect()
	return err
}

// connect returns the node, which it starts if need be. The caller holds setup, without
// which node, mesh and closed do not change.
func (a *Arena) connect() (*lan.Node, error) {
	if a.closed {
		return nil, ErrClosed
	}
	if a.node != nil {
		return a.node, nil
	}
	c := a.config
	node, err := lan.Open(lan.Config{Key: c.Profile.Key(), Log: c.Log, Port: c.Port, Loopback: c.Loopback}, a.mesh, a.networkChanged)
	if err != nil {
		return nil, &ListenError{err}
	}
	node.Start()
	a.update(func() { a.node = node })
	return node, nil
}

// yieldPort runs open with the LAN's node off a port, and then starts that node on the next. The caller holds setup.
func (a *Arena) yieldPort(port uint16, open func() error) error {
	if a.node == nil || a.node.Port() != port {
		return open()
	}
	a.node.Close()
	a.update(func() { a.node = nil })
	err := open()
	_, failure := a.connect()
	a.logError("the local network is not back", failure)
	return err
}

// disconnect ends every link, and waits for the sessions in use. The caller holds setup.
func (a *Arena) disconnect() {
	a.stopComputer()
	a.stopLine()
	if a.node != nil {
		a.node.Close()
	}
	a.mesh.Close()
	a.inUse.Wait()
}

// Find connects to whoever is at an address, so that their offer is listed.
func (a *Arena) Find(ctx context.Context, address lan.Address) (peer.ID, error) {
	a.setup.Lock()
	node, err := a.connect()
	a.setup.Unlock()
	if err != nil {
		return "", err
	}
	// What the node makes of a link, its route and whether it is a twin's, depends on my own addresses.
	if _, err := a.Await(ctx, func(s Snapshot) bool { return s.Network.Known }); err != nil {
		return "", err
	}
	return node.Dial(ctx, address)
}

func (a *Arena) networkChanged(status lan.Status) {
	a.update(func() { a.status = status })
	s, err := a.acquire(a.table)
	if err != nil {
		return // there is no duel to tell
	}
	go func() { // discovery must not wait for a save
		defer a.release(s)
		a.logError("route not checked", s.checkRoute(func() lan.Status { return a.Snapshot().Network }))
	}()
}

// attendToOpponent tells the mesh whose silence matters, and looks for an opponent who
// has gone quiet, each second until the duel is settled. The caller holds mu.
func (a *Arena) attendToOpponent() {
	s := a.table()
	if s == nil || s.shown.view.Settled {
		a.mesh.Favour("")
		return
	}
	a.mesh.Favour(s.opponent)
	missing := s.shown.view.Silence > 0 || a.contacts[s.opponent] == nil
	if !missing || a.node == nil || s.shown.record.Game.Mode != store.ModeDuel || s.shown.record.Route.Way != "" {
		return
	}
	if now := a.config.Clock.Now(); now.Up >= a.nextSeek {
		a.nextSeek = now.Up + 900*time.Millisecond
		a.node.Seek(s.opponent, s.shown.record.Route.Addr)
	}
}
