package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

func TestSolveAndReview(t *testing.T) {
	for line, want := range map[string]string{ //nolint:gosec // --secret is the game's, and no credential
		"solve --json":                                  `{"candidates":5040,"best":"0123","optimal":true}`,
		"solve 1234=1b2c --json":                        `{"candidates":216,"best":"`,
		"solve 1234=peap --json":                        `{"candidates":18,"best":"`,
		"solve 1234=1b2c 5689=0b0c 4270=3b0c":           "3 numbers are possible. ",
		"solve --digits 5 --repeats":                    "100,000 numbers are possible. Best guess found: ",
		"solve 4271=4b0c --tree --json":                 `{"guess":"4271","next":{}}`,
		"solve --tree":                                  "0123\n  0b0c: ",
		"review --secret 4271 1234 5689 --json":         `{"rows":[{"guess":"1234","bulls":1,"cows":2,"before":5040,"after":216,"best":"0123","optimal":true,"skill":100,`,
		"review --secret 4271 1234 --format positions":  "1234  PEAP  5,040 > 18  Skill 100, Luck ",
		"review --secret 4271 1234 5689":                "5689 could not be the secret. Row 1 holds three of the secret’s digits. But 5689 has none of that row’s digits.",
		"review --secret 4271 1234":                     "The secret was not found.",
		"solve 1234:1b2c 5689:nothing":                  "72 numbers",
		"review --secret 4271 1234 5689 4270 1742 4271": "5, 6, 8 and 9 are not in the secret",
		"review --secret 4271 1234 4271 5689":           "5689  0b0c\n    This guess comes after the win",
		"review --secret 4271 1234 4271 5689 --json":    `"after_win":true`,
		"solve 1234=1b2c 5689=0b0c 4270=3b0c --json":    `"remaining":["4210","4271","4273"]`,
		"solve 1234 1b2c 5689 0b0c 4270 3b":             "4210, 4271, 4273",
		"review --secret 4271 1234 5678 1234":           "1234 was already tried in row 1",
		"review --secret 4271 1234 5678 5678":           "5678 was already tried in row 2",
		"help solve":                                    "bullpen solve [FLAGS] [ROW...]",
		"-v":                                            "bullpen 9.9",
	} {
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitOK || !strings.Contains(o.stdout, want) {
			t.Errorf("%s: %.400v", line, o)
		}
	}
}

func TestContradictingAnswersExitOneAndNameTheRows(t *testing.T) {
	for line, want := range map[string]string{
		"solve 1234=0b0c 5678=0b2c 1290=0b3c": "rows 1 and 3 (1234=0b0c, 1290=0b3c)", "solve 1234=3b1c --tree": "row 1",
		"solve 5678=0b0c 1234=3b1c": "1234=3b1c: no guess can get",
	} {
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitFailure || !strings.Contains(o.stderr, want) || o.stdout != "" {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestThePrintedTreeFindsEverySecretInTheOptimalTotal(t *testing.T) {
	var tree solver.Tree
	if err := json.Unmarshal([]byte(run(t, t.TempDir(), "", "solve", "--tree", "--json").stdout), &tree); err != nil {
		t.Fatal(err)
	}
	total := 0
	for _, secret := range board.Classic.Codes() {
		for node := &tree; node != nil; total++ {
			row := board.Classic.Score(secret, node.Guess)
			node = node.Next[fmt.Sprintf("%db%dc", row.Bulls, row.Cows)]
			if (node == nil) != row.Cracked() {
				t.Fatalf("%s: the tree ends at %+v", secret, row)
			}
		}
	}
	if total != 26274 {
		t.Errorf("%d guesses in all", total)
	}
}

func TestAChallengesLinkOpensItsNumber(t *testing.T) {
	dir := t.TempDir()
	link := strings.TrimSpace(run(t, dir, "", "challenge", "--digits", "5", "--repeats", "00417").stdout)
	if c, err := solo.FindChallenge(link); err != nil || c.Secret != "00417" {
		t.Fatalf("%s: %+v, %v", link, c, err)
	}
	if o := run(t, dir, "", "try", strings.ToLower(link)+"!"); o.exit != exitOK || o.launch.Open != link {
		t.Errorf("%+v", o)
	}
	if o := run(t, dir, "", link[:len(link)-1]); o.exit != exitFailure || !strings.Contains(o.stderr, "damaged") || o.launch != nil {
		t.Errorf("%+v", o)
	}
}

func TestASlipIsMetWithWhatWasMeant(t *testing.T) {
	for line, want := range map[string]string{
		"solve 12345=1b2c": "--digits 5", "review --secret 12345 01234": "--digits 5", "solve 1123=1b": "--repeats",
		"solve --digts 5": "mean --digits?", "sovle": "mean solve?", "Puzzel": "mean puzzle?", "hlep": "mean help?", "solve 1234=3b2c": "1234=3b2c: no guess can get",
		"puzzle --level expert": "easy, medium or hard", "puzzle --seed -1": "--seed", "puzzle --seed 274877906944": "--seed",
	} {
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitUsage || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: %+v", line, o)
		}
	}
	if o := run(t, t.TempDir(), "", "breakfast"); o.exit != exitUsage || strings.Contains(o.stderr, "mean") {
		t.Errorf("%+v", o)
	}
}

func TestAPrintedPuzzleIsSolvedBySolveAndOpenedByItsLink(t *testing.T) {
	for _, rules := range [][]string{nil, {"--digits", "5", "--repeats", "--format", "positions"}} {
		args := append([]string{"puzzle", "--level", "hard", "--seed", "7"}, rules...)
		var p puzzleJSON
		check(t, json.Unmarshal([]byte(run(t, t.TempDir(), "", append(args, "--json")...).stdout), &p))
		lines := strings.Fields(run(t, t.TempDir(), "", args...).stdout)
		if name, _ := puzzle.Find(p.Link); name.Level != puzzle.Hard || name.Seed != 7 || len(lines) != len(p.Rows)+1 || lines[len(p.Rows)] != p.Link {
			t.Fatalf("%+v is printed as %q", p, lines)
		}
		solved := run(t, t.TempDir(), "", slices.Concat([]string{"solve", "--json"}, rules, lines[:len(p.Rows)])...)
		if !strings.HasPrefix(solved.stdout, fmt.Sprintf(`{"candidates":1,"best":%q`, p.Secret)) {
			t.Errorf("%+v is solved as %+v", p, solved)
		}
		if o := run(t, t.TempDir(), "", p.Link); o.exit != exitOK || o.launch.Open != p.Link {
			t.Errorf("%+v", o)
		}
	}
}
