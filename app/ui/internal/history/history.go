// Package history is the page of past games, statistics and opponents.
package history

import (
	"sync"

	"fyne.io/fyne/v2"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/progress"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/solo"
)

// A Tab is a part of the page.
type Tab text.ID

// The tabs.
const (
	Games      Tab = "history.games"
	Statistics Tab = "history.statistics"
	Opponents  Tab = "history.opponents"
)

// Records is the part of a profile that the page reads.
type Records interface {
	progress.Records
	Attempts() ([]store.Attempt, error)
	Find(store.Filter) ([]store.GameID, error)
	Delete([]store.GameID) error
	HistoryWith(opponent peer.ID) ([]store.GameID, error)
	Stats(today solo.Day) (solo.Stats, error)
	Rivals() ([]store.Rival, error)
}

// An Area is what the page is handed.
type Area struct {
	*shell.Shell
	Records  Records
	Today    func() solo.Day
	OpenGame func(store.Game)
	Teacher  views.Teacher

	grading sync.WaitGroup
}

// Open shows the page at a tab.
func (a *Area) Open(tab Tab) { a.open(tab, "") }

// OpenStatistics shows a part of them.
func (a *Area) OpenStatistics(part Part) { a.open(Statistics, part) }

// Reread brings the page up to date, if it is shown.
func (a *Area) Reread() {
	if s, shown := a.Screen().(*screen); shown {
		s.Enter()
	}
}

func (a *Area) open(tab Tab, part Part) {
	s := &screen{Area: a, tab: tab, part: part, kind: kinds[0], ending: endings[0], stopGrading: func() {}}
	a.Visit(shell.PageHistory, s)
}

// screen lists every game, and sums them up.
type screen struct {
	*Area
	shell.Keyless
	tab          Tab
	kind, ending text.ID // the filters
	ids          []store.GameID
	games        map[store.GameID]store.Game // those that have been on screen; empty if unreadable
	stats        solo.Stats
	rivals       []store.Rival
	rival        *store.Rival // whose games are listed, under Opponents

	part        Part             // of the statistics; empty until they are first shown
	report      *progress.Report // of that part, once it is known
	stopGrading func()
}

func (s *screen) Enter() {
	var err error
	switch s.tab {
	case Games:
		s.games = map[store.GameID]store.Game{}
		s.ids, err = s.Records.Find(s.filter())
	case Statistics:
		s.stats, err = s.Records.Stats(s.Today())
		rivals, failure := s.Records.Rivals()
		s.rivals = rivals
		if err == nil {
			err = failure
		}
		if s.part == "" {
			s.part = s.firstPart()
		}
	case Opponents:
		s.rivals, err = s.Records.Rivals()
		if err == nil && s.rival != nil {
			s.games = map[store.GameID]store.Game{}
			s.ids, err = s.Records.HistoryWith(s.rival.Last.Opponent.ID)
		}
	}
	s.Report(err)
	s.follow()
}

func (s *screen) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		s.rival = nil
	}
}

func (s *screen) View() kit.View {
	tabs := kit.Choice[Tab]{
		ID: "tab", Options: []Tab{Games, Statistics, Opponents}, Chosen: s.tab, Ground: look.Panel,
		Words: func(tab Tab) string { return s.T.T(text.ID(tab)) },
		Choose: func(tab Tab) {
			s.tab, s.rival = tab, nil
			s.Enter()
		},
	}
	var body kit.View
	id := kit.ID(s.tab)
	games := kit.List(len(s.ids), 58, 8, s.gameRow)
	switch {
	case s.rival != nil:
		id, body = kit.ID("rival."+s.rival.Last.Opponent.ID.String()), kit.Column(10, s.rivalHead(), games)
	case s.tab == Statistics:
		body = s.statistics()
	case s.tab == Opponents && len(s.rivals) > 0:
		body = s.opponents()
	case s.tab == Opponents:
		body = views.NothingYet(s.Shell, look.IconDuel, "history.no_opponents")
	case len(s.ids) == 0 && s.kind == kinds[0] && s.ending == endings[0]:
		body = views.NothingYet(s.Shell, look.IconHistory, "history.no_games")
	case len(s.ids) == 0:
		body = kit.Column(10, s.filters(), views.NothingYet(s.Shell, look.IconHistory, "history.no_match"))
	default:
		body = kit.Column(10, s.filters(), games)
	}
	return views.Tabbed(s.Shell, "rail.history", tabs, id, body)
}

func (s *screen) game(id store.GameID) store.Game {
	g, known := s.games[id]
	if !known {
		var err error
		if g, err = s.Records.Game(id); err != nil {
			g = store.Game{}
			s.Report(err)
		}
		if len(s.games) > 500 {
			clear(s.games)
		}
		s.games[id] = g
	}
	return g
}
