package ui

import (
	"context"
	"errors"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
)

var (
	leastSize = fyne.NewSize(720, 560)
	usualSize = fyne.NewSize(1040, 680)
)

// A screen is what the window shows beside the rail. If it has a method enter,
// that is called each time it is shown.
type screen interface {
	view() kit.View
	key(kit.Key)
	paste(text string)
}

// keyless is for screens that are worked by their controls alone.
type keyless struct{}

func (keyless) key(kit.Key)  {}
func (keyless) paste(string) {}

// A window is the program on screen. It is touched on the UI thread only.
//
//nolint:containedctx // its contexts are the lifetimes of the window and of a screen
type window struct {
	ctx     context.Context
	app     fyne.App
	frame   fyne.Window
	surface *kit.Surface
	do      func(func()) // runs a function on the UI thread
	ring    func(sound.Chime)

	arena   *play.Arena
	solo    play.Solo
	profile *store.Profile
	version string
	t       *text.Catalog

	now             play.Snapshot
	narrow, focused bool
	zoom            int
	dialog          *dialog
	toast           notice
	cursor          parts.Cursor

	current     store.Page
	shown       screen // nil for the lobby or the duel
	visiting    context.Context
	leaveScreen context.CancelFunc
	lobby       *lobbyScreen
	duel        *duelScreen // while now.Table is set
	// held is a request that waits until the player has left the duel.
	held string
}

func newWindow(ctx context.Context, a fyne.App, frame fyne.Window, launch play.Launch, do func(func())) *window {
	w := &window{
		ctx: ctx, app: a, frame: frame, do: do, ring: sound.Chime.Play, focused: true, leaveScreen: func() {},
		arena: launch.Arena, solo: launch.Solo, profile: launch.Profile, version: launch.Version, t: launch.Texts,
	}
	w.surface = kit.NewSurface(frame.Canvas(), leastSize, do, w.frameView)
	w.surface.OnKey = w.onKey
	w.dress()
	w.lobby = newLobbyScreen(w)
	set := w.profile.Settings()
	switch w.refresh(); {
	case launch.Meet != nil:
		w.goTo(pageDuel)
		w.lobby.meet(launch.Meet)
	case launch.Open != "":
		w.follow(launch.Open)
	case w.duel == nil:
		w.goTo(set.Page)
	}

	w.addShortcuts()
	a.Settings().AddListener(func(fyne.Settings) { w.later(w.dress) })
	a.Lifecycle().SetOnEnteredForeground(func() { w.focused = true; w.surface.Redraw() })
	a.Lifecycle().SetOnExitedForeground(func() { w.focused = false })
	frame.SetOnDropped(func(_ fyne.Position, files []fyne.URI) {
		if len(files) == 1 && w.current == pageSettings {
			w.importGames(files[0].Path())
		}
	})
	frame.SetCloseIntercept(w.askToClose)
	frame.SetContent(w.surface)
	if size := fyne.NewSize(set.Width, set.Height); size.Max(leastSize) == size {
		frame.Resize(size)
	} else {
		frame.Resize(usualSize)
	}
	go w.watch(w.now)
	return w
}

func (w *window) close() {
	w.surface.Stop()
	w.leaveScreen()
	size := w.surface.Size()
	w.set(func(s *store.Settings) { s.Width, s.Height = size.Width, size.Height })
}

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
	case w.now.Table != nil && !w.now.Table.Over:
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

func (w *window) screen() screen {
	switch {
	case w.shown != nil:
		return w.shown
	case w.duel != nil:
		return w.duel
	}
	return w.lobby
}

func (w *window) frameView(r kit.Rect) kit.View {
	w.narrow = r.W < 900
	page := kit.Pad(w.pick(20, 14), w.pick(20, 14), kit.Limit(1360, 1000, w.screen().view()))
	all := kit.Row(0, w.rail(), kit.Grow(kit.Layers(page, w.toast.toast())))
	if w.dialog != nil {
		return kit.Modal(all, w.dialog.view(w))
	}
	return all
}

// pick chooses a measure by the window's width.
func (w *window) pick(wide, narrow float32) float32 {
	if w.narrow {
		return narrow
	}
	return wide
}

func (w *window) onKey(k kit.Key) {
	switch {
	case w.dialog != nil:
		if k.Name == fyne.KeyEscape {
			w.dismiss()
		}
	case k.Name == fyne.KeyF1:
		w.goTo(pageRules)
	case k.Name == fyne.KeyF2:
		w.surface.Focus(parts.NotepadID)
	case k.Name == fyne.KeyEscape && w.frame.Canvas().Focused() != nil:
		w.frame.Canvas().Unfocus()
	default:
		if k.Name == kit.KeyDigit || k.Name == fyne.KeyBackspace {
			w.frame.Canvas().Unfocus() // so that the Enter that follows is the board's too
		}
		w.screen().key(k)
	}
}

func (w *window) onPaste() {
	if w.dialog == nil {
		w.frame.Canvas().Unfocus()
		w.screen().paste(w.app.Clipboard().Content())
		w.surface.Redraw()
	}
}

func (w *window) askToClose() {
	if w.refresh(); w.duel == nil || w.now.Table.Over {
		w.frame.Close()
		return
	}
	w.duel.confirmResign("duel.close_title", "duel.close_confirm", w.frame.Close)
}

// page lays out a screen that has a title.
func (w *window) page(title string, subtitle, body kit.View) kit.View {
	return kit.Column(w.pick(14, 8), kit.Column(0, kit.Head(title, w.pick(kit.Title, 22)), subtitle), kit.Grow(body))
}

func (w *window) subhead(id text.ID) kit.View {
	return kit.Sized(0, 26, kit.Text{Words: w.t.T(id), Font: 14, Color: look.Muted, OneLine: true})
}
