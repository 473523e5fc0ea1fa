// Package serving owns the one web port: its address, its code and its pass. The port opens when a
// game asks for it, and stays the same until the host closes it, even if the program is killed.
package serving

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/events"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/net/lan"
	"bullpen/net/mesh"
)

// lookEvery is how often an open port lists my addresses, while the local network's node does not.
const lookEvery = 5 * time.Second

// A Store keeps the port's record.
type Store interface {
	WebPort() (store.WebPort, error)
	SaveWebPort(*store.WebPort) error
}

// A Service is one player's web port. Its methods are safe to call from any goroutine, and
// return once their effect is on the disk.
type Service struct {
	hub   *hub.Hub
	store Store

	// switching orders the changes of the port, and is held over its disk and its socket.
	switching sync.Mutex
	stopTimer context.CancelFunc
	timers    sync.WaitGroup

	// These are set under switching too.
	mu     sync.Mutex
	site   *web.Site // nil while the port is closed
	record store.WebPort
	looked lan.Status
}

// New adds the service to a hub. It opens no port.
func New(h *hub.Hub, kept Store) *Service {
	s := &Service{hub: h, store: kept}
	h.Register(hub.Service{Close: s.close})
	return s
}

// Serve puts a game in place of any of its kind, and opens the port unless it is open. If listen has an
// address, that is then the only one that browsers can reach. With no port number, one is picked.
func (s *Service) Serve(kind web.Kind, game web.Game, listen netip.AddrPort) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.hub.Closed() {
		return hub.ErrClosed
	}
	if s.site == nil {
		return s.open(kind, game, listen)
	}
	if !serves(s.record, kind) {
		if err := s.save(with(s.record, kind)); err != nil {
			return err
		}
	}
	s.site.Put(kind, game)
	return nil
}

func serves(record store.WebPort, kind web.Kind) bool {
	return slices.Contains(record.Kinds, string(kind))
}

func with(record store.WebPort, kind web.Kind) store.WebPort {
	if !serves(record, kind) {
		record.Kinds = append(slices.Clip(record.Kinds), string(kind))
	}
	return record
}

// open opens the port as it was left, or else with a new code and pass. The caller holds switching.
func (s *Service) open(kind web.Kind, game web.Game, listen netip.AddrPort) error {
	record := s.recent()
	record.Code = cmp.Or(record.Code, string(web.NewCode(fresh.Random())))
	record.Pass = cmp.Or(record.Pass, string(web.NewPass()))
	switch only := listen.Addr(); {
	case only.IsValid() && !only.IsUnspecified():
		record.Host = only
	case !only.IsValid() && s.hub.Loopback:
		record.Host = localhost
	case only.IsValid() || !serves(record, kind): // only a game that goes on keeps to the address that it had
		record.Host = netip.Addr{}
	}
	site, err := web.Listen(netip.AddrPortFrom(record.Host, listen.Port()), record.Port)
	if err != nil {
		return &mesh.ListenError{Err: err}
	}
	record.Port = site.Port()
	if err := s.save(with(record, kind)); err != nil {
		site.Close()
		return err
	}
	looked := lan.Look()
	site.Put(kind, game)
	s.update(func() { s.site, s.looked = site, looked })
	site.Serve(web.Code(record.Code), web.Pass(record.Pass))
	s.hub.Log.Info("web port opened", "port", record.Port)

	opening, cancel := context.WithCancel(context.Background())
	s.stopTimer = cancel
	s.timers.Go(func() {
		for clock.Pause(opening, s.hub.Clock, lookEvery) == nil {
			s.tend()
		}
	})
	return nil
}

// recent returns the saved record, or the zero one if that is old or cannot be read.
func (s *Service) recent() store.WebPort {
	record, err := s.store.WebPort()
	s.hub.Warn("web port not read", err)
	if err != nil || events.Abandoned(s.hub, record.Touched) {
		return store.WebPort{}
	}
	return record
}

// save stores a record as touched now, and only then takes it. The caller holds switching.
func (s *Service) save(record store.WebPort) error {
	record.Touched = s.hub.Clock.Now().Wall
	if err := s.store.SaveWebPort(&record); err != nil {
		return err
	}
	s.update(func() { s.record = record })
	return nil
}

// tend keeps an open port's record recent, and its addresses right.
func (s *Service) tend() {
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.site == nil {
		return
	}
	if s.hub.Clock.Now().Wall.Sub(s.record.Touched).Abs() >= events.TouchEvery {
		_ = s.save(s.record) // it is tried again, and the games report a disk that is full
	}
	if s.hub.Network().Known {
		return
	}
	if looked := lan.Look(); !slices.Equal(looked.Addrs, s.looked.Addrs) {
		s.update(func() { s.looked = looked })
	}
}

// update makes a change under the lock, and publishes it.
func (s *Service) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.hub.Publish()
}

// Left reports whether a kind of game was being served when the program stopped, not long ago.
func (s *Service) Left(kind web.Kind) bool { return serves(s.recent(), kind) }

// Serves reports whether the port is open, with a game of a kind.
func (s *Service) Serves(kind web.Kind) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.site != nil && s.site.Serves(kind)
}

// Pass returns that of the present opening, or "" while the port is closed.
func (s *Service) Pass() web.Pass {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.site == nil {
		return ""
	}
	return web.Pass(s.record.Pass)
}

// Port returns the port as it is now, or nil while it is closed.
func (s *Service) Port() *Port {
	network := s.hub.Network()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.site == nil {
		return nil
	}
	if !network.Known {
		network = s.looked
	}
	return portOn(network, s.record)
}

// Addresses lists those at which browsers may find the port, with the one that is shown first.
// It is empty with no network, and nil while the port is closed.
func (s *Service) Addresses() []netip.Addr {
	port := s.Port()
	if port == nil {
		return nil
	}
	addrs := []netip.Addr{}
	for _, at := range port.Addrs {
		if at == port.Addr {
			addrs = slices.Insert(addrs, 0, at.Addr())
		} else {
			addrs = append(addrs, at.Addr())
		}
	}
	return addrs
}

// ShowAddress picks which of an open port's addresses players are given.
func (s *Service) ShowAddress(addr netip.Addr) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.site == nil {
		return nil
	}
	record := s.record
	record.Shown = addr
	return s.save(record)
}

// Shut closes the port for good, and tells the pages that are waiting. The next opening has another code.
// The port is closed even if its record cannot be forgotten.
func (s *Service) Shut() error {
	s.switching.Lock()
	defer s.switching.Unlock()
	err := s.store.SaveWebPort(nil)
	s.stop((*web.Site).Shut)
	return err
}

// close closes the socket, and leaves the record.
func (s *Service) close() {
	s.switching.Lock()
	s.stop((*web.Site).Close)
	s.switching.Unlock()
	s.timers.Wait()
}

// stop ends the site, if there is one. The caller holds switching.
func (s *Service) stop(end func(*web.Site)) {
	if s.site == nil {
		return
	}
	s.stopTimer()
	end(s.site)
	s.update(func() { s.site = nil })
	s.hub.Log.Info("web port closed")
}
