package ui

import (
	"context"
	"errors"
	"time"

	"bullpen/app/explain"
	"bullpen/app/play"
)

// watch redraws whenever the arena changes. Clocks and answers do not wait for it.
func (w *window) watch(s play.Snapshot) {
	for drawn := make(chan play.Snapshot, 1); ; {
		select {
		case <-s.Stale:
			w.later(func() {
				w.refresh()
				drawn <- w.now
			})
		case <-w.ctx.Done():
			return
		}
		select {
		case s = <-drawn:
		case <-w.ctx.Done():
			return
		}
	}
}

// later runs f on the UI thread, from any other, and then redraws.
func (w *window) later(f func()) {
	if w.ctx.Err() == nil {
		w.do(func() {
			f()
			w.surface.Redraw()
		})
	}
}

// background runs slow work off the UI thread. The function that the work returns
// runs on it, unless the player has left the screen meanwhile.
func (w *window) background(work func() func()) {
	visiting := w.visiting
	go func() {
		then := work()
		w.later(func() {
			if visiting.Err() == nil {
				then()
			}
		})
	}()
}

// refresh takes the arena's newest snapshot.
func (w *window) refresh() {
	before := w.now
	switch w.now = w.arena.Snapshot(); {
	case w.now.Table == nil:
		if w.duel = nil; w.held != "" {
			w.follow(w.held)
		}
	case before.Table == nil || before.Table.ID != w.now.Table.ID:
		w.duel = &duelScreen{window: w}
		w.lobby.stopMeeting()
		w.goTo(pageDuel)
		w.duel.begin()
	default:
		w.duel.changed(before.Table)
	}
	if before.Refusal == nil {
		w.report(w.now.Refusal)
	}
	if before.Trouble == nil {
		w.report(w.now.Trouble)
	}
}

// follow opens a link, or the daily, that the program was started with. It never
// interrupts a duel.
func (w *window) follow(request string) {
	switch w.held = ""; {
	case w.now.Dueling():
		w.held, w.toast = request, news(w.t.T("friend.held"))
	case request == play.OpenDaily:
		w.playGame(pageDaily)(w.solo.TodaysDaily())
	default:
		w.playGame(pageFriend)(w.solo.Challenge(request))
	}
}

// act shows the effect of a call on the arena at once, and its error if any.
func (w *window) act(err error) {
	w.refresh()
	w.report(err)
}

func (w *window) report(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		w.toast = warning(explain.Error(w.t, err), 6*time.Second)
	}
}
