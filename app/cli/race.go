package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"bullpen/app/internal/sheet"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// raceRest is how long people see a round's number and standings before the next.
const raceRest = 5 * time.Second

type urlJSON struct {
	URL string `json:"url"`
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

func (c *call) race(ctx context.Context) error {
	terms := race.Terms{Rules: c.terms.Rules, Rounds: c.rounds, Clock: race.Standard.Clock}
	if slices.Contains(c.given, "clock") {
		terms.Clock = c.terms.Clock
	}
	if err := c.checkSheetPath(); err != nil {
		return err
	}
	c.role = play.AsOnlooker
	launch, err := c.launch()
	if err != nil {
		return err
	}
	g, err := c.conduct(ctx, launch.Arena, terms)
	if err := errors.Join(err, land(launch)); err != nil {
		return err
	}
	// The results are printed even if the file cannot be written.
	return errors.Join(c.saveSheet(ctx, *g.Race), c.printRace(*g.Race))
}

// checkSheetPath refuses before the race a path that would fail after it.
func (c *call) checkSheetPath() error {
	if c.csv == "" {
		return nil
	}
	if info, err := os.Stat(c.csv); c.csv == "-" || err == nil && info.IsDir() {
		return c.misuse("cli.bad_value", text.With{"Flag": "--csv", "Value": c.csv, "Wants": c.t.T("cli.wants_file")})
	}
	return store.CheckOutput(c.csv)
}

func (c *call) conduct(ctx context.Context, arena *play.Arena, terms race.Terms) (store.Game, error) {
	if err := c.openRace(arena, terms); err != nil {
		return store.Game{}, err
	}
	if !c.listen.Addr().IsLoopback() {
		if _, err := c.connect(ctx, arena); err != nil {
			return store.Game{}, err
		}
	}
	o := arena.Snapshot().Organising
	if err := printEither(c, urlJSON{o.URL()}, o.URL()); err != nil {
		return store.Game{}, err
	}
	if o.Phase == race.Gathering {
		c.tell(c.t.N("cli.race_awaits", c.players))
	}
	return arena.Conduct(ctx, c.players, raceRest, func(p race.Played) {
		c.tell(c.t.Round(p.Number, terms) + text.Dot + c.t.T("solo.secret") + ": " + string(p.Secret))
	})
}

// openRace goes on with the profile's own, if that has the same terms, and otherwise opens one.
func (c *call) openRace(arena *play.Arena, terms race.Terms) error {
	venue := play.Venue{Texts: c.t, Listen: c.listen}
	if err := arena.ResumeRace(venue); err != nil {
		return err
	}
	if o := arena.Snapshot().Organising; o != nil && o.Terms == terms {
		c.tell(c.t.T("race.resumed"))
		return nil
	} else if o != nil {
		if err := arena.Order(race.Event{Kind: race.End}); err != nil {
			return err
		}
	}
	return arena.OpenRace(terms, venue)
}

func (c *call) saveSheet(ctx context.Context, results race.Results) error {
	if c.csv == "" {
		return nil
	}
	return store.WriteFile(c.csv, func(w io.Writer) error { return sheet.Local().Write(ctx, w, c.t, results) })
}

func (c *call) printRace(results race.Results) error {
	if !c.json {
		return c.printStandings(results)
	}
	whole := raceJSON{[]roundJSON{}, results.Standings}
	for _, p := range results.Rounds {
		round := roundJSON{p.Secret, []runnerJSON{}}
		for _, l := range p.Lines {
			round.Players = append(round.Players, runnerJSON{l.Name, append([]board.Row{}, l.Rows...), l.Used.Duration().Seconds(), l.Rows.Cracked(), l.Points})
		}
		whole.Rounds = append(whole.Rounds, round)
	}
	return printJSON(c, whole)
}

func (c *call) printStandings(results race.Results) error {
	lines := []string{c.t.Winners(race.Winners(results.Standings))}
	for _, s := range results.Standings {
		lines = append(lines, fmt.Sprintf("%3d. %s\t%s", s.Place, c.t.Player(s.Name), c.t.N("race.points", s.Points)))
	}
	if slices.ContainsFunc(results.Rounds, func(p race.Played) bool { return p.Broken }) {
		lines = append(lines, c.t.T("race.broken"))
	}
	return c.print(strings.Join(lines, "\n"))
}
