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
)

var (
	leastSize = fyne.NewSize(720, 560)
	usualSize = fyne.NewSize(1040, 680)
)

// A screen is what the window shows beside the rail.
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
type window struct {
	ctx     context.Context //nolint:containedctx // it is the window's lifetime
	app     fyne.App
	frame   fyne.Window
	surface *kit.Surface
	do      func(func()) // runs a function on the UI thread

	arena   *play.Arena
	profile *store.Profile
	version string
	t       *text.Catalog

	now    play.Snapshot
	narrow bool
	dialog *dialog
	toast  notice

	lobby *lobbyScreen
	duel  *duelScreen // while now.Table is set
}

func newWindow(ctx context.Context, a fyne.App, frame fyne.Window, launch play.Launch, do func(func())) *window {
	w := &window{ctx: ctx, app: a, frame: frame, do: do, arena: launch.Arena, profile: launch.Profile, version: launch.Version, t: launch.Texts}
	w.surface = kit.NewSurface(frame.Canvas(), leastSize, do, w.frameView)
	w.surface.OnKey, w.surface.Animate = w.onKey, true
	w.surface.Palette = look.NewPalette(true, false)
	a.Settings().SetTheme(look.Theme(w.surface.Palette))
	w.lobby = newLobbyScreen(w)
	w.lobby.open(launch.Meet)
	w.refresh()

	frame.Canvas().AddShortcut(&fyne.ShortcutPaste{}, func(fyne.Shortcut) { w.onPaste() })
	frame.SetCloseIntercept(w.askToClose)
	frame.SetContent(w.surface)
	frame.Resize(usualSize)
	go w.watch(w.now)
	return w
}

func (w *window) close() { w.surface.Stop() }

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

// refresh takes the arena's newest snapshot.
func (w *window) refresh() {
	before := w.now
	switch w.now = w.arena.Snapshot(); {
	case w.now.Table == nil:
		w.duel = nil
	case before.Table == nil || before.Table.ID != w.now.Table.ID:
		w.duel, w.dialog = &duelScreen{window: w}, nil
		w.lobby.stopMeeting()
		w.frame.Canvas().Unfocus()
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
	if w.duel != nil {
		return w.duel
	}
	return w.lobby
}

func (w *window) frameView(r kit.Rect) kit.View {
	w.narrow = r.W < 900
	page := kit.Pad(w.pick(22, 14), w.pick(20, 14), kit.Limit(1360, 1000, w.screen().view()))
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
	if w.dialog != nil {
		if k.Name == fyne.KeyEscape {
			w.dismiss()
		}
		return
	}
	if k.Name == kit.KeyDigit || k.Name == fyne.KeyBackspace || k.Name == fyne.KeyEscape {
		w.frame.Canvas().Unfocus() // so that the Enter that follows is the board's too
	}
	w.screen().key(k)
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
	return kit.Column(w.pick(16, 10), kit.Column(0, kit.Head(title, w.pick(kit.Title, 22)), subtitle), kit.Grow(body))
}
