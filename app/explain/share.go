package explain

import (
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
			line = strings.Repeat("🐂", row.Bulls) + strings.Repeat("🐄", row.Cows) + strings.Repeat("⚪", g.Rules.Digits-row.Bulls-row.Cows)
		}
		rows = append(rows, line)
	}
	if len(rows) > sharedRows {
		rows = slices.Replace(rows, sharedRows/2, len(rows)-sharedRows/2+1, "⋮")
	}
	return strings.Join(append([]string{strings.Join(head, " · ")}, rows...), "\n")
}
