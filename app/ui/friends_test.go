package ui

import (
	"maps"
	"strings"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

// befriend stores a duel by invitation with each of some people, the latest first, and one with a colleague.
func (s *stage) befriend(names ...lobby.Name) {
	for i, name := range append(names, "Colleague") {
		terms := match.Terms{Rules: board.Classic, Clock: match.Seconds(60 * (1 + i)), Grace: 60}
		d := newScene(terms).play("4271 0586 1234 5678 0586").table(name).Record
		d.Game.Mode, d.Game.Invited, d.Game.Started = store.ModeDuel, i < len(names), s.clock.Add(-time.Hour*time.Duration(i))
		_, d.Game.Opponent.ID = testKey(byte(10 + i))
		check(s.tb, s.profile.SaveDuel(d, 0))
	}
}

func init() {
	maps.Copy(states, map[string]func(s *stage){
		"friends": func(s *stage) {
			s.befriend("Grandma", longName, "Quiet Ox", "Bold Bison")
			s.openLink(board.Classic, "1234 4271 ")
			s.click("reply")
			s.openLink(colours.Rules, "1234 ")
			s.GoTo(shell.PageFriends)
			s.Hush()
		},
		"friend-replied": func(s *stage) { s.openLink(board.Classic, "1234 4271 "); s.click("reply") },
	})
}

func TestFriendsAreThosePlayedByInvitationAndAreInvitedAgainOnTheirTerms(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PageFriends)
	s.shows("will be listed here")
	s.befriend("Ann", "Bob", "Cleo", "Dora")
	s.GoTo(shell.PageFriends)
	s.shows("Ann", "Cleo", "You lead 1–0")
	s.lacks("Dora")
	s.reveal("all-friends")
	s.shows("Dora")
	s.lacks("Colleague")
	s.reveal("invite-again.1")
	s.sees("This computer is on no network")
	if terms := s.player.Snapshot().Invitation.Terms; terms.Clock != 120 {
		t.Errorf("the invitation is for %+v", terms)
	}
}

func TestOneButtonSendsMyResultWithANumberThatThePageKeeps(t *testing.T) {
	s := newStage(t)
	s.openLink(colours.Rules, "1234 4271 ")
	s.click("reply")
	message := s.app.Clipboard().Content()
	mine, err := solo.FindChallenge(message)
	if err != nil || mine.Rules != colours.Rules || !strings.Contains(message, "I cracked yours in 2 guesses") || strings.Count(message, solo.Scheme) != 1 {
		t.Fatalf("%v in %q", err, message)
	}
	s.shows("the random number " + string(mine.Secret))
	s.click("reply")
	if again := s.app.Clipboard().Content(); again != message {
		t.Errorf("a second press copies %q", again)
	}
	s.restart()
	s.GoTo(shell.PageFriends)
	s.reveal("sent.0")
	if kept, err := solo.FindChallenge(s.app.Clipboard().Content()); err != nil || kept != mine {
		t.Errorf("the page has kept %+v, %v", kept, err)
	}
	s.reveal("received.0")
	s.shows("Send one back")
}

func TestEveryCopiedMessageLeadsWithPastingAndOpensWhenPastedWhole(t *testing.T) {
	for _, language := range text.Languages {
		s := newStage(t)
		s.SetLanguage(language)
		s.GoTo(shell.PageFriends)
		s.types("4271 ")
		number := s.app.Clipboard().Content()
		s.click("invite")
		s.sees(s.T.T("reachability.offline"))
		s.click("copy")
		invitation := s.app.Clipboard().Content()
		s.openPuzzle(board.Classic, puzzle.Medium, 1)
		s.click("copy")
		riddle := s.app.Clipboard().Content()
		s.GoTo(shell.PageFriends)
		s.pastes(riddle)
		s.until(func() bool { return s.Page() == shell.PagePuzzles })
		for lead, message := range map[text.ID]string{"friend.message": number, "invite.message": invitation, "friend.puzzle_message": riddle} {
			if !strings.HasPrefix(message, s.T.T(lead)) || !strings.Contains(message, s.T.T("friend.needs")) || !strings.Contains(message, s.T.T("rail.friends")) {
				t.Errorf("%s: %q", language, message)
			}
		}
		c, err := solo.FindChallenge(number)
		inv, unread := wan.FindInvitation(invitation)
		if err != nil || unread != nil || c.Secret != "4271" || inv.Host != s.now.Me {
			t.Errorf("%s: %v, %v", language, err, unread)
		}
	}
}
