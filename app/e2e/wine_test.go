//go:build e2e && packages

package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/solo"
)

// Go needs ProcessPrng, which Debian's Wine 8 lacks.
const prngShim = `int __stdcall SystemFunction036(void *, unsigned);
__declspec(dllexport) int __stdcall ProcessPrng(void *to, unsigned long long n) { return SystemFunction036(to, n); }`

// A windowsPC is Wine on a host's screen, for a user with a space in her name.
type windowsPC struct {
	*host
	exe string
}

func (h *host) windows() windowsPC {
	h.screen()
	h.env = append(h.env, "USER=Ann Lee", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=")
	pc := windowsPC{h, packaged(h.tb, "*.exe")}
	h.tb.Cleanup(func() { _ = exec.Command("env", "WINEPREFIX="+h.home+"/.wine", "wineserver", "-k").Run() }) //nolint:noctx // the test's has ended
	pc.wine("wineboot", "--init").result()
	shim := h.command("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o", h.home+"/.wine/drive_c/windows/system32/bcryptprimitives.dll")
	shim.Stdin = strings.NewReader(prngShim)
	output(h.tb, shim)
	return pc
}

func (pc windowsPC) wine(args ...string) *process { return pc.spawn(pc.command("wine", args...)) }
func (pc windowsPC) game(args ...string) *process {
	return pc.wine(append([]string{pc.exe}, args...)...)
}

func TestWineWithNoOpenGLShowsTheCure(t *testing.T) {
	h := alone(t)
	h.newScreen(screenWidth, 900, "-extension", "GLX")
	refused := h.windows().game()
	h.run("xdotool", "windowactivate", "--sync", h.awaitWindow("Bullpen cannot start"), "key", "Return")
	if refused.exit() != 1 || !strings.Contains(refused.stderr.String(), "opengl32.dll") {
		t.Errorf("it says %q", refused.stderr.String())
	}
}

func TestWineAt150PercentFitsTheWindow(t *testing.T) {
	h := alone(t)
	h.newScreen(1920, 1008) // what a taskbar leaves of 1080
	pc := h.windows()
	pc.wine("reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f").result()
	pc.run("wineserver", "-w")
	w := release(pc.game())
	eventually(t, func() string {
		at := w.content()
		return unless(at.Dx() == 1560 && at.In(image.Rect(0, 0, 1920, 1008)), "the window is at "+at.String())
	})
}

func TestWineSavesToDownloadsAndCallsFromTheTray(t *testing.T) {
	a, b := pair(t)
	bob := b.open()
	bob.press("ctrl+8", "End")
	tray := bob.find("settings.tray")
	bob.press("Prior")
	export := bob.find("export")
	pc := a.windows()
	w := release(pc.game())
	eventually(t, func() string {
		w.press("ctrl+8", "sleep", "0.5", "key", "End", "Prior")
		w.clickAt(export)
		return unless(a.findWindow("Export games") != "", "no file dialog")
	})
	dialog := a.findWindow("Export games")
	var owner int
	_, hint, _ := strings.Cut(output(t, a.command("xprop", "-id", dialog, "WM_TRANSIENT_FOR")), "# ")
	if _, _ = fmt.Sscan(hint, &owner); strconv.Itoa(owner) != w.id {
		t.Errorf("the dialog belongs to %q, and so may fall behind the window %s", hint, w.id)
	}
	a.run("xdotool", "windowactivate", "--sync", dialog, "type", "Class 5B")
	a.run("xdotool", "key", "Return")
	eventually(t, func() string {
		saved, _ := filepath.Glob(a.home + "/.wine/drive_c/users/Ann Lee/Downloads/Class 5B.json")
		return unless(len(saved) == 1, "no export in Downloads")
	})
	eventually(t, func() string {
		w.activate()
		w.press("Escape", "sleep", "0.5", "key", "End")
		w.clickAt(tray)
		return unless(a.findWindow("Wine System Tray") != "", "no tray icon")
	})
	w.close()
	eventually(t, func() string { return unless(a.findWindow("Bullpen: .*") == "", "the window is still there") })

	// The tray is one window of Wine's Explorer, and a notification another.
	notified := func(want bool) {
		t.Helper()
		eventually(t, func() string {
			ids, _ := a.command("xdotool", "search", "--onlyvisible", "--class", "explorer.exe").Output()
			return unless(want == (len(strings.Fields(string(ids))) > 1), "Explorer shows "+string(ids))
		})
	}
	notified(false)
	bob.click("rail.duel", "address")
	bob.write(a.addr)
	bob.press("Return")
	bob.click("challenge.")
	notified(true)
	pc.game().result()
	w = release(w.process)
	notified(false)
	w.run("xdotool", "key", "ctrl+q")
	w.result()
}

func TestWineRunsTheWindowsBuild(t *testing.T) {
	a, b := pair(t)
	pc := a.windows()
	if printed := pc.wine("cmd", "/c", "Z:"+strings.ReplaceAll(pc.exe, "/", `\`), "solve", "1234=1b2c").result(); !strings.Contains(printed, "216 numbers") {
		t.Errorf("a command prints %q", printed)
	}

	w := release(pc.game("daily"))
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
	if locked := pc.game("export"); locked.exit() != 1 || !strings.Contains(locked.stderr.String(), "has it open") {
		t.Errorf("the profile is not locked: %s", locked.stderr.String())
	}
	// Wine's shell ignores the current user's classes, so the test runs the registered command itself.
	if registered := pc.wine("reg", "query", `HKCU\Software\Classes\bullpen\shell\open\command`).result(); !strings.Contains(registered, `.exe" -- "%1"`) {
		t.Errorf("links are registered as %q", registered)
	}
	pc.game("--", strings.TrimSpace(b.start("challenge", "0586").result())+"/").result()
	eventually(t, func() string {
		return unless(strings.Contains(profile(), `"secret":"0586"`), "the link does not reach the window")
	})
	quit(w)

	// Go can neither list interfaces nor open a UDP socket under Wine 8, so the two meet by address.
	bot := b.bot("host", "--games", "1")
	w = release(pc.game("join", b.addr))
	w.lose(bot)
	quit(w)
	guest := b.bot("join", a.addr, "--games", "1")
	agree(t, pc.game("host", "--bot", "expert", "--games", "1", "--json").games(), guest.games(), 1, board.Cracked)

	var file struct{ Games []store.Game }
	if err := json.Unmarshal([]byte(pc.game("export").result()), &file); err != nil || len(file.Games) != 4 {
		t.Errorf("%d games, %v", len(file.Games), err)
	}
}

func TestWineHoldsARaceForAPhoneAndAProgram(t *testing.T) {
	inEngines(t, func(t *testing.T, newPhone phoneMaker) {
		hosts := newLAN(t, 3)
		laptop, marks := hosts[0], filepath.Join(t.TempDir(), "marks.xlsx")
		organiser := laptop.windows().game(
			"race", "--rounds", "1", "--secrets", "4271", "--listen", laptop.addr+":24280", "--xlsx", "Z:"+marks, "--json",
		)
		var first struct{ URL string }
		eventually(t, func() string {
			return unless(json.Unmarshal([]byte(organiser.stdout.String()), &first) == nil, "no address: "+organiser.stderr.String())
		})
		ann := newPhone(hosts[1], text.English, image.Pt(360, 640))
		ann.visit(first.URL)
		ann.join("Ann")
		bot := hosts[2].bot("join", "--race", laptop.addr)
		ann.shows(web.ViewPlaying)
		ann.guess("4271")
		ann.sees("You won the race!")
		if standings := bot.games()[0].Race.Standings; len(standings) != 2 || standings[0].Name != "Ann" {
			t.Errorf("the bot has %+v", standings)
		}
		organiser.result()
		book, err := excelize.OpenFile(marks)
		check(t, err)
		if name, _ := book.GetCellValue("Marks", "A2"); name != "Ann" {
			t.Errorf("the marks begin with %q", name)
		}
	}, chromium{})
}

func TestWineInvitesAndIsInvitedThroughARelay(t *testing.T) {
	n, ann, bob := twoHomes(t, symmetric)
	_, relay := n.server().relay()
	pc, bot := ann.windows(), []string{"--bot", "club", "--games", "1", "--json"}
	host := pc.game(append([]string{"host", "--invite", "--relay", relay}, bot...)...)
	guest := bob.bot("join", host.opening().Invitation, "--games", "1")
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)

	host = bob.bot("host", "--invite", "--relay", relay, "--games", "1")
	guest = pc.game(append([]string{"join", host.opening().Invitation}, bot...)...)
	agree(t, host.hosted(), guest.games(), 1, board.Cracked)
}
