package explain

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/race"
)

// sharedRows is the most rows that a shared result shows.
const sharedRows = 12

// Shareable reports whether Share tells the whole of a game: one with a result, and no rows given.
func Shareable(g store.Game) bool {
	if g.Race != nil {
		return g.Race.Finished && len(g.Race.Rounds) > 0
	}
	if g.Tournament != nil {
		return len(g.Tournament.Rounds) > 0
	}
	decided := Outcome(g) == board.Win || Outcome(g) == board.Loss
	return decided && g.Round == 0 && len(g.Clues) == 0
}

// Share returns a finished game as text to send to a friend. It gives away no digit,
// and names nobody else but in a tournament's table. With contrast, its colours are those of the high-contrast palette.
func Share(t *text.Catalog, g store.Game, contrast bool) string {
	head, body := tellerOf(g).share(t, g, func(rows []board.Row) []string { return picture(rows, contrast) })
	return strings.Join(append([]string{strings.Join(append([]string{"Bullpen"}, head...), text.Dot)}, body...), "\n")
}

// A drawer turns rows into lines that show their answers alone.
type drawer func([]board.Row) []string

func (soloTeller) share(t *text.Catalog, g store.Game, draw drawer) (head, body []string) {
	score := strconv.Itoa(len(g.Guesses))
	if g.Result != board.Win {
		score = "X"
	}
	if g.Rules.Format == solo.Normal {
		score += "/" + strconv.Itoa(solo.NormalGuesses)
	}
	head = []string{Title(t, g), t.Difficulty(g.Rules.Format)}
	if g.Rules.Digits != board.ClassicDigits || g.Rules.Repeats {
		head = append(head, t.Kind(g.Rules)...)
	}
	head = append(head, score)
	if g.Hints > 0 {
		head = append(head, t.N("solo.hints", g.Hints))
	}
	return head, slices.Concat(draw(g.Guesses), sameNumber(t, g))
}

func (duelTeller) share(t *text.Catalog, g store.Game, draw drawer) (head, body []string) {
	title, result := t.T("rail.duel"), t.T("filter.lost")
	if g.Mode.AgainstComputer() {
		title = Title(t, g)
	}
	if g.Result == board.Win {
		result = t.T("filter.won")
	}
	if g.Reason != board.Cracked {
		result += " (" + t.Reason(g.Reason) + ")"
	}
	head = slices.Concat([]string{title}, t.Rules(g.Rules), []string{result})
	return head, bothSides(t, g, [2]string{t.T("share.me"), t.T("review.opponent")}, draw)
}

func (h hotSeatTeller) share(t *text.Catalog, g store.Game, draw drawer) (head, body []string) {
	head = slices.Concat([]string{Title(t, g)}, t.Rules(g.Rules), []string{h.headline(t, g)})
	return head, bothSides(t, g, h.names(t, g), draw)
}

func bothSides(t *text.Catalog, g store.Game, names [2]string, draw drawer) (lines []string) {
	for i, rows := range [][]board.Row{g.Guesses, g.TheirGuesses} {
		lines = slices.Concat(lines, []string{names[i] + ": " + t.N("duel.guesses", len(rows))}, draw(rows))
	}
	return lines
}

// share gives a line for each round: my guesses, or for an organiser who did not play, how many cracked it.
func (raceTeller) share(t *text.Catalog, g store.Game, _ drawer) (head, body []string) {
	r := g.Race
	result := []string{t.N("race.players", r.Players)}
	if mine := race.StandingOf(r.Me, r.Standings); mine.Points > 0 {
		result = []string{t.Placing(mine, r.Players), t.N("race.points", mine.Points)}
	}
	for _, round := range r.Rounds {
		line, played := round.Line(r.Me)
		news := t.T("race.not_cracked")
		switch {
		case r.Me == "":
			news = t.Cracked(round)
		case !played:
			news = t.T("archive.unplayed")
		case line.Rows.Cracked():
			news = strings.Repeat("🐂", g.Rules.Digits) + " " + t.Feat(r.Terms, line.Score)
		}
		body = append(body, t.Round(round.Number, r.Terms)+": "+news)
	}
	return slices.Concat([]string{Title(t, g)}, t.Rules(g.Rules), result), body
}

// picture draws the answers of some rows. Of many, it leaves out the middle ones.
func picture(guesses []board.Row, contrast bool) (rows []string) {
	squares := strings.NewReplacer("E", "🟩", "P", "🟨", "A", "⬛")
	if contrast {
		squares = strings.NewReplacer("E", "🟦", "P", "🟧", "A", "⬛")
	}
	for _, row := range guesses {
		line := squares.Replace(string(row.Marks))
		if row.Marks == "" {
			misses := len(row.Guess) - row.Bulls - row.Cows
			line = strings.Repeat("🐂", row.Bulls) + strings.Repeat("🐄", row.Cows) + strings.Repeat("⚪", misses)
		}
		rows = append(rows, line)
	}
	if len(rows) > sharedRows {
		rows = slices.Replace(rows, sharedRows/2, len(rows)-sharedRows/2+1, "⋮")
	}
	return rows
}

// sameNumber returns the link to a game's number and a line on how to open it, unless
// the number is a date's. One game always has the same link, and a friend's keeps the one that it came by.
func sameNumber(t *text.Catalog, g store.Game) []string {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(g.ID)))) //nolint:gosec // the nonce guards nothing
	c, err := solo.NewChallenge(g.Rules, g.Secret, random)
	if came, failure := solo.FindChallenge(g.Link); failure == nil && came.Secret == g.Secret {
		c = came
	}
	if g.Day > 0 || err != nil {
		return nil
	}
	return []string{t.T("solo.same_number") + " " + t.T("friend.needs"), c.Link()}
}
