package views

import (
	"cmp"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/match"
)

// afterglow is how long keys are ignored once a game has ended, since they were meant for the game.
const afterglow = 700 * time.Millisecond

// A Finale is what an ending remembers between drawings.
type Finale struct {
	Ended time.Time // zero for a game that ended before it was shown

	typed     time.Time // when a digit last came
	drawn     bool
	waylaid   bool // the pointer lay where the buttons came
	closeness string
	of        telling
	examined  Slow[int, postMortem] // by the count of rows
}

// A telling is all that the sentence on how close it was depends on. An answer may still come after the end.
type telling struct {
	language text.Language
	rows     int
	reason   board.Reason
}

func (f *Finale) lingers() bool { return time.Since(f.Ended) < afterglow }

// Heeds reports whether a key is meant for the ending, and not for the game that has just ended.
func (f *Finale) Heeds(k kit.Key) bool {
	if k.Name == kit.KeyDigit {
		f.typed = time.Now()
	}
	tooLate := k.Name == fyne.KeyReturn && time.Since(f.typed) < 3*time.Second // it ends a guess
	return !f.lingers() && !tooLate
}

// An Ending is the page of a game that is over. Its buttons are at the top, far from Resign and Give up.
type Ending struct {
	Game          store.Game
	Cause         string   // in place of the game's own sentence, if more is known
	More          kit.View // under the sentence
	Aside         kit.View // over the buttons
	First, Second kit.View
	Links         []kit.View
	Body          kit.View
}

// View returns the page.
func (f *Finale) View(s *shell.Shell, e Ending) kit.View {
	g := e.Game
	now := telling{language: s.T.Language(), rows: len(g.Guesses) + len(g.TheirGuesses), reason: g.Reason}
	if now != f.of {
		f.of, f.closeness = now, explain.Closeness(s.T, g)
	}
	outcome := explain.Outcome(g)
	color := OutcomeColors[outcome]
	card := kit.Box{Fill: look.Panel, Stroke: color, Radius: 14, PadX: s.Pick(24, 14), PadY: s.Pick(12, 8)}
	if outcome == board.Win {
		card.Fill = look.Won
	}
	actions := kit.Column(4,
		kit.Sized(0, s.Pick(66, 58), kit.Layers(e.Aside)),
		kit.Sized(0, s.Pick(44, 40), kit.Even(8, e.First, e.Second)),
		kit.Sized(0, 26, kit.Align(1, 0.5, kit.Row(16, e.Links...))),
	)
	headline := kit.Head(explain.Headline(s.T, g), s.Pick(40, kit.BigFigure)).In(color)
	sentence := cmp.Or(e.Cause, strings.TrimSpace(explain.Ending(s.T, g)+" "+f.closeness))
	words := kit.Column(2, headline, kit.Text{Words: sentence, Font: s.Pick(kit.Value, kit.Small)}, e.More)
	card.Child = kit.Row(s.Pick(20, 12),
		kit.Grow(kit.Align(0, 0.5, kit.Wide(words))),
		kit.Sized(s.Pick(320, 276), 0, f.guard(kit.Align(0, 0, kit.Wide(actions)))),
	)
	page := kit.Column(s.Pick(14, 8), card, kit.Grow(e.Body))
	return kit.Layers(page, kit.When(outcome == board.Win, parts.Confetti(f.Ended)))
}

// guard keeps a click that was meant for the notepad from landing on the buttons that have taken its place.
func (f *Finale) guard(buttons kit.View) kit.View {
	return kit.Canvas{H: buttons.Size(300).Height, Paint: func(p *kit.Painter, r kit.Rect) {
		if !f.drawn {
			f.drawn, f.waylaid = true, p.Pointing(r)
		}
		if f.lingers() && f.waylaid {
			p.Wake(afterglow - time.Since(f.Ended))
			buttons = kit.Mute(buttons)
		}
		buttons.Draw(p, r)
	}}
}

// SeriesScore shows the wins of two players, between their avatars, once either has one.
func SeriesScore(s *shell.Shell, first, second kit.View, length match.Length, wins [2]int) kit.View {
	if wins == [2]int{} {
		return nil
	}
	figures := kit.Head(s.T.Number(wins[0])+" – "+s.T.Number(wins[1]), s.Pick(kit.BigFigure, kit.Headline))
	of := text.ID("score.this_series")
	switch decided := length.Decided(wins[0], wins[1]); {
	case decided:
		of = "match.final"
	case length != match.Single:
		of = "match.this"
	}
	score := kit.Column(0, figures.Centered(), kit.Note(s.T.T(of)).Centered())
	series := explain.Series(s.T, wins[0], wins[1])
	if length != match.Single {
		series = s.T.Score(wins) + text.Dot + s.T.T(of)
	}
	spoken := kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) { p.Describe(r, series) }}
	return kit.Layers(spoken, kit.Mute(kit.Row(8, first, kit.Grow(score), second)))
}

// A Sheet is one player's finished board, between a name and the secret that was to be cracked.
type Sheet struct {
	Name   string
	Left   *time.Duration // on the clock, if there was one
	Grades string         // in place of the count of guesses
	Clues  int            // how many of the rows are no guesses
	Board  parts.Board
	Secret kit.View
}

// Sheets shows one or two on cards that are no taller than their rows need.
func Sheets(s *shell.Shell, sheets ...Sheet) kit.View {
	const headHeight, footHeight = 26, 32
	pad, gap, rows := s.Pick(14, 8), s.Pick(14, 8), 1
	var cards []kit.View
	for i, sheet := range sheets {
		rows, sheets[i].Board.Full = max(rows, len(sheet.Board.Rows)), true
		if sheet.Board.Pending != "" {
			rows = max(rows, len(sheet.Board.Rows)+1)
		}
		var clock kit.View
		if sheet.Left != nil {
			reading, _ := parts.Reading(*sheet.Left)
			clock = parts.Digits(reading, kit.Body, look.Muted, sheet.Name+": "+reading)
		}
		name := kit.Text{Words: sheet.Name, Bold: true}.Clipped()
		guesses := s.T.N("duel.guesses", len(sheet.Board.Rows)-sheet.Clues)
		head := kit.Row(12, kit.Grow(name), kit.Note(cmp.Or(sheet.Grades, guesses)), clock)
		cards = append(cards, kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: pad / 2, Child: kit.Column(0,
			kit.Sized(0, headHeight+pad/2, head), kit.Spring, kit.Sized(0, footHeight+pad/2, sheet.Secret),
		)})
	}
	boards := sheets[0].Board.View()
	if len(sheets) > 1 {
		boards = sheets[0].Board.Beside(sheets[1].Board, 0.5, gap+28)
	}
	height := 2*pad + headHeight + footHeight + parts.FullPitch(s.Height())*float32(rows)
	onCards := kit.Pad(14, pad, kit.Column(0, kit.Canvas{H: headHeight}, kit.Grow(boards), kit.Canvas{H: footHeight}))
	return kit.Align(0, 0, kit.Wide(kit.Sized(0, height, kit.Layers(kit.Even(gap, cards...), onCards))))
}

// A Sequel is what a duel's ending offers in place of a rematch.
type Sequel struct {
	Aside  kit.View // over the buttons
	Word   kit.Text // under the result
	Button kit.Button
}
