package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"slices"

	"bullpen/app/explain"
	"bullpen/app/internal/sheet"
	"bullpen/app/marks"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

type raceOptions struct {
	rules         rulesOptions
	rounds        int
	clock         match.Seconds
	players       int
	listen        netip.AddrPort
	same, untimed bool
	secrets       []board.Code
	csv, xlsx     string
	port          uint16
}

func raceCommand(con *console, launcher *launcher) command {
	o := &raceOptions{rules: classicRules(), rounds: race.Standard.Rounds, clock: race.Standard.Clock, players: 2}
	return command{
		name:     "race",
		summary:  "command.race",
		flags:    o.rules.flags(o.flags()...),
		examples: []string{"bullpen race --rounds 3 --players 20 --xlsx 5b.xlsx"},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con, launcher) },
	}
}

func (o *raceOptions) flags() []flag {
	rounds := wholeNumber(&o.rounds, 1, race.MaxRounds, "cli.wants_rounds")
	players := wholeNumber(&o.players, 1, race.MaxPlayers, "cli.wants_players")
	secrets := value{wants: "cli.wants_secrets", placeholder: "usage.secrets", set: func(s string) bool {
		o.secrets = race.SecretsIn(s)
		return len(o.secrets) > 0
	}}
	return []flag{
		{name: "rounds", about: "flag.rounds", value: rounds},
		{name: "clock", about: "flag.round_clock", value: secondsValue(&o.clock)},
		{name: "players", about: "flag.players", value: players},
		{name: "same-number", about: "flag.same_number", value: onOff(&o.same)},
		{name: "secrets", about: "flag.secrets", value: secrets},
		{name: "untimed", about: "flag.untimed", value: onOff(&o.untimed)},
		listenFlag(&o.listen),
		{name: "xlsx", about: "flag.xlsx", value: fileValue(&o.xlsx)},
		{name: "csv", about: "flag.csv", value: fileValue(&o.csv)},
		{name: "port", about: "flag.port", value: portValue(&o.port)},
	}
}

func (o *raceOptions) run(ctx context.Context, con *console, launcher *launcher) error {
	t := con.texts()
	racePlan, err := o.plan(t)
	if err := cmp.Or(err, checkSheetPath(t, "csv", o.csv), checkSheetPath(t, "xlsx", o.xlsx)); err != nil {
		return err
	}
	return launcher.run(plan{role: play.AsOnlooker, port: o.port}, func(launch play.Launch) error {
		player := launch.Player
		org := organiser{con: con, player: player, plan: racePlan, listen: o.listen, players: o.players}
		g, err := org.conduct(ctx)
		if err != nil {
			return err
		}
		err = o.report(ctx, con, g)
		player.Racing.Linger(ctx)
		player.ForgetIdlePort()
		return err
	})
}

// plan returns the race's, or a misuse. To give the secrets is to ask for the same number.
func (o *raceOptions) plan(t *text.Catalog) (race.Plan, error) {
	p := race.Plan{Secrets: o.secrets, Terms: race.Terms{
		Rules: o.rules.Rules, Rounds: o.rounds, Clock: o.clock, Own: !o.same && o.secrets == nil, Untimed: o.untimed,
	}}
	for _, secret := range o.secrets {
		if _, err := readCode(t, o.rules, string(secret)); err != nil {
			return p, err
		}
	}
	if err := p.Validate(); err != nil {
		return p, misuse(explain.Error(t, err))
	}
	return p, nil
}

// report prints the results, even if their file cannot be written.
func (o *raceOptions) report(ctx context.Context, con *console, g store.Game) error {
	t, results := con.texts(), *g.Race
	saveErr := o.saveSheets(ctx, t, g)
	return errors.Join(saveErr, printEither(con, newRaceJSON(results), standingsLines(t, results)...))
}

// checkSheetPath refuses before the race a path that would fail after it.
func checkSheetPath(t *text.Catalog, flag, path string) error {
	if path == "" {
		return nil
	}
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	if isFolder || path == standardStream {
		return badValue(t, flag, path, "cli.wants_file")
	}
	return store.CheckOutput(path)
}

func (o *raceOptions) saveSheets(ctx context.Context, t *text.Catalog, g store.Game) error {
	save := func(path string, write func(io.Writer) error) error {
		if path == "" {
			return nil
		}
		return store.WriteFile(path, write)
	}
	return errors.Join(
		save(o.csv, func(w io.Writer) error { return sheet.WriteCSV(ctx, w, t, *g.Race) }),
		save(o.xlsx, func(w io.Writer) error { return sheet.WriteBook(ctx, w, t, marks.Of(nil, g)) }),
	)
}

type raceJSON struct {
	Rounds    []roundJSON     `json:"rounds"`
	Standings []race.Standing `json:"standings"`
}

type roundJSON struct {
	Secret  board.Code   `json:"secret,omitempty"` // where everyone had the same
	Players []runnerJSON `json:"players"`
}

type runnerJSON struct {
	Name    lobby.Name  `json:"name"`
	Secret  board.Code  `json:"secret"`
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
				Secret:  played.SecretOf(runner),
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
