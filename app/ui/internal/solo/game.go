package solo

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/app/ui/sound"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

// gameScreen is one game alone, in any mode.
type gameScreen struct {
	*Area
	views.Editor
	game   store.Game
	motion parts.Motion
	ended  time.Time
	counts []int // candidates at the start and after each row, once they are worked out
	streak int
	hint   hint
}

func (a *Area) newGameScreen(g store.Game) *gameScreen { return &gameScreen{Area: a, game: g} }

func (s *gameScreen) Enter() { s.count() }

// count works out the counter and the streak, off the UI thread.
func (s *gameScreen) count() {
	g, today := s.game, s.Solo.Today()
	s.Background(func() func() {
		counts := solver.Counts(g.Rules, g.Guesses)
		var stats solo.Stats
		if g.Mode == store.ModeDaily && g.Over() {
			stats, _ = s.Solo.Profile.Stats(today) // the statistics page reports a damaged profile
		}
		return func() {
			if len(g.Guesses) == len(s.game.Guesses) && g.Over() == s.game.Over() {
				s.counts, s.streak = counts, stats.Streak
			}
		}
	})
}

// advance takes the game after a move, and returns the move's error.
func (s *gameScreen) advance(next store.Game, err error) error {
	if errors.Is(err, play.ErrNewDay) {
		s.game, _ = s.Solo.TodaysDaily()
		if s.game.ID == "" {
			s.GoTo(shell.PageDaily)
		} else {
			s.count()
		}
		return err
	}
	before := s.game
	s.game = next
	if len(next.Guesses) == len(before.Guesses) && next.Over() == before.Over() {
		return err
	}
	s.hint.reset()
	s.count()
	if next.Over() {
		s.ended = time.Now()
		s.Chime(sound.Ending(next.Result))
		s.Set(func(set *store.Settings) { set.Taught = true })
		s.Ended()
	}
	return err
}

func (s *gameScreen) Key(k kit.Key) {
	switch g := s.game; {
	case k.Name == fyne.KeyF5 || k.Name == fyne.KeyN:
		if g.Mode == store.ModePractice {
			s.newPractice(g.Rules)
		}
	case g.Over():
		if k.Name == fyne.KeyReturn && time.Since(s.ended) >= views.Afterglow {
			s.onward().Press()
		}
	case k.Name == kit.KeyNote:
		s.note(g.Notes.PressDigit(k.Digit))
	case k.Name == fyne.KeyF3 || k.Name == fyne.KeyH:
		s.askHint()
	case k.Name == fyne.KeyReturn:
		s.Sent(s.T, g.Rules, s.advance(s.Solo.Guess(g, s.Draft.Code)))
	default:
		s.Edit(k, g.Rules)
	}
}

func (s *gameScreen) Paste(pasted string) {
	if !s.game.Over() {
		s.Take(s.T, pasted, s.game.Rules)
	}
}

func (s *gameScreen) note(notes notepad.Pad) { s.Report(s.advance(s.Solo.Note(s.game, notes))) }

func (s *gameScreen) newPractice(kind board.Rules) {
	s.playGame(shell.PagePractice)(s.Solo.NewPractice(kind))
}

func (s *gameScreen) View() kit.View {
	g := s.game
	b := parts.Board{T: s.T, ID: "board.solo", Motion: &s.motion, Digits: g.Rules.Digits, Rows: g.Guesses, Totals: true, Lit: s.hint.remark.Rows}
	if !g.Over() {
		b.Draft, b.Live = &s.Draft, true
	}
	return kit.Fit(func(r kit.Rect) kit.View {
		foot := s.ending()
		if !g.Over() {
			keypad := parts.Keypad{T: s.T, Marks: board.KeyMarks(g.Guesses), Submit: s.T.T("keypad.guess"), Live: true, Press: s.Key}
			foot = kit.Column(0,
				s.Line(s.T, g.Guesses, s.banner()),
				kit.Limit(views.KeypadHeight(s.Shell, r)*parts.KeypadShape, 34, kit.Row(10, s.difficulty(), kit.Grow(s.guessesLeft()))),
				kit.Canvas{H: 8}, kit.Grow(keypad.View()),
			)
		}
		return kit.Layers(kit.Row(s.Pick(18, 14),
			kit.Grow(views.Page(s.Shell, explain.Title(s.T, g), s.subtitle(), kit.Column(0, kit.Grow(b.View()), kit.Sized(0, 80+views.KeypadHeight(s.Shell, r), foot)))),
			kit.Sized(views.SideWidth(s.Shell), 0, s.side()),
		), kit.When(g.Result == board.Win, parts.Confetti(s.ended)))
	})
}

func (s *gameScreen) subtitle() kit.View {
	g := s.game
	facts := s.T.Kind(g.Rules)
	if g.Day > 0 {
		facts = []string{s.T.Date(g.Day.Start())}
	}
	if g.Hints > 0 {
		facts = append(facts, s.T.N("solo.hints", g.Hints))
	}
	var link kit.View
	switch g.Mode {
	case store.ModePractice:
		link = kit.Button{ID: "kind", Words: s.T.T("solo.change"), Style: kit.Link, Press: s.askKind}
	case store.ModeArchive:
		link = s.toCalendar(kit.Link)
	case store.ModeFriend:
		link = s.toLinks(kit.Link)
	case store.ModeDaily:
		link = s.dayWatch()
	}
	return kit.Sized(0, 26, kit.Row(14, kit.Text{Words: strings.Join(facts, "  ·  "), Font: kit.Detail, Color: look.Muted, OneLine: true}, link))
}

func (s *gameScreen) toCalendar(style kit.Style) kit.Button {
	return kit.Button{ID: kit.ID(fmt.Sprint("calendar.", style)), Words: s.T.T("archive.calendar"), Style: style, Press: func() {
		s.Set(func(set *store.Settings) { set.Archive = "" })
		s.Visit(shell.PageArchive, s.newArchiveScreen(s.game.Day))
	}}
}

func (s *gameScreen) toLinks(style kit.Style) kit.Button {
	return kit.Button{ID: kit.ID(fmt.Sprint("links.", style)), Words: s.T.T("friend.another"), Style: style, Press: func() {
		s.Set(func(set *store.Settings) { set.Friend = "" })
		s.GoTo(shell.PageFriend)
	}}
}

func (s *gameScreen) banner() kit.Text {
	if s.hint.remark.Words != "" {
		return kit.Text{Words: s.hint.remark.Words, Color: look.Link, Bold: true}
	}
	return views.Lesson(s.Shell, s.game.Rules, s.game.Guesses, kit.Text{})
}

func (s *gameScreen) difficulty() kit.View {
	g := s.game
	choose := func(f board.Format) { s.Report(s.advance(s.Solo.Choose(g, f))) }
	choice := views.Either(s.Shell, "difficulty", g.Rules.Format, func(f board.Format) {
		if g.Mode != store.ModeDaily || f != solo.Easy || g.Rules.Format == solo.Easy {
			choose(f)
			return
		}
		s.Show(&shell.Dialog{Title: "daily.easy_title", Body: s.Says("daily.easy_body"), Dismiss: "daily.stay_normal", Confirm: "daily.play_easy", Style: kit.Warning, Act: func() {
			s.Dismiss()
			choose(f)
		}})
	}, solo.Easy, "solo.easy", solo.Normal, "solo.normal")
	choice.Ground = look.Panel
	if len(g.Guesses) > 0 {
		choice.Options, choice.Choose = []board.Format{g.Rules.Format}, nil
	}
	return choice
}

func (s *gameScreen) guessesLeft() kit.View {
	words := kit.Text{Words: s.T.T("solo.no_limit"), Font: kit.Detail, Color: look.Muted, Align: 1, OneLine: true}
	if left := solo.NormalGuesses - len(s.game.Guesses); s.game.Rules.Format == solo.Normal {
		words.Words = s.T.N("solo.left", left)
		if left <= 3 {
			words.Color, words.Bold = look.Danger, true
		}
	}
	return words
}

func (s *gameScreen) askKind() {
	kind := s.game.Rules
	s.Show(&shell.Dialog{
		Title: "solo.kind", Dismiss: "dialog.cancel", Confirm: "solo.new_game", Style: kit.Primary, Act: func() { s.newPractice(kind) },
		Body: func() kit.View {
			digits, repeats := views.KindForm(s.Shell, kind, func(r board.Rules) { kind = r })
			return kit.Column(12, digits, repeats)
		},
	})
}
