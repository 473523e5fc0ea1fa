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
	folder, right, wrong string
	test, complaint      string
}

var faults = map[string]fault{
	"another commitment": {
		folder: "net/duel", right: `digest("secret",`, wrong: `digest("code",`,
		test: "TestTheReleaseDuelsThisBuild/as_host", complaint: "Reason:cheated",
	},
	"another seal": {
		folder: "net/race", right: `"race secret"`, wrong: `"race code"`,
		test: "TestTheReleaseRacesThisBuild/as_organiser", complaint: "the seal of round 1 is broken",
	},
	"another protocol": {
		folder: "net/wan", right: `"/bullpen/invitation/1"`, wrong: `"/bullpen/other"`,
		test: "TestTheReleaseAndThisBuildPlayByInvitation/as_host", complaint: "the guest is not let in",
	},
	"a renamed field": {
		folder: "app/store", right: `json:"hints,omitempty"`, wrong: `json:"tips,omitempty"`,
		test: "TestAReleasesProfileOpensWhole/1.1", complaint: "has lost its hints",
	},
}

// place finds the source file of the fault's package that has the text to spoil.
func (f fault) place(t *testing.T) (path, source string) {
	t.Helper()
	folder, err := filepath.Abs(filepath.Join("..", "..", f.folder))
	check(t, err)
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	check(t, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		check(t, err)
		if !strings.HasSuffix(path, "_test.go") && strings.Contains(string(source), f.right) {
			return path, string(source)
		}
	}
	t.Fatalf("no %s in %s", f.right, f.folder)
	return "", ""
}

// plant returns an overlay for the go command that has every fault in it.
func plant(t *testing.T) string {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for name, f := range faults {
		path, source := f.place(t)
		replace[path] = filepath.Join(dir, name+".go")
		check(t, os.WriteFile(replace[path], []byte(strings.Replace(source, f.right, f.wrong, 1)), 0o600))
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	check(t, err)
	path := filepath.Join(dir, "overlay.json")
	check(t, os.WriteFile(path, overlay, 0o600))
	return path
}

func TestEachCheckAgainstTheReleaseCanFail(t *testing.T) {
	t.Parallel()
	faulty := filepath.Join(t.TempDir(), "bullpen")
	output(t, exec.CommandContext(t.Context(), "go", "build", "-C", "../..", "-buildvcs=false", "-tags", os.Getenv("TAGS"),
		"-overlay", plant(t), "-ldflags", "-s -w", "-o", faulty, "."))
	self, err := os.Executable()
	check(t, err)
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), self, "-test.run", f.test)
			// With no role, the test makes namespaces of its own.
			cmd.Env = append(os.Environ(), roleVariable+"=", candidateVariable+"="+faulty)
			out, err := cmd.CombinedOutput()
			if err == nil || !strings.Contains(string(out), f.complaint) {
				t.Errorf("%s does not say %q:\n%.2000s", f.test, f.complaint, out)
			}
		})
	}
}
