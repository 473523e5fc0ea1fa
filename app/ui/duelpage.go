package ui

import (
	"bullpen/app/duels"
	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/duel"
	"bullpen/app/ui/internal/hotseat"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/internal/watch"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

// duelPage is the duel once the player has come to it, and otherwise the lobby.
type duelPage struct{ w *window }

func (p duelPage) screen() shell.Screen {
	if p.ShowsDuel() {
		return p.w.duel
	}
	return p.w.lobby
}

func (p duelPage) ShowsDuel() bool   { return p.w.duel != nil && p.w.arrived }
func (p duelPage) View() kit.View    { return p.screen().View() }
func (p duelPage) Key(k kit.Key)     { p.screen().Key(k) }
func (p duelPage) Paste(text string) { p.screen().Paste(text) }

func (p duelPage) Enter() {
	p.w.arrived = true
	p.w.lobby.Enter()
}

func (w *window) openDuelPage() {
	if w.hotSeat != nil {
		w.Visit(shell.PageDuel, w.hotSeat)
		return
	}
	if w.duel != nil && !w.now.Dueling() {
		w.duel.FromTrain = false // whoever comes here to an ended duel is after the lobby
	}
	// A duel by invitation needs no local network, nor does one with the computer.
	if t := w.now.Table; t == nil || t.Record.Route.Way == "" && !t.Record.Game.Mode.AgainstComputer() {
		w.lobby.Connect()
	}
	w.Visit(shell.PageDuel, duelPage{w: w})
}

// playComputer starts a duel, and shows it unless the player has gone elsewhere meanwhile.
func (w *window) playComputer(level solver.Level, terms match.Terms) {
	from := w.Screen()
	w.lobby.StopMeeting()
	w.fromTrain = w.Page() == shell.PageTrain
	w.Move(func() error { return w.player.Computer.Play(level, terms) }, func(err error) {
		w.refresh()
		w.Report(err)
		if err == nil && w.Screen() == from && !w.Busy() {
			w.openDuelPage()
		}
	})
}

// openLobby shows the players, and for that leaves a duel that has ended.
func (w *window) openLobby() {
	w.Report(w.player.Hub.Leave())
	w.refresh()
	w.hotSeat = nil
	w.lobby.ShowPlayers()
	w.openDuelPage()
}

func (w *window) atLobby() bool { return w.Screen() == duelPage{w: w} && !w.AtDuel() }

func (w *window) newDuelScreen() *duel.Screen {
	record := w.now.Table.Record
	opponent, _ := w.now.Peer(record.Game.Opponent.ID)
	return &duel.Screen{
		Shell:        w.Shell,
		Moves:        w.player.Duels,
		Room:         w.player.Hub,
		Blocker:      w.player,
		RatingChange: w.player.Ladder.RatingChange,
		Now:          &w.now,
		Refresh:      w.refresh,
		Review:       w.review,
		Toggles:      w.toggles(),
		Sequel:       w.tournaments.Sequel,
		FromTrain:    w.fromTrain && record.Game.Mode.AgainstComputer(),
		Phone:        record.Route.Phone || opponent.Phone,
	}
}

// openHotSeat leaves a duel that has ended, and is refused during a duel or a race.
func (w *window) openHotSeat(g store.Game) {
	err := w.player.Hub.MakeWay()
	w.refresh()
	if err != nil {
		w.Report(err)
		return
	}
	w.hotSeat = hotseat.New(hotseat.Area{Shell: w.Shell, Solo: w.solo.Solo, Review: w.review, ToLobby: w.openLobby}, g)
	w.Visit(shell.PageDuel, w.hotSeat)
}

func (w *window) watchDuel(one, other play.Peer) {
	w.Visit(shell.PageDuel, &watch.Screen{
		Shell:   w.Shell,
		Watch:   w.player.Watching.Watch,
		Now:     &w.now,
		Refresh: w.refresh,
		Players: [2]play.Peer{one, other},
	})
}

func (w *window) toggles() views.RoomToggles {
	return views.RoomToggles{Shell: w.Shell, Changed: w.introduce}
}

// introduce tells the room what the settings say, and goes on the network if they, an event or
// the web port ask for that.
func (w *window) introduce() {
	w.Report(w.player.Introduce(w.solo.Solo.Today()))
	if now := w.player.Snapshot(); w.Settings().Available || now.InEvent() || now.Port != nil {
		w.lobby.Connect()
	}
}

// strip is asked for at each drawing, which is also when the room must know what the player faces,
// and the phones what the terms are.
func (w *window) strip() (strip kit.View, empty bool) {
	w.phones.KeepTerms()
	w.player.Hub.Face((w.atLobby() || w.invite.AtMine()) && !w.Busy() && !w.Hidden())
	if w.AtDuel() {
		return w.banner.View(w.duel.Strip())
	}
	return w.banner.View(nil)
}

// sitDown takes a new duel. It comes on screen only for a player who is waiting for
// one. Anyone else keeps their screen and their keys, and is called by the banner.
func (w *window) sitDown() {
	if w.Hidden() {
		w.reveal() // it was agreed just as the window closed
	}
	starting := w.Page() == ""
	expectant := w.Page() == shell.PageDuel || w.invite.Showing() || w.tournaments.Showing()
	idleAtDuelPage := expectant && !w.Busy() && w.Screen() != w.hotSeat
	waiting := starting || w.AtDuel() || idleAtDuelPage
	w.duel, w.arrived, w.hotSeat = w.newDuelScreen(), false, nil
	w.lobby.StopMeeting()
	w.Hush()
	if waiting {
		w.GoTo(shell.PageDuel)
	}
	w.duel.Begin()
}

func (w *window) leftTable(left *duels.Table) {
	if w.AtDuel() {
		w.Dismiss() // it is about the duel
		switch {
		case w.duel.FromTrain:
			w.GoTo(shell.PageTrain)
		case left != nil && w.now.Cup.Has(left.Pact):
			w.tournaments.Open()
		default:
			w.lobby.Connect()
			w.lobby.Enter()
		}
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
func (w *window) stoodUp(t *duels.Table) {
	err := w.player.Hub.Leave()
	if err == nil && w.offered != (match.Terms{}) {
		err = w.player.Hub.HostMatch(w.offered, t.Record.Length, lobby.WhileAtDesk)
	}
	w.now = w.player.Snapshot()
	w.Announce(w.T.T("banner.stood_up", text.With{"Name": explain.Opponent(w.T, t.Record.Game)}))
	w.Report(err)
}
