// Package shell is what every screen stands in: navigation, dialogs, banners and
// texts. It knows no game and no screen. Use it on the UI thread only, but for Later.
package shell

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
)

// The sizes of the window.
var (
	LeastSize = fyne.NewSize(720, 560)
	RoomySize = fyne.NewSize(960, 650) // under this, the layout is the narrow one
	UsualSize = fyne.NewSize(1040, 680)
)

// A Host is the system's side of the window.
type Host struct {
	App     fyne.App
	Frame   fyne.Window
	Desktop Desktop
	Do      func(func()) // runs a function on the UI thread
	Ring    func(sound.Chime)
}

// Preferences is the part of a profile that the shell uses.
type Preferences interface {
	Settings() store.Settings
	Choose(func(*store.Settings)) (changed bool)
	SaveSettings() error
	Desk(store.DeskName) store.Desk
	SaveDesk(store.DeskName, store.Desk) error
}

// A Shell is the window around a screen.
//
//nolint:containedctx // its contexts are the lifetimes of the window and of a screen
type Shell struct {
	T      *text.Catalog
	Narrow bool // the window is small
	// Strip returns what stands at the foot of every page. Its room is always kept, so nothing moves when it comes.
	// While it is empty, a toast stands there, and covers nothing.
	Strip func() (strip kit.View, empty bool)
	// Sign returns what stands in the rail's spare room, or nil. It moves nothing, and no notice takes its place.
	Sign func() kit.View
	Menu func() *fyne.MainMenu // if set, makes the menu bar
	// Invited opens the invitation in a text that the player has given, and reports whether there is one.
	Invited       func(text string) (found bool, err error)
	ProfileNumber int // which of this computer's players it is, from 1

	ctx         context.Context
	app         fyne.App
	frame       fyne.Window
	desktop     Desktop
	do          func(func())
	ring        func(sound.Chime)
	preferences Preferences
	surface     *kit.Surface
	projector   *projector // while it is open
	windowed    fyne.Size  // from when the main window fills the screen, until it is seen not to

	focused     bool
	call        Notification // what waits for a player who is elsewhere
	inTray      bool         // the icon has been added
	hidden      bool
	fitted      fitting
	place       store.Place
	choosing    bool // the system's file dialog is open
	copied      copying
	dialog      *Dialog
	dialogLatch kit.Latch[*Dialog]
	opener      kit.ID // had the keys before that
	toast       Notice

	pages       []Page
	current     store.Page
	railStop    store.Page // the entry that arrows have come to
	screen      Screen
	visiting    context.Context
	leaveScreen context.CancelFunc
	working     int // calls of Background that have not come back
	saves       saves
	desks       desks
}

// New returns a shell that lasts until the context ends. Give it its pages and visit one, then call Start.
func New(ctx context.Context, h Host, preferences Preferences, t *text.Catalog) *Shell {
	s := &Shell{
		T:           t.Drawing(kit.Drawable),
		ctx:         ctx,
		app:         h.App,
		frame:       h.Frame,
		desktop:     h.Desktop,
		do:          h.Do,
		ring:        h.Ring,
		preferences: preferences,
		focused:     true,
		leaveScreen: func() {},
	}
	s.surface = kit.NewSurface(s.frame.Canvas(), LeastSize, s.do, s.view)
	s.surface.OnKey, s.surface.KeyName, s.surface.MayPaste = s.onKey, h.Desktop.KeyName, s.mayPaste
	s.ApplyAppearance()
	return s
}

// Start fills the window, at the size and place that it last had. used is told whenever the player does anything in it.
func (s *Shell) Start(used, quit func()) {
	s.surface.OnUse = used
	s.addShortcuts(quit)
	s.frame.SetTitle(s.title())
	s.setMenu()
	s.app.Settings().AddListener(func(fyne.Settings) { s.Later(s.ApplyAppearance) })
	s.app.Lifecycle().SetOnEnteredForeground(s.noticed)
	s.app.Lifecycle().SetOnExitedForeground(func() { s.focused = false })
	s.frame.SetContent(s.surface)
	set := s.Settings()
	if size := fyne.NewSize(set.Width, set.Height); size.Max(LeastSize) == size {
		s.frame.Resize(size)
	} else {
		s.frame.Resize(UsualSize)
	}
	s.place = set.Place
	s.desktop.Move(s.place)
}

// noticed says that the player has come to the window. X11 may give the focus to one that has just been hidden.
func (s *Shell) noticed() {
	if !s.hidden {
		s.focused = true
		s.Unmark()
		s.surface.Redraw()
	}
}

// Close stops drawing, remembers the window's size and place, and waits for all that is being saved.
func (s *Shell) Close() {
	s.surface.Stop()
	if s.projector != nil && !s.Covered() {
		s.projector.surface.Stop()
	}
	s.exit()
	size := cmp.Or(s.windowed, s.surface.Size())
	s.Set(func(set *store.Settings) { set.Width, set.Height, set.Place = size.Width, size.Height, s.place })
	s.saves.input = nil
	s.saveDesks()
	s.FinishSaving()
}

func (s *Shell) view(r kit.Rect) kit.View {
	s.Narrow = r.W < RoomySize.Width || r.H < RoomySize.Height
	if s.Covered() {
		return s.under(kit.Layers(s.projector.View(r), kit.Pad(20, 44, s.toast.toast())))
	}
	if s.projector != nil {
		s.projector.surface.Redraw()
	}
	screen := s.screen.View()
	strip, empty := s.Strip()
	gap, footHeight := s.Pick(8, 6), s.Pick(46, 43)
	page := kit.Layers(
		kit.Column(gap, kit.Canvas{H: s.Pick(2, 0)}, kit.Grow(screen), kit.Sized(0, footHeight, strip)),
		kit.Column(gap, kit.Grow(s.toast.toast()), kit.When(!empty, kit.Canvas{H: footHeight})),
	)
	return s.under(kit.Row(0, s.rail(), kit.Grow(kit.Pad(s.Pick(20, 14), s.Pick(8, 5), kit.Limit(1360, 1060, page)))))
}

// under puts a view under the dialog, if there is one.
func (s *Shell) under(all kit.View) kit.View {
	if s.dialog != nil {
		return kit.Modal(all, s.dialog.view(s))
	}
	return all
}

// Pick chooses a measure by the window's size.
func (s *Shell) Pick(wide, narrow float32) float32 {
	if s.Narrow {
		return narrow
	}
	return wide
}

// Height returns the window's.
func (s *Shell) Height() float32 { return s.surface.Size().Height }

// Context ends when the window closes.
func (s *Shell) Context() context.Context { return s.ctx }

// Visiting ends when the player leaves the present screen.
func (s *Shell) Visiting() context.Context { return s.visiting }

// Later runs f on the UI thread, from any other, and then redraws.
func (s *Shell) Later(f func()) {
	if s.ctx.Err() == nil {
		s.do(func() {
			f()
			s.surface.Redraw()
		})
	}
}

// Working reports whether any work in the background is yet to come back.
func (s *Shell) Working() bool { return s.working > 0 }

// Background runs slow work off the UI thread. The function that the work returns
// runs on it, unless the player has left the screen meanwhile.
func (s *Shell) Background(work func() func()) {
	visiting := s.visiting
	s.working++
	go func() {
		then := work()
		s.Later(func() {
			s.working--
			if visiting.Err() == nil {
				then()
			}
		})
	}()
}
