package ui

import (
	"bullpen/app/play"
	"bullpen/app/ui/internal/native"
	"bullpen/board/match"
)

// track redraws whenever the player's state changes. Clocks and answers do not wait for it.
func (w *window) track(s play.Snapshot) {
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

// refresh takes the player's newest snapshot.
func (w *window) refresh() {
	before := w.now
	w.now = w.player.Snapshot()
	if w.phones.Welcome(before) {
		w.now = w.player.Snapshot()
	}
	if w.now.Network.Known {
		native.StayPrompt()
	}
	if before.Offer != nil && w.now.Offer == nil {
		w.offered = before.Offer.Terms
	}
	if t := w.now.Table; t != nil && t.Over && t.Disowned && !t.Drawn && t.Me == match.Host && !w.now.Cup.Has(t.Pact) {
		w.stoodUp(t)
	}
	switch {
	case w.now.Table == nil:
		w.leftTable(before.Table)
	case before.Table == nil || before.Table.ID != w.now.Table.ID:
		w.sitDown()
	default:
		w.duel.Changed(before.Table)
	}
	if w.now.Offer == nil && (w.now.Table == nil || w.now.Table.Drawn) {
		w.offered = match.Terms{}
	}
	if before.Bid.To == "" && w.now.Bid.To != "" {
		w.Hush() // it may say how my last bid ended
	}
	if before.EndingsSaved != w.now.EndingsSaved {
		w.history.Reread()
	}
	w.banner.Changed(before)
	w.racing.Changed(before)
	w.tournaments.Changed(before)
	w.phones.Changed(before)
	w.invite.Changed(before)
	if w.now.Port != nil && w.Hidden() {
		w.reveal() // the port was being opened just as the window closed
	}
	if before.Refusal == nil {
		w.Report(w.now.Refusal)
	}
	if before.Trouble == nil {
		w.Report(w.now.Trouble)
	}
}
