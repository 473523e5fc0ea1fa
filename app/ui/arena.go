package ui

import (
	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/duel"
	"bullpen/app/ui/internal/hotseat"
	"bullpen/app/ui/internal/native"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/internal/watch"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
)

// duelPage is the duel once the player has come to it, and otherwise the lobby.
type duelPage struct{ w *window }

func (p duelPage) screen() shell.Screen {
	if p.ShowsDuel() {
		return p.w.duel
	}
	return p.w.lobby
}

func (p duelPage) ShowsDuel() bool   { return p.w.duel != nil && p.w.seated }
func (p duelPage) View() kit.View    { return p.screen().View() }
func (p duelPage) Key(k kit.Key)     { p.screen().Key(k) }
func (p duelPage) Paste(text string) { p.screen().Paste(text) }

func (p duelPage) Enter() {
	p.w.seated = true
	p.w.lobby.Enter()
}

func (w *window) openDuelPage() {
	if w.hotSeat != nil {
		w.Visit(shell.PageDuel, w.hotSeat)
		return
	}
	if t := w.now.Table; t == nil || t.Record.Route.Way == "" { // a duel by invitation needs no local network
		w.lobby.Connect()
	}
	w.Visit(shell.PageDuel, duelPage{w})
}

// openLobby shows the players, and for that leaves a duel that has ended.
func (w *window) openLobby() {
	w.Report(w.arena.Leave())
	w.refresh()
	w.hotSeat = nil
	w.lobby.ShowPlayers()
	w.openDuelPage()
}

func (w *window) atLobby() bool { return w.Screen() == duelPage{w} && !w.AtDuel() }

func (w *window) newDuelScreen() *duel.Screen {
	return &duel.Screen{Shell: w.Shell, Arena: w.arena, Now: &w.now, Refresh: w.refresh, Review: w.review, Toggles: w.toggles()}
}

// openHotSeat leaves a duel that has ended, and is refused during one.
func (w *window) openHotSeat(g store.Game) {
	err := w.arena.Leave()
	w.refresh()
	if err != nil {
		w.Report(err)
		return
	}
	w.hotSeat = hotseat.New(hotseat.Area{Shell: w.Shell, Solo: w.solo.Solo, Review: w.review, ToLobby: w.openLobby}, g)
	w.Visit(shell.PageDuel, w.hotSeat)
}

func (w *window) watchDuel(one, other play.Player) {
	w.Visit(shell.PageDuel, &watch.Screen{Shell: w.Shell, Watch: w.arena.Watch, Now: &w.now, Refresh: w.refresh, Players: [2]play.Player{one, other}})
}

func (w *window) toggles() views.RoomToggles {
	return views.RoomToggles{Shell: w.Shell, Changed: w.introduce}
}

// introduce tells the room what the settings say, and goes on the network if they ask for that.
func (w *window) introduce() {
	w.Report(w.arena.Introduce(w.solo.Solo.Today()))
	if w.Settings().Available || w.arena.Snapshot().Racing() {
		w.lobby.Connect()
	}
}

// strip is asked for at each drawing, which is also when the arena must know what the player faces.
func (w *window) strip() (strip kit.View, empty bool) {
	w.arena.Face((w.atLobby() || w.invite.AtMine()) && !w.Busy() && !w.Hidden())
	if w.AtDuel() {
		return w.banner.View(w.duel.Strip())
	}
	return w.banner.View(nil)
}

// track redraws whenever the arena changes. Clocks and answers do not wait for it.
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

// refresh takes the arena's newest snapshot.
func (w *window) refresh() {
	before := w.now
	w.now = w.arena.Snapshot()
	if w.now.Network.Known {
		native.StayPrompt()
	}
	if before.Offer != nil && w.now.Offer == nil {
		w.offered = before.Offer.Terms
	}
	if t := w.now.Table; t != nil && t.Over && t.Disowned && !t.Drawn && t.Me == match.Host {
		w.stoodUp(t)
	}
	switch {
	case w.now.Table == nil:
		w.leftTable()
	case before.Table == nil || before.Table.ID != w.now.Table.ID:
		w.sitDown()
	default:
		w.duel.Changed(before.Table)
	}
	if w.now.Offer == nil && (w.now.Table == nil || w.now.Table.Drawn) {
		w.offered = match.Terms{}
	}
	if before.Joining == "" && w.now.Joining != "" {
		w.Hush() // it may say how my last bid ended
	}
	if before.EndingsSaved != w.now.EndingsSaved {
		w.history.Reread()
	}
	w.banner.Changed(before)
	w.racing.Changed(before)
	w.invite.Changed(before)
	if before.Refusal == nil {
		w.Report(w.now.Refusal)
	}
	if before.Trouble == nil {
		w.Report(w.now.Trouble)
	}
}

// sitDown takes a new duel. It comes on screen only for a player who is waiting for
// one. Anyone else keeps their screen and their keys, and is called by the banner.
func (w *window) sitDown() {
	if w.Hidden() {
		w.reveal() // it was agreed just as the window closed
	}
	waiting := w.Page() == "" || w.AtDuel() || w.Page() == shell.PageDuel && !w.Busy() && w.Screen() != w.hotSeat
	w.duel, w.seated, w.hotSeat = w.newDuelScreen(), false, nil
	w.lobby.StopMeeting()
	w.Hush()
	if waiting {
		w.GoTo(shell.PageDuel)
	}
	w.duel.Begin()
}

func (w *window) leftTable() {
	if w.AtDuel() {
		w.Dismiss() // it is about the duel
		w.lobby.Connect()
		w.lobby.Enter()
	}
	if w.duel != nil {
		w.recallPlayed()
	}
	w.duel = nil
	if len(w.now.Requests)+len(w.now.Missed) == 0 {
		w.Unmark()
	}
	if w.held != "" {
		w.follow(w.held)
	}
}

// stoodUp leaves a duel whose guest had stopped waiting just as I admitted them, and makes my offer again.
func (w *window) stoodUp(t *play.Table) {
	err := w.arena.Leave()
	if err == nil && w.offered != (match.Terms{}) {
		err = w.arena.HostAsking(w.offered)
	}
	w.now = w.arena.Snapshot()
	w.Announce(w.T.T("banner.stood_up", text.With{"Name": explain.Opponent(w.T, t.Record.Game)}))
	w.Report(err)
}
