// Package solo is the screens for playing alone: the daily, practice, puzzles, a friend's link and the archive.
package solo

import (
	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/board"
)

// An Area is what the solo screens are handed.
type Area struct {
	*shell.Shell
	Solo                         solo.Games
	Review                       func(store.Game)
	Statistics, PuzzleStatistics func()
	Ended                        func() // is told when a game ends
	Invite                       func() // to a duel

	// These keep a draft, and what can be undone, over a visit to another page.
	kept    map[store.Page]*gameScreen
	sending *friendScreen
}

// Reset drops the screens that are kept, as the profile has changed under them.
func (a *Area) Reset() { a.kept, a.sending = nil, nil }

// OpenDaily shows the daily that the player is at, which may be yesterday's.
func (a *Area) OpenDaily() { a.playGame(shell.PageDaily)(a.Solo.Daily()) }

// OpenToday shows today's daily.
func (a *Area) OpenToday() { a.playGame(shell.PageDaily)(a.Solo.TodaysDaily()) }

// OpenPractice shows the practice game last played, or a new one.
func (a *Area) OpenPractice() {
	if s := a.untouched(shell.PagePractice, a.Settings().Practice); s != nil {
		a.Visit(shell.PagePractice, s)
		return
	}
	a.playGame(shell.PagePractice)(a.Solo.Practice())
}

// untouched returns a page's last screen if nothing has been done in its game. The profile has no such game.
func (a *Area) untouched(page store.Page, id store.GameID) *gameScreen {
	if s := a.kept[page]; s != nil && s.game.Started.IsZero() && s.game.ID == id {
		return s
	}
	return nil
}

// OpenFirstGame starts practice with the classic kind of number, for a newcomer.
func (a *Area) OpenFirstGame() {
	a.playGame(shell.PagePractice)(a.Solo.NewPractice(board.Classic), nil)
}

// OpenFriend shows a friend's unfinished game, or else the links.
func (a *Area) OpenFriend() { a.resumeOr(shell.PageFriend, a.Settings().Friend, a.friendScreen()) }

// OpenLink shows the game of the link in a text.
func (a *Area) OpenLink(text string) {
	g, err := a.Solo.Challenge(text)
	a.playGame(pageOf(g))(g, err)
}

// pageOf returns the page of a game that has no date.
func pageOf(g store.Game) store.Page {
	switch {
	case g.Mode.Deduced():
		return shell.PagePuzzles
	case g.Mode.Aided():
		return shell.PagePractice
	}
	return shell.PageFriend
}

// Retry starts practice from some rows of another game.
func (a *Area) Retry(rules board.Rules, rows []board.Row) {
	a.playGame(shell.PagePractice)(a.Solo.Retry(rules, rows), nil)
}

// OpenArchive shows a past date's unfinished game, or else the calendar.
func (a *Area) OpenArchive() {
	a.resumeOr(shell.PageArchive, a.Settings().Archive, a.newArchiveScreen(a.Solo.Today()-1))
}

// Resume goes on with an unfinished game, under its own page.
func (a *Area) Resume(g store.Game) {
	switch {
	case g.Day == a.Solo.Today():
		a.OpenToday()
	case g.Day > 0:
		a.playGame(shell.PageArchive)(a.Solo.Archive(g.Day))
	case g.Secret != "":
		a.Solo.Resume(g)
		a.playGame(pageOf(g))(g, nil)
	}
}

// resumeOr goes on with a mode's unfinished game, or else shows its front.
func (a *Area) resumeOr(page store.Page, id store.GameID, front shell.Screen) {
	if g, err := a.Solo.Profile.Game(id); err == nil && !g.Over() {
		front = a.screenOf(page, g)
	} else if s := a.untouched(page, id); err != nil && s != nil && s.Draft.Code != "" {
		front = s
	}
	a.Visit(page, front)
}

// playGame returns a function that shows a game under a page, or why there is none.
func (a *Area) playGame(page store.Page) func(store.Game, error) {
	return func(g store.Game, err error) {
		if g.ID == "" {
			a.Visit(page, &blankScreen{Area: a, why: err})
			return
		}
		s := a.screenOf(page, g)
		a.Visit(page, s)
		a.Report(err)
		if solo.Unkept(g) {
			s.save(a.Solo.Keep, a.Report)
		}
	}
}
