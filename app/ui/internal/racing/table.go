package racing

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/internal/clock"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/race"
)

// Key implements shell.Screen.
func (a *Area) Key(k kit.Key) {
	switch e := a.Now.Entered; {
	case k.Name == fyne.KeyF5 && a.Now.Organising != nil:
		a.projectorButton().Press()
	case !a.atTable():
	case k.Name == fyne.KeyReturn:
		code := a.desk.Draft.Typed()
		a.Move(func() error { return a.service.Guess(e.Number, code) }, func(err error) {
			a.desk.Sent(a.T, rulesOf(e), err)
			a.Refresh()
		})
	case a.desk.Edit(k, rulesOf(e)):
	default:
		a.notes(e).Key(k)
	}
}

// Paste implements shell.Screen.
func (a *Area) Paste(pasted string) {
	if a.atTable() {
		a.desk.Take(a.T, pasted, a.Now.Entered.Terms.Rules)
	}
}

// rulesOf returns those by which my guesses are answered.
func rulesOf(e *racing.Entered) board.Rules { return e.Round().Aid.Rules(e.Terms.Rules) }

// adviceFor names a position.
type adviceFor struct {
	race        duel.Hash
	round, rows int
	playing     bool
	aid         race.Aid
	language    text.Language
}

// adviceCard is my hint, or once the round is over for me the step that I missed. It is nil if there is none.
func (a *Area) adviceCard(e *racing.Entered) kit.View {
	t, round, rules, playing := a.T, e.Round(), rulesOf(e), e.Playing()
	if round.Rows.Cracked() || playing && round.Aid != race.Hints {
		return nil
	}
	at := adviceFor{
		race: e.ID, round: e.Number, rows: len(round.Rows), playing: playing, aid: round.Aid, language: t.Language(),
	}
	sentences, current := a.advice.Get(a.Shell, at, func(context.Context) []string {
		if playing {
			return t.Clue(course.ClueAfter(rules, round.Rows))
		}
		return t.Oversight(round.Rows, course.Overlooked(rules, round.Rows))
	})
	words := kit.Text{Words: strings.Join(sentences, "\n"), Font: kit.Detail}
	return kit.When(current && len(sentences) > 0, kit.Card(10, words))
}

// notes are by hand alone, as a browser's are.
func (a *Area) notes(e *racing.Entered) *parts.Notepad {
	save := func(notes notepad.Pad, done func()) {
		a.Persist(func() error { return a.service.Note(e.Number, notes) }, func(err error) {
			a.Settle(err)
			done()
		})
	}
	return a.desk.Notes(a.Shell, rulesOf(e), e.Round().Rows, e.Notes, save)
}

// seatHead names the round and my seat in it, beside a clock that ticks.
func (a *Area) seatHead(e *racing.Entered) kit.View {
	facts := kit.Text{Words: strings.Join(a.T.Rules(rulesOf(e)), text.Dot), Foreign: true}
	if e.Name != "" {
		facts.Words = a.T.Player(cmp.Or(e.Real, e.Name)) + text.Dot + facts.Words
	}
	left, tick := e.LeftAt(clock.Now()), time.Duration(0)
	countdown := e.CountdownAt(clock.Now())
	if o := a.Now.Organising; o != nil { // which draws each second anyway
		left = o.Left.Duration()
	} else if e.Phase == race.Running && left > 0 || countdown > 0 {
		tick = (left+countdown)%time.Second + time.Millisecond
	}
	stage := a.stage(e.Number, e.Phase, e.Terms, countdown)
	return kit.Waking(tick, views.Heading(a.Shell, stage, facts, a.clock(e.Phase, left, a.Pick(40, 32))))
}

func (a *Area) board(e *racing.Entered) parts.Board {
	return parts.Board{
		T: a.T, ID: "board.mine", Motion: &a.desk.Motion,
		Digits: e.Terms.Digits, Rows: e.Round().Rows, Totals: true, Pending: e.Pending.Code,
	}
}

func (a *Area) table(e *racing.Entered) kit.View {
	rows, b, status := e.Round().Rows, a.board(e), kit.Text{}
	b.Draft, b.Live, b.Notes, b.Lit = &a.desk.Draft, e.Phase == race.Running, a.notes(e), a.desk.Repeated(rows)
	a.desk.Keep(a.Shell, "race", store.GameID(fmt.Sprint(e.ID, "-", e.Number)), b.Sent(), b.Notes)
	switch left := race.MaxGuesses - len(rows); {
	case !e.Present:
		status = views.Reconnecting(a.Shell)
	case e.Phase == race.Paused:
		status = kit.Text{Words: a.T.T("race.paused"), Color: look.Link, Bold: true}
	case left <= 5:
		status = kit.Text{Words: a.T.N("solo.left", left), Color: look.Danger}
	}
	keypad := views.DuelKeypad(a.Shell, rulesOf(e), b.Notes, false)
	keypad.Live = b.Live
	foot := a.leaveButton()
	if e.Own {
		foot = kit.Button{ID: "to-controls", Words: a.T.T("race.to_controls"), Press: func() { a.atControls = true }}
		if o := a.Now.Organising; o != nil && len(hallOf(o).Waiting()) > 0 {
			foot.Style, foot.Words = kit.Primary, a.T.N("projector.waiting", len(hallOf(o).Waiting()))
		}
	}
	var above kit.View
	if mine := race.StandingOf(e.Name, e.Standings); mine.Points > 0 {
		words := a.T.Placing(mine, e.Players) + text.Dot + a.T.N("race.in_all", mine.Points)
		above = kit.Card(10, kit.Text{Words: words, Font: kit.Detail, OneLine: true}.Centered())
	}
	if hint := a.adviceCard(e); hint != nil {
		above = kit.AtMost(a.Pick(170, 110), kit.Scroll{ID: "hint", Child: hint})
	}
	return views.Table{
		Head: a.seatHead(e), Board: b.View(), Help: views.Primer(a.Shell, rulesOf(e), rows),
		Line: a.desk.Line(a.T, rows, status), Keypad: keypad, Above: above, Notes: b.Notes, Foot: kit.Align(1, 0, foot),
	}.View(a.Shell)
}
