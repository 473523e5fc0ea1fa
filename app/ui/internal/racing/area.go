// Package racing is the races of the Events page: opening one, the organiser's controls, the projector, a player's
// table and the results.
package racing

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/play"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Service runs the races. Each of its methods waits for the disk.
type Service interface {
	Open(race.Plan, racing.Venue, ...race.Event) error
	Again() error
	Order(...race.Event) error
	Teach(of seats.Key) error
	Turn(on bool) // it waits for nothing
	PutAway() error

	Enter(organiser peer.ID) error
	Guess(round int, code board.Code) error
	Note(round int, notes notepad.Pad) error
	Leave() error
}

// Ways are what the area is handed of the rest of the window.
type Ways struct {
	ToPhones func()            // shows the web port's page
	Puzzle   func(board.Rules) // shows a new one
	Register Classes
}

// An Area is the page. It shows what the snapshot has: my race, my seat in one, or else the ways to get either.
type Area struct {
	views.EventArea
	Ways
	service Service

	terms      race.Terms
	secrets    string // as they were typed
	listed     views.Slow[int, []store.Class]
	edits      int // counts the changes to classes
	roster     views.Roster
	advice     views.Slow[adviceFor, []string]
	puzzling   bool // the player has gone to the puzzles, only for the wait
	latch      kit.Latch[race.Phase]
	joinRow    kit.Latch[string]
	show       show
	desk       views.Desk // of the round that I play
	atControls bool       // the organiser has left their own table for the controls
	chosen     chosen
	followed   duel.Hash // the last race whose next I have asked to enter
	ended      time.Time // when the race did, if that was seen
}

// New returns the area.
func New(shared views.EventArea, service Service, ways Ways) *Area {
	a := &Area{EventArea: shared, Ways: ways, service: service}
	a.roster = views.Roster{Shell: a.Shell, Order: a.orderSeats}
	a.RecallTerms()
	return a
}

// RecallTerms fills the form with the terms of the player's last race.
func (a *Area) RecallTerms() {
	a.edits++ // a backup may have brought other classes
	a.terms = a.Settings().Race
	if a.terms.Validate() != nil {
		a.terms = race.Standard
	}
	a.terms.Own = !a.Settings().SameNumber
}

// do saves a move, and then shows its effect or its error.
func (a *Area) do(move func() error) { a.Move(move, a.Settle) }

func (a *Area) order(orders ...race.Event) { a.do(func() error { return a.service.Order(orders...) }) }

// Open shows the page.
func (a *Area) Open() {
	a.puzzling = false
	a.Connect()
	a.Visit(shell.PageEvents, a)
}

// Showing reports whether the page is what the player sees.
func (a *Area) Showing() bool { return a.Screen() == a }

// Join enters a player's race, and shows it.
func (a *Area) Join(organiser peer.ID) {
	a.JoinThen(func() error { return a.service.Enter(organiser) }, a.Open)
}

// atTable reports whether the page is my board.
func (a *Area) atTable() bool {
	e := a.Now.Seat()
	return e != nil && e.Playing() && (!e.Own || !a.atControls)
}

// View implements shell.Screen.
func (a *Area) View() kit.View {
	switch o, e := a.Now.Organising, a.Now.Entered; {
	case a.atTable():
		return a.table(e)
	case o != nil && o.Phase == race.Over:
		return a.ending(o.Record)
	case o != nil:
		return a.controls(o)
	case e != nil && e.Phase == race.Over && e.Number > 0:
		return a.ending(e.Record())
	case e != nil:
		return a.waiting(e)
	}
	return a.start()
}

// Changed follows a new snapshot.
func (a *Area) Changed(before play.Snapshot) {
	a.raceChanged(before.Organising, a.Now.Organising)
	a.stayOn()
	a.seatChanged(before.Entered, a.Now.Entered)
}

func (a *Area) raceChanged(was, o *racing.Organising) {
	if o != nil && (was == nil || was.ID != o.ID) {
		a.edits++ // its class has a new lesson
	}
	if o == nil && a.Projects(wallTitle) {
		a.StopProjecting()
	} else if o != nil && was != nil {
		if was.Trouble == nil {
			a.Report(o.Trouble)
		}
		if was.Phase != race.Over && o.Phase == race.Over {
			a.ended = time.Now()
		}
		if o.Phase.InRound() {
			a.show.rules, a.show.chosen = false, ""
		}
	}
}

func (a *Area) seatChanged(was, e *racing.Entered) {
	refusedByMyRace := e != nil && e.Own && e.Refusal != ""
	if refusedByMyRace && (was == nil || was.Refusal == "") {
		a.Report(e.Refusal) // the controls are all that an organiser's page shows
	}
	if e == nil || was == nil || was.ID != e.ID {
		a.desk = views.Desk{}
		return
	}
	if a.puzzling && a.Page() == shell.PagePuzzles && (e.Countdown > 0 || e.Playing() || e.Ended()) {
		a.Open()
	}
	if e.Playing() && (e.Number != was.Number || !was.Phase.InRound()) {
		a.desk, a.atControls = views.Desk{}, false
		a.Chime(sound.Joined)
		a.Notify(shell.NotifyRound)
		a.ClearScreen()
		if a.Showing() && !a.Busy() {
			a.Unfocus() // or Enter would press the button that began the round
		}
	}
	if e.Number == was.Number && e.Round().Rows.Cracked() && !was.Round().Rows.Cracked() {
		a.Chime(sound.Ending(board.Win))
		views.EndPrimer(a.Shell, rulesOf(e), e.Round().Rows)
	}
	if e.Phase == race.Over && was.Phase != race.Over {
		a.ended = time.Now()
	}
}

// stayOn takes the seat that an organiser has kept for a player who is still at the last race's results.
func (a *Area) stayOn() {
	e := a.Now.Entered
	if e == nil || e.Own || e.Phase != race.Over || !a.Showing() || a.followed == e.ID {
		return
	}
	for _, p := range a.Now.Nearby {
		if p.ID == e.Organiser.ID && p.Race != nil && p.Race.After == e.ID {
			a.followed = e.ID
			a.Join(p.ID)
		}
	}
}

// AskToQuit calls quit once the player has agreed to end their race, or to leave another's.
func (a *Area) AskToQuit(quit func()) {
	if a.Now.Organising != nil {
		a.askToEnd("race.end_and_close", quit)
	} else {
		a.askToLeave("race.leave_and_close", quit)
	}
}
