package shell

import (
	"cmp"
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// The pages. The profile remembers them by these names.
const (
	PageDuel     store.Page = "duel"
	PageFriends  store.Page = "friends"
	PageEvents   store.Page = "race"
	PageToday    store.Page = "today"
	PageTrain    store.Page = "train"
	PageHistory  store.Page = "history"
	PageRules    store.Page = "rules"
	PageSettings store.Page = "settings"
)

// The pages that lie under another, each with a game or a lesson.
const (
	PageFriend     store.Page = "friend"
	PageTournament store.Page = "tournament"
	PageDaily      store.Page = "daily"
	PageDayPuzzle  store.Page = "day-puzzle"
	PageArchive    store.Page = "archive"
	PageLesson     store.Page = "lesson"
	PagePractice   store.Page = "practice"
	PagePuzzles    store.Page = "puzzles"
)

// A Page is an entry of the rail, or lies under one.
type Page struct {
	ID store.Page
	// Under, if set, is the entry that stands for it in the rail. Such a page needs only Open.
	Under store.Page
	Label text.ID
	Icon  look.Icon
	Key   fyne.KeyName // with Ctrl it opens the page; it may have none
	Foot  bool         // it stands at the foot of the rail
	Open  func()       // visits its screen
	Live  func() bool  // if set, says whether clocks are running there
	Badge func() int   // if set, counts what waits there
}

// A Screen is what the window shows beside the rail.
type Screen interface {
	View() kit.View
	Key(kit.Key)
	Paste(text string)
}

// A screen may be any of these too. Screens embed the Shell, which must therefore be none.
type (
	// An entered screen is told each time that it is shown.
	entered interface{ Enter() }
	// An exited screen is told each time that it goes, and when the window closes.
	exited interface{ Exit() }
	// A dueling screen says whether it is a duel's just now.
	dueling interface{ ShowsDuel() bool }
)

// Keyless is for screens that are worked by their controls alone.
type Keyless struct{}

// Key implements Screen.
func (Keyless) Key(kit.Key) {}

// Paste implements Screen.
func (Keyless) Paste(string) {}

// Escapes is for screens whose one key is Escape, which goes back.
type Escapes struct {
	Keyless
	Back func()
}

// Key implements Screen.
func (e Escapes) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		e.Back()
	}
}

// SetPages fills the rail. The first page stands in for any that is unknown.
func (s *Shell) SetPages(pages ...Page) { s.pages = pages }

// Page returns the one that is open.
func (s *Shell) Page() store.Page { return s.current }

// Screen returns the one that is shown.
func (s *Shell) Screen() Screen { return s.screen }

func (s *Shell) find(id store.Page) Page {
	return s.pages[max(0, slices.IndexFunc(s.pages, func(p Page) bool { return p.ID == id }))]
}

// GoTo opens a page.
func (s *Shell) GoTo(id store.Page) { s.find(id).Open() }

// Entry returns the entry of the rail that the open page is, or lies under.
func (s *Shell) Entry() Page { return s.find(cmp.Or(s.find(s.current).Under, s.current)) }

// Visit shows a screen under a page.
func (s *Shell) Visit(page store.Page, screen Screen) {
	s.exit()
	if s.Covered() {
		s.StopProjecting()
	}
	s.visiting, s.leaveScreen = context.WithCancel(s.ctx)
	s.current, s.screen, s.dialog, s.railStop = page, screen, nil, ""
	s.Unfocus()
	s.Set(func(set *store.Settings) { set.Page = page })
	if screen, ok := screen.(entered); ok {
		screen.Enter()
	}
}

func (s *Shell) exit() {
	if screen, ok := s.screen.(exited); ok {
		screen.Exit()
	}
	s.leaveScreen()
}

// WayBack returns a function that visits the present screen again.
func (s *Shell) WayBack() func() {
	page, screen := s.current, s.screen
	return func() { s.Visit(page, screen) }
}

// AtDuel reports whether the player is looking at a duel.
func (s *Shell) AtDuel() bool {
	screen, ok := s.screen.(dueling)
	return ok && screen.ShowsDuel()
}
