package cli

import (
	"context"
	"strings"
	"sync"
	"time"

	"bullpen/app/bots"
	"bullpen/app/explain"
	"bullpen/app/internal/fresh"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solver"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// An errand is what host or join asks of a person or a bot.
type errand struct {
	plan
	rival        lobby.Query // the one player to challenge, if any
	address      lan.Address // the one place to join, if any
	byInvitation bool        // a bot then stays off the local network
}

// botOptions are the options by which host and join have the computer play.
type botOptions struct {
	level      solver.Level // empty if a person plays
	games      int          // 0 for no end
	think      time.Duration
	thinkGiven bool
}

func (o *botOptions) flags() []flag {
	return []flag{
		{name: "bot", about: "flag.bot", value: choice(&o.level, solver.Levels, "cli.wants_level")},
		{name: "games", about: "flag.bot_games", value: gamesValue(&o.games)},
		{name: "think", about: "flag.think", value: durationValue(&o.think).noting(&o.thinkGiven)},
	}
}

func (o *botOptions) wanted() bool { return o.level != "" }

// send gives an errand to a bot, or without --bot to the window.
func (o *botOptions) send(ctx context.Context, con *console, launcher *launcher, windows windowOpener, e errand) error {
	switch {
	case o.wanted():
		e.role = play.AsBot
		return launcher.run(e.plan, func(launch play.Launch) error {
			b := bot{con: con, player: launch.Player, options: *o, errand: e}
			return b.run(ctx, launch.Meet)
		})
	case o.games != 0:
		return misuse(con.texts().T("cli.needs_bot", text.With{"Flag": "--games"}))
	case o.thinkGiven:
		return misuse(con.texts().T("cli.needs_bot", text.With{"Flag": "--think"}))
	}
	return windows.open(ctx, e.plan)
}

// A bot runs an errand with no window, and reports on the console.
type bot struct {
	con     *console
	player  *play.Player
	options botOptions
	errand  errand
}

func (b bot) run(ctx context.Context, meet func(context.Context) error) error {
	if err := b.arrive(ctx); err != nil {
		return err
	}
	var warnings sync.WaitGroup
	defer warnings.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	warnings.Go(func() { b.warnOfTwin(ctx) })
	// Following the route takes a snapshot at every change, which a bot in a full room is spared.
	if b.errand.byInvitation || b.player.Snapshot().Invitation != nil {
		warnings.Go(func() { b.tellRoutes(ctx) })
	}
	computer := bots.Bot{
		Level:  b.options.level,
		Random: fresh.Random(),
		Think:  func(time.Duration) time.Duration { return b.options.think },
		Report: func(g store.Game) error { return printGame(b.con, g) },
	}
	switch events := max(1, b.options.games); b.errand.event {
	case store.ModeRace:
		return b.player.Racer(computer).Run(ctx, b.errand.address, events)
	case store.ModeTournament:
		return b.player.Competitor(computer).Run(ctx, b.errand.address, events)
	}
	return b.player.Duelist(computer, meet).Run(ctx, b.options.games)
}

// arrive takes up what the last run left unfinished, and goes on the local network if the errand is there.
func (b bot) arrive(ctx context.Context) error {
	if b.errand.byInvitation {
		return b.printResumedInvitation(ctx)
	}
	seats := map[store.Mode]func() error{
		store.ModeRace: b.player.Racing.ResumeSeat, store.ModeTournament: b.player.Entrant.Resume,
	}
	if resume := seats[b.errand.event]; resume != nil {
		if err := resume(); err != nil {
			return err
		}
	}
	s, err := connect(ctx, b.con, b.player)
	if err != nil {
		return err
	}
	if len(s.Network.Addrs) > 0 {
		b.con.say("cli.playing_as", text.With{"Name": string(s.Name), "Address": s.Network.Addrs[0].String()})
	}
	sayAwaited(b.con, b.errand.rival)
	return nil
}

// printResumedInvitation gives the first line of a host that has come back to its duel, and so makes no invitation.
func (b bot) printResumedInvitation(ctx context.Context) error {
	s := b.player.Snapshot()
	resumedAsHost := s.Dueling() && s.Invitation != nil && s.Invitation.Hosting
	if b.errand.invite == nil || !resumedAsHost {
		return nil
	}
	judged := func(s play.Snapshot) bool { return s.Invitation.Reachability != 0 || s.Invitation.Closed }
	s, err := b.player.Await(ctx, judged)
	if err != nil || s.Invitation.Closed {
		return err
	}
	return printInvitation(b.con, *s.Invitation)
}

// warnOfTwin says so, once, if another computer turns up with this player's key.
func (b bot) warnOfTwin(ctx context.Context) {
	s, err := b.player.Await(ctx, func(s play.Snapshot) bool { return len(s.Network.Twins) > 0 })
	if err == nil {
		b.con.say("cli.twin", text.With{"Address": s.Network.Twins[0].String()})
	}
}

// tellRoutes says which way a duel by invitation goes, whenever that changes, and when the mailbox runs low or out.
func (b bot) tellRoutes(ctx context.Context) {
	type news struct {
		way           mesh.Way
		scarce, spent bool
	}
	var told news
	newsOf := func(s play.Snapshot) news {
		n := told
		if s.Table != nil && s.Table.Present {
			n = news{way: s.Table.Record.Route.Way}
		}
		if n.way == mesh.Mailed && s.Invitation != nil {
			n.scarce, n.spent = s.Invitation.Mail.Left().Scarce(), s.Invitation.Mail.Left().Spent()
		}
		return n
	}
	for {
		s, err := b.player.Await(ctx, func(s play.Snapshot) bool { return newsOf(s) != told })
		if err != nil {
			return
		}
		before := told
		told = newsOf(s)
		if told.way != before.way && told.way != "" {
			b.con.tell(explain.Way(b.con.texts(), told.way) + ".")
		}
		// A guest who comes to a duel with little left has been warned on accepting.
		if told.spent || told.scarce && (told.way == before.way || s.Invitation.Hosting) {
			b.con.tell(explain.Allowance(b.con.texts(), s.Invitation.Mail))
		}
	}
}

// sayAwaited says whom a command waits for, if it names anyone.
func sayAwaited(con *console, who lobby.Query) {
	if who != "" {
		con.say("cli.awaiting", text.With{"Name": string(lobby.CleanName(string(who)))})
	}
}

// printGame prints how a bot's duel, race or tournament has ended.
func printGame(con *console, g store.Game) error {
	t := con.texts()
	if con.json {
		return printJSON(con, g)
	}
	if g.Race != nil {
		return con.print(standingsLines(t, *g.Race)...)
	}
	if g.Tournament != nil {
		return con.print(tableLines(t, *g.Tournament)...)
	}
	sentences := []string{
		explain.Headline(t, g) + ".",
		explain.Ending(t, g),
		guessCounts(t, len(g.Guesses), len(g.TheirGuesses)),
	}
	switch {
	case g.Abandoned:
		sentences = append(sentences, t.T("result.abandoned")+".")
	case !g.Confirmed && !g.Pending():
		sentences = append(sentences, t.T("result.unconfirmed")+".")
	}
	return con.print(strings.Join(sentences, " "))
}

func guessCounts(t *text.Catalog, first, second int) string {
	return t.T("cli.guess_counts", text.With{"Mine": t.Number(first), "Theirs": t.Number(second)})
}
