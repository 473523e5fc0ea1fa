// Package lobby is the screen on which a duel is found: who is here, the ladder, and my own terms.
package lobby

import (
	"context"

	"fyne.io/fyne/v2"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/guests"
	"bullpen/app/ladder"
	"bullpen/app/play"
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/course"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// Hub is what the lobby does on the network. None of it waits for the disk.
type Hub interface {
	Connect() error
	Find(context.Context, lan.Address) (peer.ID, error)
	HostMatch(match.Terms, match.Length, lobby.Admission) error
	ChallengeToMatch(peer.ID, match.Terms, match.Length) error
	Cancel()
	Join(peer.ID, lobby.Offer) error
}

// Player is what the lobby changes of its own player, for good.
type Player interface {
	Rename(lobby.Name) error
	RenewKey() error
	views.Blocker
}

// Ladder is where the lobby's ratings come from.
type Ladder interface {
	Rungs() ([]ladder.Rung, error)
	views.Forgetter
}

// Ways are what the lobby is handed of the rest of the window.
type Ways struct {
	Hub    Hub
	Player Player
	Ladder Ladder
	// PlayComputer asks first.
	PlayComputer func()

	Watch     func(one, other play.Peer)
	Toggles   views.RoomToggles
	Learn     func(course.Lesson)
	PlayPhone func()
	// RemoveGuest asks first.
	RemoveGuest     func(guests.Guest)
	EnterRace       func(organiser peer.ID)
	EnterTournament func(organiser peer.ID)
	// HotSeat shows a duel for two at this computer.
	HotSeat func(store.Game)
	Solo    solo.Games
}

// Screen lists the players on the network, beside my terms.
type Screen struct {
	*shell.Shell
	shell.Keyless
	Ways
	now     *play.Snapshot
	refresh func() // brings now up to date

	terms       match.Terms
	length      match.Length
	offline     error // why the port is not open
	stopMeeting func()

	tab       tab
	filter    *kit.Field
	entries   []*entry // as they were last drawn
	shape     shape
	emptiness kit.Latch[bool]
	ranking
}

// New returns the lobby. It draws now, and calls refresh after each of its moves.
func New(sh *shell.Shell, now *play.Snapshot, refresh func(), ways Ways) *Screen {
	s := &Screen{Shell: sh, Ways: ways, tab: playersTab, now: now, refresh: refresh, stopMeeting: func() {}}
	s.filter = kit.NewField("filter", "", sh.Unfocus).Live()
	s.RecallTerms()
	return s
}

// RecallTerms sets my terms to those that the settings have.
func (s *Screen) RecallTerms() {
	s.terms, s.length = s.Settings().DuelTerms(), s.Settings().Length.Known()
}

// act shows the effect of a move at once, and its error if any.
func (s *Screen) act(err error) {
	s.refresh()
	s.Report(err)
}

// Connect goes on the network. Nothing else does, so solo play opens no socket.
func (s *Screen) Connect() { s.offline = s.Hub.Connect() }

// Meet hosts or joins as the command line asked, unless there is a duel to finish first.
func (s *Screen) Meet(meet func(context.Context) error) {
	if s.offline != nil || s.now.Table != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.Context())
	s.stopMeeting = cancel
	go func() {
		err := meet(ctx)
		s.Later(func() { s.Report(err) })
	}()
}

// StopMeeting ends what Meet began.
func (s *Screen) StopMeeting() { s.stopMeeting() }

// Enter lays the list out anew, as the lobby comes into view.
func (s *Screen) Enter() { s.entries = nil }

// ShowPlayers turns to the first tab.
func (s *Screen) ShowPlayers() { s.tab = playersTab }

// A tab is a part of the page.
type tab text.ID

const (
	playersTab tab = "room.players"
	ladderTab  tab = "ladder.title"
)

// View implements shell.Screen.
func (s *Screen) View() kit.View {
	s.keepLadder()
	tabs := kit.Choice[tab]{
		ID: "tab", Options: []tab{playersTab, ladderTab}, Chosen: s.tab, Ground: look.Panel,
		Words: func(t tab) string { return s.T.T(text.ID(t)) }, Choose: func(t tab) { s.tab, s.entries = t, nil },
	}
	me := text.With{"Name": s.T.Player(s.now.Name), "Tag": s.T.Tag(s.now.Me)}
	you := kit.Caption(s.T.T("lobby.you_are", me), kit.Detail)
	nearby := kit.Caption("·  "+s.T.N("lobby.nearby", len(s.now.Nearby)), kit.Detail).Clipped()
	rename := kit.Button{
		ID: "rename", Words: s.T.T("lobby.rename"), Icon: look.IconEdit, IconOnly: true, Style: kit.Link,
		Press: s.AskName,
	}
	side := s.Pick(272, 236)
	var filter kit.View
	if s.tab == playersTab && (len(s.now.Nearby) >= filterFrom || s.filter.Text() != "") {
		filter = kit.Sized(s.Pick(side, 150), 0, s.filter.Hint(s.T.T("room.filter")))
	}
	list := map[tab]func() kit.View{playersTab: s.players, ladderTab: s.ladder}[s.tab]()
	if s.tab == playersTab && len(s.now.Nearby) > 0 && s.newcomer() { // an empty list offers the same
		list = kit.Column(4, s.welcome(), kit.Grow(list))
	}
	list = kit.Column(2, kit.Grow(list), kit.When(s.tab == playersTab, s.otherWays()))
	title := kit.Head(s.T.T("lobby.title"), s.Pick(kit.Title, kit.NarrowTitle))
	return kit.Column(s.Pick(8, 4),
		kit.Row(16, kit.Grow(title), kit.Align(0, 0.5, tabs)),
		kit.Sized(0, 34, kit.Row(8, kit.Grow(kit.Row(8, you, rename, nearby)), filter)),
		kit.Grow(kit.Row(s.Pick(20, 16), kit.Grow(list), kit.Sized(side, 0, kit.Align(0, 0, s.side())))),
	)
}

// newcomer reports whether the player has finished no game, and has a lesson to take.
func (s *Screen) newcomer() bool { return !s.Settings().Taught && s.Settings().Course.Next() != "" }

func (s *Screen) learn() { s.Learn(s.Settings().Course.Next()) }

// welcome offers a newcomer the course.
func (s *Screen) welcome() kit.View {
	return kit.Align(0, 0, kit.Button{
		ID: "learn", Words: s.T.T("lobby.new_here"), Icon: look.IconBulb, Style: kit.Link, Press: s.learn,
	})
}

// Key implements shell.Screen.
func (s *Screen) Key(k kit.Key) {
	switch mine := s.now.Offer; {
	case k.Name == fyne.KeyH && !s.offers(mine):
		s.host()
	case k.Name == fyne.KeyJ:
		s.joinByKey()
	case k.Name == fyne.KeyC:
		s.PlayComputer()
	case s.tab == playersTab && len(s.now.Nearby) == 0:
		for _, p := range s.pastimes() {
			if k.Name == p.key {
				p.begin()
			}
		}
	}
}

// otherWays stands under the list, for a friend who is not in it.
func (s *Screen) otherWays() kit.View {
	link := func(id kit.ID, words text.ID, press func()) kit.View {
		return kit.Button{ID: id, Words: s.T.T(words), Style: kit.Link, Press: press}
	}
	byAddress := link("address", "lobby.by_address", s.askAddress)
	return kit.Row(20, byAddress, link("trouble", "lobby.trouble", s.showTrouble), kit.Spring)
}

func (s *Screen) side() kit.View {
	button := func(id kit.ID, words text.ID, press func()) kit.View {
		return kit.Sized(0, s.Pick(36, 32), kit.Button{ID: id, Words: s.T.T(words), Style: kit.Outlined, Press: press})
	}
	return kit.Wide(kit.Column(s.Pick(8, 5),
		s.hostForm(),
		button("phones", "phones.title", s.PlayPhone),
		button("hotseat", "mode.hotseat", s.askHotSeat),
	))
}
