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

// unlessPlaying leaves at once, or once the player has agreed to resign a duel and to be done with a race.
func (w *window) unlessPlaying(leave func()) {
	w.refresh()
	afterDuel := func() {
		if w.now.Racing() {
			w.reveal()
			w.racing.AskToQuit(leave)
		} else {
			leave()
		}
	}
	if w.now.Dueling() {
		w.reveal()
		w.duel.AskToQuit(afterDuel)
	} else {
		afterDuel()
	}
}

// toTray keeps the player in the room, with nothing left that could start a duel without them.
func (w *window) toTray() {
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
