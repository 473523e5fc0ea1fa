// Package tournaments is the tournaments of the Events page: opening one, the organiser's controls, the wall, a
// player's page between duels, and the results.
package tournaments

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"fyne.io/fyne/v2"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// Opener opens tournaments, and the web port with them. Its methods wait for the disk, as do those of the next two.
type Opener interface {
	OpenTournament(tournament.Plan, tournaments.Venue, netip.AddrPort) error
	GoOnWithTournament(tournament.Opening, tournaments.Venue, netip.AddrPort) error
}

// Organiser runs the one that is open.
type Organiser interface {
	Unfinished() ([]store.Hosted, error)
	Order(...tournament.Event) error
	PutAway() error
}

// Seat is the player's own.
type Seat interface {
	Enter(organiser peer.ID) error
	Ready(tournament.Slot) error
	SitOut(out bool) error
	Leave() error
}

// Records is the part of a profile that the area reads.
type Records interface {
	Game(store.GameID) (store.Game, error)
	Season(title lobby.Name) ([]tournament.Results, error)
}

// Ways are what the area is handed.
type Ways struct {
	Opener    Opener
	Organiser Organiser
	Seat      Seat
	Records   Records
}

// An Area is the page. It shows what the snapshot has: my tournament, my seat in one, or else the ways to get either.
type Area struct {
	views.EventArea
	shell.Keyless
	Ways

	plan       tournament.Plan
	title      *kit.Field
	unfinished views.Slow[int, []store.Hosted]
	visits     int // counts what may have changed those
	joinRow    kit.Latch[string]

	roster           views.Roster
	tab              tab
	latch, wallLatch kit.Latch[step]
	readyLatch       kit.Latch[tournament.Slot]
	replay           replay
	sheet            sheet
	ended            time.Time // when the tournament did, if that was seen
}

// New returns the area.
func New(shared views.EventArea, ways Ways) *Area {
	a := &Area{EventArea: shared, Ways: ways}
	a.roster = views.Roster{Shell: a.Shell, Order: a.orderSeats}
	a.title = kit.NewField("title", "", a.open).Live()
	a.RecallPlan()
	return a
}

// RecallPlan fills the form with the plan of the player's last tournament.
func (a *Area) RecallPlan() {
	a.visits++ // a backup may have brought others
	if a.plan = a.Settings().Tournament; a.plan.Validate() != nil {
		a.plan = tournament.Standard
	}
	a.title.SetText(string(a.plan.Title))
}

// do saves a move, and then shows its effect or its error.
func (a *Area) do(move func() error) {
	a.Move(move, func(err error) {
		a.visits++
		a.Settle(err)
	})
}

func (a *Area) order(orders ...tournament.Event) {
	a.do(func() error { return a.Organiser.Order(orders...) })
}

func (a *Area) orderSeats(orders ...seats.Event) {
	var events []tournament.Event
	for _, e := range orders {
		events = append(events, tournament.Seating(e))
	}
	a.order(events...)
}

// Open shows the page.
func (a *Area) Open() {
	a.visits++
	a.Connect()
	a.Visit(shell.PageTournament, a)
}

// Showing reports whether the page is what the player sees.
func (a *Area) Showing() bool { return a.Screen() == a }

// Join enters a player's tournament, and shows it.
func (a *Area) Join(organiser peer.ID) {
	a.JoinThen(func() error {
		if err := a.Seat.Enter(organiser); err != nil {
			return err
		}
		return a.Organiser.PutAway()
	}, a.Open)
}

// View implements shell.Screen.
func (a *Area) View() kit.View {
	switch o, e := a.Now.Cup.Organising, a.Now.Cup.Entered; {
	case o.Open():
		return a.controls(o)
	case o != nil:
		return a.ending(o.Record)
	case e != nil && e.Record != nil && len(e.Record.Tournament.Rounds) > 0:
		return a.ending(*e.Record)
	case e != nil:
		return a.waiting(e)
	}
	return a.start()
}

// Key implements shell.Screen.
func (a *Area) Key(k kit.Key) {
	switch e := a.Now.Cup.Entered; {
	case k.Name == fyne.KeyF5 && a.Now.Cup.Organising != nil:
		views.ProjectorButton(a.Shell, a.projection()).Press()
	case k.Name == fyne.KeyReturn && e.Called():
		a.ready(e.Match.Slot)
	case k.Name == fyne.KeyReturn && e.Seated() && e.Out && !e.Own:
		a.sitOut(false)
	case k.Name == fyne.KeyReturn && e != nil && e.Record != nil && a.goOnButton(*e.Record).Style == kit.Primary:
		a.goOnButton(*e.Record).Press()
	}
}

// Changed follows a new snapshot.
func (a *Area) Changed(before play.Snapshot) {
	a.organisingChanged(before.Cup.Organising, a.Now.Cup.Organising)
	was, e := before.Cup.Entered, a.Now.Cup.Entered
	switch {
	case e.Called() && (!was.Called() || was.Match.Slot != e.Match.Slot) && !a.Now.Dueling():
		a.Notify(shell.NotifyMatch)
		if e.Match.Slot.Duel == 1 { // the next follows an ending, which has its own chime
			a.Chime(sound.Turn)
		}
	case was.Seated() && e != nil && e.Record != nil:
		a.ended = time.Now()
	case was.Seated() && e != nil && e.Own && e.Refusal != "":
		a.Report(e.Refusal) // the controls are all that an organiser's page shows
	}
}

func (a *Area) organisingChanged(was, o *tournaments.Organising) {
	switch {
	case o == nil && a.Projects(wallTitle):
		a.StopProjecting()
		return
	case o == nil:
		return
	case !was.Open() && o.Open():
		a.tab, a.replay = playersTab, replay{}
		if o.Phase == tournament.Running && !o.Held {
			a.tab = matchesTab
		}
		return
	case was == nil:
		return
	}
	if was.Trouble == nil {
		a.Report(o.Trouble)
	}
	if o.Round > was.Round || was.Held && !o.Held {
		a.tab, a.replay = matchesTab, replay{}
	}
	if was.Open() && !o.Open() {
		a.ended, a.replay = time.Now(), replay{}
	}
	if len(o.Questions()) > len(was.Questions()) {
		a.Notify(shell.NotifyQuestion)
	}
}

// putAway goes back to the page's start.
func (a *Area) putAway() {
	a.do(func() error { return errors.Join(a.Seat.Leave(), a.Organiser.PutAway()) })
}

// AskToQuit calls quit once the player has agreed to stop their tournament, or to leave another's.
func (a *Area) AskToQuit(quit func()) {
	if a.Now.Cup.Organising.Open() {
		a.askToStop("cup.stop_and_close", quit)
	} else {
		a.askToLeave("race.leave_and_close", quit)
	}
}

// stopped lists my tournaments that can go on.
func (a *Area) stopped() []store.Hosted {
	all, _ := a.unfinished.Get(a.Shell, a.visits, func(context.Context) []store.Hosted {
		all, _ := a.Organiser.Unfinished() // the window has reported a profile that cannot be read
		return all
	})
	return all
}
