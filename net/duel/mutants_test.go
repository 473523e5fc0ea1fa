//go:build mutants

package duel

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestTheSimulatorCatchesPlantedBugs builds the core with one bug at a time,
// and expects the simulator to name the promise that it breaks.
func TestTheSimulatorCatchesPlantedBugs(t *testing.T) {
	for name, bug := range map[string]struct {
		file, right, wrong string
		promise            int
	}{
		"the commitment is not checked": {"ledger.go", "if l.opens(e.By, e.Code, e.Value) && l", "if l", 1},
		"the secret is shown early":     {"duel.go", "(lost || d.outOfMoves(d.me.Other()))", "(lost || true)", 1},
		"a lost secret is made up":      {"duel.go", " && d.opens(d.me, d.Secret, d.Salt)", ` && d.Secret != ""`, 2},
		"any result is confirmed":       {"state.go", "s.Confirmed = s.Settled ||", "s.Confirmed = true ||", 3},
		"a stall goes unnoticed":        {"times.go", "return d.Times.Waited > limit", "return limit < 0", 4},
		"clocks stop in sleep":          {"times.go", "span := now.Sub(d.Times.At)", "span := min(now.Sub(d.Times.At), asleepAfter)", 5},
		"a short outage is a forfeit":   {"times.go", "return d.away() >= d.forfeitAfter()", "return d.away() >= 3*time.Second", 5},
		"a late guess is answered":      {"message.go", "if d.tooLate(e) {", "if false {", 1},
		"slow heartbeats are free":      {"times.go", "d.Times.Waited += d.doubt.gap", "d.Times.Waited += min(d.doubt.gap, beatEvery)", 4},
		"an old heartbeat is believed":  {"times.go", "d.doubt = doubt{gap: gap, due: t.Now + quietAfter}", "t.Waited += gap", 5},
		"a disowned duel goes on":       {"duel.go", "d.finish(causeStall) //", "//", 4},
		"one side's void is proof":      {"state.go", "s.Confirmed && !s.OneSided", "s.Confirmed", 3},
		"events are sent unsaved":       {"duel.go", "append(d.fresh, e), true", "append(d.fresh, e), d.out.Save", 5},
	} {
		t.Run(name, func(t *testing.T) {
			source, err := os.ReadFile(bug.file)
			if err != nil || strings.Count(string(source), bug.right) != 1 {
				t.Fatalf("no single place for the bug in %s: %v", bug.file, err)
			}
			mutant, overlay := filepath.Join(t.TempDir(), bug.file), filepath.Join(t.TempDir(), "overlay.json")
			for path, text := range map[string]string{
				mutant:  strings.Replace(string(source), bug.right, bug.wrong, 1),
				overlay: fmt.Sprintf(`{"Replace":{%q:%q}}`, bug.file, mutant),
			} {
				if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			out, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", overlay, "-run", "^TestSimulator$", ".").CombinedOutput()
			if err == nil || !strings.Contains(string(out), fmt.Sprintf("promise %d", bug.promise)) {
				t.Errorf("promise %d is not reported broken:\n%.600s", bug.promise, out)
			}
		})
	}
}
