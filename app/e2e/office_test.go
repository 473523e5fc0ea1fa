//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bullpen/app/ui/kit"
	"bullpen/board"
)

func trio(t *testing.T) (a, b, c *host) {
	t.Helper()
	t.Parallel()
	hosts := newLAN(t, 3)
	return hosts[0], hosts[1], hosts[2]
}

// beside waits for a control of a player's row, such as their "challenge", and returns its ID.
func (w *window) beside(name, verb string) (id string) {
	w.tb.Helper()
	eventually(w.tb, func() string {
		items := w.outline().Items
		i := slices.IndexFunc(items, func(item kit.Item) bool { return item.Label == "More about "+name })
		if i >= 0 {
			id = verb + strings.TrimPrefix(string(items[i].ID), "more")
		}
		return unless(i >= 0, fmt.Sprintf("%s is not listed in %q", name, w.words()))
	})
	w.find(id)
	return id
}

// point moves the pointer to a control, and leaves it there.
func (w *window) point(id string) kit.Item {
	w.tb.Helper()
	r := w.find(id)
	w.input("mousemove", "--window", w.id, fmt.Sprint(int(r.X+r.W/2)), fmt.Sprint(int(r.Y+r.H/2)))
	return r
}

// choose clicks a control of a player's row. The pointer comes to the list first, so that the row stays where it is found.
func (w *window) choose(name, verb string) {
	w.tb.Helper()
	w.point(w.beside(name, verb))
	w.click(w.beside(name, verb))
}

// challenge seats two windows that show the lobby.
func challenge(from *window, to *window, name string) (first, second *window) {
	from.tb.Helper()
	from.choose(name, "challenge")
	to.click("accept")
	return pick(from, to)
}

func TestAChallengeReachesDailyAndIsPlayedToItsEnd(t *testing.T) {
	a, b := pair(t)
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob", "--lang", "es")
	ann.sees("Bob\nFree · First meeting")
	bob.click("rail.today", "daily")
	bob.write("12")
	ann.choose("Bob", "challenge")
	ann.sees("You have challenged Bob")
	bob.sees("Ann te desafía")
	bob.click("banner-decline", "reason-too-slow")
	ann.sees("Bob declined: the clock is too long.")

	bob.click("rail.settings", "language.1", "rail.today", "daily")
	ann.click("clock.1")
	ann.choose("Bob", "challenge")
	bob.sees("Ann challenges you", "4 digits · All different · Totals only · 3 min")
	bob.write("34")
	bob.sees("Typed: 1234\n") // the banner has taken no key, and the draft has outlived Settings
	bob.press("F4")
	bob.press("Return")
	first, second := pick(ann, bob)
	first.enter("0586")
	first.sees("You won", "Series 1–0")
	second.sees("You lost", "Series 0–1")
	ann.click("say")
	bob.sees("Ann: “Good game”")
	quit(ann, bob)
	agree(t, a.export(), b.export(), 1, board.Cracked)
}

func TestAGuestWaitsForAHostWhoIsTypingInPractice(t *testing.T) {
	a, b := pair(t)
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
	ann.click("host", "rail.train", "practice")
	ann.sees("Your offer is open")
	ann.write("12")
	bob.click("join.")
	bob.sees("Waiting for Ann to accept")
	ann.sees("Bob wants to join your game")
	ann.enter("34")
	ann.sees("1\n2\n3\n4\n", "Bob wants to join your game")
	bob.click("cancel")
	ann.sees("Your offer is open")
	bob.click("join.")
	ann.click("accept")
	ann.sees("Pick your secret", "Typed: \n")
	first, _ := pick(ann, bob)
	first.click("peek")
	first.sees("Your secret  4271")
}

func TestAHostWhoHasLeftTheDeskLosesNothing(t *testing.T) {
	a, b := pair(t)
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
	ann.click("host")
	bob.sees("Join Ann")
	// The minute is the rule itself, and no wait of the test's.
	eventuallyWithin(t, 2*patience, func() string { return unless(strings.Contains(bob.words(), "Ann\nAway\n"), "Ann is never away") })
	bob.click("join.")
	bob.sees("Waiting for Ann to accept")
	ann.sees("Bob wants to join your game")
	bob.click("cancel")
	ann.sees("Bob tried to join your game")
	ann.click("banner-close")
	ann.sees("Your offer is open")
	quit(ann, bob)
	if games := append(a.export(), b.export()...); len(games) > 0 {
		t.Errorf("got %+v", games)
	}
}

func TestARematchOfferShowsInTheReviewAndCanBeWithdrawn(t *testing.T) {
	first, second := pick(meet(pair(t)))
	first.enter("0586")
	second.sees("Fair play verified")
	second.click("review")
	first.click("rematch")
	second.sees("wants a rematch")
	second.click("receipt", "dialog.confirm")
	second.sees("Saved")
	second.click("dialog.dismiss")
	files, _ := filepath.Glob(filepath.Join(second.home, "bullpen-receipt-*.json"))
	if len(files) != 1 || !strings.Contains(second.start("verify", files[0]).result(), "won (cracked)") {
		t.Fatalf("saved %v", files)
	}
	first.click("withdraw")
	second.lacks("wants a rematch")
	first.click("rematch")
	second.click("accept")
	pick(first, second)
	first.sees("Series 1–0")
}

func TestTheRowUnderThePointerStaysWhenTheOneAboveIsTaken(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 4)
	ann := hosts[0].open("--name", "Ann")
	hosts[1].bot("host", "--name", "First", "--think", "1m")
	above := ann.beside("First", "join")
	hosts[2].bot("host", "--name", "Second", "--think", "1m")
	wanted := ann.beside("Second", "join")
	ann.sees("First\nbot\n", "Second\nbot\n")
	before := ann.point(wanted)
	if ann.find(above).Y >= before.Y {
		t.Fatal("the older offer is not above")
	}
	hosts[3].bot("join", hosts[1].addr, "--name", "Rival", "--think", "1m")
	ann.sees("First\nbot\nOffer taken", "Rival")
	ann.input("click", "1")
	ann.sees("Pick your secret", "Second will try to crack it")
}

func TestAWatcherArrivesInMidDuelAndFollowsTheRematch(t *testing.T) {
	a, b, c := trio(t)
	first, second := pick(meet(a, b))
	first.enter("1234")
	second.sees("Your turn")
	second.enter("4217")
	first.sees("Your turn")

	cat := c.open("--name", "Cat")
	cat.click("watch.")
	cat.sees("1\n2\n3\n4\nnothing", "4\n2\n1\n7\n2 bulls, 2 cows", "Thinking", "Ann: ", "Bob: ", "The secrets stay hidden")
	first.sees("1 watching")
	second.sees("1 watching")
	first.enter("0586")
	cat.sees("won (cracked). Fair play verified.", "Had to crack\n4\n2\n7\n1\n")
	first.click("rematch")
	second.sees("wants a rematch")
	second.click("rematch")
	first, second = pick(first, second)
	first.enter("9876")
	cat.sees("9\n8\n7\n6\n", "Series ")
	second.click("watchers", "settings.watchers")
	cat.sees("The players no longer allow watchers.")
	first.lacks("watching")
}

// ladder returns the rungs that the Ladder tab shows: each one's tag, record and rating.
func (w *window) ladder() (rungs []string) {
	lines := strings.Split(w.words(), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "#") {
			rungs = append(rungs, strings.Join(lines[i:i+3], " "))
		}
	}
	return rungs
}

func TestThreeMachinesShowOneLadder(t *testing.T) {
	a, b, c := trio(t)
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
	beat := func(winner, loser *window, name string) {
		challenge(winner, loser, name)
		loser.click("resign", "dialog.confirm")
		for _, w := range []*window{winner, loser} {
			w.sees("Fair play verified")
			w.click("lobby")
		}
	}
	beat(ann, bob, "Bob")
	cat := c.open("--name", "Cat") // it has missed the first duel
	beat(bob, cat, "Cat")
	windows := []*window{ann, bob, cat}
	for _, w := range windows {
		w.click("tab.1")
		w.sees("1\nAnn\n", "2\nBob\n", "3\nCat\n", "1 duel, 1 win", "2 duels, 1 win", "1 duel, 0 wins")
	}
	want := ann.ladder()
	if len(want) != 3 || !slices.Equal(bob.ladder(), want) || !slices.Equal(cat.ladder(), want) {
		t.Fatalf("the ladders are %q, %q and %q", want, bob.ladder(), cat.ladder())
	}
	quit(windows...)
	for _, h := range []*host{a, b, c} {
		var rungs []struct{ Rating int }
		check(t, json.Unmarshal([]byte(h.start("ladder", "--wait", "0s", "--json").result()), &rungs))
		if len(rungs) != 3 || !strings.HasSuffix(want[0], fmt.Sprint(rungs[0].Rating, "?")) {
			t.Errorf("the command gives %v, and the window %q", rungs, want)
		}
	}
}

func TestAPlayerWhoStaysAvailableIsSeenFromAnyPageAndSharesTheDaily(t *testing.T) {
	a, b := pair(t)
	today := steadyDay(t)
	ann, bob := a.open(), b.open()
	ann.click("rail.today", "settings.daily", "rail.settings")
	ann.press("End")
	ann.click("settings.available", "rail.today", "daily")
	ann.enter(string(today.Secret()))
	ann.sees("You won")
	quit(ann)
	bob.sees("0 players nearby")
	a.open("--name", "Ann").sees("You won")
	bob.click("rail.today")
	bob.sees("Ann\n1 guess\n", "own word")
}

func TestTheRoomsCommands(t *testing.T) {
	t.Parallel()
	hosts := newLAN(t, 4)
	ann := hosts[0].bot("host", "--for", "bob", "--name", "Ann", "--games", "3", "--think", "150ms", "--digits", "5")
	hosts[3].bot("host", "--for", "nobody", "--name", "Cat")
	watcher := hosts[2].start("watch", "Ann", "--games", "2", "--json", "--name", "Eve")
	eventually(t, func() string {
		var rows []struct {
			Name, Status string
			Bot          bool
		}
		check(t, json.Unmarshal([]byte(hosts[1].start("peers", "--all", "--json").result()), &rows))
		return unless(fmt.Sprint(rows) == "[{Ann free true} {Cat free true} {Eve away false}]", fmt.Sprint(rows))
	})
	games := hosts[1].bot("join", "--name", "Bob", "--games", "3", "--think", "150ms").games()
	agree(t, games, ann.games(), 3, board.Cracked)
	verdicts := hosts[2].start("verify", hosts[2].file(watcher.result())).result()
	if strings.Count(verdicts, "Fair play verified") != 2 || !strings.Contains(watcher.stdout.String(), string(games[1].ID)) || games[0].Rules.Digits != 5 {
		t.Errorf("the watcher's lines give %s", verdicts)
	}
	var ladders []string
	for _, h := range hosts[:2] {
		var rungs []struct {
			ID, Name            string
			Rating, Duels, Wins int
		}
		check(t, json.Unmarshal([]byte(h.start("ladder", "--json", "--wait", "0s").result()), &rungs))
		if len(rungs) != 2 || rungs[0].Duels != 3 || rungs[0].Wins+rungs[1].Wins != 3 || rungs[0].Rating < rungs[1].Rating {
			t.Fatalf("got %+v", rungs)
		}
		ladders = append(ladders, fmt.Sprint(rungs))
	}
	if ladders[0] != ladders[1] {
		t.Errorf("got %q", ladders)
	}
}
