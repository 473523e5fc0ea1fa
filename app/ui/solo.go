package ui

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

// soloScreen is one game alone, in any mode.
type soloScreen struct {
	*window
	typist
	game   store.Game
	motion parts.Motion
	ended  time.Time
	counts []int // candidates at the start and after each row, once they are worked out
	streak int
	hint   hint
}

func newSoloScreen(w *window, g store.Game) *soloScreen { return &soloScreen{window: w, game: g} }

func (s *soloScreen) enter() { s.count() }

// count works out the counter and the streak, off the UI thread.
func (s *soloScreen) count() {
	g, today := s.game, s.solo.Today()
	s.background(func() func() {
		counts := solver.Counts(g.Rules, g.Guesses)
		var stats solo.Stats
		if g.Mode == store.ModeDaily && g.Over() {
			stats, _ = s.profile.Stats(today) // the statistics page reports a damaged profile
		}
		return func() {
			if len(g.Guesses) == len(s.game.Guesses) && g.Over() == s.game.Over() {
				s.counts, s.streak = counts, stats.Streak
			}
		}
	})
}

// advance takes the game after a move, and returns the move's error.
func (s *soloScreen) advance(next store.Game, err error) error {
	if errors.Is(err, play.ErrNewDay) {
		s.game, _ = s.solo.TodaysDaily()
		if s.game.ID == "" {
			s.goTo(pageDaily)
		} else {
			s.count()
		}
		return err
	}
	before := s.game
	if s.game = next; len(next.Guesses) == len(before.Guesses) && next.Over() == before.Over() {
		return err
	}
	s.hint.reset()
	if s.count(); next.Over() {
		s.ended = time.Now()
		s.chime(sound.Ending(next.Result))
		s.set(func(set *store.Settings) { set.Taught = true })
	}
	return err
}

func (s *soloScreen) key(k kit.Key) {
	switch g := s.game; {
	case k.Name == fyne.KeyF5 || k.Name == fyne.KeyN:
		if g.Mode == store.ModePractice {
			s.newPractice(g.Rules)
		}
	case g.Over():
		if k.Name == fyne.KeyReturn && time.Since(s.ended) >= afterglow {
			s.onward().Press()
		}
	case k.Name == kit.KeyNote:
		s.note(g.Notes.PressDigit(k.Digit))
	case k.Name == fyne.KeyF3 || k.Name == fyne.KeyH:
		s.askHint()
	case k.Name == fyne.KeyReturn:
		s.sent(s.t, g.Rules, s.advance(s.solo.Guess(g, s.draft.Code)))
	default:
		s.edit(k, g.Rules)
	}
}

func (s *soloScreen) paste(pasted string) {
	if !s.game.Over() {
		s.take(s.t, pasted, s.game.Rules)
	}
}

func (s *soloScreen) note(notes notepad.Pad) { s.report(s.advance(s.solo.Note(s.game, notes))) }

func (s *soloScreen) newPractice(kind board.Rules) {
	s.playGame(pagePractice)(s.solo.NewPractice(kind))
}

func (s *soloScreen) view() kit.View {
	g := s.game
	b := parts.Board{T: s.t, ID: "board.solo", Motion: &s.motion, Digits: g.Rules.Digits, Rows: g.Guesses, Totals: true, Lit: s.hint.remark.Rows}
	if !g.Over() {
		b.Draft, b.Live = &s.draft, true
	}
	return kit.Fit(func(r kit.Rect) kit.View {
		foot := s.ending()
		if !g.Over() {
			keypad := parts.Keypad{T: s.t, Marks: board.KeyMarks(g.Guesses), Submit: s.t.T("keypad.guess"), Live: true, Press: s.key}
			foot = kit.Column(0,
				s.line(s.t, g.Guesses, s.banner()),
				kit.Limit(s.keypadHeight(r)*parts.KeypadShape, 34, kit.Row(10, s.difficulty(), kit.Grow(s.guessesLeft()))),
				kit.Canvas{H: 8}, kit.Grow(keypad.View()),
			)
		}
		return kit.Layers(kit.Row(s.pick(18, 14),
			kit.Grow(s.page(explain.Title(s.t, g), s.subtitle(), kit.Column(0, kit.Grow(b.View()), kit.Sized(0, 80+s.keypadHeight(r), foot)))),
			kit.Sized(s.sideWidth(), 0, s.side()),
		), kit.When(g.Result == board.Win, parts.Confetti(s.ended)))
	})
}

func (s *soloScreen) subtitle() kit.View {
	g := s.game
	facts := s.t.Kind(g.Rules)
	if g.Day > 0 {
		facts = []string{s.t.Date(g.Day.Start())}
	}
	if g.Hints > 0 {
		facts = append(facts, s.t.N("solo.hints", g.Hints))
	}
	var link kit.View
	switch g.Mode {
	case store.ModePractice:
		link = kit.Button{ID: "kind", Words: s.t.T("solo.change"), Style: kit.Link, Press: s.askKind}
	case store.ModeArchive:
		link = s.toCalendar(kit.Link)
	case store.ModeFriend:
		link = s.toLinks(kit.Link)
	case store.ModeDaily:
		link = s.dayWatch()
	}
	return kit.Sized(0, 26, kit.Row(14, kit.Text{Words: strings.Join(facts, "  ·  "), Font: 14, Color: look.Muted, OneLine: true}, link))
}

func (s *soloScreen) toCalendar(style kit.Style) kit.Button {
	return kit.Button{ID: kit.ID(fmt.Sprint("calendar.", style)), Words: s.t.T("archive.calendar"), Style: style, Press: func() {
		s.set(func(set *store.Settings) { set.Archive = "" })
		s.visit(pageArchive, newArchiveScreen(s.window, s.game.Day))
	}}
}

func (s *soloScreen) toLinks(style kit.Style) kit.Button {
	return kit.Button{ID: kit.ID(fmt.Sprint("links.", style)), Words: s.t.T("friend.another"), Style: style, Press: func() {
		s.set(func(set *store.Settings) { set.Friend = "" })
		s.goTo(pageFriend)
	}}
}

func (s *soloScreen) banner() kit.Text {
	if s.hint.remark.Words != "" {
		return kit.Text{Words: s.hint.remark.Words, Color: look.Link, Bold: true}
	}
	return s.lesson(s.game.Rules, s.game.Guesses, kit.Text{})
}

func (s *soloScreen) difficulty() kit.View {
	g := s.game
	choose := func(f board.Format) { s.report(s.advance(s.solo.Choose(g, f))) }
	choice := either(s.window, "difficulty", g.Rules.Format, func(f board.Format) {
		if g.Mode != store.ModeDaily || f != solo.Easy || g.Rules.Format == solo.Easy {
			choose(f)
			return
		}
		s.show(&dialog{title: "daily.easy_title", body: s.says("daily.easy_body"), dismiss: "daily.stay_normal", confirm: "daily.play_easy", style: kit.Warning, act: func() {
			s.dismiss()
			choose(f)
		}})
	}, solo.Easy, "solo.easy", solo.Normal, "solo.normal")
	if choice.Ground = look.Panel; len(g.Guesses) > 0 {
		choice.Options, choice.Choose = []board.Format{g.Rules.Format}, nil
	}
	return choice
}

func (s *soloScreen) guessesLeft() kit.View {
	words := kit.Text{Words: s.t.T("solo.no_limit"), Font: 14, Color: look.Muted, Align: 1, OneLine: true}
	if left := solo.NormalGuesses - len(s.game.Guesses); s.game.Rules.Format == solo.Normal {
		if words.Words = s.t.N("solo.left", left); left <= 3 {
			words.Color, words.Bold = look.Danger, true
		}
	}
	return words
}

func (s *soloScreen) askKind() {
	kind := s.game.Rules
	s.show(&dialog{
		title: "solo.kind", dismiss: "dialog.cancel", confirm: "solo.new_game", style: kit.Primary, act: func() { s.newPractice(kind) },
		body: func() kit.View {
			digits, repeats := s.kindForm(kind, func(r board.Rules) { kind = r })
			return kit.Column(12, digits, repeats)
		},
	})
}
