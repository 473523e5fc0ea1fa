package solo

import (
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/progress"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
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
	views.Desk
	game     store.Game
	saving   int // its changes that are yet to come back
	finale   views.Finale
	counts   []int // candidates at the start and after each row, once they are worked out
	streak   int
	standard views.Standard
	hint     hint
	paid     paid
	warning  bool           // the switch that checks guesses; it is off in each new game, since it costs hints
	answer   solo.Challenge // the number of mine that I have sent back for a friend's

	// In a puzzle.
	rated    views.Slow[effort, progress.Puzzles]
	solution views.Solution
}

// screenOf returns the screen that a page last had, if that is at the same game, and otherwise a new one.
func (a *Area) screenOf(page store.Page, g store.Game) *gameScreen {
	s := a.kept[page]
	if s != nil && s.game.ID == g.ID && s.saving > 0 {
		return s // the profile has yet to catch up with it
	}
	if s == nil || s.game.ID != g.ID || !slices.Equal(s.game.Guesses, g.Guesses) {
		s = &gameScreen{Area: a}
	}
	if a.kept == nil {
		a.kept = map[store.Page]*gameScreen{}
	}
	s.game, a.kept[page] = g, s
	return s
}

func (s *gameScreen) Enter() {
	s.hint.busy = false // leaving the screen has dropped that work
	s.count()
}

// count works out the counter and the streak, off the UI thread.
func (s *gameScreen) count() {
	g, today := s.game, s.Solo.Today()
	s.Background(func() func() {
		counts := solver.Counts(g.Rules, g.Rows())
		var stats solo.Stats
		if g.Mode.CountsForStreak() && g.Over() {
			stats, _ = s.Solo.Profile.Stats(today) // the statistics page reports a damaged profile
		}
		return func() {
			if len(g.Guesses) == len(s.game.Guesses) && g.Over() == s.game.Over() {
				s.counts, s.streak = counts, stats.Streak
			}
		}
	})
}

// A change saves the next state of a game, and returns it. With an error it returns the same one.
type change func(store.Game) (store.Game, error)

// save makes a change off the UI thread, to the game as the changes before it leave it.
func (s *gameScreen) save(c change, then func(error)) {
	s.saving++
	s.InTurn(func() {
		g := s.game
		s.Persist(func() (err error) {
			g, err = c(g)
			return err
		}, func(err error) {
			s.saving--
			then(s.advance(g, err))
		})
	})
}

// move saves a change that shows only once it is saved. The player's keys wait for that.
func (s *gameScreen) move(c change, then func(error)) {
	release := s.HoldInput()
	s.save(c, func(err error) {
		then(err)
		release()
	})
}

// advance takes the game after a change, and returns the change's error.
func (s *gameScreen) advance(next store.Game, err error) error {
	if errors.Is(err, solos.ErrNewDay) {
		s.game, _ = s.Solo.TodaysDaily()
		s.Desk = views.Desk{Editor: s.Editor} // the draft goes on to the new day, and what could be undone does not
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
		s.finale.Ended = time.Now()
		s.Chime(sound.Ending(next.Result))
		if len(next.Clues) == 0 { // with clues there was no primer
			views.EndPrimer(s.Shell, next.Rules, next.Guesses)
		}
		s.Ended()
	}
	return err
}

func (s *gameScreen) Key(k kit.Key) {
	switch g := s.game; {
	case k.Name == fyne.KeyF5 || k.Name == fyne.KeyN:
		if g.Mode.Hinted() {
			s.another(kit.Plain).Press()
		}
	case g.Over():
		switch {
		case s.finale.Heeds(k) && k.Name == fyne.KeyReturn:
			s.onward().Press()
		case k.Name == fyne.KeyR:
			s.Review(g)
		case k.Name == fyne.KeyEscape:
			s.leave()
		}
	case k.Name == fyne.KeyF3 || k.Name == fyne.KeyH:
		s.askHint()
	case k.Name == fyne.KeyEscape && s.hint.shown() != unasked && s.Draft.Code == "":
		s.hint.close()
	case k.Name == fyne.KeyE && len(s.Hints) > 0:
		s.showEarlierHints()
	case k.Name == fyne.KeyF7 || k.Name == fyne.KeyL:
		s.listRemaining()
	case k.Name == fyne.KeyReturn:
		code := s.Draft.Typed()
		guess := func(g store.Game) (store.Game, error) { return s.Solo.Guess(g, code) }
		s.move(guess, func(err error) { s.Sent(s.T, g.Rules, err) })
	case s.Edit(k, g.Rules):
		s.checkDraft()
	default:
		s.notes().Key(k)
	}
}

// Paste follows a link, and takes anything else as a guess.
func (s *gameScreen) Paste(pasted string) {
	if link, err := solos.FindLink(pasted); err == nil {
		s.OpenLink(link)
	} else if !s.game.Over() {
		s.Take(s.T, pasted, s.game.Rules)
		s.checkDraft()
	}
}

// notes returns the player's notes, with those that the game makes itself.
func (s *gameScreen) notes() *parts.Notepad {
	g := s.game
	save := func(notes notepad.Pad, done func()) {
		s.save(func(g store.Game) (store.Game, error) { return s.Solo.Note(g, notes) }, func(err error) {
			s.Report(err)
			done()
		})
	}
	n := s.Notes(s.Shell, g.Rules, g.Rows(), g.Notes, save)
	n.Auto = notepad.Auto(g.Rows())
	n.Wrong = n.Mine.Conflicts(n.Auto, g.Rules)
	return n
}

func (s *gameScreen) board() parts.Board {
	digits, rows := s.game.Rules.Digits, s.game.Rows()
	return parts.Board{T: s.T, ID: "board.solo", Motion: &s.Motion, Digits: digits, Rows: rows, Totals: true}
}

func (s *gameScreen) title() string { return explain.Title(s.T, s.game) }

func (s *gameScreen) View() kit.View {
	g, rows, puzzle := s.game, s.game.Rows(), s.game.Mode.Deduced()
	switch {
	case g.Over() && puzzle:
		return s.puzzleEnding()
	case g.Over():
		return s.ending()
	}
	b, status := s.board(), kit.Text{}
	b.Draft, b.Live, b.Notes = &s.Draft, true, s.notes()
	s.Keep(s.Shell, store.DeskName(s.Page()), g.ID, len(g.Guesses), b.Notes)
	switch repeated, objection := s.Repeated(rows), s.objection(); {
	case repeated != nil:
		b.Lit = repeated
	case objection != nil:
		words := s.T.T("hint.ruled_out", text.With{"Row": s.T.Number(objection[0] + 1)})
		b.Lit, status = objection, warning(words)
	case s.hint.shown() != unasked:
		b.Lit = s.hintRows()
	case puzzle:
		b.Lit, status = s.task()
	case len(g.Clues) > 0 && len(g.Guesses) == 0:
		status = kit.Text{Words: s.T.T("solo.new_secret"), Color: look.Link}
	case len(rows) > 0 && b.Notes.Mine == notepad.Pad{} && s.Settings().Taught:
		status = kit.Text{Words: s.T.T("legend.rows"), Color: look.Muted}
	}
	line := s.Line(s.T, rows, status)
	if len(rows) == 0 {
		line = kit.Column(0, line, kit.Align(0.5, 0, s.difficulty()), kit.Canvas{H: 8})
	}
	title := kit.Head(s.title(), s.Pick(kit.Title, kit.NarrowTitle))
	back := views.Back(s.Shell, s.Entry().Label, s.leave)
	change := kit.When(g.Mode.Aided(), s.kindLink())
	keypad := parts.Keypad{
		T: s.T, Marks: board.KeyMarks(rows), Notes: b.Notes,
		Submit: s.T.T("keypad.guess"), Live: true, Press: s.SendKey,
	}
	t := views.Table{
		Head:  kit.Column(0, kit.Row(10, back, kit.Grow(title), change), s.subtitle()),
		Board: b.View(), Help: s.hintCard(), Line: line, Keypad: keypad,
		Above: s.counter(), Notes: b.Notes, Below: s.aids(), Foot: s.foot(),
	}
	if t.Help == nil && len(g.Clues) == 0 {
		t.Help = views.Primer(s.Shell, g.Rules, rows)
	}
	if puzzle {
		t.Above = s.ratingBox()
	}
	return t.View(s.Shell)
}

// facts says what kind of game it is, in a line.
func (s *gameScreen) facts() string {
	g := s.game
	facts := explain.Facts(s.T, g)
	if g.Day > 0 {
		facts = []string{s.T.Date(g.Day.Start()), s.T.Difficulty(g.Rules.Format)}
	}
	if g.Hints > 0 {
		facts = append(facts, s.T.N("solo.hints", g.Hints))
	}
	return strings.Join(facts, text.Dot)
}

func (s *gameScreen) subtitle() kit.View {
	var link kit.View
	if s.game.Mode.CountsForStreak() {
		link = s.dayWatch()
	}
	facts := kit.Text{Words: s.facts(), Font: s.Pick(kit.Detail, kit.Small), Color: look.Muted, OneLine: true}
	return kit.Sized(0, 26, kit.Lead(14, facts, link))
}

func (s *gameScreen) kindLink() kit.View {
	ask := func() { s.AskKind(s.game.Rules) }
	return kit.Button{ID: "kind", Words: s.T.T("solo.change"), Style: kit.Link, Press: ask}
}

// leave goes to the page that the game lies under.
func (s *gameScreen) leave() { s.Entry().Open() }

func (s *gameScreen) difficulty() kit.View {
	g := s.game
	choose := func(f board.Format) {
		s.move(func(g store.Game) (store.Game, error) { return s.Solo.Choose(g, f) }, s.Report)
	}
	choice := views.Either(s.Shell, "difficulty", g.Rules.Format, func(f board.Format) {
		forgoesStreak := g.Mode.CountsForStreak() && f == solo.Easy && g.Rules.Format != solo.Easy
		if !forgoesStreak {
			choose(f)
			return
		}
		s.Warn(shell.Dialog{
			Title: "daily.easy_title", Body: s.Says("daily.easy_body"),
			Dismiss: "daily.stay_normal", Confirm: "daily.play_easy",
		}, func() { choose(f) })
	}, solo.Easy, "solo.easy", solo.Normal, "solo.normal")
	choice.Ground = look.Panel
	return choice
}
