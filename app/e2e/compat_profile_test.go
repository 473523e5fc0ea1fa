//go:build e2e && compat

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

// exportedGames are the fields of each game in an export, by the game's ID.
type exportedGames map[store.GameID]map[string]json.RawMessage

// exportedGames reads every list of the export, and so the games of all kinds.
func (h *host) exportedGames() exportedGames {
	h.tb.Helper()
	var lists map[string]json.RawMessage
	check(h.tb, json.Unmarshal([]byte(h.start("export").result()), &lists))
	delete(lists, "format")
	all := exportedGames{}
	for _, list := range lists {
		var games []map[string]json.RawMessage
		check(h.tb, json.Unmarshal(list, &games))
		for _, game := range games {
			var id store.GameID
			check(h.tb, json.Unmarshal(game["id"], &id))
			all[id] = game
		}
	}
	return all
}

// modes lists the kinds of the games, in order and once each.
func (e exportedGames) modes() string {
	modes := map[string]bool{}
	for _, game := range e {
		modes[strings.Trim(string(game["mode"]), `"`)] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(modes)), " ")
}

// holds checks that an export has some games, field for field. It may have new fields.
func holds(tb testing.TB, got, want exportedGames) {
	tb.Helper()
	for id, game := range want {
		if got[id] == nil {
			tb.Fatalf("the %s game %s is lost", game["mode"], id)
		}
		for field, value := range game {
			if !bytes.Equal(got[id][field], value) {
				tb.Fatalf("game %s has lost its %s: %s, not %s", id, field, got[id][field], value)
			}
		}
	}
}

// playOldestModes leaves games of the kinds that every release's window has, but for a duel on the network.
func playOldestModes(w *window) {
	today := steadyDay(w.tb)
	w.click("rail.daily")
	w.enter(miss(today.Secret()))
	w.enter(string(today.Secret()))
	w.sees("You won")

	w.click("rail.archive")
	w.openYesterday(today - 1)
	w.enter(miss((today - 1).Secret()))
	w.sees("24 guesses left")

	w.click("rail.practice", "kind", "digits.1", "repeats.1", "dialog.confirm", "note.2.7", "hint")
	w.sees("1 hint", "7, second: maybe here")

	w.start(strings.TrimSpace(w.start("challenge", "4271").result())).result()
	w.sees("Play with a friend")
	w.enter("1234")
	w.click("give-up", "dialog.confirm")
	w.sees("You gave up")

	w.click("rail.settings", "theme.1", "rail.duel", "computer", "level.0", "dialog.confirm")
	w.mustPick()
	w.click("resign", "dialog.confirm")
	w.sees("You resigned")
	w.lacks("Unconfirmed")
	w.click("lobby")
}

// playLaterModes leaves a duel at one computer, a puzzle and a race that the player organised.
func playLaterModes(w *window) {
	w.sitTwo()
	w.click("resign", "dialog.confirm")
	w.sees("resigned")
	w.click("lobby", "rail.puzzles", "today", "give-up", "dialog.confirm")
	w.sees("Worked solution")
	w.click("rail.race", "open", "race.play_too")
	w.sees("1 player")
	w.click("order", "to-controls", "end", "dialog.confirm")
	w.sees("Nobody scored")
	w.click("done", "rail.duel")
}

// playAsGuest leaves a race and a duel by invitation in the guest's profile.
func playAsGuest(guest, other *host) {
	organiser := other.start("race", "--json", "--rounds", "1", "--players", "1")
	agreeOnRace(organiser, []*process{guest.bot("join", "--race")}, 1)
	host := other.bot("host", "--invite", "--games", "1")
	games := guest.bot("join", host.opening().Invitation, "--games", "1").games()
	agree(guest.tb, games, host.hosted(), 1, board.Cracked)
}

// writeProfile has a release play every kind of game that it knows on the first host, and kills it in
// mid-duel with the computer.
func writeProfile(v version, a, b *host) {
	a.program, b.program = v.program(), v.program()
	duelOnce(a, b)
	if v == latest {
		playAsGuest(a, b)
	}
	w := a.open()
	w.click("rename")
	w.find("name")
	w.write("Ann")
	w.press("Return")
	w.sees("You are Ann")
	playOldestModes(w)
	if v == latest {
		playLaterModes(w)
	}
	w.click("computer", "level.2", "dialog.confirm")
	w.mustPick()
	w.enter("4271")
	w.sees("Your turn")
	w.click("note.0.5")
	w.sees("5: struck out")
	w.enter("1234")
	w.sees("Thinking")
	w.kill()
}

// guessToTheEnd makes one guess at each turn, until the duel is over.
func (w *window) guessToTheEnd(guess string) {
	w.tb.Helper()
	eventuallyWithin(w.tb, 2*patience, func() string {
		words := w.words()
		if strings.Contains(words, "Your turn") {
			w.press("Escape")
			w.enter(guess)
		}
		return unless(strings.Contains(words, "Rematch"), "the duel goes on: "+words)
	})
}

// computerDuels returns the host's duels against the computer, the oldest first.
func (h *host) computerDuels() []store.Game {
	h.tb.Helper()
	return slices.DeleteFunc(h.export(), func(g store.Game) bool { return g.Mode != store.ModeComputer })
}

// signers returns the IDs of a duel's two players, in an order that does not depend on who hosted.
func signers(g store.Game) string {
	pact := g.Receipt.Pact
	return fmt.Sprint(min(pact.Host, pact.Guest), max(pact.Host, pact.Guest))
}

func TestAReleasesProfileOpensWhole(t *testing.T) {
	t.Parallel()
	for v, modes := range map[version]string{
		oldest: "archive computer daily duel friend practice",
		latest: "archive computer daily duel friend hotseat practice puzzle race",
	} {
		t.Run(string(v), func(t *testing.T) {
			a, b := pair(t)
			writeProfile(v, a, b)
			written, before := a.exportedGames(), a.computerDuels()
			if written.modes() != modes || len(before) != 2 || before[1].Result != "" {
				t.Fatalf("the release wrote games of %s, and these with the computer: %+v", written.modes(), before)
			}
			var ladder []rung
			if v == latest {
				ladder = a.storedLadder()
			}

			a.program = candidate()
			holds(t, a.exportedGames(), written)
			w := a.open()
			w.sees("Expert", "5: struck out")
			w.click("peek")
			w.sees("Your secret  4271")
			w.guessToTheEnd("1234")
			w.click("lobby", "computer", "level.0", "dialog.confirm")
			w.mustPick()
			w.click("resign", "dialog.confirm")
			w.sees("You resigned")
			w.lacks("Unconfirmed")
			w.click("lobby")
			w.findsWhatTheReleaseLeft()
			quit(w)

			after := a.computerDuels()
			if len(after) != 3 {
				t.Fatalf("%d duels with the computer", len(after))
			}
			ended := after[1]
			if _, err := ended.Verify(); err != nil || ended.ID != before[1].ID || ended.Reason != board.Cracked {
				t.Errorf("the unfinished duel has become %+v: %v", ended, err)
			}
			if was, is := signers(before[0]), signers(after[2]); was != is {
				t.Errorf("the keys of the player and the novice were %s, and are %s", was, is)
			}
			finished := maps.Clone(written)
			delete(finished, ended.ID)
			holds(t, a.exportedGames(), finished)
			if v == latest {
				if now := a.storedLadder(); len(ladder) != 2 || !slices.Equal(now, ladder) {
					t.Errorf("the ladder was %+v, and is %+v", ladder, now)
				}
				a.goesBack(written)
			}
		})
	}
}

// findsWhatTheReleaseLeft looks for the name, settings, statistics and unfinished games of writeProfile.
func (w *window) findsWhatTheReleaseLeft() {
	w.tb.Helper()
	w.sees("You are Ann")
	w.click("rail.train", "practice")
	w.sees("5 digits", "1 hint", "7, second: maybe here")
	w.click("rail.today")
	w.tabTo("calendar")
	w.press("Return") // it is at the unfinished date
	w.sees("0 bulls, 4 cows", "24 guesses left")
	w.click("rail.history", "tab.1")
	w.sees("1\nPlayed", "1\nStreak")
	w.click("rail.settings")
	if theme := w.find("theme").Label; theme != "Light" {
		w.tb.Errorf("the theme is %s", theme)
	}
}

// goesBack checks that the latest release knows the upgraded profile for a newer one, and still opens the copy.
func (h *host) goesBack(written exportedGames) {
	h.tb.Helper()
	h.program = latest.program()
	if p := h.start("export"); p.exit() != 1 || !strings.Contains(p.stderr.String(), "A newer Bullpen") {
		h.tb.Errorf("the release says %q", p.stderr.String())
	}
	check(h.tb, os.Rename(filepath.Join(h.profile(), "profile-v6.db"), filepath.Join(h.profile(), "profile.db")))
	holds(h.tb, h.exportedGames(), written)
}

func TestAReleasesUnfinishedDuelGoesOn(t *testing.T) {
	t.Parallel()
	for v, opponentThen := range map[version]string{oldest: candidate(), latest: latest.program()} {
		t.Run(string(v), func(t *testing.T) {
			a, b := pair(t)
			a.program, b.program = v.program(), v.program()
			first, second := pick(meet(a, b, "--grace", "10m"))
			first.enter("1234")
			second.sees("Your turn")
			second.enter("1234")
			first.sees("Your turn", "1 bull, 2 cows")
			second.sees("1 bull, 2 cows")
			first.click("note.0.5")
			first.sees("5: struck out")
			first.kill()
			second.kill()

			first.program, second.program = candidate(), opponentThen
			first, second = first.open(), second.open()
			first.sees("Your turn", "1 bull, 2 cows", "5: struck out")
			first.click("peek")
			first.sees("Your secret  4271")
			first.enter("0586")
			first.sees("You won", "Fair play verified")
			second.sees("You lost", "Fair play verified")
			quit(first, second)
			agree(t, a.export(), b.export(), 1, board.Cracked)
		})
	}
}

func TestTheReleasesUnfinishedRaceGoesOn(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = latest.program(), latest.program()
	flags := []string{"race", "--json", "--rounds", "2"}
	organiser := a.start(flags...)
	url := organiser.webAddress()
	racers := []*process{b.bot("join", "--race", "--think", "700ms"), b.bot("join", "--race", "--think", "700ms")}
	organiser.says("Round 1 of 2")
	organiser.kill()

	a.program = candidate()
	organiser = a.start(flags...)
	if again := organiser.webAddress(); again != url {
		t.Errorf("%s is now at %s", url, again)
	}
	agreeOnRace(organiser, racers, 2)
}
