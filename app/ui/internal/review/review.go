// Package review is the screen that grades a finished game.
package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solver"
)

// progressAfter is how long an analysis may take before it shows its progress.
const progressAfter = 200 * time.Millisecond

// screen looks back on a finished game of any mode.
type screen struct {
	*shell.Shell
	shell.Keyless
	duel  func(store.GameID) (store.Duel, error)
	game  store.Game
	back  func()
	side  int // the one shown: 0 is mine
	lit   []int
	litBy kit.ID

	began    time.Time
	done     atomic.Int32
	analysed bool
	grades   [2][]solver.Grade // mine, then the opponent's; nil for answers that were lies
}

// Open shows a game's review over the present screen. duel finds a duel's receipt.
func Open(sh *shell.Shell, g store.Game, duel func(store.GameID) (store.Duel, error)) {
	sh.Visit(sh.Page(), &screen{Shell: sh, duel: duel, game: g, back: sh.WayBack()})
}

func (s *screen) sides() [2][]board.Row {
	return [2][]board.Row{s.game.Guesses, s.game.TheirGuesses}
}

func (s *screen) Enter() {
	s.began = time.Now()
	ctx := s.Visiting()
	s.Background(func() func() {
		grades := s.analyse(ctx)
		return func() { s.grades, s.analysed = grades, true }
	})
}

func (s *screen) analyse(ctx context.Context) (grades [2][]solver.Grade) {
	before := 0
	for i, rows := range s.sides() {
		// A cheat's answers may fit no secret, which leaves that side without grades.
		grades[i], _ = solver.Review(ctx, s.game.Rules, rows, func(done int) { s.done.Store(int32(before + done)) })
		before += len(rows)
	}
	return grades
}

func (s *screen) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		s.back()
	}
}

func (s *screen) View() kit.View {
	g, side := s.game, s.side
	secret := views.Secret(s.Shell, "solo.secret", g.Secret)
	action, whose := kit.View(views.ShareButton(s.Shell, g, kit.Plain)), kit.View(nil)
	if g.Mode.TwoSided() {
		names := explain.Names(s.T, g)
		secrets := [2]kit.View{views.OwnSecret(s.Shell, "watch.target", g.Secret), views.OwnSecret(s.Shell, "watch.target", g.MySecret)}
		action = kit.Canvas{}
		if g.Mode.Dueled() {
			action, names[1] = kit.Button{ID: "receipt", Words: s.T.T("review.receipt"), Press: s.saveReceipt}, s.T.T("review.opponent")
			secrets = [2]kit.View{views.Secret(s.Shell, "duel.their_secret", g.Secret), views.OwnSecret(s.Shell, "duel.my_secret", g.MySecret)}
		}
		secret, whose = secrets[side], kit.Choice[int]{
			ID: "side", Options: []int{0, 1}, Words: func(i int) string { return names[i] }, Chosen: side, Ground: look.Panel,
			Choose: func(i int) { s.side, s.lit = i, nil },
		}
	}
	facts := []string{explain.Headline(s.T, g) + ". " + explain.Ending(s.T, g)}
	if g.Abandoned {
		facts = append(facts, s.T.T("history.abandoned"))
	}
	if g.Hints > 0 {
		facts = append(facts, s.T.N("solo.hints", g.Hints))
	}
	head := kit.Row(12,
		kit.Align(0, 0.5, kit.Button{ID: "back", Words: s.T.T("review.back"), Icon: look.IconBack, IconOnly: true, Press: s.back}),
		kit.Grow(kit.Column(0,
			kit.Text{Words: explain.Title(s.T, g), Font: s.Pick(kit.Headline, kit.Large), Bold: true, OneLine: true, Foreign: true},
			kit.Text{Words: strings.Join(facts, "  ·  "), Font: kit.Detail, Color: look.Muted, OneLine: true, Foreign: true},
		)),
		kit.Align(0, 0.5, action),
	)
	rows := s.sides()[side]
	b := parts.Board{T: s.T, ID: "board.review", Digits: g.Rules.Digits, Rows: rows, Totals: true, Lit: s.lit, Full: true}
	return kit.Column(s.Pick(16, 10), head, kit.Grow(kit.Row(s.Pick(22, 14),
		kit.Sized(s.Pick(320, 256), 0, kit.Column(12, whose, kit.Sized(0, 30, secret), kit.Grow(b.View()))),
		kit.Grow(kit.Scroll{ID: "grades", Pin: int(s.began.UnixMilli()) + side, Child: kit.Column(10, s.analysis(side)...)}),
	)))
}

func (s *screen) analysis(side int) []kit.View {
	switch {
	case !s.analysed:
		return []kit.View{s.progress()}
	case len(s.sides()[side]) == 0:
		return []kit.View{views.NothingYet(s.Shell, look.IconDots, "review.no_guesses")}
	case s.grades[side] == nil:
		return []kit.View{views.NothingYet(s.Shell, look.IconWarning, "review.lies")}
	}
	var series []parts.Series
	for i, grades := range s.grades {
		line := parts.Series{Name: explain.Names(s.T, s.game)[i], Counts: []int{s.grades[side][0].Before}}
		for _, g := range grades {
			line.Counts = append(line.Counts, g.After)
		}
		if i == 0 || s.game.Mode.TwoSided() {
			series = append(series, line)
		}
	}
	cards := []kit.View{kit.Card(14, parts.Fall(s.T, series...))}
	for i, g := range s.grades[side] {
		cards = append(cards, s.gradeCard(i, g))
	}
	return append(cards, kit.Note(s.T.T("review.legend")))
}

func (s *screen) progress() kit.View {
	return kit.Canvas{H: 80, Paint: func(p *kit.Painter, r kit.Rect) {
		p.Wake(progressAfter / 4)
		if p.Now.Sub(s.began) > progressAfter {
			share := float32(s.done.Load()) / float32(max(1, len(s.game.Guesses)+len(s.game.TheirGuesses)))
			kit.Card(16, kit.Column(10, kit.Text{Words: s.T.T("review.working")}, parts.Bar(share, 8, look.Accent))).Draw(p, r)
		}
	}}
}

func (s *screen) gradeCard(i int, g solver.Grade) kit.View {
	meter := func(label text.ID, value int, role look.Role) kit.View {
		return kit.Row(4, kit.Note(s.T.T(label)), kit.Head(s.T.Number(value), kit.Body).In(role))
	}
	skill := look.Bull
	if g.Skill < 60 {
		skill = look.Danger
	} else if g.Skill < 90 {
		skill = look.Cow
	}
	items := []kit.View{
		kit.Row(12, kit.Grow(kit.Head(s.T.Number(i+1)+".  "+string(g.Guess), kit.Subheading)), meter("review.skill", g.Skill, skill), meter("review.luck", g.Luck, look.Text)),
		parts.Removal(s.T, g.Before, g.After, kit.Small),
	}
	for n, remark := range s.T.Remarks(g) {
		items = append(items, s.remark(kit.ID(fmt.Sprint("remark.", i, ".", n)), remark))
	}
	return kit.Card(14, kit.Column(6, items...))
}

// remark shows a sentence. One that rests on rows lights them on the board when
// the pointer or the focus comes to it.
func (s *screen) remark(id kit.ID, r text.Remark) kit.View {
	words := kit.Text{Words: r.Words, Font: kit.Detail}
	if len(r.Rows) == 0 {
		return words
	}
	light := func() { s.lit, s.litBy = r.Rows, id }
	return kit.Pressable(kit.Control{ID: id, Label: r.Words, Radius: 4, Press: light, Enter: light}, func(bool) kit.View {
		words.Color = look.Link
		if s.litBy == id && slices.Equal(s.lit, r.Rows) {
			return kit.Box{Fill: look.Active, Radius: 4, Child: words}
		}
		return words
	})
}

func (s *screen) saveReceipt() {
	d, err := s.duel(s.game.ID)
	if err != nil {
		s.Report(err)
		return
	}
	s.Download(fmt.Sprintf("bullpen-receipt-%.12s.json", d.Game.ID), func(w io.Writer) error { return json.NewEncoder(w).Encode(d.Saved.Receipt) })
}
