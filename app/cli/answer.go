package cli

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bullpen/board"
)

var (
	nothing = regexp.MustCompile(`^(0|nothing|ничего|nada)$`)
	pair    = regexp.MustCompile(`^(\d)\s*[,;:/.+ -]\s*(\d)$`)
	named   = regexp.MustCompile(`^(\d)\s*(\pL+)(?:[,;:/.+ -]*(\d)\s*(\pL+))?$`)

	// The Cyrillic а, в and с pass for the Latin letters that they look like.
	bullWords = regexp.MustCompile(`^(b|в|bulls?|б|бык(а|ов)?|t|toros?)$`)
	cowWords  = regexp.MustCompile(`^(c|с|cows?|к|k|коров[аы]?|v|vacas?)$`)
	aWords    = regexp.MustCompile(`^[aа]$`)
	bWords    = regexp.MustCompile(`^[bв]$`)
)

// readTotals reads an answer by totals as people write it: 1b2c, 2c1b, 1b, 1,2, 1б2к, or 1A2B, where B is the cows.
func readTotals(spelled string) (a board.Answer, ok bool) {
	spelled = strings.ToLower(strings.TrimSpace(norm.NFKC.String(spelled)))
	if nothing.MatchString(spelled) {
		return a, true
	}
	if m := pair.FindStringSubmatch(spelled); m != nil {
		return board.Answer{Bulls: int(m[1][0] - '0'), Cows: int(m[2][0] - '0')}, true
	}
	m := named.FindStringSubmatch(spelled)
	if m == nil {
		return a, false
	}
	bulls, cows := bullWords, cowWords
	if aWords.MatchString(m[2]) || aWords.MatchString(m[4]) {
		bulls, cows = aWords, bWords
	}
	var last *int
	for ; len(m) > 2 && m[1] != ""; m = m[2:] {
		count := &a.Bulls
		if cows.MatchString(m[2]) {
			count = &a.Cows
		} else if !bulls.MatchString(m[2]) {
			return a, false
		}
		if count == last {
			return a, false
		}
		*count, last = int(m[1][0]-'0'), count
	}
	return a, true
}
