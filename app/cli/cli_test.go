package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"bullpen/app/meeting"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/net/lan"
)

type outcome struct {
	exit           int
	stdout, stderr string
	launch         *play.Launch
}

// run runs a command on loopback, in English, with no real window.
func run(t *testing.T, dir, stdin string, args ...string) outcome {
	t.Helper()
	return runIn(t.Context(), Env{Stdin: strings.NewReader(stdin)}, dir, args...)
}

func runIn(ctx context.Context, env Env, dir string, args ...string) (o outcome) {
	var stdout, stderr bytes.Buffer
	env.Version, env.Stdout, env.Stderr, env.Loopback, env.Attended = "9.9", &stdout, &stderr, true, true
	env.Window = func(_ context.Context, l play.Launch) error { o.launch = &l; return nil }
	o.exit = Run(ctx, env, append([]string{"--data-dir", dir, "--lang", "en"}, args...))
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestWrongUsageExitsTwoAndNamesTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"hots": "hots", "host --colck 5m": "--colck", "host --digits 6": "4 or 5", "host --digits": "--digits",
		"host --format colours": "totals or positions", "host --clock 5": "90s", "host --clock 2s": "from 5 seconds",
		"host --clock 5500ms": "whole seconds", "host --grace 11m": "grace", "host --increment -1s": "--increment",
		"host --port 70000": "--port", "host --bot genius": "club", "host --games 2": "needs --bot",
		"host --bot club --games 0": "above 0", "host --repeats=maybe": "no value", "join --digits 5": "--digits",
		"join a b": "“b”", "join 10.0.0.1:x": "not an address", "verify": "needs an argument", "--lang de": "en, ru or es",
		"--name \u202e": "a name", "peers --wait soon": "--wait",
		"join --for Ann": "--for", "host --for \u202e": "a name", "watch a b": "“b”", "ladder --all": "--all", "watch --games 0": "above 0",
		"race --rounds 21": "1 to 20", "race --players 201": "1 to 200", "race --listen there": "127.0.0.1:24280", "race --clock 1s": "from 5 seconds",
		"race --csv -": "a file", "race --bot club": "--bot", "host --race": "--race",
		"host --invite --for Ann": "--for", "host --address a:1": "needs --invite", "host --invite --address 24300": "with a port",
		"host --invite --relay relay.example.org": "what bullpen relay prints", "relay --address a:1": "a name or an address", "relay --invite": "--invite",
		"challenge 1123": "different", "challenge 123": "4 digits", "review 1234": "--secret", "review --secret 4271 12x4": "12x4",
		"hots --digits 5": "no command “hots”", "--digits 5": "does not go", "help hots": "mean host?", "completion tcsh": "bash, zsh",
		"solve 1234": "1234=", "solve 1234=9b0c": "9b0c", "solve --format totals 1234=PEAP": "PEAP",
		"tournament --system knock-out":                "swiss or round-robin",
		"tournament --system round-robin --players 17": "up to 16",
		"tournament --wait 1s":                         "5 seconds",
		"tournament --digits 3":                        "4",
		"join --race --tournament":                     "--race",
	} {
		dir := t.TempDir()
		o := run(t, dir, "", strings.Split(line, " ")...)
		if made, _ := os.ReadDir(dir); o.exit != exitUsage || !strings.Contains(o.stderr, cause) || o.stdout != "" || len(made) > 0 {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestHelpAndVersionStandAnywhere(t *testing.T) {
	if o := run(t, t.TempDir(), "", "host", "--help"); o.exit != exitOK || !strings.Contains(o.stdout, "--increment") {
		t.Errorf("%+v", o)
	}
	if o := run(t, t.TempDir(), "", "join", "--version"); o.exit != exitOK || o.stdout != "bullpen 9.9\n" {
		t.Errorf("%+v", o)
	}
}

func TestTheFirstLaunchMakesUpANameThatLasts(t *testing.T) {
	dir := t.TempDir()
	name := run(t, dir, "").launch.Player.Profile.Settings().Name
	if once := run(t, dir, "", "--name", "Ann").launch.Player.Snapshot().Name; once != "Ann" || len(strings.Fields(string(name))) != 2 {
		t.Errorf("%q, then %q", name, once)
	}
	if again := run(t, dir, "").launch.Player.Snapshot().Name; again != name {
		t.Errorf("%q, then %q", name, again)
	}
}

// hostBot starts a bot that hosts one duel. It returns the address, and where the exit code will come.
func hostBot(t *testing.T, dir string, stdout io.Writer) (address string, exit <-chan int) {
	t.Helper()
	said, says := io.Pipe()
	hosted := make(chan int, 1)
	go func() {
		hosted <- Run(t.Context(), Env{Stdout: stdout, Stderr: says, Loopback: true}, []string{"host", "--bot=club", "--games=1", "--lang=en", "--data-dir", dir})
		_ = says.Close() // a pipe's Close cannot fail
	}()
	for lines := bufio.NewScanner(said); address == ""; {
		if !lines.Scan() {
			t.Fatalf("the host gives no address, and exits %d", <-hosted)
		}
		_, address, _ = strings.Cut(lines.Text(), ", at ")
	}
	go func() { _, _ = io.Copy(io.Discard, said) }() // or a complaint would hang the host
	return strings.TrimSuffix(address, "."), hosted
}

// botLine has two bots duel, and returns the guest's line.
func botLine(t *testing.T, guestDir string) string {
	t.Helper()
	address, hosted := hostBot(t, t.TempDir(), io.Discard)
	o := run(t, guestDir, "", "join", address, "--bot", "club", "--games", "1", "--json")
	if exit := <-hosted; exit != exitOK || o.exit != exitOK {
		t.Fatalf("host %d, guest %+v", exit, o)
	}
	return o.stdout
}

func TestABotsLineVerifiesAndIsExported(t *testing.T) {
	dir := t.TempDir()
	line := botLine(t, dir)
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &fields); err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields("id mode result reason confirmed moved_first secret my_secret guesses their_guesses receipt") {
		if fields[name] == nil {
			t.Errorf("no %s in %s", name, line)
		}
	}
	for _, good := range []string{line, string(fields["receipt"]), "\ufeff" + line + "\r\n" + line} {
		if o := run(t, dir, good, "verify", "-"); o.exit != exitOK || !strings.Contains(o.stdout, "won (cracked). Fair play verified") {
			t.Errorf("%+v", o)
		}
	}
	for _, bad := range []string{
		"", "{}", "[1]", line[:len(line)/2], line + "x",
		strings.Replace(line, `"result":`+string(fields["result"]), `"result":"void"`, 1),
		strings.Replace(line, `"clock_seconds":300`, `"clock_seconds":301`, 1),
		strings.Replace(line, `"version":1`, `"version":2`, 1),
	} {
		if o := run(t, dir, bad, "verify", "-"); o.exit != exitFailure || !strings.Contains(o.stderr, "not valid") {
			t.Errorf("%.40s: %+v", bad, o)
		}
	}
	if o := run(t, dir, "", "verify", filepath.Join(dir, "none")); o.exit != exitFailure || !strings.Contains(o.stderr, "no such file") {
		t.Errorf("%+v", o)
	}
	if o := run(t, dir, "", "export"); o.stdout != "{\"format\":1,\"games\":[\n"+strings.TrimSpace(line)+"\n]}\n" {
		t.Errorf("%+v", o)
	}
}

func TestAnOpponentsNameSteersNoTerminalAndForgesNoLogLine(t *testing.T) {
	var printed bytes.Buffer
	dir := t.TempDir()
	address, hosted := hostBot(t, dir, &printed)
	profile, err := store.Open(t.TempDir())
	check(t, err)
	guest, err := play.New(play.Config{Profile: profile, Name: "\x1b]0;\a\u009b\u202e\r\nEve=1", Log: slog.New(slog.DiscardHandler), Loopback: true})
	check(t, err, meeting.Pursue(t.Context(), guest.Hub, lan.Address(address)))
	_, err = guest.Await(t.Context(), func(s play.Snapshot) bool { return s.Table != nil && s.Table.MustPick() })
	check(t, err, guest.Duels.Resign())
	exit := <-hosted
	guest.Close()
	log, err := os.ReadFile(filepath.Join(dir, "bullpen.log"))
	check(t, err, profile.Close())
	line := strings.TrimSuffix(printed.String(), "\n")
	if exit != exitOK || !strings.Contains(line, "Eve=1") || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		t.Errorf("exit %d: %q", exit, line)
	}
	if !bytes.Contains(log, []byte("duel ended")) || bytes.Contains(log, []byte("Eve=")) {
		t.Errorf("the log is %q", log)
	}
}

func TestAProfileThatCannotBeUsedIsExplained(t *testing.T) {
	file := filepath.Join(t.TempDir(), "profile.db")
	if err := os.WriteFile(file, []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	busy, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = busy.Close() })
	for dir, words := range map[string]string{filepath.Dir(file): "damaged", file: "not a directory", busy.Dir(): "has it open"} {
		if o := run(t, dir, "", "export"); o.exit != exitFailure || !strings.Contains(o.stderr, words) {
			t.Errorf("%+v", o)
		}
	}
}

func TestAnEmptyLadderIsAnEmptyList(t *testing.T) {
	dir := t.TempDir()
	if o := run(t, dir, "", "ladder", "--wait", "0s", "--json"); o.exit != 0 || o.stdout != "[]\n" {
		t.Errorf("got %+v", o)
	}
	if o := run(t, dir, "", "ladder", "--wait", "1ms"); o.exit != 0 || o.stdout != "" || !strings.Contains(o.stderr, "The ladder is empty") {
		t.Errorf("got %+v", o)
	}
}
