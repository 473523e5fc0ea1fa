package ui

import "bullpen/app/ui/internal/shell"

// askToClose answers the window's close button.
func (w *window) askToClose() {
	if w.ClosesToTray() {
		w.unlessPlaying(w.toTray)
	} else {
		w.askToQuit()
	}
}

func (w *window) askToQuit() {
	w.Fit() // to note its place
	w.unlessPlaying(w.quit)
}

// unlessPlaying closes the web port and leaves: at once, or once the player has agreed to cut off
// their guests' duels, to resign their own and to be done with an event.
func (w *window) unlessPlaying(leave func()) {
	w.refresh()
	organises := w.now.Cup.Organising.Open()
	seated := w.now.Cup.Competing() && !organises
	afterTournament := func() { w.phones.Shut(leave) }
	afterRace := func() { w.askIf(seated, w.tournaments.AskToQuit, afterTournament) }
	afterDuel := func() { w.askIf(w.now.Racing(), w.racing.AskToQuit, afterRace) }
	afterGuests := func() { w.askIf(w.now.Dueling(), w.duel.AskToQuit, afterDuel) }
	if organises { // a stop covers the phones, and can be undone, as a resignation cannot
		w.reveal()
		w.tournaments.AskToQuit(afterGuests)
	} else {
		w.askIf(w.phones.OthersDueling(), w.phones.AskToCutOff, afterGuests)
	}
}

// askIf puts a question before the player if it is called for, and otherwise goes straight on.
func (w *window) askIf(calledFor bool, ask func(then func()), then func()) {
	if calledFor {
		w.reveal()
		ask(then)
	} else {
		then()
	}
}

// toTray keeps the player in the room, with nothing left that could start a duel without them.
func (w *window) toTray() {
	if w.now.Port != nil {
		return // it could not be closed, and the window says why
	}
	w.StopProjecting()
	w.lobby.StopMeeting()
	w.player.Hub.Cancel()
	if w.Page() == shell.PageDuel {
		w.openLobby()
	} else {
		w.Report(w.player.Hub.Leave())
		w.lobby.Connect()
	}
	w.player.Hub.Face(false)
	w.noteHidden(true)
	w.Hide()
}

func (w *window) reveal() {
	if w.Hidden() {
		w.noteHidden(false)
		w.player.Hub.Touch()
	}
	w.Reveal()
}

// noteHidden tells a later launch whether the window is in the tray.
func (w *window) noteHidden(hidden bool) {
	w.Persist(func() error { return w.profile.SetHidden(hidden) }, w.Report)
}

// attend is called each second. It brings back a window whose tray has gone, once that is no mere restart of the panel.
func (w *window) attend() {
	const every, patience = 4, 2
	w.Fit()
	w.seconds++
	switch {
	case w.seconds%every != 0:
	case !w.Hidden() || w.HasTray():
		w.trayless = 0
	case w.trayless+1 < patience:
		w.trayless++
	default:
		w.reveal()
	}
}
