package ui

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// A colleague is Bob, a player with no window, who has met the stage's.
type colleague struct {
	*play.Player
	s       *stage
	profile *store.Profile
}

func (s *stage) colleague() colleague {
	s.tb.Helper()
	profile, err := store.Open(s.tb.TempDir())
	check(s.tb, err)
	player, err := play.New(play.Config{Profile: profile, Name: "Bob", Log: slog.New(slog.DiscardHandler), Loopback: true})
	check(s.tb, err)
	s.tb.Cleanup(func() {
		player.Close()
		check(s.tb, profile.Close())
	})
	s.GoTo(shell.PageDuel)
	s.until(func() bool { return len(s.now.Network.Addrs) > 0 })
	_, err = player.Hub.Find(s.tb.Context(), lan.Address(s.now.Network.Addrs[0].String()))
	check(s.tb, err)
	c := colleague{player, s, profile}
	c.await(func(now play.Snapshot) bool { return len(now.Nearby) > 0 })
	s.until(func() bool { _, here := s.now.Peer(player.Snapshot().Me); return here })
	return c
}

func (c colleague) await(done func(play.Snapshot) bool) play.Snapshot {
	c.s.tb.Helper()
	now, err := c.Await(c.s.tb.Context(), done)
	check(c.s.tb, err)
	return now
}

func (c colleague) join() {
	c.s.tb.Helper()
	host := c.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer != nil }).Nearby[0]
	check(c.s.tb, c.Hub.Join(host.ID, *host.Offer))
}

func (s *stage) places() map[kit.ID]kit.Rect {
	s.surface.Redraw()
	places := map[kit.ID]kit.Rect{}
	for _, item := range s.surface.Outline().Items {
		if item.ID != "" {
			places[item.ID] = item.Rect
		}
	}
	return places
}

func (s *stage) point(r kit.Rect) {
	s.surface.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{AbsolutePosition: fyne.NewPos(r.X+r.W/2, r.Y+r.H/2)}})
}

func TestABannerMovesNoControlAndTakesNoKeyOnAnyPage(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	for _, page := range s.pages() {
		page.Open()
		s.now.Requests = nil
		before := s.places()
		s.now.Requests = []lobby.Request{{From: bob.Snapshot().Me, Terms: blitz, Challenge: true}}
		after := s.places()
		for id, r := range before {
			if after[id] != r {
				t.Errorf("on %s, %s goes from %v to %v", page.ID, id, r, after[id])
			}
		}
		if !strings.Contains(s.words(), "Bob challenges you") || s.frame.Canvas().Focused() != nil {
			t.Errorf("on %s: %q", page.ID, s.words())
		}
	}
}

func TestADuelThatBeginsElsewhereTakesNeitherTheScreenNorTheKeys(t *testing.T) {
	for name, elsewhere := range map[string]func(*stage){
		"practice": func(s *stage) { s.GoTo(shell.PagePractice) }, "a dialog": func(s *stage) { s.click("rename") },
	} {
		s := newStage(t)
		bob := s.colleague()
		check(t, s.player.Hub.Host(match.Standard, lobby.AtOnce)) // as the command line does
		elsewhere(s)
		s.types("12")
		bob.join()
		s.until(func() bool { return s.now.Table != nil && s.now.Table.MustPick() })
		s.types("34 ")
		s.Dismiss()
		s.sees("Your duel with Bob is on\nYour clock is running")
		s.click("banner-duel")
		s.sees("Pick your secret")
		if secret := s.player.Snapshot().Table.Secret; secret != "" || s.duel.Draft.Code != "" {
			t.Errorf("%s: the secret is %q, and the draft %q", name, secret, s.duel.Draft.Code)
		}
	}
}

func TestAnUnfocusedWindowIsCalledWithNoNameAndMarksItsTitle(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	s.lookAway()
	check(t, bob.Hub.Challenge(s.now.Me, match.Standard))
	s.sees("Bob challenges you")
	if words := s.system.sent; !slices.Equal(words, []string{"You have been challenged"}) || s.frame.Title() != "(!) Bullpen: Bulls and Cows" {
		t.Errorf("notified %q, under the title %q", words, s.frame.Title())
	}
	s.click("banner-decline")
	s.click("reason-too-fast")
	refusal := bob.await(func(now play.Snapshot) bool { return now.Refusal != nil }).Refusal
	s.Report(refusal)
	if !strings.Contains(s.words(), "Brisk Heifer declined: the clock is too short.") || strings.Contains(s.frame.Title(), "!") {
		t.Errorf("got %v, under the title %q", refusal, s.frame.Title())
	}
}

func TestAHostOfMyOwnTermsIsOneClickAwayOnAnyPage(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	check(t, s.player.Hub.Host(match.Standard, lobby.AtOnce))
	check(t, bob.Hub.Host(blitz, lobby.AtOnce))
	s.GoTo(shell.PagePractice)
	s.until(func() bool { return s.now.Offer != nil && s.now.Nearby[0].Offer != nil })
	if _, offered := s.places()["pair-up"]; offered {
		t.Errorf("other terms are offered as mine: %q", s.words())
	}
	check(t, bob.Hub.Host(match.Standard, lobby.AtOnce))
	s.sees("Your offer is open, and Bob offers the same")
	s.click("pair-up")
	s.sees("Pick your secret")
	bob.await(func(now play.Snapshot) bool { return now.Table != nil && now.Table.MustPick() })
}

func TestPlayingTheComputerSaysThatItWithdrawsMyOfferAndDoes(t *testing.T) {
	const warning = "Playing the computer withdraws your offer"
	s := newStage(t)
	bob := s.colleague()
	s.press(fyne.KeyC)
	if strings.Contains(s.words(), warning) {
		t.Errorf("with no offer: %q", s.words())
	}
	s.Dismiss()
	s.click("host")
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer != nil })
	s.until(func() bool { return s.now.Offer != nil })
	s.clicks("rail.train computer")
	s.sees(warning)
	s.click("dialog.confirm")
	bob.await(func(now play.Snapshot) bool { return now.Nearby[0].Offer == nil })
}

// silent is a guest that accepts an offer, and has given up by the time that it is admitted.
type silent struct {
	links    *mesh.Mesh
	accepted bool
}

func (g *silent) Connected(peer.ID, mesh.Route) {}
func (g *silent) Gone(peer.ID)                  {}

func (g *silent) Received(from peer.ID, f wire.Frame) error {
	if f.Hello != nil && f.Hello.Offer != nil && !g.accepted {
		g.accepted = true
		g.links.Send(from, wire.Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: "Old"}}})
		g.links.Send(from, wire.Frame{Message: lobby.Message{Accept: &lobby.Accept{Offer: *f.Hello.Offer}}})
	}
	if f.Duel != nil {
		g.links.Send(from, wire.Frame{Unknown: &f.Duel.Duel})
	}
	return nil
}

func TestAGuestWhoHadJustGoneLeavesMeInTheLobbyWithMyOffer(t *testing.T) {
	s, guest := newStage(t), &silent{}
	s.GoTo(shell.PageDuel)
	s.until(func() bool { return len(s.now.Network.Addrs) > 0 })
	s.click("host")
	key, id := testKey(9)
	log := slog.New(slog.DiscardHandler)
	guest.links = mesh.New(id, guest, log)
	node, err := lan.Open(lan.Config{Key: key, Log: log, Loopback: true}, guest.links, func(lan.Status) {})
	check(t, err)
	node.Start()
	t.Cleanup(node.Close)
	s.player.Hub.Touch()
	_, err = node.Dial(t.Context(), lan.Address(s.now.Network.Addrs[0].String()))
	check(t, err)
	s.until(func() bool {
		return s.now.Offer != nil && s.now.Table == nil && strings.Contains(s.words(), "Old had just stopped waiting")
	})
}

func TestNoRowMovesUnderThePointer(t *testing.T) {
	s := newStage(t)
	people := s.office()
	id := func(verb string, p play.Peer) kit.ID { return kit.ID(verb + "." + p.ID.String()) }
	taken, next, leaver, hosting := people[2], people[3], people[4], people[5]
	before := s.places()
	s.point(before[id("join", taken)])

	people[2].Offer, people[2].Activity, people[5].Offer = nil, lobby.Activity{Playing: true, Pairing: lobby.Pairing{With: leaver.ID}}, &lobby.Offer{Terms: match.Standard}
	s.now.Nearby = append([]play.Peer{player(30, "Aaron")}, slices.Delete(people, 4, 5)...)
	after := s.places()
	for _, p := range []play.Peer{taken, next, leaver, hosting} {
		if more := id("more", p); after[more] != before[more] || before[more].H == 0 {
			t.Errorf("%s moves from %v to %v", p.Name, before[more], after[more])
		}
	}
	if _, joins := after[id("join", taken)]; joins || !strings.Contains(s.words(), "Bold Bison\nOffer taken") || !strings.Contains(s.words(), "Calm Yak\nHas left") {
		t.Errorf("got %q", s.words())
	}
	s.point(before["host"])
	if after := s.places(); after[id("more", next)] == before[id("more", next)] || strings.Contains(s.words(), "Calm Yak") || !strings.Contains(s.words(), "HERE\nAaron") {
		t.Errorf("the list is not laid out anew: %q", s.words())
	}
}

func TestANewcomerWhoIsAlreadyPlayingIsListedUnderThePointer(t *testing.T) {
	for _, id := range []peer.ID{"\x00", "\xff"} { // before and after the host's, which orders a duel's row
		s := newStage(t)
		people := s.office()
		s.now.Nearby = people[2:3]
		host, guest := &s.now.Nearby[0], player(30, "Aaron")
		s.point(s.places()[kit.ID("join."+host.ID.String())])
		guest.ID, guest.Activity = id, lobby.Activity{Playing: true, Pairing: lobby.Pairing{With: host.ID, Terms: colours}}
		host.Offer, host.Activity = nil, lobby.Activity{Playing: true, Pairing: lobby.Pairing{With: id, Terms: colours}}
		s.now.Nearby = append(s.now.Nearby, guest)
		s.surface.Redraw()
		if words := s.words(); !strings.Contains(words, "Bold Bison\nOffer taken") || strings.Count(words, "Aaron\nPlaying") != 1 {
			t.Errorf("got %q", words)
		}
	}
}

func TestTermsThatChangeUnderThePointerAreNotJoinedAtOnce(t *testing.T) {
	s := newStage(t)
	people := s.office()
	join := kit.ID("join." + people[2].ID.String())
	s.point(s.places()[join])
	people[2].Offer = &lobby.Offer{Terms: match.Standard}
	if _, armed := s.places()[join]; armed {
		t.Error("a click would take the new terms")
	}
	s.until(func() bool { _, armed := s.places()[join]; return armed })
}

func TestAFullRoomHasAFilter(t *testing.T) {
	s := newStage(t)
	s.office()
	if _, shown := s.places()["filter"]; shown {
		t.Error("nine players have a filter")
	}
	s.now.Nearby = append(s.now.Nearby, player(30, "Aaron"))
	s.surface.Focus("rename")
	s.frame.Canvas().FocusNext()
	for _, r := range "тихий" {
		s.frame.Canvas().Focused().TypedRune(r)
	}
	if words := s.words(); !strings.Contains(words, "Тихий Бык") || strings.Contains(words, "Aaron") || !s.Busy() {
		t.Errorf("got %q", words)
	}
}

func TestWhatVersion1CannotDoIsNotOffered(t *testing.T) {
	s := newStage(t)
	old := s.office()[7]
	s.now.Nearby[0].Pairing.With = old.ID
	places := s.places()
	for _, verb := range []string{"challenge.", "watch."} {
		if _, offered := places[kit.ID(verb+old.ID.String())]; offered || strings.Contains(s.words(), "\nWatch\n") {
			t.Errorf("%s is offered in %q", verb, s.words())
		}
	}
}

func TestAPhraseIsReadInMyLanguageUnlessItIsMuted(t *testing.T) {
	s := newStage(t)
	s.SetLanguage("es")
	s.talkative(newScene(colours).play(midGame + " 4217"))
	s.sees("«¡Bien jugado!»")
	s.click("table")
	s.click("settings.phrases")
	s.Dismiss()
	if strings.Contains(s.words(), "Bien jugado") {
		t.Errorf("got %q", s.words())
	}
}

func TestAGuessTypedAfterTheEndOffersNoRematch(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	s.click("host")
	bob.join()
	bob.await(func(now play.Snapshot) bool { return now.Table != nil && now.Table.MustPick() })
	check(t, bob.Duels.Resign())
	s.sees("You won")
	s.duel = s.newDuelScreen() // as if the end were long past
	s.types("1234 ")
	if mine := s.player.Snapshot().Table.Mine; mine != "" {
		t.Errorf("my wish is %q", mine)
	}
}

func TestAnOpponentsRowOpensOurGames(t *testing.T) {
	s := newStage(t)
	s.veteran()
	s.history.Open(history.Opponents)
	s.click(kit.ID("rival." + player(0, "").ID.String()))
	if words := s.words(); strings.Count(words, "Duel with ") != 1 || strings.Contains(words, "Daily #") || strings.Contains(words, "Expert") {
		t.Errorf("got %q", words)
	}
}

func TestOnlyTheSettingPutsMeOnTheNetworkFromAnotherPage(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PageSettings)
	s.reveal("settings.ladder")
	if s.player.Snapshot().Network.Known || s.Settings().Available {
		t.Fatal("the network is on unasked")
	}
	s.reveal("settings.available")
	s.until(func() bool { return s.now.Network.Known })
}
