package ui

import "bullpen/app/ui/internal/shell"

// askToClose answers the window's close button.
func (w *window) askToClose() {
	if w.ClosesToTray() {
		w.unlessDueling(w.toTray)
	} else {
		w.askToQuit()
	}
}

func (w *window) askToQuit() {
	w.Fit() // to note its place
	w.unlessDueling(w.quit)
}

// unlessDueling leaves at once, or in a duel once the player has agreed to resign.
func (w *window) unlessDueling(leave func()) {
	w.refresh()
	if !w.now.Dueling() {
		leave()
		return
	}
	w.reveal()
	w.duel.AskToQuit(leave)
}

// toTray keeps the player in the room, with nothing left that could start a duel without them.
func (w *window) toTray() {
	w.lobby.StopMeeting()
	w.arena.Cancel()
	if w.Page() == shell.PageDuel {
		w.openLobby()
	} else {
		w.Report(w.arena.Leave())
		w.lobby.Connect()
	}
	w.arena.Face(false)
	w.Report(w.profile.SetHidden(true))
	w.Hide()
}

func (w *window) reveal() {
	if w.Hidden() {
		w.Report(w.profile.SetHidden(false))
		w.arena.Touch()
	}
	w.Reveal()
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
