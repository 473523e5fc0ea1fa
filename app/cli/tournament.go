package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/netip"
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/internal/sheet"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/board/pairing"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

type tournamentOptions struct {
	terms   termsOptions
	plan    tournament.Plan // but for its terms
	players int
	listen  netip.AddrPort
	xlsx    string
	port    uint16
}

func tournamentCommand(con *console, launcher *launcher) command {
	o := &tournamentOptions{terms: standardTerms(), plan: tournament.Standard, players: 2}
	o.terms.clock = tournament.Standard.Terms.Clock
	return command{
		name:     "tournament",
		summary:  "command.tournament",
		details:  "command.tournament_details",
		flags:    slices.Concat(o.terms.flags(), o.flags()),
		examples: []string{`bullpen tournament --title "Friday Cup" --players 8 --xlsx cup.xlsx`},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con, launcher) },
	}
}

func (o *tournamentOptions) flags() []flag {
	rounds := wholeNumber(&o.plan.Rounds, 1, tournament.MaxRounds, "cli.wants_rounds")
	players := wholeNumber(&o.players, 2, tournament.MaxPlayers, "cli.wants_field")
	return []flag{
		{name: "title", about: "flag.title", value: nameValue(&o.plan.Title)},
		{name: "system", about: "flag.system", value: choice(&o.plan.System, pairing.Systems, "cli.wants_system")},
		{name: "rounds", about: "flag.cup_rounds", value: rounds},
		{name: "players", about: "flag.players", value: players},
		{name: "wait", about: "flag.ready_wait", value: secondsValue(&o.plan.Wait)},
		listenFlag(&o.listen),
		{name: "xlsx", about: "flag.cup_xlsx", value: fileValue(&o.xlsx)},
		{name: "port", about: "flag.port", value: portValue(&o.port)},
	}
}

// check completes the plan, or returns a misuse.
func (o *tournamentOptions) check(t *text.Catalog) (err error) {
	o.plan.Title = cmp.Or(o.plan.Title, lobby.Name(t.T("cup.title")))
	if o.plan.Terms, err = o.terms.checked(t); err != nil {
		return err
	}
	if err := o.plan.Validate(); err != nil {
		return misuse(explain.Error(t, err))
	}
	if o.plan.System == pairing.RoundRobin && o.players > tournament.MaxCircle {
		return misuse(t.T("cli.big_circle"))
	}
	return checkSheetPath(t, "xlsx", o.xlsx)
}

func (o *tournamentOptions) run(ctx context.Context, con *console, launcher *launcher) error {
	t := con.texts()
	if err := o.check(t); err != nil {
		return err
	}
	return launcher.run(plan{role: play.AsOnlooker, port: o.port}, func(launch play.Launch) error {
		player := launch.Player
		if err := o.open(con, player); err != nil {
			return err
		}
		if err := announcePort(ctx, con, player, o.listen); err != nil {
			return err
		}
		if now := player.Tournaments.Organising(); now.Round == 0 || now.Held {
			con.tell(t.N("cli.cup_awaits", o.players))
		}
		g, err := player.Tournaments.Conduct(ctx, tournaments.Conductor{
			Players: o.players,
			Rest:    raceRest,
			Begun:   func(r tournament.Results, round int) { con.tell(roundLine(t, r, round, pairedIn)) },
			Played:  func(r tournament.Results, round int) { con.tell(roundLine(t, r, round, explain.CupMatch)) },
			Stalled: func(err error) { con.tell(explain.Error(t, err) + " " + t.T("cup.stands_still")) },
		})
		if err != nil {
			con.say("cli.cup_kept")
			return err
		}
		r := *g.Tournament
		err = errors.Join(
			o.saveSheet(t, player.Profile, r), printEither(con, newTournamentJSON(r), tableLines(t, r)...),
		)
		player.Tournaments.Linger(ctx)
		player.ForgetIdlePort()
		return err
	})
}

// open goes on with the profile's unfinished tournament of the same plan, and otherwise opens one.
func (o *tournamentOptions) open(con *console, player *play.Player) error {
	venue := tournaments.Venue{Texts: con.texts()}
	unfinished, err := player.Tournaments.Unfinished()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(unfinished, func(h store.Hosted) bool { return h.Opening.Plan == o.plan })
	if i < 0 {
		return player.OpenTournament(o.plan, venue, o.listen)
	}
	con.say("cup.resumed")
	return player.GoOnWithTournament(unfinished[i].Opening, venue, o.listen)
}

func (o *tournamentOptions) saveSheet(t *text.Catalog, profile *store.Profile, r tournament.Results) error {
	if o.xlsx == "" {
		return nil
	}
	season, err := profile.Season(r.Title)
	write := func(w io.Writer) error { return sheet.WriteTournament(w, t, r, season) }
	return errors.Join(err, store.WriteFile(o.xlsx, write))
}

// A matchTeller puts a match into words.
type matchTeller func(*text.Catalog, tournament.Results, tournament.Match) string

func pairedIn(t *text.Catalog, r tournament.Results, m tournament.Match) string {
	return explain.Pair(t, [2]lobby.Name{r.Player(m.Players[0]).Name, r.Player(m.Players[1]).Name})
}

func roundLine(t *text.Catalog, r tournament.Results, round int, tell matchTeller) string {
	facts := []string{t.CupRound(round, r.Format.Rounds, false)}
	for _, m := range r.Rounds[round-1].Matches {
		facts = append(facts, tell(t, r, m))
	}
	return strings.Join(facts, text.Dot)
}

func tableLines(t *text.Catalog, r tournament.Results) []string {
	headline := t.Winners(r.Winners())
	if !r.Finished {
		headline = t.T("cup.stopped")
	}
	return append([]string{headline}, explain.Table(t, r)...)
}

type tournamentJSON struct {
	System    pairing.System  `json:"system"`
	Rounds    []pairingsJSON  `json:"rounds"`
	Standings []tableLineJSON `json:"standings"`
}

type pairingsJSON struct {
	Matches []matchJSON `json:"matches"`
	Bye     lobby.Name  `json:"bye,omitempty"`
	MadeUp  bool        `json:"made_up,omitempty"`
	PlayOff bool        `json:"play_off,omitempty"`
}

type matchJSON struct {
	Players   [2]lobby.Name `json:"players"`
	Score     [2]int        `json:"score"`
	Forfeited bool          `json:"forfeited,omitempty"`
	Corrected bool          `json:"corrected,omitempty"`
}

type tableLineJSON struct {
	Name     lobby.Name `json:"name"`
	Place    int        `json:"place"`
	Points   int        `json:"points"`
	TieBreak int        `json:"tie_break"`
	Direct   *int       `json:"direct,omitempty"`
}

func newTournamentJSON(r tournament.Results) tournamentJSON {
	whole := tournamentJSON{System: r.Format.System, Rounds: []pairingsJSON{}, Standings: []tableLineJSON{}}
	for _, round := range r.Rounds {
		pairings := pairingsJSON{Bye: r.Player(round.Rest).Name, MadeUp: round.MadeUp, PlayOff: round.PlayOff}
		for _, m := range round.Matches {
			pairings.Matches = append(pairings.Matches, matchJSON{
				Players:   [2]lobby.Name{r.Player(m.Players[0]).Name, r.Player(m.Players[1]).Name},
				Score:     m.Score(),
				Forfeited: m.Forfeited(),
				Corrected: m.Corrected(),
			})
		}
		whole.Rounds = append(whole.Rounds, pairings)
	}
	for _, s := range r.Standings {
		whole.Standings = append(whole.Standings, tableLineJSON{
			Name: s.Name, Place: s.Place, Points: s.Points, TieBreak: s.TieBreak, Direct: s.Direct,
		})
	}
	return whole
}
