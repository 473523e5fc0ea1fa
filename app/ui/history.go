package ui

import (
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/solo"
)

type historyTab text.ID

const (
	tabGames     historyTab = "history.games"
	tabStats     historyTab = "history.statistics"
	tabOpponents historyTab = "history.opponents"
)

// historyScreen lists every game, and sums them up.
type historyScreen struct {
	*window
	keyless
	tab    historyTab
	ids    []store.GameID
	games  map[store.GameID]store.Game // those that have been on screen; empty if unreadable
	stats  solo.Stats
	rivals []store.Rival
}

func newHistoryScreen(w *window, tab historyTab) *historyScreen {
	return &historyScreen{window: w, tab: tab}
}

func (s *historyScreen) enter() {
	var err error
	switch s.tab {
	case tabGames:
		s.games = map[store.GameID]store.Game{}
		s.ids, err = s.profile.History()
	case tabStats:
		s.stats, err = s.profile.Stats(s.solo.Today())
	case tabOpponents:
		s.rivals, err = s.profile.Rivals()
	}
	s.report(err)
}

func (s *historyScreen) view() kit.View {
	tabs := kit.Choice[historyTab]{
		ID: "tab", Options: []historyTab{tabGames, tabStats, tabOpponents}, Chosen: s.tab, Ground: look.Panel,
		Words:  func(tab historyTab) string { return s.t.T(text.ID(tab)) },
		Choose: func(tab historyTab) { s.tab = tab; s.enter() },
	}
	var body kit.View
	switch {
	case s.tab == tabStats:
		body = s.statistics()
	case s.tab == tabOpponents && len(s.rivals) > 0:
		body = s.opponents()
	case s.tab == tabOpponents:
		body = s.nothingYet(look.IconDuel, "history.no_opponents")
	case len(s.ids) == 0:
		body = s.nothingYet(look.IconHistory, "history.no_games")
	default:
		body = kit.List(len(s.ids), 58, 8, func(i int) kit.View { return s.gameRow(s.game(s.ids[i])) })
	}
	return s.tabbed("rail.history", tabs, kit.ID(s.tab), body)
}

func (s *historyScreen) game(id store.GameID) store.Game {
	g, known := s.games[id]
	if !known {
		var err error
		if g, err = s.profile.Game(id); err != nil {
			g = store.Game{}
			s.report(err)
		}
		if len(s.games) > 500 {
			clear(s.games)
		}
		s.games[id] = g
	}
	return g
}

var outcomeIcons = map[board.Outcome]look.Icon{board.Win: look.IconCheck, board.Loss: look.IconCross, board.Void: look.IconMinus, "": look.IconDots}

func (s *historyScreen) gameRow(g store.Game) kit.View {
	if g.ID == "" {
		return kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 9, Child: kit.Row(12,
			kit.Icon(look.IconWarning, look.Cow, 20), kit.Grow(kit.Text{Words: s.t.T("history.unreadable"), Color: look.Muted, OneLine: true}),
		)}
	}
	title, result, detail := explain.Title(s.t, g), s.t.T("history.unfinished"), s.t.N("duel.guesses", len(g.Guesses))
	rules := append(s.t.Kind(g.Rules), s.t.Difficulty(g.Rules.Format))
	if g.Mode.Dueled() {
		rules, detail = s.t.Rules(g.Rules), ""
	}
	if g.Over() {
		result = s.t.Headline(g.Result)
	}
	switch {
	case g.Abandoned:
		detail = s.t.T("history.abandoned")
	case g.Over() && !g.Confirmed:
		detail = s.t.T("history.unconfirmed")
	case g.Reason == board.Cracked:
		detail = s.t.N("duel.guesses", len(g.Guesses))
	case g.Over():
		detail = s.t.Reason(g.Reason)
	}
	if g.Hints > 0 {
		detail += ", " + s.t.N("solo.hints", g.Hints)
	}
	when := g.Started.Local()
	about := s.t.Date(when) + ", " + s.t.TimeOfDay(when) + "  ·  " + strings.Join(rules, ", ")
	control := kit.Control{ID: kit.ID("game." + g.ID), Label: title + ": " + result + ", " + detail, Radius: 12, Press: func() { s.open(g) }}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 9, Child: kit.Row(12,
			kit.Icon(outcomeIcons[g.Result], outcomeColors[g.Result], 20),
			kit.Grow(kit.Column(0,
				kit.Text{Words: title, Bold: true, OneLine: true, Foreign: true}, kit.Text{Words: about, Font: kit.Small, Color: look.Muted, OneLine: true, Foreign: true},
			)),
			kit.Column(0,
				kit.Text{Words: result, Bold: true, Color: outcomeColors[g.Result], Align: 1, OneLine: true},
				kit.Text{Words: detail, Font: kit.Small, Color: look.Muted, Align: 1, OneLine: true},
			),
		)}
		if hover {
			box.Stroke = look.Accent
		}
		return box
	})
}

// open reviews a finished game, and goes on with any other.
func (s *historyScreen) open(g store.Game) {
	switch {
	case g.Over():
		s.review(g)
	case g.Mode.Dueled():
		s.goTo(pageDuel)
	case g.Day == s.solo.Today():
		s.playGame(pageDaily)(s.solo.TodaysDaily())
	case g.Day > 0:
		s.playGame(pageArchive)(s.solo.Archive(g.Day))
	case g.Mode == store.ModeFriend:
		s.playGame(pageFriend)(g, s.solo.Resume(g))
	case g.Secret != "":
		s.playGame(pagePractice)(g, s.solo.Resume(g))
	}
}
