//go:build e2e && compat

package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
)

// candidateVariable names a build to check in place of this one.
const candidateVariable = "BULLPEN_CANDIDATE"

func candidate() string { return cmp.Or(os.Getenv(candidateVariable), binary("bullpen")) }

// A version is that of a release which make compat has built.
type version string

const (
	oldest version = "1.0" // only what it stored matters
	latest version = "1.1"
)

func (v version) program() string { return binary("release-" + string(v)) }

// inBothRoles runs a test with the latest release as the first of two programs, and again as the second.
func inBothRoles(t *testing.T, firstRole, secondRole string, test func(t *testing.T, first, second string)) {
	t.Parallel()
	t.Run("as "+firstRole, func(t *testing.T) { test(t, latest.program(), candidate()) })
	t.Run("as "+secondRole, func(t *testing.T) { test(t, candidate(), latest.program()) })
}

func TestTheReleaseDuelsThisBuild(t *testing.T) {
	inBothRoles(t, "host", "guest", func(t *testing.T, hosts, joins string) {
		a, b := pair(t)
		a.program, b.program = hosts, joins
		host := a.bot("host", "--games", "2", "--think", "700ms", "--digits", "5")
		guest := b.bot("join", "--games", "2", "--think", "700ms") // with no address, so by mDNS
		a.awaitLog("lot drawn")
		b.awaitLog("lot drawn")
		b.cut()
		a.awaitLog("begins=true")
		b.awaitLog("begins=true")
		b.heal()
		games := host.games()
		agree(t, games, guest.games(), 2, board.Cracked)
		if of := games[1].Receipt.Pact.Rematch.Of; store.GameID(of.String()) != games[0].ID {
			t.Errorf("the second duel is a rematch of %s, not of the first", of)
		}
	})
}

func TestTheReleasesWindowAndThisBuildsMeetByChallenge(t *testing.T) {
	inBothRoles(t, "challenger", "challenged", func(t *testing.T, challenges, accepts string) {
		a, b := pair(t)
		a.program, b.program = challenges, accepts
		ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
		first, second := challenge(ann, bob, "Bob")
		first.enter("0586")
		first.sees("Fair play verified")
		second.sees("Fair play verified")
		second.click("say")
		first.sees("Good game")
		for _, w := range []*window{ann, bob} {
			w.click("lobby", "tab.1")
			w.sees("1 duel, 1 win", "1 duel, 0 wins")
		}
		quit(ann, bob)
		agree(t, a.export(), b.export(), 1, board.Cracked)
	})
}

func TestTheReleaseRacesThisBuild(t *testing.T) {
	inBothRoles(t, "organiser", "racer", func(t *testing.T, organises, races string) {
		a, b := pair(t)
		a.program, b.program = organises, races
		organiser := a.start("race", "--json", "--rounds", "2")
		racers := []*process{b.bot("join", "--race"), b.bot("join", "--race", a.addr)}
		agreeOnRace(organiser, racers, 2)
	})
}

// agreeOnRace waits for a race's end, and checks that each racer cracked every secret by rows that the organiser has.
func agreeOnRace(organiser *process, racers []*process, rounds int) {
	tb := organiser.tb
	tb.Helper()
	var whole struct {
		Rounds []struct {
			Secret  board.Code
			Players []racer
		}
	}
	_, last, _ := strings.Cut(organiser.result(), "\n")
	check(tb, json.Unmarshal([]byte(last), &whole))
	for _, bot := range racers {
		mine := bot.games()[0].Race
		if !mine.Finished || len(mine.Rounds) != rounds || len(whole.Rounds) != rounds {
			tb.Fatalf("a racer has %+v, and the organiser %+v", mine, whole)
		}
		for i, round := range whole.Rounds {
			if mine.Rounds[i].Broken {
				tb.Fatalf("the seal of round %d is broken", i+1)
			}
			rows := mine.Rounds[i].Lines[0].Rows
			held := slices.ContainsFunc(round.Players, func(p racer) bool {
				secret := cmp.Or(p.Secret, round.Secret) // the release has one for all
				return p.Name == mine.Me && slices.Equal(p.Guesses, rows) && rows[len(rows)-1].Guess == secret
			})
			if !held {
				tb.Errorf("a racer has %+v, and the organiser %+v", mine.Rounds[i], round)
			}
		}
	}
}

func TestTheReleaseAndThisBuildPlayByInvitation(t *testing.T) {
	inBothRoles(t, "host", "guest", func(t *testing.T, invites, accepts string) {
		_, ann, bob := twoHomes(t, symmetric)
		ann.program, bob.program = invites, accepts
		host := ann.bot("host", "--invite", "--games", "2", "--address", ann.forward(24300))
		guest := bob.bot("join", host.opening().Invitation, "--games", "2")
		if guest.exit() != 0 {
			t.Fatalf("the guest is not let in: %s", guest.stderr.String())
		}
		agree(t, host.hosted(), guest.games(), 2, board.Cracked)
		guest.says(direct)
	})
}

func TestTheReleaseIsToldToUpdateByAnInvitationWithAMailbox(t *testing.T) {
	n, ann, bob := twoHomes(t, cone)
	ann.program, bob.program = candidate(), latest.program()
	guest := bob.bot("join", ann.bot("host", "--invite", "--mailbox", n.mailbox().url).opening().Invitation)
	if guest.exit() != 1 || !strings.Contains(guest.stderr.String(), "newer") {
		t.Errorf("exit %d: %s", guest.exit(), guest.stderr.String())
	}
}

func TestTheReleasesWindowKeepsItsLinkThroughARaceOfNewTermsAndAWarmUp(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = candidate(), latest.program()
	teacher := a.open()
	teacher.click("rail.race", "digits.0", "open")
	pupil := b.open("--name", "Bob")
	pupil.click("rail.race")
	a.awaitLog("msg=connected")
	teacher.click("end", "dialog.confirm", "digits.1", "open")
	pupil.click("enter.")
	pupil.sees("You are in!")
	teacher.click("race.play_too")
	teacher.sees("2 players")
	secret := a.secrets()["Bob"][0]
	teacher.click("warm-up", "to-controls", "end-round", "dialog.confirm")
	teacher.sees("Start the race")
	teacher.click("order")
	pupil.sees("Typed: ")
	pupil.enter(string(secret))
	teacher.click("to-controls", "end-round", "dialog.confirm")
	pupil.sees("Cracked in 1 guess.", "It matches its seal")
	if log := b.log(); strings.Contains(log, "link lost") {
		t.Errorf("the release has dropped its link: %s", log)
	}
}

func TestTheReleaseIsOfferedNoTournamentAndPlaysAMatchDuelByDuel(t *testing.T) {
	a, b := pair(t)
	a.program, b.program = candidate(), latest.program()
	ann, bob := a.open("--name", "Ann"), b.open("--name", "Bob")
	bob.sees("Ann\nFree")
	ann.click("rail.race", "kind.1", "open")
	bob.sees("Ann\nPlaying")
	if bob.says("Tournament") || bob.says("Join the") {
		t.Errorf("the release is offered something: %q", bob.words())
	}
	ann.click("end", "dialog.confirm", "rail.duel", "length.1", "host")
	bob.click("join.")
	first, _ := pick(ann, bob)
	first.enter("0586")
	ann.sees("this match")
	ann.click("rematch")
	bob.click("rematch")
	first, _ = pick(ann, bob)
	first.enter("0586")
	ann.sees("The match is drawn 1–1")
	if log := b.log(); strings.Contains(log, "link lost") {
		t.Errorf("the release has dropped its link: %s", log)
	}
}
