// Package solo is the screens for playing alone: the daily, practice, puzzles, a friend's link and a past daily.
package solo

import (
	"errors"

	"bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
)

// An Area is what the solo screens are handed.
type Area struct {
	*shell.Shell
	Solo       solo.Games
	Review     func(store.Game)
	Statistics func()
	Teacher    views.Teacher
	Ended      func()       // is told when a game ends
	Terms      *match.Terms // of my duels with people
	Invite     func()       // to a duel on those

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
	last := a.Settings().Practice
	g, err := a.Solo.Practice()
	if g.ID != last {
		a.screenOf(shell.PagePractice, g).Heir = last
	}
	a.playGame(shell.PagePractice)(g, err)
}

// NewPractice starts a game with a kind of number.
func (a *Area) NewPractice(kind board.Rules) {
	a.playGame(shell.PagePractice)(a.Solo.NewPractice(kind), nil)
}

// AskKind lets the player choose the kind of number, and starts practice with it.
func (a *Area) AskKind(kind board.Rules) {
	a.Show(&shell.Dialog{
		Title: "solo.kind", Confirm: "solo.new_game", Style: kit.Primary,
		Act: func() { a.NewPractice(kind) },
		Body: func() kit.View {
			return views.KindForm(a.Shell, board.AllLengths, kind, func(r board.Rules) { kind = r })
		},
	})
}

// UnderWay reports whether the player has begun a page's game, and not ended it.
// If they have only typed in it, it is not stored, and the game returned is empty.
func (a *Area) UnderWay(page store.Page, id store.GameID) (store.Game, bool) {
	g, err := a.Solo.Profile.Glance(id)
	if errors.Is(err, store.ErrNoGame) {
		desk := a.Desk(store.DeskName(page))
		return g, desk.Game == id && desk.Guesses == 0 && desk.Draft != ""
	}
	return g, err == nil && !g.Over()
}

// untouched returns a page's last screen if nothing has been done in its game. The profile has no such game.
func (a *Area) untouched(page store.Page, id store.GameID) *gameScreen {
	if s := a.kept[page]; s != nil && s.game.Started.IsZero() && s.game.ID == id {
		return s
	}
	return nil
}

// OpenFriends shows the invitation and the links.
func (a *Area) OpenFriends() { a.Visit(shell.PageFriends, a.friendScreen()) }

// OpenFriend shows a friend's unfinished game, or else the links.
func (a *Area) OpenFriend() {
	if g, _ := a.UnderWay(shell.PageFriend, a.Settings().Friend); g.ID != "" && !g.Over() {
		a.playGame(shell.PageFriend)(g, nil)
	} else {
		a.OpenFriends()
	}
}

// OpenLink shows the game of the link in a text.
func (a *Area) OpenLink(text string) {
	g, err := a.Solo.Challenge(text)
	a.playGame(pageOf(g))(g, err)
}

// pageOf returns the page of a game that has no date.
func pageOf(g store.Game) store.Page {
	switch {
	case g.Mode.Deduced() && g.PuzzleName().Day() > 0:
		return shell.PageDayPuzzle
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
