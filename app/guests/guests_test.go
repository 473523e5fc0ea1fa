package guests

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

func openParty(t *testing.T) *party {
	return newParty(t, storetest.Profile(t), clock.System{}, "today")
}

func settled(t *duels.Table) bool { return t.Settled }

func TestAPhonePlaysTheHostAndARematchAndIsTheSamePlayerNextWeek(t *testing.T) {
	p := openParty(t)
	if s := p.phone("Ana").state(); s.View != web.ViewDoor || s.Me.Name != "Calm Ox" || !strings.Contains(s.Trust, "Dana") {
		t.Errorf("the door is %s", words(s))
	}
	ana := p.guest("Ana")
	ana.duelHost()
	if seen := p.await(func(s duels.Snapshot) bool { return s.Opponent != nil }); !seen.Opponent.Phone || !seen.Opponent.Unrated {
		t.Errorf("the host sees %+v", seen.Opponent)
	}
	if s := ana.state(); s.Secret != phonesSecret || strings.Contains(words(s), `"`+string(hostsSecret)) || len(s.Clocks) != 2 {
		t.Errorf("in mid-duel the page has %s", words(s))
	}
	ana.guess(hostsSecret)
	first := p.table(settled)
	if g := first.Record.Game; g.Mode != store.ModeDuel || g.Result != board.Loss || !first.Verified || g.Secret != phonesSecret {
		t.Errorf("the host has %+v", g)
	}
	end := ana.sees("Series 1–0")
	if end.Outcome != board.Win || end.Mine.Reveal.Code != hostsSecret || end.Theirs.Reveal.Code != phonesSecret {
		t.Errorf("the ending is %s", words(end))
	}
	ana.sees("Skill ")

	ana.press(actRematch, "")
	p.table(func(t *duels.Table) bool { return t.Theirs == lobby.Wants })
	p.hub.Wish(lobby.Wants)
	if p.table((*duels.Table).MustPick).Match.Starter == first.Match.Starter {
		t.Error("the same player starts the rematch")
	}
	ana.begin(p.desk)
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Resign, Board: ana.state().Board}))
	ana.sees("Series 1–1")
	p.table(settled)

	id := ana.id()
	ana = p.restart("next week").phone("Ana")
	if s := ana.state(); s.View != web.ViewDoor || s.Me.Name != "Ana" || !ana.Remembers(ana.visitor.Browser) {
		t.Errorf("next week's door is %s", words(s))
	}
	ana = ana.guest("Ana")
	ana.sees("Tied 1–1")
	if score, err := p.profile.Score(ana.id()); err != nil || ana.id() != id || score.Duels != 2 {
		t.Errorf("the host has %+v, %v against %s, who was %s", score, err, ana.id(), id)
	}
}

func TestTwoPhonesGoOnAfterACrashWithTheirSeries(t *testing.T) {
	p := openParty(t)
	ana, ben := p.guest("Ana"), p.guest("Ben")
	first, second := ana.duelPhone(ben)
	first.guess(phonesSecret)
	if e := <-p.ended; !e.Verified || e.Secret != "" || !slices.Contains(e.Names[:], "Ana") || !slices.Contains(e.Names[:], "Ben") {
		t.Errorf("the ending is %+v", e)
	}
	first.press(actRematch, "")
	second.sees("wants a rematch")
	second.press(actRematch, "")
	first.pick("1357")
	second.pick("2468")
	second.guess("0123")
	first.until(func(s web.State) bool { return s.MaySend && len(s.Theirs.Rows) == 1 })

	again := p.restart("today")
	if len(p.ended) > 0 {
		t.Errorf("told of %+v too", <-p.ended)
	}
	first, second = again.phone(first.name), again.phone(second.name)
	if s := first.view(web.ViewPlaying); s.Secret != "1357" || s.Subtitle != "Series 1–0" {
		t.Errorf("after the crash the page has %s", words(s))
	}
	first.guess("2468")
	second.sees("Series 0–2")
	if games, err := p.profile.Find(store.Filter{}); err != nil || len(games) > 0 {
		t.Errorf("the host's history has %v, %v", games, err)
	}
}

func TestAGuestCountsAsADuelistUntilItLeavesTheEnding(t *testing.T) {
	p := openParty(t)
	ana := p.guest("Ana")
	ana.duelHost()
	hubtest.Await(t, p.hub, p.Snapshot, Snapshot.Dueling)
	ana.guess(hostsSecret)
	if over := hubtest.Await(t, p.hub, p.Snapshot, func(s Snapshot) bool { return !s.Dueling() }); over.Duelists() != 1 {
		t.Errorf("at the ending there are %+v", over.Guests)
	}
	ana.press(web.ToLobby, "")
	hubtest.Await(t, p.hub, p.Snapshot, func(s Snapshot) bool { return s.Duelists() == 0 })
}

func TestAPhonePlaysTheComputerThroughACrash(t *testing.T) {
	p := openParty(t)
	ana := p.guest("Ana")
	play, pressed := ana.button(actComputer, "Novice"), make(chan error)
	go func() { pressed <- ana.Play(ana.visitor, play) }()
	if s := ana.until(func(s web.State) bool { return s.View != web.ViewLobby || s.Status != "" }); s.View == web.ViewLobby {
		t.Errorf("the computer asks nobody, yet the page says %q", s.Status)
	}
	check(t, <-pressed)
	ana.pick(phonesSecret)
	ana.until(func(s web.State) bool { return s.View == web.ViewEnding || s.View == web.ViewPlaying && s.MaySend })
	ana = p.restart("today").phone("Ana")
	for {
		s := ana.until(func(s web.State) bool { return s.View != web.ViewPlaying || s.MaySend })
		if s.View != web.ViewPlaying {
			break // the novice may even win before the crash
		}
		ana.guess("0123")
	}
	if ana.Knows(ana.visitor.Browser) {
		ana.until(func(s web.State) bool { return s.Mine.Reveal.Code != "" && s.Theirs.Name == "Novice" })
		ana.press(actRematch, "")
		ana.view(web.ViewPicking)
	}
}

func TestAMoveSentTwiceCountsOnceAndALateOneIsRefused(t *testing.T) {
	p := openParty(t)
	ana := p.guest("Ana")
	ana.duelHost()
	s := ana.state()
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Ready, Board: s.Board, Code: phonesSecret}))
	ana.refused(web.Move{Act: web.Guess, Board: s.Board, Row: 1, Code: "112"}, "4 digits")
	ana.refused(web.Move{Act: web.Guess, Board: s.Board, Row: 1, Code: "1123"}, english.T("error.repeat"))
	ana.refused(web.Move{Act: web.Guess, Board: "another", Row: 1, Code: "5678"}, "over")
	ana.refused(web.Move{Act: web.Leave}, "Finish your duel")
	m := ana.guess("5678")
	check(t, ana.Play(ana.visitor, m))
	ana.refused(web.Move{Act: web.Guess, Board: s.Board, Row: 1, Code: "0123"}, "just changed")
	ana.refused(web.Move{Act: web.Guess, Board: s.Board, Row: 2, Code: "0123"}, "not your turn")
	p.table((*duels.Table).MyTurn)
	check(t, p.duels.Resign())
	end := ana.view(web.ViewEnding)
	check(t, ana.Play(ana.visitor, m))
	ana.refused(web.Move{Act: web.Guess, Board: s.Board, Row: 2, Code: "0123"}, "over")
	if len(end.Mine.Rows) != 1 || len(end.Mine.Left) != 1 {
		t.Errorf("the ending is %s", words(end))
	}
}

func TestNobodyStartsADuelOnTermsThatTheyHaveNotSeen(t *testing.T) {
	p := openParty(t)
	ana := p.guest("Ana")
	seen := ana.button(actChallenge, "Dana")
	fast := match.Standard
	fast.Clock = 60
	p.SetTerms(fast)
	ana.sees(`"1 min"`)
	ana.refused(seen, "just changed")

	p.await(func(s duels.Snapshot) bool { return len(s.Peers) == 1 })
	check(t, p.hub.Challenge(ana.id(), match.Standard))
	seen = ana.button(actAccept, "Dana")
	if terms := ana.state().Requests[0].Terms; !slices.Equal(terms, english.Offer(match.Standard)) {
		t.Errorf("the request shows %v", terms)
	}
	check(t, p.hub.Challenge(ana.id(), fast))
	ana.until(func(s web.State) bool { return len(s.Requests) == 1 && slices.Contains(s.Requests[0].Terms, "1 min") })
	ana.refused(seen, "just changed")
	ana.press(actAccept, "Dana")
	ana.view(web.ViewPicking)
}

// pass moves a clock a second at a time, since a longer step is a sleep of the whole machine.
func pass(c *clocktest.Clock, span time.Duration) {
	for range span / time.Second {
		c.Pass(time.Second)
	}
}

// lockNow locks the phone, and returns once its player has no link and knows why, and the host has had its last word.
func (f *phone) lockNow() {
	f.Helper()
	check(f, f.Play(f.visitor, web.Move{Act: web.Sleep}))
	f.lock()
	g := f.at(f.visitor.Browser)
	hubtest.Await(f, g.Hub, g.Duels.Snapshot, func(s duels.Snapshot) bool { return s.Opponent == nil && s.Table.Offline })
	f.await(func(s duels.Snapshot) bool {
		_, linked := s.Peer(g.id)
		return !linked
	})
}

func TestAPhoneThatGoesSilentIsJudgedByItsOwnAccount(t *testing.T) {
	const back = 70 * time.Second
	for name, tc := range map[string]struct {
		away, unheard time.Duration
		want          board.Reason
	}{
		"it had no network":          {away: back, want: board.Forfeit},
		"it soon lost its network":   {away: 100 * time.Second, unheard: 8 * time.Second, want: board.Forfeit},
		"it could not get through":   {away: back, unheard: back, want: board.ConnectionLost},
		"it never came back in time": {away: time.Minute + holdFor, want: board.ConnectionLost},
	} {
		t.Run(name, func(t *testing.T) {
			c := clocktest.New()
			p := newParty(t, storetest.Profile(t), c, "today")
			ana := p.guest("Ana")
			ana.duelHost()
			ana.lock()
			p.table(func(t *duels.Table) bool { return !t.Present })
			pass(c, back)
			if g := p.table(func(t *duels.Table) bool { return t.Over }).Record.Game; !g.Pending() {
				t.Fatalf("before its word the host has %+v", g)
			}
			pass(c, tc.away-back)
			if tc.away > holdFor {
				p.wakeAll()
			} else {
				ana.visitor.Unheard = tc.unheard
				ana.state()
			}
			if g := p.table(settled).Record.Game; g.Reason != tc.want || g.Result == board.Loss {
				t.Errorf("the host has %+v", g)
			}
		})
	}
}

func TestADuelGoesOnAfterAShortSilence(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	ana := p.guest("Ana")
	ana.duelHost()
	ana.lock()
	p.table(func(t *duels.Table) bool { return !t.Present })
	pass(c, 30*time.Second)
	ana.guess(hostsSecret) // it was typed offline, and arrives before the first poll
	ana.unlock()
	if s := ana.sees(`"outcome":"win"`); len(s.Mine.Rows) != 1 {
		t.Errorf("got %s", words(s))
	}
}

func TestALockedScreenIsAnOutageAndPastTheGraceALoss(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	ana := p.guest("Ana")
	ana.duelHost()
	ana.lockNow()
	pass(c, 50*time.Second)
	if table := p.table(func(t *duels.Table) bool { return !t.Present }); table.Over || table.Silence < 49*time.Second {
		t.Fatalf("the host has %+v", table.View)
	}
	ana.unlock()
	p.table(func(t *duels.Table) bool { return t.Silence == 0 })
	hers := ana.at(ana.visitor.Browser) // her page does not show her own outage, which lasts until she hears the host
	hubtest.Await(t, hers.Hub, hers.Duels.Snapshot, func(s duels.Snapshot) bool { return s.Table.Silence == 0 && !s.Table.Offline })
	if s := ana.state(); s.Alarm || s.Clocks[0].Left != 250_000 {
		t.Errorf("after 50 s away on her turn, she has %s", words(s))
	}

	ana.lockNow()
	pass(c, 66*time.Second)
	if g := p.table(settled).Record.Game; g.Result != board.Win || g.Reason != board.Forfeit || !g.Confirmed {
		t.Errorf("the host has %+v", g)
	}
	p.await(func(s duels.Snapshot) bool { return len(s.Peers) == 0 })
	ana.unlock()
	if s := ana.sees("away past the grace period"); s.Priority.Since.IsZero() {
		t.Error("a race would take the page before the ending is read")
	}
	pass(c, endingShows)
	if s := ana.state(); !s.Priority.Since.IsZero() {
		t.Error("the ending keeps the page from a race")
	}
}

func TestAPhoneIsNotBlamedForAnOutageThatBeganWithTheHostsCrash(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	p.guest("Ana").duelHost()
	p = p.restart("today")
	pass(c, 66*time.Second)
	if g := p.table(settled).Record.Game; g.Result != board.Void {
		t.Errorf("the host has %+v", g)
	}
}

func TestAResignationReachesALockedPhoneBeforeItsClockOrItsRemovalCanOverturnIt(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	ana := p.guest("Ana")
	ana.duelHost()
	ana.lockNow()
	check(t, p.duels.Resign(), p.Remove(ana.id()))
	if table := p.table(settled); table.Record.Game.Result != board.Loss || !table.Verified {
		t.Errorf("the host has %+v", table.Record.Game)
	}
}

func TestAPhoneIsNotBlamedForTheHostsSleep(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	ana := p.guest("Ana")
	ana.duelHost()
	pass(c, time.Second)
	ana.lockNow()
	c.Pass(55 * time.Second)
	g := p.at(ana.visitor.Browser)
	hubtest.Await(t, g.Hub, g.Duels.Snapshot, func(s duels.Snapshot) bool { return !s.Table.Offline })
	pass(c, 11*time.Second)
	if game := p.table(settled).Record.Game; game.Result != board.Void {
		t.Errorf("the host has %+v", game)
	}
}

func TestARemovedGuestResignsAndStaysOutUntilTheNextOpening(t *testing.T) {
	p := openParty(t)
	ana, ben, eva := p.guest("Ana"), p.guest("Ben"), p.guest("Eva")
	ana.duelPhone(ben)
	eva.duelHost()
	if err := p.Remove(eva.id()); !errors.Is(err, lobby.ErrBusy) {
		t.Errorf("removing the host's opponent: %v", err)
	}
	ana.lockNow()
	check(t, p.Remove(ben.id()))
	ana.unlock()
	ana.sees("Ben resigned")
	if s := ben.sees("removed you"); s.Priority.Urgency != web.Live {
		t.Error("a race would take the page")
	}
	if guests := p.Snapshot().Guests; len(guests) != 2 || ben.Remembers(ben.visitor.Browser) {
		t.Errorf("the guests are %+v", guests)
	}
	p = p.restart("today")
	p.phone("Ben").refused(web.Move{Act: web.Join, Name: "Not Ben"}, "removed you")
	p.restart("next week").guest("Ben").view(web.ViewLobby)
}

func TestADuelOfARemovedGuestIsSettledAfterACrash(t *testing.T) {
	p := openParty(t)
	ana, ben := p.guest("Ana"), p.guest("Ben")
	ana.duelPhone(ben)
	ana.lockNow()
	check(t, p.Remove(ben.id()))
	p = p.restart("today")
	p.phone("Ben").sees("removed you")
	p.phone("Ana").sees("Ben resigned")
}

func TestAGuestMendsTheirNameAndLeaves(t *testing.T) {
	p := openParty(t)
	p.phone("Ana").refused(web.Move{Act: web.Join, Name: " \u200b"}, "visible")
	ana, ben := p.guest("Ana"), p.guest("Ben")
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Rename, Name: " Dana\n"}))
	ben.sees("Dana " + lobby.Tag(ana.id()))
	ben.sees("Dana " + lobby.Tag(p.hub.Me()))
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Leave}))
	if s := ana.view(web.ViewDoor); s.Me.Name != "Dana" {
		t.Errorf("the door offers %q", s.Me.Name)
	}
	ben.button(actChallenge, "Dana")
	p.await(func(s duels.Snapshot) bool { return len(s.Peers) == 1 && s.Peers[0].Name == "Ben" })
}

func TestLinksDoNotPileUpAsAGuestChallengesEveryone(t *testing.T) {
	p := openParty(t)
	ana := p.guest("Ana")
	for n := range 5 {
		other := p.guest(fmt.Sprint("Guest ", n))
		ana.press(actChallenge, lobby.Name(other.name))
		other.button(actAccept, "Ana")
	}
	g := p.at(ana.visitor.Browser)
	hubtest.Await(t, g.Hub, g.Hub.Peers, func(peers []hub.Peer) bool { return len(peers) == 2 })
}

func TestAFullRoomMakesWayOnlyByAPhoneThatHasGone(t *testing.T) {
	p := openParty(t)
	var last *phone
	for n := range maxGuests {
		last = p.guest(fmt.Sprint("Guest ", n))
	}
	present := func(count int) {
		hubtest.Await(t, p.hub, p.Snapshot, func(s Snapshot) bool {
			return len(slices.DeleteFunc(s.Guests, func(g Guest) bool { return !g.Present })) == count
		})
	}
	present(maxGuests)
	p.phone("Ana").refused(web.Move{Act: web.Join, Name: "Ana"}, "no room")
	last.lock()
	present(maxGuests - 1)
	p.guest("Ana")
	if last.Knows(last.visitor.Browser) {
		t.Error("the phone that had gone is still running")
	}
	if last.Remembers(last.visitor.Browser) {
		t.Error("one who never played keeps a place in the profile")
	}
}

// meet starts a player on the network, whom the host then finds.
func (p *party) meet(profile *store.Profile) desk {
	far := newDesk(p.TB, profile, clock.System{}, "Farid")
	far.start()
	check(p, far.hub.Connect())
	address := far.await(func(s duels.Snapshot) bool { return s.Network.Known }).Network.Addrs[0]
	_, err := p.hub.Find(p.Context(), lan.Address(address.String()))
	check(p, err)
	return far
}

func (f *phone) takeOffer(far desk) {
	check(f, far.hub.Host(match.Standard, lobby.AtOnce))
	f.press(actChallenge, "Farid")
	f.begin(far)
}

func TestAPlayerOnTheNetworkLearnsHowAGuestsDuelEnded(t *testing.T) {
	p, profile := openParty(t), storetest.Profile(t)
	far, ana, ben := p.meet(profile), p.guest("Ana"), p.guest("Ben")
	ana.takeOffer(far)
	ana.lockNow()
	check(t, p.Remove(ana.id()))
	if g := far.table(settled).Record.Game; g.Result != board.Win || g.Reason != board.Resigned {
		t.Errorf("after a removal: %+v", g)
	}

	ben.takeOffer(far)
	far.hub.Close()
	check(t, ben.Play(ben.visitor, web.Move{Act: web.Resign, Board: ben.state().Board}))
	far = p.restart("next week").meet(profile)
	if g := far.table(settled).Record.Game; g.Result != board.Win || g.Reason != board.Resigned {
		t.Errorf("after both have stopped: %+v", g)
	}
}

func TestAGuestsDuelWithASlowPlayerOnTheNetworkIsToldOnceItIsSettled(t *testing.T) {
	c, profile := clocktest.New(), storetest.Profile(t)
	p := newParty(t, storetest.Profile(t), c, "today")
	ana := p.guest("Ana")
	ana.takeOffer(p.meet(profile))
	free := storetest.HangDisk(t, profile)
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Resign, Board: ana.state().Board}))
	pass(c, duels.LinkedWait-time.Second)
	free()
	if e := <-p.ended; !e.Verified {
		t.Errorf("got %+v", e.State)
	}
}

func TestAGuestsDuelWithAPlayerWhoHasGoneIsToldAsItStands(t *testing.T) {
	c := clocktest.New()
	p := newParty(t, storetest.Profile(t), c, "today")
	far, ana := p.meet(storetest.Profile(t)), p.guest("Ana")
	ana.takeOffer(far)
	far.hub.Close()
	hers := ana.at(ana.visitor.Browser)
	hubtest.Await(t, hers.Hub, hers.Duels.Snapshot, func(s duels.Snapshot) bool { return !s.Table.Present })
	check(t, ana.Play(ana.visitor, web.Move{Act: web.Resign, Board: ana.state().Board}))
	pass(c, duels.SettleWait)
	if e := <-p.ended; e.Settled || !e.Over {
		t.Errorf("got %+v", e.State)
	}
}

func TestAPhoneTakesAnOfferOnTheNetworkAndComesBackToIt(t *testing.T) {
	p := openParty(t)
	far, ana := p.meet(storetest.Profile(t)), p.guest("Ana")
	ana.takeOffer(far)
	if opponent := far.duels.Snapshot().Opponent; opponent.ID != ana.id() || !opponent.Phone {
		t.Errorf("the far player has %+v", opponent)
	}
	ana.lockNow()
	far.table(func(t *duels.Table) bool { return !t.Present })
	ana = p.restart("today").phone("Ana")
	ana.guess(hostsSecret)
	if table := far.table(settled); !table.Verified || table.Record.Game.Result != board.Loss {
		t.Errorf("the far player has %+v", table.Record.Game)
	}
	ana.press(web.ToLobby, "")
	far.await(func(s duels.Snapshot) bool { return len(s.Peers) == 0 })
}
