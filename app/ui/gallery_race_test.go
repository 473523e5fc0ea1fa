package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"syscall"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/internal/clock"
	"bullpen/app/play"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A classroom is a race played through the real core, by club players. Its first player is the one at the window.
type classroom struct {
	*stage
	core   *race.Race
	entry  race.Entry
	at     time.Duration
	random *rand.Rand
}

func (s *stage) classroom(rules board.Rules, players int) *classroom {
	c := &classroom{stage: s, random: rand.New(rand.NewPCG(3, 4))}
	o, err := race.Open(race.Terms{Rules: rules, Rounds: 2, Clock: 180}, func() duel.Hash { return duel.Hash{byte(c.random.Uint32())} })
	check(s.tb, err)
	c.core, err = race.Replay(o, nil)
	check(s.tb, err)
	c.entry = race.Enter(c.core.Overview().Notice)
	for i := range players {
		alias := lobby.Name(s.T.NewName(c.random))
		name := map[int]lobby.Name{1: longName, 2: "**<b>Ann</b>**"}[i]
		if name == "" {
			name = alias
		}
		c.step(race.Event{Kind: race.Joins, Key: race.Key(fmt.Sprint(i)), Name: name, Alias: alias})
	}
	return c
}

func (c *classroom) step(e race.Event) *classroom {
	_, _ = c.core.Step(c.at, e) // those who are done are refused
	if e.Kind == race.Guesses && e.Key == "0" {
		c.entry.Pending = e.Guess
	}
	if sight, err := c.core.Sight("0"); err == nil {
		c.entry, err = c.entry.See(sight)
		check(c.tb, err)
	}
	return c
}

func (c *classroom) orders(kinds ...race.Kind) *classroom {
	for _, kind := range kinds {
		c.step(race.Event{Kind: kind})
	}
	return c
}

// plays starts a round, in which each player makes up to so many guesses, and some fewer.
func (c *classroom) plays(guesses int) *classroom {
	c.orders(race.Start)
	for n := range guesses {
		for i, key := range c.core.Keys() {
			if sight, _ := c.core.Sight(key); n < guesses-i%5 && !sight.Round.Rows.Done() {
				code, _ := solver.Club.Guess(solver.Race{Rules: c.entry.Terms.Rules, Mine: sight.Round.Rows}, c.random)
				c.at += 12 * time.Second / time.Duration(max(6, len(c.core.Keys())))
				c.step(race.Event{Kind: race.Guesses, Key: key, Guess: race.Guess{Round: sight.Round.Number, Row: n + 1, Code: code}})
			}
		}
	}
	return c
}

func (c *classroom) secondRound(guesses int) *classroom {
	return c.plays(9).orders(race.EndRound).plays(guesses)
}

func (c *classroom) finished() *classroom { return c.secondRound(9).orders(race.End) }

func (c *classroom) record() store.Game {
	return store.RaceGame(c.entry.ID, c.clock, c.core.Results(""))
}

// organised shows it as its organiser has it.
func (c *classroom) organised() *racing.Organising {
	c.now.Organising = &racing.Organising{Overview: c.core.Overview(), Record: c.record(), Away: map[race.Key]bool{"3": true}}
	c.openPort()
	c.now.Organising.Record.Started = time.Now()
	c.Visit(shell.PageEvents, c.racing)
	return c.now.Organising
}

// entered shows it as its first player has it.
func (c *classroom) entered() *racing.Entered {
	c.now.Entered = &racing.Entered{Entry: c.entry, Organiser: store.Opponent{Name: longName}, Present: true, At: clock.Now(), Started: c.clock}
	c.Visit(shell.PageEvents, c.racing)
	return c.now.Entered
}

// projected opens the projector, and goes some slides on.
func (c *classroom) projected(slides int) {
	c.organised()
	c.click("projector")
	c.settle()
	for range slides {
		c.click("later")
	}
}

// lookAtProjector turns the stage's eyes and hands to the second window.
func (s *stage) lookAtProjector() {
	s.frame = s.system.projector
	s.surface = s.frame.Content().(*kit.Surface)
	s.frame.Resize(fyne.NewSize(1280, 720))
}

func (s *stage) racesNearby() {
	for i, notice := range []race.Notice{{Terms: race.Terms{Rules: widest.Rules, Rounds: 20, Clock: 90}, Round: 12}, {Terms: race.Standard, Locked: true}} {
		_, id := testKey(byte(20 + i))
		s.now.Nearby = append(s.now.Nearby, play.Peer{Peer: lobby.Peer{ID: id, Name: []lobby.Name{longName, "Ms Ox"}[i]}, Race: &notice})
	}
}

func init() {
	classic := func(s *stage, players int) *classroom { return s.classroom(board.Classic, players) }
	maps.Copy(states, map[string]func(*stage){
		"race-start":  func(s *stage) { s.Visit(shell.PageEvents, s.racing) },
		"race-nearby": func(s *stage) { s.racesNearby(); s.Visit(shell.PageEvents, s.racing) },
		"race-lobby":  func(s *stage) { s.openLobby("Quiet Ox"); s.racesNearby() },
		"race-banner": func(s *stage) { classic(s, 3).plays(1).entered(); s.GoTo(shell.PageRules) },

		"race-empty":   func(s *stage) { classic(s, 0).organised() },
		"race-lonely":  func(s *stage) { classic(s, 0).organised().Record.Started = s.clock },
		"race-trouble": func(s *stage) { classic(s, 2).organised(); s.click("trouble") },
		"race-offline": func(s *stage) {
			classic(s, 0).organised()
			s.now.Port.Addr, s.now.Network.Known = netip.MustParseAddrPort("127.0.0.1:24280"), true
		},
		"race-gathering": func(s *stage) { classic(s, 12).organised() },
		"race-running":   func(s *stage) { classic(s, 12).secondRound(5).organised() },
		"race-break":     func(s *stage) { s.classroom(widest.Rules, 200).plays(9).orders(race.EndRound).projected(0) },
		"race-last":      func(s *stage) { classic(s, 5).secondRound(9).orders(race.EndRound).organised() },
		"race-unsaved":   func(s *stage) { classic(s, 5).plays(2).organised().Trouble = syscall.ENOSPC },
		"race-end-round": func(s *stage) { classic(s, 5).plays(1).organised(); s.click("end-round") },
		"race-remove":    func(s *stage) { classic(s, 5).organised(); s.click("remove.1") },
		"race-rename":    func(s *stage) { classic(s, 5).organised(); s.click("rename.1") },
		"race-end":       func(s *stage) { classic(s, 5).organised(); s.racing.AskToQuit(nil) },
		"race-results":   func(s *stage) { classic(s, 40).finished().organised(); s.click("player.1") },
		"race-history": func(s *stage) {
			c := classic(s, 12).finished()
			check(s.tb, s.profile.SaveGame(c.record()), s.profile.SaveGame(store.RaceGame(duel.Hash{9}, s.clock, c.entry.Results())))
			s.GoTo(shell.PageHistory)
		},
		"race-review": func(s *stage) { classic(s, 3).finished().entered(); s.click("round.1"); s.analysed() },
		"race-own-table": func(s *stage) {
			c := classic(s, 3).plays(2)
			c.organised()
			c.entered().Own = true
		},

		"race-joining": func(s *stage) { classic(s, 0).entered() },
		"race-refused": func(s *stage) { classic(s, 0).entered().Refusal = race.ErrRemoved },
		"race-seated":  func(s *stage) { classic(s, 3).entered() },
		"race-table":   func(s *stage) { s.taught(); s.classroom(colours.Rules, 12).secondRound(2).entered(); s.types("42") },
		"race-cut-off": func(s *stage) {
			e := s.classroom(widest.Rules, 3).plays(2).entered()
			e.Present, e.Pending.Code = false, "11234"
		},
		"race-paused":  func(s *stage) { classic(s, 3).plays(1).orders(race.Pause).entered() },
		"race-cracked": func(s *stage) { classic(s, 12).plays(7).entered() },
		"race-between": func(s *stage) { classic(s, 12).plays(7).orders(race.EndRound).entered() },
		"race-broken":  func(s *stage) { classic(s, 12).plays(2).orders(race.EndRound).entered().Rounds[0].Broken = true },
		"race-leave":   func(s *stage) { classic(s, 3).entered(); s.click("leave") },
		"race-over":    func(s *stage) { classic(s, 12).finished().entered() },

		"projector-empty":     func(s *stage) { classic(s, 0).projected(0) },
		"projector-gathering": func(s *stage) { classic(s, 40).projected(0) },
		"projector-12":        func(s *stage) { classic(s, 12).secondRound(6).projected(0) },
		"projector-20": func(s *stage) {
			s.classroom(colours.Rules, 20).plays(4).step(race.Event{Kind: race.Lock, On: true}).orders(race.Pause).projected(0)
		},
		"projector-40":        func(s *stage) { classic(s, 40).secondRound(6).projected(0) },
		"projector-200":       func(s *stage) { s.classroom(widest.Rules, 200).plays(6).projected(0) },
		"projector-lesson":    func(s *stage) { classic(s, 12).plays(7).orders(race.EndRound).projected(3) },
		"projector-lesson-5":  func(s *stage) { s.classroom(widest.Rules, 12).plays(7).orders(race.EndRound).projected(4) },
		"projector-standings": func(s *stage) { classic(s, 24).plays(7).orders(race.EndRound).projected(40) },
		"projector-podium":    func(s *stage) { classic(s, 40).finished().projected(0) },
		"projector-no-points": func(s *stage) { classic(s, 2).plays(1).orders(race.End).projected(0) },
	})
}
