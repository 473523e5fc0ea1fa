package ui

import (
	"bullpen/app/play"
	"bullpen/app/ui/internal/duel"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
)

// duelPage is the lobby or the duel, whichever the arena says.
type duelPage struct{ w *window }

func (p duelPage) screen() shell.Screen {
	if p.ShowsDuel() {
		return p.w.duel
	}
	return p.w.lobby
}

func (p duelPage) ShowsDuel() bool   { return p.w.duel != nil }
func (p duelPage) View() kit.View    { return p.screen().View() }
func (p duelPage) Key(k kit.Key)     { p.screen().Key(k) }
func (p duelPage) Paste(text string) { p.screen().Paste(text) }

func (w *window) openDuelPage() {
	w.lobby.Connect()
	w.Visit(shell.PageDuel, duelPage{w})
}

func (w *window) newDuelScreen() *duel.Screen {
	return &duel.Screen{Shell: w.Shell, Arena: w.arena, Now: &w.now, Refresh: w.refresh, Cursor: &w.cursor, Review: w.review}
}

// watch redraws whenever the arena changes. Clocks and answers do not wait for it.
func (w *window) watch(s play.Snapshot) {
	drawn, closed := make(chan play.Snapshot, 1), w.Context().Done()
	for {
		select {
		case <-s.Stale:
			w.Later(func() {
				w.refresh()
				drawn <- w.now
			})
		case <-closed:
			return
		}
		select {
		case s = <-drawn:
		case <-closed:
			return
		}
	}
}

// refresh takes the arena's newest snapshot.
func (w *window) refresh() {
	before := w.now
	w.now = w.arena.Snapshot()
	switch {
	case w.now.Table == nil:
		w.duel = nil
		if w.held != "" {
			w.follow(w.held)
		}
	case before.Table == nil || before.Table.ID != w.now.Table.ID:
		w.duel = w.newDuelScreen()
		w.lobby.StopMeeting()
		w.GoTo(shell.PageDuel)
		w.duel.Begin()
	default:
		w.duel.Changed(before.Table)
	}
	if before.Refusal == nil {
		w.Report(w.now.Refusal)
	}
	if before.Trouble == nil {
		w.Report(w.now.Trouble)
	}
}
