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
)

// sharedRows is the most rows that a shared result shows.
const sharedRows = 12

// Shareable reports whether Share tells the whole of a game: one played alone, with no rows given.
func Shareable(g store.Game) bool { return g.Mode.Shape() == store.ShapeSolo && len(g.Clues) == 0 }

// Share returns a finished solo game as text to send to a friend. It gives away
// no digit. With contrast, its colours are those of the high-contrast palette.
func Share(t *text.Catalog, g store.Game, contrast bool) string {
	score := strconv.Itoa(len(g.Guesses))
	if g.Result != board.Win {
		score = "X"
	}
	if g.Rules.Format == solo.Normal {
		score += "/" + strconv.Itoa(solo.NormalGuesses)
	}
	head := []string{"Bullpen", Title(t, g), t.Difficulty(g.Rules.Format)}
	if g.Rules.Digits != board.MinDigits || g.Rules.Repeats {
		head = append(head, t.Kind(g.Rules)...)
	}
	head = append(head, score)
	if g.Hints > 0 {
		head = append(head, t.N("solo.hints", g.Hints))
	}
	squares := strings.NewReplacer("E", "🟩", "P", "🟨", "A", "⬛")
	if contrast {
		squares = strings.NewReplacer("E", "🟦", "P", "🟧", "A", "⬛")
	}
	var rows []string
	for _, row := range g.Guesses {
		line := squares.Replace(string(row.Marks))
		if row.Marks == "" {
			misses := g.Rules.Digits - row.Bulls - row.Cows
			line = strings.Repeat("🐂", row.Bulls) + strings.Repeat("🐄", row.Cows) + strings.Repeat("⚪", misses)
		}
		rows = append(rows, line)
	}
	if len(rows) > sharedRows {
		rows = slices.Replace(rows, sharedRows/2, len(rows)-sharedRows/2+1, "⋮")
	}
	return strings.Join(slices.Concat([]string{strings.Join(head, text.Dot)}, rows, sameNumber(t, g)), "\n")
}

// sameNumber returns the link to a game's number and a line on what opens it, unless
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
	return []string{t.T("solo.same_number", text.With{"Link": c.Link()}), t.T("solo.opens_it")}
}
