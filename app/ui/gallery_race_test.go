package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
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
	"bullpen/board/course"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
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
	o, err := race.Open(race.Plan{Terms: race.Terms{Rules: rules, Rounds: 2, Clock: 180, Own: true}}, func() duel.Hash { return duel.Hash{byte(c.random.Uint32())} })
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
		c.step(race.Event{Kind: seats.Joins, Key: seats.Key(fmt.Sprint(i)), Name: name, Alias: alias, Anew: true})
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

func (c *classroom) orders(kinds ...seats.Kind) *classroom {
	for _, kind := range kinds {
		c.step(race.Event{Kind: kind})
	}
	return c
}

// plays starts a round, in which each player makes up to so many guesses, and some fewer.
func (c *classroom) plays(guesses int) *classroom {
	c.orders(race.Start)
	for n := range guesses {
		for i, key := range c.core.Hall().Keys() {
			if sight, _ := c.core.Sight(key); n < guesses-i%5 && !sight.Round.Rows.Done() {
				code, _ := solver.Club.Guess(solver.Race{Rules: c.entry.Terms.Rules, Mine: sight.Round.Rows}, c.random)
				c.at += 12 * time.Second / time.Duration(max(6, len(c.core.Hall().Keys())))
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
	c.now.Organising = &racing.Organising{Overview: c.core.Overview(), Record: c.record(), Away: map[seats.Key]bool{"3": true}}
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

// projected opens the projector.
func (c *classroom) projected() *racing.Organising {
	o := c.organised()
	c.click("projector")
	return o
}

// teaching shows the first slide that suits of a lesson, of whose phones some have answered.
func (c *classroom) teaching(solved bool, suits func(course.Slide) bool) {
	o := c.plays(12).orders(race.EndRound).organised()
	l, err := racing.NewLesson(o, "")
	check(c.tb, err)
	l.At, l.Solved = max(0, slices.IndexFunc(l.Slides, suits)), solved
	if q := l.Slide().Question; q != nil {
		l.Tally = []racing.Count{{Reply: q.Right, Right: true, Times: 11}, {Reply: course.Reply{Digits: []board.Digit{1, 3, 8, 9}}, Times: 6}}
	}
	o.Lesson = l
	c.click("projector")
}

// withNewcomers has two names wait to be passed, two players wait at the door, and one removed.
func (c *classroom) withNewcomers() *classroom {
	from := seats.Origin{Machine: "one"}
	c.step(race.Event{Kind: seats.Vet, On: true})
	for _, name := range []lobby.Name{"Rude", "Zofia", "Щеглов-Шишкин Вячеслав"} {
		c.step(race.Event{Kind: seats.Joins, Key: seats.Key(name), From: from, Name: name, Alias: lobby.Name(c.T.NewName(c.random))})
	}
	c.step(race.Event{Kind: seats.Remove, Key: "Rude"})
	return c
}

func (c *classroom) withKnocks() *classroom {
	c.step(race.Event{Kind: seats.Joins, Key: "back", Name: c.core.Overview().Runners[3].Name, Alias: "Merry Otter"})
	c.step(race.Event{Kind: seats.Joins, Key: "twin", Name: longName, Alias: "Bold Lynx"})
	return c.step(race.Event{Kind: seats.Joins, Key: "new", From: seats.Origin{Machine: "one"}, Name: "Newcomer", Alias: "Sunny Fox"})
}

// fiveB stores a class with some lessons, and shows the Events page.
func (s *stage) fiveB(lessons int) {
	c := s.classroom(board.Classic, 9).finished()
	class := race.Class{ID: "5b", Name: longName, Pupils: []lobby.Name{"Absent Ann"}}
	for _, r := range c.core.Overview().Runners[1:] {
		class.Pupils = append(class.Pupils, r.Name)
	}
	for week := range lessons {
		g := store.RaceGame(duel.Hash{byte(week)}, s.clock.AddDate(0, 0, 7*week), c.core.Results(""))
		check(s.tb, s.profile.SaveGame(g), s.profile.SaveClass(class, g.ID))
	}
	check(s.tb, s.profile.SaveClass(class))
	s.Set(func(set *store.Settings) { set.Class = class.ID })
	s.racing.RecallTerms()
	s.Visit(shell.PageEvents, s.racing)
	s.settle()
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

var shortRules = board.Rules{Digits: 3, Format: board.Totals}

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
		"race-break":     func(s *stage) { s.classroom(widest.Rules, 200).plays(9).orders(race.EndRound).projected() },
		"race-last":      func(s *stage) { classic(s, 5).secondRound(9).orders(race.EndRound).organised() },
		"race-unsaved":   func(s *stage) { classic(s, 5).plays(2).organised().Trouble = syscall.ENOSPC },
		"race-end-round": func(s *stage) { classic(s, 5).plays(1).organised(); s.click("end-round") },
		"race-names":     func(s *stage) { classic(s, 2).withNewcomers().organised() },
		"race-knocks": func(s *stage) {
			classic(s, 4).withNewcomers().plays(2).orders(race.Pause).withKnocks().organised().Moved = true
		},
		"race-player":  func(s *stage) { classic(s, 2).plays(9).orders(race.EndRound).organised(); s.click("see.1") },
		"race-rename":  func(s *stage) { classic(s, 2).organised(); s.click("rename.1") },
		"race-options": func(s *stage) { s.Visit(shell.PageEvents, s.racing); s.clicks("options numbers.1") },
		"race-print":   func(s *stage) { s.Visit(shell.PageEvents, s.racing); s.reveal("print") },
		"class-chosen": func(s *stage) { s.fiveB(0) },
		"class-new":    func(s *stage) { s.Visit(shell.PageEvents, s.racing); s.click("new-class") },
		"class-edit":   func(s *stage) { s.fiveB(0); s.click("marks.5b"); s.settle(); s.click("edit") },
		"class-marks":  func(s *stage) { s.fiveB(12); s.click("marks.5b"); s.settle() },
		"race-end":     func(s *stage) { classic(s, 5).organised(); s.racing.AskToQuit(nil) },
		"race-results": func(s *stage) { classic(s, 40).finished().organised(); s.click("player.1") },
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
		"race-refused": func(s *stage) { classic(s, 0).entered().Refusal = seats.ErrRemoved },
		"race-seated":  func(s *stage) { classic(s, 3).entered() },
		"race-table":   func(s *stage) { s.taught(); s.classroom(colours.Rules, 12).secondRound(2).entered(); s.types("42") },
		"race-cut-off": func(s *stage) {
			e := s.classroom(widest.Rules, 3).plays(2).entered()
			e.Present, e.Pending.Code = false, "11234"
		},
		"race-hint": func(s *stage) {
			classic(s, 3).step(race.Event{Kind: race.Help, Key: "0", Aid: race.Hints}).plays(4).entered()
			s.settle()
		},
		"race-paused":  func(s *stage) { classic(s, 3).plays(1).orders(race.Pause).entered() },
		"race-cracked": func(s *stage) { classic(s, 12).plays(7).entered() },
		"race-between": func(s *stage) { classic(s, 12).plays(7).orders(race.EndRound).entered() },
		"race-broken":  func(s *stage) { classic(s, 12).plays(2).orders(race.EndRound).entered().Rounds[0].Broken = true },
		"race-leave":   func(s *stage) { classic(s, 3).entered(); s.click("leave") },
		"race-over":    func(s *stage) { classic(s, 12).finished().entered() },

		"projector-empty":     func(s *stage) { classic(s, 0).projected() },
		"projector-gathering": func(s *stage) { classic(s, 40).projected() },
		"projector-12":        func(s *stage) { classic(s, 12).secondRound(6).projected() },
		"projector-20": func(s *stage) {
			s.classroom(colours.Rules, 20).plays(4).step(race.Event{Kind: seats.Lock, On: true}).orders(race.Pause).projected()
		},
		"projector-40":        func(s *stage) { classic(s, 40).secondRound(6).projected() },
		"projector-200":       func(s *stage) { s.classroom(widest.Rules, 200).plays(6).projected() },
		"projector-6":         func(s *stage) { classic(s, 6).plays(6).projected().Bots = map[seats.Key]bool{"4": true} },
		"projector-rules":     func(s *stage) { s.classroom(widest.Rules, 3).organised(); s.click("rules") },
		"projector-countdown": func(s *stage) { classic(s, 3).orders(race.Count).projected() },
		"projector-moved":     func(s *stage) { classic(s, 6).plays(1).orders(race.Pause).withKnocks().projected().Moved = true },
		"projector-question": func(s *stage) {
			classic(s, 6).teaching(false, func(l course.Slide) bool { return len(l.Rows) > 1 && l.Step.Kind != "" })
		},
		"projector-pick": func(s *stage) {
			s.classroom(shortRules, 6).teaching(false, func(l course.Slide) bool { return l.Question != nil && l.Question.Picks() })
		},
		"projector-step": func(s *stage) {
			classic(s, 6).teaching(true, func(l course.Slide) bool { return len(l.Rows) > 2 && l.Step.Kind != "" })
		},
		"projector-step-5": func(s *stage) {
			s.classroom(widest.Rules, 2).teaching(true, func(l course.Slide) bool { return len(l.Rows) > 4 })
		},
		"projector-secret": func(s *stage) { s.classroom(colours.Rules, 3).teaching(true, course.Slide.Ends) },
		"projector-ties": func(s *stage) {
			o := classic(s, 14).finished().projected()
			for i := range o.Standings {
				o.Standings[i].Place, o.Standings[i].Points = min(3, 1+i/2*2), 9-min(1, i/2)
			}
		},
		"projector-standings": func(s *stage) { classic(s, 24).plays(7).orders(race.EndRound).projected() },
		"projector-podium":    func(s *stage) { classic(s, 40).finished().projected() },
		"projector-no-points": func(s *stage) { classic(s, 2).plays(1).orders(race.End).projected() },
	})
}
