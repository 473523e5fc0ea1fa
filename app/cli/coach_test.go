package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"bullpen/board"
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
		"review --secret 4271 1234 5689":                "5689 could not be the secret: row 1",
		"review --secret 4271 1234 5689 4270 1742 4271": "5 is not in the number: row 2",
	} {
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitOK || !strings.Contains(o.stdout, want) {
			t.Errorf("%s: %.400v", line, o)
		}
	}
}

func TestContradictingAnswersExitOneAndNameTheRows(t *testing.T) {
	for line, want := range map[string]string{
		"solve 1234=0b0c 5678=0b2c 1290=0b3c": "rows 1 and 3 (1234=0b0c, 1290=0b3c)", "solve 1234=3b1c --tree": "row 1",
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
