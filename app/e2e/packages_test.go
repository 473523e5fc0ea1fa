//go:build e2e && packages

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/app/ui/kit"
	"bullpen/board"
)

// packaged returns the one file in dist that matches a pattern.
func packaged(tb testing.TB, pattern string) string {
	found, _ := filepath.Glob(filepath.Join(binary("."), "..", "dist", pattern))
	if len(found) != 1 {
		tb.Fatalf("dist has %q", found)
	}
	return found[0]
}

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

// clickAt clicks in a release build where a probe build has a control.
func (w *window) clickAt(r kit.Item) {
	x, y := fmt.Sprint(int(r.X+r.W/2)), fmt.Sprint(int(r.Y+r.H/2))
	w.run("xdotool", "windowactivate", "--sync", w.id, "mousemove", "--window", w.id, x, y, "sleep", "0.2", "click", "1", "sleep", "1")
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
	model := b.open()
	hostButton := model.find("host")
	quit(model)
	output(t, a.inside("player", "grep x-scheme-handler/bullpen=game.bullpen.Bullpen.desktop /usr/share/applications/mimeinfo.cache"))
	entry := `$(sed -n 's/^Exec=\(.*\) %u/\1/p' /usr/share/applications/game.bullpen.Bullpen.desktop)`
	w := release(a.spawn(a.inside("player", `exec setpriv --reuid ann --regid ann --init-groups env HOME=/home/ann `+entry)))
	eventually(t, func() string {
		w.clickAt(hostButton)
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
	before := play("1.1.0")
	output(t, a.inside("veteran", "dpkg -i /tmp/bullpen.deb; dpkg --verify bullpen"))
	after := play(strings.TrimSpace(b.start("--version").result()))
	kept := slices.ContainsFunc(after, func(g store.Game) bool { return len(before) == 1 && reflect.DeepEqual(g, before[0]) })
	if !kept || len(after) != 2 {
		t.Errorf("had %+v, and has %+v", before, after)
	}
}

func TestFreshPackagesHoldTheManPagesAndCompletions(t *testing.T) {
	t.Parallel()
	h, root := newHost(t), t.TempDir()
	h.run("dpkg-deb", "--extract", packaged(t, "*.deb"), root)
	h.run("tar", "--extract", "--strip-components=1", "--directory", root, "--file", packaged(t, "*.tar.gz"))
	h.run(root+"/install", root+"/local")
	const pressTab = `PATH=$0/bin:$PATH
		. /usr/share/bash-completion/bash_completion
		. "$0/share/bash-completion/completions/bullpen"
		COMP_LINE="bullpen host --bot ex" COMP_WORDS=(bullpen host --bot ex) COMP_CWORD=3
		COMP_POINT=${#COMP_LINE}
		__start_bullpen 2>/dev/null # compopt objects to being called with no real Tab
		echo "${COMPREPLY[@]}"`
	for _, prefix := range []string{root + "/usr", root + "/local"} {
		for language, want := range map[string]string{"en": "[FLAGS]", "ru": "[ФЛАГИ]", "es": "[OPCIONES]"} {
			man := h.command("man", "--locale", language, "--encoding", "UTF-8", "bullpen")
			man.Env = append(man.Env, "MANPATH="+prefix+"/share/man")
			if page := output(t, man); !strings.Contains(page, "bullpen host "+want) {
				t.Errorf("%s, in %s: %s", prefix, language, page)
			}
		}
		if offered := output(t, h.command("bash", "-c", pressTab, prefix)); strings.TrimSpace(offered) != "expert" {
			t.Errorf("%s: bash offers %q", prefix, offered)
		}
		h.run("ls", prefix+"/share/zsh/site-functions/_bullpen", prefix+"/share/fish/vendor_completions.d/bullpen.fish")
	}
}

// No RPM system is at hand, so the .rpm is installed by Debian's rpm, and compared with the .deb.
func TestFreshRPMHoldsWhatTheDebDoes(t *testing.T) {
	t.Parallel()
	h, root := newHost(t), t.TempDir()
	rpm := packaged(t, "*.rpm")
	h.run("rpm", "--root", root+"/rpm", "--install", "--nodeps", rpm)
	h.run("dpkg-deb", "--extract", packaged(t, "*.deb"), root+"/deb")
	h.run("diff", "-r", root+"/rpm/usr", root+"/deb/usr")
	h.run(root+"/rpm/usr/bin/bullpen", "--version")
	needs := output(t, h.command("rpm", "--query", "--requires", "--package", rpm))
	if !strings.Contains(needs, "libGL.so.1()(64bit)") || !strings.Contains(needs, "libc.so.6(GLIBC_2.") {
		t.Errorf("it needs %s", needs)
	}
}
