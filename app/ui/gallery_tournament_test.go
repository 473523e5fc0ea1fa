package ui

import (
	"maps"
	"syscall"
	"time"

	"bullpen/app/internal/clock"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/tournament/tournamenttest"
)

// A cup is a tournament played through the real core. Its first player is the one at the window.
type cup struct {
	*stage
	club *tournamenttest.Club
}

var cupPlan = tournament.Plan{Title: "Friday Cup", Terms: tournament.Standard.Terms, Wait: 120}

func (s *stage) cup(players int) *cup { return s.cupOn(cupPlan, players) }

func (s *stage) cupOn(plan tournament.Plan, players int) *cup {
	c := &cup{stage: s, club: tournamenttest.New(s.tb, plan)}
	for i := range players {
		c.club.Join(append([]lobby.Name{"Ana", longName, "Chen", "Dana", "Eva", "Farid"}, lobby.Name(s.T.NewName(c.club.Random)))[min(i, 6)])
	}
	return c
}

func (c *cup) last() tournament.Round { return c.club.Results().Rounds[c.club.Overview().Round-1] }

// rounds has some go by quickly, with the first match of each played and the rest set.
func (c *cup) rounds(count int) *cup {
	for range count {
		c.club.Start()
		for i, m := range c.last().Matches {
			for n := 1; n <= 2; n++ {
				if winner := m.Players[c.club.Random.IntN(2)]; i < 3 {
					c.club.Win(winner)
				} else {
					c.club.Do(tournament.Event{Kind: tournament.Rule, Slot: tournament.Slot{Round: c.club.Overview().Round, Match: i + 1, Duel: n}, Player: winner})
				}
			}
		}
	}
	return c
}

// midRound starts a round whose matches are in every state. The third is void.
func (c *cup) midRound() *cup {
	c.club.Start()
	for i, m := range c.last().Matches {
		switch p := m.Players[0]; i % 5 {
		case 0:
			c.club.Win(p)
			d := c.club.Sit(p)
			d.Miss(5)
			d.Show(match.Host)
		case 1:
			c.club.Say(p)
		case 2:
			d := c.club.Sit(p)
			d.Step(match.Host, duel.CutOff{})
			d.Show(match.Host)
		case 3:
			c.club.Do(tournament.Event{Kind: tournament.Forfeit, Slot: c.club.Fixture(p).Slot, Player: p})
		}
	}
	return c
}

func (c *cup) orders(kinds ...tournament.Kind) *cup {
	for _, kind := range kinds {
		c.club.Do(tournament.Event{Kind: kind})
	}
	return c
}

func (c *cup) record() store.Game {
	r := c.club.Results()
	r.Me = 1
	return store.TournamentGame(store.TournamentID(c.club.Opening.ID), c.clock, r)
}

// organised shows it as its organiser has it, with the controls pressed that are given.
func (c *cup) organised(presses ...kit.ID) *cup {
	o := &tournaments.Organising{Overview: c.club.Overview(), Record: c.record(), Public: c.club.Results().Public()}
	o.Record.Started = time.Now()
	c.openPort()
	before := c.now
	c.now.Cup.Organising = o
	c.tournaments.Changed(before)
	c.Visit(shell.PageTournament, c.tournaments)
	for _, id := range presses {
		c.click(id)
	}
	return c
}

// entered shows it as one of its players has it.
func (c *cup) entered(p pairing.Player) *tournaments.Entered {
	sight, err := c.club.Sight(c.club.Key(p))
	check(c.tb, err)
	c.now.Cup.Entered = &tournaments.Entered{Sight: sight, Notice: c.club.Notice(), Present: true, At: clock.Now()}
	c.Visit(shell.PageTournament, c.tournaments)
	return c.now.Cup.Entered
}

// filed puts it in History three times, as a season, and opens the last.
func (c *cup) filed() {
	g := c.record()
	for week := range 3 {
		g.ID, g.Started = store.TournamentID(duel.Hash{byte(week)}), g.Started.AddDate(0, 0, 7)
		check(c.tb, c.profile.SaveGame(g))
	}
	c.GoTo(shell.PageHistory)
	c.openGame(g)
	c.sees(c.T.T("cup.season"))
}

// tied is a match of two that has ended level.
func (s *stage) tied() *cup {
	c := s.cup(2)
	c.club.Start()
	c.club.Win(1)
	c.club.Win(2)
	return c
}

func (s *stage) matchAt(length match.Length, before store.Score, moves string) {
	table := newScene(colours).play(moves).table(longName)
	table.Record.Length, table.Record.Before = length, before
	table.Series = table.Record.Series()
	s.seat(table)
}

func init() {
	maps.Copy(states, map[string]func(*stage){
		"match-playing": func(s *stage) { s.matchAt(match.LeadByTwo, store.Score{Wins: 2, Losses: 1, Duels: 3}, midGame) },
		"match-between": func(s *stage) { s.matchAt(match.TwoDuels, store.Score{}, midGame+" 4217") },
		"match-over":    func(s *stage) { s.matchAt(match.TwoDuels, store.Score{Losses: 1, Duels: 1}, midGame+" 4217") },
		"match-offers": func(s *stage) {
			s.openLobby("Quiet Ox", longName, "Dana")
			s.now.Nearby[1].Offer.Length = match.LeadByTwo
			s.now.Nearby[2].Offer, s.now.Nearby[2].Tournament = nil, &tournament.Notice{Plan: cupPlan, Round: 2}
			s.now.Offer = &lobby.Offer{Terms: widest, Length: match.TwoDuels}
		},
		"cup-start": func(s *stage) {
			check(s.tb, s.profile.SaveHosted(store.Hosted{Opening: tournament.Opening{Plan: cupPlan}, Round: 2, Touched: s.clock}, nil, nil))
			s.now.Nearby = []play.Peer{{Peer: lobby.Peer{ID: "a", Name: longName}, Tournament: &tournament.Notice{Plan: cupPlan}}}
			s.Visit(shell.PageTournament, s.tournaments)
			s.sees(s.T.T("cup.go_on"))
		},
		"cup-options": func(s *stage) { s.Visit(shell.PageTournament, s.tournaments); s.click("options") },
		"cup-empty":   func(s *stage) { s.cup(0).organised() },
		"cup-gathering": func(s *stage) {
			c := s.cup(5)
			c.club.Do(tournament.Seating(seats.Event{Kind: seats.Vet, On: true}), tournament.Seating(c.club.Newcomer("Ana")))
			c.club.Join("Щеглов-Шишкин Вячеслав")
			c.organised()
		},
		"cup-pairings": func(s *stage) { s.cup(9).rounds(1).organised("tab.1") },
		"cup-round":    func(s *stage) { c := s.cup(11).midRound(); c.entered(c.last().Matches[1].Players[1]); c.organised() },
		"cup-question": func(s *stage) { s.cup(7).midRound().organised("match.3") },
		"cup-match": func(s *stage) {
			c := s.cup(7).midRound()
			c.club.Do(tournament.Event{Kind: tournament.Rule, Slot: tournament.Slot{Round: 1, Match: 1, Duel: 1}})
			c.organised("match.1")
		},
		"cup-hidden": func(s *stage) {
			c := s.cup(1)
			c.club.Do(tournament.Seating(seats.Event{Kind: seats.Vet, On: true}))
			c.club.Join("Rude")
			c.rounds(1).organised("tab.1", "end", "dialog.confirm")
			s.shows(s.T.T("cup.hidden_title"))
		},
		"cup-tie":     func(s *stage) { s.tied().organised("tab.1") },
		"cup-held":    func(s *stage) { s.cup(4).midRound().orders(tournament.Stop, tournament.GoOn).organised("tab.1") },
		"cup-unsaved": func(s *stage) { s.cup(4).organised().now.Cup.Organising.Trouble = syscall.ENOSPC },
		"cup-table":   func(s *stage) { s.cup(11).rounds(2).midRound().organised("tab.2") },
		"cup-ended":   func(s *stage) { s.cup(5).rounds(5).orders(tournament.End).organised() },
		"cup-circle": func(s *stage) {
			plan := cupPlan
			plan.System = pairing.RoundRobin
			s.cupOn(plan, tournament.MaxCircle).rounds(1).organised("tab.2")
		},
		"cup-history": func(s *stage) { s.cup(16).rounds(2).orders(tournament.End).filed() },
		"cup-season":  func(s *stage) { s.cup(4).rounds(1).orders(tournament.End).filed(); s.click("season.1") },
		"cup-player":  func(s *stage) { s.cup(5).rounds(3).orders(tournament.Stop).organised("player.1") },
		"cup-review": func(s *stage) {
			s.tied().organised("tab.1", "match.1", "review.2")
			s.analysed()
		},
		"cup-in":      func(s *stage) { s.cup(3).entered(2).Real = "Rude" },
		"cup-called":  func(s *stage) { c := s.cup(9).rounds(1).midRound(); c.entered(c.last().Matches[1].Players[1]) },
		"cup-missed":  func(s *stage) { c := s.cup(8).midRound(); c.entered(c.last().Matches[3].Players[1]).Present = false },
		"cup-refused": func(s *stage) { s.cup(1).entered(1).Refusal = seats.ErrFull },
		"cup-elsewhere": func(s *stage) {
			c := s.cup(2)
			c.club.Start()
			c.entered(1)
			s.GoTo(shell.PageRules)
		},
		"cup-duel-ending": func(s *stage) {
			c := s.cup(2)
			c.club.Start()
			c.club.Win(1)
			c.entered(1)
			s.seat(newScene(colours).play(midGame + " 4217").table(longName))
		},
		"projector-cup-gathering": func(s *stage) { s.cup(9).organised("projector") },
		"projector-cup-round":     func(s *stage) { s.cup(9).rounds(2).midRound().organised("projector") },
		"projector-cup-crowd":     func(s *stage) { s.cup(64).midRound().organised("projector") },
		"projector-cup-break":     func(s *stage) { s.cup(20).rounds(1).organised("projector") },
		"projector-cup-podium":    func(s *stage) { s.cup(6).rounds(2).orders(tournament.End).organised("projector") },
		"projector-cup-replay": func(s *stage) {
			s.tied().organised("tab.1", "match.1", "replay.1")
		},
	})
}
