//go:build e2e && compat

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A fault is an edit that still builds, and that breaks one promise to the release's users.
type fault struct {
	file, right, wrong string
	test, complaint    string
}

var faults = map[string]fault{
	"another commitment": {
		"net/duel/hash.go", `digest("secret",`, `digest("code",`,
		"TestTheReleaseDuelsThisBuild/as_host", "Reason:cheated",
	},
	"a renamed field": {
		"app/store/game.go", `json:"hints,omitempty"`, `json:"tips,omitempty"`,
		"TestTheReleasesProfileOpensWholeAndItsDuelResumes", "has lost its hints",
	},
	"a name gone": {
		"app/store/file.go", "func ReadText(", "func readText(",
		"TestTheReleasesExportedNamesAreKept", "ReadText: removed",
	},
}

// plant returns an overlay for the go command that has every fault in it.
func plant(t *testing.T) string {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for name, f := range faults {
		path, err := filepath.Abs(filepath.Join("..", "..", f.file))
		check(t, err)
		source, err := os.ReadFile(path)
		if err != nil || strings.Count(string(source), f.right) != 1 {
			t.Fatalf("no single place for %s in %s: %v", name, f.file, err)
		}
		replace[path] = filepath.Join(dir, name+".go")
		check(t, os.WriteFile(replace[path], []byte(strings.Replace(string(source), f.right, f.wrong, 1)), 0o600))
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	check(t, err)
	path := filepath.Join(dir, "overlay.json")
	check(t, os.WriteFile(path, overlay, 0o600))
	return path
}

func TestEachCheckAgainstTheReleaseCanFail(t *testing.T) {
	overlay, faulty := plant(t), filepath.Join(t.TempDir(), "bullpen")
	output(t, goTool(t, "../..", "go", "build", "-overlay", overlay, "-ldflags", "-s -w", "-o", faulty, "."))
	self, err := os.Executable()
	check(t, err)
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), self, "-test.run", f.test)
			// With no role, the test makes namespaces of its own.
			cmd.Env = append(os.Environ(), roleVariable+"=", candidateVariable+"="+faulty, "GOFLAGS="+os.Getenv("GOFLAGS")+" -overlay="+overlay)
			out, err := cmd.CombinedOutput()
			if err == nil || !strings.Contains(string(out), f.complaint) {
				t.Errorf("%s does not say %q:\n%.2000s", f.test, f.complaint, out)
			}
		})
	}
}
