//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestASignalStopsACommandThatWaitsForItsFile(t *testing.T) {
	h := alone(t)
	for command, signal := range map[string]syscall.Signal{"verify": syscall.SIGINT, "import": syscall.SIGTERM} {
		cmd := h.command(binary("bullpen"), command, "-")
		file, err := cmd.StdinPipe()
		check(t, err)
		p := h.spawn(cmd)
		// A pipe holds less than this, so the write ends only once the command is reading.
		_, err = file.Write(bytes.Repeat([]byte(" "), 2<<20))
		check(t, err)
		check(t, cmd.Process.Signal(signal))
		if p.exit() != 1 || !strings.Contains(p.stderr.String(), "Stopped before the end") {
			t.Errorf("%s: %s", command, p.stderr.String())
		}
	}
}

func (h *host) file(text string) string {
	path := filepath.Join(h.tb.TempDir(), "file.json")
	check(h.tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// BenchmarkRefusal takes the peak memory of commands whose file is made to cost the most to decode.
func BenchmarkRefusal(b *testing.B) {
	h := newLAN(b, 1)[0]
	var files [][2]string
	for _, c := range []struct{ command, start, filler, end string }{
		{"verify", `{"version":1,"events":[`, "{},", "{}]}"},
		{"verify", `{"receipt":{"version":1,"events":[`, "{},", "{}]}}"},
		{"import", `{"format":1,"games":[`, "0,", "0]}"},
		{"import", `{"format":1,"games":[{"receipt":{"events":[`, "{},", "{}]}}]}"},
		{"import", `{"format":1,"games":[{"id":"`, strings.Repeat("a", 131), `"}]}`},
	} {
		// One file is just within a value's limits, and the other far past them.
		for _, count := range []int{63_990, 10 << 20 / len(c.filler)} {
			files = append(files, [2]string{c.command, h.file(c.start + strings.Repeat(c.filler, count) + c.end)})
		}
	}
	var most float64
	for _, f := range files {
		cmd := h.role("peak")
		cmd.Args = append(cmd.Args, h.program, f[0], f[1])
		var exit, kB int
		if _, err := fmt.Sscan(output(b, cmd), &exit, &kB); err != nil || exit != 1 {
			b.Fatalf("%s is not refused", f)
		}
		most = max(most, float64(kB)*1024/1e6)
	}
	target(b, most, 200, "MB")
}

// printPeak runs a command, and prints its exit code and peak memory. It is a process of its own,
// since a child's peak starts from its parent's, and other benchmarks leave that of the tests high.
func printPeak(args []string) error {
	cmd := exec.CommandContext(context.Background(), args[0], args[1:]...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	_, err := fmt.Println(cmd.ProcessState.ExitCode(), usage.Maxrss)
	return err
}

// BenchmarkStop times busy commands from a signal to their exit.
func BenchmarkStop(b *testing.B) {
	h := newLAN(b, 1)[0]
	host := h.bot("host", "--games", "1")
	line := h.bot("join", "--games", "1").result()
	host.result()
	review := []string{"review", "--digits", "5", "--repeats", "--secret", "00417"}
	for range 2000 {
		review = append(review, "99999")
	}
	var slowest time.Duration
	for _, args := range [][]string{
		{"verify", h.file(strings.Repeat(line, 3000))},
		{"import", h.file(`{"format":1,"games":[` + strings.Repeat(line+",", 3000) + line + "]}")},
		{"solve", "--digits", "5", "--repeats", "99999=0b0c", "--tree"},
		review,
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			p := h.start(args...)
			eventually(b, func() string { return unless(p.cpuSeconds() > 0.3, args[0]+" is not busy") })
			start := time.Now()
			check(b, p.cmd.Process.Signal(signal))
			if p.exit() != 1 || !strings.Contains(p.stderr.String(), "Stopped before the end") {
				b.Fatalf("%s: %s", args[0], p.stderr.String())
			}
			slowest = max(slowest, time.Since(start))
		}
	}
	target(b, slowest.Seconds(), 1, "s-to-stop")
}
