package explain

import (
	"slices"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/board"
	"bullpen/board/pairing"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A tournamentTeller tells a whole tournament.
type tournamentTeller struct{ soloTeller }

func (tournamentTeller) outcome(g store.Game) board.Outcome {
	if g.Result == board.Loss {
		return board.Void // second of thirty is no defeat
	}
	return g.Result
}

func (tournamentTeller) headline(t *text.Catalog, g store.Game) string {
	r := g.Tournament
	switch mine := r.Standing(r.Me); {
	case !r.Finished:
		return t.CupRound(min(len(r.Rounds), r.Format.Rounds), r.Format.Rounds, false)
	case mine.Leads() && len(r.Winners()) == 1:
		return t.Headline(board.Win)
	case mine.Place > 0:
		return t.T("race.place", text.With{"Place": t.Number(mine.Place), "Players": t.Number(len(r.Standings))})
	}
	return t.Winners(r.Winners())
}

func (tournamentTeller) ending(t *text.Catalog, g store.Game) string {
	return t.N("race.players", len(g.Tournament.Standings))
}

func (c tournamentTeller) detail(t *text.Catalog, g store.Game) string { return c.ending(t, g) }

func (tournamentTeller) facts(t *text.Catalog, g store.Game) []string {
	return append([]string{t.Format(g.Tournament.Format)}, t.Offer(g.Tournament.Terms)...)
}

// share gives the whole table.
func (c tournamentTeller) share(t *text.Catalog, g store.Game, _ drawer) (head, body []string) {
	head = []string{Title(t, g), t.Date(g.Started.Local()), t.Format(g.Tournament.Format)}
	return head, Table(t, g.Tournament.Public())
}

var medals = map[int]string{1: " 🥇", 2: " 🥈", 3: " 🥉"}

// Table gives a line for each player of a tournament, and then one for each match that the organiser has set. Those
// who are level on points get the figures that part them.
func Table(t *text.Catalog, r tournament.Results) (lines []string) {
	for _, s := range r.Standings {
		line := t.Number(s.Place) + ". " + string(s.Name) + ": " + t.N("race.points", s.Points)
		if figures := TieFigures(t, r, s); figures != nil {
			line += " (" + strings.Join(figures, ", ") + ")"
		}
		if r.Finished && s.Points > 0 {
			line += medals[s.Place]
		}
		lines = append(lines, line)
	}
	for _, round := range r.Rounds {
		for _, m := range round.Matches {
			if m.Corrected() {
				lines = append(lines, CupMatch(t, r, m)+": "+t.T("cup.corrected"))
			}
		}
	}
	return lines
}

// CupMatch gives a match's score between its players' names.
func CupMatch(t *text.Catalog, r tournament.Results, m tournament.Match) string {
	first, second := r.Player(m.Players[0]).Name, r.Player(m.Players[1]).Name
	return t.Player(first) + " " + t.Score(m.Score()) + " " + t.Player(second)
}

// ShareSeason returns the table of some tournaments as text, under the names that their rooms saw.
func ShareSeason(t *text.Catalog, season []tournament.Results) string {
	var public []tournament.Results
	for _, r := range season {
		public = append(public, r.Public())
	}
	head := []string{"Bullpen", t.Player(season[len(season)-1].Title), t.N("cup.season_of", len(season))}
	lines := []string{strings.Join(head, text.Dot)}
	for _, l := range tournament.Season(public) {
		lines = append(lines, t.Number(l.Place)+". "+string(l.Name)+": "+t.N("race.points", l.Points))
	}
	return strings.Join(lines, "\n")
}

// TieFigures names what parts a player from those with the same points. It is nil if there are none.
func TieFigures(t *text.Catalog, r tournament.Results, s tournament.Standing) (figures []string) {
	level := func(other tournament.Standing) bool { return other.Player != s.Player && other.Points == s.Points }
	if !slices.ContainsFunc(r.Standings, level) || len(r.Rounds) == 0 {
		return nil
	}
	if s.PlayOff > 1 && s.Place == 1 {
		figures = append(figures, t.T("cup.won_play_off"))
	}
	figures = append(figures, t.TieBreak(r.Format.System)+" "+t.Number(s.TieBreak))
	if s.Direct != nil {
		figures = append(figures, t.T("cup.direct")+" "+t.Number(*s.Direct))
	}
	return figures
}

// CupStage names a player's tournament and its round.
func CupStage(t *text.Catalog, e *tournaments.Entered) string {
	title := t.Player(e.Notice.Plan.Title)
	if !e.Seated() || e.Phase == "" {
		return title
	}
	return title + text.Dot + t.CupRound(e.Round, e.Rounds, e.PlayOff)
}

// CupScore names a player's tournament, and says how their match stands. over is that of the duel at their table.
func CupScore(t *text.Catalog, e *tournaments.Entered, over bool) string {
	title := t.Player(e.Notice.Plan.Title)
	switch {
	case !e.Unfinished():
		return title
	case e.Called() && !over:
		return title + text.Dot + t.T("cup.next_waits")
	case e.Match.Score == [2]int{} && over: // it may be the last round's
		return CupStage(t, e)
	case e.Match.Score == [2]int{}:
		return title + text.Dot + DuelOf(t, e.Match.Slot.Duel, e.PlayOff)
	}
	return title + text.Dot + Score(t, store.Score{Wins: e.Match.Score[0], Losses: e.Match.Score[1], Duels: 1})
}

// DuelOf says which of a match's duels one is.
func DuelOf(t *text.Catalog, number int, playOff bool) string {
	if playOff {
		return t.T("cup.duel", text.With{"Number": t.Number(number)})
	}
	return t.T("cup.duel_of_two", text.With{"Number": t.Number(number)})
}

// CupNews is what a player is told between their duels: whom they play next, or what they wait for.
func CupNews(t *text.Catalog, e *tournaments.Entered) (headline, detail string) {
	switch {
	case e.Refusal != "":
		return t.Refusal(e.Refusal), ""
	case e.Record != nil:
		return cupEnd(t, *e.Record)
	case e.Knock != nil:
		return t.Refusal(seats.ErrWaiting), Knock(t, *e.Knock)
	case e.Phase == "":
		return t.T("banner.joining", text.With{"Name": t.Short(e.Organiser.Name, 16)}), ""
	case e.Unfinished():
		return nextDuel(t, e)
	case e.Out && e.Match != nil && e.Match.Forfeited:
		return t.T("cup.missed"), t.T("cup.come_back")
	case e.Out:
		return t.T("cup.sitting_out"), t.T("cup.come_back")
	case e.Phase == tournament.Gathering:
		return t.T("race.in"), t.T("cup.starts_soon")
	case e.Rests && e.RestPoints == 0:
		return t.T("cup.you_rest"), whatNext(t, e)
	case e.Rests:
		return t.T("cup.you_rest"), t.N("race.gained", e.RestPoints) + " " + whatNext(t, e)
	case e.Match == nil:
		return t.T("cup.no_match"), whatNext(t, e)
	}
	return matchOver(t, *e.Match), strings.TrimSpace(howSettled(t, *e.Match) + " " + whatNext(t, e))
}

// Knock says what a player at the door waits for.
func Knock(t *text.Catalog, k tournament.Knock) string {
	with := text.With{"Name": t.Player(k.Name), "Alias": t.Player(k.Alias)}
	if k.Taken {
		return t.T("phone.waits_seat", with)
	}
	return t.T("phone.waits_new", with)
}

func cupEnd(t *text.Catalog, g store.Game) (headline, detail string) {
	r := g.Tournament
	if mine := r.Standing(r.Me); mine.Place > 0 && len(r.Rounds) > 0 {
		detail = t.CupPlace(mine, len(r.Standings))
	}
	switch {
	case !r.Finished:
		return t.T("cup.stopped"), strings.TrimPrefix(detail+". "+t.T("cup.stopped_detail"), ". ")
	case len(r.Rounds) == 0:
		return t.Refusal(seats.ErrOver), ""
	case g.Result == board.Win && len(r.Winners()) == 1:
		return t.T("cup.you_won"), detail
	}
	return t.Winners(r.Winners()), detail
}

func nextDuel(t *text.Catalog, e *tournaments.Entered) (headline, detail string) {
	f := e.Match
	name := text.With{"Name": t.Short(f.Opponent, 16)}
	which := DuelOf(t, f.Slot.Duel, e.PlayOff) + ". "
	if e.PlayOff {
		which = t.T("cup.play_off_is") + " " + which
	}
	if f.Slot.Try > 0 {
		which += t.T("cup.played_again") + " "
	}
	switch {
	case f.Stage == tournament.Asked:
		return t.T("cup.asked"), t.T("cup.asked_detail")
	case f.Stage == tournament.Playing:
		return t.T("cup.you_play", name), t.T("cup.confirming")
	case e.Called():
		return t.T("cup.you_play", name), which + t.T("cup.press_ready")
	case f.Stage == tournament.Meeting && f.TheirAway:
		return t.T("cup.waits_for", name), t.T("cup.they_sleep", name)
	case f.Stage == tournament.Meeting:
		return t.T("cup.waits_for", name), t.T("cup.meeting")
	}
	return t.T("cup.waits_for", name), t.T("cup.or_forfeit")
}

func matchOver(t *text.Catalog, f tournament.Fixture) string {
	id := text.ID("cup.drew")
	if f.Score[0] > f.Score[1] {
		id = "cup.won"
	} else if f.Score[0] < f.Score[1] {
		id = "cup.lost"
	}
	return t.T(id, text.With{"Name": t.Short(f.Opponent, 16), "Score": t.Score(f.Score)})
}

func howSettled(t *text.Catalog, f tournament.Fixture) string {
	switch {
	case f.Corrected:
		return t.T("cup.was_corrected")
	case f.Forfeited && f.Score[0] > f.Score[1]:
		return t.T("cup.they_missed")
	case f.Forfeited:
		return t.T("cup.was_forfeited")
	}
	return ""
}

func whatNext(t *text.Catalog, e *tournaments.Entered) string {
	switch last := e.PlayOff || e.Round >= e.Rounds; {
	case e.PlayOff && e.Phase == tournament.Running:
		return t.T("cup.play_off_on")
	case last && e.Phase == tournament.Break && tournament.Tied(e.Table.Leaders):
		return t.T("cup.tied")
	case last && e.Phase == tournament.Running:
		return t.T("cup.last_round_on")
	case last:
		return t.T("cup.last_round_over")
	case e.Phase == tournament.Running:
		return t.T("cup.round_on")
	}
	return t.T("cup.round_over")
}

var questions = map[tournament.Question]text.ID{
	tournament.NobodyCame: "cup.ask_nobody", tournament.Apart: "cup.ask_apart", tournament.Void: "cup.ask_void",
	tournament.Unconfirmed: "cup.ask_unconfirmed", tournament.Silent: "cup.ask_silent",
}

// Question says what the program could not settle about a match.
func Question(t *text.Catalog, r tournament.Results, b tournament.Board) string {
	if b.Claimed != pairing.Nobody {
		return t.T("cup.ask_claimed", text.With{"Name": t.Short(r.Player(b.Claimed).Name, 16)})
	}
	return t.T(questions[b.Question])
}

// CupDuel says how a duel of a tournament has come out.
func CupDuel(t *text.Catalog, r tournament.Results, d tournament.Duel) string {
	var facts []string
	switch e := d.Ending; {
	case e == nil && d.Begun() && !d.Over() && !r.Finished:
		facts = []string{t.T("cup.being_played")}
	case e == nil:
		facts = []string{t.T("cup.no_result")}
	case d.Missed():
		facts = []string{t.T("cup.forfeited")}
	case e.Winner == pairing.Nobody:
		facts = []string{t.Headline(board.Void), t.Reason(e.Reason)}
	default:
		facts = []string{t.Reason(e.Reason)}
	}
	if d.Ending != nil && d.Ending.Winner != pairing.Nobody {
		won := t.T("hotseat.won", text.With{"Name": t.Short(r.Player(d.Ending.Winner).Name, 16)})
		facts = slices.Insert(facts, 0, won)
	}
	return strings.Join(facts, text.Dot)
}

// Sentence gives a headline the full stop that it needs before another sentence.
func Sentence(headline string) string {
	if strings.TrimRight(headline, ".!…") != headline {
		return headline
	}
	return headline + "."
}
