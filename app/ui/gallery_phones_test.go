package ui

import (
	"maps"
	"net/netip"
	"syscall"

	"bullpen/app/guests"
	"bullpen/app/serving"
	"bullpen/app/store"
	"bullpen/app/ui/internal/phones"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// openPort shows the web port as open, with no game for phones.
func (s *stage) openPort() {
	addrs := []netip.AddrPort{netip.MustParseAddrPort("192.168.100.209:24280"), netip.MustParseAddrPort("10.8.0.2:24280")}
	s.now.Port = &serving.Port{Addrs: addrs, Addr: addrs[0], Code: "k7mq"}
}

// party shows the lobby with so many guests, who are in every state.
func (s *stage) party(count int) []guests.Guest {
	s.hostOn(widest)
	s.openLobby()
	s.openPort()
	s.now.Phones.Open = true
	for i := range count {
		p := player(byte(30+i), []lobby.Name{longName, "Ann", "**<b>Bob</b>**", "Ann", "Тихий Бык"}[i%5])
		g := guests.Guest{ID: p.ID, Name: p.Name, Present: i%5 < 3, Dueling: i%5 == 2 || i%5 == 3}
		s.now.Phones.Guests = append(s.now.Phones.Guests, g)
		if g.Present {
			p.Phone, p.Playing, p.Score = true, g.Dueling, store.Score{Wins: 4 * i, Losses: 2 * i, Duels: 6 * i}
			s.now.Nearby = append(s.now.Nearby, p)
		}
	}
	return s.now.Phones.Guests
}

// againstPhone shows a duel against my own guest.
func (s *stage) againstPhone(c *scene) {
	table := c.table(longName)
	table.Record.Route.Phone, table.Series.Wins = true, 1
	s.openPort()
	s.now.Phones = guests.Snapshot{Open: true, Guests: []guests.Guest{{ID: table.Pact.Guest, Name: longName, Present: !c.cut, Dueling: !table.Over}}}
	s.seat(table)
}

// A stuckPort is a web port that does not open.
type stuckPort struct {
	phones.Port
	err error
}

func (p stuckPort) OpenPhones(match.Terms, netip.AddrPort) error { return p.err }

func (s *stage) failToOpen(err error) {
	s.phones.Port = stuckPort{err: err}
	s.openLobby()
	s.click("phones")
}

func init() {
	maps.Copy(states, map[string]func(*stage){
		"phones-empty":   func(s *stage) { s.party(0); s.click("port") },
		"phones-guests":  func(s *stage) { s.party(5); s.click("port") },
		"phones-200":     func(s *stage) { s.party(200); s.click("port") },
		"phones-trouble": func(s *stage) { s.party(0); s.clicks("port trouble") },
		"phones-offline": func(s *stage) {
			s.party(0)
			s.now.Port.Addr, s.now.Network.Known = netip.MustParseAddrPort("127.0.0.1:24280"), true
			s.click("port")
		},
		"phones-ipv6": func(s *stage) {
			s.party(0)
			s.now.Port.Addr = netip.MustParseAddrPort("[2001:db8:85a3:1234:5678:8a2e:3700:7334]:24280")
			s.click("port")
		},
		"phones-unsaved":    func(s *stage) { s.party(3); s.now.Phones.Trouble = syscall.ENOSPC; s.click("port") },
		"phones-no-port":    func(s *stage) { s.failToOpen(&mesh.ListenError{Err: syscall.EADDRINUSE}) },
		"phones-disk-full":  func(s *stage) { s.failToOpen(syscall.ENOSPC) },
		"phones-remove":     func(s *stage) { s.phones.AskToRemove(s.party(3)[2]) },
		"phones-close":      func(s *stage) { s.party(3); s.clicks("port close-port") },
		"phones-lobby":      func(s *stage) { s.party(5) },
		"phones-player":     func(s *stage) { s.click("more." + kit.ID(s.party(2)[1].ID.String())) },
		"phones-race":       func(s *stage) { s.classroom(board.Classic, 3).organised(); s.click("port") },
		"phones-race-first": func(s *stage) { s.party(5); s.classroom(board.Classic, 3).organised(); s.click("port") },
		"phones-race-wait":  func(s *stage) { s.party(5); s.classroom(board.Classic, 3).organised() },
		"phones-closed":     func(s *stage) { s.phones.Open() },
		"phones-race-done":  func(s *stage) { s.openPort(); s.Visit(shell.PageEvents, s.racing) },
		"phones-picking":    func(s *stage) { s.againstPhone(newScene(widest).wait(4)); s.now.Table.Listens = true },
		"phones-away":       func(s *stage) { s.againstPhone(outOfReach(9)) },
		"phones-table":      func(s *stage) { s.againstPhone(newScene(colours).play(midGame)); s.click("table") },
		"phones-end": func(s *stage) {
			s.againstPhone(newScene(colours).play(midGame).step(match.Guest, duel.Resign{}))
		},
		"projector-locked": func(s *stage) {
			s.classroom(board.Classic, 3).step(race.Event{Kind: seats.Lock, On: true}).projected()
		},
	})
}
