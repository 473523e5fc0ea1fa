// Package review is the screen that grades a finished game.
package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// progressAfter is how long an analysis may take before it shows its progress.
const progressAfter = 200 * time.Millisecond

// Ways are what the screen is handed.
type Ways struct {
	Duel    func(store.GameID) (store.Duel, error) // finds a duel's receipt
	Retry   func(board.Rules, []board.Row)         // starts practice from some rows
	Teacher views.Teacher
}

// screen looks back on a finished game of any mode.
type screen struct {
	*shell.Shell
	shell.Escapes
	Ways
	game     store.Game
	side     int // the one shown: 0 is mine
	lamp     views.Lamp
	unfolded map[kit.ID]bool
	solution views.Solution // of a puzzle

	began    time.Time
	at       int       // the guess whose card the player has come to, or -1
	turned   time.Time // when the cards last went there
	done     atomic.Int32
	analysed bool
	analyses [2]analysis // mine, then the opponent's
	odds     parts.Odds
}

// An analysis is all that the coach says of one side's rows.
type analysis struct {
	grades []solver.Grade // nil for answers that were lies
	given  int            // how many of the rows came with the game
	steps  [][]reason.Step
	missed []course.Miss // by each row
	par    []board.Row   // the solver's own game, if the secret is known
}

// Open shows a game's review over the present screen.
func Open(sh *shell.Shell, g store.Game, ways Ways) {
	back := shell.Escapes{Back: sh.WayBack()}
	sh.Visit(sh.Page(), &screen{Shell: sh, Ways: ways, game: g, Escapes: back, unfolded: map[kit.ID]bool{}})
}

func (s *screen) sides() [2][]board.Row {
	return [2][]board.Row{s.game.Rows(), s.game.TheirGuesses}
}

func (s *screen) Enter() {
	if s.game.Mode.Deduced() || s.analysed { // the way back from a lesson finds the cards as they were
		return
	}
	s.began = time.Now()
	ctx, g := s.Visiting(), s.game
	s.Background(func() func() {
		analyses := [2]analysis{s.analyse(ctx, 0, g.Secret), s.analyse(ctx, 1, g.MySecret)}
		analyses[0].given = len(g.Clues)
		var odds parts.Odds
		if views.Charted(g) {
			odds = views.Odds(g.Rules, s.sides(), g.MovedFirst)
		}
		return func() {
			s.analyses, s.odds, s.analysed = analyses, odds, true
			s.turnToVerdict()
		}
	})
}

// verdict sums up the side that is shown, if it has earned a mark. Its Row counts any given rows too.
func (s *screen) verdict() (v solver.Verdict, marked bool) {
	a := s.analyses[s.side]
	if !s.game.Marked()[s.side] || len(a.grades) <= a.given {
		return v, false
	}
	v = solver.Judge(s.game.Rules, a.grades[a.given:])
	v.Row += a.given
	return v, true
}

// turnToVerdict scrolls to the guess that mattered most, and lights its row.
func (s *screen) turnToVerdict() {
	s.turned, s.lamp, s.at = time.Now(), views.Lamp{}, -1
	if v, marked := s.verdict(); marked {
		s.lamp.Lit, s.at = []int{v.Row}, v.Row
	}
}

// turnBy goes so many guesses on, and gives the keys to that one's card.
func (s *screen) turnBy(guesses int) {
	if a := s.analyses[s.side]; len(a.grades) > a.given {
		s.at = max(a.given, min(s.at+guesses, len(a.grades)-1))
		s.turned, s.lamp = time.Now(), views.Lamp{Lit: []int{s.at}}
		s.Focus(kit.ID(fmt.Sprint("guess.", s.at)))
	}
}

func (s *screen) Key(k kit.Key) {
	switch k.Name {
	case fyne.KeyLeft:
		s.turnBy(-1)
	case fyne.KeyRight:
		s.turnBy(1)
	default:
		s.Escapes.Key(k)
	}
}

func (s *screen) analyse(ctx context.Context, side int, secret board.Code) (a analysis) {
	rules, rows := s.game.Rules, s.sides()[side]
	before := side * len(s.sides()[0])
	grades, err := solver.Review(ctx, rules, rows, func(done int) { s.done.Store(int32(before + done)) })
	if err != nil || len(rows) == 0 { // a cheat's answers may fit no secret
		return a
	}
	a.grades, a.steps = grades, reason.Game(rules, rows)
	for i, g := range grades {
		a.missed = append(a.missed, course.Missed(rules, rows[:i], g))
	}
	if rules.Check(secret) == nil && len(s.game.Clues) == 0 {
		a.par = solver.Solve(rules, secret, rows[0].Guess)
	}
	return a
}

func (s *screen) View() kit.View {
	g := s.game
	b := parts.Board{
		T: s.T, ID: "board.review", Digits: g.Rules.Digits, Rows: s.sides()[s.side],
		Totals: true, Lit: s.lamp.Lit, Full: true,
	}
	var coach kit.View
	if g.Mode.Deduced() {
		coach, b.Lit = s.solution.Card(s.Shell, g, s.Teacher), s.solution.Lit
	} else {
		coach = s.coach()
	}
	sheet := kit.Column(12, s.sideChoice(), kit.Sized(0, 30, s.secret()), kit.Grow(b.View()))
	body := kit.Row(s.Pick(22, 14), kit.Sized(s.Pick(320, 256), 0, sheet), kit.Grow(coach))
	return kit.Column(s.Pick(16, 10), s.head(), kit.Grow(body))
}

// actions are the buttons at the top right.
func (s *screen) actions() kit.View {
	receipt := kit.Button{ID: "receipt", Words: s.T.T("review.receipt"), Press: s.saveReceipt}
	return kit.Row(8,
		kit.When(s.game.Mode.AgainstPeer(), receipt),
		kit.When(explain.Shareable(s.game), views.ShareButton(s.Shell, s.game, kit.Plain)),
	)
}

// secret is the one that the side shown had to crack.
func (s *screen) secret() kit.View {
	switch g := s.game; {
	case g.Mode.SharedScreen():
		return views.OwnSecret(s.Shell, "watch.target", [2]board.Code{g.Secret, g.MySecret}[s.side])
	case !g.Mode.Dueled():
		return views.Secret(s.Shell, "solo.secret", g.Secret)
	case s.side == 0:
		return views.Secret(s.Shell, "duel.their_secret", g.Secret)
	}
	return views.OwnSecret(s.Shell, "duel.my_secret", s.game.MySecret)
}

// sideChoice picks the board to show, if the game has two.
func (s *screen) sideChoice() kit.View {
	if !s.game.Mode.TwoSided() {
		return nil
	}
	names := explain.Names(s.T, s.game)
	if s.game.Mode.Dueled() {
		names[1] = s.T.T("review.opponent")
	}
	return kit.Choice[int]{
		ID: "side", Options: []int{0, 1}, Chosen: s.side, Ground: look.Panel,
		Words: func(i int) string { return names[i] },
		Choose: func(i int) {
			s.side = i
			s.turnToVerdict()
		},
	}
}

func (s *screen) head() kit.View {
	g := s.game
	facts := []string{explain.Headline(s.T, g) + ". " + explain.Ending(s.T, g)}
	if g.Abandoned {
		facts = append(facts, s.T.T("history.abandoned"))
	}
	if g.Hints > 0 {
		facts = append(facts, s.T.N("solo.hints", g.Hints))
	}
	title, summary := explain.Title(s.T, g), strings.Join(facts, "  ·  ")
	return kit.Row(12,
		views.Back(s.Shell, "review.back", s.Back),
		kit.Grow(kit.Column(0,
			kit.Text{Words: title, Font: s.Pick(kit.Headline, kit.Large), Bold: true, OneLine: true, Foreign: true},
			kit.Text{Words: summary, Font: kit.Detail, Color: look.Muted, OneLine: true, Foreign: true},
		)),
		kit.Align(0, 0.5, s.actions()),
	)
}

// coach has the verdict stay over the cards, which scroll.
func (s *screen) coach() kit.View {
	const gap = 10
	a := s.analyses[s.side]
	switch {
	case !s.analysed:
		return kit.Column(0, s.progress())
	case len(s.sides()[s.side]) == a.given:
		return kit.Column(0, views.NothingYet(s.Shell, look.IconDots, "review.no_guesses"))
	case a.grades == nil:
		return kit.Column(0, views.NothingYet(s.Shell, look.IconWarning, "review.lies"))
	}
	cards := kit.Fit(func(r kit.Rect) kit.View {
		cards, open := s.cards(a)
		scroll := kit.Scroll{ID: "grades", Pin: int(s.turned.UnixMicro()), Child: kit.Column(gap, cards...)}
		if open > 0 {
			scroll.To = kit.Column(gap, cards[:open]...).Size(r.W).Height + gap
		}
		return scroll
	})
	return kit.Column(gap, s.verdictCard(a), kit.Grow(cards))
}

// cards returns those of a side, and the index of the one to open at.
func (s *screen) cards(a analysis) (cards []kit.View, open int) {
	var series []parts.Series
	for i, each := range s.analyses {
		line := parts.Series{Name: explain.Names(s.T, s.game)[i], Counts: []int{a.grades[0].Before}}
		for _, g := range each.grades {
			line.Counts = append(line.Counts, g.After)
		}
		if i == 0 || s.game.Mode.TwoSided() {
			series = append(series, line)
		}
	}
	chances := s.odds.Ended(views.Finish(s.game)).Chart(s.T, explain.ChanceTitle(s.T, s.game))
	if s.odds != nil {
		cards = append(cards, kit.Card(14, chances))
	}
	for i := a.given; i < len(a.grades); i++ {
		card := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 14, Child: s.grade(a, i)}
		if i == s.at {
			card.Stroke, open = look.Accent, len(cards)
		}
		cards = append(cards, card)
	}
	return append(cards, kit.Card(14, parts.Fall(s.T, series...)), kit.Note(s.T.T("review.legend"))), open
}

func (s *screen) progress() kit.View {
	return kit.Canvas{H: 80, Paint: func(p *kit.Painter, r kit.Rect) {
		p.Wake(progressAfter / 4)
		if p.Now.Sub(s.began) > progressAfter {
			share := float32(s.done.Load()) / float32(max(1, len(s.sides()[0])+len(s.sides()[1])))
			working := kit.Text{Words: s.T.T("review.working")}
			kit.Card(16, kit.Column(10, working, parts.Bar(share, 8, look.Accent))).Draw(p, r)
		}
	}}
}

func (s *screen) saveReceipt() {
	d, err := s.Duel(s.game.ID)
	if err != nil {
		s.Report(err)
		return
	}
	name := fmt.Sprintf("bullpen-receipt-%.12s.json", d.Game.ID)
	s.SaveFile("files.receipt_title", name, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(d.Saved.Receipt)
	})
}
