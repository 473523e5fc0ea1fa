//go:build e2e && packages

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solo"
)

// release waits for the window of a release build, which has no probe.
func release(p *process) *window {
	w := &window{process: p}
	eventually(p.tb, func() string {
		id, _ := p.command("xdotool", "search", "--onlyvisible", "--name", "Bullpen: ").Output()
		w.id = strings.TrimSpace(string(id))
		return unless(w.id != "", "no window: "+p.stderr.String())
	})
	w.activate()
	return w
}

// lose plays one guess over and over, until a bot has beaten the window.
func (w *window) lose(bot *process) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		w.press("Escape", "4", "2", "7", "1", "Return")
		return unless(bot.stdout.String() != "", "the duel goes on")
	})
	if g := bot.games()[0]; g.Secret != "4271" || !g.Confirmed || g.Reason != board.Cracked {
		w.tb.Errorf("the bot holds %+v", g)
	}
}

// Go needs ProcessPrng, which Debian's Wine 8 lacks.
const prngShim = `int __stdcall SystemFunction036(void *, unsigned);
__declspec(dllexport) int __stdcall ProcessPrng(void *to, unsigned long long n) { return SystemFunction036(to, n); }`

func TestWineRunsTheWindowsBuild(t *testing.T) {
	a, b := pair(t)
	a.screen()
	exes, _ := filepath.Glob(filepath.Join(binary("."), "..", "dist", "*.exe"))
	wine := func(args ...string) *process {
		cmd := a.command("wine", args...)
		cmd.Env = append(cmd.Env, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=")
		return a.spawn(cmd)
	}
	game := func(args ...string) *process { return wine(append(exes[:1:1], args...)...) }
	t.Cleanup(func() { _ = exec.Command("env", "WINEPREFIX="+a.home+"/.wine", "wineserver", "-k").Run() }) //nolint:noctx // the test's has ended
	wine("wineboot", "--init").result()
	shim := a.command("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o", a.home+"/.wine/drive_c/windows/system32/bcryptprimitives.dll")
	shim.Stdin = strings.NewReader(prngShim)
	output(t, shim)

	display := a.display
	a.newScreen(screenWidth, 900, "-extension", "GLX")
	refused := game()
	message := a.awaitWindow("Bullpen cannot start")
	a.run("xdotool", "windowactivate", "--sync", message, "key", "Return")
	if refused.exit() != 1 || !strings.Contains(refused.stderr.String(), "opengl32.dll") {
		t.Errorf("with no OpenGL it says %q", refused.stderr.String())
	}
	a.run("wineserver", "-k") // it keeps to one display
	a.run("wineserver", "-w")
	a.display = display

	if printed := wine("cmd", "/c", "Z:"+strings.ReplaceAll(exes[0], "/", `\`), "solve", "1234=1b2c").result(); !strings.Contains(printed, "216 numbers") {
		t.Errorf("a command prints %q", printed)
	}

	w := release(game("daily"))
	profile := func() string {
		found, _ := filepath.Glob(a.home + "/.wine/drive_c/users/*/AppData/Roaming/bullpen/profile.db")
		if len(found) != 1 {
			t.Fatal("no profile in AppData")
		}
		content, _ := os.ReadFile(found[0])
		return string(content)
	}
	eventually(t, func() string {
		w.press("Escape")
		w.enter(string(solo.DayAt(time.Now()).Secret()))
		return unless(strings.Contains(profile(), `"result":"win"`), "the daily is not won")
	})
	if locked := game("export"); locked.exit() != 1 || !strings.Contains(locked.stderr.String(), "has it open") {
		t.Errorf("the profile is not locked: %s", locked.stderr.String())
	}
	w.press("ctrl+8")
	eventually(t, func() string {
		w.run("xdotool", "mousemove", "--window", w.id, "830", "530", "sleep", "0.1", "click", "1", "sleep", "1") // Export
		return unless(a.findWindow("Export games") != "", "no file dialog")
	})
	a.run("xdotool", "windowactivate", "--sync", a.findWindow("Export games"), "key", "Return")
	eventually(t, func() string {
		saved, _ := filepath.Glob(a.home + "/.wine/drive_c/users/*/Downloads/bullpen-2*.json")
		return unless(len(saved) == 1, "no export in Downloads")
	})
	w.activate()
	// Wine's shell ignores the current user's classes, so the test runs the registered command itself.
	if registered := wine("reg", "query", `HKCU\Software\Classes\bullpen\shell\open\command`).result(); !strings.Contains(registered, `.exe" -- "%1"`) {
		t.Errorf("links are registered as %q", registered)
	}
	game("--", strings.TrimSpace(b.start("challenge", "0586").result())+"/").result()
	eventually(t, func() string {
		return unless(strings.Contains(profile(), `"secret":"0586"`), "the link does not reach the window")
	})
	quit(w)

	// Go can neither list interfaces nor open a UDP socket under Wine 8, so the two meet by address.
	bot := b.bot("host", "--games", "1")
	w = release(game("join", b.addr))
	w.lose(bot)
	quit(w)
	guest := b.bot("join", a.addr, "--games", "1")
	agree(t, game("host", "--bot", "expert", "--games", "1", "--json").games(), guest.games(), 1, board.Cracked)

	var file struct{ Games []store.Game }
	if err := json.Unmarshal([]byte(game("export").result()), &file); err != nil || len(file.Games) != 4 {
		t.Errorf("%d games, %v", len(file.Games), err)
	}
}

// inside runs a shell line in one of the systems that .ci/fresh has made.
func (h *host) inside(system, line string) *exec.Cmd {
	cmd := h.command(filepath.Join(binary("."), "..", ".ci", "fresh"), "enter", system, line)
	cmd.Env = append(cmd.Env, "HOME="+os.Getenv("HOME")) // where go env finds the modules
	return cmd
}

func TestFreshDebianBuildsRunsAndTests(t *testing.T) {
	a, b := pair(t)
	a.screen()
	if refusal := output(t, a.inside("builder", "cat /refusal")); !strings.Contains(refusal, "you are not root") {
		t.Errorf("without root, make says %s", refusal)
	}
	output(t, a.inside("builder", "cd /src; make build; make test; make install PREFIX=/opt/bullpen; go install .; test -z \"$(git status --porcelain)\""))
	quit(release(a.spawn(a.inside("builder", "make -C /src run"))))
	for _, program := range []string{"/opt/bullpen/bin/bullpen", "/root/go/bin/bullpen"} {
		bot := b.bot("host", "--games", "1")
		w := release(a.spawn(a.inside("builder", "cd /var; exec "+program+" join")))
		w.lose(bot)
		quit(w)
	}
}

func TestFreshDebianPlaysFromThePackage(t *testing.T) {
	a, b := pair(t)
	a.screen()
	output(t, a.inside("player", "grep x-scheme-handler/bullpen=game.bullpen.Bullpen.desktop /usr/share/applications/mimeinfo.cache"))
	entry := `$(sed -n 's/^Exec=\(.*\) %u/\1/p' /usr/share/applications/game.bullpen.Bullpen.desktop)`
	w := release(a.spawn(a.inside("player", `exec setpriv --reuid ann --regid ann --init-groups env HOME=/home/ann `+entry)))
	eventually(t, func() string {
		w.run("xdotool", "mousemove", "--window", w.id, "870", "465", "sleep", "0.1", "click", "1") // Host
		return unless(strings.Contains(b.start("peers", "--wait", "500ms").result(), a.addr), "no offer")
	})
	w.lose(b.bot("join", "--games", "1"))
	quit(w)
	output(t, a.inside("player", "dpkg --purge bullpen; test ! -e /usr/bin/bullpen; test -s /home/ann/.config/bullpen/profile.db"))
}

// asAnn runs the installed program as a player would.
func (h *host) asAnn(system, args string) *process {
	return h.spawn(h.inside(system, "exec setpriv --reuid ann --regid ann --init-groups env HOME=/home/ann bullpen "+args))
}

func TestFreshDebianKeepsItsGamesThroughAnUpgrade(t *testing.T) {
	a, b := pair(t)
	a.screen()
	play := func(version string) []store.Game {
		if printed := a.asAnn("veteran", "--version").result(); !strings.Contains(printed, version) {
			t.Fatalf("%s is installed, and not %s", printed, version)
		}
		bot := b.bot("host", "--games", "1")
		w := release(a.asAnn("veteran", "join"))
		w.lose(bot)
		quit(w)
		var file struct{ Games []store.Game }
		check(t, json.Unmarshal([]byte(a.asAnn("veteran", "export").result()), &file))
		return file.Games
	}
	before := play("1.0.0")
	output(t, a.inside("veteran", "dpkg -i /tmp/bullpen.deb; dpkg --verify bullpen"))
	after := play(strings.TrimSpace(b.start("--version").result()))
	kept := slices.ContainsFunc(after, func(g store.Game) bool { return len(before) == 1 && reflect.DeepEqual(g, before[0]) })
	if !kept || len(after) != 2 {
		t.Errorf("had %+v, and has %+v", before, after)
	}
}

// No RPM system is at hand, so the .rpm is installed by Debian's rpm, and compared with the .deb.
func TestFreshRPMHoldsWhatTheDebDoes(t *testing.T) {
	t.Parallel()
	h, root := newHost(t), t.TempDir()
	rpms, _ := filepath.Glob(filepath.Join(binary("."), "..", "dist", "*.rpm"))
	debs, _ := filepath.Glob(filepath.Join(binary("."), "..", "dist", "*.deb"))
	h.run("rpm", "--root", root+"/rpm", "--install", "--nodeps", rpms[0])
	h.run("dpkg-deb", "--extract", debs[0], root+"/deb")
	h.run("diff", "-r", root+"/rpm/usr", root+"/deb/usr")
	h.run(root+"/rpm/usr/bin/bullpen", "--version")
	needs := output(t, h.command("rpm", "--query", "--requires", "--package", rpms[0]))
	if !strings.Contains(needs, "libGL.so.1()(64bit)") || !strings.Contains(needs, "libc.so.6(GLIBC_2.") {
		t.Errorf("it needs %s", needs)
	}
}
