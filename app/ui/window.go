package ui

import (
	"context"
	"runtime"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/banner"
	"bullpen/app/ui/internal/computer"
	"bullpen/app/ui/internal/duel"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/hotseat"
	"bullpen/app/ui/internal/invite"
	"bullpen/app/ui/internal/lesson"
	"bullpen/app/ui/internal/lobby"
	"bullpen/app/ui/internal/phones"
	"bullpen/app/ui/internal/racing"
	"bullpen/app/ui/internal/review"
	"bullpen/app/ui/internal/rules"
	"bullpen/app/ui/internal/settings"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/solo"
	"bullpen/app/ui/internal/today"
	"bullpen/app/ui/internal/tournaments"
	"bullpen/app/ui/internal/train"
	"bullpen/app/ui/look"
	"bullpen/board/match"
)

// A window joins the areas to the shell and to each other. It is touched on the UI thread only.
type window struct {
	*shell.Shell
	player  *play.Player
	profile *store.Profile
	now     play.Snapshot
	rolls   rollKeeper
	// quit ends the app, and does not just close its window: Fyne leaves a window
	// open for good if it is asked to close twice in one frame.
	quit func()

	lobby       *lobby.Screen
	duel        *duel.Screen    // while now.Table is set
	hotSeat     *hotseat.Screen // until the two go back to the lobby
	solo        *solo.Area
	today       *today.Area
	train       *train.Area
	lessons     *lesson.Area
	computer    *computer.Area
	racing      *racing.Area
	tournaments *tournaments.Area
	phones      *phones.Area
	invite      *invite.Area
	history     *history.Area
	settings    *settings.Screen
	banner      *banner.Banner

	arrived   bool        // the player has come to the duel
	offered   match.Terms // of the offer that a duel has just taken, until its lot is drawn
	fromTrain bool        // the last duel with the computer was started there
	// held is a request that waits until the player has left the duel.
	held string

	seconds, trayless int // the calls of attend, and how many in a row have found no tray
}

func newWindow(ctx context.Context, host shell.Host, launch play.Launch) *window {
	w := &window{player: launch.Player, profile: launch.Player.Profile, quit: host.App.Quit}
	w.Shell = shell.New(ctx, host, w.profile, launch.Texts.Among(w.roll))
	w.addAreas(launch)
	w.Strip, w.Sign, w.Invited, w.ProfileNumber = w.strip, w.phones.Sign, w.invited, w.profile.Number()
	if runtime.GOOS == "darwin" {
		w.Menu = w.menu
	}
	w.SetPages(w.pages()...)

	w.player.Hub.Touch()
	w.resumed(w.player.Resume(w.T)) // no window shows yet, and the first page depends on it
	w.openFirstPage(launch)
	host.Frame.SetOnDropped(func(_ fyne.Position, files []fyne.URI) {
		if len(files) == 1 && w.Page() == shell.PageSettings {
			w.Dismiss()
			w.settings.OpenDropped(files[0].Path())
		}
	})
	if w.ProfileNumber > 1 {
		w.Explain(w.T.T("app.other_player"))
	}
	w.noteHidden(false) // the last run may have been killed in the tray
	host.Frame.SetCloseIntercept(w.askToClose)
	w.Start(w.player.Hub.Touch, w.askToQuit)
	w.recallPlayed()
	go w.track(w.now)
	return w
}

// resumed shows the player as they now are, and says so if an event or the web port goes on from before.
func (w *window) resumed(err error) {
	w.introduce()
	w.refresh()
	switch {
	case w.now.Racing():
		w.Announce(w.T.T("race.resumed"))
	case w.now.Dueling(): // a notice would cover the keypad
	case w.now.Cup.Competing():
		w.Announce(w.T.T("cup.resumed"))
	case w.now.Port != nil:
		w.Announce(w.T.T("phones.resumed"))
	}
	w.Report(err)
}

// openFirstPage shows what the launch asks for, or else where the player left off. A duel has opened its own.
func (w *window) openFirstPage(launch play.Launch) {
	switch {
	case launch.Invite != nil:
		if w.duel == nil {
			w.invite.Make(*launch.Invite)
		}
	case launch.Meet != nil && launch.Event == store.ModeTournament && w.duel == nil:
		w.tournaments.Open()
		w.lobby.Meet(launch.Meet)
	case launch.Meet != nil && launch.Event == store.ModeRace && w.duel == nil:
		w.racing.Open()
		w.lobby.Meet(launch.Meet)
	case launch.Meet != nil:
		w.GoTo(shell.PageDuel)
		w.lobby.Meet(launch.Meet)
	case launch.Open != "":
		w.follow(launch.Open)
	case w.duel == nil && w.now.InEvent():
		w.GoTo(shell.PageEvents)
	case w.duel == nil:
		w.GoTo(w.Settings().Page)
	}
}

// restored starts afresh with the settings and the unfinished games of a backup.
func (w *window) restored() {
	w.ApplyAppearance()
	w.ShowTray()
	w.lobby.StopMeeting()
	w.lobby.RecallTerms()
	w.racing.RecallTerms()
	w.tournaments.RecallPlan()
	w.hotSeat = nil
	w.solo.Reset()
	w.lessons.Reset()
	w.refresh()
	texts := w.T
	w.Persist(func() error { return w.player.Resume(texts) }, w.resumed)
	w.recallPlayed()
	w.GoTo(w.Page())
	if w.now.Dueling() {
		w.GoTo(shell.PageDuel)
	}
}

// pages lists the rail, whose keys follow its order, and then what lies under its entries.
func (w *window) pages() []shell.Page {
	return []shell.Page{
		{
			ID: shell.PageDuel, Label: "rail.duel", Icon: look.IconDuel, Key: fyne.Key1, Open: w.openDuelPage,
			Live: func() bool { return w.now.Dueling() }, Badge: func() int { return w.now.Offers() },
		},
		{ID: shell.PageFriends, Label: "rail.friends", Icon: look.IconFriend, Key: fyne.Key2, Open: w.solo.OpenFriends},
		{
			ID: shell.PageEvents, Label: "rail.events", Icon: look.IconFlag, Key: fyne.Key3, Open: w.openEvents,
			Live: func() bool { return w.now.InEvent() },
			Badge: func() int {
				races, cups := w.now.Joinable()
				return races + cups
			},
		},
		{
			ID: shell.PageToday, Label: "rail.today", Icon: look.IconDaily, Key: fyne.Key4, Open: w.today.Open,
			Badge: func() int { return w.solo.Solo.Waiting().Count() },
		},
		{ID: shell.PageTrain, Label: "rail.train", Icon: look.IconPractice, Key: fyne.Key5, Open: w.train.Open},
		{
			ID: shell.PageHistory, Label: "rail.history", Icon: look.IconHistory, Key: fyne.Key6,
			Open: func() { w.history.Open(history.Games) },
		},
		{
			ID: shell.PageRules, Label: "rail.rules", Icon: look.IconRules, Key: fyne.Key7, Foot: true,
			Open: func() { rules.Open(w.Shell) },
		},
		{
			ID: shell.PageSettings, Label: "rail.settings", Icon: look.IconSliders, Key: fyne.Key8, Foot: true,
			Open: func() { w.Visit(shell.PageSettings, w.settings) },
		},
		{ID: shell.PageFriend, Under: shell.PageFriends, Open: w.solo.OpenFriend},
		{ID: shell.PageTournament, Under: shell.PageEvents, Open: w.tournaments.Open},
		{ID: shell.PageDaily, Under: shell.PageToday, Open: w.solo.OpenDaily},
		{ID: shell.PageDayPuzzle, Under: shell.PageToday, Open: w.solo.OpenDayPuzzle},
		{ID: shell.PageArchive, Under: shell.PageToday, Open: w.solo.OpenArchive},
		{ID: shell.PageLesson, Under: shell.PageTrain, Open: w.lessons.Resume},
		{ID: shell.PagePractice, Under: shell.PageTrain, Open: w.solo.OpenPractice},
		{ID: shell.PagePuzzles, Under: shell.PageTrain, Open: w.solo.OpenPuzzle},
	}
}

func (w *window) review(g store.Game) {
	review.Open(w.Shell, g, review.Ways{Duel: w.profile.Duel, Retry: w.solo.Retry, Teacher: w.lessons.OpenExample})
}

// Close stops drawing. It waits for the grading of old games to keep what it has done, and for a
// backup to be put away.
func (w *window) Close() {
	w.Shell.Close()
	w.history.Wait()
	w.settings.Wait()
}

// openGame reviews a finished game, and goes on with any other.
func (w *window) openGame(g store.Game) {
	switch {
	case g.Race != nil:
		w.racing.OpenResults(g)
	case g.Tournament != nil:
		w.tournaments.OpenResults(g)
	case g.Over():
		w.review(g)
	case g.Mode.Dueled():
		w.GoTo(shell.PageDuel)
	case g.Mode.SharedScreen():
		w.openHotSeat(g)
	default:
		w.solo.Resume(g)
	}
}
