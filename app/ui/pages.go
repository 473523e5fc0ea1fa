package ui

import (
	"context"

	"bullpen/app/store"
)

// goTo opens a page where the player left it.
func (w *window) goTo(page store.Page) {
	switch page {
	case pageDaily:
		w.playGame(page)(w.solo.Daily())
	case pagePractice:
		w.playGame(page)(w.solo.Practice())
	case pageFriend:
		w.resumeOr(page, w.profile.Settings().Friend, newFriendScreen(w))
	case pageArchive:
		w.resumeOr(page, w.profile.Settings().Archive, newArchiveScreen(w, w.solo.Today()-1))
	case pageHistory:
		w.visit(page, newHistoryScreen(w, tabGames))
	case pageRules:
		w.visit(page, &rulesScreen{window: w})
	case pageSettings:
		w.visit(page, &settingsScreen{window: w})
	default:
		w.lobby.open()
		w.visit(pageDuel, nil)
	}
}

// resumeOr goes on with a mode's unfinished game, or else shows its front.
func (w *window) resumeOr(page store.Page, id store.GameID, front screen) {
	if g, err := w.profile.Game(id); err == nil && !g.Over() {
		front = newSoloScreen(w, g)
	}
	w.visit(page, front)
}

// visit shows a screen under a page. The duel page's own is nil, since the arena says which it is.
func (w *window) visit(page store.Page, s screen) {
	w.leaveScreen()
	w.visiting, w.leaveScreen = context.WithCancel(w.ctx)
	w.current, w.shown, w.dialog = page, s, nil
	w.frame.Canvas().Unfocus()
	w.set(func(s *store.Settings) { s.Page = page })
	if s, ok := s.(interface{ enter() }); ok {
		s.enter()
	}
}

// playGame returns a function that shows a game under a page, or why there is none.
func (w *window) playGame(page store.Page) func(store.Game, error) {
	return func(g store.Game, err error) {
		if g.ID == "" {
			w.visit(page, &blankScreen{window: w, why: err})
			return
		}
		w.visit(page, newSoloScreen(w, g))
		w.report(err)
	}
}
