package history

import (
	"errors"
	"slices"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// The options of the two filters, by their words. The first of each admits every game.
var (
	kinds   = kindOptions()
	endings = []text.ID{"filter.any", "filter.won", "filter.lost", "filter.unfinished"}
	results = map[text.ID][]board.Outcome{
		"filter.won":        {board.Win},
		"filter.lost":       {board.Loss},
		"filter.unfinished": {""},
	}
)

func kindOptions() []text.ID {
	options := []text.ID{"filter.all"}
	for _, mode := range store.Modes() {
		if group := explain.Group(mode); !slices.Contains(options, group) {
			options = append(options, group)
		}
	}
	return options
}

func (s *screen) filter() store.Filter {
	f := store.Filter{Results: results[s.ending], Mine: s.ending == "filter.won" || s.ending == "filter.lost"}
	for _, mode := range store.Modes() {
		if explain.Group(mode) == s.kind {
			f.Modes = append(f.Modes, mode)
		}
	}
	return f
}

func (s *screen) filters() kit.View {
	choice := func(id kit.ID, options []text.ID, chosen *text.ID) kit.View {
		return kit.Choice[text.ID]{
			ID: id, Options: options, Chosen: *chosen, Ground: look.Panel,
			Words: func(words text.ID) string { return s.T.T(words) },
			Choose: func(option text.ID) {
				*chosen = option
				s.Enter()
			},
		}
	}
	tidy := kit.Button{
		ID: "tidy", Words: s.T.T("history.tidy"), Icon: look.IconBin, Style: kit.Link,
		Press: s.askToTidy,
	}
	untidy := s.kind == explain.Group(store.ModePractice) || s.ending == "filter.unfinished"
	return kit.Flow(8,
		choice("kind", kinds, &s.kind), choice("ending", endings, &s.ending), kit.When(untidy, kit.Pad(6, 4, tidy)),
	)
}

// askToTidy deletes many practice games: those left unfinished, or all. It spares the one that is being played.
func (s *screen) askToTidy() {
	practice := []store.Mode{store.ModePractice}
	all, err := s.Records.Find(store.Filter{Modes: practice})
	unfinished, failure := s.Records.Find(store.Filter{Modes: practice, Results: results["filter.unfinished"]})
	if err := errors.Join(err, failure); err != nil {
		s.Report(err)
		return
	}
	var spared kit.View
	if playing := s.Settings().Practice; slices.Contains(unfinished, playing) {
		spared = kit.Note(s.T.T("history.spared"))
		isPlaying := func(id store.GameID) bool { return id == playing }
		all, unfinished = slices.DeleteFunc(all, isPlaying), slices.DeleteFunc(unfinished, isPlaying)
	}
	if len(all) == 0 {
		s.Announce(s.T.T("history.nothing_to_tidy"))
		return
	}
	every := len(unfinished) == 0
	chosen := func() []store.GameID {
		if every {
			return all
		}
		return unfinished
	}
	s.askToDelete("history.tidy", chosen, func() kit.View {
		choose := func(on bool) { every = on }
		which := views.Either(s.Shell, "which", every, choose, false, "filter.unfinished", true, "filter.all")
		return kit.Column(8, which, spared)
	})
}

// askToDelete deletes some games, once the player confirms. choice may change which.
func (s *screen) askToDelete(title text.ID, games func() []store.GameID, choice func() kit.View) {
	s.Warn(shell.Dialog{
		Title: title, Confirm: "history.delete",
		Body: func() kit.View {
			return kit.Column(12, choice(), kit.Text{Words: s.T.N("history.delete_body", len(games()))})
		},
	}, func() {
		chosen := games()
		s.Move(func() error { return s.Records.Delete(chosen) }, func(err error) {
			s.Announce(s.T.N("history.deleted", len(chosen)))
			s.Report(err)
			if s.Screen() == s {
				s.Enter()
			}
		})
	})
}
