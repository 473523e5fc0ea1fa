package text

import (
	"math/rand/v2"
	"strings"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

// Span writes a time control's span, such as "5 min" or "1 min 30 s".
func (c *Catalog) Span(s match.Seconds) string {
	var parts []string
	if s >= 60 {
		parts = append(parts, c.T("span.minutes", With{"N": c.Number(int(s / 60))}))
	}
	if s%60 != 0 || s == 0 {
		parts = append(parts, c.T("span.seconds", With{"N": c.Number(int(s % 60))}))
	}
	return strings.Join(parts, " ")
}

// Kind names the kind of code: its length, and whether digits repeat.
func (c *Catalog) Kind(r board.Rules) []string {
	repeats := ID("rules.different")
	if r.Repeats {
		repeats = "rules.repeats"
	}
	return []string{c.N("rules.digits", r.Digits), c.T(repeats)}
}

// Rules names each part of a rule set.
func (c *Catalog) Rules(r board.Rules) []string {
	format := ID("rules.totals")
	if r.Format == board.Positions {
		format = "rules.positions"
	}
	return append(c.Kind(r), c.T(format))
}

// Terms names each part of a duel's terms.
func (c *Catalog) Terms(t match.Terms) []string {
	clock := c.Span(t.Clock)
	if t.Increment > 0 {
		clock += " + " + c.Span(t.Increment)
	}
	return append(c.Rules(t.Rules), clock, c.T("rules.grace", With{"Span": c.Span(t.Grace)}))
}

// LocalTerms is Terms for a duel that no network can interrupt, so without its grace period.
func (c *Catalog) LocalTerms(t match.Terms) []string {
	terms := c.Terms(t)
	return terms[:len(terms)-1]
}

// Totals reads an answer out: "1 bull, 2 cows", or "nothing".
func (c *Catalog) Totals(a board.Answer) string {
	if a.Bulls+a.Cows == 0 {
		return c.T("answer.nothing")
	}
	return c.N("answer.bulls", a.Bulls) + ", " + c.N("answer.cows", a.Cows)
}

// NewName makes up a name for a player.
func (c *Catalog) NewName(random *rand.Rand) string {
	word := func(list ID) string {
		words := strings.Fields(c.T(list))
		return words[random.IntN(len(words))]
	}
	return c.T("name.pattern", With{"Adjective": word("name.adjectives"), "Noun": word("name.nouns")})
}

var headlines = map[board.Outcome]ID{board.Win: "result.win", board.Loss: "result.loss", board.Void: "result.void"}

// Headline says who won.
func (c *Catalog) Headline(outcome board.Outcome) string { return c.T(headlines[outcome]) }

type ending struct {
	outcome board.Outcome
	reason  board.Reason
}

var endings = map[ending]ID{
	{board.Win, board.Cracked}: "ending.win_cracked", {board.Loss, board.Cracked}: "ending.loss_cracked",
	{board.Win, board.OutOfTime}: "ending.win_time", {board.Loss, board.OutOfTime}: "ending.loss_time",
	{board.Win, board.Resigned}: "ending.win_resigned", {board.Loss, board.Resigned}: "ending.loss_resigned",
	{board.Win, board.Forfeit}: "ending.win_forfeit", {board.Loss, board.Forfeit}: "ending.loss_forfeit",
	{board.Win, board.Cheated}: "ending.win_cheated", {board.Loss, board.Cheated}: "ending.loss_cheated",
	{board.Void, board.Cheated}: "ending.void_cheated", {board.Void, board.NoSecret}: "ending.void_no_secret",
	{board.Void, board.ConnectionLost}: "ending.void_connection",
}

// Ending says why a duel against an opponent ended as it did.
func (c *Catalog) Ending(outcome board.Outcome, reason board.Reason, opponent string) string {
	return c.T(endings[ending{outcome: outcome, reason: reason}], With{"Name": opponent})
}

var reasons = map[board.Reason]ID{
	board.Cracked: "reason.cracked", board.OutOfTime: "reason.time", board.Resigned: "reason.resigned",
	board.Forfeit: "reason.forfeit", board.Cheated: "reason.cheated", board.NoSecret: "reason.no_secret",
	board.ConnectionLost: "reason.connection_lost", board.OutOfGuesses: "reason.out_of_guesses",
}

// Reason says in a word or two why a game ended.
func (c *Catalog) Reason(reason board.Reason) string { return c.T(reasons[reason]) }

var levels = map[solver.Level]ID{
	solver.Novice: "level.novice",
	solver.Club:   "level.club",
	solver.Expert: "level.expert",
}

// Level names a level of computer player.
func (c *Catalog) Level(l solver.Level) string { return c.T(levels[l]) }

// Difficulty names a solo game's format.
func (c *Catalog) Difficulty(f board.Format) string {
	if f == solo.Easy {
		return c.T("solo.easy")
	}
	return c.T("solo.normal")
}

var puzzleLevels = map[puzzle.Level]ID{
	"":            "puzzle.suited",
	puzzle.Easy:   "puzzle.easy",
	puzzle.Medium: "puzzle.medium",
	puzzle.Hard:   "puzzle.hard",
}

// PuzzleLevel names a level of puzzle. The empty one follows the player's rating.
func (c *Catalog) PuzzleLevel(l puzzle.Level) string { return c.T(puzzleLevels[l]) }
