//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

// meet opens two windows and seats them at a duel: Ann hosts and Bob joins.
func meet(a, b *host, terms ...string) (ann, bob *window) {
	a.tb.Helper()
	ann, bob = a.open(append([]string{"host", "--name", "Ann"}, terms...)...), b.open("--name", "Bob")
	bob.click("join.")
	return ann, bob
}

// mustPick waits for the lot. The screen asks for a secret sooner, but takes none until then.
func (w *window) mustPick() {
	w.tb.Helper()
	w.sees("Pick your secret", " first\n") // the notepad says "first" too, but not at a line's end
}

// pick has both pick their secrets, and returns who starts. The starter's
// secret is 4271 and the other's 0586.
func pick(a, b *window) (first, second *window) {
	a.tb.Helper()
	a.mustPick()
	b.mustPick()
	first, second = a, b
	if !strings.Contains(a.words(), "You guess first") {
		first, second = b, a
	}
	first.enter("4271")
	second.enter("0586")
	first.sees("Your turn")
	second.sees("Thinking")
	return first, second
}

func quit(windows ...*window) {
	for _, w := range windows {
		w.close()
		w.result()
	}
}

func TestTwoWindowsPlayToAWinThenARematchThatIsResigned(t *testing.T) {
	a, b := pair(t)
	ann, bob := a.open(), b.open()
	ann.sees("1 player nearby", "Free · First meeting")
	ann.click("rename")
	ann.find("name")
	ann.write("**Ann**")
	ann.press("Return")
	ann.click("format.0", "clock.1", "host")
	ann.sees("Your offer")
	bob.sees("Join **Ann**", "4 digits, All different, By position, 3 min\n")
	ann.click("cancel")
	bob.lacks("Join **Ann**")
	ann.click("host")
	bob.tabTo("join.")
	bob.press("Return")

	ann.sees("Pick your secret")
	ann.write("98")
	ann.sees("Typed: ••\n")
	ann.click("peek")
	ann.sees("Typed: 98\n")
	ann.press("Escape")
	first, second := pick(ann, bob)
	first.sees("Your secret  ••••")

	second.enter("1234")
	second.sees("It is not your turn", "Typed: 1234")
	first.enter("123")
	first.sees("needs 4 digits", "Typed: 123")
	first.enter("1")
	first.sees("must be different", "Typed: 1231")
	first.click("delete")
	first.tap("5")
	second.sees("Your turn", "5, present")
	second.press("KP_Enter")
	second.sees("1, present", "2, exact", "3, absent")
	first.write("1235")
	first.sees("tried this number already")
	first.press("Escape")
	first.tap("0586")
	first.sees("You won", "You cracked the secret", "Fair play verified", "You\nSkill 100 · Luck ", "Your chance of winning", "; 100%")
	second.sees("You lost", "cracked your secret", "Fair play verified", "Their secret\n4\n2\n7\n1\n")

	first.click("rematch")
	second.sees("wants a rematch")
	second.click("decline")
	first.sees("declined the rematch")
	second.click("rematch")
	first.sees("wants a rematch")
	first.click("rematch")
	if starter, _ := pick(first, second); starter != second {
		t.Fatal("the start was not swapped")
	}
	second.tabTo("resign")
	second.press("Return")
	second.sees("Resign this duel?")
	second.press("Return") // Enter alone never confirms
	second.enter("9876")
	first.sees("Your turn")
	first.click("resign", "dialog.confirm")
	second.sees("You won", "resigned", "Fair play verified")
	first.click("rematch")
	second.sees("wants a rematch")
	first.click("lobby")
	second.sees("has left")
	first.click("host")
	second.click("lobby")
	second.find("join.")

	quit(ann, bob)
	mine, theirs := a.export(), b.export()
	agree(t, mine[:1], theirs[:1], 1, board.Cracked)
	agree(t, mine[1:], theirs[1:], 1, board.Resigned)
	log := regexp.MustCompile(`id=[0-9a-f]{64}`).ReplaceAllString(a.log(), "") // an ID may begin with any digits
	for _, secret := range []string{"4271", "0586"} {
		if strings.Contains(log, "="+secret) {
			t.Errorf("the log holds a secret:\n%s", a.log())
		}
	}
}

func TestADuelEndsOnTime(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b, "--clock", "12s"))
	first.sees("You lost", "You ran out of time", "You: 0:00.0")
	second.sees("You won", "Fair play verified")
}

func TestADuelIsVoidIfNobodyPicks(t *testing.T) {
	a, b := pair(t)
	ann, bob := meet(a, b, "--clock", "5s")
	ann.sees("Void", "Nobody picked", "Their secret\nnot revealed", "Your secret\nnot picked")
	bob.sees("Void", "Nobody picked")
	bob.lacks("Unconfirmed")
}

func TestClosingMidDuelAsksAndThenResigns(t *testing.T) {
	a, b := pair(t)
	first, second := pick(meet(a, b))
	first.close()
	first.sees("Leave in mid-duel?")
	first.press("Escape")
	first.sees("Your turn")
	first.close()
	first.click("dialog.confirm")
	first.result()
	second.sees("You won", "resigned", "Fair play verified", "has left")
}

func TestASecondLaunchIsASecondLastingPlayer(t *testing.T) {
	a, _ := pair(t)
	var tags []string
	for range 2 {
		one, two := a.open("host"), a.open()
		two.find("join.")
		_, tag, _ := strings.Cut(two.words(), "You are ")
		tag, _, _ = strings.Cut(tag, "\n")
		tags = append(tags, tag)
		quit(two, one)
	}
	if tags[0] != tags[1] {
		t.Errorf("the second player was %s, then %s", tags[0], tags[1])
	}
}

func TestBotsPlayAllEightRuleSets(t *testing.T) {
	a, b := pair(t)
	for _, rules := range board.DuelRules() {
		host := a.bot("host", "--games", "3", "--digits", fmt.Sprint(rules.Digits), "--repeats="+fmt.Sprint(rules.Repeats), "--format", string(rules.Format))
		games := b.bot("join", "--games", "3").games()
		agree(t, games, host.games(), 3, board.Cracked)
		for i, g := range games {
			if g.Rules != rules || i > 0 && g.MovedFirst == games[i-1].MovedFirst || !board.Fits(g.Secret, g.Guesses) ||
				(g.Guesses[0].Marks != "") != (rules.Format == board.Positions) {
				t.Errorf("%v, duel %d: %+v", rules, i, g)
			}
		}
		lines := filepath.Join(a.home, "lines.json")
		if err := os.WriteFile(lines, []byte(host.result()), 0o600); err != nil {
			t.Fatal(err)
		}
		if verdicts := b.start("verify", lines).result(); strings.Count(verdicts, "Fair play verified") != 3 {
			t.Error(verdicts)
		}
	}
	agree(t, a.export(), b.export(), 24, board.Cracked)
}

func TestPeersListsAnOfferAndOneOfTwoGuestsTakesIt(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 3)
	host := hosts[0].bot("host", "--games", "1", "--name", "Бык", "--digits", "5", "--clock", "90s")
	hosts[0].awaitLog("network")
	var offers []struct {
		Name, Address, Format string
		Digits                int
		Clock                 int `json:"clock_seconds"`
	}
	var listed string
	eventually(t, func() string { // a busy machine may need more than the command's two seconds
		listed = hosts[1].start("peers", "--json").result()
		return unless(listed != "[]\n", "no offer is listed")
	})
	if err := json.Unmarshal([]byte(listed), &offers); err != nil || fmt.Sprint(offers) != "[{Бык 10.77.0.1:24271 totals 5 90}]" {
		t.Fatalf("%s: %v", listed, err)
	}
	guests := []*process{hosts[1].bot("join", "--games", "1"), hosts[2].bot("join", "--games", "1")}
	played := host.games()
	var first []store.Game
	eventually(t, func() string {
		i := slices.IndexFunc(guests, func(p *process) bool { return p.stdout.String() != "" })
		if i >= 0 {
			first, guests = guests[i].games(), slices.Delete(guests, i, i+1)
		}
		return unless(i >= 0, "no guest played")
	})
	agree(t, played, first, 1, board.Cracked)
	// The other guest goes on looking, and takes the next offer.
	agree(t, hosts[0].bot("host", "--games", "1").games(), guests[0].games(), 1, board.Cracked)
}

func TestWhatIsMissingIsSaidPlainly(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	refused := func(p *process, words string) {
		t.Helper()
		if code := p.exit(); code != 1 || !strings.Contains(p.stderr.String(), words) {
			t.Errorf("exit %d: %s", code, p.stderr.String())
		}
	}
	refused(h.start(), "no display")
	h.display = ":999"
	refused(h.start(), "no display")
	h.display = ""
	if p := h.start("peers", "--wait", "1ms"); p.exit() != 0 || !strings.Contains(p.stderr.String(), "no network connection") {
		t.Error(p.stderr.String())
	}
	h.run("mount", "-t", "tmpfs", "-o", "ro", "none", h.profile())
	refused(h.bot("host"), "no permission")
	h.screen()
	double := h.start()
	eventually(t, func() string {
		return unless(h.command("xdotool", "search", "--onlyvisible", "--name", "Bullpen").Run() == nil, "a double-click shows nothing")
	})
	// Asking again and again puts two requests in one frame, as a double-click can.
	eventually(t, func() string {
		_ = h.command("wmctrl", "-c", "Bullpen").Run() // it fails once the window has gone
		select {
		case <-double.done:
			return ""
		default:
			return "the message does not close"
		}
	})
	refused(double, "no permission")
	h.run("umount", h.profile())

	h.newScreen(screenWidth, 900, "-extension", "GLX")
	desktop := h.session()
	refused(h.start(), "OpenGL")
	desktop.shows("The window needs OpenGL 2.1")
}
