package ui

import (
	"crypto/sha256"
	"encoding/hex"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/guests"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A phone is a guest's browser, as the site presents it to the guests.
type phone struct {
	s       *stage
	name    lobby.Name
	visitor web.Visitor
	lock    func()
}

// letPhonesIn presses the lobby's button.
func (s *stage) letPhonesIn() {
	s.tb.Helper()
	s.clicks("rail.duel phones")
	s.shows(s.now.Port.Address(), "Nobody has joined yet")
}

func (s *stage) phone(name lobby.Name) *phone {
	s.tb.Helper()
	digest := sha256.Sum256([]byte(name))
	f := &phone{s: s, name: name}
	f.visitor = web.Visitor{Browser: web.Browser(hex.EncodeToString(digest[:])), T: s.T, Local: netip.MustParseAddr("127.0.0.1")}
	f.lock = s.player.Guests.Attend(f.visitor.Browser)
	f.play(web.Move{Act: web.Join, Name: string(name)})
	s.until(func() bool { _, linked := s.now.Peer(f.guest().ID); return linked })
	return f
}

func (f *phone) guest() guests.Guest {
	all := f.s.now.Phones.Guests
	if i := slices.IndexFunc(all, func(g guests.Guest) bool { return g.Name == f.name }); i >= 0 {
		return all[i]
	}
	return guests.Guest{}
}

func (f *phone) key() kit.ID { return kit.ID(f.guest().ID.String()) }

func (f *phone) play(m web.Move) {
	f.s.tb.Helper()
	check(f.s.tb, f.s.player.Guests.Play(f.visitor, m))
}

// until runs the UI thread until the phone's page shows something.
func (f *phone) until(done func(web.State) bool) web.State {
	f.s.tb.Helper()
	for {
		state, stale := f.s.player.Guests.Show(f.visitor)
		if done(state) {
			return state
		}
		woken := false
		go func() {
			select {
			case <-stale:
				f.s.do(func() { woken = true })
			case <-f.s.tb.Context().Done():
			}
		}()
		f.s.until(func() bool { return woken })
	}
}

// press waits for a button in the row of a name.
func (f *phone) press(words string, name lobby.Name) {
	f.s.tb.Helper()
	var m web.Move
	f.until(func(state web.State) bool {
		for _, c := range slices.Concat(state.Requests, state.Choices) {
			for _, b := range c.Buttons {
				if c.Person.Name == name && b.Label == words {
					m = web.Move{Act: b.Act, Target: b.Target}
				}
			}
		}
		return m.Act != ""
	})
	f.play(m)
}

func (f *phone) pick(secret board.Code) {
	f.s.tb.Helper()
	state := f.until(func(state web.State) bool { return state.View == web.ViewPicking && state.MaySend })
	f.play(web.Move{Act: web.Ready, Board: state.Board, Code: secret})
}

// duelPhone starts a duel between two guests.
func (f *phone) duelPhone(other *phone) {
	f.s.tb.Helper()
	f.press("Play", other.name)
	other.press("Accept", f.name)
	f.s.until(func() bool { return f.guest().Dueling && other.guest().Dueling })
}

// duelHost starts a duel from the page with the code.
func (f *phone) duelHost() {
	f.s.tb.Helper()
	f.press("Play", f.s.now.Name)
	f.s.until(func() bool { return f.s.AtDuel() && f.s.now.Table.MustPick() })
}

// closedForGood fails unless nothing listens at the port's address, and no later launch would open it.
func (s *stage) closedForGood(addr netip.AddrPort) {
	s.tb.Helper()
	listener, err := new(net.ListenConfig).Listen(s.tb.Context(), "tcp", addr.String())
	check(s.tb, err)
	check(s.tb, listener.Close())
	if s.now.Port != nil || s.player.Serving.Left(web.KindDuel) {
		s.tb.Errorf("the port is %v, or is kept for the next launch", s.now.Port)
	}
}

func TestOnePressAndOneScanLeadToADuel(t *testing.T) {
	s := newStage(t)
	s.letPhonesIn()
	ann := s.phone("Ann")
	s.sees("Ann\nFree")
	ann.duelHost()
	s.shows("On a phone, off the ladder", "Phones can join · 1 phone")
	if len(s.chimes) != 1 {
		t.Errorf("the challenge has rung too: %v", s.chimes)
	}
	s.click("table")
	s.lacks("Block", s.T.T("settings.watchers"))
	s.click("dialog.dismiss")

	ann.lock()
	s.sees("Ann’s phone is locked or out of reach")
	s.clicks("port close-port")
	s.shows("Finish your duel first", "Playing you", "Phones can join")
}

func TestAwayFromTheCodeAGuestsChallengeRings(t *testing.T) {
	for name, elsewhere := range map[string]string{"the lobby": "back", "a dialog": "trouble", "another page": "rail.train"} {
		s := newStage(t)
		s.letPhonesIn()
		ann := s.phone("Ann")
		s.clicks(elsewhere)
		ann.press("Play", s.now.Name)
		s.until(func() bool { return len(s.now.Requests) > 0 || s.now.Table != nil })
		s.Dismiss()
		s.click("port")
		s.refresh()
		if s.now.Table != nil || !strings.Contains(s.words(), "Ann challenges you") {
			t.Errorf("from %s the window says %q", name, s.words())
		}
	}
}

func TestTheCodeAdmitsNobodyFromTheNetwork(t *testing.T) {
	s := newStage(t)
	bob := s.colleague()
	s.letPhonesIn()
	check(t, bob.Hub.Challenge(s.now.Me, s.lobby.Terms()))
	s.sees("Bob challenges you")
}

func TestPhonesFollowTheLobbysTerms(t *testing.T) {
	s := newStage(t)
	s.letPhonesIn()
	ann := s.phone("Ann")
	s.clicks("back digits.1")
	s.words()
	ann.until(func(state web.State) bool { return slices.Contains(state.Terms, "5 digits") })
	if saved := s.Settings().DuelTerms(); saved == match.Standard || saved != s.lobby.Terms() {
		t.Errorf("after a crash the terms would be %v", saved)
	}
}

func TestAGuestIsMarkedInTheLobbyAndRemovedOnceThatIsConfirmed(t *testing.T) {
	s := newStage(t)
	s.letPhonesIn()
	ann, bob := s.phone("Ann"), s.phone("Bob")
	bob.lock()
	s.sees("Bob\nLocked, or out of reach")
	s.click("remove." + bob.key())
	s.click("dialog.dismiss")
	s.reveal("remove." + bob.key())
	s.click("dialog.confirm")
	s.shows("Removed: Bob")

	s.press(fyne.KeyEscape, fyne.KeyEscape)
	s.shows("Ann\nphone", "Challenge")
	s.click("more." + ann.key())
	s.lacks("Block")
	s.clicks("remove dialog.confirm")
	ann.until(func(state web.State) bool { return state.Headline == s.T.T("guest.removed") })
	if len(s.now.Phones.Guests) != 0 {
		t.Errorf("the guests are %v", s.now.Phones.Guests)
	}
}

func TestEveryPageSaysThatThePortIsOpenAndNothingMovesForIt(t *testing.T) {
	s := newStage(t)
	for _, size := range []fyne.Size{shell.LeastSize, shell.UsualSize} {
		s.frame.Resize(size)
		for _, page := range s.pages() {
			page.Open()
			s.settle()
			s.now.Port = nil
			before := s.places()
			s.openPort()
			s.now.Requests = []lobby.Request{{From: player(1, "").ID, Terms: blitz, Challenge: true}}
			s.Explain("news")
			after := s.places()
			if _, shown := before["port"]; shown || after["port"].H == 0 {
				t.Errorf("on %s the sign goes from %v to %v", page.ID, before["port"], after["port"])
			}
			for id, r := range before {
				if after[id] != r {
					t.Errorf("on %s, %s goes from %v to %v", page.ID, id, r, after[id])
				}
			}
			s.now.Requests = nil
		}
	}
}

func TestThePortOutlastsARaceAndItsPhonesCanBeLetDuel(t *testing.T) {
	s := newStage(t)
	s.clicks("rail.race open port close-port")
	port := *s.now.Port
	s.shows("End or leave your race first.", port.Address(), "can only race")
	s.click("back")
	check(t, s.player.Racing.Order(race.Event{Kind: race.End}))
	s.sees("Done")
	s.click("done")
	s.shows("will come along to your next race")
	s.clicks("to-phones let-duel")
	s.shows(port.Address(), "Nobody has joined yet")
	s.click("close-port")
	s.shows("Open the race", "No phone can get in now")
	s.lacks("Phones can join", "will come along")
	s.closedForGood(port.Addr)
}

func TestClosingThePortAsksFirstWhileGuestsAreDueling(t *testing.T) {
	ways := map[string]func(*stage){
		"the button": func(s *stage) { s.clicks("port close-port") },
		"quitting":   func(s *stage) { s.askToQuit() },
		"the tray":   func(s *stage) { s.askToClose() },
	}
	for name, leave := range ways {
		for _, dueling := range []bool{false, true} {
			s := newStage(t)
			quits := s.closesToTray()
			s.letPhonesIn()
			addr := s.now.Port.Addr
			if ann := s.phone("Ann"); dueling {
				ann.duelPhone(s.phone("Bob"))
				leave(s)
				s.click("dialog.dismiss")
				s.shows("Phones can join · 2 phones")
				leave(s)
				s.shows("Cut off your guests?")
				s.click("dialog.confirm")
			} else {
				leave(s)
				s.saved()
			}
			s.closedForGood(addr)
			if s.Hidden() != (name == "the tray") || (*quits == 1) != (name == "quitting") {
				t.Errorf("after %s: hidden %v, %d quits", name, s.Hidden(), *quits)
			}
		}
	}
}

func TestQuittingInADuelWithAGuestAsksOnceAndClosesThePort(t *testing.T) {
	s := newStage(t)
	quits := s.closesToTray()
	s.letPhonesIn()
	addr := s.now.Port.Addr
	s.phone("Ann").duelHost()
	s.askToQuit()
	s.shows("Leave in mid-duel?")
	s.click("dialog.confirm")
	s.closedForGood(addr)
	if *quits != 1 {
		t.Errorf("%d quits, and the window says %q", *quits, s.words())
	}
}

func TestAPortThatWasLeftOpenComesBackWithTheNetworkAndSaysSo(t *testing.T) {
	s := newStage(t)
	check(t, s.player.OpenPhones(match.Standard, netip.AddrPort{})) // as Resume does
	s.resumed(nil)
	s.shows("Phones can join again, with the same code")
	s.until(func() bool { return len(s.now.Network.Addrs) > 0 })
}

func TestNoPageShowsAGuestsSecretBeforeTheEnd(t *testing.T) {
	const annsSecret, bobsSecret = "90537", "86149"
	s := newStage(t)
	s.hostOn(match.Terms{Rules: board.Rules{Digits: 5, Format: board.Totals}, Clock: 300, Grace: 60})
	s.letPhonesIn()
	ann, bob, cat := s.phone("Ann"), s.phone("Bob"), s.phone("Cat")
	bob.duelPhone(cat)
	bob.pick(bobsSecret)
	ann.duelHost()
	ann.pick(annsSecret)
	s.types("01234 ")
	s.until(func() bool { return !s.now.Table.Match.Picking() })
	shown := func(secret string) bool { // a row of tiles reads as a line for each digit
		return strings.Contains(strings.ReplaceAll(s.words(), "\n", ""), secret)
	}
	hides := func(secrets ...string) {
		t.Helper()
		s.settle()
		if slices.ContainsFunc(secrets, shown) {
			t.Errorf("the window says %q", s.words())
		}
	}
	s.click("peek")
	hides(annsSecret, bobsSecret)
	s.click("port")
	hides(annsSecret, bobsSecret)
	for _, page := range s.pages() {
		page.Open()
		hides(annsSecret, bobsSecret)
	}
	s.clicks("rail.duel resign dialog.confirm")
	s.until(func() bool { return shown(annsSecret) })
	hides(bobsSecret)
}
