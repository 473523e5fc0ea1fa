package play

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bullpen/app/bots"
	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/app/store"
	"bullpen/app/tournaments"
	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

var (
	club    = tournaments.Venue{Texts: venue.Texts}
	cupPlan = tournament.Plan{Title: "Friday Cup", Terms: match.Standard, Wait: tournament.MaxWait}
)

// cupOf returns an organiser, and the programs that have entered, in the order of their numbers.
func cupOf(t *testing.T, names ...lobby.Name) (organiser *Player, players []*Player) {
	t.Helper()
	organiser = newPlayer(t)
	check(t, organiser.OpenTournament(cupPlan, club, netip.AddrPort{}))
	for _, name := range names {
		p := newPlayer(t)
		check(t, p.Rename(name))
		enterCup(t, p, organiser)
		players = append(players, p)
	}
	return organiser, players
}

func enterCup(t *testing.T, p, organiser *Player) {
	t.Helper()
	check(t, meeting.PursueTournament(t.Context(), p.Hub, p.Entrant, addressOf(t, organiser), duel.Hash{}))
	atCup(t, p, func(e *tournaments.Entered) bool { return e.Seated() && e.Present && e.Phase != "" })
}

func atCup(t *testing.T, p *Player, done func(*tournaments.Entered) bool) *tournaments.Entered {
	t.Helper()
	return await(t, p, func(s Snapshot) bool { return s.Cup.Entered != nil && done(s.Cup.Entered) }).Cup.Entered
}

func atControls(t *testing.T, p *Player, done func(*tournaments.Organising) bool) *tournaments.Organising {
	t.Helper()
	return await(t, p, func(s Snapshot) bool { return done(s.Cup.Organising) }).Cup.Organising
}

func betweenRounds(o *tournaments.Organising) bool { return o.Phase != tournament.Running }

func startRound(t *testing.T, organiser *Player) {
	t.Helper()
	next := atControls(t, organiser, betweenRounds).Next
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Start, Round: next}))
}

// sayReady waits for a player to be called to one of their match's duels.
func sayReady(t *testing.T, p *Player, number int) {
	t.Helper()
	await(t, p, func(s Snapshot) bool { return !s.Dueling() })
	e := atCup(t, p, func(e *tournaments.Entered) bool { return e.Called() && e.Match.Slot.Duel == number })
	check(t, p.Entrant.Ready(e.Match.Slot))
}

// sitDown brings two programs to the first guess of a duel. The first one's secret is 4271, and the other's 0586.
func sitDown(t *testing.T, a, b *Player, number int) {
	t.Helper()
	sayReady(t, a, number)
	sayReady(t, b, number)
	await(t, a, mustPick)
	await(t, b, mustPick)
	check(t, a.Duels.Ready("4271"), b.Duels.Ready("0586"))
	for _, p := range []*Player{a, b} {
		await(t, p, func(s Snapshot) bool { return !s.Table.Match.Picking() })
	}
}

// crack has the first of those two win.
func crack(t *testing.T, a, b *Player) {
	t.Helper()
	if myTurn(b.Snapshot()) {
		check(t, b.Duels.Guess("1234"))
	}
	await(t, a, myTurn)
	check(t, a.Duels.Guess("0586"))
	await(t, a, settled)
	await(t, b, settled)
}

func tableOf(r *tournament.Results) (lines []string) {
	for _, s := range r.Standings {
		lines = append(lines, string(s.Name)+" "+venue.Texts.Number(s.Points))
	}
	return lines
}

func endsWith(t *testing.T, organiser *Player, players []*Player, table ...string) {
	t.Helper()
	atControls(t, organiser, betweenRounds)
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.End}))
	id := organiser.Tournaments.Organising().Record.ID
	whole, err := organiser.Profile.Game(id)
	check(t, err)
	if !slices.Equal(tableOf(whole.Tournament), table) {
		t.Fatalf("the organiser has %q", tableOf(whole.Tournament))
	}
	for _, p := range players {
		atCup(t, p, func(e *tournaments.Entered) bool { return e.Record != nil })
		g, err := p.Profile.Game(id)
		check(t, err)
		if !reflect.DeepEqual(g.Tournament.Public(), whole.Tournament.Public()) || g.Tournament.Me == 0 {
			t.Errorf("a player has %+v, and the organiser %+v", g.Tournament, whole.Tournament)
		}
	}
}

func reopened(t *testing.T, a *Player, meet ...*Player) *Player {
	t.Helper()
	again := playerOf(t, a.Profile)
	check(t, again.resumeTournament(club))
	for _, p := range meet { // on loopback it has another port, and there is no mDNS
		_, err := meeting.Find(t.Context(), p.Hub, addressOf(t, again))
		check(t, err)
	}
	return again
}

func TestADuelGoesOnWithoutItsOrganiserWhoNeverHeldItsSecrets(t *testing.T) {
	organiser, players := cupOf(t, "Ana", "Boris")
	ana, boris := players[0], players[1]
	startRound(t, organiser)
	sitDown(t, ana, boris, 1)
	anaStarted := myTurn(ana.Snapshot())
	atControls(t, organiser, func(o *tournaments.Organising) bool { return o.Boards[0].Stage == tournament.Playing })
	organiser.Close()
	held, err := os.ReadFile(filepath.Join(organiser.Profile.Dir(), "profile.db"))
	check(t, err)
	if bytes.Contains(held, []byte(`"4271"`)) || bytes.Contains(held, []byte(`"0586"`)) {
		t.Error("the organiser holds a secret")
	}
	crack(t, ana, boris)
	ana.Close() // so the result comes from her disk, or from him
	boris.Close()
	organiser = reopened(t, organiser)
	ana, boris = reopened(t, ana), reopened(t, boris)
	for _, p := range []*Player{ana, boris} {
		_, err = meeting.Find(t.Context(), p.Hub, addressOf(t, organiser))
		check(t, err)
	}
	sitDown(t, ana, boris, 2)
	if myTurn(ana.Snapshot()) == anaStarted {
		t.Error("one player starts both duels")
	}
	crack(t, ana, boris)
	endsWith(t, organiser, []*Player{ana, boris}, "Ana 2", "Boris 0")
	history, err := boris.Profile.History()
	check(t, err)
	if len(history) != 3 {
		t.Errorf("History has %v", history)
	}
	await(t, ana, func(s Snapshot) bool { return s.Ladder.Carded })
}

func TestAPhonePlaysAProgramAndTheOrganiser(t *testing.T) {
	organiser, players := cupOf(t, "Boris")
	check(t, organiser.Rename("Dana"), organiser.Guests.Play(visitor, web.Move{Act: web.Join, Name: "Ana"}))
	defer organiser.Guests.Attend(visitor.Browser)()
	resignsTo := func(opponent *Player) {
		startRound(t, organiser)
		for number := 1; number <= 2; number++ {
			called := page(t, organiser, func(s web.State) bool { // a new match's call replaces the last one's ending
				return webtest.MoveOf(s, "attend", "").Act != "" && (s.Outcome == board.Loss) == (number == 2)
			})
			check(t, organiser.Guests.Play(visitor, webtest.MoveOf(called, "attend", "")))
			sayReady(t, opponent, number)
			picking := page(t, organiser, func(s web.State) bool { return s.View == web.ViewPicking && s.MaySend })
			await(t, opponent, mustPick)
			check(t, opponent.Duels.Ready("4271"), organiser.Guests.Play(visitor, web.Move{Act: web.Ready, Board: picking.Board, Code: "9053"}))
			page(t, organiser, func(s web.State) bool { return s.View == web.ViewPlaying })
			check(t, organiser.Guests.Play(visitor, web.Move{Act: web.Resign, Board: picking.Board}))
			await(t, opponent, settled)
		}
	}
	atControls(t, organiser, func(o *tournaments.Organising) bool { return o.Available() == 2 })
	resignsTo(players[0])
	check(t, organiser.Entrant.Enter(organiser.Hub.Me()), players[0].Entrant.SitOut(true))
	atControls(t, organiser, func(o *tournaments.Organising) bool { return len(o.Seats) == 3 && o.Available() == 2 })
	resignsTo(organiser)
	endsWith(t, organiser, players, "Boris 2", "Dana 2", "Ana 0")
	page(t, organiser, func(s web.State) bool { return len(s.Standings) == 3 && strings.Contains(s.Detail, "Place 3 of 3") })

	check(t, organiser.OpenTournament(cupPlan, club, netip.AddrPort{})) // the phone comes along
	waiting := page(t, organiser, func(s web.State) bool { return s.Headline == "You are in!" })
	check(t, organiser.Guests.Play(visitor, webtest.MoveOf(waiting, "sit-out", "")))
	page(t, organiser, func(s web.State) bool { return webtest.MoveOf(s, "back", "").Act != "" })
}

func TestATournamentStopsInMidMatchAndGoesOnAnotherDay(t *testing.T) {
	organiser, players := cupOf(t, "Ana", "Boris")
	ana, boris := players[0], players[1]
	if err := ana.Hub.Host(match.Standard, lobby.AtOnce); !errors.Is(err, hub.ErrCompeting) {
		t.Errorf("a player with a seat makes an offer: %v", err)
	}
	startRound(t, organiser)
	sitDown(t, ana, boris, 1)
	crack(t, ana, boris)
	atControls(t, organiser, func(o *tournaments.Organising) bool { return o.Boards[0].Slot.Duel == 2 })
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Stop}))
	for _, p := range players {
		if e := atCup(t, p, func(e *tournaments.Entered) bool { return e.Record != nil }); e.Record.Tournament.Finished {
			t.Errorf("got %+v", e.Record)
		}
	}
	organiser.Close()
	if organiser = reopened(t, organiser); organiser.Tournaments.Organising() != nil {
		t.Fatal("it goes on unasked")
	}
	unfinished, err := organiser.Tournaments.Unfinished()
	check(t, err, organiser.GoOnWithTournament(unfinished[0].Opening, club, netip.AddrPort{}))
	check(t, organiser.Guests.Play(visitor, web.Move{Act: web.Join, Name: "Ana"})) // a namesake gets no program's seat
	defer organiser.Guests.Attend(visitor.Browser)()
	atControls(t, organiser, func(o *tournaments.Organising) bool { return o.Available() == 1 })
	for _, p := range players {
		check(t, p.Entrant.Leave())
		enterCup(t, p, organiser)
	}
	sitDown(t, boris, ana, 2)
	crack(t, boris, ana)
	endsWith(t, organiser, players, "Ana 1", "Boris 1", "Ana (2) 0")
}

func TestPlayersWhoAreStillThereGoOnByThemselvesAfterAStopInMidDuel(t *testing.T) {
	organiser, players := cupOf(t, "Ana", "Boris")
	startRound(t, organiser)
	sitDown(t, players[0], players[1], 1)
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Stop}))
	for _, p := range players {
		atCup(t, p, func(e *tournaments.Entered) bool { return e.Record != nil })
	}
	check(t, organiser.Tournaments.GoOn(organiser.Tournaments.Organising().ID, club))
	atControls(t, organiser, func(o *tournaments.Organising) bool { return o.Available() == 2 })
	crack(t, players[0], players[1])
	atCup(t, players[0], func(e *tournaments.Entered) bool { return e.Called() && e.Match.Score == [2]int{1, 0} })
}

func TestATournamentThatNeverBeganGivesWayToTheNext(t *testing.T) {
	first, _ := cupOf(t)
	first.Close()
	again, other := playerOf(t, first.Profile), cupPlan
	other.Title = "Monday Cup"
	check(t, again.OpenTournament(other, club, netip.AddrPort{}))
	if left, err := again.Tournaments.Unfinished(); err != nil || len(left) != 1 || left[0].Opening.Plan != other {
		t.Errorf("got %+v, %v", left, err)
	}
}

func TestAPlayerWhoMissedTheEndGetsTheTableAndARemovedOneIsFree(t *testing.T) {
	organiser, players := cupOf(t, "Ana", "Boris", "Chen")
	remove := seats.Event{Kind: seats.Remove, Key: seats.KeyOf(players[2].Hub.Me())}
	check(t, organiser.Tournaments.Order(tournament.Seating(remove)))
	await(t, players[2], func(s Snapshot) bool { return s.Cup.Entered.Refusal == seats.ErrRemoved && s.Claim == hub.Free })
	startRound(t, organiser)
	players[0].Close()
	check(t, players[1].Entrant.Leave())
	endsWith(t, organiser, nil, "Ana 2", "Boris 0")
	ana := reopened(t, players[0])
	if e := atCup(t, ana, func(e *tournaments.Entered) bool { return e.Record != nil }); e.Record.Result != board.Win {
		t.Errorf("got %+v", e.Record)
	}
}

func TestBotsPlayATournamentWithNobodyAtTheControls(t *testing.T) {
	const field = 3
	organiser, _ := cupOf(t)
	reports, failures := make(chan store.Game, field), make(chan error, field)
	for seed := range uint64(field) {
		bot := newBot(t, "Ox").Competitor(bots.Bot{
			Level: solver.Club, Random: rand.New(rand.NewPCG(1, seed)),
			Think: func(time.Duration) time.Duration { return 0 }, Report: func(g store.Game) error { reports <- g; return nil },
		})
		address := addressOf(t, organiser)
		go func() { failures <- bot.Run(t.Context(), address, 1) }()
	}
	var played []int
	note := func(_ tournament.Results, round int) { played = append(played, round) }
	whole, err := organiser.Tournaments.Conduct(t.Context(), tournaments.Conductor{
		Players: field, Rest: time.Hour, Begun: note, Played: note,
	})
	check(t, err)
	if !slices.Equal(played, []int{1, 1, 2, 2, 3, 3}) {
		t.Errorf("rounds %v are reported", played)
	}
	for _, round := range whole.Tournament.Rounds {
		if d := round.Matches[0].Duels; !d[0].Won() || !d[1].Won() || d[0].Starter == d[1].Starter {
			t.Errorf("got %+v", round)
		}
	}
	for range field {
		check(t, <-failures)
		if !reflect.DeepEqual((<-reports).Tournament.Public(), whole.Tournament.Public()) {
			t.Error("a bot has other results")
		}
	}
}

func TestAMatchFromTheLobbyKeepsItsScoreThroughARestartAndTheNextBeginsAtNil(t *testing.T) {
	ana, boris := newPlayer(t), newPlayer(t)
	check(t, ana.Hub.HostMatch(match.Standard, match.TwoDuels, lobby.AtOnce))
	_, err := boris.Hub.Find(t.Context(), addressOf(t, ana))
	offer := await(t, boris, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Offer != nil }).Nearby[0].Offer
	check(t, err, boris.Hub.Join(ana.Hub.Me(), *offer))
	for n, wins := range []int{1, 2, 1} {
		await(t, ana, mustPick)
		await(t, boris, mustPick)
		check(t, ana.Duels.Ready("4271"), boris.Duels.Ready("0586"))
		await(t, ana, func(s Snapshot) bool { return !s.Table.Match.Picking() })
		if n == 1 {
			boris.Close()
			boris = reopened(t, boris, ana)
		}
		check(t, boris.Duels.Resign())
		won, lost := await(t, ana, settled).Table, await(t, boris, settled).Table
		if won.Series.Wins != wins || lost.Series.Losses != wins || lost.Record.Length != match.TwoDuels {
			t.Fatalf("after duel %d they have %+v and %+v", n+1, won.Series, lost.Series)
		}
		ana.Hub.Wish(lobby.Wants)
		boris.Hub.Wish(lobby.Wants)
	}
}

func TestAnOpponentIsKnownOnlyByTheNameThatTheRoomSees(t *testing.T) {
	organiser, players := cupOf(t)
	check(t, organiser.Tournaments.Order(tournament.Seating(seats.Event{Kind: seats.Vet, On: true})))
	for _, name := range []lobby.Name{"Rude", "Ruder"} {
		p := newBot(t, name)
		enterCup(t, p, organiser)
		players = append(players, p)
	}
	startRound(t, organiser)
	sitDown(t, players[0], players[1], 1)
	for _, p := range players {
		s := p.Snapshot()
		if name := s.Table.Record.Game.Opponent.Name; name != s.Cup.Entered.Match.Opponent || strings.HasPrefix(string(name), "Rude") {
			t.Errorf("the duel is with %s", name)
		}
	}

	crack(t, players[0], players[1])
	pass := seats.Event{Kind: seats.Pass, Key: seats.KeyOf(players[0].Hub.Me()), Name: "Rude"}
	check(t, organiser.Tournaments.Order(tournament.Seating(pass), tournament.Event{Kind: tournament.End}))
	check(t, organiser.OpenTournament(cupPlan, tournaments.Venue{Texts: club.Texts, Hosted: true}, netip.AddrPort{}))
	for i, p := range players {
		atCup(t, p, func(e *tournaments.Entered) bool { return e.Record != nil })
		check(t, p.Entrant.Leave())
		enterCup(t, p, organiser)
		if e := p.Snapshot().Cup.Entered; (e.Real == "") != (i == 0) {
			t.Errorf("next week the room sees %s", e.Table.Mine.Name)
		}
	}
}

func TestAPlayerIsCalledAgainForADuelThatACorrectionTookAway(t *testing.T) {
	organiser, players := cupOf(t, "Ana", "Boris")
	startRound(t, organiser)
	first := tournament.Slot{Round: 1, Match: 1, Duel: 1}
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Rule, Slot: first}))
	sayReady(t, players[0], 2)
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Replay, Slot: first}))
	first.Try++
	for _, p := range players {
		atCup(t, p, func(e *tournaments.Entered) bool { return e.Match != nil && e.Match.Slot == first })
	}
	check(t, organiser.Tournaments.Order(tournament.Event{Kind: tournament.Rule, Slot: first}))
	sitDown(t, players[0], players[1], 2)
}
