package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
)

var (
	leastSize = fyne.NewSize(720, 560)
	roomySize = fyne.NewSize(960, 650) // under this, the layout is the narrow one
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
	w.narrow = r.W < roomySize.Width || r.H < roomySize.Height
	page := kit.Pad(w.pick(20, 14), w.pick(20, 14), kit.Limit(1360, 1000, w.screen().view()))
	all := kit.Row(0, w.rail(), kit.Grow(kit.Layers(page, w.toast.toast())))
	if w.dialog != nil {
		return kit.Modal(all, w.dialog.view(w))
	}
	return all
}

// pick chooses a measure by the window's size.
func (w *window) pick(wide, narrow float32) float32 {
	if w.narrow {
		return narrow
	}
	return wide
}

// askToClose quits the app, and does not just close its window: Fyne leaves a
// window open for good if it is asked to close twice in one frame.
func (w *window) askToClose() {
	if w.refresh(); w.duel == nil || w.now.Table.Over {
		w.app.Quit()
		return
	}
	w.duel.confirmResign("duel.close_title", "duel.close_confirm", w.app.Quit)
}
