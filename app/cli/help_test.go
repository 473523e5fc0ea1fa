package cli

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"bullpen/app/play"
	"bullpen/app/text"
)

func TestEachCommandsHelpHasItsOwnFlagsAndAnExample(t *testing.T) {
	const rules, bot = "--digits --repeats --format ", " --bot --games --think"
	flagsOf := map[string]string{
		"host":       rules + "--clock --increment --grace --for --invite --relay --mailbox --address --port" + bot,
		"join":       "--race --tournament --mailbox --port" + bot,
		"phones":     rules + "--clock --increment --grace --listen",
		"race":       rules + "--rounds --clock --players --same-number --secrets --untimed --listen --xlsx --csv --port",
		"tournament": rules + "--clock --increment --grace --title --system --rounds --players --wait --listen --xlsx --port",
		"worksheet":  rules + "--level --seed --count",
		"relay":      "--port --address",
		"peers":      "--all --wait",
		"watch":      "--games",
		"ladder":     "--wait",
		"challenge":  rules,
		"puzzle":     rules + "--level --seed",
		"solve":      rules + "--tree",
		"review":     rules + "--secret",
	}
	listedFlag := regexp.MustCompile(`(?m)^  --[a-z-]+`)
	dir := t.TempDir()
	overview := run(t, dir, "", "--help").stdout
	for _, name := range newProgram(Env{}, &console{}).commandNames() {
		o := run(t, dir, "", name, "--help")
		listed := strings.Fields(strings.Join(listedFlag.FindAllString(o.stdout, -1), " "))
		if o.exit != exitOK || o.stderr != "" || !slices.Equal(listed, strings.Fields(flagsOf[name])) {
			t.Errorf("%s lists %v: %+v", name, listed, o)
		}
		if _, examples, _ := strings.Cut(o.stdout, "Examples:"); !strings.Contains(examples, "bullpen "+name) {
			t.Errorf("%s has no example", name)
		}
		if run(t, dir, "", "help", name).stdout != o.stdout || run(t, dir, "", "-h", name).stdout != o.stdout {
			t.Errorf("%s has more than one help", name)
		}
		if !strings.Contains(overview, "\n  "+name+" ") {
			t.Errorf("%s is not in the list of commands", name)
		}
	}
}

func TestEveryExampleHasFlagsThatItsCommandTakes(t *testing.T) {
	invocation := regexp.MustCompile(`bullpen\b([^|)]*)`)
	whole, commands := Manual(text.In(text.English))
	for _, h := range append(commands, whole) {
		for _, match := range invocation.FindAllStringSubmatch(strings.Join(h.Examples, "|"), -1) {
			if o := run(t, t.TempDir(), "", append(strings.Fields(match[1]), "--version")...); o.stdout != "bullpen 9.9\n" {
				t.Errorf("%s: %+v", match[0], o)
			}
		}
	}
}

func TestHelpAndRefusalsInRussianHaveNoEnglish(t *testing.T) {
	// What a player types stays as it is: commands, flags, their values and the examples.
	typed := regexp.MustCompile(`(?m)^  (source <\()?bullpen .*[a-z].*|(bullpen |^  )[a-z]+|-+[a-z-]+( [a-z|]+)?|[0-9=]\w+`)
	names := strings.Fields("bullpen Bullpen JSON PDF CSV Excel Linux ntfy bash zsh fish powershell totals medium en ru es hots host")
	english := regexp.MustCompile(`[A-Za-z]{2,}`)
	lines := []string{"--help", "hots", "help hots", "host --colck", "host -x", "host ---", "host --digits", "host --digits 6",
		"host --help=2", "verify", "daily 1", "daily --tree", "completion 1"}
	for _, name := range newProgram(Env{}, &console{}).commandNames() {
		lines = append(lines, "help "+name)
	}
	for _, line := range lines {
		o := run(t, t.TempDir(), "", append([]string{"--lang", "ru"}, strings.Fields(line)...)...)
		said := o.stdout + o.stderr
		rest := typed.ReplaceAllString(said, "")
		left := slices.DeleteFunc(english.FindAllString(rest, -1), func(w string) bool {
			return slices.Contains(names, w) || strings.HasPrefix(line, w)
		})
		if len(left) > 0 || !strings.ContainsAny(said, "аеиоу") {
			t.Errorf("%s has %v: %s", line, left, said)
		}
	}
}

func TestTheLanguageIsKnownThoughItFollowsAMistake(t *testing.T) {
	o := run(t, t.TempDir(), "", "host", "--colck", "5m", "--lang", "ES")
	want := "bullpen: No existe la opción --colck. ¿Querías decir --clock?\nConsulta bullpen host --help.\n"
	if o.exit != exitUsage || o.stderr != want {
		t.Errorf("%+v", o)
	}
}

func TestAFlagMayStandAnywhereAndHaveOneDash(t *testing.T) {
	for _, line := range []string{
		"--repeats solve 1123=1b --json", "solve -repeats 1123 +1 -0 -json", "--digits 4 --json solve 1123 -> 1b --repeats=true",
		"solve --repeats --json -- 1123 --- 1b",
	} {
		want := run(t, t.TempDir(), "", "solve", "--repeats", "--json", "1123=1b0c").stdout
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitOK || o.stdout != want {
			t.Errorf("%s: %+v", line, o)
		}
	}
	if o := run(t, t.TempDir(), "", "--name", "solve"); o.launch == nil || o.launch.Player.Snapshot().Name != "solve" {
		t.Errorf("a flag's value is taken for a command: %+v", o)
	}
}

func TestFlagsOfOneNameAreReadAlike(t *testing.T) {
	p := newProgram(Env{}, &console{})
	all := p.allFlags()
	for _, c := range p.commands {
		for _, f := range c.flags {
			if other := all[f.name].value; f.value.isSwitch != other.isSwitch {
				t.Errorf("--%s of %s differs from another command's", f.name, c.name)
			}
		}
	}
	for line, want := range map[string]string{
		"host --digits 3": "takes 4 or 5", "phones --digits 3": "takes 4 or 5", "challenge --digits 3 123": "takes 4 or 5",
		"solve --digits 2": "3, 4 or 5", "race --digits 6": "3, 4 or 5", "solve 123=1b0c": "--digits 3",
	} {
		if o := run(t, t.TempDir(), "", strings.Fields(line)...); o.exit != exitUsage || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestADoubleClickOpensTheWindow(t *testing.T) {
	if cobra.MousetrapHelpText != "" {
		t.Error("on Windows, cobra would send the player to a console")
	}
	opened := false
	env := Env{Stdout: io.Discard, Stderr: io.Discard, Loopback: true}
	env.Window = func(context.Context, play.Launch) error { opened = true; return nil }
	if exit := Run(t.Context(), env, []string{"-psn_0_4271", "--data-dir", t.TempDir()}); exit != exitOK || !opened {
		t.Errorf("from the Finder: exit %d", exit)
	}
	if o := run(t, t.TempDir(), "", ""); o.exit != exitOK || o.launch == nil {
		t.Errorf("from a script that has no link to pass: %+v", o)
	}
}

func TestAShellIsToldHowALineGoesOn(t *testing.T) {
	// The last line of an answer is cobra's directive: 0 for files, 16 for folders, and 4 or 36 for no paths.
	for line, want := range map[string]string{
		"re":                 "relay renew rescue restore review :4",
		"he":                 "help :4",
		"host --bot ":        "novice club expert :36",
		"puzzle --level ":    "easy medium hard :36",
		"solve --digits ":    "3 4 5 :36",
		"host --digits ":     "4 5 :36",
		"solve --format=":    "totals positions :36",
		"daily --lang ":      "en ru es :36",
		"solve --t":          "--tree :4",
		"join --for":         ":4",
		"host --clock ":      ":36",
		"import ":            ":0",
		"race --csv ":        ":0",
		"export --data-dir ": ":16",
		"help so":            "solve :4",
		"completion ":        "bash zsh fish powershell :4",
	} {
		var stdout strings.Builder
		args := append([]string{cobra.ShellCompNoDescRequestCmd}, strings.Split(line, " ")...)
		exit := Run(t.Context(), Env{Stdout: &stdout, Stderr: io.Discard}, args)
		if got := strings.Join(strings.Fields(stdout.String()), " "); exit != exitOK || got != want {
			t.Errorf("%q: got %q, exit %d", line, got, exit)
		}
	}
	if o := run(t, t.TempDir(), "", "completion", "powershell"); !strings.Contains(o.stdout, "Register-ArgumentCompleter") {
		t.Errorf("%+v", o)
	}
}
