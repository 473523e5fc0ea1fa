package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"slices"

	"bullpen/app/explain"
	"bullpen/app/internal/sheet"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

type raceOptions struct {
	rules   rulesOptions
	rounds  int
	clock   match.Seconds
	players int
	listen  netip.AddrPort
	csv     string
	port    uint16
}

func raceCommand(con *console, launcher *launcher) command {
	o := &raceOptions{rules: classicRules(), rounds: race.Standard.Rounds, clock: race.Standard.Clock, players: 2}
	return command{
		name:     "race",
		summary:  "command.race",
		flags:    o.rules.flags(o.flags()...),
		examples: []string{"bullpen race --rounds 3 --players 20 --csv 5b.csv"},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con, launcher) },
	}
}

func (o *raceOptions) flags() []flag {
	rounds := wholeNumber(&o.rounds, 1, race.MaxRounds, "cli.wants_rounds")
	players := wholeNumber(&o.players, 1, race.MaxPlayers, "cli.wants_players")
	return []flag{
		{name: "rounds", about: "flag.rounds", value: rounds},
		{name: "clock", about: "flag.round_clock", value: secondsValue(&o.clock)},
		{name: "players", about: "flag.players", value: players},
		listenFlag(&o.listen),
		{name: "csv", about: "flag.csv", value: fileValue(&o.csv)},
		{name: "port", about: "flag.port", value: portValue(&o.port)},
	}
}

func (o *raceOptions) run(ctx context.Context, con *console, launcher *launcher) error {
	terms := race.Terms{Rules: o.rules.Rules, Rounds: o.rounds, Clock: o.clock}
	if err := terms.Validate(); err != nil {
		return misuse(explain.Error(con.texts(), err))
	}
	if err := o.checkSheetPath(con.texts()); err != nil {
		return err
	}
	return launcher.run(plan{role: play.AsOnlooker, port: o.port}, func(launch play.Launch) error {
		player := launch.Player
		org := organiser{con: con, player: player, terms: terms, listen: o.listen, players: o.players}
		results, err := org.conduct(ctx)
		if err != nil {
			return err
		}
		err = o.report(ctx, con, results)
		player.Racing.Linger(ctx)
		player.Hub.Warn("web port not forgotten", player.Serving.Shut())
		return err
	})
}

// report prints the results, even if their file cannot be written.
func (o *raceOptions) report(ctx context.Context, con *console, results race.Results) error {
	t := con.texts()
	saveErr := o.saveSheet(ctx, t, results)
	return errors.Join(saveErr, printEither(con, newRaceJSON(results), standingsLines(t, results)...))
}

// checkSheetPath refuses before the race a path that would fail after it.
func (o *raceOptions) checkSheetPath(t *text.Catalog) error {
	if o.csv == "" {
		return nil
	}
	info, err := os.Stat(o.csv)
	isFolder := err == nil && info.IsDir()
	if isFolder || o.csv == standardStream {
		return badValue(t, "csv", o.csv, "cli.wants_file")
	}
	return store.CheckOutput(o.csv)
}

func (o *raceOptions) saveSheet(ctx context.Context, t *text.Catalog, results race.Results) error {
	if o.csv == "" {
		return nil
	}
	return store.WriteFile(o.csv, func(w io.Writer) error { return sheet.Local().Write(ctx, w, t, results) })
}

type raceJSON struct {
	Rounds    []roundJSON     `json:"rounds"`
	Standings []race.Standing `json:"standings"`
}

type roundJSON struct {
	Secret  board.Code   `json:"secret"`
	Players []runnerJSON `json:"players"`
}

type runnerJSON struct {
	Name    lobby.Name  `json:"name"`
	Guesses []board.Row `json:"guesses"`
	Seconds float64     `json:"seconds"`
	Cracked bool        `json:"cracked"`
	Points  int         `json:"points"`
}

func newRaceJSON(results race.Results) raceJSON {
	whole := raceJSON{Rounds: []roundJSON{}, Standings: results.Standings}
	for _, played := range results.Rounds {
		round := roundJSON{Secret: played.Secret, Players: []runnerJSON{}}
		for _, runner := range played.Lines {
			round.Players = append(round.Players, runnerJSON{
				Name:    runner.Name,
				Guesses: notNull(runner.Rows),
				Seconds: runner.Used.Duration().Seconds(),
				Cracked: runner.Rows.Cracked(),
				Points:  runner.Points,
			})
		}
		whole.Rounds = append(whole.Rounds, round)
	}
	return whole
}

func standingsLines(t *text.Catalog, results race.Results) []string {
	lines := []string{t.Winners(race.Winners(results.Standings))}
	for _, s := range results.Standings {
		lines = append(lines, fmt.Sprintf("%3d. %s\t%s", s.Place, t.Player(s.Name), t.N("race.points", s.Points)))
	}
	if slices.ContainsFunc(results.Rounds, func(p race.Played) bool { return p.Broken }) {
		lines = append(lines, t.T("race.broken"))
	}
	return lines
}
